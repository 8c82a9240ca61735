/* One screen as a picture. */
#include "export/pictures/raster.h"

#define UNIT 16

static void paint_tile(Raster *raster, const Tile *tile, uint32_t *corner) {
    const uint8_t *mask = raster_mask(raster, &tile->cell);
    for (int y = 0; y < 2 * raster->unit; y++, corner += raster->width)
        for (int x = 0; x < tile->cell.width * raster->unit; x++, mask++)
            corner[x] = *mask ? rgb_blend(tile->paper, tile->ink, (*mask + 8) / 16, 16) : tile->paper;
}

static void add(Sink *sink, const ScreenSnapshot *snapshot) {
    Raster raster;
    raster_init(&raster, sink, snapshot, UNIT);
    size_t size = (size_t)raster.width * (size_t)raster.height;
    g_autofree uint32_t *pixels = g_new(uint32_t, size);
    for (size_t i = 0; i < size; i++)
        pixels[i] = snapshot->paper;
    for (int y = 0; y < snapshot->rows; y++)
        for (int x = 0; x < snapshot->columns; x += screen_snapshot_tile(snapshot, x, y)->cell.width)
            paint_tile(&raster, screen_snapshot_tile(snapshot, x, y), pixels + raster_offset(&raster, x, y));
    cairo_surface_t *surface = cairo_image_surface_create_for_data((unsigned char *)pixels, CAIRO_FORMAT_RGB24,
                                                                   raster.width, raster.height, raster.width * 4);
    cairo_status_t status = cairo_surface_write_to_png_stream(surface, raster_write, sink->out);
    if (status != CAIRO_STATUS_SUCCESS)
        sink_fail(sink, "%s", cairo_status_to_string(status));
    cairo_surface_destroy(surface);
    raster_free(&raster);
}

const Writer png_writer = {sizeof(Sink), add, NULL};
