#include "commands/restart.h"

#include <string.h>

#include "base/translate.h"
#include "debugger/breakpoints.h"
#include "debugger/launch.h"
#include "debugger/session.h"
#include "debugger/source.h"
#include "jvmscope/inspect_gc.h"
#include "program/jvm_flags.h"

/* ---- Statistics ---- */

/* How much of a flag is its name, if a later one of that name replaces it; or 0. */
static size_t setting_length(const char *flag) {
    if (g_str_has_prefix(flag, "-Xm") || g_str_has_prefix(flag, "-Xss"))
        return strlen("-Xss");
    return g_str_has_prefix(flag, "-XX:") || g_str_has_prefix(flag, "-D") ? strcspn(flag, "=") + 1 : 0;
}

static bool is_overridden(const Options *options, size_t index) {
    const char *flag = options->vm.flags.items[index];
    size_t length = setting_length(flag);
    for (size_t i = index + 1; length && i < options->vm.flags.count; i++)
        if (strncmp(flag, options->vm.flags.items[i], length) == 0)
            return true;
    return false;
}

static RunStatistics get_statistics(const Run *run) {
    RunStatistics statistics = {.steps = (uint64_t)MAX(run->position.name.step, 0)};
    g_autoptr(GString) flags = g_string_new(NULL);
    for (size_t i = 0; i < run->options.vm.flags.count; i++)
        if (!is_overridden(&run->options, i))
            g_string_append_printf(flags, " %s", run->options.vm.flags.items[i]);
    statistics.flags = text_format("%s", flags->str);
    for (SpaceId id = 0; id < inspect_space_count(run->vm); id++) {
        SpaceView space = inspect_space(run->vm, id);
        statistics.heap_used += space.used;
        statistics.heap_capacity += space.is_to_space ? 0 : space.capacity;
    }
    /* During a collection, a copied object occupies two spaces. */
    const GcRecord *collection = inspect_collection(run->vm).record;
    if (collection)
        statistics.heap_used =
            inspect_gc_record(run->vm, collection->id) ? collection->heap_after : collection->heap_before;
    GenerationsView generations = inspect_generations(run->vm);
    statistics.collections =
        generations.young_collections + generations.full_collections - generations.boot_collections;
    const Thread *thread = inspect_current_thread(run->vm);
    const Frame *frame = thread ? inspect_user_frame(thread) : NULL;
    statistics.depth = frame ? inspect_frame(run->vm, frame).depth : 0;
    return statistics;
}

static const char *format_statistics(const char *label, RunStatistics statistics) {
    Line line = line_of(STYLE_PLAIN, label);
    line_pad(&line, 9);
    line_format(&line, STYLE_PLAIN, _("step %s, GCs %s, heap %s/%s, depth %s%s%s"), text_number(statistics.steps),
                text_number(statistics.collections), text_size(statistics.heap_used),
                text_size(statistics.heap_capacity), text_number(statistics.depth), *statistics.flags ? " ·" : "",
                statistics.flags);
    return line_text(&line);
}

bool restart_print_statistics(Session *session, const char *arguments) {
    (void)arguments;
    if (session->last_run.flags)
        notice_print(&session->notice, "%s", format_statistics(_("Last run"), session->last_run));
    notice_print(&session->notice, "%s", format_statistics(_("This run"), get_statistics(&session->run)));
    return true;
}

/* ---- The same location in another run ---- */

/* "So many steps after the Nth time that the line with this text was begun" outlasts most edits. */
typedef struct ResumePoint {
    Position position;
    bool has_thrown; /* an exception that nothing catches */
    char *class_name, *file;
    char **lines; /* of that file */
    int line;
    uint64_t visits, steps_after;
} ResumePoint;

static GArray *line_breakpoint(const char *file, int line, uint64_t only_hit) {
    GArray *list = breakpoints_create();
    Breakpoint breakpoint = {BREAK_LINE, .owner = g_strdup(file), .index = line, .object_id = NO_OBJECT_ID,
                             .only_hit = only_hit};
    return g_array_append_val(list, breakpoint);
}

static ResumePoint capture_resume_point(Session *session) {
    ResumePoint resume_point = {.position = session->run.position,
                                .has_thrown = session->run.step_trace.uncaught_position_index ==
                                              session->run.position.position_index};
    const Thread *thread = inspect_current_thread(session->run.vm);
    const Frame *frame = thread ? inspect_user_frame(thread) : NULL;
    FrameView view = frame ? inspect_frame(session->run.vm, frame) : (FrameView){0};
    const Class *type = frame ? inspect_method(view.method).owner : inspect_main_class(session->run.vm);
    const Source *source = type ? source_of(&session->run, type) : NULL;
    if (!source || !inspect_class(session->run.vm, type).source_file)
        return resume_point;
    resume_point.class_name = text_format("%s", inspect_class(session->run.vm, type).name);
    resume_point.file = text_format("%s", inspect_class(session->run.vm, type).source_file);
    resume_point.lines = g_strdupv(source->lines);
    resume_point.line = frame ? inspect_line(view.method, view.pc) : 0;
    bool is_at_start =
        resume_point.line > 0 && resume_point.position.name.offset == 0 && inspect_starts_line(view.method, view.pc);
    g_autoptr(GArray) list = line_breakpoint(resume_point.file, resume_point.line, 0);
    if (resume_point.line > 0 && breakpoints_count(session, list)) {
        const Breakpoint *counted = &g_array_index(list, Breakpoint, 0);
        resume_point.visits = counted->hits + is_at_start;
        resume_point.steps_after =
            is_at_start ? 0 : (uint64_t)resume_point.position.name.step - counted->last_hit.steps;
    }
    return resume_point;
}

static bool is_same_line(const char *a, const char *b) {
    return g_str_equal(a + strspn(a, " \t"), b + strspn(b, " \t"));
}

/* The nearest line of the new source that reads as the old one did; if it was edited, as far below the last that does.
 */
static int moved_line(const ResumePoint *resume_point, const Source *source, int line) {
    for (int above = 0; line - above >= 1 && line <= (int)g_strv_length(resume_point->lines); above++) {
        const char *text = resume_point->lines[line - above - 1];
        for (int distance = 0; distance <= source->count + line; distance++) {
            for (int sign = -1; sign <= 1; sign += 2) {
                int tried = line - above + sign * distance;
                if (tried >= 1 && tried <= source->count && is_same_line(source->lines[tried - 1], text))
                    return tried + above;
            }
        }
    }
    return line;
}

static void return_to(Session *session, const ResumePoint *resume_point) {
    const Source *source =
        resume_point->file ? source_named(&session->run, resume_point->class_name, resume_point->file) : NULL;
    for (guint i = 0; source && i < session->markers.breakpoints->len; i++) {
        Breakpoint *each = &g_array_index(session->markers.breakpoints, Breakpoint, i);
        if (each->kind == BREAK_LINE && g_str_equal(each->owner, resume_point->file))
            each->index = moved_line(resume_point, source, (int)each->index);
    }
    if (resume_point->position.name.step <= 0)
        return;
    if (resume_point->has_thrown || resume_point->position.stop == VM_EXITED) {
        while (breakpoints_run(session, NULL, FORWARDS, NULL) == MOVE_ARRIVED && !resume_point->has_thrown)
            continue;
    } else if (source && resume_point->visits > 0) {
        g_autoptr(GArray) list = line_breakpoint(
            resume_point->file, moved_line(resume_point, source, resume_point->line), resume_point->visits);
        /* Step 0 may be that visit, and a run does not stop where it sets out. */
        session_goto(session, (PositionName){STEP_START, 0});
        MoveResult result = breakpoints_run(session, list, FORWARDS, NULL);
        if (result == MOVE_ARRIVED && !run_get_stop_event(&session->run))
            session_goto(session,
                         (PositionName){session->run.position.name.step + (int64_t)resume_point->steps_after, 0});
        else if (result == MOVE_HIT_END && session->run.position.stop != VM_NEEDS_INPUT)
            session_goto(session, (PositionName){resume_point->position.name.step, 0});
    } else {
        session_goto(session, (PositionName){resume_point->position.name.step, 0});
    }
}

/* On the way there the program is given what was typed in the last run. Beyond it, the user is asked again. */
static void return_with_input(Session *session, const ResumePoint *resume_point, GQueue *input) {
    guint waiting = session->input.pending.length;
    while (input->length > 0)
        g_queue_push_head(&session->input.pending, g_queue_pop_tail(input));
    return_to(session, resume_point);
    while (session->input.pending.length > waiting)
        g_bytes_unref(g_queue_pop_head(&session->input.pending));
}

/* As on the command line, a flag that only the JDK knows is ignored with a note. */
static bool parse_user_flags(Options *options, const char *flags, VmError *error) {
    options->collects_unknown_flags = true;
    bool is_parsed = options_parse_line(options, flags, error) && jvm_flags_check_unknown(options, error);
    options->collects_unknown_flags = false;
    return is_parsed;
}

/* If `is_from_lesson`, then `flags` is subject to the lesson's policy. */
static bool restart_with_flags(Session *session, const char *flags, bool is_from_lesson) {
    Options options = options_copy(&session->run.options);
    VmError error;
    const LessonAttachment *lesson = &session->attachments.lesson;
    bool done = is_from_lesson ? lesson->add_options(lesson->context, &options, flags, &error)
                               : parse_user_flags(&options, flags, &error);
    if (!done)
        notice_fail(&session->notice, "%s", error.message);
    RunStatistics statistics = get_statistics(&session->run);
    ResumePoint resume_point = done ? capture_resume_point(session) : (ResumePoint){0};
    GQueue input = G_QUEUE_INIT;
    for (GList *each = session->input.consumed.head; each; each = each->next)
        g_queue_push_tail(&input, g_bytes_ref(each->data));
    done = done && launch_program(session, &options);
    if (done) {
        g_free(session->last_run.flags);
        session->last_run = statistics;
        session->last_run.flags = g_strdup(statistics.flags);
        return_with_input(session, &resume_point, &input);
        if (statistics.steps > 0)
            notice_add(&session->notice, "%s", format_statistics(_("Last run"), session->last_run));
        notice_add(&session->notice, "%s", format_statistics(_("This run"), get_statistics(&session->run)));
        for (size_t i = 0; i < options.notes.count; i++)
            notice_add(&session->notice, "%s", options.notes.items[i]);
    }
    g_queue_clear_full(&input, (GDestroyNotify)g_bytes_unref);
    g_strfreev(resume_point.lines);
    options_free(&options);
    return done;
}

bool restart_run(Session *session, const char *flags) {
    const LessonAttachment *lesson = &session->attachments.lesson;
    return restart_with_flags(session, flags, lesson->context && lesson->is_running_script(lesson->context));
}

bool restart_apply_comment_flags(Session *session, const char *) {
    const char *flags = program_comment_flags(session->run.program);
    return flags
               ? restart_with_flags(session, text_format("%s", flags), scene_is_in_lesson(&session->scene))
               : notice_fail(&session->notice, "%s", _("No comment in the source names flags that are not in force."));
}
