/* The trace events for what an instruction reads outside its frame. While an event is not enabled, reporting it costs
 * one test of the event mask. */
#pragma once

#include "runtime/vm_state.h"

static inline bool is_read_observed(const Vm *vm, EventKind kind) {
    return __builtin_expect(host_is_event_enabled(vm->host, kind), false);
}

/* `holder` is the instance or, for a static field, the mirror of its class. */
static inline void report_field_read(Vm *vm, Ref holder, const Field *field, Slot value) {
    if (is_read_observed(vm, EVENT_FIELD_READ))
        host_report_trace_event(vm->host, &(Event){.kind = EVENT_FIELD_READ, .read = {holder, field, 0, value}});
}

static inline void report_array_read(Vm *vm, Ref array, int32_t index, Slot value) {
    if (is_read_observed(vm, EVENT_ARRAY_READ))
        host_report_trace_event(vm->host, &(Event){.kind = EVENT_ARRAY_READ, .read = {array, nullptr, index, value}});
}

static inline void report_header_read(Vm *vm, Ref object) {
    if (is_read_observed(vm, EVENT_HEADER_READ))
        host_report_trace_event(vm->host, &(Event){.kind = EVENT_HEADER_READ, .read.object = object});
}

static inline void report_pool_read(Vm *vm, const Class *owner, uint16_t index) {
    if (is_read_observed(vm, EVENT_POOL_READ))
        host_report_trace_event(vm->host, &(Event){.kind = EVENT_POOL_READ, .resolve = {owner, index}});
}
