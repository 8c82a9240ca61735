/* Stands in for `jvmscope run`, and checks that the compiled tier changes nothing.
 *
 * It runs the program with the tier, noting the state at seeded position index. Then it replays the run in the
 * interpreter alone, which must come to the same states. If it does not, the status is 99. */
#include <glib.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>

#include "base/report.h"
#include "cli/subcommands.h"
#include "jvmscope/inspect.h"
#include "timeline/snapshot.h"

#define EXIT_DIFFERENT 99

typedef struct Sample {
    VmLimit limit;
    VmStop stop;
    uint64_t hash;
} Sample;

static Sample take_sample(Vm *vm, VmLimit limit) {
    VmStop stop = vm_run(vm, limit);
    return (Sample){limit, stop, inspect_state_hash(vm)};
}

/* The gaps grow with the run, so that one of any length has a few dozen. Some end at a tick, and some at a step. */
static GArray *sample_run(Vm *vm) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    GArray *samples = g_array_new(false, false, sizeof(Sample));
    uint64_t first = vm_progress(vm).clock;
    for (Sample sample = {.stop = VM_PAUSED}; sample.stop == VM_PAUSED;) {
        VmProgress now = vm_progress(vm);
        VmLimit limit = VM_NO_LIMIT;
        limit.clock = now.clock + 1 + (uint64_t)(g_rand_double(random) * (double)(now.clock - first + 20000));
        if (g_rand_boolean(random))
            limit.step = now.steps + 1 + (uint64_t)(g_rand_double(random) * (double)(now.steps + 100) / 2);
        sample = take_sample(vm, limit);
        g_array_append_val(samples, sample);
    }
    return samples;
}

static bool ignore(void *context, Vm *vm, const Event *event) {
    (void)context, (void)vm, (void)event;
    return false;
}

static bool replay_agrees(Vm *vm, const GArray *samples) {
    /* Only the interpreter can report monitors. */
    Observer slow = {EVENT_BIT(EVENT_MONITOR), EVENT_BIT(EVENT_MONITOR), NULL, ignore, NULL};
    vm_attach(vm, &slow);
    bool agrees = true;
    for (guint i = 0; i < samples->len && agrees; i++) {
        Sample compiled = g_array_index(samples, Sample, i), interpreted = take_sample(vm, compiled.limit);
        agrees = interpreted.stop == compiled.stop && interpreted.hash == compiled.hash;
    }
    if (!agrees)
        fprintf(stderr, "the tiers differ at tick %" PRIu64 "\n", vm_progress(vm).clock);
    vm_detach(vm, &slow);
    return agrees;
}

/* An access to a truncated mapped file raises SIGBUS, which the VM turns into an InternalError. */
static void handle_bus_error(int number, siginfo_t *cause, void *) {
    vm_rescue(cause->si_addr);
    signal(number, SIG_DFL);
}

int main(int count, char **words) {
    sigaction(SIGBUS, &(struct sigaction){.sa_sigaction = handle_bus_error, .sa_flags = SA_SIGINFO}, nullptr);
    Options options;
    VmError error;
    options_init(&options);
    if (count < 2 || !options_parse(&options, (Strings){(const char **)words + 2, (size_t)count - 2}, &error))
        return report_message(2, "usage: both_tiers run [OPTIONS] PROGRAM [ARGS]");
    Program *program = cli_prepare(&options);
    if (!program)
        return EXIT_CANNOT_START;
    VmOptions *settings = program_vm_options(program);
    settings->input = INPUT_STREAM;
    settings->write_output = settings->history = settings->object_ids = true;
    Vm *vm = vm_create(settings, &error);
    if (!vm)
        return report_message(EXIT_CANNOT_START, "%s", error.message);
    PagePool *pool = page_pool_create();
    Snapshot start = snapshot_take(pool, vm, (Snapshot){0});
    g_autoptr(GArray) samples = sample_run(vm);
    int status = cli_exit_status(vm, g_array_index(samples, Sample, samples->len - 1).stop);
    snapshot_restore(pool, start, vm);
    if (!replay_agrees(vm, samples))
        status = EXIT_DIFFERENT;
    snapshot_free(pool, start);
    page_pool_destroy(pool);
    vm_destroy(vm);
    program_free(program);
    options_free(&options);
    return status;
}
