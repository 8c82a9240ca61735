/* The `thread` command: the user as the scheduler. */
#include "base/translate.h"
#include "debugger/command.h"
#include "debugger/describe.h"
#include "debugger/dialog.h"
#include "debugger/launch.h"
#include "debugger/session.h"
#include "explain/threads.h"
#include "views/threads/threads.h"

typedef struct Choosing {
    uint32_t id;
    ChoiceResult result;
} Choosing;

static bool can_run(const Vm *vm, const Thread *thread) {
    return inspect_thread(vm, thread).waiting == WAIT_NONE;
}

/* Of several with one name, the first that can run and is not running. NAME#ID tells them apart. */
static const Thread *thread_named(const Vm *vm, const char *name) {
    const Thread *found = NULL;
    for (const Thread *thread = NULL; (thread = inspect_next_thread(vm, thread));) {
        const char *own = describe_thread(vm, thread);
        if (g_str_equal(name, text_format("%s#%u", own, inspect_thread(vm, thread).id)))
            return thread;
        if (g_str_equal(name, own) &&
            (!found || (can_run(vm, thread) && (!can_run(vm, found) || found == inspect_current_thread(vm)))))
            found = thread;
    }
    return found;
}

/* The first after the running one, round the list, that can run; or the running one. */
static int next_runnable(const Vm *vm, ThreadList list) {
    int current = 0;
    for (int i = 0; i < list.count; i++)
        current = list.items[i] == inspect_current_thread(vm) ? i : current;
    for (int i = 1; i < list.count; i++)
        if (can_run(vm, list.items[(current + i) % list.count]))
            return (current + i) % list.count;
    return current;
}

static void add_offer(const Vm *vm, Line *line, const Thread *thread) {
    const char *wait = threads_wait_text(vm, thread);
    const Frame *frame = inspect_user_frame(thread);
    bool runs = thread == inspect_current_thread(vm) && !wait;
    line_format(line, wait ? STYLE_QUIET : STYLE_TITLE, " %s %s ", runs ? "▶" : " ", describe_thread(vm, thread));
    line_pad(line, 22);
    if (wait) {
        line_add(line, STYLE_QUIET, wait);
    } else if (frame) {
        FrameView view = inspect_frame(vm, frame);
        line_add(line, STYLE_PLAIN, describe_method(view.method));
        if (!view.is_native)
            line_format(line, STYLE_QUIET, "  PC %u", view.pc);
    } else {
        line_add(line, STYLE_PLAIN, threads_top_frame(vm, thread) ? _("not in your code") : _("has yet to run"));
    }
}

/* NULL if the user thinks better of it. */
static const Thread *ask_which(Session *session, ThreadList all) {
    ThreadList list = threads_nearby(all);
    Dialog dialog = {_("Who runs next?"), .chosen = next_runnable(session->run.vm, list),
                     .hints = _("`↑↓` select  `Enter` run it  `Esc` cancel")};
    for (int i = 0; i < list.count; i++)
        add_offer(session->run.vm, lines_add(&dialog.choices), list.items[i]);
    if (all.count > list.count)
        dialog.text = _("These are the nearest in turn. The command thread NAME chooses any other.");
    return key_is(dialog_show(session, &dialog), "Enter") ? list.items[dialog.chosen] : NULL;
}

static MoveResult move_by_choice(Session *session, void *context) {
    Choosing *choosing = context;
    choosing->result = timeline_choose_thread(session->run.timeline, choosing->id);
    return MOVE_ARRIVED;
}

static bool run_thread(Session *session, const char *arguments);

/* Runs the program afresh, with the choices that were made before this position, and comes here again. */
static bool restart_to_here(Session *session) {
    Position here = session->run.position;
    g_autoptr(GArray) thread_choices = g_array_copy(session->run.thread_choices);
    g_autoptr(GPtrArray) input = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (GList *each = session->input.consumed.tail; each; each = each->prev)
        g_ptr_array_add(input, g_bytes_ref(each->data));
    if (!launch_program(session, &session->run.options))
        return false;
    for (guint i = 0; i < input->len; i++)
        g_queue_push_head(&session->input.pending, g_bytes_ref(input->pdata[i]));
    for (guint i = 0; i < thread_choices->len &&
                      g_array_index(thread_choices, ThreadChoice, i).position.position_index < here.position_index;
         i++) {
        const ThreadChoice *thread_choice = &g_array_index(thread_choices, ThreadChoice, i);
        if (session_goto_position_index(session, thread_choice->position.position_index) != MOVE_ARRIVED ||
            !run_thread(session, thread_choice->thread))
            break;
    }
    session_goto(session, here.name);
    notice_add(&session->notice, "%s", _("The program was run afresh up to here. Now you can choose."));
    return true;
}

static bool offer_restart(Session *session, ChoiceResult result) {
    const char *reason = result == CHOICE_AFTER_FILES    ? _("it changed files")
                         : result == CHOICE_AFTER_STREAM ? _("it read from a pipe or a folder that is open here")
                                                         : _("it ran native code through JNI");
    const char *text = text_format(_("The run has already gone on from here, and %s. That cannot be taken back, so it "
                                     "cannot have another future. A restart runs the program afresh up to this "
                                     "place, and you can choose then."),
                                   reason);
    Dialog dialog = {_("The past cannot be changed here"), text, .hints = _("`Enter` restart  `Esc` stay"),
                     .keys = "R"};
    if (!scene_is_in_lesson(&session->scene) && !key_is(dialog_show(session, &dialog), "Escape"))
        return restart_to_here(session);
    return notice_fail(&session->notice, "%s", text);
}

static ThreadChoice create_thread_choice(const Run *run, const Thread *thread) {
    ThreadChoice thread_choice = {run->position, run->history_number + 1, ""};
    const char *name = describe_thread(run->vm, thread);
    bool is_clear = thread_named(run->vm, name) == thread;
    g_strlcpy(thread_choice.thread, is_clear ? name : text_format("%s#%u", name, inspect_thread(run->vm, thread).id),
              sizeof thread_choice.thread);
    g_strdelimit(thread_choice.thread, "\r\n", ' ');
    return thread_choice;
}

static void save_thread_choice(GArray *thread_choices, ThreadChoice thread_choice) {
    while (thread_choices->len > 0 &&
           g_array_index(thread_choices, ThreadChoice, thread_choices->len - 1).position.position_index >
               thread_choice.position.position_index)
        g_array_set_size(thread_choices, thread_choices->len - 1);
    g_array_append_val(thread_choices, thread_choice);
}

static bool choose(Session *session, const Thread *thread) {
    const char *name = describe_thread(session->run.vm, thread);
    if (!can_run(session->run.vm, thread)) {
        const char *why = threads_dependence_text(session->run.vm, thread);
        return notice_fail(&session->notice, _("%s cannot run now: %s."), name,
                           why ? why : threads_wait_text(session->run.vm, thread));
    }
    Position from = session->run.position;
    ThreadChoice thread_choice = create_thread_choice(&session->run, thread);
    bool had_future = timeline_extent(session->run.timeline).furthest.steps > vm_progress(session->run.vm).steps;
    bool at_step = vm_at_step(session->run.vm) || from.stop == VM_AT_STOP_EVENT;
    Choosing choosing = {.id = inspect_thread(session->run.vm, thread).id};
    session_move(session, move_by_choice, &choosing, true);
    if (choosing.result == CHOICE_CANNOT_RUN)
        return notice_fail(&session->notice, _("%s cannot run now."), name);
    if (choosing.result != CHOICE_MADE)
        return offer_restart(session, choosing.result);
    session->run.history_number++;
    save_thread_choice(session->run.thread_choices, thread_choice);
    markers_remove_bookmarks_after(&session->markers, from.position_index);
    if (at_step && !vm_at_step(session->run.vm) && !session->run.options.library)
        session_goto(session, (PositionName){(int64_t)vm_progress(session->run.vm).steps, 0});
    if (had_future && session->playback.shows_future)
        notice_add(&session->notice, _("%s runs next. This is a new future: what came after this step is forgotten."),
                   name);
    return true;
}

static bool run_thread(Session *session, const char *arguments) {
    ThreadList list = threads_listed(&session->scene);
    const Thread *thread = session->view_state.selection.thread;
    if (session->run.position.stop == VM_EXITED || session->run.position.stop == VM_FAILED || list.count == 0)
        return notice_fail(&session->notice, "%s", _("The run is over. Go back, and choose there."));
    if (*arguments)
        thread = thread_named(session->run.vm, arguments);
    if (*arguments && !thread && g_str_equal(arguments, "next"))
        thread = list.items[next_runnable(session->run.vm, list)];
    if (*arguments && !thread)
        return notice_fail(&session->notice, _("No thread called %s is alive."), arguments);
    if (!thread && !display_is_terminal() && g_queue_is_empty(&session->prompt.keys))
        return notice_fail(&session->notice, "%s", _("Say which thread: its name, or next."));
    thread = thread ? thread : ask_which(session, list);
    return !thread || choose(session, thread);
}

static void complete_thread(const Session *session, const char *word, StringList *candidates) {
    (void)word;
    ThreadList list = threads_listed(&session->scene);
    for (int i = 0; i < list.count; i++)
        if (can_run(session->run.vm, list.items[i]))
            string_list_add(candidates, describe_thread(session->run.vm, list.items[i]));
}

static const Command commands[] = {
    {"thread", "[NAME|next]", "t", N_("choose who runs next: that thread, the selected one, or one from a list"),
     run_thread, .complete = complete_thread},
    {"thread next", .keys = "T", .help = N_("hand over to the next thread that can run")},
};

COMMAND_GROUP(thread, N_("Threads"), commands);
