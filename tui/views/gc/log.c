/* The GC log panel: each collection so far, and the steps of the one under way. */
#include "base/translate.h"
#include "debugger/gc_trace.h"
#include "explain/gc.h"
#include "views/gc/gc.h"

#define COLUMNS_FOR_CAUSE 70
#define ROWS_FOR_TRANSCRIPT 5

uint32_t gc_first_record(const Vm *vm, const GenerationsView *generations) {
    uint32_t id = generations->young_collections + generations->full_collections;
    while (id > generations->boot_collections && inspect_gc_record(vm, id - 1))
        id--;
    return id;
}

const char *gc_failure_name(GcOutcome outcome) {
    return outcome == GC_SKIPPED ? _("not safe") : _("promotion failed");
}

static void add_pause(Line *row, const GcRecord *record, int width) {
    line_format(row, STYLE_QUIET, " GC(%u) ", record->id);
    line_add(row, record->is_full ? STYLE_OLD : STYLE_EDEN, record->is_full ? "Pause Full " : "Pause Young");
    if (width >= COLUMNS_FOR_CAUSE)
        line_format(row, STYLE_QUIET, " (%s)", gc_cause_name(record->cause));
    line_format(row, STYLE_PLAIN, " %s->", text_size(record->heap_before));
}

static void add_record(Line *row, const GcRecord *record, int width) {
    add_pause(row, record, width);
    line_format(row, STYLE_PLAIN, "%s(%s)", text_size(record->heap_after), text_size(record->heap_capacity));
    if (record->outcome != GC_COMPLETED)
        line_add_remark(row, STYLE_WARNING, gc_failure_name(record->outcome), width);
    else if (record->promoted)
        line_add_remark(row, STYLE_QUIET, text_format(_("%s to Old"), text_size(record->promoted)), width);
    else if (record->is_full && width < COLUMNS_FOR_CAUSE)
        line_add_remark(row, STYLE_QUIET, gc_cause_name(record->cause), width);
}

static void add_unfinished(const Run *run, RowBuffer *buffer) {
    CollectionView collection = inspect_collection(run->vm);
    Line *row = row_buffer_add_row(buffer);
    if (!row)
        return;
    add_pause(row, collection.record, buffer->width);
    line_add(row, STYLE_PLAIN, "…");
    line_add_remark(row, STYLE_QUIET, text_format(_("step %u of %u"), collection.event_count, run->gc_trace->count),
                    buffer->width);
}

/* The events of the collection under way, up to the one that the screen explains. */
static void add_transcript(const Vm *vm, RowBuffer *buffer) {
    CollectionView collection = inspect_collection(vm);
    for (const GcEvent *event = collection.events; event + 1 < collection.events + collection.event_count; event++) {
        Line line = line_of(STYLE_QUIET, " · ");
        Lines lines = {0};
        line_add_marked(&line, STYLE_QUIET, STYLE_PLAIN, explain_gc_done(vm, event));
        lines_wrap(&lines, &line, buffer->width, 3);
        row_buffer_add_lines(buffer, &lines);
        row_buffer_add_region(buffer,
                              (Target){TARGET_POSITION_INDEX, .variant = 1, .index = (int64_t)event->position_index});
    }
}

static void log_fill(const Scene *scene, RowBuffer *buffer) {
    GenerationsView generations = inspect_generations(scene->run->vm);
    uint32_t first = gc_first_record(scene->run->vm, &generations);
    if (first > generations.boot_collections)
        row_buffer_add_text(buffer, STYLE_QUIET,
                            text_format(_(" … %s earlier"), text_number(first - generations.boot_collections)));
    const GcRecord *record;
    for (uint32_t id = first; (record = inspect_gc_record(scene->run->vm, id)); id++) {
        Line *row = row_buffer_add_row(buffer);
        if (row)
            add_record(row, record, buffer->width);
        row_buffer_add_region(buffer, (Target){TARGET_POSITION_INDEX, .index = (int64_t)record->position_index});
    }
    const GcEvent *event = gc_trace_get_latest_event(scene->run->vm);
    if (event && event->kind != GC_END)
        add_unfinished(scene->run, buffer);
    if (event && buffer->height >= ROWS_FOR_TRANSCRIPT)
        add_transcript(scene->run->vm, buffer);
    if (!buffer->count)
        row_buffer_add_text(buffer, STYLE_QUIET, _(" No collection yet."));
    row_buffer_set_anchor(buffer);
    row_buffer_keep_together(buffer, MAX(buffer->count - buffer->height, 0), buffer->count - 1);
}

static void log_title(const Scene *scene, Line *line) {
    GenerationsView generations = inspect_generations(scene->run->vm);
    line_add(line, STYLE_TITLE, _("GC log"));
    line_format(line, STYLE_QUIET, _(" · %u young, %u full"), generations.young_collections,
                generations.full_collections);
}

const Panel gc_log_panel = {
    .name = "log",
    .title = log_title,
    .fill = log_fill,
    .help =
        N_("Each collection so far, much as -Xlog:gc prints it: the heap before, after, and its capacity. Where there "
           "is room, the steps of the collection under way follow. Enter on a line goes back to it."),
};
