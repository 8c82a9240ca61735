#include "support/class_check.h"

#include <stdlib.h>

#include "classfile/bytecode.h"
#include "classfile/null_cause.h"
#include "classfile/typeflow.h"

/* A null message takes a pass over the code, so it is asked for only near the start. */
#define LAST_NULL_PC 48

MetaspaceArena class_check_pool(void) {
    static MetadataAllocator *metadata;
    if (!metadata)
        metadata = metadata_allocator_create(
            arena_add_region(arena_create(2 * METADATA_REGION_SIZE), METADATA_REGION_SIZE), METADATA_REGION_SIZE);
    return (MetaspaceArena){.metadata = metadata};
}

static void question_method(const ClassFile *file, const MethodInfo *method) {
    TypeFlow *flow = typeflow_analyze(file, method);
    if (!flow)
        abort();
    for (uint32_t pc = 0; pc < method->code_length; pc += bytecode_decode(method->code, pc).length) {
        const uint8_t *kinds = typeflow_kinds(flow, 0, pc);
        if (!kinds)
            continue;
        Instruction instruction = bytecode_decode(method->code, pc);
        if (instruction.general == OP_aload && kinds[instruction.local] != KIND_REFERENCE)
            abort();
        if (instruction.general == OP_jsr && typeflow_depth(flow, typeflow_subroutine(flow, 0, pc),
                                                            instruction.target) != typeflow_depth(flow, 0, pc) + 1)
            abort();
        char message[200];
        if (pc > LAST_NULL_PC)
            continue;
        null_cause_describe(file, method, pc, message, sizeof message);
        classfile_line_at(file, method, pc);
    }
    typeflow_free(flow);
}

bool class_check(Bytes bytes, ClassError *error) {
    MetaspaceArena metaspace = class_check_pool();
    Constraints constraints;
    ParseOptions options = {.max_version = CLASSFILE_MAX_VERSION};
    const ClassFile *file = classfile_parse(&metaspace, bytes, &options, error);
    /* The runtime parses a class again, as trusted, once it has passed. */
    options.trusted = true;
    if (file && !(file = classfile_parse(&metaspace, bytes, &options, error)))
        abort();
    bool passed = file && verify_class(file, false, &metaspace, &constraints, error);
    for (uint16_t i = 0; passed && i < file->method_count; i++) {
        classfile_has_annotation(file, file->methods[i].attributes, "Ljava/lang/Deprecated;");
        if (file->methods[i].code)
            question_method(file, &file->methods[i]);
    }
    metaspace_arena_free(&metaspace);
    return passed;
}
