/* The property of inspect_get_next_effect: every instruction of a program does what was predicted for it. */
#include <criterion/criterion.h>
#include <glib.h>

#include "jvmscope/inspect.h"
#include "jvmscope/inspect_effect.h"
#include "support/jdk.h"

/* An instruction that has begun in a frame, and what has been observed of it. */
typedef struct PendingInstruction {
    InstructionEffect effect;
    const Method *method;
    uint64_t gc_event_count; /* at the prediction: a predicted Ref is stale once this has changed */
    EventMask read_events;
    bool has_blocked;
} PendingInstruction;

typedef struct Checker {
    Vm *vm;
    GHashTable *pending_by_frame;
    uint64_t gc_event_count;
    bool checked_opcodes[OPCODE_COUNT], checked_exceptions[THROWS_ILLEGAL_MONITOR_STATE + 1];
    uint64_t selection_count, block_count, initialization_count;
} Checker;

/* Criterion reports each assertion that it evaluates to another process, which is too slow for every instruction. */
#define CHECK(pending, condition)                                                                                      \
    do {                                                                                                               \
        if (!(condition))                                                                                              \
            fail_check(pending, #condition);                                                                           \
    } while (false)

static void fail_check(const PendingInstruction *pending, const char *condition) {
    MethodView method = inspect_method(pending->method);
    char class_name[256];
    inspect_class_name(method.owner, NAME_BINARY, class_name, sizeof class_name);
    cr_assert_fail("%s at PC %u of %s.%s: %s", opcode_info(pending->effect.instruction.op)->name,
                   pending->effect.instruction.pc, class_name, method.name, condition);
}

static bool is_invoke(Opcode op) {
    return op >= OP_invokevirtual && op <= OP_invokedynamic;
}

static void check_value(const Checker *checker, const PendingInstruction *pending, Value actual) {
    Value predicted = pending->effect.value;
    if (predicted.kind == KIND_REFERENCE && pending->gc_event_count != checker->gc_event_count)
        CHECK(pending, !predicted.slot.ref == !actual.slot.ref);
    else
        CHECK(pending, value_equals(predicted, actual));
}

/* For an instruction that reads or writes a value of the descriptor letter `type`. */
static void check_slot(const Checker *checker, const PendingInstruction *pending, char type, Slot actual) {
    check_value(checker, pending, inspect_value(checker->vm, type, actual));
}

/* The instructions for which the header does not promise `value`. */
static bool may_lack_value(const InstructionEffect *effect) {
    Opcode op = effect->instruction.general;
    return (op >= OP_pop && op <= OP_swap) || is_invoke(op) || opcode_allocates_one_object(op) ||
           op == OP_multianewarray || op == OP_ldc || op == OP_getstatic;
}

static void check_normal_completion(Checker *checker, const PendingInstruction *pending) {
    CHECK(pending, !pending->effect.exception);
    CHECK(pending, pending->read_events == pending->effect.read_events);
    CHECK(pending, pending->has_blocked == (pending->effect.blocking_thread != nullptr));
    checker->checked_opcodes[pending->effect.instruction.op] = true;
    checker->checked_opcodes[OP_wide] |= pending->effect.instruction.wide;
}

/* `frame` has come to its next instruction. */
static void check_frame(Checker *checker, const PendingInstruction *pending, const Frame *frame) {
    const InstructionEffect *effect = &pending->effect;
    const Instruction *instruction = &effect->instruction;
    FrameView view = inspect_frame(checker->vm, frame);
    check_normal_completion(checker, pending);
    CHECK(pending, view.pc == effect->next_pc);
    if (opcode_info(instruction->op)->flow == FLOW_BRANCH)
        CHECK(pending,
              view.pc == (effect->is_branch_taken ? instruction->target : instruction->pc + instruction->length));
    if (effect->uninitialized_class) {
        CHECK(pending, inspect_class(checker->vm, effect->uninitialized_class).stage >= CLASS_INITIALIZING);
        checker->initialization_count++;
    }
    if (effect->value.kind == KIND_UNSET && may_lack_value(effect))
        return;
    if ((instruction->general >= OP_istore && instruction->general <= OP_astore) || instruction->op == OP_iinc)
        check_value(checker, pending, inspect_local_value(checker->vm, frame, instruction->local));
    else if (*opcode_info(instruction->op)->pushes)
        check_value(checker, pending,
                    inspect_operand(checker->vm, frame, view.operand_count - value_width(effect->value)));
}

static bool is_error(const Vm *vm, const Class *type) {
    return inspect_is_subclass(type, inspect_find_class(vm, "java/lang/Error"));
}

static void check_exception(Checker *checker, const PendingInstruction *pending, Ref exception) {
    const InstructionEffect *effect = &pending->effect;
    const Class *type = inspect_object(checker->vm, exception).type;
    if (is_error(checker->vm, type))
        return;
    if (!effect->exception) {
        CHECK(pending, is_invoke(effect->instruction.op) || effect->instruction.op == OP_athrow);
        checker->checked_opcodes[OP_athrow] |= effect->instruction.op == OP_athrow;
        return;
    }
    CHECK(pending, g_str_equal(inspect_class(checker->vm, type).name, inspect_get_exception_name(effect->exception)));
    CHECK(pending, pending->read_events == effect->read_events);
    checker->checked_exceptions[effect->exception] = true;
}

static bool is_signature_polymorphic(const Method *method) {
    return (~inspect_method(method).access & (ACC_NATIVE | ACC_VARARGS)) == 0;
}

static void check_call(Checker *checker, const Frame *callee) {
    FrameView view = inspect_frame(checker->vm, callee);
    const PendingInstruction *pending = g_hash_table_lookup(checker->pending_by_frame, view.caller);
    if (!pending || view.is_interposed || inspect_frame(checker->vm, view.caller).is_retrying)
        return;
    const InstructionEffect *effect = &pending->effect;
    CHECK(pending, is_invoke(effect->instruction.op) && !effect->exception);
    if (effect->instruction.op == OP_invokedynamic)
        return;
    CHECK(pending, effect->selected_method);
    CHECK(pending, effect->selected_method == view.method || is_signature_polymorphic(effect->selected_method));
    checker->selection_count += effect->selected_method != effect->resolved_method;
}

static void check_monitor(Checker *checker, PendingInstruction *pending, const Event *event) {
    Opcode op = pending->effect.instruction.op;
    if ((op != OP_monitorenter && op != OP_monitorexit) || pending->has_blocked)
        return;
    if (event->monitor.action == MONITOR_BLOCK) {
        CHECK(pending, pending->effect.blocking_thread == inspect_monitor_owner(checker->vm, event->monitor.object));
        pending->has_blocked = true;
        checker->block_count++;
        return;
    }
    uint32_t entry_count = 0;
    for (uint32_t i = inspect_thread(checker->vm, event->thread).lock_count; i-- > 0;)
        entry_count += inspect_thread_lock(checker->vm, event->thread, i) == event->monitor.object;
    CHECK(pending, entry_count == pending->effect.monitor_entry_count);
}

/* A read or a write: `field` is null for an element of the array `object`. */
static void check_access(const Checker *checker, const PendingInstruction *pending, Ref object, const Field *field,
                         Slot value) {
    CHECK(pending, field == pending->effect.field);
    if (pending->effect.value.kind != KIND_UNSET || !may_lack_value(&pending->effect))
        check_slot(checker, pending,
                   field ? *inspect_field(field).descriptor : inspect_object(checker->vm, object).element_type, value);
}

static void predict(Checker *checker, const Thread *thread, PendingInstruction *pending) {
    pending->effect = inspect_get_next_effect(checker->vm, thread);
    pending->gc_event_count = checker->gc_event_count;
}

static void begin_instruction(Checker *checker, const Event *event) {
    PendingInstruction *pending = g_new0(PendingInstruction, 1);
    pending->method = event->code.method;
    predict(checker, event->thread, pending);
    CHECK(pending, pending->effect.has_instruction && pending->effect.instruction.pc == event->code.pc);
    g_hash_table_insert(checker->pending_by_frame, (void *)event->code.frame, pending);
}

/* `event` belongs to the instruction `pending` of the top frame, `frame`. */
static void check_event(Checker *checker, PendingInstruction *pending, const Frame *frame, const Event *event) {
    const InstructionEffect *effect = &pending->effect;
    pending->read_events |= EVENT_BIT(event->kind) & READ_EVENTS;
    switch (event->kind) {
    case EVENT_INSTRUCTION: check_frame(checker, pending, frame); break;
    case EVENT_RESOLVE: predict(checker, event->thread, pending); break;
    case EVENT_POOL_READ: CHECK(pending, event->resolve.index == effect->instruction.index); break;
    case EVENT_FIELD_READ:
    case EVENT_ARRAY_READ:
        check_access(checker, pending, event->read.object, event->read.field, event->read.value);
        break;
    case EVENT_FIELD_WRITE:
    case EVENT_ARRAY_WRITE:
        /* The VM itself writes fields while it resolves or throws, such as those of a new String. */
        if (!effect->exception &&
            (event->write.field ? event->write.field == effect->field
                                : effect->instruction.op >= OP_iastore && effect->instruction.op <= OP_sastore))
            check_access(checker, pending, event->write.object, event->write.field, event->write.value);
        break;
    case EVENT_MONITOR: check_monitor(checker, pending, event); break;
    case EVENT_FRAME_POP:
        check_normal_completion(checker, pending);
        check_slot(checker, pending, inspect_method(pending->method).result, event->code.result);
        g_hash_table_remove(checker->pending_by_frame, frame);
        break;
    case EVENT_UNWIND:
    case EVENT_CATCH:
        check_exception(checker, pending, event->exception.object);
        g_hash_table_remove(checker->pending_by_frame, frame);
        break;
    default: break;
    }
}

static bool observe_event(void *context, Vm *vm, const Event *event) {
    Checker *checker = context;
    const Frame *frame = inspect_thread(vm, event->thread).top;
    PendingInstruction *pending = g_hash_table_lookup(checker->pending_by_frame, frame);
    checker->gc_event_count += event->kind == EVENT_GC;
    if (pending)
        check_event(checker, pending, frame, event);
    if (event->kind == EVENT_FRAME_PUSH)
        check_call(checker, frame);
    if (event->kind == EVENT_INSTRUCTION)
        begin_instruction(checker, event);
    return false;
}

/* ---- The programs ---- */

static char *class_directory;

static void run_shell_command(const char *command) {
    int status;
    g_autofree char *output = nullptr;
    cr_assert(g_spawn_sync(SOURCE_DIR "/tests", (char *[]){"sh", "-c", (char *)command, class_directory, nullptr},
                           nullptr, G_SPAWN_SEARCH_PATH, nullptr, nullptr, &output, nullptr, &status, nullptr));
    cr_assert(g_spawn_check_wait_status(status, nullptr), "%s: %s", command, output);
}

/* Each of `programs` is the path of a source file in tests/programs or tests/bytecode, without its extension. */
static void compile_programs(const char *const *programs) {
    class_directory = g_dir_make_tmp("effect-test-XXXXXX", nullptr);
    g_autoptr(GString) java_files = g_string_new("");
    for (; *programs; programs++) {
        if (!g_str_has_prefix(*programs, "bytecode/"))
            g_string_append_printf(java_files, " programs/%s.java", *programs);
    }
    g_autofree char *command = g_strdup_printf("javac -d \"$0\" %s && jasmin -d \"$0\" bytecode/*.j", java_files->str);
    run_shell_command(command);
}

static void remove_classes(void) {
    run_shell_command("rm -r \"$0\"");
    g_free(class_directory);
}

TestSuite(effect, .fini = remove_classes);

static Vm *create_vm(const char *main_class) {
    VmOptions options = vm_default_options();
    options.java_home = test_jdk_home();
    options.class_path = class_directory;
    options.main_class = main_class;
    options.write_output = false;
    options.start_time_ms = 1;
    VmError error;
    Vm *vm = vm_create(&options, &error);
    cr_assert(vm, "%s", error.message);
    return vm;
}

static void check_program(Checker *checker, const char *program, EventMask library_events) {
    g_autofree char *main_class = g_strdelimit(g_strdup(program), "/", '.');
    checker->vm = create_vm(main_class);
    checker->pending_by_frame = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
    Observer observer = {TRACE_EVENTS | STOP_EVENTS, library_events, .notify = observe_event, .context = checker};
    vm_attach(checker->vm, &observer);
    cr_assert_eq(vm_run(checker->vm, VM_NO_LIMIT), VM_EXITED, "%s", program);
    cr_assert_gt(vm_progress(checker->vm).steps, 0, "%s", program);
    vm_destroy(checker->vm);
    g_hash_table_unref(checker->pending_by_frame);
}

Test(effect, predicts_every_opcode_and_exception) {
    static const char *const programs[] = {"basics/CommonInstructions",
                                           "basics/Conversions",
                                           "basics/DefaultMethods",
                                           "basics/Dispatch",
                                           "basics/Fields",
                                           "basics/FloatingPoint",
                                           "basics/InitializationOrder",
                                           "basics/IntArithmetic",
                                           "basics/LongArithmetic",
                                           "basics/Switches",
                                           "basics/TypeTests",
                                           "exceptions/ArrayErrors",
                                           "exceptions/BadCasts",
                                           "exceptions/DivideByZero",
                                           "exceptions/FailedInitializer",
                                           "exceptions/NullActions",
                                           "exceptions/NullArrays",
                                           "invoke/SuperCalls",
                                           "threads/MonitorRules",
                                           "threads/States",
                                           "loading/ConflictingDefaults",
                                           "loading/HandAssembled",
                                           "loading/TwoNamespaces",
                                           "memory/Cycles",
                                           "bytecode/Branches",
                                           "bytecode/Constants",
                                           "bytecode/Locals",
                                           "bytecode/MissingMethods",
                                           "bytecode/NarrowValues",
                                           "bytecode/Shuffles",
                                           "bytecode/Subroutines",
                                           "bytecode/UnbalancedMonitors",
                                           nullptr};
    compile_programs(programs);
    Checker checker = {};
    for (const char *const *program = programs; *program; program++)
        check_program(&checker, *program, EVENT_BIT(EVENT_FRAME_PUSH));
    for (Opcode op = 0; op < OPCODE_COUNT; op++)
        cr_expect(checker.checked_opcodes[op], "no program completes %s", opcode_info(op)->name);
    for (EffectException kind = THROWS_NULL_POINTER; kind < G_N_ELEMENTS(checker.checked_exceptions); kind++)
        cr_expect(checker.checked_exceptions[kind], "no program throws %s", inspect_get_exception_name(kind));
    cr_expect_gt(checker.selection_count, 0);
    cr_expect_gt(checker.block_count, 0);
    cr_expect_gt(checker.initialization_count, 0);
}

Test(effect, predicts_the_class_library) {
    compile_programs((const char *[]){"language/Lambdas", nullptr});
    Checker checker = {};
    check_program(&checker, "language/Lambdas", TRACE_EVENTS | STOP_EVENTS);
    cr_expect_gt(checker.selection_count, 1000);
}

static bool predict_and_discard(void *, Vm *vm, const Event *event) {
    if (event->kind == EVENT_INSTRUCTION)
        inspect_get_next_effect(vm, event->thread);
    return false;
}

Test(effect, predictions_and_read_events_do_not_change_the_run) {
    compile_programs((const char *[]){"basics/InitializationOrder", nullptr});
    Vm *unobserved = create_vm("basics.InitializationOrder");
    VmStop expected_stop = vm_run(unobserved, VM_NO_LIMIT);
    VmProgress expected = vm_progress(unobserved);
    uint64_t expected_hash = inspect_state_hash(unobserved);
    vm_destroy(unobserved);

    Vm *observed = create_vm("basics.InitializationOrder");
    Observer observer = {EVENT_BIT(EVENT_INSTRUCTION) | READ_EVENTS, READ_EVENTS, .notify = predict_and_discard};
    vm_attach(observed, &observer);
    cr_expect_eq(vm_run(observed, VM_NO_LIMIT), expected_stop);
    cr_expect_eq(vm_progress(observed).clock, expected.clock);
    cr_expect_eq(vm_progress(observed).stop_event_count, expected.stop_event_count);
    cr_expect_eq(inspect_state_hash(observed), expected_hash);
    vm_destroy(observed);
}
