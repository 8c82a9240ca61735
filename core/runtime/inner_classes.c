#include "runtime/inner_classes.h"

#include <string.h>

/* JVMS 4.7.6 has the other bits ignored. */
#define INNER_CLASS_FLAGS 0x761F

static Bytes attribute(const Class *type) {
    return type->file ? classfile_attribute(type->file, type->file->attributes, "InnerClasses") : (Bytes){0};
}

static InnerClass row_at(const uint8_t *table, size_t index) {
    const uint8_t *row = table + 2 + 8 * index;
    return (InnerClass){read_u2(row), read_u2(row + 2), read_u2(row + 4), read_u2(row + 6)};
}

uint32_t inner_class_count(const Class *type) {
    Bytes table = attribute(type);
    return table.data ? read_u2(table.data) : 0;
}

InnerClass inner_class_at(const Class *type, uint32_t index) {
    Bytes table = attribute(type);
    return table.data ? row_at(table.data, index) : (InnerClass){0};
}

InnerClass inner_class_own(const Class *type) {
    Bytes table = attribute(type);
    for (size_t i = 0; table.data && i < read_u2(table.data); i++) {
        InnerClass row = row_at(table.data, i);
        if (row.inner && strcmp(constant_name(type->file, row.inner), type->file->name) == 0)
            return row;
    }
    return (InnerClass){0};
}

uint16_t class_modifiers(const Class *type) {
    const Class *element = type;
    while (element->component)
        element = element->component;
    if (element->primitive)
        return ACC_PUBLIC | ACC_ABSTRACT | ACC_FINAL;
    InnerClass own = inner_class_own(element);
    uint16_t access = (own.inner ? own.access : element->access) & INNER_CLASS_FLAGS;
    if (element == type)
        return access;
    return (access & (ACC_PUBLIC | ACC_PRIVATE | ACC_PROTECTED)) | ACC_ABSTRACT | ACC_FINAL;
}
