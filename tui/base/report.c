#include "base/report.h"

#include <glib.h>
#include <stdio.h>

int report_message(int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    g_autoptr(GString) line = g_string_new("jvmscope: ");
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        g_string_append_unichar(line, g_unichar_iscntrl(c) && c != '\n' && c != '\t' ? '?' : c);
    }
    fprintf(stderr, "%s\n", line->str);
    return status;
}
