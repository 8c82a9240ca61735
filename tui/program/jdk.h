/* Finding the JDK whose class library the VM runs and whose javac compiles the user's sources. */
#pragma once

#include <limits.h>

#include "jvmscope/types.h"

#define JDK_OLDEST 17
#define JDK_NEWEST 25
#define JDK_FIRST_WITH_INSTANCE_MAIN_PREVIEW 21
#define JDK_FIRST_WITH_INSTANCE_MAIN 25 /* and with compact source files */

typedef struct Jdk {
    char home[PATH_MAX]; /* absolute, with links resolved */
    char version[64];    /* such as 17.0.15 */
    int feature;         /* such as 17 */
} Jdk;

/* Takes `given` unless it is NULL, else JAVA_HOME, else the one on PATH. If that one will not do, the error says what
 * was found and what to install. A JRE does for classes that are compiled already. */
bool jdk_find(Jdk *jdk, const char *given, VmError *error);
