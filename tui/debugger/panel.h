/* Panels, and the views that arrange them.
 *
 * A panel only says what its rows are, and which parts of them can be selected. Scrolling, selecting, highlighting
 * aliases, zooming, the mouse and borders are the same for all, and are done here and in window/. What a panel shows
 * depends on the position and the selection alone, never on what was drawn before. */
#pragma once

#include "screen/layout.h"
#include "screen/row_buffer.h"

typedef struct Scene Scene;
typedef struct Session Session;

/* ---- Panels ---- */

typedef struct Panel {
    const char *name; /* for `focus` and `zoom` */
    void (*title)(const Scene *scene, Line *title);
    void (*fill)(const Scene *scene, RowBuffer *buffer);

    /* The rest is optional. */
    /* Enter on one of its selectable regions. Returns false to leave it to the usual way: slot, object, class, pool
     * entry. */
    bool (*follow)(Session *session, Target target);
    const char *help; /* marked with N_; what `?` says while the panel has the focus */
} Panel;

/* ---- Views ---- */

#define LAYOUT_MAX_PANELS 16

typedef struct Placement {
    const Panel *panel;
    Rect rect; /* with its border, which it shares with its neighbours */
} Placement;

typedef struct Layout {
    Placement items[LAYOUT_MAX_PANELS]; /* in the order of Tab */
    int count;
} Layout;

/* A panel that does not fit is left out. */
void layout_add_panel(Layout *layout, const Panel *panel, Rect rect);

/* False if no panel of this name is in the layout. */
bool layout_find(Layout layout, const char *name, Placement *found);

typedef struct View {
    const char *name;  /* for `view` */
    const char *title; /* marked with N_ */
    const char *key;
    /* `area` is 80x18 on a terminal of 80x24, and lower while a lesson speaks. */
    void (*arrange)(const Scene *scene, Layout *layout, Rect area);

    /* The rest is optional. */
    const char *hints;          /* marked with N_: "`→` step  `←` back", with two spaces between hints, the best first.
                                 * The common ones follow as far as they fit */
    int min_columns;            /* on a narrower terminal its panels are shown one at a time; 80 if it is 0 */
    const Panel *default_focus; /* gets the focus when a key needs one; the first panel if it is NULL */
} View;

/* ---- Showing a panel ---- */

/* Counts a panel's rows, finds its selectable regions and decides which rows are in sight. */
RowBuffer panel_measure(const Scene *scene, Placement placement);

/* Draws the title, the rows and the scroll arrows. */
void panel_draw(const Scene *scene, Placement placement);
