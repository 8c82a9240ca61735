#include "classfile/descriptor.h"

#include <string.h>

const char *descriptor_next(const char *type) {
    while (*type == '[')
        type++;
    return *type == 'L' ? strchr(type, ';') + 1 : type + 1;
}

/* A class's name may hold a parenthesis, so the parameters have to be walked. */
const char *descriptor_result(const char *method_descriptor) {
    const char *p = method_descriptor + 1;
    while (*p != ')')
        p = descriptor_next(p);
    return p + 1;
}

int descriptor_parameter_count(const char *method_descriptor) {
    int count = 0;
    for (const char *p = method_descriptor + 1; *p != ')'; p = descriptor_next(p))
        count++;
    return count;
}

int descriptor_argument_slots(const char *method_descriptor) {
    int slots = 0;
    for (const char *p = method_descriptor + 1; *p != ')'; p = descriptor_next(p))
        slots += descriptor_slots(*p);
    return slots;
}

int descriptor_size(char first) {
    switch (first) {
    case 'B':
    case 'Z': return 1;
    case 'C':
    case 'S': return 2;
    case 'D':
    case 'J': return 8;
    default: return 4;
    }
}

const char *descriptor_primitive_name(char letter) {
    switch (letter) {
    case 'B': return "byte";
    case 'C': return "char";
    case 'D': return "double";
    case 'F': return "float";
    case 'I': return "int";
    case 'J': return "long";
    case 'S': return "short";
    case 'V': return "void";
    case 'Z': return "boolean";
    default: return NULL;
    }
}

/* Adds to the `length` characters that were written or would have been, with dots for slashes. */
static size_t append(char *out, size_t size, size_t length, const char *text, size_t count) {
    for (size_t i = 0; i < count && length + i + 1 < size; i++)
        out[length + i] = (char)(text[i] == '/' ? '.' : text[i]);
    length += count;
    if (size > 0)
        out[length < size ? length : size - 1] = '\0';
    return length;
}

static size_t append_type(char *out, size_t size, size_t length, const char *type) {
    size_t dimensions = strspn(type, "[");
    const char *element = type + dimensions;
    const char *name = *element == 'L' ? element + 1 : descriptor_primitive_name(*element);
    name = name ? name : element; /* a loader can be asked for any name, such as "[x" */
    length = append(out, size, length, name, strcspn(name, ";"));
    while (dimensions-- > 0)
        length = append(out, size, length, "[]", 2);
    return length;
}

size_t descriptor_format(char *out, size_t size, const char *type) {
    return append_type(out, size, 0, type);
}

size_t descriptor_format_parameters(char *out, size_t size, const char *method_descriptor) {
    size_t length = append(out, size, 0, "", 0);
    for (const char *p = method_descriptor + 1; *p != ')'; p = descriptor_next(p))
        length = append_type(out, size, length > 0 ? append(out, size, length, ", ", 2) : 0, p);
    return length;
}
