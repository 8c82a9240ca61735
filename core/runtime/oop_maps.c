#include "runtime/oop_maps.h"

#include <stdlib.h>

#include "classfile/typeflow.h"

/* In the units of typeflow_cost. */
#define MAX_TYPE_FLOW_COST ((uint64_t)1 << 30)

/* Ids are never used again, so the table may be mostly empty. Those pages are left untouched. */
static bool ensure_capacity(Vm *vm, const Method *method) {
    if (method->id < vm->type_flow_capacity)
        return true;
    uint32_t capacity = vm->state->method_count * 2;
    TypeFlow **type_flows = calloc(capacity, sizeof(TypeFlow *));
    if (!type_flows)
        return false;
    for (uint32_t i = 0; i < vm->type_flow_capacity; i++) {
        if (vm->type_flows[i])
            type_flows[i] = vm->type_flows[i];
    }
    free(vm->type_flows);
    vm->type_flows = type_flows;
    vm->type_flow_capacity = capacity;
    return true;
}

TypeFlow *method_get_type_flow(Vm *vm, const Method *method) {
    if (vm->type_flow_cost > MAX_TYPE_FLOW_COST || !ensure_capacity(vm, method))
        return NULL;
    TypeFlow **entry = &vm->type_flows[method->id];
    if (!*entry && (*entry = typeflow_analyze(method->owner->file, method->info)))
        vm->type_flow_cost += typeflow_cost(*entry);
    return *entry;
}

const uint8_t *method_kinds(Vm *vm, const Method *method, uint16_t context, uint32_t pc) {
    TypeFlow *flow = method_get_type_flow(vm, method);
    if (!flow)
        return NULL;
    vm->type_flow_cost -= typeflow_cost(flow);
    const uint8_t *kinds = typeflow_kinds(flow, context, pc);
    vm->type_flow_cost += typeflow_cost(flow);
    return vm->type_flow_cost > MAX_TYPE_FLOW_COST ? NULL : kinds;
}

void oop_maps_fail(Vm *vm) {
    host_fail(vm->host, "the program's methods take too much memory to analyse");
}

static void invalidate_method(Vm *vm, uint32_t id) {
    if (id >= vm->type_flow_capacity || !vm->type_flows[id])
        return;
    vm->type_flow_cost -= typeflow_cost(vm->type_flows[id]);
    typeflow_free(vm->type_flows[id]);
    vm->type_flows[id] = NULL;
}

void oop_maps_invalidate_class(Vm *vm, const Class *type) {
    for (uint32_t i = 0; i < type->method_count; i++)
        invalidate_method(vm, type->methods[i].id);
}

void oop_maps_invalidate_all(Vm *vm) {
    for (uint32_t id = 0; id < vm->type_flow_capacity; id++)
        invalidate_method(vm, id);
}
