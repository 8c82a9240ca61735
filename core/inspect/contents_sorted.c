/* The readers of TreeMap and ConcurrentSkipListMap, and of their range views.
 *
 * A range view holds its bounds as keys, so reading it means comparing keys. Without running Java, that is possible
 * only for the natural order of strings, boxes and enums, and for its reverse. Any other range view is unreadable. */
#include <math.h>

#include "inspect/contents_reader.h"

/* A red-black tree of 2^31 entries is no deeper. */
static constexpr int MAX_TREE_DEPTH = 64;

/* Of the recursion through a skip list, which needs a few calls for each index level. */
static constexpr int MAX_SKIP_LIST_DEPTH = 512;

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* ---- Comparing keys ---- */

/* As Double.compare: -0.0 is less than 0.0, and NaN is the greatest. */
static int compare_doubles(double a, double b) {
    if (isnan(a) || isnan(b))
        return COMPARE(!!isnan(a), !!isnan(b));
    return a == b ? COMPARE(!signbit(a), !signbit(b)) : COMPARE(a, b);
}

/* The UTF-16 code unit at `index`, or -1 after the last. */
static int32_t get_code_unit(const Reader *reader, Ref bytes, int coder, int32_t index) {
    bool is_byte_array = bytes && strcmp(object_class(reader->vm, bytes)->name, "[B") == 0;
    if (!is_byte_array || index >= array_length(reader->vm, bytes) >> coder)
        return -1;
    const void *data = array_data(reader->vm, bytes);
    return coder ? ((const uint16_t *)data)[index] : ((const uint8_t *)data)[index];
}

static int compare_strings(Reader *reader, Ref a, Ref b) {
    Ref a_bytes = get_reference(reader, a, "value"), b_bytes = get_reference(reader, b, "value");
    int a_coder = get_integer(reader, a, "coder") & 1, b_coder = get_integer(reader, b, "coder") & 1;
    for (int32_t i = 0; reader_visit_slot(reader); i++) {
        int32_t a_unit = get_code_unit(reader, a_bytes, a_coder, i),
                b_unit = get_code_unit(reader, b_bytes, b_coder, i);
        if (a_unit != b_unit || a_unit < 0)
            return COMPARE(a_unit, b_unit);
    }
    return 0;
}

static bool is_enum(const Reader *reader, Ref object) {
    const Class *type = object_class(reader->vm, object);
    return type->depth > 1 && strcmp(type->supers[1]->name, "java/lang/Enum") == 0;
}

/* As a.compareTo(b). Marks the view as unreadable if that needs Java code. */
static int compare_naturally(Reader *reader, Ref a, Ref b) {
    if (a && inspect_is_string(reader->vm, a) && inspect_is_string(reader->vm, b))
        return compare_strings(reader, a, b);
    if (a && is_enum(reader, a) && is_enum(reader, b))
        return COMPARE(get_integer(reader, a, "ordinal"), get_integer(reader, b, "ordinal"));
    Value x = a ? inspect_box(reader->vm, a) : (Value){.kind = KIND_UNSET}, y = inspect_box(reader->vm, b);
    switch (x.kind == y.kind ? x.kind : KIND_UNSET) {
    case KIND_INT: return COMPARE(x.slot.i, y.slot.i);
    case KIND_LONG: return COMPARE(x.slot.j, y.slot.j);
    case KIND_FLOAT: return compare_doubles(x.slot.f, y.slot.f);
    case KIND_DOUBLE: return compare_doubles(x.slot.d, y.slot.d);
    default: reader->contents.kind = CONTENTS_NONE; return 0;
    }
}

/* 1 if `map` is in natural order, -1 if it is in the reverse, and 0 if it has any other comparator. */
static int get_order(const Reader *reader, Ref map) {
    Ref comparator = get_reference(reader, map, "comparator");
    const char *name = comparator ? object_class(reader->vm, comparator)->name : nullptr;
    if (!name || strcmp(name, "java/util/Comparators$NaturalOrderComparator") == 0)
        return 1;
    return strcmp(name, "java/util/Collections$ReverseComparator") == 0 ? -1 : 0;
}

/* Whether `key` is outside `bound`. `sign` is the result of their natural comparison in that case. */
static bool is_outside(Reader *reader, Ref key, KeyBound bound, int sign) {
    if (!bound.key)
        return false;
    int comparison = compare_naturally(reader, key, bound.key);
    return reader->is_truncated || comparison == sign || (comparison == 0 && !bound.is_inclusive);
}

/* ---- TreeMap ---- */

static void read_subtree(Reader *reader, Ref node, int order, int depth) {
    if (depth == MAX_TREE_DEPTH || !reader_visit_node(reader, node))
        return;
    Ref key = get_reference(reader, node, "key");
    bool is_too_low = is_outside(reader, key, reader->low, -order);
    bool is_too_high = is_outside(reader, key, reader->high, order);
    Ref left = is_too_low ? 0 : get_reference(reader, node, "left");
    Ref right = is_too_high ? 0 : get_reference(reader, node, "right");
    read_subtree(reader, reader->is_reversed ? right : left, order, depth + 1);
    /* After a truncated subtree, this entry would not be the next one. */
    if (!is_too_low && !is_too_high && !reader->is_truncated)
        reader_add_entry(reader, key, get_reference(reader, node, "value"));
    read_subtree(reader, reader->is_reversed ? left : right, order, depth + 1);
}

static void read_tree_map(Reader *reader, Ref map) {
    if (!reader->is_counting)
        reader->contents.size = (int32_t)get_integer(reader, map, "size");
    read_subtree(reader, get_reference(reader, map, "root"), get_order(reader, map), 0);
}

/* ---- ConcurrentSkipListMap ---- */

/* The header node, a marker and a deleted node have no value. */
static Ref get_node_value(const Reader *reader, Ref node) {
    return get_reference(reader, node, "val");
}

static bool is_node_too_low(Reader *reader, Ref node, int order) {
    return is_outside(reader, get_reference(reader, node, "key"), reader->low, -order);
}

static bool is_node_too_high(Reader *reader, Ref node, int order) {
    return is_outside(reader, get_reference(reader, node, "key"), reader->high, order);
}

static void add_node(Reader *reader, Ref node, int order) {
    if (get_node_value(reader, node) && !is_node_too_low(reader, node, order) && !reader->is_truncated)
        reader_add_entry(reader, get_reference(reader, node, "key"), get_node_value(reader, node));
}

/* The next index on the same level whose node has not been deleted, or null. */
static Ref get_right_index(Reader *reader, Ref index) {
    do {
        index = get_reference(reader, index, "right");
        if (!reader_visit_node(reader, index))
            return 0;
    } while (!get_node_value(reader, get_reference(reader, index, "node")));
    return index;
}

static void read_index_forwards(Reader *reader, Ref index, int order) {
    Ref node = 0;
    while (reader_visit_node(reader, index)) {
        node = get_reference(reader, index, "node");
        Ref right = get_right_index(reader, index);
        bool is_before_range = right && is_node_too_low(reader, get_reference(reader, right, "node"), order);
        index = is_before_range ? right : get_reference(reader, index, "down");
    }
    for (; reader_visit_node(reader, node); node = get_reference(reader, node, "next")) {
        if (get_node_value(reader, node) && is_node_too_high(reader, node, order))
            break;
        add_node(reader, node, order);
    }
}

/* The nodes have no backward links, so recursion reverses those from `node` up to, but without, `end`. */
static void read_nodes_backwards(Reader *reader, Ref node, Ref end, int order, int depth) {
    if (node == end || !reader_visit_node(reader, node) ||
        (get_node_value(reader, node) && is_node_too_high(reader, node, order)))
        return;
    reader->is_truncated |= depth >= MAX_SKIP_LIST_DEPTH;
    if (!reader->is_truncated)
        read_nodes_backwards(reader, get_reference(reader, node, "next"), end, order, depth + 1);
    add_node(reader, node, order);
}

/* The same from the node of `index`. The index levels divide the nodes into runs, which keeps the recursion shallow. */
static void read_index_backwards(Reader *reader, Ref index, Ref end, int order, int depth) {
    reader->is_truncated |= depth >= MAX_SKIP_LIST_DEPTH;
    if (reader->is_truncated || !reader_visit_node(reader, index))
        return;
    Ref right = get_right_index(reader, index), right_node = get_reference(reader, right, "node");
    if (right && right_node != end && !is_node_too_high(reader, right_node, order)) {
        read_index_backwards(reader, right, end, order, depth + 1);
        if (is_node_too_low(reader, right_node, order))
            return;
        end = right_node;
    }
    Ref down = get_reference(reader, index, "down");
    if (down)
        read_index_backwards(reader, down, end, order, depth + 1);
    else
        read_nodes_backwards(reader, get_reference(reader, index, "node"), end, order, depth + 1);
}

static void read_skip_list(Reader *reader, Ref map) {
    if (!reader->is_counting)
        reader->contents.size = sum_striped_counter(reader, get_reference(reader, map, "adder"), "base", "cells");
    Ref head = get_reference(reader, map, "head");
    if (reader->is_reversed)
        read_index_backwards(reader, head, 0, get_order(reader, map), 0);
    else
        read_index_forwards(reader, head, get_order(reader, map));
}

/* ---- Range views ---- */

/* Both kinds of view name their fields alike, and have null for a missing bound. */
static void read_range(Reader *reader, Ref view, bool is_descending) {
    Ref map = get_reference(reader, view, "m");
    reader->low = (KeyBound){get_reference(reader, view, "lo"), get_integer(reader, view, "loInclusive")};
    reader->high = (KeyBound){get_reference(reader, view, "hi"), get_integer(reader, view, "hiInclusive")};
    reader->is_reversed ^= is_descending;
    /* A TreeMap whose comparator accepts null may have null as a bound. */
    bool has_flags = inspect_library_field(reader->vm, view, "fromStart");
    reader->is_counting = has_flags ? !get_integer(reader, view, "fromStart") || !get_integer(reader, view, "toEnd")
                                    : reader->low.key || reader->high.key;
    if (reader->is_counting) {
        /* Comparing a bound with itself shows whether the keys are comparable here, even if no entry is read. */
        Ref bound = reader->low.key ? reader->low.key : reader->high.key;
        if (!bound || get_order(reader, map) == 0)
            reader->contents.kind = CONTENTS_NONE;
        else
            compare_naturally(reader, bound, bound);
    }
    if (reader->contents.kind != CONTENTS_NONE)
        read_collection(reader, map);
}

static void read_ascending_range(Reader *reader, Ref view) {
    read_range(reader, view, false);
}

static void read_descending_range(Reader *reader, Ref view) {
    read_range(reader, view, true);
}

static void read_skip_list_range(Reader *reader, Ref view) {
    read_range(reader, view, get_integer(reader, view, "isDescending"));
}

const CollectionClass sorted_classes[] = {
    {"TreeMap", CONTENTS_MAP, read_tree_map},
    {"TreeMap$AscendingSubMap", CONTENTS_MAP, read_ascending_range},
    {"TreeMap$DescendingSubMap", CONTENTS_MAP, read_descending_range},
    {"concurrent/ConcurrentSkipListMap", CONTENTS_MAP, read_skip_list},
    {"concurrent/ConcurrentSkipListMap$SubMap", CONTENTS_MAP, read_skip_list_range},
    {},
};
