/* The rules that relate the rows of a table to each other (JVMS 4.7.6, 4.7.13, 4.7.14), which files before version 49
 * need not follow. A row is known by a key of eight bytes. */
#include "classfile/parser.h"

#include <stdlib.h>

static int compare_keys(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* Sorts the keys, and returns one that is there twice, or NULL. */
static const uint64_t *find_repeat(uint64_t *keys, size_t count) {
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 1; i < count; i++)
        if (keys[i - 1] == keys[i])
            return &keys[i];
    return NULL;
}

void check_inner_class_rows(Parser *parser, const uint8_t *rows, size_t count) {
    uint64_t *keys = parser_scratch(parser, count * sizeof *keys);
    for (size_t i = 0; i < count; i++)
        keys[i] = (uint64_t)read_u4(rows + 8 * i) << 32 | read_u4(rows + 8 * i + 4);
    parser_require(parser, parser->file->major_version < JAVA_5 || !find_repeat(keys, count),
                   "Duplicate entry in InnerClasses attribute");
}

/* A variable's key is its scope, its slot and, lowest, the index of its name. */
static const char *variable_name(const Parser *parser, uint64_t key) {
    return constant_text(parser->file, (uint16_t)key);
}

/* Fills `keys` from all the tables with this name, and returns how many there are. */
static size_t sort_variables(Parser *parser, const MethodInfo *method, const char *name, uint64_t *keys) {
    size_t count = 0;
    Attributes rest = method->code_attributes;
    for (Bytes table; (table = attributes_next(parser->file, &rest, name)).data;)
        for (const uint8_t *row = table.data + 2; row < table.data + table.size; row += 10)
            keys[count++] = (uint64_t)read_u4(row) << 32 | (uint32_t)read_u2(row + 8) << 16 | read_u2(row + 4);
    const uint64_t *twice = find_repeat(keys, count);
    parser_require(parser, !twice, "Duplicated %s attribute entry for '%s'", name, variable_name(parser, *twice));
    return count;
}

void check_variable_rows(Parser *parser, const MethodInfo *method, size_t size) {
    if (parser->file->major_version < JAVA_5 || !classfile_has_locals(parser->file, method))
        return;
    uint64_t *variables = parser_scratch(parser, size); /* a key is smaller than its row */
    size_t count = sort_variables(parser, method, "LocalVariableTable", variables);
    uint64_t *generic = variables + count;
    for (size_t i = count ? sort_variables(parser, method, "LocalVariableTypeTable", generic) : 0; i-- > 0;)
        if (!bsearch(&generic[i], variables, count, sizeof *variables, compare_keys))
            parser_fail(parser, "LVTT entry for '%s' in class file %s does not match any LVT entry",
                        variable_name(parser, generic[i]), parser->name);
}
