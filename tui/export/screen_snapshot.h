/* A screen as ncurses drew it, with all that a file needs to know about it. Every format is written from these. */
#pragma once

#include <glib.h>

#include "screen/display.h"

typedef uint32_t Rgb; /* 0xRRGGBB */

typedef struct Tile {
    Cell cell;      /* of width 0 where a wide character to the left covers it */
    Rgb ink, paper; /* reversed already */
} Tile;

typedef struct ScreenSnapshot {
    int columns, rows;
    Tile *tiles; /* row by row. Unused bytes are zero, so that two can be compared whole */
    Rgb paper;   /* of the theme, for a margin */

    int milliseconds;    /* for which it is shown */
    const char *lesson;  /* the title of the lesson that begins here, or NULL */
    const char *chapter; /* the title of the chapter that begins here, or NULL */
    const char *caption; /* what the screen says in prose, or NULL */
} ScreenSnapshot;

/* Fills in the picture from a part of the display. */
void screen_snapshot_take(ScreenSnapshot *snapshot, Rect area);
void screen_snapshot_free(ScreenSnapshot *snapshot);

/* Remembers the tiles of `snapshot` in `last`, which starts as zeros and must be freed. */
void screen_snapshot_copy(ScreenSnapshot *last, const ScreenSnapshot *snapshot);

static inline const Tile *screen_snapshot_tile(const ScreenSnapshot *snapshot, int x, int y) {
    return &snapshot->tiles[y * snapshot->columns + x];
}

/* Whether so many tiles from x on are as they were. Never so if `last` is empty. */
bool screen_snapshot_is_unchanged(const ScreenSnapshot *last, const ScreenSnapshot *snapshot, int x, int y, int count);

/* Where the tiles that look like the one at x end. */
int screen_snapshot_run_end(const ScreenSnapshot *snapshot, int x, int y);

/* So far along the way from paper to ink. */
Rgb rgb_blend(Rgb paper, Rgb ink, int part, int whole);
