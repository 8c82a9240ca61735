/* The read-only part of a session from which panels and explanations are made. Its members point into the session. */
#pragma once

#include "debugger/markers.h"
#include "debugger/run.h"
#include "debugger/view_state.h"

typedef struct Attachments Attachments; /* attachments.h */
typedef struct Prompt Prompt;           /* prompt.h */

struct Scene {
    const Run *run;
    const ViewState *view_state;
    const Markers *markers;
    /* Read through the two functions below. */
    const Attachments *attachments;
    const Prompt *prompt;
};

bool scene_is_in_lesson(const Scene *scene);

/* Whether a line of text is being typed. */
bool scene_is_prompting(const Scene *scene);

/* ---- The subject of the panels: the selected one, or else the one that is executing. Each may be NULL. ---- */

const Thread *scene_get_thread(const Scene *scene);
const Frame *scene_get_frame(const Scene *scene);
const Method *scene_get_method(const Scene *scene);
const Class *scene_get_class(const Scene *scene);

/* The object that is selected, or that the selected field or element is in, or that the selected variable holds. */
Ref scene_get_object(const ViewState *view_state);
