/* The register interpreter as a Backend. */
#include <stdlib.h>

#include "compiler/register_interpreter/register_code.h"

static CodeBuffer *create_buffer(void) {
    return calloc(1, sizeof(RegisterCodeBuffer));
}

static void reset_buffer(CodeBuffer *buffer) {
    RegisterCodeBuffer *code = buffer;
    if (code->instruction_count > 1)
        memset(code->interface_cache, 0, sizeof code->interface_cache);
    code->instructions[0].resume.cost = COST_INFINITE;
    code->instruction_count = 1;
}

const Backend *backend_get_default(void) {
    static const Backend backend = {
        .create = create_buffer,
        .destroy = free,
        .reset = reset_buffer,
        .emit = register_code_emit,
        .execute = register_code_execute,
        .list = register_code_list,
    };
    return &backend;
}
