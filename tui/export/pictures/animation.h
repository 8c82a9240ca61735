/* Snapshots as a GIF. A frame holds only the cells that changed, and only the last frame is kept in memory. */
#pragma once

#include "export/writer.h"

typedef struct Animation Animation;

/* For snapshots like this one. `levels` is how many shades lie between paper and ink, counting the ink. */
Animation *animation_start(Sink *sink, FILE *out, const ScreenSnapshot *snapshot, int unit, int levels);
void animation_add(Animation *animation, const ScreenSnapshot *snapshot);
void animation_finish(Animation *animation);
