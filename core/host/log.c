#include "host/log.h"

#include <string.h>

#include "host/io_state.h"
#include "host/memory.h"

/* The bytes of the output follow it. */
typedef struct Entry {
    int64_t result;
    uint32_t size;
    uint32_t position_index; /* its low half, to detect a replay that has diverged */
} Entry;

void buffer_append(Buffer *buffer, const void *data, size_t size) {
    if (size == 0)
        return;
    buffer->data = memory_reserve(buffer->data, &buffer->capacity, buffer->size + size, 1);
    memcpy(buffer->data + buffer->size, data, size);
    buffer->size += size;
}

bool log_is_live(const Host *host) {
    return host->io->state->log_position == host->io->log.size;
}

static void record_entry(Host *host, int64_t result, const void *output, size_t size) {
    Buffer *log = &host->io->log;
    Entry entry = {result, (uint32_t)size, (uint32_t)host_position_index(host)};
    buffer_append(log, &entry, sizeof entry);
    buffer_append(log, output, size);
    host->io->state->log_position = log->size;
}

static int64_t replay_entry(Host *host, void *output) {
    IoState *state = host->io->state;
    const uint8_t *entry_bytes = host->io->log.data + state->log_position;
    Entry entry;
    memcpy(&entry, entry_bytes, sizeof entry);
    if (entry.position_index != (uint32_t)host_position_index(host))
        host_fail(host, "the replay has diverged from the first run, at position index %llu",
                  (unsigned long long)host_position_index(host));
    if (output)
        memcpy(output, entry_bytes + sizeof entry, entry.size);
    state->log_position += sizeof entry + entry.size;
    return entry.result;
}

int64_t log_exchange(Host *host, int64_t result, void *output, size_t size) {
    if (!log_is_live(host))
        return replay_entry(host, output);
    if (result < 0)
        size = 0;
    if (host->options->history)
        record_entry(host, result, output, size == LOG_SIZE_IS_RESULT ? (size_t)result : size);
    return result;
}

TextResult log_exchange_text(Host *host, TextResult result) {
    int64_t size = log_exchange(host, result.text ? (int64_t)strlen(result.text) + 1 : result.error, nullptr, 0);
    if (size <= 0)
        return (TextResult){.error = (int)size};
    char *copy = host_scratch(host, (size_t)size);
    if (result.text)
        memcpy(copy, result.text, (size_t)size);
    log_exchange(host, 0, copy, (size_t)size);
    return (TextResult){.text = copy};
}
