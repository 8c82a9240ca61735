#include "timeline/choices.h"

#include "host/memory.h"
#include "runtime/vm_state.h"

/* The index of the first choice at this position index or after it. */
static size_t find_first_choice(const Choices *choices, uint64_t position_index) {
    size_t index = choices->count;
    while (index > 0 && choices->items[index - 1].position_index >= position_index)
        index--;
    return index;
}

void choices_replace_future(Choices *choices, const Vm *vm, uint32_t thread) {
    choices->count = find_first_choice(choices, vm_position_index(vm));
    choices->items = memory_reserve(choices->items, &choices->capacity, choices->count + 1, sizeof(Choice));
    choices->items[choices->count++] = (Choice){vm_progress(vm).clock, vm_position_index(vm), thread};
}

VmStop choices_run(const Choices *choices, Vm *vm, VmLimit limit) {
    /* A choice of the running thread is no stop event, so only the count shows that it has been taken. */
    const uint32_t *taken = &vm->state->scheduler.choices_taken;
    if (*taken < choices->count && choices->items[*taken].clock < limit.clock)
        limit.clock = choices->items[*taken].clock;
    VmStop stop = vm_run(vm, limit);
    while (stop == VM_PAUSED && *taken < choices->count &&
           choices->items[*taken].position_index == vm_position_index(vm)) {
        thread_choose(vm, choices->items[*taken].thread);
        limit.clock = vm_progress(vm).clock;
        stop = vm_run(vm, limit);
    }
    return stop;
}
