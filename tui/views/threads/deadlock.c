/* The Deadlock panel: the wait-for cycle of threads, each of which waits for what the next one holds. */
#include "base/translate.h"
#include "debugger/describe.h"
#include "explain/threads.h"
#include "views/threads/threads.h"

#define SQUARE_ROWS 3
#define WIDEST_SQUARE 64

const Thread *deadlock_shown(const Scene *scene) {
    ThreadList list = threads_nearby(threads_listed(scene));
    for (int i = 0; i < list.count; i++)
        if (inspect_is_deadlocked(scene->run->vm, list.items[i]))
            return list.items[i];
    return NULL;
}

static const Thread *get_next_in_cycle(const Vm *vm, const Thread *thread) {
    return inspect_dependence(vm, thread).on;
}

int deadlock_rows(const Vm *vm, const Thread *thread) {
    return threads_get_cycle_length(vm, thread) == 2 ? SQUARE_ROWS : threads_get_cycle_length(vm, thread);
}

static const char *awaited_name(const Vm *vm, const Thread *thread) {
    DependenceView dependence = inspect_dependence(vm, thread);
    if (dependence.kind == DEPENDS_FOR_END)
        return text_format(_("the end of %s"), describe_thread(vm, dependence.on));
    return dependence.type ? text_format(_("init of %s"), describe_class(dependence.type))
                           : threads_object_name(vm, dependence.object);
}

static const char *held_by(const Vm *vm, const Thread *thread) {
    return inspect_dependence(vm, thread).kind == DEPENDS_FOR_END ? _("is up to") : _("held by");
}

/* Fills the row up to column `end` with an arrow that has a word in its middle. */
static void add_arrow(Line *row, const char *word, int end, bool leftwards) {
    int shaft = MAX(end - row->width - text_width(word) - 5, 2);
    line_add(row, STYLE_ERROR, leftwards ? " ◀" : " ");
    line_repeat(row, STYLE_ERROR, "─", shaft / 2);
    line_format(row, STYLE_PLAIN, " %s ", word);
    line_repeat(row, STYLE_ERROR, "─", shaft - shaft / 2);
    line_add(row, STYLE_ERROR, leftwards ? " " : "▶ ");
}

static void add_corner(Line *row, Style style, const char *text, int end) {
    line_pad(row, end - text_width(text));
    line_add(row, style, text);
}

static void add_square(const Vm *vm, RowBuffer *buffer, const Thread *first) {
    const Thread *second = get_next_in_cycle(vm, first);
    int width = MIN(buffer->width, WIDEST_SQUARE), margin = (buffer->width - width) / 2;
    int left = margin +
               MAX(MAX(text_width(describe_thread(vm, first)), text_width(awaited_name(vm, second))),
                   text_width(held_by(vm, second)) + 2) +
               1;
    int right = MAX(margin + width * 2 / 3, left + text_width(_("wants")) + 8);
    Line rows[SQUARE_ROWS] = {{0}};
    add_corner(&rows[0], STYLE_TITLE, describe_thread(vm, first), left);
    add_arrow(&rows[0], _("wants"), right - 1, false);
    line_add(&rows[0], STYLE_WARNING, awaited_name(vm, first));
    add_corner(&rows[1], STYLE_PLAIN, held_by(vm, second), left - 2);
    line_add(&rows[1], STYLE_ERROR, " ▲");
    line_pad(&rows[1], right - 1);
    line_add(&rows[1], STYLE_ERROR, "▼ ");
    line_add(&rows[1], STYLE_PLAIN, held_by(vm, first));
    add_corner(&rows[2], STYLE_WARNING, awaited_name(vm, second), left);
    add_arrow(&rows[2], _("wants"), right - 1, true);
    line_add(&rows[2], STYLE_TITLE, describe_thread(vm, second));
    row_buffer_add_lines(buffer, &(Lines){rows, SQUARE_ROWS, SQUARE_ROWS});
}

static void add_wait_for_cycle(const Vm *vm, RowBuffer *buffer, const Thread *first, int size) {
    int names = 0, things = 0;
    const Thread *at = first;
    for (int i = 0; i < size; i++, at = get_next_in_cycle(vm, at)) {
        names = MAX(names, text_width(describe_thread(vm, at)));
        things = MAX(things, text_width(awaited_name(vm, at)));
    }
    for (int i = 0; i < size; i++, at = get_next_in_cycle(vm, at)) {
        Line *row = row_buffer_add_row(buffer);
        if (!row)
            continue;
        line_add(row, STYLE_ERROR, size == 1 ? "  ▶ " : i == 0 ? " ┌▶ " : i == size - 1 ? " └─ " : " │  ");
        line_add(row, STYLE_TITLE, describe_thread(vm, at));
        line_pad(row, 4 + names);
        add_arrow(row, _("wants"), 0, false);
        int end = row->width + things;
        line_add(row, STYLE_WARNING, awaited_name(vm, at));
        line_pad(row, end);
        add_arrow(row, held_by(vm, at), 0, false);
        line_add(row, STYLE_TITLE, describe_thread(vm, get_next_in_cycle(vm, at)));
    }
}

static void fill(const Scene *scene, RowBuffer *buffer) {
    const Thread *first = deadlock_shown(scene);
    int size = first ? threads_get_cycle_length(scene->run->vm, first) : 0;
    if (size == 2 && buffer->height >= SQUARE_ROWS)
        add_square(scene->run->vm, buffer, first);
    else
        add_wait_for_cycle(scene->run->vm, buffer, first, size);
}

static void title(const Scene *scene, Line *line) {
    (void)scene;
    line_add(line, STYLE_ERROR | STYLE_BOLD, _("Deadlock"));
    line_format(line, STYLE_QUIET, " · %s", _("each waits for the next, so none can go on"));
}

const Panel deadlock_panel = {
    .name = "deadlock",
    .title = title,
    .fill = fill,
    .help = N_("A ring of threads, each waiting with no time limit for a monitor, a lock, a class or the end of the "
               "next. The language neither prevents nor detects this (specification, JLS 17.1), and java would hang. "
               "HotSpot's jstack reports rings of monitors and locks, but none through class initialisation or join. "
               "Finding those too is this simulator's own. Go back, and choose another thread with t."),
};
