/* java.lang.reflect.Array. */
#include "classfile/descriptor.h"
#include "jdk/natives/reflection.h"

#define ILLEGAL_ARGUMENT "java/lang/IllegalArgumentException"

bool primitive_widen(char from, char to, Slot *value) {
    static const char by_width[] = "BSIJFD";
    if (from == to)
        return true;
    const char *narrow = from ? strchr(by_width, from == 'C' ? 'S' : from) : NULL, *wide = strchr(by_width, to);
    if (!narrow || !wide || wide <= narrow)
        return false;
    int64_t whole = from == 'J' ? value->j : value->i;
    if (to == 'J')
        *value = slot_long(whole);
    else if (to == 'F')
        *value = slot_float((float)whole);
    else if (to == 'D')
        *value = slot_double(from == 'F' ? value->f : (double)whole);
    return true;
}

static const Class *component_of(Vm *vm, Ref array) {
    const Class *component = object_class(vm, require_non_null(vm, array))->component;
    if (!component)
        throw_new(vm, ILLEGAL_ARGUMENT, "Argument is not an array");
    return component;
}

static char primitive_component_of(Vm *vm, Ref array) {
    char type = component_of(vm, array)->primitive;
    if (!type)
        throw_new(vm, ILLEGAL_ARGUMENT, "Argument is not an array of primitive type");
    return type;
}

static void check_index(Vm *vm, const Slot *args) {
    if (args[1].i < 0 || args[1].i >= array_length(vm, args[0].ref))
        throw_new(vm, "java/lang/ArrayIndexOutOfBoundsException", NULL);
}

static Slot widened(Vm *vm, char from, char to, Slot value) {
    if (!primitive_widen(from, to, &value))
        throw_new(vm, ILLEGAL_ARGUMENT, "argument type mismatch");
    return value;
}

static Slot element(Vm *vm, const Slot *args, char type) {
    check_index(vm, args);
    return access_load((char *)array_data(vm, args[0].ref) + (size_t)args[1].i * descriptor_size(type), type);
}

static Slot get_length(Vm *vm, Slot *args) {
    component_of(vm, args[0].ref);
    return slot_int(array_length(vm, args[0].ref));
}

static Slot get(Vm *vm, Slot *args) {
    char type = component_of(vm, args[0].ref)->primitive;
    return type ? slot_ref(box_new(vm, type, element(vm, args, type))) : element(vm, args, 'L');
}

/* getInt and its like, which differ only in their result. */
static Slot get_primitive(Vm *vm, Slot *args) {
    char type = primitive_component_of(vm, args[0].ref);
    return widened(vm, type, vm->thread->top->method->result, element(vm, args, type));
}

static Slot set(Vm *vm, Slot *args) {
    const Class *component = component_of(vm, args[0].ref);
    Slot value = args[2];
    if (component->primitive && !value.ref)
        throw_new(vm, ILLEGAL_ARGUMENT, NULL);
    check_index(vm, args);
    if (component->primitive) {
        char boxed = box_open(vm, args[2].ref, &value);
        value = widened(vm, boxed, component->primitive, value);
    } else if (value.ref && !object_is_instance(vm, value.ref, component)) {
        throw_new(vm, ILLEGAL_ARGUMENT, "array element type mismatch");
    }
    element_put(vm, args[0].ref, args[1].i, value);
    return SLOT_VOID;
}

/* setInt and its like, which differ only in their last parameter. */
static Slot set_primitive(Vm *vm, Slot *args) {
    char type = primitive_component_of(vm, args[0].ref);
    char given = strchr(vm->thread->top->method->descriptor, ')')[-1];
    check_index(vm, args);
    element_put(vm, args[0].ref, args[1].i, widened(vm, given, type, args[2]));
    return SLOT_VOID;
}

static Class *array_class(Vm *vm, Class *type, int32_t dimensions, const int32_t *lengths) {
    if (dimensions == 0 || dimensions > MAX_ARRAY_DIMENSIONS)
        throw_new(vm, ILLEGAL_ARGUMENT, NULL);
    for (int32_t i = 0; i < dimensions; i++) {
        if (lengths[i] < 0)
            throw_new(vm, "java/lang/NegativeArraySizeException", "%d", lengths[i]);
    }
    if (type->primitive == 'V' || strspn(type->name, "[") + dimensions > MAX_ARRAY_DIMENSIONS)
        throw_new(vm, ILLEGAL_ARGUMENT, NULL);
    while (dimensions-- > 0)
        type = class_array_of(vm, type);
    return type;
}

static Slot new_array(Vm *vm, Slot *args) {
    return slot_ref(array_new(vm, array_class(vm, class_argument(vm, args[0]), 1, &args[1].i), args[1].i));
}

static Slot new_multi_array(Vm *vm, Slot *args) {
    int32_t dimensions = array_length(vm, require_non_null(vm, args[1].ref));
    const int32_t *lengths = array_data(vm, args[1].ref);
    Class *type = array_class(vm, class_argument(vm, args[0]), dimensions, lengths);
    return slot_ref(array_new_multi(vm, type, dimensions, lengths));
}

#define ARRAY "java/lang/reflect/Array."
#define ACCESSORS(name, letter)                                                                                        \
    {ARRAY "get" name ":(Ljava/lang/Object;I)" letter, get_primitive, 0},                                              \
        {ARRAY "set" name ":(Ljava/lang/Object;I" letter ")V", set_primitive, 0}

const Native natives_reflect_array[] = {
    {ARRAY "getLength:(Ljava/lang/Object;)I", get_length, 0},
    {ARRAY "get:(Ljava/lang/Object;I)Ljava/lang/Object;", get, 0},
    {ARRAY "set:(Ljava/lang/Object;ILjava/lang/Object;)V", set, 0},
    {ARRAY "newArray:(Ljava/lang/Class;I)Ljava/lang/Object;", new_array, 0},
    {ARRAY "multiNewArray:(Ljava/lang/Class;[I)Ljava/lang/Object;", new_multi_array, 0},
    ACCESSORS("Boolean", "Z"),
    ACCESSORS("Byte", "B"),
    ACCESSORS("Char", "C"),
    ACCESSORS("Short", "S"),
    ACCESSORS("Int", "I"),
    ACCESSORS("Long", "J"),
    ACCESSORS("Float", "F"),
    ACCESSORS("Double", "D"),
    {0},
};
