/* The Roots panel: the user's variables and statics that hold objects, ticked off as a collection comes to them. */
#include "base/translate.h"
#include "debugger/describe.h"
#include "debugger/gc_trace.h"
#include "views/gc/gc.h"

const char *gc_range_name(const HeapSummary *summary, const ObjectRange *range) {
    for (const UserRoot *root = summary->roots; root < summary->roots + summary->root_count; root++) {
        if (root->object == range->first.ref && root->name)
            return root->name;
    }
    return NULL;
}

static bool is_source(const GcEvent *event, Target target) {
    const Root *root = &event->source.root;
    if (target.kind == TARGET_FIELD)
        return event->source.holder.is_class && inspect_source_field(&event->source) == target.field;
    return root->frame == target.frame && root->index == target.index &&
           root->kind == (target.kind == TARGET_LOCAL ? ROOT_LOCAL : ROOT_OPERAND);
}

/* A static lies in a Class object, so it is come to when that object, or its card, is scanned. */
static bool is_visited(const CollectionView *collection, Target target) {
    if (!collection->record || collection->phase == GC_PHASE_START)
        return false;
    for (uint32_t i = 0; i < collection->event_count; i++) {
        if (is_source(&collection->events[i], target))
            return true;
    }
    if (collection->record->is_full)
        return collection->phase > GC_PHASE_MARK;
    return collection->phase > (target.kind == TARGET_FIELD ? GC_PHASE_FIELDS : GC_PHASE_ROOTS);
}

static const char *name_of(const Vm *vm, Target target, int available_width) {
    if (target.kind == TARGET_FIELD) {
        FieldView field = inspect_field(target.field);
        const char *name = text_format("%s.%s", describe_class(field.owner), field.name);
        return text_width(name) <= available_width ? name : text_format(".%s", field.name);
    }
    if (target.kind == TARGET_OPERAND)
        return text_format(_("operand %d"), (int)target.index);
    const char *name = target_get_variable_name(vm, target);
    return name ? name : text_format(_("slot %d"), (int)target.index);
}

static void add_heading(const Vm *vm, RowBuffer *buffer, const UserRoot *root, bool names_thread) {
    Line *row = row_buffer_add_row(buffer);
    if (!row)
        return;
    if (names_thread)
        line_format(row, STYLE_QUIET, " %s:", describe_thread(vm, root->thread));
    const Method *method = inspect_frame(vm, root->target.frame).method;
    bool has_capacity = row->width + text_width(describe_method(method)) + 3 <= buffer->width;
    line_format(row, STYLE_STACK, " %s()", has_capacity ? describe_method(method) : inspect_method(method).name);
}

static void fill(const Scene *scene, RowBuffer *buffer) {
    const Vm *vm = scene->run->vm;
    const HeapSummary *summary = heap_summary_get(scene->run);
    CollectionView collection = inspect_collection(vm);
    const GcEvent *event = gc_trace_get_latest_event(scene->run->vm);
    for (const UserRoot *root = summary->roots; root < summary->roots + summary->root_count; root++) {
        if (root->thread && (root == summary->roots || root->target.handle != root[-1].target.handle))
            add_heading(vm, buffer, root, root->thread != summary->roots->thread);
        bool is_current = event && is_source(event, root->target);
        Line *row = row_buffer_add_row(buffer);
        if (row) {
            line_add(row, is_current ? STYLE_CHANGED : STYLE_GOOD,
                     is_current                              ? "▶"
                     : is_visited(&collection, root->target) ? "✓"
                                                             : " ");

            Line value = {0};
            describe_value(&value, vm, target_value(vm, root->target));
            line_cut(&value, buffer->width / 2);
            line_format(row, is_current ? STYLE_CHANGED : STYLE_PLAIN, " %s",
                        name_of(vm, root->target, buffer->width - value.width - 4));
            line_add_right(row, &value, buffer->width - 1);
        }
        row_buffer_add_region(buffer, root->target);
        if (is_current)
            row_buffer_set_anchor(buffer);
    }
    if (summary->has_more_roots)
        row_buffer_add_text(buffer, STYLE_QUIET, _(" … and more"));
    else if (!summary->root_count)
        row_buffer_add_text(buffer, STYLE_QUIET, _(" None of yours."));
}

static void title(const Scene *scene, Line *line) {
    (void)scene;
    line_add(line, STYLE_TITLE, _("Roots"));
}

const Panel roots_panel = {
    .name = "roots",
    .title = title,
    .fill = fill,
    .help =
        N_("Where a collection starts: the references in your frames and statics. The JDK's own are left out. A slot "
           "whose variable is out of scope can still be a root. Statics lie in a Class object on the heap, so the "
           "collector comes to them through that object, or through its card if it is in Old."),
};
