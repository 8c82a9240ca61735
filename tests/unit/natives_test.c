/* Lists the native methods of java.base that the VM does not bind, in build/unbound-natives-VERSION.md. Each must fall
 * into a group that gives the reason. */
#include <criterion/criterion.h>
#include <glib.h>

#include "jdk/natives/natives.h"
#include "support/installed_jdk.h"

typedef struct Group {
    const char *reason;
    const char *patterns; /* of class.method, with spaces between them */
} Group;

static const Group groups[] = {
    {"Nothing to do: they prepare the JDK's own C libraries, so the VM lets them return at once.",
     "*.registerNatives *.initIDs"},
    {"Signature polymorphic: the interpreter links each call, and never enters the method.",
     "java/lang/invoke/VarHandle.* java/lang/invoke/MethodHandle.invokeBasic java/lang/invoke/MethodHandle.linkTo*"},
    {"Sockets and selectors are out of scope. Opening one throws before these are reached.",
     "java/net/*Socket* java/net/Inet6AddressImpl.* java/net/NetworkInterface.* sun/net/* sun/nio/ch/Net.* "
     "sun/nio/ch/*Socket* sun/nio/ch/Datagram* sun/nio/ch/EPoll.* sun/nio/ch/EventFD.* sun/nio/ch/PollSelectorImpl.* "
     "sun/nio/ch/InheritedChannel.* sun/nio/ch/IOUtil.drain* "
     "sun/nio/ch/IOUtil.write1 "
     "sun/nio/ch/*Dispatcher*.dup0"},
    {"Subprocesses are out of scope. Starting one throws before these are reached.",
     "java/lang/ProcessImpl.* java/lang/ProcessHandleImpl.*"},
    {"There are no continuations: each virtual thread has a platform thread.",
     "jdk/internal/vm/Continuation.* java/lang/VirtualThread.* java/lang/Thread.setCurrentThread "
     "java/lang/StackStreamFactory$AbstractStackWalker.setContinuation"},
    {"Calls of foreign functions and access to the machine itself could not be replayed.",
     "jdk/internal/foreign/* jdk/internal/invoke/NativeEntryPoint.* jdk/internal/loader/RawNativeLibraries.* "
     "jdk/internal/misc/Unsafe.writeback* jdk/internal/misc/Unsafe.getUncompressedObject "
     "sun/nio/ch/*Dispatcher*.setDirect0 jdk/internal/vm/vector/*"},
    {"No class-data archive is read or written.", "jdk/internal/misc/CDS.* java/lang/invoke/LambdaProxyClassArchive.*"},
    {"No tool can attach to the VM, and it is never in a container.",
     "jdk/internal/perf/Perf.* jdk/internal/vm/VMSupport.* jdk/internal/vm/ThreadSnapshot.* jdk/internal/platform/*"},
    {"The library does not call them, or only when a VM asks it to, as this one does not.",
     "jdk/internal/reflect/ConstantPool.* java/lang/invoke/MethodHandleNatives.getMembers "
     "java/lang/invoke/MethodHandleNatives.copyOutBootstrapArguments sun/nio/ch/IOUtil.randomBytes"},
};

#define GROUP_COUNT G_N_ELEMENTS(groups)

/* NULL if the command fails. */
static char *output_of(const char **command) {
    char *output = NULL;
    int status = 0;
    bool ran = g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &output, NULL,
                            &status, NULL);
    if (!ran || status != 0)
        g_clear_pointer(&output, g_free);
    return output ? g_strstrip(output) : NULL;
}

static size_t group_of(const char *method) {
    for (size_t i = 0; i < GROUP_COUNT; i++) {
        g_auto(GStrv) patterns = g_strsplit(groups[i].patterns, " ", -1);
        for (char **pattern = patterns; *pattern; pattern++) {
            if (g_pattern_match_simple(*pattern, method))
                return i;
        }
    }
    return GROUP_COUNT;
}

typedef struct Survey {
    Vm *vm;
    GHashTable *bound;
    GString *lists[GROUP_COUNT + 1]; /* the last is for those with no reason */
    int native_count, unbound_count;
} Survey;

static void survey_class(Survey *survey, const char *name) {
    MetaspaceArena metaspace = {.metadata = survey->vm->host->metadata};
    ClassError error;
    const ClassFile *file = classfile_parse(
        &metaspace, boot_source_find_class(&survey->vm->boot_source, "java.base", name),
        &(ParseOptions){.max_version = CLASSFILE_MAX_VERSION, .trusted = true, .preview = true}, &error);
    cr_assert(file, "%s: %s", name, error.message);
    for (const MethodInfo *method = file->methods; method < file->methods + file->method_count; method++) {
        if (!(method->access & ACC_NATIVE))
            continue;
        g_autofree char *member = g_strconcat(name, ".", method->name, NULL);
        g_autofree char *key = g_strconcat(member, ":", method->descriptor, NULL);
        survey->native_count++;
        if (!g_hash_table_contains(survey->bound, key)) {
            survey->unbound_count++;
            g_string_append_printf(survey->lists[group_of(member)], "    %s\n", key);
        }
    }
    metaspace_arena_free(&metaspace);
}

static void survey_java_base(Survey *survey, const char *home) {
    g_autofree char *tool = g_build_filename(home, "bin/jimage", NULL);
    g_autofree char *image = g_build_filename(home, "lib/modules", NULL);
    g_autofree char *listing =
        output_of((const char *[]){tool, "list", "--include", "/java.base/**.class", image, NULL});
    cr_assert(listing, "%s failed", tool);
    g_auto(GStrv) lines = g_strsplit(listing, "\n", -1);
    for (char **line = lines; *line; line++) {
        char *suffix = g_strrstr(g_strstrip(*line), ".class");
        if (suffix && strchr(*line, '/')) {
            *suffix = '\0';
            survey_class(survey, *line);
        }
    }
}

static void write_list(const Survey *survey, int release) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "# Unbound natives of JDK %d\n\n%d of the %d in `java.base`.\n", release,
                    survey->unbound_count, survey->native_count);
    for (size_t i = 0; i < GROUP_COUNT; i++) {
        if (survey->lists[i]->len)
            g_string_append_printf(text, "\n%s\n\n%s", groups[i].reason, survey->lists[i]->str);
    }
    g_autofree char *path = g_strdup_printf(BUILD_DIR "/unbound-natives-%d.md", release);
    cr_assert(g_file_set_contents(path, text->str, -1, NULL));
}

static void check_jdk(int release) {
    Survey survey = {.vm = installed_jdk_create_vm(release), .bound = g_hash_table_new(g_str_hash, g_str_equal)};
    for (uint32_t i = 0; i < survey.vm->native_count; i++) {
        const char *name = survey.vm->natives[i]->name;
        cr_expect(g_hash_table_add(survey.bound, (char *)name), "%s is bound twice", name);
    }
    for (size_t i = 0; i <= GROUP_COUNT; i++)
        survey.lists[i] = g_string_new(NULL);

    survey_java_base(&survey, survey.vm->options->java_home);
    write_list(&survey, release);
    cr_expect_gt(survey.native_count, survey.unbound_count);
    cr_expect_str_empty(survey.lists[GROUP_COUNT]->str, "unbound, with no reason:\n%s", survey.lists[GROUP_COUNT]->str);

    for (size_t i = 0; i <= GROUP_COUNT; i++)
        g_string_free(survey.lists[i], true);
    g_hash_table_destroy(survey.bound);
    vm_destroy(survey.vm);
}

Test(natives, unbound_in_jdk_17_have_a_reason) {
    check_jdk(17);
}

Test(natives, unbound_in_jdk_21_have_a_reason) {
    check_jdk(21);
}

Test(natives, unbound_in_jdk_25_have_a_reason) {
    check_jdk(25);
}
