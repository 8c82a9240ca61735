/* Reading the library's collections from their fields, as their iterators would. This file finds the reader of a class,
 * and follows views and wrappers to the collection that holds the entries. */
#include "inspect/contents_reader.h"

#define PACKAGE "java/util/"

static constexpr int MAX_VIEW_DEPTH = 32;
static constexpr int MAX_COUNTER_CELLS = 1024;    /* the library allocates about one for each processor */
static constexpr int64_t NODE_COST = 64;          /* in array slots: a node's fields are looked up by name */
static constexpr int64_t NULL_SLOTS_PER_COST = 4; /* they are only compared with null */
static constexpr int64_t BASE_BUDGET = 1 << 20;   /* a few milliseconds */
static constexpr int64_t MAX_SKIPPED = 1 << 22;   /* entries before Reader.first that add to the budget */
static constexpr int64_t BUDGET_PER_ENTRY = 256;  /* a node, and the empty slots or inner nodes that lead to it */

/* How many entries beyond those that are read are counted in a collection that has no size field. */
static constexpr int64_t MAX_COUNTED_ENTRIES = 1000;

/* ---- The walk ---- */

void reader_add_entry(Reader *reader, Ref key, Ref value) {
    if (reader->visited++ >= reader->first && reader->contents.count < reader->capacity)
        reader->out[reader->contents.count++] = (ContentEntry){key, value};
}

static bool charge_budget(Reader *reader, int64_t cost) {
    bool is_full = reader->contents.count == reader->capacity;
    bool needs_count = reader->is_counting && reader->capacity > 0 &&
                       reader->visited - reader->first < (int64_t)reader->capacity + MAX_COUNTED_ENTRIES;
    if (reader->budget < cost || (is_full && !needs_count)) {
        reader->is_truncated = true;
        return false;
    }
    reader->budget -= cost;
    return true;
}

bool reader_visit_node(Reader *reader, Ref node) {
    return node && charge_budget(reader, NODE_COST);
}

bool reader_visit_slot(Reader *reader) {
    return charge_budget(reader, 1);
}

bool reader_find_bin(Reader *reader, Ref table, int64_t *index, int step) {
    int32_t length = get_length(reader, table);
    const Ref *slots = length ? array_data(reader->vm, table) : nullptr;
    for (int64_t i = *index, scanned = 0; i >= 0 && i < length; i += step, scanned++) {
        if (scanned % NULL_SLOTS_PER_COST == 0 && !reader_visit_slot(reader))
            return false;
        if (slots[i]) {
            *index = i;
            return true;
        }
    }
    return false;
}

Value get_static(const Reader *reader, const char *class_name, const char *name) {
    const Class *type = inspect_find_loaded_class(reader->vm->state->boot_loader, class_name);
    return inspect_field_value(reader->vm, 0, type ? inspect_find_field(type, name) : nullptr);
}

int32_t sum_striped_counter(const Reader *reader, Ref counter, const char *base_field, const char *cells_field) {
    Ref cells = get_reference(reader, counter, cells_field);
    uint64_t sum = (uint64_t)get_integer(reader, counter, base_field);
    for (int32_t i = 0; i < get_length(reader, cells) && i < MAX_COUNTER_CELLS; i++)
        sum += (uint64_t)get_integer(reader, get_element(reader, cells, i), "value");
    return (int32_t)sum;
}

/* ---- Views and wrappers ---- */

typedef enum Projection : uint8_t {
    PROJECT_ALL,
    PROJECT_KEYS,
    PROJECT_VALUES,
    PROJECT_ENTRIES,
    PROJECT_RANGE, /* the elements from the field `offset` on, as many as the field `size` */
} Projection;

typedef struct ViewClass {
    const char *name;    /* after java/util/ */
    const char *backing; /* the field that holds the collection */
    Projection projection;
    bool is_reversed;
} ViewClass;

/* A subclass uses the row of its nearest superclass. */
static const ViewClass view_classes[] = {
    {"AbstractList$SubList", "root", PROJECT_RANGE, false},
    {"AbstractMap$1", "this$0", PROJECT_KEYS, false},
    {"AbstractMap$2", "this$0", PROJECT_VALUES, false},
    {"ArrayList$SubList", "root", PROJECT_RANGE, false},
    {"Collections$AsLIFOQueue", "q", PROJECT_ALL, false},
    {"Collections$CheckedCollection", "c", PROJECT_ALL, false},
    {"Collections$CheckedMap", "m", PROJECT_ALL, false},
    {"Collections$CheckedMap$CheckedEntrySet", "s", PROJECT_ALL, false},
    {"Collections$SetFromMap", "m", PROJECT_KEYS, false},
    {"Collections$SynchronizedCollection", "c", PROJECT_ALL, false},
    {"Collections$SynchronizedMap", "m", PROJECT_ALL, false},
    {"Collections$UnmodifiableCollection", "c", PROJECT_ALL, false},
    {"Collections$UnmodifiableMap", "m", PROJECT_ALL, false},
    {"EnumMap$EntrySet", "this$0", PROJECT_ENTRIES, false},
    {"EnumMap$KeySet", "this$0", PROJECT_KEYS, false},
    {"EnumMap$Values", "this$0", PROJECT_VALUES, false},
    {"HashMap$EntrySet", "this$0", PROJECT_ENTRIES, false},
    {"HashMap$KeySet", "this$0", PROJECT_KEYS, false},
    {"HashMap$Values", "this$0", PROJECT_VALUES, false},
    {"HashSet", "map", PROJECT_KEYS, false},
    {"Hashtable$EntrySet", "this$0", PROJECT_ENTRIES, false},
    {"Hashtable$KeySet", "this$0", PROJECT_KEYS, false},
    {"Hashtable$ValueCollection", "this$0", PROJECT_VALUES, false},
    {"IdentityHashMap$EntrySet", "this$0", PROJECT_ENTRIES, false},
    {"IdentityHashMap$KeySet", "this$0", PROJECT_KEYS, false},
    {"IdentityHashMap$Values", "this$0", PROJECT_VALUES, false},
    {"ImmutableCollections$MapN$1", "this$0", PROJECT_ENTRIES, false},
    {"ImmutableCollections$SubList", "root", PROJECT_RANGE, false},
    {"LinkedHashMap$LinkedEntrySet", "this$0", PROJECT_ENTRIES, false},
    {"LinkedHashMap$LinkedKeySet", "this$0", PROJECT_KEYS, false},
    {"LinkedHashMap$LinkedValues", "this$0", PROJECT_VALUES, false},
    {"LinkedHashMap$ReversedLinkedHashMapView", "base", PROJECT_ALL, true},
    {"LinkedHashSet$1ReverseLinkedHashSetView", "this$0", PROJECT_ALL, true},
    {"LinkedList$ReverseOrderLinkedListView", "list", PROJECT_ALL, true},
    {"Properties", "map", PROJECT_ALL, false},
    {"Properties$EntrySet", "entrySet", PROJECT_ALL, false},
    {"ReverseOrderDequeView", "base", PROJECT_ALL, true},
    {"ReverseOrderListView", "base", PROJECT_ALL, true},
    {"ReverseOrderSortedMapView", "base", PROJECT_ALL, true},
    {"ReverseOrderSortedMapView$1", "this$0", PROJECT_KEYS, false},
    {"ReverseOrderSortedMapView$2", "this$0", PROJECT_VALUES, false},
    {"ReverseOrderSortedMapView$3", "this$0", PROJECT_ENTRIES, false},
    {"ReverseOrderSortedSetView", "base", PROJECT_ALL, true},
    {"SequencedMap$1SeqEntrySet", "this$0", PROJECT_ENTRIES, false},
    {"SequencedMap$1SeqKeySet", "this$0", PROJECT_KEYS, false},
    {"SequencedMap$1SeqValues", "this$0", PROJECT_VALUES, false},
    {"TreeMap$EntrySet", "this$0", PROJECT_ENTRIES, false},
    {"TreeMap$KeySet", "m", PROJECT_KEYS, false},
    {"TreeMap$NavigableSubMap$EntrySetView", "this$0", PROJECT_ENTRIES, false},
    {"TreeMap$Values", "this$0", PROJECT_VALUES, false},
    {"TreeSet", "m", PROJECT_KEYS, false},
    {"WeakHashMap$EntrySet", "this$0", PROJECT_ENTRIES, false},
    {"WeakHashMap$KeySet", "this$0", PROJECT_KEYS, false},
    {"WeakHashMap$Values", "this$0", PROJECT_VALUES, false},
    {"concurrent/ConcurrentHashMap$EntrySetView", "map", PROJECT_ENTRIES, false},
    {"concurrent/ConcurrentHashMap$KeySetView", "map", PROJECT_KEYS, false},
    {"concurrent/ConcurrentHashMap$ValuesView", "map", PROJECT_VALUES, false},
    {"concurrent/ConcurrentSkipListMap$EntrySet", "m", PROJECT_ENTRIES, false},
    {"concurrent/ConcurrentSkipListMap$KeySet", "m", PROJECT_KEYS, false},
    {"concurrent/ConcurrentSkipListMap$Values", "m", PROJECT_VALUES, false},
    {"concurrent/ConcurrentSkipListSet", "m", PROJECT_KEYS, false},
    {"concurrent/CopyOnWriteArrayList$COWSubList", "this$0", PROJECT_RANGE, false},
    {"concurrent/CopyOnWriteArrayList$Reversed", "base", PROJECT_ALL, true},
    {"concurrent/CopyOnWriteArraySet", "al", PROJECT_KEYS, false},
    {"concurrent/DelayQueue", "q", PROJECT_ALL, false},
};

/* Whether the list has changed structurally behind its sublist, which then throws ConcurrentModificationException. */
static bool is_stale_sublist(const Reader *reader, Ref sublist, Ref list) {
    return get_integer(reader, sublist, "modCount") != get_integer(reader, list, "modCount") ||
           (get_reference(reader, sublist, "expectedArray") &&
            get_reference(reader, sublist, "expectedArray") != get_reference(reader, list, "array"));
}

static void read_sublist(Reader *reader, Ref sublist, Ref list) {
    int64_t offset = get_integer(reader, sublist, "offset"), size = get_integer(reader, sublist, "size");
    if (reader->is_reversed) {
        /* The offset from the end depends on the size of `list`. */
        Reader measurement = {.vm = reader->vm, .budget = reader->budget, .depth = reader->depth};
        read_collection(&measurement, list);
        reader->budget = measurement.budget;
        offset = measurement.contents.size - offset - size;
    }
    if (offset < 0 || size < 0 || is_stale_sublist(reader, sublist, list)) {
        reader->contents.kind = CONTENTS_NONE;
        return;
    }
    int64_t remaining = size > reader->first ? size - reader->first : 0;
    if ((uint64_t)remaining < reader->capacity)
        reader->capacity = (size_t)remaining;
    reader->first += offset;
    read_collection(reader, list);
    reader->contents.size = (int32_t)size;
}

static void read_view(Reader *reader, Ref view, const ViewClass *row) {
    Ref backing = get_reference(reader, view, row->backing);
    /* From JDK 21 on, the views of a LinkedHashMap have their direction in a field. */
    bool has_direction = strncmp(row->name, "LinkedHashMap$Linked", strlen("LinkedHashMap$Linked")) == 0;
    reader->is_reversed ^= row->is_reversed || (has_direction && get_integer(reader, view, "reversed"));
    if (row->projection == PROJECT_RANGE) {
        read_sublist(reader, view, backing);
        return;
    }
    read_collection(reader, backing);
    Contents *contents = &reader->contents;
    if (row->projection == PROJECT_ALL || contents->kind == CONTENTS_NONE)
        return;
    contents->is_entry_set = row->projection == PROJECT_ENTRIES;
    if (contents->is_entry_set)
        return;
    bool uses_keys = row->projection == PROJECT_KEYS && contents->kind == CONTENTS_MAP;
    for (ContentEntry *entry = reader->out; entry && entry < reader->out + contents->count; entry++)
        *entry = (ContentEntry){.value = uses_keys ? entry->key : entry->value};
    contents->kind = row->projection == PROJECT_KEYS ? CONTENTS_SET : CONTENTS_LIST;
}

/* ---- Dispatch ---- */

/* Returns false if no table has a row for `name`. */
static bool read_as_class(Reader *reader, Ref collection, const char *name) {
    static const CollectionClass *const tables[] = {sequence_classes, hash_classes, sorted_classes};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        for (const CollectionClass *row = tables[i]; row->name; row++) {
            if (strcmp(row->name, name) == 0) {
                reader->contents.kind = row->kind;
                row->read(reader, collection);
                return true;
            }
        }
    }
    for (size_t i = 0; i < sizeof view_classes / sizeof *view_classes; i++) {
        if (strcmp(view_classes[i].name, name) == 0) {
            read_view(reader, collection, &view_classes[i]);
            return true;
        }
    }
    return false;
}

void read_collection(Reader *reader, Ref collection) {
    reader->contents.kind = CONTENTS_NONE;
    reader->budget -= NODE_COST;
    if (!collection || reader->budget < 0 || reader->depth++ == MAX_VIEW_DEPTH)
        return;
    for (const Class *type = object_class(reader->vm, collection); type; type = type->super) {
        if (strncmp(type->name, PACKAGE, strlen(PACKAGE)) == 0 &&
            read_as_class(reader, collection, type->name + strlen(PACKAGE)))
            return;
    }
}

Contents inspect_contents_from(const Vm *vm, Ref object, int32_t first, ContentEntry *out, size_t capacity) {
    int64_t entry_count = (first < MAX_SKIPPED ? first : MAX_SKIPPED) + (int64_t)capacity;
    Reader reader = {.vm = vm,
                     .out = out,
                     .capacity = capacity,
                     .first = first,
                     .budget = BASE_BUDGET + entry_count * BUDGET_PER_ENTRY};
    read_collection(&reader, heap_follow(vm->heap, object));
    Contents contents = reader.contents;
    if (contents.kind == CONTENTS_NONE)
        return (Contents){.kind = CONTENTS_NONE};
    int64_t minimum_size = reader.is_counting ? reader.visited : contents.count ? first + (int64_t)contents.count : 0;
    if (contents.size < minimum_size)
        contents.size = minimum_size < INT32_MAX ? (int32_t)minimum_size : INT32_MAX;
    contents.is_size_lower_bound = reader.is_counting && reader.is_truncated;
    return contents;
}

Contents inspect_contents(const Vm *vm, Ref object, ContentEntry *out, size_t capacity) {
    return inspect_contents_from(vm, object, 0, out, capacity);
}
