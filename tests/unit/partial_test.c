/* A gap is never a fault, and never clean. */
#include "tests/support/trial.h"

static uint32_t count_claims(const struct trial *trial)
{
    return trial->result->findings.count - trial_count(trial, CLASS_LINK_UNOBSERVED) -
           trial_count(trial, CLASS_NODE_UNOBSERVED);
}

static void check_every_cut(struct trial *trial, struct span whole, size_t step)
{
    for (size_t size = 0; size < span_length(whole); size += step) {
        struct span sides[] = {whole, {whole.start, whole.start + size}};
        for (int cut_side = 0; cut_side < 2; cut_side++) {
            const struct assessment *assessment =
                trial_diff(trial, sides[!cut_side], sides[cut_side]);
            if (!assessment)
                continue;
            /* A link that waits in AFTER is a fault whatever BEFORE has lost of its text. */
            if (count_claims(trial) >
                (cut_side == 0 ? trial_count(trial, CLASS_PORT_NOT_ACTIVE) : 0))
                fail_msg("cut at byte %zu of side %d: %s", size, cut_side, trial_findings(trial));
            if (assessment->verdict == VERDICT_CLEAN)
                assert_int_equal(result_fabric(assessment->main, BEFORE)->counts.links,
                                 result_fabric(assessment->main, AFTER)->counts.links);
        }
    }
}

static void real_files_cut_at_every_byte(void **state)
{
    static const char *const files[] = {"ibnetdiscover.txt",     "ibnetdiscover-gfm.txt",
                                        "ibnetdiscover-p.txt",   "ibnetdiscover.cache",
                                        "iblinkinfo.txt",        "iblinkinfo-l.txt",
                                        "iblinkinfo-no-lids.txt"};
    struct trial *trial = *state;
    for (size_t i = 0; i < COUNT_OF(files); i++)
        check_every_cut(
            trial, trial_fixture(trial, arena_format(&trial->arena, "formats/%s", files[i])), 1);
}

static void shuffled_files_and_archives_cut_anywhere(void **state)
{
    struct trial *trial = *state;
    model_fat_tree(&trial->model, 1, 2, 2, 2);
    model_set_rate(&trial->model, 0, 1, (struct rate){4, SPEED_FDR10});
    for (trial->model.record_order = 0; trial->model.record_order < 3;
         trial->model.record_order++) {
        for (enum layout layout = 0; layout < LAYOUT_COUNT; layout++) {
            struct span whole = trial_print(trial, layout);
            check_every_cut(trial, whole, span_length(whole) / 150 + 1);
        }
    }
    check_every_cut(trial, trial_fixture(trial, "cases/lid-churn/after.tar.gz"), 7);
}

static void a_cut_scan_still_proves_what_it_saw(void **state)
{
    struct trial *trial = *state;
    model_fat_tree(&trial->model, 2, 2, 2, 2);
    struct span before = trial_print(trial, LAYOUT_IBNETDISCOVER);
    model_power_off(&trial->model, model_find(&trial->model, "host1"));
    model_power_off(&trial->model, model_find(&trial->model, "leaf2"));
    struct span after = trial_print(trial, LAYOUT_IBLINKINFO_LINE);
    after.end -= 300;
    assert_int_equal(trial_diff(trial, before, after)->verdict, VERDICT_FAULTS);
    assert_int_equal(trial_count(trial, CLASS_LINK_LOST), 5);
    /* Every port that faced host1 is seen; the hosts that faced leaf2 are not. */
    assert_contains(trial_findings(trial), "node-missing host1\n");
    assert_contains(trial_findings(trial), "node-unobserved leaf2\n");
    assert_contains(trial->assessment.notes.items[0], "Ask for the whole output");
}

static void filtered_scans_are_partial(void **state)
{
    static const char *const files[] = {"formats/iblinkinfo-d.txt",
                                        "formats/iblinkinfo-one-switch.txt",
                                        "formats/iblinkinfo-switches-only.txt"};
    struct trial *trial = *state;
    struct span whole = trial_fixture(trial, "formats/ibnetdiscover.txt");
    for (size_t i = 0; i < 2 * COUNT_OF(files); i++) {
        struct span sides[] = {whole, trial_fixture(trial, files[i / 2])};
        assert_int_equal(trial_diff(trial, sides[i % 2], sides[!(i % 2)])->verdict,
                         VERDICT_INCONCLUSIVE);
        assert_int_equal(count_claims(trial), 0);
    }
    struct span down = trial_replace(trial, trial_fixture(trial, files[0]), "2    4[", "2    3[");
    assert_int_equal(trial_diff(trial, whole, down)->verdict, VERDICT_FAULTS);
    assert_contains(trial_findings(trial), "link-lost leaf01/3 router01\n");

    trial_diff(trial, whole,
               trial_replace(trial, trial_fixture(trial, files[2]), "1[  ] ==( 4X        53",
                             "1[  ] ==( 1X        53"));
    assert_contains(trial_findings(trial), "link-degraded admin leaf01/1\n");
}

static void a_silent_peer_is_no_pulled_cable(void **state)
{
    static const char *const files[] = {"formats/silent-ibnetdiscover.txt",
                                        "formats/silent-ibnetdiscover-p.txt",
                                        "formats/silent-iblinkinfo.txt"};
    struct trial *trial = *state;
    struct span whole = trial_fixture(trial, "formats/ibnetdiscover.txt");
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        struct span silent = trial_fixture(trial, files[i]);
        assert_int_equal(trial_diff(trial, whole, silent)->verdict, VERDICT_INCONCLUSIVE);
        assert_int_equal(count_claims(trial), 0);
        assert_int_equal(trial_port(trial, "leaf01/2")->presence, PORT_SILENT);
        assert_int_equal(trial->assessment.incidents.count, 1);
        assert_contains(trial->assessment.summary, "has a link but does not answer");
        assert_int_equal(trial_diff(trial, silent, whole)->verdict, VERDICT_INCONCLUSIVE);
        assert_int_equal(count_claims(trial), 0);
    }
}

static void timeouts_are_followed_wherever_they_were_saved(void **state)
{
    static const struct {
        const char *message;
        enum verdict verdict;
    } cases[] = {
        {"src/query_smp.c:195; umad (DR path slid 0; dlid 0; 0,1,1,2 Attr 0x11:0) bad status 110; "
         "Connection timed out\n",
         VERDICT_INCONCLUSIVE},
        {"ibwarn: [2833] mad_rpc: _do_madrpc failed; dport (DR path slid 0; dlid 0; 0,1,1,2)\n",
         VERDICT_INCONCLUSIVE},
        {"umad (DR path slid 0; dlid 0; 0,1,1 Attr 0x15:2) bad status 110; Connection timed out\n",
         VERDICT_INCONCLUSIVE},
        {"umad (DR path slid 0; dlid 0; 0,1,9,9,2 Attr 0x11:0) bad status 110; Connection timed "
         "out\n",
         VERDICT_INCONCLUSIVE},
        {"umad (DR path slid 0; dlid 0; 0,1,1,7 Attr 0x11:0) bad status 110; Connection timed "
         "out\n",
         VERDICT_FAULTS},
        {"umad (DR path slid 0; dlid 0; 0,1,1 Attr 0xff90:2) bad status 12; Unknown error\n",
         VERDICT_FAULTS},
    };
    struct trial *trial = *state;
    model_fat_tree(&trial->model, 1, 2, 2, 1);
    struct span before = trial_print(trial, LAYOUT_IBNETDISCOVER);
    model_power_off(&trial->model, model_find(&trial->model, "host2"));
    struct span after = trial_print(trial, LAYOUT_IBNETDISCOVER);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct span message = span_of(cases[i].message);
        struct test_member apart[] = {{"scan.err", message, 0}, {"scan.out", after, 0}};
        assert_int_equal(trial_diff(trial, before, trial_join(trial, message, "", after))->verdict,
                         cases[i].verdict);
        assert_int_equal(trial_diff(trial, before, trial_join(trial, after, "", message))->verdict,
                         cases[i].verdict);
        assert_int_equal(trial_diff(trial, before, trial_tar(trial, apart, 2))->verdict,
                         cases[i].verdict);
    }
    assert_int_equal(
        trial_diff(
            trial, after,
            trial_join(trial, span_of("ibwarn: [1] mad_rpc: _do_madrpc failed\n"), "", after))
            ->verdict,
        VERDICT_INCONCLUSIVE);
}

static void a_damaged_line_proves_no_absence(void **state)
{
    struct trial *trial = *state;
    model_fat_tree(&trial->model, 1, 1, 2, 2);
    struct span whole = trial_print(trial, LAYOUT_IBNETDISCOVER);
    struct span damaged = trial_replace(
        trial, trial_replace(trial, whole, "[33]\t\"S-", "[33]\t\"?"), "[33]\t\t#", "[3\t\t#");
    assert_int_equal(trial_diff(trial, whole, damaged)->verdict, VERDICT_INCONCLUSIVE);
    assert_string_equal(trial_findings(trial), "link-unobserved leaf1/33 spine1/1\n");
}

static void ibdiagnet_needs_its_closing_line(void **state)
{
    struct trial *trial = *state;
    model_fat_tree(&trial->model, 1, 1, 1, 1);
    struct span whole = trial_print(trial, LAYOUT_IBDIAGNET_IBNETDISCOVER);
    struct span unclosed = {whole.start, span_find(whole, "# File closed")};
    assert_contains(trial_fabric(trial, unclosed)->limits.items[0].cause, "closing line");
    assert_false(fabric_is_partial(trial_fabric(
        trial, trial_replace(trial, unclosed, "# File created at", "# Running command"))));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TRIAL_TEST(real_files_cut_at_every_byte),
        TRIAL_TEST(shuffled_files_and_archives_cut_anywhere),
        TRIAL_TEST(a_cut_scan_still_proves_what_it_saw),
        TRIAL_TEST(filtered_scans_are_partial),
        TRIAL_TEST(a_silent_peer_is_no_pulled_cable),
        TRIAL_TEST(timeouts_are_followed_wherever_they_were_saved),
        TRIAL_TEST(a_damaged_line_proves_no_absence),
        TRIAL_TEST(ibdiagnet_needs_its_closing_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
