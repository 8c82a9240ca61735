/* How the diagram formats objects and values, where every column counts. */
#include <string.h>

#include "debugger/describe.h"
#include "debugger/value_format.h"
#include "views/objects/diagram.h"

const char *object_address(ObjectView object) {
    return text_format("0x%" G_GINT64_MODIFIER "x", object.address);
}

const char *object_name(const Scene *scene, Ref object) {
    ObjectView view = inspect_object(scene->run->vm, object);
    if (scene->view_state->shows_addresses)
        return object_address(view);
    return view.object_id == NO_OBJECT_ID ? describe_class(view.type) : text_format("#%u", view.object_id);
}

const char *object_heading(const Vm *vm, Ref object) {
    ObjectView view = inspect_object(vm, object);
    ClassView type = inspect_class(vm, view.type);
    const char *heading = format_heading(vm, object);
    if (!view.is_array && (g_str_has_prefix(type.name, "java/util/ImmutableCollections$") ||
                           g_str_has_prefix(type.name, "java/util/Collections$")))
        return strchr(heading, '$') + 1;
    if (type.is_hidden && !view.is_array && strstr(heading, "$$Lambda"))
        return "lambda";
    if (view.mirrored || g_str_has_prefix(type.name + strspn(type.name, "[L"), "java/"))
        return heading;
    /* Only the class's name is shortened, since the name of an enum constant may have a $ too. */
    int name_length = (int)strcspn(heading, ". ");
    return text_format("%s%s", describe_nested_name(text_format("%.*s", name_length, heading)), heading + name_length);
}
