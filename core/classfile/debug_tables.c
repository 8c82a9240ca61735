/* Source lines and the names of variables (JVMS 4.7.12, 4.7.13). The rows may come in any order, and in several
 * tables. */
#include "classfile/parser.h"

/* The row of the line tables that covers an instruction, or NULL. */
static const uint8_t *line_row(const ClassFile *file, const MethodInfo *method, uint32_t pc) {
    const uint8_t *nearest = NULL;
    Attributes rest = method->code_attributes;
    for (Bytes table; (table = attributes_next(file, &rest, "LineNumberTable")).data;) {
        for (const uint8_t *row = table.data + 2; row < table.data + table.size; row += 4) {
            uint32_t start = read_u2(row);
            if (start == pc)
                return row;
            if (start < pc && (!nearest || start >= read_u2(nearest)))
                nearest = row;
        }
    }
    return nearest;
}

int classfile_line_at(const ClassFile *file, const MethodInfo *method, uint32_t pc) {
    const uint8_t *row = line_row(file, method, pc);
    return row ? read_u2(row + 2) : -1;
}

bool classfile_starts_line(const ClassFile *file, const MethodInfo *method, uint32_t pc) {
    const uint8_t *row = line_row(file, method, pc);
    return row && read_u2(row) == pc;
}

int32_t classfile_line_start(const ClassFile *file, const MethodInfo *method, int line) {
    int32_t lowest = -1;
    Attributes rest = method->code_attributes;
    for (Bytes table; (table = attributes_next(file, &rest, "LineNumberTable")).data;)
        for (const uint8_t *row = table.data + 2; row < table.data + table.size; row += 4)
            if (read_u2(row + 2) == line && (lowest < 0 || read_u2(row) < lowest))
                lowest = read_u2(row);
    return lowest;
}

LocalVariable classfile_local_at(const ClassFile *file, const MethodInfo *method, uint32_t slot, uint32_t pc) {
    Attributes rest = method->code_attributes;
    for (Bytes table; (table = attributes_next(file, &rest, "LocalVariableTable")).data;)
        for (const uint8_t *row = table.data + 2; row < table.data + table.size; row += 10)
            if (read_u2(row + 8) == slot && pc - read_u2(row) < read_u2(row + 2))
                return (LocalVariable){constant_text(file, read_u2(row + 4)), constant_text(file, read_u2(row + 6))};
    return (LocalVariable){0};
}

bool classfile_has_locals(const ClassFile *file, const MethodInfo *method) {
    Attributes rest = method->code_attributes;
    return attributes_next(file, &rest, "LocalVariableTable").data != NULL;
}
