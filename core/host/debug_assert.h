/* Assertions that only debug and sanitizer builds check, for code where a check would cost a measurable time. */
#pragma once

#include <assert.h>

#ifdef JVMSCOPE_DEBUG
constexpr bool DEBUG_CHECKS = true;
#else
constexpr bool DEBUG_CHECKS = false;
#endif

/* `condition` is compiled in every build, and evaluated only if DEBUG_CHECKS. */
#define DEBUG_ASSERT(condition) (DEBUG_CHECKS ? assert(condition) : (void)0)
