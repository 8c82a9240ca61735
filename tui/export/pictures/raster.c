#include "export/pictures/raster.h"

#include "export/shapes.h"

void raster_init(Raster *raster, Sink *sink, const ScreenSnapshot *snapshot, int unit) {
    int extent = MAX(snapshot->columns, 2 * snapshot->rows);
    unit = MAX(extent <= 120 ? unit : extent <= 240 ? unit * 3 / 4 : unit / 2, 8);
    *raster = (Raster){unit, (snapshot->columns + 2) * unit, (snapshot->rows + 1) * 2 * unit,
                       font_create(sink, unit, true), g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
}

void raster_free(Raster *raster) {
    font_free(raster->font);
    g_hash_table_unref(raster->masks);
}

size_t raster_offset(const Raster *raster, int x, int y) {
    return ((size_t)(2 * y + 1) * (size_t)raster->width + (size_t)x + 1) * (size_t)raster->unit;
}

/* White on black, so that a coloured emoji keeps its features. */
static void draw_cell(Raster *raster, cairo_t *cairo, const Cell *cell) {
    BoxDrawingShape shapes[SHAPES_MAX + 1];
    int count = shapes_of(cell->text, raster->unit, shapes);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    if (count == 0)
        font_draw(raster->font, cairo, cell, 0, 0);
    if (cell->look.underline)
        shapes[count++] = (BoxDrawingShape){shapes_underline(cell->width, raster->unit), SHAPE_SOLID};
    for (const BoxDrawingShape *shape = shapes; shape < shapes + count; shape++) {
        double grey = (double)shape->eighths / SHAPE_SOLID;
        cairo_set_source_rgb(cairo, grey, grey, grey);
        cairo_rectangle(cairo, shape->rect.x, shape->rect.y, shape->rect.width, shape->rect.height);
        cairo_fill(cairo);
    }
}

static uint8_t *make_mask(Raster *raster, const Cell *cell) {
    int width = cell->width * raster->unit;
    int height = 2 * raster->unit;
    size_t size = (size_t)width * (size_t)height;
    g_autofree uint32_t *pixels = g_new0(uint32_t, size);
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data((unsigned char *)pixels, CAIRO_FORMAT_RGB24, width, height, width * 4);
    cairo_t *cairo = cairo_create(surface);
    draw_cell(raster, cairo, cell);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    uint8_t *mask = g_malloc(size);
    for (size_t i = 0; i < size; i++)
        mask[i] = (uint8_t)(((pixels[i] >> 16 & 0xff) + 2 * (pixels[i] >> 8 & 0xff) + (pixels[i] & 0xff)) / 4);
    return mask;
}

const uint8_t *raster_mask(Raster *raster, const Cell *cell) {
    CellKey key = font_key(cell);
    uint8_t *mask = g_hash_table_lookup(raster->masks, key.text);
    if (!mask) {
        mask = make_mask(raster, cell);
        g_hash_table_insert(raster->masks, g_strdup(key.text), mask);
    }
    return mask;
}

/* A failure shows in the file's error flag, which is looked at with its cause. */
cairo_status_t raster_write(void *out, const unsigned char *data, unsigned int size) {
    fwrite(data, 1, size, out);
    return CAIRO_STATUS_SUCCESS;
}
