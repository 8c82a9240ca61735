#include "interpreter/call_profile.h"

#include <stdlib.h>

constexpr size_t INITIAL_CAPACITY = 8192;

typedef struct CallProfileTable {
    size_t capacity, count;
    CallProfile calls[];
} CallProfileTable;

static size_t hash_address(const void *address) {
    return ((uintptr_t)address * UINT64_C(0x9e3779b97f4a7c15)) >> 32;
}

static CallProfile *find_bucket(CallProfileTable *table, const uint8_t *site) {
    size_t mask = table->capacity - 1, i = hash_address(site) & mask;
    while (table->calls[i].site && table->calls[i].site != site)
        i = (i + 1) & mask;
    return &table->calls[i];
}

static void grow_table(Vm *vm) {
    CallProfileTable *old = vm->call_profiles;
    size_t capacity = old ? old->capacity * 2 : INITIAL_CAPACITY;
    CallProfileTable *table = calloc(1, sizeof *table + capacity * sizeof(CallProfile));
    if (!table)
        host_fail(vm->host, "this computer has no more memory to give");
    table->capacity = capacity;
    for (size_t i = 0; old && i < old->capacity; i++) {
        if (old->calls[i].site)
            *find_bucket(table, old->calls[i].site) = old->calls[i];
    }
    table->count = old ? old->count : 0;
    vm->call_profiles = table;
    free(old);
}

/* `first` is dereferenced only while it is certain to be loaded. */
static bool select_same_method(const Vm *vm, const Class *first, const Class *receiver, Method *resolved) {
    return !vm->code_is_stale && !class_is_interface(resolved->owner) && class_extends(first, resolved->owner) &&
           method_selected(first, resolved) == method_selected(receiver, resolved);
}

void call_profile_record(Vm *vm, const uint8_t *site, Class *receiver, Method *resolved) {
    if (vm->options->interpret_only)
        return;
    if (!vm->call_profiles || vm->call_profiles->count * 4 >= vm->call_profiles->capacity * 3)
        grow_table(vm);
    CallProfile *call = find_bucket(vm->call_profiles, site);
    vm->call_profiles->count += !call->site;
    call->site = site;
    if (!call->receiver)
        call->receiver = receiver;
    if (receiver && receiver != call->receiver && call->morphism != CALL_MEGAMORPHIC)
        call->morphism =
            select_same_method(vm, call->receiver, receiver, resolved) ? CALL_SINGLE_TARGET : CALL_MEGAMORPHIC;
}

const CallProfile *call_profile_find(const Vm *vm, const uint8_t *site) {
    const CallProfile *call = vm->call_profiles ? find_bucket(vm->call_profiles, site) : nullptr;
    return call && call->site ? call : nullptr;
}

static const Class **find_in_class_set(const Class **set, size_t mask, const Class *type) {
    size_t i = hash_address(type) & mask;
    while (set[i] && set[i] != type)
        i = (i + 1) & mask;
    return &set[i];
}

void call_profile_clear_unloaded_receivers(Vm *vm) {
    size_t count = 1;
    for (const Loader *loader = vm->state->boot_loader; loader; loader = loader->next) {
        for (const Class *type = loader->classes; type; type = type->next)
            count++;
    }
    size_t mask = SIZE_MAX >> __builtin_clzll(2 * count);
    const Class **loaded = host_scratch(vm->host, (mask + 1) * sizeof(Class *));
    for (const Loader *loader = vm->state->boot_loader; loader; loader = loader->next) {
        for (const Class *type = loader->classes; type; type = type->next)
            *find_in_class_set(loaded, mask, type) = type;
    }
    for (size_t i = 0; vm->call_profiles && i < vm->call_profiles->capacity; i++) {
        CallProfile *call = &vm->call_profiles->calls[i];
        if (call->receiver)
            call->receiver = (Class *)*find_in_class_set(loaded, mask, call->receiver);
    }
    host_free_scratch(vm->host);
}
