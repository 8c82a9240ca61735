/* Who keeps an object alive: the shortest path to it from a root, in words. */
#include "base/translate.h"
#include "debugger/describe.h"
#include "jvmscope/inspect_gc.h"
#include "views/objects/diagram.h"

#define LINKS_AT_EACH_END 3
#define MAX_NAMES 8

/* With every other variable of the frame that holds the same. */
static const char *variable_names(const Vm *vm, Root root) {
    const char *names = describe_local(vm, root.frame, root.index);
    Value snapshot = inspect_local_value(vm, root.frame, root.index);
    for (uint32_t slot = root.index + 1, named = 1; slot < inspect_frame(vm, root.frame).local_count; slot++) {
        if (!value_equals(inspect_local_value(vm, root.frame, slot), snapshot))
            continue;
        if (named++ == MAX_NAMES)
            return text_format("%s…", names);
        names = text_format(C_("list", "%s and %s"), names, describe_local(vm, root.frame, slot));
    }
    return names;
}

static const char *describe_root(const Vm *vm, Root root) {
    if (root.frame && inspect_frame(vm, root.frame).is_vm_procedure)
        root = (Root){ROOT_THREAD, .thread = root.thread};
    const char *method = root.frame ? describe_method(inspect_frame(vm, root.frame).method) : NULL;
    switch (root.kind) {
    case ROOT_LOCAL: return text_format(_("%s in %s()"), variable_names(vm, root), method);
    case ROOT_OPERAND: return text_format(_("the operand stack of %s()"), method);
    case ROOT_STACK_OBJECT: return text_format(_("an object kept in the frame of %s"), text_format("%s()", method));
    case ROOT_NATIVE: return text_format(_("the native method %s()"), method);
    case ROOT_THREAD: return text_format(_("the thread %s"), describe_thread(vm, root.thread));
    case ROOT_CLASS: return _("a loaded class");
    default: return root.index == ROOT_PENDING_LIST ? _("the list of cleared references") : _("a JNI global reference");
    }
}

/* #1.next, #2[3], or the object alone if it is the last or the VM ties it to the next. */
static const char *describe_link(const Scene *scene, Path path, size_t at) {
    const char *name = object_name(scene, path.links[at].object);
    const PathLink *next = at + 1 < path.length ? &path.links[at + 1] : NULL;
    if (next && next->field)
        return text_format("%s.%s", name, inspect_field(next->field).name);
    return next && next->index >= 0 ? text_format("%s[%d]", name, next->index) : name;
}

static const char *describe_path(const Scene *scene, Path path) {
    const char *text = describe_root(scene->run->vm, path.root);
    size_t first = 0;
    if (path.length > 1 && path.links[1].field && inspect_field(path.links[1].field).is_static) {
        FieldView field = inspect_field(path.links[++first].field);
        text = text_format(_("the static field %s.%s"), describe_class(field.owner), field.name);
    }
    size_t count = path.length - first;
    for (size_t i = 0; i < count && count > 1; i++) {
        if (i == LINKS_AT_EACH_END && count > 2 * LINKS_AT_EACH_END + 1) {
            i = count - LINKS_AT_EACH_END;
            text = text_format("%s → %s", text, text_format(_("… %s more"), text_number(i - LINKS_AT_EACH_END)));
        }
        text = text_format("%s → %s", text, describe_link(scene, path, first + i));
    }
    return text;
}

const char *describe_retaining_path(const Scene *scene, Ref object, size_t budget) {
    bool is_shared = budget == REACH_BUDGET;
    Reachability *search = is_shared ? run_get_reachability(scene->run) : reachability_create(scene->run->vm, budget);
    Reach reach = reachability_of(search, object);
    const char *text = _("Unreachable: no root leads to it, so a collection can take it.");
    if (reach == REACH_UNKNOWN) {
        text = _("No root is near it. Press w to search the whole heap.");
    } else if (reach != REACH_NONE) {
        const char *path = describe_path(scene, reachability_path(search, object));
        text =
            text_format(reach == REACH_STRONG ? _("Kept alive by %s") : _("Not strongly reachable, only by %s"), path);
    }
    if (!is_shared)
        reachability_destroy(search);
    return text;
}
