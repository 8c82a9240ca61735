/* A space drawn to scale, with the labels of the objects that are wide enough to bear them. */
#include "views/gc/gc.h"

#define FEW_DIRTY_SLICES 16

static Glyph glyph_of(OccupancyKind occupancy, Style space_style) {
    static const uint32_t codes[OCCUPANCY_COUNT] = {U'▒', U'█', U'⇢', U'✗', U'_'};
    MarkState mark_state = occupancy == OCCUPANCY_GARBAGE   ? MARK_STATE_DEAD
                           : occupancy == OCCUPANCY_VACATED ? MARK_STATE_FORWARDED
                                                            : MARK_STATE_UNKNOWN;
    return (Glyph){codes[occupancy], gc_mark_state_style(mark_state, space_style), 1};
}

/* A column shows what takes most of it. The last may be a part of one, so that the smallest object can be seen. */
static Glyph column_glyph(const SpaceMap *map, Style space_style, int column, int width) {
    uint64_t bytes[OCCUPANCY_COUNT] = {0}, total = 0;
    int first = column * MAP_SLICES / width, end = MAX((column + 1) * MAP_SLICES / width, first + 1);
    OccupancyKind most = 0;
    for (OccupancyKind occupancy = 0; occupancy < OCCUPANCY_COUNT; occupancy++) {
        for (int slice = first; slice < end; slice++)
            bytes[occupancy] += map->slices[slice][occupancy];
        total += bytes[occupancy];
        most = bytes[occupancy] > bytes[most] ? occupancy : most;
    }
    uint64_t eighths = total * 8 / ((uint64_t)(end - first) * (map->capacity / MAP_SLICES));
    if (!total || (column > 0 && !eighths))
        return (Glyph){U'░', STYLE_BORDER, 1};
    Glyph glyph = glyph_of(most, space_style);
    if (most == OCCUPANCY_TRACKED)
        glyph.code = U"▏▏▎▍▌▋▊▉█"[eighths];
    return glyph;
}

static int column_at(const SpaceMap *map, uint64_t offset, int width) {
    return (int)((offset * (uint64_t)width + map->capacity / 2) / map->capacity);
}

/* The longest of its labels that leaves a column for the closing bracket; empty if none does. */
static Line choose_label(const ObjectRange *range, const char *name, int columns) {
    const char *label = text_format("[#%u", range->first.object_id);
    const char *labels[] = {name && g_str_is_ascii(name) ? text_format("%s %s", label, name) : label, label, label + 1};
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++) {
        if (text_width(labels[i]) < columns)
            return line_of(STYLE_PLAIN, labels[i]);
    }
    return (Line){0};
}

static void label_range(Glyph *bar, int columns, const ObjectRange *range, const char *name, Style space_style) {
    Line text = choose_label(range, name, columns);
    Glyph body = glyph_of(range->mark_state_counts[MARK_STATE_FORWARDED] ? OCCUPANCY_VACATED
                          : range->mark_state_counts[MARK_STATE_DEAD]    ? OCCUPANCY_GARBAGE
                                                                         : OCCUPANCY_TRACKED,
                          space_style);
    /* In reverse, the letters of a live object look cut out of its block. */
    Style letters = body.style | (body.code == U'█' ? STYLE_SELECTED : 0);
    for (int i = 0; i < columns; i++)
        bar[i] = i < text.width ? (Glyph){text.glyphs[i].code, letters, 1} : body;
    if (text.width && text.glyphs[0].code == '[')
        bar[columns - 1] = (Glyph){']', letters, 1};
    else if (body.code == U'█')
        bar[columns - 1].code = U'▉';
}

/* So many dirty cards that their sign would hide the objects are shown by underlining. */
static void mark_cards(Glyph *bar, const SpaceMap *map, int width) {
    int dirty = 0;
    for (int slice = 0; slice < MAP_SLICES; slice++)
        dirty += map->is_dirty[slice];
    for (int slice = 0; slice < MAP_SLICES; slice++) {
        Glyph *glyph = &bar[slice * width / MAP_SLICES];
        bool is_label = glyph->code <= '~' && glyph->code != '[' && glyph->code != ']';
        if (map->is_dirty[slice] && (is_label || dirty > FEW_DIRTY_SLICES))
            glyph->style |= STYLE_HIGHLIGHTED;
        else if (map->is_dirty[slice])
            *glyph = (Glyph){U'▚', STYLE_WARNING, 1};
    }
}

Line gc_bar(const HeapSummary *summary, SpaceId space, Style space_style, int width) {
    const SpaceMap *map = &summary->maps[space];
    Glyph *bar = text_alloc((size_t)width * sizeof(Glyph));
    for (int column = 0; column < width; column++)
        bar[column] = column_glyph(map, space_style, column, width);
    for (const ObjectRange *range = map->ranges; range < map->ranges + map->range_count; range++) {
        int first = column_at(map, range->offset, width), end = column_at(map, range->offset + range->bytes, width);
        if (range->count == 1 && end > first && range->bytes * (uint64_t)width >= map->capacity)
            label_range(bar + first, end - first, range, gc_range_name(summary, range), space_style);
    }
    mark_cards(bar, map, width);
    return (Line){bar, width, width, width};
}
