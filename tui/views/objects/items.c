/* What each kind of object shows in its box. */
#include <string.h>

#include "base/translate.h"
#include "debugger/describe.h"
#include "debugger/value_format.h"
#include "views/objects/diagram.h"

#define LONGEST_NAME 16
#define LONGEST_TITLE 26
#define MAX_FIELDS 256
#define MIN_RESERVED_ROWS 4 /* of a collection */
#define INDEX_WIDTH 4
#define INITIAL_ITEM_CAPACITY 4
#define MAX_ENTRIES_READ 1024

Item *box_add_item(Box *box, const char *name, Style style) {
    if (!box->items) { /* Most boxes have far fewer items than text_grow allocates at first. */
        box->item_capacity = INITIAL_ITEM_CAPACITY;
        box->items = text_alloc(INITIAL_ITEM_CAPACITY * sizeof(Item));
    }
    box->items = text_grow(box->items, box->item_count, &box->item_capacity, sizeof(Item));
    Item *item = &box->items[box->item_count++];
    *item = (Item){.name = name, .name_style = style, .to = NO_BOX};
    return item;
}

Item *box_add_value(Box *box, const char *name, Value value, Target target, bool is_changed) {
    bool is_index = target.kind != TARGET_FIELD && target.kind != TARGET_LOCAL;
    Item *item = box_add_item(box, name, is_index ? STYLE_QUIET : STYLE_PLAIN);
    item->has_value = true;
    item->value = value;
    item->target = target;
    item->is_changed = is_changed;
    return item;
}

static void add_more(Box *box, uint64_t count) {
    if (count > 0)
        box_add_item(box, text_format(_("… %s more"), text_number(count)), STYLE_QUIET);
}

/* ---- Instances ---- */

/* The library's fields that say what an object stands for. */
static bool is_telling(const char *owner, const char *name) {
    static const char *const fields[][2] = {
        {"java/lang/ref/Reference", "referent"},
        {"java/lang/Throwable", "detailMessage"},
        {"java/util/Optional", "value"},
        {"java/util/concurrent/atomic/", "value"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        if (g_str_has_prefix(owner, fields[i][0]) && strcmp(name, fields[i][1]) == 0)
            return true;
    }
    return false;
}

/* It goes by the field's declaration, so that a node has its shape before it is linked. */
static Role role_of(FieldView field, const char *owner) {
    static const char *const sides[][2] = {
        {"left", "right"}, {"leftChild", "rightChild"}, {"leftNode", "rightNode"}, {"lchild", "rchild"}, {"l", "r"},
        {"左", "右"}};
    if (*field.descriptor != 'L' || g_str_has_prefix(field.descriptor, "Ljava/lang/"))
        return ROLE_PLAIN;
    for (size_t i = 0; i < G_N_ELEMENTS(sides) * 2; i++) {
        if (g_ascii_strcasecmp(field.name, sides[i / 2][i % 2]) == 0)
            return i % 2 ? ROLE_RIGHT : ROLE_LEFT;
    }
    return strcmp(field.descriptor, text_format("L%s;", owner)) == 0 ? ROLE_LINK : ROLE_PLAIN;
}

static void add_fields(const Diagram *diagram, Box *box, bool all) {
    const Field *fields[MAX_FIELDS];
    Ref object = box->object.ref;
    size_t count = inspect_instance_fields(box->object.type, fields, MAX_FIELDS);
    size_t left_out = count - MIN(count, MAX_FIELDS);
    for (size_t i = 0; i < MIN(count, MAX_FIELDS); i++) {
        FieldView field = inspect_field(fields[i]);
        ClassView owner = inspect_class(diagram->vm, field.owner);
        if (field.is_injected || !(all || owner.is_user || owner.is_hidden || is_telling(owner.name, field.name)))
            continue;
        bool is_changed = changed_field(&diagram->scene->run->step_trace, diagram->vm, object, fields[i]);
        if (box->item_count >= MAX(diagram->usual_rows - 3, 8) && !is_changed) {
            left_out++;
            continue;
        }
        Item *item = box_add_value(box, describe_field(diagram->vm, box->object.type, fields[i]),
                                   inspect_field_value(diagram->vm, object, fields[i]),
                                   (Target){TARGET_FIELD, .object = object, .field = fields[i]}, is_changed);
        item->is_weak = strcmp(owner.name, "java/lang/ref/Reference") == 0 && strcmp(field.name, "referent") == 0;
        item->role = role_of(field, owner.name);
        if (item->role == ROLE_LINK)
            box->family = field.owner;
    }
    add_more(box, left_out);
}

bool item_may_hold_literal(const Item *item) {
    static const char *const prefixes[] = {"Ljava/lang/", "Ljava/math/", "Ljava/time/"};
    if (item->target.kind != TARGET_FIELD || item->value.kind != KIND_REFERENCE)
        return false;
    const char *descriptor = inspect_field(item->target.field).descriptor;
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(descriptor, prefixes[i]))
            return true;
    return false;
}

/* In a tree's node, such an item has no wire, so the dots of the children can share its row. */
static bool is_plain(const Item *item) {
    return item->has_value && (item->value.kind != KIND_REFERENCE || item->is_inline ||
                               (!item_referent(item) && item_may_hold_literal(item)));
}

/* Only a node with both a left and a right is part of a tree. On a small screen those two are dots at its sides. */
static void settle_roles(const Diagram *diagram, Box *box) {
    int lefts = 0, rights = 0, plain = 0;
    for (const Item *item = box->items; item < box->items + box->item_count; item++) {
        lefts += item->role == ROLE_LEFT;
        rights += item->role == ROLE_RIGHT;
        plain += is_plain(item);
    }
    box->is_tree_node = lefts == 1 && rights == 1 && box->shape == SHAPE_OF_RECORD;
    box->family = box->is_tree_node || box->shape != SHAPE_OF_RECORD ? NULL : box->family;
    for (Item *item = box->items; item < box->items + box->item_count; item++) {
        if (item->role == ROLE_LEFT || item->role == ROLE_RIGHT) {
            item->role = box->is_tree_node ? item->role : ROLE_PLAIN;
            item->is_bare = box->is_tree_node && plain > 0 && !diagram_is_tall(diagram) &&
                            !diagram->scene->view_state->shows_addresses;
        } else if (box->is_tree_node && item->role == ROLE_LINK) {
            item->role = ROLE_ASIDE;
        }
        item->literal_width = box_get_literal_width(diagram, box);
    }
}

/* ---- Collections ---- */

/* An object may be in several collections, or twice in one, so the index is part of the target. */
static Item *add_entry(const Diagram *diagram, Box *box, const char *name, Ref object) {
    uint32_t variant = (uint32_t)diagram->box_count << 16 | (uint32_t)(box->item_count + 1);
    return box_add_value(box, name, inspect_value(diagram->vm, 'L', (Slot){.ref = object}),
                         object ? (Target){TARGET_OBJECT, variant, .object = object} : (Target){0}, false);
}

/* A key that is a String or a number is written in place of an index. */
static void add_mapping(const Diagram *diagram, Box *box, ContentEntry entry) {
    const char *literal = entry.key ? format_literal(diagram->vm, entry.key, LONGEST_NAME) : "null";
    if (literal) {
        add_entry(diagram, box, literal, entry.value)->name_style = *literal == '"' ? STYLE_STRING : STYLE_NUMBER;
    } else {
        add_entry(diagram, box, C_("map", "key"), entry.key);
        add_entry(diagram, box, text_format(" %s", C_("map", "value")), entry.value);
    }
}

static int list_capacity(const Diagram *diagram) {
    return CLAMP(diagram->usual_rows - 2, 10, 24);
}

static void add_content_entry(const Diagram *diagram, Box *box, Contents contents, const ContentEntry *entries,
                              size_t index) {
    if (contents.kind == CONTENTS_MAP)
        add_mapping(diagram, box, entries[index]);
    else
        add_entry(diagram, box, contents.kind == CONTENTS_LIST ? text_format("[%zu]", index) : "·",
                  entries[index].value);
}

/* A list that does not fit also shows its last element, since that is where most lists grow. */
static void add_contents(const Diagram *diagram, Box *box) {
    Contents contents = inspect_contents(diagram->vm, box->object.ref, nullptr, 0);
    size_t capacity = (size_t)list_capacity(diagram), size = (size_t)MAX(contents.size, 0);
    bool shows_last = contents.kind == CONTENTS_LIST && size > capacity && size <= MAX_ENTRIES_READ;
    ContentEntry *entries = text_alloc((shows_last ? size : capacity) * sizeof *entries);
    contents = inspect_contents(diagram->vm, box->object.ref, entries, shows_last ? size : capacity);
    shows_last &= contents.count == size && !contents.is_size_lower_bound;
    size_t first_count = MIN(contents.count, capacity - shows_last);
    for (size_t i = 0; i < first_count; i++)
        add_content_entry(diagram, box, contents, entries, i);
    if (contents.is_size_lower_bound)
        box_add_item(box, "…", STYLE_QUIET);
    else if (contents.size > (int64_t)first_count)
        add_more(box, (uint64_t)contents.size - first_count - shows_last);
    if (shows_last)
        add_content_entry(diagram, box, contents, entries, size - 1);
    if (contents.count == 0 && contents.size == 0)
        box_add_item(box, C_("collection", "empty"), STYLE_QUIET);
}

/* ---- Boxes ---- */

/* There is space for null and for three digits, so that a box does not grow with every write. */
static int get_min_value_width(const Diagram *diagram, const Item *item) {
    if (item->value.kind == KIND_REFERENCE)
        return diagram->scene->view_state->shows_addresses ? 11 : 5;
    return item->value.type == 'Z' ? 6 : 4;
}

/* The width that the item needs for the values that it is likely to hold. It does not depend on the present value. */
static int get_reserved_width(const Diagram *diagram, const Box *box, const Item *item) {
    bool is_literal_likely = box->object.is_array
                                 ? g_str_has_prefix(inspect_class(diagram->vm, box->object.type).name, "[Ljava/")
                                 : box_is_collection(box) || item_may_hold_literal(item);
    int name_width = box->shape == SHAPE_OF_LIST ? INDEX_WIDTH : MIN(text_width(item->name), LONGEST_NAME);
    if (is_literal_likely && diagram_inlines_literals(diagram))
        return name_width + 1 + item->literal_width;
    return name_width + (item->value.type == 'D' || item->value.type == 'F' ? 8 : get_min_value_width(diagram, item));
}

/* Gives the items their rows, and returns the width that they need. */
static int stack_items(const Diagram *diagram, Box *box) {
    int width = 0, row = 0, last_plain = 0, padding = diagram_is_wide(diagram) ? 2 : 0;
    for (Item *item = box->items; item < box->items + box->item_count; item++) {
        int value_width = item->has_value ? item_format_value(diagram, item).width : 0;
        if (item->is_bare) { /* The footer has the labels of both children if they have no wires. */
            width = MAX(width, item_referent(item) ? 2 * value_width - 1 : 0);
            continue;
        }
        if (item->has_value)
            value_width = MAX(value_width, get_min_value_width(diagram, item));
        int longest = item->name_style == STYLE_NUMBER ? INT_MAX : LONGEST_NAME; /* a map's key */
        width = MAX(width, MIN(text_width(item->name), longest) + value_width);
        if (row == 0 || box->shape == SHAPE_OF_RECORD) /* The rows of a list all reserve the same width. */
            box->reserved_width = MAX(box->reserved_width, get_reserved_width(diagram, box, item) + padding + 2);
        last_plain = is_plain(item) ? row : last_plain;
        item->y = row++;
    }
    for (Item *item = box->items; item < box->items + box->item_count; item++)
        item->y = item->is_bare ? last_plain : item->y;
    box->height = row + 2;
    if (box_is_collection(box) &&
        !g_str_has_prefix(inspect_class(diagram->vm, box->object.type).name, "java/util/Immutable"))
        box->reserved_height =
            MIN(MAX(1 << g_bit_storage((gulong)MAX(row - 1, 1)), MIN_RESERVED_ROWS), list_capacity(diagram) + 1) + 2;
    return width + padding;
}

/* The nodes of a collection are of classes that are nested in its own. */
static bool has_real_fields(const Diagram *diagram, const Box *box, bool is_collection) {
    const char *name = inspect_class(diagram->vm, box->object.type).name;
    return diagram->scene->view_state->shows_real_fields &&
           (is_collection || g_str_has_prefix(name, "java/lang/StringBu") ||
            (g_str_has_prefix(name, "java/util/") && strchr(name, '$')));
}

/* What List.of made only to fill another collection would draw a second wire to each element. */
static bool is_spent_literal(const Diagram *diagram, const Box *box) {
    ClassView type = inspect_class(diagram->vm, box->object.type);
    return box->reach == REACH_NONE && !type.is_user && strchr(type.name, '$');
}

static void add_items(const Diagram *diagram, Box *box) {
    ObjectView object = box->object;
    bool is_collection = inspect_contents(diagram->vm, object.ref, NULL, 0).kind != CONTENTS_NONE;
    if (is_collection && is_spent_literal(diagram, box))
        return;
    box->shape = SHAPE_OF_LIST;
    if (object.is_array && object.element_type != 'L' && object.element_type != '[') {
        box->shape = SHAPE_OF_STRIP;
        box_fill_strip(diagram, box);
    } else if (object.is_array) {
        box_add_elements(diagram, box, list_capacity(diagram));
    } else if (is_collection && !diagram->scene->view_state->shows_real_fields) {
        add_fields(diagram, box, false);
        add_contents(diagram, box);
    } else {
        box->shape = SHAPE_OF_RECORD;
        add_fields(diagram, box, has_real_fields(diagram, box, is_collection));
    }
    box_mark_literals(diagram, box);
    settle_roles(diagram, box);
}

/* A box keeps its width when it becomes garbage, so a narrow one has the shorter word. */
static Line footer_of(const Diagram *diagram, const Box *box, int available_width) {
    static const char *const abbreviations[][2] = {
        [REACH_SOFT] = {N_("softly held"), N_("soft")},
        [REACH_WEAK] = {N_("weakly held"), N_("weak")},
        [REACH_FINAL] = {N_("to be finalized"), N_("finalize")},
        [REACH_PHANTOM] = {N_("phantom held"), N_("phantom")},
    };
    Style style = style_of_space(diagram->scene->run->vm, box->object.space);
    Line footer = {0};
    if (diagram->scene->view_state->shows_addresses)
        line_format(&footer, style, "%s ", object_address(box->object));
    available_width -= footer.width;
    if (box->reach == REACH_NONE)
        line_add(&footer, STYLE_GARBAGE,
                 text_width(_("unreachable")) <= available_width ? _("unreachable") : C_("reach", "garbage"));
    else if (box->reach == REACH_STRONG || box->reach == REACH_UNKNOWN)
        line_add(&footer, style, describe_space(diagram->scene->run->vm, box->object.space));
    else
        line_add(&footer, STYLE_WARNING,
                 _(abbreviations[box->reach][text_width(_(abbreviations[box->reach][0])) > available_width]));
    return footer;
}

void box_measure(const Diagram *diagram, Box *box) {
    int width, title = box->title.width + 1;
    if (box->shape == SHAPE_OF_PILL) {
        box->footer = footer_of(diagram, box, diagram->width);
        box->width = title + box->footer.width + 2;
        box->height = 1;
        return;
    }
    if (box->shape == SHAPE_OF_STRIP) {
        const Item *last = &box->items[box->item_count - 1];
        width = last->x + last->width + 1;
        box->height = 3;
    } else {
        width = MAX(stack_items(diagram, box), box->title.width);
        title = 0;
    }
    width = MAX(width, title + text_width(C_("reach", "garbage")));
    box->reserved_width = MAX(box->reserved_width, MAX(box->title.width, text_width(C_("reach", "garbage"))) + 2);
    box->footer = footer_of(diagram, box, width - title);
    width = MAX(width, title + box->footer.width);
    box->width = width + 2;
    for (Item *item = box->items; item < box->items + box->item_count && box->shape != SHAPE_OF_STRIP; item++) {
        item->x = !item->is_bare ? 0 : item->role == ROLE_LEFT ? -1 : width;
        item->width = item->is_bare ? 1 : width;
    }
}

void box_fill(const Diagram *diagram, Box *box) {
    add_items(diagram, box);
    if (box->item_count == 0)
        box->shape = SHAPE_OF_PILL;
    line_format(&box->title, style_of_space(diagram->vm, box->object.space) | STYLE_BOLD, "%s ", box->label);
    line_add(&box->title, STYLE_TITLE | style_of_object(diagram->vm, box->object.ref),
             object_heading(diagram->vm, box->object.ref));
    line_cut(&box->title, box->shape == SHAPE_OF_PILL ? MAX(diagram->width / 2, 20) : LONGEST_TITLE);
}
