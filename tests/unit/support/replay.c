#include "support/replay.h"

#include <criterion/criterion.h>
#include <glib.h>

#include "support/jdk.h"

Replay replay_open(const char *flags, const char *name, const char *arguments) {
    g_autofree char *line = g_strdup_printf("--jdk '%s' %s '%s/tests/unit/programs/%s.java' %s", test_jdk_home(), flags,
                                            SOURCE_DIR, name, arguments);
    Options options;
    VmError vm_error;
    Error error;
    options_init(&options);
    cr_assert(options_parse_line(&options, line, &vm_error), "%s", vm_error.message);
    Replay replay = {.program = program_prepare(&options, &error)};
    cr_assert(replay.program, "%s", error.message);
    options_free(&options);

    VmOptions *settings = program_vm_options(replay.program);
    settings->input = INPUT_FED;
    settings->write_output = false;
    settings->history = settings->object_ids = true;
    settings->start_time_ms = 1;
    replay.vm = vm_create(settings, &vm_error);
    cr_assert(replay.vm, "%s", vm_error.message);
    return replay;
}

void replay_close(Replay *replay) {
    timeline_destroy(replay->timeline);
    vm_destroy(replay->vm);
    program_free(replay->program);
}
