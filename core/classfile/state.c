/* States, and the lists and trees that they are made of. A change makes new nodes and leaves the old ones alone. */
#include "classfile/analysis.h"

#include <string.h>

static Node make_node(Analysis *analysis, const uint32_t *words, uint32_t count) {
    Node node = analysis_grow(analysis, &analysis->words, sizeof *words, count);
    memcpy((uint32_t *)analysis->words.items + node, words, count * sizeof *words);
    return node;
}

Node list_add(Analysis *analysis, Node list, uint32_t first) {
    return make_node(analysis, (uint32_t[]){first, list}, 2);
}

bool list_has(Analysis *analysis, Node list, uint32_t item) {
    for (; list && list_first(analysis, list) != item; list = list_rest(analysis, list))
        analysis_charge(analysis, 1);
    return list != 0;
}

Type state_local(const Analysis *analysis, const State *state, uint32_t index) {
    uint32_t word = state->locals;
    for (int shift = analysis->tree_shift; shift >= 0; shift -= TREE_BITS)
        word = node_word(analysis, word, (index >> shift) % TREE_WIDTH);
    return word;
}

static Node tree_with(Analysis *analysis, Node tree, int shift, uint32_t index, Type type) {
    uint32_t children[TREE_WIDTH];
    memcpy(children, (uint32_t *)analysis->words.items + tree, sizeof children);
    uint32_t *child = &children[(index >> shift) % TREE_WIDTH];
    *child = shift == 0 ? type : tree_with(analysis, *child, shift - TREE_BITS, index, type);
    return make_node(analysis, children, TREE_WIDTH);
}

void state_set_local(Analysis *analysis, State *state, uint32_t index, Type type) {
    if (state_local(analysis, state, index) != type)
        state->locals = tree_with(analysis, state->locals, analysis->tree_shift, index, type);
}

void state_push_slot(Analysis *analysis, State *state, Type type) {
    if (state->depth >= analysis->method->max_stack)
        analysis_fail_because(analysis, wording(analysis, "Operand stack overflow", "Stack size too large"),
                              "Exceeded max stack size.");
    state->stack = list_add(analysis, state->stack, type);
    state->depth++;
}

void state_push(Analysis *analysis, State *state, Type type) {
    state_push_slot(analysis, state, type);
    if (type_is_wide(type))
        state_push_slot(analysis, state, TYPE_HALF);
}

Type state_pop_slot(Analysis *analysis, State *state) {
    if (state->depth == 0)
        analysis_fail_because(analysis,
                              wording(analysis, "Operand stack underflow", "Unable to pop operand off an empty stack"),
                              "Attempt to pop empty stack.");
    Type type = list_first(analysis, state->stack);
    state->stack = list_rest(analysis, state->stack);
    state->depth--;
    return type;
}

/* What the two share is not looked at. The result is `old` itself if nothing changed. */
static Node combine_trees(Analysis *analysis, Node old, Node other, int shift, Combiner *combine,
                          const void *argument) {
    if (old == other)
        return old;
    analysis_charge(analysis, TREE_WIDTH / 2);
    uint32_t children[TREE_WIDTH];
    bool changed = false;
    for (uint32_t i = 0; i < TREE_WIDTH; i++) {
        uint32_t mine = children[i] = node_word(analysis, old, i);
        uint32_t theirs = node_word(analysis, other, i);
        if (mine == theirs)
            continue;
        children[i] = shift == 0 ? combine(analysis, mine, theirs, false, argument)
                                 : combine_trees(analysis, mine, theirs, shift - TREE_BITS, combine, argument);
        changed |= children[i] != mine;
    }
    return changed ? make_node(analysis, children, TREE_WIDTH) : old;
}

/* An empty `other` counts as being all TYPE_TOP. */
static Node combine_lists(Analysis *analysis, Node old, Node other, Combiner *combine, const void *argument) {
    Node unchanged = old;
    uint32_t count = 0;
    uint32_t to_rebuild = 0;
    for (; old != other; other = list_rest(analysis, other)) {
        Type mine = list_first(analysis, old);
        Type type = combine(analysis, mine, list_first(analysis, other), true, argument);
        analysis->buffer[count++] = type;
        old = list_rest(analysis, old);
        if (type != mine) {
            to_rebuild = count;
            unchanged = old;
        }
    }
    analysis_charge(analysis, count);
    while (to_rebuild > 0)
        unchanged = list_add(analysis, unchanged, analysis->buffer[--to_rebuild]);
    return unchanged;
}

bool state_combine(Analysis *analysis, State *state, const State *other, Combiner *combine, const void *argument) {
    State old = *state;
    state->locals = combine_trees(analysis, old.locals, other->locals, analysis->tree_shift, combine, argument);
    state->stack = combine_lists(analysis, old.stack, other->stack, combine, argument);
    return state->locals != old.locals || state->stack != old.stack;
}

static Type replace(Analysis *analysis, Type old, Type other, bool on_stack, const void *argument) {
    (void)analysis, (void)other, (void)on_stack;
    const Type *pair = argument;
    return old == pair[0] ? pair[1] : old;
}

void state_replace(Analysis *analysis, State *state, Type old, Type replacement) {
    state_combine(analysis, state, &(State){0}, replace, (Type[]){old, replacement});
}
