#include "base/options.h"

#include "base/option_table.h"
#include "base/translate.h"
#include "base/util.h"

#define SWITCH_SIGN 4 /* where the + or - stands in -XX:+Name */

void options_init(Options *options) {
    *options = (Options){.vm = vm_default_options(), .columns = 80, .rows = 24, .limit = VM_NEVER};
    options->memory = g_ptr_array_new_with_free_func(g_free);
}

void options_free(Options *options) {
    if (options->memory)
        g_ptr_array_unref(options->memory);
    *options = (Options){0};
}

Options options_copy(const Options *options) {
    g_ptr_array_ref(options->memory);
    return *options;
}

void *options_own(Options *options, void *block) {
    g_ptr_array_add(options->memory, block);
    return block;
}

const char *options_intern(Options *options, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return options_own(options, text);
}

/* A list is never changed in place, since a copy of the options may share it. */
void options_append(Options *options, Strings *list, const char *item) {
    const char **items = options_own(options, g_new(const char *, list->count + 1));
    for (size_t i = 0; i < list->count; i++)
        items[i] = list->items[i];
    items[list->count] = item;
    *list = (Strings){items, list->count + 1};
}

void options_note_ignored(Options *options, const char *flag, const char *reason) {
    options_append(options, &options->notes, options_intern(options, _("%s is ignored: %s"), flag, reason));
}

const char *options_get_property(const Options *options, const char *name) {
    size_t length = strlen(name);
    for (size_t i = options->vm.properties.count; i-- > 0;) {
        const char *property = options->vm.properties.items[i];
        if (strncmp(property, name, length) == 0 && property[length] == '=')
            return property + length + 1;
    }
    return nullptr;
}

void options_make_repeatable(Options *options) {
    Strings given = options->vm.properties;
    if (!options->vm.start_time_ms)
        options->vm.start_time_ms = 1704067200000; /* 2024-01-01T00:00:00Z */
    options->vm.fixed_directory = true;
    options->vm.seeded_entropy = true;
    options->vm.properties = (Strings){0};
    options_append(options, &options->vm.properties, "user.name=" OPTIONS_FIXED_USER);
    options_append(options, &options->vm.properties, "user.home=/home/" OPTIONS_FIXED_USER);
    for (size_t i = 0; i < given.count; i++)
        options_append(options, &options->vm.properties, given.items[i]);
}

/* Finding a word's row. */

static bool is_switch(const char *argument) {
    return g_str_has_prefix(argument, "-XX:+") || g_str_has_prefix(argument, "-XX:-");
}

/* The value that a word gives to the option of this name: "" for none, or NULL if it is some other option. */
static const char *value_in(const char *argument, const char *name, OptionForm form) {
    if (form == FORM_SWITCH) {
        if (!is_switch(argument) || !g_str_equal(argument + SWITCH_SIGN + 1, name + SWITCH_SIGN + 1))
            return NULL;
        return argument[SWITCH_SIGN] == '+' ? "+" : "-";
    }
    if (!g_str_has_prefix(argument, name))
        return NULL;
    const char *rest = argument + strlen(name);
    if (*rest == '\0' || form == FORM_JOINED)
        return rest;
    bool has_value =
        (form == FORM_SUFFIXED && *rest == ':') || ((form == FORM_SEPARATE || form == FORM_MODE) && *rest == '=');
    return has_value && rest[1] ? rest + 1 : NULL;
}

static const Option *find_option(const char *argument, const char **value) {
    for (const Option *option = option_table; option < option_table + option_count; option++) {
        g_auto(GStrv) names = option_names(option);
        for (char **name = names; *name; name++) {
            *value = value_in(argument, *name, option->form);
            if (*value)
                return option;
        }
    }
    return NULL;
}

/* The word, had the user meant the option of this name. */
static char *respell(const char *argument, const char *name, OptionForm form) {
    const char *equals = strchr(argument, '=');
    if (form == FORM_SWITCH && g_str_has_prefix(argument, "-XX:-"))
        return g_strconcat("-XX:-", name + SWITCH_SIGN + 1, NULL);
    if (form == FORM_SEPARATE)
        return g_strconcat(name, equals, NULL);
    if (form != FORM_JOINED)
        return g_strdup(name);
    const char *colon = strrchr(argument, ':');
    if (g_str_has_suffix(name, ":") && colon && !g_str_has_prefix(argument, "-XX:"))
        return g_strconcat(name, colon + 1, NULL);
    return g_strconcat(name, equals ? equals + 1 : strpbrk(argument, "0123456789"), NULL);
}

bool options_refuse_unknown(const char *argument, VmError *error) {
    g_autofree char *nearest = NULL;
    size_t minimum = strlen(argument) / 3 + 1;
    for (const Option *option = option_table; option < option_table + option_count; option++) {
        g_auto(GStrv) names = option_names(option);
        for (char **name = names; *name; name++) {
            g_autofree char *candidate = respell(argument, *name, option->form);
            size_t distance = edit_distance(argument, candidate);
            if (distance < minimum) {
                minimum = distance;
                g_free(nearest);
                nearest = g_steal_pointer(&candidate);
            }
        }
    }
    if (nearest)
        return set_error(error, _("unknown option %.200s; did you mean %.200s?"), argument, nearest);
    return set_error(error, _("unknown option %.200s; jvmscope --help lists the options"), argument);
}

/* Parsing. */

static bool check_value(const Option *option, const char *value, VmError *error) {
    bool needs_value = option->form == FORM_SEPARATE || option->form == FORM_JOINED;
    if (needs_value && *value == '\0' && !(option->group == GROUP_IGNORED && option->form == FORM_JOINED))
        return set_error(error, _("a value is missing: %s%s%s"), option->name, option->form == FORM_JOINED ? "" : " ",
                         option->value);
    if (!needs_value || !strchr(option->value, '|'))
        return true;
    g_auto(GStrv) choices = g_strsplit(option->value, "|", -1);
    return g_strv_contains((const char *const *)choices, value) ||
           set_error(error, _("the choices are %s"), option->value);
}

static const char *take_argument(Options *options, Strings *arguments) {
    arguments->count--;
    return options_intern(options, "%s", *arguments->items++);
}

typedef struct Parser {
    Strings arguments;   /* those that remain */
    const Option *mode;  /* -jar or -m, or NULL */
    const char *program; /* the operand that ends the options, or NULL */
} Parser;

/* Takes one option, with its value, from the front of `arguments`. */
static bool parse_option(Options *options, Parser *parser, VmError *error) {
    static const char class_path_property[] = "-Djava.class.path=";
    if (options->given.count + options->unknown_flags.count >= OPTIONS_MAX_COUNT)
        return set_error(error, _("there are more than %d options"), OPTIONS_MAX_COUNT);
    const char *argument = take_argument(options, &parser->arguments);
    if (g_str_has_prefix(argument, class_path_property)) {
        const char *path = argument + strlen(class_path_property);
        argument = options_intern(options, "-cp=%s", *path ? path : ".");
    }
    const char *value = NULL;
    const Option *option = find_option(argument, &value);
    if (!option && !options->collects_unknown_flags)
        return options_refuse_unknown(argument, error);
    if (!option) {
        options_append(options, &options->unknown_flags, argument);
        options_append(options, &options->vm.flags, argument);
        return true;
    }
    if (option->form == FORM_MODE) {
        parser->mode = option;
        parser->program = *value ? value : nullptr;
        argument = option->name;
        value = "";
    } else if (option->form == FORM_SEPARATE && *value == '\0' && parser->arguments.count > 0) {
        value = take_argument(options, &parser->arguments);
        value = *value || !option->empty_value ? value : option->empty_value;
        argument = options_intern(options, "%s=%s", argument, value);
    } else if (option->form == FORM_BARE && option->empty_value) {
        value = option->empty_value;
    }
    if (!g_str_equal(option->name, "-jar"))
        options_append(options, &options->given, argument);
    if (option->form != FORM_SEPARATE && option->form != FORM_MODE && !g_str_has_prefix(option->name, "--"))
        options_append(options, &options->vm.flags, argument);
    VmError cause;
    if (check_value(option, value, &cause) && option->set(options, option, value, &cause))
        return true;
    return set_error(error, "%.200s: %s", argument, cause.message);
}

/* A flag copied from a book or a web page often begins with a dash that is not a hyphen. */
static bool has_typeset_dash(const char *argument) {
    return g_str_has_prefix(argument, "–") || g_str_has_prefix(argument, "—") || g_str_has_prefix(argument, "－") ||
           g_str_has_prefix(argument, "‐") || g_str_has_prefix(argument, "−");
}

static bool parse_arguments(Options *options, Strings arguments, VmError *error) {
    Parser parser = {.arguments = arguments};
    while (!parser.program && parser.arguments.count > 0 && parser.arguments.items[0][0] == '-' &&
           parser.arguments.items[0][1]) {
        if (g_str_equal(parser.arguments.items[0], "--")) {
            take_argument(options, &parser.arguments);
            break;
        }
        if (!parse_option(options, &parser, error))
            return false;
    }
    bool is_jar = parser.mode && g_str_equal(parser.mode->name, "-jar");
    arguments = parser.arguments;
    if (!parser.program && arguments.count == 0)
        return !is_jar || set_error(error, _("a value is missing: %s%s%s"), "-jar", " ", parser.mode->value);
    if (!parser.program && has_typeset_dash(arguments.items[0]))
        return set_error(error, _("%.200s begins with a typeset dash; type a plain - in its place"),
                         arguments.items[0]);
    options->program = parser.program ? parser.program : take_argument(options, &arguments);
    options->vm.jar = is_jar ? options->program : nullptr;
    Strings *program_arguments = &options->vm.arguments;
    *program_arguments = (Strings){options_own(options, g_new(const char *, arguments.count + 1)), 0};
    while (arguments.count > 0)
        program_arguments->items[program_arguments->count++] = take_argument(options, &arguments);
    return true;
}

/* Each model has a PermGen or a Metaspace, and the flags of the other do nothing. */
static void note_unused_sizes(Options *options, const VmOptions *before) {
    const VmOptions *vm = &options->vm;
    if (vm->model == MODEL_JDK8 && (vm->perm_size != before->perm_size || vm->max_perm_size != before->max_perm_size))
        options_append(options, &options->notes,
                       _("--model jdk8 has no PermGen, so its flags are ignored, as by JDK 8"));
    if (vm->model != MODEL_JDK8 &&
        (vm->metaspace_size != before->metaspace_size || vm->max_metaspace_size != before->max_metaspace_size))
        options_append(options, &options->notes,
                       _("this model has no Metaspace, so its flags are ignored; use -XX:MaxPermSize"));
}

bool options_parse(Options *options, Strings arguments, VmError *error) {
    Options parsed = *options;
    parsed.notes = (Strings){0};
    if (!parse_arguments(&parsed, arguments, error))
        return false;
    if (parsed.vm.model != options->vm.model && !parsed.model_given)
        options_append(&parsed, &parsed.notes,
                       _("a PermGen flag selects --model jdk7, the last JDK that had a PermGen"));
    note_unused_sizes(&parsed, &options->vm);
    *options = parsed;
    return true;
}

bool options_parse_line(Options *options, const char *line, VmError *error) {
    g_auto(GStrv) arguments = NULL;
    g_autoptr(GError) cause = NULL;
    int count = 0;
    if (!g_shell_parse_argv(line, &count, &arguments, &cause) && cause->code != G_SHELL_ERROR_EMPTY_STRING)
        return set_error(error, _("a quotation is not closed in: %.200s"), line);
    return options_parse(options, (Strings){(const char **)arguments, (size_t)count}, error);
}
