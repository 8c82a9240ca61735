/* Method.invoke and Constructor.newInstance. The library has checked access by the time that it comes here. */
#include "classfile/descriptor.h"
#include "jdk/natives/reflection.h"

enum { PHASE_START, PHASE_CALLED, PHASE_WRAPPED };
enum { ROOT_INSTANCE, ROOT_WRAPPER };

#define ILLEGAL_ARGUMENT "java/lang/IllegalArgumentException"

static Slot convert_argument(Vm *vm, Ref argument, const Class *type) {
    Slot value = slot_ref(argument);
    if (type->primitive && !argument)
        throw_new(vm, ILLEGAL_ARGUMENT, NULL);
    bool fits = type->primitive ? primitive_widen(box_open(vm, argument, &value), type->primitive, &value)
                                : !argument || object_is_instance(vm, argument, type);
    if (!fits)
        throw_new(vm, ILLEGAL_ARGUMENT, "argument type mismatch");
    return value;
}

/* The slots for a call, with the first left for the receiver, if the method has one. */
static Slot *convert_arguments(Vm *vm, const Method *method, Ref arguments) {
    int32_t given = arguments ? array_length(vm, arguments) : 0,
            expected = descriptor_parameter_count(method->descriptor);
    if (given != expected)
        throw_new(vm, ILLEGAL_ARGUMENT, "%s", vm->profile->messages.format_wrong_argument_count(vm, given, expected));
    Slot *slots = host_scratch(vm->host, (method->argument_slots + 1) * sizeof(Slot));
    Slot *next = method->access & ACC_STATIC ? slots : slots + 1;
    const char *p = method->descriptor + 1;
    for (int32_t i = 0; i < given; i++, p = descriptor_next(p)) {
        *next = convert_argument(vm, array_get(vm, arguments, i), class_declared_as(vm, method->owner->loader, p));
        next += descriptor_slots(*p);
    }
    return slots;
}

/* Returns only if the call did: what it threw comes out wrapped in an InvocationTargetException. */
static void check_outcome(Vm *vm) {
    Ref *wrapper = &native_roots(vm)[ROOT_WRAPPER];
    if (native_phase(vm) == PHASE_WRAPPED)
        throw_object(vm, *wrapper);
    if (!native_caught(vm))
        return;
    *wrapper = reflect_instance(vm, WK_InvocationTargetException);
    native_call(vm, PHASE_WRAPPED, well_known_method(vm, WK_InvocationTargetException_init),
                (Slot[]){slot_ref(*wrapper), slot_ref(native_caught(vm))});
}

typedef struct InvokeContinuation {
    int64_t result_type; /* the first letter of the method's return descriptor */
} InvokeContinuation;

static Slot invoke(Vm *vm, Slot *args) {
    int64_t *result_type = &NATIVE_CONTINUATION(vm, InvokeContinuation)->result_type;
    if (native_phase(vm) != PHASE_START) {
        check_outcome(vm);
        char type = (char)*result_type;
        if (type == 'V')
            return slot_ref(0);
        return descriptor_is_reference(type) ? native_result(vm) : slot_ref(box_new(vm, type, native_result(vm)));
    }
    Method *method = reflected_method(vm, args[0].ref);
    *result_type = (uint8_t)method->result;
    class_initialize(vm, method->owner);
    bool is_static = method->access & ACC_STATIC;
    if (!is_static && !object_is_instance(vm, require_non_null(vm, args[1].ref), method->owner))
        throw_new(vm, ILLEGAL_ARGUMENT, "object is not an instance of declaring class");
    Slot *slots = convert_arguments(vm, method, args[2].ref);
    if (!is_static) {
        slots[0] = args[1];
        native_enter_phase(vm, PHASE_CALLED);
        native_catch(vm);
        method = method_select(vm, object_class(vm, args[1].ref), method);
    }
    native_call_catching(vm, PHASE_CALLED, method, slots);
}

static Slot new_instance(Vm *vm, Slot *args) {
    Ref *instance = &native_roots(vm)[ROOT_INSTANCE];
    if (native_phase(vm) != PHASE_START) {
        check_outcome(vm);
        return slot_ref(*instance);
    }
    Method *constructor = reflected_method(vm, args[0].ref);
    Class *type = constructor->owner;
    class_initialize(vm, type);
    if (!class_is_instantiable(vm, type) || !method_is_constructor(constructor))
        throw_new(vm, "java/lang/InstantiationException", "%s", class_java_name(vm, type));
    Slot *slots = convert_arguments(vm, constructor, args[1].ref);
    *instance = object_new(vm, type);
    slots[0] = slot_ref(*instance);
    native_call_catching(vm, PHASE_CALLED, constructor, slots);
}

#define INVOKE ".invoke0:(Ljava/lang/reflect/Method;Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;"
#define NEW_INSTANCE ".newInstance0:(Ljava/lang/reflect/Constructor;[Ljava/lang/Object;)Ljava/lang/Object;"

const Native natives_reflect_call[] = {
    {"jdk/internal/reflect/NativeMethodAccessorImpl" INVOKE, invoke, 0},
    {"jdk/internal/reflect/DirectMethodHandleAccessor$NativeAccessor" INVOKE, invoke, 0},
    {"jdk/internal/reflect/NativeConstructorAccessorImpl" NEW_INSTANCE, new_instance, 0},
    {"jdk/internal/reflect/DirectConstructorHandleAccessor$NativeAccessor" NEW_INSTANCE, new_instance, 0},
    {0},
};
