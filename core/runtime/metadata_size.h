/* An estimate of the metadata that HotSpot allocates for a class when it only interprets (-Xint). It goes by the sizes
 * of HotSpot's structures on a 64-bit JVM, and has nothing to do with this VM's own. */
#pragma once

#include "runtime/vm_state.h"

/* In the compressed class space: the InstanceKlass with its vtable, itable and oop maps, or an ObjArrayKlass. */
uint64_t metadata_estimate_klass(const Vm *vm, const Class *type);

/* The rest of what loading allocates: the ConstantPool, each Method and ConstMethod, and the arrays. */
uint64_t metadata_estimate_loading(const Vm *vm, const Class *type);

/* What linking adds: the ConstantPoolCache. */
uint64_t metadata_estimate_linking(const Vm *vm, const Class *type);
