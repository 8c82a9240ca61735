/* An animation that is small enough for a web page. */
#include "export/pictures/animation.h"

#define UNIT 12
#define LEVELS 8

typedef struct Gif {
    Sink sink;
    Animation *animation;
} Gif;

static void add(Sink *sink, const ScreenSnapshot *snapshot) {
    Gif *gif = (Gif *)sink;
    if (sink->count == 0)
        gif->animation = animation_start(sink, sink->out, snapshot, UNIT, LEVELS);
    animation_add(gif->animation, snapshot);
}

static void finish(Sink *sink) {
    animation_finish(((Gif *)sink)->animation);
}

const Writer gif_writer = {sizeof(Gif), add, finish};
