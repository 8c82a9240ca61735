/* The JNI functions for direct buffers.
 *
 * Native code runs in another process, so a buffer's memory exists twice. No Java code runs while C does, and so the
 * two copies act as one if the changes are copied at each transition. A third copy, the baseline, holds what
 * both had at the last transition, and shows which side has changed a byte. */
#include "host/native_process.h"
#include "jdk/natives/addresses.h"
#include "jni/jni.h"

/* A block of direct memory or a mapped file, and its counterpart in the native process. */
typedef struct SharedRegion {
    struct SharedRegion *next;
    AddressRange range;
    uint64_t native_address, baseline_address;
    /* For memory that C allocated: a weak reference to the buffer to which all others over it are attached. */
    Slot owner;
    bool is_writable;
    bool is_faulted; /* its file has been truncated */
} SharedRegion;

static SharedRegion *find_region(Vm *vm, uint64_t address, uint64_t size, bool is_native_address) {
    for (SharedRegion *region = jni_state(vm)->shared_regions; region; region = region->next) {
        uint64_t start = is_native_address ? region->native_address : region->range.address;
        if (range_contains(start, start + region->range.size, address, size))
            return region;
    }
    return nullptr;
}

static SharedRegion *add_region(Vm *vm, SharedRegion initial) {
    SharedRegion *region = metadata_allocate(vm->host->metadata, sizeof *region);
    *region = initial;
    region->next = jni_state(vm)->shared_regions;
    return jni_state(vm)->shared_regions = region;
}

/* ---- Copying changes ---- */

/* Throws if the bytes are beyond the end of a mapped file. */
static uint8_t *access_region(Vm *vm, SharedRegion *region, uint64_t offset, uint64_t size, bool to_write) {
    region->is_faulted = true;
    /* A first read turns a fault into an exception here, where `is_faulted` keeps it from being thrown again. */
    uint8_t *memory = memory_at(vm, (int64_t)(region->range.address + offset), (int64_t)size, to_write);
    if (size > 0)
        (void)*(volatile uint8_t *)(memory + size - 1);
    region->is_faulted = false;
    return memory;
}

static void copy_to_native(Vm *vm, SharedRegion *region) {
    const uint8_t *memory = access_region(vm, region, 0, region->range.size, false);
    native_process_write_changes(vm->host, region->native_address, (Bytes){memory, region->range.size},
                                 arena_at(vm->arena, region->baseline_address));
}

static void copy_from_native(Vm *vm, SharedRegion *region) {
    uint8_t *baseline = arena_at(vm->arena, region->baseline_address);
    Bytes whole = {baseline, region->range.size};
    for (NativeChange change = {}; native_process_read_change(vm->host, region->native_address, whole, &change);) {
        uint8_t *memory = access_region(vm, region, change.offset, change.size, true);
        for (uint64_t i = 0; i < change.size; i++) {
            if (change.bytes[i] != baseline[change.offset + i])
                memory[i] = baseline[change.offset + i] = change.bytes[i];
        }
        memory_commit_write(vm, (int64_t)(region->range.address + change.offset), (int64_t)change.size);
    }
}

static Ref get_owner(Vm *vm, const SharedRegion *region) {
    return jni_any(&(Request){.vm = vm}, region->owner);
}

static void delete_owner(Vm *vm, SharedRegion *region) {
    jni_delete_reference(
        &(Request){.vm = vm, .function = &jni_functions[FUNCTION_DeleteWeakGlobalRef], .values = &region->owner});
}

/* The block of direct memory or the mapped file that contains `address`; its size is 0 if there is none. */
static AddressRange get_allocation(Vm *vm, uint64_t address, bool *is_writable) {
    *is_writable = true;
    if (address >= MAPPING_BASE_ADDRESS)
        return mapping_get_range(vm->host, address, is_writable);
    uint64_t start = direct_find_block(vm->direct, address);
    return (AddressRange){start, direct_get_block_size(vm->direct, start)};
}

static bool is_region_live(Vm *vm, const SharedRegion *region) {
    return region->owner.j ? get_owner(vm, region) != 0 : get_allocation(vm, region->range.address, &(bool){}).size > 0;
}

static void free_region(Vm *vm, SharedRegion *region) {
    if (region->owner.j) {
        delete_owner(vm, region);
        direct_free(vm->direct, region->range.address);
    } else {
        jni_send_command(vm, MESSAGE_FREE, (int64_t)(region->native_address - region->range.address % ARENA_PAGE), "");
    }
    direct_free(vm->direct, region->baseline_address);
    metadata_free(vm->host->metadata, region, sizeof *region);
}

void jni_copy_buffers_to_native(Vm *vm) {
    for (SharedRegion **link = &jni_state(vm)->shared_regions, *region; (region = *link);) {
        if (!is_region_live(vm, region)) {
            *link = region->next;
            free_region(vm, region);
            continue;
        }
        if (!region->is_faulted)
            copy_to_native(vm, region);
        link = &region->next;
    }
}

void jni_copy_buffers_from_native(Vm *vm) {
    for (SharedRegion *region = jni_state(vm)->shared_regions; region; region = region->next) {
        if (region->is_writable && !region->is_faulted && is_region_live(vm, region))
            copy_from_native(vm, region);
    }
}

/* ---- The functions ---- */

/* Null unless argument 0 is a direct buffer. */
static Ref get_direct_buffer(const Request *request) {
    const Class *type = well_known_class(request->vm, WK_DirectBuffer);
    Ref buffer = jni_any(request, request->values[0]);
    return buffer && object_is_instance(request->vm, buffer, type) ? buffer : 0;
}

Slot jni_get_buffer_capacity(Request *request) {
    Ref buffer = get_direct_buffer(request);
    return slot_long(buffer ? well_known_get(request->vm, buffer, WK_Buffer_capacity).i : -1);
}

/* The whole allocation is shared, so that the addresses of a buffer's slices keep their distances. */
static SharedRegion *share_allocation(Vm *vm, uint64_t address) {
    SharedRegion region = {};
    region.range = get_allocation(vm, address, &region.is_writable);
    if (region.range.size == 0)
        return nullptr;
    uint64_t page_offset = region.range.address % ARENA_PAGE;
    region.baseline_address = memory_allocate(vm, region.range.size);
    uint64_t page =
        (uint64_t)jni_send_command(vm, MESSAGE_ALLOCATE, (int64_t)(page_offset + region.range.size), "")->values[0].j;
    region.native_address = page + page_offset;
    return add_region(vm, region);
}

Slot jni_get_buffer_address(Request *request) {
    Vm *vm = request->vm;
    Ref buffer = get_direct_buffer(request);
    uint64_t address = buffer ? (uint64_t)well_known_get(vm, buffer, WK_Buffer_address).j : 0;
    uint64_t size = buffer && jni_get_buffer_capacity(request).j > 0;
    const SharedRegion *region = find_region(vm, address, size, false);
    if (!region)
        region = share_allocation(vm, address);
    return slot_long(region ? (int64_t)(region->native_address + (address - region->range.address)) : 0);
}

/* Returns the program's address for C's memory, which stays shared at least as long as `buffer` lives. */
static uint64_t share_native_memory(Request *request, Ref buffer, uint64_t native_address, uint64_t size) {
    Vm *vm = request->vm;
    SharedRegion *region = find_region(vm, native_address, size, true);
    if (!region) {
        AddressRange range = {memory_allocate(vm, size), size};
        region = add_region(vm, (SharedRegion){.range = range,
                                               .native_address = native_address,
                                               .baseline_address = memory_allocate(vm, size),
                                               .owner = jni_reference(vm, 'W', buffer),
                                               .is_writable = true});
        copy_from_native(vm, region);
    } else if (region->owner.j && get_owner(vm, region)) {
        jni_local(request, get_owner(vm, region)); /* keeps it alive while the constructor runs */
    } else if (region->owner.j) {
        delete_owner(vm, region);
        region->owner = jni_reference(vm, 'W', buffer);
    }
    return region->range.address + (native_address - region->native_address);
}

Slot jni_new_buffer(Request *request) {
    Vm *vm = request->vm;
    Ref *buffer = &native_roots(vm)[JNI_NEW_OBJECT];
    uint64_t native_address = (uint64_t)request->values[0].j, capacity = (uint64_t)request->values[1].j;
    if (request->has_called) {
        const SharedRegion *region =
            find_region(vm, (uint64_t)well_known_get(vm, *buffer, WK_Buffer_address).j, capacity, false);
        if (region && get_owner(vm, region) != *buffer)
            well_known_put(vm, *buffer, WK_DirectByteBuffer_att, slot_ref(get_owner(vm, region)));
        return jni_local(request, *buffer);
    }
    Method *constructor = memory_get_buffer_constructor(vm);
    *buffer = object_new(vm, constructor->owner);
    /* The constructor rejects a capacity that is out of range. */
    bool has_memory = native_address && capacity <= INT32_MAX;
    uint64_t address = has_memory ? share_native_memory(request, *buffer, native_address, capacity) : 0;
    Slot args[5] = {slot_ref(*buffer), slot_long((int64_t)address), SLOT_VOID, request->values[1]};
    jni_call_java(request, constructor, args);
}
