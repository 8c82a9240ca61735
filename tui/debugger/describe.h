/* Names and values as every screen formats them. Strings lie in scratch memory (text.h). */
#pragma once

#include "base/line.h"
#include "debugger/step_trace.h"
#include "jvmscope/timeline.h"

/* A class file's text in UTF-8. Its own has an emoji, or a rare Chinese character, as two surrogates (JVMS 4.4.7). */
const char *describe_plainly(const char *text);

/* Outer$Inner, String[]; and with the package. */
const char *describe_class(const Class *type);
const char *describe_binary_class(const Class *type);

/* The same for a name as a class file has it. */
const char *describe_class_name(const char *name, NameStyle style);

/* bootstrap, platform, app, or a loader's name or class with its object ID. */
const char *describe_loader(const Vm *vm, const Loader *loader);
const char *describe_stage(ClassStage stage);

/* The type at the start of a descriptor: int, String[]. */
const char *describe_type(const char *descriptor);

/* A class's name without the one that it is nested in: Node for List$Node, Local for Outer$1Local. An anonymous class,
 * Outer$1, has no other name. */
const char *describe_nested_name(const char *name);

/* The name of the variable in a slot, or else "slot 3". */
const char *describe_local(const Vm *vm, const Frame *frame, uint32_t slot);

/* 24, 24.3, start */
const char *describe_position(PositionName position);

/* Math.compute */
const char *describe_method(const Method *method);

/* The name of a field in an instance of this class; with its own class, as Animal.name, if a subclass hides it. */
const char *describe_field(const Vm *vm, const Class *type, const Field *field);
const char *describe_thread(const Vm *vm, const Thread *thread);

/* The first `bytes` or so of a String, and an ellipsis if there is more. */
const char *describe_string(const Vm *vm, Ref string, size_t bytes);

/* In double quotes, with Java's escapes. */
const char *describe_quoted(const char *text);

/* A pool entry in short: 666, "text", User, Math.compute. */
const char *describe_constant(const Vm *vm, const Class *type, uint32_t index);
const char *describe_constant_as(const Vm *vm, const Class *type, uint32_t index, NameStyle style);

/* Eden, S0, S1, Old, in the current language. */
const char *describe_space(const Vm *vm, SpaceId id);
const char *describe_space_of_kind(const Vm *vm, SpaceKind kind);
Style style_of_space(const Vm *vm, SpaceId id);

/* Metaspace or PermGen, by the model. */
const char *describe_method_area(const Vm *vm);

/* For a sentence: 3, 97 'a', 1 true, 2.5, null, #2, or the type of an object that has no object ID. */
const char *describe_snapshot(const ValueSnapshot *snapshot);

/* The same for a panel, where a reference is →#2 in the colour of the space that it points into. */
void describe_value(Line *line, const Vm *vm, Value value);

/* As Java prints a primitive: 'a' and true, without the numbers that a frame shows before them. */
const char *describe_primitive(Value value);

/* The value in an Integer or another box, a BigInteger or a BigDecimal; NULL for any other object. */
const char *describe_boxed(const Vm *vm, Ref object);

/* Node, int[3], String "text", Integer 5, Class<Math>: what an object is, without its object ID. */
const char *describe_object(const Vm *vm, Ref object);

/* What to add to the style of a pool entry's or an object's text: STYLE_FIGURE if it is a number, and else nothing. */
Style style_of_constant(const Vm *vm, const Class *type, uint32_t index);
Style style_of_object(const Vm *vm, Ref object);

/* The operands of an instruction as a listing has them, each after a space: 10, cp7 Math, 1 a. */
void describe_operands(Line *line, const Vm *vm, const Method *method, const Instruction *instruction);

/* HandlerView.catch_type without its package. */
const char *describe_catch_type(const char *name);

/* Two sentences, of which the second may be NULL. */
const char *join_sentences(const char *first, const char *second);
