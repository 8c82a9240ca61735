#include "program/jdk.h"

#include <stdlib.h>

#include "base/translate.h"
#include "base/util.h"
#include "program/files.h"

#define INSTALL_HINT _("Install JDK 17, 21 or 25 (on Debian: sudo apt install openjdk-17-jdk-headless)")

static bool has_file(const char *home, const char *name) {
    g_autofree char *path = g_build_filename(home, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* The java on PATH is usually a link, and the home lies above the bin/ that it leads to. */
static char *home_on_path(void) {
    g_autofree char *found = g_find_program_in_path("java");
    g_autofree char *java = found ? realpath(found, NULL) : NULL;
    return java ? g_canonicalize_filename("../..", java) : NULL;
}

static void read_version(Jdk *jdk) {
    static const char key[] = "JAVA_VERSION=\"";
    g_autofree char *path = g_build_filename(jdk->home, "release", NULL);
    g_autofree char *release = NULL;
    const char *version = g_file_get_contents(path, &release, NULL, NULL) ? strstr(release, key) : NULL;
    if (version) {
        version += strlen(key);
        g_strlcpy(jdk->version, version, MIN(sizeof jdk->version, strcspn(version, "\"\n") + 1));
    } else if (has_file(jdk->home, "lib/rt.jar") || has_file(jdk->home, "jre/lib/rt.jar")) {
        g_strlcpy(jdk->version, "8 or older", sizeof jdk->version);
    }
    const char *feature = jdk->version + (g_str_has_prefix(jdk->version, "1.") ? 2 : 0);
    jdk->feature = (int)g_ascii_strtoll(feature, NULL, 10);
}

static bool examine(Jdk *jdk, const char *home, const char *origin, VmError *error) {
    /* conda keeps the home below its prefix. */
    g_autofree char *inner = g_build_filename(home, "lib/jvm", NULL);
    if (!realpath(has_file(inner, "release") ? inner : home, jdk->home))
        return set_error(error, _("%s is %s, which does not exist"), origin, path_format(home));
    read_version(jdk);
    if (jdk->feature == 0)
        return set_error(error,
                         _("%s is %s, which is not the home of a JDK: it has no file named release. %s, or name "
                           "one with --jdk."),
                         origin, path_format(home), INSTALL_HINT);
    if (jdk->feature < JDK_OLDEST || jdk->feature > JDK_NEWEST)
        return set_error(error,
                         jdk->feature < JDK_OLDEST
                             ? _("%s is %s, which is Java %s and too old. %s, or name one with --jdk.")
                             : _("%s is %s, which is Java %s and too new. %s, or name one with --jdk."),
                         origin, path_format(home), jdk->version, INSTALL_HINT);
    if (!has_file(jdk->home, "lib/modules"))
        return set_error(error, _("%s is %s, which has no class library: lib/modules is missing. %s."), origin,
                         path_format(home), INSTALL_HINT);
    return true;
}

bool jdk_find(Jdk *jdk, const char *given, VmError *error) {
    *jdk = (Jdk){0};
    if (given)
        return examine(jdk, given, "--jdk", error);
    const char *java_home = g_getenv("JAVA_HOME");
    if (java_home && *java_home)
        return examine(jdk, java_home, "JAVA_HOME", error);
    g_autofree char *home = home_on_path();
    if (home)
        return examine(jdk, home, _("the Java on PATH"), error);
    return set_error(error, _("no JDK was found: JAVA_HOME is not set, and there is no java on PATH. %s."),
                     INSTALL_HINT);
}
