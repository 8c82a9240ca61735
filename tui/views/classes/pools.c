/* The two constant pools of a class: the one in its file, and the run-time one that is made from it. */
#include "views/classes/classes.h"

#include "base/translate.h"
#include "debugger/describe.h"
#include "explain/class.h"
#include "views/frames/frames.h"

#define WIDE 60

const char *classes_entry_text(const Vm *vm, const Class *type, uint32_t index, bool is_expanded) {
    ConstantView constant = inspect_constant(vm, type, index);
    if (!constant.parts[0])
        return describe_constant(vm, type, index);
    const char *parts = constant.parts[1]
                            ? text_format("cp%u%ccp%u", constant.parts[0],
                                          constant.tag == CONSTANT_NAME_AND_TYPE ? ':' : '.', constant.parts[1])
                            : text_format("cp%u", constant.parts[0]);
    if (is_expanded && constant.tag == CONSTANT_NAME_AND_TYPE)
        return text_format("%s %s:%s", parts, constant.name, constant.descriptor);
    return is_expanded ? text_format("%s %s", parts, describe_constant(vm, type, index)) : parts;
}

/* The entry that is selected, or has just been resolved, or that the code is using. */
static uint32_t entry_in_play(const Scene *scene, const Class *type, bool *is_next) {
    Target selected = scene->view_state->selection.target;
    const EventRecord *resolved = step_trace_last(&scene->run->step_trace, EVENT_RESOLVE);
    uint32_t in_use = pool_entry_in_use(scene, type, is_next);
    uint32_t index = selected.kind == TARGET_CONSTANT && selected.type == type ? (uint32_t)selected.index
                     : resolved && resolved->event.resolve.type == type        ? resolved->event.resolve.index
                                                                               : in_use;
    *is_next &= index == in_use;
    return index;
}

typedef struct PoolEntry {
    const Class *type;
    uint32_t index;
    ConstantView constant;
    uint32_t in_play; /* of its pool */
    bool is_next;     /* the next instruction uses the entry in play */
} PoolEntry;

typedef void EntryWriter(const Scene *scene, Line *row, const PoolEntry *entry, int width);

/* A row for each entry of the subject's pool; `with_parts`, also for those that only other entries refer to. */
static void fill_pool(const Scene *scene, RowBuffer *buffer, bool with_parts, EntryWriter *write) {
    PoolEntry entry = {.type = classes_subject_for(scene, buffer)};
    if (!entry.type)
        return;
    entry.in_play = entry_in_play(scene, entry.type, &entry.is_next);
    uint32_t count = inspect_class(scene->run->vm, entry.type).constant_count;
    for (entry.index = 1; entry.index < count; entry.index++) {
        entry.constant = inspect_constant(scene->run->vm, entry.type, entry.index);
        ConstantTag tag = entry.constant.tag;
        if (tag == CONSTANT_NONE || (!with_parts && (tag == CONSTANT_UTF8 || tag == CONSTANT_NAME_AND_TYPE)))
            continue;
        Line *row = row_buffer_add_row(buffer);
        if (row)
            write(scene, row, &entry, buffer->width);
        row_buffer_add_region(buffer, (Target){TARGET_CONSTANT, .type = entry.type, .index = entry.index});
        if (entry.index == entry.in_play)
            row_buffer_set_anchor(buffer);
        if (entry.index == entry.in_play && with_parts)
            row_buffer_keep_together(buffer, buffer->count - 1, buffer->count + MIN(buffer->height - 2, 4));
    }
}

static void add_index(const Vm *vm, Line *row, const PoolEntry *entry) {
    line_format(row, STYLE_METASPACE, "%*u ", inspect_class(vm, entry->type).constant_count > 100 ? 3 : 2,
                entry->index);
}

/* ---- The class file's pool ---- */

static bool is_part_of(const Vm *vm, const Class *type, uint32_t whole, uint32_t index) {
    if (whole == 0 || whole == index)
        return whole == index;
    ConstantView constant = inspect_constant(vm, type, whole);
    return is_part_of(vm, type, constant.parts[0], index) || is_part_of(vm, type, constant.parts[1], index);
}

static void write_file_entry(const Scene *scene, Line *row, const PoolEntry *entry, int width) {
    const Vm *vm = scene->run->vm;
    bool is_highlighted = is_part_of(vm, entry->type, entry->in_play, entry->index);
    line_add(row, STYLE_KEY, entry->index == entry->in_play ? "▸" : is_highlighted ? "│" : " ");
    add_index(vm, row, entry);
    line_format(row, STYLE_QUIET, "%s ", entry->constant.tag_name);
    line_add(row, (is_highlighted ? STYLE_TITLE : STYLE_PLAIN) | style_of_constant(vm, entry->type, entry->index),
             classes_entry_text(vm, entry->type, entry->index, width >= WIDE));
}

static void fill_file_pool(const Scene *scene, RowBuffer *buffer) {
    fill_pool(scene, buffer, true, write_file_entry);
}

static void file_pool_title(const Scene *scene, Line *line) {
    (void)scene;
    line_add(line, STYLE_TITLE, _("Class-file pool"));
    line_format(line, STYLE_QUIET, " · %s", _("only names"));
}

const Panel file_pool_panel = {
    .name = "filepool",
    .title = file_pool_title,
    .fill = fill_file_pool,
    .help = N_("The constant pool as javac wrote it into the class file (JVMS 4.4). It never changes, and holds no "
               "address: only numbers, text (Utf8), and entries made of the indexes of other entries. The parts of the "
               "entry in use are marked with a bar."),
};

/* ---- The run-time pool ---- */

static Line entry_state(const Vm *vm, const ConstantView *constant) {
    Line line = {0};
    if (constant->state == CONSTANT_IS_SYMBOLIC)
        line_add(&line, STYLE_QUIET, _("symbolic"));
    else if (constant->state == CONSTANT_IS_FAILED)
        line_add(&line, STYLE_ERROR, _("failed"));
    else if (constant->object)
        describe_value(&line, vm, inspect_value(vm, 'L', (Slot){.ref = constant->object}));
    else if (constant->state == CONSTANT_IS_RESOLVED)
        line_format(&line, STYLE_GOOD, "→%s", explain_resolved_to(vm, constant));
    return line;
}

static void write_runtime_entry(const Scene *scene, Line *row, const PoolEntry *entry, int width) {
    const Vm *vm = scene->run->vm;
    bool changed = changed_constant(&scene->run->step_trace, entry->type, entry->index);
    bool is_next = entry->is_next && entry->index == entry->in_play;
    Line state = entry_state(scene->run->vm, &entry->constant);
    line_add(row, changed ? STYLE_CHANGED : STYLE_KEY, changed ? "*" : is_next ? "▶" : " ");
    add_index(vm, row, entry);
    line_add(row, (changed ? STYLE_CHANGED : STYLE_PLAIN) | style_of_constant(vm, entry->type, entry->index),
             describe_constant(vm, entry->type, entry->index));
    line_add_right(row, &state, width);
}

static void fill_runtime_pool(const Scene *scene, RowBuffer *buffer) {
    fill_pool(scene, buffer, false, write_runtime_entry);
}

static void runtime_pool_title(const Scene *scene, Line *line) {
    classes_title(scene, line, _("Run-time pool"));
    line_format(line, STYLE_QUIET, " · %s", describe_method_area(scene->run->vm));
}

const Panel runtime_pool_panel = {
    .name = "pool",
    .title = runtime_pool_title,
    .fill = fill_runtime_pool,
    .help = N_("Each loaded class has a run-time constant pool in the method area, made from its file's pool (JVMS "
               "5.1). An entry starts as a symbolic reference, a mere name. Resolving replaces it with a direct one: a "
               "class of some loader, the offset of a field, the slot or the code of a method, or a String from the "
               "string table. That is the specification (JVMS 5.4.3). It is HotSpot's choice to resolve an entry only "
               "when an instruction first needs it, so one on a path that is never taken stays symbolic."),
};
