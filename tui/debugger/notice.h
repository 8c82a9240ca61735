/* The reply to the last command, which is shown until the next one. */
#pragma once

#include <glib.h>
#include <stdio.h>

#include "base/style.h"
#include "base/text.h"

typedef struct Notice {
    GString *text;
    Style style;
    FILE *output; /* where `print` and `screen` write in a script; NULL on a terminal */
} Notice;

void notice_init(Notice *notice);
void notice_free(Notice *notice);
void notice_clear(Notice *notice);

/* Adds a line that the user asked to see. If there is an `output`, the line is written there instead. */
PRINTF_LIKE(2) void notice_print(Notice *notice, const char *format, ...);

/* Adds a line of information or a warning. */
PRINTF_LIKE(2) void notice_add(Notice *notice, const char *format, ...);

/* Replaces the text with an error message, and returns false. */
PRINTF_LIKE(2) bool notice_fail(Notice *notice, const char *format, ...);
