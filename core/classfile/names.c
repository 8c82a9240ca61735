/* The legal forms of text, names and descriptors (JVMS 4.2, 4.3, 4.4.7). */
#include "classfile/parser.h"

#include <string.h>

#include "classfile/descriptor.h"

bool is_modified_utf8(const uint8_t *text, size_t length, uint16_t version) {
    for (size_t i = 0; i < length;) {
        uint8_t first = text[i++];
        if (first >= 0x01 && first < 0x80)
            continue;
        if (first < 0xC0 || first >= 0xF0)
            return false;
        uint32_t unit = first & 0x1F;
        for (int more = first < 0xE0 ? 1 : 2; more > 0; more--) {
            if (i == length || (text[i] & 0xC0) != 0x80)
                return false;
            unit = unit << 6 | (text[i++] & 0x3F);
        }
        /* Only zero has a longer form than it needs, except from the oldest compilers. */
        bool shortest = first < 0xE0 ? unit == 0 || unit >= 0x80 : unit >= 0x800;
        if (!shortest && version >= JAVA_1_4)
            return false;
    }
    return true;
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_identifier_part(char c) {
    return (c & 0x80) || is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$';
}

static bool starts_badly(const Parser *parser, const char *name) {
    return is_digit(*name) && parser->file->major_version < JAVA_5;
}

/* Each of these returns the end of what it is named for, or NULL if that does not start at `text`. */

/* Before version 49 a name is an identifier, of which only the ASCII characters are checked here. */
static const char *skip_unqualified_name(const Parser *parser, const char *text) {
    size_t length = strcspn(text, ".;[/");
    for (size_t i = 0; i < length && parser->file->major_version < JAVA_5; i++)
        if (!is_identifier_part(text[i]))
            return NULL;
    return length > 0 ? text + length : NULL;
}

static const char *skip_class_name(const Parser *parser, const char *text) {
    const char *end = starts_badly(parser, text) ? NULL : skip_unqualified_name(parser, text);
    while (end && *end == '/')
        end = skip_unqualified_name(parser, end + 1);
    return end;
}

static const char *skip_field_type(Parser *parser, const char *text) {
    size_t dimensions = strspn(text, "[");
    parser_require(parser, dimensions <= MAX_ARRAY_DIMENSIONS, "Array type descriptor has more than 255 dimensions");
    text += dimensions;
    if (*text != 'L')
        return *text != 'V' && descriptor_primitive_name(*text) ? text + 1 : NULL;
    if (!strchr(text, ';'))
        return NULL;
    const char *end = skip_class_name(parser, text + 1);
    if (!end && parser->file->major_version < JAVA_5)
        return NULL;
    if (!end || *end != ';')
        parser_fail(parser, "Class name is empty or contains illegal character in descriptor in class file %s",
                    parser->name);
    return end + 1;
}

static bool is_all(const char *end) {
    return end && *end == '\0';
}

static bool is_member_name(const Parser *parser, const char *name) {
    return !starts_badly(parser, name) && is_all(skip_unqualified_name(parser, name));
}

static bool is_method_descriptor(Parser *parser, const char *text) {
    if (*text++ != '(')
        return false;
    while (text && *text != ')')
        text = skip_field_type(parser, text);
    return text && (strcmp(text, ")V") == 0 || is_all(skip_field_type(parser, text + 1)));
}

void check_class_name(Parser *parser, const char *name) {
    parser_require(parser, is_all(*name == '[' ? skip_field_type(parser, name) : skip_class_name(parser, name)),
                   "Illegal class name \"%s\"", name);
}

void check_field(Parser *parser, const char *name, const char *descriptor) {
    if (!is_member_name(parser, name))
        parser_fail(parser, "Illegal field name \"%s\" in class %s", name, parser->name);
    if (!is_all(skip_field_type(parser, descriptor)))
        parser_fail(parser, "Field \"%s\" in class %s has illegal signature \"%s\"", name, parser->name, descriptor);
}

void check_method(Parser *parser, const char *name, const char *descriptor) {
    bool is_clinit = name && strcmp(name, "<clinit>") == 0;
    bool is_special = is_clinit || (name && strcmp(name, "<init>") == 0);
    if (name && !is_special && (!is_member_name(parser, name) || strpbrk(name, "<>")))
        parser_fail(parser, "Illegal method name \"%s\" in class %s", name, parser->name);

    bool legal = is_method_descriptor(parser, descriptor) && (!is_special || *descriptor_result(descriptor) == 'V');
    if (is_clinit && parser->file->major_version >= JAVA_7)
        legal = strcmp(descriptor, "()V") == 0;
    if (!legal)
        parser_fail(parser, "Method \"%s\" in class %s has illegal signature \"%s\"", name ? name : "", parser->name,
                    descriptor);
}
