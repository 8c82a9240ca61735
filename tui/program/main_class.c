#include "program/main_class.h"

#include "base/translate.h"
#include "program/class_path.h"
#include "program/files.h"

/* Past this many supertypes, the hierarchy is the VM's to judge. */
#define MAX_SUPERTYPES 64
#define MAX_OFFERS 40

typedef struct MethodSearch {
    const char *class_path;
    const char *name;
    bool is_for_launcher; /* only a main that java's launcher would call counts */
    bool allows_instance_main;
    int remaining_supertypes;
} MethodSearch;

/* JLS 12.1.4. */
static bool is_launchable(const MethodOutline *method, bool allows_instance_main) {
    bool takes_arguments = g_str_equal(method->descriptor, "([Ljava/lang/String;)V");
    if (allows_instance_main)
        return !(method->access & ACC_PRIVATE) && (takes_arguments || g_str_equal(method->descriptor, "()V"));
    return takes_arguments && (method->access & ACC_PUBLIC) && (method->access & ACC_STATIC);
}

/* A supertype that is not on the class path may come from a manifest's Class-Path or a module, so it counts as having
 * the method, and the VM decides. */
static bool has_method(const ClassOutline *outline, MethodSearch *search) {
    for (size_t i = 0; i < outline->method_count; i++) {
        const MethodOutline *method = &outline->methods[i];
        if (g_str_equal(method->name, search->name) &&
            (!search->is_for_launcher || is_launchable(method, search->allows_instance_main)))
            return true;
    }
    for (size_t i = 0; i < outline->supertypes.count; i++) {
        const char *name = outline->supertypes.items[i];
        if (g_str_has_prefix(name, "java/") || g_str_has_prefix(name, "javax/"))
            continue;
        g_auto(ClassOutline) supertype = {0};
        if (--search->remaining_supertypes < 0 || !class_path_read_outline(search->class_path, name, &supertype)) {
            if (!search->is_for_launcher)
                return true;
        } else if (has_method(&supertype, search)) {
            return true;
        }
    }
    return false;
}

bool main_class_is_launchable(const char *name, const char *class_path, bool allows_instance_main) {
    g_auto(ClassOutline) outline = {0};
    return class_path_read_outline(class_path, name, &outline) &&
           has_method(&outline, &(MethodSearch){class_path, "main", true, allows_instance_main, MAX_SUPERTYPES});
}

static void offer_methods(GPtrArray *offers, const ClassOutline *outline, bool qualified) {
    const char *slash = strrchr(outline->name, '/');
    for (size_t i = 0; i < outline->method_count && offers->len < MAX_OFFERS; i++) {
        const MethodOutline *method = &outline->methods[i];
        if (method->name[0] == '<' || (method->access & (ACC_SYNTHETIC | ACC_ABSTRACT | ACC_NATIVE)) ||
            !g_str_has_prefix(method->descriptor, "()"))
            continue;
        g_ptr_array_add(offers, qualified ? g_strconcat(slash ? slash + 1 : outline->name, ".", method->name, NULL)
                                          : g_strdup(method->name));
    }
}

static void refuse(GPtrArray *offers, const char *entry, const char *what, Error *error) {
    g_autoptr(GString) message = g_string_new("");
    g_string_printf(message, _("%s has no %s method"), path_format(what), entry ? entry : "main");
    if (offers->len > 0)
        g_string_append(message, _("; start at one of these:"));
    else
        g_string_append(message, _(", nor any without parameters to start at"));
    for (guint i = 0; i < offers->len; i++)
        g_string_append_printf(message, "\n  --entry %s", (char *)offers->pdata[i]);
    error_set(error, "%s", message->str);
    if (offers->len > 0) {
        g_ptr_array_add(offers, NULL);
        error->entries = g_strdupv((char **)offers->pdata);
    }
}

/* Whether `entry`, which is method, Name.method or p.Name.method, may be in this class. */
static bool may_hold(const char *dotted, const char *entry) {
    const char *dot = entry ? strrchr(entry, '.') : NULL;
    if (!dot)
        return true;
    g_autofree char *suffix = g_strdup_printf(".%.*s", (int)(dot - entry), entry);
    return g_str_equal(dotted, suffix + 1) || g_str_has_suffix(dotted, suffix);
}

char *main_class_choose(const GPtrArray *candidates, const char *class_path, const char *entry, const char *what,
                        Error *error) {
    const char *method = !entry ? "main" : strrchr(entry, '.') ? strrchr(entry, '.') + 1 : entry;
    g_autoptr(GPtrArray) offers = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < candidates->len; i++) {
        g_autofree char *dotted = g_strdelimit(g_strdup(candidates->pdata[i]), "/", '.');
        g_auto(ClassOutline) outline = {0};
        if (!class_path_read_outline(class_path, candidates->pdata[i], &outline) ||
            (may_hold(dotted, entry) &&
             has_method(&outline, &(MethodSearch){class_path, method, false, false, MAX_SUPERTYPES})))
            return g_steal_pointer(&dotted);
        offer_methods(offers, &outline, i > 0);
    }
    refuse(offers, entry, what, error);
    return NULL;
}

bool main_class_check_release(GBytes *bytes, const Jdk *jdk, const char *what, Error *error) {
    int release = outline_release(bytes_of(bytes));
    if (release <= jdk->feature)
        return true;
    if (release > JDK_NEWEST)
        return error_set(error,
                         _("%s was compiled for Java %d, and %d is the newest that jvmscope runs. Compile it "
                           "with javac --release %d, or give jvmscope its source."),
                         path_format(what), release, JDK_NEWEST, jdk->feature);
    return error_set(error,
                     _("%s was compiled for Java %d, but the JDK in use is %s (%s). Install JDK %d and name it "
                       "with --jdk, or give jvmscope the source."),
                     path_format(what), release, jdk->version, path_format(jdk->home), release <= 21 ? 21 : JDK_NEWEST);
}
