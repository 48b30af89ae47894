/* Text as people really send it must give the same assessment as a clean file. */
#include "tests/support/trial.h"

static const char lost_uplink[] = "link-lost leaf1/33 spine1/1\n";

/* Returns BEFORE, and leaves the model with one uplink pulled. */
static struct span set_scene(struct trial *trial)
{
    model_fat_tree(&trial->model, 2, 2, 2, 2);
    struct span before = trial_print(trial, LAYOUT_CACHE);
    model_unlink(&trial->model, model_find(&trial->model, "leaf1"), 33);
    return before;
}

static void check_like_clean(struct trial *trial, struct span before, struct span after)
{
    const struct assessment *assessment = trial_diff(trial, before, after);
    assert_string_equal(trial_findings(trial), lost_uplink);
    assert_true(fabric_is_fully_seen(result_fabric(assessment->main, AFTER)));
    assert_int_equal(result_capture(assessment->main, AFTER)->sources.items[0].unread_count, 0);
}

static void replacements_change_nothing(void **state)
{
    static const char *const changes[][2] = {
        {"\n", "\r\n"},
        {"\n", "\r\r\n"},
        {"\n", "\r"},
        {"\n", "\n\n"},
        {"\n", "   \n  "},
        {"\n", "\033[K\n\033[0;1;32m"},
        {"\n", "\n\033]0;root@ufm01:~\a"},
        {"\n", "\n--More--\r        \r"},
        {"  ", " "},
        {" ", "\xc2\xa0"},
        {"\t", ""},
        {"\t", "        "},
        {"0x", "0y\bx"},
        {"\"", "\xe2\x80\x9d"},
        {" - ", " \xe2\x80\x93 "},
    };
    struct trial *trial = *state;
    struct span before = set_scene(trial);
    for (enum layout layout = 0; layout < LAYOUT_CACHE; layout++) {
        struct span clean = trial_print(trial, layout);
        for (size_t i = 0; i < COUNT_OF(changes); i++) {
            if (span_find(clean, changes[i][0]))
                check_like_clean(trial, before,
                                 trial_replace(trial, clean, changes[i][0], changes[i][1]));
        }
        check_like_clean(trial, before, (struct span){clean.start, clean.end - 1});
    }
}

static void banners_and_prompts_change_nothing(void **state)
{
    static const char *const frames[][2] = {
        {"\xef\xbb\xbf", ""},
        {"=~=~=~= PuTTY log 2026.03.09 =~=~=~=\n[root@ufm01 ~]# ./collect\n", "[root@ufm01 ~]# "},
        {"Script started on 2026-03-09\nadmin@ufm01:~$ sudo scan\n",
         "admin@ufm01:~$ exit\nScript done on 2026-03-09\n"},
        {"PS C:\\> ssh ufm01 scan\n", "sw1 [standalone: master] (config) # "},
        {"```\nDR path slid 0; dlid 0; 0,1 -> new Switch {0002c90300bb0100} portnum 0 lid 0-0 "
         "\"\"\n",
         "```"},
    };
    struct trial *trial = *state;
    struct span before = set_scene(trial);
    for (enum layout layout = 0; layout < LAYOUT_CACHE; layout++) {
        for (size_t i = 0; i < COUNT_OF(frames); i++)
            check_like_clean(trial, before,
                             trial_join(trial, span_of(frames[i][0]),
                                        trial_print(trial, layout).start, span_of(frames[i][1])));
    }
}

static void utf16_is_read_by_its_mark(void **state)
{
    struct trial *trial = *state;
    struct span before = set_scene(trial);
    struct span clean = trial_print(trial, LAYOUT_IBLINKINFO_LINE);
    for (int is_big_endian = 0; is_big_endian <= 1; is_big_endian++) {
        size_t size = 2 + 2 * span_length(clean);
        char *units = arena_allocate(&trial->arena, size);
        units[is_big_endian] = '\xff';
        units[!is_big_endian] = '\xfe';
        for (size_t i = 0; i < span_length(clean); i++)
            units[2 + 2 * i + is_big_endian] = clean.start[i];
        check_like_clean(trial, before, (struct span){units, units + size});
    }
}

static void line_numbers_survive_sanitizing(void **state)
{
    struct trial *trial = *state;
    struct span before = set_scene(trial);
    struct span clean = trial_print(trial, LAYOUT_IBLINKINFO);
    uint32_t line =
        trial_diff(trial, before, clean)->main->findings.items[0].evidence[0].origin.line;
    assert_int_equal(trial_diff(trial, before, trial_replace(trial, clean, "\n", "\r\r\n"))
                         ->main->findings.items[0]
                         .evidence[0]
                         .origin.line,
                     line);
    assert_int_equal(trial_diff(trial, before, trial_replace(trial, clean, "\n", "\r"))
                         ->main->findings.items[0]
                         .evidence[0]
                         .origin.line,
                     line);
}

static void garbage_in_names_stays_text(void **state)
{
    struct trial *trial = *state;
    set_scene(trial);
    char *name = trial->model.nodes.items[model_find(&trial->model, "host1")].name;
    snprintf(name, 64, "host1 caf\xe9\x01\033");
    for (enum layout layout = 0; layout < LAYOUT_COUNT; layout++) {
        const struct fabric *fabric = trial_fabric(trial, trial_print(trial, layout));
        assert_true(fabric_is_fully_seen(fabric));
        assert_string_equal(fabric_node(fabric, trial_port(trial, "host1")->node)->name,
                            "host1 caf\xef\xbf\xbd");
    }
    /* The text tools print blanks for what the cache keeps. */
    struct span cache = trial_print(trial, LAYOUT_CACHE);
    snprintf(name, 64, "host1 caf    ");
    assert_int_equal(
        trial_diff(trial, cache, trial_print(trial, LAYOUT_PORTS))->main->findings.count, 0);
}

static void one_log_holds_several_commands(void **state)
{
    struct trial *trial = *state;
    struct span before = set_scene(trial);
    for (int has_prompts = 0; has_prompts < 2; has_prompts++) {
        struct span log = span_of("");
        for (enum layout layout = 0; layout < LAYOUT_CACHE; layout++)
            log = trial_join(trial, log, has_prompts ? "[root@ufm01 ~]# next\n" : "",
                             trial_print(trial, layout));
        check_like_clean(trial, before, log);
        assert_int_equal(trial->inputs[AFTER].capture.sources.items[0].formats.count, LAYOUT_CACHE);
        assert_int_equal(trial->inputs[AFTER].runs.count, 1);
    }
}

static void unread_lines_are_counted_and_placed(void **state)
{
    struct trial *trial = *state;
    struct span before = set_scene(trial);
    trial_diff(trial, before,
               trial_join(trial, span_of("Hi,\n\nsee below\n"),
                          trial_print(trial, LAYOUT_PORTS).start, span_of("Regards\nIT\n")));
    assert_string_equal(trial_findings(trial), lost_uplink);
    assert_contains(
        trial->assessment.notes.items[0],
        "4 lines not understood: line 1 (of no known format), line 3 (of no known format), line ");
}

static void masked_guids_never_merge_nodes(void **state)
{
    struct trial *trial = *state;
    model_fat_tree(&trial->model, 2, 2, 2, 2);
    trial->model.nodes.items[model_find(&trial->model, "host1")].guid = 0x2c90377777700;
    trial->model.nodes.items[model_find(&trial->model, "leaf2")].guid = 0x2c90377777710;
    for (enum layout layout = 0; layout < LAYOUT_CACHE; layout++) {
        struct span clean = trial_print(trial, layout);
        const struct assessment *assessment =
            trial_diff(trial, clean, trial_replace(trial, clean, "777777", "xxxxxx"));
        assert_int_equal(assessment->verdict, VERDICT_INCONCLUSIVE);
        assert_int_equal(trial_count(trial, CLASS_LINK_UNOBSERVED) +
                             trial_count(trial, CLASS_NODE_UNOBSERVED),
                         assessment->main->findings.count);
        assert_contains(trial_report(trial, report_text), "masked");

        assert_null(trial_show(trial, trial_replace(trial, clean, "2c903", "2xxxx")));
        assert_contains(trial->inputs[0].capture.skipped.items[0].reason, "GUIDs are masked");
    }
}

static void edited_lids_are_unknown(void **state)
{
    struct trial *trial = *state;
    struct span before = set_scene(trial);
    check_like_clean(
        trial, before,
        trial_replace(trial, trial_print(trial, LAYOUT_IBNETDISCOVER), "lid 2 ", "lid -1 "));
    assert_int_equal(trial_count(trial, CLASS_LID_CHANGED), 0);
}

static void a_saved_diff_is_no_snapshot(void **state)
{
    static const char *const files[] = {"formats/saved-diff-ibnetdiscover.txt",
                                        "formats/saved-diff-iblinkinfo.txt"};
    struct trial *trial = *state;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_null(trial_show(trial, trial_fixture(trial, files[i])));
        assert_contains(trial->inputs[0].capture.limits.items[0].cause, "the output of --diff");
        struct span log = trial_join(trial, trial_fixture(trial, "formats/ibnetdiscover.txt"),
                                     "[root@ufm01 ~]# next\n", trial_fixture(trial, files[i]));
        assert_int_equal(trial_fabric(trial, log)->counts.links, 6);
        assert_int_equal(trial->inputs[0].observations.scans.count, 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TRIAL_TEST(replacements_change_nothing),
        TRIAL_TEST(banners_and_prompts_change_nothing),
        TRIAL_TEST(utf16_is_read_by_its_mark),
        TRIAL_TEST(line_numbers_survive_sanitizing),
        TRIAL_TEST(garbage_in_names_stays_text),
        TRIAL_TEST(one_log_holds_several_commands),
        TRIAL_TEST(unread_lines_are_counted_and_placed),
        TRIAL_TEST(masked_guids_never_merge_nodes),
        TRIAL_TEST(edited_lids_are_unknown),
        TRIAL_TEST(a_saved_diff_is_no_snapshot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
