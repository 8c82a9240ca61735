/* From the C library's conventions for failure to those of os.h. */
#pragma once

#include <errno.h>

#include "host/os.h"

/* `result` is negative if a call has failed and set errno. */
static inline int64_t convert_result(int64_t result) {
    return result < 0 ? -errno : result;
}

static inline int convert_int_result(int result) {
    return (int)convert_result(result);
}

/* `text` is nullptr if a call has failed and set errno. */
static inline TextResult convert_text_result(const char *text) {
    return (TextResult){text, text ? 0 : -errno};
}
