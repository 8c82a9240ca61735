/* The Spaces panel: each space drawn to scale with its tiles under it, and an arrow for the object that moves. */
#include "base/translate.h"
#include "debugger/describe.h"
#include "debugger/gc_trace.h"
#include "views/gc/gc.h"

#define GUTTER 2
#define NAME_COLUMNS 8
#define FIGURE_COLUMNS 12
#define MIN_ROWS (2 * MAX_SPACE_COUNT)
#define ROWS_FOR_LEGEND 12

/* The rows are all made before any is added, since the arrow runs beside them. */
typedef struct Drawing {
    const Scene *scene;
    int width; /* without the gutter */
    Lines rows;
    int bar_rows[MAX_SPACE_COUNT], tile_rows[MAX_SPACE_COUNT];
    HeapTiles tiles[MAX_SPACE_COUNT];
} Drawing;

/* ---- Bars ---- */

static int bar_width(const Drawing *drawing) {
    return MAX(drawing->width - NAME_COLUMNS - FIGURE_COLUMNS, 1);
}

static void add_statistics(Line *row, uint64_t used, uint64_t capacity, int width) {
    Line statistics = line_of(STYLE_PLAIN, used ? text_size(used) : "0");
    line_format(&statistics, STYLE_QUIET, "/%s", text_size(capacity));
    line_add_right(row, &statistics, width);
}

static void add_bar(Drawing *drawing, SpaceId space) {
    const HeapSummary *summary = heap_summary_get(drawing->scene->run);
    drawing->bar_rows[space] = drawing->rows.count;
    Line *row = lines_add(&drawing->rows);
    line_add(row, style_of_space(drawing->scene->run->vm, space) | STYLE_BOLD,
             describe_space(drawing->scene->run->vm, space));
    if (inspect_space(drawing->scene->run->vm, space).kind == SPACE_KIND_SURVIVOR)
        line_add(row, STYLE_QUIET, inspect_space(drawing->scene->run->vm, space).is_to_space ? " to" : " from");
    line_pad(row, NAME_COLUMNS);
    Line bar = gc_bar(summary, space, style_of_space(drawing->scene->run->vm, space), bar_width(drawing));
    line_append(row, &bar);
    add_statistics(row, summary->maps[space].used, summary->maps[space].capacity, drawing->width);
}

static void add_direct(Drawing *drawing, DirectView direct) {
    Line *row = lines_add(&drawing->rows);
    line_add(row, STYLE_NATIVE | STYLE_BOLD, C_("memory outside the heap", "Direct"));
    line_pad(row, NAME_COLUMNS);
    line_add_bar(row, STYLE_NATIVE, direct.used, direct.limit, bar_width(drawing));
    add_statistics(row, direct.used, direct.limit, drawing->width);
}

/* The current thread's comes first. */
static Lines buffer_lines(const Drawing *drawing, int limit) {
    const Vm *vm = drawing->scene->run->vm;
    Lines lines = {0};
    const Thread *current = inspect_current_thread(vm);
    for (int pass = 0; pass < 2; pass++) {
        for (const Thread *thread = NULL; (thread = inspect_next_thread(vm, thread));) {
            TlabView tlab = inspect_tlab(vm, thread);
            if (!tlab.capacity || (thread == current) != (pass == 0))
                continue;
            if (lines.count == limit) {
                line_add(&lines.items[limit - 1], STYLE_QUIET, "…");
                return lines;
            }
            Line *row = lines_add(&lines), name = line_of(STYLE_STACK, describe_thread(vm, thread));
            line_add(row, STYLE_EDEN, " TLAB");
            line_pad(row, NAME_COLUMNS);
            line_fit(&name, bar_width(drawing) / 2);
            line_append(row, &name);
            line_add_bar(row, STYLE_EDEN, tlab.used, tlab.capacity, bar_width(drawing) - name.width);
            add_statistics(row, tlab.used, tlab.capacity, drawing->width - 1);
        }
    }
    return lines;
}

static void add_lines(Drawing *drawing, const Lines *lines) {
    for (int i = 0; i < lines->count; i++)
        *lines_add(&drawing->rows) = lines->items[i];
}

static const char *legend(const Vm *vm) {
    const GcRecord *record = inspect_collection(vm).record;
    if (!record)
        return _("█ yours  ▒ library  ▚ dirty card  * new  #3:1 has age 1");
    return record->is_full ? _("✓ marked  ✗ garbage  ⇢ vacated  * just moved")
                           : _("✓ copy  ⇢ moved away  ✗ garbage  * just copied");
}

static void draw(Drawing *drawing, int height) {
    const Vm *vm = drawing->scene->run->vm;
    DirectView direct = inspect_direct_memory(vm);
    bool has_direct = direct.used || direct.is_limited, has_legend = height >= ROWS_FOR_LEGEND;
    int spare = height - MIN_ROWS - has_direct - has_legend;
    /* A buffer takes its row from the tiles of Eden, so that nothing else shifts as buffers come and go. */
    int survivor = MAX(spare, 0) / 5, old = (MAX(spare, 0) - 2 * survivor) / 2, eden = spare - 2 * survivor - old;
    Lines buffers = buffer_lines(drawing, MAX(eden - eden / 3, 1));
    const int more_rows[] = {
        [SPACE_KIND_EDEN] = MAX(eden - buffers.count, 0), [SPACE_KIND_SURVIVOR] = survivor, [SPACE_KIND_OLD] = old};
    for (SpaceId space = 0; space < inspect_space_count(vm); space++) {
        add_bar(drawing, space);
        if (inspect_space(vm, space).kind == SPACE_KIND_EDEN)
            add_lines(drawing, &buffers);
        drawing->tile_rows[space] = drawing->rows.count;
        drawing->tiles[space] =
            gc_layout_tiles(drawing->scene, space, 1 + more_rows[inspect_space(vm, space).kind], drawing->width);
        add_lines(drawing, &drawing->tiles[space].lines);
    }
    if (has_direct)
        add_direct(drawing, direct);
    if (has_legend)
        line_add(lines_add(&drawing->rows), STYLE_QUIET, legend(vm));
}

/* ---- The arrow ---- */

typedef struct Arrow {
    int from, to; /* rows; the same if there is none */
    Style style;
} Arrow;

/* The row of the subject's tile in a space, or else of its bar. */
static int subject_row(const Drawing *drawing, SpaceId space) {
    const HeapTiles *tiles = &drawing->tiles[space];
    for (const HeapTile *tile = tiles->items; tile < tiles->items + tiles->count; tile++) {
        if (tile->is_subject)
            return drawing->tile_rows[space] + tile->row;
    }
    return drawing->bar_rows[space];
}

/* A move that is only planned has a quiet one. */
static Arrow find_arrow(const Drawing *drawing) {
    const GcEvent *event = gc_trace_get_latest_event(drawing->scene->run->vm);
    if (!event || (event->kind != GC_MOVE && event->kind != GC_COMPACT && event->kind != GC_ADDRESS))
        return (Arrow){0};
    return (Arrow){subject_row(drawing, event->object.space), subject_row(drawing, event->move.to),
                   event->kind == GC_ADDRESS ? STYLE_QUIET : STYLE_CHANGED};
}

static const char *arrow_part(Arrow arrow, int row) {
    int top = MIN(arrow.from, arrow.to), bottom = MAX(arrow.from, arrow.to);
    if (top == bottom || row < top || row > bottom)
        return "  ";
    if (row == arrow.to)
        return row == top ? "┌▶" : "└▶";
    return row == top ? "┌─" : row == bottom ? "└─" : "│ ";
}

/* ---- The panel ---- */

static void add_regions(const Drawing *drawing, RowBuffer *buffer, int row) {
    for (SpaceId space = 0; space < inspect_space_count(drawing->scene->run->vm); space++) {
        const HeapTiles *tiles = &drawing->tiles[space];
        for (const HeapTile *tile = tiles->items; tile < tiles->items + tiles->count; tile++) {
            if (drawing->tile_rows[space] + tile->row != row)
                continue;
            if (tile->target.kind != TARGET_NONE)
                row_buffer_add_region_at(buffer, tile->target, GUTTER + tile->x, tile->width);
            if (tile->is_subject)
                row_buffer_set_anchor(buffer);
        }
    }
}

static void fill(const Scene *scene, RowBuffer *buffer) {
    Drawing drawing = {scene, .width = MAX(buffer->width - GUTTER, 1)};
    draw(&drawing, buffer->height);
    Arrow arrow = find_arrow(&drawing);
    for (int i = 0; i < drawing.rows.count; i++) {
        Line *row = row_buffer_add_row(buffer);
        if (row) {
            line_add(row, arrow.style, arrow_part(arrow, i));
            line_append(row, &drawing.rows.items[i]);
        }
        add_regions(&drawing, buffer, i);
    }
}

typedef struct Stage {
    GcPhase last; /* of the phases that it stands for */
    const char *name;
} Stage;

#define STAGE_COUNT 5

static const Stage stages[2][STAGE_COUNT] = {
    {{GC_PHASE_ROOTS, N_("roots")},
     {GC_PHASE_CARDS, N_("cards")},
     {GC_PHASE_FIELDS, N_("copies")},
     {GC_PHASE_REFERENCES, N_("refs")},
     {GC_PHASE_FINISH, N_("reclaim")}},
    {{GC_PHASE_REFERENCES, N_("mark")},
     {GC_PHASE_GARBAGE, N_("dead")},
     {GC_PHASE_COMPUTE_ADDRESSES, N_("plan")},
     {GC_PHASE_ADJUST_POINTERS, N_("update")},
     {GC_PHASE_FINISH, N_("compact")}},
};

static void title(const Scene *scene, Line *line) {
    CollectionView collection = inspect_collection(scene->run->vm);
    const GcRecord *record = collection.record;
    if (!record) {
        line_add(line, STYLE_TITLE, _("Heap"));
        line_add(line, STYLE_QUIET, _(" · █ your objects  ▒ the library's"));
        return;
    }
    line_format(line, STYLE_CHANGED, "GC(%u) %s ", record->id, record->is_full ? "Full" : "Young");
    if (record->outcome != GC_COMPLETED) {
        line_format(line, STYLE_WARNING, " %s", gc_failure_name(record->outcome));
        return;
    }
    const Stage *stage = stages[record->is_full];
    for (int i = 0; i < STAGE_COUNT; i++) {
        bool has_begun = collection.phase > (i ? stage[i - 1].last : GC_PHASE_START);
        bool is_current =
            has_begun && collection.phase <= stage[i].last && gc_trace_get_latest_event(scene->run->vm)->kind != GC_END;
        line_add(line, STYLE_BORDER, i ? "›" : " ");
        line_format(line,
                    is_current  ? STYLE_CURRENT
                    : has_begun ? STYLE_PLAIN
                                : STYLE_QUIET,
                    is_current ? "[%s]" : "%s", _(stage[i].name));
    }
}

const Panel spaces_panel = {
    .name = "spaces",
    .title = title,
    .fill = fill,
    .help = N_("Each bar is a space, drawn to scale. Under it is a cell for each of your objects, however small, in "
               "order of address: #3:1 has age 1, 12×Node is a group, and zooming shows more. In a collection ✓ is "
               "alive, ⇢ has moved away and ✗ is garbage. ▚ is a dirty card: 512 bytes of Old in which a reference has "
               "been stored, and which a young collection must therefore scan."),
};
