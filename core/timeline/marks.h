/* The collections, exceptions and thread switches of a run, noted as it first passes them, in bounded memory. */
#pragma once

#include "jvmscope/timeline.h"

#define MARK_CAPACITY 4096

typedef struct MarkList {
    TimelineMark items[MARK_CAPACITY];
    size_t count;
    uint64_t seen_count;
    unsigned sampling_shift;      /* one in 2^sampling_shift is kept */
    uint64_t next_position_index; /* those before this have been seen: a replay passes them again */
} MarkList;

void marks_add(MarkList *list, TimelineMark mark);

/* Forgets those from this position index on. */
void marks_truncate(MarkList *list, uint64_t position_index);
