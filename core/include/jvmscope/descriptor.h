/* Walking field and method descriptors (JVMS 4.3). Every descriptor that is passed in must be well formed. */
#pragma once

#include <stdbool.h>

/* The end of the type that starts at `type`. A method's parameters are walked with
 *     for (const char *p = descriptor + 1; *p != ')'; p = descriptor_next(p)) */
const char *descriptor_next(const char *type);

/* The return type in `method_descriptor`. */
const char *descriptor_result(const char *method_descriptor);

/* Neither counts the receiver. */
int descriptor_argument_slots(const char *method_descriptor);
int descriptor_parameter_count(const char *method_descriptor);

/* `first` is the first letter of a type. */
static inline bool descriptor_is_reference(char first) {
    return first == 'L' || first == '[';
}

/* The slots that a value takes in a frame. `first` is the first letter of its type, or its letter in opcodes.def. */
static inline int descriptor_slots(char first) {
    return first == 'V' ? 0 : first == 'J' || first == 'D' ? 2 : 1;
}
