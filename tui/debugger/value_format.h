/* The one formatter of what objects hold, for the views, the sentences and `print`. It reads fields and runs no Java,
 * so it never calls a toString. Strings lie in scratch memory (text.h). describe.h formats names and references. */
#pragma once

#include "jvmscope/inspect.h"

/* An enum constant, a value of java.time or a UUID: HEARTS, 2027-03-09. NULL for any other object. */
const char *format_symbolic_value(const Vm *vm, Ref object);

/* An immutable object that one word can stand for: "text" (about `max_bytes` of it), 5, 'a', or a symbolic value. NULL
 * for any other object. */
const char *format_literal(const Vm *vm, Ref object, size_t max_bytes);

/* A literal; or the state of a StringBuilder, a BitSet, a Date or a Calendar. NULL for any other object. */
const char *format_summary(const Vm *vm, Ref object, size_t max_bytes);

/* The object's class, and its summary if it has one: Node, int[3], Suit.HEARTS, LocalDate 2027-03-09. */
const char *format_heading(const Vm *vm, Ref object);

/* A value in full, as `print` shows it: #2 ArrayList [Point[x=1, y=2], #5]. Its length is bounded. */
const char *format_value(const Vm *vm, Value value);

/* Whether `type` is the class of a record. */
bool is_record_class(const Vm *vm, const Class *type);
