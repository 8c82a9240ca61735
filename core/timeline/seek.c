#include "timeline/seek.h"

/* After an interruption, how far it is worth running on to end at a whole step. */
#define TICKS_TO_NEXT_STEP 200000

static bool is_at_step(const Replayer *replayer) {
    return replayer->stop == VM_PAUSED && vm_at_step(replayer->vm);
}

static int64_t get_step_count(const Timeline *timeline) {
    return (int64_t)vm_progress(timeline->replayer.vm).steps;
}

static void note_step(Timeline *timeline, int64_t step) {
    timeline->known_step = step;
    timeline->known_position_index = vm_position_index(timeline->replayer.vm);
}

bool seek_step(Timeline *timeline, int64_t step) {
    Replayer *replayer = &timeline->replayer;
    if (step == STEP_START) {
        replayer_seek(replayer, limit_position_index(timeline_first_position_index(timeline)));
    } else {
        replayer_seek(replayer, limit_step((uint64_t)step));
        if (!is_at_step(replayer) || get_step_count(timeline) != step)
            return false;
    }
    note_step(timeline, step);
    return true;
}

/* ---- The step observer ---- */

static bool notify_step_observer(void *context, Vm *vm, const Event *event) {
    const Observer *step_observer = context;
    step_observer->notify(step_observer->context, vm, event);
    return false;
}

static bool query_step_observer(void *context, const Method *method, uint32_t pc) {
    const Observer *step_observer = context;
    return step_observer->watches(step_observer->context, method, pc);
}

/* Runs from here to the limit, or for as long as a step trace may be, with the step observer attached. */
static void run_step_trace(Timeline *timeline, VmLimit limit) {
    Replayer *replayer = &timeline->replayer;
    const Listener *listener = &replayer->listener;
    if (listener->begin)
        listener->begin(listener->context, replayer->vm);
    uint64_t latest = vm_progress(replayer->vm).clock + TIMELINE_STEP_TRACE_TICKS;
    if (limit.clock > latest)
        limit.clock = latest;
    if (!listener->step_observer) {
        replayer_run(replayer, limit, NULL);
        return;
    }
    Observer step_observer = *listener->step_observer;
    step_observer.watches = step_observer.watches ? query_step_observer : NULL;
    step_observer.notify = notify_step_observer;
    step_observer.context = (void *)listener->step_observer;
    replayer_run(replayer, limit, &step_observer);
}

/* ---- Ending a move ---- */

/* Names the position at which the VM stands. If that is inside a step, it is the known one. */
static MoveResult update_position(Timeline *timeline) {
    const Replayer *replayer = &timeline->replayer;
    uint64_t position_index = vm_position_index(replayer->vm);
    PositionName name = {timeline->known_step, position_index - timeline->known_position_index};
    if (is_at_step(replayer) || replayer_has_ended(replayer))
        name = (PositionName){get_step_count(timeline), 0};
    timeline->position = (Position){position_index, name, replayer->stop};
    return replayer_has_ended(replayer) || replayer->stop == VM_NEEDS_INPUT ? MOVE_HIT_END : MOVE_ARRIVED;
}

/* From the step before. False if it is interrupted. */
static bool take_step(Timeline *timeline, int64_t step) {
    Replayer *replayer = &timeline->replayer;
    run_step_trace(timeline, limit_step((uint64_t)step));
    if (replayer->stop == VM_PAUSED && !replayer->interrupted &&
        !(is_at_step(replayer) && get_step_count(timeline) == step))
        replayer_seek(replayer, limit_step((uint64_t)step));
    return !replayer->interrupted;
}

/* Replays to the current position, with the step trace of that position. */
static MoveResult replay_step_trace(Timeline *timeline) {
    Replayer *replayer = &timeline->replayer;
    VmProgress here = vm_progress(replayer->vm);
    int64_t last_step = (int64_t)here.steps - 1;
    if (is_at_step(replayer) || replayer_has_ended(replayer) || replayer->stop == VM_NEEDS_INPUT) {
        seek_step(timeline, last_step);
        take_step(timeline, last_step + 1);
        return update_position(timeline);
    }
    uint64_t first_clock = replayer->checkpoints.items[0].progress.clock;
    if (timeline->known_step != last_step || here.clock == first_clock)
        seek_step(timeline, last_step);
    if (here.clock > first_clock)
        replayer_seek(replayer, limit_clock(here.clock - 1));
    run_step_trace(timeline, limit_position_index(progress_position_index(here)));
    return update_position(timeline);
}

/* Runs on to the end of the next whole step, if that is near. */
static bool finish_step(Timeline *timeline) {
    Replayer *replayer = &timeline->replayer;
    VmProgress here = vm_progress(replayer->vm);
    replayer_run(replayer, (VmLimit){VM_NEVER, here.clock + TICKS_TO_NEXT_STEP, here.steps}, NULL);
    if (replayer->stalled || !is_at_step(replayer))
        return false;
    note_step(timeline, (int64_t)here.steps);
    run_step_trace(timeline, limit_step(here.steps + 1));
    return !replayer->stalled && (replayer->stop != VM_PAUSED || is_at_step(replayer));
}

MoveResult seek_finish_here(Timeline *timeline) {
    Replayer *replayer = &timeline->replayer;
    replayer->may_interrupt = false;
    if (!replayer->interrupted)
        return replay_step_trace(timeline);

    /* An interrupted move ends at a step if one is near, and without going back if that can be helped. */
    replayer->interrupted = false;
    replayer->is_settling = true;
    bool is_settled = !replayer->stalled && finish_step(timeline);
    replayer->interrupted = replayer->is_settling = false;
    if (is_settled)
        update_position(timeline);
    else
        replay_step_trace(timeline);
    return MOVE_INTERRUPTED;
}

MoveResult seek_finish_at_step(Timeline *timeline, int64_t step) {
    if (seek_step(timeline, step - 1) && take_step(timeline, step))
        return update_position(timeline);
    return seek_finish_here(timeline);
}

MoveResult seek_finish_at_limit(Timeline *timeline, VmLimit limit) {
    Replayer *replayer = &timeline->replayer;

    /* The step trace to the very next position begins here, unless that is a step and this is not. */
    if (replayer->stop == VM_PAUSED && limit.position_index == vm_position_index(replayer->vm) + 1) {
        bool from_step = is_at_step(replayer);
        if (from_step)
            note_step(timeline, get_step_count(timeline));
        run_step_trace(timeline, limit);
        bool is_inside = replayer->stop == VM_AT_STOP_EVENT || (replayer->stop == VM_PAUSED && !is_at_step(replayer));
        bool has_moved = vm_position_index(replayer->vm) == limit.position_index;
        if (has_moved && (from_step || (is_inside && timeline->known_step == get_step_count(timeline) - 1)))
            return update_position(timeline);
    }
    replayer_seek(replayer, limit);
    return seek_finish_here(timeline);
}

void seek_finish_uninterrupted(Timeline *timeline, uint64_t position_index) {
    timeline->replayer.interrupted = timeline->replayer.may_interrupt = false;
    seek_finish_at_limit(timeline, limit_position_index(position_index));
}
