#include "host/io.h"

#include <stdlib.h>
#include <string.h>

#include "host/io_state.h"
#include "host/signals.h"

constexpr int64_t NANOS_PER_TICK = 10;
constexpr int64_t ABORT_POLL_INTERVAL_NANOS = 10'000'000;

bool io_create(Host *host, VmError *error) {
    const VmOptions *options = host->options;
    HostIo *io = host->io = calloc(1, sizeof *io);
    if (!io)
        return vm_error_set(error, "this computer has no more memory to give");
    int64_t now = os_read_clock(OS_CLOCK_WALL);
    io->monotonic_base = now - os_read_clock(OS_CLOCK_MONOTONIC);
    io->input_is_terminal = options->input == INPUT_STREAM && os_is_terminal(OS_STANDARD_INPUT);
    locale_initialize(host);

    IoState *state = io->state = metadata_allocate(host->metadata, sizeof *state);
    state->clock_base = options->start_time_ms ? options->start_time_ms * 1000000 : now;
    state->entropy = ~options->seed; /* apart from the hashes and the schedule */
    state->kinds[0] = FILE_INPUT;
    state->kinds[1] = FILE_OUTPUT;
    state->kinds[2] = FILE_ERROR;
    return true;
}

void io_destroy(Host *host) {
    HostIo *io = host->io;
    if (!io)
        return;
    file_close_all(io);
    native_process_end(io);
    effects_free(&io->effects);
    mappings_free(&io->mappings);
    usage_free(&io->usage);
    free(io->log.data);
    free(io->fed.data);
    free(io);
    host->io = NULL;
}

void io_forget_future(Host *host) {
    effects_roll_back(host);
    mappings_forget_future(host);
    host->io->log.size = host->io->state->log_position;
}

static bool is_fresh(const Host *host, const CachedReading *reading) {
    return host_position_index(host) < reading->expiry;
}

static CachedReading cache_reading(const Host *host, int64_t value) {
    return (CachedReading){host_position_index(host) + 1, value};
}

/* ---- Time ---- */

static int64_t read_real_clock(const HostIo *io) {
    return io->monotonic_base + os_read_clock(OS_CLOCK_MONOTONIC);
}

int64_t io_now(Host *host) {
    IoState *state = host->io->state;
    if (!host->options->real_clock)
        return state->clock_base + (int64_t)host->progress->clock * NANOS_PER_TICK;
    if (!is_fresh(host, &state->real_time))
        state->real_time = cache_reading(host, LOG_CALL(host, read_real_clock(host->io), NULL, 0));
    return state->real_time.value;
}

static bool has_fed_input(const HostIo *io) {
    return io->fed_ended || io->state->fed_read_size < io->fed.size;
}

/* Returns whether the wait ended with input. */
static bool wait_live(Host *host, int64_t nanos, bool for_input) {
    if (for_input && host->options->input != INPUT_STREAM)
        return true;
    OsHandle handle = for_input ? OS_STANDARD_INPUT : OS_NO_HANDLE;
    if (!host->should_abort)
        return signals_wait(handle, nanos);
    for (; nanos > 0; nanos -= ABORT_POLL_INTERVAL_NANOS) {
        if (host->should_abort(host->should_abort_context, false))
            host_abort_tick(host, ABORT_STOP_EVENT);
        if (signals_wait(handle, nanos < ABORT_POLL_INTERVAL_NANOS ? nanos : ABORT_POLL_INTERVAL_NANOS))
            return true;
    }
    return false;
}

bool io_idle(Host *host, int64_t deadline, bool for_input) {
    IoState *state = host->io->state;
    int64_t now = io_now(host);
    int64_t nanos = deadline > now ? deadline - now : 0;
    if (for_input && host->options->input == INPUT_FED && log_is_live(host) && !has_fed_input(host->io))
        return false;
    bool has_input = false;
    if (for_input || state->awaits_external || host->options->real_clock)
        has_input = LOG_CALL(host, wait_live(host, nanos, for_input), NULL, 0);
    if (!host->options->real_clock && !has_input && deadline != IO_NO_DEADLINE)
        state->clock_base += nanos;
    state->real_time.expiry = state->input_ready.expiry = 0;
    state->awaits_external = false;
    return true;
}

/* ---- Input ---- */

void io_feed_input(Host *host, Bytes text) {
    HostIo *io = host->io;
    io->fed_ended |= text.size == 0;
    if (!io->fed_ended)
        buffer_append(&io->fed, text.data, text.size);
}

/* Under the virtual clock a run must not depend on how fast a pipe is filled, so reading one simply waits,
 * until a signal arrives. */
static bool is_input_always_ready(const Host *host) {
    const VmOptions *options = host->options;
    return options->input == INPUT_EMPTY || (options->input == INPUT_STREAM && !options->real_clock &&
                                             !host->io->input_is_terminal && !signals_have_arrived());
}

bool io_is_input_ready(Host *host) {
    CachedReading *ready = &host->io->state->input_ready;
    if (is_input_always_ready(host))
        return true;
    bool is_fed = host->options->input == INPUT_FED;
    if (!is_fresh(host, ready))
        *ready = cache_reading(
            host, LOG_CALL(host, is_fed ? has_fed_input(host->io) : signals_wait(OS_STANDARD_INPUT, 0), NULL, 0));
    return ready->value;
}

static int64_t count_available(const Host *host) {
    if (host->options->input == INPUT_FED || host->io->state->fed_read_size < host->io->fed.size)
        return (int64_t)(host->io->fed.size - host->io->state->fed_read_size);
    int64_t count = host->options->input == INPUT_STREAM ? os_count_available(OS_STANDARD_INPUT) : 0;
    return count > 0 ? count : 0;
}

int64_t io_count_available_input(Host *host) {
    return LOG_CALL(host, count_available(host), NULL, 0);
}

/* Gives a line at a time, as a terminal does, so that each answer is echoed after its own question. */
static int64_t read_fed(Host *host, void *buffer, size_t size) {
    IoState *state = host->io->state;
    size_t available = (size_t)io_count_available_input(host);
    if (available == 0)
        return 0;
    Bytes text = {host->io->fed.data + state->fed_read_size, size < available ? size : available};
    const uint8_t *line_end = memchr(text.data, '\n', text.size);
    if (line_end)
        text.size = (size_t)(line_end + 1 - text.data);
    memcpy(buffer, text.data, text.size);
    state->fed_read_size += text.size;
    console_append(host, 0, text);
    return (int64_t)text.size;
}

static int64_t read_stream(void *buffer, size_t size) {
    while (!signals_wait(OS_STANDARD_INPUT, IO_NO_DEADLINE)) {
        if (signals_have_arrived())
            return -GUEST_EAGAIN;
    }
    return os_read(OS_STANDARD_INPUT, buffer, size, FILE_CURRENT_POSITION);
}

/* Retains what it reads, so that another future reads it again. */
static int64_t read_retained(Host *host, void *buffer, size_t size) {
    HostIo *io = host->io;
    size_t retained_size = io->fed.size - io->state->fed_read_size;
    if (retained_size > 0) {
        size = size < retained_size ? size : retained_size;
        memcpy(buffer, io->fed.data + io->state->fed_read_size, size);
        return (int64_t)size;
    }
    int64_t count = read_stream(buffer, size);
    if (count > 0)
        buffer_append(&io->fed, buffer, (size_t)count);
    return count;
}

int64_t io_read_input(Host *host, void *buffer, size_t size) {
    if (host->options->input == INPUT_EMPTY)
        return 0;
    if (!io_is_input_ready(host))
        return -GUEST_EAGAIN;
    host->io->state->input_ready.expiry = 0;
    if (host->options->input == INPUT_FED)
        return read_fed(host, buffer, size);
    if (!host->options->history)
        return LOG_CALL(host, read_stream(buffer, size), buffer, LOG_SIZE_IS_RESULT);
    int64_t count = LOG_CALL(host, read_retained(host, buffer, size), buffer, LOG_SIZE_IS_RESULT);
    host->io->state->fed_read_size += count > 0 ? (uint64_t)count : 0;
    return count;
}

/* ---- Entropy ---- */

int64_t io_read_entropy(Host *host, void *buffer, size_t size) {
    if (!host->options->seeded_entropy) {
        host->io->usage.usage.read_entropy = true;
        return LOG_CALL(host, os_read_entropy(buffer, size), buffer, LOG_SIZE_IS_RESULT);
    }
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)buffer)[i] = (uint8_t)random_next(&host->io->state->entropy);
    return (int64_t)size;
}
