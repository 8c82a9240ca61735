/* The scheduler's queues, so that a switch costs little however many threads there are.
 *
 * Each is a binary heap with the least key first. A thread has its index in each, so any thread can be removed. */
#pragma once

#include "host/metadata_allocator.h"

typedef enum QueueId {
    QUEUE_READY,         /* those that can run, the running one too; by their next time slice */
    QUEUE_TIMERS,        /* those with a deadline that the program started; by deadline */
    QUEUE_SYSTEM_TIMERS, /* the others with a deadline */
    QUEUE_MONITORS,      /* those that wait to enter a monitor, or to be notified; in no order */
    QUEUE_EVENTS,        /* those that thread_wake_all wakes; in no order */
    QUEUE_COUNT,
} QueueId;

typedef struct QueueEntry {
    uint64_t key; /* may wrap round: keys are compared by their difference */
    Thread *thread;
} QueueEntry;

typedef struct Queue {
    QueueEntry *entries;
    uint32_t count, capacity;
} Queue;

/* Adds the thread, or moves it if it is there. */
void queue_put(Vm *vm, QueueId id, Thread *thread, uint64_t key);

/* Does nothing if it is not there. */
void queue_remove(Vm *vm, QueueId id, Thread *thread);
