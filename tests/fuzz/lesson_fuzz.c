/* Any bytes are a lesson that the player can trust, or are refused with a line. Its expressions and words are then
 * tried on a stopped VM, and each has a value or a reason why not. The commands that move are not run. */
#include <stdlib.h>

#include "cli/wiring.h"
#include "commands/expression/expression.h"
#include "debugger/command.h"
#include "debugger/registry.h"
#include "debugger/session.h"
#include "lesson/question.h"
#include "lesson/script_text.h"

static void require(bool truth) {
    if (!truth)
        abort();
}

static Session *stopped_vm(void) {
    Options options;
    Error error;
    options_init(&options);
    options.program = SOURCE_DIR "/lessons/math-compute/Math.java";
    wiring_install();
    require(!display_open_headless(80, 24));
    Session *session = session_create(&options, INPUT_EMPTY);
    require(session_load(session, &options, &error) && command_run(session, "until iadd"));
    options_free(&options);
    return session;
}

static void check_order(const Lesson *lesson) {
    int stops = 0;
    int choices = -1; /* of the open question */
    for (guint i = 0; i < lesson->statements->len; i++) {
        const Statement *statement = lesson_statement(lesson, i);
        stops += statement->makes_stop;
        require(!statement->makes_stop || choices < 0);
        if (statement_is(statement, "ask"))
            choices = 0;
        if (statement_is(statement, "choice"))
            require(choices >= 0 && ++choices <= LESSON_MAX_CHOICES);
        if (statement_is(statement, "why"))
            require(choices > 0);
        if (statement_is(statement, "answer")) {
            require(choices >= 2);
            choices = -1;
        }
    }
    require(choices < 0 && stops > 0 && stops == lesson->stop_count);
}

static void try_statement(Session *session, const Statement *statement) {
    static const char *const harmless[] = {"expect", "let", "point", "print", "view", NULL};
    const char *text = phrase_text(&statement->text);
    ExpressionValue expression_value;
    notice_clear(&session->notice);
    if (g_strv_contains(harmless, statement->command)) {
        require(command_run(session, text_format("%s %s", statement->command, text)) || session->notice.text->len > 0);
    } else if (statement->value || statement_is(statement, "answer")) {
        if (expression_evaluate(session, statement->value ? statement->value : text, &expression_value))
            g_free(expression_value_save(expression_value));
    } else {
        const char *filled = expression_fill(session, script_text_normalize_prose(text));
        Lines lines = {0};
        require(filled || session->notice.text->len > 0);
        prose_add(&lines, NULL, filled ? filled : "", 78);
        for (int i = 0; i < lines.count; i++)
            require(lines.items[i].width <= 78);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Session *session;
    if (!session)
        session = stopped_vm();
    Error error = {0};
    g_autofree char *text = script_text_decode(data, size);
    g_autoptr(Lesson) lesson = text ? lesson_parse("fuzz/lesson.txt", text, &error) : NULL;
    require(!text || lesson || (error.message && error.line > 0));
    error_free(&error);
    if (!lesson)
        return 0;
    check_order(lesson);
    translate_set_language(size % 2 ? LANGUAGE_CHINESE : LANGUAGE_ENGLISH);
    for (guint i = 0; i < MIN(lesson->statements->len, 200); i++) {
        size_t mark = text_mark();
        try_statement(session, lesson_statement(lesson, i));
        text_release(mark);
    }
    g_hash_table_remove_all(session->variables);
    session->view_state = (ViewState){.view = registry_get_default_view()};
    return 0;
}
