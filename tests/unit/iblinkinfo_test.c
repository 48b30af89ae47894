/* iblinkinfo in all its layouts, its peers, and ibdiagnet's labels. */
#include "tests/support/trial.h"

static void reads_every_spelling_of_a_row(void **state)
{
    static const struct {
        const char *middle, *link;
        enum logical_state logical;
    } cases[] = {
        {"==( 4X 10.0 Gbps (FDR10) Active/  LinkUp)==>", "4x FDR10", LOGICAL_ACTIVE},
        {"==( 12X 2.5 Gbps Initialize/  LinkUp) (HOQ:0 VL_Stall:7)==>", "12x SDR",
         LOGICAL_INITIALIZE},
        {"==( 1X 212.5 Gbps  Armed/  LinkUp)==>", "1x XDR", LOGICAL_ARMED},
        {"==( 4X undefined (8) Active/  LinkUp)==>", "4x", LOGICAL_ACTIVE},
        {"==( undefined (16) 14.0625 Gbps Active/  LinkUp)==>", "FDR", LOGICAL_ACTIVE},
    };
    struct trial *trial = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text = arena_format(
            &trial->arena,
            "Switch 0x0002c90300bb0100 sw: a:\n 2 1[ 9] %s 7 1[  ] \"host\" (Could be 4X)\n"
            " 2 2[  ] ==( 4X 2.5 Gbps   Down/Disabled)==>   [  ] \"\" ( )\n"
            "CA: host:\n 0x0002c90300aa0011 7 1[  ] %s 2 1[ 9] \"sw: a\" ( )\n",
            cases[i].middle, cases[i].middle);
        assert_string_equal(trial_links(trial, trial_fabric(trial, span_of(text))),
                            arena_format(&trial->arena, "host sw:/1 %s\n", cases[i].link));
        assert_int_equal(trial_port(trial, "host")->logical, cases[i].logical);
        assert_int_equal(trial_port(trial, "sw:/2")->physical, PHYSICAL_DISABLED);
        assert_int_equal(trial_port(trial, "sw:/2")->rate.width, 0);
    }
}

static void names_settle_peers_where_lids_cannot(void **state)
{
    struct trial *trial = *state;
    const char *links =
        trial_links(trial, trial_fabric(trial, trial_fixture(trial, "formats/iblinkinfo.txt")));
    assert_string_equal(
        trial_links(trial,
                    trial_fabric(trial, trial_fixture(trial, "formats/iblinkinfo-no-lids.txt"))),
        links);

    model_fat_tree(&trial->model, 2, 2, 2, 2);
    struct span before = trial_print(trial, LAYOUT_IBNETDISCOVER);
    trial->model.nodes.items[model_find(&trial->model, "host1")].lid =
        trial->model.nodes.items[model_find(&trial->model, "host3")].lid;
    trial_diff(trial, before, trial_print(trial, LAYOUT_IBLINKINFO));
    assert_int_equal(trial->result->snapshots[AFTER]->fabric.counts.links,
                     trial->result->snapshots[BEFORE]->fabric.counts.links);
    assert_int_equal(trial_count(trial, CLASS_LINK_MOVED), 0);
}

static void look_alikes_without_lids_stay_unknown(void **state)
{
    struct trial *trial = *state;
    model_fat_tree(&trial->model, 1, 2, 2, 1);
    ARRAY_EACH (struct model_node, node, trial->model.nodes) {
        snprintf(node->name, sizeof node->name, "%s Mellanox Technologies",
                 node->kind == KIND_SWITCH ? "Quantum" : "ConnectX");
        node->lid = 0;
    }
    const struct assessment *assessment =
        trial_diff(trial, trial_print(trial, LAYOUT_CACHE), trial_print(trial, LAYOUT_IBLINKINFO));
    assert_int_equal(trial_count(trial, CLASS_LINK_UNOBSERVED), 4);
    assert_int_equal(assessment->main->findings.count, 4);
    assert_int_equal(assessment->verdict, VERDICT_INCONCLUSIVE);
}

static void rows_under_a_lost_header_belong_to_nobody(void **state)
{
    struct trial *trial = *state;
    model_fat_tree(&trial->model, 2, 2, 2, 1);
    struct span whole = trial_print(trial, LAYOUT_IBLINKINFO);
    const char *header =
        arena_format(&trial->arena, "Switch: " GUID_FORMAT " MF0;leaf1:MQM9700/U1:\n",
                     model_port_guid(&trial->model, model_find(&trial->model, "leaf1"), 0));
    const struct assessment *assessment =
        trial_diff(trial, whole, trial_replace(trial, whole, header, ""));
    assert_int_equal(assessment->verdict, VERDICT_INCONCLUSIVE);
    assert_int_equal(trial_count(trial, CLASS_LINK_UNOBSERVED) +
                         trial_count(trial, CLASS_NODE_UNOBSERVED),
                     assessment->main->findings.count);
}

static void the_line_layout_borrows_node_types(void **state)
{
    struct trial *trial = *state;
    struct span line = trial_fixture(trial, "formats/iblinkinfo-l.txt");
    assert_int_equal(trial_fabric(trial, line)->counts.switches, 2);
    assert_int_equal(trial_fabric(trial, line)->counts.routers, 0);
    assert_int_equal(
        result_fabric(
            trial_diff(trial, trial_fixture(trial, "formats/ibnetdiscover.txt"), line)->main, AFTER)
            ->counts.routers,
        1);
}

static void labels_of_a_quantum_2_are_numbers(void **state)
{
    struct trial *trial = *state;
    model_fat_tree(&trial->model, 1, 1, 1, 1);
    trial_fabric(trial, trial_print(trial, LAYOUT_IBDIAGNET_IBLINKINFO));
    assert_string_equal(trial_port(trial, "leaf1/33")->label, "1/17/1");
    assert_int_equal(trial_port(trial, "host1")->number, PORT_NUMBER_UNKNOWN);
    assert_string_equal(time_rfc3339(&trial->arena, trial->result->snapshots[BEFORE]->time.utc),
                        "2026-03-09T06:40:00Z");
    assert_string_equal(trial->inputs[0].capture.sources.items[0].formats.items[0],
                        "ibdiagnet-iblinkinfo");
}

static void other_labels_are_looked_up_or_unobserved(void **state)
{
    struct trial *trial = *state;
    model_fat_tree(&trial->model, 1, 2, 2, 2);
    struct span labelled =
        trial_replace(trial, trial_print(trial, LAYOUT_IBDIAGNET_IBLINKINFO), " 1/", " sw");
    struct span both =
        trial_replace(trial, trial_print(trial, LAYOUT_IBDIAGNET_IBNETDISCOVER), "(1/", "(sw");
    assert_int_equal(trial_diff(trial, both, labelled)->verdict, VERDICT_CLEAN);
    assert_int_equal(trial_diff(trial, labelled, labelled)->verdict, VERDICT_CLEAN);

    struct span sides[] = {trial_print(trial, LAYOUT_IBNETDISCOVER), labelled};
    for (int first = 0; first < 2; first++) {
        const struct assessment *assessment = trial_diff(trial, sides[first], sides[!first]);
        assert_int_equal(assessment->verdict, VERDICT_INCONCLUSIVE);
        assert_int_equal(trial_count(trial, CLASS_LINK_UNOBSERVED),
                         assessment->main->findings.count);
    }

    model_unlink(&trial->model, model_find(&trial->model, "leaf1"), 33);
    trial_diff(trial, labelled,
               trial_replace(trial, trial_print(trial, LAYOUT_IBDIAGNET_IBLINKINFO), " 1/", " sw"));
    assert_string_equal(trial_findings(trial), "link-lost leaf1/sw17/1 spine1/sw1/1\n");
}

static void a_split_switch_is_not_guessed_at(void **state)
{
    struct trial *trial = *state;
    model_fat_tree(&trial->model, 1, 1, 2, 1);
    trial_fabric(trial, trial_replace(trial, trial_print(trial, LAYOUT_IBDIAGNET_IBLINKINFO),
                                      "1/9/1[", "1/9/1/1["));
    assert_int_equal(trial_port(trial, "leaf1/1/17/1")->number, PORT_NUMBER_UNKNOWN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TRIAL_TEST(reads_every_spelling_of_a_row),
        TRIAL_TEST(names_settle_peers_where_lids_cannot),
        TRIAL_TEST(look_alikes_without_lids_stay_unknown),
        TRIAL_TEST(rows_under_a_lost_header_belong_to_nobody),
        TRIAL_TEST(the_line_layout_borrows_node_types),
        TRIAL_TEST(labels_of_a_quantum_2_are_numbers),
        TRIAL_TEST(other_labels_are_looked_up_or_unobserved),
        TRIAL_TEST(a_split_switch_is_not_guessed_at),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
