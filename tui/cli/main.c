/* Picks the subcommand, parses its arguments and calls it. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>

#include "base/charset.h"
#include "base/report.h"
#include "base/translate.h"
#include "base/util.h"
#include "cli/command_line.h"
#include "cli/manual.h"
#include "cli/subcommands.h"
#include "cli/wiring.h"

static void describe_self(const Options *options) {
    Jdk jdk;
    VmError error;
    if (options->help)
        manual_write_help(stdout);
    else if (options->manual)
        manual_write(charset_get_raw_stdout(), options->manual);
    else if (jdk_find(&jdk, options->jdk, &error))
        printf("jvmscope " JVMSCOPE_VERSION "\nclass library: Java %s in %s\n", jdk.version, jdk.home);
    else
        printf("jvmscope " JVMSCOPE_VERSION "\nclass library: %s\n", error.message);
}

/* The messages about the other options are to be in the language that this one names. */
static const char *language_among(Strings arguments) {
    for (size_t i = 0; i < arguments.count; i++) {
        if (g_str_has_prefix(arguments.items[i], "--lang="))
            return arguments.items[i] + strlen("--lang=");
        if (g_str_equal(arguments.items[i], "--lang") && i + 1 < arguments.count)
            return arguments.items[i + 1];
    }
    return NULL;
}

static int dispatch(Options *options, Strings arguments) {
    translate_choose(language_among(arguments));
    VmError error;
    const Subcommand *subcommand = command_line_parse(options, arguments, &error);
    if (!subcommand)
        return report_message(EXIT_USAGE, "%s", error.message);
    for (size_t i = 0; i < options->notes.count; i++)
        report_message(0, "%s", options->notes.items[i]);
    translate_choose(options->language);
    int status = 0;
    if (options->help || options->version || options->manual)
        describe_self(options);
    else if (options->vm.action != LAUNCH_RUN) /* there is nothing to step through */
        status = run_main(options);
    else
        status = subcommand->main(options);
    if (status == 0 && (fflush(stdout) != 0 || ferror(stdout)))
        return report_message(1, "%s", _("The output could not be written."));
    return status;
}

static struct sigaction default_actions[NSIG];

static void on_fault(int number, siginfo_t *cause, void *context) {
    (void)context;
    vm_rescue(cause->si_addr);
    sigaction(number, &default_actions[number], NULL);
    raise(number);
}

/* The next file to be opened would take the place of a stream that is closed. This way, writing to one fails. */
static void fill_closed_streams(void) {
    for (int stream = 0; stream <= 2; stream++) {
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
    }
}

int main(int argc, char **argv) {
    fill_closed_streams();
    charset_convert_standard_streams();
    struct sigaction fault_action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaction(SIGSEGV, &fault_action, &default_actions[SIGSEGV]);
    sigaction(SIGBUS, &fault_action, &default_actions[SIGBUS]);
    /* Java swallows a failed write, so a program that prints for ever would outlive the reader of its pipe. */
    signal(SIGPIPE, SIG_DFL);
    /* A file that outgrows ulimit -f is then an error to report, as a full disk is. */
    signal(SIGXFSZ, SIG_IGN);
    wiring_install();
    Options options;
    options_init(&options);
    int status = dispatch(&options, (Strings){(const char **)argv + 1, argc > 0 ? (size_t)argc - 1 : 0});
    options_free(&options);
    return status;
}
