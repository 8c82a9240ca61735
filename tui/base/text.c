#include "base/text.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

static GPtrArray *scratch;

static void *keep(void *block) {
    if (!scratch)
        scratch = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(scratch, block);
    return block;
}

void *text_alloc(size_t size) {
    return keep(g_malloc0(size + 1));
}

void *text_grow(void *items, int count, int *capacity, size_t item_size) {
    if (count < *capacity)
        return items;
    *capacity = MAX(2 * count, 32);
    void *max_size = keep(g_malloc_n((size_t)*capacity, item_size));
    return count ? memcpy(max_size, items, (size_t)count * item_size) : max_size;
}

char *text_vformat(const char *format, va_list arguments) {
    return keep(g_strdup_vprintf(format, arguments));
}

char *text_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    return text;
}

const char *text_number(uint64_t number) {
    const char *digits = text_format("%" PRIu64, number);
    size_t count = strlen(digits);
    char *grouped = text_alloc(2 * count);
    char *out = grouped;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && (count - i) % 3 == 0)
            *out++ = ',';
        *out++ = digits[i];
    }
    return grouped;
}

const char *text_size(uint64_t bytes) {
    const char *unit = "BKMG";
    while (unit[1] && bytes >= 1024 && (bytes >= 10240 || bytes % 1024 == 0)) {
        bytes /= 1024;
        unit++;
    }
    return text_format("%" PRIu64 "%c", bytes, *unit);
}

const char *text_as_in_class_file(const char *text) {
    g_autofree gunichar2 *units = g_utf8_to_utf16(text, -1, NULL, NULL, NULL);
    if (!units)
        return text;
    char *modified = text_alloc(2 * strlen(text)), *out = modified;
    for (const gunichar2 *unit = units; *unit; unit++)
        out += g_unichar_to_utf8(*unit, out);
    return modified;
}

void string_list_add(StringList *list, const char *string) {
    list->items = text_grow(list->items, list->count, &list->capacity, sizeof string);
    list->items[list->count++] = string;
}

size_t text_mark(void) {
    return scratch ? scratch->len : 0;
}

void text_release(size_t mark) {
    if (mark < text_mark())
        g_ptr_array_set_size(scratch, (int)mark);
}
