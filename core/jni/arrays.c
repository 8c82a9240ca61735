/* The JNI functions for strings and arrays. Native code always gets a copy, so nothing is ever pinned. */
#include "classfile/descriptor.h"
#include "jni/jni.h"

#define JNI_ABORT 2

/* ---- Strings ---- */

static Ref get_string_argument(const Request *request) {
    return jni_instance(request, request->values[0], request->vm->state->string_class);
}

/* In scratch memory: as UTF-16 for the type C, and for B as modified UTF-8 (JVMS 4.4.7), with a zero after it. */
static Bytes encode(Vm *vm, Ref string, int32_t start, int32_t count, char type) {
    uint8_t *bytes = host_scratch(vm->host, 3 * (size_t)count + 1), *end = bytes;
    for (int32_t i = start; i < start + count; i++) {
        uint16_t c = string_char(vm, string, i);
        end = type == 'C' ? mempcpy(end, &c, sizeof c) : string_encode_char((char *)end, c);
    }
    return (Bytes){bytes, (size_t)(end - bytes)};
}

static Bytes encode_whole_string(const Request *request, char type) {
    Ref string = get_string_argument(request);
    return encode(request->vm, string, 0, string_length(request->vm, string), type);
}

Slot jni_new_string(Request *request) {
    size_t length = (uint32_t)request->values[1].i;
    Bytes chars = jni_bytes(request, 0, length * sizeof(uint16_t));
    return jni_local(request, string_from_chars(request->vm, (const uint16_t *)chars.data, length));
}

Slot jni_new_string_utf(Request *request) {
    const char *text = jni_text(request, 0);
    return jni_local(request, text ? string_new(request->vm, text) : 0);
}

Slot jni_string_length(Request *request) {
    return slot_int(string_length(request->vm, get_string_argument(request)));
}

Slot jni_string_utf_length(Request *request) {
    return slot_long((int64_t)encode_whole_string(request, 'B').size);
}

Slot jni_string_chars(Request *request) {
    request->reply = encode_whole_string(request, request->function->type);
    return slot_int(true);
}

Slot jni_string_region(Request *request) {
    Ref string = get_string_argument(request);
    int32_t start = request->values[1].i, count = request->values[2].i;
    if (start < 0 || count < 0 || start > string_length(request->vm, string) - count)
        throw_new(request->vm, "java/lang/StringIndexOutOfBoundsException", NULL);
    request->reply = encode(request->vm, string, start, count, request->function->type);
    request->reply.size += request->function->type == 'B';
    return SLOT_VOID;
}

/* ---- Arrays ---- */

/* The row's type is that of the elements: L for references, P for any primitive, 0 for any at all. */
static Ref get_array_argument(const Request *request) {
    Ref array = jni_object(request, request->values[0]);
    const Class *type = object_class(request->vm, array);
    char expected_type = request->function->type;
    char actual_type = (char)(!type->component ? 0 : type->component->primitive ? type->component->primitive : 'L');
    if (!actual_type || (expected_type && expected_type != actual_type && (expected_type != 'P' || actual_type == 'L')))
        jni_misuse(request, " with a %s", class_source_name(request->vm, type));
    return array;
}

static Bytes elements(const Vm *vm, Ref array, int32_t start, int32_t count) {
    size_t size = (size_t)descriptor_size(object_class(vm, array)->component->primitive);
    return (Bytes){(uint8_t *)array_data(vm, array) + (size_t)start * size, (size_t)count * size};
}

static void write_elements(const Request *request, Ref array, int32_t start, int32_t count, int from) {
    Bytes data_offset = elements(request->vm, array, start, count);
    memcpy((void *)data_offset.data, jni_bytes(request, from, data_offset.size).data, data_offset.size);
    if (count > 0)
        array_written(request->vm, array, start, count);
}

Slot jni_array_length(Request *request) {
    return slot_int(array_length(request->vm, get_array_argument(request)));
}

Slot jni_new_array(Request *request) {
    Vm *vm = request->vm;
    return jni_local(request, array_new_of(vm, class_primitive(vm, request->function->type), request->values[0].i));
}

Slot jni_new_object_array(Request *request) {
    Vm *vm = request->vm;
    Class *component = jni_class(request, request->values[1]);
    if (component->primitive)
        jni_misuse(request, " for a primitive type");
    class_initialize(vm, component);
    Ref first = jni_any(request, request->values[2]) ? jni_instance(request, request->values[2], component) : 0;
    Ref array = array_new_of(vm, component, request->values[0].i);
    for (int32_t i = 0; first && i < request->values[0].i; i++)
        array_set(vm, array, i, first);
    return jni_local(request, array);
}

static Ref require_array_index(const Request *request) {
    Ref array = get_array_argument(request);
    if ((uint32_t)request->values[1].i >= (uint32_t)array_length(request->vm, array))
        throw_index(request->vm, request->values[1].i, array_length(request->vm, array));
    return array;
}

Slot jni_get_element(Request *request) {
    return jni_local(request, array_get(request->vm, require_array_index(request), request->values[1].i));
}

Slot jni_set_element(Request *request) {
    Vm *vm = request->vm;
    Ref array = require_array_index(request), value = jni_any(request, request->values[2]);
    const Class *component = object_class(vm, array)->component;
    if (value && !object_is_instance(vm, value, component)) {
        const char *name = class_source_name(vm, component), *brackets = strchrnul(name, '[');
        throw_new(vm, "java/lang/ArrayStoreException", "type mismatch: can not store %s to %.*s[%d]%s",
                  class_java_name(vm, object_class(vm, value)), (int)(brackets - name), name, request->values[1].i,
                  brackets);
    }
    element_put(vm, array, request->values[1].i, slot_ref(value));
    return SLOT_VOID;
}

Slot jni_get_elements(Request *request) {
    Ref array = get_array_argument(request);
    request->reply = elements(request->vm, array, 0, array_length(request->vm, array));
    return slot_int(true);
}

Slot jni_release_elements(Request *request) {
    Ref array = get_array_argument(request);
    if (request->values[2].i != JNI_ABORT)
        write_elements(request, array, 0, array_length(request->vm, array), 1);
    return SLOT_VOID;
}

static Ref require_array_region(const Request *request) {
    Ref array = get_array_argument(request);
    int32_t start = request->values[1].i, count = request->values[2].i, length = array_length(request->vm, array);
    if (count < 0)
        throw_new(request->vm, "java/lang/ArrayIndexOutOfBoundsException", "Length %d is negative", count);
    if (start < 0 || start > length - count)
        throw_new(request->vm, "java/lang/ArrayIndexOutOfBoundsException",
                  "Array region %d..%lld out of bounds for length %d", start, (long long)start + count, length);
    return array;
}

Slot jni_get_region(Request *request) {
    request->reply = elements(request->vm, require_array_region(request), request->values[1].i, request->values[2].i);
    return SLOT_VOID;
}

Slot jni_set_region(Request *request) {
    write_elements(request, require_array_region(request), request->values[1].i, request->values[2].i, 3);
    return SLOT_VOID;
}
