/* Measures going back in a long run.
 *
 * Usage: history_bench [BILLIONS_OF_BYTECODES | PROGRAM.java...]. Of other programs it measures only `continue`.
 * Times are the processor's, and the two runs that are compared take turns, so that other work slows both alike.
 */
#include <glib.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "base/report.h"
#include "cli/subcommands.h"
#include "jvmscope/inspect.h"
#include "jvmscope/timeline.h"

#define BYTECODES_IN_A_ROUND 210
#define JUMPS 30
#define STEPS_BACK 10
#define MEGABYTE 1048576.0

static double milliseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static Vm *start(Program *program, bool history) {
    VmOptions *settings = program_vm_options(program);
    settings->history = settings->object_ids = history;
    settings->write_output = false;
    VmError error;
    Vm *vm = vm_create(settings, &error);
    if (!vm)
        exit(report_message(1, "%s", error.message));
    return vm;
}

static void report(const char *what, double value, double target, const char *unit) {
    printf("%-34s %9.1f %-2s  target %6.0f  %s\n", what, value, unit, target, value <= target ? "met" : "MISSED");
}

/* The same program as `run` runs it, which catches up whenever the timeline polls for a key. */
typedef struct Rival {
    Vm *vm;
    double time;
    double last_poll, longest_wait;
} Rival;

static void run_rival(Rival *rival, VmLimit limit) {
    double began = milliseconds();
    vm_run(rival->vm, limit);
    rival->last_poll = milliseconds();
    rival->time += rival->last_poll - began;
}

static bool take_turn(void *context, const MoveProgress *progress) {
    Rival *rival = context;
    if (!rival->vm)
        return false;
    rival->longest_wait = MAX(rival->longest_wait, milliseconds() - rival->last_poll);
    if (progress->clock > vm_progress(rival->vm).clock)
        run_rival(rival, (VmLimit){VM_NEVER, progress->clock, VM_NEVER});
    rival->last_poll = milliseconds();
    return false;
}

/* A breakpoint on main, which is not hit again, with the events that the debugger asks for. */
static bool is_at_breakpoint(void *context, const Method *method, uint32_t pc) {
    (void)context;
    return pc == 0 && g_str_equal(inspect_method(method).name, "main");
}

static bool is_hit(void *context, Vm *vm, const Event *event) {
    (void)vm;
    return event->kind == EVENT_THROW ? event->exception.uncaught : is_at_breakpoint(context, event->code.method, 0);
}

static double slowest_step_back(Timeline *timeline) {
    double slowest = 0;
    for (int i = 0; i < STEPS_BACK; i++) {
        double began = milliseconds();
        timeline_back(timeline, 1);
        slowest = MAX(slowest, milliseconds() - began);
    }
    return slowest;
}

static void measure_jumps(Timeline *timeline, const Vm *vm) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    double steps = (double)vm_progress(vm).steps, jump = 0, back = slowest_step_back(timeline), bytes = 0, heap = 0;
    for (int i = 0; i < JUMPS; i++) {
        double began = milliseconds();
        timeline_goto(timeline, (PositionName){(int64_t)(g_rand_double(random) * steps), 0});
        jump = MAX(jump, milliseconds() - began);
        double stepped = slowest_step_back(timeline);
        back = MAX(back, stepped);
        bytes = MAX(bytes, (double)timeline_extent(timeline).history_bytes);
    }
    for (SpaceId space = 0; space < inspect_space_count(vm); space++)
        heap += (double)inspect_space(vm, space).capacity;
    report("slowest step back", back, 50, "ms");
    report("slowest jump", jump, 500, "ms");
    report("history", bytes / MEGABYTE, 256 + 4 * heap / MEGABYTE, "MB");
}

/* Returns how many times as long `continue` takes as `run`. */
static double measure(const char *source, const char *argument) {
    Options options;
    options_init(&options);
    options.program = source;
    if (argument)
        options_append(&options, &options.vm.arguments, argument);
    Program *program = cli_prepare(&options), *twin = cli_prepare(&options);
    if (!program || !twin)
        exit(1);
    Rival rival = {0};
    Vm *plain = start(twin, false), *vm = start(program, true);
    Timeline *timeline = timeline_create(vm, &(Listener){.poll = take_turn, .context = &rival});
    timeline_goto(timeline, (PositionName){0, 0});
    vm_run(plain, (VmLimit){VM_NEVER, VM_NEVER, 0});

    EventMask events = EVENT_BIT(EVENT_FRAME_PUSH) | EVENT_BIT(EVENT_THROW);
    double began = milliseconds();
    rival = (Rival){.vm = plain, .last_poll = began};
    timeline_find(timeline, FORWARDS, &(Observer){events, events, is_at_breakpoint, is_hit, NULL});
    run_rival(&rival, VM_NO_LIMIT);
    double ratio = (milliseconds() - began - rival.time) / rival.time;
    vm_destroy(g_steal_pointer(&rival.vm));
    g_autofree char *name = g_path_get_basename(source);
    printf("%-18s %5.2f billion bytecodes, %5.0f ms to run; ", name, (double)vm_progress(vm).clock / 1e9, rival.time);
    printf("continue takes %.2f times as long\n", ratio);
    if (argument) {
        report("longest wait for a key to be seen", rival.longest_wait, 100, "ms");
        measure_jumps(timeline, vm);
    }
    timeline_destroy(timeline);
    vm_destroy(vm);
    program_free(program);
    program_free(twin);
    options_free(&options);
    return ratio;
}

int main(int argc, char **argv) {
    double ratio = 1;
    if (argc > 1 && g_str_has_suffix(argv[1], ".java")) {
        for (int i = 1; i < argc; i++)
            ratio *= pow(measure(argv[i], NULL), 1.0 / (argc - 1));
    } else {
        double bytecodes = (argc > 1 ? g_ascii_strtod(argv[1], NULL) : 10) * 1e9;
        g_autofree char *rounds = g_strdup_printf("%.0f", bytecodes / BYTECODES_IN_A_ROUND);
        ratio = measure(SOURCE_DIR "/tests/bench/History.java", rounds);
    }
    report("continue is slower than run by", 100 * (ratio - 1), 15, "%");
    return 0;
}
