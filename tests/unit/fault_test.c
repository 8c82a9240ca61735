/* What goes wrong inside the VM ends its run with a message, and leaves the process alone. */
#include <criterion/criterion.h>
#include <signal.h>

#include "runtime/vm_state.h"
#include "support/jdk.h"

static void on_fault(int number, siginfo_t *cause, void *context) {
    (void)number, (void)context;
    vm_rescue(cause->si_addr);
    abort();
}

static bool follow_null(void *context, Vm *vm, const Event *event) {
    (void)context, (void)event;
    return ((volatile const Object *)object_at(vm->arena, 0))->length != 0;
}

static bool exhaust_metadata(void *context, Vm *vm, const Event *event) {
    (void)context, (void)event;
    MetadataAllocator *metadata = vm->host->metadata;
    return metadata_allocate(metadata, (size_t)(metadata->end - metadata->top) + 1) != NULL;
}

static bool exhaust_scratch(void *context, Vm *vm, const Event *event) {
    (void)context, (void)event;
    return host_scratch(vm->host, (size_t)3 << 30) != NULL;
}

static void expect_failure(bool (*notify)(void *context, Vm *vm, const Event *event), const char *words) {
    VmOptions options = vm_default_options();
    options.java_home = test_jdk_home();
    options.class_path = ".";
    options.main_class = "Absent";
    VmError error;
    Vm *vm = vm_create(&options, &error);
    cr_assert(vm, "%s", error.message);
    Observer observer = {.library_events = EVENT_BIT(EVENT_INSTRUCTION), .notify = notify};
    vm_attach(vm, &observer);
    cr_assert_eq(vm_run(vm, VM_NO_LIMIT), VM_FAILED);
    cr_expect(strstr(vm_failure(vm), words), "%s", vm_failure(vm));
    vm_destroy(vm);
}

Test(fault, in_the_arena_is_called_a_bug) {
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO}, NULL);
    expect_failure(follow_null, "a bug in jvmscope");
}

Test(fault, of_a_full_store_is_named) {
    expect_failure(exhaust_metadata, "used up the memory");
}

Test(fault, of_a_greedy_tick_is_named) {
    expect_failure(exhaust_scratch, "needs more memory");
}
