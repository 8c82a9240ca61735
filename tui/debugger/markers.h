/* What the user has marked: breakpoints in the code, and bookmarks on the timeline. */
#pragma once

#include <glib.h>

#include "jvmscope/timeline.h"

typedef struct Bookmark {
    Position position;
    char *name;
} Bookmark;

typedef struct Markers {
    GArray *breakpoints; /* of Breakpoint (breakpoints.h); they outlast a restart */
    GArray *bookmarks;   /* of Bookmark; they do not */
} Markers;

void markers_init(Markers *markers);
void markers_free(Markers *markers);

/* NULL if no bookmark has this name. */
Bookmark *markers_find_bookmark(const Markers *markers, const char *name);

void markers_remove_bookmarks_after(Markers *markers, uint64_t position_index);
