#include "export/recorder.h"

#include <string.h>

#include "debugger/arguments.h"
#include "debugger/dialog.h"
#include "debugger/prompt.h"
#include "debugger/registry.h"
#include "debugger/script.h"
#include "debugger/session.h"
#include "export/recording_save.h"
#include "export/still.h"
#include "export/transcript.h"
#include "lesson/player.h"

typedef enum EntryKind {
    ENTRY_STOP,
    ENTRY_CURSOR, /* a stop too, unless the cursor goes straight on */
    ENTRY_CAPTION,
    ENTRY_CHAPTER,
} EntryKind;

/* What one `undo` drops. */
typedef struct Entry {
    EntryKind kind;
    char *text; /* commands, or the user's text */
    ScriptState script_state;
} Entry;

typedef struct Recorder {
    Bundle bundle;
    Dependencies dependencies;
    Options options; /* of the first run */
    GArray *entries;
    const Program *program;
    size_t flag_count;    /* of that program's options */
    const Stop *narrated; /* the last of a lesson's, only to compare */
    bool is_busy;         /* it is moving the session itself */
    bool has_ended;       /* the source was edited, so what follows belongs to another program */
} Recorder;

/* NULL while nothing is being recorded. */
static Recorder *get_recorder(const Session *session) {
    return session->attachments.recorder.context;
}

static void clear_entry(void *entry) {
    g_free(((Entry *)entry)->text);
}

static void recorder_free(Recorder *recorder) {
    bundle_free(&recorder->bundle);
    dependencies_free(&recorder->dependencies);
    options_free(&recorder->options);
    g_array_unref(recorder->entries);
    g_free(recorder);
}

static Entry *get_entry(const Recorder *recorder, guint index) {
    return index < recorder->entries->len ? &g_array_index(recorder->entries, Entry, index) : NULL;
}

static Entry *get_last_entry(const Recorder *recorder) {
    return get_entry(recorder, recorder->entries->len - 1);
}

static void add_entry(Recorder *recorder, EntryKind kind, const char *text, ScriptState script_state) {
    g_array_append_vals(recorder->entries, &(Entry){kind, g_strdup(text), script_state}, 1);
}

static bool is_text(const Entry *entry) {
    return entry && (entry->kind == ENTRY_CAPTION || entry->kind == ENTRY_CHAPTER);
}

/* ---- Following the user ---- */

static void follow_program(Session *session) {
    get_recorder(session)->program = session->run.program;
    get_recorder(session)->flag_count = session->run.options.given.count;
}

static bool follow_restart(Session *session, GString *lines, ScriptState *script_state) {
    Recorder *recorder = get_recorder(session);
    Bundle now;
    recorder->has_ended = !bundle_take(&now, session) || !bundle_has_same_files(&now, &recorder->bundle);
    bundle_free(&now);
    if (recorder->has_ended) {
        notice_add(&session->notice, "%s", _("The program has changed, so the recording ends here. Ctrl-R saves it."));
        return false;
    }
    g_string_append_printf(lines, "restart%s\n", bundle_flags(&session->run.options, recorder->flag_count));
    follow_program(session);
    script_state->inputs = session->input.consumed.length;
    return true;
}

static const char *with_plain_braces(const char *text) {
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, "{", "{{", 0);
    g_string_replace(plain, "}", "}}", 0);
    return text_format("%s", plain->str);
}

/* In a lesson, the narration that the user sees is part of what is recorded. */
static void follow_narration(Session *session) {
    Recorder *recorder = get_recorder(session);
    const LessonPlayer *player = player_from_session(session);
    const Stop *stop = player && player_is_on_path(player) ? player_get_stop(player, player->current) : NULL;
    if (stop && stop != recorder->narrated && stop->text && !player->presenting)
        add_entry(recorder, ENTRY_CAPTION, with_plain_braces(g_strdelimit(text_format("%s", stop->text), "\n", ' ')),
                  get_last_entry(recorder)->script_state);
    recorder->narrated = stop ? stop : recorder->narrated;
}

/* What these do is not kept where the transcript looks. */
static bool is_taken_as_it_is(const Command *command) {
    return command && (g_str_equal(command->name, "scroll") || g_str_equal(command->name, "keeper"));
}

static void observe(Session *session, const Command *command, const char *arguments) {
    Recorder *recorder = get_recorder(session);
    if (recorder->is_busy || recorder->has_ended || session->view_state.overlay ||
        (player_from_session(session) && player_from_session(session)->running))
        return;
    ScriptState script_state = get_last_entry(recorder)->script_state;
    g_autoptr(GString) lines = g_string_new(NULL);
    if (session->run.program != recorder->program && !follow_restart(session, lines, &script_state))
        return;
    dependencies_update(&recorder->dependencies, &session->run);
    if (is_taken_as_it_is(command))
        g_string_append_printf(lines, "%s%s%s\n", command->name, *arguments ? " " : "", arguments);
    transcript_move(lines, &script_state, session, lines->len == 0);
    transcript_look(lines, &script_state, session);
    bool is_cursor = g_str_has_prefix(lines->str, "pick ") && !strchr(lines->str, '\n')[1];
    if (lines->len > 0)
        add_entry(recorder, is_cursor ? ENTRY_CURSOR : ENTRY_STOP, lines->str, script_state);
    follow_narration(session);
}

static void detach(Session *session) {
    recorder_free(get_recorder(session));
    session->attachments.recorder = (RecorderAttachment){};
}

static bool confirm_quit(Session *session);

static bool start(Session *session) {
    Recorder *recorder = g_new(Recorder, 1);
    *recorder = (Recorder){.dependencies = dependencies_create(),
                           .options = options_copy(&session->run.options),
                           .entries = g_array_new(false, false, sizeof(Entry))};
    g_array_set_clear_func(recorder->entries, clear_entry);
    if (!bundle_take(&recorder->bundle, session)) {
        recorder_free(recorder);
        return false;
    }
    session->attachments.recorder = (RecorderAttachment){recorder, observe, confirm_quit, detach};
    dependencies_update(&recorder->dependencies, &session->run);
    follow_program(session);
    ScriptState script_state = transcript_start();
    g_autoptr(GString) lines = g_string_new(NULL);
    PositionName name = session->run.position.name;
    if (name.step == 0 && name.offset == 0 && session->run.thread_choices->len == 0) {
        script_state.position = session->run.position;
        script_state.history_number = session->run.history_number;
    }
    transcript_move(lines, &script_state, session, false);
    transcript_look(lines, &script_state, session);
    add_entry(recorder, ENTRY_STOP, lines->str, script_state);
    follow_narration(session);
    return true;
}

/* ---- Text ---- */

static bool is_recording(Session *session) {
    return get_recorder(session) || notice_fail(&session->notice, "%s", _("Nothing is being recorded. Ctrl-R starts."));
}

/* Braces that hold no expression are meant as braces. */
static const char *as_prose(Session *session, const char *text) {
    Line line = line_of(STYLE_PLAIN, text);
    bool is_filled = expression_fill(session, line_text(&line));
    notice_clear(&session->notice);
    return is_filled ? line_text(&line) : with_plain_braces(line_text(&line));
}

static bool add_text(Session *session, EntryKind kind, const char *label, const char *text) {
    if (!is_recording(session))
        return false;
    if (!*text)
        text = prompt_read_text(session, label, "");
    if (!text || !text[strspn(text, " ")])
        return true;
    const char *prose = as_prose(session, text);
    add_entry(get_recorder(session), kind, prose, get_last_entry(get_recorder(session))->script_state);
    notice_add(&session->notice, "%s%s", label, expression_fill(session, prose));
    return true;
}

bool recorder_caption(Session *session, const char *text) {
    return add_text(session, ENTRY_CAPTION, _("Caption: "), text);
}

bool recorder_chapter(Session *session, const char *text) {
    return add_text(session, ENTRY_CHAPTER, _("Chapter: "), text);
}

/* ---- Dropping a slip ---- */

/* Input and choices of a thread cannot be taken back, so the run is made again without them. */
static bool run_again(Session *session) {
    Recorder *recorder = get_recorder(session);
    Error error;
    if (!session_load(session, &recorder->options, &error)) {
        notice_fail(&session->notice, "%s", error.message);
        error_free(&error);
        return false;
    }
    session->view_state = (ViewState){.view = registry_get_default_view(), .narrator = session->view_state.narrator};
    bool done = true;
    for (guint i = 0; done && i < recorder->entries->len; i++) {
        g_auto(GStrv) lines = script_split(is_text(get_entry(recorder, i)) ? "" : get_entry(recorder, i)->text);
        done = script_run(session, lines) == 0;
    }
    follow_program(session);
    get_last_entry(recorder)->script_state =
        (ScriptState){session->run.position, session->run.history_number, session->run.history_number,
                      session->input.consumed.length + session->input.pending.length, session->view_state};
    return done;
}

static bool return_to_last_entry(Session *session) {
    const ScriptState *script_state = &get_last_entry(get_recorder(session))->script_state;
    if (script_state->history_number != session->run.history_number ||
        script_state->inputs < session->input.consumed.length)
        return run_again(session);
    const Narrator *narrator = session->view_state.narrator;
    if (session_goto_position_index(session, script_state->position.position_index) == MOVE_ARRIVED)
        session->view_state = script_state->view_state;
    session->view_state.narrator = narrator;
    return true;
}

bool recorder_undo(Session *session, G_GNUC_UNUSED const char *arguments) {
    if (!is_recording(session))
        return false;
    Recorder *recorder = get_recorder(session);
    if (recorder->entries->len == 1)
        return notice_fail(&session->notice, "%s", _("The recording begins here."));
    const char *text = get_last_entry(recorder)->text;
    const char *dropped = text_format("%.*s", (int)strcspn(text, "\n"), text);
    bool stays = is_text(get_last_entry(recorder)) || recorder->has_ended;
    g_array_set_size(recorder->entries, recorder->entries->len - 1);
    recorder->is_busy = true;
    bool done = stays || return_to_last_entry(session);
    recorder->is_busy = false;
    if (done) {
        notice_clear(&session->notice);
        notice_add(&session->notice, _("Dropped: %s"), dropped);
    }
    return done;
}

/* ---- Saving ---- */

/* A chapter mark is set after the move that it belongs to, and in a script it comes before the stop. */
static void write_stop(GString *script, const Recorder *recorder, guint index) {
    const Entry *entry = get_entry(recorder, index);
    const Entry *next = get_entry(recorder, index + 1);
    g_string_append(script, entry->text);
    if (entry->kind == ENTRY_CURSOR && next && next->kind == ENTRY_CURSOR)
        return;
    bool is_shown = false;
    while (is_text(entry = get_entry(recorder, ++index))) {
        is_shown = entry->kind == ENTRY_CAPTION;
        g_string_append_printf(script, "%s %s\n", is_shown ? "say" : "section", entry->text);
    }
    g_string_append(script, is_shown ? "\n" : "pause\n\n");
}

/* "Caption, then chapter" means what "chapter, then caption" does. */
static void put_chapters_first(Recorder *recorder) {
    for (guint i = 1; i + 1 < recorder->entries->len; i++) {
        Entry *entry = get_entry(recorder, i);
        const Entry *after = get_entry(recorder, i + 2);
        if (entry[0].kind == ENTRY_CAPTION && entry[1].kind == ENTRY_CHAPTER && !is_text(after)) {
            Entry caption = entry[0];
            entry[0] = entry[1];
            entry[1] = caption;
        }
    }
}

static bool save(Session *session, const char *directory) {
    Recorder *recorder = get_recorder(session);
    g_autoptr(GString) script = g_string_new(NULL);
    put_chapters_first(recorder);
    for (guint i = 0; i < recorder->entries->len; i++)
        if (!is_text(get_entry(recorder, i)))
            write_stop(script, recorder, i);
    if (!recording_save(session, still_expand_home(directory), &recorder->bundle, &recorder->dependencies,
                        text_format("%s\n", g_strchomp(script->str))))
        return false;
    detach(session);
    notice_add(&session->notice,
               _("Saved. To take it: jvmscope lesson %s\nTo export it: jvmscope record %s -o FILE.gif"), directory,
               directory);
    return true;
}

static bool ask_and_save(Session *session) {
    const char *name = still_unused_name(text_format("%s-walkthrough", still_title(session->run.vm)), "");
    const char *directory = prompt_read_text(session, _("Save in the new folder: "), name);
    return !directory || !*directory || save(session, directory);
}

bool recorder_record(Session *session, const char *arguments) {
    enum { START, SAVE, CANCEL };
    int choice = *arguments ? argument_parse_choice(&session->notice, argument_take(&arguments), "start|save|cancel")
                 : get_recorder(session) ? SAVE
                                         : START;
    if (choice == START)
        return get_recorder(session) ? notice_fail(&session->notice, "%s", _("It is being recorded already."))
                                     : start(session);
    if (choice < 0 || !is_recording(session))
        return false;
    if (choice == SAVE)
        return *arguments ? save(session, arguments) : ask_and_save(session);
    detach(session);
    return true;
}

static bool confirm_quit(Session *session) {
    Dialog dialog = {_("The recording is not saved"), _("Save it as a lesson before you leave?"),
                     .hints = _("`Enter` save  `d` discard  `Esc` go on recording"), .keys = "d"};
    Key key = dialog_show(session, &dialog);
    if (key_is(key, "Enter"))
        ask_and_save(session);
    return key_is(key, "d") || !get_recorder(session);
}
