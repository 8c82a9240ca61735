/* The pre-write and referent barriers see each reference that a program overwrites or reads out of a Reference. */
#include <criterion/criterion.h>

#include "runtime/vm_state.h"
#include "support/replay.h"

constexpr int FIRST_LENGTH = 100;
constexpr int WAY_COUNT = 10;

static int enqueue_counts[WAY_COUNT];

static void count_enqueued(Heap *heap, Ref ref) {
    const Object *object = object_at(heap->arena, ref);
    const ObjectLayout *layout = object_get_layout(heap->arena, object);
    bool is_long_array = layout->kind == LAYOUT_PRIMITIVE_ARRAY && layout->element_shift == 3;
    if (is_long_array && object->length >= FIRST_LENGTH && object->length < FIRST_LENGTH + WAY_COUNT)
        enqueue_counts[object->length - FIRST_LENGTH]++;
}

static void expect_all_enqueued(const char *flags) {
    Replay replay = replay_open(flags, "Overwrites", "");
    replay.vm->heap->barriers.enqueue = count_enqueued;
    cr_assert_eq(vm_run(replay.vm, VM_NO_LIMIT), VM_EXITED);
    cr_assert_eq(vm_exit_status(replay.vm), 0);
    for (int way = 0; way < WAY_COUNT; way++)
        cr_expect_eq(enqueue_counts[way], way < WAY_COUNT - 1 ? 200 : 0, "long[%d] was enqueued %d times",
                     FIRST_LENGTH + way, enqueue_counts[way]);
    replay_close(&replay);
}

Test(barriers, in_the_interpreter) {
    expect_all_enqueued("-Xint");
}

Test(barriers, in_compiled_code) {
    expect_all_enqueued("-XX:CompileThreshold=2");
}
