/* Spaces and objects. See inspect.h for the rules. A Ref that is passed in is not null. */
#pragma once

#include "jvmscope/value.h"

/* Such as "Serial". */
const char *inspect_collector_name(const Vm *vm);

typedef struct SpaceView {
    const char *name; /* such as "Eden" or "S0" */
    SpaceKind kind;
    bool is_to_space; /* the survivor space that the next young collection copies into */
    uint64_t address; /* of its bottom */
    uint64_t used, capacity, max_capacity;
} SpaceView;

/* The collector's spaces have the ids below this, in order of address. */
SpaceId inspect_space_count(const Vm *vm);

/* For SPACE_PERMANENT and SPACE_FRAME, only the name and the kind are set. */
SpaceView inspect_space(const Vm *vm, SpaceId id);

/* The space of that kind which holds objects between collections: of the two survivor spaces, From. */
SpaceId inspect_find_space(const Vm *vm, SpaceKind kind);

/* Whether the objects of the JDK's start-up were moved to Old before step 0, which HotSpot does not do. */
bool inspect_has_startup_collection(const Vm *vm);

/* ---- One object ---- */

#define NO_OBJECT_ID UINT32_MAX

typedef struct ObjectView {
    Ref ref;
    uint64_t address;
    uint32_t object_id; /* the N of #N, which never changes; NO_OBJECT_ID if the user's code has never held it */
    const Class *type;
    uint64_t size;
    SpaceId space;
    bool is_array;
    int32_t length;        /* of an array */
    char element_type;     /* of an array: the first letter of its elements' descriptor */
    uint32_t element_size; /* of an array */
    const Class *mirrored; /* what a Class object stands for, else NULL */

    /* The mark word. */
    uint32_t age;
    int32_t hash; /* 0 until the identity hash is computed */
    bool is_locked;
} ObjectView;

ObjectView inspect_object(const Vm *vm, Ref ref);

/* The address that `ref` stands for, whether or not an object is there. All addresses are those of HotSpot's heap. */
uint64_t inspect_address(const Vm *vm, Ref ref);

/* The four bytes of a field that refers to the object, as HotSpot encodes them. `ref` may be null. */
uint32_t inspect_compressed_reference(const Vm *vm, Ref ref);

uint32_t inspect_object_id(const Vm *vm, Ref object);

Value inspect_element(const Vm *vm, Ref array, int32_t index);

/* The value of its inspect_library_field; KIND_UNSET if there is none. */
Value inspect_named_field(const Vm *vm, Ref object, const char *name);

/* The thread that holds its monitor, or NULL. */
const Thread *inspect_monitor_owner(const Vm *vm, Ref object);

bool inspect_is_string(const Vm *vm, Ref object);

/* As much of a String or a StringBuilder as fits, in whole characters of UTF-8, with U+FFFD for a lone surrogate and
 * U+2400 for a zero. Returns whether that is all of it. */
bool inspect_string(const Vm *vm, Ref string, char *out, size_t size);

/* What an Integer, Character and so on holds; KIND_UNSET if the object is not a box. */
Value inspect_box(const Vm *vm, Ref object);

/* The user's instruction that allocated a tracked object, or that first held it. No method if it is not known. */
typedef struct SiteView {
    const Method *method;
    uint32_t pc;
} SiteView;

SiteView inspect_site(const Vm *vm, Ref object);

/* ---- The tracked objects that are in the heap, whether or not they can still be reached ---- */

/* It lies outside the VM, and caches enough that an update after a step need not walk the heap. */
typedef struct ObjectList ObjectList;

ObjectList *object_list_create(void);
void object_list_destroy(ObjectList *list);

/* To be called after every move, before the queries below. One list serves one VM. */
void object_list_update(ObjectList *list, const Vm *vm);

size_t object_list_count(const ObjectList *list);

/* In order of their object IDs. */
Ref object_list_at(const ObjectList *list, size_t index);

/* The index of the first object whose object ID is not less than this. */
size_t object_list_index(const ObjectList *list, uint32_t object_id);

/* Null if it has been collected, or is not allocated yet. */
Ref object_list_find(const ObjectList *list, uint32_t object_id);
