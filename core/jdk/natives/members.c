/* The objects of java.lang.reflect that stand for members. The `slot` of each is its index in its class. */
#include "classfile/descriptor.h"
#include "jdk/natives/reflection.h"

#define FIELD "java/lang/reflect/Field."

#define ANNOTATIONS "RuntimeVisibleAnnotations"
#define TYPE_ANNOTATIONS "RuntimeVisibleTypeAnnotations"

/* The fields that a Method and a Constructor both have. */
typedef struct ExecutableLayout {
    WellKnownClass type;
    WellKnownField owner, slot, modifiers, parameters, exceptions, signature, annotations, parameter_annotations;
} ExecutableLayout;

static const ExecutableLayout method_layout = {
    WK_Method,           WK_Method_clazz,          WK_Method_slot,
    WK_Method_modifiers, WK_Method_parameterTypes, WK_Method_exceptionTypes,
    WK_Method_signature, WK_Method_annotations,    WK_Method_parameterAnnotations};
static const ExecutableLayout constructor_layout = {
    WK_Constructor,           WK_Constructor_clazz,          WK_Constructor_slot,
    WK_Constructor_modifiers, WK_Constructor_parameterTypes, WK_Constructor_exceptionTypes,
    WK_Constructor_signature, WK_Constructor_annotations,    WK_Constructor_parameterAnnotations};

bool method_is_constructor(const Method *method) {
    return strcmp(method->name, "<init>") == 0;
}

bool method_is_caller_sensitive(const Method *method) {
    return method->owner->loader->is_library && classfile_has_annotation(method->owner->file, method->info->attributes,
                                                                         "Ljdk/internal/reflect/CallerSensitive;");
}

static bool is_record(const Class *type) {
    return (type->access & ACC_FINAL) && strcmp(type->super->name, "java/lang/Record") == 0 &&
           classfile_attribute(type->file, type->file->attributes, "Record").data;
}

bool field_is_trusted_final(const Field *field) {
    return (field->access & ACC_FINAL) &&
           ((field->access & ACC_STATIC) || field->owner->is_hidden || is_record(field->owner));
}

/* ---- From members to objects ---- */

static Class *type_in(Vm *vm, const Class *owner, const char *descriptor) {
    return class_of_descriptor(vm, owner->loader, descriptor);
}

Ref reflect_field(Vm *vm, Field *field) {
    const Class *owner = field->owner, *type = type_in(vm, owner, field->descriptor);
    Ref object = reflect_instance(vm, WK_Field);
    well_known_put(vm, object, WK_Field_clazz, slot_class(owner));
    well_known_put(vm, object, WK_Field_slot, slot_int((int32_t)(field - owner->fields)));
    well_known_put(vm, object, WK_Field_name, slot_interned(vm, field->name));
    well_known_put(vm, object, WK_Field_type, slot_class(type));
    well_known_put(vm, object, WK_Field_modifiers, slot_int(field->access));
    well_known_put(vm, object, WK_Field_trustedFinal, slot_int(field_is_trusted_final(field)));
    well_known_put(vm, object, WK_Field_signature, reflect_signature(vm, owner, field->info->attributes));
    well_known_put(vm, object, WK_Field_annotations,
                   reflect_attribute(vm, owner, field->info->attributes, ANNOTATIONS));
    return object;
}

static Ref parameter_types(Vm *vm, const Method *method) {
    Ref types = array_new_of(vm, vm->state->class_class, descriptor_parameter_count(method->descriptor));
    int32_t count = 0;
    for (const char *p = method->descriptor + 1; *p != ')'; p = descriptor_next(p))
        array_set(vm, types, count++, class_mirror(type_in(vm, method->owner, p)));
    return types;
}

static Ref exception_types(Vm *vm, const Method *method) {
    Bytes list = classfile_attribute(method->owner->file, method->info->attributes, "Exceptions");
    return reflect_listed_classes(vm, method->owner, list);
}

Ref reflect_method(Vm *vm, Method *method) {
    const ExecutableLayout *layout = method_is_constructor(method) ? &constructor_layout : &method_layout;
    const Class *owner = method->owner;
    Attributes attributes = method->info->attributes;
    Ref object = reflect_instance(vm, layout->type);
    well_known_put(vm, object, layout->owner, slot_class(owner));
    well_known_put(vm, object, layout->slot, slot_int((int32_t)(method - owner->methods)));
    well_known_put(vm, object, layout->modifiers, slot_int(method->access));
    well_known_put(vm, object, layout->parameters, slot_ref(parameter_types(vm, method)));
    well_known_put(vm, object, layout->exceptions, slot_ref(exception_types(vm, method)));
    well_known_put(vm, object, layout->signature, reflect_signature(vm, owner, attributes));
    well_known_put(vm, object, layout->annotations, reflect_attribute(vm, owner, attributes, ANNOTATIONS));
    well_known_put(vm, object, layout->parameter_annotations,
                   reflect_attribute(vm, owner, attributes, "RuntimeVisibleParameterAnnotations"));
    if (layout == &method_layout) {
        const Class *result = type_in(vm, owner, descriptor_result(method->descriptor));
        well_known_put(vm, object, WK_Method_name, slot_interned(vm, method->name));
        well_known_put(vm, object, WK_Method_returnType, slot_class(result));
        well_known_put(vm, object, WK_Method_annotationDefault,
                       reflect_attribute(vm, owner, attributes, "AnnotationDefault"));
    }
    return object;
}

/* ---- From objects to members ---- */

static uint32_t checked_slot(Vm *vm, Slot slot, uint32_t count) {
    if ((uint32_t)slot.i >= count)
        throw_new(vm, "java/lang/InternalError", "there is no member in slot %d", slot.i);
    return (uint32_t)slot.i;
}

Field *reflected_field(Vm *vm, Ref field) {
    const Class *owner = class_argument(vm, well_known_get(vm, field, WK_Field_clazz));
    return &owner->fields[checked_slot(vm, well_known_get(vm, field, WK_Field_slot),
                                       owner->file ? owner->file->field_count : 0)];
}

static const ExecutableLayout *layout_of(Vm *vm, Ref executable) {
    return object_is_instance(vm, executable, well_known_class(vm, method_layout.type)) ? &method_layout
                                                                                        : &constructor_layout;
}

Method *reflected_method(Vm *vm, Ref executable) {
    const ExecutableLayout *layout = layout_of(vm, executable);
    const Class *owner = class_argument(vm, well_known_get(vm, executable, layout->owner));
    return &owner->methods[checked_slot(vm, well_known_get(vm, executable, layout->slot), owner->method_count)];
}

/* ---- The members of a class ---- */

/* Each member may need a class to be loaded, which starts the native again. So the array that is being filled lasts
 * from one attempt to the next, and the elements that are already set are skipped. */
static Ref array_in_progress(Vm *vm, WellKnownClass element, int32_t length) {
    Ref *array = native_roots(vm);
    if (!*array)
        *array = array_new_of(vm, well_known_class(vm, element), length);
    return *array;
}

static Class *linked_class(Vm *vm, Slot mirror) {
    Class *type = class_argument(vm, mirror);
    if (type->file)
        class_link(vm, type);
    return type;
}

static Slot get_declared_fields(Vm *vm, Slot *args) {
    const Class *type = linked_class(vm, args[0]);
    Field **selected = (Field **)host_scratch(vm->host, (type->field_count + 1) * sizeof(Field *));
    int32_t count = 0;
    for (Field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (field->info && (!args[1].i || (field->access & ACC_PUBLIC)))
            selected[count++] = field;
    }
    Ref fields = array_in_progress(vm, WK_Field, count);
    for (int32_t i = 0; i < count; i++) {
        if (!array_get(vm, fields, i))
            array_set(vm, fields, i, reflect_field(vm, selected[i]));
    }
    return slot_ref(fields);
}

static Slot declared_executables(Vm *vm, const Slot *args, const ExecutableLayout *layout) {
    const Class *type = linked_class(vm, args[0]);
    Method **selected = (Method **)host_scratch(vm->host, (type->method_count + 1) * sizeof(Method *));
    int32_t count = 0;
    for (Method *method = type->methods; method < type->methods + type->method_count; method++) {
        bool is_of_kind = layout == &method_layout ? method->name[0] != '<' : method_is_constructor(method);
        if (is_of_kind && (!args[1].i || (method->access & ACC_PUBLIC)))
            selected[count++] = method;
    }
    Ref methods = array_in_progress(vm, layout->type, count);
    for (int32_t i = 0; i < count; i++) {
        if (!array_get(vm, methods, i))
            array_set(vm, methods, i, reflect_method(vm, selected[i]));
    }
    return slot_ref(methods);
}

static Slot get_declared_methods(Vm *vm, Slot *args) {
    return declared_executables(vm, args, &method_layout);
}

static Slot get_declared_constructors(Vm *vm, Slot *args) {
    return declared_executables(vm, args, &constructor_layout);
}

/* ---- Records (JVMS 4.7.30) and parameters (JVMS 4.7.24) ---- */

static Ref reflect_component(Vm *vm, const Class *record, const uint8_t *entry) {
    const char *name = constant_text(record->file, read_u2(entry));
    const char *descriptor = constant_text(record->file, read_u2(entry + 2));
    Attributes attributes = {entry + 6, read_u2(entry + 4)};
    Method *accessor = class_declared_method(record, name, host_format(vm->host, "()%s", descriptor));
    Ref object = reflect_instance(vm, WK_RecordComponent);
    well_known_put(vm, object, WK_RecordComponent_clazz, slot_class(record));
    well_known_put(vm, object, WK_RecordComponent_name, slot_interned(vm, name));
    well_known_put(vm, object, WK_RecordComponent_type, slot_class(type_in(vm, record, descriptor)));
    well_known_put(vm, object, WK_RecordComponent_accessor, slot_ref(accessor ? reflect_method(vm, accessor) : 0));
    well_known_put(vm, object, WK_RecordComponent_signature, reflect_signature(vm, record, attributes));
    well_known_put(vm, object, WK_RecordComponent_annotations, reflect_attribute(vm, record, attributes, ANNOTATIONS));
    well_known_put(vm, object, WK_RecordComponent_typeAnnotations,
                   reflect_attribute(vm, record, attributes, TYPE_ANNOTATIONS));
    return object;
}

static const uint8_t *next_component(const uint8_t *entry) {
    const uint8_t *attribute = entry + 6;
    for (int left = read_u2(entry + 4); left > 0; left--)
        attribute += 6 + read_u4(attribute + 2);
    return attribute;
}

static Slot get_record_components(Vm *vm, Slot *args) {
    const Class *type = class_argument(vm, args[0]);
    Bytes record = type->file ? classfile_attribute(type->file, type->file->attributes, "Record") : (Bytes){0};
    if (!record.data)
        return slot_ref(0);
    Ref components = array_in_progress(vm, WK_RecordComponent, read_u2(record.data));
    const uint8_t *entry = record.data + 2;
    for (int32_t i = 0; i < array_length(vm, components); i++, entry = next_component(entry)) {
        if (!array_get(vm, components, i))
            array_set(vm, components, i, reflect_component(vm, type, entry));
    }
    return slot_ref(components);
}

/* The format check leaves these indexes alone, as HotSpot's does. */
static const char *parameter_name(Vm *vm, const ClassFile *file, uint16_t index) {
    if (index >= file->constant_count)
        throw_new(vm, "java/lang/IllegalArgumentException", "Constant pool index out of bounds");
    if (index && file->tags[index] != CONSTANT_UTF8)
        throw_new(vm, "java/lang/IllegalArgumentException", "Wrong type at constant pool index");
    return index ? constant_text(file, index) : NULL;
}

static Slot get_parameters(Vm *vm, Slot *args) {
    const Method *method = reflected_method(vm, args[0].ref);
    const ClassFile *file = method->owner->file;
    Bytes table = classfile_attribute(file, method->info->attributes, "MethodParameters");
    if (!table.data)
        return slot_ref(0);
    Ref parameters = array_new_of(vm, well_known_class(vm, WK_Parameter), table.data[0]);
    for (int32_t i = 0; i < table.data[0]; i++) {
        const uint8_t *row = table.data + 1 + 4 * (size_t)i;
        Ref object = reflect_instance(vm, WK_Parameter);
        well_known_put(vm, object, WK_Parameter_name, slot_interned(vm, parameter_name(vm, file, read_u2(row))));
        well_known_put(vm, object, WK_Parameter_modifiers, slot_int(read_u2(row + 2)));
        well_known_put(vm, object, WK_Parameter_executable, args[0]);
        well_known_put(vm, object, WK_Parameter_index, slot_int(i));
        array_set(vm, parameters, i, object);
    }
    return slot_ref(parameters);
}

static Slot executable_type_annotations(Vm *vm, Slot *args) {
    const Method *method = reflected_method(vm, args[0].ref);
    return reflect_attribute(vm, method->owner, method->info->attributes, TYPE_ANNOTATIONS);
}

static Slot field_type_annotations(Vm *vm, Slot *args) {
    const Field *field = reflected_field(vm, args[0].ref);
    return reflect_attribute(vm, field->owner, field->info->attributes, TYPE_ANNOTATIONS);
}

const Native natives_members[] = {
    {"java/lang/Class.getDeclaredFields0:(Z)[Ljava/lang/reflect/Field;", get_declared_fields, 0},
    {"java/lang/Class.getDeclaredMethods0:(Z)[Ljava/lang/reflect/Method;", get_declared_methods, 0},
    {"java/lang/Class.getDeclaredConstructors0:(Z)[Ljava/lang/reflect/Constructor;", get_declared_constructors, 0},
    {"java/lang/Class.getRecordComponents0:()[Ljava/lang/reflect/RecordComponent;", get_record_components, 0},
    {"java/lang/reflect/Executable.getParameters0:()[Ljava/lang/reflect/Parameter;", get_parameters, 0},
    {"java/lang/reflect/Executable.getTypeAnnotationBytes0:()[B", executable_type_annotations, 0},
    {FIELD "getTypeAnnotationBytes0:()[B", field_type_annotations, 0},
    {0},
};
