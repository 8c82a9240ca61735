/* Cells as pixels. Each different one is drawn once. */
#pragma once

#include "export/pictures/font.h"

typedef struct Raster {
    int unit;          /* the width of a cell, which is twice as high; and of the margin round the screen */
    int width, height; /* with the margin */
    Font *font;
    GHashTable *masks;
} Raster;

/* `unit` is for a usual screen. A large one gets smaller cells, so that the picture stays about as wide as a monitor.
 */
void raster_init(Raster *raster, Sink *sink, const ScreenSnapshot *snapshot, int unit);
void raster_free(Raster *raster);

/* How much ink each pixel of the cell has, from 0 to 255, row by row. */
const uint8_t *raster_mask(Raster *raster, const Cell *cell);

/* The number of the top left pixel of a cell, counting row by row through the picture. */
size_t raster_offset(const Raster *raster, int x, int y);

/* For cairo, with a FILE. */
cairo_status_t raster_write(void *out, const unsigned char *data, unsigned int size);
