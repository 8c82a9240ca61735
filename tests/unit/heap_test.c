/* The heap and its collectors, without a VM. The figures are those that HotSpot 17 gives. */
#include <criterion/criterion.h>

#include "gc/serial/serial_heap.h"
#include "support/toy_heap.h"

static ToyHeap *toy;

static void finish(void) {
    if (toy)
        toy_destroy(toy);
    toy = NULL;
}

static void start(HeapOptions options) {
    finish();
    toy = toy_create(options);
}

static void start_usual(void) {
    start(toy_options());
}

TestSuite(heap, .init = start_usual, .fini = finish);

static Ref bytes(uint64_t length) {
    return toy_new(toy, toy->bytes, (int32_t)length);
}

static Ref node(void) {
    return toy_new(toy, toy->node, 0);
}

static SpaceId space_of_root(int index) {
    return heap_space_of(toy->heap, toy->roots[index]);
}

static const GcHistory *history(void) {
    return &as_collected_heap(toy->heap)->history;
}

Test(heap, sizes_are_hotspots) {
    static const struct {
        uint64_t initial, max, young, new_ratio, survivor_ratio, eden, survivor, old, max_memory;
    } rows[] = {
        {20 * MB, 20 * MB, 10 * MB, 2, 8, 8192, 1024, 10240, 19922944},
        {20 * MB, 20 * MB, 10 * MB, 2, 3, 6144, 2048, 10240, 18874368},
        {20 * MB, 20 * MB, 0, 2, 8, 5504, 640, 13696, 20316160},
        {64 * MB, 64 * MB, 0, 3, 4, 11008, 2688, 49152, 64356352},
        {21 * MB, 21 * MB, 7000 * KB, 2, 8, 5696, 640, 15552, 22413312},
        {10 * MB, 10 * MB, 8 * MB, 2, 8, 5056, 576, 4032, 9895936},
        {16 * MB, 64 * MB, 0, 2, 8, 4416, 512, 10944, 64880640},
        {0, 2 * MB, 0, 2, 8, 512, 64, 1408, 2031616},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        start((HeapOptions){.initial_size = rows[i].initial,
                            .max_size = rows[i].max,
                            .young_size = rows[i].young,
                            .max_young_size = rows[i].young,
                            .new_ratio = rows[i].new_ratio,
                            .survivor_ratio = rows[i].survivor_ratio});
        cr_expect_eq(space_get_capacity(&toy->heap->spaces[SERIAL_EDEN]), rows[i].eden * KB, "row %zu", i);
        cr_expect_eq(space_get_capacity(&toy->heap->spaces[SERIAL_S1]), rows[i].survivor * KB, "row %zu", i);
        cr_expect_eq(space_get_capacity(&toy->heap->spaces[SERIAL_OLD]), rows[i].old * KB, "row %zu", i);
        cr_expect_eq(heap_max_memory(toy->heap), rows[i].max_memory, "row %zu", i);
    }
}

Test(heap, bad_options_are_refused) {
    static const struct {
        HeapOptions options;
        const char *message;
    } rows[] = {
        {{.max_size = 2047 * KB}, "Too small maximum heap"},
        {{.initial_size = 512 * KB}, "Too small initial heap"},
        {{.initial_size = 8 * MB, .max_size = 4 * MB}, "Initial heap size set to a larger"},
        {{.survivor_ratio = 8}, "Invalid young gen ratio"},
        {{.max_size = UINT64_MAX}, "Too large a heap"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        VmError error;
        cr_expect_eq(heap_get_reservation(&rows[i].options, &error), 0);
        cr_expect(strstr(error.message, rows[i].message), "%s", error.message);
    }
}

Test(heap, an_object_is_promoted_by_the_sixteenth_collection) {
    toy->roots[0] = toy_assign_id(toy, node());
    for (int i = 0; i < 15; i++) {
        toy_young(toy);
        cr_assert_eq(space_of_root(0), i % 2 ? SERIAL_S0 : SERIAL_S1);
    }
    toy_young(toy);
    cr_assert_eq(space_of_root(0), SERIAL_OLD);
    cr_assert_eq(history()->move_count, 16);
    cr_assert_eq(history()->moves[15].reason, MOVE_TENURED);
}

Test(heap, a_crowded_survivor_space_lowers_the_threshold) {
    toy->roots[0] = bytes(600 * KB);
    toy_young(toy);
    cr_assert_eq(as_collected_heap(toy->heap)->age_table.tenuring_threshold, 1);
    toy_young(toy);
    cr_assert_eq(space_of_root(0), SERIAL_OLD);
    cr_assert_eq(as_collected_heap(toy->heap)->age_table.tenuring_threshold, 15);
}

Test(heap, overflow_is_decided_for_each_object) {
    toy->roots[0] = bytes(700 * KB);
    toy->roots[1] = bytes(700 * KB);
    toy->roots[2] = bytes(100 * KB);
    toy_young(toy);
    cr_assert(space_of_root(0) == SERIAL_S1 && space_of_root(1) == SERIAL_OLD && space_of_root(2) == SERIAL_S1);
}

Test(heap, large_objects_go_straight_to_old) {
    cr_assert_eq(heap_space_of(toy->heap, bytes(8388600)), SERIAL_OLD);
    HeapOptions options = toy_options();
    options.pretenure_threshold = 3 * MB;
    start(options);
    cr_assert_eq(heap_space_of(toy->heap, bytes(3145712)), SERIAL_OLD);
    cr_assert_eq(heap_space_of(toy->heap, bytes(3145704)), SERIAL_EDEN);
    cr_assert_eq(history()->collections, 0);
}

Test(heap, a_tlab_hides_an_object_from_pretenuring) {
    HeapOptions options = toy_options();
    options.pretenure_threshold = 19 * KB;
    options.use_tlab = true;
    start(options);
    cr_assert_eq(heap_space_of(toy->heap, bytes(20000)), SERIAL_EDEN);
    cr_assert_eq(heap_space_of(toy->heap, bytes(MB)), SERIAL_OLD);
    cr_assert_geq(space_get_used(&toy->heap->spaces[SERIAL_EDEN]), 163 * KB);
}

Test(heap, a_failed_promotion_is_followed_by_a_full_collection) {
    toy->roots[0] = bytes(9 * MB);
    for (int i = 1; i < 4; i++)
        toy->roots[i] = bytes(2 * MB);
    toy->roots[0] = 0;
    cr_assert(bytes(3 * MB));
    cr_assert_eq(history()->records[0].outcome, GC_PROMOTION_FAILED);
    cr_assert_eq(history()->records[1].trigger, TRIGGER_PROMOTION_FAILED);
    cr_assert_eq(space_of_root(3), SERIAL_OLD);
}

Test(heap, the_guarantee_refuses_a_young_collection) {
    for (int i = 0; i < 7; i++)
        toy->roots[i] = bytes(2 * MB);
    cr_assert_eq(history()->records[1].outcome, GC_SKIPPED);
    cr_assert_eq(history()->records[2].trigger, TRIGGER_GUARANTEE_FAILED);
    cr_assert(space_of_root(3) == SERIAL_OLD && space_of_root(4) == SERIAL_EDEN);
    cr_assert_eq(bytes(4 * MB), 0);
    memset(toy->roots, 0, sizeof toy->roots);
    cr_assert(bytes(4 * MB));
}

Test(heap, old_grows_and_then_shrinks_in_steps) {
    HeapOptions options = toy_options();
    options.young_size = options.max_young_size = 0;
    options.max_size = 96 * MB;
    start(options);
    uint64_t initial = heap_total_memory(toy->heap), totals[4];
    toy->roots[0] = bytes(30 * MB);
    toy_collect(toy, COLLECT_EXPLICIT);
    uint64_t grown = heap_total_memory(toy->heap);
    cr_assert_geq(space_get_capacity(&toy->heap->spaces[SERIAL_OLD]), 50 * MB);
    toy->roots[0] = 0;
    for (int i = 0; i < 4; i++) {
        toy_collect(toy, COLLECT_EXPLICIT);
        totals[i] = heap_total_memory(toy->heap);
    }
    cr_assert(totals[0] == grown && totals[1] < totals[0] && totals[2] < totals[1] && totals[3] < initial + MB);
}

Test(heap, a_list_of_a_million_nodes_needs_no_stack_and_few_events) {
    HeapOptions options = toy_options();
    options.initial_size = options.max_size = 128 * MB;
    options.young_size = options.max_young_size = 64 * MB;
    start(options);
    for (int i = 0; i < 1000000; i++) {
        Ref next = toy_assign_id(toy, node());
        toy_set(toy, next, NODE_LEFT, toy->roots[0]);
        toy->roots[0] = next;
    }
    toy_young(toy);
    toy_collect(toy, COLLECT_EXPLICIT);
    uint32_t object_id = 1000000;
    for (Ref at = toy->roots[0]; at && toy->heap->tags[at >> 1].object_id == object_id - 1;
         at = toy_get(toy, at, NODE_LEFT))
        object_id--;
    cr_assert_eq(object_id, 0);
    cr_assert_lt(toy->progress.stop_event_count, 2 * GC_MAX_EVENTS);
}

static Ref reference(Strength strength, Ref referent) {
    Ref made = toy_new(toy, toy->references[strength], 0);
    toy_set(toy, made, NODE_LEFT, referent);
    return made;
}

static void expect_reference_order(void (*collect)(void)) {
    Ref doomed = node();
    toy->roots[0] = reference(STRENGTH_WEAK, doomed);
    toy->roots[1] = reference(STRENGTH_FINAL, doomed);
    toy->roots[2] = reference(STRENGTH_PHANTOM, doomed);
    toy->roots[3] = reference(STRENGTH_SOFT, toy->weak[0] = node());
    toy->roots[4] = reference(STRENGTH_WEAK, toy->weak[0]);
    toy->weak[1] = node();
    collect();
    cr_assert_not(toy_get(toy, toy->roots[0], NODE_LEFT));
    cr_assert(toy_get(toy, toy->roots[2], NODE_LEFT));
    cr_assert_eq(toy_get(toy, toy->roots[1], NODE_LEFT), toy_get(toy, toy->roots[2], NODE_LEFT));
    cr_assert(toy->weak[0] && !toy->weak[1]);
    cr_assert_eq(toy_get(toy, toy->roots[4], NODE_LEFT), toy->weak[0]);
    cr_assert_eq(toy->heap->pending, toy->roots[1]);
    cr_assert_eq(toy_get(toy, toy->roots[1], NODE_THIRD), toy->roots[0]);
    toy_set(toy, toy->roots[1], NODE_LEFT, 0);
    collect();
    cr_assert_eq(toy->heap->pending, toy->roots[2]);
    cr_assert_not(toy_get(toy, toy->roots[2], NODE_LEFT));
}

static void young(void) {
    toy_young(toy);
}

static void full(void) {
    toy_collect(toy, COLLECT_EXPLICIT);
}

Test(heap, references_are_cleared_in_order_of_strength) {
    expect_reference_order(young);
    start_usual();
    expect_reference_order(full);
}

Test(heap, soft_references_go_before_memory_runs_out) {
    toy->roots[0] = reference(STRENGTH_SOFT, bytes(9 * MB));
    cr_assert(bytes(9 * MB));
    cr_assert_not(toy_get(toy, toy->roots[0], NODE_LEFT));
}

Test(heap, a_promoted_weak_reference_is_strong_until_a_full_collection) {
    HeapOptions options = toy_options();
    options.max_tenuring_threshold = 0;
    start(options);
    toy->roots[0] = reference(STRENGTH_WEAK, node());
    young();
    cr_assert(toy_get(toy, toy->roots[0], NODE_LEFT));
    full();
    cr_assert_not(toy_get(toy, toy->roots[0], NODE_LEFT));
}

Test(heap, a_loader_lives_as_long_as_an_instance_of_its_classes) {
    HandleGroup *group = metaspace_arena_allocate(&toy->metaspace, sizeof *group);
    group->owner = handle_new(group, &toy->metaspace, node());
    heap_add_group(toy->heap, group);
    toy->roots[0] = toy_new(toy, toy_layout(toy, LAYOUT_INSTANCE, group), 0);
    full();
    toy->roots[0] = *group->owner;
    full();
    toy->roots[0] = 0;
    young();
    cr_assert_null(toy->unloaded);
    full();
    cr_assert_eq(toy->unloaded, group);
    cr_assert_eq(heap_used_memory(toy->heap), 0);
}

Test(heap, the_checker_finds_a_store_that_missed_the_barrier) {
    toy->roots[0] = node();
    full();
    *toy_field_address(toy, toy->roots[0], NODE_LEFT) = node();
    VmError error;
    cr_assert_not(heap_check(toy->heap, &toy->client, &error));
    cr_assert(strstr(error.message, "clean card"));
}

/* ---- A random graph is the same at every event of every collection. ---- */

static uint64_t digest(Ref object, int depth) { // NOLINT(misc-no-recursion): the depth is small
    if (!object || !depth)
        return 0;
    const Object *contents = object_at(toy->host.arena, object);
    uint64_t sum = toy->heap->tags[object >> 1].object_id + (contents->mark >> MARK_HASH_SHIFT);
    const ObjectLayout *layout = object_get_layout(toy->host.arena, contents);
    if (layout == toy->node)
        return sum + 3 * digest(toy_get(toy, object, NODE_LEFT), depth - 1) +
               5 * digest(toy_get(toy, object, NODE_RIGHT), depth - 1);
    for (int32_t i = 0; layout == toy->array && i < contents->length; i += 97)
        sum = sum * 7 + digest(toy_get(toy, object, ARRAY_HEADER + 4 * (uint32_t)i), depth - 1);
    return sum;
}

typedef struct StepObserver {
    uint64_t digest;
    uint32_t kinds, reasons;
} StepObserver;

static bool step_observer_event(void *context, Vm *vm, const Event *event) {
    (void)vm;
    StepObserver *step_observer = context;
    uint64_t sum = 0;
    for (int i = 0; i < TOY_ROOTS; i++)
        sum = sum * 11 + digest(heap_follow(toy->heap, toy->roots[i]), 4);
    if (event->gc->kind != GC_BEGIN && sum != step_observer->digest)
        cr_assert_fail("the graph differs at event %d of collection %u", event->gc->kind, event->gc->id);
    step_observer->digest = sum;
    step_observer->kinds |= 1U << event->gc->kind;
    if (event->gc->kind == GC_MOVE)
        step_observer->reasons |= 1U << event->gc->move.reason;
    return false;
}

static uint32_t roll(uint64_t *seed, uint32_t sides) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % sides;
}

static void mutate(uint64_t *seed) {
    uint32_t kind = roll(seed, 10);
    Ref made = kind < 6   ? node()
               : kind < 9 ? bytes(roll(seed, roll(seed, 8) ? 30000 : 500000))
                          : toy_new(toy, toy->array, 1 + (int32_t)roll(seed, 600));
    if (!made) {
        memset(toy->roots, 0, sizeof toy->roots);
        return;
    }
    object_at(toy->host.arena, toy_assign_id(toy, made))->mark |= (uint64_t)roll(seed, 1000) << MARK_HASH_SHIFT;
    Ref *root = &toy->roots[roll(seed, TOY_ROOTS)];
    const Object *holder = *root ? object_at(toy->host.arena, *root) : NULL;
    const ObjectLayout *layout = holder ? object_get_layout(toy->host.arena, holder) : toy->bytes;
    if (kind < 6)
        toy_set(toy, made, NODE_RIGHT, toy->roots[roll(seed, TOY_ROOTS)]);
    if (layout == toy->bytes || roll(seed, 4) == 0)
        *root = made;
    else
        toy_set(toy, *root,
                layout == toy->node ? NODE_LEFT : ARRAY_HEADER + 4 * (roll(seed, (uint32_t)holder->length) / 97 * 97),
                made);
}

Test(heap, a_random_graph_can_be_read_at_every_event) {
    StepObserver step_observer = {0};
    const Observer observer = {
        .user_events = EVENT_BIT(EVENT_GC), .notify = step_observer_event, .context = &step_observer};
    for (uint64_t run = 0; run < 4; run++) {
        HeapOptions options = toy_options();
        options.initial_size = 2 * MB;
        options.max_size = run < 2 ? 2 * MB : 4 * MB;
        options.young_size = options.max_young_size = 0;
        options.use_tlab = run % 2;
        start(options);
        host_attach(&toy->host, &observer);
        uint64_t seed = run;
        for (int i = 0; i < 6000; i++) {
            mutate(&seed);
            if (i % 101 == 0)
                toy_collect(toy, COLLECT_STRESS);
            /* A calm spell lowers what the promotion guarantee expects, so that a promotion can fail. */
            for (int calm = 0; i % 300 == 0 && calm < 300; calm++)
                bytes(100 * KB);
        }
    }
    cr_assert_eq(step_observer.reasons, (1U << MOVE_COMPACTED) - 1, "%x", step_observer.reasons);
    cr_assert_eq(step_observer.kinds | 1U << GC_ROOT | 1U << GC_REFERENCE, (2U << GC_END) - 1, "%x",
                 step_observer.kinds);
}
