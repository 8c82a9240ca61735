#include "program/jvm_flags.h"

#include "base/translate.h"
#include "base/util.h"
#include "program/tool.h"

#define SENTINEL "JvmscopeEndOfFlags"

/* HotSpot stops at the first flag that it refuses, before any takes effect. So if it complains of a sentinel that
 * follows `flags`, it accepts them all. */
static bool jdk_accepts_flags(const Jdk *jdk, Strings flags) {
    g_autofree char *java = g_build_filename(jdk->home, "bin/java", nullptr);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, java, "-XX:+UnlockDiagnosticVMOptions", "-XX:+UnlockExperimentalVMOptions",
                            nullptr);
    for (size_t i = 0; i < flags.count; i++)
        g_strv_builder_add(builder, flags.items[i]);
    g_strv_builder_add_many(builder, "-XX:+" SENTINEL, "-version", nullptr);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_autofree char *output = nullptr;
    Error error = {};
    tool_run(nullptr, command, &output, &error);
    error_free(&error);
    return output && strstr(output, "'" SENTINEL "'");
}

/* Bisects `flags`, of which the JDK refuses at least one. */
static const char *find_refused_flag(const Jdk *jdk, Strings flags) {
    while (flags.count > 1) {
        Strings first_half = {flags.items, flags.count / 2};
        flags = jdk_accepts_flags(jdk, first_half)
                    ? (Strings){flags.items + first_half.count, flags.count - first_half.count}
                    : first_half;
    }
    return flags.items[0];
}

bool jvm_flags_check_unknown(Options *options, VmError *error) {
    Strings flags = options->unknown_flags;
    options->unknown_flags = (Strings){};
    if (flags.count == 0)
        return true;
    Jdk jdk;
    if (!jdk_find(&jdk, options->jdk, error))
        return options_refuse_unknown(flags.items[0], error);
    if (!options->ignores_unrecognized_flags && !jdk_accepts_flags(&jdk, flags))
        return options_refuse_unknown(find_refused_flag(&jdk, flags), error);
    for (size_t i = 0; i < flags.count; i++)
        options_note_ignored(options, flags.items[i], _("jvmscope has no such flag"));
    return true;
}
