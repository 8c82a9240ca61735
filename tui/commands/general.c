/* Commands about the session as a whole. */
#include "base/translate.h"
#include "commands/help.h"
#include "commands/restart.h"
#include "debugger/arguments.h"
#include "debugger/prompt.h"
#include "debugger/session.h"

static bool run_prompt(Session *session, const char *arguments) {
    prompt_for_command(session, arguments);
    return true;
}

static bool run_quit(Session *session, const char *arguments) {
    (void)arguments;
    session->quit = true;
    return true;
}

static bool run_theme(Session *session, const char *arguments) {
    Appearance appearance = display_appearance();
    int choice = *arguments ? argument_parse_choice(&session->notice, arguments, THEME_NAMES)
                            : (int)(appearance.theme + 1) % THEME_COUNT;
    if (choice >= 0)
        display_set_appearance((Appearance){(Theme)choice, appearance.ascii});
    return choice >= 0;
}

static bool run_ascii(Session *session, const char *arguments) {
    int choice = argument_parse_choice(&session->notice, arguments, "off|on");
    if (choice >= 0)
        display_set_appearance((Appearance){display_appearance().theme, choice});
    return choice >= 0;
}

static bool run_lang(Session *session, const char *arguments) {
    int choice = *arguments ? argument_parse_choice(&session->notice, arguments, "en|zh") : !translate_language();
    if (choice >= 0)
        translate_set_language((Language)choice);
    const Narrator *narrator = session->view_state.narrator;
    if (narrator && narrator->on_language_change)
        narrator->on_language_change(narrator->context);
    return choice >= 0;
}

static bool run_input(Session *session, const char *arguments) {
    program_input_add(&session->input, text_format("%s\n", arguments));
    return true;
}

static bool run_eof(Session *session, const char *arguments) {
    (void)arguments;
    program_input_add(&session->input, "");
    return true;
}

static const Command commands[] = {
    {"prompt", NULL, ":", N_("type a command; Tab completes it, and ↑ recalls earlier ones"), .run = run_prompt},
    {"help", "[COMMAND|INSTRUCTION|op INSTRUCTION]", "? F1",
     N_("this list, or the reference of the selected or named instruction"), .run = help_show},
    {"restart", "[OPTIONS]", "R", N_("run again to the same place, with the source as it is now and these flags added"),
     .run = restart_run},
    {"flags", NULL, "F", N_("restart with the JVM flags that a comment in the source names"),
     .run = restart_apply_comment_flags},
    {"figures", .help = N_("steps, collections, heap and depth, beside those of the last run"),
     .run = restart_print_statistics},
    {"input", "TEXT", NULL, N_("a line for the program's standard input, when it asks for one"), run_input,
     .takes_text = true},
    {"eof", .help = N_("the end of its standard input"), .run = run_eof},
    {"theme", "[" THEME_NAMES "]", "F3", N_("these colours, or the next"), .run = run_theme},
    {"ascii", "on|off", NULL, N_("draw lines and signs with ASCII characters"), .run = run_ascii},
    {"lang", "[en|zh]", "F2", N_("this language, or the other"), .run = run_lang},
    {"quit", NULL, "q C-c", N_("leave"), .run = run_quit},
};

COMMAND_GROUP(general, N_("The session"), commands);
