/* Loaders, classes, fields and methods. */
#include <stdio.h>

#include "classfile/descriptor.h"
#include "inspect/slots.h"
#include "runtime/inner_classes.h"
#include "runtime/vtable.h"

/* ---- Loaders ---- */

const Loader *inspect_next_loader(const Vm *vm, const Loader *loader) {
    return loader ? loader->next : vm->state->boot_loader;
}

LoaderView inspect_loader(const Vm *vm, const Loader *loader) {
    return (LoaderView){
        .object = inspect_load_ref(vm, loader->object),
        .kind = loader->kind,
        .is_library = loader->is_library,
        .number = loader->number,
        .parent = loader->parent,
        .object_id = loader->object_id,
        .title = loader->title,
        .class_count = loader->class_count,
        .metaspace_used = metaspace_get_loader_usage(loader),
    };
}

const Loader *inspect_numbered_loader(const Vm *vm, uint32_t number) {
    return loader_numbered(vm, number);
}

const Class *inspect_find_loaded_class(const Loader *loader, const char *name) {
    return loader_find(loader, name);
}

const Class *inspect_next_class(const Loader *loader, const Class *type) {
    return type ? type->next : loader->classes;
}

size_t inspect_user_classes(const Vm *vm, const Class **out, size_t capacity) {
    size_t count = 0;
    for (const Loader *loader = vm->state->boot_loader; loader; loader = loader->next) {
        for (const Class *type = loader->classes; type; type = type->next)
            count += type->is_user && type->file;
        size_t index = count;
        for (const Class *type = loader->classes; type; type = type->next) {
            if (type->is_user && type->file && --index < capacity)
                out[index] = type;
        }
    }
    return count;
}

/* 2 if `name` is the whole of the class's name, 1 if it is its last parts, else 0. Any separator matches any other. */
static int name_match(const char *class_name, const char *name) {
    size_t class_name_length = strlen(class_name), length = strlen(name);
    if (length == 0 || length > class_name_length)
        return 0;
    const char *tail = class_name + class_name_length - length;
    for (size_t i = 0; i < length; i++) {
        if (tail[i] != name[i] && !(name[i] == '.' && (tail[i] == '/' || tail[i] == '$')))
            return 0;
    }
    return length == class_name_length ? 2 : tail[-1] == '/' || tail[-1] == '$';
}

bool inspect_name_matches(const char *class_name, const char *name) {
    return name_match(class_name, name) > 0;
}

const Class *inspect_find_class(const Vm *vm, const char *name) {
    const Class *best = NULL;
    int best_score = 0;
    for (const Loader *loader = vm->state->boot_loader; loader; loader = loader->next) {
        for (const Class *type = loader->classes; type; type = type->next) {
            int score = name_match(type->name, name);
            if (score > 0 && type->is_user)
                score += 2;
            if (score > best_score || (score > 0 && score == best_score && best->loader == loader)) {
                best = type;
                best_score = score;
            }
        }
    }
    return best;
}

const Class *inspect_main_class(const Vm *vm) {
    return vm->state->main_class;
}

MetaspaceView inspect_metaspace(const Vm *vm) {
    const VmState *vm_state = vm->state;
    return (MetaspaceView){
        .model = vm->options->model,
        .used = metaspace_used(vm),
        .committed = metaspace_committed(vm),
        .trigger = vm_state->metaspace.trigger,
        .limit = metaspace_limit(vm),
        .string_bytes = vm_state->metaspace.strings,
        .classes_loaded = vm_state->classes_loaded,
        .classes_unloaded = vm_state->classes_unloaded,
        .loader_count = vm_state->loader_count,
        .interned_count = vm_state->strings.count,
    };
}

bool inspect_is_interned(const Vm *vm, Ref string) {
    return string_is_interned(vm, heap_follow(vm->heap, string));
}

/* ---- Loading ---- */

void inspect_search(const Vm *vm, const char *name, SearchView *search) {
    *search = (SearchView){0};
    if (vm->thread && vm->thread->top)
        delegation_read(vm, name, search);
}

Cause inspect_cause(const Vm *vm, const char *name) {
    return delegation_cause(vm, name);
}

Cause inspect_load_cause(const Class *type) {
    return type->causes ? type->causes[0] : (Cause){0};
}

Cause inspect_init_cause(const Class *type) {
    return type->causes ? type->causes[1] : (Cause){0};
}

int inspect_jdk_version(const Vm *vm) {
    return vm->profile->release;
}

/* ---- Classes ---- */

ClassView inspect_class(const Vm *vm, const Class *type) {
    const ClassFile *file = type->file;
    return (ClassView){
        .name = type->name,
        .source_file = file ? file->source_file : NULL,
        .source = type->source,
        .loader = type->loader,
        .super = type->super,
        .component = type->component,
        .primitive = type->primitive,
        .stage = type->stage,
        .access = type->access,
        .is_user = type->is_user,
        .is_hidden = type->is_hidden,
        .is_trusted = type->is_trusted,
        .mirror = inspect_load_ref(vm, type->mirror),
        .instance_size = file ? type->layout.size : 0,
        .interface_count = type->interface_count,
        .field_count = type->field_count,
        .method_count = type->method_count,
        .vtable_length = type->vtable_length,
        .constant_count = file ? file->constant_count : 0,
        .major_version = file ? file->major_version : 0,
        .file = file ? file->bytes : (Bytes){0},
    };
}

const Class *inspect_class_interface(const Class *type, uint32_t index) {
    return type->interfaces[index];
}

const Field *inspect_class_field(const Class *type, uint32_t index) {
    return &type->fields[index];
}

const Method *inspect_class_method(const Class *type, uint32_t index) {
    return &type->methods[index];
}

const Method *inspect_vtable_entry(const Class *type, uint32_t index) {
    return type->vtable[index];
}

bool inspect_is_vtable_slot_exact(const Class *type, uint32_t index) {
    return vtable_is_slot_exact(type, index);
}

bool inspect_is_subclass(const Class *type, const Class *super) {
    return class_is_assignable(type, super);
}

/* Takes the packages out of a list of names with dots, and returns its new length. */
static size_t strip_packages(char *text) {
    char *to = text, *name_start = text;
    for (const char *from = text; *from; from++) {
        if (*from == '.') {
            to = name_start;
            continue;
        }
        *to++ = *from;
        if (*from == ' ')
            name_start = to;
    }
    *to = '\0';
    return (size_t)(to - text);
}

#define LONGEST_SPELLING 4096

static size_t write_name(char *spelling, NameStyle style, char *out, size_t size) {
    if (style == NAME_SIMPLE)
        strip_packages(spelling);
    return (size_t)snprintf(out, size, "%s", spelling);
}

size_t inspect_type_name(const char *descriptor, NameStyle style, char *out, size_t size) {
    char spelling[LONGEST_SPELLING];
    (*descriptor == '(' ? descriptor_format_parameters : descriptor_format)(spelling, sizeof spelling, descriptor);
    return write_name(spelling, style, out, size);
}

size_t inspect_internal_name(const char *name, NameStyle style, char *out, size_t size) {
    if (*name == '[')
        return inspect_type_name(name, style, out, size);
    char descriptor[LONGEST_SPELLING];
    snprintf(descriptor, sizeof descriptor, "L%s", name);
    return inspect_type_name(descriptor, style, out, size);
}

size_t inspect_class_name(const Class *type, NameStyle style, char *out, size_t size) {
    return inspect_internal_name(type->name, style, out, size);
}

const Class *inspect_enclosing_class(const Class *type) {
    if (!type->file)
        return NULL;
    Bytes method = classfile_attribute(type->file, type->file->attributes, "EnclosingMethod");
    /* The parser checks that attribute only from the version that defines it. */
    bool is_local = method.data && type->file->major_version >= JAVA_5;
    uint16_t index = is_local ? read_u2(method.data) : inner_class_own(type).outer;
    return index ? loader_find(type->loader, constant_name(type->file, index)) : NULL;
}

/* ---- Fields ---- */

FieldView inspect_field(const Field *field) {
    return (FieldView){
        .owner = field->owner,
        .name = field->name,
        .descriptor = field->descriptor,
        .access = field->access,
        .is_static = field->access & ACC_STATIC,
        .is_injected = !field->info,
        .constant_value = field->info && field->access & ACC_STATIC ? field->info->constant_value : 0,
        .offset = field->offset,
        .size = (uint32_t)descriptor_size(*field->descriptor),
    };
}

const Field *inspect_find_field(const Class *type, const char *name) {
    return class_find_field(type, name, NULL);
}

const Field *inspect_library_field(const Vm *vm, Ref object, const char *name) {
    const Class *type = object_class(vm, object);
    for (uint32_t depth = 0; depth <= type->depth; depth++) {
        const Field *field = class_declared_field(type->supers[depth], name, NULL);
        if (field && !(field->access & ACC_STATIC))
            return field;
    }
    return NULL;
}

size_t inspect_instance_fields(const Class *type, const Field **out, size_t capacity) {
    size_t count = type->super ? inspect_instance_fields(type->super, out, capacity) : 0;
    for (const Field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (!(field->access & ACC_STATIC) && count++ < capacity)
            out[count - 1] = field;
    }
    return count;
}

Value inspect_field_value(const Vm *vm, Ref object, const Field *field) {
    if (field && field->access & ACC_STATIC) {
        bool has_value = field->owner->stage >= CLASS_LINKED || field->info->constant_value;
        object = has_value ? inspect_load_ref(vm, field->owner->mirror) : 0;
    }
    if (!field || !object)
        return (Value){.kind = KIND_UNSET};
    return inspect_load_value(vm, object_address(vm, heap_follow(vm->heap, object), field->offset), *field->descriptor);
}

/* ---- Methods ---- */

MethodView inspect_method(const Method *method) {
    bool is_native = method->flags & METHOD_NATIVE;
    const MethodInfo *info = is_native ? NULL : method->info;
    return (MethodView){
        .owner = method->flags & METHOD_VM_PROCEDURE ? NULL : method->owner,
        .name = method->name,
        .descriptor = method->descriptor,
        .id = method->id,
        .code = info && info->code && !(method->flags & METHOD_GARBLED) ? (Bytes){info->code, info->code_length}
                                                                        : (Bytes){0},
        .access = method->access,
        .max_locals = method->max_locals,
        .max_stack = info ? info->max_stack : 0,
        .argument_slots = method->argument_slots,
        .result = method->result,
        .handler_count = info ? info->handler_count : 0,
        .vtable_index = method->vtable_index,
        .is_static = method->access & ACC_STATIC,
        .is_user = method->flags & METHOD_USER,
        .is_hidden = method->flags & METHOD_HIDDEN,
        .is_native = is_native,
        .is_vm_procedure = method->flags & METHOD_VM_PROCEDURE,
        .is_compiled = method->is_compiled,
        .invocations = method->invocation_counter,
        .backedges = method->backedge_counter,
    };
}

SlotView inspect_slot(const Class *named, const Method *method) {
    if (method->vtable_index == NO_VTABLE_INDEX)
        return (SlotView){.index = NO_VTABLE_INDEX};
    int32_t index = vtable_find_slot(named, method);
    if (index == NO_VTABLE_INDEX && class_is_interface(method->owner))
        return (SlotView){method->vtable_index, method->owner, itable_count_methods(method->owner) == 1};
    return (SlotView){index, .is_exact = index != NO_VTABLE_INDEX && vtable_is_slot_exact(named, (uint32_t)index)};
}

int inspect_line(const Method *method, uint32_t pc) {
    return method_line(method, pc);
}

bool inspect_starts_line(const Method *method, uint32_t pc) {
    return !(method->flags & METHOD_NATIVE) && classfile_starts_line(method->owner->file, method->info, pc);
}

int32_t inspect_line_start(const Method *method, int line) {
    return method->flags & METHOD_NATIVE ? -1 : classfile_line_start(method->owner->file, method->info, line);
}

VariableView inspect_variable(const Method *method, uint32_t slot, uint32_t pc) {
    if (method->flags & METHOD_NATIVE)
        return (VariableView){0};
    LocalVariable variable = classfile_local_at(method->owner->file, method->info, slot, pc);
    return (VariableView){variable.name, variable.descriptor};
}

bool inspect_has_variables(const Method *method) {
    return !(method->flags & METHOD_NATIVE) && classfile_has_locals(method->owner->file, method->info);
}

HandlerView inspect_handler(const Method *method, uint32_t row) {
    Handler handler = method->info->handlers[row];
    return (HandlerView){handler.start_pc, handler.end_pc, handler.handler_pc,
                         handler.catch_type ? constant_name(method->owner->file, handler.catch_type) : NULL};
}
