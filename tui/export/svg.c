#include "export/svg.h"

#include <string.h>

#include "export/shapes.h"
#include "export/writer.h"

/* The Latin ones are all 0.6 of their size wide, to within a few thousandths. */
#define FAMILIES                                                                                                       \
    "'DejaVu Sans Mono',Menlo,'Liberation Mono','Droid Sans Mono','Courier New','Noto Sans CJK SC','PingFang SC',"     \
    "'Microsoft YaHei',monospace"

char *svg_attributes(const ScreenSnapshot *snapshot) {
    return g_strdup_printf("viewBox=\"%d %d %d %d\" font-family=\"" FAMILIES "\" font-size=\"19.93\" "
                           "text-rendering=\"geometricPrecision\" xml:space=\"preserve\"",
                           -SVG_UNIT, -SVG_UNIT, (snapshot->columns + 2) * SVG_UNIT, (snapshot->rows + 1) * SVG_ROW);
}

char *svg_shapes(const ScreenSnapshot *snapshot) {
    g_autoptr(GArray) patches = shapes_of_snapshot(snapshot, SVG_UNIT);
    Rect all = {-SVG_UNIT, -SVG_UNIT, (snapshot->columns + 2) * SVG_UNIT, (snapshot->rows + 1) * SVG_ROW};
    g_array_prepend_vals(patches, &(Patch){all, snapshot->paper}, 1);
    GString *out = g_string_new(NULL);
    const Patch *first = (const Patch *)patches->data;
    for (const Patch *patch = first; patch < first + patches->len; patch++) {
        if (patch == first || patch->color != patch[-1].color)
            g_string_append_printf(out, "%s<path fill='#%06x' d='", patch == first ? "" : "'/>", patch->color);
        Rect rect = patch->rect;
        g_string_append_printf(out, "M%d %dh%dv%dh%dz", rect.x, rect.y, rect.width, rect.height, -rect.width);
    }
    return g_string_free(g_string_append(out, "'/>"), false);
}

typedef enum Kind { KIND_ASCII, KIND_SHAPE, KIND_OTHER } Kind;

static Kind kind_of(const Tile *tile) {
    BoxDrawingShape shapes[SHAPES_MAX];
    return strlen(tile->cell.text) == 1                   ? KIND_ASCII
           : shapes_of(tile->cell.text, SVG_UNIT, shapes) ? KIND_SHAPE
                                                          : KIND_OTHER;
}

static void add_text(GString *out, const char *text) {
    bool is_allowed = g_unichar_type(g_utf8_get_char(text)) != G_UNICODE_UNASSIGNED;
    g_autofree char *escaped = g_markup_escape_text(is_allowed ? text : "\ufffd", -1);
    g_string_append(out, escaped);
}

/* Only ASCII is trusted to be as wide as its cell; anything else is centred by itself. The characters of lines and
 * blocks are there unseen, for whoever copies the text. Returns where the fragment ends. */
static int add_fragment(GString *out, const ScreenSnapshot *snapshot, int x, int y, int end) {
    const Tile *tile = screen_snapshot_tile(snapshot, x, y);
    Kind kind = kind_of(tile);
    if (kind == KIND_OTHER) {
        g_string_append_printf(out, "<tspan x='%d' text-anchor='middle'>", (2 * x + tile->cell.width) * SVG_UNIT / 2);
        add_text(out, tile->cell.text);
        x += tile->cell.width;
    } else {
        g_string_append_printf(out, "<tspan x='%d'%s>", x * SVG_UNIT, kind == KIND_SHAPE ? " fill-opacity='0'" : "");
        for (; x < end && kind_of(tile) == kind; x++, tile++)
            add_text(out, tile->cell.text);
    }
    g_string_append(out, "</tspan>");
    return x;
}

char *svg_row(const ScreenSnapshot *snapshot, int y) {
    int length = snapshot->columns;
    while (length > 1 && g_str_equal(screen_snapshot_tile(snapshot, length - 1, y)->cell.text, " "))
        length--;
    GString *out = g_string_new(NULL);
    for (int x = 0; x < length;) {
        const Tile *tile = screen_snapshot_tile(snapshot, x, y);
        g_string_append_printf(out, "<tspan fill='#%06x'%s>", tile->ink,
                               tile->cell.look.bold ? " font-weight='bold'" : "");
        for (int end = MIN(screen_snapshot_run_end(snapshot, x, y), length); x < end;)
            x = add_fragment(out, snapshot, x, y, end);
        g_string_append(out, "</tspan>");
    }
    return g_string_free(out, false);
}

static void add(Sink *sink, const ScreenSnapshot *snapshot) {
    g_autofree char *attributes = svg_attributes(snapshot);
    g_autofree char *title = g_markup_escape_text(sink->title, -1);
    g_autofree char *shapes = svg_shapes(snapshot);
    fprintf(sink->out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" %s>\n<title>%s</title>\n"
            "<g>%s</g>\n",
            (snapshot->columns + 2) * SVG_UNIT, (snapshot->rows + 1) * SVG_ROW, attributes, title, shapes);
    for (int y = 0; y < snapshot->rows; y++) {
        g_autofree char *row = svg_row(snapshot, y);
        fprintf(sink->out, "<text y=\"%d\">%s</text>\n", SVG_BASELINE + y * SVG_ROW, row);
    }
    fputs("</svg>\n", sink->out);
}

const Writer svg_writer = {sizeof(Sink), add, NULL};
