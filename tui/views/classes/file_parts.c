/* Taking a class file apart, item by item (JVMS 4.1). The VM has accepted it, but reads stay inside it all the same. */
#include "views/classes/classes.h"

#include "debugger/code.h"

typedef struct Walk {
    const Vm *vm;
    const Class *type;
    Bytes file;
    uint32_t at;
    const Method *method;
    void (*visit)(void *context, const FilePart *part);
    void *context;
} Walk;

static uint32_t peek(const Walk *walk, uint32_t skip, uint32_t size) {
    uint32_t value = 0;
    for (size_t at = (size_t)walk->at + skip; size > 0 && at < walk->file.size; size--)
        value = value << 8 | walk->file.data[at++];
    return value;
}

static uint32_t take_part(Walk *walk, FilePart part) {
    part.offset = walk->at;
    part.size = (uint32_t)MIN(part.size, walk->file.size - walk->at);
    part.method = walk->method;
    walk->visit(walk->context, &part);
    walk->at += part.size;
    return part.value;
}

static uint32_t take(Walk *walk, int depth, const char *name, uint32_t size, int meaning) {
    return take_part(
        walk,
        (FilePart){
            .size = size, .depth = depth, .name = name, .meaning = meaning, .value = peek(walk, 0, MIN(size, 4))});
}

static void take_flags(Walk *walk, int depth, char holder) {
    take_part(walk, (FilePart){.size = 2,
                               .depth = depth,
                               .name = "access_flags",
                               .meaning = PART_FLAGS,
                               .value = peek(walk, 0, 2),
                               .holder = holder});
}

static uint32_t constant_size(const Walk *walk) {
    switch (peek(walk, 0, 1)) {
    case CONSTANT_UTF8: return 3 + peek(walk, 1, 2);
    case CONSTANT_LONG:
    case CONSTANT_DOUBLE: return 9;
    case CONSTANT_METHOD_HANDLE: return 4;
    case CONSTANT_CLASS:
    case CONSTANT_STRING:
    case CONSTANT_METHOD_TYPE:
    case CONSTANT_MODULE:
    case CONSTANT_PACKAGE: return 3;
    default: return 5;
    }
}

static void take_attributes(Walk *walk, int depth);

static void take_code(Walk *walk, int depth) {
    take(walk, depth, "max_stack", 2, PART_NUMBER);
    take(walk, depth, "max_locals", 2, PART_NUMBER);
    uint32_t length = take(walk, depth, "code_length", 4, PART_NUMBER);
    /* Only verified code can be decoded. */
    ClassView view = inspect_class(walk->vm, walk->type);
    Bytes code = {walk->file.data + walk->at, length};
    if (view.is_trusted || view.stage >= CLASS_LINKED) {
        for (Instruction at = {0}; code_next(code, &at);)
            take_part(walk,
                      (FilePart){
                          .size = at.length, .depth = depth + 1, .name = "code", .meaning = PART_CODE, .value = at.pc});
    } else {
        take(walk, depth + 1, "code", length, PART_BYTES);
    }
    for (uint32_t rows = take(walk, depth, "exception_table_length", 2, PART_NUMBER); rows > 0; rows--) {
        take(walk, depth + 1, "start_pc", 2, PART_NUMBER);
        take(walk, depth + 1, "end_pc", 2, PART_NUMBER);
        take(walk, depth + 1, "handler_pc", 2, PART_NUMBER);
        take(walk, depth + 1, "catch_type", 2, PART_INDEX);
    }
    take_attributes(walk, depth);
}

static void take_attributes(Walk *walk, int depth) {
    for (uint32_t count = take(walk, depth, "attributes_count", 2, PART_NUMBER); count > 0; count--) {
        const char *name =
            inspect_constant(walk->vm, walk->type, take(walk, depth, "attribute_name", 2, PART_INDEX)).text;
        uint32_t length = take(walk, depth + 1, "attribute_length", 4, PART_NUMBER);
        name = name ? name : "";
        if (g_str_equal(name, "Code") && walk->method && depth == 1) {
            take_code(walk, depth + 1);
        } else if (g_str_equal(name, "LineNumberTable") && length % 4 == 2) {
            take(walk, depth + 1, "table_length", 2, PART_NUMBER);
            for (uint32_t rows = length / 4; rows > 0; rows--) {
                take(walk, depth + 1, "start_pc", 2, PART_NUMBER);
                take(walk, depth + 1, "line_number", 2, PART_NUMBER);
            }
        } else if (length == 2 && (g_str_equal(name, "ConstantValue") || g_str_equal(name, "SourceFile") ||
                                   g_str_equal(name, "Signature") || g_str_equal(name, "NestHost"))) {
            take(walk, depth + 1, "index", 2, PART_INDEX);
        } else if (length > 0) {
            take(walk, depth + 1, "info", length, PART_BYTES);
        }
    }
}

static void take_members(Walk *walk, bool methods) {
    uint32_t count = take(walk, 0, methods ? "methods_count" : "fields_count", 2, PART_NUMBER);
    for (uint32_t i = 0; i < count; i++) {
        walk->method = methods ? inspect_class_method(walk->type, i) : NULL;
        take_part(walk, (FilePart){.name = methods ? "method_info" : "field_info",
                                   .meaning = PART_INDEX,
                                   .value = peek(walk, 2, 2)});
        take_flags(walk, 1, methods ? 'm' : 'f');
        take(walk, 1, "name_index", 2, PART_INDEX);
        take(walk, 1, "descriptor_index", 2, PART_INDEX);
        take_attributes(walk, 1);
    }
    walk->method = NULL;
}

void classes_walk_file(const Vm *vm, const Class *type, void (*visit)(void *context, const FilePart *part),
                       void *context) {
    Walk walk = {vm, type, inspect_class(vm, type).file, .visit = visit, .context = context};
    take(&walk, 0, "magic", 4, PART_MAGIC);
    take(&walk, 0, "minor_version", 2, PART_NUMBER);
    take(&walk, 0, "major_version", 2, PART_VERSION);
    uint32_t count = take(&walk, 0, "constant_pool_count", 2, PART_NUMBER);
    for (uint32_t index = 1; index < count; index++) {
        uint32_t tag = peek(&walk, 0, 1);
        take_part(
            &walk,
            (FilePart){
                .size = constant_size(&walk), .depth = 1, .name = "cp_info", .meaning = PART_ENTRY, .value = index});
        index += tag == CONSTANT_LONG || tag == CONSTANT_DOUBLE;
    }
    take_flags(&walk, 0, 'c');
    take(&walk, 0, "this_class", 2, PART_INDEX);
    take(&walk, 0, "super_class", 2, PART_INDEX);
    for (count = take(&walk, 0, "interfaces_count", 2, PART_NUMBER); count > 0; count--)
        take(&walk, 1, "interface", 2, PART_INDEX);
    take_members(&walk, false);
    take_members(&walk, true);
    take_attributes(&walk, 0);
}
