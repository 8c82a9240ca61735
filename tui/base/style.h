/* What a piece of text means. A theme (screen/theme.h) says how that looks. */
#pragma once

#include <stdint.h>

enum {
    STYLE_PLAIN,
    STYLE_QUIET,   /* headings of columns, indexes, what is not there yet */
    STYLE_BORDER,  /* lines of panels and boxes */
    STYLE_TITLE,   /* of a panel, a frame or an object */
    STYLE_FOCUS,   /* the border of the panel that has the keys; the open view */
    STYLE_CURRENT, /* the instruction and the line that run next */
    STYLE_CHANGED, /* what the last step wrote; always with a sign as well */
    STYLE_KEY,     /* the name of a key */
    STYLE_GOOD,    /* resolved, alive, a right answer */
    STYLE_WARNING,
    STYLE_ERROR,   /* a failure, an exception, a breakpoint, stderr */
    STYLE_GARBAGE, /* unreachable */
    STYLE_KEYWORD, /* in source, as the next three are */
    STYLE_STRING,
    STYLE_NUMBER,
    STYLE_COMMENT,
    /* Each memory area has one colour everywhere, and a reference has that of the area it points into. */
    STYLE_EDEN,
    STYLE_SURVIVOR,
    STYLE_OLD,
    STYLE_METASPACE,
    STYLE_STACK,
    STYLE_NATIVE,
    STYLE_COUNT,

    /* Added to any of the above. */
    STYLE_BOLD = 0x100,
    STYLE_SELECTED = 0x200,    /* under the cursor */
    STYLE_HIGHLIGHTED = 0x400, /* belongs with the selection: its target, an alias */
    STYLE_FIGURE = 0x800,      /* a word of it that is a number is rounded where other text would be cut */
    STYLE_MEANING = 0xff,
};

typedef uint16_t Style;
