#include "cli/argument_files.h"

#include "base/translate.h"
#include "program/files.h"

#define SPACES " \t\f\r\n"
#define LINE_ENDS "\r\n"

/* Takes what follows a backslash in a quotation. At the end of a line it joins the next, less its indentation. */
static const char *take_escape(GString *argument, const char *at) {
    static const char letters[] = "nrtf", meanings[] = "\n\r\t\f";
    if (strchr(LINE_ENDS, *at))
        return at + strspn(at, SPACES);
    const char *letter = strchr(letters, *at);
    g_string_append_c(argument, letter ? meanings[letter - letters] : *at);
    return at + 1;
}

/* Unlike a shell's, a quotation ends with its line, and a backslash outside one is an ordinary character. */
static const char *take_argument(GString *argument, const char *at) {
    for (char quote = 0; *at && !strchr(quote ? LINE_ENDS : SPACES "#", *at);) {
        char c = *at++;
        if (c == quote)
            quote = 0;
        else if (!quote && (c == '"' || c == '\''))
            quote = c;
        else if (quote && c == '\\')
            at = take_escape(argument, at);
        else
            g_string_append_c(argument, c);
    }
    return at;
}

/* `prefix` goes before each word. */
static bool add_arguments_from_file(Options *options, GPtrArray *arguments, const char *path, const char *prefix,
                                    VmError *error) {
    g_autoptr(GBytes) file = whole_file_read(path, error);
    if (!file)
        return false;
    options_append(options, &options->argument_files, options_intern(options, "%s", path));
    const char *at = (const char *)bytes_of(file).data;
    if (!g_utf8_validate(at, (gssize)bytes_of(file).size, NULL))
        return set_error(error, _("%s is not UTF-8 text."), path);
    at += g_str_has_prefix(at, "\uFEFF") ? strlen("\uFEFF") : 0;
    g_autoptr(GString) argument = g_string_new("");
    while (*(at += strspn(at, SPACES))) {
        if (*at == '#') {
            at += strcspn(at, LINE_ENDS);
        } else {
            at = take_argument(g_string_truncate(argument, 0), at);
            g_ptr_array_add(arguments, (void *)options_intern(options, "%s%s", prefix, argument->str));
        }
    }
    return true;
}

static bool name_a_program(const GPtrArray *arguments) {
    Options trial;
    VmError error;
    options_init(&trial);
    trial.collects_unknown_flags = true;
    bool has_program =
        options_parse(&trial, (Strings){(const char **)arguments->pdata, arguments->len}, &error) && trial.program;
    options_free(&trial);
    return has_program;
}

/* The file that `argument` names, or NULL. A -XX:Flags file lists flags without their -XX:. */
static const char *get_argument_file(const char *argument, bool expands_at_signs, const char **prefix) {
    static const char options_flag[] = "-XX:VMOptionsFile=", flags_flag[] = "-XX:Flags=";
    *prefix = g_str_has_prefix(argument, flags_flag) ? "-XX:" : "";
    if (**prefix || g_str_has_prefix(argument, options_flag))
        return strchr(argument, '=') + 1;
    return expands_at_signs && argument[0] == '@' && argument[1] ? argument + 1 : nullptr;
}

bool argument_files_expand(Options *options, Strings *arguments, VmError *error) {
    g_autoptr(GPtrArray) expanded = g_ptr_array_new();
    bool are_arguments = false, expands_at_signs = true;
    for (size_t i = 0; i < arguments->count; i++) {
        const char *argument = arguments->items[i], *prefix = nullptr;
        const char *path = are_arguments ? nullptr : get_argument_file(argument, expands_at_signs, &prefix);
        expands_at_signs &= !g_str_equal(argument, "--disable-@files");
        if (path && name_a_program(expanded))
            are_arguments = true;
        if (!path || are_arguments)
            g_ptr_array_add(expanded, (void *)argument);
        else if (g_str_has_prefix(argument, "@@"))
            g_ptr_array_add(expanded, (void *)(argument + 1));
        else if (!add_arguments_from_file(options, expanded, path, prefix, error))
            return false;
    }
    arguments->count = expanded->len;
    arguments->items = options_own(options, g_ptr_array_steal(expanded, NULL));
    return true;
}
