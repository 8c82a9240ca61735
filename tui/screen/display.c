#include "screen/display.h"

#include <curses.h>
#include <glib.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "base/charset.h"
#include "base/translate.h"
#include "jvmscope/vm.h"

static struct {
    SCREEN *screen;
    FILE *nowhere;          /* the output of a headless screen */
    locale_t output_locale; /* the user's, if its charset is not UTF-8; else NULL */
    Appearance appearance;
    int cursor_x, cursor_y;
    /* For a signal handler, which cannot call ncurses. */
    struct termios modes;
    char farewell[256];
    struct sigaction handlers[NSIG];
} display;

static const int fatal_signals[] = {SIGHUP,  SIGINT, SIGQUIT, SIGTERM, SIGABRT,
                                    SIGSEGV, SIGBUS, SIGFPE,  SIGILL,  SIGTRAP};

static void restore_and_die(int number, siginfo_t *cause, void *context) {
    (void)context;
    if (number == SIGSEGV || number == SIGBUS)
        vm_rescue(cause->si_addr);
    ssize_t written = write(STDOUT_FILENO, display.farewell, strlen(display.farewell));
    (void)written;
    tcsetattr(STDIN_FILENO, TCSANOW, &display.modes);
    sigaction(number, &display.handlers[number], NULL);
    raise(number);
}

static void catch_fatal_signals(void) {
    static char stack[1 << 16];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_sigaction = restore_and_die, .sa_flags = SA_ONSTACK | SA_SIGINFO};
    for (size_t i = 0; i < G_N_ELEMENTS(fatal_signals); i++) {
        struct sigaction *old = &display.handlers[fatal_signals[i]];
        sigaction(fatal_signals[i], NULL, old);
        /* One that is ignored would not end the program, which would go on in a terminal that it had given back. */
        if (old->sa_handler != SIG_IGN)
            sigaction(fatal_signals[i], &action, NULL);
    }
}

static void prepare_farewell(void) {
    /* Few descriptions say how mouse reports are turned off, and ncurses takes xterm's way for the others. */
    g_strlcpy(display.farewell, has_mouse() ? "\033[?1006;1000l" : "", sizeof display.farewell);
    static const char *const capabilities[] = {"sgr0", "op", "cnorm", "rmkx", "rmcup"};
    for (size_t i = 0; i < G_N_ELEMENTS(capabilities); i++) {
        const char *sequence = tigetstr(capabilities[i]);
        /* $<2> asks for a delay, and is not to be sent. */
        g_auto(GStrv) parts = g_regex_split_simple("\\$<[^>]*>", sequence ? sequence : "", G_REGEX_RAW, 0);
        for (char **part = parts; *part; part++)
            g_strlcat(display.farewell, *part, sizeof display.farewell);
    }
}

/* With direct colour (TERM=xterm-direct) a number past the first eight is an RGB value, not a place in the palette. */
static int color_count(void) {
    if (!has_colors() || COLOR_PAIRS <= STYLE_COUNT)
        return 0;
    return COLORS > 256 ? 8 : COLORS;
}

static short pair_of(Style style) {
    return (short)(color_count() && display.appearance.theme != THEME_NONE ? (style & STYLE_MEANING) + 1 : 0);
}

void display_set_appearance(Appearance appearance) {
    display.appearance = appearance;
    if (!display.screen)
        return;
    for (Style style = 0; style < STYLE_COUNT && pair_of(style); style++) {
        Look look = theme_look(appearance.theme, color_count(), style);
        init_pair(pair_of(style), look.foreground, look.background);
    }
    bkgdset(' ' | COLOR_PAIR(pair_of(STYLE_PLAIN)));
}

Appearance display_appearance(void) {
    return display.appearance;
}

static bool start(const char *type, FILE *out, FILE *in) {
    line_use_utf8();
    display.screen = newterm(type, out, in);
    if (!display.screen)
        return false;
    start_color();
    use_default_colors();
    display_set_appearance(display.appearance);
    return true;
}

const char *display_open_terminal(void) {
    if (!isatty(STDOUT_FILENO) || tcgetattr(STDIN_FILENO, &display.modes) != 0)
        return _("There is no terminal to draw on. `jvmscope run` runs a program without one, and `jvmscope script` "
                 "steps through it.");
    catch_fatal_signals();
    /* ncurses would keep to them through every resize. */
    unsetenv("LINES");
    unsetenv("COLUMNS");
    if (charset_get_raw_stdout() != stdout && !display.output_locale)
        display.output_locale = newlocale(LC_CTYPE_MASK, "", nullptr);
    if (!start(NULL, charset_get_raw_stdout(), stdin) || !tigetstr("cup")) {
        display_close();
        return text_format(_("This kind of terminal (TERM=%s) cannot show panels. Set TERM, for example to "
                             "xterm-256color, or use `jvmscope run` or `jvmscope script`."),
                           getenv("TERM") ? getenv("TERM") : "");
    }
    keyboard_take();
    prepare_farewell();
    atexit(display_close);
    return NULL;
}

const char *display_open_headless(int columns, int rows) {
    struct sigaction on_interrupt, on_terminate;
    sigaction(SIGINT, NULL, &on_interrupt);
    sigaction(SIGTERM, NULL, &on_terminate);
    display.nowhere = fopen("/dev/null", "r+e");
    if (!display.nowhere || !start("xterm-256color", display.nowhere, display.nowhere))
        return _("The description of the terminal xterm-256color is missing. Install ncurses-base.");
    /* ncurses would turn these into a silent exit with status 1, after which a shell's loop goes on. */
    sigaction(SIGINT, &on_interrupt, NULL);
    sigaction(SIGTERM, &on_terminate, NULL);
    display_resize(columns, rows);
    return NULL;
}

void display_close(void) {
    if (!display.screen)
        return;
    endwin();
    delscreen(display.screen);
    display.screen = NULL;
    if (display.nowhere)
        fclose(display.nowhere);
    else
        for (size_t i = 0; i < G_N_ELEMENTS(fatal_signals); i++)
            sigaction(fatal_signals[i], &display.handlers[fatal_signals[i]], NULL);
    display.nowhere = NULL;
}

bool display_is_terminal(void) {
    return display.screen && !display.nowhere;
}

Rect display_area(void) {
    return (Rect){0, 0, MIN(getmaxx(stdscr), DISPLAY_LARGEST), MIN(getmaxy(stdscr), DISPLAY_LARGEST)};
}

void display_resize(int columns, int rows) {
    resize_term(rows, columns);
}

void display_leave(void) {
    endwin();
}

void display_return(void) {
    display_flush(true);
}

/* ---- Drawing ---- */

void display_clear(void) {
    erase();
    display.cursor_x = -1;
}

locale_t display_use_output_locale(void) {
    return uselocale(display.output_locale);
}

/* Whether the terminal's charset has the character, with the width that the layout assumes. */
static bool can_output(uint32_t code, int width) {
    if (!display.output_locale)
        return true;
    locale_t previous = display_use_output_locale();
    char bytes[MB_LEN_MAX];
    bool is_encodable = wcrtomb(bytes, (wchar_t)code, &(mbstate_t){}) != (size_t)-1 && wcwidth((wchar_t)code) == width;
    uselocale(previous);
    return is_encodable;
}

static wchar_t get_output_character(const Glyph *glyph) {
    if (!display.appearance.ascii && can_output(glyph->code, glyph->width))
        return (wchar_t)glyph->code;
    uint32_t code = theme_ascii(glyph->code);
    return code < 0x80 || can_output(code, glyph->width) ? (wchar_t)code : L'?';
}

/* Draws the glyph at `first` with the combining marks after it, and returns how many glyphs that was. */
static int draw_glyph(int x, int y, const Glyph *first, int available) {
    wchar_t codes[CCHARW_MAX + 1] = {get_output_character(first)};
    int used = 1;
    for (; used < available && first[used].width == 0; used++)
        if (used < CCHARW_MAX)
            codes[used] = (wchar_t)first[used].code;
    if (first->width > 0 && x >= 0 && x + first->width <= getmaxx(stdscr)) {
        Look look = theme_look(display.appearance.theme, color_count(), first->style);
        attr_t attributes =
            (look.bold ? A_BOLD : 0) | (look.underline ? A_UNDERLINE : 0) | (look.reverse ? A_REVERSE : 0);
        cchar_t cell;
        setcchar(&cell, codes, attributes, pair_of(first->style), NULL);
        mvadd_wch(y, x, &cell);
    }
    return used;
}

void display_line(int x, int y, int width, const Line *line) {
    Line shown = *line;
    if (line->width > width) {
        shown = (Line){0};
        line_append(&shown, line);
        line_cut(&shown, width);
    }
    for (int i = 0; i < shown.count;) {
        int columns = shown.glyphs[i].width;
        i += draw_glyph(x, y, &shown.glyphs[i], shown.count - i);
        x += columns;
    }
}

void display_cursor(int x, int y) {
    display.cursor_x = x;
    display.cursor_y = y;
}

void display_flush(bool afresh) {
    if (!display_is_terminal())
        return;
    curs_set(display.cursor_x >= 0);
    move(display.cursor_x >= 0 ? display.cursor_y : 0, MAX(display.cursor_x, 0));
    /* A repaint that a resize has requested must stay requested. */
    if (afresh)
        clearok(curscr, true);
    locale_t previous = display_use_output_locale();
    refresh();
    uselocale(previous);
}

/* ---- Reading back ---- */

Cell display_cell(int x, int y) {
    cchar_t read = {0};
    wchar_t codes[CCHARW_MAX + 1] = {0};
    attr_t attributes = 0;
    short pair = 0;
    mvin_wch(y, x, &read);
    getcchar(&read, codes, &attributes, &pair, NULL);
    Cell cell = {
        .width = MAX(wcwidth(codes[0]), 1),
        .look = {COLOR_DEFAULT, COLOR_DEFAULT, attributes & A_BOLD, attributes & A_UNDERLINE, attributes & A_REVERSE}};
    if (pair)
        pair_content(pair, &cell.look.foreground, &cell.look.background);
    char *out = cell.text;
    for (const wchar_t *code = codes; *code; code++)
        out += g_unichar_to_utf8((gunichar)*code, out);
    return cell;
}

void display_print(FILE *out, Rect area) {
    for (int y = area.y; y < area.y + area.height; y++) {
        g_autoptr(GString) row = g_string_new(NULL);
        for (int x = area.x; x < area.x + area.width;) {
            Cell cell = display_cell(x, y);
            g_string_append(row, cell.text);
            x += cell.width;
        }
        fprintf(out, "%s\n", g_strchomp(row->str));
    }
}
