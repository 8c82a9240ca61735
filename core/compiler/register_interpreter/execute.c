/* Executes register code. The interpreter is one function, so that its few variables stay in the processor's registers.
 * Each handler ends with its own indirect jump, which the branch predictor can learn separately. */
#include "compiler/code_cache.h"
#include "compiler/register_interpreter/register_code.h"
#include "runtime/frame.h"
#include "runtime/monitor.h"
#include "runtime/stack_allocation.h"

/* `ip` is the current instruction, and `fp` the header of the outermost frame. */
#define REGISTER(offset) (*(Slot *)(fp + (offset)))
#define FRAME(offset) ((Frame *)(fp + (offset)))
#define INSTRUCTION_AT(offset) ((RegisterInstruction *)((char *)code->instructions + (offset)))
#define CLASS_OFFSET(ref) (object_at(arena, ref)->layout)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#define DISPATCH() goto * ip->handler
#define NEXT() goto * (++ip)->handler
#define DEOPTIMIZE_IF(condition)                                                                                       \
    if (UNLIKELY(condition))                                                                                           \
    goto deoptimize
#define TRAP_IF(condition)                                                                                             \
    if (UNLIKELY(condition))                                                                                           \
    goto uncommon_trap

#define JUMP()                                                                                                         \
    do {                                                                                                               \
        budget -= ip->edge.cost;                                                                                       \
        if (UNLIKELY(tick_budget_is_exceeded(budget)))                                                                 \
            goto jump_exceeds_budget;                                                                                  \
        ip = (RegisterInstruction *)((char *)ip + ip->edge.distance);                                                  \
        DISPATCH();                                                                                                    \
    } while (0)
#define BRANCH(condition)                                                                                              \
    if (condition)                                                                                                     \
        JUMP();                                                                                                        \
    NEXT()

/* The accumulator is two variables, since the processor has separate registers for doubles. The type ANY is a whole
 * slot. CLEAR_ACCUMULATOR follows each call of a C function, so that neither variable has to be saved across it. */
#define GET_ANY(slot) (slot)
#define MAKE_ANY(slot) (slot)
#define FROM_REGISTER(T, offset) GET_##T(REGISTER(offset))
#define FROM_ACCUMULATOR(T, offset) GET_##T(*#T == 'D' ? slot_double(double_accumulator) : accumulator)
#define CLEAR_ACCUMULATOR() (accumulator = SLOT_VOID, double_accumulator = 0)
#define RESULT(T, destination, value)                                                                                  \
    do {                                                                                                               \
        REGISTER(destination) = accumulator = MAKE_##T(value);                                                         \
        if (*#T == 'D' || sizeof #T == sizeof "ANY")                                                                   \
            double_accumulator = accumulator.d;                                                                        \
        NEXT();                                                                                                        \
    } while (0)

/* Pushes a frame for the CompiledMethod `callee`, with its header at `header`, and continues at `entry`. */
#define ENTER(callee, entry, header)                                                                                   \
    do {                                                                                                               \
        DEOPTIMIZE_IF((header) + (callee)->frame_size > stack_limit ||                                                 \
                      tick_budget_is_exceeded(budget - (callee)->entry_cost));                                         \
        budget -= (callee)->entry_cost;                                                                                \
        Frame *caller = FRAME(ip->call.caller);                                                                        \
        frame_set_position(caller, ip->call.position);                                                                 \
        fp = header;                                                                                                   \
        frame_initialize_header(FRAME(0), caller, (callee)->method, (callee)->is_visible, ip->call.return_offset);     \
        ip = entry;                                                                                                    \
        DISPATCH();                                                                                                    \
    } while (0)
#define CALL_METHOD(method_id)                                                                                         \
    do {                                                                                                               \
        const CompiledMethod *callee = &methods[method_id];                                                            \
        RegisterInstruction *entry = callee->entry_points[ip[1].resume.entry_index];                                   \
        char *header = fp + ip->call.arguments + callee->locals_size;                                                  \
        DEOPTIMIZE_IF(!entry);                                                                                         \
        ENTER(callee, entry, header);                                                                                  \
    } while (0)

/* `caller` and `return_point` are read first, since the result may overwrite the header. */
#define FIND_CALLER()                                                                                                  \
    Frame *caller = FRAME(0)->caller;                                                                                  \
    RegisterInstruction *return_point = INSTRUCTION_AT(FRAME(0)->return_offset)
#define CANNOT_RETURN() tick_budget_is_exceeded(budget - return_point->resume.cost)
#define RETURN()                                                                                                       \
    budget -= return_point->resume.cost;                                                                               \
    fp = (char *)caller;                                                                                               \
    ip = return_point;                                                                                                 \
    NEXT()

/* Returns the jump for `key` among those that follow `lookup`. */
static RegisterInstruction *find_case(RegisterInstruction *lookup, int32_t key) {
    RegisterInstruction *low = lookup + 2, *high = low + lookup->multiway.case_count;
    while (low < high) {
        RegisterInstruction *middle = low + (high - low) / 2;
        if (middle->jump.case_key == key)
            return middle;
        if (middle->jump.case_key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return lookup + 1;
}

/* Returns zeroed memory for an object, or null if a collection is needed first. */
static inline Object *allocate_object(Vm *vm, uint64_t size) {
    uint64_t *words = size <= 128 ? (uint64_t *)heap_allocate_fast(vm->heap, size) : nullptr;
    if (UNLIKELY(!words))
        return heap_allocate(vm->heap, &vm->thread->tlab, size, 0);
    words[0] = words[1] = 0;
    for (volatile uint64_t *word = words + 2; word < words + size / 8; word++)
        *word = 0; /* volatile, so that these few stores do not become a call of memset */
    return (Object *)words;
}

/* Returns false if the interpreter has to link the call, or throw. */
static bool fill_interface_cache(const Arena *arena, const RegisterInstruction *call, ArenaOffset receiver_class,
                                 InterfaceCacheEntry *entry) {
    const Method *target =
        semantics_select_interface(arena_at(arena, receiver_class), arena_at(arena, call->call.named_class),
                                   arena_at(arena, call[1].resume.resolved_method));
    if (target)
        *entry = (InterfaceCacheEntry){call, receiver_class, target->id};
    return target != nullptr;
}

/* Whether a native has left work for the run loop. */
static inline bool has_pending_work(const Vm *vm) {
    return vm->thread->unregistered || vm->host->stop_requested || code_cache_needs_update(vm) ||
           vm->state->phase == PHASE_EXITED;
}

/* With a null `activation`, only returns the handlers: the address of a label is known only inside its function. */
// NOLINTNEXTLINE(readability-function-size,readability-function-cognitive-complexity)
static const RegisterHandlers *interpret(Vm *vm, RegisterCodeBuffer *code, RegisterInstruction *ip,
                                         Activation *activation) {
    static const RegisterHandlers handlers[] = {
#define SIMPLE(name) {{&&do_##name, &&do_1_##name, &&do_2_##name, &&do_3_##name}},
#define OPCODE(name, mnemonic) {{&&do_##name}},
#include "compiler/register_interpreter/opcodes.def"
    };
    if (!activation)
        return handlers;
    const CompiledMethod *methods = vm->code_cache->methods;
    const Arena *arena = vm->arena;
    const char *stack_limit = (const char *)vm->thread->stack_limit;
    char *fp = (char *)activation->frame;
    Cost budget = activation->budget;
    Slot accumulator = SLOT_VOID;
    double double_accumulator = 0;
    DISPATCH();

    // clang-format off
#define HANDLER(name) do_##name
#define INPUT_1 FROM_REGISTER
#define INPUT_2 FROM_REGISTER
#define INPUT_3 FROM_REGISTER
#include "compiler/register_interpreter/simple_handlers.def"
#define HANDLER(name) do_1_##name
#define INPUT_1 FROM_ACCUMULATOR
#define INPUT_2 FROM_REGISTER
#define INPUT_3 FROM_REGISTER
#include "compiler/register_interpreter/simple_handlers.def"
#define HANDLER(name) do_2_##name
#define INPUT_1 FROM_REGISTER
#define INPUT_2 FROM_ACCUMULATOR
#define INPUT_3 FROM_REGISTER
#include "compiler/register_interpreter/simple_handlers.def"
#define HANDLER(name) do_3_##name
#define INPUT_1 FROM_REGISTER
#define INPUT_2 FROM_REGISTER
#define INPUT_3 FROM_ACCUMULATOR
#include "compiler/register_interpreter/simple_handlers.def"

do_check_initialized:
    TRAP_IF(ip->initializing_class->stage != CLASS_INITIALIZING);
    DEOPTIMIZE_IF(ip->initializing_class->initializer != vm->thread);
    NEXT();
do_new: {
    Object *object = allocate_object(vm, ip->instance.size);
    DEOPTIMIZE_IF(!object);
    object->layout = ip->instance.type;
    if (ip->instance.id_site)
        object_assign_id(vm, object_ref(arena, object), ip->instance.id_site);
    CLEAR_ACCUMULATOR();
    RESULT(A, ip->instance.result, object_ref(arena, object));
}
do_new_array: {
    int32_t length = REGISTER(ip->allocation.length).i;
    DEOPTIMIZE_IF((uint32_t)length > MAX_ARRAY_LENGTH);
    Object *array = allocate_object(vm, array_size(&ip->allocation.type->layout, length));
    DEOPTIMIZE_IF(!array);
    array->layout = (ArenaOffset)arena_offset(arena, ip->allocation.type);
    array->length = length;
    CLEAR_ACCUMULATOR();
    RESULT(A, ip->allocation.result, object_ref(arena, array));
}
do_new_on_stack: {
    const Class *type = ip->allocation.type;
    int32_t length = type->component ? REGISTER(ip->allocation.length).i : 0;
    Ref object = stack_allocation_allocate(vm, FRAME(0), ip->allocation.pc, type, length);
    DEOPTIMIZE_IF(!object);
    CLEAR_ACCUMULATOR();
    RESULT(A, ip->allocation.result, object);
}

/* A method with a monitor instruction is never inlined, so the frame of these three is the outermost. */
do_lock: {
    Ref object = REGISTER(ip->object).ref;
    DEOPTIMIZE_IF(!object || !(monitor_try_fast_enter(vm, object) || monitor_acquire(vm, object)));
    FRAME(0)->monitor_count++;
    CLEAR_ACCUMULATOR();
    NEXT();
}
do_unlock:
    DEOPTIMIZE_IF(FRAME(0)->monitor_count == 0 || !monitor_try_fast_exit(vm, REGISTER(ip->object).ref));
    FRAME(0)->monitor_count--;
    NEXT();
do_lock_frame: {
    Frame *frame = FRAME(0);
    frame->lock = ip->method_lock.mirror ? *ip->method_lock.mirror : REGISTER(ip->method_lock.receiver).ref;
    if (!monitor_try_fast_enter(vm, frame->lock) && !monitor_acquire(vm, frame->lock)) {
        frame->flags |= FRAME_ENTERING;
        goto deoptimize;
    }
    CLEAR_ACCUMULATOR();
    NEXT();
}

do_jump:
    JUMP();
do_table: {
    uint32_t index = (uint32_t)REGISTER(ip->multiway.key).i - (uint32_t)ip->multiway.first_key;
    ip += index < ip->multiway.case_count ? 2 + index : 1;
    JUMP();
}
do_lookup:
    ip = find_case(ip, REGISTER(ip->multiway.key).i);
    JUMP();

do_frame:
    frame_initialize_inlined(FRAME(ip->inlined_frame.frame), FRAME(ip->inlined_frame.caller),
                             ip->inlined_frame.caller_position, ip->inlined_frame.method);
    NEXT();
do_unframe:
    fp -= ip->inlined_frame.frame;
    NEXT();

/* The jump uses `cached_entry`, read as volatile, so that the processor can take it before the check has finished. */
do_call: {
    const CompiledMethod *callee = &methods[ip->call.method_id];
    uint32_t entry = (uint32_t)((uintptr_t)callee->entry_points[ip[1].resume.entry_index] - (uintptr_t)code->instructions);
    DEOPTIMIZE_IF(!callee->entry_points[0]);
    if (UNLIKELY(entry != ip[1].resume.cached_entry)) {
        ip[1].resume.cached_entry = entry;
        DISPATCH();
    }
    const volatile uint32_t *cached_entry = &ip[1].resume.cached_entry;
    ENTER(callee, INSTRUCTION_AT(*cached_entry), fp + ip[1].resume.callee_frame);
}
do_call_virtual: {
    Ref receiver = REGISTER(ip->call.arguments).ref;
    DEOPTIMIZE_IF(!receiver);
    CALL_METHOD(semantics_select_virtual(semantics_get_class(arena, receiver), ip->call.vtable_index)->id);
}
do_call_interface: {
    Ref receiver = REGISTER(ip->call.arguments).ref;
    DEOPTIMIZE_IF(!receiver);
    ArenaOffset receiver_class = CLASS_OFFSET(receiver);
    InterfaceCacheEntry *cached =
        &code->interface_cache[(receiver_class / 16 ^ (uintptr_t)ip / sizeof *ip) % INTERFACE_CACHE_SIZE];
    if (UNLIKELY(cached->call != ip || cached->receiver_class != receiver_class)) {
        DEOPTIMIZE_IF(!fill_interface_cache(arena, ip, receiver_class, cached));
        CLEAR_ACCUMULATOR();
    }
    CALL_METHOD(cached->method_id);
}
do_call_handle: {
    const Method *target = semantics_select_method_handle(vm, arena_at(arena, ip->call.site), &REGISTER(ip->call.arguments));
    DEOPTIMIZE_IF(!target);
    CLEAR_ACCUMULATOR();
    CALL_METHOD(target->id);
}
do_check_result: {
    Ref result = REGISTER(ip->type_check.object).ref;
    if (UNLIKELY(!semantics_can_cast(arena, result, ip->type_check.type))) {
        activation->invalid_result = semantics_get_class(arena, result);
        goto deoptimize;
    }
    CLEAR_ACCUMULATOR();
    NEXT();
}
do_call_leaf: {
    Slot result = ip->native.function(vm, &REGISTER(ip->native.arguments));
    RESULT(ANY, ip->native.result, result);
}

/* A native may do anything that it does under the interpreter, so the frames and the counts are first made exact. */
do_native: {
    Frame *frame = FRAME(0);
    frame_set_position(frame, (FramePosition){});
    memset(&frame->result, 0, sizeof *frame - offsetof(Frame, result));
    vm->thread->top = frame;
    tick_budget_commit(vm, activation->committed_budget - budget);
    Slot result = ip->native.function(vm, &REGISTER(ip->native.arguments));
    if (vm->host->scratch)
        host_free_scratch(vm->host);
    activation->committed_budget = budget = tick_budget_compute(vm);
    FIND_CALLER();
    if (UNLIKELY(has_pending_work(vm) || CANNOT_RETURN())) {
        frame_return(vm, result);
        activation->deopt_point = NO_DEOPT_POINT;
        return nullptr;
    }
    REGISTER(ip->native.result) = result;
    CLEAR_ACCUMULATOR();
    RETURN();
}

do_return_checked:
    DEOPTIMIZE_IF(FRAME(0)->monitor_count > 0);
do_return: {
    FIND_CALLER();
    DEOPTIMIZE_IF(CANNOT_RETURN());
    RETURN();
}
do_return_value_checked:
    DEOPTIMIZE_IF(FRAME(0)->monitor_count > 0);
do_return_value: {
    FIND_CALLER();
    DEOPTIMIZE_IF(CANNOT_RETURN());
    REGISTER(ip->method_exit.destination) = REGISTER(ip->method_exit.value);
    RETURN();
}
do_return_releasing_checked:
    DEOPTIMIZE_IF(FRAME(0)->monitor_count > 0);
do_return_releasing: {
    const Frame *frame = FRAME(0);
    FIND_CALLER();
    DEOPTIMIZE_IF(CANNOT_RETURN() || (frame->lock && !monitor_try_fast_exit(vm, frame->lock)));
    if (UNLIKELY(frame->method->stack_allocation_sites)) {
        stack_allocation_release(vm, frame);
        CLEAR_ACCUMULATOR();
    }
    REGISTER(ip->method_exit.destination) = REGISTER(ip->method_exit.value);
    RETURN();
}

do_uncommon_trap:
    DEOPTIMIZE_IF(ip->awaited_method && !ip->awaited_method->is_compiled);
uncommon_trap:
    activation->is_uncommon_trap = true;
    goto deoptimize;
jump_exceeds_budget:
    budget += ip->edge.cost;
do_resume:
do_deoptimize:
deoptimize:
    // clang-format on
    DEBUG_ASSERT(ip->deopt_point != NO_DEOPT_POINT && !tick_budget_is_exceeded(budget));
    activation->deopt_point = ip->deopt_point;
    activation->frame = FRAME(0);
    activation->budget = budget;
    return nullptr;
}

const RegisterHandlers *register_code_get_handlers(void) {
    return interpret(nullptr, nullptr, nullptr, nullptr);
}

void register_code_execute(Vm *vm, CodeBuffer *buffer, CodeAddress start, Activation *activation) {
    interpret(vm, buffer, start, activation);
}
