/* The process in which the user's native code runs, across the logged boundary (io.h).
 *
 * It has its own stacks, memory and standard streams, so native code can neither harm the VM nor write on the screen.
 * The two sides send messages alternately. Each reply is logged, and a replay sends nothing. */
#pragma once

#include "host/host.h"
#include "host/os.h"

typedef enum NativeOutcome {
    NATIVE_REPLIED,
    NATIVE_EXITED,      /* `code` is its status */
    NATIVE_CRASHED,     /* `code` is the signal */
    NATIVE_NOT_STARTED, /* `code` is the errno */
    NATIVE_BUSY,        /* a signal has arrived, and the process has not replied yet */
    NATIVE_WROTE,       /* never returned: `code` is the stream */
} NativeOutcome;

typedef struct NativeReply {
    NativeOutcome outcome;
    int code;
    Bytes message; /* in scratch memory, aligned, and followed by a zero */
} NativeReply;

/* Sends a message, starting the process if need be, and waits for the next. What native code writes meanwhile becomes
 * the program's output, and so this may raise stop events.
 *
 * If Host.should_abort says so, the tick aborts as at a stop event and the process is suspended. When the tick is
 * retried, the process resumes, and the message is not sent twice. After NATIVE_BUSY, call it with no message to wait
 * again. */
NativeReply native_process_exchange(Host *host, NativeMain *main, Bytes message);

/* ---- Its memory, at `address`, of which `baseline` is the last known content. The process must have started. ---- */

/* Writes the bytes in which `current` differs from `baseline` to the process, and to `baseline`. */
void native_process_write_changes(Host *host, uint64_t address, Bytes current, uint8_t *baseline);

typedef struct NativeChange {
    uint64_t offset, size;
    uint8_t *bytes; /* in scratch memory */
} NativeChange;

/* Finds the next span after `change`, which starts as all zero, in which the process differs from `baseline`. */
bool native_process_read_change(Host *host, uint64_t address, Bytes baseline, NativeChange *change);
