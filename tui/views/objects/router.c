/* Finds the route of one wire by A*, and draws it.
 *
 * The drawn cells can be read back without ambiguity, in ASCII too, because of these invariants:
 * - Wires to one box may join, in a junction of three arms. Wires to different boxes only cross, both going straight.
 * - A crossing never touches a dot or an arrowhead.
 * - An arrowhead continues its wire's direction, and never points at a field or an element.
 * - A bend or a junction has no unconnected bend, junction or dot beside it. */

#include "views/objects/canvas.h"

/* Costs are in cells of straight wire. The search multiplies them by COST_SCALE, and breaks ties with fractions. */
constexpr int COST_SCALE = 16;
constexpr int BEND_COST = 3;
constexpr int CROSSING_COST = 12;
constexpr int MAX_DETOUR_COST = 64; /* beyond twice the distance */
constexpr int MAX_DETOUR_ROWS = 7;
constexpr int MAX_BENDS = 6;
constexpr int MAX_CROSSINGS = 4;

static const int step_x[WIRE_DIRECTION_COUNT] = {0, 0, -1, 1}, step_y[WIRE_DIRECTION_COUNT] = {-1, 1, 0, 0};

/* A state is a cell and the direction in which the wire enters it. */
typedef struct Visit {
    int search_number; /* the other members are valid only if this is the router's */
    int cost;
    int previous_state; /* or -1 */
} Visit;

typedef struct Candidate {
    int estimate, state;
    bool is_end; /* the wire ends in this state, with an arrowhead or a junction */
} Candidate;

struct Router {
    const Diagram *diagram;
    Canvas *canvas;
    Visit *visits;
    int *path_numbers; /* for each cell, the last search whose path contains it */
    int search_number;
    Candidate *queue; /* a binary heap */
    int queue_count, queue_capacity;

    const WireRequest *request;
    const Box *target;
    int first_row, last_row, max_cost;
};

typedef struct State {
    int x, y;
    WireDirection direction;
} State;

static int encode_state(const Canvas *canvas, State state) {
    return ((state.y - canvas->top) * canvas->width + state.x) * WIRE_DIRECTION_COUNT + (int)state.direction;
}

static State decode_state(const Canvas *canvas, int code) {
    int index = code / WIRE_DIRECTION_COUNT;
    return (State){index % canvas->width, index / canvas->width + canvas->top, code % WIRE_DIRECTION_COUNT};
}

/* The arm that leads back to the previous cell. */
static unsigned get_entry_arm(WireDirection direction) {
    return 1U << (direction ^ 1);
}

/* ---- The priority queue ---- */

static void push_candidate(Router *router, Candidate candidate) {
    if (candidate.estimate > router->max_cost)
        return;
    router->queue = text_grow(router->queue, router->queue_count, &router->queue_capacity, sizeof(Candidate));
    int index = router->queue_count++;
    for (; index > 0 && router->queue[(index - 1) / 2].estimate > candidate.estimate; index = (index - 1) / 2)
        router->queue[index] = router->queue[(index - 1) / 2];
    router->queue[index] = candidate;
}

static Candidate pop_candidate(Router *router) {
    Candidate *queue = router->queue, best = queue[0], last = queue[--router->queue_count];
    int index = 0;
    for (int child = 1; child < router->queue_count; index = child, child = 2 * index + 1) {
        child += child + 1 < router->queue_count && queue[child + 1].estimate < queue[child].estimate;
        if (queue[child].estimate >= last.estimate)
            break;
        queue[index] = queue[child];
    }
    queue[index] = last;
    return best;
}

/* ---- The rules ---- */

static int get_distance(const Box *box, int x, int y) {
    int columns = x < box->x ? box->x - x - 1 : MAX(x - box->x - box->width, 0);
    return columns + (y < box->heading_y ? box->heading_y - y - 1 : MAX(y - box->y - box->height, 0));
}

/* The cost of an arrowhead in this state, or -1 if it would not point at a permitted part of the target's border. */
static int get_arrowhead_cost(const Router *router, State state) {
    const Box *box = router->target;
    int x = state.x + step_x[state.direction], y = state.y + step_y[state.direction];
    int right = box->x + box->width - 1, bottom = box->y + box->height - 1;
    int side_cost = router->request->is_branch ? 12 : 0;
    bool is_on_edge = x > box->x + 1 && x < right - 1 && box->shape != SHAPE_OF_ROW;
    switch (state.direction) {
    case WIRE_DOWN: return is_on_edge && y == box->heading_y ? 2 : -1;
    case WIRE_UP: return is_on_edge && y == bottom && box->shape != SHAPE_OF_STRIP ? side_cost + 6 : -1;
    default:
        if (x != (state.direction == WIRE_RIGHT ? box->x : right))
            return -1;
        return y == box->heading_y ? side_cost : y == bottom ? side_cost + 11 : -1;
    }
}

static bool is_bend_or_junction(unsigned arms) {
    return arms && arms != ARMS_VERTICAL && arms != ARMS_HORIZONTAL && arms != ARMS_CROSSING;
}

/* Whether a bend or a junction with `arms` in this cell would seem connected to a neighbour. ASCII does not show on
 * which side a bend has its arm, or which three arms a junction has. */
static bool is_ambiguous(const Canvas *canvas, State state, unsigned arms) {
    for (WireDirection direction = 0; direction < WIRE_DIRECTION_COUNT; direction++) {
        int x = state.x + step_x[direction], y = state.y + step_y[direction];
        if (arms & 1U << direction || !canvas_contains(canvas, x, y))
            continue;
        const CanvasCell *neighbour = canvas_get_cell(canvas, x, y);
        if (direction >= WIRE_LEFT && (neighbour->is_dot || is_bend_or_junction(neighbour->arms)))
            return true;
        if (__builtin_popcount(arms) == 3 && (neighbour->is_corner || __builtin_popcount(neighbour->arms) == 3))
            return true;
    }
    return false;
}

/* Less than one cell. The wires of a box are routed from top to bottom, so they nest without crossing if each descends
 * as late as it can, and ascends as early as it can. */
static int get_channel_cost(const Router *router, int x, WireDirection direction) {
    bool is_late = direction == WIRE_DOWN && !router->request->is_branch;
    int channel = is_late ? router->target->x : router->request->starts[0].x;
    return direction > WIRE_DOWN ? 0 : MIN(abs(x - channel), COST_SCALE - 1);
}

/* ---- The search ---- */

static void visit_state(Router *router, State state, int cost, int previous_state) {
    const Canvas *canvas = router->canvas;
    if (!canvas_contains(canvas, state.x, state.y) || state.y < router->first_row || state.y > router->last_row)
        return;
    const CanvasCell *cell = canvas_get_cell(canvas, state.x, state.y);
    bool is_junction = cell->arms && cell->target == router->request->target;
    bool is_crossing = cell->arms && !is_junction;
    unsigned perpendicular = state.direction <= WIRE_DOWN ? ARMS_HORIZONTAL : ARMS_VERTICAL;
    unsigned joined = cell->arms | get_entry_arm(state.direction);
    if (cell->is_solid || (is_crossing && (cell->arms != perpendicular || cell->is_terminal || previous_state < 0)) ||
        (is_junction && (__builtin_popcount(joined) != 3 || is_ambiguous(canvas, state, joined))))
        return;
    cost += COST_SCALE;
    if (is_crossing)
        cost += CROSSING_COST * COST_SCALE;
    else if (!cell->arms && cell->reserved_for != router->request->target)
        cost += cell->reservation_cost * COST_SCALE;

    int code = encode_state(canvas, state);
    Visit *visit = &router->visits[code];
    if (visit->search_number == router->search_number && visit->cost <= cost)
        return;
    *visit = (Visit){router->search_number, cost, previous_state};
    if (is_junction) {
        push_candidate(router, (Candidate){cost, code, true});
        return;
    }
    bool may_end = !is_crossing && previous_state >= 0 && !canvas->cells[previous_state / WIRE_DIRECTION_COUNT].arms;
    int arrowhead_cost = may_end ? get_arrowhead_cost(router, state) : -1;
    if (arrowhead_cost >= 0)
        push_candidate(router, (Candidate){cost + arrowhead_cost * COST_SCALE, code, true});
    push_candidate(router,
                   (Candidate){cost + get_distance(router->target, state.x, state.y) * COST_SCALE, code, false});
}

/* Returns the state in which the cheapest route ends, or -1. */
static int search_route(Router *router) {
    while (router->queue_count > 0) {
        Candidate best = pop_candidate(router);
        if (best.is_end)
            return best.state;
        State state = decode_state(router->canvas, best.state);
        bool is_crossing = canvas_get_cell(router->canvas, state.x, state.y)->arms;
        for (WireDirection direction = 0; direction < WIRE_DIRECTION_COUNT; direction++) {
            int cost = router->visits[best.state].cost;
            if (direction != state.direction) {
                unsigned arms = get_entry_arm(state.direction) | 1U << direction;
                if (is_crossing || direction == (state.direction ^ 1) || is_ambiguous(router->canvas, state, arms))
                    continue;
                cost += BEND_COST * COST_SCALE + get_channel_cost(router, state.x, direction);
            }
            visit_state(router, (State){state.x + step_x[direction], state.y + step_y[direction], direction}, cost,
                        best.state);
        }
    }
    return -1;
}

/* Checks what the search cannot see from one cell: the route is simple enough to follow, and does not touch itself. */
static bool is_route_clear(Router *router, int end_state) {
    State next = decode_state(router->canvas, end_state), bends[MAX_BENDS + 1] = {next};
    int bend_count = 0, crossing_count = 0;
    for (int code = end_state; code >= 0; code = router->visits[code].previous_state) {
        State state = decode_state(router->canvas, code);
        int index = code / WIRE_DIRECTION_COUNT;
        crossing_count += code != end_state && router->canvas->cells[index].arms;
        if (router->path_numbers[index] == router->search_number || crossing_count > MAX_CROSSINGS)
            return false;
        router->path_numbers[index] = router->search_number;
        if (state.direction != next.direction) {
            for (const State *bend = bends; bend <= bends + bend_count; bend++)
                if (bend->y == state.y && abs(bend->x - state.x) == 1 && (bend->x != next.x || bend->y != next.y))
                    return false;
            if (bend_count == MAX_BENDS)
                return false;
            bends[++bend_count] = state;
        }
        next = state;
    }
    return true;
}

/* Draws from the end to the start, and returns the direction of the start. */
static WireDirection draw_route(const Router *router, int end_state) {
    static const uint32_t arrowheads[WIRE_DIRECTION_COUNT] = {U'▲', U'▼', U'◀', U'▶'};
    unsigned exit_arm = 0;
    bool is_before_arrowhead = false;
    for (int code = end_state;; code = router->visits[code].previous_state) {
        CanvasCell *cell = &router->canvas->cells[code / WIRE_DIRECTION_COUNT];
        WireDirection direction = code % WIRE_DIRECTION_COUNT;
        bool is_start = router->visits[code].previous_state < 0;
        cell->is_terminal |= is_start || is_before_arrowhead;
        is_before_arrowhead = code == end_state && !cell->arms;
        if (!cell->arms) {
            cell->style = router->request->style;
            cell->target = router->request->target;
        }
        if (is_before_arrowhead) {
            cell->symbol = arrowheads[direction];
            cell->is_solid = true;
        } else {
            cell->arms |= (uint8_t)(exit_arm | get_entry_arm(direction));
        }
        if (is_start)
            return direction;
        exit_arm = 1U << direction;
    }
}

Router *router_create(const Diagram *diagram, Canvas *canvas) {
    size_t cell_count = (size_t)canvas->width * (size_t)canvas->height;
    Router *router = text_alloc(sizeof *router);
    *router = (Router){.diagram = diagram,
                       .canvas = canvas,
                       .visits = text_alloc(cell_count * WIRE_DIRECTION_COUNT * sizeof(Visit)),
                       .path_numbers = text_alloc(cell_count * sizeof(int))};
    return router;
}

WireDirection router_draw_wire(Router *router, const WireRequest *request) {
    const Box *target = &router->diagram->boxes[request->target];
    WireStart first = request->starts[0];
    router->request = request;
    router->target = target;
    router->search_number++;
    router->queue_count = 0;
    bool only_descends = request->is_branch && target->y > first.y;
    router->first_row = only_descends ? first.y : MIN(first.y, target->y) - MAX_DETOUR_ROWS;
    router->last_row = MAX(first.y, target->y + target->height) + MAX_DETOUR_ROWS;
    router->max_cost = (2 * get_distance(target, first.x, first.y) + MAX_DETOUR_COST) * COST_SCALE;
    for (const WireStart *start = request->starts; start < request->starts + request->start_count; start++)
        visit_state(router, (State){start->x, start->y, start->direction}, start->cost * COST_SCALE, -1);
    int end_state = search_route(router);
    return end_state >= 0 && is_route_clear(router, end_state) ? draw_route(router, end_state) : WIRE_DIRECTION_COUNT;
}
