/* Which objects the picture has. However large the heap, it looks at only so many. */
#include "debugger/value_format.h"
#include "views/objects/diagram.h"

/* Objects that no variable leads to, such as garbage, are looked for among the newest so many. */
#define NEWEST_SEARCHED 200
#define MAX_UNHELD 12
#define MAX_LIBRARY_GARBAGE 3

int diagram_box_of(const Diagram *diagram, Ref object) {
    for (int i = 0; i < diagram->box_count; i++) {
        if (diagram->boxes[i].object.ref == object)
            return i;
    }
    return NO_BOX;
}

static Reach reach_of(const Diagram *diagram, Ref object) {
    return reachability_of(run_get_reachability(diagram->scene->run), object);
}

/* An object that the user's code has never held has no object ID, so it gets letters. */
static const char *create_label(Diagram *diagram, ObjectView object) {
    if (object.object_id != NO_OBJECT_ID)
        return text_format("#%u", object.object_id);
    int number = diagram->letter_count++;
    return number < 26 ? text_format("<%c>", 'a' + number)
                       : text_format("<%c%c>", 'a' + (number / 26 - 1) % 26, 'a' + number % 26);
}

/* The object for which `item` needs a box, or null. */
static Ref get_boxed_referent(const Item *item) {
    return item->is_inline || item->is_unnamed ? 0 : item_referent(item);
}

static void add_box(Diagram *diagram, Ref object, bool is_held) {
    if (!object || diagram_box_of(diagram, object) != NO_BOX)
        return;
    ObjectView view = inspect_object(diagram->vm, object);

    /* The wire to main's empty array of arguments would cross every picture. */
    if (view.object_id == 0 && view.is_array && view.length == 0 &&
        object != diagram->scene->view_state->selection.object)
        return;
    Box box = {
        .object = view,
        .label = create_label(diagram, view),
        .reach = is_held ? REACH_STRONG : reach_of(diagram, object),
        .is_new = changed_by_allocation(&diagram->scene->run->step_trace, diagram->vm, object),
        .parent = NO_BOX,
    };
    box.rank = box.object.object_id;
    box_fill(diagram, &box);
    box.is_transient = box.shape == SHAPE_OF_PILL;
    diagram->boxes = text_grow(diagram->boxes, diagram->box_count, &diagram->box_capacity, sizeof(Box));
    diagram->boxes[diagram->box_count++] = box;
}

/* Breadth first from box number `from`, so that each variable gets its share. Returns whether all found space. */
static bool add_referents(Diagram *diagram, int from, int limit) {
    for (int i = from; i < diagram->box_count; i++) {
        for (int at = 0; at < diagram->boxes[i].item_count; at++) {
            const Item *item = &diagram->boxes[i].items[at];
            Ref referent = get_boxed_referent(item);
            if (diagram->box_count >= limit && referent && diagram_box_of(diagram, referent) == NO_BOX)
                return false;
            int added = diagram->box_count;
            add_box(diagram, referent, diagram->boxes[i].reach == REACH_STRONG && !item->is_weak);
            if (added < diagram->box_count && diagram->boxes[added].rank == NO_OBJECT_ID)
                diagram->boxes[added].rank = diagram->boxes[i].rank;
        }
    }
    return true;
}

/* An enum's constants, and the tables that the compiler adds, are drawn only where the program refers to them. */
static bool is_fixture(const Diagram *diagram, Ref object) {
    const Method *maker = inspect_site(diagram->vm, object).method;
    if (!maker)
        return false;
    MethodView view = inspect_method(maker);
    return inspect_class(diagram->vm, view.owner).access & (ACC_ENUM | ACC_SYNTHETIC);
}

/* The user's own objects and arrays, whoever holds them. The library's only as garbage, and only the latest: every
 * literal that was ever printed would crowd the picture. */
static bool add_newest(Diagram *diagram, int limit) {
    const ObjectList *objects = diagram->scene->run->objects;
    size_t count = object_list_count(objects);
    int library_garbage = 0, first = diagram->box_count;
    for (size_t i = count; i-- > count - MIN(count, NEWEST_SEARCHED);) {
        ObjectView object = inspect_object(diagram->vm, object_list_at(objects, i));
        if (diagram_box_of(diagram, object.ref) != NO_BOX ||
            (diagram_inlines_literals(diagram) && format_literal(diagram->vm, object.ref, 0)))
            continue;
        if (diagram->box_count >= limit)
            return false;
        Reach reach = reach_of(diagram, object.ref);
        bool is_own = object.is_array || inspect_class(diagram->vm, object.type).is_user;
        if (is_own ? reach != REACH_UNKNOWN && !is_fixture(diagram, object.ref)
                   : reach == REACH_NONE && library_garbage++ < MAX_LIBRARY_GARBAGE)
            add_box(diagram, object.ref, false);
    }
    return add_referents(diagram, first, limit) && count <= NEWEST_SEARCHED;
}

/* The selected object and the one that the step wrote to get a box even beyond the limit. */
static void add_subjects(Diagram *diagram) {
    const Scene *scene = diagram->scene;
    int first = diagram->box_count;
    add_box(diagram, scene->view_state->selection.target.object, false);
    add_box(diagram, scene->view_state->selection.object, false);
    static const EventKind writes[] = {EVENT_FIELD_WRITE, EVENT_ARRAY_WRITE};
    for (size_t i = 0; i < G_N_ELEMENTS(writes); i++) {
        const EventRecord *write = step_trace_last(&scene->run->step_trace, writes[i]);
        if (write && !write->is_static && write->object.object_id != NO_OBJECT_ID)
            add_box(diagram, object_list_find(scene->run->objects, write->object.object_id), false);
    }
    add_referents(diagram, first, diagram->box_count + 4);
}

/* A pill is transient if it is a literal that is normally inline, or if nothing but an operand refers to it. */
static void connect_items(const Diagram *diagram, const Box *box) {
    for (Item *item = box->items; item < box->items + box->item_count; item++) {
        item->to = item_referent(item) ? diagram_box_of(diagram, item_referent(item)) : NO_BOX;
        bool is_lasting = !item->is_literal || !diagram_inlines_literals(diagram);
        if (item->to != NO_BOX && is_lasting && item->target.kind != TARGET_OPERAND)
            diagram->boxes[item->to].is_transient = false;
    }
}

void diagram_gather(Diagram *diagram, const Box *variables) {
    int limit = CLAMP(diagram->width * diagram->usual_rows / 40, 48, 100);
    for (int i = 0; i < diagram->variables.item_count; i++)
        add_box(diagram, get_boxed_referent(&diagram->variables.items[i]), true);
    for (int i = 0; i < variables->item_count && diagram->box_count < limit; i++)
        add_box(diagram, get_boxed_referent(&variables->items[i]), true);

    bool is_whole = add_referents(diagram, 0, limit);
    is_whole &= add_newest(diagram, MIN(limit, diagram->box_count + MAX_UNHELD));
    add_subjects(diagram);

    uint64_t tracked = 0;
    const Box *column = &diagram->variables;
    connect_items(diagram, variables);
    connect_items(diagram, column);
    for (Item *item = column->items; item < column->items + column->item_count; item++)
        item->is_inline &= item->to == NO_BOX;
    for (Box *box = diagram->boxes; box < diagram->boxes + diagram->box_count; box++) {
        connect_items(diagram, box);
        box_measure(diagram, box);
        tracked += box->object.object_id != NO_OBJECT_ID;
    }
    diagram->left_out = is_whole ? 0 : object_list_count(diagram->scene->run->objects) - tracked;
}
