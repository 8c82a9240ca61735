/* An identity matches its own frame or field at every position, and nothing that reuses the memory. */
#include <criterion/criterion.h>

#include "cli/wiring.h"
#include "debugger/identity.h"
#include "debugger/session.h"
#include "support/desk.h"

static Session *session;

static void open_session(void) {
    wiring_install();
    cr_assert_null(display_open_headless(80, 24));
    session = desk_open("%s/tests/walk/programs/ShortLivedCode.java");
}

static void close_session(void) {
    session_destroy(session);
    display_close();
}

TestSuite(identity, .init = open_session, .fini = close_session);

static FrameIdentity identify_current_frame(void) {
    return identity_of_frame(session->run.vm, scene_get_thread(&session->scene), scene_get_frame(&session->scene));
}

static const Frame *resolve_frame(FrameIdentity identity) {
    return identity_resolve_frame(identity, session->run.vm, scene_get_thread(&session->scene));
}

static const Field *find_run_count_field(void) {
    return inspect_find_field(scene_get_class(&session->scene), "runCount");
}

Test(identity, frame_resolves_only_while_it_is_on_the_stack) {
    FrameIdentity main_frame = identify_current_frame();
    desk_run(session, "until PluginLoader.createPlugin");
    FrameIdentity callee = identify_current_frame();
    cr_expect_eq(resolve_frame(main_frame), inspect_frame(session->run.vm, scene_get_frame(&session->scene)).caller);
    desk_run(session, "step 3");
    cr_expect_eq(resolve_frame(callee), scene_get_frame(&session->scene));
    desk_run(session, "goto 0");
    cr_expect_null(resolve_frame(callee));
    cr_expect_eq(resolve_frame(main_frame), scene_get_frame(&session->scene));
}

Test(identity, frame_of_an_ended_thread_is_absent_from_the_next_thread) {
    desk_run(session, "until Worker.run");
    FrameIdentity first_worker = identify_current_frame();
    desk_run(session, "until Worker.run");
    cr_expect_null(resolve_frame(first_worker));
    desk_run(session, "reverse until Worker.run");
    cr_expect_eq(resolve_frame(first_worker), scene_get_frame(&session->scene));
}

Test(identity, field_of_an_unloaded_class_differs_from_one_at_its_address) {
    desk_run(session, "until Plugin.run");
    FieldIdentity first_field = identity_of_field(session->run.vm, find_run_count_field());
    desk_run(session, "until Plugin.run");
    FieldIdentity reused_address = first_field;
    reused_address.address = (uintptr_t)find_run_count_field();
    reused_address.owner.address = (uintptr_t)scene_get_class(&session->scene);
    cr_expect_not(identity_matches_field(reused_address, session->run.vm, find_run_count_field()));
    desk_run(session, "reverse until Plugin.run");
    cr_expect(identity_matches_field(first_field, session->run.vm, find_run_count_field()));
}
