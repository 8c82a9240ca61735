/* The map of a crowded heap, which is made from remembered summaries, against one that is made afresh. */
#include <criterion/criterion.h>

#include "cli/wiring.h"
#include "debugger/session.h"
#include "support/desk.h"
#include "views/gc/gc.h"

static void open_display(void) {
    wiring_install();
    cr_assert_null(display_open_headless(80, 24));
}

TestSuite(heap_map, .init = open_display, .fini = display_close);

static void expect_same_space(const SpaceMap *kept, const SpaceMap *fresh) {
    cr_assert_arr_eq(kept, fresh, offsetof(SpaceMap, is_dirty));
    cr_assert_eq(kept->range_count, fresh->range_count);
    for (uint32_t i = 0; i < kept->range_count; i++) {
        cr_assert_eq(kept->ranges[i].first.object_id, fresh->ranges[i].first.object_id);
        cr_assert_arr_eq(kept->ranges[i].mark_state_counts, fresh->ranges[i].mark_state_counts,
                         sizeof kept->ranges[i].mark_state_counts);
    }
}

/* Each tracked object is on the map once, not counting the originals of copies, and each byte is accounted for. */
static void expect_whole(const Session *session, const SpaceMap maps[MAX_SPACE_COUNT]) {
    uint64_t objects = 0;
    bool is_compacting = inspect_collection(session->run.vm).phase == GC_PHASE_COMPACT;
    for (SpaceId space = 0; space < inspect_space_count(session->run.vm) && !is_compacting; space++) {
        uint64_t bytes = maps[space].library.bytes;
        for (const ObjectRange *range = maps[space].ranges; range < maps[space].ranges + maps[space].range_count;
             range++) {
            objects += range->count - range->mark_state_counts[MARK_STATE_FORWARDED];
            bytes += range->bytes;
        }
        cr_assert_eq(bytes, inspect_space(session->run.vm, space).used);
    }
    cr_assert(is_compacting || objects == object_list_count(session->run.objects));
}

static void check_after(Session *session, const char *command) {
    desk_run(session, "%s", command);
    ObjectList *objects = object_list_create();
    object_list_update(objects, session->run.vm);
    cr_assert_eq(object_list_count(objects), object_list_count(session->run.objects));
    for (size_t i = 0; i < object_list_count(objects); i += 97)
        cr_assert_eq(object_list_at(objects, i), object_list_at(session->run.objects, i));

    g_autofree SpaceMap *kept = g_new(SpaceMap, MAX_SPACE_COUNT);
    g_autofree SpaceMap *fresh = g_new(SpaceMap, MAX_SPACE_COUNT);
    inspect_heap_map(session->run.vm, session->run.objects, NULL, 0, kept);
    inspect_heap_map(session->run.vm, objects, NULL, 0, fresh);
    for (SpaceId space = 0; space < inspect_space_count(session->run.vm); space++)
        expect_same_space(&kept[space], &fresh[space]);
    expect_whole(session, kept);
    object_list_destroy(objects);
}

Test(heap_map, does_not_depend_on_the_way_there) {
    static const char *const commands[] = {"goto 400000", "goto 100000", "goto 800000", "until gc",   "gc move",
                                           "gc garbage",  "gc swap",     "next",        "back 20",    "gc end",
                                           "gc move",     "gc refusal",  "gc mark",     "gc garbage", "gc slide",
                                           "gc end",      "phase back",  "phase back",  "goto end",   "goto 900000"};
    Session *session = desk_open("-Xms20m -Xmx20m -Xmn10m %s/tests/screens/programs/Crowd.java");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        check_after(session, commands[i]);
    session_destroy(session);
}
