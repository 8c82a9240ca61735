/* Expressions about a stopped VM: what `expect` tests, `answer` reads, `point` selects and narration fills in.
 *
 * They depend on the position alone, never on what is selected, and they run no Java. A function that returns false
 * has put the reason in the notice. docs/manual/writing-lessons.md has the grammar. */
#pragma once

#include "debugger/command.h"
#include "debugger/notice.h"
#include "debugger/run.h"
#include "screen/target.h"

typedef enum ExpressionValueKind {
    EXPRESSION_VALUE_VALUE, /* of Java's; truth is a boolean */
    EXPRESSION_VALUE_TEXT,
    EXPRESSION_VALUE_CLASS,
    EXPRESSION_VALUE_FRAME,
    EXPRESSION_VALUE_THREAD,
    EXPRESSION_VALUE_GONE, /* a tracked object that is not in the heap */
} ExpressionValueKind;

/* It is good until the next move, and its strings lie in scratch memory. */
typedef struct ExpressionValue {
    ExpressionValueKind kind;
    Value value;
    uint32_t object_id;     /* of an object, or NO_OBJECT_ID */
    const char *text;       /* for EXPRESSION_VALUE_TEXT, and the name of a class, a frame's method or a thread */
    const char *shown;      /* the text in the current language, or NULL if that is the same */
    const char *vocabulary; /* all that this text can be, as a|b|c; or NULL */
    Target target;          /* where it is on the screen, if anywhere; it holds the class, frame or thread */
    bool is_unboxable;      /* it was read from a variable, a field or an element, and not from a built-in function */
} ExpressionValue;

bool expression_evaluate(Session *session, const char *source, ExpressionValue *result);

/* The same with the variables of this frame, for `print` and its like. */
bool expression_evaluate_in(Session *session, const Frame *frame, const char *source, ExpressionValue *result);

/* Fails unless it is true, and then says what the two sides of the comparison were. */
bool expression_expect(Session *session, const char *source);

/* Replaces each {expression} by its value; {{ and }} are plain braces. NULL on failure. */
const char *expression_fill(Session *session, const char *text);

/* Gives a value a name, for $name. It outlasts moves and restarts: an object is kept by its object ID. */
bool expression_remember(Session *session, const char *name, ExpressionValue expression_value);

ExpressionValue expression_value_from_value(const Vm *vm, Value value);
ExpressionValue expression_value_from_target(const Vm *vm, Target target);
ExpressionValue expression_value_from_object(const Vm *vm, Ref object);
ExpressionValue expression_value_from_class(const Vm *vm, const Class *type);     /* null if there is none */
ExpressionValue expression_value_from_thread(const Vm *vm, const Thread *thread); /* the same */
ExpressionValue expression_value_from_number(int64_t number);
ExpressionValue expression_value_from_boolean(bool truth);
ExpressionValue expression_value_from_text(const char *text);

/* The same value, which `point` finds at this target. */
ExpressionValue expression_value_with_target(ExpressionValue expression_value, Target target);

/* The primitive in a box that `is_unboxable`; any other value is returned unchanged. */
ExpressionValue expression_value_unbox(const Vm *vm, ExpressionValue expression_value);

bool expression_value_integer(Notice *notice, ExpressionValue expression_value, int64_t *number);
bool expression_value_object(Notice *notice, ExpressionValue expression_value, Ref *object);

/* Objects are equal if they are one object. Text equals any value that is formatted so, and a String that holds it. */
bool expression_value_equals(const Run *run, Notice *notice, ExpressionValue a, ExpressionValue b, bool *equal);

/* As narration shows it: 3, true, 'a', #2, null. */
const char *expression_value_format(ExpressionValue expression_value);

/* An expression value that no move makes stale, to be freed with g_free; and what it stands for now. */
ExpressionValue *expression_value_save(ExpressionValue expression_value);
ExpressionValue expression_value_restore(const Run *run, const ExpressionValue *saved);
