/* The JDK that the suites use. */
#pragma once

/* The home of the JDK whose javac is on PATH. */
const char *test_jdk_home(void);
