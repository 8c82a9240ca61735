#include "classfile/verify.h"

#include <string.h>

#include "classfile/analysis.h"
#include "classfile/typeflow.h"

static void infer_types(Analysis *analysis) {
    for (uint32_t pc = 0; pc < analysis->method->code_length; pc += analysis->instruction.length) {
        analysis->instruction = bytecode_decode(analysis->method->code, pc);
        check_operands(analysis);
    }
    dataflow_solve(analysis);
    check_subroutines(analysis);
}

static bool check_method_code(Analysis *analysis) {
    if (setjmp(*analysis->error_target))
        return false;
    analysis_start(analysis);
    check_exception_table(analysis);
    if (analysis->verifier->inferring)
        infer_types(analysis);
    else
        stackmap_check(analysis);

    /* The collector must be able to count on type flow, which has a limit of its own. */
    TypeFlow *flow = typeflow_analyze(analysis->file, analysis->method);
    if (!flow)
        analysis_fail(analysis, TOO_COMPLEX);
    typeflow_free(flow);
    return true;
}

static bool verify_methods(const ClassFile *file, Verifier verifier, Constraints *constraints, ClassError *error) {
    bool verified = true;
    uint64_t cost = 0;
    for (uint16_t i = 0; verified && i < file->method_count; i++) {
        if (!file->methods[i].code)
            continue;
        jmp_buf error_target;
        Analysis analysis = {.file = file,
                             .method = &file->methods[i],
                             .verifier = &verifier,
                             .error = error,
                             .error_target = &error_target,
                             .cost = cost};
        verified = check_method_code(&analysis);
        cost = analysis.cost; /* the limit is for the whole class */
        analysis_free(&analysis);
    }
    *constraints = (Constraints){0};
    if (verified && verifier.constraints.count > 0) {
        size_t size = verifier.constraints.count * sizeof(Constraint);
        constraints->items =
            memcpy(metaspace_arena_allocate(verifier.metaspace, size), verifier.constraints.items, size);
        constraints->count = verifier.constraints.count;
    }
    verifier_free(&verifier);
    return verified;
}

bool verify_by_inference(const ClassFile *file, bool is_accessor, MetaspaceArena *metaspace, Constraints *constraints,
                         ClassError *error) {
    Verifier verifier = {.metaspace = metaspace, .is_accessor = is_accessor, .inferring = true};
    return verify_methods(file, verifier, constraints, error);
}

/* Version 50 brought the StackMapTable, and alone may do without it (JVMS 4.10). */
bool verify_class(const ClassFile *file, bool is_accessor, MetaspaceArena *metaspace, Constraints *constraints,
                  ClassError *error) {
    if (file->major_version >= JAVA_6 &&
        verify_methods(file, (Verifier){.metaspace = metaspace, .is_accessor = is_accessor}, constraints, error)) {
        constraints->may_infer = file->major_version == JAVA_6;
        return true;
    }
    return file->major_version <= JAVA_6 && verify_by_inference(file, is_accessor, metaspace, constraints, error);
}
