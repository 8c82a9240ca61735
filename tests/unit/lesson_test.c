/* Reading a lesson's script, and taking a lesson by its keys. */
#include <criterion/criterion.h>

#include "cli/wiring.h"
#include "debugger/arguments.h"
#include "debugger/command.h"
#include "debugger/session.h"
#include "debugger/window/window.h"
#include "lesson/course.h"
#include "lesson/player.h"

#define HEAD "format 1\ntitle T\nprogram Math.java\n"
#define MATH SOURCE_DIR "/lessons/math-compute/" LESSON_FILE

static void open_display(void) {
    wiring_install();
    cr_assert_null(display_open_headless(80, 24));
}

TestSuite(lesson, .init = open_display, .fini = display_close);

static Lesson *parse(const char *text) {
    Error error;
    Lesson *lesson = lesson_parse(MATH, text, &error);
    cr_assert(lesson, "%s", error.message);
    return lesson;
}

static LessonPlayer *start(const Lesson *lesson) {
    Options options;
    Error error;
    options_init(&options);
    LessonPlayer *player = player_open(lesson, &options, &error);
    options_free(&options);
    cr_assert(player, "%s", error.message);
    player_go(player, 0);
    return player;
}

static void press(LessonPlayer *player, const char *keys) {
    while (*keys) {
        Key key = {0};
        g_strlcpy(key.name, argument_take(&keys), sizeof key.name);
        command_press(player->session, key);
    }
}

static const char *screen(const LessonPlayer *player) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    window_draw(player->session);
    display_print(out, display_area());
    fclose(out);
    const char *kept = text_format("\n%s", text);
    free(text);
    return kept;
}

/* A screen is too long for a message of Criterion's, so it is printed. */
static bool holds(const LessonPlayer *player, const char *words, bool wanted) {
    bool is_right = (strstr(screen(player), words) != NULL) == wanted;
    if (!is_right)
        fprintf(stderr, "%s %s\nin%s", wanted ? "missing:" : "unwanted:", words, screen(player));
    return is_right;
}

#define SHOWS(player, words) cr_assert(holds(player, words, true))
#define HIDES(player, words) cr_assert(holds(player, words, false))

Test(lesson, a_mistake_names_its_line) {
    static const struct {
        const char *text, *message;
    } cases[] = {
        {"", ":1: The script is empty"},
        {"# T\nsay hi\n", ":2: A lesson begins with the line \"format 1\", not with \"say hi\""},
        {"format 2\n", ":1: This lesson is in format 2"},
        {"format 1\nsay hi\n", ":1: The head needs"},
        {HEAD "\nsya hi\n", ":5: There is no command \"sya\". Did you mean say?"},
        {HEAD "say hi\ntitle U\n", ":5: title belongs in the head"},
        {HEAD "say hi\n  fr: salut\n", ":5: \"fr\" is not a language"},
        {HEAD "step\n  zh: 走\n", ":5: The line before this one has no text"},
        {HEAD "choice 1\n", ":4: A choice must follow"},
        {HEAD "ask Q\nchoice 1\nchoice 2\nstep\n", ":4: This question has no answer"},
        {HEAD "ask Q\nchoice 1\nanswer 1\n", ":6: An answer must follow"},
        {HEAD "ask Q\nchoice 1\nchoice 2\nsay early\n", ":7: The question at line 4"},
        {HEAD "pause 0\n", ":4: A pause lasts"},
        {HEAD "key Right\n", ":4: key is for whoever takes"},
        {HEAD "walk 100000\nwalk\n", ":5: A lesson has 100,000 stops"},
        {HEAD "say caf\xe9\n", ":4: This line is not UTF-8"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Error error;
        cr_assert_null(lesson_parse(MATH, cases[i].text, &error), "%s", cases[i].text);
        cr_expect(strstr(error.message, cases[i].message), "%s", error.message);
        error_free(&error);
    }
}

Test(lesson, text_is_read_as_people_type_it) {
    g_autoptr(Lesson) lesson = parse("\xef\xbb\xbf  Format 1 # one\r\n  title T\r\n  program Math.java  # it\r\n"
                                     "  say\u3000one \r\n    GC: two\r\n    # a comment\r\n    #{1} three\r\n"
                                     "    ZH ：一，\r\n\u3000\u3000\u3000二\r\n"
                                     "  expect class（Math）＝＝“M（ath”\u3000\r\n"
                                     "  ask Q\r\n  choice ':'：冒号：对\r\n  choice \"a:b\"\r\n  answer 1");
    cr_expect_str_eq(lesson->program.plain, "Math.java");
    cr_expect_str_eq(lesson_statement(lesson, 0)->text.plain, "one GC: two #{1} three");
    cr_expect_str_eq(lesson_statement(lesson, 0)->text.in[LANGUAGE_CHINESE], "一，二");
    cr_expect_str_eq(lesson_statement(lesson, 1)->text.plain, "class(Math)==\"M（ath\"");
    cr_expect_str_eq(lesson_statement(lesson, 3)->value, "':'");
    cr_expect_str_eq(lesson_statement(lesson, 3)->text.plain, "冒号：对");
    cr_expect_str_eq(lesson_statement(lesson, 4)->value, "\"a:b\"");
}

Test(lesson, a_claim_that_does_not_hold_names_its_line) {
    static const struct {
        const char *script, *message;
    } cases[] = {
        {"until iadd\nexpect a == 1 && b == 3\n", ":5: at step 23: b == 3 is false: the left side is 2"},
        {"say {nobody}\n", ":4: at step 0: There is no variable"},
        {"until Math.main\nexpect space(Math.user) == \"eden\"\n", ":5: at step 8: \"eden\" is not one of"},
        {"until gc\n", "No further gc"},
        {"say A\npoint heap 3\n", ":5: at step 0: This view does not show 3"},
        {"ask Q\nchoice 1\nwhy no\nchoice 2\nwhy no\nanswer 3\n", ":9: at step 0: No choice is right"},
        {"ask Q\nchoice 1\nchoice 1\nanswer 1\n", ":6: at step 0: Two choices are right"},
        {"ask Q\nchoice 1\nchoice 2\nanswer 2\n", ":5: at step 0: This choice is wrong"},
        {"recorded-on 8\nexpect $pc == 1\n", "It was recorded on JDK 8"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Lesson) lesson = parse(text_format(HEAD "%s", cases[i].script));
        LessonPlayer *player = start(lesson);
        player->checking = true;
        cr_assert(player->failure || !player_go(player, lesson->stop_count - 1), "%s", cases[i].script);
        cr_expect(strstr(player->failure, cases[i].message), "%s", player->failure);
        SHOWS(player, "The lesson cannot go on");
        player_close(player);
    }
}

static const char short_lesson[] =
    HEAD "until iadd\npoint stack a\nsay First {a}.\n zh: 第一 {a}。\n"
         "point stack a\nsay Second.\n"
         "cover bytecode\nask Sum?\nchoice 12\nwhy Not joined.\nchoice 3\nstep\nanswer $top\n"
         "say Added.\n"
         "until ireturn\nshow source\nsay Last.\n";

Test(lesson, a_question_is_judged_by_the_vm) {
    g_autoptr(Lesson) lesson = parse(short_lesson);
    LessonPlayer *player = start(lesson);
    press(player, "Right Right Right");
    SHOWS(player, "Predict: Sum?");
    HIDES(player, "iadd");
    press(player, "Enter");
    SHOWS(player, "✗ Not quite. Not joined.");
    SHOWS(player, "Answer: 3. Added.");
    SHOWS(player, "iadd");
    press(player, "Left b");
    SHOWS(player, "✓ Right: 3. Added.");
    press(player, "Right");
    SHOWS(player, "5/5  1 of 1 right");
    press(player, "Enter");
    cr_assert(player->returns_to_menu);
    player_close(player);
}

Test(lesson, enter_rejoins_after_a_look_around) {
    g_autoptr(Lesson) lesson = parse(short_lesson);
    LessonPlayer *player = start(lesson);
    const char *first = screen(player);
    static const char *const detours[] = {"s s", "End 2", "Home Tab Down Escape", "R b", "c 3"};
    for (size_t i = 0; i < G_N_ELEMENTS(detours); i++) {
        press(player, detours[i]);
        HIDES(player, "First 1.");
        press(player, "Enter");
        SHOWS(player, first);
    }
    press(player, "Right Right Space Right");
    SHOWS(player, "Last.");
    HIDES(player, "Bytecode");
    press(player, "b");
    SHOWS(player, "Bytecode");
    player_close(player);
}

Test(lesson, a_clicker_goes_from_stop_to_question_to_answer) {
    g_autoptr(Lesson) lesson = parse(short_lesson);
    static const char *const clickers[][2] = {{"PageDown", "PageUp"}, {"Right", "Left"}, {"Down", "Up"}};
    LessonPlayer *player = start(lesson);
    press(player, "P");
    for (size_t i = 0; i < G_N_ELEMENTS(clickers); i++) {
        HIDES(player, "First");
        HIDES(player, "Next");
        press(player, clickers[i][0]);
        SHOWS(player, "Predict: Sum?");
        press(player, clickers[i][0]);
        SHOWS(player, "Answer: 3.");
        HIDES(player, "Added");
        press(player, text_format("%s %s", clickers[i][1], clickers[i][1]));
        cr_assert_eq(player->current, 0);
    }
    player_close(player);
}

Test(lesson, the_stop_is_retold_in_the_other_language) {
    g_autoptr(Lesson) lesson = parse(short_lesson);
    LessonPlayer *player = start(lesson);
    press(player, "F2");
    SHOWS(player, "第一 1。");
    press(player, "s F2 Enter");
    SHOWS(player, "First 1.");
    player_close(player);
}

Test(lesson, a_small_terminal_plays_to_the_end) {
    Error error;
    g_autoptr(Lesson) lesson = course_open("math-compute", &error);
    for (int rows = 8; rows <= 20; rows += 6) {
        display_resize(10 + 4 * rows, rows);
        LessonPlayer *player = start(lesson);
        cr_assert(player_go(player, lesson->stop_count - 1), "%s", player->failure);
        player_close(player);
    }
}

Test(lesson, show_works_on_a_terminal_too_small_for_any_panel) {
    g_autoptr(Lesson) lesson = parse(HEAD "say First.\nshow source source(3)\nsay Second.\n");
    LessonPlayer *player = start(lesson);
    display_resize(20, 2);
    cr_assert(player_go(player, 1), "%s", player->failure);
    player_close(player);
}

Test(lesson, any_keys_leave_the_way_back_open) {
    static const char *const keys[] = {"Right", "Right", "Right", "Left", "Space", "a", "b",        "s",      "n", "o",
                                       "Home",  "End",   "Tab",   "Down", "Up",    "z", "2",        "Escape", "1", "P",
                                       "Enter", "?",     "m",     "B",    "c",     "r", "PageDown", "PageUp"};
    Error error;
    g_autoptr(Lesson) lesson = course_open("math-compute", &error);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    LessonPlayer *straight = start(lesson);
    LessonPlayer *player = start(lesson);
    for (int round = 0; round < 40; round++) {
        size_t mark = text_mark();
        for (int i = 0; i < 12; i++) {
            press(player, keys[g_rand_int_range(random, 0, G_N_ELEMENTS(keys))]);
            window_draw(player->session);
        }
        player->presenting = false;
        g_array_set_size(player->session->markers.breakpoints, 0);
        g_array_set_size(player->session->markers.bookmarks, 0);
        memset(player->choices, NO_CHOICE, (size_t)lesson->stop_count);
        cr_assert(command_run(player->session, "rejoin") && player_go(straight, player->current));
        SHOWS(player, screen(straight));
        text_release(mark);
    }
    player_close(straight);
    player_close(player);
}
