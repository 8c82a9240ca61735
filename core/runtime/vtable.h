/* The virtual method table, laid out as in HotSpot.
 *
 * A class's vtable starts with a copy of its superclass's, so a method has the same index in every subclass. Three
 * groups of new slots follow:
 *   1. the class's methods that can be overridden, and either override nothing or are package-private;
 *   2. the default methods that it inherits from interfaces;
 *   3. the abstract methods of its interfaces that no class implements (miranda methods).
 * If any of its interfaces has a default method, HotSpot generates a method that throws (an overpass) for each abstract
 * or conflicting one, so those join group 1.
 *
 * HotSpot orders a group by the addresses of the methods' names in its own memory. That cannot be computed, but new
 * names are mostly allocated in the order of the constant pool, which is the order used here. */
#pragma once

#include "runtime/vm_state.h"

/* Builds `type->table` and sets the `vtable_index` of its methods. `type->itables` must be complete. */
void vtable_build(Vm *vm, Class *type);

/* The slot through which invokevirtual calls `resolved` on a `named`, or NO_VTABLE_INDEX. `resolved` may be declared by
 * an interface. */
int32_t vtable_find_slot(const Class *named, const Method *resolved);

/* Whether HotSpot is certain to have the same method at index `slot`: it is one of Object's, or alone in its group. */
bool vtable_is_slot_exact(const Class *type, uint32_t slot);

/* Whether an interface of `type` has a default method, so that HotSpot gives it overpasses and no miranda methods. */
bool vtable_has_overpasses(const Class *type);

/* The number of methods in the interface's part of an itable. */
uint32_t itable_count_methods(const Class *interface);
