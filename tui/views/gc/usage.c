/* The Heap used panel: a graph of how full the heap has been. */
#include "base/translate.h"
#include "views/gc/gc.h"

typedef struct Sample {
    uint64_t old, total;
    char mark; /* the collection that follows it, or 0 */
} Sample;

typedef struct Samples {
    Sample *items;
    int count, capacity;
    uint64_t allocated; /* at the last of them */
    Sample level;       /* from which the next stretch rises */
    uint64_t column_bytes;
} Samples;

static Sample sample_of(const Vm *vm, const uint64_t used[MAX_SPACE_COUNT]) {
    uint64_t total = 0;
    for (SpaceId space = 0; space < inspect_space_count(vm); space++)
        total += used[space];
    return (Sample){used[inspect_find_space(vm, SPACE_KIND_OLD)], total, 0};
}

/* The time axis is bytes allocated, along which usage rises in a straight line from one collection to the next. */
static void add_stretch(Samples *samples, uint64_t allocated, Sample end) {
    Sample start = samples->level;
    uint64_t columns = MIN((allocated - samples->allocated + samples->column_bytes - 1) / samples->column_bytes, 64);
    for (uint64_t i = 0; i <= columns; i++) {
        Sample sample = i == columns ? end : start;
        if (i < columns && end.total > start.total)
            sample.total += (end.total - start.total) * i / columns;
        samples->items = text_grow(samples->items, samples->count, &samples->capacity, sizeof(Sample));
        samples->items[samples->count++] = sample;
    }
    samples->allocated = allocated;
}

static Samples gather_samples(const Vm *vm, int width) {
    GenerationsView generations = inspect_generations(vm);
    Samples samples = {.level = sample_of(vm, generations.boot_used)};
    uint32_t first = gc_first_record(vm, &generations);
    /* The teeth get narrower as they get more, so that the trend stays in sight. */
    int teeth = (int)(generations.young_collections + generations.full_collections - first) + 1;
    int columns = CLAMP(width / teeth - 1, 1, CLAMP(width / 6, 3, 12));
    samples.column_bytes = inspect_space(vm, inspect_find_space(vm, SPACE_KIND_EDEN)).capacity / (uint64_t)columns;
    const GcRecord *record;
    for (uint32_t id = first; (record = inspect_gc_record(vm, id)); id++) {
        Sample before = sample_of(vm, record->before);
        before.mark = record->is_full ? 'F' : 'y';
        if (id == first && id > generations.boot_collections)
            samples.allocated = record->allocated;
        add_stretch(&samples, record->allocated, before);
        samples.level = sample_of(vm, record->after);
    }
    uint64_t used[MAX_SPACE_COUNT];
    for (SpaceId space = 0; space < inspect_space_count(vm); space++)
        used[space] = inspect_space(vm, space).used;
    /* Until it is over, a collection under way is shown as it found the heap. */
    record = inspect_collection(vm).record;
    bool is_under_way = record && !inspect_gc_record(vm, record->id);
    add_stretch(&samples, generations.allocated, sample_of(vm, is_under_way ? record->before : used));
    return samples;
}

/* The top of the graph: the heap's capacity, unless it has held more. */
static uint64_t scale_of(const Vm *vm, const Samples *samples) {
    uint64_t scale = 0;
    for (SpaceId id = 0; id < inspect_space_count(vm); id++)
        scale += inspect_space(vm, id).is_to_space ? 0 : inspect_space(vm, id).capacity;
    for (int i = 0; i < samples->count; i++)
        scale = MAX(scale, samples->items[i].total);
    return scale;
}

static void add_level(Line *row, const Sample *sample, uint64_t scale, int rows, int level) {
    static const char *const blocks[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    int height = MAX((int)(sample->total * 8 * (uint64_t)rows / scale), 1), eighths = CLAMP(height - 8 * level, 0, 8);
    int old = (int)((sample->old * 8 * (uint64_t)rows + scale - 1) / scale) - 8 * level;
    line_add(row, 2 * old >= eighths ? STYLE_OLD : STYLE_EDEN, blocks[eighths]);
}

static void usage_fill(const Scene *scene, RowBuffer *buffer) {
    int width = MAX(buffer->width - 2, 1), rows = MAX(buffer->height - 1, 1);
    Samples samples = gather_samples(scene->run->vm, width);
    const Sample *end = samples.items + samples.count, *first = end - MIN(samples.count, width);
    uint64_t scale = scale_of(scene->run->vm, &samples);
    for (int level = rows - 1; level >= (buffer->height > 1 ? -1 : 0); level--) {
        Line *row = row_buffer_add_row(buffer);
        if (row)
            line_pad(row, 1);
        for (const Sample *sample = first; row && sample < end; sample++) {
            if (level >= 0)
                add_level(row, sample, scale, rows, level);
            else if (sample->mark)
                line_format(row, sample->mark == 'F' ? STYLE_OLD | STYLE_BOLD : STYLE_EDEN, "%c", sample->mark);
            else
                line_add(row, STYLE_BORDER, "·");
        }
    }
}

static void usage_title(const Scene *scene, Line *line) {
    line_add(line, STYLE_TITLE, _("Heap used"));
    Samples samples = gather_samples(scene->run->vm, 0);
    line_format(line, STYLE_QUIET, " · 0–%s", text_size(scale_of(scene->run->vm, &samples)));
}

const Panel usage_panel = {
    .name = "usage",
    .title = usage_title,
    .fill = usage_fill,
    .help =
        N_("How full the heap has been as the program allocated, with Old at the bottom. A y marks a young collection, "
           "and an F a full one. If the troughs keep rising, the program is holding on to more and more: a leak."),
};
