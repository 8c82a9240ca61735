/* Reading and checking the constant pool (JVMS 4.4). */
#include "classfile/parser.h"

#include <string.h>

static void parse_constant(Parser *parser, ConstantTag tag, Constant *constant) {
    int since = tag == CONSTANT_DYNAMIC ? JAVA_11 : tag >= CONSTANT_MODULE ? JAVA_9 : JAVA_7;
    switch (tag) {
    case CONSTANT_INTEGER:
    case CONSTANT_FLOAT: constant->value.i = (int32_t)parser_u4(parser); return;
    case CONSTANT_LONG:
    case CONSTANT_DOUBLE: {
        const uint8_t *bytes = parser_take(parser, 8);
        constant->value.j = (int64_t)((uint64_t)read_u4(bytes) << 32 | read_u4(bytes + 4));
        return;
    }
    case CONSTANT_CLASS:
    case CONSTANT_STRING: constant->first = parser_u2(parser); return;
    case CONSTANT_METHOD_TYPE:
    case CONSTANT_MODULE:
    case CONSTANT_PACKAGE: constant->first = parser_u2(parser); break;
    case CONSTANT_METHOD_HANDLE:
        constant->first = parser_u1(parser);
        constant->second = parser_u2(parser);
        break;
    case CONSTANT_FIELDREF:
    case CONSTANT_METHODREF:
    case CONSTANT_INTERFACE_METHODREF:
    case CONSTANT_NAME_AND_TYPE:
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC:
        constant->first = parser_u2(parser);
        constant->second = parser_u2(parser);
        if (tag <= CONSTANT_NAME_AND_TYPE)
            return;
        break;
    default: parser_fail(parser, "Unknown constant tag %u in class file %s", tag, parser->name);
    }
    parser_require(parser, parser->file->major_version >= since, "Class file version does not support constant tag %u",
                   tag);
}

/* Gives each Utf8 constant, which still points into the file, a copy that ends in a zero byte. */
static void copy_texts(Parser *parser, Constant *constants, size_t size) {
    const ClassFile *file = parser->file;
    char *copy = metaspace_arena_allocate(parser->metaspace, size);
    for (uint16_t i = 1; i < file->constant_count; i++) {
        if (file->tags[i] != CONSTANT_UTF8)
            continue;
        size_t length = read_u2((const uint8_t *)constants[i].text - 2);
        constants[i].text = memcpy(copy, constants[i].text, length);
        copy += length + 1;
    }
}

void parse_constant_pool(Parser *parser) {
    ClassFile *file = parser->file;
    uint16_t count = file->constant_count = parser_u2(parser);
    parser_require(parser, count >= 1, "Illegal constant pool size %u", count);
    Constant *constants = metaspace_arena_allocate(parser->metaspace, count * (sizeof(Constant) + 1));
    uint8_t *tags = (uint8_t *)(constants + count);
    file->constants = constants;
    file->tags = tags;

    size_t text_size = 0;
    for (uint32_t i = 1; i < count; i++) {
        ConstantTag tag = tags[i] = parser_u1(parser);
        if (tag == CONSTANT_UTF8) {
            size_t length = parser_u2(parser);
            const uint8_t *text = parser_take(parser, length);
            parser_require(parser, !parser->strict || is_modified_utf8(text, length, file->major_version),
                           "Illegal UTF8 string in constant pool");
            constants[i].text = (const char *)text;
            text_size += length + 1;
            continue;
        }
        parse_constant(parser, tag, &constants[i]);
        if (tag == CONSTANT_LONG || tag == CONSTANT_DOUBLE) {
            parser_require(parser, i + 1 < count, "Invalid constant pool entry %u", i);
            i++;
        }
    }
    copy_texts(parser, constants, text_size);
}

static void require_index(Parser *parser, uint16_t index, ConstantTag tag) {
    parser_require(parser, parser_is(parser, index, tag), "Invalid constant pool index %u", index);
}

static void check_handle_indexes(Parser *parser, uint16_t index) {
    Constant handle = parser->file->constants[index];
    parser_require(parser, handle.second > 0 && handle.second < parser->file->constant_count,
                   "Invalid constant pool index %u", handle.second);
    parser_require(parser, handle.first >= REF_GET_FIELD && handle.first <= REF_INVOKE_INTERFACE,
                   "Bad method handle kind at constant pool index %u", index);
    ConstantTag tag = constant_tag(parser->file, handle.second);
    const char *expected = "a method";
    bool matches = tag == CONSTANT_METHODREF;
    if (handle.first <= REF_PUT_STATIC) {
        expected = "a field";
        matches = tag == CONSTANT_FIELDREF;
    } else if (handle.first == REF_INVOKE_INTERFACE) {
        expected = "an interface method";
        matches = tag == CONSTANT_INTERFACE_METHODREF;
    } else if (handle.first == REF_INVOKE_STATIC || handle.first == REF_INVOKE_SPECIAL) {
        matches |= tag == CONSTANT_INTERFACE_METHODREF && parser->file->major_version >= JAVA_8;
    }
    if (!matches)
        parser_fail(parser, "Invalid constant pool index %u in class file %s (not %s)", handle.second, parser->name,
                    expected);
}

static void check_indexes(Parser *parser, uint16_t index) {
    Constant constant = parser->file->constants[index];
    switch (parser->file->tags[index]) {
    case CONSTANT_CLASS:
    case CONSTANT_STRING:
    case CONSTANT_METHOD_TYPE: require_index(parser, constant.first, CONSTANT_UTF8); break;
    case CONSTANT_FIELDREF:
    case CONSTANT_METHODREF:
    case CONSTANT_INTERFACE_METHODREF:
        require_index(parser, constant.first, CONSTANT_CLASS);
        require_index(parser, constant.second, CONSTANT_NAME_AND_TYPE);
        break;
    case CONSTANT_NAME_AND_TYPE:
        require_index(parser, constant.first, CONSTANT_UTF8);
        require_index(parser, constant.second, CONSTANT_UTF8);
        break;
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC: require_index(parser, constant.second, CONSTANT_NAME_AND_TYPE); break;
    case CONSTANT_METHOD_HANDLE: check_handle_indexes(parser, index); break;
    default: break;
    }
}

static void check_name_and_type(Parser *parser, Constant constant) {
    const char *name = constant_text(parser->file, constant.first);
    const char *descriptor = constant_text(parser->file, constant.second);
    if (!*descriptor || !*name)
        parser_fail(parser, "Illegal zero length constant pool entry at %d in class %s",
                    *descriptor ? constant.first : constant.second, parser->name);
    if (*descriptor == '(')
        check_method(parser, name, descriptor);
    else
        check_field(parser, name, descriptor);
}

/* The NameAndType is checked on its own, so it only remains to see that it is of the right sort. */
static void check_member(Parser *parser, uint16_t index) {
    const ClassFile *file = parser->file;
    ConstantTag tag = file->tags[index];
    NameAndType member = constant_member(file, index);
    bool is_field = tag == CONSTANT_FIELDREF || tag == CONSTANT_DYNAMIC;
    if (is_field && *member.descriptor == '(')
        check_field(parser, member.name, member.descriptor);
    if (!is_field && *member.descriptor != '(')
        check_method(parser, member.name, member.descriptor);
    if (tag == CONSTANT_METHODREF && *member.name == '<')
        parser_require(parser, strcmp(member.name, "<init>") == 0, "Bad method name at constant pool index %u",
                       file->constants[file->constants[index].second].first);
}

static void check_handle_name(Parser *parser, Constant handle) {
    const ClassFile *file = parser->file;
    uint16_t name = file->constants[file->constants[handle.second].second].first;
    bool is_constructor = strcmp(constant_text(file, name), "<init>") == 0;
    if (handle.first == REF_NEW_INVOKE_SPECIAL)
        parser_require(parser, is_constructor, "Bad constructor name at constant pool index %u", name);
    else if (handle.first >= REF_INVOKE_VIRTUAL)
        parser_require(parser, *constant_text(file, name) != '<', "Bad method name at constant pool index %u", name);
}

static void check_text(Parser *parser, uint16_t index) {
    const ClassFile *file = parser->file;
    switch (file->tags[index]) {
    case CONSTANT_CLASS: check_class_name(parser, constant_name(file, index)); break;
    case CONSTANT_NAME_AND_TYPE: check_name_and_type(parser, file->constants[index]); break;
    case CONSTANT_FIELDREF:
    case CONSTANT_METHODREF:
    case CONSTANT_INTERFACE_METHODREF:
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC: check_member(parser, index); break;
    case CONSTANT_METHOD_HANDLE: check_handle_name(parser, file->constants[index]); break;
    case CONSTANT_METHOD_TYPE: check_method(parser, NULL, constant_name(file, index)); break;
    default: break;
    }
}

/* Two passes, because an entry may refer to a later one. */
void check_constant_pool(Parser *parser) {
    for (uint16_t i = 1; i < parser->file->constant_count; i++)
        check_indexes(parser, i);
    for (uint16_t i = 1; i < parser->file->constant_count; i++)
        check_text(parser, i);
}
