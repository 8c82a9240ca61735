/* The boundary with the operating system: time and the standard streams. Files are in files.h, and what the system
 * says of itself in platform.h.
 *
 * All that crosses it is logged when the VM keeps history (log.h), and a replay touches nothing outside. Output is not
 * buffered, so the two streams keep their order and a prompt is there before its answer is awaited. */
#pragma once

#include "host/host.h"

bool io_create(Host *host, VmError *error);
void io_destroy(Host *host);

/* Nanoseconds since 1970, by the real or the virtual clock. It never goes back. */
int64_t io_now(Host *host);

/* Whether a read of standard input would now return at once. */
bool io_is_input_ready(Host *host);

#define IO_NO_DEADLINE INT64_MAX

/* Lets time pass while no thread can run: until the deadline or, with `for_input`, until there is input. The virtual
 * clock skips to the deadline, unless input, a named pipe or a device is awaited. False, with nothing logged, if input
 * must first be fed. If Host.should_abort says so, the tick aborts as at a stop event. */
bool io_idle(Host *host, int64_t deadline, bool for_input);

/* Writes to stream 1 or 2: to the console, to the process's own if it is asked for, and as an EVENT_OUTPUT stop event.
 * Returns 0 or an errno. */
int io_write_output(Host *host, int stream, Bytes text);

/* The same for a write by the program. Returns the count, or minus an errno. After a signal it writes only what a pipe
 * has capacity for, and returns -EAGAIN if that is nothing, so that other threads can run. */
int64_t io_write_program_output(Host *host, int stream, Bytes text);

/* The errno of the first write to the process's own output that failed, or 0. */
int io_get_output_error(const Host *host);

/* Returns true once, when more than a megabyte of output has been lost. */
bool io_take_output_overflow(Host *host);

/* Adds to INPUT_FED's input; no bytes mean the end of the file. */
void io_feed_input(Host *host, Bytes text);

/* Reads standard input. Returns the count, 0 at its end, or minus an errno, which is EAGAIN if there is nothing yet. */
int64_t io_read_input(Host *host, void *buffer, size_t size);

/* How many bytes of standard input can be read at once. */
int64_t io_count_available_input(Host *host);

/* Reads as /dev/urandom does. With VmOptions.seeded_entropy the bytes follow from the seed. */
int64_t io_read_entropy(Host *host, void *buffer, size_t size);

typedef enum Effect { EFFECT_NONE, EFFECT_FILES, EFFECT_STREAM, EFFECT_NATIVE_CODE, EFFECT_COUNT } Effect;

/* What the run has done beyond this position that cannot be rolled back. */
Effect io_get_future_effect(const Host *host);

/* Drops the log beyond this position, so that the run can take another path. Checkpoints beyond it become useless. */
void io_forget_future(Host *host);

#define CONSOLE_CAPACITY ((size_t)256 << 10)

/* The tail of what the program has written and of the fed input that it has read; empty without VmOptions.object_ids.
 * It starts at the start of a character. */
typedef struct Console {
    uint8_t *text;
    uint8_t *streams; /* for each byte: 0 for input, 1 or 2 */
    size_t size;
    uint64_t dropped;       /* bytes that came before the tail */
    uint64_t dropped_lines; /* the line ends among them */
    bool hides_input;       /* the program has turned the echo off */
} Console;

const Console *io_get_console(const Host *host);
