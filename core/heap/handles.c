#include "heap/handles.h"

#include <string.h>

constexpr uint32_t HANDLES_PER_BLOCK = 61;

typedef struct HandleBlock {
    struct HandleBlock *next;
    uint32_t count;
    Ref slots[HANDLES_PER_BLOCK];
} HandleBlock;

Ref *handle_new(HandleGroup *group, MetaspaceArena *metaspace, Ref value) {
    if (!group->blocks || group->blocks->count == HANDLES_PER_BLOCK) {
        HandleBlock *block = metaspace_arena_allocate(metaspace, sizeof *block);
        block->next = group->blocks;
        group->blocks = block;
    }
    Ref *slot = &group->blocks->slots[group->blocks->count++];
    *slot = value;
    return slot;
}

void handle_group_visit(HandleGroup *group, RootVisitor *visit, void *context) {
    const Root root = {.kind = ROOT_CLASS};
    for (HandleBlock *block = group->blocks; block; block = block->next) {
        for (uint32_t i = 0; i < block->count; i++)
            visit(context, &block->slots[i], &root);
    }
}

void handle_group_clear(HandleGroup *group) {
    for (HandleBlock *block = group->blocks; block; block = block->next)
        memset(block->slots, 0, sizeof block->slots);
}
