/* Java's text, which is UTF-16 however it is stored, as plain UTF-8. */
#include "inspect/slots.h"

typedef struct Writer {
    char *out;
    size_t remaining_capacity; /* without the final zero */
    uint32_t high;             /* a surrogate that waits for its other half, or 0 */
    bool is_full;
} Writer;

static void write_point(Writer *writer, uint32_t point) {
    static const uint8_t leads[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t length = point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
    writer->is_full |= length > writer->remaining_capacity;
    if (writer->is_full)
        return;
    for (size_t i = length - 1; i > 0; i--, point >>= 6)
        writer->out[i] = (char)(0x80 | (point & 0x3f));
    writer->out[0] = (char)(leads[length] | point);
    writer->out += length;
    writer->remaining_capacity -= length;
}

static void write_unit(Writer *writer, uint32_t unit) {
    bool is_high = unit >> 10 == 0xd800 >> 10, is_low = unit >> 10 == 0xdc00 >> 10;
    if (writer->high)
        write_point(writer, is_low ? 0x10000 + ((writer->high & 0x3ff) << 10) + (unit & 0x3ff) : 0xfffd);
    if (!is_high && !(is_low && writer->high))
        write_point(writer, is_low ? 0xfffd : unit == 0 ? 0x2400 : unit);
    writer->high = is_high ? unit : 0;
}

static bool finish(Writer *writer) {
    if (writer->high)
        write_point(writer, 0xfffd);
    *writer->out = '\0';
    return !writer->is_full;
}

bool inspect_plain_text(const char *text, char *out, size_t size) {
    Writer writer = {.out = out, .remaining_capacity = size - 1};
    for (const uint8_t *at = (const uint8_t *)text; *at && !writer.is_full;) {
        int more = *at >= 0xe0 ? 2 : *at >= 0xc0;
        uint32_t unit = *at++ & (more ? 0x3fU >> more : 0xffU);
        for (; more > 0 && *at; more--)
            unit = unit << 6 | (*at++ & 0x3fU);
        write_unit(&writer, unit);
    }
    return finish(&writer);
}

bool inspect_string(const Vm *vm, Ref string, char *out, size_t size) {
    Writer writer = {.out = out, .remaining_capacity = size - 1};
    Ref bytes = reference_named(vm, string, "value"); /* null until its constructor has run */
    int coder = inspect_named_field(vm, string, "coder").slot.i & 1;
    int32_t length = bytes && strcmp(object_class(vm, bytes)->name, "[B") == 0 ? array_length(vm, bytes) >> coder : 0;
    Value count = inspect_named_field(vm, string, "count");
    if (count.kind == KIND_INT && count.slot.i < length)
        length = count.slot.i;
    for (int32_t i = 0; i < length && !writer.is_full; i++)
        write_unit(&writer, coder ? ((uint16_t *)array_data(vm, bytes))[i] : ((uint8_t *)array_data(vm, bytes))[i]);
    return finish(&writer);
}
