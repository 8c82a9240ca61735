#include "export/transcript.h"

#include <string.h>

#include "base/translate.h"
#include "commands/expression/expression.h"
#include "debugger/arguments.h"
#include "debugger/command.h"
#include "debugger/describe.h"
#include "debugger/registry.h"
#include "debugger/session.h"
#include "debugger/window/window.h"
#include "export/library_position.h"
#include "views/classes/classes.h"

#define LONGEST_CLAIM 60

ScriptState transcript_start(void) {
    return (ScriptState){.view_state = {.view = registry_get_default_view()}};
}

/* ---- Input ---- */

static void add_input(GString *lines, GBytes *input) {
    g_autofree char *text =
        g_strndup(g_bytes_get_size(input) ? g_bytes_get_data(input, NULL) : "", g_bytes_get_size(input));
    Line line = line_of(STYLE_PLAIN, g_strstrip(text_format("%s", text)));
    g_autofree char *escaped = g_strescape(text, NULL);
    if (!*text)
        g_string_append(lines, "eof\n");
    else if (g_str_equal(text, text_format("%s\n", line_text(&line))) && !strstr(text, "\u00a0"))
        g_string_append_printf(lines, "input %s", text);
    else
        g_string_append_printf(lines, "type \"%s\"\n", escaped);
}

bool transcript_type(Session *session, const char *arguments) {
    size_t size = strlen(arguments);
    if (size < 3 || arguments[0] != '"' || arguments[size - 1] != '"')
        return notice_fail(&session->notice, "%s", _("Write it as: type \"TEXT\\n\""));
    char *text = g_strcompress(text_format("%.*s", (int)size - 2, arguments + 1));
    g_queue_push_tail(&session->input.pending, g_bytes_new_take(text, strlen(text)));
    return true;
}

/* ---- Moves ---- */

static void add_goto(GString *lines, Position position) {
    const char *name = describe_position(position.name);
    g_string_append_printf(lines, "goto %s\n", position.stop == VM_EXITED ? "end" : name);
}

typedef struct Tally {
    uint64_t count, expected;
    uint64_t position_index; /* of the last that was counted */
} Tally;

static bool count_event(void *context, Vm *vm, G_GNUC_UNUSED const Event *event) {
    Tally *tally = context;
    tally->position_index = vm_position_index(vm);
    return ++tally->count == tally->expected;
}

/* The k of N.k counts the JDK's bytecodes, of which a class loader takes more or fewer as its paths are long. The
 * events of the user's code are the same wherever the classes lie. */
static bool add_event(GString *lines, Session *session) {
    Position here = session->run.position;
    Tally tally = {0};
    Observer observer = {.user_events = STOP_EVENTS, .notify = count_event, .context = &tally};
    if (here.stop != VM_AT_STOP_EVENT ||
        timeline_review(session->run.timeline, here.position_index - here.name.offset, here.position_index,
                        &observer) != MOVE_ARRIVED ||
        tally.position_index != here.position_index)
        return false;
    const char *step = describe_position((PositionName){here.name.step, 0});
    g_string_append_printf(lines, "event %s %" G_GUINT64_FORMAT "\n", step, tally.count);
    return true;
}

static bool add_library_position(GString *lines, Session *session) {
    const char *position = library_position_format(session);
    if (position)
        g_string_append_printf(lines, "event %s %s\n",
                               describe_position((PositionName){session->run.position.name.step, 0}), position);
    return position;
}

bool transcript_event(Session *session, const char *arguments) {
    Tally tally = {.expected = 1};
    if (!command_run(session, text_format("goto %s", argument_take(&arguments))) ||
        !argument_parse_number(&session->notice, argument_take(&arguments), &tally.expected))
        return false;
    if (*arguments)
        return library_position_seek(session, tally.expected, arguments);
    Observer observer = {.user_events = STOP_EVENTS, .notify = count_event, .context = &tally};
    if (tally.expected > 0)
        session_find(session, FORWARDS, &observer);
    return true;
}

/* Adds "$FUNCTION == VALUE" if the built-in function has a value here that is short and can be written plainly. */
static void add_builtin(GString *claim, Session *session, const char *builtin, const char *quote) {
    ExpressionValue expression_value;
    const char *value =
        expression_evaluate(session, builtin, &expression_value) ? expression_value_format(expression_value) : NULL;
    if (!value || strlen(value) > LONGEST_CLAIM || strpbrk(value, "\"\\#"))
        return;
    Line line = line_of(STYLE_PLAIN, text_format("%s == %s%s%s", builtin, quote, value, quote));
    if (expression_expect(session, line_text(&line)))
        g_string_append_printf(claim, "%s%s", claim->len ? " && " : "", line_text(&line));
}

/* On another JDK the run may go another way. The first claim that fails says where. */
static void add_claim(GString *lines, Session *session) {
    g_autofree char *notice = g_strdup(session->notice.text->str);
    Style style = session->notice.style;
    Selection selection = session->view_state.selection;
    session->view_state.selection = (Selection){0};
    g_autoptr(GString) claim = g_string_new(NULL);
    add_builtin(claim, session, "$method", "\"");
    add_builtin(claim, session, "$pc", "");
    add_builtin(claim, session, "$stack", "\"");
    if (session->run.position.stop == VM_AT_STOP_EVENT)
        add_builtin(claim, session, "$event", "\"");
    if (claim->len == 0)
        add_builtin(claim, session, "$step", "");
    if (claim->len > 0)
        g_string_append_printf(lines, "expect %s\n", claim->str);
    session->view_state.selection = selection;
    g_string_assign(session->notice.text, notice);
    session->notice.style = style;
}

static bool is_plain(Position position) {
    return position.stop == VM_PAUSED && position.name.offset == 0 && position.name.step >= 0;
}

void transcript_move(GString *lines, ScriptState *script_state, Session *session, bool may_step) {
    Position here = session->run.position;
    size_t length = lines->len;
    for (GList *each = g_queue_peek_nth_link(&session->input.consumed, script_state->inputs); each; each = each->next)
        add_input(lines, each->data);
    script_state->inputs = session->input.consumed.length;
    for (guint i = 0; i < session->run.thread_choices->len; i++) {
        const ThreadChoice *thread_choice = &g_array_index(session->run.thread_choices, ThreadChoice, i);
        if (thread_choice->history_number > script_state->last_thread_choice &&
            thread_choice->position.position_index <= here.position_index) {
            if (thread_choice->position.position_index != script_state->position.position_index || !may_step)
                add_goto(lines, thread_choice->position);
            g_string_append_printf(lines, "thread %s\n", thread_choice->thread);
            script_state->last_thread_choice = thread_choice->history_number;
            may_step = false;
        }
    }
    bool has_moved = lines->len > length || here.position_index != script_state->position.position_index ||
                     session->run.history_number != script_state->history_number;
    int64_t steps = here.name.step - script_state->position.name.step;
    if (has_moved && may_step && llabs(steps) == 1 && is_plain(here) && is_plain(script_state->position) &&
        !session->run.options.library && session->run.history_number == script_state->history_number)
        g_string_append(lines, steps > 0 ? "step\n" : "back\n");
    else if (has_moved && !add_event(lines, session) && !add_library_position(lines, session))
        add_goto(lines, here);
    if (has_moved) {
        add_claim(lines, session);
        /* A move keeps only an object selected, and it may have another address. */
        script_state->view_state.selection.target = (Target){
            .kind = script_state->view_state.selection.target.kind == TARGET_OBJECT ? TARGET_OBJECT : TARGET_NONE};
    }
    script_state->position = here;
    script_state->history_number = session->run.history_number;
}

/* ---- Looking ---- */

static bool find_panel(const Session *session, const char *name, Placement *found) {
    return layout_find(window_get_layout(session), name, found) || layout_find(window_get_panels(session), name, found);
}

/* An object goes by its object ID, since its position in a panel depends on the size of the screen. */
static void add_pick(GString *lines, const Session *session) {
    const ViewState *view_state = &session->view_state;
    Target target = view_state->selection.target;
    Placement placement;
    g_string_append_printf(lines, "pick %s", view_state->focus->name);
    if (target.kind == TARGET_OBJECT && view_state->selection.object_id != NO_OBJECT_ID) {
        g_string_append_printf(lines, " #%u", view_state->selection.object_id);
    } else if (target.kind != TARGET_NONE && find_panel(session, view_state->focus->name, &placement)) {
        RowBuffer buffer = panel_measure(&session->scene, placement);
        if (row_buffer_find(&buffer, target) >= 0)
            g_string_append_printf(lines, " %d", row_buffer_find(&buffer, target) + 1);
    }
    g_string_append_c(lines, '\n');
}

/* A smaller screen may lack the panel or the item, and the walkthrough is still good without its cursor. */
bool transcript_pick(Session *session, const char *arguments) {
    ViewState *view_state = &session->view_state;
    const char *name = argument_take(&arguments);
    bool is_object_id = *arguments == '#';
    uint64_t number = 0;
    Placement placement;
    if (!argument_parse_number(&session->notice, arguments + is_object_id, &number))
        return false;
    if (!find_panel(session, name, &placement))
        return true;
    view_state->focus = placement.panel;
    view_state->zoomed = view_state->zoomed ? placement.panel : NULL;
    view_state->scroll_count = 0;
    find_panel(session, name, &placement);
    RowBuffer buffer = panel_measure(&session->scene, placement);
    Ref object = is_object_id && number < NO_OBJECT_ID ? object_list_find(session->run.objects, (uint32_t)number) : 0;
    if (object)
        view_state_select(&session->view_state, &session->run, (Target){TARGET_OBJECT, .object = object});
    else if (!is_object_id && number >= 1 && number <= (uint64_t)buffer.region_count)
        view_state_select(&session->view_state, &session->run, buffer.regions[number - 1].target);
    return true;
}

static void add_switch(GString *lines, const char *command, bool was, bool is) {
    if (was != is)
        g_string_append_printf(lines, "%s %s\n", command, is ? "on" : "off");
}

/* Both commands also open the Classes view. */
static void add_class_page(GString *lines, ViewState *was, const ViewState *now) {
    size_t length = lines->len;
    g_auto(GStrv) pages = g_strsplit(PAGE_NAMES, "|", -1);
    if (was->class_page != now->class_page)
        g_string_append_printf(lines, "page %s\n", pages[now->class_page]);
    if (!g_str_equal(was->named_class, now->named_class))
        g_string_append_printf(lines, "class %s\n", now->named_class);
    if (lines->len > length)
        *was = (ViewState){.view = &classes_view};
}

void transcript_look(GString *lines, ScriptState *script_state, const Session *session) {
    const ViewState *now = &session->view_state;
    ViewState *was = &script_state->view_state;
    add_switch(lines, "addresses", was->shows_addresses, now->shows_addresses);
    add_switch(lines, "fields", was->shows_real_fields, now->shows_real_fields);
    add_class_page(lines, was, now);
    if (was->view != now->view) {
        g_string_append_printf(lines, "view %s\n", now->view->name);
        *was = (ViewState){0};
    }
    if ((was->focus && !now->focus) || (was->selection.target.kind && !now->selection.target.kind)) {
        g_string_append(lines, "focus none\n");
        *was = (ViewState){0};
    }
    if (!was->zoomed && now->zoomed)
        g_string_append_printf(lines, "pick %s\nzoom\n", (was->focus = now->zoomed)->name);
    else if (was->zoomed && !now->zoomed)
        g_string_append(lines, "zoom off\n");
    if (now->focus && (was->focus != now->focus || !target_equals(was->selection.target, now->selection.target)))
        add_pick(lines, session);
    *was = *now;
}
