#include "debugger/run.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/report.h"
#include "debugger/gc_trace.h"
#include "debugger/heap_summary.h"
#include "debugger/source.h"
#include "screen/display.h"

void run_init(Run *run, const Options *options) {
    *run = (Run){
        .options = options_copy(options),
        .thread_choices = g_array_new(false, false, sizeof(ThreadChoice)),
        .sources = sources_create(),
        .gc_trace = g_new0(GcTrace, 1),
        .heap_summary = g_new0(HeapSummary, 1),
        .reachability = g_new0(Reachability *, 1),
    };
    step_trace_init(&run->step_trace);
}

static void unload(Run *run) {
    if (!run->vm)
        return;
    g_hash_table_remove_all(run->sources);
    g_clear_pointer(run->reachability, reachability_destroy);
    g_array_set_size(run->thread_choices, 0);
    object_list_destroy(run->objects);
    timeline_destroy(g_steal_pointer(&run->timeline));
    vm_destroy(run->vm);
    program_free(run->program);
}

void run_free(Run *run) {
    unload(run);
    step_trace_free(&run->step_trace);
    options_free(&run->options);
    g_array_unref(run->thread_choices);
    g_hash_table_unref(run->sources);
    g_free(run->reachability);
    g_free(run->heap_summary);
    g_free(run->gc_trace);
}

static Vm *create_vm(Program *program, InputSource input, Error *error) {
    VmOptions *options = program_vm_options(program);
    options->input = input;
    options->write_output = false;
    options->history = options->object_ids = true;
    /* Where the cache lies is no part of the program, and is not to show in its heap. */
    if (program_source_set(program))
        options->fixed_entries = MAX(options->fixed_entries, 1);
    VmError vm_error;
    Vm *vm = vm_create(options, &vm_error);
    if (!vm)
        *error = (Error){.message = g_strdup(vm_error.message)};
    return vm;
}

/* Under ulimit -v, two VMs may not fit in the address space. A child process inherits no arena, so it can try whether
 * `program` starts once the current VM is destroyed. If not, the child's error replaces the message of `error`. */
static bool can_start_alone(Program *program, InputSource input, Error *error) {
    VmError *vm_error = mmap(nullptr, sizeof *vm_error, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (vm_error == MAP_FAILED)
        return false;
    pid_t child = fork();
    if (child == 0) {
        if (create_vm(program, input, error))
            _exit(EXIT_SUCCESS);
        g_strlcpy(vm_error->message, error->message, sizeof vm_error->message);
        _exit(EXIT_FAILURE);
    }
    int status;
    bool starts = child > 0 && TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) == child && status == 0;
    if (*vm_error->message) {
        error_free(error);
        error->message = g_strdup(vm_error->message);
    }
    munmap(vm_error, sizeof *vm_error);
    return starts;
}

/* Creates the VM for `program` and unloads the current one. On failure returns NULL, and unloads nothing. */
static Vm *replace_vm(Run *run, Program *program, InputSource input, Error *error) {
    Vm *vm = create_vm(program, input, error);
    if (!vm && !(run->vm && can_start_alone(program, input, error)))
        return nullptr;
    unload(run);
    if (vm)
        return vm;
    error_free(error);
    vm = create_vm(program, input, error);
    if (!vm) {
        display_close();
        exit(report_message(EXIT_CANNOT_START, "%s", error->message));
    }
    return vm;
}

bool run_load(Run *run, const Options *options, InputSource input, Error *error) {
    /* A recording needs to know where the clock started. */
    int64_t start_time = options->vm.start_time_ms ? options->vm.start_time_ms : g_get_real_time() / 1000;
    Program *program = program_prepare(options, error);
    if (program)
        program_vm_options(program)->start_time_ms = start_time;
    Vm *vm = program ? replace_vm(run, program, input, error) : NULL;
    if (!vm) {
        if (program)
            program_free(program);
        return false;
    }
    Options copy = options_copy(options);
    options_free(&run->options);
    run->options = copy;
    run->options.vm.start_time_ms = start_time;
    run->program = program;
    run->vm = vm;
    run->history_number++;
    run->position = (Position){};
    run->objects = object_list_create();
    return true;
}

Reachability *run_get_reachability(const Run *run) {
    if (!*run->reachability)
        *run->reachability = reachability_create(run->vm, REACH_BUDGET);
    return *run->reachability;
}

void run_update_position(Run *run) {
    g_clear_pointer(run->reachability, reachability_destroy);
    run->position = timeline_position(run->timeline);
    object_list_update(run->objects, run->vm);
    run->heap_summary->is_fresh = false;
}

const EventRecord *run_get_stop_event(const Run *run) {
    return run->position.stop == VM_AT_STOP_EVENT ? &run->step_trace.latest : NULL;
}

char *run_get_console_text(const Run *run) {
    Bytes text = inspect_console(run->vm).text;
    return g_strchomp(text_format("%.*s", (int)text.size, text.size ? (const char *)text.data : ""));
}
