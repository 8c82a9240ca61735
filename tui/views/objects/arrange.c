/* Where the boxes go.
 *
 * They are placed one by one in the order of their object IDs, each in space that is still free, so a new box moves no
 * older one. A box with a parent goes in the column to its right. The others fill shelves from the top, a run of nodes
 * winds to and fro, and a binary tree hangs downwards. Each box reserves space in which to grow. */
#include "views/objects/diagram.h"

constexpr int SHELF_GAP = 5; /* columns between two boxes on a shelf */
constexpr int MAX_SHELF_BOXES = 3;
constexpr int RUN_GAP = 2; /* rows below the nodes of a run, for the wires to them */
constexpr int MARGIN = 2;  /* columns on the right, for wires that turn back */
constexpr int MIN_MATRIX_ROW_WIDTH = 28;

typedef struct NodeRun {
    const Box *last; /* the node that was placed last */
    bool is_leftwards;
} NodeRun;

typedef struct Plan {
    const Diagram *diagram;
    Rect *occupied;
    int occupied_count, occupied_capacity;
    int bottom; /* the row below all boxes */
    int next_shelf_y;
    const Box *shelf_end; /* the last box on the current shelf, or null if no other may join it */
    int shelf_box_count;
    NodeRun *runs;
    int run_count, run_capacity;
} Plan;

/* ---- Free space ---- */

static int get_full_width(const Box *box) {
    return MAX(box->width, box->reserved_width);
}

/* The space that `box` would occupy at (x, y), with the gaps to its right and below it. */
static Rect get_extent(const Plan *plan, const Box *box, int x, int y) {
    int gap = diagram_is_tall(plan->diagram) && box->height > 1;
    int width = box->is_tree_node ? box->width : get_full_width(box);
    return (Rect){x, y, width + BOX_GAP, MAX(box->height, box->reserved_height) + gap};
}

/* The first row from `rect.y` on at which `rect` overlaps nothing. */
static int find_free_row(const Plan *plan, Rect rect) {
    for (int i = 0; i < plan->occupied_count; i++) {
        Rect other = plan->occupied[i];
        if (rect.x < other.x + other.width && other.x < rect.x + rect.width && rect.y < other.y + other.height &&
            other.y < rect.y + rect.height) {
            rect.y = other.y + other.height;
            i = -1;
        }
    }
    return rect.y;
}

static bool fits_in_width(const Plan *plan, const Box *box, int x) {
    int extra_width = box_is_matrix(plan->diagram, box) ? MIN_MATRIX_ROW_WIDTH : box->height > 1 ? 1 : 0;
    return x >= diagram_left(plan->diagram) && x + get_full_width(box) + extra_width <= plan->diagram->width;
}

static bool fits_at(const Plan *plan, const Box *box, int x, int y) {
    return fits_in_width(plan, box, x) && find_free_row(plan, get_extent(plan, box, x, y)) == y;
}

static void occupy_rect(Plan *plan, Rect rect) {
    plan->occupied = text_grow(plan->occupied, plan->occupied_count, &plan->occupied_capacity, sizeof(Rect));
    plan->occupied[plan->occupied_count++] = rect;
}

/* Puts `box` at column `x`, in the first free rows from `min_y` on. A matrix needs those rows up to the right edge. */
static void put_box(Plan *plan, Box *box, int x, int min_y) {
    Rect extent = get_extent(plan, box, x, min_y);
    if (box_is_matrix(plan->diagram, box))
        extent.width = MAX(extent.width, plan->diagram->width - x);
    box->x = x;
    box->y = find_free_row(plan, extent);
    box->is_placed = true;
    occupy_rect(plan, get_extent(plan, box, x, box->y));
    plan->bottom = MAX(plan->bottom, box->y + box->height);
}

/* The column after `box` and a gap. A box that outgrows its reserved width first takes columns from the gap. */
static int get_next_x(const Box *box, int gap) {
    return box->x + MAX(box->reserved_width + gap, box->width + BOX_GAP);
}

/* ---- Shelves ---- */

static bool is_leaf_record(const Box *box) {
    for (const Item *item = box->items; item < box->items + box->item_count; item++)
        if (item->target.kind == TARGET_FIELD && item->value.kind == KIND_REFERENCE && !item_may_hold_literal(item))
            return false;
    return box->shape == SHAPE_OF_RECORD;
}

static void put_on_shelf(Plan *plan, Box *box, bool may_join) {
    const Box *last = plan->shelf_end;
    if (may_join && last && plan->shelf_box_count < MAX_SHELF_BOXES &&
        fits_at(plan, box, get_next_x(last, SHELF_GAP), last->y)) {
        put_box(plan, box, get_next_x(last, SHELF_GAP), last->y);
        plan->shelf_box_count++;
    } else {
        put_box(plan, box, diagram_left(plan->diagram), plan->next_shelf_y);
        plan->shelf_box_count = 1;
    }
    /* A row is left free for the wire to each box that is not the shelf's first. */
    int bottom = MAX(box->y + box->height, plan->shelf_box_count > 1 ? last->y + last->height : 0);
    plan->next_shelf_y = MAX(plan->next_shelf_y, bottom + plan->shelf_box_count - 1);
    plan->shelf_end = box->shape == SHAPE_OF_RECORD && !box->is_in_run ? box : nullptr;
}

/* A transient box goes below the shelves, and level with its variable if that is lower. */
static void put_transient(Plan *plan, Box *box) {
    const Box *column = &plan->diagram->variables;
    int y = 0;
    for (int i = column->item_count; i-- > 0;)
        if (column->items[i].to == box - plan->diagram->boxes && column->items[i].target.kind != TARGET_OPERAND)
            y = column->items[i].frame_row;
    put_box(plan, box, diagram_left(plan->diagram), MAX(y, plan->next_shelf_y));
}

/* ---- Runs ---- */

static NodeRun *get_run(Plan *plan, const Class *family) {
    for (int i = 0; i < plan->run_count; i++)
        if (plan->runs[i].last->family == family)
            return &plan->runs[i];
    plan->runs = text_grow(plan->runs, plan->run_count, &plan->run_capacity, sizeof(NodeRun));
    plan->runs[plan->run_count] = (NodeRun){};
    return &plan->runs[plan->run_count++];
}

/* A run starts beside the object that was allocated before it, which is most often the list that it belongs to. */
static void put_node(Plan *plan, Box *node) {
    NodeRun *run = get_run(plan, node->family);
    const Box *last = run->last;
    int gap = BOX_GAP + diagram_is_wide(plan->diagram);
    if (!last) {
        put_on_shelf(plan, node, true);
    } else {
        int x = run->is_leftwards ? last->x - MAX(node->reserved_width + gap, node->width + BOX_GAP)
                                  : get_next_x(last, gap);
        if (fits_at(plan, node, x, last->y)) {
            put_box(plan, node, x, last->y);
        } else {
            x = MAX(MIN(last->x, plan->diagram->width - 1 - get_full_width(node)), diagram_left(plan->diagram));
            put_box(plan, node, x, last->y + last->height + RUN_GAP);
            run->is_leftwards = x > diagram_left(plan->diagram) + node->reserved_width;
        }
    }
    run->last = node;
    plan->next_shelf_y = MAX(plan->next_shelf_y, node->y + node->height + RUN_GAP);
}

/* ---- Binary trees ---- */

/* A node's position depends only on the path to it from the root, unless its level is crowded. */
typedef struct Level {
    Box **nodes; /* from left to right */
    int *centres;
    int count;
} Level;

static Level create_level(const Plan *plan) {
    size_t capacity = (size_t)plan->diagram->box_count;
    return (Level){text_alloc(capacity * sizeof(Box *)), text_alloc(capacity * sizeof(int)), 0};
}

static void add_node(Level *level, Box *node, int centre) {
    level->centres[level->count] = centre;
    level->nodes[level->count++] = node;
}

/* Pushes apart the nodes that would touch, and returns the row below them. */
static int put_row(Plan *plan, Level row, int y, bool has_gap_above) {
    int left = diagram_left(plan->diagram), right = plan->diagram->width - MARGIN, max_shift = 0, bottom = y;
    for (int i = 0, min_x = left; i < row.count; i++) {
        row.nodes[i]->x = MAX(row.centres[i] - row.nodes[i]->width / 2, min_x);
        min_x = row.nodes[i]->x + row.nodes[i]->width + BOX_GAP;
    }
    for (int i = row.count; i-- > 0;) {
        Box *node = row.nodes[i];
        node->x = MAX(MIN(node->x, right - node->width), left);
        right = node->x - BOX_GAP;
        max_shift = MAX(max_shift, abs(node->x + node->width / 2 - row.centres[i]));
    }
    /* Wires to nodes that have been pushed far need a free row. */
    y += !has_gap_above && max_shift > BOX_GAP && row.count > 1;
    for (int i = 0; i < row.count; i++) {
        put_box(plan, row.nodes[i], row.nodes[i]->x, y);
        bottom = MAX(bottom, row.nodes[i]->y + row.nodes[i]->height);
    }
    return bottom;
}

/* A level that is too wide alternates between two rows, and the wires to the lower pass between the nodes of the upper.
 * Returns the nodes that fit, and advances `*y` beyond them. */
static Level put_level(Plan *plan, Level level, int *y) {
    int available_width = plan->diagram->width - MARGIN - diagram_left(plan->diagram), width = -BOX_GAP;
    for (int i = 0; i < level.count; i++)
        width += level.nodes[i]->width + BOX_GAP;
    if (width <= available_width || level.count == 1) {
        *y = put_row(plan, level, *y, diagram_is_tall(plan->diagram));
        return level;
    }
    Level placed = create_level(plan), rows[2] = {create_level(plan), create_level(plan)};
    int widths[2] = {-BOX_GAP, -BOX_GAP};
    for (int i = 0; i < level.count; i++) {
        widths[i % 2] += level.nodes[i]->width + BOX_GAP;
        if (widths[i % 2] <= available_width) {
            add_node(&rows[i % 2], level.nodes[i], level.centres[i]);
            add_node(&placed, level.nodes[i], level.centres[i]);
        }
    }
    *y = put_row(plan, rows[1], put_row(plan, rows[0], *y + 1, true) + 1, true);
    return placed;
}

static Level get_next_level(const Plan *plan, Level level, int spread) {
    Level next = create_level(plan);
    for (int i = 0; i < level.count; i++) {
        const Box *node = level.nodes[i];
        int offset = MAX(spread, node->width / 2 + 2);
        for (Role role = ROLE_LEFT; role <= ROLE_RIGHT; role++) {
            for (int index = 0; index < node->item_count; index++) {
                Box *child = node->items[index].role == role ? diagram_child(plan->diagram, node, index) : nullptr;
                if (child && child->is_tree_node)
                    add_node(&next, child, node->x + node->width / 2 + (role == ROLE_LEFT ? -offset : offset));
            }
        }
    }
    return next;
}

/* The root is level with the object that was allocated before it, which is most often the tree that it belongs to. A
 * subtree that does not fit is left for a later call. */
static void put_tree(Plan *plan, Box *root) {
    int left = diagram_left(plan->diagram), span = plan->diagram->width - MARGIN - left;
    int y = plan->shelf_end ? plan->shelf_end->y : plan->bottom + (root->parent != NO_BOX);
    Level level = create_level(plan);
    add_node(&level, root, left + span / 2);
    for (int spread = span / 4; level.count > 0; spread /= 2) {
        level = get_next_level(plan, put_level(plan, level, &y), spread);
        y += diagram_is_tall(plan->diagram);
    }
    plan->shelf_end = nullptr;
    plan->next_shelf_y = MAX(plan->next_shelf_y, y);
}

/* ---- Children ---- */

/* The columns between `parent` and its children. Each wire from an element needs one of its own. */
static int get_child_gap(const Diagram *diagram, const Box *parent) {
    int max_gap = diagram_is_wide(diagram) ? 12 : 7;
    if (box_is_matrix(diagram, parent) || parent->family)
        return BOX_GAP + 1;
    if (parent->shape == SHAPE_OF_LIST)
        return parent->object.is_array ? CLAMP(parent->object.length, 2, max_gap - 1) + BOX_GAP : max_gap;
    return SHELF_GAP;
}

/* The first row that `box` may have: level with the item that it is attached to, if the wire can then be straight. */
static int get_child_min_y(const Diagram *diagram, const Box *parent, const Box *box) {
    for (int i = 0; i < parent->item_count && box->is_attached && box->height == 1; i++)
        if (parent->items[i].to == box - diagram->boxes)
            return item_row(parent, &parent->items[i]);
    return parent->y + (box->height == 1);
}

/* Returns false if there is no space beside `parent`. The next node of a run is there, so a node's child goes below. */
static bool put_child(Plan *plan, const Box *parent, Box *box) {
    if (parent->is_in_run) {
        if (fits_in_width(plan, box, parent->x))
            put_box(plan, box, parent->x, parent->y + parent->height + RUN_GAP);
        return box->is_placed;
    }
    for (int gap = get_child_gap(plan->diagram, parent); gap >= BOX_GAP && !box->is_placed; gap--)
        if (fits_in_width(plan, box, get_next_x(parent, gap)) || box->shape == SHAPE_OF_ROW)
            put_box(plan, box, get_next_x(parent, gap), get_child_min_y(plan->diagram, parent, box));
    return box->is_placed;
}

/* Places `box` after its ancestors, and then the boxes that are attached to it. */
static void place_box(Plan *plan, Box *box) {
    const Diagram *diagram = plan->diagram;
    Box *parent = box->parent == NO_BOX ? nullptr : &diagram->boxes[box->parent];
    if (parent && !parent->is_placed)
        place_box(plan, parent);
    if (box->is_placed)
        return;
    if (box->is_tree_node) {
        put_tree(plan, box);
        return;
    }
    if (box->is_in_run)
        put_node(plan, box);
    else if (parent && put_child(plan, parent, box))
        plan->next_shelf_y = MAX(plan->next_shelf_y, parent->is_in_run ? box->y + box->height : 0);
    else if (box->is_transient)
        put_transient(plan, box);
    else
        put_on_shelf(plan, box, is_leaf_record(box));

    if (box_is_matrix(diagram, box)) {
        int x = get_next_x(box, get_child_gap(diagram, box));
        box_make_matrix(diagram, box, diagram->width - x);
        occupy_rect(plan, (Rect){x, box->y, diagram->width - x, 1});
    }
    for (int i = 0; i < box->item_count; i++) {
        Box *child = diagram_child(diagram, box, i);
        if (child && !child->is_transient)
            place_box(plan, child);
    }
}

void diagram_arrange(Diagram *diagram) {
    diagram_grow_forest(diagram);
    Plan plan = {.diagram = diagram};
    for (int is_transient = 0; is_transient <= 1; is_transient++)
        for (int i = 0; i < diagram->box_count; i++)
            if (diagram->order[i]->is_transient == is_transient)
                place_box(&plan, diagram->order[i]);
    diagram->height = MAX(plan.bottom + (diagram->left_out > 0), diagram->variables.item_count);
    diagram->preferred_height = MAX(MAX(plan.bottom + 1, plan.next_shelf_y), diagram->height);
}
