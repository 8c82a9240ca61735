/* What the readers of the library's collections share.
 *
 * A collection may be half updated, corrupted by a race, or forged through Unsafe. So a reader trusts no field's type
 * or value, and charges each node and array slot that it visits to a budget. */
#pragma once

#include "inspect/slots.h"

/* The bounds of a range view of a sorted map. A null `key` is no bound. */
typedef struct KeyBound {
    Ref key;
    bool is_inclusive;
} KeyBound;

typedef struct Reader {
    const Vm *vm;
    ContentEntry *out;
    size_t capacity;
    int64_t first;     /* the index, in the order of reading, of the entry for out[0] */
    int64_t visited;   /* entries so far, including those before `first` and beyond `capacity` */
    int64_t budget;    /* remaining; see reader_visit_node */
    int depth;         /* of the views that have been entered */
    bool is_reversed;  /* read from the last entry to the first */
    bool is_counting;  /* the collection has no size field, so the walk continues when `out` is full */
    bool is_truncated; /* the walk stopped before the end of the collection */
    KeyBound low, high;
    Contents contents;
} Reader;

/* Reads the entries of `collection` with reader_add_entry, and sets reader->contents.size unless it counts. It sets
 * reader->contents.kind to CONTENTS_NONE if the collection cannot be read. */
typedef void ReadFunction(Reader *reader, Ref collection);

typedef struct CollectionClass {
    const char *name; /* after java/util/ */
    ContentsKind kind;
    ReadFunction *read;
} CollectionClass;

/* Each table ends with a row of zeros. */
extern const CollectionClass sequence_classes[], hash_classes[], sorted_classes[];

/* The ReadFunction of any collection or view. */
void read_collection(Reader *reader, Ref collection);

void reader_add_entry(Reader *reader, Ref key, Ref value);

/* Whether the walk continues with `node`: it is not null, more entries are needed, and the budget allows it. */
bool reader_visit_node(Reader *reader, Ref node);

/* The same for one slot of an array, which costs far less. */
bool reader_visit_slot(Reader *reader);

/* Moves `*index` by `step` until it is that of a slot of `table` that is not null. Returns false at the end of `table`,
 * or if the walk is to stop. */
bool reader_find_bin(Reader *reader, Ref table, int64_t *index, int step);

/* The accessors below return 0 for a null `object`, and for a field that is missing or has another type. */
static inline Ref get_reference(const Reader *reader, Ref object, const char *name) {
    return reference_named(reader->vm, object, name);
}

static inline int64_t get_integer(const Reader *reader, Ref object, const char *name) {
    Value value = object ? inspect_named_field(reader->vm, object, name) : (Value){.kind = KIND_UNSET};
    return value.kind == KIND_LONG ? value.slot.j : value.kind == KIND_INT ? value.slot.i : 0;
}

/* 0 unless `array` is an array of references. */
static inline int32_t get_length(const Reader *reader, Ref array) {
    const Class *component = array ? object_class(reader->vm, array)->component : nullptr;
    return component && !component->primitive ? array_length(reader->vm, array) : 0;
}

/* `index` must be less than get_length(array). */
static inline Ref get_element(const Reader *reader, Ref array, int64_t index) {
    return inspect_load_ref(reader->vm, (const Ref *)array_data(reader->vm, array) + index);
}

/* A static field of a class of the bootstrap loader; KIND_UNSET if that class is not loaded. */
Value get_static(const Reader *reader, const char *class_name, const char *name);

/* The value of a LongAdder, or of a counter like it: its base and the values of its cells. */
int32_t sum_striped_counter(const Reader *reader, Ref counter, const char *base_field, const char *cells_field);
