#include <criterion/criterion.h>

#include "base/option_table.h"

static Options options;
static VmError error;

static void set_up(void) {
    options_init(&options);
}

static void tear_down(void) {
    options_free(&options);
}

TestSuite(options, .init = set_up, .fini = tear_down);

static void take(const char *line) {
    cr_assert(options_parse_line(&options, line, &error), "%s: %s", line, error.message);
}

static void expect_refusal(const char *line, const char *cause) {
    cr_assert_not(options_parse_line(&options, line, &error), "%s was taken", line);
    cr_expect(strstr(error.message, cause), "%s: %s", line, error.message);
}

Test(options, heap_flags_set_their_fields) {
    take("-Xms20M -Xmx1g -XX:NewSize=7000k -XX:SurvivorRatio=3 -XX:-UseTLAB -XX:PretenureSizeThreshold=3145728");
    const HeapOptions *heap = &options.vm.heap;
    cr_expect_eq(heap->initial_size, 20 << 20);
    cr_expect_eq(heap->max_size, 1 << 30);
    cr_expect_eq(heap->young_size, 7000 << 10);
    cr_expect_eq(heap->survivor_ratio, 3);
    cr_expect_eq(heap->pretenure_threshold, 3 << 20);
    cr_expect_not(heap->use_tlab);
    cr_expect_eq(options.vm.flags.count, 6);
    cr_expect_eq(options.notes.count, 0);
}

Test(options, words_after_the_program_are_its_arguments) {
    take("--seed=4 -cp 'a b' -enableassertions:p... -Dx Main -Xint 'two words'");
    cr_expect_eq(options.vm.seed, 4);
    cr_expect_str_eq(options.vm.class_path, "a b");
    cr_expect_str_eq(options.vm.assertions.items[0], "-ea:p...");
    cr_expect_str_eq(options.vm.properties.items[0], "x=");
    cr_expect_str_eq(options.program, "Main");
    cr_assert_eq(options.vm.arguments.count, 2);
    cr_expect_str_eq(options.vm.arguments.items[1], "two words");
    cr_expect_not(options.vm.interpret_only);

    take("-jar app.jar --help");
    cr_expect_str_eq(options.program, "app.jar");
    cr_expect_str_eq(options.vm.arguments.items[0], "--help");
}

Test(options, a_copy_is_parsed_again_and_keeps_its_program) {
    take("-Xmx10m -Da=1 Main arg");
    Options copy = options_copy(&options);
    cr_assert(options_parse_line(&copy, "-Xmx30m -Db=2", &error));
    cr_expect_eq(copy.vm.heap.max_size, 30 << 20);
    cr_expect_eq(copy.vm.properties.count, 2);
    cr_expect_str_eq(copy.vm.arguments.items[0], "arg");
    options_free(&copy);
    cr_expect_eq(options.vm.heap.max_size, 10 << 20);
    cr_expect_eq(options.vm.properties.count, 1);
}

Test(options, what_was_given_can_be_laid_over_a_lessons_head) {
    take("--seed 9 -Xmx10m Ignored");
    Options lesson;
    options_init(&lesson);
    cr_assert(options_parse_line(&lesson, "-Xmx20m -Xmn5m Lesson.java", &error));
    cr_assert(options_parse(&lesson, options.given, &error));
    cr_expect(lesson.vm.seed == 9 && lesson.vm.heap.max_size == 10 << 20 && lesson.vm.heap.young_size == 5 << 20);
    cr_expect_str_eq(lesson.program, "Lesson.java");
    options_free(&lesson);
}

Test(options, old_flags_are_mapped_or_noted) {
    take("-XX:+TraceClassLoading -XX:+PrintTenuringDistribution -Xss128k -server -XX:MaxPermSize=10M");
    cr_expect(options.vm.verbose_class && options.vm.heap.log_age);
    cr_expect_eq(options.vm.stack_size, 136 << 10);
    cr_expect_eq(options.vm.model, MODEL_JDK7);
    cr_assert_eq(options.notes.count, 3);
    cr_expect(strstr(options.notes.items[1], "-server is ignored"));
    take("--model jdk6 -XX:PermSize=1m");
    cr_expect(options.vm.model == MODEL_JDK6 && options.notes.count == 0);
}

Test(options, log_selectors) {
    take("-Xlog:gc+age=trace,class+load");
    cr_expect(options.vm.heap.log_age && options.vm.verbose_class && !options.vm.heap.log_gc);
    take("-Xlog:gc*,safepoint:file=gc.log");
    cr_expect(options.vm.heap.log_gc && options.vm.heap.log_heap);
    cr_expect_eq(options.notes.count, 2);
}

Test(options, a_misspelling_gets_the_nearest_flag) {
    expect_refusal("-XX:SurviorRatio=8", "did you mean -XX:SurvivorRatio=8?");
    expect_refusal("-XX:PrintGCDetails", "did you mean -XX:+PrintGCDetails?");
    expect_refusal("-XX:-UseTlab", "did you mean -XX:-UseTLAB?");
    expect_refusal("-xmx20m", "did you mean -Xmx20m?");
    expect_refusal("--entyr", "did you mean --entry?");
    expect_refusal("--quack", "--help lists");
    expect_refusal("–Xmx20m Main", "typeset dash");
}

Test(options, a_bad_value_is_refused_and_changes_nothing) {
    expect_refusal("-Xint -Xmx20MB", "-Xmx20MB: a size is");
    expect_refusal("-Xmx99999999999999999999g", "too large");
    expect_refusal("-XX:MaxTenuringThreshold=17", "from 0 to 16");
    expect_refusal("--seed -1", "whole number");
    expect_refusal("--lang fr", "en|zh");
    expect_refusal("--size 80x", "COLSxROWS");
    expect_refusal("--jdk", "a value is missing: --jdk DIR");
    expect_refusal("-Da='b", "not closed");
    cr_expect(!options.vm.interpret_only && options.given.count == 0);
}

Test(options, the_table_is_in_order_and_no_name_hides_another) {
    for (const Option *option = option_table; option < option_table + option_count; option++) {
        cr_expect(option == option_table || option[-1].group <= option->group, "%s is out of its group", option->name);
        g_auto(GStrv) names = option_names(option);
        for (const Option *earlier = option_table; earlier < option; earlier++) {
            g_auto(GStrv) rivals = option_names(earlier);
            for (char **name = names; *name; name++) {
                for (char **rival = rivals; *rival; rival++) {
                    if (earlier->form == FORM_JOINED ? g_str_has_prefix(*name, *rival) : g_str_equal(*name, *rival))
                        cr_expect_fail("%s hides %s", *rival, *name);
                }
            }
        }
    }
}

/* Each line is a real flag, a value that may not suit it, and then one byte changed. */
Test(options, a_damaged_line_is_taken_or_refused_with_a_message) {
    static const char *const values[] = {"", "=", "0", "-1", "20m", "9999999999999999999g", " x", ":gc*", "'", "\xff"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int taken = 0, refused = 0;
    for (int round = 0; round < 600; round++) {
        const char *name = option_table[g_rand_int_range(random, 0, (int)option_count)].name;
        g_autofree char *line = g_strconcat(name, values[g_rand_int_range(random, 0, G_N_ELEMENTS(values))], NULL);
        if (round % 2)
            line[g_rand_int_range(random, 0, (int)strlen(line))] = (char)g_rand_int_range(random, 1, 256);
        Options parsed;
        options_init(&parsed);
        VmError cause = {""};
        bool is_taken = options_parse_line(&parsed, line, &cause);
        cr_expect(is_taken || (cause.message[0] && parsed.given.count == 0), "%s", line);
        taken += is_taken;
        refused += !is_taken;
        options_free(&parsed);
    }
    cr_expect(taken > 0 && refused > 0);
}
