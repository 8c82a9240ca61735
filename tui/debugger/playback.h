/* Automatic stepping, and how much of the run the timeline bar shows. */
#pragma once

#include "jvmscope/timeline.h"

typedef struct Playback {
    bool is_playing;
    int pace; /* milliseconds for each step of `play` */

    /* If `shows_future`, the timeline bar goes on beyond the position as far as `horizon`, the furthest that a jump or
     * a long run has left or reached, so that a click can return there. It is the one part of a screen that can depend
     * on the way there, so scripts leave it off, and stepping does not move it. */
    bool shows_future;
    Position horizon;
} Playback;
