#include <criterion/criterion.h>

#include "screen/display.h"

/* The display selects the UTF-8 locale in which lines are measured. */
static void open_display(void) {
    cr_assert_null(display_open_headless(80, 24));
}

TestSuite(line, .init = open_display, .fini = display_close);

static const char *get_shown_text(const char *text) {
    Line line = line_of(STYLE_PLAIN, text);
    return line_text(&line);
}

Test(line, a_surrogate_pair_of_modified_utf8_is_one_character) {
    cr_assert_str_eq(get_shown_text("<\xed\xa0\xbd\xed\xb8\x80>"), "<\U0001f600>");
}

Test(line, a_malformed_surrogate_pair_is_shown_as_bytes) {
    cr_assert_str_eq(get_shown_text("\xed\xa0\xbd<->"), "\\xed\\xa0\\xbd<->");
    cr_assert_str_eq(get_shown_text("\xed\xa0\xbd\xed\xb8"), "\\xed\\xa0\\xbd\\xed\\xb8");
    cr_assert_str_eq(get_shown_text("\xed\xa0\xbd\xed\xb8@"), "\\xed\\xa0\\xbd\\xed\\xb8@");
}
