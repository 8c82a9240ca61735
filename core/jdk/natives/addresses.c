#include "jdk/natives/addresses.h"

#include <inttypes.h>

static _Noreturn void throw_bad_address(Vm *vm, uint64_t address, uint64_t size) {
    throw_new(vm, "java/lang/InternalError",
              "a fault occurred in an unsafe memory access: %" PRIu64 " bytes at address 0x%" PRIx64
              " are not in allocated memory",
              size, address);
}

void memory_throw_mapping_fault(Vm *vm) {
    throw_new(vm, "java/lang/InternalError", "a fault occurred in an unsafe memory access operation");
}

void *memory_outside_direct(Vm *vm, uint64_t address, uint64_t size, bool to_write) {
    Bytes image = vm->boot_source.mapping;
    uint64_t start = arena_offset(vm->arena, image.data);
    if (size == 0)
        return arena_at(vm->arena, start);
    void *mapped = mapping_access(vm->host, address, size, to_write);
    if (mapped)
        return mapped;
    if (to_write || !range_contains(start, start + image.size, address, size))
        throw_bad_address(vm, address, size);
    return arena_at(vm->arena, address);
}

const char *memory_text(Vm *vm, int64_t address) {
    if (!direct_contains(vm->direct, (uint64_t)address, 1))
        throw_bad_address(vm, (uint64_t)address, 1);
    const char *text = arena_at(vm->arena, (uint64_t)address);
    uint64_t rest = vm->direct->top - (uint64_t)address;
    if (!memchr(text, '\0', rest))
        throw_bad_address(vm, (uint64_t)address, rest + 1);
    return text;
}

uint8_t *memory_of_array(Vm *vm, Ref array, int32_t offset, int32_t length) {
    int32_t capacity = array_length(vm, require_non_null(vm, array));
    if (offset < 0 || length < 0 || length > capacity - offset)
        throw_new(vm, "java/lang/IndexOutOfBoundsException", NULL);
    return (uint8_t *)array_data(vm, array) + offset;
}

uint64_t memory_allocate(Vm *vm, uint64_t size) {
    uint64_t address = direct_allocate(vm->direct, size);
    if (!address)
        throw_new(vm, "java/lang/OutOfMemoryError", "Unable to allocate %" PRIu64 " bytes", size);
    return address;
}

Method *memory_get_buffer_constructor(Vm *vm) {
    class_initialize(vm, well_known_class(vm, WK_DirectByteBuffer));
    return well_known_method(vm, WK_DirectByteBuffer_init);
}

void memory_wrap(Vm *vm, int phase, uint64_t address, uint64_t size) {
    Method *constructor = memory_get_buffer_constructor(vm);
    Ref buffer = native_roots(vm)[0] = object_new(vm, constructor->owner);
    Slot args[5] = {slot_ref(buffer), slot_long((int64_t)address), SLOT_VOID, slot_long((int64_t)size)};
    native_call(vm, phase, constructor, args);
}

Ref bytes_from_text(Vm *vm, const char *text) {
    return array_from_bytes(vm, (Bytes){(const uint8_t *)text, strlen(text)});
}

Ref strings_from_texts(Vm *vm, const char *const *texts, size_t count) {
    Ref array = array_new_of(vm, vm->state->string_class, (int32_t)count);
    for (size_t i = 0; i < count; i++) {
        if (texts[i])
            array_set(vm, array, (int32_t)i, string_from_platform(vm, texts[i]));
    }
    return array;
}
