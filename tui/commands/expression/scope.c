#include "commands/expression/scope.h"

#include <glib.h>
#include <string.h>

#include "debugger/describe.h"

#define CAPTURE_PREFIX "val$"
#define OUTER_PREFIX "this$"

/* A class file may name itself as its enclosing class. */
static constexpr int MAX_NESTING = 64;

/* The body of one class around the frame's code. */
typedef struct Scope {
    const Class *type; /* NULL beyond the outermost */
    Target instance;   /* the slot or field that holds its `this`; TARGET_NONE if there is none */
    int depth;         /* 0 for the frame's own class */
} Scope;

static bool find_local(const Vm *vm, const Frame *frame, const char *name, Target *target) {
    for (uint32_t slot = 0, count = inspect_frame(vm, frame).local_count; slot < count; slot++) {
        if (g_strcmp0(inspect_local(vm, frame, slot).name, name) == 0) {
            *target = (Target){TARGET_LOCAL, .index = slot, .frame = frame};
            return true;
        }
    }
    return false;
}

static Scope get_innermost_scope(const Vm *vm, const Frame *frame) {
    MethodView method = inspect_method(inspect_frame(vm, frame).method);
    return (Scope){method.owner, method.is_static ? (Target){} : (Target){TARGET_LOCAL, .frame = frame}, 0};
}

/* Null unless the scope's instance is known. Bytecode may store anything in slot 0. */
static Ref get_instance(const Vm *vm, Scope scope) {
    Ref object = target_referent(vm, scope.instance);
    return object && inspect_is_subclass(inspect_object(vm, object).type, scope.type) ? object : 0;
}

static Scope get_enclosing_scope(const Vm *vm, const Frame *frame, Scope scope) {
    Scope outer = {scope.depth < MAX_NESTING ? inspect_enclosing_class(scope.type) : nullptr, {}, scope.depth + 1};
    Ref object = get_instance(vm, scope);
    for (uint32_t i = 0; object && i < inspect_class(vm, scope.type).field_count; i++) {
        const Field *field = inspect_class_field(scope.type, i);
        if (inspect_field(field).access & ACC_SYNTHETIC && g_str_has_prefix(inspect_field(field).name, OUTER_PREFIX))
            outer.instance = (Target){TARGET_FIELD, .object = object, .field = field};
    }
    /* A constructor has it as its first parameter, even where javac omits the field. */
    MethodView method = inspect_method(inspect_frame(vm, frame).method);
    const char *parameter = inspect_local(vm, frame, 1).name;
    if (scope.depth == 0 && g_str_equal(method.name, "<init>") && parameter &&
        g_str_has_prefix(parameter, OUTER_PREFIX))
        outer.instance = (Target){TARGET_LOCAL, .index = 1, .frame = frame};
    return outer;
}

static bool is_same_package(const char *a, const char *b) {
    const char *a_end = strrchr(a, '/'), *b_end = strrchr(b, '/');
    size_t a_length = a_end ? (size_t)(a_end - a) : 0, b_length = b_end ? (size_t)(b_end - b) : 0;
    return a_length == b_length && strncmp(a, b, a_length) == 0;
}

/* Whether `type` declares or inherits `field` (JLS 8.3). */
static bool is_member(const Vm *vm, const Class *type, FieldView field) {
    if (field.owner == type || field.access & (ACC_PUBLIC | ACC_PROTECTED))
        return true;
    return !(field.access & ACC_PRIVATE) && !field.is_injected &&
           is_same_package(inspect_class(vm, type).name, inspect_class(vm, field.owner).name);
}

static Resolution bind_field(const Vm *vm, Scope scope, const Field *field, Target *target) {
    bool is_static = inspect_field(field).is_static;
    *target = (Target){TARGET_FIELD, .object = is_static ? 0 : get_instance(vm, scope), .field = field};
    return is_static || target->object ? RESOLUTION_FOUND : RESOLUTION_NO_INSTANCE;
}

Resolution scope_find_variable(const Vm *vm, const Frame *frame, const char *name, Target *target) {
    if (find_local(vm, frame, name, target))
        return RESOLUTION_FOUND;
    const char *captured_name = text_format(CAPTURE_PREFIX "%s", name);
    Scope innermost = get_innermost_scope(vm, frame);
    for (Scope scope = innermost; scope.type; scope = get_enclosing_scope(vm, frame, scope)) {
        const Field *field = inspect_find_field(scope.type, name);
        if (field && is_member(vm, scope.type, inspect_field(field)))
            return bind_field(vm, scope, field, target);
        if (scope.depth == 0 && find_local(vm, frame, captured_name, target))
            return RESOLUTION_FOUND;
        field = inspect_find_field(scope.type, captured_name);
        if (field && inspect_field(field).owner == scope.type)
            return bind_field(vm, scope, field, target);
    }
    /* The source cannot name a superclass's private field, but a debugger can. */
    const Field *field = innermost.type ? inspect_find_field(innermost.type, name) : nullptr;
    return field ? bind_field(vm, innermost, field, target) : RESOLUTION_UNDECLARED;
}

bool scope_find_enclosing_instance(const Vm *vm, const Frame *frame, const Class *type, Target *target) {
    Scope scope = get_innermost_scope(vm, frame);
    while (scope.type && scope.type != type)
        scope = get_enclosing_scope(vm, frame, scope);
    *target = scope.instance;
    return scope.type && get_instance(vm, scope);
}

const Class *scope_find_member_class(const Vm *vm, const Class *type, const char *name) {
    for (; type; type = inspect_class(vm, type).super) {
        ClassView view = inspect_class(vm, type);
        const Class *member = inspect_find_loaded_class(view.loader, text_format("%s$%s", view.name, name));
        if (member)
            return member;
    }
    return nullptr;
}

const Class *scope_find_class(const Vm *vm, const Frame *frame, const char *name) {
    for (Scope scope = frame ? get_innermost_scope(vm, frame) : (Scope){}; scope.type;
         scope = get_enclosing_scope(vm, frame, scope)) {
        const Class *member = scope_find_member_class(vm, scope.type, name);
        /* A library superclass's own nested classes, such as HashMap.Node, must not hide the user's. */
        if (member && inspect_class(vm, member).is_user)
            return member;
    }
    return inspect_find_class(vm, name);
}

static void add_field_names(const Vm *vm, const Frame *frame, const Class *type, StringList *names) {
    for (uint32_t i = 0; i < inspect_class(vm, type).field_count; i++) {
        FieldView field = inspect_field(inspect_class_field(type, i));
        const char *name = field.name + (g_str_has_prefix(field.name, CAPTURE_PREFIX) ? strlen(CAPTURE_PREFIX) : 0);
        Target target;
        if (!field.is_injected && scope_find_variable(vm, frame, name, &target) == RESOLUTION_FOUND &&
            target.field == inspect_class_field(type, i))
            string_list_add(names, describe_plainly(name));
    }
}

void scope_list_variables(const Vm *vm, const Frame *frame, StringList *names) {
    for (uint32_t slot = 0, count = inspect_frame(vm, frame).local_count; slot < count; slot++) {
        const char *name = inspect_local(vm, frame, slot).name;
        if (name)
            string_list_add(names, describe_plainly(name));
    }
    for (Scope scope = get_innermost_scope(vm, frame); scope.type; scope = get_enclosing_scope(vm, frame, scope)) {
        for (const Class *type = scope.type; type; type = inspect_class(vm, type).super)
            add_field_names(vm, frame, type, names);
    }
}
