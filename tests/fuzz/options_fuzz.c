/* Any line of options is taken or refused with a message, and what was taken can be parsed again. */
#include <stdlib.h>

#include "base/options.h"
#include "base/util.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *line = g_strndup((const char *)data, size);
    Options options;
    Options again;
    options_init(&options);
    options_init(&again);
    VmError error = {""};
    if (options_parse_line(&options, line ? line : "", &error)) {
        if (!options_parse(&again, options.given, &error) || again.given.count != options.given.count)
            abort();
    } else if (error.message[0] == '\0' || options.given.count > 0) {
        abort();
    }
    options_free(&options);
    options_free(&again);
    return 0;
}
