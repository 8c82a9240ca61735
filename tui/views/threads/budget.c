/* The Stack budget panel: how much of the space for stacks the threads have reserved. */
#include "base/translate.h"
#include "views/threads/threads.h"

#define MAX_STACKS_DRAWN 512

bool budget_is_small(const Vm *vm) {
    SchedulerView scheduler = inspect_scheduler(vm);
    return scheduler.stack_budget / scheduler.usual_stack <= MAX_STACKS_DRAWN;
}

/* A part for each stack, in proportion, with neighbours told apart. */
static void add_stacks(const Vm *vm, Line *row, uint64_t budget, int width) {
    uint64_t reserved = 0;
    int index = 0;
    for (const Thread *thread = NULL; (thread = inspect_next_thread(vm, thread)); index++) {
        reserved += inspect_stack_size(thread);
        line_repeat(row, inspect_is_system_thread(thread) ? STYLE_QUIET : STYLE_STACK, index % 2 ? "▓" : "█",
                    1 + (int)((reserved * (uint64_t)width + budget - 1) / budget) - row->width);
    }
    line_repeat(row, STYLE_BORDER, "░", 1 + width - row->width);
}

static void fill_budget(const Scene *scene, RowBuffer *buffer) {
    SchedulerView scheduler = inspect_scheduler(scene->run->vm);
    uint64_t remaining_count = (scheduler.stack_budget - scheduler.stack_bytes) / scheduler.usual_stack;
    Line *row = row_buffer_add_row(buffer);
    if (row) {
        line_add(row, STYLE_PLAIN, " ");
        add_stacks(scene->run->vm, row, scheduler.stack_budget, buffer->width - 2);
    }
    row_buffer_add_text(
        buffer, remaining_count ? STYLE_PLAIN : STYLE_ERROR,
        text_format(_(" %s stacks, room for %s more"), text_number(scheduler.alive), text_number(remaining_count)));
    if (buffer->height > buffer->count)
        row_buffer_add_text(buffer, STYLE_QUIET,
                            text_format(_(" each takes -Xss, %s"), text_size(scheduler.usual_stack)));
}

static void title_budget(const Scene *scene, Line *line) {
    SchedulerView scheduler = inspect_scheduler(scene->run->vm);
    line_add(line, STYLE_STACK | STYLE_BOLD, _("Stack budget"));
    line_format(line, STYLE_QUIET, " · %s/%s", text_size(scheduler.stack_bytes), text_size(scheduler.stack_budget));
}

const Panel budget_panel = {
    .name = "budget",
    .title = title_budget,
    .fill = fill_budget,
    .help = N_("A thread reserves its whole stack when it starts, outside the heap (HotSpot's choice). If it cannot, "
               "start throws OutOfMemoryError (specification, JVMS 2.5.2), so a smaller -Xss lets more threads start. "
               "A real JVM meets the limits of its operating system; the one budget is this simulator's "
               "simplification. Set it with :restart -XX:StackBudget=16m. The JDK's own threads, in grey, count too."),
};
