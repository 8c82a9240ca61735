/* The signals that this process receives on the program's behalf. They are not logged, so a VM that keeps history
 * never forwards them. Until signals_start_forwarding is called, none is ever pending. */
#pragma once

#include "host/host.h"
#include "host/os.h"

/* Whether `number` is SIGINT, SIGTERM or SIGHUP. */
bool signals_is_termination(int number);

/* `dispositions` are those that the JDK has set while booting, by signal number. A blocked system call is restarted
 * after a signal only if `restarts_calls`. */
void signals_start_forwarding(const uint8_t *dispositions, int count, bool restarts_calls);

/* For a disposition that the program sets. Returns false, and changes nothing, for a termination signal that is
 * ignored, as under nohup. */
bool signals_set_disposition(int number, SignalDisposition disposition);

/* Whether the program has a handler of its own for any signal. */
bool signals_have_custom_handler(void);

/* The program has begun to run its shutdown hooks. */
void signals_note_shutdown(void);
bool signals_is_shutting_down(void);

/* Whether any signal has arrived so far. From then on no call may block the whole VM, as the handler must get to run.
 */
bool signals_have_arrived(void);

/* Removes one pending signal and returns its number, or 0. */
int signals_take_pending(void);

/* os_wait_until_readable, which returns at once if a signal is pending. */
bool signals_wait(OsHandle handle, int64_t timeout_nanos);
