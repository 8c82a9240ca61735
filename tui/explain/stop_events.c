/* The sentences for positions that are not between two instructions: the start, the end, and stop events. */
#include "explain/explain.h"

#include <string.h>

#include "base/translate.h"
#include "debugger/describe.h"
#include "debugger/gc_trace.h"
#include "explain/class.h"
#include "explain/gc.h"
#include "explain/threads.h"

static const char *exception_text(const EventRecord *thrown) {
    return thrown->message ? text_format("%s (%s)", thrown->object.type_name, thrown->message)
                           : thrown->object.type_name;
}

static const char *catch_text(const Event *event) {
    if (event->exception.row < 0 || inspect_method(event->exception.method).is_native)
        return _("The JVM itself takes the exception over.");
    HandlerView row = inspect_handler(event->exception.method, (uint32_t)event->exception.row);
    if (!row.catch_type)
        return text_format(_("Row %d of the exception table of %s matches: PC %u lies in [%u,%u), and it takes every "
                             "exception, as finally does."),
                           event->exception.row, describe_method(event->exception.method), event->exception.pc,
                           row.start_pc, row.end_pc);
    return text_format(_("Row %d of the exception table of %s matches: PC %u lies in [%u,%u), and it catches %s."),
                       event->exception.row, describe_method(event->exception.method), event->exception.pc,
                       row.start_pc, row.end_pc, describe_catch_type(row.catch_type));
}

static const char *stop_event_done(const Run *run, const EventRecord *stop_event) {
    const Event *event = &stop_event->event;
    switch (event->kind) {
    case EVENT_LOAD_REQUEST ... EVENT_RESOLVE: return explain_class_done(run, event);
    case EVENT_THROW:
        return text_format(event->exception.uncaught ? _("%s was thrown in %s, and no frame has a handler for it.")
                                                     : _("%s was thrown in %s."),
                           exception_text(stop_event), describe_method(event->exception.method));
    case EVENT_UNWIND:
        return text_format(_("%s has no handler for %s at PC %u."), describe_method(event->exception.method),
                           stop_event->object.type_name, event->exception.pc);
    case EVENT_CATCH: return catch_text(event);
    case EVENT_SWITCH:
        return text_format(_("The scheduler switched to the thread %s."), describe_thread(run->vm, event->thread));
    default:
        return text_format(
            _("The program wrote %s."),
            describe_quoted(text_format("%.*s", (int)event->output.text.size, (const char *)event->output.text.data)));
    }
}

static const char *stop_event_next(const Scene *scene, const EventRecord *stop_event) {
    const Event *event = &stop_event->event;
    switch (event->kind) {
    case EVENT_THROW: return _("The JVM will search the frames for a handler, from the top down.");
    case EVENT_UNWIND:
        return inspect_frame(scene->run->vm, inspect_thread(scene->run->vm, event->thread).top).depth <= 1
                   ? _("It is the last frame, so the exception will end the thread.")
                   : _("Its frame will be popped, and the search will go on in its caller. n skips the rest.");
    case EVENT_CATCH:
        if (event->exception.row < 0 || inspect_method(event->exception.method).is_native)
            return "";
        return text_format(_("The operand stack will hold only the exception, and the PC will jump to %u."),
                           inspect_handler(event->exception.method, (uint32_t)event->exception.row).handler_pc);
    case EVENT_GC:
        if (event->gc->kind == GC_BEGIN && !g_str_equal(scene->view_state->view->name, "gc"))
            return _("3 shows the collector at work, → steps through it, and n skips it.");
        return explain_gc_next(scene->run->vm, event->gc, gc_trace_get_next_event(scene->run));
    case EVENT_SWITCH:
    case EVENT_OUTPUT: return _("→ goes on to the next bytecode of your code.");
    default: return explain_class_next(scene->run->vm, event);
    }
}

static const char *ending_text(const Run *run) {
    switch (run->position.stop) {
    case VM_EXITED: return text_format(_("The program has ended, with exit status %d."), vm_exit_status(run->vm));
    case VM_DEADLOCKED:
        return threads_deadlocked(run->vm) ? threads_deadlock_text(run->vm, threads_deadlocked(run->vm))
                                           : _("Deadlock: every thread waits, and nothing can wake one.");
    case VM_FAILED: return text_format(_("The simulator cannot go on: %s"), vm_failure(run->vm));
    case VM_NEEDS_INPUT: return _("The program is waiting for a line on its standard input.");
    default: return NULL;
    }
}

static const Frame *top_frame(const Vm *vm) {
    const Thread *thread = inspect_current_thread(vm);
    return thread ? inspect_thread(vm, thread).top : NULL;
}

static const char *first_step_text(const Vm *vm) {
    const Method *method = inspect_frame(vm, top_frame(vm)).method;
    return text_format(g_str_equal(inspect_method(method).name, "<clinit>")
                           ? _("The JVM has loaded and linked %s. Its static initialiser, <clinit>, runs first.")
                           : _("The JVM has loaded and initialised %s, and has pushed a frame for %s."),
                       describe_class(inspect_method(method).owner), inspect_method(method).name);
}

void explain_done(const Scene *scene, Line *line) {
    const EventRecord *stop_event = run_get_stop_event(scene->run);
    PositionName name = scene->run->position.name;
    if (ending_text(scene->run))
        line_add(line, scene->run->position.stop == VM_EXITED ? STYLE_PLAIN : STYLE_WARNING, ending_text(scene->run));
    else if (stop_event && stop_event->event.kind == EVENT_GC)
        line_add_marked(line, STYLE_PLAIN, STYLE_TITLE, explain_gc_done(scene->run->vm, stop_event->event.gc));
    else if (stop_event)
        line_add(line, STYLE_PLAIN, stop_event_done(scene->run, stop_event));
    else if (name.step == STEP_START && name.offset == 0)
        line_add(line, STYLE_PLAIN,
                 _("The JVM has started, and the class library is ready. None of your classes is loaded yet."));
    else if (name.step == 0 && name.offset == 0)
        line_add(line, STYLE_PLAIN, first_step_text(scene->run->vm));
    else if (scene->run->step_trace.before.has_instruction)
        explain_instruction_done(scene->run, line);
    else if (scene->run->step_trace.is_before_unloaded)
        line_add(line, STYLE_PLAIN, _("The method of the last step has ended, and classes have been unloaded since."));
    else if (threads_native_done(scene->run))
        line_add(line, STYLE_PLAIN, threads_native_done(scene->run));
    else if (scene->run->step_trace.before.view.method)
        line_format(line, STYLE_PLAIN, _("%s, which is not bytecode, has run inside the JVM."),
                    describe_method(scene->run->step_trace.before.view.method));
}

void explain_next(const Scene *scene, Line *line) {
    const EventRecord *stop_event = run_get_stop_event(scene->run);
    const Frame *top = top_frame(scene->run->vm);
    if (ending_text(scene->run))
        line_add(line, STYLE_PLAIN,
                 scene->run->position.stop == VM_NEEDS_INPUT
                     ? (scene_is_prompting(scene) ? _("Type it below.") : _("→ lets you type it."))
                     : _("← goes back, Home starts over, and R runs it again with your edits."));
    else if (stop_event)
        line_add_marked(line, STYLE_PLAIN, STYLE_TITLE, stop_event_next(scene, stop_event));
    else if (top && !inspect_frame(scene->run->vm, top).is_native)
        explain_instruction_next(scene->run->vm, top, line);
    else if (scene->run->position.name.step == STEP_START)
        line_add(line, STYLE_PLAIN, _("The main class will be loaded, linked and initialised."));
    else if (top && threads_native_next(scene->run->vm, top))
        line_add(line, STYLE_PLAIN, threads_native_next(scene->run->vm, top));
    else if (top)
        line_format(line, STYLE_PLAIN, _("%s, which is not bytecode, will run inside the JVM."),
                    describe_method(inspect_frame(scene->run->vm, top).method));
}
