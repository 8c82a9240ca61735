#include "debugger/notice.h"

#include "base/line.h"

void notice_init(Notice *notice) {
    *notice = (Notice){.text = g_string_new(nullptr)};
}

void notice_free(Notice *notice) {
    g_string_free(notice->text, true);
}

static void add_line(Notice *notice, Style style, const char *text) {
    if (notice->text->len > 0)
        g_string_append_c(notice->text, '\n');
    g_string_append(notice->text, text);
    notice->style = style;
}

void notice_print(Notice *notice, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Line line = line_of(STYLE_PLAIN, text_vformat(format, arguments));
    va_end(arguments);
    if (notice->output)
        fprintf(notice->output, "%s\n", line_text(&line));
    else
        add_line(notice, STYLE_TITLE, line_text(&line));
}

void notice_add(Notice *notice, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_line(notice, STYLE_WARNING, text_vformat(format, arguments));
    va_end(arguments);
}

bool notice_fail(Notice *notice, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = text_vformat(format, arguments);
    va_end(arguments);
    notice_clear(notice);
    add_line(notice, STYLE_ERROR, text);
    return false;
}

void notice_clear(Notice *notice) {
    g_string_truncate(notice->text, 0);
}
