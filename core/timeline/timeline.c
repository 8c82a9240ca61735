/* The moves that jvmscope/timeline.h offers, but for the searches. */
#include "host/io.h"
#include "host/memory.h"
#include "timeline/seek.h"

static void forget_known_step(Timeline *timeline) {
    timeline->known_step = STEP_START;
    timeline->known_position_index = timeline_first_position_index(timeline);
}

Timeline *timeline_create(Vm *vm, const Listener *listener) {
    Timeline *timeline = memory_or_abort(calloc(1, sizeof *timeline));
    replayer_create(&timeline->replayer, vm, listener ? listener : &(Listener){0});
    forget_known_step(timeline);
    timeline->position = (Position){vm_position_index(vm), {STEP_START, 0}, VM_PAUSED};
    return timeline;
}

void timeline_destroy(Timeline *timeline) {
    if (timeline)
        replayer_destroy(&timeline->replayer);
    free(timeline);
}

Position timeline_position(const Timeline *timeline) {
    return timeline->position;
}

MoveResult timeline_goto_position_index(Timeline *timeline, uint64_t position_index) {
    replayer_begin_move(&timeline->replayer);
    uint64_t first = timeline_first_position_index(timeline);
    return seek_finish_at_limit(timeline, limit_position_index(position_index > first ? position_index : first));
}

MoveResult timeline_goto(Timeline *timeline, PositionName name) {
    replayer_begin_move(&timeline->replayer);
    if (name.offset == 0 && name.step != STEP_START)
        return seek_finish_at_step(timeline, name.step);
    if (timeline->known_step != name.step && !seek_step(timeline, name.step))
        return seek_finish_here(timeline);
    VmLimit limit = limit_step((uint64_t)name.step + 1);
    if (name.offset < VM_NEVER - timeline->known_position_index)
        limit.position_index = timeline->known_position_index + name.offset;
    return seek_finish_at_limit(timeline, limit);
}

MoveResult timeline_goto_end(Timeline *timeline) {
    replayer_begin_move(&timeline->replayer);
    return seek_finish_at_limit(timeline, VM_NO_LIMIT);
}

MoveResult timeline_step(Timeline *timeline, uint64_t count) {
    int64_t step;
    if (replayer_has_ended(&timeline->replayer) || __builtin_add_overflow(timeline->position.name.step, count, &step))
        return timeline_goto_end(timeline);
    return timeline_goto(timeline, count == 0 ? timeline->position.name : (PositionName){step, 0});
}

MoveResult timeline_back(Timeline *timeline, uint64_t count) {
    PositionName name = timeline->position.name;
    if (count == 0)
        return timeline_goto(timeline, name);

    /* The steps that begin before this position. With none, what is left is the start. */
    uint64_t earlier_step_count = (uint64_t)(name.step + (name.offset > 0));
    bool is_first = name.step == STEP_START && name.offset == 0;
    PositionName goal = {is_first || earlier_step_count == 0 ? STEP_START : 0, 0};
    if (!is_first && count <= earlier_step_count)
        goal.step = (int64_t)(earlier_step_count - count);
    MoveResult result = timeline_goto(timeline, goal);
    bool fell_short = is_first || count > (earlier_step_count > 0 ? earlier_step_count : 1);
    return result == MOVE_ARRIVED && fell_short ? MOVE_HIT_START : result;
}

void timeline_forget_future(Timeline *timeline) {
    replayer_forget_future(&timeline->replayer);
    if (timeline->known_position_index > timeline->position.position_index)
        forget_known_step(timeline);
}

static ChoiceResult check_choice(const Replayer *replayer, uint32_t id) {
    static const ChoiceResult results[] = {[EFFECT_NONE] = CHOICE_MADE,
                                           [EFFECT_FILES] = CHOICE_AFTER_FILES,
                                           [EFFECT_STREAM] = CHOICE_AFTER_STREAM,
                                           [EFFECT_NATIVE_CODE] = CHOICE_AFTER_NATIVE_CODE};
    if (replayer->stop != VM_PAUSED || !thread_ready_with_id(replayer->vm, id))
        return CHOICE_CANNOT_RUN;
    return results[io_get_future_effect(replayer->vm->host)];
}

ChoiceResult timeline_choose_thread(Timeline *timeline, uint32_t id) {
    Replayer *replayer = &timeline->replayer;
    replayer_begin_move(replayer);
    replayer->may_interrupt = false;
    if (replayer->stop == VM_AT_STOP_EVENT)
        replayer_seek(replayer, limit_clock(vm_progress(replayer->vm).clock));
    ChoiceResult result = check_choice(replayer, id);
    if (result != CHOICE_MADE) {
        seek_finish_uninterrupted(timeline, timeline->position.position_index);
        return result;
    }
    VmProgress here = vm_progress(replayer->vm);
    choices_replace_future(&replayer->choices, replayer->vm, id);
    timeline_forget_future(timeline);
    /* The step that was known may have been this very position, which is now a switch. */
    forget_known_step(timeline);
    replayer_rewind_tick(replayer);
    seek_finish_at_limit(timeline, limit_clock(here.clock));
    return CHOICE_MADE;
}

TimelineMarks timeline_marks(const Timeline *timeline, MarkKind kind) {
    const MarkList *list = &timeline->replayer.marks[kind];
    return (TimelineMarks){list->items, list->count};
}

TimelineExtent timeline_extent(const Timeline *timeline) {
    const Replayer *replayer = &timeline->replayer;
    return (TimelineExtent){
        .first_position_index = timeline_first_position_index(timeline),
        .furthest = replayer->furthest,
        .is_complete = replayer->is_complete,
        .checkpoints = replayer->checkpoints.count,
        .history_bytes = page_pool_bytes(replayer->checkpoints.pool),
        .restores = replayer->restores,
    };
}
