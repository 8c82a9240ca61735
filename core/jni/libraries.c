/* Loading the user's libraries, and binding native methods to their functions (JVMS 5.6). */
#include <stdio.h>

#include "classfile/descriptor.h"
#include "host/aliases.h"
#include "jni/jni.h"
#include "runtime/platform_strings.h"

#define LINK_ERROR "java/lang/UnsatisfiedLinkError"
#define LIBRARY "jdk/internal/loader/NativeLibraries$NativeLibraryImpl"
#define JNI_VERSION_1_1 0x10001

/* The handle of a library of the JDK's own, whose natives are this VM's. Any other's is an offset in the arena. */
#define BUILT_IN 1

static char *copy_to_metadata(Vm *vm, const char *text) {
    return memcpy(metadata_allocate(vm->host->metadata, strlen(text) + 1), text, strlen(text));
}

static int64_t find_symbol(Vm *vm, const Library *library, const char *symbol) {
    return jni_send_command(vm, MESSAGE_FIND, library->handle, symbol)->values[0].j;
}

/* ---- Loading ---- */

/* Begins the call of JNI_OnLoad or JNI_OnUnload, if the library has it. */
static void call_hook(Vm *vm, const Library *library, Loader *loader, const char *symbol, char result) {
    int64_t address = find_symbol(vm, library, symbol);
    if (address)
        jni_begin(vm, (Callee){address, copy_to_metadata(vm, symbol), library}, loader,
                  (TypedValue[]){{result, {0}}, {'J', {0}}}, 2, true);
}

typedef struct LoadContinuation {
    JniContinuation jni;
    int64_t library_offset; /* in the arena; 0 until the library is open */
} LoadContinuation;

static Slot load(Vm *vm, Slot *args) {
    if (args[2].i) {
        well_known_put(vm, args[0].ref, WK_NativeLibraryImpl_handle, slot_long(BUILT_IN));
        return slot_int(true);
    }
    const char *path = string_to_utf8(vm, args[1].ref);
    Loader *loader = require_class(vm, well_known_get(vm, args[0].ref, WK_NativeLibraryImpl_fromClass).ref)->loader;
    int32_t version = JNI_VERSION_1_1;
    int64_t *opened = &NATIVE_CONTINUATION(vm, LoadContinuation)->library_offset;
    if (*opened) {
        version = jni_continue(vm, "I").i;
    } else {
        const Message *reply =
            jni_send_command(vm, MESSAGE_OPEN, 0, alias_to_host_path(vm->host, string_to_platform(vm, args[1].ref)));
        /* The last argument is false for a path that is only being tried, and leads nowhere. */
        if (!reply->values[0].j && !args[vm->thread->top->method->argument_slots - 1].i)
            return slot_int(false);
        if (!reply->values[0].j)
            throw_new(vm, LINK_ERROR, "%s: %s", path, text_from_platform(vm, (const char *)reply->data));
        Library *library = metadata_allocate(vm->host->metadata, sizeof *library);
        *library = (Library){jni_state(vm)->libraries, NULL, reply->values[0].j, copy_to_metadata(vm, path)};
        jni_state(vm)->libraries = library;
        *opened = (int64_t)arena_offset(vm->arena, library);
        call_hook(vm, library, loader, "JNI_OnLoad", 'I');
    }
    if (!jni_supports_version(vm->profile->jni_version, version))
        throw_new(vm, LINK_ERROR, "unsupported JNI version 0x%08X required by %s", version, path);
    ((Library *)arena_at(vm->arena, (uint64_t)*opened))->loader = loader;
    well_known_put(vm, args[0].ref, WK_NativeLibraryImpl_handle, slot_long(*opened));
    return slot_int(true);
}

/* The library's class loader has been collected. */
static Slot unload(Vm *vm, Slot *args) {
    int64_t handle = args[vm->thread->top->method->argument_slots - 2].j;
    Library *library = vm->state->jni ? vm->state->jni->libraries : NULL;
    while (library && arena_offset(vm->arena, library) != (uint64_t)handle)
        library = library->next;
    if (!library)
        return SLOT_VOID;
    library->loader = NULL;
    if (jni_call_of(vm, vm->thread->top))
        jni_continue(vm, "V");
    else
        call_hook(vm, library, vm->state->boot_loader, "JNI_OnUnload", 'V');
    jni_send_command(vm, MESSAGE_CLOSE, library->handle, "");
    return SLOT_VOID;
}

#define LIBRARIES "jdk/internal/loader/NativeLibraries."

const Native natives_jni[] = {
    {LIBRARIES "load:(L" LIBRARY ";Ljava/lang/String;ZZZ)Z", load, 0},
    {LIBRARIES "load:(L" LIBRARY ";Ljava/lang/String;ZZ)Z", load, 0},
    {LIBRARIES "unload:(Ljava/lang/String;ZZJ)V", unload, 0},
    {LIBRARIES "unload:(Ljava/lang/String;ZJ)V", unload, 0},
    {0},
};

/* ---- Binding ---- */

static Binding *get_binding(Vm *vm, const Method *method) {
    Jni *jni = jni_state(vm);
    for (uint32_t i = 0; i < jni->binding_count; i++) {
        if (jni->bindings[i].method == method->id)
            return &jni->bindings[i];
    }
    jni->bindings = jni_grow(vm, jni->bindings, jni->binding_count, sizeof(Binding));
    jni->bindings[jni->binding_count] = (Binding){.method = method->id};
    return &jni->bindings[jni->binding_count++];
}

/* As the JNI specification escapes names, which are in modified UTF-8. */
static const char *mangle(Vm *vm, const char *name, size_t length) {
    char *text = host_scratch(vm->host, 6 * length + 1), *end = text;
    for (const uint8_t *at = (const uint8_t *)name; at < (const uint8_t *)name + length;) {
        int more = *at >= 0xe0 ? 2 : *at >= 0xc0 ? 1 : 0;
        unsigned c = more ? *at++ & (0x3fU >> more) : *at++;
        while (more-- > 0)
            c = c << 6 | (*at++ & 0x3f);
        const char *escapes = "_;[", *escape = c > 0 && c < 0x80 ? strchr(escapes, (int)c) : NULL;
        if (c == '/' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z'))
            *end++ = (char)(c == '/' ? '_' : c);
        else
            end += snprintf(end, 7, escape ? "_%u" : "_0%04x", escape ? (unsigned)(escape - escapes) + 1 : c);
    }
    return text;
}

/* The short name is tried first, and then the one with the parameters, in the libraries of the class's loader. */
static Callee find_callee(Vm *vm, const Method *method) {
    const char *descriptor = method->descriptor;
    const char *symbols[2];
    symbols[0] = host_format(vm->host, "Java_%s_%s", mangle(vm, method->owner->name, strlen(method->owner->name)),
                             mangle(vm, method->name, strlen(method->name)));
    symbols[1] = host_format(vm->host, "%s__%s", symbols[0],
                             mangle(vm, descriptor + 1, (size_t)(descriptor_result(descriptor) - descriptor) - 2));
    for (int i = 0; i < 2; i++) {
        for (const Library *library = jni_state(vm)->libraries; library; library = library->next) {
            int64_t address = library->loader == method->owner->loader ? find_symbol(vm, library, symbols[i]) : 0;
            if (address)
                return (Callee){address, copy_to_metadata(vm, symbols[i]), library};
        }
    }
    throw_new(vm, LINK_ERROR, "'%s'", method_format(vm, method->owner, method->name, descriptor));
}

Slot jni_native_method(Vm *vm, Slot *args) {
    const Method *method = vm->thread->top->method;
    if (jni_call_of(vm, vm->thread->top))
        return jni_continue(vm, descriptor_result(method->descriptor));
    Binding *binding = get_binding(vm, method);
    if (!binding->callee.address)
        binding->callee = find_callee(vm, method);
    TypedValue *arguments = host_scratch(vm->host, (method->argument_slots + 2) * sizeof *arguments);
    size_t count = 2;
    arguments[0].type = (uint8_t)method->result;
    arguments[1] = (TypedValue){'L', method->access & ACC_STATIC ? slot_ref(class_mirror(method->owner)) : *args++};
    for (const char *type = method->descriptor + 1; *type != ')'; type = descriptor_next(type)) {
        arguments[count++] = (TypedValue){*type, *args};
        args += descriptor_slots(*type);
    }
    jni_begin(vm, binding->callee, method->owner->loader, arguments, count, false);
}

Slot jni_register_natives(Request *request) {
    Vm *vm = request->vm;
    const Class *type = jni_class(request, request->values[0]);
    size_t offset = 0;
    for (int32_t i = 0; i < request->values[2].i; i++) {
        Callee callee = {.library = request->call->callee.library};
        const char *entry = (const char *)jni_bytes(request, 1, offset + sizeof callee.address).data + offset;
        memcpy(&callee.address, entry, sizeof callee.address);
        const char *name = entry + sizeof callee.address;
        offset += sizeof callee.address + strlen(name) + 1;
        const char *descriptor = (const char *)jni_bytes(request, 1, offset).data + offset;
        offset += strlen(descriptor) + 1;
        const Method *method = type->file ? class_find_method(type, name, descriptor) : NULL;
        if (!method && !class_declared_method(type, name, NULL))
            throw_new(vm, "java/lang/NoSuchMethodError", "Method %s.%s%s not found", class_java_name(vm, type), name,
                      descriptor);
        if (!method)
            throw_new(vm, "java/lang/NoSuchMethodError", "Method %s.%s%s name or signature does not match",
                      class_java_name(vm, type), name, descriptor);
        if (!(method->access & ACC_NATIVE))
            throw_new(vm, "java/lang/NoSuchMethodError", "Method '%s' is not declared as native",
                      method_format(vm, type, name, descriptor));
        if (method->owner->is_library)
            jni_misuse(request, " for a class of the JDK, which jvmscope does not support");
        get_binding(vm, method)->callee = callee;
    }
    return SLOT_VOID;
}

Slot jni_unregister_natives(Request *request) {
    const Class *type = jni_class(request, request->values[0]);
    for (const Method *method = type->methods; method < type->methods + type->method_count; method++) {
        if (method->access & ACC_NATIVE)
            get_binding(request->vm, method)->callee = (Callee){0};
    }
    return SLOT_VOID;
}
