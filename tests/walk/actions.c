#include "actions.h"

#include <string.h>

#include "debugger/arguments.h"
#include "debugger/registry.h"
#include "debugger/window/window.h"
#include "invariants.h"

/* Each list has '|' between its items. */
#define NUMBERS "0|1|2|3|5|8|13|24|60|150|1000"
#define INVALID_ARGUMENTS                                                                                              \
    "-1|4294967296|9223372036854775807|99999999999999999999|#|#4294967295|.|:|@|[|]|(|\"|{|{}|$|a[|a[-1]|x.|.x|:0|@9|" \
    "=|%s%n|中文|：|\\|null|hit|hit 0|0x10|1.|start.|1e9|\033[2J"
#define EXPRESSIONS                                                                                                    \
    "#0|#1|#2|#3|#5|#9|#1[0]|#0.length|this|args|$step|$console|$saved|1+2|1 == 1|System.out|Integer.MAX_VALUE"
#define RESTART_OPTIONS                                                                                                \
    "-Xmn1m|-Xmx8m -Xms8m -Xmn2m|-Xss200k|-Xint|-Xmx1k|-XX:+DoEscapeAnalysis|-XX:CompileThreshold=3|--model jdk6|"     \
    "--model jdk7|--model jdk8|--seed 7|--library|-XX:MaxTenuringThreshold=1|-XX:MaxMetaspaceSize=1m"
#define SIZES "80x24|80x24|80x24|100x30|140x40|200x60|79x23|60x20|40x12|20x6|300x9|9x70|2x2|1x1"
#define UNBOUND_KEYS "Enter|Escape|Tab|Down|Down|Up|Right|Right|Backspace|Delete|C-d|C-u|C-w|a|b|c|d|y|0|中"
#define MOUSE_EVENTS "Click|Click|DoubleClick|WheelUp|WheelDown"

/* Moves to the positions that a uniform choice of commands seldom reaches. */
#define LANDMARK_MOVES                                                                                                 \
    "continue|goto end|goto start|goto 0|until gc|gc any|gc move|gc slide|phase|until throw|until load|until unload|"  \
    "until init|until switch|until output|until compile|until invokevirtual|reverse until gc|reverse until throw|"     \
    "reverse until unload|thread next|into|into|into|back|back|back 3|step|step 7|step 40|finish|who|follow"

static int choose_index(GRand *random, int count) {
    return g_rand_int_range(random, 0, MAX(count, 1));
}

static bool has_chance(GRand *random, int percent) {
    return choose_index(random, 100) < percent;
}

static const char *choose_item(GRand *random, const char *list, const char *separators) {
    g_auto(GStrv) items = g_strsplit_set(list, separators, -1);
    return *items ? text_format("%s", items[choose_index(random, (int)g_strv_length(items))]) : "";
}

static const char *choose_listed(GRand *random, const char *list) {
    return choose_item(random, list, "|");
}

static const Command *choose_command(GRand *random) {
    const Command *chosen = nullptr;
    int seen_count = 0;
    for (const CommandGroup *const *group = registry_get()->command_groups; *group; group++)
        for (size_t i = 0; i < (*group)->count; i++)
            if (choose_index(random, ++seen_count) == 0)
                chosen = &(*group)->commands[i];
    return chosen;
}

static const View *choose_view(GRand *random) {
    int view_count = 0;
    while (registry_get()->views[view_count])
        view_count++;
    return registry_get()->views[choose_index(random, view_count)];
}

static const char *choose_panel_name(const Session *session, GRand *random) {
    Layout layout = window_get_panels(session);
    return layout.count > 0 ? layout.items[choose_index(random, layout.count)].panel->name : "";
}

/* Returns what Tab would offer after `line`, or an empty string. */
static const char *choose_completion(const Session *session, GRand *random, const char *line) {
    StringList candidates = command_complete(session, line);
    return candidates.count > 0 ? candidates.items[choose_index(random, candidates.count)] : "";
}

static const char *generate_expression(const Session *session, GRand *random) {
    const char *expression =
        has_chance(random, 30) ? choose_listed(random, EXPRESSIONS) : choose_completion(session, random, "print ");
    while (has_chance(random, 60)) {
        const char *member = choose_completion(session, random, text_format("print %s.", expression));
        if (!*member)
            return has_chance(random, 20) ? text_format("%s[%d]", expression, choose_index(random, 3)) : expression;
        expression = member;
    }
    return expression;
}

/* Returns a value for a word of Command.arguments. An unknown word in capitals gets one of the command's completions.
 */
static const char *expand_placeholder(const Session *session, GRand *random, const Command *command, const char *word) {
    if (g_str_equal(word, "N") || g_str_equal(word, "MILLISECONDS") || g_str_equal(word, "SECONDS"))
        return choose_listed(random, NUMBERS);
    if (g_str_equal(word, "STEP"))
        return text_format("%s.%s", choose_listed(random, NUMBERS "|start"), choose_listed(random, NUMBERS));
    if (g_str_equal(word, "#N"))
        return text_format("#%d", choose_index(random, 12));
    if (g_str_equal(word, "EXPRESSION") || g_str_equal(word, "OBJECT") || strstr(word, ".field"))
        return generate_expression(session, random);
    if (g_str_equal(word, "PANEL"))
        return choose_panel_name(session, random);
    if (g_str_equal(word, "OPTIONS"))
        return choose_listed(random, RESTART_OPTIONS);
    if (g_str_equal(word, "FILE"))
        return choose_listed(random, "screen.txt|screen.svg");
    if (g_str_equal(word, "INSTRUCTION"))
        return opcode_info((Opcode)choose_index(random, OPCODE_COUNT))->name;
    if (strstr(word, "LINE") || g_str_equal(word, "PLACE"))
        return text_format("%d", choose_index(random, 40));
    if (strstr(word, "TEXT"))
        return text_format(*word == '"' ? "\"%s\\n\"" : "%s", choose_listed(random, "20|text|{$step}|中文"));
    if (!g_ascii_isupper(*word))
        return word;
    const char *completion = choose_completion(session, random, text_format("%s ", command->name));
    return *completion ? completion : "saved";
}

/* Follows the command's usage, but omits or replaces some of its arguments. */
static const char *generate_command(const Session *session, GRand *random) {
    const Command *command = choose_command(random);
    const char *line = command->name;
    for (const char *usage = command->arguments ? command->arguments : ""; *usage;) {
        const char *alternatives = argument_take(&usage);
        if (has_chance(random, *alternatives == '[' ? 35 : 3))
            break;
        const char *word = choose_item(random, alternatives + (*alternatives == '['), "|");
        word = text_format("%.*s", (int)strcspn(word, "[]"), word);
        const char *argument = has_chance(random, 85)   ? expand_placeholder(session, random, command, word)
                               : has_chance(random, 70) ? choose_listed(random, INVALID_ARGUMENTS)
                                                        : generate_expression(session, random);
        line = text_format("%s %s", line, argument);
    }
    return line;
}

static const char *generate_key(GRand *random) {
    Rect area = display_area();
    if (has_chance(random, 15))
        return text_format("%s@%d,%d", choose_listed(random, MOUSE_EVENTS), choose_index(random, area.width + 1),
                           choose_index(random, area.height + 1));
    const Command *command = choose_command(random);
    return command->keys ? choose_item(random, command->keys, " ") : choose_listed(random, UNBOUND_KEYS);
}

/* Several keys in one line also answer the prompts and dialogs that the first ones open. */
static const char *generate_keys(GRand *random) {
    const char *line = "key";
    do
        line = text_format("%s %s", line, generate_key(random));
    while (has_chance(random, 60));
    return line;
}

static const char *generate_line(const Session *session, GRand *random) {
    TimelineExtent extent = timeline_extent(session->run.timeline);
    /* Many moves end at the end of the run, where the walk would otherwise spend most of its lines. */
    if (has_chance(random, session->run.position.stop == VM_EXITED ? 35 : 2))
        return text_format("goto %.0f", g_rand_double(random) * (double)extent.furthest.steps);
    int percentile = choose_index(random, 100);
    if (percentile < 30)
        return generate_command(session, random);
    if (percentile < 50)
        return generate_keys(random);
    if (percentile < 72)
        return choose_listed(random, LANDMARK_MOVES);
    if (percentile < 80)
        return text_format("key %s", choose_view(random)->key);
    if (percentile < 84)
        return text_format("%s %s", choose_listed(random, "focus|focus|zoom"), choose_panel_name(session, random));
    if (percentile < 88)
        return text_format("down %s", choose_listed(random, NUMBERS));
    if (percentile < 91)
        return text_format("resize %s", choose_listed(random, SIZES));
    if (percentile < 96)
        return session->view_state.narrator ? "key PageDown PageDown PageDown" : "key Tab Down Enter";
    double distance = g_rand_double(random) * 1.2 *
                      (double)(session->run.position.position_index - extent.first_position_index + 100);
    return text_format(REVISIT_PREFIX "%" G_GUINT64_FORMAT, extent.first_position_index + (uint64_t)distance);
}

const char *actions_generate_line(const Session *session, GRand *random) {
    return g_strdelimit(text_format("%s", generate_line(session, random)), "/~\r\n", '.');
}
