#include "support/desk.h"

#include "base/report.h"
#include "cli/subcommands.h"
#include "debugger/session.h"
#include "debugger/window/window.h"
#include "support/jdk.h"

Session *desk_open(const char *line) {
    g_autoptr(GString) words = g_string_new(line);
    g_string_replace(words, "%s", "'" SOURCE_DIR "'", 0);
    Options options;
    VmError vm_error;
    Error error;
    options_init(&options);
    if (!options_parse_line(&options, text_format("--jdk '%s' %s", test_jdk_home(), words->str), &vm_error))
        exit(report_message(1, "%s", vm_error.message));
    options.vm.start_time_ms = 1;
    Session *session = session_create(&options, INPUT_FED);
    if (!session_load(session, &options, &error))
        exit(report_message(1, "%s", error.message));
    options_free(&options);
    return session;
}

void desk_run(Session *session, const char *format, ...) {
    size_t mark = text_mark();
    va_list arguments;
    va_start(arguments, format);
    const char *line = text_vformat(format, arguments);
    va_end(arguments);
    if (!command_run(session, line))
        exit(report_message(1, "%s: %s", line, session->notice.text->str));
    text_release(mark);
}

void desk_press(Session *session, const char *name) {
    size_t mark = text_mark();
    Key key = {0};
    g_strlcpy(key.name, name, sizeof key.name);
    command_press(session, key);
    text_release(mark);
}

char *desk_picture(const Session *session) {
    window_draw(session);
    GString *text = g_string_new("\n");
    uint64_t sum = inspect_state_hash(session->run.vm);
    Rect area = display_area();
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width;) {
            Cell cell = display_cell(x, y);
            Look look = cell.look;
            g_string_append(text, cell.text);
            sum = ((sum * 257 + (uint64_t)look.foreground) * 257 + (uint64_t)look.background) * 9 +
                  (uint64_t)(look.bold + 2 * look.underline + 4 * look.reverse);
            x += cell.width;
        }
        g_string_append_c(text, '\n');
    }
    g_string_append_printf(text, "%" G_GINT64_MODIFIER "x", sum);
    return g_string_free(text, false);
}
