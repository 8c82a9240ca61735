/* Questions about classes and their members. */
#include "classfile/descriptor.h"
#include "runtime/objects.h"
#include "runtime/vm_procedure.h"

size_t class_package_length(const char *name) {
    const char *slash = strrchr(name, '/');
    return slash ? (size_t)(slash - name) : 0;
}

bool class_same_package(const Class *a, const Class *b) {
    size_t length = class_package_length(a->name);
    return a->loader == b->loader && length == class_package_length(b->name) && memcmp(a->name, b->name, length) == 0;
}

static bool lists_member(const Class *host, const Class *type) {
    Bytes members = classfile_attribute(host->file, host->file->attributes, "NestMembers");
    for (size_t at = 2; at < members.size; at += 2) {
        if (strcmp(constant_name(host->file, read_u2(members.data + at)), type->name) == 0)
            return true;
    }
    return false;
}

const char *class_claimed_host(const Class *type) {
    bool may_claim = type->file && !type->is_hidden;
    Bytes claim = may_claim ? classfile_attribute(type->file, type->file->attributes, "NestHost") : (Bytes){0};
    return claim.data ? constant_name(type->file, read_u2(claim.data)) : NULL;
}

/* JVMS 5.4.4: a class whose claim to a nest does not hold is its own host. */
static Class *settle_nest(Class *type, Class *host) {
    if (!type->nest_host)
        type->nest_host =
            host && host->file && class_same_package(host, type) && lists_member(host, type) ? host : type;
    return type->nest_host;
}

Slot procedure_nest_host(Vm *vm, Slot *args) {
    Class *type = mirror_class(vm, args[0].ref);
    settle_nest(type, class_try_load(vm, 1, type->loader, class_claimed_host(type)));
    return SLOT_VOID;
}

Class *class_nest_host(Vm *vm, Class *type) {
    const char *name = type->nest_host ? NULL : class_claimed_host(type);
    Class *host = name ? loader_find(type->loader, name) : NULL;
    if (name && !host)
        procedure_run(vm, PROCEDURE_nest_host, (Slot[]){slot_ref(class_mirror(type))});
    return settle_nest(type, host);
}

static char *replace_all(char *text, char old, char new) {
    for (char *c = text; (c = strchr(c, old));)
        *c = new;
    return text;
}

char *name_with_dots(Vm *vm, const char *name) {
    return replace_all(host_format(vm->host, "%s", name), '/', '.');
}

char *name_with_slashes(Vm *vm, Ref binary_name) {
    return replace_all(string_to_name(vm, binary_name), '.', '/');
}

const char *class_kind(const Class *type) {
    return class_is_interface(type) ? "interface" : type->access & ACC_ABSTRACT ? "abstract class" : "class";
}

const char *class_java_name(Vm *vm, const Class *type) {
    char *name = name_with_dots(vm, type->name);
    while (type->component)
        type = type->component;
    if (type->is_hidden)
        *strrchr(name, '+') = '/';
    return name;
}

const char *class_source_name(Vm *vm, const Class *type) {
    return type->component ? host_format(vm->host, "%s[]", class_source_name(vm, type->component))
                           : class_java_name(vm, type);
}

static const char *format_to_scratch(Vm *vm, size_t (*format)(char *, size_t, const char *), const char *descriptor) {
    size_t size = format(NULL, 0, descriptor) + 1;
    char *text = host_scratch(vm->host, size);
    format(text, size, descriptor);
    return text;
}

const char *method_format(Vm *vm, const Class *owner, const char *name, const char *descriptor) {
    return host_format(vm->host, "%s %s%s%s(%s)",
                       format_to_scratch(vm, descriptor_format, descriptor_result(descriptor)),
                       owner ? class_java_name(vm, owner) : "", owner ? "." : "", name,
                       format_to_scratch(vm, descriptor_format_parameters, descriptor));
}

Field *class_declared_field(const Class *type, const char *name, const char *descriptor) {
    for (Field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (field->name[0] == name[0] && strcmp(field->name, name) == 0 &&
            (!descriptor || strcmp(field->descriptor, descriptor) == 0))
            return field;
    }
    return NULL;
}

Field *class_field_at(const Class *type, uint64_t offset, bool is_static) {
    for (; type; type = is_static ? NULL : type->super) {
        for (Field *field = type->fields; field < type->fields + type->field_count; field++) {
            if (field->offset == offset && ((field->access & ACC_STATIC) != 0) == is_static)
                return field;
        }
    }
    return NULL;
}

Field *class_find_field(const Class *type, const char *name, const char *descriptor) {
    Field *field = class_declared_field(type, name, descriptor);
    /* An interface's tables list all that it extends in the order of this search, but each only once. */
    for (uint32_t i = 0; !field && i < type->interface_count; i++) {
        const Class *direct = type->interfaces[i];
        field = class_declared_field(direct, name, descriptor);
        for (uint32_t j = 0; !field && j < direct->itable_count; j++)
            field = class_declared_field(direct->itables[j].interface, name, descriptor);
    }
    return field || !type->super ? field : class_find_field(type->super, name, descriptor);
}

int method_line(const Method *method, uint32_t pc) {
    return method->code ? classfile_line_at(method->owner->file, method->info, pc) : -2;
}
