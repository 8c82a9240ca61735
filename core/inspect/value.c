#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "inspect/slots.h"

SlotKind kind_of_type(char type) {
    switch (type) {
    case 'F': return KIND_FLOAT;
    case 'J': return KIND_LONG;
    case 'D': return KIND_DOUBLE;
    case 'L':
    case '[': return KIND_REFERENCE;
    case 'V': return KIND_UNSET;
    default: return KIND_INT;
    }
}

Value slot_value(const Vm *vm, const Slot *slot, SlotKind kind) {
    switch (kind) {
    case KIND_INT: return (Value){kind, 'I', slot_int(slot->i)};
    case KIND_FLOAT: return (Value){kind, 'F', slot_int(slot->i)};
    case KIND_LONG: return (Value){kind, 'J', *slot};
    case KIND_DOUBLE: return (Value){kind, 'D', *slot};
    case KIND_REFERENCE: return (Value){kind, 'L', slot_ref(inspect_load_ref(vm, &slot->ref))};
    case KIND_RETURN_ADDRESS: return (Value){kind, 0, slot_int((uint16_t)slot->i)};
    default: return (Value){.kind = KIND_UNSET};
    }
}

Value inspect_value(const Vm *vm, char type, Slot slot) {
    Value value = slot_value(vm, &slot, kind_of_type(type));
    if (value.kind == KIND_INT)
        value.type = type;
    return value;
}

Value inspect_load_value(const Vm *vm, const void *slot_address, char type) {
    if (kind_of_type(type) == KIND_REFERENCE)
        return (Value){KIND_REFERENCE, 'L', slot_ref(inspect_load_ref(vm, slot_address))};
    return inspect_value(vm, type, access_load(slot_address, type));
}

/* The fewest digits that distinguish a positive number from its neighbours. Returns the power of ten of the first. */
static int get_shortest_digits(double number, bool is_float, char digits[NUMBER_TEXT_SIZE]) {
    /* A normal number that needs fewer digits than its type always keeps comes out with zeros at the end. */
    bool is_normal = is_float ? isnormal((float)number) : isnormal(number);
    char text[NUMBER_TEXT_SIZE];
    for (int count = !is_normal ? 2 : is_float ? 6 : 15; count <= 17; count++) {
        snprintf(text, sizeof text, "%.*e", count - 1, number);
        if ((is_float ? strtof(text, NULL) : strtod(text, NULL)) == number)
            break;
    }
    size_t length = 0;
    const char *at = text;
    for (; *at != 'e'; at++) {
        if (isdigit((unsigned char)*at))
            digits[length++] = *at;
    }
    while (length > 1 && digits[length - 1] == '0')
        length--;
    digits[length] = '\0';
    return (int)strtol(at + 1, NULL, 10);
}

/* As Double.toString specifies it. */
static void format_floating_point(double number, bool is_float, char *out) {
    if (signbit(number) && !isnan(number))
        *out++ = '-';
    if (!isfinite(number)) {
        stpcpy(out, isnan(number) ? "NaN" : "Infinity");
        return;
    }
    char digits[NUMBER_TEXT_SIZE];
    int exponent = get_shortest_digits(fabs(number), is_float, digits);
    bool is_plain = exponent >= -3 && exponent < 7;
    int length = (int)strlen(digits), point = is_plain ? exponent + 1 : 1;
    int end = length > point ? length : point + 1;
    for (int i = point > 0 ? 0 : point - 1; i < end; i++) {
        if (i == point)
            *out++ = '.';
        *out++ = i >= 0 && i < length ? digits[i] : '0';
    }
    *out = '\0';
    if (!is_plain)
        snprintf(out, sizeof "E-324", "E%d", exponent % 1000);
}

void value_format_number(Value value, char out[NUMBER_TEXT_SIZE]) {
    switch (value.kind) {
    case KIND_INT:
    case KIND_RETURN_ADDRESS: snprintf(out, NUMBER_TEXT_SIZE, "%" PRId32, value.slot.i); break;
    case KIND_LONG: snprintf(out, NUMBER_TEXT_SIZE, "%" PRId64, value.slot.j); break;
    case KIND_FLOAT: format_floating_point(value.slot.f, true, out); break;
    case KIND_DOUBLE: format_floating_point(value.slot.d, false, out); break;
    default: *out = '\0';
    }
}
