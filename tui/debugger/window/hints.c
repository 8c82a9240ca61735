#include "debugger/window/hints.h"

#include <string.h>

#include "base/translate.h"
#include "debugger/session.h"

/* Adds those of `more` whose keys are not named yet, but for help, which comes last. */
static const char *joined(const char *hints, const char *more) {
    g_auto(GStrv) each = g_strsplit(more, "  ", -1);
    for (char **hint = each; *hint; hint++) {
        const char *key = text_format("%.*s", (int)strcspn(*hint, " "), *hint);
        if (!strstr(hints, key) && !g_str_equal(key, "`?`"))
            hints = text_format("%s%s  ", hints, *hint);
    }
    return hints;
}

/* Every view has the same keys after its own, and for a selection the same ones before them. */
static const char *hints_of_view(const Scene *scene) {
    const ViewState *view_state = scene->view_state;
    const char *hints = "";
    if (view_state->focus)
        hints = joined(hints, _("`→` step  `↑↓` select  `Enter` follow  `Tab` panel  `z` zoom  `Esc` done"));
    else if (!run_get_stop_event(scene->run) && step_trace_last(&scene->run->step_trace, EVENT_CATCH))
        hints = joined(hints, _("`→` step  `←` back  `X` see the exception unwind"));
    if (view_state->view->hints)
        hints = joined(hints, _(view_state->view->hints));
    if (view_state->focus)
        hints = joined(hints, _("`W` who wrote it  `B` break  `Backspace` return"));
    hints = joined(hints, _("`→` step  `←` back  `l` line  `n` next  `o` out  `c` continue  `Tab` select  `q` quit  "
                            "`i` into  `g` next GC  `Space` play  `B` break  `R` restart  `:` command"));
    return text_format("%s%s", hints, _("`?` help"));
}

const char *hints_get_current(const Session *session) {
    const ViewState *view_state = &session->view_state;
    if (view_state->overlay)
        return view_state->overlay_hints ? view_state->overlay_hints
                                         : _("`↑↓` scroll  `PgUp` `PgDn` page  `Esc` close");
    if (session->attachments.recorder.context && !session->playback.is_playing)
        return _("Recording:  `→` step  `\"` caption  `C` chapter  `U` drop the last  `Ctrl-R` save  `?` help");
    const char *hints = view_state->narrator && view_state->narrator->get_hints
                            ? view_state->narrator->get_hints(view_state->narrator->context, session)
                            : NULL;
    if (hints)
        return hints;
    if (session->playback.is_playing)
        return _("`+` faster  `-` slower  `Space` pause");
    return hints_of_view(&session->scene);
}
