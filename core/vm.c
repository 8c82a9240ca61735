/* Puts the parts of the VM together. */
#include <stdlib.h>

#include "compiler/compiler.h"
#include "host/direct.h"
#include "host/fault.h"
#include "host/io.h"
#include "host/usage.h"
#include "jdk/jimage.h"
#include "jdk/natives/addresses.h"
#include "jdk/profile.h"
#include "jni/jni.h"
#include "runtime/frame.h"
#include "runtime/loader.h"
#include "runtime/oop_maps.h"
#include "runtime/roots.h"
#include "runtime/vm_procedure.h"

#define KILO ((uint64_t)1024)
#define MEGA (KILO * KILO)

/* The guard, and what the regions lose to their alignment. */
#define ARENA_SLACK (64 * MEGA)

VmOptions vm_default_options(void) {
    return (VmOptions){
        .heap = {.new_ratio = 2,
                 .survivor_ratio = 8,
                 .max_tenuring_threshold = 15,
                 .target_survivor_ratio = 50,
                 .soft_ms_per_mb = 1000,
                 .min_free_ratio = 40,
                 .max_free_ratio = 70},
        .enable_contended = true,
        .restrict_contended = true,
        .contended_padding_width = 128,
        .max_trace_depth = 1024,
        .explain_null = true,
        .stack_size = MEGA,
        .stack_budget = 16 * KILO * MEGA,
        .metaspace_size = 21 * MEGA,
        .perm_size = 21248 * KILO,
        .max_perm_size = 82 * MEGA,
        .compile_threshold = 60,
    };
}

static bool concerns_user_class(const Event *event) {
    return event->kind >= EVENT_LOAD && event->kind <= EVENT_UNLOAD && event->load.type->is_user;
}

static void attribute(Vm *vm, Event *event) {
    const Frame *frame = vm->thread->top;
    while (frame && (frame->method->flags & METHOD_VM_PROCEDURE))
        frame = frame->caller;
    event->thread = vm->thread;
    event->by_user |= (frame && (frame->method->flags & METHOD_USER)) || concerns_user_class(event) ||
                      event->kind == EVENT_GC || event->kind == EVENT_SWITCH || event->kind == EVENT_OUTPUT;
}

/* Under a ulimit, the metadata region and the stacks share half of what the other regions leave, and the rest of the
 * process has the other half. Returns the size of the metadata region. */
static size_t fit_to_allowance(VmOptions *options, size_t others) {
    uint64_t allowance = arena_get_address_space_limit(), share = allowance > others ? (allowance - others) / 4 : 0;
    share = align_up(share + 1, 2 * MEGA);
    if (options->stack_budget > share)
        options->stack_budget = share;
    return share < METADATA_REGION_MIN_SIZE ? METADATA_REGION_MIN_SIZE
           : share < METADATA_REGION_SIZE   ? share
                                            : METADATA_REGION_SIZE;
}

static bool create_arena(Vm *vm, VmOptions *options, VmError *error) {
    size_t heap_size = heap_get_reservation(&options->heap, error);
    if (!heap_size)
        return false;
    size_t size = heap_size + direct_get_reservation(options) +
                  vm->boot_source.ops->get_reservation(options->java_home) + ARENA_SLACK;
    size_t metadata_size = fit_to_allowance(options, size);
    size += metadata_size + options->stack_budget;
    Host *host = vm->host;
    host->arena = vm->arena = arena_create(size);
    /* The metadata region comes first, so that an offset in it fits an object's 32-bit class word. */
    void *region = vm->arena ? arena_add_region(vm->arena, metadata_size) : NULL;
    if (region) {
        arena_request_large_pages(region, metadata_size);
        host->metadata = metadata_allocator_create(region, metadata_size);
        vm->state = metadata_allocate(host->metadata, sizeof(VmState));
        host->progress = &vm->state->progress;
        vm->heap = heap_create(host);
        vm->direct = vm->heap ? direct_create(host) : NULL;
        vm->state->scheduler.stacks_top = vm->direct ? arena_add_region(vm->arena, options->stack_budget) : NULL;
    }
    if (!region || !vm->state->scheduler.stacks_top)
        return vm_error_set(error, "the system refuses %zu MB of address space; raise ulimit -v, or lower -Xmx",
                            (size_t)(size / MEGA));
    vm->state->scheduler.stacks_end = vm->state->scheduler.stacks_top + options->stack_budget;
    return true;
}

/* What is done before there is a frame to run Java code in. */
static bool create_vm_state(Vm *vm, VmError *error) {
    VmState *vm_state = vm->state;
    if (_setjmp(vm->host->abort_target))
        return vm_error_set(error, "%s",
                            *vm_failure(vm) ? vm_failure(vm) : "the heap is too small for the JDK to start");
    vm_state->start_time = io_now(vm->host);
    vm_state->hash_state = vm->options->seed;
    vm_state->scheduler.random = ~vm->options->seed;
    metaspace_create(vm);
    heap_log_start(vm->heap, vm->host);
    loader_create_boot(vm);
    thread_create_main(vm);
    class_load_first(vm);
    procedures_create(vm);
    vm->thread->top->method = procedure_method(vm, PROCEDURE_thread);
    out_of_memory_prepare(vm);
    return true;
}

static bool boot(Vm *vm, VmOptions *options, JdkProfile *profile, VmError *error) {
    BootClassSource *source = &vm->boot_source;
    source->ops = &jimage_source_ops;
    if (!create_arena(vm, options, error) || !io_create(vm->host, error) ||
        !source->ops->open(source, vm->host, options->java_home, error) || !jdk_select_profile(profile, source, error))
        return false;
    vm->profile = profile;
    if (!natives_install(vm))
        return vm_error_set(error, "out of memory");
    vm->heap_client = roots_heap_client(vm);
    if (!create_vm_state(vm, error))
        return false;
    VmStop stop = vm_run(vm, VM_NO_LIMIT);
    return stop == VM_PAUSED ||
           vm_error_set(error, "%s", stop == VM_FAILED ? vm_failure(vm) : "the JDK failed to start");
}

Vm *vm_create(const VmOptions *options, VmError *error) {
    struct {
        Vm vm;
        Host host;
        VmOptions options;
        JdkProfile profile;
    } *whole = calloc(1, sizeof *whole);
    if (!whole) {
        vm_error_set(error, "out of memory");
        return NULL;
    }
    Vm *vm = &whole->vm;
    whole->options = *options;
    whole->host = (Host){.vm = vm, .options = &whole->options, .attribute = attribute, .limit = VM_NO_LIMIT};
    whole->host.scratch_for_heap = 8 * whole->options.heap.max_size;
    whole->host.throw_mapping_fault = memory_throw_mapping_fault;
    vm->host = &whole->host;
    vm->options = &whole->options;
    vm->user_native = jni_native_method;
    compiler_initialize(vm);
    if (boot(vm, &whole->options, &whole->profile, error))
        return vm;
    vm_destroy(vm);
    return NULL;
}

void vm_destroy(Vm *vm) {
    if (!vm)
        return;
    compiler_destroy(vm);
    oop_maps_invalidate_all(vm);
    free(vm->type_flows);
    free(vm->natives);
    host_free_scratch(vm->host);
    if (vm->host->io)
        io_destroy(vm->host);
    arena_destroy(vm->arena);
    free(vm);
}

void vm_live_ranges(const Vm *vm, RangeVisitor *visit, void *context) {
    metadata_live_ranges(vm->host->metadata, visit, context);
    heap_live_ranges(vm->heap, visit, context);
    direct_live_ranges(vm->direct, visit, context);
    for (const Thread *thread = vm->state->scheduler.threads; thread; thread = thread->next) {
        const Slot *end = frame_stack(thread->top) + thread->top->sp;
        visit(context, thread->stack, (size_t)(end - thread->stack) * sizeof(Slot));
    }
}

void vm_restored(Vm *vm) {
    vm->thread = vm->state->scheduler.current;
    vm->well_known = (WellKnownCache){};
    host_free_scratch(vm->host);
    oop_maps_invalidate_all(vm);
    vm->code_is_stale = true;
}

void vm_attach(Vm *vm, const Observer *observer) {
    host_attach(vm->host, observer);
    vm->code_is_stale |= observer->watches != NULL;
}

void vm_detach(Vm *vm, const Observer *observer) {
    host_detach(vm->host, observer);
    vm->code_is_stale |= observer->watches != NULL;
}

VmProgress vm_progress(const Vm *vm) {
    return vm->state->progress;
}

uint64_t vm_position_index(const Vm *vm) {
    return host_position_index(vm->host);
}

int vm_exit_status(const Vm *vm) {
    return vm->state->exit_status;
}

int vm_output_error(const Vm *vm) {
    return io_get_output_error(vm->host);
}

FileUsage vm_get_file_usage(const Vm *vm) {
    return usage_get(vm->host);
}

void vm_rescue(const void *address) {
    fault_rescue(address);
}

const char *vm_failure(const Vm *vm) {
    return vm->host->failure.message;
}

void vm_feed_input(Vm *vm, Bytes text) {
    io_feed_input(vm->host, text);
}
