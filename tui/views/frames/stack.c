/* The Stack panel: a thread's frames, the newest on top.
 *
 * The selected frame is always open. The others open from the top down as far as there is space, the JDK's are folded
 * together, and the middle of a deep recursion is counted rather than shown. */
#include "base/translate.h"
#include "debugger/describe.h"
#include "debugger/session.h"
#include "views/frames/frame_box.h"
#include "views/frames/frames.h"

#define KEPT_AT_BOTTOM 2
#define KEPT_AROUND_SELECTION 2

/* A frame, or a run of the JDK's. */
typedef struct Entry {
    const Frame *frame;
    const Frame *outermost; /* of a run, or NULL */
    int frames;
    FrameDetail detail;
} Entry;

typedef struct Entries {
    Entry *items;
    int count, capacity;
    int subject; /* the index of the selected frame */
} Entries;

static void title(const Scene *scene, Line *line) {
    line_add(line, STYLE_STACK | STYLE_BOLD, _("Stack"));
    const Thread *thread = scene_get_thread(scene);
    if (thread && scene->run->position.stop != VM_EXITED)
        line_format(line, STYLE_QUIET, " · %s", describe_thread(scene->run->vm, thread));
}

/* Whether the run of the JDK's frames that starts here holds the subject. */
static bool run_holds(const Vm *vm, const Frame *frame, const Frame *subject) {
    while (frame && frame != subject && !inspect_frame(vm, frame).is_user)
        frame = inspect_frame(vm, frame).caller;
    return frame && frame == subject && !inspect_frame(vm, frame).is_user;
}

static Entries list_entries(const Scene *scene, const Thread *thread) {
    const Frame *subject = scene_get_frame(scene);
    Entries entries = {0};
    bool in_run = false;
    bool run_is_open = false;
    FrameView view;
    for (const Frame *frame = inspect_thread(scene->run->vm, thread).top; frame; frame = view.caller) {
        view = inspect_frame(scene->run->vm, frame);
        if ((view.is_hidden || view.is_vm_procedure) && frame != subject)
            continue;
        if (!view.is_user && in_run && !run_is_open) {
            entries.items[entries.count - 1].outermost = frame;
            entries.items[entries.count - 1].frames++;
            continue;
        }
        if (!view.is_user && !in_run)
            run_is_open = run_holds(scene->run->vm, frame, subject);
        in_run = !view.is_user;
        if (frame == subject)
            entries.subject = entries.count;
        entries.items = text_grow(entries.items, entries.count, &entries.capacity, sizeof(Entry));
        entries.items[entries.count++] = (Entry){frame, in_run && !run_is_open ? frame : NULL, 1, FRAME_FOLDED};
    }
    return entries;
}

/* Gives an entry more detail if `spare` rows allow it. */
static bool widen(const Vm *vm, Entry *entry, FrameDetail detail, int *spare) {
    int cost = frame_box_height(vm, entry->frame, detail) - frame_box_height(vm, entry->frame, entry->detail);
    if (entry->outermost || entry->detail >= detail)
        return true;
    if (cost > *spare)
        return false;
    entry->detail = detail;
    *spare -= cost;
    return true;
}

/* Returns the rows that are left over, and whether one is used to name the two columns. */
static int share_rows(const Vm *vm, Entries *entries, int height, bool *has_heading) {
    Entry *subject = &entries->items[entries->subject];
    int spare = INT32_MAX;
    widen(vm, subject, FRAME_TIGHT, &spare);
    spare = height - entries->count - (INT32_MAX - spare);
    widen(vm, subject, FRAME_OPEN, &spare);
    *has_heading = spare > 0 && !subject->outermost;
    spare -= *has_heading;
    int opened = 0;
    while (opened < entries->count && widen(vm, &entries->items[opened], FRAME_OPEN, &spare))
        opened++;
    if (opened == entries->count)
        widen(vm, subject, FRAME_FULL, &spare);
    return spare;
}

static void add_run(const Run *run, RowBuffer *buffer, const Entry *entry) {
    const Vm *vm = run->vm;
    Line *row = row_buffer_add_row(buffer);
    const char *name = describe_method(inspect_frame(vm, entry->outermost).method);
    if (row) {
        line_format(row, STYLE_QUIET, " %s", name);
        /* In a test, the frames may be JUnit's as well as the JDK's. */
        const char *owner = program_runs_tests(run->program) ? _("library") : "JDK";
        Line count = line_of(STYLE_QUIET, entry->frames > 1 ? text_format("%s×%d", owner, entry->frames) : owner);
        line_add_right(row, &count, buffer->width);
    }
    row_buffer_add_region(buffer, (Target){TARGET_ITEM, .frame = entry->frame});
}

static void add_gap(RowBuffer *buffer, int frames) {
    Line *row = frames > 0 ? row_buffer_add_row(buffer) : NULL;
    if (row)
        line_format(row, STYLE_WARNING, P_(" ⋮ %s more frame", " ⋮ %s more frames", (uint64_t)frames),
                    text_number((uint64_t)frames));
}

static void add_column_names(RowBuffer *buffer) {
    Line *row = row_buffer_add_row(buffer);
    if (row) {
        Line operands = line_of(STYLE_QUIET, _("operands"));
        line_format(row, STYLE_QUIET, " %s", _("locals"));
        line_add_right(row, &operands, buffer->width);
    }
    row_buffer_pin(buffer);
}

static void fill(const Scene *scene, RowBuffer *buffer) {
    const Thread *thread = scene_get_thread(scene);
    Entries entries = thread ? list_entries(scene, thread) : (Entries){0};
    if (entries.count == 0) {
        row_buffer_add_text(buffer, STYLE_QUIET, text_format(" %s", _("no frames")));
        return;
    }
    bool has_heading;
    int spare = share_rows(scene->run->vm, &entries, buffer->height, &has_heading);
    if (has_heading)
        add_column_names(buffer);
    /* A gap takes a row itself. Fewer frames than this are scrolled to rather than hidden. */
    int hidden = entries.count > 8 && spare < 0 ? 1 - spare : 0;
    int gap_end = entries.count - KEPT_AT_BOTTOM;
    int gap = 0;
    for (int i = 0; i < entries.count; i++) {
        const Entry *entry = &entries.items[i];
        if (i >= gap_end - hidden && i < gap_end && i > 0 && abs(i - entries.subject) > KEPT_AROUND_SELECTION) {
            gap += entry->frames;
            continue;
        }
        add_gap(buffer, gap);
        gap = 0;
        if (entry->outermost)
            add_run(scene->run, buffer, entry);
        else
            frame_box_add(scene, buffer, entry->frame, entry->detail);
    }
}

static bool follow(Session *session, Target target) {
    if (target.kind == TARGET_ITEM)
        view_state_select(&session->view_state, &session->run, (Target){TARGET_FRAME, .frame = target.frame});
    return target.kind == TARGET_ITEM;
}

const Panel stack_panel = {
    .name = "stack",
    .title = title,
    .fill = fill,
    .follow = follow,
    .help = N_("The thread's stack: a frame for each call that has not returned, the newest on top. A frame has "
               "numbered slots for its local variables, on the left, and an operand stack of max_stack cells, on the "
               "right; a long or double takes two of either (specification, JVMS 2.6). * marks what the last step "
               "wrote, · holds nothing, and →#2 refers to object #2. \"resumes 12\" or ↳12 is the return address: the "
               "PC at which that frame goes on. Enter opens the JDK's folded frames."),
};
