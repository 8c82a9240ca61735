#include "timeline/marks.h"

void marks_add(MarkList *list, TimelineMark mark) {
    if (mark.position_index < list->next_position_index)
        return;
    list->next_position_index = mark.position_index + 1;
    if ((list->seen_count++ & ((UINT64_C(1) << list->sampling_shift) - 1)) != 0)
        return;
    if (list->count == MARK_CAPACITY) {
        list->count /= 2;
        list->sampling_shift++;
        for (size_t i = 0; i < list->count; i++)
            list->items[i] = list->items[2 * i];
    }
    list->items[list->count++] = mark;
}

void marks_truncate(MarkList *list, uint64_t position_index) {
    while (list->count > 0 && list->items[list->count - 1].position_index >= position_index)
        list->count--;
    if (list->next_position_index > position_index)
        list->next_position_index = position_index;
}
