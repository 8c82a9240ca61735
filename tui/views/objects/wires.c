/* Which references get a wire, and in what order they are routed.
 *
 * A wire is drawn whole or not at all: both its dot and its object's heading must be visible, and it must have a clear
 * route. Any other reference has a hollow dot, and is identified by its label. */
#include "debugger/describe.h"
#include "views/objects/canvas.h"

/* In cells of straight wire. */
constexpr int EXIT_RESERVATION_COST = 30;  /* of the cell in front of another reference's dot */
constexpr int ENTRY_RESERVATION_COST = 12; /* of the two cells in front of another box's heading */
constexpr int OPPOSITE_SIDE_COST = 8;

/* Wires that change more often are routed later, so that the others keep their routes. */
typedef enum Pass {
    PASS_BRANCHES,
    PASS_NEAR,
    PASS_FAR,
    PASS_NEAR_VARIABLES,
    PASS_FAR_VARIABLES,
    PASS_TRANSIENT,
    PASS_NONE, /* the reference gets no wire */
} Pass;

typedef struct Reference {
    const Box *holder;
    Item *item;
    Pass pass;
    WireDirection side; /* of the holder, on which the dot is */
} Reference;

typedef struct References {
    Reference *items;
    int count, capacity;
} References;

static bool is_branch(const Item *item) {
    return item->role == ROLE_LEFT || item->role == ROLE_RIGHT;
}

static Pass get_pass(const Diagram *diagram, const Box *holder, const Item *item) {
    const Box *target = item->to == NO_BOX ? nullptr : &diagram->boxes[item->to];
    if (!target || !target->is_visible)
        return PASS_NONE;
    if (item->role == ROLE_ASIDE || item->is_inline || item->is_unnamed)
        return target->object.ref == diagram->scene->view_state->selection.object ? PASS_TRANSIENT : PASS_NONE;
    if (item->target.kind == TARGET_OPERAND)
        return PASS_TRANSIENT;
    if (is_branch(item))
        return PASS_BRANCHES;
    if (holder == &diagram->variables)
        return target->x == diagram_left(diagram) ? PASS_NEAR_VARIABLES : PASS_FAR_VARIABLES;
    bool is_neighbour = target->y == holder->y && abs(target->x - holder->x) < 2 * holder->width;
    return is_neighbour || target->parent == holder - diagram->boxes ? PASS_NEAR : PASS_FAR;
}

static void add_references(const Diagram *diagram, const Box *holder, References *references) {
    for (Item *item = holder->items; item < holder->items + holder->item_count; item++) {
        if (!item->is_visible || !item_referent(item))
            continue;
        references->items = text_grow(references->items, references->count, &references->capacity, sizeof(Reference));
        references->items[references->count++] = (Reference){holder, item, get_pass(diagram, holder, item),
                                                             item->role == ROLE_LEFT ? WIRE_LEFT : WIRE_RIGHT};
    }
}

static int get_border_x(const Box *box, WireDirection side) {
    return side == WIRE_LEFT ? box->x : box->x + box->width - 1;
}

static WireStart get_start(const Reference *reference, WireDirection side, int cost) {
    return (WireStart){get_border_x(reference->holder, side) + (side == WIRE_LEFT ? -1 : 1),
                       item_row(reference->holder, reference->item), side, cost};
}

static WireDirection get_preferred_side(const Diagram *diagram, const Reference *reference) {
    const Box *target = &diagram->boxes[reference->item->to];
    bool is_leftwards = !is_branch(reference->item) && target->x + target->width < reference->holder->x;
    return is_leftwards ? WIRE_LEFT : reference->side;
}

static void reserve_cell(Canvas *canvas, int x, int y, int target, int cost) {
    if (!canvas_contains(canvas, x, y) || canvas_get_cell(canvas, x, y)->reservation_cost > cost)
        return;
    canvas_get_cell(canvas, x, y)->reserved_for = target;
    canvas_get_cell(canvas, x, y)->reservation_cost = cost;
}

/* Keeps earlier wires away from the two ends of a later one. */
static void reserve_ends(const Diagram *diagram, Canvas *canvas, const Reference *reference) {
    int target = reference->item->to;
    WireStart start = get_start(reference, get_preferred_side(diagram, reference), 0);
    reserve_cell(canvas, start.x, start.y, target, EXIT_RESERVATION_COST);
    for (int offset = 1; offset <= 2 && !is_branch(reference->item); offset++)
        reserve_cell(canvas, diagram->boxes[target].x - offset, diagram->boxes[target].heading_y, target,
                     ENTRY_RESERVATION_COST);
}

static Style get_wire_style(const Diagram *diagram, const Reference *reference) {
    ObjectView object = diagram->boxes[reference->item->to].object;
    Style style = reference->item->is_changed              ? STYLE_CHANGED
                  : reference->holder->reach == REACH_NONE ? STYLE_GARBAGE
                                                           : style_of_space(diagram->vm, object.space);
    return object.ref == diagram->scene->view_state->selection.object ? style | STYLE_BOLD : style;
}

static void route_reference(const Diagram *diagram, Router *router, Reference *reference) {
    WireDirection side = get_preferred_side(diagram, reference);
    WireRequest request = {
        .starts = {get_start(reference, side, 0), get_start(reference, side ^ 1, OPPOSITE_SIDE_COST)},
        .start_count = reference->holder == &diagram->variables || is_branch(reference->item) ? 1 : 2,
        .target = reference->item->to,
        .is_branch = is_branch(reference->item),
        .style = get_wire_style(diagram, reference),
    };
    side = router_draw_wire(router, &request);
    reference->item->is_wired = side != WIRE_DIRECTION_COUNT;
    if (reference->item->is_wired)
        reference->side = side;
}

/* Returns null if the dot is beyond the right edge. */
static CanvasCell *get_dot_cell(const Canvas *canvas, const Reference *reference) {
    int x = get_border_x(reference->holder, reference->side), y = item_row(reference->holder, reference->item);
    return canvas_contains(canvas, x, y) ? canvas_get_cell(canvas, x, y) : nullptr;
}

void wires_draw(const Diagram *diagram, Canvas *canvas) {
    References references = {};
    for (int i = 0; i < diagram->box_count; i++)
        add_references(diagram, diagram->order[i], &references);
    add_references(diagram, &diagram->variables, &references);
    for (int i = 0; i < references.count; i++) {
        Reference *reference = &references.items[i];
        CanvasCell *dot = get_dot_cell(canvas, reference);
        if (dot)
            dot->is_dot = true;
        if (reference->pass < PASS_TRANSIENT)
            reserve_ends(diagram, canvas, reference);
    }

    Router *router = router_create(diagram, canvas);
    for (Pass pass = 0; pass < PASS_NONE; pass++)
        for (int i = 0; i < references.count; i++)
            if (references.items[i].pass == pass)
                route_reference(diagram, router, &references.items[i]);

    for (int i = 0; i < references.count; i++) {
        const Reference *reference = &references.items[i];
        CanvasCell *dot = get_dot_cell(canvas, reference);
        if (dot) {
            dot->symbol = reference->item->is_wired ? U'●' : U'○';
            dot->style = reference->item->is_wired ? get_wire_style(diagram, reference) : STYLE_QUIET;
        }
    }
}
