/* Intrinsics for the loops that every String spends its time in. They are private to java.lang, whose code checks the
 * arguments first; one that reflection calls with others gets a safe answer, or an exception. */
#include "jdk/natives/natives.h"

static Bytes bytes_of(const Vm *vm, Ref array) {
    return array ? (Bytes){array_data(vm, array), (size_t)array_length(vm, array)} : (Bytes){(const uint8_t *)"", 0};
}

static Slot equals(Vm *vm, Slot *args) {
    Bytes a = bytes_of(vm, args[0].ref), b = bytes_of(vm, args[1].ref);
    return slot_int(a.size == b.size && memcmp(a.data, b.data, a.size) == 0);
}

static Slot compare_to(Vm *vm, Slot *args) {
    Bytes a = bytes_of(vm, args[0].ref), b = bytes_of(vm, args[1].ref);
    for (size_t i = 0; i < a.size && i < b.size; i++) {
        if (a.data[i] != b.data[i])
            return slot_int(a.data[i] - b.data[i]);
    }
    return slot_int((int32_t)a.size - (int32_t)b.size);
}

static Slot hash_code(Vm *vm, Slot *args) {
    Bytes text = bytes_of(vm, args[0].ref);
    int32_t hash = 0;
    for (size_t i = 0; i < text.size; i++)
        hash = 31 * hash + text.data[i];
    return slot_int(hash);
}

/* How many of the bytes, from an offset on, are ASCII before the first that is not. */
static Slot count_positives(Vm *vm, Slot *args) {
    Bytes text = bytes_of(vm, args[0].ref);
    size_t first = (uint32_t)args[1].i;
    int32_t count = 0;
    while (count < args[2].i && first + (size_t)count < text.size && text.data[first + (size_t)count] < 0x80)
        count++;
    return slot_int(count);
}

static Slot has_negatives(Vm *vm, Slot *args) {
    return slot_int(count_positives(vm, args).i < args[2].i);
}

/* The elements of an array and an offset, which are two arguments in a row. */
static void *range_of(Vm *vm, const Slot *args, int32_t length) {
    Ref array = require_non_null(vm, args[0].ref);
    int32_t first = args[1].i, size = array_length(vm, array);
    if (first < 0 || length > size - first)
        throw_index(vm, first < 0 || first > size ? first : size, size);
    return (char *)array_data(vm, array) + ((size_t)first << object_class(vm, array)->layout.element_shift);
}

static Slot inflate(Vm *vm, Slot *args) {
    int32_t length = args[4].i;
    if (length <= 0)
        return SLOT_VOID;
    const uint8_t *from = range_of(vm, args, length);
    uint16_t *to = range_of(vm, args + 2, length);
    for (int32_t i = 0; i < length; i++)
        to[i] = from[i];
    array_written(vm, args[2].ref, args[3].i, length);
    return SLOT_VOID;
}

static Slot encode_ascii(Vm *vm, Slot *args) {
    int32_t length = args[4].i, count = 0;
    if (length <= 0)
        return slot_int(0);
    const uint16_t *from = range_of(vm, args, length);
    uint8_t *to = range_of(vm, args + 2, length);
    for (; count < length && from[count] < 0x80; count++)
        to[count] = (uint8_t)from[count];
    array_written(vm, args[2].ref, args[3].i, count);
    return slot_int(count);
}

const Native natives_text[] = {
    {"java/lang/StringLatin1.equals:([B[B)Z", equals, NATIVE_PURE},
    {"java/lang/StringLatin1.compareTo:([B[B)I", compare_to, NATIVE_PURE},
    {"java/lang/StringLatin1.hashCode:([B)I", hash_code, NATIVE_PURE},
    {"java/lang/StringLatin1.inflate:([BI[CII)V", inflate, 0},
    {"java/lang/StringCoding.hasNegatives:([BII)Z", has_negatives, NATIVE_PURE},
    {"java/lang/StringCoding.countPositives:([BII)I", count_positives, NATIVE_PURE},
    {"java/lang/StringCoding.implEncodeAsciiArray:([CI[BII)I", encode_ascii, 0},
    {0},
};
