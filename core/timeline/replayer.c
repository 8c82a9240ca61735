#include "timeline/replayer.h"

#include <math.h>
#include <stdlib.h>

#include "host/io.h"
#include "host/os.h"
#include "jvmscope/gc_event.h"

#define SLICE_TIME (3 * MILLISECOND)
#define FIRST_SLICE 20000 /* ticks: observed code may be a hundred times slower than the last slice was */
#define POLL_INTERVAL (20 * MILLISECOND)

/* On a long run, checkpoints take at most one part in this many of the time, and are otherwise this far apart. */
#define RUN_PER_CHECKPOINT 20
#define LONG_RUN_GAP (160 * MILLISECOND)
#define SHORTEST_GAP (8 * MILLISECOND)

/* A checkpoint less than this many ticks ahead is not worth a restore, which empties the code cache. */
#define TICKS_WORTH_A_RESTORE 500000

/* ---- Checkpoints ---- */

static void take_checkpoint(Replayer *replayer) {
    int64_t start = os_read_clock(OS_CLOCK_THREAD_CPU);
    checkpoint_list_add(&replayer->checkpoints, replayer->vm, replayer->time_since_checkpoint);
    int64_t cost = os_read_clock(OS_CLOCK_THREAD_CPU) - start;

    /* One that is slow because the system had to find memory says little about the next. */
    int64_t max_cost = 2 * replayer->checkpoint_cost + MILLISECOND;
    replayer->checkpoint_cost = (replayer->checkpoint_cost + (cost < max_cost ? cost : max_cost)) / 2;
    replayer->last_checkpoint = vm_progress(replayer->vm);
    replayer->time_since_checkpoint = 0;
    replayer->is_checkpoint_due = false;
}

static void restore(Replayer *replayer, const Checkpoint *checkpoint) {
    snapshot_restore(replayer->checkpoints.pool, checkpoint->snapshot, replayer->vm);
    replayer->stop = VM_PAUSED;
    replayer->last_checkpoint = checkpoint->progress;
    replayer->time_since_checkpoint = 0;
    replayer->is_checkpoint_due = false;
    replayer->restores++;
}

/* How far `now` is on the way from `start` to the limit, from 0 to 1; negative if there is no limit. */
static double get_progress_fraction(VmProgress start, VmProgress now, VmLimit limit) {
    const uint64_t ranges[][3] = {{progress_position_index(start), progress_position_index(now), limit.position_index},
                                  {start.clock, now.clock, limit.clock},
                                  {start.steps, now.steps, limit.step}};
    double fraction = -1;
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
        const uint64_t *range = ranges[i];
        /* One long call of the library is all one step, so being in the last step does not mean being near. */
        if (range[2] != VM_NEVER && range[2] > range[0] && (range[1] < range[2] || range[1] - range[0] > 1)) {
            double part = (double)(range[1] - range[0]) / (double)(range[2] - range[0]);
            fraction = part > fraction ? part : fraction;
        }
    }
    return fraction;
}

/* A move ends by replaying from the last checkpoint, so the best gap balances that against the cost of taking them:
 * it is twice the geometric mean of one's cost and the length of the run. */
static int64_t get_target_gap(const Replayer *replayer) {
    int64_t cost = replayer->checkpoint_cost;
    int64_t balanced = (int64_t)(2 * sqrt((double)cost * (double)replayer->run_time));
    int64_t longest = RUN_PER_CHECKPOINT * cost > LONG_RUN_GAP ? RUN_PER_CHECKPOINT * cost : LONG_RUN_GAP;
    return SHORTEST_GAP + (balanced < longest ? balanced : longest);
}

static void consider_checkpoint(Replayer *replayer, VmLimit limit) {
    if (replayer->suspends_checkpoints || replayer->stop != VM_PAUSED ||
        replayer->time_since_checkpoint < SHORTEST_GAP / 2 ||
        replayer->time_since_checkpoint < replayer->checkpoint_cost)
        return;

    /* Taking one at three quarters of the way that is left, again and again, makes going back from the goal quick. */
    if (get_progress_fraction(replayer->last_checkpoint, vm_progress(replayer->vm), limit) >= 0.75) {
        take_checkpoint(replayer);
        return;
    }

    /* Just after a collection Eden is empty and a checkpoint is far smaller, so that is worth waiting a while for. */
    int64_t due = get_target_gap(replayer);
    if (replayer->time_since_checkpoint > due * 5 / 4 || (replayer->is_checkpoint_due && replayer->has_collected))
        take_checkpoint(replayer);
    else
        replayer->is_checkpoint_due = replayer->time_since_checkpoint > due * 2 / 3;
}

/* ---- What the run passes ---- */

static bool note_mark(void *context, Vm *vm, const Event *event) {
    Replayer *replayer = context;
    MarkKind kind = MARK_EXCEPTION;
    if (event->kind == EVENT_GC) {
        if (event->gc->kind != GC_BEGIN)
            return false;
        kind = MARK_COLLECTION;
        replayer->has_collected = true;
        vm->host->stop_requested |= replayer->is_checkpoint_due;
    } else if (event->kind == EVENT_SWITCH) {
        if (event->thread->is_system || (event->switched.from && event->switched.from->is_system))
            return false;
        kind = MARK_SWITCH;
    }
    marks_add(&replayer->marks[kind], (TimelineMark){host_position_index(vm->host), vm->host->progress->steps});
    return false;
}

static void account_for_slice(Replayer *replayer, int64_t time) {
    VmProgress now = vm_progress(replayer->vm);
    replayer->time_since_checkpoint += time;
    replayer->run_time += time;
    if (progress_position_index(now) > progress_position_index(replayer->furthest))
        replayer->furthest = now;
    replayer->is_complete |= replayer_has_ended(replayer);

    const CheckpointList *list = &replayer->checkpoints;
    VmProgress passed =
        list->items[checkpoint_list_find(list, limit_position_index(progress_position_index(now)))].progress;
    if (progress_position_index(passed) != progress_position_index(replayer->last_checkpoint)) {
        replayer->last_checkpoint = passed;
        replayer->time_since_checkpoint = 0;
        replayer->is_checkpoint_due = false;
    }
}

/* ---- Running ---- */

static void poll_client(Replayer *replayer, double fraction, bool in_native_code) {
    if (!replayer->listener.poll || os_read_clock(OS_CLOCK_MONOTONIC) < replayer->next_poll)
        return;
    VmProgress now = vm_progress(replayer->vm);
    MoveProgress progress = {now.steps, now.clock, replayer->fraction >= 0 ? replayer->fraction : fraction,
                             in_native_code};
    replayer->interrupted = replayer->listener.poll(replayer->listener.context, &progress);
    replayer->next_poll = os_read_clock(OS_CLOCK_MONOTONIC) + POLL_INTERVAL;
}

/* A wait may take any time, and none of it counts towards a slice, so each can be interrupted. */
static bool should_abort(void *context, bool in_native_code) {
    Replayer *replayer = context;
    if (!replayer->interrupted && !replayer->is_settling)
        poll_client(replayer, -1, in_native_code);
    return replayer->stalled = replayer->interrupted || replayer->is_settling;
}

/* Rewinding is a replay, and so does not wait. */
static void leave_stalled_tick(Replayer *replayer) {
    bool may_interrupt = replayer->may_interrupt;
    replayer->stalled = replayer->interrupted = replayer->may_interrupt = false;
    replayer_rewind_tick(replayer);
    replayer->may_interrupt = may_interrupt;
    replayer->stalled = replayer->interrupted = true;
}

static bool has_reached_limit(const Replayer *replayer, VmLimit limit) {
    VmProgress now = vm_progress(replayer->vm);
    return progress_position_index(now) >= limit.position_index || now.clock >= limit.clock ||
           (now.steps >= limit.step && vm_at_step(replayer->vm));
}

static void run_slice(Replayer *replayer, VmLimit limit) {
    uint64_t slice_end = vm_progress(replayer->vm).clock + replayer->slice;
    if (slice_end < limit.clock)
        limit.clock = slice_end;
    replayer->has_collected = false;
    int64_t start = os_read_clock(OS_CLOCK_THREAD_CPU);
    replayer->stop = choices_run(&replayer->choices, replayer->vm, limit);
    int64_t time = os_read_clock(OS_CLOCK_THREAD_CPU) - start;
    account_for_slice(replayer, time);

    if (time > 2 * SLICE_TIME)
        replayer->slice = replayer->slice * SLICE_TIME / (uint64_t)time + 1;
    else if (time < SLICE_TIME && vm_progress(replayer->vm).clock == slice_end)
        replayer->slice *= 2;
}

void replayer_run(Replayer *replayer, VmLimit limit, const Observer *observer) {
    if (replayer_has_ended(replayer))
        return;
    VmProgress start = vm_progress(replayer->vm);
    replayer->slice = FIRST_SLICE;
    replayer->halted = replayer->stalled = false;
    if (observer)
        vm_attach(replayer->vm, observer);
    do {
        consider_checkpoint(replayer, limit);
        run_slice(replayer, limit);
        if (replayer->stop != VM_PAUSED || replayer->halted || has_reached_limit(replayer, limit))
            break;
        if (replayer->may_interrupt)
            poll_client(replayer, get_progress_fraction(start, vm_progress(replayer->vm), limit), false);
    } while (!replayer->interrupted);
    if (observer)
        vm_detach(replayer->vm, observer);
    if (replayer->stalled)
        leave_stalled_tick(replayer);
}

void replayer_seek(Replayer *replayer, VmLimit limit) {
    VmProgress now = vm_progress(replayer->vm);
    const Checkpoint *nearest = &replayer->checkpoints.items[checkpoint_list_find(&replayer->checkpoints, limit)];
    if (replayer->stop == VM_AT_STOP_EVENT && progress_position_index(now) == limit.position_index &&
        progress_is_within(now, limit))
        return;
    if (replayer->stop == VM_AT_STOP_EVENT || !progress_is_within(now, limit) ||
        (replayer->stop != VM_PAUSED && now.clock == limit.clock) ||
        nearest->progress.clock > now.clock + TICKS_WORTH_A_RESTORE)
        restore(replayer, nearest);
    replayer_run(replayer, limit, NULL);
}

void replayer_rewind_tick(Replayer *replayer) {
    uint64_t clock = vm_progress(replayer->vm).clock;
    const Checkpoint *first = &replayer->checkpoints.items[0];
    if (clock > first->progress.clock)
        replayer_seek(replayer, limit_clock(clock - 1));
    else
        restore(replayer, first);
}

void replayer_begin_move(Replayer *replayer) {
    replayer->run_time = 0;
    replayer->may_interrupt = true;
    replayer->interrupted = replayer->stalled = false;
    replayer->fraction = -1;
    replayer->next_poll = os_read_clock(OS_CLOCK_MONOTONIC) + POLL_INTERVAL;
}

void replayer_forget_future(Replayer *replayer) {
    uint64_t position_index = vm_position_index(replayer->vm);
    io_forget_future(replayer->vm->host);
    checkpoint_list_truncate(&replayer->checkpoints, position_index);
    for (int kind = 0; kind < MARK_KIND_COUNT; kind++)
        marks_truncate(&replayer->marks[kind], position_index);
    replayer->furthest = vm_progress(replayer->vm);
    replayer->is_complete = replayer_has_ended(replayer);
}

void replayer_create(Replayer *replayer, Vm *vm, const Listener *listener) {
    replayer->vm = vm;
    replayer->listener = *listener;
    replayer->furthest = vm_progress(vm);
    replayer->marker = (Observer){
        .user_events = EVENT_BIT(EVENT_GC) | EVENT_BIT(EVENT_THROW) | EVENT_BIT(EVENT_SWITCH),
        .notify = note_mark,
        .context = replayer,
    };
    vm_attach(vm, &replayer->marker);
    vm->host->should_abort = should_abort;
    vm->host->should_abort_context = replayer;
    checkpoint_list_create(&replayer->checkpoints);
    take_checkpoint(replayer);
}

void replayer_destroy(Replayer *replayer) {
    vm_detach(replayer->vm, &replayer->marker);
    replayer->vm->host->should_abort = NULL;
    checkpoint_list_destroy(&replayer->checkpoints);
    free(replayer->choices.items);
}
