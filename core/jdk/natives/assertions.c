/* Which classes have their assertions enabled, by the flags -ea, -da, -esa and -dsa. */
#include "jdk/natives/reflection.h"

#define DIRECTIVES "java/lang/AssertionStatusDirectives"

typedef enum Scope { SCOPE_SYSTEM, SCOPE_USER, SCOPE_PACKAGE, SCOPE_CLASS } Scope;

typedef struct Directive {
    Scope scope;
    bool enables;
    const char *name; /* of the class or package, with dots */
} Directive;

static Directive directive_at(Vm *vm, size_t index) {
    const char *flag = vm->options->assertions.items[index], *colon = strchr(flag, ':');
    Directive directive = {flag[2] == 's' ? SCOPE_SYSTEM : SCOPE_USER, flag[1] == 'e', ""};
    if (!colon || !colon[1])
        return directive;
    int length = (int)strlen(colon + 1);
    bool is_package = length >= 3 && strcmp(colon + length - 2, "...") == 0;
    directive.scope = is_package ? SCOPE_PACKAGE : SCOPE_CLASS;
    directive.name = host_format(vm->host, "%.*s", is_package ? length - 3 : length, colon + 1);
    return directive;
}

/* How closely a directive fits a class: the higher the closer, and 0 if it does not apply. */
static size_t closeness(Directive directive, const char *name, bool is_system) {
    size_t length = strlen(directive.name);
    switch (directive.scope) {
    case SCOPE_CLASS: return strcmp(name, directive.name) == 0 ? SIZE_MAX : 0;
    case SCOPE_PACKAGE:
        if (length == 0)
            return strchr(name, '.') ? 0 : 2;
        return strncmp(name, directive.name, length) == 0 && name[length] == '.' ? 2 + length : 0;
    default: return is_system == (directive.scope == SCOPE_SYSTEM);
    }
}

/* The closest directive decides, and of two that are as close the later. */
static Slot desired_status(Vm *vm, Slot *args) {
    const Class *type = class_argument(vm, args[0]);
    size_t best = 1;
    bool enabled = false;
    for (size_t i = 0; i < vm->options->assertions.count; i++) {
        Directive directive = directive_at(vm, i);
        size_t fit = closeness(directive, class_java_name(vm, type), type->loader == vm->state->boot_loader);
        if (fit >= best) {
            best = fit;
            enabled = directive.enables;
        }
    }
    return slot_int(enabled);
}

static void list_directives(Vm *vm, Ref directives, Scope scope, WellKnownField names_field,
                            WellKnownField enabled_field) {
    int32_t count = 0;
    for (size_t i = 0; i < vm->options->assertions.count; i++)
        count += directive_at(vm, i).scope == scope;
    Ref names = array_new_of(vm, vm->state->string_class, count);
    Ref enabled = array_new_of(vm, class_primitive(vm, 'Z'), count);
    for (int32_t i = 0, listed = 0; listed < count; i++) {
        Directive directive = directive_at(vm, i);
        if (directive.scope == scope) {
            array_set(vm, names, listed, string_new(vm, directive.name));
            element_put(vm, enabled, listed++, slot_int(directive.enables));
        }
    }
    well_known_put(vm, directives, names_field, slot_ref(names));
    well_known_put(vm, directives, enabled_field, slot_ref(enabled));
}

static Slot retrieve_directives(Vm *vm, Slot *args) {
    Ref directives = reflect_instance(vm, WK_AssertionStatusDirectives);
    list_directives(vm, directives, SCOPE_CLASS, WK_AssertionStatusDirectives_classes,
                    WK_AssertionStatusDirectives_classEnabled);
    list_directives(vm, directives, SCOPE_PACKAGE, WK_AssertionStatusDirectives_packages,
                    WK_AssertionStatusDirectives_packageEnabled);
    for (size_t i = 0; i < vm->options->assertions.count; i++) {
        Directive directive = directive_at(vm, i);
        if (directive.scope == SCOPE_USER)
            well_known_put(vm, directives, WK_AssertionStatusDirectives_deflt, slot_int(directive.enables));
    }
    return slot_ref(directives);
}

const Native natives_assertions[] = {
    {"java/lang/Class.desiredAssertionStatus0:(Ljava/lang/Class;)Z", desired_status, 0},
    {"java/lang/ClassLoader.retrieveDirectives:()L" DIRECTIVES ";", retrieve_directives, 0},
    {0},
};
