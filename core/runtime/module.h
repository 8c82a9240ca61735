/* The VM's part of the module system: which module a package is in, who reads it and to whom it is exported. */
#pragma once

#include "runtime/class.h"

/* The java.lang.Module for a class that is being defined; null until java.base has been defined. */
Ref module_of_class(Vm *vm, const Class *type);

/* Whether the bootstrap loader may load from this module of the image: java.base, or one that was defined to it. */
bool module_is_boot(Vm *vm, const char *module_name);

/* NULL if `from` reads the module of the public class `type`, which exports its package to it (JVMS 5.4.4). Else the
 * message of the IllegalAccessError. */
const char *module_denies(Vm *vm, const Class *from, const Class *type);

/* As HotSpot's messages go on: "A is in unnamed module of loader 'app'; B is in module java.base of loader
 * 'bootstrap'", or "A and B are in ...". In scratch memory. */
const char *module_describe_both(Vm *vm, const Class *a, const Class *b);

/* "A is in unnamed module of loader 'plugin' @1b6d3586, parent loader 'app'". In scratch memory. */
const char *module_describe(Vm *vm, const Class *type);

/* 'app', 'bootstrap', or the loader's nameAndId. In scratch memory. */
const char *module_describe_loader(Vm *vm, const Loader *loader);

/* ---- Calls from java.lang.Module, which has checked the arguments. Packages have the form java/lang. ---- */

typedef struct ModuleDeclaration {
    const char *name;
    const char *version, *location; /* may be NULL */
    bool is_open;
    const char **packages;
    size_t package_count;
} ModuleDeclaration;

void module_define(Vm *vm, Ref object, const ModuleDeclaration *declaration);
void module_set_boot_unnamed(Vm *vm, Ref module);

/* A null `to` stands for all unnamed modules. */
void module_add_reads(Vm *vm, Ref from, Ref to);
void module_export_to(Vm *vm, Ref from, const char *name, Ref to);
void module_export_to_all(Vm *vm, Ref from, const char *name);

/* What was declared of the named module of a class, without its packages; NULL for an unnamed module. */
const ModuleDeclaration *module_declaration(const Vm *vm, const Class *type);
