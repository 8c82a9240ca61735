#include "cli/manual.h"

#include "base/line.h"
#include "base/option_table.h"
#include "base/translate.h"
#include "cli/subcommands.h"

#define HELP_WIDTH 80
#define HELP_INDENT 32

#define SUMMARY N_("step through a Java program, one bytecode at a time, forwards and back")
#define ABOUT_PROGRAM N_("PROGRAM is Foo.java, a folder of sources, Foo.class, -jar app.jar, or a class name with -cp.")
#define ABOUT_VALUES N_("A SIZE is in bytes, or ends in k, m or g. -XX:-Name turns off what -XX:+Name turns on.")
#define ABOUT_FILES N_("Among the options, @FILE stands for the words in that file, as it does for java.")
#define ABOUT_STATUS N_("The exit status is the program's, or 1 where it cannot be started, or 2 for wrong usage.")

static char *synopsis(const Subcommand *subcommand) {
    return g_strconcat("jvmscope ", subcommand->name, *subcommand->name ? " " : "", subcommand->usage, NULL);
}

/* Each name of the option, with its value, joined by `between`. */
static char *format_names(const Option *option, const char *between) {
    static const char *const forms[] = {[FORM_BARE] = "%s",          [FORM_SEPARATE] = "%s %s", [FORM_JOINED] = "%s%s",
                                        [FORM_SUFFIXED] = "%s[:%s]", [FORM_SWITCH] = "%s",      [FORM_MODE] = "%s %s"};
    g_auto(GStrv) names = option_names(option);
    GString *text = g_string_new("");
    for (char **name = names; *name && (between || name == names); name++) {
        g_string_append(text, name == names ? "" : between);
        g_string_append_printf(text, forms[option->form], *name, option->value);
    }
    return g_string_free(text, false);
}

static bool opens_group(const Option *option) {
    return option == option_table || option[-1].group != option->group;
}

/* --help */

/* The first line begins where the output stands, which is to be column `indent`. */
static void write_wrapped(FILE *out, const char *message, int indent) {
    Lines lines = {0};
    lines_wrap_text(&lines, STYLE_PLAIN, _(message), HELP_WIDTH - indent);
    for (int i = 0; i < lines.count; i++)
        fprintf(out, "%*s%s\n", i > 0 ? indent : 0, "", line_text(&lines.items[i]));
}

void manual_write_help(FILE *out) {
    line_use_utf8();
    fprintf(out, "jvmscope: %s\n\n", _(SUMMARY));
    for (size_t i = 0; i < subcommand_count; i++) {
        g_autofree char *usage = synopsis(&subcommand_table[i]);
        fprintf(out, "  %s\n      %s\n", usage, _(subcommand_table[i].help));
    }
    fputc('\n', out);
    write_wrapped(out, ABOUT_PROGRAM, 0);
    write_wrapped(out, ABOUT_VALUES, 0);
    write_wrapped(out, ABOUT_FILES, 0);
    for (const Option *option = option_table; option->group < GROUP_MAPPED; option++) {
        if (opens_group(option))
            fprintf(out, "\n%s\n", _(option_group_titles[option->group]));
        g_autofree char *syntax = format_names(option, NULL);
        if (fprintf(out, "  %-*s ", HELP_INDENT - 3, syntax) > HELP_INDENT)
            fprintf(out, "\n%*s", HELP_INDENT, "");
        write_wrapped(out, option->help, HELP_INDENT);
    }
    fputc('\n', out);
    write_wrapped(out, N_("Any other flag that java accepts is applied, or ignored with a note."), 0);
    write_wrapped(out, ABOUT_STATUS, 0);
}

/* The man page, and docs/manual/flags.md. */

static void write_roff(FILE *out, const char *before, const char *text, const char *after) {
    g_autoptr(GString) escaped = g_string_new(text);
    g_string_replace(escaped, "-", "\\-", 0);
    fprintf(out, "%s%s%s\n", before, escaped->str, after);
}

static void write_man_page(FILE *out) {
    fputs(".TH JVMSCOPE 1 \"\" \"jvmscope " JVMSCOPE_VERSION "\"\n.nh\n.ad l\n.SH NAME\njvmscope \\- " SUMMARY
          "\n.SH SYNOPSIS\n",
          out);
    for (size_t i = 0; i < subcommand_count; i++) {
        g_autofree char *usage = synopsis(&subcommand_table[i]);
        write_roff(out, ".TP\n\\fB", usage, "\\fR");
        write_roff(out, "", subcommand_table[i].help, "");
    }
    write_roff(out, ".SH DESCRIPTION\n",
               "jvmscope is a Java virtual machine that can be stopped between any two bytecodes, looked into and run "
               "backwards. On its screen, ? lists the keys and q quits.\n.PP\n" ABOUT_PROGRAM,
               "");
    write_roff(out, ".SH OPTIONS\n", ABOUT_VALUES "\n" ABOUT_FILES, "");
    for (const Option *option = option_table; option < option_table + option_count; option++) {
        if (opens_group(option))
            fprintf(out, ".SS %s\n", option_group_titles[option->group]);
        g_autofree char *names = format_names(option, "\\fR, \\fB");
        write_roff(out, ".TP\n\\fB", names, "\\fR");
        write_roff(out, "", option->help, "");
    }
    write_roff(out, ".SH ENVIRONMENT\n",
               ".TP\n.B JAVA_HOME\nthe JDK, unless --jdk names one\n"
               ".TP\n.B CLASSPATH\nthe class path, unless -cp gives one\n"
               ".TP\n.B JAVA_TOOL_OPTIONS, JDK_JAVA_OPTIONS, _JAVA_OPTIONS\nflags for a program, but not for a lesson\n"
               ".TP\n.B XDG_CACHE_HOME\ncompiled classes are kept in its folder jvmscope; ~/.cache by default",
               "");
    fputs(".SH EXIT STATUS\n" ABOUT_STATUS "\n.SH SEE ALSO\n.BR java (1),\n.BR javap (1)\n", out);
}

static void write_markdown(FILE *out) {
    fputs("<!-- Made by: build/jvmscope --manual markdown > docs/manual/flags.md -->\n# Subcommands and flags\n\n"
          "| Command | What it does |\n|---|---|\n",
          out);
    g_autoptr(GString) cell = g_string_new("");
    for (size_t i = 0; i < subcommand_count; i++) {
        g_autofree char *usage = synopsis(&subcommand_table[i]);
        g_string_replace(g_string_assign(cell, usage), "|", "\\|", 0);
        fprintf(out, "| `%s` | %s |\n", cell->str, subcommand_table[i].help);
    }
    fputs("\n" ABOUT_PROGRAM "\n[Running a program](programs.md) tells more.\n" ABOUT_STATUS "\n\n" ABOUT_VALUES
          "\n" ABOUT_FILES
          "\nOf two flags that disagree, the later wins. A flag that is not listed here is ignored with a note if the "
          "JDK's java accepts it. Otherwise it is refused, with the nearest one that is listed.\n",
          out);
    for (const Option *option = option_table; option < option_table + option_count; option++) {
        if (opens_group(option))
            fprintf(out, "\n## %s\n\n| Flag | Meaning |\n|---|---|\n", option_group_titles[option->group]);
        g_autofree char *names = format_names(option, "`, `");
        g_string_replace(g_string_assign(cell, names), "|", "\\|", 0);
        fprintf(out, "| `%s` | %s |\n", cell->str, option->help);
    }
}

/* Completion. */

static void write_subcommand_names(FILE *out) {
    for (size_t i = 1; i < subcommand_count; i++)
        fprintf(out, "%s%s", i > 1 ? " " : "", subcommand_table[i].name);
}

static void write_lesson_subcommands(FILE *out) {
    const char *between = "";
    for (size_t i = 0; i < subcommand_count; i++) {
        if (subcommand_table[i].operands == TAKES_LESSON || subcommand_table[i].operands == TAKES_LESSON_OR_PROGRAM) {
            fprintf(out, "%s%s", between, subcommand_table[i].name);
            between = "|";
        }
    }
}

/* The arms of a `case` on the word before, which is the same in both shells. They leave the candidates in $choices. */
static void write_choices(FILE *out) {
    for (const Option *option = option_table; option->group < GROUP_MAPPED; option++) {
        if (option->form != FORM_SEPARATE || !strchr(option->value, '|'))
            continue;
        g_autofree char *choices = g_strdelimit(g_strdup(option->value), "|", ' ');
        fprintf(out, "    %s) choices='%s' ;;\n", option->name, choices);
    }
    fputs("    ", out);
    write_lesson_subcommands(out);
    fputs(") choices=$(\"$command\" lesson --list 2>/dev/null | cut -d' ' -f1) ;;\n    \"$command\") choices='", out);
    write_subcommand_names(out);
    fputs("' ;;\n    esac\n", out);
}

static void write_bash(FILE *out) {
    fputs("_jvmscope() {\n"
          "    local command=$1 word=${COMP_LINE:0:COMP_POINT} choices=\n"
          "    word=${word##* }\n"
          "    case $3 in\n",
          out);
    write_choices(out);
    fputs("    [[ $word != -* ]] || choices='", out);
    for (const Option *option = option_table; option->group < GROUP_MAPPED; option++)
        fprintf(out, " %s", option->name);
    /* Readline replaces only what follows the last colon or equals sign. */
    fputs("'\n"
          "    mapfile -t COMPREPLY < <(compgen -W \"$choices\" -- \"$word\")\n"
          "    COMPREPLY=(\"${COMPREPLY[@]#\"${word%\"$2\"}\"}\")\n"
          "    if [[ $word == -* ]]; then\n"
          "        [[ ${COMPREPLY[0]} != *[=:] && ${COMPREPLY[0]} != -X[ms]? && ${COMPREPLY[0]} != -D ]] || compopt -o "
          "nospace\n"
          "    elif [[ $3 != --* || -z $choices ]]; then\n"
          "        mapfile -t -O ${#COMPREPLY[@]} COMPREPLY < <(compgen -f -- \"$2\")\n"
          "    fi\n"
          "}\n"
          "complete -o filenames -F _jvmscope jvmscope\n",
          out);
}

static void write_zsh_flags(FILE *out, const char *variable, bool joined) {
    fprintf(out, "local -a %s=(\n", variable);
    for (const Option *option = option_table; option->group < GROUP_MAPPED; option++) {
        if ((option->form == FORM_JOINED) != joined)
            continue;
        g_autoptr(GString) entry = g_string_new(option->name);
        g_string_replace(entry, ":", "\\:", 0);
        g_string_append_printf(entry, ":%s", option->help);
        g_autofree char *quoted = g_shell_quote(entry->str);
        fprintf(out, "    %s\n", quoted);
    }
    fputs(")\n", out);
}

static void write_zsh(FILE *out) {
    fputs("#compdef jvmscope\nlocal command=$words[1] before=$words[CURRENT-1] choices=\n", out);
    write_zsh_flags(out, "whole", false);
    write_zsh_flags(out, "joined", true);
    fputs("if [[ $PREFIX == -* ]]; then\n"
          "    _describe option whole -- joined -S ''\n"
          "else\n"
          "    case $before in\n",
          out);
    write_choices(out);
    fputs("    compadd -- ${=choices}\n"
          "    [[ $before == --* && -n $choices ]] || _files\n"
          "fi\n",
          out);
}

void manual_write(FILE *out, const char *format) {
    if (g_str_equal(format, "man"))
        write_man_page(out);
    else if (g_str_equal(format, "markdown"))
        write_markdown(out);
    else if (g_str_equal(format, "bash"))
        write_bash(out);
    else
        write_zsh(out);
}
