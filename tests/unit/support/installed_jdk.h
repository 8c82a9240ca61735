/* The JDKs that tests/jdks finds, for Criterion suites. */
#pragma once

#include "jvmscope/vm.h"

/* A VM that has booted the installed JDK of this `release`. Skips the test if there is none. */
Vm *installed_jdk_create_vm(int release);
