/* One object in full: who keeps it alive, its bytes, and where it has been. */
#include "base/translate.h"
#include "debugger/code.h"
#include "debugger/describe.h"
#include "jvmscope/inspect_gc.h"
#include "views/objects/diagram.h"

#define MAX_FIELDS 1024
#define MAX_ELEMENTS 1024 /* around the selected one */
#define MAX_MOVES 32
#define LONGEST_HEADING 31 /* which any Double fits in */

/* ---- Its bytes ---- */

typedef struct Table {
    const Scene *scene;
    RowBuffer *buffer;
    ObjectView object;
    int columns, used; /* in a row, and taken in the last one */
    Line *row;
    uint64_t offset; /* up to which the bytes have been told of */
} Table;

/* Returns the entry's line so far, which the caller ends with end_entry. */
static Line begin_entry(Table *table, uint64_t size, const char *name, Style style) {
    Line entry = {0};
    line_format(&entry, STYLE_QUIET, "%*" G_GUINT64_FORMAT " ", table->object.size > 100 ? 4 : 2, table->offset);
    int start = entry.width;
    line_add(&entry, style, name);
    line_pad(&entry, start + 7);
    table->offset += size;
    return entry;
}

/* An entry takes as many of the columns as it needs. */
static void end_entry(Table *table, Line entry, Target target) {
    int width = MAX(table->buffer->width / table->columns, 1), span = entry.width / width + 1;
    if (table->used == 0 || table->used + span > table->columns) {
        table->row = row_buffer_add_row(table->buffer);
        table->used = 0;
    }
    if (table->row) {
        line_pad(table->row, table->used * width);
        line_append(table->row, &entry);
    }
    if (target.kind != TARGET_NONE)
        row_buffer_add_region_at(table->buffer, target, table->used * width, entry.width);
    table->used += span;
}

static void add_gap(Table *table, uint64_t up_to, const char *name) {
    if (table->offset >= up_to)
        return;
    uint64_t size = up_to - table->offset;
    Line entry = begin_entry(table, size, name, STYLE_QUIET);
    line_format(&entry, STYLE_QUIET, " %s", text_size(size));
    end_entry(table, entry, (Target){0});
}

/* Where there is space, the bytes follow as they lie in memory: the lowest first, and a reference compressed. */
static void add_value(Table *table, const char *name, uint32_t size, Target target, bool is_changed) {
    Value value = target_value(table->scene->run->vm, target);
    Line entry = begin_entry(table, size, name, STYLE_PLAIN);
    line_add(&entry, STYLE_CHANGED, is_changed ? "*" : " ");
    if (value.kind == KIND_REFERENCE && value.slot.ref)
        line_format(&entry,
                    style_of_space(table->scene->run->vm, inspect_object(table->scene->run->vm, value.slot.ref).space),
                    "→%s", object_name(table->scene, value.slot.ref));
    else
        describe_value(&entry, table->scene->run->vm, value);
    uint64_t bits = value.kind == KIND_REFERENCE ? inspect_compressed_reference(table->scene->run->vm, value.slot.ref)
                                                 : (uint64_t)value.slot.j;
    Line bytes = {0};
    for (uint32_t i = 0; i < size; i++)
        line_format(&bytes, STYLE_QUIET, " %02x", (unsigned)(bits >> 8 * i & 0xff));
    if (table->columns == 1 && entry.width + bytes.width < table->buffer->width - 1)
        line_add_right(&entry, &bytes, table->buffer->width - 1);
    end_entry(table, entry, target);
}

static void add_header(Table *table) {
    const Vm *vm = table->scene->run->vm;
    ObjectView object = table->object;
    const Thread *owner = inspect_monitor_owner(vm, object.ref);
    Line mark = begin_entry(table, 8, C_("header", "mark"), STYLE_TITLE);
    line_format(&mark, STYLE_PLAIN, " %s",
                text_format(_("%s, age %u, %s"),
                            owner ? text_format(_("locked by %s"), describe_thread(vm, owner)) : _("unlocked"),
                            object.age,
                            object.hash ? text_format(_("hash 0x%x"), (unsigned)object.hash) : _("no hash yet")));
    end_entry(table, mark, (Target){0});
    table->used = 0;

    Line type = begin_entry(table, 4, C_("header", "class"), STYLE_TITLE);
    line_format(&type, STYLE_METASPACE, " →%s", describe_class(object.type));
    end_entry(table, type, (Target){TARGET_OBJECT, .object = object.ref});
}

static int compare_offsets(const void *a, const void *b) {
    return (int)inspect_field(*(const Field *const *)a).offset - (int)inspect_field(*(const Field *const *)b).offset;
}

static void add_fields(Table *table) {
    const Field **fields = text_alloc(MAX_FIELDS * sizeof *fields);
    size_t count = inspect_instance_fields(table->object.type, fields, MAX_FIELDS), shown = MIN(count, MAX_FIELDS);
    qsort(fields, shown, sizeof *fields, compare_offsets);
    bool has_more = shown < count || table->object.mirrored;
    for (size_t i = 0; i < shown; i++) {
        FieldView field = inspect_field(fields[i]);
        add_gap(table, field.offset, has_more ? "…" : _("padding"));
        add_value(table, describe_field(table->scene->run->vm, table->object.type, fields[i]), field.size,
                  (Target){TARGET_FIELD, .object = table->object.ref, .field = fields[i]},
                  changed_field(&table->scene->run->step_trace, table->scene->run->vm, table->object.ref, fields[i]));
    }
    add_gap(table, table->object.size, has_more ? "…" : _("padding"));
}

static void add_elements(Table *table) {
    ObjectView array = table->object;
    Line length = begin_entry(table, 4, "length", STYLE_TITLE);
    line_format(&length, STYLE_PLAIN, " %d", array.length);
    end_entry(table, length, (Target){0});

    Target selected = table->scene->view_state->selection.target;
    int64_t first = selected.kind == TARGET_ELEMENT ? selected.index / (MAX_ELEMENTS / 4) * (MAX_ELEMENTS / 4) : 0;
    first = MAX(first - MAX_ELEMENTS / 2, 0);
    uint64_t start = table->offset;
    add_gap(table, start + (uint64_t)first * array.element_size, "…");
    for (int32_t i = (int32_t)first; i < MIN(array.length, first + MAX_ELEMENTS); i++)
        add_value(table, text_format("[%d]", i), array.element_size,
                  (Target){TARGET_ELEMENT, .object = array.ref, .index = i},
                  changed_element(&table->scene->run->step_trace, table->scene->run->vm, array.ref, i));
    add_gap(table, start + (uint64_t)array.length * array.element_size, "…");
    add_gap(table, array.size, _("padding"));
}

/* ---- Its history ---- */

static const char *describe_move(const Vm *vm, GcMove move) {
    static const char *const reasons[] = {
        [MOVE_COPIED] = N_("it survived"),
        [MOVE_TENURED] = N_("it was old enough"),
        [MOVE_OVERFLOW] = N_("the survivor space was full"),
        [MOVE_SELF_FORWARDED] = N_("there was no room for it"),
        [MOVE_COMPACTED] = N_("the heap was compacted"),
    };
    return text_format(_("GC(%u) %s → %s at age %u: %s"), move.collection, describe_space(vm, move.from),
                       describe_space(vm, move.to), move.age, _(reasons[move.reason]));
}

static void add_move_history(const Vm *vm, RowBuffer *buffer, ObjectView object) {
    if (object.object_id == NO_OBJECT_ID)
        return;
    SiteView site = inspect_site(vm, object.ref);
    if (site.method) {
        Opcode op = bytecode_decode(inspect_method(site.method).code.data, site.pc).op;
        bool allocates = code_allocates(op);
        int line = inspect_line(site.method, site.pc);
        const char *location = line >= 0 ? text_format(_("%s(), line %d"), describe_method(site.method), line)
                                         : text_format("%s(), PC %u", describe_method(site.method), site.pc);
        row_buffer_add_text(buffer, STYLE_PLAIN,
                            text_format(allocates ? _("Allocated in %s") : _("First held in %s"), location));
    }
    GcMove moves[MAX_MOVES];
    bool is_complete;
    size_t count = inspect_moves(vm, object.object_id, moves, MAX_MOVES, &is_complete);
    for (size_t i = 0; i < MIN(count, MAX_MOVES); i++)
        row_buffer_add_text(buffer, STYLE_PLAIN, describe_move(vm, moves[i]));
    if (!is_complete || count > MAX_MOVES)
        row_buffer_add_text(buffer, STYLE_QUIET, _("Not all of its moves are on record."));
}

/* ---- The panel ---- */

static void object_title(const Scene *scene, Line *title) {
    if (!scene_get_object(scene->view_state))
        return;
    ObjectView object = inspect_object(scene->run->vm, scene_get_object(scene->view_state));
    Line what = line_of(STYLE_TITLE, object_heading(scene->run->vm, object.ref));
    line_cut(&what, LONGEST_HEADING);
    if (object.object_id != NO_OBJECT_ID)
        line_format(title, style_of_space(scene->run->vm, object.space) | STYLE_BOLD, "#%u ", object.object_id);
    line_append(title, &what);
    line_format(title, STYLE_PLAIN, " · %s · ", text_format(_("%s bytes"), text_number(object.size)));
    line_format(title, style_of_space(scene->run->vm, object.space), "%s 0x%" G_GINT64_MODIFIER "x",
                describe_space(scene->run->vm, object.space), object.address);
}

static void fill_object(const Scene *scene, RowBuffer *buffer) {
    if (!scene_get_object(scene->view_state))
        return;
    ObjectView object = inspect_object(scene->run->vm, scene_get_object(scene->view_state));
    row_buffer_add_text(buffer, STYLE_PLAIN, describe_retaining_path(scene, object.ref, REACH_BUDGET));
    Table table = {scene, buffer, object,
                   .columns = buffer->height < 12 ? MAX(buffer->width / (buffer->width < 100 ? 19 : 26), 1) : 1};
    add_header(&table);
    (object.is_array ? add_elements : add_fields)(&table);
    add_move_history(scene->run->vm, buffer, object);
}

const Panel object_panel = {
    "object",
    object_title,
    fill_object,
    .help = N_("The selected object: the shortest path to it from a root, its bytes by their offsets, where it was "
               "made, and each time that a collection moved it."),
};
