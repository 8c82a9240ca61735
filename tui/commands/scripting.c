/* The commands with which a script plays the user, and reads the screen. */
#include <string.h>

#include "base/translate.h"
#include "commands/help.h"
#include "debugger/arguments.h"
#include "debugger/prompt.h"
#include "debugger/session.h"
#include "debugger/window/window.h"

static bool run_screen(Session *session, const char *arguments) {
    Placement part = {.rect = display_area()};
    if (*arguments && !layout_find(window_get_layout(session), arguments, &part))
        return notice_fail(&session->notice, _("No panel shows %s."), arguments);
    if (session->notice.output) {
        window_draw(session);
        display_print(session->notice.output, part.rect);
    }
    return true;
}

/* Reads 80x24 or 3,7. */
static bool read_pair(const char *text, char separator, int *first, int *second) {
    const char *middle = strchr(text, separator);
    guint64 a = 0;
    guint64 b = 0;
    bool read =
        middle &&
        g_ascii_string_to_unsigned(text_format("%.*s", (int)(middle - text), text), 10, 0, DISPLAY_LARGEST, &a, NULL) &&
        g_ascii_string_to_unsigned(middle + 1, 10, 0, DISPLAY_LARGEST, &b, NULL);
    *first = (int)a;
    *second = (int)b;
    return read;
}

static void queue_word(Session *session, const char *word) {
    Key key = {0};
    const char *at = strchr(word + 1, '@');
    if (at && read_pair(at + 1, ',', &key.x, &key.y))
        word = text_format("%.*s", (int)(at - word), word);
    if (*word != '"' || !word[1]) {
        g_strlcpy(key.name, word, sizeof key.name);
        prompt_queue_key(&session->prompt, key);
        return;
    }
    for (word++; *word && *word != '"'; word = g_utf8_next_char(word))
        queue_word(session, text_format("%.*s", (int)(g_utf8_next_char(word) - word), word));
}

static bool run_key(Session *session, const char *arguments) {
    g_autofree char *valid = g_utf8_make_valid(arguments, -1);
    for (const char *rest = valid; *rest;)
        queue_word(session, argument_take(&rest));
    Key key;
    while (!session->quit && !display_is_terminal() && prompt_read_key(session, &key, 0))
        command_press(session, key);
    return true;
}

static bool run_resize(Session *session, const char *arguments) {
    int columns = 0;
    int rows = 0;
    if (!read_pair(arguments, 'x', &columns, &rows) || columns == 0 || rows == 0)
        return notice_fail(&session->notice, _("\"%s\" is not a size such as 80x24."), arguments);
    if (!display_is_terminal())
        display_resize(columns, rows);
    return true;
}

static bool run_hash(Session *session, const char *arguments) {
    (void)arguments;
    notice_print(&session->notice, "%016llx", (unsigned long long)inspect_state_hash(session->run.vm));
    return true;
}

static const Command commands[] = {
    {"screen", "[PANEL]", NULL, N_("write the screen, or one panel, as text"), .run = run_screen},
    {"key", "KEY...", NULL, N_("press keys: s, Tab, C-d, Click@X,Y, or \"letters\"; the key Screen writes the screen"),
     run_key, .takes_text = true},
    {"resize", "COLSxROWS", NULL, N_("change the size of a script's screen"), .run = run_resize},
    {"hash", .help = N_("a hash of the VM's state, which is the same however a position was reached"), .run = run_hash},
    {"manual", .help = N_("write this list as Markdown"), .run = help_write_manual},
};

COMMAND_GROUP(script, N_("For scripts"), commands);
