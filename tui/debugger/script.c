#include "debugger/script.h"

#include "debugger/session.h"

char **script_split(const char *text) {
    static const char bom[] = "\xef\xbb\xbf";
    g_autoptr(GString) plain = g_string_new(g_str_has_prefix(text, bom) ? text + strlen(bom) : text);
    g_string_replace(plain, "\r\n", "\n", 0);
    g_string_replace(plain, "\u00a0", " ", 0);
    return g_strsplit_set(plain->str, "\r\n", -1);
}

int script_run(Session *session, char **lines) {
    for (int i = 0; lines[i] && !session->quit; i++) {
        size_t mark = text_mark();
        bool done = command_run(session, lines[i]);
        text_release(mark);
        if (!done)
            return i + 1;
    }
    return 0;
}
