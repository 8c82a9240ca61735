/* What the user has chosen to see: the view, the focus, the selection and the scroll positions. It is a plain value,
 * which lessons and recordings copy. */
#pragma once

#include "debugger/narrator.h"
#include "debugger/run.h"

/* What the user has picked. After a move only an object stays selected. */
typedef struct Selection {
    Target target; /* under the cursor, in the panel that has the focus */
    /* The last of each that was picked, or none. Panels read them through scene_get_frame and its like. */
    const Thread *thread;
    const Frame *frame;
    const Method *method;
    const Class *type;
    Ref object;         /* it and all references to it are highlighted */
    uint32_t object_id; /* of that object */
} Selection;

typedef struct Scroll {
    const Panel *panel;
    int top; /* negative to follow the panel's anchor */
    int left;
} Scroll;

/* An entry of the stack that Backspace pops. */
typedef struct SavedView {
    const View *view;
    const Panel *focus, *zoomed;
    Selection selection;
} SavedView;

#define BACK_STACK_CAPACITY 32

typedef struct ViewState {
    const View *view;
    const Panel *focus;        /* or NULL */
    const Panel *zoomed;       /* shown alone, or NULL */
    const Panel *overlay;      /* shown in place of the panels until Escape, as help is; or NULL */
    const char *overlay_hints; /* or NULL */
    const void *overlay_data;  /* for its own use */
    Selection selection;
    const Narrator *narrator;                /* or NULL */
    bool shows_addresses, shows_real_fields; /* in the Objects view */
    bool shows_escapes;
    int class_page;        /* of the Classes view */
    char named_class[256]; /* that it stays on, or empty */

    Scroll scrolls[LAYOUT_MAX_PANELS];
    int scroll_count;
    SavedView back_stack[BACK_STACK_CAPACITY];
    int back_stack_depth;
} ViewState;

void view_state_show_view(ViewState *view_state, const View *view);

/* Shows a panel in place of the others, until Escape; or, given NULL, closes it. */
void view_state_show_overlay(ViewState *view_state, const Panel *panel);

/* Moves the focus, and with it the zoom. `panel` may be NULL. */
void view_state_set_focus(ViewState *view_state, const Panel *panel);

/* Selects a target without moving the focus. */
void view_state_select(ViewState *view_state, const Run *run, Target target);

/* Drops what a move has made stale. */
void view_state_reset_after_move(ViewState *view_state, const Run *run);

Scroll view_state_get_scroll(const ViewState *view_state, const Panel *panel);
void view_state_set_scroll(ViewState *view_state, Scroll scroll);
