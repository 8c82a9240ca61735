/* A libFuzzer target for the class-file parser, the verifier, type flow and null messages. */
#include "support/class_check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ClassError error;
    class_check((Bytes){data, size}, &error);
    return 0;
}
