#include "commands/expression/builtins.h"

#include <string.h>

#include "base/util.h"
#include "commands/expression/builtins/builtin.h"

#define BUILTINS(name) extern const BuiltinGroup name##_builtins;
#include "commands/expression/builtins/builtins.def"
#undef BUILTINS

static const BuiltinGroup *const groups[] = {
#define BUILTINS(name) &name##_builtins,
#include "commands/expression/builtins/builtins.def"
#undef BUILTINS
};

ExpressionValue builtin_fail(BuiltinCall *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    call->failed = !notice_fail(call->notice, "%s", text_vformat(format, arguments));
    va_end(arguments);
    return (ExpressionValue){0};
}

ExpressionValue builtin_get_choice(const char *vocabulary, int index) {
    g_auto(GStrv) words = g_strsplit(vocabulary, "|", -1);
    ExpressionValue expression_value = expression_value_from_text(text_format("%s", words[index]));
    expression_value.vocabulary = vocabulary;
    return expression_value;
}

static const BuiltinFunction *nearest_builtin(const char *name) {
    const BuiltinFunction *nearest = groups[0]->builtins;
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        for (const BuiltinFunction *builtin = groups[i]->builtins; builtin < groups[i]->builtins + groups[i]->count;
             builtin++) {
            if (g_str_equal(name, builtin->name))
                return builtin;
            if (edit_distance(name, builtin->name) < edit_distance(name, nearest->name))
                nearest = builtin;
        }
    }
    return nearest;
}

static bool convert_class(BuiltinCall *call, ExpressionValue expression_value) {
    if (expression_value.kind == EXPRESSION_VALUE_CLASS)
        call->type = expression_value.target.type;
    else if (expression_value.kind == EXPRESSION_VALUE_TEXT)
        call->type = inspect_find_class(call->vm, expression_value.text);
    else if (expression_value.value.kind == KIND_REFERENCE && expression_value.value.slot.ref)
        call->type = inspect_object(call->vm, expression_value.value.slot.ref).type;
    return call->type ||
           notice_fail(call->notice, _("A class is needed here, not %s."), expression_value_format(expression_value));
}

static bool convert_thread(BuiltinCall *call, ExpressionValue expression_value) {
    call->thread = expression_value.kind == EXPRESSION_VALUE_THREAD
                       ? expression_value.target.thread
                       : builtin_find_thread(call->vm, expression_value_format(expression_value));
    return call->thread ||
           notice_fail(call->notice, _("No thread called %s is alive."), expression_value_format(expression_value));
}

static bool convert_frame(BuiltinCall *call, ExpressionValue expression_value) {
    if (expression_value.kind != EXPRESSION_VALUE_FRAME && !convert_thread(call, expression_value))
        return false;
    call->frame = expression_value.kind == EXPRESSION_VALUE_FRAME ? expression_value.target.frame
                                                                  : inspect_user_frame(call->thread);
    if (call->frame)
        call->view = inspect_frame(call->vm, call->frame);
    return call->frame ||
           notice_fail(call->notice, _("%s has no frame of your code now."), expression_value_format(expression_value));
}

static bool convert(BuiltinCall *call, char parameter, int index, ExpressionValue expression_value) {
    Ref object = 0;
    switch (parameter) {
    case 'n': return expression_value_integer(call->notice, expression_value, &call->number);
    case 'c': return convert_class(call, expression_value);
    case 't': return convert_thread(call, expression_value);
    case 'f': return convert_frame(call, expression_value);
    case 's':
        call->texts[index] = expression_value.kind == EXPRESSION_VALUE_TEXT ? expression_value.text
                                                                            : expression_value_format(expression_value);
        return true;
    case 'o':
        if (expression_value_object(call->notice, expression_value, &object))
            call->object = inspect_object(call->vm, object);
        return object;
    default:
        call->any = expression_value;
        return parameter == 'a' || expression_value.target.kind == TARGET_CONSTANT ||
               notice_fail(call->notice, _("%s is not in a slot or a constant pool."),
                           expression_value_format(expression_value));
    }
}

bool builtin_call(const Run *run, Notice *notice, const char *name, const ExpressionValue *arguments, int count,
                  ExpressionValue *result) {
    const BuiltinFunction *builtin = nearest_builtin(name);
    if (!g_str_equal(builtin->name, name))
        return notice_fail(notice, _("There is no function or value \"%s\". Did you mean %s?"), name, builtin->name);
    int max_count = (int)strlen(builtin->parameters);
    int min_count = (int)strcspn(builtin->parameters, "tf");
    if (count < min_count || count > max_count)
        return notice_fail(
            notice, P_("%s takes %d argument.", "%s takes %d arguments.", count < min_count ? min_count : max_count),
            name, count < min_count ? min_count : max_count);
    BuiltinCall call = {.run = run, .notice = notice, .vm = run->vm};
    for (int i = 0; i < max_count; i++) {
        ExpressionValue argument =
            i < count ? arguments[i] : expression_value_from_thread(call.vm, inspect_current_thread(call.vm));
        if (!convert(&call, builtin->parameters[i], i, argument))
            return false;
    }
    *result = builtin->read(&call);
    return !call.failed;
}
