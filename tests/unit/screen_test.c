/* What holds for every screen of every view, however it was reached. */
#include <criterion/criterion.h>

#include "base/translate.h"
#include "cli/wiring.h"
#include "debugger/arguments.h"
#include "debugger/prompt.h"
#include "debugger/registry.h"
#include "debugger/session.h"
#include "debugger/window/window.h"
#include "support/desk.h"
#include "views/classes/classes.h"

#define TOUR "-Xms8m -Xmx8m -Xmn2m %s/tests/screens/programs/Tour.java"
#define ROUNDS 70
#define KEYS_IN_A_ROUND 30

static void open_display(void) {
    wiring_install();
    cr_assert_null(display_open_headless(80, 24));
}

TestSuite(view_state, .init = open_display, .fini = display_close);

static void expect_same(const Session *a, const Session *b) {
    g_autofree char *first = desk_picture(a);
    g_autofree char *second = desk_picture(b);
    cr_assert(g_str_equal(first, second), "%s\ndiffers from%s", first, second);
}

static void expect_text_and_whole_borders(const Session *session) {
    window_draw(session);
    Rect area = display_area();
    for (int i = 0; i < area.width * area.height; i++) {
        gunichar code = g_utf8_get_char(display_cell(i % area.width, i / area.width).text);
        if (!g_unichar_isprint(code))
            cr_assert_fail("U+%04X is on the screen:%s", code, desk_picture(session));
    }
    size_t mark = text_mark();
    Layout layout = window_get_layout(session);
    for (int i = 0; i < layout.count; i++) {
        Rect rect = layout.items[i].rect;
        for (int side = 2; side < 2 * rect.height - 2; side++) {
            Cell cell = display_cell(rect.x + side % 2 * (rect.width - 1), rect.y + side / 2);
            if (!strstr("│├┤┼↑↓↕─", cell.text))
                cr_assert_fail("the border of %s has \"%s\":%s", layout.items[i].panel->name, cell.text,
                               desk_picture(session));
        }
    }
    text_release(mark);
}

Test(view_state, forward_and_back_is_forward_by_less) {
    Session *straight = desk_open(TOUR);
    Session *returning = desk_open(TOUR);
    uint64_t collections = 0;
    for (int step = 0; straight->run.position.stop != VM_AT_STOP_EVENT; step++) {
        int beyond = step < 200 ? 1 + step % 40 : 1;
        desk_run(returning, "goto %d", step + beyond);
        desk_run(returning, "back %d", beyond);
        collections += straight->run.step_trace.counts[EVENT_GC] > 0;
        for (const View *const *view = registry_get()->views; *view; view++) {
            view_state_show_view(&straight->view_state, *view);
            view_state_show_view(&returning->view_state, *view);
            if (step % 8 == 0 || *view == registry_get_default_view() || straight->run.step_trace.counts[EVENT_GC] > 0)
                expect_same(straight, returning);
        }
        desk_run(straight, "step");
    }
    cr_assert(collections >= 2, "the tour is meant to pass through collections");
    session_destroy(straight);
    session_destroy(returning);
}

/* ---- Random keys ---- */

static bool is_left_out(const Command *command) {
    static const char *const names[] = {"quit", "restart", "play", "save", "record", NULL};
    return g_strv_contains(names, command->name);
}

/* Every key of the command table, and more of those that people press most. */
static GPtrArray *all_keys(void) {
    GPtrArray *keys = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) names = g_string_new("Click Click DoubleClick WheelUp WheelDown 中 C-w Delete Right Right Right "
                                            "Right Tab Tab Tab Down Down Down Down Enter Enter Enter i l l Escape");
    for (const View *const *view = registry_get()->views; *view; view++)
        g_string_append_printf(names, " %s", (*view)->key);
    for (const CommandGroup *const *group = registry_get()->command_groups; *group; group++)
        for (size_t i = 0; i < (*group)->count; i++)
            if ((*group)->commands[i].keys && !is_left_out(&(*group)->commands[i]))
                g_string_append_printf(names, " %s", (*group)->commands[i].keys);
    for (const char *rest = names->str; *rest;)
        g_ptr_array_add(keys, g_strdup(argument_take(&rest)));
    return keys;
}

static void queue_random_key(Session *session, const GPtrArray *keys, GRand *random) {
    Key key = {.x = g_rand_int_range(random, 0, display_area().width),
               .y = g_rand_int_range(random, 0, display_area().height)};
    g_strlcpy(key.name, keys->pdata[g_rand_int_range(random, 0, (int)keys->len)], sizeof key.name);
    prompt_queue_key(&session->prompt, key);
}

static void resize_at_random(GRand *random) {
    if (g_rand_boolean(random))
        display_resize(g_rand_int_range(random, 1, 200), g_rand_int_range(random, 1, 60));
    else
        display_resize(80, 24);
}

static void play_round(Session *session, const GPtrArray *keys, GRand *random) {
    for (int i = 0; i < KEYS_IN_A_ROUND; i++) {
        size_t mark = text_mark();
        /* A prompt takes the keys that follow the one that opens it. */
        while (session->prompt.keys.length < 4)
            queue_random_key(session, keys, random);
        Key key;
        prompt_read_key(session, &key, 0);
        command_press(session, key);
        if (g_rand_int_range(random, 0, 12) == 0)
            resize_at_random(random);
        expect_text_and_whole_borders(session);
        text_release(mark);
    }
    g_queue_clear_full(&session->prompt.keys, g_free);
}

/* Drops all that the user has chosen, but for the position and the view. */
static void forget_choices(Session *session) {
    if (session->view_state.narrator)
        desk_run(session, "quiz");
    session->view_state = (ViewState){.view = session->view_state.view};
    g_array_set_size(session->markers.breakpoints, 0);
    g_array_set_size(session->markers.bookmarks, 0);
    notice_clear(&session->notice);
}

/* SCREEN_TEST_SEED tries other keys. */
Test(view_state, random_keys_and_resizes) {
    const char *seed = getenv("SCREEN_TEST_SEED");
    g_autoptr(GRand) random = g_rand_new_with_seed(seed ? (guint32)g_ascii_strtoull(seed, NULL, 10) : 1);
    g_autoptr(GPtrArray) keys = all_keys();
    Session *wanderer = desk_open(TOUR);
    Session *direct = desk_open(TOUR);
    desk_run(direct, "goto end");
    int steps = (int)direct->run.position.name.step;
    for (int round = 0; round < ROUNDS; round++) {
        desk_run(wanderer, "goto %d", g_rand_int_range(random, 0, steps));
        play_round(wanderer, keys, random);
        if (wanderer->run.history_number != direct->run.history_number) {
            /* It chose another thread, and so is in another run. */
            session_destroy(wanderer);
            wanderer = desk_open(TOUR);
            continue;
        }
        forget_choices(wanderer);
        session_goto_position_index(direct, wanderer->run.position.position_index);
        direct->view_state = wanderer->view_state;
        expect_same(wanderer, direct);
    }
    session_destroy(wanderer);
    session_destroy(direct);
}

Test(view_state, no_key_has_two_meanings) {
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (const CommandGroup *const *group = registry_get()->command_groups; *group; group++) {
        for (size_t i = 0; i < (*group)->count; i++) {
            const Command *command = &(*group)->commands[i];
            for (const char *keys = command->keys; keys && *keys;) {
                char *use = text_format("%s in %s", argument_take(&keys), command->view ? command->view : "all");
                cr_expect(g_hash_table_add(taken, use), "%s is given to \"%s\" too", use, command->name);
            }
        }
    }
}

Test(view_state, an_item_of_the_class_file_leads_nowhere_while_its_class_is_absent) {
    Session *session = desk_open(TOUR);
    desk_run(session, "class Absent");
    cr_expect_not(file_panel.follow(session, (Target){TARGET_ITEM, .index = 10}));
    session_destroy(session);
}
