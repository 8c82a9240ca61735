/* Chooses each box's parent, beside which it is placed.
 *
 * The parent is normally an older object whose declared types allow it to hold the box's object, whether or not it
 * does. A box so has its final position as soon as it is allocated, and a store changes only wires. References decide
 * only where the shape is the meaning, as in a binary tree, a matrix or the chains of a hash table, and for objects
 * that have no object ID. The nodes of a linked list have no parent: they form a run, in the order of their allocation.
 */
#include <string.h>

#include "debugger/code.h"
#include "views/objects/diagram.h"

#define MAX_CONSTRUCTION_LENGTH 64 /* in instructions */

/* With more links than this between nodes that are not neighbours, a run is put in the order of its links. */
#define MAX_FAR_LINKS 3

static int compare_ranks(const void *a, const void *b) {
    const Box *first = *(Box *const *)a, *second = *(Box *const *)b;
    if (first->rank != second->rank)
        return first->rank < second->rank ? -1 : 1;
    return (first > second) - (first < second);
}

static bool is_ancestor(const Diagram *diagram, const Box *ancestor, const Box *box) {
    while (box != ancestor && box->parent != NO_BOX)
        box = &diagram->boxes[box->parent];
    return box == ancestor;
}

/* ---- Parents by reference ---- */

/* Whether an array that is older than all nodes of `family` can hold them, as the table of a hash map can. */
static bool has_bucket_array(const Diagram *diagram, const Class *family) {
    for (int i = 0; diagram->order[i]->family != family; i++)
        if (inspect_class(diagram->vm, diagram->order[i]->object.type).component == family)
            return true;
    return false;
}

static bool is_attachable(const Diagram *diagram, const Box *holder, const Item *item, const Box *child) {
    if (child->is_tree_node)
        return item->role == ROLE_LEFT || item->role == ROLE_RIGHT;
    if (child->family)
        return !child->is_in_run && (item->role == ROLE_LINK || holder->object.is_array);
    return !holder->is_tree_node && (child->object.object_id == NO_OBJECT_ID || child->is_transient ||
                                     item->is_literal || box_is_matrix(diagram, holder));
}

/* Garbage may refer to a live object, but must not move it. */
static void attach_children(Diagram *diagram, const Box *holder) {
    for (const Item *item = holder->items; item < holder->items + holder->item_count; item++) {
        Box *child = item->to == NO_BOX ? nullptr : &diagram->boxes[item->to];
        if (child && child->parent == NO_BOX && is_attachable(diagram, holder, item, child) &&
            !is_ancestor(diagram, child, holder) && (holder->reach != REACH_NONE || child->reach == REACH_NONE)) {
            child->parent = (int)(holder - diagram->boxes);
            child->is_attached = true;
        }
    }
}

Box *diagram_child(const Diagram *diagram, const Box *box, int index) {
    int to = box->items[index].to;
    for (int i = 0; i < index; i++)
        if (box->items[i].to == to && box->items[i].role != ROLE_ASIDE)
            return nullptr;
    Box *child = to == NO_BOX || box->items[index].role == ROLE_ASIDE ? nullptr : &diagram->boxes[to];
    return child && child->is_attached && child->parent == box - diagram->boxes ? child : nullptr;
}

/* ---- Parents by declared type ---- */

/* Whether `type` or one of its supertypes other than Object has this field descriptor. */
static bool has_supertype(const Vm *vm, const Class *type, const char *descriptor) {
    ClassView view = inspect_class(vm, type);
    size_t length = strlen(view.name);
    if (view.component)
        return g_str_equal(descriptor, view.name);
    if (!view.super)
        return false;
    if (*descriptor == 'L' && strncmp(descriptor + 1, view.name, length) == 0 && descriptor[length + 1] == ';')
        return true;
    for (uint32_t i = 0; i < view.interface_count; i++)
        if (has_supertype(vm, inspect_class_interface(type, i), descriptor))
            return true;
    return has_supertype(vm, view.super, descriptor);
}

/* Whether the code that allocated `object`, or first held it, stores it straight in a local or a static variable. */
static bool is_created_for_variable(const Vm *vm, Ref object) {
    SiteView site = inspect_site(vm, object);
    Bytes code = site.method ? inspect_method(site.method).code : (Bytes){};
    if (site.pc >= code.size)
        return false;
    Instruction instruction = bytecode_decode(code.data, site.pc);
    int uninitialized_count = instruction.op == OP_new;
    for (int i = 0; i < MAX_CONSTRUCTION_LENGTH && code_next(code, &instruction); i++) {
        if (uninitialized_count == 0 && instruction.op != OP_checkcast)
            return code_writes_local(&instruction) || instruction.op == OP_putstatic;
        uninitialized_count += (instruction.op == OP_new) - (instruction.op == OP_invokespecial);
    }
    return false;
}

/* Whether `holder` has an element or a free field of the type of `box`. With `is_generic`, the type is Object. */
static bool can_hold(const Diagram *diagram, const Box *holder, const Box *box, bool is_generic) {
    const Vm *vm = diagram->vm;
    int capacity = 0;
    for (const Item *item = holder->items; item < holder->items + holder->item_count && !holder->is_tree_node; item++) {
        const char *descriptor = item->target.kind == TARGET_FIELD ? inspect_field(item->target.field).descriptor
                                 : holder->object.is_array         ? inspect_class(vm, holder->object.type).name + 1
                                                                   : "Ljava/lang/Object;";
        bool is_match = is_generic ? g_str_equal(descriptor, "Ljava/lang/Object;")
                                   : has_supertype(vm, box->object.type, descriptor);
        if (item->target.kind == TARGET_FIELD)
            capacity += is_match && item->role == ROLE_PLAIN;
        else if (holder->shape == SHAPE_OF_LIST)
            return is_match;
    }
    for (const Box *child = diagram->boxes; child < diagram->boxes + diagram->box_count && capacity > 0; child++)
        capacity -= child->parent == holder - diagram->boxes && (is_generic || child->object.type == box->object.type);
    return capacity > 0;
}

/* A second Library is not an element of the first Library's list. */
static bool has_ancestor_of_type(const Diagram *diagram, const Box *box, const Class *type) {
    while (box->object.type != type && box->parent != NO_BOX)
        box = &diagram->boxes[box->parent];
    return box->object.type == type;
}

/* Returns the parent of `diagram->order[order_index]`, which is the newest older box that can hold it, or null. */
static const Box *find_parent(const Diagram *diagram, int order_index) {
    Box *const *order = diagram->order;
    const Box *box = order[order_index];
    for (int i = order_index; i-- > 0;)
        if (can_hold(diagram, order[i], box, false) && !is_ancestor(diagram, box, order[i]))
            return order[i];
    if (box->object.is_array)
        return nullptr;
    bool is_user = inspect_class(diagram->vm, box->object.type).is_user;
    bool is_for_variable = is_created_for_variable(diagram->vm, box->object.ref);
    for (int i = order_index; i-- > 0;) {
        if ((is_for_variable && !(is_user && order[i]->shape == SHAPE_OF_LIST)) ||
            !can_hold(diagram, order[i], box, true) || has_ancestor_of_type(diagram, order[i], box->object.type))
            continue;
        /* Collections that were created together share one column of elements. */
        while (i > 0 && box_is_collection(order[i]) && box_is_collection(order[i - 1]) &&
               order[i - 1]->parent == order[i]->parent && !is_ancestor(diagram, box, order[i - 1]))
            i--;
        return order[i];
    }
    return nullptr;
}

/* ---- Runs ---- */

typedef struct BoxSequence {
    const Diagram *diagram;
    Box **nodes;
    int count;
} BoxSequence;

static bool links_to(const Diagram *diagram, const Box *from, const Box *to) {
    for (const Item *item = from->items; item < from->items + from->item_count; item++) {
        if (item->role == ROLE_LINK && item->to == to - diagram->boxes)
            return true;
    }
    return false;
}

/* So is a run that goes on beyond what is drawn, and one of the library's nodes, which have no object IDs to go by. */
static bool is_tangled(BoxSequence run) {
    int far = 0;
    for (int i = 0; i < run.count; i++) {
        const Box *node = run.nodes[i];
        for (const Item *item = node->items; item < node->items + node->item_count; item++) {
            if (item->role == ROLE_LINK && item_referent(item) && item->to == NO_BOX && node->reach != REACH_NONE)
                return true;
        }
        if (node->object.object_id == NO_OBJECT_ID)
            return true;
        for (int other = i + 2; other < run.count; other++)
            far += node->reach != REACH_NONE && run.nodes[other]->reach != REACH_NONE &&
                   (links_to(run.diagram, node, run.nodes[other]) || links_to(run.diagram, run.nodes[other], node));
    }
    return far > MAX_FAR_LINKS;
}

/* How many live nodes lead to this one: none to the head of a list, and one to each end of a doubly linked one. */
static int predecessors(BoxSequence run, const Box *node) {
    int count = 0;
    for (int i = 0; i < run.count; i++)
        count += run.nodes[i] != node && run.nodes[i]->reach != REACH_NONE && links_to(run.diagram, run.nodes[i], node);
    return count;
}

static void follow_links(BoxSequence from, int at, bool *taken, BoxSequence *to) {
    taken[at] = true;
    to->nodes[to->count++] = from.nodes[at];
    for (int i = 0; i < from.count; i++) {
        if (!taken[i] && links_to(from.diagram, from.nodes[at], from.nodes[i]))
            follow_links(from, i, taken, to);
    }
}

/* Each list from its head, and the garbage last. */
static BoxSequence untangle(BoxSequence run) {
    BoxSequence sorted = {run.diagram, text_alloc(((size_t)run.count + 1) * sizeof(Box *)), 0};
    bool *taken = text_alloc((size_t)run.count);
    for (int round = 0; round <= 3; round++) {
        for (int i = 0; i < run.count; i++) {
            bool is_live = run.nodes[i]->reach != REACH_NONE;
            if (!taken[i] && (round == 3 || (is_live && (round == 2 || predecessors(run, run.nodes[i]) <= round))))
                follow_links(run, i, taken, &sorted);
        }
    }
    return sorted;
}

/* Reorders the nodes of `family` within `diagram->order`, if the order of allocation would be unreadable. */
static void order_run(Diagram *diagram, const Class *family) {
    BoxSequence run = {diagram, text_alloc((size_t)diagram->box_count * sizeof(Box *)), 0};
    for (int i = 0; i < diagram->box_count; i++)
        if (diagram->order[i]->family == family)
            run.nodes[run.count++] = diagram->order[i];
    Box **nodes = is_tangled(run) ? untangle(run).nodes : run.nodes;
    for (int i = 0; i < diagram->box_count; i++)
        if (diagram->order[i]->family == family)
            diagram->order[i] = *nodes++;
}

static bool is_first_of_family(const Diagram *diagram, int order_index) {
    for (int i = 0; i < order_index; i++)
        if (diagram->order[i]->family == diagram->order[order_index]->family)
            return false;
    return true;
}

void diagram_grow_forest(Diagram *diagram) {
    int count = diagram->box_count;
    Box **order = diagram->order = text_alloc((size_t)count * sizeof(Box *));
    for (int i = 0; i < count; i++)
        order[i] = &diagram->boxes[i];
    qsort(order, (size_t)count, sizeof(Box *), compare_ranks);
    for (int i = 0; i < count; i++)
        order[i]->is_in_run = order[i]->family && !has_bucket_array(diagram, order[i]->family);
    for (int i = 0; i < count; i++)
        attach_children(diagram, order[i]);
    for (int i = 0; i < count; i++) {
        Box *box = order[i];
        bool needs_parent = box->parent == NO_BOX && !box->is_in_run && !box->is_tree_node;
        const Box *parent = needs_parent && !box->is_transient ? find_parent(diagram, i) : nullptr;
        if (parent)
            box->parent = (int)(parent - diagram->boxes);
    }
    for (int i = 0; i < count; i++)
        if (order[i]->is_in_run && is_first_of_family(diagram, i))
            order_run(diagram, order[i]->family);
}
