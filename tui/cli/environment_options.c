#include "cli/environment_options.h"

#include "base/translate.h"
#include "base/util.h"
#include "cli/argument_files.h"

/* White space separates the arguments, except between quotes of either kind. There are no escapes and no comments. */
static bool split_arguments(Options *options, const char *text, Strings *arguments, VmError *error) {
    g_autoptr(GString) argument = g_string_new("");
    while (*(text += strspn(text, " \t\f\r\n"))) {
        char quote = 0;
        for (g_string_truncate(argument, 0); *text && (quote || !g_ascii_isspace(*text)); text++) {
            if (*text == quote)
                quote = 0;
            else if (!quote && (*text == '"' || *text == '\''))
                quote = *text;
            else
                g_string_append_c(argument, *text);
        }
        if (quote)
            return set_error(error, _("a quotation is not closed in: %.200s"), argument->str);
        if (arguments->count >= OPTIONS_MAX_COUNT)
            return set_error(error, _("there are more than %d options"), OPTIONS_MAX_COUNT);
        options_append(options, arguments, options_intern(options, "%s", argument->str));
    }
    return true;
}

static bool parse_flags(Options *options, const char *text, VmError *error) {
    const char *program = options->program;
    Strings arguments = {};
    if (!split_arguments(options, text, &arguments, error) || !argument_files_expand(options, &arguments, error) ||
        !options_parse(options, arguments, error))
        return false;
    return options->program == program || set_error(error, _("%.200s is not a flag"), options->program);
}

bool environment_options_parse(Options *options, const char *variable, VmError *error) {
    const char *text = g_getenv(variable);
    options->notes = (Strings){};
    if (!text || !*text)
        return true;
    VmError cause;
    if (!parse_flags(options, text, &cause))
        return set_error(error, "%s: %s", variable, cause.message);
    options_append(options, &options->notes, options_intern(options, _("picked up %s: %s"), variable, text));
    return true;
}
