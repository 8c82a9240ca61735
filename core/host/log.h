/* The log of every result that the host has given the program. Only files in host/ use it.
 *
 * The log is outside the arena and only grows; the position in it is arena state. While that position is before the
 * end, the run is a replay: a call returns its logged result and does nothing. Otherwise the run is live. Without
 * VmOptions.history nothing is stored. */
#pragma once

#include "host/host.h"
#include "host/os.h"

/* Memory from malloc that grows at its end. */
typedef struct Buffer {
    uint8_t *data;
    size_t size, capacity;
} Buffer;

void buffer_append(Buffer *buffer, const void *data, size_t size);

bool log_is_live(const Host *host);

/* As a `size`: the output has as many bytes as the result says. */
constexpr size_t LOG_SIZE_IS_RESULT = SIZE_MAX;

/* Live, logs `result` and, unless that is negative, `size` bytes of `output`. In a replay, restores both. */
int64_t log_exchange(Host *host, int64_t result, void *output, size_t size);

/* The same for text. The returned copy is in scratch memory. */
TextResult log_exchange_text(Host *host, TextResult result);

/* Evaluate `call`, which follows the conventions of os.h, only if the run is live. */
#define LOG_CALL(host, call, output, size) log_exchange(host, log_is_live(host) ? (int64_t)(call) : 0, output, size)
#define LOG_TEXT(host, call) log_exchange_text(host, log_is_live(host) ? (call) : (TextResult){})
