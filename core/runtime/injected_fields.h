/* The fields that a JVM injects into classes of the JDK. Reflection does not show them, but they take up space.
 *
 * HotSpot's are allocated so that offsets and sizes agree with it. This VM keeps its own fields in their bytes. */
#pragma once

#include "runtime/class.h"

constexpr int MAX_INJECTED_FIELDS = 8; /* in one class */

typedef enum Injector : uint8_t { INJECTED_BY_HOTSPOT, INJECTED_BY_JVMSCOPE } Injector;

typedef struct InjectedFields {
    NameAndType items[MAX_INJECTED_FIELDS];
    uint32_t count;
} InjectedFields;
