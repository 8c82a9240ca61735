#include "host/signals.h"

#include <stdatomic.h>

/* `timeout` sends its signal to the process and then to the process group. The two count as one. */
constexpr int64_t DUPLICATE_INTERVAL_MS = 50;

/* Signal dispositions belong to the process, and a handler gets no context, so this cannot be part of a VM. */
static struct {
    bool is_forwarding, restarts_calls, is_shutting_down;
    uint32_t custom_handlers; /* a bit for each signal number */
    atomic_uint pending;      /* likewise */
    atomic_bool have_arrived;
    atomic_bool is_terminating; /* the next SIGINT ends the process */
    _Atomic int64_t termination_time_ms;
} signal_state;

bool signals_is_termination(int number) {
    return number == GUEST_SIGINT || number == GUEST_SIGTERM || number == GUEST_SIGHUP;
}

static void handle_signal(int number) {
    int64_t now_ms = os_read_clock(OS_CLOCK_MONOTONIC) / 1'000'000;
    if (signals_is_termination(number) && !atomic_exchange(&signal_state.is_terminating, true))
        signal_state.termination_time_ms = now_ms;
    if (number == GUEST_SIGINT && now_ms - signal_state.termination_time_ms > DUPLICATE_INTERVAL_MS)
        os_raise_default_signal(GUEST_SIGINT);
    signal_state.have_arrived = true;
    signal_state.pending |= 1U << number;
}

/* HotSpot prints a thread dump on SIGQUIT, and the program continues. */
static void handle_quit_signal(int) {
    static const char note[] = "jvmscope: SIGQUIT ignored: thread dumps are not supported\n";
    os_write(OS_STANDARD_ERROR, (Bytes){(const uint8_t *)note, sizeof note - 1}, FILE_CURRENT_POSITION);
}

static bool install_disposition(int number, SignalDisposition disposition) {
    if (signals_is_termination(number) && os_is_signal_ignored(number))
        return false;
    if (number != GUEST_SIGBUS) /* fault_rescue needs it */
        os_set_signal_disposition(number, disposition, handle_signal, signal_state.restarts_calls);
    return true;
}

void signals_start_forwarding(const uint8_t *dispositions, int count, bool restarts_calls) {
    signal_state.is_forwarding = true;
    signal_state.restarts_calls = restarts_calls;
    os_set_signal_disposition(GUEST_SIGQUIT, SIGNAL_HANDLED, handle_quit_signal, true);
    for (int number = 1; number < count; number++) {
        if (dispositions[number] != SIGNAL_DEFAULT)
            install_disposition(number, dispositions[number]);
    }
}

bool signals_set_disposition(int number, SignalDisposition disposition) {
    if (!signal_state.is_forwarding)
        return true;
    if (!install_disposition(number, disposition))
        return false;
    signal_state.custom_handlers &= ~(1U << number);
    signal_state.custom_handlers |= (uint32_t)(disposition == SIGNAL_HANDLED) << number;
    return true;
}

bool signals_have_custom_handler(void) {
    return signal_state.custom_handlers != 0;
}

void signals_note_shutdown(void) {
    if (!signal_state.is_forwarding)
        return;
    signal_state.is_shutting_down = true;
    if (signal_state.termination_time_ms)
        signal_state.is_terminating = true;
}

bool signals_is_shutting_down(void) {
    return signal_state.is_shutting_down;
}

bool signals_have_arrived(void) {
    return signal_state.have_arrived;
}

int signals_take_pending(void) {
    if (!signal_state.pending)
        return 0;
    int number = __builtin_ctz(signal_state.pending);
    signal_state.pending &= ~(1U << number);
    /* A handler of the program's own may go on running, and then gets the next SIGINT too. */
    if (signals_is_termination(number) && (signal_state.custom_handlers >> number & 1) &&
        !signal_state.is_shutting_down)
        signal_state.is_terminating = false;
    return number;
}

static bool is_signal_pending(void) {
    return signal_state.pending != 0;
}

bool signals_wait(OsHandle handle, int64_t timeout_nanos) {
    return os_wait_until_readable(handle, timeout_nanos, is_signal_pending);
}
