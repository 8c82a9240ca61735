/* Slides: a page for each snapshot, with text that can be searched, and a bookmark for each lesson and chapter. */
#include <cairo-pdf.h>
#include <string.h>

#include "export/pictures/raster.h"
#include "export/shapes.h"

#define UNIT 12

typedef struct Slides {
    Sink sink;
    cairo_surface_t *surface;
    cairo_t *cairo;
    Font *font;
    int lesson; /* its bookmark */
} Slides;

static void start(Slides *slides, const ScreenSnapshot *snapshot) {
    slides->surface = cairo_pdf_surface_create_for_stream(
        raster_write, slides->sink.out, (snapshot->columns + 2) * UNIT, (snapshot->rows + 1) * 2 * UNIT);
    cairo_pdf_surface_set_metadata(slides->surface, CAIRO_PDF_METADATA_TITLE, slides->sink.title);
    cairo_pdf_surface_set_metadata(slides->surface, CAIRO_PDF_METADATA_CREATOR, "jvmscope");
    /* cairo would write the time of day. */
    cairo_pdf_surface_set_metadata(slides->surface, CAIRO_PDF_METADATA_CREATE_DATE, "2000-01-01T00:00:00Z");
    slides->cairo = cairo_create(slides->surface);
    cairo_translate(slides->cairo, UNIT, UNIT);
    slides->font = font_create(&slides->sink, UNIT, false);
    slides->lesson = CAIRO_PDF_OUTLINE_ROOT;
}

static void set_color(cairo_t *cairo, Rgb color) {
    cairo_set_source_rgb(cairo, (color >> 16) / 255.0, (color >> 8 & 0xff) / 255.0, (color & 0xff) / 255.0);
}

static void draw_shapes(cairo_t *cairo, const ScreenSnapshot *snapshot) {
    set_color(cairo, snapshot->paper);
    cairo_paint(cairo);
    g_autoptr(GArray) patches = shapes_of_snapshot(snapshot, UNIT);
    for (guint i = 0; i < patches->len; i++) {
        Patch patch = g_array_index(patches, Patch, i);
        set_color(cairo, patch.color);
        cairo_rectangle(cairo, patch.rect.x, patch.rect.y, patch.rect.width, patch.rect.height);
        cairo_fill(cairo);
    }
}

static void draw_text(Slides *slides, const ScreenSnapshot *snapshot) {
    for (int y = 0; y < snapshot->rows; y++) {
        for (int x = 0; x < snapshot->columns; x++) {
            const Tile *tile = screen_snapshot_tile(snapshot, x, y);
            BoxDrawingShape shapes[SHAPES_MAX];
            if (tile->cell.width == 0 || strcmp(tile->cell.text, " ") == 0 || shapes_of(tile->cell.text, UNIT, shapes))
                continue;
            set_color(slides->cairo, tile->ink);
            font_draw(slides->font, slides->cairo, &tile->cell, x * UNIT, y * 2 * UNIT);
        }
    }
}

static void add(Sink *sink, const ScreenSnapshot *snapshot) {
    Slides *slides = (Slides *)sink;
    if (sink->count == 0)
        start(slides, snapshot);
    draw_shapes(slides->cairo, snapshot);
    draw_text(slides, snapshot);
    cairo_show_page(slides->cairo);
    g_autofree char *link = g_strdup_printf("page=%d", sink->count + 1);
    if (snapshot->lesson)
        slides->lesson =
            cairo_pdf_surface_add_outline(slides->surface, CAIRO_PDF_OUTLINE_ROOT, snapshot->lesson, link, 0);
    if (snapshot->chapter)
        cairo_pdf_surface_add_outline(slides->surface, slides->lesson, snapshot->chapter, link, 0);
}

static void finish(Sink *sink) {
    Slides *slides = (Slides *)sink;
    cairo_status_t status = cairo_status(slides->cairo);
    cairo_destroy(slides->cairo);
    cairo_surface_finish(slides->surface);
    status = status ? status : cairo_surface_status(slides->surface);
    if (status != CAIRO_STATUS_SUCCESS)
        sink_fail(sink, "cairo: %s", cairo_status_to_string(status));
    cairo_surface_destroy(slides->surface);
    font_free(slides->font);
}

const Writer pdf_writer = {sizeof(Slides), add, finish};
