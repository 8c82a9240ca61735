/* The calls of native_process.h that access the memory of the native process. */
#include <string.h>

#include "host/io_state.h"
#include "host/native_process.h"

constexpr size_t CHUNK_SIZE = 16 * ARENA_PAGE;

static size_t get_chunk_size(size_t offset, size_t total_size) {
    return total_size - offset < CHUNK_SIZE ? total_size - offset : CHUNK_SIZE;
}

/* Narrows `*start` and `*end` to the span in which `first` and `second` differ. Returns false if they are equal. */
static bool find_difference(const uint8_t *first, const uint8_t *second, size_t *start, size_t *end) {
    if (memcmp(first + *start, second + *start, *end - *start) == 0)
        return false;
    while (*start < *end && first[*start] == second[*start])
        ++*start;
    while (*start < *end && first[*end - 1] == second[*end - 1])
        --*end;
    return *start < *end;
}

/* Returns false if the native code has unmapped the memory, which it may while an unused buffer still refers to it. */
static bool check_transfer(Host *host, int64_t count, size_t expected_size) {
    if (count < 0 && count != -GUEST_EFAULT && count != -GUEST_ESRCH)
        host_fail(host, "the memory of a direct buffer cannot be shared with native code: %s",
                  abi_get_error_text((int)-count));
    return count == (int64_t)expected_size;
}

void native_process_write_changes(Host *host, uint64_t address, Bytes current, uint8_t *baseline) {
    for (size_t offset = 0; offset < current.size; offset += CHUNK_SIZE) {
        size_t start = offset, end = offset + get_chunk_size(offset, current.size);
        if (!find_difference(current.data, baseline, &start, &end))
            continue;
        memcpy(baseline + start, current.data + start, end - start);
        Bytes span = {baseline + start, end - start};
        LOG_CALL(
            host,
            check_transfer(host, os_write_process_memory(native_process_get(host), address + start, span), span.size),
            nullptr, 0);
    }
}

/* Returns the size of the span, which is left in `chunk`, or 0. */
static int64_t read_next_difference(Host *host, uint64_t address, Bytes baseline, uint64_t *offset, uint8_t *chunk) {
    for (; *offset < baseline.size; *offset += CHUNK_SIZE) {
        size_t start = 0, end = get_chunk_size(*offset, baseline.size);
        if (!check_transfer(host, os_read_process_memory(native_process_get(host), address + *offset, chunk, end),
                            end) ||
            !find_difference(chunk, baseline.data + *offset, &start, &end))
            continue;
        *offset += start;
        memmove(chunk, chunk + start, end - start);
        return (int64_t)(end - start);
    }
    return 0;
}

bool native_process_read_change(Host *host, uint64_t address, Bytes baseline, NativeChange *change) {
    if (!change->bytes)
        change->bytes = host_scratch(host, get_chunk_size(0, baseline.size));
    change->offset += change->size;
    change->size =
        (uint64_t)LOG_CALL(host, read_next_difference(host, address, baseline, &change->offset, change->bytes),
                           change->bytes, LOG_SIZE_IS_RESULT);
    if (change->size > 0)
        log_exchange(host, 0, &change->offset, sizeof change->offset);
    return change->size > 0;
}
