/* The system properties that come from the VM and from the platform. */
#include <inttypes.h>

#include "host/aliases.h"
#include "host/locale.h"
#include "host/platform.h"
#include "jdk/natives/addresses.h"

typedef struct Property {
    const char *name, *value;
} Property;

/* The language and the country in a name such as zh_CN.UTF-8. */
static Property parse_locale(Host *host, const char *name) {
    int language = (int)strcspn(name, "_.@");
    if (strcmp(name, "C") == 0 || strcmp(name, "POSIX") == 0)
        return (Property){"en", "US"};
    if (language == 1)
        return (Property){"en", NULL};
    const char *country = name + language + 1;
    return (Property){host_format(host, "%.*s", language, name),
                      name[language] == '_' ? host_format(host, "%.*s", (int)strcspn(country, ".@"), country) : NULL};
}

/* glibc's EUC-JP lacks JIS X 0212, so the JDK has a charset of its own for it. */
static const char *get_java_charset(const char *charset) {
    return strcmp(charset, "EUC-JP") == 0 ? "EUC-JP-LINUX" : charset;
}

static const char *or_unknown(const char *text) {
    return text ? text : "?";
}

/* The layout of the array differs between JDKs, so each index is taken from the constant that names it. */
static Slot get_platform_properties(Vm *vm, Slot *args) {
    Host *host = vm->host;
    uint32_t user = (uint32_t)platform_get_id(host, PLATFORM_UID);
    Property display = parse_locale(host, locale_get(host)->display_name);
    Property format = parse_locale(host, locale_get(host)->format_name);
    const char *charset = get_java_charset(locale_get_content_charset(host));
    const char *home = platform_get_user_home(host, user).text, *directory = platform_get_directory(host).text;
    if (!directory)
        host_fail(host, "the current directory no longer exists, or cannot be read");
    const char *release = platform_get_kernel_release(host), *user_name = platform_get_user_name(host, user).text;
    const Property properties[] = {
        {"_display_language_NDX", display.name},
        {"_display_country_NDX", display.value},
        {"_format_language_NDX", format.name},
        {"_format_country_NDX", format.value},
        {"_file_encoding_NDX", charset},
        {"_native_encoding_NDX", charset},
        {"_sun_jnu_encoding_NDX", get_java_charset(locale_get_name_charset(host))},
        {"_sun_stdout_encoding_NDX", host->options->write_output && platform_is_terminal(host, 1) ? charset : NULL},
        {"_sun_stderr_encoding_NDX", host->options->write_output && platform_is_terminal(host, 2) ? charset : NULL},
        {"_file_separator_NDX", "/"},
        {"_line_separator_NDX", "\n"},
        {"_path_separator_NDX", ":"},
        {"_java_io_tmpdir_NDX", "/tmp"},
        {"_os_arch_NDX", GUEST_ARCHITECTURE},
        {"_os_name_NDX", "Linux"},
        {"_os_version_NDX", or_unknown(release)},
        {"_sun_arch_data_model_NDX", "64"},
        {"_sun_cpu_endian_NDX", "little"},
        {"_sun_io_unicode_encoding_NDX", "UnicodeLittle"},
        {"_user_dir_NDX", directory},
        {"_user_home_NDX", or_unknown(home ? home : platform_get_variable(host, "HOME"))},
        {"_user_name_NDX", or_unknown(user_name)},
    };
    Class *raw = vm->thread->top->method->owner;
    int32_t length = well_known_get(vm, 0, WK_SystemProps_Raw_FIXED_LENGTH).i;
    Ref array = array_new_of(vm, vm->state->string_class, length);
    for (size_t i = 0; i < sizeof properties / sizeof *properties; i++) {
        const Field *index = class_declared_field(raw, properties[i].name, "I");
        if (index && properties[i].value)
            array_set(vm, array, field_get(vm, 0, index).i, string_from_platform(vm, properties[i].value));
    }
    return slot_ref(array);
}

static const char *format_java_command(Vm *vm) {
    const VmOptions *options = vm->options;
    const char *program = options->jar ? alias_get_class_path(vm->host)
                                       : text_to_platform(vm, options->main_class ? options->main_class : "");
    size_t size = strlen(program) + 1;
    for (size_t i = 0; i < options->arguments.count; i++)
        size += strlen(options->arguments.items[i]) + 1;
    char *command = host_scratch(vm->host, size), *end = stpcpy(command, program);
    for (size_t i = 0; i < options->arguments.count; i++)
        end = stpcpy(stpcpy(end, " "), options->arguments.items[i]);
    return command;
}

static const char *get_library_path(Host *host) {
    const char *default_path = "/usr/java/packages/lib:/usr/lib64:/lib64:/lib:/usr/lib";
    const char *extra = platform_get_variable(host, "LD_LIBRARY_PATH");
    return extra ? host_format(host, "%s:%s", extra, default_path) : default_path;
}

/* Returns alternating names and values. Of two with one name the later counts, so the user's come last. */
static Slot get_vm_properties(Vm *vm, Slot *args) {
    Host *host = vm->host;
    const VmOptions *options = vm->options;
    const char *java_home = alias_to_guest_path(host, options->java_home);
    const char *version = host_format(host, "%d", vm->profile->release);
    const Property properties[] = {
        {"java.vm.specification.name", "Java Virtual Machine Specification"},
        {"java.vm.specification.vendor", "Oracle Corporation"},
        {"java.vm.specification.version", version},
        {"java.vm.name", "jvmscope"},
        {"java.vm.vendor", "jvmscope"},
        {"java.vm.version", version},
        {"java.vm.info", options->interpret_only ? "interpreted mode" : "mixed mode"},
        {"jdk.debug", "release"},
        {"java.home", java_home},
        {"sun.boot.library.path", host_format(host, "%s/lib", java_home)},
        {"java.library.path", get_library_path(host)},
        {"jdk.module.main", options->in_module
                                ? text_to_platform(vm, host_format(host, "%.*s", (int)strcspn(options->main_class, "/"),
                                                                   options->main_class))
                                : NULL},
        {"java.class.path", alias_get_class_path(host)},
        {"jdk.boot.class.path.append", options->boot_append},
        {"sun.java.command", format_java_command(vm)},
        {"sun.java.launcher", "SUN_STANDARD"},
        {"sun.nio.MaxDirectMemorySize",
         options->max_direct_memory ? host_format(host, "%" PRIu64, options->max_direct_memory) : NULL},
    };
    size_t own = sizeof properties / sizeof *properties, count = 0;
    const char **texts = host_scratch(host, 2 * (own + options->properties.count) * sizeof *texts);
    for (size_t i = 0; i < own; i++) {
        if (properties[i].value) {
            texts[count++] = properties[i].name;
            texts[count++] = properties[i].value;
        }
    }
    for (size_t i = 0; i < options->properties.count; i++) {
        const char *given = options->properties.items[i], *equals = strchrnul(given, '=');
        texts[count++] = host_format(host, "%.*s", (int)(equals - given), given);
        texts[count++] = *equals ? equals + 1 : "";
    }
    return slot_ref(strings_from_texts(vm, texts, count));
}

const Native natives_properties[] = {
    {"jdk/internal/util/SystemProps$Raw.platformProperties:()[Ljava/lang/String;", get_platform_properties, 0},
    {"jdk/internal/util/SystemProps$Raw.vmProperties:()[Ljava/lang/String;", get_vm_properties, 0},
    {0},
};
