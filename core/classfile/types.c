/* Verification types: their names, and what can be assigned to what (JVMS 4.10.1.2). Where the answer depends on
 * another class, it is taken to be yes, and a constraint is left for the runtime. */
#include "classfile/analysis.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "classfile/descriptor.h"

typedef struct Name {
    const char *text;
    size_t length;
    uint32_t number;
} Name;

static int compare_names(const void *left, const void *right) {
    const Name *a = left;
    const Name *b = right;
    return a->length != b->length ? (a->length < b->length ? -1 : 1) : memcmp(a->text, b->text, a->length);
}

/* The same text always has the same number, and a new one has the next. */
static uint32_t intern(Analysis *analysis, const char *text, size_t length) {
    Verifier *verifier = analysis->verifier;
    Name key = {text, length, verifier->names.count};
    analysis_charge(analysis, length / 8);
    Name *const *existing = tfind(&key, &verifier->names_by_text, compare_names);
    if (existing)
        return (*existing)->number;

    analysis_charge(analysis, length);
    analysis_grow(analysis, &verifier->names, sizeof(char *), 1);
    Name *name = calloc(1, sizeof *name + length + 1);
    if (name)
        *name = (Name){memcpy(name + 1, text, length), length, key.number};
    if (!name || !tsearch(name, &verifier->names_by_text, compare_names)) {
        free(name);
        analysis_fail(analysis, "Out of memory");
    }
    ((const char **)verifier->names.items)[key.number] = name->text;
    return key.number;
}

void verifier_free(Verifier *verifier) {
    tdestroy(verifier->names_by_text, free);
    free(verifier->names.items);
    free(verifier->constraints.items);
}

static Type type_of_text(Analysis *analysis, const char *text, size_t length) {
    return analysis->verifier ? type_make(TYPE_OBJECT, intern(analysis, text, length)) : TYPE_NULL;
}

Type type_named(Analysis *analysis, const char *name) {
    return type_of_text(analysis, name, strlen(name));
}

Type type_of_descriptor(Analysis *analysis, const char *descriptor) {
    switch (*descriptor) {
    case 'F': return TYPE_FLOAT;
    case 'J': return TYPE_LONG;
    case 'D': return TYPE_DOUBLE;
    case 'L': return type_of_text(analysis, descriptor + 1, (size_t)(descriptor_next(descriptor) - descriptor) - 2);
    case '[': return type_of_text(analysis, descriptor, (size_t)(descriptor_next(descriptor) - descriptor));
    default: return TYPE_INT;
    }
}

Type type_array_of(Analysis *analysis, const char *name) {
    if (!analysis->verifier)
        return TYPE_NULL;
    size_t size = strlen(name) + sizeof "[L;";
    char *descriptor = analysis_allocate(analysis, size);
    snprintf(descriptor, size, *name == '[' ? "[%s" : "[L%s;", name);
    return type_named(analysis, descriptor);
}

const char *type_name(const Analysis *analysis, Type object) {
    return ((const char **)analysis->verifier->names.items)[type_payload(object)];
}

Node type_members(Analysis *analysis, Type type) {
    if (type_tag(type) == TYPE_OBJECT)
        return list_add(analysis, 0, type);
    return type_tag(type) == TYPE_UNION ? type_payload(type) : 0;
}

/* The result is `old` itself if that already covers `other`. */
Type type_merge(Analysis *analysis, Type old, Type other) {
    if (old == other)
        return old;
    if (!type_is_initialized(old) || !type_is_initialized(other))
        return TYPE_TOP;
    if (old == TYPE_NULL)
        return other;
    Node before = type_members(analysis, old);
    Node after = before;
    for (Node rest = type_members(analysis, other); rest; rest = list_rest(analysis, rest))
        if (!list_has(analysis, before, list_first(analysis, rest)))
            after = list_add(analysis, after, list_first(analysis, rest));
    return after == before ? old : type_make(TYPE_UNION, after);
}

#define TYPE_TEXT_SIZE 200

static const char *format_type(const Analysis *analysis, Type type, char out[TYPE_TEXT_SIZE]) {
    static const char *const names[] = {"top",    "integer",       "float",          "long",
                                        "double", "a second slot", "return address", "null",
                                        "",       "object",        "uninitialized",  "uninitializedThis"};
    if (type_tag(type) != TYPE_OBJECT)
        return names[type_tag(type)];
    snprintf(out, TYPE_TEXT_SIZE, "'%s'", type_name(analysis, type));
    return out;
}

#define REASON_SIZE (2 * TYPE_TEXT_SIZE + 32)

static void explain(const Analysis *analysis, Type found, const char *expected, char reason[REASON_SIZE]) {
    char found_text[TYPE_TEXT_SIZE];
    snprintf(reason, REASON_SIZE, "Type %s is not assignable to %s", format_type(analysis, found, found_text),
             expected);
}

void type_mismatch(Analysis *analysis, Type found, const char *expected, const char *complaint) {
    char reason[REASON_SIZE];
    explain(analysis, found, expected, reason);
    analysis_fail_because(analysis, complaint, reason);
}

static const char *keep(Analysis *analysis, const char *text) {
    analysis_charge(analysis, strlen(text));
    return metaspace_arena_copy_text(analysis->verifier->metaspace, text, strlen(text));
}

/* `member` is the constant of a protected access, or 0. */
static void constrain(Analysis *analysis, Type from, Type to, uint16_t member, const char *complaint) {
    Verifier *verifier = analysis->verifier;
    /* No name has a zero byte, so the table of names can also remember which constraints there are. */
    uint32_t key[] = {0, from, to, member};
    uint32_t next = verifier->names.count;
    if (intern(analysis, (const char *)key, sizeof key) != next)
        return;

    char expected[TYPE_TEXT_SIZE];
    char reason[REASON_SIZE];
    ClassError error;
    explain(analysis, from, format_type(analysis, member ? type_named(analysis, analysis->file->name) : to, expected),
            reason);
    analysis_describe(analysis, &error, complaint, reason);
    uint32_t number = analysis_grow(analysis, &verifier->constraints, sizeof(Constraint), 1);
    ((Constraint *)verifier->constraints.items)[number] = (Constraint){
        .kind = member ? CONSTRAINT_PROTECTED : CONSTRAINT_ASSIGNABLE,
        .from = keep(analysis, type_name(analysis, from)),
        .to = keep(analysis, type_name(analysis, to)),
        .member = member ? constant_member(analysis->file, member) : (NameAndType){0},
        .message = keep(analysis, error.message),
    };
}

static bool is_named(const Analysis *analysis, Type type, const char *name) {
    return strcmp(type_name(analysis, type), name) == 0;
}

static bool may_assign_object(Analysis *analysis, Type from, Type to, const char *complaint) {
    if (from == to || is_named(analysis, to, OBJECT_NAME))
        return true;
    const char *source = type_name(analysis, from);
    const char *target = type_name(analysis, to);
    if (*source == '[' && *target == '[')
        return descriptor_is_reference(source[1]) && descriptor_is_reference(target[1]) &&
               may_assign_object(analysis, type_of_descriptor(analysis, source + 1),
                                 type_of_descriptor(analysis, target + 1), complaint);
    if (*source == '[' || *target == '[')
        return is_named(analysis, to, "java/lang/Cloneable") || is_named(analysis, to, "java/io/Serializable");
    constrain(analysis, from, to, 0, complaint);
    return true;
}

void type_require(Analysis *analysis, Type from, Type to, const char *complaint) {
    if (from == to || to == TYPE_TOP)
        return;
    char expected[TYPE_TEXT_SIZE];
    if (type_tag(to) != TYPE_OBJECT || !type_is_initialized(from))
        type_mismatch(analysis, from, format_type(analysis, to, expected), complaint);
    for (Node rest = type_members(analysis, from); rest; rest = list_rest(analysis, rest))
        if (!may_assign_object(analysis, list_first(analysis, rest), to, complaint))
            type_mismatch(analysis, list_first(analysis, rest), format_type(analysis, to, expected), complaint);
}

/* Rules out, without loading anything, most of the members that no superclass protects. */
static bool may_be_protected(const ClassFile *file, const char *owner, const char *member) {
    if (strcmp(owner, OBJECT_NAME) == 0)
        return strcmp(member, "clone") == 0 || strcmp(member, "finalize") == 0;
    return *owner != '[' && strcmp(owner, file->name) != 0 && file->super_class &&
           strcmp(constant_name(file, file->super_class), OBJECT_NAME) != 0;
}

void type_require_protected_access(Analysis *analysis, Type receiver, const char *complaint) {
    if (!analysis->verifier)
        return;
    const ClassFile *file = analysis->file;
    uint16_t index = analysis->instruction.index;
    const char *owner = constant_name(file, file->constants[index].first);
    const char *member = constant_member(file, index).name;
    if (!may_be_protected(file, owner, member))
        return;
    for (Node rest = type_members(analysis, receiver); rest; rest = list_rest(analysis, rest)) {
        Type from = list_first(analysis, rest);
        bool is_array = *type_name(analysis, from) == '[';
        /* An array's clone is public. */
        if (is_array ? strcmp(member, "clone") != 0 : !is_named(analysis, from, file->name))
            constrain(analysis, is_array ? type_named(analysis, OBJECT_NAME) : from, type_named(analysis, owner), index,
                      complaint);
    }
}
