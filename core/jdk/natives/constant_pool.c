/* jdk.internal.reflect.ConstantPool, through which the library reads the values of annotations. */
#include "jdk/natives/reflection.h"
#include "runtime/resolve.h"

static Slot get_constant_pool(Vm *vm, Slot *args) {
    if (!class_argument(vm, args[0])->file)
        return slot_ref(0);
    Ref pool = reflect_instance(vm, WK_ConstantPool);
    well_known_put(vm, pool, WK_ConstantPool_constantPoolOop, args[0]);
    return slot_ref(pool);
}

/* The arguments are the ConstantPool, the mirror of its class, and an index. */
static const ClassFile *file_of(Vm *vm, const Slot *args) {
    const ClassFile *file = class_argument(vm, args[1])->file;
    if (!file)
        throw_new(vm, "java/lang/IllegalArgumentException", "this class has no constant pool");
    return file;
}

static ConstantTag tag_at(Vm *vm, const Slot *args) {
    const ClassFile *file = file_of(vm, args);
    if (args[2].i <= 0 || args[2].i >= file->constant_count)
        throw_new(vm, "java/lang/IllegalArgumentException", "Constant pool index out of bounds");
    return file->tags[args[2].i];
}

static Constant constant_at(Vm *vm, const Slot *args, ConstantTag tag) {
    if (tag_at(vm, args) != tag)
        throw_new(vm, "java/lang/IllegalArgumentException", "Wrong type at constant pool index");
    return file_of(vm, args)->constants[args[2].i];
}

static Slot get_size(Vm *vm, Slot *args) {
    return slot_int(file_of(vm, args)->constant_count);
}

static Slot get_tag(Vm *vm, Slot *args) {
    return slot_int(tag_at(vm, args));
}

static Slot get_int(Vm *vm, Slot *args) {
    return slot_int(constant_at(vm, args, CONSTANT_INTEGER).value.i);
}

static Slot get_long(Vm *vm, Slot *args) {
    return constant_at(vm, args, CONSTANT_LONG).value;
}

static Slot get_float(Vm *vm, Slot *args) {
    return slot_int(constant_at(vm, args, CONSTANT_FLOAT).value.i);
}

static Slot get_double(Vm *vm, Slot *args) {
    return constant_at(vm, args, CONSTANT_DOUBLE).value;
}

static Slot get_utf8(Vm *vm, Slot *args) {
    return slot_ref(string_new(vm, constant_at(vm, args, CONSTANT_UTF8).text));
}

static Slot get_string(Vm *vm, Slot *args) {
    return slot_interned(vm, constant_text(file_of(vm, args), constant_at(vm, args, CONSTANT_STRING).first));
}

static Slot get_class(Vm *vm, Slot *args) {
    constant_at(vm, args, CONSTANT_CLASS);
    return slot_class(resolve_class(vm, class_argument(vm, args[1]), (uint16_t)args[2].i));
}

#define POOL "jdk/internal/reflect/ConstantPool."

const Native natives_constant_pool[] = {
    {"java/lang/Class.getConstantPool:()Ljdk/internal/reflect/ConstantPool;", get_constant_pool, 0},
    {POOL "getSize0:(Ljava/lang/Object;)I", get_size, 0},
    {POOL "getTagAt0:(Ljava/lang/Object;I)B", get_tag, 0},
    {POOL "getIntAt0:(Ljava/lang/Object;I)I", get_int, 0},
    {POOL "getLongAt0:(Ljava/lang/Object;I)J", get_long, 0},
    {POOL "getFloatAt0:(Ljava/lang/Object;I)F", get_float, 0},
    {POOL "getDoubleAt0:(Ljava/lang/Object;I)D", get_double, 0},
    {POOL "getUTF8At0:(Ljava/lang/Object;I)Ljava/lang/String;", get_utf8, 0},
    {POOL "getStringAt0:(Ljava/lang/Object;I)Ljava/lang/String;", get_string, 0},
    {POOL "getClassAt0:(Ljava/lang/Object;I)Ljava/lang/Class;", get_class, 0},
    {0},
};
