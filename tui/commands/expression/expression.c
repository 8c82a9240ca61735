/* Reads an expression by recursive descent, and evaluates it on the way. */
#include "commands/expression/expression.h"

#include <string.h>

#include "base/translate.h"
#include "commands/expression/builtins.h"
#include "commands/expression/scope.h"
#include "commands/expression/subscript.h"
#include "debugger/describe.h"
#include "debugger/session.h"

#define MAX_NESTING 64

typedef struct Reader {
    Session *session;
    const char *at;
    const Frame *frame; /* whose variables names mean; NULL for the top one */
    int nesting;
    const char *falsehood; /* the first comparison that came out false, with the values of its sides */
} Reader;

static bool read_expression(Reader *reader, ExpressionValue *result);

static bool take(Reader *reader, const char *symbol) {
    reader->at += strspn(reader->at, " \t");
    if (!g_str_has_prefix(reader->at, symbol))
        return false;
    reader->at += strlen(symbol);
    return true;
}

static bool fail_here(Reader *reader) {
    if (!*reader->at)
        return notice_fail(&reader->session->notice, "%s", _("The expression ends too soon."));
    return notice_fail(&reader->session->notice, _("The expression makes no sense from here on: %s"), reader->at);
}

static bool need(Reader *reader, const char *symbol) {
    return take(reader, symbol) || fail_here(reader);
}

static const char *take_name(Reader *reader) {
    const char *start = reader->at;
    while (g_unichar_isalnum(g_utf8_get_char(reader->at)) || *reader->at == '_' || *reader->at == '$')
        reader->at = g_utf8_next_char(reader->at);
    return text_format("%.*s", (int)(reader->at - start), start);
}

/* ---- Names ---- */

static bool find_field(const Vm *vm, const Class *type, Ref object, const char *name, ExpressionValue *result) {
    const Field *field = type ? inspect_find_field(type, name) : NULL;
    bool is_static = field && inspect_field(field).is_static;
    if (!is_static && !(field && object))
        return false;
    *result =
        expression_value_from_target(vm, (Target){TARGET_FIELD, .object = is_static ? 0 : object, .field = field});
    return true;
}

static const Frame *get_frame(const Reader *reader) {
    return reader->frame ? reader->frame : builtin_top_frame(reader->session->run.vm);
}

static bool find_in_frame(const Vm *vm, const Frame *frame, const char *name, ExpressionValue *result) {
    Target target;
    if (scope_find_variable(vm, frame, name, &target) != RESOLUTION_FOUND)
        return false;
    *result = expression_value_from_target(vm, target);
    return true;
}

/* A static field, a member class, or the `this` of an enclosing class. */
static bool find_in_class(const Reader *reader, const Class *type, const char *name, ExpressionValue *result) {
    const Vm *vm = reader->session->run.vm;
    if (find_field(vm, type, 0, name, result))
        return true;
    Target target = {TARGET_CLASS, .type = scope_find_member_class(vm, type, name)};
    bool is_found = g_str_equal(name, "this")
                        ? get_frame(reader) && scope_find_enclosing_instance(vm, get_frame(reader), type, &target)
                        : target.type != NULL;
    if (is_found)
        *result = expression_value_from_target(vm, target);
    return is_found;
}

static bool resolve_name(const Reader *reader, const char *name, ExpressionValue *result) {
    const Vm *vm = reader->session->run.vm;
    Notice *notice = &reader->session->notice;
    const Frame *frame = get_frame(reader);
    Target target;
    Resolution resolution = frame ? scope_find_variable(vm, frame, name, &target) : RESOLUTION_UNDECLARED;
    const Class *type = resolution == RESOLUTION_FOUND ? NULL : scope_find_class(vm, frame, name);
    if (type)
        target = (Target){TARGET_CLASS, .type = type};
    else if (resolution == RESOLUTION_UNDECLARED)
        return notice_fail(notice, _("There is no variable, field or loaded class \"%s\" here."), name);
    else if (resolution == RESOLUTION_NO_INSTANCE)
        return notice_fail(notice, _("\"%s\" belongs to an instance of %s, and this frame has no reference to one."),
                           name, describe_class(inspect_field(target.field).owner));
    *result = expression_value_from_target(vm, target);
    return true;
}

static bool look_up(const Reader *reader, const char *name, ExpressionValue *result) {
    const Vm *vm = reader->session->run.vm;
    if (g_str_equal(name, "true") || g_str_equal(name, "false"))
        *result = expression_value_from_boolean(*name == 't');
    else if (g_str_equal(name, "null"))
        *result = expression_value_from_object(vm, 0);
    else if (g_str_equal(name, "unset"))
        *result = expression_value_from_value(vm, (Value){0});
    else if (!resolve_name(reader, name, result))
        return false;
    result->is_unboxable = true;
    return true;
}

/* As in Java, the declared type says which of two fields of one name is meant. Other fields need no cast here. */
static const Class *class_for_member(const Vm *vm, Target holder, const Class *actual, const char *name) {
    const char *declared =
        holder.kind == TARGET_LOCAL     ? inspect_local(vm, holder.frame, (uint32_t)holder.index).descriptor
        : holder.kind == TARGET_FIELD   ? inspect_field(holder.field).descriptor
        : holder.kind == TARGET_ELEMENT ? inspect_class(vm, inspect_object(vm, holder.object).type).name + 1
                                        : NULL;
    for (const Class *type = actual; declared && type; type = inspect_class(vm, type).super) {
        if (g_str_equal(declared, text_format("L%s;", inspect_class(vm, type).name)) && inspect_find_field(type, name))
            return type;
    }
    return actual;
}

static bool read_member(Reader *reader, ExpressionValue *expression_value) {
    const Vm *vm = reader->session->run.vm;
    const char *name = text_as_in_class_file(take_name(reader));
    const char *owner = expression_value_format(*expression_value);
    bool found = false;
    Ref object = 0;
    if (expression_value->kind == EXPRESSION_VALUE_FRAME) {
        found = find_in_frame(vm, expression_value->target.frame, name, expression_value);
    } else if (expression_value->kind == EXPRESSION_VALUE_CLASS) {
        found = find_in_class(reader, expression_value->target.type, name, expression_value);
    } else if (expression_value_object(&reader->session->notice, *expression_value, &object)) {
        ObjectView view = inspect_object(vm, object);
        const Class *type = class_for_member(vm, expression_value->target, view.type, name);
        *expression_value = expression_value_from_number(view.length);
        found = view.is_array ? g_str_equal(name, "length") : find_field(vm, type, object, name, expression_value);
    } else {
        return false;
    }
    return found || notice_fail(&reader->session->notice, _("%s has no \"%s\"."), owner, name);
}

static bool read_element(Reader *reader, ExpressionValue *expression_value) {
    ExpressionValue subscript;
    return read_expression(reader, &subscript) && need(reader, "]") &&
           subscript_apply(reader->session->run.vm, &reader->session->notice, expression_value, subscript);
}

static bool read_call(Reader *reader, const char *name, ExpressionValue *result) {
    ExpressionValue arguments[BUILTIN_MAX_ARGUMENTS];
    int count = 0;
    while (!take(reader, ")")) {
        if (count == BUILTIN_MAX_ARGUMENTS || (count > 0 && !take(reader, ",")))
            return fail_here(reader);
        if (!read_expression(reader, &arguments[count++]))
            return false;
    }
    return builtin_call(&reader->session->run, &reader->session->notice, name, arguments, count, result);
}

static bool recall(Session *session, const char *name, ExpressionValue *result) {
    const ExpressionValue *saved = g_hash_table_lookup(session->variables, name);
    if (saved)
        *result = expression_value_restore(&session->run, saved);
    return saved || builtin_call(&session->run, &session->notice, name, NULL, 0, result);
}

/* ---- Literals ---- */

static ExpressionValue read_number(Reader *reader) {
    size_t digits = strspn(reader->at, "0123456789");
    char *end = NULL;
    ExpressionValue expression_value = expression_value_from_number((int64_t)g_ascii_strtoull(reader->at, &end, 10));
    if (reader->at[digits] == '.' && g_ascii_isdigit(reader->at[digits + 1]))
        expression_value.value = (Value){KIND_DOUBLE, 'D', {.d = g_ascii_strtod(reader->at, &end)}};
    else if (*end == 'K' || *end == 'M')
        expression_value.value.slot.j *= *end++ == 'K' ? 1024 : 1024 * 1024;
    reader->at = end;
    return expression_value;
}

static bool read_quoted(Reader *reader, char quote, ExpressionValue *result) {
    const char *start = reader->at;
    while (*reader->at && *reader->at != quote)
        reader->at += *reader->at == '\\' && reader->at[1] ? 2 : 1;
    g_autofree char *text = g_strcompress(text_format("%.*s", (int)(reader->at - start), start));
    *result = expression_value_from_text(text_format("%s", text));
    if (quote == '\'' && g_utf8_validate(text, -1, NULL) && g_utf8_strlen(text, -1) == 1)
        *result = (ExpressionValue){.value = {KIND_INT, 'C', {.j = g_utf8_get_char(text)}}, .object_id = NO_OBJECT_ID};
    return need(reader, (char[]){quote, '\0'});
}

static bool read_primary(Reader *reader, ExpressionValue *result) {
    if (take(reader, "("))
        return read_expression(reader, result) && need(reader, ")");
    if (take(reader, "\"") || take(reader, "'"))
        return read_quoted(reader, reader->at[-1], result);
    if (take(reader, "$"))
        return recall(reader->session, take_name(reader), result);
    bool is_object_id = take(reader, "#");
    if (g_ascii_isdigit(*reader->at)) {
        *result = read_number(reader);
        if (is_object_id)
            *result = expression_value_restore(
                &reader->session->run,
                &(ExpressionValue){EXPRESSION_VALUE_GONE, .object_id = (uint32_t)result->value.slot.j});
        return true;
    }
    const char *name = is_object_id ? "" : take_name(reader);
    if (!*name)
        return fail_here(reader);
    return take(reader, "(") ? read_call(reader, name, result) : look_up(reader, text_as_in_class_file(name), result);
}

/* ---- Operators ---- */

static bool truth_of(Notice *notice, ExpressionValue expression_value, bool *truth) {
    *truth = expression_value.value.slot.i != 0;
    return (expression_value.kind == EXPRESSION_VALUE_VALUE && expression_value.value.type == 'Z') ||
           notice_fail(notice, _("True or false is needed here, not %s."), expression_value_format(expression_value));
}

static bool negate(const Vm *vm, Notice *notice, ExpressionValue *expression_value) {
    *expression_value = expression_value_unbox(vm, *expression_value);
    int64_t number = 0;
    if (expression_value->value.kind == KIND_DOUBLE)
        expression_value->value.slot.d = -expression_value->value.slot.d;
    else if (expression_value_integer(notice, *expression_value, &number))
        *expression_value = expression_value_from_number(-number);
    else
        return false;
    return true;
}

static bool read_operand(Reader *reader, ExpressionValue *result) {
    if (++reader->nesting > MAX_NESTING)
        return notice_fail(&reader->session->notice, _("An expression may be nested %d deep at most."), MAX_NESTING);
    bool done = false;
    bool truth = false;
    const Vm *vm = reader->session->run.vm;
    if (take(reader, "!")) {
        done = read_operand(reader, result) &&
               truth_of(&reader->session->notice, expression_value_unbox(vm, *result), &truth);
        *result = expression_value_from_boolean(!truth);
    } else if (take(reader, "-")) {
        done = read_operand(reader, result) && negate(vm, &reader->session->notice, result);
    } else {
        done = read_primary(reader, result);
        while (done && (take(reader, ".") || take(reader, "["))) {
            done = reader->at[-1] == '.' ? read_member(reader, result) : read_element(reader, result);
            result->is_unboxable = true;
        }
    }
    reader->nesting--;
    return done;
}

static bool calculate(Notice *notice, const char *symbol, int64_t a, int64_t b, ExpressionValue *result) {
    bool or_equal = symbol[1] == '=' && a == b;
    if (strchr("/%", *symbol) && b <= 0)
        return notice_fail(notice, "%s", _("The divisor must be more than 0."));
    switch (*symbol) {
    case '<': *result = expression_value_from_boolean(a < b || or_equal); break;
    case '>': *result = expression_value_from_boolean(a > b || or_equal); break;
    case '+': *result = expression_value_from_number(a + b); break;
    case '-': *result = expression_value_from_number(a - b); break;
    case '*': *result = expression_value_from_number(a * b); break;
    case '/': *result = expression_value_from_number(a / b); break;
    default: *result = expression_value_from_number(a % b);
    }
    return true;
}

static bool is_primitive(ExpressionValue expression_value) {
    SlotKind kind = expression_value.value.kind;
    return expression_value.kind == EXPRESSION_VALUE_VALUE && kind != KIND_REFERENCE && kind != KIND_UNSET;
}

static bool apply(Session *session, const char *symbol, ExpressionValue a, ExpressionValue b, ExpressionValue *result) {
    bool p = false;
    bool q = false;
    int64_t x = 0;
    int64_t y = 0;
    /* JLS 15.21: == compares two boxes by identity, and unboxes one only if the other side is primitive. */
    bool is_equality = *symbol == '=' || *symbol == '!';
    if (!is_equality || is_primitive(a) || is_primitive(b)) {
        a = expression_value_unbox(session->run.vm, a);
        b = expression_value_unbox(session->run.vm, b);
    }
    if (*symbol == '&' || *symbol == '|') {
        bool done = truth_of(&session->notice, a, &p) && truth_of(&session->notice, b, &q);
        *result = expression_value_from_boolean(*symbol == '&' ? p && q : p || q);
        return done;
    }
    if (is_equality) {
        bool done = expression_value_equals(&session->run, &session->notice, a, b, &p);
        *result = expression_value_from_boolean(p == (*symbol == '='));
        return done;
    }
    return expression_value_integer(&session->notice, a, &x) && expression_value_integer(&session->notice, b, &y) &&
           calculate(&session->notice, symbol, x, y, result);
}

/* The loosest first. */
enum { LEVEL_COMPARISON = 2, LEVEL_COUNT = 5 };
static const char *const operators[LEVEL_COUNT][7] = {
    {"||"}, {"&&"}, {"==", "!=", "<=", ">=", "<", ">"}, {"+", "-"}, {"*", "/", "%"},
};

static const char *take_operator(Reader *reader, int level) {
    for (const char *const *symbol = operators[level]; *symbol; symbol++)
        if (take(reader, *symbol))
            return *symbol;
    return NULL;
}

static bool read_level(Reader *reader, int level, ExpressionValue *result) {
    if (level == LEVEL_COUNT)
        return read_operand(reader, result);
    const char *start = reader->at + strspn(reader->at, " \t");
    if (!read_level(reader, level + 1, result))
        return false;
    for (const char *symbol; (symbol = take_operator(reader, level));) {
        ExpressionValue left = *result;
        ExpressionValue right;
        if (!read_level(reader, level + 1, &right) || !apply(reader->session, symbol, left, right, result))
            return false;
        if (level == LEVEL_COMPARISON && !result->value.slot.i && !reader->falsehood)
            reader->falsehood = text_format(_("%s is false: the left side is %s, and the right side %s."),
                                            g_strchomp(text_format("%.*s", (int)(reader->at - start), start)),
                                            expression_value_format(left), expression_value_format(right));
    }
    return true;
}

static bool read_expression(Reader *reader, ExpressionValue *result) {
    return read_level(reader, 0, result);
}

static bool read_whole(Reader *reader, ExpressionValue *result) {
    if (!g_utf8_validate(reader->at, -1, NULL))
        return fail_here(reader);
    return read_expression(reader, result) && (!*reader->at || fail_here(reader));
}

bool expression_evaluate(Session *session, const char *source, ExpressionValue *result) {
    return expression_evaluate_in(session, NULL, source, result);
}

bool expression_evaluate_in(Session *session, const Frame *frame, const char *source, ExpressionValue *result) {
    return read_whole(&(Reader){.session = session, .at = source, .frame = frame}, result);
}

bool expression_expect(Session *session, const char *source) {
    Reader reader = {.session = session, .at = source};
    ExpressionValue result;
    bool truth = false;
    if (!read_whole(&reader, &result) ||
        !truth_of(&session->notice, expression_value_unbox(session->run.vm, result), &truth))
        return false;
    if (truth)
        return true;
    return reader.falsehood ? notice_fail(&session->notice, "%s", reader.falsehood)
                            : notice_fail(&session->notice, _("%s is false."), source);
}

const char *expression_fill(Session *session, const char *text) {
    g_autoptr(GString) filled = g_string_new(NULL);
    Reader reader = {.session = session, .at = text};
    while (*reader.at) {
        char c = *reader.at++;
        ExpressionValue expression_value;
        if (c != '{' || *reader.at == '{') {
            g_string_append_c(filled, c);
            reader.at += (c == '{' || c == '}') && *reader.at == c;
        } else if (read_expression(&reader, &expression_value) && need(&reader, "}")) {
            g_string_append(filled, expression_value_format(expression_value));
        } else {
            return NULL;
        }
    }
    return text_format("%s", filled->str);
}

bool expression_remember(Session *session, const char *name, ExpressionValue expression_value) {
    Reader reader = {.session = session, .at = name};
    if (!g_utf8_validate(name, -1, NULL) || !*take_name(&reader) || *reader.at || *name == '$')
        return notice_fail(&session->notice, _("\"%s\" cannot be the name of a value: choose another word."), name);
    g_hash_table_insert(session->variables, g_strdup(name), expression_value_save(expression_value));
    return true;
}
