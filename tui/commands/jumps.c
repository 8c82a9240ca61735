/* Going straight to a position, and bookmarks. */
#include "base/translate.h"
#include "debugger/command.h"
#include "debugger/describe.h"
#include "debugger/session.h"

static MoveResult to_end(Session *session, void *context) {
    (void)context;
    return timeline_goto_end(session->run.timeline);
}

static bool run_goto(Session *session, const char *arguments) {
    PositionName name;
    if (g_str_equal(arguments, "end"))
        session_move(session, to_end, NULL, false);
    else if (position_name_parse(arguments, &name))
        session_goto(session, name);
    else if (markers_find_bookmark(&session->markers, arguments))
        session_goto(session, markers_find_bookmark(&session->markers, arguments)->position.name);
    else
        return notice_fail(&session->notice, _("\"%s\" is not a step such as 24 or 24.3, a bookmark, start or end."),
                           arguments);
    return true;
}

static void complete_goto(const Session *session, const char *word, StringList *candidates) {
    (void)word;
    for (guint i = 0; i < session->markers.bookmarks->len; i++)
        string_list_add(candidates, g_array_index(session->markers.bookmarks, Bookmark, i).name);
}

static bool run_mark(Session *session, const char *arguments) {
    const char *step = describe_position(session->run.position.name);
    const char *name = *arguments ? arguments : step;
    Bookmark *old = markers_find_bookmark(&session->markers, name);
    bool is_here = old && old->position.position_index == session->run.position.position_index;
    if (old)
        g_array_remove_index(session->markers.bookmarks, (guint)(old - (Bookmark *)session->markers.bookmarks->data));
    if (is_here && !*arguments) {
        notice_add(&session->notice, _("Removed: %s"), text_format("mark %s", name));
        return true;
    }
    g_array_append_vals(session->markers.bookmarks, &(Bookmark){session->run.position, g_strdup(name)}, 1);
    notice_add(&session->notice, _("Marked. Click its ◆, press ' or type goto %s to come back."), name);
    return true;
}

static bool run_marked(Session *session, const char *arguments) {
    (void)arguments;
    const Bookmark *best = NULL;
    uint64_t after = session->run.position.position_index + 1;
    for (guint i = 0; i < session->markers.bookmarks->len; i++) {
        const Bookmark *each = &g_array_index(session->markers.bookmarks, Bookmark, i);
        /* Unsigned distances wrap round, as the search is meant to. */
        if (!best || each->position.position_index - after < best->position.position_index - after)
            best = each;
    }
    if (best)
        session_goto(session, best->position.name);
    return best || notice_fail(&session->notice, "%s", _("There are no bookmarks. m makes one."));
}

static const Command commands[] = {
    {"goto", "STEP|BOOKMARK|start|end", NULL, N_("jump to a position, such as 24 or 24.3"), run_goto,
     .complete = complete_goto},
    {"goto 0", .keys = "Home", .help = N_("to the first step")},
    {"goto end", .keys = "End", .help = N_("to the end")},
    {"mark", "[NAME]", "m", N_("bookmark this position"), .run = run_mark},
    {"marked", NULL, "'", N_("to the next bookmark"), .run = run_marked},
};

COMMAND_GROUP(jump, N_("Jumps and bookmarks"), commands);
