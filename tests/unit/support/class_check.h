/* What the runtime does with a class file's bytes, for the suites and the fuzzer. */
#pragma once

#include "classfile/verify.h"

/* An empty pool, for metaspace_arena_free. */
MetaspaceArena class_check_pool(void);

/* Parses and verifies an untrusted class, and if it passes asks every question about it that the runtime might. Aborts
 * if verified code has no type flow, or one that contradicts itself. */
bool class_check(Bytes bytes, ClassError *error);
