#include "export/pictures/animation.h"

#include <cgif.h>
#include <errno.h>
#include <string.h>

#include "export/pictures/raster.h"

/* The first two colours of each frame. */
enum { UNCHANGED, MARGIN, FIRST_SHADE };

#define MAX_PAIRS ((256 - FIRST_SHADE) / 2)
#define LONGEST_DELAY 60000 /* hundredths of a second; a GIF has 16 bits for them */

struct Animation {
    Sink *sink;
    CGIF *gif;
    Raster raster;
    int levels;
    uint8_t *pixels;
    ScreenSnapshot last;
    int64_t time; /* in milliseconds */
};

/* The colours of one frame: a ramp of shades for each pair of paper and ink in it. */
typedef struct Ramps {
    Rgb papers[MAX_PAIRS], inks[MAX_PAIRS];
    int count, levels;
} Ramps;

/* The error flag of the file is looked at later, with its cause. */
static int write_bytes(void *out, const uint8_t *data, const size_t size) {
    fwrite(data, 1, size, out);
    return 0;
}

Animation *animation_start(Sink *sink, FILE *out, const ScreenSnapshot *snapshot, int unit, int levels) {
    Animation *animation = g_new(Animation, 1);
    *animation = (Animation){sink, .levels = levels};
    Raster *raster = &animation->raster;
    raster_init(raster, sink, snapshot, unit);
    animation->pixels = g_malloc((size_t)raster->width * (size_t)raster->height);
    animation->gif = cgif_newgif(&(CGIF_Config){.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE,
                                                .width = (uint16_t)raster->width,
                                                .height = (uint16_t)raster->height,
                                                .pWriteFn = write_bytes,
                                                .pContext = out});
    if (!animation->gif)
        sink_fail(sink, "cgif: %s", g_strerror(ENOMEM));
    return animation;
}

/* A theme has fewer pairs than there is space for. */
static int ramp_of(Ramps *ramps, const Tile *tile) {
    int ramp = 0;
    while (ramp < ramps->count && (ramps->papers[ramp] != tile->paper || ramps->inks[ramp] != tile->ink))
        ramp++;
    g_assert(ramp < MAX_PAIRS);
    ramps->papers[ramp] = tile->paper;
    ramps->inks[ramp] = tile->ink;
    ramps->count = MAX(ramps->count, ramp + 1);
    return ramp;
}

static void set_color(uint8_t *palette, size_t index, Rgb color) {
    for (size_t i = 0; i < 3; i++)
        palette[3 * index + i] = (uint8_t)(color >> (16 - 8 * i));
}

static int make_palette(const Ramps *ramps, Rgb margin, uint8_t *palette) {
    size_t size = FIRST_SHADE;
    set_color(palette, UNCHANGED, margin);
    set_color(palette, MARGIN, margin);
    for (int ramp = 0; ramp < ramps->count; ramp++)
        for (int level = 0; level <= ramps->levels; level++)
            set_color(palette, size++, rgb_blend(ramps->papers[ramp], ramps->inks[ramp], level, ramps->levels));
    return (int)size;
}

static void paint_tile(Animation *animation, Ramps *ramps, const ScreenSnapshot *snapshot, int x, int y) {
    Raster *raster = &animation->raster;
    const Tile *tile = screen_snapshot_tile(snapshot, x, y);
    const uint8_t *mask = raster_mask(raster, &tile->cell);
    int first = FIRST_SHADE + ramp_of(ramps, tile) * (ramps->levels + 1);
    int bare = tile->paper == snapshot->paper ? MARGIN : first;
    int width = tile->cell.width * raster->unit;
    uint8_t *row = animation->pixels + raster_offset(raster, x, y);
    for (int j = 0; j < 2 * raster->unit; j++, row += raster->width) {
        for (int i = 0; i < width; i++) {
            int level = (*mask++ * ramps->levels + 127) / 255;
            row[i] = (uint8_t)(level ? first + level : bare);
        }
    }
}

static bool needs_paint(const Animation *animation, const ScreenSnapshot *snapshot, int x, int y) {
    int width = screen_snapshot_tile(snapshot, x, y)->cell.width;
    return width > 0 && !screen_snapshot_is_unchanged(&animation->last, snapshot, x, y, width);
}

static int paint(Animation *animation, const ScreenSnapshot *snapshot, uint8_t *palette) {
    if (animation->last.paper != snapshot->paper)
        screen_snapshot_free(&animation->last);
    memset(animation->pixels, animation->last.tiles ? UNCHANGED : MARGIN,
           (size_t)animation->raster.width * (size_t)animation->raster.height);
    Ramps ramps = {0};
    for (int i = 0; i < snapshot->columns * snapshot->rows; i++)
        if (needs_paint(animation, snapshot, i % snapshot->columns, i / snapshot->columns))
            ramp_of(&ramps, &snapshot->tiles[i]);
    ramps.levels = MIN(animation->levels, (256 - FIRST_SHADE) / MAX(ramps.count, 1) - 1);
    for (int i = 0; i < snapshot->columns * snapshot->rows; i++)
        if (needs_paint(animation, snapshot, i % snapshot->columns, i / snapshot->columns))
            paint_tile(animation, &ramps, snapshot, i % snapshot->columns, i / snapshot->columns);
    screen_snapshot_copy(&animation->last, snapshot);
    return make_palette(&ramps, snapshot->paper, palette);
}

void animation_add(Animation *animation, const ScreenSnapshot *snapshot) {
    int64_t delay = (animation->time + snapshot->milliseconds) / 10 - animation->time / 10;
    animation->time += snapshot->milliseconds;
    for (; delay > 0 && !animation->sink->failure; delay -= LONGEST_DELAY) {
        uint8_t palette[256 * 3];
        int size = paint(animation, snapshot, palette);
        bool is_whole = animation->pixels[0] == MARGIN;
        CGIF_FrameConfig frame = {
            .pLocalPalette = palette,
            .numLocalPaletteEntries = (uint16_t)size,
            .pImageData = animation->pixels,
            .attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE | (is_whole ? 0 : CGIF_FRAME_ATTR_HAS_SET_TRANS),
            .transIndex = UNCHANGED,
            .delay = (uint16_t)MIN(delay, LONGEST_DELAY),
        };
        int result = cgif_addframe(animation->gif, &frame);
        if (result != CGIF_OK)
            sink_fail(animation->sink, "cgif: error %d", result);
    }
}

void animation_finish(Animation *animation) {
    int result = animation->gif ? cgif_close(animation->gif) : CGIF_OK;
    if (result != CGIF_OK)
        sink_fail(animation->sink, "cgif: error %d", result);
    raster_free(&animation->raster);
    screen_snapshot_free(&animation->last);
    g_free(animation->pixels);
    g_free(animation);
}
