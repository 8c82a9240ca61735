/* The Ages panel: how many bytes have survived how many collections. */
#include "base/translate.h"
#include "debugger/describe.h"
#include "debugger/gc_trace.h"
#include "views/gc/gc.h"

static void ages_title(const Scene *scene, Line *line) {
    line_add(line, STYLE_TITLE, _("Ages"));
    line_format(line, STYLE_QUIET, _(" · threshold %u"), inspect_generations(scene->run->vm).threshold);
}

static void add_age_sum(RowBuffer *buffer, const GenerationsView *generations) {
    uint64_t total = 0, target = generations->desired_survivor_size;
    for (uint32_t age = 1; age < GC_AGES; age++)
        total += generations->ages[age];
    Line *row = row_buffer_add_row(buffer);
    if (row && total > target)
        line_format(row, STYLE_WARNING, _(" %s > target %s"), text_size(total), text_size(target));
    else if (row)
        line_format(row, STYLE_QUIET, _(" %s of target %s"), total ? text_size(total) : "0", text_size(target));
    row_buffer_pin(buffer);
}

static void ages_fill(const Scene *scene, RowBuffer *buffer) {
    GenerationsView generations = inspect_generations(scene->run->vm);
    const GcEvent *event = gc_trace_get_latest_event(scene->run->vm);
    /* While the table is being filled, the threshold that will apply to it is not known. */
    bool is_settled = !event || event->kind == GC_BEGIN || event->kind == GC_THRESHOLD || event->kind == GC_END;
    uint64_t capacity = inspect_space(scene->run->vm, inspect_find_space(scene->run->vm, SPACE_KIND_SURVIVOR)).capacity;
    add_age_sum(buffer, &generations);
    for (uint32_t age = 1; age < GC_AGES; age++) {
        uint64_t bytes = generations.ages[age];
        Line *row = bytes ? row_buffer_add_row(buffer) : NULL;
        if (!row)
            continue;
        line_format(row, STYLE_PLAIN, "%3u ", age);
        line_add_bar(row, STYLE_SURVIVOR, bytes, capacity, MAX(buffer->width - 18, 1));
        line_format(row, STYLE_PLAIN, " %5s", text_size(bytes));
        if (is_settled && age >= generations.threshold)
            line_format(row, STYLE_OLD, " →%s", describe_space_of_kind(scene->run->vm, SPACE_KIND_OLD));
    }
}

const Panel ages_panel = {
    .name = "ages",
    .title = ages_title,
    .fill = ages_fill,
    .help =
        N_("How many bytes have survived how many young collections. An object whose age has reached the threshold is "
           "promoted by the next one. When the survivors take more than the target (-XX:TargetSurvivorRatio), the "
           "threshold falls; it is never above -XX:MaxTenuringThreshold."),
};
