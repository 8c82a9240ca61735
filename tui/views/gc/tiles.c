/* The tiles under a space. They say as much as there is room for, and are joined into groups when there is too little.
 */
#include <string.h>

#include "base/translate.h"
#include "debugger/describe.h"
#include "debugger/gc_trace.h"
#include "views/gc/gc.h"

typedef enum Detail {
    DETAIL_OBJECT_ID,
    DETAIL_LARGE,    /* the sizes of large objects */
    DETAIL_NAME,     /* of the variable that holds it */
    DETAIL_AGE_TEXT, /* the age in words */
    DETAIL_TYPE,     /* of those that have no name */
    DETAIL_SIZE,
    DETAIL_ALL,
} Detail;

#define MIN_TILE_WIDTH 4
#define FEW_TILES 32
#define LARGE_SIZE 10240

typedef struct TileLayout {
    const Scene *scene;
    const GcEvent *event;
    SpaceId space;
    int rows, width;
    ObjectRange *ranges;
    int count;
    Detail detail;
    Line library; /* what comes before the tiles */
} TileLayout;

static const char *mark_state_sign(MarkState mark_state) {
    static const char *const signs[MARK_STATE_COUNT] = {" ", "✓", "⇢", "✓", "✗"};
    return signs[mark_state];
}

Style gc_mark_state_style(MarkState mark_state, Style space_style) {
    return mark_state == MARK_STATE_DEAD        ? STYLE_GARBAGE
           : mark_state == MARK_STATE_FORWARDED ? STYLE_QUIET
                                                : space_style;
}

/* MARK_STATE_UNKNOWN unless all its objects have the same. */
static MarkState mark_state_of(const ObjectRange *range) {
    for (MarkState mark_state = 0; mark_state < MARK_STATE_COUNT; mark_state++) {
        if (range->mark_state_counts[mark_state] == range->count)
            return mark_state;
    }
    return MARK_STATE_UNKNOWN;
}

static bool is_object(const ObjectRange *range, const GcObject *object) {
    return range->count == 1 && object->has_object_id && range->first.object_id == object->object_id;
}

static bool is_subject(const TileLayout *tiles, const ObjectRange *range) {
    if (tiles->event)
        return is_object(range, &tiles->event->object);
    return range->count == 1 &&
           changed_by_allocation(&tiles->scene->run->step_trace, tiles->scene->run->vm, range->first.ref);
}

static const char *type_name(const GcObject *object) {
    return object->is_class ? "Class" : describe_nested_name(describe_class(object->type));
}

static void add_size(const TileLayout *tiles, const ObjectRange *range, Line *line, Style style) {
    if (tiles->detail >= (range->bytes >= LARGE_SIZE ? DETAIL_LARGE : DETAIL_SIZE))
        line_format(line, style, " %s", text_size(range->bytes));
}

static void add_object(const TileLayout *tiles, const ObjectRange *range, Line *line, Style style) {
    const GcObject *object = &range->first;
    line_format(line, style | STYLE_BOLD, "#%u", object->object_id);
    bool has_age = inspect_space(tiles->scene->run->vm, tiles->space).kind == SPACE_KIND_SURVIVOR;
    if (has_age && tiles->detail < DETAIL_AGE_TEXT)
        line_format(line, style, ":%d", object->age);
    const char *name = tiles->detail >= DETAIL_NAME ? gc_range_name(heap_summary_get(tiles->scene->run), range) : NULL;
    if (name)
        line_format(line, style, " %s", name);
    if (tiles->detail >= (name ? DETAIL_ALL : DETAIL_TYPE))
        line_format(line, style, " %s", type_name(object));
    add_size(tiles, range, line, style);
    if (has_age && tiles->detail >= DETAIL_AGE_TEXT)
        line_format(line, style, _(" age %d"), object->age);
}

static void add_group(const TileLayout *tiles, const ObjectRange *range, Line *line, Style style) {
    if (range->first.type && (tiles->detail >= DETAIL_NAME || text_width(type_name(&range->first)) <= 8))
        line_format(line, style, "%s×%s", text_number(range->count), type_name(&range->first));
    else
        line_format(line, style, _("%s objects"), text_number(range->count));
    add_size(tiles, range, line, style);
    for (MarkState mark_state = MARK_STATE_UNKNOWN + 1; mark_state < MARK_STATE_COUNT; mark_state++) {
        if (range->mark_state_counts[mark_state] && range->mark_state_counts[mark_state] < range->count)
            line_format(line, gc_mark_state_style(mark_state, style_of_space(tiles->scene->run->vm, tiles->space)),
                        " %s%s", mark_state_sign(mark_state), text_number(range->mark_state_counts[mark_state]));
    }
}

static Line format_tile(const TileLayout *tiles, const ObjectRange *range) {
    MarkState mark_state = mark_state_of(range);
    bool subject = is_subject(tiles, range),
         is_new = subject && (!tiles->event || (mark_state == MARK_STATE_MOVED &&
                                                (tiles->event->kind == GC_MOVE || tiles->event->kind == GC_COMPACT)));
    Style style =
        is_new ? STYLE_CHANGED : gc_mark_state_style(mark_state, style_of_space(tiles->scene->run->vm, tiles->space));
    Line line = line_of(style, "[");
    /* Inside a collection every tile has room for a sign, so that none shifts as the signs appear. */
    if (is_new || tiles->event)
        line_add(&line, style,
                 is_new                                        ? "*"
                 : subject && mark_state == MARK_STATE_UNKNOWN ? "▶"
                                                               : mark_state_sign(mark_state));
    if (range->count == 1)
        add_object(tiles, range, &line, style);
    else
        add_group(tiles, range, &line, style);
    line_add(&line, style, "]");
    if (tiles->event && subject && !is_new)
        line_restyle(&line, 0, STYLE_CURRENT);
    else if (tiles->event && is_object(range, &tiles->event->source.holder))
        line_restyle(&line, 0, STYLE_HIGHLIGHTED);
    return line;
}

static bool fits(const TileLayout *tiles) {
    if (tiles->count > tiles->rows * (tiles->width / MIN_TILE_WIDTH))
        return false;
    int rows = 1, x = tiles->library.width;
    for (int i = 0; i < tiles->count && rows <= tiles->rows; i++) {
        int width = format_tile(tiles, &tiles->ranges[i]).width;
        if (x > 0 && x + width > tiles->width) {
            rows++;
            x = 0;
        }
        x += width;
    }
    return rows <= tiles->rows;
}

static void choose_detail(TileLayout *tiles) {
    tiles->detail = DETAIL_ALL;
    while (tiles->detail > DETAIL_OBJECT_ID && !fits(tiles))
        tiles->detail--;
}

/* How freely neighbours are joined. */
typedef enum Joining { JOIN_ALIKE, JOIN_UNPINNED, JOIN_ANY, JOIN_COUNT } Joining;

static bool may_join(const TileLayout *tiles, const ObjectRange *a, const ObjectRange *b, Joining joining) {
    if (joining == JOIN_ANY)
        return !is_subject(tiles, a) && !is_subject(tiles, b);
    return !a->is_unmergeable && !b->is_unmergeable && (joining == JOIN_UNPINNED || a->first.type == b->first.type);
}

/* Makes at most `limit` joins, among the oldest objects first. Returns whether it made any. */
static bool join(TileLayout *tiles, Joining joining, int limit) {
    int before = tiles->count, count = 0;
    for (int i = 0; i < before; i++) {
        if (count > 0 && i - count < limit && may_join(tiles, &tiles->ranges[count - 1], &tiles->ranges[i], joining))
            object_range_merge(&tiles->ranges[count - 1], &tiles->ranges[i]);
        else
            tiles->ranges[count++] = tiles->ranges[i];
    }
    tiles->count = count;
    return count < before;
}

/* A few objects too many lose no more tiles than they must. A crowd is better told as groups, with names and sizes. */
static void make_fit(TileLayout *tiles) {
    bool is_crowd = tiles->count > FEW_TILES;
    tiles->detail = is_crowd ? DETAIL_LARGE : DETAIL_OBJECT_ID;
    if (!is_crowd && !fits(tiles))
        tiles->library = (Line){0};
    for (Joining joining = 0; joining < JOIN_COUNT; joining++) {
        if (joining == JOIN_ANY)
            tiles->detail = DETAIL_OBJECT_ID;
        int limit = is_crowd && joining != JOIN_ANY ? tiles->count : 1 + tiles->count / FEW_TILES;
        while (!fits(tiles) && join(tiles, joining, limit))
            continue;
    }
    choose_detail(tiles);
}

HeapTiles gc_layout_tiles(const Scene *scene, SpaceId space, int rows, int width) {
    const SpaceMap *map = &heap_summary_get(scene->run)->maps[space];
    TileLayout tiles = {
        scene, gc_trace_get_latest_event(scene->run->vm), space, rows, width, .count = (int)map->range_count};
    tiles.ranges =
        memcpy(text_alloc(map->range_count * sizeof(ObjectRange)), map->ranges, map->range_count * sizeof(ObjectRange));
    if (map->library.bytes)
        line_format(&tiles.library, STYLE_QUIET, "▒%s ", text_size(map->library.bytes));
    if (inspect_space(scene->run->vm, space).kind == SPACE_KIND_OLD && vm_progress(scene->run->vm).steps == 0 &&
        inspect_has_startup_collection(scene->run->vm))
        line_format(&tiles.library, STYLE_QUIET, "%s ", _("start-up, in Eden on HotSpot"));
    make_fit(&tiles);

    HeapTiles result = {.items = text_alloc((size_t)tiles.count * sizeof(HeapTile))};
    Line *row = lines_add(&result.lines);
    line_append(row, &tiles.library);
    for (const ObjectRange *range = tiles.ranges; range < tiles.ranges + tiles.count; range++) {
        Line tile = format_tile(&tiles, range);
        if (row->width > 0 && row->width + tile.width > width && result.lines.count < rows)
            row = lines_add(&result.lines);
        Target target = {TARGET_OBJECT, .variant = mark_state_of(range) == MARK_STATE_FORWARDED,
                         .object = range->first.ref};
        result.items[result.count++] = (HeapTile){range->count == 1 ? target : (Target){0}, is_subject(&tiles, range),
                                                  result.lines.count - 1, row->width, tile.width};
        line_append(row, &tile);
    }
    while (result.lines.count < rows)
        lines_add(&result.lines);
    return result;
}
