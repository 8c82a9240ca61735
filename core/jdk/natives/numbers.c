/* Float, Double, StrictMath and Math. */
#include <math.h>

#include "host/strict_math.h"
#include "jdk/natives/natives.h"

static Slot same_32_bits(Vm *vm, Slot *args) {
    return slot_int(args[0].i);
}

static Slot same_64_bits(Vm *vm, Slot *args) {
    return args[0];
}

#define STRICT_NATIVE(name, parameters)                                                                                \
    static Slot strict_##name(Vm *vm, Slot *args) {                                                                    \
        return slot_double(strict_math(vm->host, STRICT_##name, args[0].d, sizeof(parameters) > 2 ? args[2].d : 0));   \
    }
STRICT_FUNCTIONS(STRICT_NATIVE)

/* The JDK's Math calls StrictMath, but HotSpot replaces some with functions of its own, which round better. The
 * C library's are nearer to those than StrictMath's are. */
#define MATH_NATIVE(name, result)                                                                                      \
    static Slot math_##name(Vm *vm, Slot *args) {                                                                      \
        double x = args[0].d;                                                                                          \
        return slot_double(result);                                                                                    \
    }
MATH_NATIVE(sin, sin(x))
MATH_NATIVE(cos, cos(x))
MATH_NATIVE(tan, tan(x))
MATH_NATIVE(exp, exp(x))
MATH_NATIVE(log, log(x))
MATH_NATIVE(log10, (double)log10l(x))
/* C makes every power of 1 be 1, and so an infinite power of -1; in Java they are not numbers. */
MATH_NATIVE(pow, fabs(x) == 1 && !isfinite(args[2].d) ? (double)NAN : pow(x, args[2].d))

/* These have only one right answer. */
MATH_NATIVE(sqrt, sqrt(x))
MATH_NATIVE(floor, floor(x))
MATH_NATIVE(ceil, ceil(x))
MATH_NATIVE(rint, rint(x))
MATH_NATIVE(remainder, remainder(x, args[2].d))
MATH_NATIVE(fma, fma(x, args[2].d, args[4].d))

static Slot math_fma_float(Vm *vm, Slot *args) {
    return slot_float(fmaf(args[0].f, args[1].f, args[2].f));
}

/* HotSpot has had its own tanh and cbrt only since JDK 25. Before that they are StrictMath's. */
static Slot newer_function(Vm *vm, Slot *args, long double (*function)(long double), WellKnownMethod strict) {
    if (vm->profile->natives.has_tanh_and_cbrt)
        return slot_double((double)function(args[0].d));
    if (native_phase(vm) == 0)
        native_call(vm, 1, well_known_method(vm, strict), args);
    return native_result(vm);
}

static Slot math_tanh(Vm *vm, Slot *args) {
    return newer_function(vm, args, tanhl, WK_StrictMath_tanh);
}

static Slot math_cbrt(Vm *vm, Slot *args) {
    return newer_function(vm, args, cbrtl, WK_StrictMath_cbrt);
}

#define STRICT_ROW(name, parameters) {"java/lang/StrictMath." #name ":(" parameters ")D", strict_##name, 0},

const Native natives_numbers[] = {
    {"java/lang/Float.floatToRawIntBits:(F)I", same_32_bits, NATIVE_PURE},
    {"java/lang/Float.intBitsToFloat:(I)F", same_32_bits, NATIVE_PURE},
    {"java/lang/Double.doubleToRawLongBits:(D)J", same_64_bits, NATIVE_PURE},
    {"java/lang/Double.longBitsToDouble:(J)D", same_64_bits, NATIVE_PURE},
    {"java/lang/StrictMath.sqrt:(D)D", math_sqrt, NATIVE_PURE},
    {"java/lang/StrictMath.IEEEremainder:(DD)D", math_remainder, NATIVE_PURE},
    STRICT_FUNCTIONS(STRICT_ROW){0},
};

const Native natives_math[] = {
    {"java/lang/Math.sin:(D)D", math_sin, NATIVE_PURE},
    {"java/lang/Math.cos:(D)D", math_cos, NATIVE_PURE},
    {"java/lang/Math.tan:(D)D", math_tan, NATIVE_PURE},
    {"java/lang/Math.exp:(D)D", math_exp, NATIVE_PURE},
    {"java/lang/Math.log:(D)D", math_log, NATIVE_PURE},
    {"java/lang/Math.log10:(D)D", math_log10, NATIVE_PURE},
    {"java/lang/Math.pow:(DD)D", math_pow, NATIVE_PURE},
    {"java/lang/Math.tanh:(D)D", math_tanh, 0},
    {"java/lang/Math.cbrt:(D)D", math_cbrt, 0},
    {"java/lang/Math.sqrt:(D)D", math_sqrt, NATIVE_PURE},
    {"java/lang/Math.floor:(D)D", math_floor, NATIVE_PURE},
    {"java/lang/Math.ceil:(D)D", math_ceil, NATIVE_PURE},
    {"java/lang/Math.rint:(D)D", math_rint, NATIVE_PURE},
    {"java/lang/Math.fma:(DDD)D", math_fma, NATIVE_PURE},
    {"java/lang/Math.fma:(FFF)F", math_fma_float, NATIVE_PURE},
    {0},
};
