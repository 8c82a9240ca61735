/* A replay does nothing outside the VM, and asks for nothing again. */
#include <criterion/criterion.h>
#include <glib.h>
#include <glib/gstdio.h>

#include "host/io.h"
#include "jvmscope/inspect.h"
#include "jvmscope/timeline.h"
#include "runtime/vm_state.h"
#include "support/jdk.h"

static const char transcript[] = "name? Ada\nmore? null 300 3\n";

static char *compile_effects(void) {
    char *classes = g_mkdtemp(g_strdup(BUILD_DIR "/replay-XXXXXX"));
    g_autofree char *javac = g_build_filename(test_jdk_home(), "bin/javac", NULL);
    char source[] = SOURCE_DIR "/tests/unit/java/Effects.java";
    char *command[] = {javac, "-d", classes, source, NULL};
    int status = -1;
    cr_assert(g_spawn_sync(NULL, command, NULL, 0, NULL, NULL, NULL, NULL, &status, NULL) && status == 0);
    return classes;
}

/* Gives how many files there were. */
static int empty_directory(const char *directory) {
    g_autoptr(GDir) listing = g_dir_open(directory, 0, NULL);
    int count = 0;
    for (const char *name; (name = g_dir_read_name(listing)); count++) {
        g_autofree char *path = g_build_filename(directory, name, NULL);
        cr_assert_eq(g_remove(path), 0);
    }
    return count;
}

static VmStop run_on(Timeline *timeline) {
    timeline_goto_end(timeline);
    return timeline_position(timeline).stop;
}

static void expect_console(const Vm *vm, const char *wanted) {
    const Console *console = io_get_console(vm->host);
    g_autofree char *text = console->size ? g_strndup((const char *)console->text, console->size) : g_strdup("");
    cr_expect_str_eq(text, wanted);
}

static void answer_questions(Vm *vm, Timeline *timeline) {
    cr_assert_eq(run_on(timeline), VM_NEEDS_INPUT);
    expect_console(vm, "name? ");
    timeline_goto(timeline, (PositionName){0});
    cr_assert_eq(run_on(timeline), VM_NEEDS_INPUT, "a question that has no answer yet still stands");
    vm_feed_input(vm, (Bytes){(const uint8_t *)"Ada\n", 4});
    cr_assert_eq(run_on(timeline), VM_NEEDS_INPUT, "%s", vm_failure(vm));
    vm_feed_input(vm, (Bytes){0});
    cr_assert_eq(run_on(timeline), VM_EXITED, "%s", vm_failure(vm));
}

static void check_replay(bool real_clock) {
    g_autofree char *classes = compile_effects();
    g_autofree char *directory = g_mkdtemp(g_build_filename(classes, "XXXXXX", NULL));
    VmOptions options = vm_default_options();
    options.java_home = test_jdk_home();
    options.class_path = classes;
    options.main_class = "Effects";
    options.arguments = (Strings){(const char *[]){directory}, 1};
    options.input = INPUT_FED;
    options.real_clock = real_clock;
    options.history = options.object_ids = true;
    options.write_output = false;
    VmError error;
    Vm *vm = vm_create(&options, &error);
    cr_assert(vm, "%s", error.message);
    Timeline *timeline = timeline_create(vm, &(Listener){0});

    answer_questions(vm, timeline);
    expect_console(vm, transcript);
    uint64_t hash = inspect_state_hash(vm);
    cr_expect_eq(empty_directory(directory), 3);

    for (int64_t step = timeline_position(timeline).name.step; step > 0;) {
        step = step * 2 / 3;
        cr_assert_eq(timeline_goto(timeline, (PositionName){step, 0}), MOVE_ARRIVED);
        if (step == 0)
            expect_console(vm, "");
        cr_assert_eq(run_on(timeline), VM_EXITED, "from step %ld: %s", step, vm_failure(vm));
        expect_console(vm, transcript);
        cr_expect_eq(inspect_state_hash(vm), hash, "from step %ld", step);
    }
    timeline_destroy(timeline);
    vm_destroy(vm);
    cr_expect_eq(empty_directory(directory), 0, "a replay has written a file");
    empty_directory(classes);
    g_rmdir(classes);
}

Test(replay, repeats_no_effect_under_the_virtual_clock) {
    check_replay(false);
}

Test(replay, repeats_no_effect_under_the_real_clock) {
    check_replay(true);
}
