/* java.lang.Class: the properties of a class. Its members are in members.c. */
#include "classfile/descriptor.h"
#include "jdk/natives/reflection.h"
#include "runtime/inner_classes.h"
#include "runtime/resolve.h"

Ref reflect_instance(Vm *vm, WellKnownClass id) {
    Class *type = well_known_class(vm, id);
    class_initialize(vm, type);
    return object_new(vm, type);
}

Class *reflect_instantiable(Vm *vm, Class *type) {
    if (type == vm->state->class_class)
        throw_new(vm, "java/lang/IllegalAccessException", "java.lang.Class");
    if (!class_is_instantiable(vm, type))
        throw_new(vm, "java/lang/InstantiationException", type->primitive ? NULL : "%s", class_java_name(vm, type));
    class_initialize(vm, type);
    return type;
}

static Ref mirrors_of(Vm *vm, Class *const *types, uint32_t count) {
    Ref mirrors = array_new_of(vm, vm->state->class_class, (int32_t)count);
    for (uint32_t i = 0; i < count; i++)
        array_set(vm, mirrors, (int32_t)i, class_mirror(types[i]));
    return mirrors;
}

static Class **scratch_classes(Vm *vm, size_t count) {
    return (Class **)host_scratch(vm->host, (count + 1) * sizeof(Class *));
}

Ref reflect_listed_classes(Vm *vm, Class *owner, Bytes list) {
    uint32_t count = list.data ? read_u2(list.data) : 0;
    Class **types = scratch_classes(vm, count);
    for (size_t i = 0; i < count; i++)
        types[i] = resolve_class(vm, owner, read_u2(list.data + 2 + 2 * i));
    return mirrors_of(vm, types, count);
}

Slot reflect_attribute(Vm *vm, const Class *owner, Attributes attributes, const char *name) {
    Bytes body = classfile_attribute(owner->file, attributes, name);
    return slot_ref(body.data ? array_from_bytes(vm, body) : 0);
}

Slot reflect_signature(Vm *vm, const Class *owner, Attributes attributes) {
    Bytes body = classfile_attribute(owner->file, attributes, "Signature");
    return slot_ref(body.data ? string_new(vm, constant_text(owner->file, read_u2(body.data))) : 0);
}

static Class *self(const Vm *vm, const Slot *args) {
    return mirror_class(vm, args[0].ref);
}

static Bytes attribute_of(const Class *type, const char *name) {
    return type->file ? classfile_attribute(type->file, type->file->attributes, name) : (Bytes){0};
}

/* ---- Names and kinds ---- */

/* Whether `name`, in internal form (JVMS 4.2.1), may be passed to a class loader. As on HotSpot, it may end in a slash.
 * Loading rejects the other malformed array names without asking a loader. */
static bool is_loadable_name(const char *name) {
    const char *element = name + strspn(name, "[");
    if (element > name && *element++ != 'L')
        return true;
    size_t length = strcspn(element, ";[");
    return length > 0 && strlen(name) <= UINT16_MAX && *element != '/' && !strstr(element, "//") &&
           strcmp(element + length, *name == '[' ? ";" : "") == 0;
}

static Slot for_name(Vm *vm, Slot *args) {
    if (strchr(string_to_name(vm, args[0].ref), '/'))
        throw_new(vm, "java/lang/ClassNotFoundException", "%s", string_to_name(vm, args[0].ref));
    const char *name = name_with_slashes(vm, args[0].ref);
    if (!is_loadable_name(name))
        throw_new(vm, "java/lang/ClassNotFoundException", "%s", name);
    Class *type = class_for_name(vm, loader_of(vm, args[2].ref), name);
    if (args[1].i)
        class_initialize(vm, type);
    return slot_class(type);
}

static Slot get_primitive_class(Vm *vm, Slot *args) {
    const char *name = string_to_name(vm, args[0].ref);
    for (const char *letter = "ZBCSIJFDV"; *letter; letter++) {
        if (strcmp(descriptor_primitive_name(*letter), name) == 0)
            return slot_class(class_primitive(vm, *letter));
    }
    throw_new(vm, "java/lang/ClassNotFoundException", "%s", name);
}

static Slot init_class_name(Vm *vm, Slot *args) {
    Slot name = slot_interned(vm, class_java_name(vm, self(vm, args)));
    well_known_put(vm, args[0].ref, WK_Class_name, name);
    return name;
}

static Slot is_instance(Vm *vm, Slot *args) {
    return slot_int(object_is_instance(vm, args[1].ref, self(vm, args)));
}

static Slot is_assignable_from(Vm *vm, Slot *args) {
    const Class *to = self(vm, args), *from = class_argument(vm, args[1]);
    return slot_int(to->primitive || from->primitive ? from == to : class_is_assignable(from, to));
}

static Slot is_interface(Vm *vm, Slot *args) {
    return slot_int(class_is_interface(self(vm, args)));
}

static Slot is_array(Vm *vm, Slot *args) {
    return slot_int(self(vm, args)->component != NULL);
}

static Slot is_primitive(Vm *vm, Slot *args) {
    return slot_int(self(vm, args)->primitive != 0);
}

static Slot is_hidden(Vm *vm, Slot *args) {
    return slot_int(self(vm, args)->is_hidden);
}

static Slot is_record(Vm *vm, Slot *args) {
    return slot_int(attribute_of(self(vm, args), "Record").data != NULL);
}

static Slot get_modifiers(Vm *vm, Slot *args) {
    return slot_int(class_modifiers(self(vm, args)));
}

static Slot get_access_flags(Vm *vm, Slot *args) {
    const Class *type = class_argument(vm, args[0]);
    return slot_int(type->primitive ? class_modifiers(type) : type->access);
}

static Slot get_class_file_version(Vm *vm, Slot *args) {
    const ClassFile *file = self(vm, args)->file;
    if (!file)
        file = vm->state->object_class->file;
    return slot_int((int32_t)((uint32_t)file->minor_version << 16 | file->major_version));
}

static Slot get_superclass(Vm *vm, Slot *args) {
    const Class *type = self(vm, args);
    return slot_class(class_is_interface(type) || type->primitive ? NULL : type->super);
}

static Slot get_interfaces(Vm *vm, Slot *args) {
    const Class *type = self(vm, args);
    if (!type->component)
        return slot_ref(mirrors_of(vm, type->interfaces, type->interface_count));
    Class *of_arrays[] = {well_known_class(vm, WK_Cloneable), well_known_class(vm, WK_Serializable)};
    return slot_ref(mirrors_of(vm, of_arrays, 2));
}

static Slot get_protection_domain(Vm *vm, Slot *args) {
    return well_known_get(vm, args[0].ref, WK_Class_vm_protection_domain);
}

static Slot get_signers(Vm *vm, Slot *args) {
    Ref signers = well_known_get(vm, args[0].ref, WK_Class_vm_signers).ref;
    return slot_ref(signers ? object_clone(vm, signers) : 0);
}

static Slot set_signers(Vm *vm, Slot *args) {
    if (self(vm, args)->file)
        well_known_put(vm, args[0].ref, WK_Class_vm_signers, args[1]);
    return SLOT_VOID;
}

/* ---- Attributes ---- */

static Slot get_generic_signature(Vm *vm, Slot *args) {
    const Class *type = self(vm, args);
    return type->file ? reflect_signature(vm, type, type->file->attributes) : slot_ref(0);
}

static Slot own_attribute(Vm *vm, const Class *type, const char *name) {
    return type->file ? reflect_attribute(vm, type, type->file->attributes, name) : slot_ref(0);
}

static Slot get_annotations(Vm *vm, Slot *args) {
    return own_attribute(vm, self(vm, args), "RuntimeVisibleAnnotations");
}

static Slot get_type_annotations(Vm *vm, Slot *args) {
    return own_attribute(vm, self(vm, args), "RuntimeVisibleTypeAnnotations");
}

static Slot has_static_initializer(Vm *vm, Slot *args) {
    Class *type = class_argument(vm, args[0]);
    class_initialize(vm, type);
    return slot_int(class_declared_method(type, "<clinit>", "()V") != NULL);
}

/* ---- Nested classes, nests and sealed classes ---- */

static Slot get_enclosing_method(Vm *vm, Slot *args) {
    Class *type = self(vm, args);
    Bytes enclosing = attribute_of(type, "EnclosingMethod");
    if (!enclosing.data)
        return slot_ref(0);
    const Class *outer = resolve_class(vm, type, read_u2(enclosing.data));
    Ref answer = array_new_of(vm, vm->state->object_class, 3);
    array_set(vm, answer, 0, class_mirror(outer));
    uint16_t method = read_u2(enclosing.data + 2);
    if (method) {
        Constant both = type->file->constants[method];
        array_set(vm, answer, 1, string_new(vm, constant_text(type->file, both.first)));
        array_set(vm, answer, 2, string_new(vm, constant_text(type->file, both.second)));
    }
    return slot_ref(answer);
}

static bool constant_names(const Class *holder, uint16_t index, const Class *type) {
    return index && strcmp(constant_name(holder->file, index), type->file->name) == 0;
}

static void check_both_agree(Vm *vm, const Class *outer, const Class *inner) {
    for (uint32_t i = 0, count = inner_class_count(outer); i < count; i++) {
        InnerClass row = inner_class_at(outer, i);
        if (outer->loader == inner->loader && !inner->is_hidden && constant_names(outer, row.inner, inner) &&
            constant_names(outer, row.outer, outer))
            return;
    }
    throw_new(vm, "java/lang/IncompatibleClassChangeError", "%s and %s disagree on InnerClasses attribute",
              class_java_name(vm, outer), class_java_name(vm, inner));
}

static Slot get_declaring_class(Vm *vm, Slot *args) {
    Class *type = self(vm, args);
    uint16_t index = inner_class_own(type).outer;
    if (!index)
        return slot_ref(0);
    const Class *outer = resolve_class(vm, type, index);
    check_both_agree(vm, outer, type);
    return slot_class(outer);
}

static Slot get_simple_binary_name(Vm *vm, Slot *args) {
    const Class *type = self(vm, args);
    uint16_t name = inner_class_own(type).name;
    return slot_interned(vm, name ? constant_text(type->file, name) : NULL);
}

static Slot get_declared_classes(Vm *vm, Slot *args) {
    Class *type = self(vm, args);
    uint32_t rows = inner_class_count(type), count = 0;
    Class **members = scratch_classes(vm, rows);
    for (uint32_t i = 0; i < rows; i++) {
        InnerClass row = inner_class_at(type, i);
        if (row.inner && constant_names(type, row.outer, type))
            members[count++] = resolve_class(vm, type, row.inner);
    }
    return slot_ref(mirrors_of(vm, members, count));
}

static Slot get_nest_host(Vm *vm, Slot *args) {
    return slot_class(class_nest_host(vm, self(vm, args)));
}

static Slot are_nest_mates(Vm *vm, Slot *args) {
    const Class *host = class_nest_host(vm, class_argument(vm, args[0]));
    return slot_int(host == class_nest_host(vm, class_argument(vm, args[1])));
}

/* The classes that an attribute lists, but for those that cannot be loaded. The result has one free element at its
 * start, which is not counted. */
static Class **load_listed(Vm *vm, const Class *owner, Bytes list, uint32_t *count) {
    uint32_t listed = list.data ? read_u2(list.data) : 0;
    Class **types = scratch_classes(vm, listed);
    *count = 0;
    for (size_t i = 1; i <= listed; i++) {
        Class *type = class_try_load(vm, (int)i, owner->loader, constant_name(owner->file, read_u2(list.data + 2 * i)));
        if (type)
            types[++*count] = type;
    }
    return types;
}

static Slot get_nest_members(Vm *vm, Slot *args) {
    Class *host = class_nest_host(vm, self(vm, args));
    uint32_t listed, count = 1;
    Class **members = load_listed(vm, host, attribute_of(host, "NestMembers"), &listed);
    members[0] = host;
    for (uint32_t i = 1; i <= listed; i++) {
        if (class_nest_host(vm, members[i]) == host)
            members[count++] = members[i];
    }
    return slot_ref(mirrors_of(vm, members, count));
}

static Slot get_permitted_subclasses(Vm *vm, Slot *args) {
    const Class *type = self(vm, args);
    Bytes list = attribute_of(type, "PermittedSubclasses");
    if (!list.data)
        return slot_ref(0);
    uint32_t count;
    Class **permitted = load_listed(vm, type, list, &count);
    return slot_ref(mirrors_of(vm, permitted + 1, count));
}

#define CLASS "java/lang/Class."

const Native natives_class[] = {
    {CLASS "forName0:(Ljava/lang/String;ZLjava/lang/ClassLoader;Ljava/lang/Class;)Ljava/lang/Class;", for_name, 0},
    {CLASS "getPrimitiveClass:(Ljava/lang/String;)Ljava/lang/Class;", get_primitive_class, 0},
    {CLASS "initClassName:()Ljava/lang/String;", init_class_name, 0},
    {CLASS "isInstance:(Ljava/lang/Object;)Z", is_instance, NATIVE_PURE},
    {CLASS "isAssignableFrom:(Ljava/lang/Class;)Z", is_assignable_from, 0},
    {CLASS "isInterface:()Z", is_interface, NATIVE_PURE},
    {CLASS "isArray:()Z", is_array, NATIVE_PURE},
    {CLASS "isPrimitive:()Z", is_primitive, NATIVE_PURE},
    {CLASS "isHidden:()Z", is_hidden, NATIVE_PURE},
    {CLASS "isRecord0:()Z", is_record, 0},
    {CLASS "getModifiers:()I", get_modifiers, 0},
    {CLASS "getClassAccessFlagsRaw0:()I", get_access_flags, 0},
    {CLASS "getClassFileVersion0:()I", get_class_file_version, 0},
    {CLASS "getSuperclass:()Ljava/lang/Class;", get_superclass, NATIVE_PURE},
    {CLASS "getInterfaces0:()[Ljava/lang/Class;", get_interfaces, 0},
    {CLASS "getProtectionDomain0:()Ljava/security/ProtectionDomain;", get_protection_domain, 0},
    {CLASS "getSigners:()[Ljava/lang/Object;", get_signers, 0},
    {CLASS "setSigners:([Ljava/lang/Object;)V", set_signers, 0},
    {CLASS "getGenericSignature0:()Ljava/lang/String;", get_generic_signature, 0},
    {CLASS "getRawAnnotations:()[B", get_annotations, 0},
    {CLASS "getRawTypeAnnotations:()[B", get_type_annotations, 0},
    {CLASS "getEnclosingMethod0:()[Ljava/lang/Object;", get_enclosing_method, 0},
    {CLASS "getDeclaringClass0:()Ljava/lang/Class;", get_declaring_class, 0},
    {CLASS "getSimpleBinaryName0:()Ljava/lang/String;", get_simple_binary_name, 0},
    {CLASS "getDeclaredClasses0:()[Ljava/lang/Class;", get_declared_classes, 0},
    {CLASS "getNestHost0:()Ljava/lang/Class;", get_nest_host, 0},
    {CLASS "getNestMembers0:()[Ljava/lang/Class;", get_nest_members, 0},
    {CLASS "getPermittedSubclasses0:()[Ljava/lang/Class;", get_permitted_subclasses, 0},
    {"jdk/internal/reflect/Reflection.getClassAccessFlags:(Ljava/lang/Class;)I", get_access_flags, 0},
    {"jdk/internal/reflect/Reflection.areNestMates:(Ljava/lang/Class;Ljava/lang/Class;)Z", are_nest_mates, 0},
    {"java/security/AccessController.getProtectionDomain:(Ljava/lang/Class;)Ljava/security/ProtectionDomain;",
     get_protection_domain, 0},
    {"java/io/ObjectStreamClass.initNative:()V", native_nothing, 0},
    {"java/io/ObjectStreamClass.hasStaticInitializer:(Ljava/lang/Class;)Z", has_static_initializer, 0},
    {0},
};
