/* Checked conversions from the arguments of a native to memory. Each throws if its argument is invalid. */
#pragma once

#include "host/mappings.h"
#include "jdk/natives/natives.h"
#include "runtime/platform_strings.h"

void *memory_outside_direct(Vm *vm, uint64_t address, uint64_t size, bool to_write);

/* A native address: of direct memory, of a mapped file or, only to read, of the module image. With `to_write`,
 * call memory_commit_write after writing. */
static inline void *memory_at(Vm *vm, int64_t address, int64_t size, bool to_write) {
    if (direct_contains(vm->direct, (uint64_t)address, (uint64_t)size))
        return arena_at(vm->arena, (uint64_t)address);
    return memory_outside_direct(vm, (uint64_t)address, (uint64_t)size, to_write);
}

static inline void memory_commit_write(Vm *vm, int64_t address, int64_t size) {
    if ((uint64_t)address >= MAPPING_BASE_ADDRESS)
        mapping_commit_write(vm->host, (uint64_t)address, (uint64_t)size);
}

/* For Host.throw_mapping_fault. */
[[noreturn]] void memory_throw_mapping_fault(Vm *vm);

static inline Bytes memory_bytes(Vm *vm, int64_t address, int64_t size) {
    return (Bytes){memory_at(vm, address, size, false), (size_t)size};
}

/* A C string in direct memory. */
const char *memory_text(Vm *vm, int64_t address);

/* Part of a byte array, which may be null. */
uint8_t *memory_of_array(Vm *vm, Ref array, int32_t offset, int32_t length);

/* New direct memory, or OutOfMemoryError. */
uint64_t memory_allocate(Vm *vm, uint64_t size);

/* Initializes DirectByteBuffer, and returns its constructor that takes an address and a capacity. */
Method *memory_get_buffer_constructor(Vm *vm);

/* Calls the constructor of a new DirectByteBuffer, which is left in the native's first root, and goes on in `phase`. */
_Noreturn void memory_wrap(Vm *vm, int phase, uint64_t address, uint64_t size);

/* A byte array with the bytes of a C string. */
Ref bytes_from_text(Vm *vm, const char *text);

/* A String[] of texts in the platform's charset, in which NULL becomes null. */
Ref strings_from_texts(Vm *vm, const char *const *texts, size_t count);
