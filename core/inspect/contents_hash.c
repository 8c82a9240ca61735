/* The readers of hash tables, and of EnumMap. */
#include "inspect/contents_reader.h"

/* The values of Node.hash that mark the special bins of a ConcurrentHashMap. */
enum { HASH_MOVED = -1, HASH_TREE_BIN = -2 };

/* A table of 2^30 bins has been doubled fewer times. */
static constexpr int MAX_FORWARDING_DEPTH = 32;

/* ---- Separate chaining ---- */

static void read_chain(Reader *reader, Ref node, const char *value, const char *link) {
    for (; reader_visit_node(reader, node); node = get_reference(reader, node, link))
        reader_add_entry(reader, get_reference(reader, node, "key"), get_reference(reader, node, value));
}

/* A bin that has become a tree keeps its chain too. */
static void read_hash_map(Reader *reader, Ref map) {
    reader->contents.size = (int32_t)get_integer(reader, map, "size");
    Ref table = get_reference(reader, map, "table");
    for (int64_t i = 0; reader_find_bin(reader, table, &i, 1); i++)
        read_chain(reader, get_element(reader, table, i), "value", "next");
}

static void read_linked_hash_map(Reader *reader, Ref map) {
    reader->contents.size = (int32_t)get_integer(reader, map, "size");
    read_chain(reader, get_reference(reader, map, reader->is_reversed ? "tail" : "head"), "value",
               reader->is_reversed ? "before" : "after");
}

static void read_hashtable(Reader *reader, Ref map) {
    reader->contents.size = (int32_t)get_integer(reader, map, "count");
    Ref table = get_reference(reader, map, "table");
    for (int64_t i = get_length(reader, table) - 1; reader_find_bin(reader, table, &i, -1); i--)
        read_chain(reader, get_element(reader, table, i), "value", "next");
}

/* WeakHashMap.Entry.next hides Reference.next, which get_reference would read. */
static Ref get_next_weak_entry(const Reader *reader, Ref entry) {
    Value next = inspect_field_value(reader->vm, entry, inspect_find_field(object_class(reader->vm, entry), "next"));
    return next.kind == KIND_REFERENCE ? next.slot.ref : 0;
}

/* The field `size` still counts the entries whose keys have been cleared, so it is not used. */
static void read_weak_hash_map(Reader *reader, Ref map) {
    reader->is_counting = true;
    Ref table = get_reference(reader, map, "table");
    Ref null_key = get_static(reader, "java/util/WeakHashMap", "NULL_KEY").slot.ref;
    for (int64_t i = get_length(reader, table) - 1; reader_find_bin(reader, table, &i, -1); i--) {
        for (Ref entry = get_element(reader, table, i); reader_visit_node(reader, entry);
             entry = get_next_weak_entry(reader, entry)) {
            Ref key = get_reference(reader, entry, "referent");
            if (key)
                reader_add_entry(reader, key == null_key ? 0 : key, get_reference(reader, entry, "value"));
        }
    }
}

/* During a resize, a bin that has moved is split between two bins of the next table. */
static void read_concurrent_bin(Reader *reader, Ref table, int64_t index, int depth) {
    int32_t length = get_length(reader, table);
    Ref node = index < length ? get_element(reader, table, index) : 0;
    int64_t hash = get_integer(reader, node, "hash");
    if (hash >= 0) {
        read_chain(reader, node, "val", "next");
    } else if (hash == HASH_TREE_BIN) {
        read_chain(reader, get_reference(reader, node, "first"), "val", "next");
    } else if (hash == HASH_MOVED && depth < MAX_FORWARDING_DEPTH && reader_visit_node(reader, node)) {
        Ref next_table = get_reference(reader, node, "nextTable");
        read_concurrent_bin(reader, next_table, index, depth + 1);
        read_concurrent_bin(reader, next_table, index + length, depth + 1);
    }
}

static void read_concurrent_hash_map(Reader *reader, Ref map) {
    reader->contents.size = sum_striped_counter(reader, map, "baseCount", "counterCells");
    Ref table = get_reference(reader, map, "table");
    for (int64_t i = 0; reader_find_bin(reader, table, &i, 1); i++)
        read_concurrent_bin(reader, table, i, 0);
}

/* ---- Open addressing ---- */

/* Each value follows its key in `table`. */
static void read_identity_hash_map(Reader *reader, Ref map) {
    reader->contents.size = (int32_t)get_integer(reader, map, "size");
    Ref table = get_reference(reader, map, "table");
    Ref null_key = get_static(reader, "java/util/IdentityHashMap", "NULL_KEY").slot.ref;
    for (int64_t i = 0; reader_find_bin(reader, table, &i, 2) && i + 1 < get_length(reader, table); i += 2) {
        Ref key = get_element(reader, table, i);
        reader_add_entry(reader, key == null_key ? 0 : key, get_element(reader, table, i + 1));
    }
}

/* An entry of Set.of takes one slot of `table`, and one of Map.of takes two. Their iterators take the starting index
 * and the direction from a salt, which is chosen once in each run. */
static void read_salted_table(Reader *reader, Ref collection, Ref table, int32_t stride) {
    reader->contents.size = (int32_t)get_integer(reader, collection, "size");
    int64_t length = get_length(reader, table) / stride;
    uint32_t salt = (uint32_t)get_static(reader, "java/util/ImmutableCollections", "SALT32L").slot.j;
    int64_t step = get_static(reader, "java/util/ImmutableCollections", "REVERSE").slot.i ? 1 : length - 1;
    int64_t index = salt * length >> 32;
    for (int64_t i = 0; i < length && reader_visit_slot(reader); i++) {
        index = (index + step) % length;
        Ref key = get_element(reader, table, index * stride);
        if (key)
            reader_add_entry(reader, stride == 2 ? key : 0, get_element(reader, table, index * stride + stride - 1));
    }
}

static void read_immutable_set(Reader *reader, Ref set) {
    read_salted_table(reader, set, get_reference(reader, set, "elements"), 1);
}

static void read_immutable_map(Reader *reader, Ref map) {
    read_salted_table(reader, map, get_reference(reader, map, "table"), 2);
}

/* ---- Direct addressing ---- */

static void read_enum_map(Reader *reader, Ref map) {
    reader->contents.size = (int32_t)get_integer(reader, map, "size");
    Ref keys = get_reference(reader, map, "keyUniverse"), values = get_reference(reader, map, "vals");
    Ref null_value = get_static(reader, "java/util/EnumMap", "NULL").slot.ref;
    for (int32_t i = 0; i < get_length(reader, keys) && i < get_length(reader, values) && reader_visit_slot(reader);
         i++) {
        Ref value = get_element(reader, values, i);
        if (value)
            reader_add_entry(reader, get_element(reader, keys, i), value == null_value ? 0 : value);
    }
}

const CollectionClass hash_classes[] = {
    {"EnumMap", CONTENTS_MAP, read_enum_map},
    {"HashMap", CONTENTS_MAP, read_hash_map},
    {"Hashtable", CONTENTS_MAP, read_hashtable},
    {"IdentityHashMap", CONTENTS_MAP, read_identity_hash_map},
    {"ImmutableCollections$MapN", CONTENTS_MAP, read_immutable_map},
    {"ImmutableCollections$SetN", CONTENTS_SET, read_immutable_set},
    {"LinkedHashMap", CONTENTS_MAP, read_linked_hash_map},
    {"WeakHashMap", CONTENTS_MAP, read_weak_hash_map},
    {"concurrent/ConcurrentHashMap", CONTENTS_MAP, read_concurrent_hash_map},
    {},
};
