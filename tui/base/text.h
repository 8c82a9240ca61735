/* Short-lived strings, for messages and screens.
 *
 * What these functions return lies in scratch memory and is never freed by its user. It lasts until the key or the
 * script line that is being handled is done with, so whatever must live longer is copied. */
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Zeroed. */
void *text_alloc(size_t size);

/* Ensures capacity for one more item in an array that has `count`, and returns where the array now is. */
void *text_grow(void *items, int count, int *capacity, size_t item_size);

PRINTF_LIKE(1) char *text_format(const char *format, ...);
__attribute__((format(printf, 1, 0))) char *text_vformat(const char *format, va_list arguments);

/* 1234567 as "1,234,567". */
const char *text_number(uint64_t number);

/* As HotSpot's log rounds down: "24B", "447K", "10M". A unit is used from ten of it, or where it is exact. */
const char *text_size(uint64_t bytes);

/* As a class file would have it, with two surrogates for a character outside the basic plane (JVMS 4.4.7). */
const char *text_as_in_class_file(const char *text);

typedef struct StringList {
    const char **items; /* in scratch memory */
    int count, capacity;
} StringList;

void string_list_add(StringList *list, const char *string);

/* text_release frees all that was allocated since text_mark gave the mark. */
size_t text_mark(void);
void text_release(size_t mark);
