#include "export/screen_snapshot.h"

#include <string.h>

/* A theme with no colours is for printing. */
#define DEFAULT_INK 0x000000
#define DEFAULT_PAPER 0xffffff

/* The themes use only xterm's colour cube and its greys, which are the same on every terminal. */
static Rgb rgb_of(int color, Rgb usual) {
    static const Rgb levels[] = {0x00, 0x5f, 0x87, 0xaf, 0xd7, 0xff};
    if (color < 16)
        return usual;
    if (color >= 232)
        return (Rgb)(8 + 10 * (color - 232)) * 0x010101;
    color -= 16;
    return levels[color / 36] << 16 | levels[color / 6 % 6] << 8 | levels[color % 6];
}

static void set_tile(Tile *tile, const char *text, int width, Look look) {
    g_strlcpy(tile->cell.text, text, sizeof tile->cell.text);
    tile->cell.width = width;
    tile->cell.look.foreground = look.foreground;
    tile->cell.look.background = look.background;
    tile->cell.look.bold = look.bold;
    tile->cell.look.underline = look.underline;
    tile->cell.look.reverse = look.reverse;
    Rgb front = rgb_of(look.foreground, DEFAULT_INK);
    Rgb back = rgb_of(look.background, DEFAULT_PAPER);
    tile->ink = look.reverse ? back : front;
    tile->paper = look.reverse ? front : back;
}

void screen_snapshot_take(ScreenSnapshot *snapshot, Rect area) {
    snapshot->columns = area.width;
    snapshot->rows = area.height;
    snapshot->paper = rgb_of(theme_look(display_appearance().theme, 256, STYLE_PLAIN).background, DEFAULT_PAPER);
    Tile *tile = snapshot->tiles = g_new0(Tile, (size_t)area.width * (size_t)area.height);
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width;) {
            Cell cell = display_cell(area.x + x, area.y + y);
            if (x + cell.width > area.width)
                cell = (Cell){" ", 1, cell.look};
            for (int i = 0; i < cell.width; i++, x++)
                set_tile(tile++, i ? "" : cell.text, i ? 0 : cell.width, cell.look);
        }
    }
}

void screen_snapshot_free(ScreenSnapshot *snapshot) {
    g_clear_pointer(&snapshot->tiles, g_free);
}

void screen_snapshot_copy(ScreenSnapshot *last, const ScreenSnapshot *snapshot) {
    screen_snapshot_free(last);
    *last =
        (ScreenSnapshot){snapshot->columns, snapshot->rows,
                         g_memdup2(snapshot->tiles, sizeof(Tile) * (size_t)snapshot->columns * (size_t)snapshot->rows),
                         .paper = snapshot->paper};
}

bool screen_snapshot_is_unchanged(const ScreenSnapshot *last, const ScreenSnapshot *snapshot, int x, int y, int count) {
    return last->tiles && memcmp((const char *)screen_snapshot_tile(last, x, y),
                                 (const char *)screen_snapshot_tile(snapshot, x, y), sizeof(Tile) * (size_t)count) == 0;
}

int screen_snapshot_run_end(const ScreenSnapshot *snapshot, int x, int y) {
    const Tile *first = screen_snapshot_tile(snapshot, x, y);
    for (const Tile *tile = first; x < snapshot->columns; x++, tile++)
        if (tile->ink != first->ink || tile->paper != first->paper || tile->cell.look.bold != first->cell.look.bold ||
            tile->cell.look.underline != first->cell.look.underline)
            break;
    return x;
}

Rgb rgb_blend(Rgb paper, Rgb ink, int part, int whole) {
    Rgb mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int from = (int)(paper >> shift & 0xff);
        int to = (int)(ink >> shift & 0xff);
        mixed |= (Rgb)((from * (whole - part) + to * part + whole / 2) / whole) << shift;
    }
    return mixed;
}
