#include "runtime/queue.h"

#include "runtime/vm_state.h"

static bool precedes(QueueEntry a, QueueEntry b) {
    return (int64_t)(a.key - b.key) < 0;
}

static void set_entry(Queue *queue, QueueId id, uint32_t index, QueueEntry entry) {
    queue->entries[index] = entry;
    entry.thread->queue_indexes[id] = index + 1;
}

/* Puts an entry where it belongs, up or down from the hole at `index`. */
static void sift(Queue *queue, QueueId id, uint32_t index, QueueEntry entry) {
    const QueueEntry *entries = queue->entries;
    for (; index > 0 && precedes(entry, entries[(index - 1) / 2]); index = (index - 1) / 2)
        set_entry(queue, id, index, entries[(index - 1) / 2]);
    for (uint32_t child = 2 * index + 1; child < queue->count; index = child, child = 2 * index + 1) {
        child += child + 1 < queue->count && precedes(entries[child + 1], entries[child]);
        if (!precedes(entries[child], entry))
            break;
        set_entry(queue, id, index, entries[child]);
    }
    set_entry(queue, id, index, entry);
}

void queue_put(Vm *vm, QueueId id, Thread *thread, uint64_t key) {
    Queue *queue = &vm->state->scheduler.queues[id];
    if (queue->count == queue->capacity) {
        uint32_t capacity = queue->capacity ? queue->capacity * 2 : 8;
        queue->entries = metadata_resize(vm->host->metadata, queue->entries, queue->capacity * sizeof(QueueEntry),
                                         capacity * sizeof(QueueEntry));
        queue->capacity = capacity;
    }
    uint32_t index = thread->queue_indexes[id] ? thread->queue_indexes[id] - 1 : queue->count++;
    sift(queue, id, index, (QueueEntry){key, thread});
}

void queue_remove(Vm *vm, QueueId id, Thread *thread) {
    Queue *queue = &vm->state->scheduler.queues[id];
    uint32_t index_plus_one = thread->queue_indexes[id];
    thread->queue_indexes[id] = 0;
    if (index_plus_one && index_plus_one <= --queue->count)
        sift(queue, id, index_plus_one - 1, queue->entries[queue->count]);
}
