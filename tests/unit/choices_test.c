/* A run with the user's choices of thread is still a function of its inputs. */
#include <criterion/criterion.h>
#include <glib.h>

#include "jvmscope/inspect_threads.h"
#include "support/replay.h"

#define CHOICES 40

typedef struct Visit {
    uint64_t position_index, hash;
} Visit;

static Replay open_contest(const char *flags) {
    Replay replay = replay_open(flags, "Contest", "");
    replay.timeline = timeline_create(replay.vm, NULL);
    return replay;
}

/* The id of one of the program's threads that can run. */
static uint32_t any_runnable(const Vm *vm, GRand *random) {
    uint32_t id = 0;
    int seen = 0;
    for (const Thread *thread = NULL; (thread = inspect_next_thread(vm, thread));) {
        ThreadView view = inspect_thread(vm, thread);
        if (!view.is_system && view.waiting == WAIT_NONE && g_rand_int_range(random, 0, ++seen) == 0)
            id = view.id;
    }
    return id;
}

static Visit visit_here(const Replay *replay) {
    return (Visit){timeline_position(replay->timeline).position_index, inspect_state_hash(replay->vm)};
}

/* Chooses here and there, at times twice in one place, and at times after having run on. Notes a position after each.
 */
static void choose_along(Replay *replay, Visit visits[CHOICES], bool with_detours) {
    GRand *random = g_rand_new_with_seed(7);
    timeline_goto(replay->timeline, (PositionName){100, 0});
    for (int i = 0; i < CHOICES; i++) {
        uint64_t here = timeline_position(replay->timeline).position_index;
        if (with_detours && i % 3 == 0) {
            timeline_goto_end(replay->timeline);
            timeline_goto_position_index(replay->timeline, here);
        }
        for (int times = 0; times <= (i % 4 == 0); times++) {
            uint32_t id = any_runnable(replay->vm, random);
            cr_assert_eq(timeline_choose_thread(replay->timeline, id), CHOICE_MADE);
            cr_assert_eq(inspect_thread(replay->vm, inspect_current_thread(replay->vm)).id, id);
        }
        timeline_step(replay->timeline, (uint64_t)g_rand_int_range(random, 1, 3000));
        timeline_goto_position_index(replay->timeline, timeline_position(replay->timeline).position_index);
        visits[i] = visit_here(replay);
        timeline_step(replay->timeline, 1);
    }
    g_rand_free(random);
}

Test(choices, replay_to_the_same_states_whatever_was_forgotten) {
    Visit straight[CHOICES], winding[CHOICES];
    Replay first = open_contest(""), second = open_contest("");
    choose_along(&first, straight, false);
    choose_along(&second, winding, true);
    for (int i = CHOICES; i-- > 0;) {
        cr_assert_eq(winding[i].position_index, straight[i].position_index, "choice %d", i);
        timeline_goto_position_index(second.timeline, winding[i].position_index);
        cr_assert_eq(inspect_state_hash(second.vm), winding[i].hash, "choice %d", i);
    }
    replay_close(&first);
    replay_close(&second);
}

Test(choices, refuse_a_thread_that_waits_and_stay_put) {
    Replay replay = open_contest("");
    timeline_goto(replay.timeline, (PositionName){20000, 0});
    Visit before = visit_here(&replay);
    cr_assert_eq(inspect_thread(replay.vm, inspect_next_thread(replay.vm, NULL)).waiting, WAIT_NOTIFY);
    cr_assert_eq(timeline_choose_thread(replay.timeline, 1), CHOICE_CANNOT_RUN);
    cr_assert_eq(timeline_choose_thread(replay.timeline, 999), CHOICE_CANNOT_RUN);
    cr_assert_eq(visit_here(&replay).hash, before.hash);
    replay_close(&replay);
}
