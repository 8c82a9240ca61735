/* One thread's column: its state and PC above, its frames in the middle, and its locks and stack use below. */
#include "base/translate.h"
#include "debugger/describe.h"
#include "explain/threads.h"
#include "jvmscope/inspect_native.h"
#include "views/frames/frames.h"
#include "views/threads/threads.h"

#define HEADING_ROWS 2
#define SHORTEST_NAME 8
#define MAX_LOOKED_AT 64

/* How much is said of the frames. The fullest that fits is taken. */
typedef enum Detail { DETAIL_ALL, DETAIL_TOP_LOCALS, DETAIL_TOP_OPERANDS, DETAIL_NO_BASE, DETAIL_NAMES } Detail;

typedef struct Column {
    const Scene *scene;
    const Vm *vm;
    const Thread *thread;
    ThreadView view;
    int width;
    ColumnRow *rows;
    int count, capacity;
} Column;

static Line *add_row(Column *column, Target target) {
    column->rows = text_grow(column->rows, column->count, &column->capacity, sizeof(ColumnRow));
    column->rows[column->count] = (ColumnRow){.target = target};
    return &column->rows[column->count++].line;
}

/* ---- Above ---- */

static bool is_running(const Column *column) {
    return column->thread == inspect_current_thread(column->vm) && column->view.waiting == WAIT_NONE &&
           column->scene->run->position.stop != VM_EXITED;
}

static Style state_style(const char *state) {
    return g_str_equal(state, "RUNNABLE") ? STYLE_GOOD : g_str_equal(state, "BLOCKED") ? STYLE_ERROR : STYLE_WARNING;
}

/* A long name loses its start, since the threads of a pool differ at the end. */
static void add_name(Column *column) {
    Line *row = add_row(column, (Target){TARGET_THREAD, .thread = column->thread});
    Line name = line_of(STYLE_TITLE, describe_thread(column->vm, column->thread));
    Line state = line_of(state_style(inspect_thread_state(column->thread)), inspect_thread_state(column->thread));
    line_cut(&state, MAX(column->width - 2 - MIN(name.width, SHORTEST_NAME), 1));
    int available = column->width - 2 - state.width;
    line_add(row, STYLE_TITLE, is_running(column) ? "▶" : " ");
    if (name.width > available) {
        line_add(row, STYLE_TITLE, "…");
        name = line_from(&name, name.width - available + 1);
    }
    line_append(row, &name);
    if (column->view.is_daemon && row->width + text_width(_("daemon")) <= available)
        line_format(row, STYLE_QUIET, " %s", _("daemon"));
    line_add_right(row, &state, column->width);
    if (is_running(column))
        line_restyle(row, 0, STYLE_CURRENT);
}

void threads_add_pc(Line *line, const Vm *vm, const Frame *top) {
    FrameView view = top ? inspect_frame(vm, top) : (FrameView){0};
    if (!top || view.is_native) {
        line_add(line, top ? STYLE_NATIVE : STYLE_QUIET, top ? _("undefined") : C_("pc", "none"));
        return;
    }
    line_format(line, STYLE_BOLD, "%u ", view.pc);
    line_add(line, STYLE_PLAIN, opcode_info(bytecode_decode(inspect_method(view.method).code.data, view.pc).op)->name);
}

static void add_pc(Column *column) {
    Line *row = add_row(column, (Target){0});
    line_add(row, STYLE_STACK | STYLE_BOLD, " PC ");
    threads_add_pc(row, column->vm, threads_top_frame(column->vm, column->thread));
}

/* ---- The frames ---- */

static void add_operands(Column *column, const Frame *frame, FrameView view) {
    uint32_t fresh = changed_operands(&column->scene->run->step_trace, column->vm, frame);
    Line operands = {0}, *row = add_row(column, (Target){0});
    for (uint32_t operand_index = 0; operand_index < view.operand_count;) {
        Value value = inspect_operand(column->vm, frame, operand_index);
        line_add(&operands, STYLE_BORDER, "[");
        if (operand_index >= fresh)
            frames_add_sign(&operands, true);
        frames_add_value(&operands, column->vm, value, operand_index >= fresh);
        line_add(&operands, STYLE_BORDER, "]");
        operand_index += value_width(value);
    }
    line_add(row, STYLE_STACK, "▐  ");
    if (row->width + text_width(_("operands")) + 1 + operands.width <= column->width)
        line_format(row, STYLE_QUIET, "%s ", _("operands"));
    line_append(row, &operands);
    if (view.operand_count == 0)
        line_add(row, STYLE_QUIET, "·");
}

static void add_locals(Column *column, const Frame *frame, FrameView view) {
    Line *row = NULL;
    for (uint32_t slot = 0; slot < view.local_count; slot++) {
        LocalView local = inspect_local(column->vm, frame, slot);
        if (local.value.kind == KIND_UNSET || (!local.name && inspect_variable(view.method, 0, view.pc).name))
            continue;
        bool changed = changed_local(&column->scene->run->step_trace, column->vm, frame, slot);
        Line item = {0};
        line_add(&item, STYLE_CHANGED, changed ? " *" : " ");
        line_format(&item, STYLE_QUIET, local.value.kind == KIND_REFERENCE && local.value.slot.ref ? "%s" : "%s=",
                    local.name ? local.name : text_format("%u", slot));
        frames_add_value(&item, column->vm, local.value, changed);
        if (!row || row->width + item.width > column->width)
            line_add(row = add_row(column, (Target){0}), STYLE_STACK, "▐ ");
        line_append(row, &item);
    }
}

/* The C function lies on top of the native method that called it. */
static void add_native(Column *column, const Frame *frame, FrameView view) {
    NativeCallView call = inspect_native_call(column->vm, frame);
    if (call.is_running) {
        Line *row = add_row(column, (Target){0});
        line_format(row, STYLE_NATIVE, "▐C %s", call.symbol ? call.symbol : _("(registered)"));
        if (call.function)
            line_add_remark(row, STYLE_QUIET, call.function, column->width);
    }
    Line *row = add_row(column, (Target){TARGET_FRAME, .frame = frame});
    Line mark = line_of(STYLE_NATIVE, "native");
    line_format(row, STYLE_NATIVE, "▐%s", describe_method(view.method));
    if (column->width >= 22)
        line_add_right(row, &mark, column->width);
}

static void add_frame(Column *column, const Frame *frame, bool with_operands, bool with_locals) {
    FrameView view = inspect_frame(column->vm, frame);
    if (view.is_native) {
        add_native(column, frame, view);
        return;
    }
    Line *row = add_row(column, (Target){TARGET_FRAME, .frame = frame});
    line_add(row, STYLE_STACK, "▐");
    line_add(row, STYLE_TITLE, describe_method(view.method));
    if (inspect_line(view.method, view.pc) >= 0)
        line_add_remark(row, STYLE_QUIET, text_format(_("line %d"), inspect_line(view.method, view.pc)), column->width);
    if (with_operands)
        add_operands(column, frame, view);
    if (with_locals)
        add_locals(column, frame, view);
}

/* Folds the JDK's Java frames from this one down into one row, and returns the frame after them. */
static const Frame *add_run(Column *column, const Frame *frame, Detail detail) {
    const Frame *first = frame, *outermost = frame;
    FrameView view;
    for (; frame; frame = view.caller) {
        view = inspect_frame(column->vm, frame);
        if (!view.is_hidden && (view.is_user || view.is_native))
            break;
        outermost = view.is_hidden ? outermost : frame;
    }
    if (!frame && detail >= DETAIL_NO_BASE && column->count > 0)
        return NULL;
    Line *row = add_row(column, (Target){TARGET_FRAME, .frame = first});
    line_add(row, STYLE_STACK, "▐");
    line_add(row, STYLE_QUIET, describe_method(inspect_frame(column->vm, outermost).method));
    line_add_remark(row, STYLE_QUIET, "JDK", column->width);
    return frame;
}

/* Returns whether they all fit `available`. With DETAIL_NAMES it ends in a count of those that do not. */
static bool add_frames(Column *column, int available, Detail detail) {
    const Frame *top_user = inspect_user_frame(column->thread);
    int count_before = 0;
    uint32_t depth_before = 0;
    for (const Frame *frame = column->view.top; frame && column->count <= available;) {
        FrameView view = inspect_frame(column->vm, frame);
        if (!view.is_hidden && column->count < available) {
            count_before = column->count;
            depth_before = view.depth;
        }
        if (!view.is_hidden && !view.is_user && !view.is_native) {
            frame = add_run(column, frame, detail);
            continue;
        }
        bool is_top = frame == top_user && frame == threads_top_frame(column->vm, column->thread);
        if (!view.is_hidden)
            add_frame(column, frame, is_top && detail < DETAIL_NAMES,
                      detail == DETAIL_ALL || (frame == top_user && detail == DETAIL_TOP_LOCALS));
        frame = view.caller;
    }
    if (column->count <= available || detail < DETAIL_NAMES)
        return column->count <= available;
    column->count = count_before;
    line_format(add_row(column, (Target){0}), STYLE_WARNING, P_(" ⋮ %s more frame", " ⋮ %s more frames", depth_before),
                text_number(depth_before));
    return false;
}

/* Where not even the names fit, the user's own top frame says more than the JDK's above it. */
static Column frames_within(const Column *whole, int available) {
    Column column = *whole;
    const Frame *user = inspect_user_frame(column.thread);
    if (available > 0 && !threads_top_frame(column.vm, column.thread)) {
        line_format(add_row(&column, (Target){0}), STYLE_QUIET, " %s", _("no frames"));
        return column;
    }
    for (Detail detail = DETAIL_ALL; available > 0 && detail <= DETAIL_NAMES; detail++) {
        column.count = 0;
        if (add_frames(&column, available, detail))
            return column;
    }
    bool shows_user = !user;
    for (int i = 0; i < column.count; i++)
        shows_user |= column.rows[i].target.frame == user;
    if (available > 0 && !shows_user) {
        column.count = available - 1;
        add_frame(&column, user, false, false);
        column.rows[available - 1] = column.rows[column.count - 1];
        column.count = available;
    }
    return column;
}

/* ---- Below ---- */

static void add_held(Column *column, const char *text, Target target, int limit) {
    if (column->count < limit)
        line_format(add_row(column, target), STYLE_GOOD, " %s", text);
    else if (limit > 0 && !g_str_has_suffix(line_text(&column->rows[limit - 1].line), "…"))
        line_add(&column->rows[limit - 1].line, STYLE_GOOD, ", …");
}

static void add_lock(Column *column, Ref object, uint32_t entries, uint32_t variant, int limit) {
    const char *text = text_format(_("holds %s"), threads_object_name(column->vm, object));
    add_held(column, entries > 1 ? text_format("%s ×%u", text, entries) : text,
             (Target){TARGET_OBJECT, variant, .object = object}, limit);
}

static void add_locks(Column *column, int limit) {
    uint32_t count = MIN(column->view.lock_count, MAX_LOOKED_AT);
    for (uint32_t i = 0; i < count; i++) {
        Ref object = inspect_thread_lock(column->vm, column->thread, i);
        uint32_t entries = 0, earlier = 0;
        for (uint32_t j = 0; j < column->view.lock_count; j++) {
            entries += inspect_thread_lock(column->vm, column->thread, j) == object;
            earlier += j < i && inspect_thread_lock(column->vm, column->thread, j) == object;
        }
        if (!earlier)
            add_lock(column, object, entries, column->view.id, limit);
    }
    for (const Ref *lock = threads_held_locks(column->scene->run); *lock; lock++) {
        if (inspect_lock_owner(column->vm, *lock) == column->thread)
            add_lock(column, *lock, inspect_lock_entries(column->vm, *lock), ~column->view.id, limit);
    }
    for (const Frame *frame = column->view.top; frame; frame = inspect_frame(column->vm, frame).caller) {
        const Class *type = inspect_initialized_by(column->vm, frame);
        if (type)
            add_held(column, text_format(_("holds init of %s"), describe_class(type)),
                     (Target){TARGET_CLASS, column->view.id, .type = type}, limit);
    }
}

static void add_stack_use(Column *column) {
    Line *row = add_row(column, (Target){0});
    Line statistics = line_of(STYLE_PLAIN, text_size(column->view.stack_used));
    line_format(&statistics, STYLE_QUIET, "/%s", text_size(column->view.stack_size));
    line_format(row, STYLE_QUIET, " %s ", C_("use", "stack"));
    line_add_bar(row, STYLE_STACK, column->view.stack_used, column->view.stack_size, column->width - row->width - 11);
    line_add_right(row, &statistics, column->width);
}

static Column footer_within(const Column *whole, int available) {
    Column column = *whole;
    const char *wait = threads_wait_text(column.vm, column.thread);
    bool has_bar = available >= 5;
    add_locks(&column, MAX(MIN(available - has_bar - (wait != NULL) - 1, MAX(available / 3, 2)), 1));
    if (wait)
        line_format(add_row(&column, (Target){0}),
                    inspect_is_deadlocked(column.vm, column.thread) ? STYLE_ERROR : STYLE_WARNING, " %s", wait);
    if (has_bar)
        add_stack_use(&column);
    return column;
}

ColumnRow *threads_column(const Scene *scene, const Thread *thread, int width, int height) {
    const Column empty = {scene, scene->run->vm, thread, inspect_thread(scene->run->vm, thread), width, NULL, 0, 0};
    Column column = empty, footer = footer_within(&empty, height - HEADING_ROWS);
    Column frames = frames_within(&empty, height - HEADING_ROWS - footer.count);
    add_name(&column);
    add_pc(&column);
    for (int i = 0; i < frames.count; i++)
        *add_row(&column, frames.rows[i].target) = frames.rows[i].line;
    while (column.count < height - footer.count)
        add_row(&column, (Target){0});
    for (int i = 0; i < footer.count; i++)
        *add_row(&column, footer.rows[i].target) = footer.rows[i].line;
    return column.rows;
}
