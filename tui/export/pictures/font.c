#include "export/pictures/font.h"

#include <math.h>
#include <pango/pangocairo.h>
#include <string.h>

#include "base/translate.h"

#define LATIN_FAMILY "DejaVu Sans Mono"
#define CHINESE_FAMILY "Noto Sans CJK SC"

/* In widths of a cell. DejaVu's characters are 0.602 of its size wide, and its arrows meet a box line at this height.
 */
#define LATIN_SIZE (1 / 0.60205)
#define WIDE_SIZE 1.86
#define BASELINE 1.46

struct Font {
    Sink *sink;
    int unit;
    PangoContext *context;
    GHashTable *letters; /* by CellKey */
};

typedef struct Letter {
    PangoLayout *layout;
    double x, y, scale;
} Letter;

static void free_letter(void *letter) {
    g_object_unref(((Letter *)letter)->layout);
    g_free(letter);
}

Font *font_create(Sink *sink, int unit, bool for_pixels) {
    PangoFontMap *map = pango_cairo_font_map_get_default();
    Font *font = g_new(Font, 1);
    *font = (Font){sink, unit, pango_font_map_create_context(map),
                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_letter)};
    /* All is said outright, so that neither the locale nor the desktop's settings change a picture. */
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, for_pixels ? CAIRO_HINT_STYLE_SLIGHT : CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(font->context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(font->context, false);
    pango_context_set_language(font->context, pango_language_from_string("zh-cn"));
    if (!pango_font_map_get_family(map, LATIN_FAMILY))
        sink_fail(sink, _("The font %s is missing. Install %s."), LATIN_FAMILY, "fonts-dejavu-core");
    return font;
}

void font_free(Font *font) {
    g_hash_table_unref(font->letters);
    g_object_unref(font->context);
    g_free(font);
}

CellKey font_key(const Cell *cell) {
    CellKey key = {{(char)('0' + cell->look.bold + 2 * cell->look.underline)}};
    memcpy(key.text + 1, cell->text, sizeof cell->text);
    return key;
}

static void name_missing_font(Sink *sink, const char *text) {
    gunichar code = g_utf8_get_char(text);
    bool is_emoji = code >= 0x1f000 ? code < 0x20000 : code >= 0x2300 && code < 0x2c00;
    bool is_chinese = !is_emoji && g_unichar_iswide(code);
    sink_fail(sink, _("No font has the character %s (U+%04X). Install %s."), text, code,
              is_chinese ? CHINESE_FAMILY " (fonts-noto-cjk)"
              : is_emoji ? "Noto Color Emoji (fonts-noto-color-emoji)"
                         : "Noto Sans (fonts-noto-core)");
}

static PangoLayout *lay_out(const Font *font, const Cell *cell) {
    PangoLayout *layout = pango_layout_new(font->context);
    PangoFontDescription *description = pango_font_description_new();
    pango_font_description_set_family_static(description, cell->width > 1 ? CHINESE_FAMILY "," LATIN_FAMILY
                                                                          : LATIN_FAMILY ",DejaVu Sans");
    pango_font_description_set_weight(description, cell->look.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_absolute_size(description,
                                             (cell->width > 1 ? WIDE_SIZE : LATIN_SIZE) * font->unit * PANGO_SCALE);
    pango_layout_set_font_description(layout, description);
    pango_font_description_free(description);
    /* No font could be named for a character that has no agreed shape. */
    GUnicodeType type = g_unichar_type(g_utf8_get_char(cell->text));
    pango_layout_set_text(layout, type == G_UNICODE_PRIVATE_USE || type == G_UNICODE_UNASSIGNED ? "\ufffd" : cell->text,
                          -1);
    /* inspect_string substitutes U+2400 for a zero, and DejaVu lacks it. Its glyph is these letters in one cell. */
    if (g_str_has_prefix(cell->text, "\u2400"))
        pango_layout_set_text(layout, "NUL", -1);
    if (pango_layout_get_unknown_glyphs_count(layout) > 0)
        name_missing_font(font->sink, cell->text);
    return layout;
}

/* One from another font may be wider than its cells, and is made smaller. */
static Letter *make_letter(const Font *font, const Cell *cell) {
    Letter *letter = g_new(Letter, 1);
    letter->layout = lay_out(font, cell);
    PangoRectangle ink;
    PangoRectangle box;
    pango_layout_get_extents(letter->layout, &ink, &box);
    double room = cell->width * font->unit;
    if (pango_units_to_double(box.width) > room * 1.02)
        box = ink;
    double width = pango_units_to_double(box.width);
    letter->scale = width > room * 1.02 ? room / width : 1;
    letter->x = (room - width * letter->scale) / 2 - pango_units_to_double(box.x) * letter->scale;
    letter->y = round(font->unit * (BASELINE + (cell->width > 1 ? 0.12 : 0) - (1 - letter->scale) / 2));
    return letter;
}

void font_draw(Font *font, cairo_t *cairo, const Cell *cell, double x, double y) {
    CellKey key = font_key(cell);
    Letter *letter = g_hash_table_lookup(font->letters, key.text);
    if (!letter) {
        letter = make_letter(font, cell);
        g_hash_table_insert(font->letters, g_strdup(key.text), letter);
    }
    cairo_save(cairo);
    cairo_move_to(cairo, x + letter->x, y + letter->y);
    cairo_scale(cairo, letter->scale, letter->scale);
    pango_cairo_show_layout_line(cairo, pango_layout_get_line_readonly(letter->layout, 0));
    cairo_restore(cairo);
}
