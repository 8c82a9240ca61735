/* The references that native code holds. Each is a number made of a serial, an index and a kind, so the collector may
 * move its object, and one that has been deleted or has outlived its call is noticed. */
#include "jni/jni.h"

/* In the order of jobjectRefType. */
#define KINDS " LGW"

/* The serial of the entry that PushLocalFrame leaves. A free entry has 0. */
#define FRAME_MARK UINT32_MAX

/* HotSpot's MaxJNILocalCapacity. */
#define MOST_CAPACITY 65536
#define MOST_REFERENCES (1 << 24)

static char get_kind(Slot reference) {
    return KINDS[reference.j & 3];
}

static NativeRefs *get_table(Vm *vm, const Frame *frame, char kind) {
    return kind == 'L'   ? frame_native_refs(vm->arena, frame)
           : kind == 'G' ? &vm->state->native_globals
           : kind == 'W' ? &vm->state->native_weaks
                         : NULL;
}

static uint32_t add(Vm *vm, NativeRefs *table, NativeRef entry) {
    while (table->first_free < table->count && table->items[table->first_free].serial)
        table->first_free++;
    if (table->first_free == MOST_REFERENCES)
        host_fail(vm->host, "native code holds more than 16 million references");
    if (table->first_free == table->capacity) {
        uint32_t capacity = table->capacity ? 2 * table->capacity : 16;
        table->items =
            metadata_resize(vm->host->metadata, table->items, table->capacity * sizeof entry, capacity * sizeof entry);
        table->capacity = capacity;
    }
    table->count += table->first_free == table->count;
    table->items[table->first_free] = entry;
    return table->first_free++;
}

Slot jni_reference(Vm *vm, char kind, Ref object) {
    if (!object)
        return SLOT_VOID;
    Jni *jni = jni_state(vm);
    jni->serial = jni->serial % INT32_MAX + 1;
    uint32_t index = add(vm, get_table(vm, vm->thread->top, kind), (NativeRef){object, jni->serial});
    return slot_long((int64_t)jni->serial << 32 | (int64_t)index << 2 | (strchr(KINDS, kind) - KINDS));
}

/* The table that holds it, or NULL. A local one may be of any call on this thread's stack. */
static NativeRefs *find(Vm *vm, Slot reference, uint32_t *index) {
    int64_t serial = reference.j >> 32;
    *index = (uint32_t)reference.j >> 2;
    for (const Frame *frame = vm->thread->top; frame && serial > 0; frame = frame->caller) {
        NativeRefs *table = get_table(vm, frame, get_kind(reference));
        if (table && *index < table->count && table->items[*index].serial == serial)
            return table;
    }
    return NULL;
}

/* ---- Reading arguments ---- */

/* "called F with X", but "returned X". */
static const char *get_preposition(const Request *request) {
    return request->function ? " with" : "";
}

Ref jni_any(const Request *request, Slot reference) {
    uint32_t index;
    if (!reference.j)
        return 0;
    const NativeRefs *table = find(request->vm, reference, &index);
    if (table)
        return table->items[index].ref;
    if (get_kind(reference) == 'L')
        jni_misuse(request,
                   "%s a local reference that has been deleted, or belongs to a call that has returned or to "
                   "another thread; NewGlobalRef makes one that lasts",
                   get_preposition(request));
    jni_misuse(request, "%s %s", get_preposition(request),
               get_kind(reference) == ' ' ? "something that is not a reference" : "a reference that has been deleted");
}

Ref jni_object(const Request *request, Slot reference) {
    Ref object = jni_any(request, reference);
    if (!object)
        jni_misuse(request, " with null where it needs an object");
    return object;
}

Ref jni_instance(const Request *request, Slot reference, const Class *type) {
    Vm *vm = request->vm;
    Ref object = jni_object(request, reference);
    if (!object_is_instance(vm, object, type))
        jni_misuse(request, "%s a %s where a %s is needed", get_preposition(request),
                   class_source_name(vm, object_class(vm, object)), class_source_name(vm, type));
    return object;
}

static bool is_named_by(const Class *type, const char *descriptor) {
    size_t length = strlen(type->name);
    return *descriptor == 'L' && strncmp(descriptor + 1, type->name, length) == 0 && descriptor[length + 1] == ';';
}

Ref jni_typed(const Request *request, Slot reference, Loader *loader, const char *descriptor) {
    Ref object = jni_any(request, reference);
    if (!object)
        return 0;
    /* No other loader can have a class in java.*, so most checks need not ask one. */
    for (const Class *type = object_class(request->vm, object); type; type = type->super) {
        if (is_named_by(type, descriptor) && (type->loader == loader || strncmp(type->name, "java/", 5) == 0))
            return object;
    }
    return jni_instance(request, reference, class_of_descriptor(request->vm, loader, descriptor));
}

Class *jni_class(const Request *request, Slot reference) {
    return mirror_class(request->vm, jni_instance(request, reference, request->vm->state->class_class));
}

Bytes jni_bytes(const Request *request, int i, size_t size) {
    uint64_t offset = request->values[i].j ? (uint64_t)request->values[i].j - 1 : request->data.size;
    if (offset > request->data.size || size > request->data.size - offset)
        jni_misuse(request, " with a buffer that is null or too short");
    return (Bytes){request->data.data + offset, size};
}

const char *jni_text(const Request *request, int i) {
    return request->values[i].j ? (const char *)jni_bytes(request, i, 0).data : NULL;
}

/* ---- The functions ---- */

Slot jni_new_reference(Request *request) {
    return jni_reference(request->vm, request->function->type, jni_any(request, request->values[0]));
}

/* Local references are kept in the order of their making, for the sake of PopLocalFrame. */
static void trim_locals(NativeRefs *table) {
    while (table->count > 0 && table->items[table->count - 1].serial == 0)
        table->count--;
    table->first_free = table->count;
}

Slot jni_delete_reference(Request *request) {
    Slot reference = request->values[0];
    uint32_t index;
    jni_any(request, reference);
    NativeRefs *table = find(request->vm, reference, &index);
    if (!table)
        return SLOT_VOID;
    if (get_kind(reference) != request->function->type)
        jni_misuse(request, " with a reference of another kind");
    table->items[index] = (NativeRef){0};
    if (get_kind(reference) == 'L')
        trim_locals(table);
    else if (index < table->first_free)
        table->first_free = index;
    return SLOT_VOID;
}

Slot jni_reference_type(Request *request) {
    uint32_t index;
    return slot_int(find(request->vm, request->values[0], &index) ? request->values[0].i & 3 : 0);
}

Slot jni_is_same_object(Request *request) {
    return slot_int(jni_any(request, request->values[0]) == jni_any(request, request->values[1]));
}

Slot jni_ensure_capacity(Request *request) {
    return slot_int(request->values[0].i < 0 || request->values[0].i > MOST_CAPACITY ? -1 : 0);
}

Slot jni_push_local_frame(Request *request) {
    Slot status = jni_ensure_capacity(request);
    if (status.i == 0)
        add(request->vm, &request->call->locals, (NativeRef){0, FRAME_MARK});
    return status;
}

Slot jni_pop_local_frame(Request *request) {
    NativeRefs *table = &request->call->locals;
    Ref result = jni_any(request, request->values[0]);
    uint32_t count = table->count;
    while (count > 0 && table->items[count - 1].serial != FRAME_MARK)
        count--;
    if (count > 0)
        table->count = count - 1;
    trim_locals(table);
    return jni_local(request, result);
}
