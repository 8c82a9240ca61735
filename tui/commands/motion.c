#include "commands/motion.h"

#include "base/translate.h"
#include "commands/gc_motion.h"
#include "commands/until.h"
#include "debugger/arguments.h"
#include "debugger/breakpoints.h"
#include "debugger/command.h"
#include "debugger/session.h"
#include "debugger/stepping.h"

#define FEW_STEPS 10000
#define FASTEST_PACE 20
#define SLOWEST_PACE 5000

/* ---- Steps ---- */

static bool run_steps(Session *session, const char *arguments, Direction direction) {
    uint64_t count = 1;
    if (!argument_parse_number(&session->notice, arguments, &count))
        return false;
    session->move.in_brief_command = count <= FEW_STEPS;
    int64_t start_time = g_get_monotonic_time();
    for (; count > 0; count--) {
        if (count > 1 && step_is_at_bytecode(&session->run)) {
            step_by_bytecodes(session, direction, count);
            break;
        }
        size_t mark = text_mark();
        bool goes_on =
            step_by_position(session, direction) == MOVE_ARRIVED && (count == 1 || !session_poll(session, start_time));
        text_release(mark);
        if (!goes_on)
            break;
    }
    return true;
}

static bool run_step(Session *session, const char *arguments) {
    return run_steps(session, arguments, FORWARDS);
}

static bool run_back(Session *session, const char *arguments) {
    return run_steps(session, arguments, BACKWARDS);
}

static bool run_into(Session *session, const char *) {
    step_into(session);
    return true;
}

static bool run_line(Session *session, const char *arguments) {
    (void)arguments;
    step_by_line(session, FORWARDS);
    return true;
}

static bool run_next(Session *session, const char *arguments) {
    (void)arguments;
    step_over(session, FORWARDS);
    return true;
}

static bool run_finish(Session *session, const char *arguments) {
    (void)arguments;
    step_out(session, FORWARDS);
    return true;
}

/* ---- Long runs ---- */

static bool run_until(Session *session, const char *arguments) {
    return until_move(session, FORWARDS, arguments);
}

static bool run_continue(Session *session, const char *arguments) {
    (void)arguments;
    breakpoints_run(session, session->markers.breakpoints, FORWARDS, NULL);
    return true;
}

static bool run_reverse(Session *session, const char *arguments) {
    static void (*const moves[])(Session *, Direction) = {step_by_line, step_over, step_out};
    if (!*arguments) {
        breakpoints_run(session, session->markers.breakpoints, BACKWARDS, NULL);
        return true;
    }
    int choice = argument_parse_choice(&session->notice, argument_take(&arguments), "line|next|finish|until");
    if (choice >= (int)G_N_ELEMENTS(moves))
        return until_move(session, BACKWARDS, arguments);
    session->move.in_brief_command = true;
    if (choice >= 0)
        moves[choice](session, BACKWARDS);
    return choice >= 0;
}

/* ---- play ---- */

void motion_play(Session *session) {
    uint64_t from = session->run.position.position_index;
    gc_step(session, FORWARDS);
    session->playback.is_playing &= session->run.position.position_index != from;
    const Frame *frame = scene_get_frame(&session->scene);
    FrameView view = frame ? inspect_frame(session->run.vm, frame) : (FrameView){};
    if (session->run.position.stop == VM_AT_STOP_EVENT
            ? session->run.step_trace.uncaught_position_index == session->run.position.position_index
            : frame && breakpoint_is_at(&session->scene, view.method, view.pc))
        session->playback.is_playing = false;
}

static bool run_play(Session *session, const char *arguments) {
    (void)arguments;
    session->playback.is_playing = !session->playback.is_playing;
    /* With no terminal there is no time to pass, and nobody to pause it. */
    while (session->playback.is_playing && !display_is_terminal()) {
        size_t mark = text_mark();
        motion_play(session);
        text_release(mark);
    }
    return true;
}

static bool run_pace(Session *session, const char *arguments) {
    uint64_t pace = (uint64_t)session->playback.pace;
    if (g_str_equal(arguments, "faster"))
        pace = pace * 2 / 3;
    else if (g_str_equal(arguments, "slower"))
        pace = (pace * 3 + 1) / 2;
    else if (!argument_parse_number(&session->notice, arguments, &pace))
        return false;
    session->playback.pace = (int)CLAMP(pace, FASTEST_PACE, SLOWEST_PACE);
    notice_add(&session->notice, _("Pace: a step every %d ms."), session->playback.pace);
    return true;
}

static const Command commands[] = {
    {"step", "[N]", "Right s PageDown", N_("one bytecode; inside a collection, a load or an unwinding, its next part"),
     .run = run_step},
    {"back", "[N]", "Left b PageUp", N_("the same backwards"), .run = run_back},
    {"line", NULL, "l", N_("to the next source line"), .run = run_line, .is_brief = true},
    {"next", NULL, "n", N_("one bytecode, over a call; or past the rest of a collection, load or unwinding"),
     .run = run_next, .is_brief = true},
    {"finish", NULL, "o", N_("out of the selected frame"), .run = run_finish, .is_brief = true},
    {"into", NULL, "i", N_("into the JDK method that is called, or into what the JVM does for the instruction"),
     .run = run_into, .is_brief = true},
    {"continue", NULL, "c", N_("to a breakpoint, an uncaught exception or the end; any key interrupts"),
     .run = run_continue},
    {"until", UNTIL_EVENTS "|PLACE|INSTRUCTION", NULL,
     N_("to the next such event (load Dog: of that class), to a place as break names it, or to an instruction such as "
        "iadd"),
     run_until, .complete = until_complete},
    {"until gc", .keys = "g", .help = N_("to the next collection")},
    {"until throw", .keys = "x", .help = N_("to the next exception, whose unwinding → then shows")},
    {"until ", .keys = "u", .help = N_("asks which event")},
    {"reverse", "[line|next|finish|until EVENT]", "r", N_("continue, or one of those, backwards"), .run = run_reverse},
    {"reverse line", .keys = "L", .help = N_("back to the start of a line")},
    {"reverse next", .keys = "N", .help = N_("back over a call")},
    {"reverse finish", .keys = "O", .help = N_("back to the call that made this frame")},
    {"reverse until gc", .keys = "G", .help = N_("back to the last collection")},
    {"reverse until throw", .keys = "X", .help = N_("back to the last exception")},
    {"play", NULL, "Space", N_("step by itself, or pause"), .run = run_play},
    {"pace", "MILLISECONDS|faster|slower", NULL, N_("how long play waits between steps"), .run = run_pace},
    {"pace faster", .keys = "+ =", .help = N_("play faster")},
    {"pace slower", .keys = "-", .help = N_("play more slowly")},
};

COMMAND_GROUP(motion, N_("Moving through the run"), commands);
