#include "base/option_values.h"

#include <errno.h>
#include <inttypes.h>
#include <stdckdint.h>

#include "base/translate.h"
#include "base/util.h"

#define HOTSPOT_MIN_STACK ((uint64_t)136 << 10)
#define HOTSPOT_MAX_STACK ((uint64_t)1 << 30)
#define MIN_COLUMNS 80
#define MIN_ROWS 24
#define MAX_SCREEN_DIMENSION 1000

static void *field_of(Options *options, const Option *option) {
    return (char *)options + option->field;
}

static void note(Options *options, const char *line) {
    options_append(options, &options->notes, line);
}

bool option_set_bool(Options *options, const Option *option, const char *value, VmError *error) {
    *(bool *)field_of(options, option) = value[0] != '-';
    return true;
}

bool option_set_text(Options *options, const Option *option, const char *value, VmError *error) {
    *(const char **)field_of(options, option) = value;
    return true;
}

/* HotSpot's integers: decimal or 0x hexadecimal digits, and an optional k, m, g or t. */
static bool parse_size(const char *text, uint64_t *size, VmError *error) {
    static const char units[] = "kmgt";
    bool is_hexadecimal = g_ascii_strncasecmp(text, "0x", 2) == 0;
    text += is_hexadecimal ? 2 : 0;
    size_t digit_count = strspn(text, is_hexadecimal ? "0123456789abcdefABCDEF" : "0123456789");
    const char *unit = text[digit_count] ? strchr(units, g_ascii_tolower(text[digit_count])) : nullptr;
    if (digit_count == 0 || text[digit_count + (unit != nullptr)] != '\0')
        return set_error(error, _("a size is a whole number of bytes, or one followed by k, m or g, as in 20m"));
    errno = 0;
    uint64_t number = g_ascii_strtoull(text, nullptr, is_hexadecimal ? 16 : 10);
    if (errno == ERANGE || ckd_mul(size, number, UINT64_C(1) << (unit ? 10 * (unit - units + 1) : 0)))
        return set_error(error, _("the size is too large"));
    /* HotSpot writes "no limit" as UINT64_MAX. The VM adds to sizes, so it gets one that cannot overflow. */
    *size = MIN(*size, (uint64_t)INT64_MAX);
    return true;
}

static bool parse_number(const Option *option, const char *value, uint64_t *number, VmError *error) {
    uint64_t maximum = option->maximum ? option->maximum : UINT64_MAX;
    bool is_number = g_str_has_prefix(option->name, "-XX:")
                         ? parse_size(value, number, error)
                         : g_ascii_string_to_unsigned(value, 10, 0, UINT64_MAX, number, nullptr);
    if (is_number && *number >= option->minimum && *number <= maximum)
        return true;
    if (option->maximum)
        return set_error(error, _("the value must be a whole number from %llu to %llu"),
                         (unsigned long long)option->minimum, (unsigned long long)maximum);
    return set_error(error, _("the value must be a whole number, %llu or more"), (unsigned long long)option->minimum);
}

bool option_set_number(Options *options, const Option *option, const char *value, VmError *error) {
    return parse_number(option, value, field_of(options, option), error);
}

bool option_set_padding_width(Options *options, const Option *option, const char *value, VmError *error) {
    return option_set_number(options, option, value, error) &&
           (options->vm.contended_padding_width % 8 == 0 || set_error(error, _("the value must be a multiple of 8")));
}

bool option_set_seed(Options *options, const Option *option, const char *value, VmError *error) {
    options->vm.seeded_entropy = true;
    return option_set_number(options, option, value, error);
}

bool option_set_size(Options *options, const Option *option, const char *value, VmError *error) {
    uint64_t *size = field_of(options, option);
    return parse_size(value, size, error) && (*size >= option->minimum || set_error(error, _("the size is too small")));
}

bool option_set_young_size(Options *options, const Option *option, const char *value, VmError *error) {
    bool is_valid = option_set_size(options, option, value, error);
    options->vm.heap.max_young_size = options->vm.heap.young_size;
    return is_valid;
}

bool option_set_permgen_size(Options *options, const Option *option, const char *value, VmError *error) {
    if (!options->model_given)
        options->vm.model = MODEL_JDK7;
    return option_set_size(options, option, value, error);
}

static bool set_stack(Options *options, uint64_t size, VmError *error) {
    if (size > HOTSPOT_MAX_STACK)
        return set_error(error, _("a thread's stack can be at most 1g"));
    if (size == 0) {
        size = vm_default_options().stack_size;
    } else if (size < HOTSPOT_MIN_STACK) {
        note(options, _("-Xss is raised to 136k, the smallest stack that HotSpot 17 accepts"));
        size = HOTSPOT_MIN_STACK;
    }
    options->vm.stack_size = size;
    return true;
}

bool option_set_stack_size(Options *options, const Option *option, const char *value, VmError *error) {
    uint64_t size = 0;
    return parse_size(value, &size, error) && set_stack(options, size, error);
}

bool option_set_stack_kilobytes(Options *options, const Option *option, const char *value, VmError *error) {
    uint64_t size = 0;
    return parse_size(value, &size, error) && set_stack(options, MIN(size, HOTSPOT_MAX_STACK) << 10, error);
}

bool option_set_boot_append(Options *options, const Option *option, const char *value, VmError *error) {
    const char *earlier = options->vm.boot_append;
    options->vm.boot_append = earlier ? options_intern(options, "%s:%s", earlier, value) : value;
    return true;
}

bool option_set_property(Options *options, const Option *option, const char *value, VmError *error) {
    if (value[0] == '=')
        return set_error(error, _("the property has no name"));
    options_append(options, &options->vm.properties,
                   strchr(value, '=') ? value : options_intern(options, "%s=", value));
    return true;
}

bool option_set_assertions(Options *options, const Option *option, const char *value, VmError *error) {
    const char *flag = options_intern(options, "%s%s%s", option->name, *value ? ":" : "", value);
    options_append(options, &options->vm.assertions, flag);
    return true;
}

/* HotSpot passes module flags to the library as properties: --add-opens as jdk.module.addopens.0, .1 and so on. */
bool option_set_named_property(Options *options, const Option *option, const char *value, VmError *error) {
    const char *name = option->property;
    if (g_str_has_suffix(name, ".")) {
        int index = 0;
        for (size_t i = 0; i < options->vm.properties.count; i++)
            index += g_str_has_prefix(options->vm.properties.items[i], name);
        name = options_intern(options, "%s%d", name, index);
    }
    options_append(options, &options->vm.properties, options_intern(options, "%s=%s", name, value));
    return true;
}

/* The bootstrap loader is the VM's own, and reads only the JDK's image. */
bool option_set_module_patch(Options *options, const Option *option, const char *value, VmError *error) {
    if (!g_str_has_prefix(value, "java.") && !g_str_has_prefix(value, "jdk."))
        return option_set_named_property(options, option, value, error);
    options_note_ignored(options, options->given.items[options->given.count - 1],
                         _("the JDK's own modules cannot be patched here"));
    return true;
}

bool option_set_box_cache(Options *options, const Option *option, const char *value, VmError *error) {
    uint64_t maximum = 0;
    return parse_number(option, value, &maximum, error) &&
           option_set_named_property(options, option, options_intern(options, "%" PRIu64, maximum), error);
}

bool option_set_action(Options *options, const Option *option, const char *value, VmError *error) {
    options->vm.action = option->action;
    options->vm.described_module = value;
    return !option->property || option_set_named_property(options, option, value, error);
}

bool option_set_serial_gc(Options *options, const Option *option, const char *value, VmError *error) {
    if (value[0] == '-')
        options_note_ignored(options, "-XX:-UseSerialGC", _("the collector here is Serial"));
    return true;
}

bool option_set_mixed_mode(Options *options, const Option *option, const char *value, VmError *error) {
    options->vm.interpret_only = false;
    return true;
}

bool option_set_screen_size(Options *options, const Option *option, const char *value, VmError *error) {
    g_auto(GStrv) sides = g_strsplit_set(value, "xX", 2);
    guint64 columns = 0;
    guint64 rows = 0;
    if (g_strv_length(sides) != 2 ||
        !g_ascii_string_to_unsigned(sides[0], 10, MIN_COLUMNS, MAX_SCREEN_DIMENSION, &columns, NULL) ||
        !g_ascii_string_to_unsigned(sides[1], 10, MIN_ROWS, MAX_SCREEN_DIMENSION, &rows, NULL))
        return set_error(error, _("the size must be COLSxROWS, from %dx%d to %dx%d"), MIN_COLUMNS, MIN_ROWS,
                         MAX_SCREEN_DIMENSION, MAX_SCREEN_DIMENSION);
    options->columns = (int)columns;
    options->rows = (int)rows;
    return true;
}

bool option_set_clock(Options *options, const Option *option, const char *value, VmError *error) {
    options->vm.real_clock = g_str_equal(value, "real");
    options->clock = options->vm.real_clock ? CLOCK_REAL : CLOCK_VIRTUAL;
    return true;
}

bool option_set_model(Options *options, const Option *option, const char *value, VmError *error) {
    options->vm.model = g_str_equal(value, "jdk6") ? MODEL_JDK6 : g_str_equal(value, "jdk7") ? MODEL_JDK7 : MODEL_JDK8;
    options->model_given = true;
    return true;
}

bool option_set_startup(Options *options, const Option *option, const char *value, VmError *error) {
    options->vm.heap.startup_in_eden = g_str_equal(value, "eden");
    return true;
}

/* One selector of -Xlog, such as gc+heap*=debug. False if it selects nothing that is logged here. */
static bool select_log(VmOptions *vm, const char *selector) {
    g_autofree char *tags = g_strndup(selector, strcspn(selector, "*="));
    const char *level = strchr(selector, '=');
    bool wildcard = selector[strlen(tags)] == '*';
    bool on = !level || !g_str_equal(level, "=off");
    if (g_str_equal(selector, "disable")) {
        vm->heap.log_gc = vm->heap.log_heap = vm->heap.log_age = vm->verbose_class = false;
    } else if (g_str_equal(tags, "gc")) {
        vm->heap.log_gc = on;
        if (wildcard) {
            vm->heap.log_heap = on;
            vm->heap.log_age = level && g_str_equal(level, "=trace");
        }
    } else if (g_str_equal(tags, "gc+heap")) {
        vm->heap.log_heap = on;
    } else if (g_str_equal(tags, "gc+age")) {
        vm->heap.log_age = on;
    } else if (g_str_equal(tags, "class+load") || (g_str_equal(tags, "class") && wildcard)) {
        vm->verbose_class = on;
    } else {
        return false;
    }
    return true;
}

bool option_set_log(Options *options, const Option *option, const char *value, VmError *error) {
    g_auto(GStrv) parts = g_strsplit(value, ":", 2);
    g_auto(GStrv) selectors = g_strsplit(parts[0], ",", -1);
    for (char **selector = selectors; *selector; selector++) {
        if (!select_log(&options->vm, *selector))
            note(options, options_intern(options, _("-Xlog:%s is ignored: the logs are %s"), *selector,
                                         "gc, gc+heap, gc+age and class+load"));
    }
    if (parts[1] && !g_str_equal(parts[1], "stdout"))
        note(options,
             options_intern(options, _("':%s' in -Xlog is ignored: logs go to standard output, in the default form"),
                            parts[1]));
    return true;
}

bool option_accept(Options *options, const Option *option, const char *value, VmError *error) {
    return true;
}

bool option_ignore(Options *options, const Option *option, const char *value, VmError *error) {
    options_note_ignored(options, options->given.items[options->given.count - 1], _(option->help));
    return true;
}
