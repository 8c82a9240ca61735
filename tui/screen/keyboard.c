#include "screen/keyboard.h"

#include <curses.h>
#include <glib.h>
#include <signal.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "base/text.h"
#include "screen/display.h"

#define SEQUENCE_MILLISECONDS 25 /* between two bytes of one key */
#define BUTTON(n) (BUTTON##n##_PRESSED | BUTTON##n##_RELEASED)
#define PRESSES_AND_RELEASES (BUTTON(1) | BUTTON(2) | BUTTON(3) | BUTTON(4) | BUTTON(5))

/* Terminals disagree about these keys, and TERM often names another than the one in use. */
static void define_common_keys(void) {
    static const struct {
        const char *sequence;
        int code;
    } keys[] = {{"\033[H", KEY_HOME}, {"\033OH", KEY_HOME}, {"\033[1~", KEY_HOME}, {"\033[7~", KEY_HOME},
                {"\033[F", KEY_END},  {"\033OF", KEY_END},  {"\033[4~", KEY_END},  {"\033[8~", KEY_END},
                {"\033[A", KEY_UP},   {"\033[B", KEY_DOWN}, {"\033[C", KEY_RIGHT}, {"\033[D", KEY_LEFT}};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        define_key(keys[i].sequence, keys[i].code);
}

/* Ctrl-C is a key, so that it can stop a run without ending the program. */
void keyboard_take(void) {
    cbreak();
    noecho();
    nonl();
    keypad(stdscr, TRUE);
    define_common_keys();
    set_escdelay(SEQUENCE_MILLISECONDS);
    typeahead(-1); /* or a refresh may be put off for input that turns out to be no key */
    mouseinterval(0);
    /* After an event that is not in the mask, getch waits for another whatever its timeout. So all are in it. */
    mousemask(PRESSES_AND_RELEASES | REPORT_MOUSE_POSITION, NULL);
    struct termios modes;
    tcgetattr(STDIN_FILENO, &modes);
    modes.c_cc[VINTR] = _POSIX_VDISABLE;
    modes.c_iflag &= ~(tcflag_t)IXON;
    tcsetattr(STDIN_FILENO, TCSANOW, &modes);
    def_prog_mode();
}

bool key_is(Key key, const char *name) {
    return strcmp(key.name, name) == 0;
}

const char *key_text(const Key *key) {
    return key_is(*key, "Space") ? " " : g_utf8_strlen(key->name, -1) == 1 ? key->name : NULL;
}

/* One KEY_MOUSE stands for all the events that came together, which getmouse gives from the newest to the oldest. */
static const char *name_of_mouse(Key *key) {
    static gint64 last_click;
    static Key last;
    const char *name = NULL;
    for (MEVENT event; getmouse(&event) == OK;) {
        if (name || !(event.bstate & (BUTTON1_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED)))
            continue;
        name = event.bstate & BUTTON4_PRESSED ? "WheelUp" : event.bstate & BUTTON5_PRESSED ? "WheelDown" : "Click";
        key->x = event.x;
        key->y = event.y;
    }
    if (g_strcmp0(name, "Click") != 0)
        return name;
    gint64 now = g_get_monotonic_time();
    bool twice = now - last_click < 400 * G_TIME_SPAN_MILLISECOND && last.x == key->x && last.y == key->y;
    last_click = twice ? 0 : now;
    last = *key;
    return twice ? "DoubleClick" : name;
}

static const char *name_of_function_key(int code, Key *key) {
    switch (code) {
    case KEY_LEFT: return "Left";
    case KEY_RIGHT: return "Right";
    case KEY_UP: return "Up";
    case KEY_DOWN: return "Down";
    case KEY_SR: return "S-Up";
    case KEY_SF: return "S-Down";
    case KEY_HOME: return "Home";
    case KEY_END: return "End";
    case KEY_PPAGE: return "PageUp";
    case KEY_NPAGE: return "PageDown";
    case KEY_BACKSPACE: return "Backspace";
    case KEY_DC: return "Delete";
    case KEY_BTAB: return "BackTab";
    case KEY_ENTER: return "Enter";
    case KEY_RESIZE: return "Resize";
    case KEY_MOUSE: return name_of_mouse(key);
    default: return code > KEY_F0 && code <= KEY_F(12) ? text_format("F%d", code - KEY_F0) : NULL;
    }
}

/* A sequence that ncurses does not know, such as Ctrl-→ on some terminals, must not be taken for its letters. */
static bool skip_unknown_sequence(void) {
    timeout(0);
    int next = getch();
    if (next != '[' && next != 'O') {
        if (next != ERR)
            ungetch(next);
        return false;
    }
    int last = getch();
    while (last >= ' ' && last < '@')
        last = getch();
    if (last == ERR)
        ungetch(next);
    return last != ERR;
}

/* NULL if the bytes are not UTF-8. Given such bytes, get_wch would swallow the keys that follow them. */
static const char *read_utf8(int first) {
    char *text = text_alloc(4);
    text[0] = (char)first;
    timeout(SEQUENCE_MILLISECONDS);
    for (int i = 1; i < MIN(g_utf8_skip[first], 4); i++) {
        int next = getch();
        if (next < 0x80 || next > 0xbf) {
            if (next != ERR)
                ungetch(next);
            return NULL;
        }
        text[i] = (char)next;
    }
    return g_utf8_validate(text, -1, NULL) ? text : NULL;
}

static const char *name_of_character(int code) {
    switch (code) {
    case ' ': return "Space";
    case '\r':
    case '\n': return "Enter";
    case '\t': return "Tab";
    case '\0': return NULL;
    case '\033': return skip_unknown_sequence() ? NULL : "Escape";
    case '\b':
    case 0x7f: return "Backspace";
    default: return code < ' ' ? text_format("C-%c", code + 'a' - 1) : read_utf8(code);
    }
}

static bool read_from_terminal(Key *key, int milliseconds) {
    if (!display_is_terminal())
        return false;
    *key = (Key){0};
    for (;;) {
        timeout(milliseconds);
        /* ncurses repaints in getch when the process is resumed. */
        locale_t previous = display_use_output_locale();
        int code = getch();
        uselocale(previous);
        if (code == ERR && !isatty(STDIN_FILENO))
            raise(SIGHUP);
        if (code == ERR)
            return false;
        /* The terminal has cropped its contents, even if it is back at the size that ncurses knows. */
        if (code == KEY_RESIZE)
            clearok(curscr, true);
        const char *name = code >= KEY_MIN ? name_of_function_key(code, key) : name_of_character(code);
        if (name) {
            g_strlcpy(key->name, name, sizeof key->name);
            return true;
        }
    }
}

static GQueue typed_ahead;

bool keyboard_read(Key *key, int milliseconds) {
    g_autofree Key *early = g_queue_pop_head(&typed_ahead);
    if (early)
        *key = *early;
    return early || read_from_terminal(key, milliseconds);
}

bool keyboard_has_interrupt(void) {
    for (Key key; read_from_terminal(&key, 0);) {
        if (key_is(key, "C-c")) {
            g_queue_clear_full(&typed_ahead, g_free);
            return true;
        }
        g_queue_push_tail(&typed_ahead, g_memdup2(&key, sizeof key));
    }
    return false;
}
