/* The values of expressions. */
#include <string.h>

#include "base/translate.h"
#include "commands/expression/expression.h"
#include "debugger/arguments.h"
#include "debugger/command.h"
#include "debugger/describe.h"

#define LONGEST_STRING 4096

static Ref referent(ExpressionValue expression_value) {
    return expression_value.kind == EXPRESSION_VALUE_VALUE && expression_value.value.kind == KIND_REFERENCE
               ? expression_value.value.slot.ref
               : 0;
}

ExpressionValue expression_value_from_value(const Vm *vm, Value value) {
    ExpressionValue expression_value = {.value = value, .object_id = NO_OBJECT_ID};
    if (referent(expression_value)) {
        expression_value.object_id = inspect_object_id(vm, value.slot.ref);
        expression_value.text = describe_object(vm, value.slot.ref);
    }
    return expression_value;
}

ExpressionValue expression_value_from_target(const Vm *vm, Target target) {
    ExpressionValue expression_value = expression_value_from_value(vm, target_value(vm, target));
    if (target.kind == TARGET_CLASS)
        expression_value = (ExpressionValue){.kind = EXPRESSION_VALUE_CLASS, .text = describe_class(target.type)};
    else if (target.kind == TARGET_FRAME)
        expression_value = (ExpressionValue){.kind = EXPRESSION_VALUE_FRAME,
                                             .text = describe_method(inspect_frame(vm, target.frame).method)};
    else if (target.kind == TARGET_THREAD)
        expression_value =
            (ExpressionValue){.kind = EXPRESSION_VALUE_THREAD, .text = describe_thread(vm, target.thread)};
    expression_value.target = target;
    return expression_value;
}

ExpressionValue expression_value_from_object(const Vm *vm, Ref object) {
    if (!object)
        return expression_value_from_value(vm, (Value){KIND_REFERENCE, 'L', {0}});
    return expression_value_from_target(vm, (Target){TARGET_OBJECT, .object = object});
}

ExpressionValue expression_value_from_class(const Vm *vm, const Class *type) {
    return type ? expression_value_from_target(vm, (Target){TARGET_CLASS, .type = type})
                : expression_value_from_object(vm, 0);
}

ExpressionValue expression_value_from_thread(const Vm *vm, const Thread *thread) {
    return thread ? expression_value_from_target(vm, (Target){TARGET_THREAD, .thread = thread})
                  : expression_value_from_object(vm, 0);
}

ExpressionValue expression_value_with_target(ExpressionValue expression_value, Target target) {
    expression_value.target = target;
    return expression_value;
}

ExpressionValue expression_value_from_number(int64_t number) {
    return (ExpressionValue){.value = {KIND_LONG, 'J', {.j = number}}, .object_id = NO_OBJECT_ID};
}

ExpressionValue expression_value_from_boolean(bool truth) {
    return (ExpressionValue){.value = {KIND_INT, 'Z', {.j = truth}}, .object_id = NO_OBJECT_ID};
}

ExpressionValue expression_value_from_text(const char *text) {
    return (ExpressionValue){.kind = EXPRESSION_VALUE_TEXT, .text = text, .object_id = NO_OBJECT_ID};
}

ExpressionValue expression_value_unbox(const Vm *vm, ExpressionValue expression_value) {
    Ref object = expression_value.is_unboxable ? referent(expression_value) : 0;
    Value primitive = object ? inspect_box(vm, object) : (Value){.kind = KIND_UNSET};
    return primitive.kind == KIND_UNSET ? expression_value : expression_value_from_value(vm, primitive);
}

static bool is_integer(ExpressionValue expression_value) {
    SlotKind kind = expression_value.value.kind;
    return expression_value.kind == EXPRESSION_VALUE_VALUE &&
           (kind == KIND_INT || kind == KIND_LONG || kind == KIND_RETURN_ADDRESS);
}

static int64_t integer_of(ExpressionValue expression_value) {
    return expression_value.value.kind == KIND_LONG ? expression_value.value.slot.j : expression_value.value.slot.i;
}

bool expression_value_integer(Notice *notice, ExpressionValue expression_value, int64_t *number) {
    *number = integer_of(expression_value);
    return is_integer(expression_value) || notice_fail(notice, _("A whole number is needed here, not \"%s\"."),
                                                       expression_value_format(expression_value));
}

bool expression_value_object(Notice *notice, ExpressionValue expression_value, Ref *object) {
    *object = referent(expression_value);
    if (expression_value.kind == EXPRESSION_VALUE_GONE)
        return notice_fail(notice, _("%s is not in the heap."), expression_value_format(expression_value));
    return *object ||
           notice_fail(notice, _("An object is needed here, not %s."), expression_value_format(expression_value));
}

static const char *format_for_comparison(ExpressionValue expression_value) {
    if (expression_value.kind == EXPRESSION_VALUE_GONE ||
        (referent(expression_value) && expression_value.object_id != NO_OBJECT_ID))
        return text_format("#%u", expression_value.object_id);
    if (expression_value.text)
        return expression_value.text;
    if (expression_value.value.kind == KIND_UNSET)
        return "unset";
    return describe_primitive(expression_value.value);
}

const char *expression_value_format(ExpressionValue expression_value) {
    return expression_value.shown ? expression_value.shown : format_for_comparison(expression_value);
}

static bool equals_text(const Run *run, Notice *notice, ExpressionValue expression_value, const char *text,
                        bool *equal) {
    if (expression_value.vocabulary && argument_parse_choice(notice, text, expression_value.vocabulary) < 0)
        return false;
    Ref object = referent(expression_value);
    bool is_string = object && inspect_is_string(run->vm, object);
    *equal = g_str_equal(text, is_string ? describe_string(run->vm, object, LONGEST_STRING)
                                         : format_for_comparison(expression_value));
    return true;
}

/* A float is compared as it is printed, so that one that holds 0.1f equals 0.1. */
static bool real_of(ExpressionValue expression_value, double *real) {
    if (is_integer(expression_value))
        *real = (double)integer_of(expression_value);
    else if (expression_value.value.kind == KIND_FLOAT || expression_value.value.kind == KIND_DOUBLE)
        *real = g_ascii_strtod(format_for_comparison(expression_value), NULL);
    else
        return false;
    return true;
}

bool expression_value_equals(const Run *run, Notice *notice, ExpressionValue a, ExpressionValue b, bool *equal) {
    double x = 0;
    double y = 0;
    if (b.kind == EXPRESSION_VALUE_TEXT && !b.vocabulary)
        return equals_text(run, notice, a, b.text, equal);
    if (a.kind == EXPRESSION_VALUE_TEXT)
        return equals_text(run, notice, b, a.text, equal);
    if (is_integer(a) && is_integer(b))
        *equal = integer_of(a) == integer_of(b);
    else if (real_of(a, &x) && real_of(b, &y))
        *equal = x == y;
    else if (a.kind != b.kind)
        *equal = false;
    else if (a.kind == EXPRESSION_VALUE_VALUE)
        *equal = a.value.kind == b.value.kind && referent(a) == referent(b);
    else
        *equal = a.kind == EXPRESSION_VALUE_GONE ? a.object_id == b.object_id : target_equals(a.target, b.target);
    return true;
}

ExpressionValue *expression_value_save(ExpressionValue expression_value) {
    const char *text = format_for_comparison(expression_value);
    const char *shown = expression_value_format(expression_value);
    ExpressionValue *saved = g_malloc0(sizeof *saved + strlen(text) + strlen(shown) + 2);
    if (expression_value.kind == EXPRESSION_VALUE_GONE ||
        (referent(expression_value) && expression_value.object_id != NO_OBJECT_ID)) {
        *saved = (ExpressionValue){.kind = EXPRESSION_VALUE_GONE, .object_id = expression_value.object_id};
    } else if (expression_value.kind == EXPRESSION_VALUE_VALUE && !referent(expression_value)) {
        *saved = (ExpressionValue){.value = expression_value.value, .object_id = NO_OBJECT_ID};
    } else {
        char *copy = (char *)(saved + 1);
        *saved = expression_value_from_text(copy);
        copy = g_stpcpy(copy, text) + 1;
        g_stpcpy(copy, shown);
        saved->shown = copy;
    }
    return saved;
}

ExpressionValue expression_value_restore(const Run *run, const ExpressionValue *saved) {
    Ref object = saved->kind == EXPRESSION_VALUE_GONE ? object_list_find(run->objects, saved->object_id) : 0;
    return object ? expression_value_from_object(run->vm, object) : *saved;
}
