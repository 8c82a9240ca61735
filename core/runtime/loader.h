/* What the parts of class loading share. */
#pragma once

#include "runtime/vm_state.h"

/* How deep classes, and interfaces, may extend one another. */
#define MAX_HIERARCHY_DEPTH 1000

void loader_create_boot(Vm *vm);

/* Whether it is ClassLoader or a subclass. False until the VM has registered a loader. */
static inline bool class_is_loader(const Vm *vm, const Class *type) {
    return vm->state->loader_class && class_extends(type, vm->state->loader_class);
}

/* For any new clone. If it is a ClassLoader, it does not share the Loader of its original, which may die first. */
void loader_forget_clone(Vm *vm, Ref copy);

/* Records that the loader has defined a class, or initiated its loading. */
void loader_record(Vm *vm, Loader *loader, Class *type);

/* Frees a loader that the collector found dead, with all its classes. */
void loader_unload(Vm *vm, HandleGroup *group);

/* Loads a superclass or superinterface, or throws ClassCircularityError. */
Class *loader_load_super(Vm *vm, Loader *loader, const char *name);

/* Derives a class of the JDK's own, whose bytes come from the BootClassSource, for the bootstrap loader. */
Class *class_define_from_source(Vm *vm, const char *name, Bytes bytes, const char *module);

/* Has the appended boot class path searched for a class, and returns only if that has been done in vain. */
void boot_append_search(Vm *vm, const char *name);

/* Loads the classes that must exist before any object can. */
void class_load_first(Vm *vm);

Class *class_create_array(Vm *vm, Class *component);

/* Makes the Class object, and lays out the statics in it. */
void class_create_mirror(Vm *vm, Class *type, const Definition *definition);

/* Reports a newly loaded class to observers, and to -verbose:class. */
void class_announce(Vm *vm, Class *type);

/* Whether the class `name` is in one of VmOptions.library_packages. */
bool class_is_in_library_package(const Vm *vm, const char *name);

/* Writes a line of -verbose:class. */
void class_log(Vm *vm, const char *tags, const char *text);

void class_report(Vm *vm, EventKind kind, const Class *type);

/* layout.c */
void layout_fields(Vm *vm, Class *type);
void layout_statics(Vm *vm, Class *type);

/* dispatch.c */
void dispatch_build_tables(Vm *vm, Class *type);
