/* Built-in functions about objects, spaces and collections. */
#include "commands/expression/builtins/builtin.h"
#include "debugger/arguments.h"
#include "debugger/command.h"
#include "jvmscope/inspect_gc.h"

/* The names of the collector's spaces, as a|b|c. */
static const char *list_space_names(const Vm *vm) {
    const char *names = inspect_space(vm, 0).name;
    for (SpaceId id = 1; id < inspect_space_count(vm); id++)
        names = text_format("%s|%s", names, inspect_space(vm, id).name);
    return names;
}

static ExpressionValue of_space(const Vm *vm, SpaceId space) {
    const char *choices = g_intern_string(text_format("%s|PermGen|frame", list_space_names(vm)));
    int index = space < MAX_SPACE_COUNT ? space : inspect_space_count(vm) + space - MAX_SPACE_COUNT;
    ExpressionValue expression_value = builtin_get_choice(choices, index);
    expression_value.shown = describe_space(vm, space);
    return expression_value;
}

static ExpressionValue read_offset(BuiltinCall *call) {
    if (call->any.target.kind != TARGET_FIELD)
        return builtin_fail(call, _("%s is not in a field."), expression_value_format(call->any));
    return expression_value_from_number(inspect_field(call->any.target.field).offset);
}

static ExpressionValue read_text(BuiltinCall *call) {
    Value box = inspect_box(call->vm, call->object.ref);
    if (inspect_is_string(call->vm, call->object.ref))
        return expression_value_from_text(describe_string(call->vm, call->object.ref, 4096));
    return box.kind == KIND_UNSET ? expression_value_from_text(describe_object(call->vm, call->object.ref))
                                  : expression_value_from_value(call->vm, box);
}

static SpaceView named_space(BuiltinCall *call) {
    int space = argument_parse_choice(call->notice, call->texts[0], list_space_names(call->vm));
    call->failed = space < 0;
    return call->failed ? (SpaceView){0} : inspect_space(call->vm, (SpaceId)space);
}

BUILTIN(object, expression_value_from_object(call->vm, call->object.ref))
BUILTIN(exists, expression_value_from_boolean(call->any.kind != EXPRESSION_VALUE_GONE))
BUILTIN(space, of_space(call->vm, call->object.space))
BUILTIN(survivor,
        expression_value_from_boolean(inspect_space(call->vm, call->object.space).kind == SPACE_KIND_SURVIVOR))
BUILTIN(from, of_space(call->vm, inspect_find_space(call->vm, SPACE_KIND_SURVIVOR)))
BUILTIN(owner, expression_value_from_thread(call->vm, inspect_monitor_owner(call->vm, call->object.ref)))
NUMBER_BUILTIN(age, call->object.age)
NUMBER_BUILTIN(size, call->object.size)
NUMBER_BUILTIN(hash, call->object.hash)
NUMBER_BUILTIN(address, call->object.address)
NUMBER_BUILTIN(objects, object_list_count(call->run->objects))
NUMBER_BUILTIN(used, named_space(call).used)
NUMBER_BUILTIN(capacity, named_space(call).capacity)

/* The collection under way, or else the last. */
static const GcRecord *collection(BuiltinCall *call) {
    static const GcRecord none;
    GenerationsView view = inspect_generations(call->vm);
    uint32_t ended = view.young_collections + view.full_collections;
    const GcRecord *record = inspect_collection(call->vm).record;
    if (!record && ended > view.boot_collections)
        record = inspect_gc_record(call->vm, ended - 1);
    if (!record)
        builtin_fail(call, "%s", _("There has been no collection yet."));
    return record ? record : &none;
}

/* In the order of GcPhase. */
static ExpressionValue read_gc_phase(BuiltinCall *call) {
    static const char phases[] = "none|start|roots|cards|fields|mark|references|garbage|plan|update|compact|finish";
    CollectionView view = inspect_collection(call->vm);
    return builtin_get_choice(phases, view.record ? 1 + (int)view.phase : 0);
}

/* In the order of GcMoveReason. */
static ExpressionValue read_moved(BuiltinCall *call) {
    bool is_complete = false;
    size_t count = inspect_moves(call->vm, call->object.object_id, NULL, 0, &is_complete);
    GcMove *moves = text_alloc(count * sizeof *moves);
    inspect_moves(call->vm, call->object.object_id, moves, count, &is_complete);
    return builtin_get_choice("never|copied|tenured|overflow|stuck|compacted", count ? 1 + moves[count - 1].reason : 0);
}

BUILTIN(gc_kind, builtin_get_choice("young|full", collection(call)->is_full))
BUILTIN(gc_cause, expression_value_from_text(gc_cause_name(collection(call)->cause)))
BUILTIN(gc_outcome, builtin_get_choice("completed|refused|failed", (int)collection(call)->outcome))
NUMBER_BUILTIN(promoted, collection(call)->promoted)
NUMBER_BUILTIN(young_collections, inspect_generations(call->vm).young_collections)
NUMBER_BUILTIN(full_collections, inspect_generations(call->vm).full_collections)
NUMBER_BUILTIN(collections, read_young_collections(call).value.slot.j + read_full_collections(call).value.slot.j)
NUMBER_BUILTIN(direct, inspect_direct_memory(call->vm).used)
NUMBER_BUILTIN(direct_limit, inspect_direct_memory(call->vm).limit)
NUMBER_BUILTIN(dirty_cards, inspect_dirty_cards(call->vm))
NUMBER_BUILTIN(tlab, inspect_tlab(call->vm, call->thread).capacity)
NUMBER_BUILTIN(tlab_used, inspect_tlab(call->vm, call->thread).used)
NUMBER_BUILTIN(threshold, inspect_generations(call->vm).threshold)
NUMBER_BUILTIN(desired, inspect_generations(call->vm).desired_survivor_size)

static const BuiltinFunction builtins[] = {
    BUILTIN_ROW(object, "o"),
    BUILTIN_ROW(exists, "a"),
    BUILTIN_ROW(space, "o"),
    BUILTIN_ROW(survivor, "o"),
    BUILTIN_ROW(age, "o"),
    BUILTIN_ROW(size, "o"),
    BUILTIN_ROW(hash, "o"),
    BUILTIN_ROW(address, "o"),
    BUILTIN_ROW(owner, "o"),
    BUILTIN_ROW(text, "o"),
    BUILTIN_ROW(offset, "a"),
    BUILTIN_ROW(objects, ""),
    BUILTIN_ROW(from, ""),
    BUILTIN_ROW(used, "s"),
    BUILTIN_ROW(capacity, "s"),
    BUILTIN_ROW(collections, ""),
    BUILTIN_ROW(young_collections, ""),
    BUILTIN_ROW(full_collections, ""),
    BUILTIN_ROW(threshold, ""),
    BUILTIN_ROW(desired, ""),
    BUILTIN_ROW(gc_kind, ""),
    BUILTIN_ROW(gc_cause, ""),
    BUILTIN_ROW(gc_outcome, ""),
    BUILTIN_ROW(gc_phase, ""),
    BUILTIN_ROW(promoted, ""),
    BUILTIN_ROW(moved, "o"),
    BUILTIN_ROW(direct, ""),
    BUILTIN_ROW(direct_limit, ""),
    BUILTIN_ROW(dirty_cards, ""),
    BUILTIN_ROW(tlab, "t"),
    BUILTIN_ROW(tlab_used, "t"),
};
BUILTIN_GROUP(heap, builtins);
