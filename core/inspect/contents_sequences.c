/* The readers of lists, queues, enum sets and the collections that have a fixed number of entries. */
#include "inspect/contents_reader.h"

/* ---- In arrays ---- */

/* `size` elements from the index `head` on, wrapping around at the end of `array`. */
static void read_elements(Reader *reader, Ref array, int64_t head, int64_t size) {
    int32_t length = get_length(reader, array);
    reader->contents.size = (int32_t)size;
    if (size > length)
        size = length;
    for (reader->visited = reader->first; reader->visited < size && reader_visit_slot(reader);) {
        int64_t index = reader->is_reversed ? size - 1 - reader->visited : reader->visited;
        reader_add_entry(reader, 0, get_element(reader, array, ((uint32_t)head + index) % length));
    }
}

static void read_array_list(Reader *reader, Ref list) {
    read_elements(reader, get_reference(reader, list, "elementData"), 0, get_integer(reader, list, "size"));
}

static void read_vector(Reader *reader, Ref list) {
    read_elements(reader, get_reference(reader, list, "elementData"), 0, get_integer(reader, list, "elementCount"));
}

static void read_priority_queue(Reader *reader, Ref queue) {
    read_elements(reader, get_reference(reader, queue, "queue"), 0, get_integer(reader, queue, "size"));
}

static void read_array_deque(Reader *reader, Ref deque) {
    Ref array = get_reference(reader, deque, "elements");
    int64_t head = get_integer(reader, deque, "head"), size = get_integer(reader, deque, "tail") - head;
    read_elements(reader, array, head, size < 0 ? size + get_length(reader, array) : size);
}

static void read_array_blocking_queue(Reader *reader, Ref queue) {
    read_elements(reader, get_reference(reader, queue, "items"), get_integer(reader, queue, "takeIndex"),
                  get_integer(reader, queue, "count"));
}

static void read_whole_array(Reader *reader, Ref array) {
    read_elements(reader, array, 0, get_length(reader, array));
}

static void read_array_view(Reader *reader, Ref list) {
    read_whole_array(reader, get_reference(reader, list, "a"));
}

static void read_copy_on_write_list(Reader *reader, Ref list) {
    read_whole_array(reader, get_reference(reader, list, "array"));
}

static void read_immutable_list(Reader *reader, Ref list) {
    read_whole_array(reader, get_reference(reader, list, "elements"));
}

/* ---- In linked nodes ---- */

/* `size` nodes from `node` on, through the field `link`. */
static void read_nodes(Reader *reader, Ref node, const char *link, int64_t size) {
    reader->contents.size = (int32_t)size;
    for (; reader->visited < size && reader_visit_node(reader, node); node = get_reference(reader, node, link))
        reader_add_entry(reader, 0, get_reference(reader, node, "item"));
}

static void read_doubly_linked(Reader *reader, Ref list, const char *size_field) {
    read_nodes(reader, get_reference(reader, list, reader->is_reversed ? "last" : "first"),
               reader->is_reversed ? "prev" : "next", get_integer(reader, list, size_field));
}

static void read_linked_list(Reader *reader, Ref list) {
    read_doubly_linked(reader, list, "size");
}

static void read_linked_blocking_deque(Reader *reader, Ref deque) {
    read_doubly_linked(reader, deque, "count");
}

/* The head is a dummy node, and the count is an AtomicInteger. */
static void read_linked_blocking_queue(Reader *reader, Ref queue) {
    read_nodes(reader, get_reference(reader, get_reference(reader, queue, "head"), "next"), "next",
               get_integer(reader, get_reference(reader, queue, "count"), "value"));
}

/* A lock-free queue links a removed node to itself. Returns null in that case. */
static Ref follow_link(const Reader *reader, Ref node, const char *link) {
    Ref next = get_reference(reader, node, link);
    return next == node ? 0 : next;
}

/* A node's item is null, or the node itself, once it is removed. In a LinkedTransferQueue, a node that is not `isData`
 * belongs to a waiting consumer. */
static void read_lock_free_nodes(Reader *reader, Ref node, const char *link) {
    reader->is_counting = true;
    for (; reader_visit_node(reader, node); node = follow_link(reader, node, link)) {
        Ref item = follow_link(reader, node, "item");
        Value is_data = inspect_named_field(reader->vm, node, "isData");
        if (item && (is_data.kind == KIND_UNSET || is_data.slot.i))
            reader_add_entry(reader, 0, item);
    }
}

static void read_lock_free_queue(Reader *reader, Ref queue) {
    read_lock_free_nodes(reader, get_reference(reader, queue, "head"), "next");
}

/* The fields `head` and `tail` may lag behind the ends of the deque. */
static void read_lock_free_deque(Reader *reader, Ref deque) {
    const char *outward = reader->is_reversed ? "next" : "prev";
    Ref end = get_reference(reader, deque, reader->is_reversed ? "tail" : "head");
    while (reader_visit_node(reader, follow_link(reader, end, outward)))
        end = follow_link(reader, end, outward);
    read_lock_free_nodes(reader, end, reader->is_reversed ? "prev" : "next");
}

/* ---- In bits ---- */

/* Bit i of `word` stands for the constant whose ordinal is `first_ordinal` + i. */
static void read_enum_word(Reader *reader, Ref set, uint64_t word, int64_t first_ordinal) {
    Ref universe = get_reference(reader, set, "universe");
    for (int64_t ordinal = first_ordinal; word && ordinal < get_length(reader, universe); ordinal++, word >>= 1) {
        if (word & 1) {
            reader_add_entry(reader, 0, get_element(reader, universe, ordinal));
            reader->contents.size++;
        }
    }
}

static void read_regular_enum_set(Reader *reader, Ref set) {
    read_enum_word(reader, set, (uint64_t)get_integer(reader, set, "elements"), 0);
}

static void read_jumbo_enum_set(Reader *reader, Ref set) {
    Ref words = get_reference(reader, set, "elements");
    for (int32_t i = 0; reader_visit_node(reader, words); i++) {
        Value word = inspect_element(reader->vm, words, i);
        if (word.kind != KIND_LONG)
            break;
        read_enum_word(reader, set, (uint64_t)word.slot.j, (int64_t)i * 64);
    }
    reader->contents.size = (int32_t)get_integer(reader, set, "size");
}

/* ---- In fields ---- */

static void read_empty(Reader *, Ref) {
}

static void read_copies(Reader *reader, Ref key, Ref value, int64_t size) {
    reader->contents.size = (int32_t)size;
    for (reader->visited = reader->first; reader->visited < size && reader_visit_slot(reader);)
        reader_add_entry(reader, key, value);
}

static void read_copies_list(Reader *reader, Ref list) {
    read_copies(reader, 0, get_reference(reader, list, "element"), get_integer(reader, list, "n"));
}

static void read_singleton(Reader *reader, Ref collection) {
    read_copies(reader, 0, get_reference(reader, collection, "element"), 1);
}

static void read_singleton_map(Reader *reader, Ref map) {
    read_copies(reader, get_reference(reader, map, "k"), get_reference(reader, map, "v"), 1);
}

static void read_immutable_mapping(Reader *reader, Ref map) {
    read_copies(reader, get_reference(reader, map, "k0"), get_reference(reader, map, "v0"), 1);
}

/* With one element, `e1` is the marker EMPTY. */
static void read_one_or_two(Reader *reader, Ref collection) {
    Ref first = get_reference(reader, collection, "e0"), second = get_reference(reader, collection, "e1");
    if (!second || second == get_static(reader, "java/util/ImmutableCollections", "EMPTY").slot.ref) {
        read_copies(reader, 0, first, first ? 1 : 0);
        return;
    }
    reader->contents.size = 2;
    reader_add_entry(reader, 0, reader->is_reversed ? second : first);
    reader_add_entry(reader, 0, reader->is_reversed ? first : second);
}

/* Set.of chooses its direction once in each run. */
static void read_one_or_two_shuffled(Reader *reader, Ref set) {
    reader->is_reversed = get_static(reader, "java/util/ImmutableCollections", "REVERSE").slot.i;
    read_one_or_two(reader, set);
}

const CollectionClass sequence_classes[] = {
    {"ArrayDeque", CONTENTS_LIST, read_array_deque},
    {"ArrayList", CONTENTS_LIST, read_array_list},
    {"Arrays$ArrayList", CONTENTS_LIST, read_array_view},
    {"Collections$CopiesList", CONTENTS_LIST, read_copies_list},
    {"Collections$EmptyList", CONTENTS_LIST, read_empty},
    {"Collections$EmptyMap", CONTENTS_MAP, read_empty},
    {"Collections$EmptySet", CONTENTS_SET, read_empty},
    {"Collections$SingletonList", CONTENTS_LIST, read_singleton},
    {"Collections$SingletonMap", CONTENTS_MAP, read_singleton_map},
    {"Collections$SingletonSet", CONTENTS_SET, read_singleton},
    {"ImmutableCollections$List12", CONTENTS_LIST, read_one_or_two},
    {"ImmutableCollections$ListN", CONTENTS_LIST, read_immutable_list},
    {"ImmutableCollections$Map1", CONTENTS_MAP, read_immutable_mapping},
    {"ImmutableCollections$Set12", CONTENTS_SET, read_one_or_two_shuffled},
    {"JumboEnumSet", CONTENTS_SET, read_jumbo_enum_set},
    {"LinkedList", CONTENTS_LIST, read_linked_list},
    {"PriorityQueue", CONTENTS_LIST, read_priority_queue},
    {"RegularEnumSet", CONTENTS_SET, read_regular_enum_set},
    {"Vector", CONTENTS_LIST, read_vector},
    {"concurrent/ArrayBlockingQueue", CONTENTS_LIST, read_array_blocking_queue},
    {"concurrent/ConcurrentLinkedDeque", CONTENTS_LIST, read_lock_free_deque},
    {"concurrent/ConcurrentLinkedQueue", CONTENTS_LIST, read_lock_free_queue},
    {"concurrent/CopyOnWriteArrayList", CONTENTS_LIST, read_copy_on_write_list},
    {"concurrent/LinkedBlockingDeque", CONTENTS_LIST, read_linked_blocking_deque},
    {"concurrent/LinkedBlockingQueue", CONTENTS_LIST, read_linked_blocking_queue},
    {"concurrent/LinkedTransferQueue", CONTENTS_LIST, read_lock_free_queue},
    {"concurrent/PriorityBlockingQueue", CONTENTS_LIST, read_priority_queue},
    {"concurrent/ScheduledThreadPoolExecutor$DelayedWorkQueue", CONTENTS_LIST, read_priority_queue},
    {"concurrent/SynchronousQueue", CONTENTS_LIST, read_empty},
    {},
};
