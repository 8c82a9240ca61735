/* The functions of StrictMath that JDK 17 has only in C. Later JDKs have them in Java.
 *
 * They must give the very bits of fdlibm, which the C library does not, so they are taken from the JDK's libjava.so.
 * They depend on nothing but their arguments, and are not logged. */
#pragma once

#include "host/host.h"

// clang-format off
#define STRICT_FUNCTIONS(X)                                                                                            \
    X(sin, "D") X(cos, "D") X(tan, "D") X(asin, "D") X(acos, "D") X(atan, "D") X(atan2, "DD") X(log, "D")              \
    X(log10, "D") X(log1p, "D") X(expm1, "D") X(sinh, "D") X(cosh, "D") X(tanh, "D")
// clang-format on

typedef enum StrictFunction {
#define STRICT_CONSTANT(name, parameters) STRICT_##name,
    STRICT_FUNCTIONS(STRICT_CONSTANT) STRICT_FUNCTION_COUNT
} StrictFunction;

/* Only atan2 looks at `second`. The VM fails if the function cannot be had. */
double strict_math(Host *host, StrictFunction function, double first, double second);
