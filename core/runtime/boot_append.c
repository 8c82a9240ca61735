/* -Xbootclasspath/a: classes that the bootstrap loader finds outside the JDK's image. The library already searches that
 * path for resources, in directories and in jars, so it is asked for the bytes. */
#include "runtime/loader.h"
#include "runtime/objects.h"
#include "runtime/vm_procedure.h"

/* A name that has been looked for in vain, so that the tick that asked can go on when it is attempted again. */
typedef struct MissingClass {
    struct MissingClass *next;
    const char *name;
} MissingClass;

void boot_append_search(Vm *vm, const char *name) {
    if (!vm->options->boot_append || vm->state->phase == PHASE_BOOTING)
        return;
    for (const MissingClass *missing = vm->state->missing_classes; missing; missing = missing->next) {
        if (strcmp(missing->name, name) == 0)
            return;
    }
    procedure_run(vm, PROCEDURE_load_appended, (Slot[]){slot_ref(string_new(vm, name))});
}

static Slot record_missing(Vm *vm, const char *name) {
    MetaspaceArena *metaspace = &vm->state->boot_loader->metaspace;
    MissingClass *missing = metaspace_arena_allocate(metaspace, sizeof *missing);
    *missing = (MissingClass){vm->state->missing_classes, metaspace_arena_copy_text(metaspace, name, strlen(name))};
    vm->state->missing_classes = missing;
    return SLOT_VOID;
}

static _Noreturn void ask(Vm *vm, int phase, Ref receiver, WellKnownMethod method, Ref argument) {
    native_call(vm, phase, method_select(vm, object_class(vm, receiver), well_known_method(vm, method)),
                (Slot[]){slot_ref(receiver), slot_ref(argument)});
}

static Ref appended_path(Vm *vm) {
    Ref loader = well_known_get(vm, 0, WK_ClassLoaders_BOOT_LOADER).ref;
    return well_known_get(vm, loader, WK_BuiltinClassLoader_ucp).ref;
}

Slot procedure_load_appended(Vm *vm, Slot *args) {
    enum { START, FOUND, LOCATED, READ };
    enum { FOUND_RESOURCE, LOCATION };
    const char *name = string_to_name(vm, args[0].ref);
    Ref *roots = native_roots(vm), result = native_result(vm).ref;
    switch (native_phase(vm)) {
    case START:
        if (!appended_path(vm))
            return record_missing(vm, name);
        ask(vm, FOUND, appended_path(vm), WK_URLClassPath_getResource,
            string_new(vm, host_format(vm->host, "%s.class", name)));
    case FOUND:
        if (!result)
            return record_missing(vm, name);
        roots[FOUND_RESOURCE] = result;
        ask(vm, LOCATED, result, WK_Resource_getCodeSourceURL, 0);
    case LOCATED:
        roots[LOCATION] = well_known_get(vm, result, WK_URL_path).ref;
        ask(vm, READ, roots[FOUND_RESOURCE], WK_Resource_getBytes, 0);
    default: break;
    }
    Loader *boot = vm->state->boot_loader;
    require_non_null(vm, result);
    if (!loader_find(boot, name))
        class_define(vm,
                     &(Definition){.loader = boot,
                                   .name = name,
                                   .bytes = {array_data(vm, result), (size_t)array_length(vm, result)},
                                   .source = host_format(vm->host, "file:%s", string_to_utf8(vm, roots[LOCATION]))});
    return SLOT_VOID;
}
