/* The program's output, and the console that keeps the tail of it for the screen. */
#include <string.h>

#include "host/io_state.h"
#include "host/signals.h"

/* Frees capacity for `size` bytes by dropping at least half of the tail, so that moving the rest costs little a byte.
 */
static void console_drop(Console *console, size_t size) {
    if (console->size + size <= CONSOLE_CAPACITY)
        return;
    size_t count = CONSOLE_CAPACITY / 2;
    while (count < console->size && (console->text[count] & 0xc0) == 0x80)
        count++;
    for (size_t i = 0; i < count; i++)
        console->dropped_lines += console->text[i] == '\n';
    console->dropped += count;
    console->size -= count;
    memmove(console->text, console->text + count, console->size);
    memmove(console->streams, console->streams + count, console->size);
}

void console_append(Host *host, int stream, Bytes text) {
    Console *console = &host->io->state->console;
    if (!host->options->object_ids || (stream == 0 && console->hides_input))
        return;
    if (!console->text) {
        console->text = metadata_allocate(host->metadata, CONSOLE_CAPACITY);
        console->streams = metadata_allocate(host->metadata, CONSOLE_CAPACITY);
    }
    for (size_t offset = 0, size; offset < text.size; offset += size) {
        size = text.size - offset < CONSOLE_CAPACITY / 2 ? text.size - offset : CONSOLE_CAPACITY / 2;
        console_drop(console, size);
        memcpy(console->text + console->size, text.data + offset, size);
        memset(console->streams + console->size, stream, size);
        console->size += size;
    }
}

const Console *io_get_console(const Host *host) {
    return &host->io->state->console;
}

/* Returns the number of bytes written, or minus an errno. With `may_yield`, once a signal has arrived, it stops at a
 * full pipe. */
static int64_t write_to_process(HostIo *io, OsHandle handle, Bytes text, bool may_yield) {
    size_t offset = 0;
    while (offset < text.size) {
        size_t size = text.size - offset;
        if (may_yield && signals_have_arrived()) {
            if (!os_poll_writable(handle, false))
                break;
            size = size < GUEST_PIPE_BUF ? size : GUEST_PIPE_BUF;
        }
        int64_t count = os_write(handle, (Bytes){text.data + offset, size}, FILE_CURRENT_POSITION);
        if (count >= 0) {
            offset += (size_t)count;
        } else if (count == -GUEST_EAGAIN) {
            os_poll_writable(handle, true);
        } else if (count != -GUEST_EINTR) {
            io->output_error = io->output_error ? io->output_error : (int)-count;
            io->output_lost += text.size - offset;
            return count;
        }
    }
    return (int64_t)offset;
}

static int64_t write_output(Host *host, int stream, Bytes text, bool may_yield) {
    int64_t count = (int64_t)text.size;
    if (host->options->write_output)
        count = LOG_CALL(host, write_to_process(host->io, stream, text, may_yield), NULL, 0);
    if (count == 0 && text.size > 0) {
        host->io->state->awaits_external = true;
        return -GUEST_EAGAIN;
    }
    if (count > 0)
        text.size = (size_t)count;
    console_append(host, stream, text);
    host_report_stop_event(host, &(Event){.kind = EVENT_OUTPUT, .output = {stream, text}});
    return count;
}

int io_write_output(Host *host, int stream, Bytes text) {
    int64_t count = write_output(host, stream, text, false);
    return count < 0 ? (int)-count : 0;
}

int64_t io_write_program_output(Host *host, int stream, Bytes text) {
    return write_output(host, stream, text, true);
}

int io_get_output_error(const Host *host) {
    return host->io->output_error;
}

bool io_take_output_overflow(Host *host) {
    HostIo *io = host->io;
    if (io->has_reported_overflow || io->output_lost <= (1 << 20))
        return false;
    io->has_reported_overflow = true;
    return true;
}
