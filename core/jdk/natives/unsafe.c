/* jdk.internal.misc.Unsafe, made safe: every access is checked against the bounds of its object or of direct memory,
 * and a primitive is never written over a reference, nor a reference anywhere but in a field or element of its type.
 *
 * One thread runs at a time, so plain, volatile and atomic accesses are all the same. */
#include <inttypes.h>
#include <stdatomic.h>

#include "host/platform.h"
#include "jdk/natives/addresses.h"
#include "jdk/natives/reflection.h"
#include "runtime/loader.h"

/* Where the arguments of an access are. */
enum { BASE = 1, OFFSET = 2, VALUE = 4 };

/* ---- Checks ---- */

static _Noreturn void throw_bad_access(Vm *vm, Ref base, uint64_t offset, const char *what) {
    throw_new(vm, "java/lang/InternalError",
              "a fault occurred in an unsafe memory access: there is no %s at offset %" PRId64 " of %s", what,
              (int64_t)offset, base ? class_java_name(vm, object_class(vm, base)) : "null");
}

/* What the four bytes around `offset` hold. */
static inline WordKind word_kind(const Vm *vm, const Object *object, uint64_t offset) {
    const Class *type = (const Class *)object_get_layout(vm->arena, object);
    if (type->layout.kind >= LAYOUT_PRIMITIVE_ARRAY) {
        if (offset - ARRAY_HEADER >= (uint64_t)object->length << type->layout.element_shift)
            return WORD_PRIVATE;
        return type->layout.kind == LAYOUT_REFERENCE_ARRAY ? WORD_REFERENCE : WORD_PRIMITIVE;
    }
    if (offset < type->layout.size)
        return type->word_kinds[offset / 4];
    const Mirror *mirror = (const Mirror *)object;
    if (type->layout.kind != LAYOUT_MIRROR || offset >= mirror->size)
        return WORD_PRIVATE;
    return (offset - type->layout.size) / 4 < mirror->static_references ? WORD_REFERENCE : WORD_PRIMITIVE;
}

static inline Ref *reference_slot(Vm *vm, Ref base, uint64_t offset) {
    if (!base || offset % 4 != 0 || word_kind(vm, object_at(vm->arena, base), offset) != WORD_REFERENCE)
        throw_bad_access(vm, base, offset, "reference");
    return object_address(vm, base, offset);
}

static bool field_admits(Vm *vm, Field *field, Ref value) {
    if (!field || !field->info)
        return false;
    if (value && !field->type)
        field->type = class_declared_as(vm, field->owner->loader, field->descriptor);
    return !value || object_is_instance(vm, value, field->type);
}

/* Verified code trusts the type of what it reads, and would use an object of another as if it had other fields. */
static void check_stored_type(Vm *vm, Ref base, uint64_t offset, Ref value) {
    const Class *component = object_class(vm, base)->component;
    if (component ? !value || object_is_instance(vm, value, component)
                  : field_admits(vm, object_field_at(vm, base, offset), value))
        return;
    const char *what = value ? class_java_name(vm, object_class(vm, value)) : "null";
    throw_bad_access(vm, base, offset, host_format(vm->host, "place for a %s", what));
}

/* Primitives that may be written, or with `to_write` false at least read. */
static inline void *primitive_slot(Vm *vm, Ref base, uint64_t offset, uint64_t size, bool to_write) {
    if (!base)
        return memory_at(vm, (int64_t)offset, (int64_t)size, to_write);
    const Object *object = object_at(vm->arena, base);
    const ObjectLayout *layout = object_get_layout(vm->arena, object);
    if (!range_contains(0, object_size(vm->arena, object), offset, size) ||
        (layout->kind == LAYOUT_PRIMITIVE_ARRAY && offset < ARRAY_HEADER))
        throw_bad_access(vm, base, offset, "primitive value");
    for (uint64_t word = offset & ~UINT64_C(3); layout->kind != LAYOUT_PRIMITIVE_ARRAY && word < offset + size;
         word += 4) {
        if (word_kind(vm, object, word) != WORD_PRIMITIVE)
            throw_bad_access(vm, base, offset, "primitive value");
    }
    return object_address(vm, base, offset);
}

/* The mark word as the JDK's HotSpot lays it out: the hash, the age, and 01 unless it is locked. */
static uint64_t hotspot_mark(const Vm *vm, uint64_t mark) {
    int hash_shift = vm->profile->natives.mark_hash_shift;
    return (mark >> MARK_HASH_SHIFT) << hash_shift | (mark & MARK_AGE) | (mark & MARK_LOCKED ? 0 : 1);
}

/* Reads `size` bytes at `offset` as HotSpot would have them, with its mark word and its compressed references. */
static Slot read_hotspot_bytes(const Vm *vm, const Object *object, uint64_t offset, size_t size) {
    uint64_t mark = hotspot_mark(vm, object->mark), start = offset & ~UINT64_C(3);
    uint32_t words[3];
    for (uint64_t at = start; at < offset + size; at += 4) {
        uint32_t *word = &words[(at - start) / 4];
        memcpy(word, (at < sizeof mark ? (const char *)&mark : (const char *)object) + at, sizeof *word);
        if (word_kind(vm, object, at) == WORD_REFERENCE)
            *word = heap_compress_reference(vm->heap, *word);
    }
    Slot value = {};
    memcpy(&value, (const char *)words + (offset - start), size);
    return value;
}

/* Any part of an object may be read as a number, which is how books look at headers and at addresses. */
static inline Slot read_primitive(Vm *vm, Ref base, uint64_t offset, size_t size) {
    Slot value = {0};
    if (!base) {
        memcpy(&value, memory_at(vm, (int64_t)offset, (int64_t)size, false), size);
        return value;
    }
    const Object *object = object_at(vm->arena, base);
    if (!range_contains(0, object_size(vm->arena, object), offset, size))
        throw_bad_access(vm, base, offset, "primitive value");
    bool is_array = object_get_layout(vm->arena, object)->kind == LAYOUT_PRIMITIVE_ARRAY;
    if (is_array ? offset < ARRAY_HEADER
                 : offset % size != 0 || word_kind(vm, object, offset) != WORD_PRIMITIVE ||
                       word_kind(vm, object, offset + size - 1) != WORD_PRIMITIVE)
        return read_hotspot_bytes(vm, object, offset, size);
    memcpy(&value, (const char *)object + offset, size);
    return value;
}

/* ---- Writing, with a report for observers ---- */

/* Follows a write of raw bytes. */
static void report_write(Vm *vm, Ref base, uint64_t offset, uint64_t size) {
    if (!base)
        memory_commit_write(vm, (int64_t)offset, (int64_t)size);
    if (!base || size == 0 || !object_class(vm, base)->component)
        return;
    int shift = object_class(vm, base)->layout.element_shift;
    int32_t first = (int32_t)((offset - ARRAY_HEADER) >> shift);
    int32_t last = (int32_t)((offset + size - 1 - ARRAY_HEADER) >> shift);
    if (last < array_length(vm, base))
        array_written(vm, base, first, last - first + 1);
}

/* Writes the field or the element that holds these bytes in the way that a bytecode would. False if there is none. */
static bool write_observed(Vm *vm, Ref base, uint64_t offset, size_t size, Slot value) {
    const Class *type = object_class(vm, base);
    const Field *field = type->component ? NULL : object_field_at(vm, base, offset);
    if (!type->component && !field)
        return false;
    const char *descriptor = field ? field->descriptor : type->name + 1;
    size_t width = strchr("ZB", *descriptor) ? 1 : strchr("CS", *descriptor) ? 2 : strchr("JD", *descriptor) ? 8 : 4;
    if (width != size || offset % size != 0 || word_kind(vm, object_at(vm->arena, base), offset) == WORD_PRIVATE ||
        (*descriptor == 'Z' && (uint8_t)value.i > 1))
        return false;
    value = access_load(&value, *descriptor);
    if (field)
        field_put(vm, base, field, value);
    else
        element_put(vm, base, (int32_t)((offset - ARRAY_HEADER) / size), value);
    return true;
}

static inline bool writes_are_observed(const Vm *vm) {
    return host_is_event_enabled(vm->host, EVENT_FIELD_WRITE) || host_is_event_enabled(vm->host, EVENT_ARRAY_WRITE);
}

static inline void write_primitive(Vm *vm, const Slot *args, void *address, size_t size, Slot value) {
    Ref base = args[BASE].ref;
    bool is_observed = base && writes_are_observed(vm);
    if (is_observed && write_observed(vm, base, (uint64_t)args[OFFSET].j, size, value))
        return;
    memcpy(address, &value, size);
    if (is_observed || !base)
        report_write(vm, base, (uint64_t)args[OFFSET].j, size);
}

static inline void write_reference(Vm *vm, const Slot *args, Ref *address, Slot value) {
    check_stored_type(vm, args[BASE].ref, (uint64_t)args[OFFSET].j, value.ref);
    if (!writes_are_observed(vm) || !write_observed(vm, args[BASE].ref, (uint64_t)args[OFFSET].j, sizeof(Ref), value))
        access_store_reference(vm->heap, address, value.ref);
}

/* ---- get, put, compareAndSet and compareAndExchange ---- */

#define GETTER(name, size, result)                                                                                     \
    static Slot name(Vm *vm, Slot *args) {                                                                             \
        Slot bits = read_primitive(vm, args[BASE].ref, (uint64_t)args[OFFSET].j, size);                                \
        return result;                                                                                                 \
    }
GETTER(get_boolean, 1, slot_int(bits.i != 0))
GETTER(get_byte, 1, slot_int((int8_t)bits.i))
GETTER(get_char, 2, bits)
GETTER(get_short, 2, slot_int((int16_t)bits.i))
GETTER(get_4, 4, bits)
GETTER(get_8, 8, bits)

#define PUTTER(name, size)                                                                                             \
    static Slot name(Vm *vm, Slot *args) {                                                                             \
        void *address = primitive_slot(vm, args[BASE].ref, (uint64_t)args[OFFSET].j, size, true);                      \
        write_primitive(vm, args, address, size, args[VALUE]);                                                         \
        return SLOT_VOID;                                                                                              \
    }
PUTTER(put_1, 1)
PUTTER(put_2, 2)
PUTTER(put_4, 4)
PUTTER(put_8, 8)

static Slot get_reference(Vm *vm, Slot *args) {
    const Ref *slot = reference_slot(vm, args[BASE].ref, (uint64_t)args[OFFSET].j);
    bool is_referent = args[OFFSET].j == vm->heap->references.referent &&
                       object_class(vm, args[BASE].ref)->layout.kind == LAYOUT_REFERENCE;
    return slot_ref(is_referent ? access_load_referent(vm->heap, slot) : access_load_reference(slot));
}

static Slot put_reference(Vm *vm, Slot *args) {
    write_reference(vm, args, reference_slot(vm, args[BASE].ref, (uint64_t)args[OFFSET].j), args[VALUE]);
    return SLOT_VOID;
}

/* Another process may share a mapped file. */
static Slot exchange_atomically(Vm *vm, const Slot *args, void *memory, size_t size) {
    Slot found = size == 8 ? args[VALUE] : slot_int(args[VALUE].i), value = args[VALUE + size / 4];
    if (size == 8 ? atomic_compare_exchange_strong((_Atomic int64_t *)memory, &found.j, value.j)
                  : atomic_compare_exchange_strong((_Atomic int32_t *)memory, &found.i, value.i))
        memory_commit_write(vm, args[OFFSET].j, (int64_t)size);
    return found;
}

static inline Slot exchange_primitive(Vm *vm, Slot *args, size_t size) {
    void *address = primitive_slot(vm, args[BASE].ref, (uint64_t)args[OFFSET].j, size, true);
    if (!args[BASE].ref && (uintptr_t)address % size == 0)
        return exchange_atomically(vm, args, address, size);
    Slot found = {0};
    memcpy(&found, address, size);
    if (size == 8 ? found.j == args[VALUE].j : found.i == args[VALUE].i)
        write_primitive(vm, args, address, size, args[VALUE + size / 4]);
    return found;
}

static Slot exchange_int(Vm *vm, Slot *args) {
    return exchange_primitive(vm, args, 4);
}

static Slot exchange_long(Vm *vm, Slot *args) {
    return exchange_primitive(vm, args, 8);
}

static Slot exchange_reference(Vm *vm, Slot *args) {
    Ref *address = reference_slot(vm, args[BASE].ref, (uint64_t)args[OFFSET].j);
    Ref found = *address;
    if (found == args[VALUE].ref)
        write_reference(vm, args, address, args[VALUE + 1]);
    return slot_ref(found);
}

static Slot set_int(Vm *vm, Slot *args) {
    return slot_int(exchange_int(vm, args).i == args[VALUE].i);
}

static Slot set_long(Vm *vm, Slot *args) {
    return slot_int(exchange_long(vm, args).j == args[VALUE].j);
}

static Slot set_reference(Vm *vm, Slot *args) {
    return slot_int(exchange_reference(vm, args).ref == args[VALUE].ref);
}

/* ---- Blocks of memory ---- */

/* 0 makes the library throw OutOfMemoryError. */
static Slot allocate_memory(Vm *vm, Slot *args) {
    return slot_long((int64_t)direct_allocate(vm->direct, (uint64_t)args[1].j));
}

static uint64_t require_block(Vm *vm, uint64_t address) {
    uint64_t size = direct_get_block_size(vm->direct, address);
    if (!size)
        throw_new(vm, "java/lang/InternalError", "address 0x%" PRIx64 " was never allocated, or is freed already",
                  address);
    return size;
}

static Slot free_memory(Vm *vm, Slot *args) {
    require_block(vm, (uint64_t)args[1].j);
    direct_free(vm->direct, (uint64_t)args[1].j);
    return SLOT_VOID;
}

static Slot reallocate_memory(Vm *vm, Slot *args) {
    uint64_t old = (uint64_t)args[1].j, old_size = require_block(vm, old), size = (uint64_t)args[3].j;
    if (size <= old_size)
        return args[1];
    uint64_t address = direct_allocate(vm->direct, size);
    if (address) {
        memcpy(arena_at(vm->arena, address), arena_at(vm->arena, old), old_size);
        direct_free(vm->direct, old);
    }
    return slot_long((int64_t)address);
}

static Slot set_memory(Vm *vm, Slot *args) {
    uint64_t offset = (uint64_t)args[OFFSET].j, size = (uint64_t)args[4].j;
    memset(primitive_slot(vm, args[BASE].ref, offset, size, true), args[6].i, size);
    report_write(vm, args[BASE].ref, offset, size);
    return SLOT_VOID;
}

/* Reverses the bytes of each `width` of them. */
static Slot copy_swapping(Vm *vm, Slot *args, uint64_t width) {
    uint64_t size = (uint64_t)args[7].j;
    const void *from = primitive_slot(vm, args[BASE].ref, (uint64_t)args[OFFSET].j, size, false);
    uint8_t *to = primitive_slot(vm, args[4].ref, (uint64_t)args[5].j, size, true);
    memmove(to, from, size);
    for (uint64_t done = 0; width > 1 && width <= size - done; done += width) {
        for (uint8_t *low = to + done, *high = low + width - 1; low < high; low++, high--) {
            uint8_t byte = *low;
            *low = *high;
            *high = byte;
        }
    }
    report_write(vm, args[4].ref, (uint64_t)args[5].j, size);
    return SLOT_VOID;
}

static Slot copy_memory(Vm *vm, Slot *args) {
    return copy_swapping(vm, args, 1);
}

static Slot copy_swap_memory(Vm *vm, Slot *args) {
    return copy_swapping(vm, args, (uint64_t)args[9].j);
}

/* ---- Classes and fields ---- */

static const Class *array_class_argument(Vm *vm, const Slot *args) {
    const Class *type = class_argument(vm, args[1]);
    if (!type->component)
        throw_new(vm, "java/lang/IllegalArgumentException", "not an array class");
    return type;
}

static Slot array_base_offset(Vm *vm, Slot *args) {
    array_class_argument(vm, args);
    return slot_int(ARRAY_HEADER);
}

static Slot array_index_scale(Vm *vm, Slot *args) {
    return slot_int(1 << array_class_argument(vm, args)->layout.element_shift);
}

static const Field *named_field(Vm *vm, Ref mirror, Ref name) {
    const Field *field = class_declared_field(mirror_class(vm, mirror), string_to_name(vm, name), NULL);
    if (!field || !field->info)
        throw_new(vm, "java/lang/InternalError", "%s", string_to_utf8(vm, name));
    return field;
}

static const Field *field_argument(Vm *vm, Ref object, bool is_static) {
    const Field *field = reflected_field(vm, require_non_null(vm, object));
    if (((field->access & ACC_STATIC) != 0) != is_static)
        throw_new(vm, "java/lang/IllegalArgumentException", NULL);
    return field;
}

static Slot named_field_offset(Vm *vm, Slot *args) {
    return slot_long(named_field(vm, require_non_null(vm, args[1].ref), args[2].ref)->offset);
}

static Slot object_field_offset(Vm *vm, Slot *args) {
    return slot_long(field_argument(vm, args[1].ref, false)->offset);
}

static Slot static_field_offset(Vm *vm, Slot *args) {
    return slot_long(field_argument(vm, args[1].ref, true)->offset);
}

static Slot static_field_base(Vm *vm, Slot *args) {
    return slot_ref(class_mirror(field_argument(vm, args[1].ref, true)->owner));
}

static Slot should_be_initialized(Vm *vm, Slot *args) {
    const Class *type = class_argument(vm, args[1]);
    return slot_int(type->file && type->stage != CLASS_INITIALIZED);
}

static Slot ensure_class_initialized(Vm *vm, Slot *args) {
    if (class_argument(vm, args[1])->file)
        class_initialize(vm, class_argument(vm, args[1]));
    return SLOT_VOID;
}

static Slot allocate_instance(Vm *vm, Slot *args) {
    return slot_ref(object_new(vm, reflect_instantiable(vm, class_argument(vm, args[1]))));
}

static Slot define_class(Vm *vm, Slot *args) {
    Definition definition = {
        .loader = loader_of(vm, args[5].ref),
        .name = args[1].ref ? name_with_slashes(vm, args[1].ref) : NULL,
        .bytes = {memory_of_array(vm, args[2].ref, args[3].i, args[4].i), (size_t)args[4].i},
        .protection_domain = args[6].ref,
    };
    return slot_ref(class_mirror(class_define(vm, &definition)));
}

/* ---- Threads and the rest ---- */

/* The time is milliseconds since 1970 if it is absolute, and else nanoseconds from now, with 0 for ever. */
static Slot park(Vm *vm, Slot *args) {
    int64_t time = args[2].j, nanos = time == 0 ? THREAD_FOREVER : time;
    if (args[1].i)
        nanos = time > INT64_MAX / 1000000 ? THREAD_FOREVER : time <= 0 ? 0 : time * 1000000 - io_now(vm->host);
    thread_park(vm, nanos < 0 ? 0 : nanos);
    return SLOT_VOID;
}

static Slot unpark(Vm *vm, Slot *args) {
    bool is_thread = object_is_instance(vm, args[1].ref, well_known_class(vm, WK_Thread));
    Thread *thread = is_thread ? thread_of(vm, args[1].ref) : NULL;
    if (thread)
        thread_unpark(vm, thread);
    return SLOT_VOID;
}

static Slot throw_exception(Vm *vm, Slot *args) {
    throw_object(vm, require_non_null(vm, args[1].ref));
}

static Slot load_average(Vm *vm, Slot *args) {
    double loads[3] = {0};
    int count = platform_get_load_average(vm->host, loads),
        capacity = array_length(vm, require_non_null(vm, args[1].ref));
    count = count < args[2].i ? count : args[2].i;
    for (int i = 0; i < count && i < capacity; i++)
        element_put(vm, args[1].ref, i, slot_double(loads[i]));
    return slot_int(count < 0 ? -1 : count);
}

#define UNSAFE "jdk/internal/misc/Unsafe."
#define OBJECT "Ljava/lang/Object;"
#define SCOPED "jdk/internal/misc/ScopedMemoryAccess"

// clang-format off
#define ACCESSORS(Name, type, get, put)                                                                                \
    {UNSAFE "get" Name ":(" OBJECT "J)" type, get, 0},                                                                 \
    {UNSAFE "get" Name "Volatile:(" OBJECT "J)" type, get, 0},                                                         \
    {UNSAFE "put" Name ":(" OBJECT "J" type ")V", put, 0},                                                             \
    {UNSAFE "put" Name "Volatile:(" OBJECT "J" type ")V", put, 0}
#define ATOMICS(Name, type, set, exchange)                                                                             \
    {UNSAFE "compareAndSet" Name ":(" OBJECT "J" type type ")Z", set, 0},                                              \
    {UNSAFE "compareAndExchange" Name ":(" OBJECT "J" type type ")" type, exchange, 0}
// clang-format on

const Native natives_unsafe[] = {
    ACCESSORS("Boolean", "Z", get_boolean, put_1),
    ACCESSORS("Byte", "B", get_byte, put_1),
    ACCESSORS("Char", "C", get_char, put_2),
    ACCESSORS("Short", "S", get_short, put_2),
    ACCESSORS("Int", "I", get_4, put_4),
    ACCESSORS("Float", "F", get_4, put_4),
    ACCESSORS("Long", "J", get_8, put_8),
    ACCESSORS("Double", "D", get_8, put_8),
    ACCESSORS("Reference", OBJECT, get_reference, put_reference),
    ATOMICS("Int", "I", set_int, exchange_int),
    ATOMICS("Long", "J", set_long, exchange_long),
    ATOMICS("Reference", OBJECT, set_reference, exchange_reference),
    {UNSAFE "fullFence:()V", native_nothing, NATIVE_PURE},
    {UNSAFE "loadFence:()V", native_nothing, NATIVE_PURE},
    {UNSAFE "storeFence:()V", native_nothing, NATIVE_PURE},
    {UNSAFE "allocateMemory0:(J)J", allocate_memory, NATIVE_PURE},
    {UNSAFE "reallocateMemory0:(JJ)J", reallocate_memory, 0},
    {UNSAFE "freeMemory0:(J)V", free_memory, 0},
    {UNSAFE "setMemory0:(" OBJECT "JJB)V", set_memory, 0},
    {UNSAFE "copyMemory0:(" OBJECT "J" OBJECT "JJ)V", copy_memory, 0},
    {UNSAFE "copySwapMemory0:(" OBJECT "J" OBJECT "JJJ)V", copy_swap_memory, 0},
    {UNSAFE "arrayBaseOffset0:(Ljava/lang/Class;)I", array_base_offset, 0},
    {UNSAFE "arrayIndexScale0:(Ljava/lang/Class;)I", array_index_scale, 0},
    {UNSAFE "objectFieldOffset0:(Ljava/lang/reflect/Field;)J", object_field_offset, 0},
    {UNSAFE "objectFieldOffset1:(Ljava/lang/Class;Ljava/lang/String;)J", named_field_offset, 0},
    {UNSAFE "staticFieldOffset0:(Ljava/lang/reflect/Field;)J", static_field_offset, 0},
    {UNSAFE "staticFieldBase0:(Ljava/lang/reflect/Field;)" OBJECT, static_field_base, 0},
    {UNSAFE "shouldBeInitialized0:(Ljava/lang/Class;)Z", should_be_initialized, 0},
    {UNSAFE "ensureClassInitialized0:(Ljava/lang/Class;)V", ensure_class_initialized, 0},
    {UNSAFE "allocateInstance:(Ljava/lang/Class;)" OBJECT, allocate_instance, 0},
    {UNSAFE
     "defineClass0:(Ljava/lang/String;[BIILjava/lang/ClassLoader;Ljava/security/ProtectionDomain;)Ljava/lang/Class;",
     define_class, 0},
    {UNSAFE "park:(ZJ)V", park, 0},
    {UNSAFE "unpark:(" OBJECT ")V", unpark, 0},
    {UNSAFE "throwException:(Ljava/lang/Throwable;)V", throw_exception, 0},
    {UNSAFE "getLoadAverage0:([DI)I", load_average, 0},
    /* A thread that is in the middle of an access can do no harm with freed memory, so there is none to wait for. */
    {SCOPED ".closeScope0:(L" SCOPED "$Scope;L" SCOPED "$Scope$ScopedAccessError;)Z", native_true, NATIVE_PURE},
    {SCOPED ".closeScope0:(Ljdk/internal/foreign/MemorySessionImpl;)Z", native_true, NATIVE_PURE},
    {SCOPED ".closeScope0:(Ljdk/internal/foreign/MemorySessionImpl;L" SCOPED "$ScopedAccessError;)V", native_nothing,
     NATIVE_PURE},
    {0},
};
