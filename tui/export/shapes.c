#include "export/shapes.h"

enum { LEFT, RIGHT, UP, DOWN };
enum { NONE = '0', LIGHT, HEAVY, DOUBLE };

/* For U+2500 on: the weight of the arm to the left, right, top and bottom, and then how many dashes it has. */
// clang-format off
static const char arms_of[][6] = {
    "1100", "2200", "0011", "0022", "11003", "22003", "00113", "00223",
    "11004", "22004", "00114", "00224", "0101", "0201", "0102", "0202",
    "1001", "2001", "1002", "2002", "0110", "0210", "0120", "0220", "1010", "2010", "1020", "2020", "0111", "0211", "0121", "0112",
    "0122", "0221", "0212", "0222", "1011", "2011", "1021", "1012", "1022", "2021", "2012", "2022", "1101", "2101", "1201", "2201",
    "1102", "2102", "1202", "2202", "1110", "2110", "1210", "2210", "1120", "2120", "1220", "2220", "1111", "2111", "1211", "2211",
    "1121", "1112", "1122", "2121", "1221", "2112", "1212", "2221", "2212", "2122", "1222", "2222", "11002", "22002", "00112", "00222",
    "3300", "0033", "0301", "0103", "0303", "3001", "1003", "3003", "0310", "0130", "0330", "3010", "1030", "3030", "0311", "0133",
    "0333", "3011", "1033", "3033", "3301", "1103", "3303", "3310", "1130", "3330", "3311", "1133", "3333", "0101", "1001", "1010",
    "0110", "", "", "", "1000", "0010", "0100", "0001", "2000", "0020", "0200", "0002", "1200", "0012", "2100", "0021",
};
// clang-format on

static int stroke_of(int unit) {
    return MAX((unit + 4) / 8, 1);
}

static int thickness(char weight, int stroke) {
    return weight == NONE ? 0 : weight == LIGHT ? stroke : weight == HEAVY ? 2 * stroke : 3 * stroke;
}

/* Given along the arm and across it. */
static BoxDrawingShape bar(int arm, int from, int to, int across, int width) {
    Rect rect = arm <= RIGHT ? (Rect){from, across, to - from, width} : (Rect){across, from, width, to - from};
    return (BoxDrawingShape){rect, SHAPE_SOLID};
}

static int add_dashes(const char *arms, int unit, BoxDrawingShape *shapes) {
    int arm = arms[LEFT] != NONE ? LEFT : UP;
    int length = arm == LEFT ? unit : 2 * unit;
    int width = thickness(arms[arm], stroke_of(unit));
    int count = arms[4] - '0';
    int gap = MAX(length / count * 2 / 5, 1);
    for (int i = 0; i < count; i++)
        shapes[i] = bar(arm, length * i / count + gap / 2, length * (i + 1) / count - (gap + 1) / 2,
                        (3 * unit - length - width) / 2, width);
    return count;
}

/* From the edge to the far side of what it meets in the middle. Each half of a double line turns on its own. */
static int add_arm(const char *arms, int arm, int unit, BoxDrawingShape *shapes) {
    int stroke = stroke_of(unit);
    int length = arm <= RIGHT ? unit : 2 * unit;
    const char *sides = arm <= RIGHT ? arms + UP : arms + LEFT;
    int width = thickness(arms[arm], stroke);
    int met = MAX(MAX(thickness(sides[0], stroke), thickness(sides[1], stroke)), stroke);
    int across = (3 * unit - length - width) / 2;
    int count = arms[arm] == DOUBLE ? 2 : 1;
    for (int i = 0; i < count; i++) {
        int near = (length - met) / 2;
        int reach = count == 2 && sides[i] == DOUBLE ? stroke : met;
        bool from_start = arm == LEFT || arm == UP;
        shapes[i] = bar(arm, from_start ? 0 : near + met - reach, from_start ? near + reach : length,
                        across + 2 * stroke * i, count == 2 ? stroke : width);
    }
    return count;
}

static int add_lines(const char *arms, int unit, BoxDrawingShape *shapes) {
    if (!*arms || arms[4])
        return *arms ? add_dashes(arms, unit, shapes) : 0;
    int count = 0;
    for (int arm = LEFT; arm <= DOWN; arm++)
        if (arms[arm] != NONE)
            count += add_arm(arms, arm, unit, shapes + count);
    return count;
}

/* Given in eighths of the cell. */
static BoxDrawingShape block(int unit, int left, int top, int right, int bottom) {
    int x = left * unit / 8;
    int y = top * unit / 4;
    return (BoxDrawingShape){{x, y, MAX(right * unit / 8 - x, 1), bottom * unit / 4 - y}, SHAPE_SOLID};
}

static int add_blocks(gunichar code, int unit, BoxDrawingShape *shapes) {
    /* A bit for each quarter, in reading order. */
    static const uint8_t quarters[] = {4, 8, 1, 13, 9, 7, 11, 2, 6, 14};
    int count = 0;
    if (code == L'▀' || code == L'▔')
        shapes[count++] = block(unit, 0, 0, 8, code == L'▀' ? 4 : 1);
    else if (code <= L'█')
        shapes[count++] = block(unit, 0, (int)(L'█' - code), 8, 8);
    else if (code <= L'▏')
        shapes[count++] = block(unit, 0, 0, (int)(L'▐' - code), 8);
    else if (code == L'▐' || code == L'▕')
        shapes[count++] = block(unit, code == L'▐' ? 4 : 7, 0, 8, 8);
    else if (code <= L'▓')
        shapes[count++] = (BoxDrawingShape){{0, 0, unit, 2 * unit}, code == L'░' ? 2 : code == L'▒' ? 4 : 6};
    else
        for (int i = 0; i < 4; i++)
            if (quarters[code - L'▖'] >> i & 1)
                shapes[count++] = block(unit, i % 2 * 4, i / 2 * 4, i % 2 * 4 + 4, i / 2 * 4 + 4);
    return count;
}

int shapes_of(const char *text, int unit, BoxDrawingShape shapes[SHAPES_MAX]) {
    gunichar code = g_utf8_get_char(text);
    if (code < L'─' || code > L'▟')
        return 0;
    return code < L'▀' ? add_lines(arms_of[code - L'─'], unit, shapes) : add_blocks(code, unit, shapes);
}

Rect shapes_underline(int columns, int unit) {
    int stroke = MAX(unit / 10, 1);
    return (Rect){0, 2 * unit - unit / 8 - stroke - 1, columns * unit, stroke};
}

static bool extend(Rect *rect, Rect more) {
    if (rect->y == more.y && rect->height == more.height && more.x >= rect->x && more.x <= rect->x + rect->width)
        rect->width = MAX(rect->width, more.x + more.width - rect->x);
    else if (rect->x == more.x && rect->width == more.width && more.y >= rect->y && more.y <= rect->y + rect->height)
        rect->height = MAX(rect->height, more.y + more.height - rect->y);
    else
        return false;
    return true;
}

/* Joins it to one of those from `first` on, if it can. */
static void add_patch(GArray *patches, guint first, Patch patch) {
    for (guint i = patches->len; i-- > first;) {
        Patch *earlier = &g_array_index(patches, Patch, i);
        if (earlier->color == patch.color && extend(&earlier->rect, patch.rect))
            return;
    }
    g_array_append_val(patches, patch);
}

GArray *shapes_of_snapshot(const ScreenSnapshot *snapshot, int unit) {
    GArray *patches = g_array_new(false, false, sizeof(Patch));
    for (int i = 0; i < snapshot->columns * snapshot->rows; i++) {
        Rect rect = {i % snapshot->columns * unit, i / snapshot->columns * 2 * unit, unit, 2 * unit};
        if (snapshot->tiles[i].paper != snapshot->paper)
            add_patch(patches, MAX(patches->len, 1) - 1, (Patch){rect, snapshot->tiles[i].paper});
    }
    guint backgrounds = patches->len;
    for (int i = 0; i < snapshot->columns * snapshot->rows; i++) {
        const Tile *tile = &snapshot->tiles[i];
        BoxDrawingShape shapes[SHAPES_MAX + 1];
        int count = shapes_of(tile->cell.text, unit, shapes);
        if (tile->cell.look.underline)
            shapes[count++] = (BoxDrawingShape){shapes_underline(1, unit), SHAPE_SOLID};
        for (BoxDrawingShape *shape = shapes; shape < shapes + count; shape++) {
            shape->rect.x += i % snapshot->columns * unit;
            shape->rect.y += i / snapshot->columns * 2 * unit;
            add_patch(patches, backgrounds,
                      (Patch){shape->rect, rgb_blend(tile->paper, tile->ink, shape->eighths, SHAPE_SOLID)});
        }
    }
    return patches;
}
