#include "runtime/metadata_size.h"

#include "runtime/vtable.h"

enum : uint64_t {
    WORD_SIZE = 8,
    OBJ_ARRAY_KLASS_SIZE = 240,
    CONSTANT_POOL_SIZE = 72,
    METHOD_SIZE = 88,
    ANNOTATIONS_SIZE = 32,
    RECORD_COMPONENT_SIZE = 24,
};

/* An Array<T> has a 4-byte length, and is aligned to a word. Empty ones are shared. */
static uint64_t estimate_array(uint64_t length, uint64_t element_size) {
    uint64_t size = align_up((element_size == WORD_SIZE ? WORD_SIZE : 4) + length * element_size, WORD_SIZE);
    return length == 0 ? 0 : size < 2 * WORD_SIZE ? 2 * WORD_SIZE : size;
}

/* An attribute that HotSpot copies into an array. */
static uint64_t estimate_copy(const ClassFile *file, Attributes attributes, const char *name) {
    return estimate_array(classfile_attribute(file, attributes, name).size, 1);
}

/* The mask has a bit for each ConstantTag to be counted. */
static uint64_t count_constants(const ClassFile *file, uint32_t tag_mask) {
    uint64_t count = 0;
    for (uint32_t i = 1; i < file->constant_count; i++)
        count += tag_mask >> file->tags[i] & 1;
    return count;
}

/* ---- The Klass ---- */

/* Two words for each interface and for a terminator, and one for each method. A marker interface takes none. */
static uint64_t count_itable_words(const Class *type) {
    uint64_t count = 2;
    for (uint32_t i = 0; i < type->itable_count; i++) {
        const Class *interface = type->itables[i].interface;
        uint32_t method_count = itable_count_methods(interface);
        count += method_count || interface->interface_count ? 2 + method_count : 0;
    }
    return count;
}

/* One for each run of adjacent reference fields. */
static uint64_t count_oop_maps(const ObjectLayout *layout) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < layout->reference_count; i++)
        count += i == 0 || layout->references[i] != layout->references[i - 1] + sizeof(Ref);
    return count;
}

uint64_t metadata_estimate_klass(const Vm *vm, const Class *type) {
    if (!type->file)
        return OBJ_ARRAY_KLASS_SIZE + type->vtable_length * WORD_SIZE;
    /* An interface has no itable, and one word for its implementor. */
    uint64_t words = class_is_interface(type) ? 1 : count_itable_words(type) + count_oop_maps(&type->layout);
    return vm->profile->metadata_sizes.instance_klass + (type->vtable_length + words) * WORD_SIZE;
}

/* ---- Methods ---- */

/* A row takes one byte if it is near the row before, and otherwise about four. */
static uint64_t estimate_line_table(Bytes table) {
    uint64_t size = table.data != nullptr;
    int pc = 0, line = 0;
    for (size_t at = 2; at + 4 <= table.size; at += 4) {
        int pc_delta = read_u2(table.data + at) - pc, line_delta = read_u2(table.data + at + 2) - line;
        bool is_near = pc_delta >= 0 && pc_delta < 32 && line_delta >= 0 && line_delta < 8;
        size += is_near ? 1 : 3 + (pc_delta > 95) + (line_delta > 95 || line_delta < -95);
        pc += pc_delta;
        line += line_delta;
    }
    return size;
}

static uint64_t estimate_method(const ClassFile *file, const MethodInfo *method, MetadataSizes sizes) {
    uint64_t variables = classfile_attribute(file, method->code_attributes, "LocalVariableTable").size / 10;
    uint64_t inline_size = method->code_length + (method->handler_count ? 2 + method->handler_count * 8U : 0) +
                           (variables ? 2 + variables * 12 : 0) +
                           estimate_line_table(classfile_attribute(file, method->code_attributes, "LineNumberTable")) +
                           classfile_attribute(file, method->attributes, "Exceptions").size +
                           classfile_attribute(file, method->attributes, "Signature").size +
                           classfile_attribute(file, method->attributes, "MethodParameters").size;
    uint64_t size = METHOD_SIZE + (method->access & ACC_NATIVE ? 2 * WORD_SIZE : 0) + sizes.const_method +
                    align_up(inline_size, WORD_SIZE) + estimate_copy(file, method->code_attributes, "StackMapTable");
    static const char *const annotation_attributes[] = {"RuntimeVisibleAnnotations", "RuntimeVisibleTypeAnnotations",
                                                        "RuntimeVisibleParameterAnnotations", "AnnotationDefault"};
    for (size_t i = 0; i < sizeof annotation_attributes / sizeof annotation_attributes[0]; i++) {
        uint64_t copy = estimate_copy(file, method->attributes, annotation_attributes[i]);
        size += copy ? WORD_SIZE + copy : 0;
    }
    return size;
}

/* The arrays of default methods and of their vtable indexes, and the overpass methods (vtable.h). Each class that has
 * overpasses also gets a longer copy of its constant pool, and the first copy stays counted. */
static uint64_t estimate_default_methods(const Class *type, MetadataSizes sizes, uint64_t pool_size) {
    constexpr uint64_t overpass_code_size = 16;
    constexpr uint64_t overpass_pool_size = 3 * WORD_SIZE;
    uint64_t default_count = 0, overpass_count = 0;
    if (class_is_interface(type) || !vtable_has_overpasses(type))
        return 0;
    for (uint32_t slot = 0; slot < type->vtable_length; slot++) {
        const Method *method = type->vtable[slot];
        if (class_is_interface(method->owner))
            ++*(method->access & ACC_ABSTRACT ? &overpass_count : &default_count);
    }
    uint64_t overpass_size = METHOD_SIZE + sizes.const_method + overpass_code_size + overpass_pool_size + WORD_SIZE;
    return estimate_array(default_count, WORD_SIZE) + estimate_array(default_count, 4) +
           (overpass_count ? overpass_count * overpass_size + pool_size : 0);
}

/* ---- Fields, and the class's attributes ---- */

static uint64_t estimate_fields(const Vm *vm, const ClassFile *file) {
    uint64_t annotations = 0;
    for (uint32_t i = 0; i < file->field_count; i++)
        annotations += estimate_copy(file, file->fields[i].attributes, "RuntimeVisibleAnnotations");
    uint64_t field_info = vm->profile->metadata_sizes.field_info * file->field_count;
    return (!vm->profile->metadata_sizes.has_field_info_stream
                ? estimate_array(field_info, 1)
                : estimate_array(field_info + 2, 1) + estimate_array(file->field_count, 1)) +
           (annotations ? ANNOTATIONS_SIZE + estimate_array(file->field_count, WORD_SIZE) + annotations : 0);
}

static uint64_t estimate_class_attributes(const ClassFile *file) {
    static const char *const copied[] = {"InnerClasses", "NestMembers", "PermittedSubclasses", "BootstrapMethods"};
    uint64_t annotations = estimate_copy(file, file->attributes, "RuntimeVisibleAnnotations");
    uint64_t size = annotations ? ANNOTATIONS_SIZE + annotations : 0;
    for (size_t i = 0; i < sizeof copied / sizeof copied[0]; i++)
        size += estimate_copy(file, file->attributes, copied[i]);
    Bytes record = classfile_attribute(file, file->attributes, "Record");
    uint64_t component_count = record.size >= 2 ? read_u2(record.data) : 0;
    return size + file->bootstrap_count * UINT64_C(4) + estimate_array(component_count, WORD_SIZE) +
           component_count * RECORD_COMPONENT_SIZE;
}

/* The direct interfaces, and all of them unless that list can be shared. */
static uint64_t estimate_interface_lists(const Class *type) {
    uint32_t inherited_count = type->super ? type->super->itable_count : 0;
    bool is_shared = type->itable_count == inherited_count || type->itable_count == type->interface_count;
    return estimate_array(type->interface_count, WORD_SIZE) +
           (is_shared ? 0 : estimate_array(type->itable_count, WORD_SIZE));
}

uint64_t metadata_estimate_loading(const Vm *vm, const Class *type) {
    const ClassFile *file = type->file;
    if (!file)
        return estimate_array(type->component->itable_count + 2U, WORD_SIZE);
    MetadataSizes sizes = vm->profile->metadata_sizes;
    uint64_t pool_size =
        CONSTANT_POOL_SIZE + file->constant_count * WORD_SIZE + estimate_array(file->constant_count, 1);
    uint64_t size = pool_size + estimate_array(count_constants(file, 1 << CONSTANT_CLASS), WORD_SIZE) +
                    estimate_array(file->method_count, WORD_SIZE) + estimate_fields(vm, file) +
                    estimate_class_attributes(file) + estimate_interface_lists(type) +
                    estimate_default_methods(type, sizes, pool_size);
    for (uint32_t i = 0; i < file->method_count; i++)
        size += estimate_method(file, &file->methods[i], sizes);
    return size;
}

/* An InvokeDynamic constant stands for its instructions, of which there is mostly one. */
uint64_t metadata_estimate_linking(const Vm *vm, const Class *type) {
    const ClassFile *file = type->file;
    MetadataSizes sizes = vm->profile->metadata_sizes;
    uint64_t members =
        count_constants(file, 1 << CONSTANT_FIELDREF | 1 << CONSTANT_METHODREF | 1 << CONSTANT_INTERFACE_METHODREF);
    uint64_t call_sites = count_constants(file, 1 << CONSTANT_INVOKE_DYNAMIC);
    uint64_t references = count_constants(file, 1 << CONSTANT_STRING | 1 << CONSTANT_METHOD_HANDLE |
                                                    1 << CONSTANT_METHOD_TYPE | 1 << CONSTANT_DYNAMIC);
    uint64_t array_headers =
        !sizes.has_entry_arrays ? 0 : WORD_SIZE * (1 + (count_constants(file, 1 << CONSTANT_FIELDREF) > 0));
    return sizes.pool_cache + array_headers + members * sizes.member_entry + call_sites * sizes.call_site_entry +
           estimate_array(references, 2);
}
