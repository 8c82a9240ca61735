/* Searching the run, forwards and backwards, with an observer. */
#include "timeline/seek.h"

typedef enum SearchMode { SEARCH_FIRST_HIT, SEARCH_LAST_HIT, SEARCH_REVIEW } SearchMode;

/* Stands between the VM and the client's observer, and notes where that would stop the run. */
typedef struct Probe {
    Replayer *replayer;
    const Observer *client;
    SearchMode mode;
    VmProgress origin;           /* a hit must lie after this position, or before it */
    uint64_t from;               /* the client gets no events of the positions before this position index */
    uint64_t hit_clock;          /* of the tick before which a trace event would stop the run */
    uint64_t hit_position_index; /* of the position at which any other event would */
    bool has_hit;
} Probe;

static bool probe_watches(void *context, const Method *method, uint32_t pc) {
    const Observer *client = ((const Probe *)context)->client;
    return client->watches(client->context, method, pc);
}

static bool probe_notify(void *context, Vm *vm, const Event *event) {
    Probe *probe = context;
    uint64_t position_index = host_position_index(vm->host), clock = vm->host->progress->clock;
    bool is_position = event->kind == EVENT_INSTRUCTION || (EVENT_BIT(event->kind) & STOP_EVENTS);
    if (probe->replayer->halted || (is_position && position_index < probe->from))
        return false;
    if (!probe->client->notify(probe->client->context, vm, event) || probe->mode == SEARCH_REVIEW)
        return false;

    if (probe->mode == SEARCH_FIRST_HIT) {
        if (is_position && position_index <= progress_position_index(probe->origin))
            return false;
        probe->replayer->halted = true;
    } else if (is_position ? position_index >= progress_position_index(probe->origin) : clock >= probe->origin.clock) {
        return false;
    } else if (is_position && event->kind != EVENT_INSTRUCTION && probe->hit_clock == clock) {
        return false; /* the position before the next tick comes after the stop events of this one */
    }
    probe->has_hit = true;
    probe->hit_position_index = is_position ? position_index : VM_NEVER;
    probe->hit_clock = is_position ? VM_NEVER : clock;
    return probe->replayer->halted;
}

static Probe create_probe(Timeline *timeline, const Observer *client, SearchMode mode) {
    Replayer *replayer = &timeline->replayer;
    return (Probe){replayer, client, mode, vm_progress(replayer->vm), 0, VM_NEVER, VM_NEVER, false};
}

/* Runs to `limit` with the probe attached, from the current position. */
static void scan(Probe *probe, VmLimit limit) {
    Replayer *replayer = probe->replayer;
    probe->from = vm_position_index(replayer->vm);
    if (replayer->stop == VM_AT_STOP_EVENT)
        replayer_rewind_tick(replayer);
    if (replayer->interrupted)
        return;
    Observer observer = *probe->client;
    observer.watches = observer.watches ? probe_watches : NULL;
    observer.notify = probe_notify;
    observer.context = probe;
    replayer_run(replayer, limit, &observer);
}

static MoveResult seek_finish_at_hit(Timeline *timeline, const Probe *probe) {
    timeline->replayer.interrupted = false;
    replayer_seek(&timeline->replayer, (VmLimit){probe->hit_position_index, probe->hit_clock, VM_NEVER});
    return seek_finish_here(timeline);
}

static MoveResult find_forwards(Timeline *timeline, const Observer *condition) {
    Probe probe = create_probe(timeline, condition, SEARCH_FIRST_HIT);
    scan(&probe, VM_NO_LIMIT);
    return probe.has_hit && !timeline->replayer.stalled ? seek_finish_at_hit(timeline, &probe)
                                                        : seek_finish_here(timeline);
}

/* Replays the intervals between checkpoints, the latest first, until one holds a hit. */
static MoveResult find_backwards(Timeline *timeline, const Observer *condition) {
    Replayer *replayer = &timeline->replayer;
    Probe probe = create_probe(timeline, condition, SEARCH_LAST_HIT);
    PositionName origin = timeline->position.name;
    uint64_t first = timeline_first_position_index(timeline), last = progress_position_index(probe.origin), end = last;

    replayer->suspends_checkpoints = true;
    while (end > first && !probe.has_hit && !replayer->interrupted) {
        const CheckpointList *list = &replayer->checkpoints;
        uint64_t start =
            progress_position_index(list->items[checkpoint_list_find(list, limit_position_index(end - 1))].progress);
        replayer->fraction = (double)(last - end) / (double)(last - first);
        replayer_seek(replayer, limit_position_index(start));
        scan(&probe, limit_position_index(end));
        if (!replayer->interrupted)
            end = start;
    }
    replayer->suspends_checkpoints = false;

    if (replayer->interrupted) {
        seek_finish_uninterrupted(timeline, end);
        return MOVE_INTERRUPTED;
    }
    if (probe.has_hit)
        return seek_finish_at_hit(timeline, &probe);
    MoveResult result = timeline_goto(timeline, (PositionName){origin.step == STEP_START ? STEP_START : 0, 0});
    return result == MOVE_ARRIVED ? MOVE_HIT_START : result;
}

MoveResult timeline_find(Timeline *timeline, Direction direction, const Observer *condition) {
    replayer_begin_move(&timeline->replayer);
    return direction == FORWARDS ? find_forwards(timeline, condition) : find_backwards(timeline, condition);
}

MoveResult timeline_review(Timeline *timeline, uint64_t from, uint64_t to, const Observer *observer) {
    Replayer *replayer = &timeline->replayer;
    Probe probe = create_probe(timeline, observer, SEARCH_REVIEW);
    uint64_t first = timeline_first_position_index(timeline);
    replayer_begin_move(replayer);
    replayer_seek(replayer, limit_position_index(from > first ? from : first));
    if (!replayer->interrupted && vm_position_index(replayer->vm) <= to)
        scan(&probe, limit_position_index(to));

    MoveResult result = replayer->interrupted ? MOVE_INTERRUPTED : MOVE_ARRIVED;
    seek_finish_uninterrupted(timeline, timeline->position.position_index);
    return result;
}
