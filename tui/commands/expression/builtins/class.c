/* Built-in functions about classes, their pools and their loaders. */
#include "explain/class.h"
#include "commands/expression/builtins/builtin.h"
#include "views/classes/classes.h"

static ExpressionValue read_stage(BuiltinCall *call) {
    static const char stages[] = "absent|loaded|linked|initializing|initialized|failed";
    const Class *type = call->any.kind == EXPRESSION_VALUE_CLASS ? call->any.target.type : NULL;
    if (call->any.kind == EXPRESSION_VALUE_TEXT)
        type = inspect_find_class(call->vm, call->any.text);
    else if (!type)
        return builtin_fail(call, _("A class is needed here, not %s."), expression_value_format(call->any));
    return builtin_get_choice(stages, type ? 1 + (int)inspect_class(call->vm, type).stage : 0);
}

/* The entry that a panel shows so. One that code can use comes before a Utf8 of the same text. */
static ExpressionValue read_constant(BuiltinCall *call) {
    uint32_t count = inspect_class(call->vm, call->type).constant_count;
    uint32_t found = 0;
    for (uint32_t i = count; i-- > 1;) {
        ConstantTag tag = inspect_constant(call->vm, call->type, i).tag;
        bool is_name = tag == CONSTANT_UTF8 || tag == CONSTANT_NAME_AND_TYPE;
        if (tag != CONSTANT_NONE && !(found && is_name) &&
            g_str_equal(call->texts[1], describe_constant(call->vm, call->type, i)))
            found = i;
    }
    if (!found)
        return builtin_fail(call, _("%s has no \"%s\"."), describe_class(call->type), call->texts[1]);
    return expression_value_with_target(expression_value_from_text(call->texts[1]),
                                        (Target){TARGET_CONSTANT, .index = found, .type = call->type});
}

static ConstantView entry(const BuiltinCall *call) {
    return inspect_constant(call->vm, call->any.target.type, (uint32_t)call->any.target.index);
}

static Ref loader_object(const BuiltinCall *call) {
    return inspect_loader(call->vm, inspect_class(call->vm, call->type).loader).object;
}

static ExpressionValue read_loader_name(BuiltinCall *call) {
    Ref loader = loader_object(call);
    if (!loader)
        return expression_value_from_text("bootstrap");
    Ref name = inspect_named_field(call->vm, loader, "name").slot.ref;
    return expression_value_from_text(name && inspect_is_string(call->vm, name) ? describe_string(call->vm, name, 256)
                                                                                : describe_object(call->vm, loader));
}

/* The index of the first entry of the method table that has this name. On failure it is -1, and `*error` is set. */
static int64_t find_table_entry(BuiltinCall *call, ExpressionValue *error) {
    for (uint32_t i = 0; i < inspect_class(call->vm, call->type).vtable_length; i++) {
        if (g_str_equal(inspect_method(inspect_vtable_entry(call->type, i)).name, call->texts[1]))
            return i;
    }
    *error = builtin_fail(call, _("%s has no \"%s\"."), describe_class(call->type), call->texts[1]);
    return -1;
}

static ExpressionValue read_table(BuiltinCall *call) {
    ExpressionValue error;
    int64_t index = find_table_entry(call, &error);
    if (index < 0)
        return error;
    const Method *method = inspect_vtable_entry(call->type, (uint32_t)index);
    return expression_value_with_target(expression_value_from_text(describe_method(method)),
                                        (Target){TARGET_METHOD, .method = method});
}

static ExpressionValue read_table_index(BuiltinCall *call) {
    ExpressionValue error;
    int64_t index = find_table_entry(call, &error);
    return index < 0 ? error : expression_value_from_number(index);
}

static ExpressionValue read_declares(BuiltinCall *call) {
    bool found = false;
    for (uint32_t i = 0; i < inspect_class(call->vm, call->type).method_count; i++)
        found |= g_str_equal(inspect_method(inspect_class_method(call->type, i)).name, call->texts[1]);
    return expression_value_from_boolean(found);
}

static ExpressionValue read_mentions(BuiltinCall *call) {
    bool found = false;
    for (uint32_t i = 1; i < inspect_class(call->vm, call->type).constant_count; i++)
        found |= g_str_equal(describe_constant(call->vm, call->type, i), call->texts[1]);
    return expression_value_from_boolean(found);
}

static ExpressionValue read_resolved_to(BuiltinCall *call) {
    ConstantView constant = entry(call);
    if (constant.state != CONSTANT_IS_RESOLVED)
        return builtin_fail(call, _("%s is not resolved."), expression_value_format(call->any));
    return constant.type     ? expression_value_from_class(call->vm, constant.type)
           : constant.field  ? expression_value_from_number(inspect_field(constant.field).offset)
           : constant.method ? expression_value_from_number(constant.slot.index)
                             : expression_value_from_object(call->vm, constant.object);
}

static ExpressionValue read_reflected(BuiltinCall *call) {
    return call->object.mirrored
               ? expression_value_from_class(call->vm, call->object.mirrored)
               : builtin_fail(call, _("%s is not a Class object."), describe_object(call->vm, call->object.ref));
}

/* ---- The class file ---- */

typedef struct PartSearch {
    const char *expected, *hex;
    Bytes file;
    uint32_t start, end;
} PartSearch;

/* Parts of one name that follow each other, as a method's instructions do, are one. */
static void match_part(void *context, const FilePart *part) {
    PartSearch *search = context;
    const char *name = part->meaning == PART_ENTRY ? text_format("#%u", part->value)
                       : part->method              ? text_format("%s.%s", inspect_method(part->method).name, part->name)
                                                   : part->name;
    if (!g_str_equal(name, search->expected) || (search->hex && part->offset != search->end))
        return;
    search->start = search->hex ? search->start : part->offset;
    search->end = part->offset + part->size;
    for (uint32_t at = part->offset; at < search->end; at++)
        search->hex =
            text_format("%s%s%02X", search->hex ? search->hex : "", search->hex ? " " : "", search->file.data[at]);
}

static ExpressionValue part_named(BuiltinCall *call, const Class *type, const char *name) {
    PartSearch search = {name, .file = inspect_class(call->vm, type).file};
    if (search.file.size > 0)
        classes_walk_file(call->vm, type, match_part, &search);
    if (!search.hex)
        return builtin_fail(call, _("%s has no \"%s\"."), describe_class(type), name);
    return expression_value_with_target(expression_value_from_text(search.hex),
                                        (Target){TARGET_ITEM, .index = search.start});
}

/* ---- Loading ---- */

/* The instruction or the method that set it off, or else a word for the kind of cause. */
static ExpressionValue of_cause(Cause cause) {
    static const char *const kinds[] = {"none", "main", "subtype", "verifier"};
    return expression_value_from_text(cause.kind == CAUSE_INSTRUCTION ? opcode_info(cause.op)->name
                                      : cause.kind == CAUSE_CALL ? text_format("%s", strchr(cause.subject, '.') + 1)
                                                                 : kinds[cause.kind]);
}

static const char *title_of(const Vm *vm, uint32_t loader) {
    const Loader *found = inspect_numbered_loader(vm, loader);
    return loader == 0 ? "bootstrap" : found ? inspect_loader(vm, found).title : "";
}

static ExpressionValue read_search(BuiltinCall *call) {
    SearchView search;
    classes_read_search(call->run, &search);
    int state = 0;
    for (uint32_t i = 0; i < search.count; i++)
        if (g_str_equal(title_of(call->vm, search.asked[i].loader), call->texts[0]))
            state = 1 + (int)search.asked[i].state;
    return builtin_get_choice("none|asked|searching|missed|has", state);
}

static ExpressionValue read_sought(BuiltinCall *call) {
    SearchView search;
    classes_read_search(call->run, &search);
    return expression_value_from_text(describe_class_name(search.name, NAME_BINARY));
}

static ExpressionValue read_searcher(BuiltinCall *call) {
    const Event *stop_event = classes_stop_event(call->run);
    return expression_value_from_text(
        stop_event ? title_of(call->vm, inspect_loader(call->vm, stop_event->load.loader).number) : "");
}

static ExpressionValue read_method_area(BuiltinCall *call) {
    ExpressionValue expression_value =
        builtin_get_choice("Metaspace|PermGen", inspect_metaspace(call->vm).model != MODEL_JDK8);
    expression_value.shown = describe_method_area(call->vm);
    return expression_value;
}

BUILTIN(part, part_named(call, call->type, call->texts[1]))
BUILTIN(entry_bytes, part_named(call, call->any.target.type, text_format("#%d", (int)call->any.target.index)))
BUILTIN(load_cause, of_cause(inspect_load_cause(call->type)))
BUILTIN(init_cause, of_cause(inspect_init_cause(call->type)))
BUILTIN(shadowed,
        expression_value_from_boolean(explain_is_shadowed(call->run,
                                                          g_strdelimit(text_format("%s", call->texts[0]), ".", '/'))))
BUILTIN(interned,
        expression_value_from_boolean(g_str_equal(describe_binary_class(call->object.type), "java.lang.String") &&
                                      inspect_is_interned(call->vm, call->object.ref)))
NUMBER_BUILTIN(committed, inspect_metaspace(call->vm).committed)
NUMBER_BUILTIN(trigger, inspect_metaspace(call->vm).trigger)
NUMBER_BUILTIN(loaders, inspect_metaspace(call->vm).loader_count)
BUILTIN(class, expression_value_from_class(call->vm, call->type))
BUILTIN(super, expression_value_from_class(call->vm, inspect_class(call->vm, call->type).super))
BUILTIN(mirror, expression_value_from_object(call->vm, inspect_class(call->vm, call->type).mirror))
BUILTIN(loader, expression_value_from_object(call->vm, loader_object(call)))
BUILTIN(resolution, builtin_get_choice("literal|symbolic|resolved|failed", (int)entry(call).state))
BUILTIN(tag, expression_value_from_text(entry(call).tag_name))
NUMBER_BUILTIN(version, inspect_class(call->vm, call->type).major_version)
NUMBER_BUILTIN(constants, inspect_class(call->vm, call->type).constant_count)
NUMBER_BUILTIN(file_size, inspect_class(call->vm, call->type).file.size)
NUMBER_BUILTIN(metaspace, inspect_metaspace(call->vm).used)
NUMBER_BUILTIN(unloaded, inspect_metaspace(call->vm).classes_unloaded)

static const BuiltinFunction builtins[] = {
    BUILTIN_ROW(class, "c"),       BUILTIN_ROW(stage, "a"),        BUILTIN_ROW(super, "c"),
    BUILTIN_ROW(mirror, "c"),      BUILTIN_ROW(loader, "c"),       BUILTIN_ROW(loader_name, "c"),
    BUILTIN_ROW(constant, "cs"),   BUILTIN_ROW(resolution, "e"),   BUILTIN_ROW(tag, "e"),
    BUILTIN_ROW(table, "cs"),      BUILTIN_ROW(table_index, "cs"), BUILTIN_ROW(version, "c"),
    BUILTIN_ROW(constants, "c"),   BUILTIN_ROW(file_size, "c"),    BUILTIN_ROW(metaspace, ""),
    BUILTIN_ROW(unloaded, ""),     BUILTIN_ROW(declares, "cs"),    BUILTIN_ROW(mentions, "cs"),
    BUILTIN_ROW(resolved_to, "e"), BUILTIN_ROW(part, "cs"),        BUILTIN_ROW(entry_bytes, "e"),
    BUILTIN_ROW(load_cause, "c"),  BUILTIN_ROW(init_cause, "c"),   BUILTIN_ROW(search, "s"),
    BUILTIN_ROW(sought, ""),       BUILTIN_ROW(searcher, ""),      BUILTIN_ROW(shadowed, "s"),
    BUILTIN_ROW(interned, "o"),    BUILTIN_ROW(method_area, ""),   BUILTIN_ROW(committed, ""),
    BUILTIN_ROW(trigger, ""),      BUILTIN_ROW(loaders, ""),       BUILTIN_ROW(reflected, "o"),
};
BUILTIN_GROUP(class, builtins);
