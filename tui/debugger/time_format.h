/* Dates and times, read from their fields. */
#pragma once

#include "jvmscope/inspect.h"

/* A value of java.time as its toString formats it, in scratch memory. NULL for any other object, and for most that are
 * still under construction. */
const char *format_time_value(const Vm *vm, Ref object);

/* A java.util.Date or a GregorianCalendar as an Instant, in UTC. NULL for any other object, and for one that has been
 * modified since its time was last computed. */
const char *format_legacy_date(const Vm *vm, Ref object);
