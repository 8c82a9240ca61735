/* The grid on which the visible rows of the diagram are drawn. Coordinates are those of the whole diagram. */
#pragma once

#include "views/objects/diagram.h"

/* `1 << direction` is the bit of a cell's arm in that direction. */
typedef enum WireDirection { WIRE_UP, WIRE_DOWN, WIRE_LEFT, WIRE_RIGHT, WIRE_DIRECTION_COUNT } WireDirection;

constexpr unsigned ARMS_VERTICAL = 1 << WIRE_UP | 1 << WIRE_DOWN;
constexpr unsigned ARMS_HORIZONTAL = 1 << WIRE_LEFT | 1 << WIRE_RIGHT;
constexpr unsigned ARMS_CROSSING = ARMS_VERTICAL | ARMS_HORIZONTAL; /* a junction has three arms, never four */

typedef struct CanvasCell {
    const Line *text; /* starts here, and covers the following cells */
    uint32_t symbol;  /* of a border, a dot or an arrowhead; or 0 */
    Style style;
    uint8_t arms;     /* of a wire */
    bool is_solid;    /* no wire may enter the cell */
    bool is_corner;   /* of a box */
    bool is_dot;      /* a reference starts here, with or without a wire */
    bool is_terminal; /* the wire touches its dot or its arrowhead here, so no other wire may cross it */
    int target;       /* if `arms` is not 0, the box that the wire leads to */
    int reserved_for; /* if `reservation_cost` is not 0, the box whose wires do not pay it */
    int reservation_cost;
} CanvasCell;

typedef struct Canvas {
    int width, top, height;
    CanvasCell *cells;
} Canvas;

static inline bool canvas_contains(const Canvas *canvas, int x, int y) {
    return x >= 0 && x < canvas->width && y >= canvas->top && y < canvas->top + canvas->height;
}

static inline CanvasCell *canvas_get_cell(const Canvas *canvas, int x, int y) {
    return &canvas->cells[(y - canvas->top) * canvas->width + x];
}

/* ---- router.c ---- */

typedef struct Router Router;

/* A cell from which a wire may start, which is next to its dot. */
typedef struct WireStart {
    int x, y;
    WireDirection direction;
    int cost; /* in cells */
} WireStart;

typedef struct WireRequest {
    WireStart starts[2];
    int start_count;
    int target;     /* the index of a visible box */
    bool is_branch; /* of a binary tree, whose nodes are entered from above */
    Style style;
} WireRequest;

Router *router_create(const Diagram *diagram, Canvas *canvas);

/* Draws a wire and returns the direction in which it starts. Returns WIRE_DIRECTION_COUNT if there is no clear route.
 */
WireDirection router_draw_wire(Router *router, const WireRequest *request);

/* ---- wires.c ---- */

/* Draws the dot of each visible reference, and its wire if it has a route. The borders must be drawn already. */
void wires_draw(const Diagram *diagram, Canvas *canvas);
