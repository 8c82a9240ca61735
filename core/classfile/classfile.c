/* Questions to a parsed class file, answered from the attributes that stay as bytes. */
#include "classfile/parser.h"

#include <string.h>

/* Annotations may hold annotations, and the format sets no limit. */
#define MAX_ANNOTATION_DEPTH 64

Bytes attributes_next(const ClassFile *file, Attributes *rest, const char *name) {
    while (rest->count > 0) {
        const uint8_t *header = rest->data;
        Bytes body = {header + 6, read_u4(header + 2)};
        *rest = (Attributes){body.data + body.size, rest->count - 1};
        if (strcmp(constant_text(file, read_u2(header)), name) == 0)
            return body;
    }
    return (Bytes){0};
}

Bytes classfile_attribute(const ClassFile *file, Attributes attributes, const char *name) {
    Bytes body = attributes_next(file, &attributes, name);
    return body.data && attribute_is_too_new(file, name) ? (Bytes){0} : body;
}

/* Annotations are not format-checked (JVMS 4.8), so reading past their end gives zeroes. */
static uint16_t take(Reader *reader, int size) {
    if (reader->end - reader->at < size) {
        reader->at = reader->end;
        return 0;
    }
    reader->at += size;
    return size == 1 ? reader->at[-1] : read_u2(reader->at - 2);
}

/* Skips a count and that many element values, which in an annotation each follow a name (JVMS 4.7.16.1). */
static void skip_values(Reader *reader, bool named, int depth) {
    if (depth > MAX_ANNOTATION_DEPTH)
        reader->at = reader->end;
    for (uint16_t count = take(reader, 2); count > 0 && reader->at < reader->end; count--) {
        if (named)
            take(reader, 2);
        uint16_t tag = take(reader, 1);
        if (tag != '[')
            take(reader, 2);
        if (tag == 'e')
            take(reader, 2);
        if (tag == '[' || tag == '@')
            skip_values(reader, tag == '@', depth + 1);
    }
}

Bytes classfile_find_annotation(const ClassFile *file, Attributes attributes, const char *descriptor) {
    Bytes body = classfile_attribute(file, attributes, "RuntimeVisibleAnnotations");
    if (!body.data)
        return (Bytes){};
    Reader reader = {body.data, body.data + body.size};
    for (uint16_t count = take(&reader, 2); count > 0 && reader.at < reader.end; count--) {
        uint16_t type = take(&reader, 2);
        if (constant_tag(file, type) == CONSTANT_UTF8 && strcmp(constant_text(file, type), descriptor) == 0)
            return (Bytes){reader.at, (size_t)(reader.end - reader.at)};
        skip_values(&reader, true, 0);
    }
    return (Bytes){};
}

const char *constant_descriptor(const ClassFile *file, uint32_t index) {
    switch (constant_tag(file, index)) {
    case CONSTANT_INTEGER: return "I";
    case CONSTANT_FLOAT: return "F";
    case CONSTANT_LONG: return "J";
    case CONSTANT_DOUBLE: return "D";
    case CONSTANT_CLASS: return "Ljava/lang/Class;";
    case CONSTANT_STRING: return "Ljava/lang/String;";
    case CONSTANT_METHOD_HANDLE: return "Ljava/lang/invoke/MethodHandle;";
    case CONSTANT_METHOD_TYPE: return "Ljava/lang/invoke/MethodType;";
    case CONSTANT_DYNAMIC: return constant_member(file, (uint16_t)index).descriptor;
    default: return NULL;
    }
}
