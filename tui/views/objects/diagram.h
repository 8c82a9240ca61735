/* The picture of the Objects view: variables on the left, a box for each object, and a wire for each reference.
 *
 * It is built anew, in scratch memory, from the position alone. Boxes stay where they are all the same, because they
 * are placed in the order of their object IDs, by rules that depend on classes and not on the values of references. */
#pragma once

#include "debugger/scene.h"

#define NO_BOX (-1)
#define BOX_GAP 3 /* columns between a box and the next */

/* What a reference is to the shape of a structure. */
typedef enum Role {
    ROLE_PLAIN,
    ROLE_LINK, /* to another node of its kind, as `next` is */
    ROLE_LEFT, /* to a child in a binary tree */
    ROLE_RIGHT,
    ROLE_ASIDE, /* its wire would hide the structure, and is drawn only while its object is selected */
} Role;

/* A variable, a field or an element; or, with no value, a heading or a note. */
typedef struct Item {
    const char *name;
    Style name_style;
    bool has_value, is_changed;
    bool is_weak;     /* the referent of a Reference */
    bool is_bare;     /* it is only a dot on the border */
    bool is_literal;  /* it refers to a String, a boxed value or the like (values.c) */
    bool is_inline;   /* that literal is written in place of its label */
    bool is_too_long; /* that literal has a box only because it does not fit */
    bool is_unnamed;  /* a slot that no variable in scope occupies */
    Role role;
    Value value;
    Target target;
    int literal_width; /* the maximum width of an inline literal */
    int frame_row;     /* of a variable: the row that it has while its frame is on top */

    int to;          /* the box of the object that it refers to */
    int x, y, width; /* inside its box's border */
    bool is_visible, is_wired;
} Item;

typedef enum BoxShape {
    SHAPE_OF_PILL,   /* one row and no items: a String, a number, a library's object */
    SHAPE_OF_RECORD, /* a row for each field */
    SHAPE_OF_LIST,   /* a row for each element */
    SHAPE_OF_STRIP,  /* primitive elements side by side, over their indexes */
    SHAPE_OF_ROW,    /* the same on one row, as part of a matrix */
} BoxShape;

typedef struct Box {
    ObjectView object;
    uint32_t rank;     /* its object ID; or, if it has none, the rank of the box that led to it */
    const char *label; /* #2; or <a>, if it has no object ID */
    BoxShape shape;
    Reach reach;
    bool is_new;
    Line title, footer;
    Item *items;
    int item_count, item_capacity;
    bool is_tree_node;
    const struct Box *ruler; /* of a matrix: the row whose indexes are drawn beside its heading */
    const Class *family;     /* of a list's node: the class that declares its links */

    int parent;        /* the box that it is drawn beside or below */
    bool is_attached;  /* it is placed with its parent, which refers to it; otherwise the parent only could */
    bool is_in_run;    /* it follows the previous node of its family, whoever refers to it */
    bool is_transient; /* it can appear and disappear at any step, so it is placed after all others */
    int x, y, width, height;
    int reserved_width, reserved_height; /* up to which it can grow without moving another box */
    bool is_placed, is_visible;
    int heading_y; /* `y`, or the first visible row if that is lower */
} Box;

typedef struct Diagram {
    const Scene *scene;
    const Vm *vm;
    int width, height;
    int preferred_height; /* with free rows below the boxes, for wires */
    int usual_rows;       /* of the panel, when no narration or selection takes any */
    int top, rows;        /* what is in sight */
    Box variables;        /* has no border */
    int top_frame_end;    /* the index after the last item of the newest frame */
    Box *boxes;           /* in the order in which they were found */
    int box_count, box_capacity;
    Box **order;       /* by rank */
    uint64_t left_out; /* objects that did not get a box, if there were too many */
    int letter_count;  /* of boxes that are labelled with letters */
} Diagram;

static inline Ref item_referent(const Item *item) {
    return item->has_value && item->value.kind == KIND_REFERENCE ? item->value.slot.ref : 0;
}

static inline int item_row(const Box *box, const Item *item) {
    return box->y + (box->height > 1) + item->y;
}

static inline bool box_is_collection(const Box *box) {
    return box->shape == SHAPE_OF_LIST && !box->object.is_array;
}

static inline bool diagram_is_wide(const Diagram *diagram) {
    return diagram->width >= 100;
}

static inline bool diagram_is_tall(const Diagram *diagram) {
    return diagram->usual_rows >= 24;
}

/* The first column that a box may have. Before it, wires from the variables run up and down. */
static inline int diagram_left(const Diagram *diagram) {
    return diagram->variables.width + 3 + diagram->width / 40;
}

/* ---- names.c ---- */

/* #2, or its address if those are shown, or its class if it has no object ID. */
const char *object_name(const Scene *scene, Ref object);
const char *object_address(ObjectView object);

/* Node, int[3], String "text", Integer 5: a class of the user's goes without the one that it is nested in. */
const char *object_heading(const Vm *vm, Ref object);

/* ---- values.c ---- */

/* An item's value, with the sign of a change before it. */
Line item_format_value(const Diagram *diagram, const Item *item);

/* False while the user asks to see every literal as an object. */
bool diagram_inlines_literals(const Diagram *diagram);
int box_get_literal_width(const Diagram *diagram, const Box *box);

/* Each sets `is_literal` and `is_inline` of the items. */
void box_mark_literals(const Diagram *diagram, Box *box);
void diagram_choose_inline_variables(Diagram *diagram);

/* ---- items.c, arrays.c: what is written in a box ---- */

Item *box_add_item(Box *box, const char *name, Style style);
Item *box_add_value(Box *box, const char *name, Value value, Target target, bool is_changed);

/* Whether `item` is a field whose declared type often holds a literal. */
bool item_may_hold_literal(const Item *item);

/* Gives a box that has only its object and its label all that it shows. */
void box_fill(const Diagram *diagram, Box *box);

/* Computes its size. Its items must be connected to their boxes. */
void box_measure(const Diagram *diagram, Box *box);

/* The elements that are most worth showing, of an array of references. */
void box_add_elements(const Diagram *diagram, Box *box, int capacity);

/* The same of a primitive array, as many as fit. */
void box_fill_strip(const Diagram *diagram, Box *box);

/* Whether it is an array of primitive arrays. */
bool box_is_matrix(const Diagram *diagram, const Box *box);

/* Turns the children of such an array into rows that are at most `available_width` wide. */
void box_make_matrix(const Diagram *diagram, Box *box, int available_width);

/* ---- The stages, in order ---- */

/* Fills the column of variables, and returns all that there are, with those that it has no space for. */
Box diagram_list_variables(Diagram *diagram);

void diagram_gather(Diagram *diagram, const Box *variables);
int diagram_box_of(const Diagram *diagram, Ref object);

/* Gives the boxes their order and their parents. */
void diagram_grow_forest(Diagram *diagram);

/* The child that is attached to the item at `index`, or null. Of two items with the same child, the first has it. */
Box *diagram_child(const Diagram *diagram, const Box *box, int index);

void diagram_arrange(Diagram *diagram);

/* The first visible row. `scroll_top` is where the user has scrolled to, or negative to follow the step. */
int diagram_choose_top(const Diagram *diagram, int scroll_top);

/* Decides which boxes and items are visible from row `top` on. */
void diagram_clip(Diagram *diagram, int top, int scroll_top);

/* Returns the rows that are in sight. */
Line *diagram_draw(const Diagram *diagram);

/* ---- details.c, retaining_path.c ---- */

extern const Panel object_panel;

/* Who keeps an object alive, as a sentence, if visiting `budget` objects tells. */
const char *describe_retaining_path(const Scene *scene, Ref object, size_t budget);
