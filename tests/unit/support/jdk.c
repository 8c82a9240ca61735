#include "support/jdk.h"

const char *test_jdk_home(void) {
    return TEST_JDK_HOME;
}
