/* The keys and the mouse of the terminal that the display has opened. */
#pragma once

#include <stdbool.h>

/* A key is known by its name: the character that it types, or one of
 *     Space Enter Tab BackTab Escape Backspace Delete Left Right Up Down Home End PageUp PageDown S-Up S-Down
 * F1..F12 C-a..C-z, and for what is not a key: Click DoubleClick WheelUp WheelDown Resize. */
typedef struct Key {
    char name[16];
    int x, y; /* of the mouse */
} Key;

bool key_is(Key key, const char *name);

/* The text that the key types, or NULL. */
const char *key_text(const Key *key);

#define WAIT_FOREVER (-1)

/* False if none came in time, as is always so without a terminal. */
bool keyboard_read(Key *key, int milliseconds);

/* Whether Ctrl-C has been pressed. If not, the keys that have been are kept for keyboard_read. */
bool keyboard_has_interrupt(void);

/* For the display, once ncurses has started on a terminal. */
void keyboard_take(void);
