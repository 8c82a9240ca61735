/* The questions that the quiz makes. */
#include <criterion/criterion.h>

#include "cli/wiring.h"
#include "debugger/command.h"
#include "debugger/session.h"
#include "lesson/quiz.h"
#include "support/desk.h"

/* Each question on the way, as "instruction: right | wrong | wrong" with the wrong ones sorted. */
static char *questions_of_run(Session *session) {
    GString *all = g_string_new(NULL);
    for (; session->run.position.stop != VM_EXITED; command_run(session, "step")) {
        uint64_t hash = inspect_state_hash(session->run.vm);
        Question *question = quiz_question(session);
        cr_assert_eq(inspect_state_hash(session->run.vm), hash);
        if (!question)
            continue;
        g_autoptr(GList) wrong = NULL;
        for (int i = 0; i < question->count; i++) {
            cr_assert_eq(i == question->right, question->choices[i].why == NULL);
            if (i != question->right)
                wrong = g_list_insert_sorted(wrong, question->choices[i].label, (GCompareFunc)strcmp);
        }
        const char *name = strchr(question->text, '`') + 1;
        g_string_append_printf(all, "%.*s: %s", (int)strcspn(name, " `"), name,
                               question->choices[question->right].label);
        for (GList *each = wrong; each; each = each->next)
            g_string_append_printf(all, " | %s", (char *)each->data);
        g_string_append_c(all, '\n');
        question_destroy(question);
    }
    return g_string_free(all, false);
}

Test(quiz, the_right_answer_is_what_the_step_does) {
    wiring_install();
    cr_assert_null(display_open_headless(80, 24));
    Session *session = desk_open("%s/tests/screens/programs/Quiz.java");
    g_autofree char *questions = questions_of_run(session);
    cr_assert_str_eq(questions,
                     "new: Eden | Old | in the frame\n"
                     "astore_1: nothing | #1\n"
                     "invokevirtual: Big.size | Quiz.size\n"
                     "isub: 7 | -7 | 9, 2, 7 | nothing\n"
                     "istore_2: nothing | 7\n"
                     "iload_2: 7 | 2\n"
                     "if_icmple: PC 21 | PC 19 | PC 29\n"
                     "iinc: 10 | 3 | 7\n"
                     "newarray: Old | Eden | in the frame\n"
                     "astore_3: nothing | #2\n",
                     "%s", questions);
    session_destroy(session);
    display_close();
}

Test(quiz, keys_answer_and_keep_the_score) {
    wiring_install();
    cr_assert_null(display_open_headless(80, 24));
    Session *session = desk_open("%s/tests/screens/programs/Quiz.java");
    Question *question = quiz_question(session);
    cr_assert(command_run(session, text_format("key Q Right %c", 'a' + question->right)));
    cr_assert_eq(session->run.position.name.step, 1);
    cr_assert(command_run(session, "quiz"));
    cr_assert_str_eq(session->notice.text->str, "The quiz is over: 1 of 1 right.");
    question_destroy(question);
    session_destroy(session);
    display_close();
}
