#include "host/abi.h"

#include <string.h>

static const char *const error_texts[] = {
    [0] = "Success",
#define ABI_ERROR(name, number, text) [number] = (text),
#include "host/abi_errors.def"
};

static const SignalInfo signals[GUEST_SIGNAL_COUNT] = {
#define ABI_SIGNAL(name, number, description) [number] = {#name, description},
#include "host/abi_signals.def"
};

const char *abi_get_error_text(int error) {
    bool is_known = (size_t)error < sizeof error_texts / sizeof *error_texts && error_texts[error];
    return is_known ? error_texts[error] : "Unknown error";
}

int abi_find_signal(const char *name) {
    name = strcmp(name, "IO") == 0 ? "POLL" : strcmp(name, "CLD") == 0 ? "CHLD" : name;
    for (int number = 1; number < GUEST_SIGNAL_COUNT; number++) {
        if (strcmp(signals[number].name, name) == 0)
            return number;
    }
    return -1;
}

SignalInfo abi_get_signal_info(int number) {
    return number > 0 && number < GUEST_SIGNAL_COUNT ? signals[number] : (SignalInfo){"RT", "Real-time signal"};
}
