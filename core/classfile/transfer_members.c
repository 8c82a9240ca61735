/* The types around field accesses and calls, and the initialisation of objects (JVMS 4.10.1.9, 4.10.2.4). */
#include "classfile/analysis.h"

#include <string.h>

#include "classfile/descriptor.h"

/* The class that the instruction's member is looked for in. */
static const char *owner_name(const Analysis *analysis) {
    return constant_name(analysis->file, analysis->file->constants[analysis->instruction.index].first);
}

static bool is_own_field(Analysis *analysis, NameAndType member) {
    const ClassFile *file = analysis->file;
    if (strcmp(owner_name(analysis), file->name) != 0)
        return false;
    analysis_charge(analysis, file->field_count);
    for (uint16_t i = 0; i < file->field_count; i++)
        if (!strcmp(file->fields[i].name, member.name) && !strcmp(file->fields[i].descriptor, member.descriptor))
            return true;
    return false;
}

static void pop_receiver(Analysis *analysis, const char *misuse, const char *unprotected) {
    Type receiver = transfer_pop(analysis, type_named(analysis, owner_name(analysis)), misuse);
    if (unprotected)
        type_require_protected_access(analysis, receiver,
                                      wording(analysis, unprotected, "Bad access to protected data"));
}

void transfer_field(Analysis *analysis) {
    State *state = &analysis->state;
    Opcode op = analysis->instruction.op;
    NameAndType member = constant_member(analysis->file, analysis->instruction.index);
    Type type = type_of_descriptor(analysis, member.descriptor);
    const char *misuse = "Incompatible type for getting or setting field";
    if (op == OP_getfield)
        pop_receiver(analysis, misuse, "Bad access to protected data in getfield");
    if (op == OP_getfield || op == OP_getstatic) {
        state_push(analysis, state, type);
        return;
    }
    transfer_pop(analysis, type, "Bad type in putfield/putstatic");
    if (op == OP_putstatic)
        return;
    /* A constructor may set its class's own fields before it calls super(), as those of inner classes do. */
    if (list_first(analysis, state->stack) == TYPE_UNINITIALIZED_THIS && is_own_field(analysis, member))
        state_pop_slot(analysis, state);
    else
        pop_receiver(analysis, misuse, "Bad access to protected data in putfield");
}

Type transfer_constructed(Analysis *analysis) {
    if (!analysis->verifier || analysis->instruction.op != OP_invokespecial)
        return TYPE_TOP;
    NameAndType member = constant_member(analysis->file, analysis->instruction.index);
    if (*member.name != '<')
        return TYPE_TOP;
    analysis_charge(analysis, strlen(member.descriptor));
    Node rest = analysis->state.stack;
    for (int slots = descriptor_argument_slots(member.descriptor); slots > 0; slots--)
        rest = list_rest(analysis, rest);
    return type_tag(list_first(analysis, rest)) >= TYPE_UNINITIALIZED ? list_first(analysis, rest) : TYPE_TOP;
}

/* Calling a constructor turns every copy of the uninitialised object into an ordinary one. */
static void initialize_object(Analysis *analysis) {
    const ClassFile *file = analysis->file;
    const char *owner = owner_name(analysis);
    const char *wrong = "Call to wrong initialization method";
    const char *name = file->name;
    Type object = transfer_pop_reference(analysis);
    if (object == TYPE_UNINITIALIZED_THIS) {
        if (strcmp(owner, name) != 0 && !(file->super_class && !strcmp(owner, constant_name(file, file->super_class))))
            analysis_fail(analysis, "%s", wording(analysis, "Bad <init> method call", wrong));
        analysis->state.this_uninitialized = false;
    } else if (type_tag(object) == TYPE_UNINITIALIZED) {
        /* A stack map can name a `new` further on, whose operand has not been checked yet. */
        uint16_t made = bytecode_decode(analysis->method->code, type_payload(object)).index;
        name = constant_tag(file, made) == CONSTANT_CLASS ? constant_name(file, made) : NULL;
        if (!name || (strcmp(owner, name) != 0 && !analysis->verifier->is_accessor))
            analysis_fail(analysis, "%s", wording(analysis, "Call to wrong <init> method", wrong));
        type_require(analysis, type_named(analysis, name), type_named(analysis, owner), wrong);
        type_require_protected_access(
            analysis, type_named(analysis, name),
            wording(analysis, "Bad access to protected <init> method", "Bad access to protected data"));
    } else {
        type_mismatch(analysis, object, "an uninitialized type",
                      wording(analysis, "Bad operand type when invoking <init>",
                              "Expecting to find unitialized object on stack"));
    }
    state_replace(analysis, &analysis->state, object, type_named(analysis, name));
}

static bool is_this_or_direct_supertype(const ClassFile *file, const char *name) {
    for (uint16_t i = 0; i < file->interface_count; i++)
        if (strcmp(constant_name(file, file->interfaces[i]), name) == 0)
            return true;
    return !strcmp(file->name, name) || (file->super_class && !strcmp(constant_name(file, file->super_class), name));
}

/* Constructors aside, invokespecial calls a method of this class or above it, on an object of this class. */
static void pop_special_receiver(Analysis *analysis) {
    const ClassFile *file = analysis->file;
    Type self = type_named(analysis, file->name);
    analysis_charge(analysis, file->interface_count);
    if (!is_this_or_direct_supertype(file, owner_name(analysis))) {
        if (file->tags[analysis->instruction.index] == CONSTANT_INTERFACE_METHODREF)
            analysis_fail(
                analysis,
                "Bad invokespecial instruction: interface method reference is in an indirect superinterface.");
        type_require(analysis, self, type_named(analysis, owner_name(analysis)),
                     wording(analysis,
                             "Bad invokespecial instruction: current class isn't assignable to reference class.",
                             "Illegal use of nonvirtual function call"));
    }
    transfer_pop(analysis, self, "Incompatible object argument for invokespecial");
}

/* The last one first. There are at most 255. */
static void pop_arguments(Analysis *analysis, const char *parameter) {
    if (*parameter == ')')
        return;
    pop_arguments(analysis, descriptor_next(parameter));
    transfer_pop(analysis, type_of_descriptor(analysis, parameter), "Incompatible argument to function");
}

void transfer_invoke(Analysis *analysis) {
    NameAndType member = constant_member(analysis->file, analysis->instruction.index);
    const char *misuse = "Incompatible object argument for function call";
    pop_arguments(analysis, member.descriptor + 1);
    switch (analysis->instruction.op) {
    case OP_invokevirtual: pop_receiver(analysis, misuse, "Bad access to protected data in invokevirtual"); break;
    case OP_invokeinterface: pop_receiver(analysis, misuse, NULL); break;
    case OP_invokespecial:
        if (!analysis->verifier)
            transfer_pop_reference(analysis);
        else if (*member.name == '<')
            initialize_object(analysis);
        else if (analysis->verifier->is_accessor)
            pop_receiver(analysis, misuse, NULL);
        else
            pop_special_receiver(analysis);
        break;
    default: break;
    }
    const char *result = descriptor_result(member.descriptor);
    if (*result != 'V')
        state_push(analysis, &analysis->state, type_of_descriptor(analysis, result));
}
