/* The last part of every move: naming the position, and replaying its step trace to the step observer. */
#pragma once

#include "timeline/replayer.h"

struct Timeline {
    Replayer replayer;
    Position position;

    /* The step whose position index was last seen: the positions inside it are counted from there. */
    int64_t known_step;
    uint64_t known_position_index;
};

static inline uint64_t timeline_first_position_index(const Timeline *timeline) {
    return progress_position_index(timeline->replayer.checkpoints.items[0].progress);
}

/* Takes the VM to a step, or to STEP_START, unobserved. False if the run ends or is interrupted before. */
bool seek_step(Timeline *timeline, int64_t step);

/* Each of these ends a move. */
MoveResult seek_finish_at_step(Timeline *timeline, int64_t step);
MoveResult seek_finish_at_limit(Timeline *timeline, VmLimit limit);

/* At a position that the run has passed, whether or not the move has been interrupted. */
void seek_finish_uninterrupted(Timeline *timeline, uint64_t position_index);

/* Where the replayer has left the VM or, if it was interrupted, a little further on. */
MoveResult seek_finish_here(Timeline *timeline);
