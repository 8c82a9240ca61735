/* Arithmetic, conversions and comparisons, and the ways in which a result differs from the one of mathematics. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "explain/instructions/step.h"

typedef enum Operation { ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER } Operation;

typedef struct OperandPair {
    ValueSnapshot a, b;
} OperandPair;

static OperandPair get_operand_pair(const ExplainedStep *step) {
    return (OperandPair){step_get_popped(step, 0), step_get_popped(step, 1)};
}

static bool is_integral(ValueSnapshot number) {
    return number.value.kind == KIND_INT || number.value.kind == KIND_LONG;
}

static int64_t get_integral_value(ValueSnapshot number) {
    return number.value.kind == KIND_LONG ? number.value.slot.j : number.value.slot.i;
}

static double get_floating_value(ValueSnapshot number) {
    return number.value.kind == KIND_DOUBLE ? number.value.slot.d : number.value.slot.f;
}

static const char *format_value_type(ValueSnapshot number) {
    return describe_type(text_format("%c", number.value.type));
}

/* ---- Arithmetic ---- */

static const char *overflow_remark(ValueSnapshot result, __int128 exact) {
    if (exact == get_integral_value(result))
        return NULL;
    if (result.value.kind == KIND_LONG)
        return _("The true result does not fit in a long, so it wrapped around.");
    return text_format(_("%s does not fit in an int, so it wrapped around."), text_format("%" PRId64, (int64_t)exact));
}

static const char *explain_integral_result(Operation operation, __int128 a, __int128 b, ValueSnapshot result) {
    switch (operation) {
    case ADD: return overflow_remark(result, a + b);
    case SUBTRACT: return overflow_remark(result, a - b);
    case MULTIPLY: return overflow_remark(result, a * b);
    case DIVIDE:
        if (a % b == 0)
            return overflow_remark(result, a / b);
        return text_format(_("Integer division drops the remainder, %s."), text_format("%" PRId64, (int64_t)(a % b)));
    default: return get_integral_value(result) < 0 ? _("A remainder has the sign of the dividend.") : NULL;
    }
}

/* Taking the larger term from a sum loses nothing, and fma rounds only once, so these tests are exact. */
static bool is_rounded(Operation operation, double a, double b, double result) {
    switch (operation) {
    case ADD: return result - a != b || result - b != a;
    case SUBTRACT: return is_rounded(ADD, a, -b, result);
    case MULTIPLY: return fma(a, b, -result) != 0;
    case DIVIDE: return fma(result, b, -a) != 0;
    default: return false;
    }
}

static const char *explain_floating_result(Operation operation, double a, double b, ValueSnapshot result) {
    if (isnan(a) || isnan(b))
        return _("Any arithmetic with NaN gives NaN.");
    if (isnan(get_floating_value(result)))
        return _("No number is the answer, and floating point never throws.");
    if (operation == DIVIDE && b == 0)
        return _("In floating point, division by zero does not throw.");
    if (isinf(a) || isinf(b))
        return NULL;
    if (isinf(get_floating_value(result)))
        return text_format(_("The true result is too large for a %s."), format_value_type(result));
    return is_rounded(operation, a, b, get_floating_value(result))
               ? text_format(_("It was rounded to the nearest %s."), format_value_type(result))
               : NULL;
}

const char *explain_arithmetic(const ExplainedStep *step) {
    static const char *const names[] = {N_("their sum"), N_("their difference"), N_("their product"),
                                        N_("their quotient"), N_("the remainder")};
    Operation operation = (step->at.op - OP_iadd) / (OP_isub - OP_iadd);
    OperandPair pair = get_operand_pair(step);
    const char *a = snapshot_format(pair.a), *b = snapshot_format(pair.b);
    if (!step->past)
        return text_format(_("will pop %s and %s, and push %s."), a, b, _(names[operation]));
    ValueSnapshot result = step_result(step);
    return join_sentences(
        text_format(_("popped %s and %s, and pushed %s, %s."), a, b, _(names[operation]), snapshot_format(result)),
        is_integral(result)
            ? explain_integral_result(operation, get_integral_value(pair.a), get_integral_value(pair.b), result)
            : explain_floating_result(operation, get_floating_value(pair.a), get_floating_value(pair.b), result));
}

const char *explain_negation(const ExplainedStep *step) {
    ValueSnapshot value = step_get_popped(step, 0);
    if (!step->past)
        return text_format(_("will pop %s, and push its negation."), snapshot_format(value));
    ValueSnapshot result = step_result(step);
    return join_sentences(
        text_format(_("popped %s, and pushed its negation, %s."), snapshot_format(value), snapshot_format(result)),
        is_integral(value) ? overflow_remark(result, -(__int128)get_integral_value(value)) : NULL);
}

/* ---- Bits ---- */

static const char *shift_remark(const ExplainedStep *step, OperandPair pair, int distance, ValueSnapshot result) {
    if (distance != get_integral_value(pair.b))
        return text_format(_("Only the low %d bits of the distance, %s, count."),
                           pair.a.value.kind == KIND_LONG ? 6 : 5, snapshot_format(pair.b));
    if (step->at.op <= OP_lshl)
        return get_integral_value(result) >> distance != get_integral_value(pair.a) ? _("It overflowed at the top.")
                                                                                    : NULL;
    if (get_integral_value(pair.a) >= 0 || distance == 0)
        return NULL;
    return step->at.op <= OP_lshr ? _("Ones came in at the top, which keeps the sign.")
                                  : _("Zeros came in at the top, so it is no longer negative.");
}

const char *explain_shift(const ExplainedStep *step) {
    OperandPair pair = get_operand_pair(step);
    int distance = step->effect.shift_distance;
    const char *direction = step->at.op <= OP_lshl ? _("to the left") : _("to the right");
    if (!step->past)
        return text_format(_("will shift the bits of %s %s by %d."), snapshot_format(pair.a), direction, distance);
    ValueSnapshot result = step_result(step);
    return join_sentences(text_format(_("shifted the bits of %s %s by %d, and pushed %s."), snapshot_format(pair.a),
                                      direction, distance, snapshot_format(result)),
                          shift_remark(step, pair, distance, result));
}

/* In binary if `digits` of it are few enough to read, and else in hexadecimal. */
static const char *bits_text(ValueSnapshot number, int digits) {
    uint64_t bits =
        number.value.kind == KIND_LONG ? (uint64_t)get_integral_value(number) : (uint32_t)get_integral_value(number);
    if (digits > 8)
        return text_format("0x%" PRIX64, bits);
    char *text = text_alloc((size_t)digits);
    for (int i = 0; i < digits; i++)
        text[i] = "01"[bits >> (digits - 1 - i) & 1];
    return text_format("0b%s", text);
}

const char *explain_bitwise(const ExplainedStep *step) {
    static const char *const bit_conditions[] = {N_("both"), N_("either"), N_("just one")};
    int operation = (int)(step->at.op - OP_iand) / 2;
    OperandPair pair = get_operand_pair(step);
    if (!step->past)
        return text_format(_("will pop %s and %s, and keep the bits that are 1 in %s."), snapshot_format(pair.a),
                           snapshot_format(pair.b), _(bit_conditions[operation]));
    ValueSnapshot result = step_result(step);
    int digits = (int)g_bit_storage((gulong)(get_integral_value(pair.a) | get_integral_value(pair.b)));
    return text_format(_("pushed %s, because %s %c %s is %s."), snapshot_format(result), bits_text(pair.a, digits),
                       "&|^"[operation], bits_text(pair.b, digits), bits_text(result, digits));
}

/* ---- Conversions ---- */

static const char *truncation_remark(ValueSnapshot from, ValueSnapshot to) {
    double value = get_floating_value(from), limit = to.value.kind == KIND_LONG ? 0x1p63 : 0x1p31;
    if (isnan(value))
        return _("NaN always becomes 0.");
    if (trunc(value) >= limit || trunc(value) < -limit)
        return text_format(_("It is out of range, so it became the nearest %s."), format_value_type(to));
    return trunc(value) != value ? _("The fraction is cut off, not rounded.") : NULL;
}

static const char *conversion_remark(ValueSnapshot from, ValueSnapshot to) {
    if (is_integral(from) && is_integral(to)) {
        int bits = to.value.type == 'B' ? 8 : to.value.type == 'I' ? 32 : 16;
        return get_integral_value(from) != get_integral_value(to)
                   ? text_format(_("Only the low %d bits are kept."), bits)
                   : NULL;
    }
    if (is_integral(to))
        return truncation_remark(from, to);
    if (is_integral(from) ? (__int128)get_floating_value(to) == get_integral_value(from)
                          : get_floating_value(to) == get_floating_value(from) || isnan(get_floating_value(from)))
        return NULL;
    return isinf(get_floating_value(to))
               ? text_format(_("The true result is too large for a %s."), format_value_type(to))
               : text_format(_("It was rounded to the nearest %s."), format_value_type(to));
}

const char *explain_conversion(const ExplainedStep *step) {
    char type = step->effect.value.type;
    ValueSnapshot from = step_get_popped(step, 0);
    if (!step->past)
        return text_format(_("will convert the %s %s to %s."), format_value_type(from), snapshot_format(from),
                           describe_type(text_format("%c", type)));
    ValueSnapshot to = snapshot_format_as(step_result(step), type);
    return join_sentences(text_format(_("turned the %s %s into the %s %s."), format_value_type(from),
                                      snapshot_format(from), format_value_type(to), snapshot_format(to)),
                          conversion_remark(from, to));
}

/* ---- Comparisons ---- */

const char *explain_comparison(const ExplainedStep *step) {
    OperandPair pair = get_operand_pair(step);
    const char *a = snapshot_format(pair.a), *b = snapshot_format(pair.b);
    if (!step->past)
        return text_format(_("will compare %s with %s, and push -1, 0 or 1."), a, b);
    int32_t result = step_result(step).value.slot.i;
    if (!is_integral(pair.a) && isunordered(get_floating_value(pair.a), get_floating_value(pair.b)))
        return text_format(_("pushed %d for %s and %s: NaN is not less, equal or greater."), result, a, b);
    return text_format(_("pushed %d, because %s %s %s."), result, a, result < 0 ? "<" : result > 0 ? ">" : "==", b);
}
