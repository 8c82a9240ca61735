/* A position that is come back to has the state and the screen that it had the first time, on every JDK. */
#include <criterion/criterion.h>
#include <string.h>

#include "cli/wiring.h"
#include "debugger/registry.h"
#include "debugger/session.h"
#include "support/desk.h"

#define BUSY "-Xms8m -Xmx8m -Xmn1m %s/tests/unit/programs/Busy.java"
#define LONGEST_HOP 500000 /* in position index */

typedef struct Visit {
    uint64_t position_index;
    const View *view;
    char *picture;
} Visit;

/* Hops of every length, and some that end at a step or inside a collection. */
static void hop(Session *session, GRand *random, guint number) {
    if (number % 8 == 7)
        desk_run(session, "until gc");
    uint64_t length = (uint64_t)g_rand_int_range(random, 1, number % 2 ? 20 : LONGEST_HOP);
    session_goto_position_index(session, session->run.position.position_index + length);
    if (number % 4 == 0)
        desk_run(session, "step");
}

static GArray *visit_in_order(Session *session, GRand *random) {
    GArray *visits = g_array_new(false, false, sizeof(Visit));
    for (const View *const *view = registry_get()->views; session->run.position.stop != VM_EXITED;
         view = view[1] ? view + 1 : registry_get()->views) {
        hop(session, random, visits->len);
        cr_assert(session->run.position.stop != VM_FAILED && session->run.position.stop != VM_NEEDS_INPUT);
        notice_clear(&session->notice);
        view_state_show_view(&session->view_state, *view);
        g_array_append_vals(visits, &(Visit){session->run.position.position_index, *view, desk_picture(session)}, 1);
    }
    return visits;
}

static void check(const char *home, const char *flags) {
    Session *session = desk_open(text_format("--jdk '%s' %s %s", home, flags, BUSY));
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int line = 0; line < 3; line++)
        desk_run(session, "input %d", line);
    g_autoptr(GArray) visits = visit_in_order(session, random);
    Bytes console = inspect_console(session->run.vm).text;
    cr_expect(memmem(console.data, console.size, "012 deleted", strlen("012 deleted")), "on %s", home);
    cr_expect_geq(visits->len, 16);
    while (visits->len > 0) {
        guint index = (guint)g_rand_int_range(random, 0, (gint32)visits->len);
        Visit visit = g_array_index(visits, Visit, index);
        session_goto_position_index(session, visit.position_index);
        notice_clear(&session->notice);
        view_state_show_view(&session->view_state, visit.view);
        g_autofree char *again = desk_picture(session);
        cr_assert(g_str_equal(again, visit.picture), "on %s %s:%s\nwas%s", home, flags, again, visit.picture);
        g_free(visit.picture);
        g_array_remove_index_fast(visits, index);
    }
    session_destroy(session);
}

static void check_on_each_jdk(const char *flags) {
    g_autofree char *listing = NULL;
    cr_assert(g_spawn_command_line_sync("'" SOURCE_DIR "/tests/jdks'", &listing, NULL, NULL, NULL));
    g_auto(GStrv) homes = g_strsplit(g_strstrip(listing), "\n", -1);
    cr_assert(*homes);
    wiring_install();
    cr_assert_null(display_open_headless(80, 24));
    for (char **home = homes; *home; home++)
        check(*home, flags);
    display_close();
}

Test(revisit, with_the_fast_tier) {
    check_on_each_jdk("");
}

Test(revisit, in_the_step_loop) {
    check_on_each_jdk("-Xint");
}
