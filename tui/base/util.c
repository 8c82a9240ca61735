#include "base/util.h"

bool set_error(VmError *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

size_t edit_distance(const char *a, const char *b) {
    enum { LONGEST = 64 };
    size_t rows = strnlen(a, LONGEST);
    size_t columns = strnlen(b, LONGEST);
    size_t edits[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = i + j;
                continue;
            }
            size_t replace = edits[i - 1][j - 1] + (g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]));
            edits[i][j] = MIN(replace, MIN(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                edits[i][j] = MIN(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    }
    return edits[rows][columns];
}
