/* The entries of a run-time constant pool. */
#include <stdio.h>

#include "inspect/slots.h"

static const char *const tag_names[] = {
    [CONSTANT_NONE] = "",
    [CONSTANT_UTF8] = "Utf8",
    [CONSTANT_INTEGER] = "Integer",
    [CONSTANT_FLOAT] = "Float",
    [CONSTANT_LONG] = "Long",
    [CONSTANT_DOUBLE] = "Double",
    [CONSTANT_CLASS] = "Class",
    [CONSTANT_STRING] = "String",
    [CONSTANT_FIELDREF] = "Fieldref",
    [CONSTANT_METHODREF] = "Methodref",
    [CONSTANT_INTERFACE_METHODREF] = "InterfaceMethodref",
    [CONSTANT_NAME_AND_TYPE] = "NameAndType",
    [CONSTANT_METHOD_HANDLE] = "MethodHandle",
    [CONSTANT_METHOD_TYPE] = "MethodType",
    [CONSTANT_DYNAMIC] = "Dynamic",
    [CONSTANT_INVOKE_DYNAMIC] = "InvokeDynamic",
    [CONSTANT_MODULE] = "Module",
    [CONSTANT_PACKAGE] = "Package",
};

/* Fills in what the class file says, and returns whether the entry is one that is resolved. */
static bool describe(const Vm *vm, const ClassFile *file, uint16_t index, ConstantView *view) {
    Constant constant = file->constants[index];
    switch (constant_tag(file, index)) {
    case CONSTANT_UTF8: view->text = constant.text; return false;
    case CONSTANT_MODULE:
    case CONSTANT_PACKAGE: view->text = constant_name(file, index); return false;
    case CONSTANT_INTEGER:
    case CONSTANT_FLOAT:
    case CONSTANT_LONG:
    case CONSTANT_DOUBLE:
        view->value = inspect_value(vm, *constant_descriptor(file, index), constant.value);
        return false;
    case CONSTANT_NAME_AND_TYPE:
        view->name = constant_text(file, constant.first);
        view->descriptor = constant_text(file, constant.second);
        return false;
    case CONSTANT_STRING: view->text = constant_name(file, index); return true;
    case CONSTANT_CLASS: view->class_name = constant_name(file, index); return true;
    case CONSTANT_METHOD_TYPE: view->descriptor = constant_name(file, index); return true;
    case CONSTANT_METHOD_HANDLE: return describe(vm, file, constant.second, view);
    case CONSTANT_FIELDREF:
    case CONSTANT_METHODREF:
    case CONSTANT_INTERFACE_METHODREF: view->class_name = constant_name(file, constant.first); /* fall through */
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC: describe(vm, file, constant.second, view); return true;
    default: return false;
    }
}

/* An InvokeDynamic entry is linked anew by each instruction that names it. */
static ConstantState call_site_state(const Class *type, uint32_t index) {
    ConstantState state = CONSTANT_IS_SYMBOLIC;
    for (const Method *method = type->methods; method < type->methods + type->method_count; method++) {
        for (const CallSite *site = method->call_sites; site; site = site->next) {
            if (read_u2(method->info->code + site->pc + 1) != index)
                continue;
            if (site->target)
                return CONSTANT_IS_RESOLVED;
            if (site->error)
                state = CONSTANT_IS_FAILED;
        }
    }
    return state;
}

static void describe_resolution(const Vm *vm, const Class *type, uint32_t index, ConstantView *view) {
    EntryState state = type->pool_states ? type->pool_states[index] : ENTRY_SYMBOLIC;
    view->state = state == ENTRY_SYMBOLIC ? CONSTANT_IS_SYMBOLIC
                  : state == ENTRY_FAILED ? CONSTANT_IS_FAILED
                                          : CONSTANT_IS_RESOLVED;
    if (view->tag == CONSTANT_INVOKE_DYNAMIC)
        view->state = call_site_state(type, index);
    else if (state == ENTRY_SYMBOLIC || state == ENTRY_CALL_SITE)
        return;
    else if (state == ENTRY_RESOLVED && view->tag == CONSTANT_CLASS)
        view->type = type->pool[index].type;
    else if (state == ENTRY_RESOLVED && view->tag == CONSTANT_FIELDREF)
        view->field = type->pool[index].field;
    else if (state == ENTRY_RESOLVED && (view->tag == CONSTANT_METHODREF || view->tag == CONSTANT_INTERFACE_METHODREF))
        view->method = type->pool[index].method;
    else
        view->object = inspect_load_ref(vm, type->pool[index].object);
    if (view->method)
        view->slot = inspect_slot(class_named_by(type, (uint16_t)index), view->method);
}

ConstantView inspect_constant(const Vm *vm, const Class *type, uint32_t index) {
    ConstantTag tag = type->file ? constant_tag(type->file, index) : CONSTANT_NONE;
    ConstantView view = {.tag = tag, .tag_name = tag_names[tag]};
    if (tag >= CONSTANT_CLASS) {
        Constant constant = type->file->constants[index];
        bool names_two = tag >= CONSTANT_FIELDREF && tag <= CONSTANT_NAME_AND_TYPE;
        bool starts_with_number =
            tag == CONSTANT_METHOD_HANDLE || tag == CONSTANT_DYNAMIC || tag == CONSTANT_INVOKE_DYNAMIC;
        view.parts[0] = starts_with_number ? constant.second : constant.first;
        view.parts[1] = names_two ? constant.second : 0;
    }
    if (tag != CONSTANT_NONE && describe(vm, type->file, (uint16_t)index, &view))
        describe_resolution(vm, type, index, &view);
    return view;
}

size_t inspect_constant_text(const Vm *vm, const Class *type, uint32_t index, NameStyle style, char *out, size_t size) {
    ConstantView view = inspect_constant(vm, type, index);
    if (view.text)
        return (size_t)snprintf(out, size, view.tag == CONSTANT_STRING ? "\"%s\"" : "%s", view.text);

    char first[1024];
    value_format_number(view.value, first);
    if (view.class_name)
        inspect_internal_name(view.class_name, style, first, sizeof first);
    bool has_descriptor = view.descriptor && (style == NAME_BINARY || !view.name);
    return (size_t)snprintf(out, size, "%s%s%s%s%s", first, view.class_name && view.name ? "." : "",
                            view.name ? view.name : "", has_descriptor && view.name ? ":" : "",
                            has_descriptor ? view.descriptor : "");
}
