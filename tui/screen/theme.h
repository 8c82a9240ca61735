/* How each style looks. Every theme paints its own background, so it reads the same in any terminal. */
#pragma once

#include <stdbool.h>

#include "base/style.h"

typedef enum Theme { THEME_DARK, THEME_LIGHT, THEME_CONTRAST, THEME_NONE, THEME_COUNT } Theme;

#define THEME_NAMES "dark|light|high-contrast|none"

#define COLOR_DEFAULT (-1)

typedef struct Look {
    short foreground, background; /* xterm's colour numbers, or COLOR_DEFAULT */
    bool bold, underline, reverse;
} Look;

bool theme_parse(const char *name, Theme *theme);

/* For a terminal that has this many colours. */
Look theme_look(Theme theme, int colors, Style style);

/* The ASCII character, of the same width, that stands for a line or a symbol; any other character is itself. */
uint32_t theme_ascii(uint32_t code);
