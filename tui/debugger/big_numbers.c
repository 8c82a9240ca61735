#include "debugger/big_numbers.h"

#include <glib.h>
#include <math.h>

#include "base/text.h"
#include "jvmscope/inspect_class.h"
#include "jvmscope/inspect_heap.h"

#define MAX_EXACT_WORDS 32
#define DIGITS_IN_A_WORD 10
#define INFLATED INT64_MIN /* BigDecimal.intCompact, when the digits are in intVal */

static uint32_t word_at(const Vm *vm, Ref magnitude, int32_t index) {
    return (uint32_t)inspect_element(vm, magnitude, index).slot.i;
}

/* Long division by ten, again and again. The most significant word comes first. */
static const char *digits_of(const Vm *vm, Ref magnitude, int32_t count) {
    uint32_t words[MAX_EXACT_WORDS];
    for (int32_t i = 0; i < count; i++)
        words[i] = word_at(vm, magnitude, i);
    char *digits = text_alloc((size_t)MAX_EXACT_WORDS * DIGITS_IN_A_WORD), *out = digits;
    int32_t first = 0;
    do {
        uint64_t rest = 0;
        for (int32_t i = first; i < count; i++) {
            rest = rest << 32 | words[i];
            words[i] = (uint32_t)(rest / 10);
            rest %= 10;
        }
        *out++ = (char)('0' + rest);
        while (first < count && words[first] == 0)
            first++;
    } while (first < count);
    return g_strreverse(digits);
}

static const char *approximately(const Vm *vm, Ref magnitude, int32_t count, const char *sign, int32_t scale) {
    long double top = (long double)((uint64_t)word_at(vm, magnitude, 0) << 32 | word_at(vm, magnitude, 1));
    long double logarithm = log10l(MAX(top, 1)) + log10l(2) * 32 * (count - 2) - scale;
    /* What would be rounded to 10.00 is 1.00 of the next power. */
    long double exponent = floorl(logarithm + 1 - log10l(9.995L));
    return text_format("≈%s%.2LfE%" G_GINT64_FORMAT, sign, powl(10, logarithm - exponent), (gint64)exponent);
}

/* By the rules of BigDecimal.toString. */
static const char *scaled(const char *sign, const char *digits, int32_t scale) {
    int64_t whole = (int64_t)strlen(digits) - scale, exponent = whole - 1;
    if (scale == 0)
        return text_format("%s%s", sign, digits);
    if (scale < 0 || exponent < -6)
        return text_format("%s%c%s%sE%+" G_GINT64_FORMAT, sign, *digits, digits[1] ? "." : "", digits + 1, exponent);
    return whole > 0 ? text_format("%s%.*s.%s", sign, (int)whole, digits, digits + whole)
                     : text_format("%s0.%.*s%s", sign, (int)-whole, "00000", digits);
}

static const char *integer_text(const Vm *vm, Ref integer, int32_t scale) {
    Ref magnitude = integer ? inspect_named_field(vm, integer, "mag").slot.ref : 0;
    if (!magnitude) /* its constructor has yet to run */
        return NULL;
    const char *sign = inspect_named_field(vm, integer, "signum").slot.i < 0 ? "-" : "";
    int32_t count = inspect_object(vm, magnitude).length;
    return count > MAX_EXACT_WORDS ? approximately(vm, magnitude, count, sign, scale)
                                   : scaled(sign, digits_of(vm, magnitude, count), scale);
}

const char *big_number_text(const Vm *vm, Ref object) {
    ClassView type = inspect_class(vm, inspect_object(vm, object).type);
    if (type.is_user || !g_str_has_prefix(type.name, "java/math/Big"))
        return NULL;
    if (g_str_equal(type.name, "java/math/BigInteger"))
        return integer_text(vm, object, 0);
    if (!g_str_equal(type.name, "java/math/BigDecimal"))
        return NULL;
    int32_t scale = inspect_named_field(vm, object, "scale").slot.i;
    int64_t compact = inspect_named_field(vm, object, "intCompact").slot.j;
    if (compact == INFLATED)
        return integer_text(vm, inspect_named_field(vm, object, "intVal").slot.ref, scale);
    return scaled(compact < 0 ? "-" : "", text_format("%" G_GINT64_FORMAT, ABS(compact)), scale);
}
