/* The String table panel: the user's strings, and which of them are interned. */
#include "views/classes/classes.h"

#include "base/translate.h"
#include "debugger/describe.h"

#define OBJECTS_SEARCHED 600
#define LONGEST_STRING_SEARCHED 4096
#define STRING_BYTES 200

static void add_string(const Vm *vm, RowBuffer *buffer, Ref string, bool is_interned) {
    ObjectView object = inspect_object(vm, string);
    Line *row = row_buffer_add_row(buffer);
    if (row) {
        Line where = line_of(is_interned ? STYLE_GOOD : STYLE_QUIET, is_interned ? _("✓ interned") : _("not in it"));
        line_format(&where, style_of_space(vm, object.space), " %s", describe_space(vm, object.space));
        line_format(row, style_of_space(vm, object.space), " #%u ", object.object_id);
        line_add(row, is_interned ? STYLE_STRING : STYLE_QUIET,
                 describe_quoted(describe_string(vm, string, STRING_BYTES)));
        line_add_right(row, &where, buffer->width);
    }
    row_buffer_add_region(buffer, (Target){TARGET_OBJECT, .object = string});
    row_buffer_set_anchor(buffer);
}

static bool is_short_string(const Vm *vm, Ref object) {
    Ref value = inspect_is_string(vm, object) &&
                        g_str_equal(inspect_class(vm, inspect_object(vm, object).type).name, "java/lang/String")
                    ? inspect_named_field(vm, object, "value").slot.ref
                    : 0;
    return value && inspect_object(vm, value).length <= LONGEST_STRING_SEARCHED;
}

/* The strings among the user's newest objects, and whether each is in the table. */
static void fill_strings(const Scene *scene, RowBuffer *buffer) {
    size_t count = object_list_count(scene->run->objects),
           first = count > OBJECTS_SEARCHED ? count - OBJECTS_SEARCHED : 0;
    if (first > 0)
        row_buffer_add_text(buffer, STYLE_QUIET, text_format(_(" Among your newest %d objects:"), OBJECTS_SEARCHED));
    for (size_t i = first; i < count; i++) {
        Ref object = object_list_at(scene->run->objects, i);
        if (is_short_string(scene->run->vm, object))
            add_string(scene->run->vm, buffer, object, inspect_is_interned(scene->run->vm, object));
    }
    if (buffer->count == 0)
        row_buffer_add_text(buffer, STYLE_QUIET, _(" Your code has held no string yet."));
}

static void strings_title(const Scene *scene, Line *line) {
    line_add(line, STYLE_TITLE, _("String table"));
    line_add(line, STYLE_QUIET, " · ");
    line_format(line, STYLE_QUIET, _("one for the JVM, %s in all"),
                text_number(inspect_metaspace(scene->run->vm).interned_count));
}

const Panel strings_panel = {
    .name = "strings",
    .title = strings_title,
    .fill = fill_strings,
    .help =
        N_("The strings that your code has held, up to 4K long, and whether each is the one in the string table. "
           "The table is one for the whole JVM; most of its entries are the JDK's. That equal literals and the "
           "results of intern() are one object is the specification (JVMS 5.1). The rest is HotSpot's choice. The "
           "table holds weak references, so a string that nothing else reaches is collected. Since JDK 7 the strings "
           "lie on the heap, and intern() records the very object that it is called on. JDK 6 made a copy in "
           "PermGen: try --model jdk6."),
};
