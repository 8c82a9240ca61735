#include "screen/theme.h"

#include <glib.h>
#include <string.h>
#include <wchar.h>

enum { BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE };

typedef struct Palette {
    short rich[THEME_NONE]; /* with 256 colours, for each theme */
    short on_black, on_white;
    bool bold;
} Palette;

static const Palette palettes[STYLE_COUNT] = {
    [STYLE_PLAIN] = {{253, 16, 231}, WHITE, BLACK, false},
    [STYLE_QUIET] = {{246, 242, 252}, WHITE, BLACK, false},
    [STYLE_BORDER] = {{241, 247, 231}, WHITE, BLACK, false},
    [STYLE_TITLE] = {{231, 16, 231}, WHITE, BLACK, true},
    [STYLE_FOCUS] = {{81, 26, 51}, CYAN, BLUE, true},
    [STYLE_CURRENT] = {{231, 16, 16}, WHITE, WHITE, true},
    [STYLE_CHANGED] = {{226, 160, 226}, YELLOW, RED, true},
    [STYLE_KEY] = {{81, 26, 51}, CYAN, BLUE, true},
    [STYLE_GOOD] = {{114, 28, 46}, GREEN, GREEN, false},
    [STYLE_WARNING] = {{215, 130, 226}, YELLOW, MAGENTA, false},
    [STYLE_ERROR] = {{203, 124, 210}, RED, RED, true},
    [STYLE_GARBAGE] = {{243, 246, 248}, RED, RED, false},
    [STYLE_KEYWORD] = {{111, 19, 159}, CYAN, BLUE, false},
    [STYLE_STRING] = {{151, 22, 157}, GREEN, GREEN, false},
    [STYLE_NUMBER] = {{223, 94, 229}, WHITE, BLACK, false},
    [STYLE_COMMENT] = {{245, 243, 250}, WHITE, BLACK, false},
    [STYLE_EDEN] = {{83, 28, 46}, GREEN, GREEN, false},
    [STYLE_SURVIVOR] = {{44, 30, 51}, CYAN, CYAN, false},
    [STYLE_OLD] = {{209, 130, 214}, YELLOW, RED, false},
    [STYLE_METASPACE] = {{183, 91, 219}, MAGENTA, MAGENTA, false},
    [STYLE_STACK] = {{117, 25, 123}, CYAN, BLUE, false},
    [STYLE_NATIVE] = {{181, 95, 224}, RED, RED, false},
};

static const short backgrounds[THEME_NONE] = {234, 231, 16};
static const short current_backgrounds[THEME_NONE] = {24, 153, 231};

bool theme_parse(const char *name, Theme *theme) {
    g_auto(GStrv) names = g_strsplit(THEME_NAMES, "|", -1);
    for (Theme each = 0; each < THEME_COUNT; each++) {
        if (strcmp(name, names[each]) == 0) {
            *theme = each;
            return true;
        }
    }
    return false;
}

Look theme_look(Theme theme, int colors, Style style) {
    bool is_current = (style & STYLE_MEANING) == STYLE_CURRENT;
    const Palette *palette = &palettes[style & STYLE_MEANING];
    Look look = {COLOR_DEFAULT, COLOR_DEFAULT, palette->bold || style & (STYLE_BOLD | STYLE_HIGHLIGHTED),
                 style & STYLE_HIGHLIGHTED, style & STYLE_SELECTED};
    if (theme == THEME_NONE || colors < 8)
        return look;
    if (colors >= 256) {
        look.foreground = palette->rich[theme];
        look.background = (is_current ? current_backgrounds : backgrounds)[theme];
    } else {
        look.foreground = (short)(theme == THEME_LIGHT ? palette->on_white : palette->on_black);
        look.background = (short)(is_current ? BLUE : theme == THEME_LIGHT ? WHITE : BLACK);
    }
    return look;
}

uint32_t theme_ascii(uint32_t code) {
    static const struct {
        const wchar_t *symbols;
        char plain;
    } table[] = {
        {L"─━┄┈╌–—", '-'}, {L"│┃▏▕", '|'}, {L"┆┊╎", ':'},   {L"═", '='},   {L"→▶▸⇢›»↳⇒", '>'},
        {L"←◀◂‹«", '<'},   {L"↑▲▴", '^'},  {L"↓▼▾↕", 'v'},  {L"●◉", '@'},  {L"○◌", 'o'},
        {L"◆◇•★", '*'},    {L"✓", '+'},    {L"✗×", 'x'},    {L"·░▁", '.'}, {L"…⋮≈", '~'},
        {L"▒▂▃", ':'},     {L"“”", '"'},   {L"‘’╰╯", '\''}, {L"╭╮", '.'},  {L"╫", ')'},
    };
    if (code < 0x80)
        return code;
    for (size_t i = 0; i < sizeof table / sizeof *table; i++)
        if (wcschr(table[i].symbols, (wchar_t)code))
            return (uint32_t)table[i].plain;
    if (code >= L'─' && code <= L'╿')
        return '+';
    return code >= L'▀' && code <= L'◿' && wcwidth((wchar_t)code) == 1 ? '#' : code;
}
