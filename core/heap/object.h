/* How an object lies in memory: as in HotSpot, with compressed references and class pointers. */
#pragma once

#include "heap/mark_word.h"
#include "host/arena.h"

typedef struct Object {
    uint64_t mark;
    uint32_t layout; /* the offset of its ObjectLayout in the arena */
    int32_t length;  /* of an array; in an instance, fields start here */
} Object;

#define INSTANCE_HEADER 12
#define ARRAY_HEADER 16

#define ALWAYS_INLINE [[gnu::always_inline]] static inline

typedef enum LayoutKind {
    LAYOUT_INSTANCE,
    LAYOUT_REFERENCE, /* an instance of a subclass of java.lang.ref.Reference */
    LAYOUT_MIRROR,    /* a java.lang.Class, with the statics of its class after its own fields */
    LAYOUT_PRIMITIVE_ARRAY,
    LAYOUT_REFERENCE_ARRAY,
} LayoutKind;

typedef enum Strength { STRENGTH_STRONG, STRENGTH_SOFT, STRENGTH_WEAK, STRENGTH_FINAL, STRENGTH_PHANTOM } Strength;

/* What the heap knows of a class. It is the first member of a Class. */
typedef struct ObjectLayout {
    uint8_t kind;          /* LayoutKind */
    uint8_t element_shift; /* log2 of the size of an array's element */
    uint8_t strength;      /* Strength, for LAYOUT_REFERENCE */
    uint32_t size;         /* of an instance, with its header: a multiple of 8 */
    uint32_t reference_count;
    const uint32_t *references; /* the offsets of all its reference fields, ascending; a referent is among them */
    struct HandleGroup *group;  /* of its loader */
} ObjectLayout;

/* The fields that the VM adds to java.lang.Class, at the offsets of HotSpot's `klass` and `array_klass`. The static
 * references come first among the statics, at the offset that is the size of the mirror's own layout. */
typedef struct Mirror {
    uint64_t mark;
    uint32_t layout;
    uint32_t : 32;     /* a field that java.lang.Class declares */
    uint32_t size;     /* with the statics */
    uint32_t mirrored; /* the offset in the arena of the ObjectLayout that it stands for */
    uint32_t static_references;
} Mirror;

static inline Object *object_at(const Arena *arena, Ref ref) {
    return arena_at(arena, (uint64_t)ref << 3);
}

static inline Ref object_ref(const Arena *arena, const void *object) {
    return (Ref)(arena_offset(arena, object) >> 3);
}

static inline ObjectLayout *object_get_layout(const Arena *arena, const Object *object) {
    return arena_at(arena, object->layout);
}

static inline uint64_t array_size(const ObjectLayout *layout, int32_t length) {
    return align_up(ARRAY_HEADER + ((uint64_t)length << layout->element_shift), 8);
}

static inline uint64_t object_size(const Arena *arena, const Object *object) {
    const ObjectLayout *layout = object_get_layout(arena, object);
    if (layout->kind >= LAYOUT_PRIMITIVE_ARRAY)
        return array_size(layout, object->length);
    return layout->kind == LAYOUT_MIRROR ? ((const Mirror *)object)->size : layout->size;
}

static inline Ref *object_field_address(const Object *object, uint32_t offset) {
    return (Ref *)((char *)object + offset);
}

typedef void SlotVisitor(void *context, Object *holder, Ref *slot);

/* Visits the reference slots of `object`, except the field at `skipped_offset`. Inlined, so that `visit` is too. */
ALWAYS_INLINE void object_iterate(const Arena *arena, Object *object, uint32_t skipped_offset, SlotVisitor *visit,
                                  void *context) {
    const ObjectLayout *layout = object_get_layout(arena, object);
    if (layout->kind == LAYOUT_PRIMITIVE_ARRAY)
        return;
    Ref *slots = object_field_address(object, ARRAY_HEADER);
    uint32_t slot_count = (uint32_t)object->length;
    if (layout->kind != LAYOUT_REFERENCE_ARRAY) {
        const uint32_t *offsets = layout->references;
        for (uint32_t i = 0, count = layout->reference_count; i < count; i++) {
            if (offsets[i] != skipped_offset)
                visit(context, object, object_field_address(object, offsets[i]));
        }
        if (layout->kind != LAYOUT_MIRROR)
            return;
        slots = object_field_address(object, layout->size);
        slot_count = ((const Mirror *)object)->static_references;
    }
    for (uint32_t i = 0; i < slot_count; i++)
        visit(context, object, slots + i);
}
