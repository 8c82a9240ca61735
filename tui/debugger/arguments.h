/* Parsing the arguments of a command. On failure `notice` says why. */
#pragma once

#include "debugger/notice.h"

/* Returns the next word, which is empty at the end, and moves `text` past it and the spaces after it. */
const char *argument_take(const char **text);

/* A comment starts at a # that follows a space, unless that is an object ID such as #2. */
const char *argument_strip_comment(const char *arguments);

/* Reads a whole number that is not negative. Empty text leaves `number` as it is. */
bool argument_parse_number(Notice *notice, const char *text, uint64_t *number);

/* The index of `word` among choices that are written a|b|c; or -1, having failed with a message that lists them. */
int argument_parse_choice(Notice *notice, const char *word, const char *choices);

/* Reads on or off into a setting. Empty text toggles it. */
bool argument_parse_switch(Notice *notice, const char *arguments, bool *setting);
