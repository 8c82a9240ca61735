#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "jvmscope/timeline.h"

#define START_NAME "start"

void position_name_format(PositionName name, char out[POSITION_NAME_SIZE]) {
    int length = name.step == STEP_START ? snprintf(out, POSITION_NAME_SIZE, START_NAME)
                                         : snprintf(out, POSITION_NAME_SIZE, "%" PRId64, name.step);
    if (name.offset > 0)
        snprintf(out + length, POSITION_NAME_SIZE - (size_t)length, ".%" PRIu64, name.offset);
}

/* Returns what follows the number, or NULL if there is none. */
static const char *parse_number(const char *text, int64_t *number) {
    if (!isdigit((unsigned char)*text))
        return NULL;
    char *end;
    uint64_t value = strtoull(text, &end, 10); /* saturates */
    *number = (int64_t)value;
    return value <= INT64_MAX ? end : NULL;
}

bool position_name_parse(const char *text, PositionName *name) {
    int64_t step = STEP_START, offset = 0;
    if (strncmp(text, START_NAME, strlen(START_NAME)) == 0)
        text += strlen(START_NAME);
    else
        text = parse_number(text, &step);
    if (text && *text == '.')
        text = parse_number(text + 1, &offset);
    if (!text || *text != '\0')
        return false;
    *name = (PositionName){step, (uint64_t)offset};
    return true;
}
