/* The timeline is held against VMs that only ever run forwards. */
#include <criterion/criterion.h>
#include <glib.h>

#include "jvmscope/gc_event.h"
#include "support/replay.h"

#define SMALL_HEAP "-Xms8m -Xmx8m -Xmn2m"

/* A step observer that boils down all it hears into one number. */
typedef struct StepObserver {
    Observer observer;
    uint64_t began, digest, instructions;
    EventKind last;
    int polls_left; /* it interrupts at the last of them */
} StepObserver;

static void step_observer_begin(void *context, Vm *vm) {
    StepObserver *step_observer = context;
    step_observer->began = vm_position_index(vm);
    step_observer->digest = step_observer->instructions = 0;
    step_observer->last = EVENT_KIND_COUNT;
}

static bool step_observer_notify(void *context, Vm *vm, const Event *event) {
    StepObserver *step_observer = context;
    step_observer->digest = (step_observer->digest * 31 + event->kind) * 31 + vm_position_index(vm);
    step_observer->instructions += event->kind == EVENT_INSTRUCTION;
    step_observer->last = event->kind;
    return true;
}

static bool step_observer_poll(void *context, const MoveProgress *progress) {
    StepObserver *step_observer = context;
    cr_expect(progress->clock > 0 && progress->fraction <= 1);
    return --step_observer->polls_left == 0;
}

static Replay open_watched(StepObserver *step_observer, const char *flags, const char *name, const char *arguments) {
    *step_observer =
        (StepObserver){.observer = {TRACE_EVENTS | STOP_EVENTS, 0, NULL, step_observer_notify, step_observer}};
    Replay replay = replay_open(flags, name, arguments);
    replay.timeline = timeline_create(
        replay.vm, &(Listener){step_observer_begin, &step_observer->observer, step_observer_poll, step_observer});
    return replay;
}

/* All that a screen is made from. */
typedef struct Sight {
    Position position;
    uint64_t hash, began, digest;
} Sight;

static Sight sight_of(const Replay *replay, const StepObserver *step_observer) {
    return (Sight){timeline_position(replay->timeline), inspect_state_hash(replay->vm), step_observer->began,
                   step_observer->digest};
}

static void expect_sight(const Replay *replay, const StepObserver *step_observer, Sight expected) {
    Sight seen = sight_of(replay, step_observer);
    char name[POSITION_NAME_SIZE];
    position_name_format(expected.position.name, name);
    cr_assert_eq(seen.position.position_index, expected.position.position_index, "moment at %s", name);
    cr_assert_eq(seen.position.name.step, expected.position.name.step, "step at %s", name);
    cr_assert_eq(seen.position.name.offset, expected.position.name.offset, "offset at %s", name);
    cr_assert_eq(seen.position.stop, expected.position.stop, "stop at %s", name);
    cr_assert_eq(seen.hash, expected.hash, "state at %s", name);
    cr_assert_eq(seen.began, expected.began, "start of the lead-up at %s", name);
    cr_assert_eq(seen.digest, expected.digest, "events of the lead-up at %s", name);
}

static bool always(void *context, Vm *vm, const Event *event) {
    (void)context, (void)vm, (void)event;
    return true;
}

static bool count_event(void *context, Vm *vm, const Event *event) {
    (void)vm, (void)event;
    ++*(uint64_t *)context;
    return false;
}

#define STOPS 24

/* The state at unevenly spread steps, and last at the end, of a run that never goes back. */
static void hash_straight_run(const char *flags, bool observed, uint64_t steps[STOPS], uint64_t hashes[STOPS]) {
    Replay replay = replay_open(flags, "Journey", "");
    uint64_t events = 0;
    Observer all = {TRACE_EVENTS | STOP_EVENTS, TRACE_EVENTS | STOP_EVENTS, NULL, count_event, &events};
    if (observed)
        vm_attach(replay.vm, &all);
    for (uint64_t i = 0; i < STOPS; i++) {
        VmStop stop = vm_run(replay.vm, (VmLimit){VM_NEVER, VM_NEVER, i + 1 < STOPS ? i * i * i * 23 : VM_NEVER});
        cr_assert_eq(stop, i + 1 < STOPS ? VM_PAUSED : VM_EXITED);
        steps[i] = vm_progress(replay.vm).steps;
        hashes[i] = inspect_state_hash(replay.vm);
        cr_assert(i == 0 || hashes[i] != hashes[i - 1]);
    }
    cr_assert_eq(events > 0, observed);
    replay_close(&replay);
}

Test(timeline, straight_observed_and_replayed_runs_agree) {
    uint64_t steps[STOPS], hashes[STOPS], other_steps[STOPS], others[STOPS];
    hash_straight_run(SMALL_HEAP, false, steps, hashes);
    hash_straight_run(SMALL_HEAP, true, other_steps, others);
    cr_expect_arr_eq(hashes, others, sizeof hashes, "observed");
    hash_straight_run(SMALL_HEAP " -Xint", false, other_steps, others);
    cr_expect_arr_eq(steps, other_steps, sizeof steps);

    const char *const flags[] = {SMALL_HEAP, SMALL_HEAP " -Xint"};
    for (int mode = 0; mode < 2; mode++) {
        StepObserver step_observer;
        Replay replay = open_watched(&step_observer, flags[mode], "Journey", "");
        cr_assert_eq(timeline_goto_end(replay.timeline), MOVE_HIT_END);
        for (int i = 0, stop = STOPS - 1; i < STOPS; i++, stop = (stop + 7) % STOPS) {
            timeline_goto(replay.timeline, (PositionName){(int64_t)steps[stop], 0});
            cr_assert_eq(inspect_state_hash(replay.vm), (mode ? others : hashes)[stop], "mode %d, step %lu", mode,
                         steps[stop]);
        }
        replay_close(&replay);
    }
}

Test(timeline, stepping_back_retraces_stepping_forwards) {
    StepObserver step_observer;
    Replay replay = open_watched(&step_observer, SMALL_HEAP, "Journey", "");
    Timeline *timeline = replay.timeline;
    timeline_goto_end(timeline);
    for (MarkKind kind = 0; kind < MARK_KIND_COUNT; kind++) {
        TimelineMarks marks = timeline_marks(timeline, kind);
        cr_assert(marks.count >= 4, "marks of kind %d", kind);
        timeline_goto(timeline, (PositionName){(int64_t)marks.items[2].steps - 6, 0});

        Sight sights[12];
        uint64_t restores = timeline_extent(timeline).restores;
        for (size_t i = 0; i < G_N_ELEMENTS(sights); i++) {
            cr_assert_eq(timeline_step(timeline, 1), MOVE_ARRIVED);
            cr_assert_eq(step_observer.instructions, 1);
            sights[i] = sight_of(&replay, &step_observer);
        }
        cr_expect_eq(timeline_extent(timeline).restores, restores);
        for (size_t i = G_N_ELEMENTS(sights) - 1; i-- > 0;) {
            cr_assert_eq(timeline_back(timeline, 1), MOVE_ARRIVED);
            expect_sight(&replay, &step_observer, sights[i]);
        }
    }
    replay_close(&replay);
}

Test(timeline, positions_inside_a_collection_do_not_depend_on_the_way) {
    StepObserver step_observer;
    Replay replay = open_watched(&step_observer, SMALL_HEAP, "Journey", "");
    Timeline *timeline = replay.timeline;
    timeline_goto_end(timeline);
    TimelineMarks marks = timeline_marks(timeline, MARK_COLLECTION);
    const uint64_t young_and_full[] = {marks.items[1].position_index, marks.items[marks.count - 1].position_index};
    for (int which = 0; which < 2; which++) {
        Sight sights[20];
        timeline_goto_position_index(timeline, young_and_full[which] - 3);
        for (size_t i = 0; i < G_N_ELEMENTS(sights); i++) {
            timeline_goto_position_index(timeline, timeline_position(timeline).position_index + (i < 5 ? 1 : 4));
            sights[i] = sight_of(&replay, &step_observer);
        }
        cr_assert_eq(sights[2].position.stop, VM_AT_STOP_EVENT);
        for (size_t i = 0; i < G_N_ELEMENTS(sights); i++) {
            Sight sight = sights[i * 7 % G_N_ELEMENTS(sights)];
            if (i % 5 == 0)
                timeline_goto(timeline, (PositionName){3, 0});
            timeline_goto(timeline, sight.position.name);
            expect_sight(&replay, &step_observer, sight);
        }
    }
    replay_close(&replay);
}

static bool is_collection(void *context, Vm *vm, const Event *event) {
    (void)context, (void)vm;
    return event->gc->kind == GC_BEGIN;
}

static bool writes_round_counter(void *context, Vm *vm, const Event *event) {
    (void)context, (void)vm;
    return strcmp(inspect_field(event->write.field).name, "counter") == 0 && event->write.value.i % 1500 == 0;
}

static void expect_same_hits_both_ways(Replay *replay, StepObserver *step_observer, const Observer *condition,
                                       size_t count) {
    Sight *hits = g_new(Sight, count);
    timeline_goto(replay->timeline, (PositionName){0, 0});
    for (size_t i = 0; i < count; i++) {
        cr_assert_eq(timeline_find(replay->timeline, FORWARDS, condition), MOVE_ARRIVED);
        hits[i] = sight_of(replay, step_observer);
    }
    cr_assert_eq(timeline_find(replay->timeline, FORWARDS, condition), MOVE_HIT_END);
    while (count-- > 0) {
        cr_assert_eq(timeline_find(replay->timeline, BACKWARDS, condition), MOVE_ARRIVED);
        expect_sight(replay, step_observer, hits[count]);
    }
    cr_assert_eq(timeline_find(replay->timeline, BACKWARDS, condition), MOVE_HIT_START);
    cr_assert_eq(timeline_position(replay->timeline).name.step, 0);
    g_free(hits);
}

Test(timeline, searching_finds_the_same_positions_both_ways) {
    StepObserver step_observer;
    Replay replay = open_watched(&step_observer, SMALL_HEAP, "Journey", "25");
    timeline_goto_end(replay.timeline);
    size_t collections = timeline_marks(replay.timeline, MARK_COLLECTION).count;
    expect_same_hits_both_ways(&replay, &step_observer, &(Observer){EVENT_BIT(EVENT_GC), .notify = is_collection},
                               collections);
    expect_same_hits_both_ways(&replay, &step_observer, &(Observer){EVENT_BIT(EVENT_CATCH), .notify = always}, 4);
    expect_same_hits_both_ways(&replay, &step_observer,
                               &(Observer){EVENT_BIT(EVENT_FIELD_WRITE), .notify = writes_round_counter}, 4);

    Observer any_step = {EVENT_BIT(EVENT_INSTRUCTION), .notify = always};
    timeline_goto(replay.timeline, (PositionName){500, 0});
    timeline_find(replay.timeline, FORWARDS, &any_step);
    cr_expect_eq(timeline_position(replay.timeline).name.step, 501);
    timeline_find(replay.timeline, BACKWARDS, &any_step);
    cr_expect_eq(timeline_position(replay.timeline).name.step, 500);
    replay_close(&replay);
}

Test(timeline, a_review_hears_a_stretch_and_comes_back) {
    StepObserver step_observer;
    Replay replay = open_watched(&step_observer, SMALL_HEAP, "Journey", "");
    timeline_goto(replay.timeline, (PositionName){100, 0});
    uint64_t from = timeline_position(replay.timeline).position_index, steps = 0;
    timeline_step(replay.timeline, 40000);
    Sight here = sight_of(&replay, &step_observer);
    Observer counter = {EVENT_BIT(EVENT_INSTRUCTION), 0, NULL, count_event, &steps};
    cr_assert_eq(timeline_review(replay.timeline, from, here.position.position_index, &counter), MOVE_ARRIVED);
    cr_expect_eq(steps, 40000);
    expect_sight(&replay, &step_observer, here);
    replay_close(&replay);
}

Test(timeline, the_start_and_the_end) {
    StepObserver step_observer;
    Replay replay = open_watched(&step_observer, "", "Echo", "");
    Timeline *timeline = replay.timeline;
    timeline_step(timeline, 3);
    cr_expect_eq(timeline_position(timeline).name.step, 2);
    cr_expect_eq(timeline_back(timeline, 9), MOVE_HIT_START);
    cr_expect_eq(timeline_position(timeline).name.step, 0);
    cr_expect_eq(timeline_find(timeline, BACKWARDS, &(Observer){EVENT_BIT(EVENT_LOAD), .notify = always}),
                 MOVE_ARRIVED);
    cr_expect(timeline_position(timeline).name.step == STEP_START && step_observer.last == EVENT_LOAD);
    cr_expect_eq(timeline_back(timeline, 1), MOVE_ARRIVED);
    cr_expect_eq(timeline_back(timeline, 1), MOVE_HIT_START);

    cr_assert_eq(timeline_goto_end(timeline), MOVE_HIT_END);
    cr_assert_eq(timeline_position(timeline).stop, VM_NEEDS_INPUT);
    vm_feed_input(replay.vm, (Bytes){(const uint8_t *)"A", 1});
    cr_assert_eq(timeline_step(timeline, UINT64_MAX), MOVE_HIT_END);
    Sight end = sight_of(&replay, &step_observer);
    cr_assert(end.position.stop == VM_EXITED && end.position.name.step == 5 && timeline_extent(timeline).is_complete);

    /* The input is not asked for again. */
    timeline_goto(timeline, (PositionName){0, 0});
    cr_expect_eq(inspect_console(replay.vm).text.size, 0);
    cr_assert_eq(timeline_goto(timeline, (PositionName){99, 0}), MOVE_HIT_END);
    expect_sight(&replay, &step_observer, end);
    cr_expect_arr_eq(inspect_console(replay.vm).text.data, "A65\n", 4);
    replay_close(&replay);
}

Test(timeline, an_interrupted_run_ends_at_a_position_like_any_other) {
    for (int in_library = 0; in_library < 2; in_library++) {
        StepObserver step_observer;
        Replay replay = open_watched(&step_observer, "", "Endless", in_library ? "library" : "");
        timeline_goto(replay.timeline, (PositionName){in_library ? 8 : 0, 0});
        step_observer.polls_left = 5;
        cr_assert_eq(timeline_goto_end(replay.timeline), MOVE_INTERRUPTED);
        Sight stopped = sight_of(&replay, &step_observer);
        cr_expect_eq(stopped.position.name.offset > 0, in_library);
        timeline_goto(replay.timeline, (PositionName){1, 0});
        timeline_goto(replay.timeline, stopped.position.name);
        expect_sight(&replay, &step_observer, stopped);
        replay_close(&replay);
    }
}

Test(timeline, names_are_written_and_read) {
    const char *const good[] = {"0", "24", "24.3", "start", "start.17"};
    PositionName name;
    for (size_t i = 0; i < G_N_ELEMENTS(good); i++) {
        char text[POSITION_NAME_SIZE];
        cr_assert(position_name_parse(good[i], &name));
        position_name_format(name, text);
        cr_expect_str_eq(text, good[i]);
    }
    const char *const bad[] = {"", "-1", "1.", ".1", "1.2.3", "1x", "start1", "99999999999999999999"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        cr_expect_not(position_name_parse(bad[i], &name), "%s", bad[i]);
}
