/* Which parts the last step touched. The fetching of its own bytecode from the method area is left out. */
#include "base/translate.h"
#include "debugger/code.h"
#include "jvmscope/inspect_gc.h"

#include "views/map/map.h"

/* nop, if it was no instruction. */
static Opcode last_opcode(const StepTrace *past) {
    return past->before.has_instruction ? past->before.instruction.op : OP_nop;
}

static const char *loaders_touch(const StepTrace *past) {
    if (past->counts[EVENT_UNLOAD])
        return C_("map", "unloaded");
    if (past->classes_loaded || past->counts[EVENT_LOAD_REQUEST])
        return past->classes_loaded ? C_("map", "loaded") : C_("map", "asked");
    if (past->counts[EVENT_INIT] || past->counts[EVENT_INIT_DONE])
        return C_("map", "initialised");
    return past->counts[EVENT_VERIFY] || past->counts[EVENT_LINK] ? C_("map", "linked") : NULL;
}

/* A step trace has no trace events of the library's code. Where it begins at an instruction of the library, it covers
 * that one tick, and the instruction's effect gives the reads. */
static bool has_library_read(const StepTrace *past, EventKind kind) {
    return !past->before.view.is_user && (past->before.effect.read_events & EVENT_BIT(kind));
}

static bool has_read(const StepTrace *past, EventKind kind) {
    return past->counts[kind] || has_library_read(past, kind);
}

/* `kind` is EVENT_FIELD_READ or EVENT_FIELD_WRITE. */
static bool has_field_access(const StepTrace *past, EventKind kind, bool is_static) {
    for (size_t i = 0; i < past->event_count; i++)
        if (past->events[i].event.kind == kind && past->events[i].is_static == is_static)
            return true;
    const Field *field = past->before.effect.field;
    return has_library_read(past, kind) && field && inspect_field(field).is_static == is_static;
}

static const char *static_touch(const StepTrace *past) {
    if (has_field_access(past, EVENT_FIELD_WRITE, true))
        return C_("map", "static written");
    /* Where the read initialised a class, the work of <clinit> is shown instead. */
    return has_field_access(past, EVENT_FIELD_READ, true) && !past->counts[EVENT_INIT] ? C_("map", "static read")
                                                                                       : NULL;
}

/* Only JDK 6 keeps static fields in the method area itself. */
static bool statics_are_on_heap(const Vm *vm) {
    return inspect_metaspace(vm).model != MODEL_JDK6;
}

static const char *method_area_touch(const Run *run) {
    const StepTrace *past = &run->step_trace;
    if (past->classes_loaded || past->counts[EVENT_UNLOAD])
        return past->classes_loaded ? C_("map", "class added") : C_("map", "class freed");
    if (static_touch(past) && !statics_are_on_heap(run->vm))
        return static_touch(past);
    if (past->counts[EVENT_RESOLVE])
        return C_("map", "resolved");
    return has_read(past, EVENT_POOL_READ) ? C_("map", "pool read") : NULL;
}

static const char *heap_touch(const Run *run) {
    const StepTrace *past = &run->step_trace;
    if (past->counts[EVENT_GC])
        return C_("map", "collected");
    if (static_touch(past) && statics_are_on_heap(run->vm))
        return static_touch(past);
    if (past->counts[EVENT_ALLOCATE] || inspect_generations(run->vm).allocated > past->allocated)
        return C_("map", "allocated");
    if (has_field_access(past, EVENT_FIELD_WRITE, false) || past->counts[EVENT_ARRAY_WRITE])
        return C_("map", "written");
    if (past->counts[EVENT_MONITOR])
        return C_("map", "monitor");
    bool reads = has_field_access(past, EVENT_FIELD_READ, false) || has_read(past, EVENT_ARRAY_READ) ||
                 has_read(past, EVENT_HEADER_READ);
    return reads ? C_("map", "read") : NULL;
}

static bool pushed_java_frame(const StepTrace *past) {
    const EventRecord *push = step_trace_last(past, EVENT_FRAME_PUSH);
    return push && !inspect_method(push->event.code.method).is_native;
}

static const char *stack_touch(const StepTrace *past) {
    Opcode op = last_opcode(past);
    if (past->frame_ended && !past->before.view.is_native)
        return C_("map", "frame popped");
    if (pushed_java_frame(past))
        return C_("map", "frame pushed");
    if (op == OP_nop || op == OP_goto || op == OP_goto_w)
        return NULL;
    return code_writes_local(&past->before.instruction) ? C_("map", "local written") : _("operands");
}

static bool ran_native_code(const StepTrace *past) {
    if (past->counts[EVENT_JNI] || past->counts[EVENT_OUTPUT] ||
        (past->before.view.is_native && !past->before.view.is_vm_procedure))
        return true;
    const Method *callee = past->before.effect.selected_method;
    return callee && (inspect_method(callee).access & ACC_NATIVE);
}

static const char *engine_touch(const StepTrace *past) {
    if (past->counts[EVENT_GC])
        return C_("map", "collector ran");
    if (past->counts[EVENT_COMPILE])
        return C_("map", "compiled");
    return past->before.has_instruction ? opcode_info(last_opcode(past))->name : NULL;
}

static const char *pc_touch(const StepTrace *past) {
    if (past->counts[EVENT_SWITCH])
        return C_("map", "switched");
    return past->before.has_instruction || pushed_java_frame(past) ? C_("map", "moved") : NULL;
}

const char *map_touch(const Run *run, Part part) {
    const StepTrace *past = &run->step_trace;
    uint64_t direct = part == PART_DIRECT ? inspect_direct_memory(run->vm).used : 0;
    switch (part) {
    case PART_LOADERS: return loaders_touch(past);
    case PART_METHOD_AREA: return method_area_touch(run);
    case PART_HEAP: return heap_touch(run);
    case PART_STACK: return stack_touch(past);
    case PART_PC: return pc_touch(past);
    case PART_NATIVE_STACK: return ran_native_code(past) ? C_("map", "used") : NULL;
    case PART_ENGINE: return engine_touch(past);
    case PART_NATIVE_INTERFACE: return ran_native_code(past) ? C_("map", "called") : NULL;
    default:
        return direct == past->direct_used  ? NULL
               : direct > past->direct_used ? C_("map", "allocated")
                                            : C_("map", "freed");
    }
}
