/* Several captures in one archive, and sources that contradict each other. */
#include "tests/support/trial.h"

enum { MONDAY = 1773038400 /* the time in the model's headers */, FRIDAY = MONDAY - 3 * 86400 };

static const char lost_uplink[] = "link-lost leaf1/33 spine1/1\n";

/* One fabric in every layout: healthy, and with an uplink pulled. */
struct prints {
    struct span healthy[LAYOUT_COUNT], faulty[LAYOUT_COUNT];
};

static struct prints set_scene(struct trial *trial)
{
    struct prints prints;
    uint32_t leaf = 3;
    model_fat_tree(&trial->model, 2, 2, 2, 2);
    for (enum layout layout = 0; layout < LAYOUT_COUNT; layout++) {
        model_unlink(&trial->model, leaf, 33);
        prints.faulty[layout] = trial_print(trial, layout);
        model_link(&trial->model, leaf, 33, 1, 1);
        prints.healthy[layout] = trial_print(trial, layout);
    }
    return prints;
}

static struct span on_friday(struct trial *trial, struct span text)
{
    return span_find(text, "Mar  9") ? trial_replace(trial, text, "Mon Mar  9", "Fri Mar  6")
                                     : trial_replace(trial, text, "2026-03-09", "2026-03-06");
}

#define TAR(trial, ...)                                                                            \
    trial_tar(trial, (struct test_member[]){__VA_ARGS__},                                          \
              sizeof((struct test_member[]){__VA_ARGS__}) / sizeof(struct test_member))

static void stale_files_are_another_run(void **state)
{
    struct trial *trial = *state;
    struct prints prints = set_scene(trial);
    struct span after =
        TAR(trial,
            {"ibdiagnet2/a", on_friday(trial, prints.healthy[LAYOUT_IBDIAGNET_IBLINKINFO]), MONDAY},
            {"ibdiagnet2/b", prints.faulty[LAYOUT_IBDIAGNET_IBNETDISCOVER], MONDAY},
            {"ports", prints.faulty[LAYOUT_PORTS], MONDAY + 600});
    const struct assessment *assessment = trial_diff(trial, prints.healthy[LAYOUT_CACHE], after);
    assert_string_equal(trial_findings(trial), lost_uplink);
    assert_int_equal(assessment->main->snapshots[AFTER]->run->scans.count, 2);
    assert_contains(assessment->notes.items[0],
                    "2 runs to choose from; used run 2: 2026-03-09 06:40 UTC");
}

static void before_and_after_in_one_archive(void **state)
{
    struct trial *trial = *state;
    struct prints prints = set_scene(trial);
    /* Copying has given all files one time, so only their content pairs them. */
    trial_diff_within(trial,
                      TAR(trial, {"x/1", prints.faulty[LAYOUT_IBLINKINFO], MONDAY},
                          {"x/2", prints.healthy[LAYOUT_IBLINKINFO], MONDAY},
                          {"y/1", on_friday(trial, prints.healthy[LAYOUT_IBNETDISCOVER]), MONDAY},
                          {"y/2", prints.faulty[LAYOUT_IBNETDISCOVER], MONDAY}));
    assert_string_equal(trial_findings(trial), lost_uplink);
    assert_int_equal(trial->result->findings.items[0].basis, BASIS_OBSERVED);
}

static void rival_scans_need_an_order(void **state)
{
    struct trial *trial = *state;
    struct prints prints = set_scene(trial);
    struct span pre = prints.healthy[LAYOUT_PORTS];
    struct span post = prints.faulty[LAYOUT_PORTS];
    trial_diff_within(trial,
                      TAR(trial, {"post.ports", post, MONDAY + 60}, {"pre.ports", pre, MONDAY}));
    assert_string_equal(trial_findings(trial), lost_uplink);
    trial_diff_within(trial, trial_join(trial, pre, "", post));
    assert_string_equal(trial_findings(trial), lost_uplink);

    struct span tied = TAR(trial, {"post.ports", post, MONDAY}, {"pre.ports", pre, MONDAY});
    assert_null(trial_diff_within(trial, tied));
    assert_contains(trial->error, "cannot be told");
    assert_contains(trial->error, "pre.ports");
    assert_null(trial_diff(trial, pre, tied));
    assert_null(trial_diff_within(trial, pre));
    assert_contains(trial->error, "only one run");
}

static void a_local_clock_does_not_split_a_run(void **state)
{
    struct trial *trial = *state;
    struct prints prints = set_scene(trial);
    struct span tokyo =
        trial_replace(trial, prints.healthy[LAYOUT_IBNETDISCOVER], "06:40", "15:40");
    trial_show(trial, TAR(trial, {"a", tokyo, MONDAY},
                          {"b", prints.healthy[LAYOUT_IBLINKINFO], MONDAY + 5},
                          {"c", prints.healthy[LAYOUT_IBDIAGNET_IBNETDISCOVER], MONDAY + 60}));
    assert_int_equal(trial->inputs[0].runs.count, 1);
    assert_int_equal(trial->result->snapshots[BEFORE]->time.utc, MONDAY * SECOND);
}

static void the_same_subnet_is_paired(void **state)
{
    struct trial *trial = *state;
    struct prints prints = set_scene(trial);
    model_release(&trial->model);
    model_fat_tree(&trial->model, 2, 4, 8, 1);
    struct span storage =
        trial_replace(trial, trial_print(trial, LAYOUT_IBLINKINFO), "0x0002c9", "0x0003c9");
    struct span sosreport =
        TAR(trial, {"sos_commands/infiniband/iblinkinfo_-C_mlx5_0_-P_1", storage, MONDAY},
            {"sos_commands/infiniband/iblinkinfo_-C_mlx5_1_-P_1", prints.faulty[LAYOUT_IBLINKINFO],
             MONDAY},
            {"sos_commands/infiniband/iblinkinfo_-C_mlx5_2_-P_1", prints.faulty[LAYOUT_IBLINKINFO],
             MONDAY});
    trial_diff(trial, prints.healthy[LAYOUT_PORTS], sosreport);
    assert_string_equal(trial_findings(trial), lost_uplink);
    assert_int_equal(trial->inputs[AFTER].runs.count, 2);

    /* The larger subnet is unchanged, which must not make the capture clean. */
    const struct assessment *assessment = trial_diff(
        trial, TAR(trial, {"a", storage, FRIDAY}, {"b", prints.healthy[LAYOUT_IBLINKINFO], FRIDAY}),
        sosreport);
    assert_int_equal(assessment->verdict, VERDICT_FAULTS);
    assert_int_equal(assessment->results.count, 2);
    assert_int_equal(trial_diff(trial, sosreport, sosreport)->verdict, VERDICT_CLEAN);
}

static void a_whole_run_goes_before_a_newer_partial_one(void **state)
{
    struct trial *trial = *state;
    struct prints prints = set_scene(trial);
    struct span cut = prints.faulty[LAYOUT_IBLINKINFO_LINE];
    cut.end -= 500;
    const struct assessment *assessment =
        trial_diff(trial, prints.healthy[LAYOUT_CACHE],
                   TAR(trial, {"old", prints.healthy[LAYOUT_PORTS], FRIDAY}, {"new", cut, MONDAY}));
    assert_true(assessment->main->snapshots[AFTER]->run->is_whole);
    assert_contains(assessment->notes.items[0], "A newer run is partial");
}

static void a_newer_partial_run_forbids_clean(void **state)
{
    static const enum layout layouts[] = {LAYOUT_IBLINKINFO, LAYOUT_IBLINKINFO_LINE, LAYOUT_PORTS,
                                          LAYOUT_IBNETDISCOVER};
    struct trial *trial = *state;
    struct prints prints = set_scene(trial);
    for (size_t i = 0; i < 2 * COUNT_OF(layouts); i++) {
        bool is_faulty = i % 2;
        struct span cut = (is_faulty ? prints.faulty : prints.healthy)[layouts[i / 2]];
        cut.end -= layouts[i / 2] == LAYOUT_IBNETDISCOVER ? 100 : 500;
        const struct assessment *assessment = trial_diff(
            trial, prints.healthy[LAYOUT_CACHE],
            TAR(trial, {"old", prints.healthy[LAYOUT_PORTS], FRIDAY}, {"new", cut, MONDAY}));
        assert_int_equal(assessment->verdict, VERDICT_INCONCLUSIVE);
    }
}

static void a_newer_partial_run_with_timeouts_forbids_clean(void **state)
{
    struct trial *trial = *state;
    struct prints prints = set_scene(trial);
    struct span cut = prints.healthy[LAYOUT_IBLINKINFO];
    cut.end -= 500;
    const char *noisy = arena_format(&trial->arena,
                                     "umad (DR path slid 0; dlid 0; 0,1,9,9,2 Attr 0x11:0) bad "
                                     "status 110; Connection timed out\n%.*s",
                                     (int)span_length(cut), cut.start);
    const struct assessment *assessment = trial_diff(
        trial, prints.healthy[LAYOUT_CACHE],
        TAR(trial, {"old", prints.healthy[LAYOUT_PORTS], FRIDAY}, {"new", span_of(noisy), MONDAY}));
    assert_int_equal(assessment->verdict, VERDICT_INCONCLUSIVE);
}

static void sources_of_a_run_fill_each_others_gaps(void **state)
{
    struct trial *trial = *state;
    struct prints prints = set_scene(trial);
    struct span cut = prints.faulty[LAYOUT_IBLINKINFO_LINE];
    cut.end -= 500;
    const struct assessment *assessment = trial_diff(
        trial, prints.healthy[LAYOUT_CACHE],
        TAR(trial, {"a", prints.faulty[LAYOUT_IBNETDISCOVER], MONDAY}, {"b", cut, MONDAY}));
    assert_string_equal(trial_findings(trial), lost_uplink);
    assert_int_equal(assessment->main->findings.items[0].basis, BASIS_OBSERVED);
    assert_false(fabric_is_partial(result_fabric(assessment->main, AFTER)));
}

static void a_disputed_link_is_neither_lost_nor_clean(void **state)
{
    struct trial *trial = *state;
    struct prints prints = set_scene(trial);
    for (enum layout layout = 0; layout < LAYOUT_CACHE; layout++) {
        struct span mixed = TAR(trial, {"a", prints.faulty[layout], MONDAY},
                                {"b", prints.healthy[LAYOUT_CACHE], MONDAY});
        const struct assessment *assessment =
            trial_diff(trial, prints.healthy[LAYOUT_PORTS], mixed);
        assert_string_equal(trial_findings(trial), "source-conflict leaf1/33 spine1/1\n");
        assert_int_equal(assessment->verdict, VERDICT_INCONCLUSIVE);
        assert_int_not_equal(assessment->main->findings.items[0].evidence[0].origin.source,
                             assessment->main->findings.items[0].evidence[1].origin.source);
        assert_int_equal(trial_diff(trial, mixed, prints.faulty[LAYOUT_PORTS])->verdict,
                         VERDICT_INCONCLUSIVE);
    }
}

static void the_ends_of_a_link_can_disagree(void **state)
{
    struct trial *trial = *state;
    struct span whole = trial_fixture(trial, "formats/ibnetdiscover.txt");
    struct span narrow_at_one_end =
        trial_replace(trial, whole, "\"router01\" lid 4 4x", "\"router01\" lid 4 1x");
    const struct assessment *assessment = trial_diff(trial, whole, narrow_at_one_end);
    assert_string_equal(trial_findings(trial), "source-conflict leaf01/3 router01\n");
    assert_int_equal(assessment->main->findings.items[0].severity, SEVERITY_UNKNOWN);
    assert_int_equal(assessment->main->findings.items[0].evidence_count, 2);
    assert_int_equal(trial_diff(trial, narrow_at_one_end, narrow_at_one_end)->verdict,
                     VERDICT_CLEAN);

    trial_diff(trial, whole, trial_replace(trial, whole, "[3]\t\"R-", "# [3]\t\"R-"));
    assert_string_equal(trial_findings(trial), "source-conflict leaf01/3 router01\n");
    assert_int_equal(trial->assessment.verdict, VERDICT_INCONCLUSIVE);
}

static void what_a_format_cannot_express_is_no_change(void **state)
{
    struct trial *trial = *state;
    set_scene(trial);
    struct model *model = &trial->model;
    uint32_t host = model_find(model, "host1");
    model_set_rate(model, host, 1, (struct rate){4, SPEED_FDR10});
    snprintf(model->nodes.items[host].name, 65, "host1 %058d", 7);
    struct span cache = trial_print(trial, LAYOUT_CACHE);
    struct span exact = trial_print(trial, LAYOUT_IBLINKINFO);
    model->nodes.items[host].name[63] = '\0';
    struct span old_tool =
        trial_replace(trial, trial_print(trial, LAYOUT_IBNETDISCOVER), "4xHDR", "4x???");
    /* --node-name-map renames a node everywhere but in its own Ca line. */
    struct span mapped = trial_replace(trial, old_tool, "\"host2 mlx5_0\" lid", "\"rack 7\" lid");
    struct span older_tool = trial_replace(
        trial, trial_replace(trial, trial_print(trial, LAYOUT_PORTS), "4x HDR", "4x QDR"), "FDR10",
        "QDR");
    struct span all = TAR(trial, {"a", cache, MONDAY}, {"b", exact, MONDAY}, {"c", mapped, MONDAY},
                          {"d", older_tool, MONDAY});
    struct span captures[] = {cache, exact, old_tool, mapped, all};
    for (size_t i = 0; i < COUNT_OF(captures) * COUNT_OF(captures); i++) {
        trial_diff(trial, captures[i / COUNT_OF(captures)], captures[i % COUNT_OF(captures)]);
        assert_string_equal(trial_findings(trial), "");
    }
    /* Alone, a tool that prints QDR for all that is faster cannot be told from a slow fabric. */
    model_set_rate(model, host, 1, (struct rate){4, SPEED_HDR});
    assert_int_equal(trial_diff(trial, trial_print(trial, LAYOUT_PORTS), older_tool)->verdict,
                     VERDICT_INCONCLUSIVE);
    assert_int_equal(trial_count(trial, CLASS_LINK_DEGRADED), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TRIAL_TEST(stale_files_are_another_run),
        TRIAL_TEST(before_and_after_in_one_archive),
        TRIAL_TEST(rival_scans_need_an_order),
        TRIAL_TEST(a_local_clock_does_not_split_a_run),
        TRIAL_TEST(the_same_subnet_is_paired),
        TRIAL_TEST(a_whole_run_goes_before_a_newer_partial_one),
        TRIAL_TEST(a_newer_partial_run_forbids_clean),
        TRIAL_TEST(a_newer_partial_run_with_timeouts_forbids_clean),
        TRIAL_TEST(sources_of_a_run_fill_each_others_gaps),
        TRIAL_TEST(a_disputed_link_is_neither_lost_nor_clean),
        TRIAL_TEST(the_ends_of_a_link_can_disagree),
        TRIAL_TEST(what_a_format_cannot_express_is_no_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
