#include "debugger/window/timeline_bar.h"

#include "base/translate.h"
#include "debugger/session.h"

#define MIN_SPAN 50
#define SPAN_COLUMNS 8 /* the end mark, the step at the right end, and a space */

typedef struct BarCell {
    const char *sign; /* NULL where there is no mark */
    Style style;
    uint64_t position_index;
} BarCell;

typedef struct Bar {
    int width;
    uint64_t span; /* the step at its right end */
    uint64_t known_steps, known_position_index;
    bool is_complete;
    BarCell *cells;
} Bar;

static int column_of(const Bar *bar, uint64_t step) {
    return (int)((double)MIN(step, bar->span) / (double)bar->span * (bar->width - 1) + 0.5);
}

/* 50, 100, 200, 500, 1,000 and so on, so that the scale seldom changes. */
static uint64_t round_span(uint64_t steps) {
    uint64_t span = MIN_SPAN;
    for (int i = 0; span <= steps; i++)
        span = i % 3 == 2 ? span / 2 * 5 : span * 2;
    return span;
}

static void add_marks(const Run *run, Bar *bar, MarkKind kind, const char *sign, Style style) {
    TimelineMarks marks = timeline_marks(run->timeline, kind);
    for (size_t i = marks.count; i-- > 0;)
        if (marks.items[i].position_index <= bar->known_position_index && marks.items[i].steps > 0)
            bar->cells[column_of(bar, marks.items[i].steps - 1)] =
                (BarCell){sign, style, marks.items[i].position_index};
}

/* The JDK whose class library runs, the collector, and the method area's model unless it is that JDK's own. */
static Line describe_configuration(const Run *run) {
    Line line =
        line_of(STYLE_QUIET, text_format("JDK %d · %s", inspect_jdk_version(run->vm), inspect_collector_name(run->vm)));
    MethodAreaModel model = run->options.vm.model;
    if (model != MODEL_JDK8) {
        line_add(&line, STYLE_QUIET, " · ");
        line_format(&line, STYLE_METASPACE, _("JDK %d model"), model == MODEL_JDK6 ? 6 : 7);
    }
    return line;
}

static Bar make_bar(const Session *session) {
    Position position = session->run.position;
    Bar bar = {.width = MAX(display_area().width - SPAN_COLUMNS - describe_configuration(&session->run).width - 2, 1),
               .known_steps = (uint64_t)MAX(position.name.step, 0),
               .known_position_index = position.position_index,
               .is_complete = position.stop == VM_EXITED};
    if (session->playback.shows_future && session->playback.horizon.position_index > position.position_index) {
        /* The run may have been given another future since. */
        TimelineExtent extent = timeline_extent(session->run.timeline);
        bar.known_steps = MIN((uint64_t)MAX(session->playback.horizon.name.step, 0), extent.furthest.steps);
        bar.known_position_index = session->playback.horizon.position_index;
        bar.is_complete = extent.is_complete && bar.known_steps == extent.furthest.steps;
    }
    bar.span = bar.is_complete ? MAX(bar.known_steps, 1) : round_span(bar.known_steps);
    bar.cells = text_alloc((size_t)bar.width * sizeof(BarCell));
    add_marks(&session->run, &bar, MARK_SWITCH, "┆", STYLE_STACK);
    add_marks(&session->run, &bar, MARK_COLLECTION, "▲", STYLE_EDEN);
    add_marks(&session->run, &bar, MARK_EXCEPTION, "✗", STYLE_ERROR);
    for (guint i = 0; i < session->markers.bookmarks->len; i++) {
        Position marked = g_array_index(session->markers.bookmarks, Bookmark, i).position;
        uint64_t step = (uint64_t)MAX(marked.name.step, 0);
        if (step <= bar.span)
            bar.cells[column_of(&bar, step)] = (BarCell){"◆", STYLE_WARNING, marked.position_index};
    }
    return bar;
}

static const char *span_text(uint64_t span) {
    const char *unit = "kMGT";
    if (span < 100000)
        return text_number(span);
    for (span /= 1000; span >= 1000 && unit[1]; span /= 1000)
        unit++;
    return text_format("%s%c", text_number(span), *unit);
}

void timeline_bar_draw(const Session *session, int row) {
    Bar bar = make_bar(session);
    int here = column_of(&bar, (uint64_t)MAX(session->run.position.name.step, 0));
    Line line = line_of(STYLE_PLAIN, " ");
    for (int x = 0; x < bar.width; x++) {
        if (x == here)
            line_add(&line, STYLE_FOCUS, "●");
        else if (bar.cells[x].sign)
            line_add(&line, bar.cells[x].style, bar.cells[x].sign);
        else if (x < here)
            line_add(&line, STYLE_FOCUS, "━");
        else
            line_add(&line, STYLE_BORDER, x <= column_of(&bar, bar.known_steps) ? "─" : "┄");
    }
    line_format(&line, STYLE_QUIET, "%s%s", bar.is_complete ? "┤" : " ", span_text(bar.span));
    Line configuration = describe_configuration(&session->run);
    line_add_right(&line, &configuration, display_area().width - 1);
    display_line(0, row, display_area().width, &line);
}

void timeline_bar_click(Session *session, int x) {
    Bar bar = make_bar(session);
    int column = CLAMP(x - 1, 0, bar.width - 1);
    if (bar.cells[column].sign)
        session_goto_position_index(session, bar.cells[column].position_index);
    else
        session_goto(session, (PositionName){(int64_t)((double)bar.span * column / MAX(bar.width - 1, 1) + 0.5), 0});
}
