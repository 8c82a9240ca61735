#include "host/native_process.h"

#include <string.h>

#include "host/fixed_identity.h"
#include "host/io_state.h"
#include "host/memory.h"
#include "host/signals.h"

constexpr size_t MAX_BUFFERED_OUTPUT = 1 << 20;

/* Without history, buffered output such as a prompt is passed on after the process has been silent for this long. */
constexpr int FLUSH_TIMEOUT_MS = 100;
constexpr int ABORT_POLL_INTERVAL_MS = 20;
constexpr int EXIT_TIMEOUT_MS = 100;

typedef struct NativeProcess {
    OsProcess child;                        /* a closed handle is OS_NO_HANDLE */
    Buffer output[OS_PROCESS_HANDLE_COUNT]; /* of streams 1 and 2 */
    uint8_t *last_message;
    bool is_suspended; /* while it owes a reply */
} NativeProcess;

/* ---- Starting and ending ---- */

static int start_process(Host *host, NativeMain *main) {
    const VmOptions *options = host->options;
    OsProcess child;
    int result = os_start_process(main, options->fixed_directory ? fixed_environment : nullptr,
                                  options->input == INPUT_STREAM && !options->history, &child);
    if (result < 0)
        return result;
    host->io->native_process = memory_or_abort(malloc(sizeof(NativeProcess)));
    *host->io->native_process = (NativeProcess){.child = child};
    return 0;
}

const OsProcess *native_process_get(const Host *host) {
    return &host->io->native_process->child;
}

void native_process_end(HostIo *io) {
    NativeProcess *process = io->native_process;
    if (!process)
        return;
    /* The child exits at the end of its channel, and may run its exit handlers until the timeout. */
    OsHandle channel = process->child.handles[OS_PROCESS_CHANNEL];
    os_shut_down_pipe(channel, false);
    os_wait_until_readable(channel, EXIT_TIMEOUT_MS * OS_NANOS_PER_SECOND / 1000, nullptr);
    os_kill_process(&process->child);
    for (int i = 0; i < OS_PROCESS_HANDLE_COUNT; i++) {
        if (process->child.handles[i] != OS_NO_HANDLE)
            os_close(process->child.handles[i]);
        free(process->output[i].data);
    }
    free(process->last_message);
    free(process);
}

/* ---- Receiving ---- */

static void buffer_output(NativeProcess *process, int stream) {
    OsHandle *handle = &process->child.handles[stream];
    uint8_t chunk[1 << 16];
    int64_t count = os_read(*handle, chunk, sizeof chunk, FILE_CURRENT_POSITION);
    if (count > 0) {
        buffer_append(&process->output[stream], chunk, (size_t)count);
        return;
    }
    os_close(*handle);
    *handle = OS_NO_HANDLE;
}

static void abort_if_requested(Host *host, NativeProcess *process) {
    if (!host->should_abort || !process->child.id || !host->should_abort(host->should_abort_context, true))
        return;
    os_set_process_suspended(&process->child, true);
    process->is_suspended = true;
    host_abort_tick(host, ABORT_STOP_EVENT);
}

/* Waits until the channel is readable, and buffers the output that precedes the message, so that it arrives in the
 * same pieces on every run. Returns earlier if buffered output is due. Returns false if the process is silent after a
 * signal has arrived. */
static bool wait_for_channel(Host *host, NativeProcess *process) {
    for (;;) {
        abort_if_requested(host, process);
        int timeout_ms = signals_have_arrived() ? 1 : host->should_abort ? ABORT_POLL_INTERVAL_MS : FLUSH_TIMEOUT_MS;
        bool is_ready[OS_PROCESS_HANDLE_COUNT];
        bool has_timed_out = os_poll_process(&process->child, timeout_ms, is_ready) == 0;
        for (int stream = OS_PROCESS_OUTPUT; stream <= OS_PROCESS_ERROR; stream++) {
            if (is_ready[stream])
                buffer_output(process, stream);
        }
        if (is_ready[OS_PROCESS_CHANNEL] && !is_ready[OS_PROCESS_OUTPUT] && !is_ready[OS_PROCESS_ERROR])
            return true;
        size_t buffered_size = process->output[OS_PROCESS_OUTPUT].size + process->output[OS_PROCESS_ERROR].size;
        if (buffered_size >= MAX_BUFFERED_OUTPUT || (!host->options->history && buffered_size > 0 && has_timed_out))
            return true;
        if (has_timed_out && signals_have_arrived())
            return false;
    }
}

static NativeReply receive_reply(Host *host, NativeProcess *process) {
    if (!wait_for_channel(host, process))
        return (NativeReply){.outcome = NATIVE_BUSY};
    for (int stream = OS_PROCESS_OUTPUT; stream <= OS_PROCESS_ERROR; stream++) {
        Bytes text = {process->output[stream].data, process->output[stream].size};
        process->output[stream].size = 0;
        if (text.size > 0)
            return (NativeReply){NATIVE_WROTE, stream, text};
    }
    free(process->last_message);
    Bytes message = os_receive_message(process->child.handles[OS_PROCESS_CHANNEL]);
    process->last_message = (uint8_t *)message.data;
    if (message.data)
        return (NativeReply){NATIVE_REPLIED, 0, message};
    OsExitStatus status = os_kill_process(&process->child);
    return (NativeReply){.outcome = status.is_signal ? NATIVE_CRASHED : NATIVE_EXITED, .code = status.code};
}

static NativeReply exchange_live(Host *host, NativeMain *main, Bytes message) {
    effect_note(host, EFFECT_NATIVE_CODE, 0);
    int result = host->io->native_process ? 0 : start_process(host, main);
    if (result < 0)
        return (NativeReply){.outcome = NATIVE_NOT_STARTED, .code = -result};
    NativeProcess *process = host->io->native_process;
    if (process->is_suspended)
        os_set_process_suspended(&process->child, false);
    else if (message.data)
        os_send_message(process->child.handles[OS_PROCESS_CHANNEL], message);
    process->is_suspended = false;
    return receive_reply(host, process);
}

NativeReply native_process_exchange(Host *host, NativeMain *main, Bytes message) {
    for (;; message = (Bytes){}) {
        NativeReply reply = log_is_live(host) ? exchange_live(host, main, message) : (NativeReply){};
        struct {
            int64_t outcome, code, size;
        } header = {reply.outcome, reply.code, (int64_t)reply.message.size};
        log_exchange(host, 0, &header, sizeof header);
        uint8_t *copy = host_scratch(host, (size_t)header.size + 1);
        if (reply.message.size > 0)
            memcpy(copy, reply.message.data, reply.message.size);
        log_exchange(host, 0, copy, (size_t)header.size);
        reply = (NativeReply){(NativeOutcome)header.outcome, (int)header.code, {copy, (size_t)header.size}};
        if (reply.outcome != NATIVE_WROTE)
            return reply;
        io_write_output(host, reply.code, reply.message);
    }
}
