/* What the verifier accepts is run, in both tiers and through collections, and never harms the VM.
 *
 * The library boots once. Each input starts from a snapshot of Runner.java, just before it reads the class. */
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>

#include "jvmscope/inspect.h"
#include "support/class_check.h"
#include "support/jdk.h"
#include "timeline/snapshot.h"

#define TICKS_ALLOWED 60000

static Vm *vm;
static PagePool *pages;
static Snapshot ready;

static bool is_ready(void *context, Vm *running, const Event *event) {
    (void)context, (void)running;
    MethodView method = inspect_method(event->code.method);
    return g_str_equal(method.name, "ready");
}

static void boot(void) {
    VmOptions options = vm_default_options();
    options.java_home = test_jdk_home();
    options.class_path = ".";
    options.main_class = "Runner";
    options.start_time_ms = 1;
    options.compile_threshold = 2;
    options.heap.collect_at_every_allocation = true;
    options.heap.max_size = options.heap.initial_size = 8 << 20;
    VmError error;
    vm = vm_create(&options, &error);
    Observer observer = {.user_events = EVENT_BIT(EVENT_FRAME_PUSH), .notify = is_ready};
    if (!vm)
        g_error("%s", error.message);
    vm_attach(vm, &observer);
    if (vm_run(vm, VM_NO_LIMIT) != VM_PAUSED)
        g_error("Runner did not get ready");
    vm_detach(vm, &observer);
    pages = page_pool_create();
    ready = snapshot_take(pages, vm, (Snapshot){0});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ClassError error;
    if (!vm)
        boot();
    if (!class_check((Bytes){data, size}, &error))
        return 0;
    if (!g_file_set_contents_full("input", (const char *)data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL))
        abort();
    snapshot_restore(pages, ready, vm);
    if (vm_run(vm, (VmLimit){VM_NEVER, vm_progress(vm).clock + TICKS_ALLOWED, VM_NEVER}) == VM_FAILED)
        g_error("%s", vm_failure(vm));
    /* This visits every slot and every object, by the types that the collector goes by. */
    inspect_state_hash(vm);
    return 0;
}
