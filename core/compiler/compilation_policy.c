#include "compiler/compilation_policy.h"

#include "compiler/escape_analysis.h"
#include "host/io.h"

/* HotSpot's columns: milliseconds, the compile ID, % for on-stack replacement, and s for a synchronized method. */
static void print_compilation(Vm *vm, const Method *method, bool is_backedge) {
    const char *line =
        host_format(vm->host, "%7.0f %4u %c%c      %s::%s (%u bytes)\n", vm_uptime(vm) * 1000, vm->state->hot_count,
                    is_backedge ? '%' : ' ', method->access & ACC_SYNCHRONIZED ? 's' : ' ',
                    class_java_name(vm, method->owner), method->name, method->info->code_length);
    io_write_output(vm->host, 1, (Bytes){(const uint8_t *)line, strlen(line)});
}

void compilation_policy_handle_counter_overflow(Vm *vm, Method *method, bool is_backedge) {
    method->is_hot = true;
    method->is_compiled = !vm->options->interpret_only;
    vm->state->hot_count++;
    if (vm->options->escape_analysis)
        escape_analysis_mark_sites(vm, method);
    if (method->is_compiled && host_is_event_enabled(vm->host, EVENT_COMPILE))
        host_report_trace_event(vm->host, &(Event){.kind = EVENT_COMPILE, .code = {.method = method}});
    if (method->is_compiled && vm->options->print_compilation)
        print_compilation(vm, method, is_backedge);
}
