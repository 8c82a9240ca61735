#include "lesson/allowed_commands.h"

/* The allow-list for the script of a lesson, which may come from anyone. A command belongs here only if it writes no
 * file, and leaves the keyboard, the terminal and the language to the learner. lesson/policy.h checks the options of
 * `restart`. */
// clang-format off
static const char *const lesson_allow_list[] = {
    /* Motion */      "step", "back", "line", "next", "finish", "into", "continue", "until", "reverse", "pace", "goto",
                      "mark", "marked", "thread", "event", "unfold", "advance", "retreat", "phase", "track", "gc",
    /* Breakpoints */ "break", "watch", "breakpoints", "delete",
    /* Values */      "print", "who", "select", "object", "keeper", "figures", "hash",
    /* The screen */  "view", "focus", "up", "down", "follow", "return", "zoom", "scroll", "escape", "pick", "addresses",
                      "fields", "page", "class", "escapes", "theme", "ascii", "help", "manual", "screen",
    /* The program */ "restart", "input", "type", "eof",
    /* Authoring */   "say", "expect", "let", "point", "show", "cover", "ask", "choice", "why", "answer", "pause", "walk",
                      "section",
    nullptr,
};
// clang-format on

bool lesson_allows_command(const Command *command) {
    return g_strv_contains(lesson_allow_list, command->name);
}
