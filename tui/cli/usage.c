#include "cli/usage.h"

#include <glib.h>

#include "base/text.h"
#include "base/translate.h"

static bool has_given_prefix(const Options *options, const char *prefix) {
    for (size_t i = 0; i < options->given.count; i++)
        if (g_str_has_prefix(options->given.items[i], prefix))
            return true;
    return false;
}

const char *usage_find_unused_option(const Options *options, const char *mode, const char *accepted_names) {
    const struct {
        const char *name;
        bool is_set;
    } specific_options[] = {
        {"-o", options->output},
        {"--at", options->at},
        {"--from", options->from},
        {"--to", options->to},
        {"--view", options->view},
        {"--panel", options->panel},
        {"--pace", options->pace > 0},
        {"--stop", options->stop > 0},
        {"--course", options->course},
        {"--limit", options->limit != VM_NEVER},
        {"--list", options->list},
        {"--new", options->new_lesson},
        {"--present", options->present},
        {"--java", options->java_command},
        {"--quiz", options->quiz},
        {"--screens", options->screens},
        {"--size", has_given_prefix(options, "--size=")},
    };
    g_auto(GStrv) accepted = g_strsplit(accepted_names, " ", -1);
    for (size_t i = 0; i < G_N_ELEMENTS(specific_options); i++)
        if (specific_options[i].is_set && !g_strv_contains((const char *const *)accepted, specific_options[i].name))
            return text_format(_("%s does not apply to %s."), specific_options[i].name, mode);
    return nullptr;
}
