/* The one drawing path: an ncurses screen, on the terminal or on nothing. Only it and the keyboard use ncurses.
 *
 * There is one display in a process. Scripts, tests and exports draw as the terminal is drawn, and read the cells back.
 * While a terminal is open it is restored on exit, on a fatal signal and on suspension. */
#pragma once

#include <locale.h>
#include <stdio.h>

#include "base/line.h"
#include "screen/keyboard.h"
#include "screen/theme.h"

typedef struct Rect {
    int x, y, width, height;
} Rect;

/* Columns or rows. Of a larger terminal only this much is used. */
#define DISPLAY_LARGEST 1000

typedef struct Appearance {
    Theme theme;
    bool ascii;
} Appearance;

/* Each returns NULL, or why it failed. */
const char *display_open_terminal(void);
const char *display_open_headless(int columns, int rows);
void display_close(void);

bool display_is_terminal(void);
Rect display_area(void);
void display_resize(int columns, int rows);
Appearance display_appearance(void);
/* Also before it is opened. */
void display_set_appearance(Appearance appearance);

/* Gives the terminal to another program, and takes it back. */
void display_leave(void);
void display_return(void);

/* ---- Drawing ---- */

void display_clear(void);

/* Cuts the line to `width` with an ellipsis. What lies outside the screen is left out. */
void display_line(int x, int y, int width, const Line *line);

/* Shows the text cursor until the next display_clear. */
void display_cursor(int x, int y);

/* Sends what was drawn to the terminal; `afresh` sends all of it. */
void display_flush(bool afresh);

/* Text is laid out in a UTF-8 locale. A call of ncurses that can write to the terminal must run in the terminal's
 * locale instead, which this selects. Returns the previous one, for uselocale. */
locale_t display_use_output_locale(void);

/* ---- Reading back ---- */

typedef struct Cell {
    char text[24]; /* UTF-8: a character and its combining marks */
    int width;     /* a cell of width 2 covers the next one too, which is to be skipped */
    Look look;
} Cell;

Cell display_cell(int x, int y);

/* The text in a part of the screen, with no spaces at the ends of lines. */
void display_print(FILE *out, Rect area);
