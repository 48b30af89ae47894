/* Each finding class of the diff, and the incident that it joins. */
#include "tests/support/trial.h"

struct scene {
    struct trial *trial;
    struct model *model;
    struct span before;
    uint32_t leaf1, leaf2, spine2, host1, host2;
};

/* Two spines and three leaves, each leaf with three hosts and four uplinks. */
static struct scene set_scene(void **state)
{
    struct trial *trial = *state;
    struct model *model = &trial->model;
    model_fat_tree(model, 2, 3, 3, 2);
    return (struct scene){trial,
                          model,
                          trial_print(trial, LAYOUT_IBNETDISCOVER),
                          model_find(model, "leaf1"),
                          model_find(model, "leaf2"),
                          model_find(model, "spine2"),
                          model_find(model, "host1"),
                          model_find(model, "host2")};
}

static void take_before(struct scene *scene, enum layout layout)
{
    scene->before = trial_print(scene->trial, layout);
}

static const char *diff_as(const struct scene *scene, enum layout layout)
{
    trial_diff(scene->trial, scene->before, trial_print(scene->trial, layout));
    return trial_findings(scene->trial);
}

static const char *diff(const struct scene *scene)
{
    return diff_as(scene, LAYOUT_IBLINKINFO);
}

static const struct incident *only_incident(const struct scene *scene, const char *title)
{
    assert_int_equal(scene->trial->assessment.incidents.count, 1);
    assert_string_equal(scene->trial->assessment.incidents.items[0]->title, title);
    return scene->trial->assessment.incidents.items[0];
}

static void link_lost(void **state)
{
    struct scene scene = set_scene(state);
    model_unlink(scene.model, scene.leaf1, 33);
    assert_string_equal(diff(&scene), "link-lost leaf1/33 spine1/1\n");
    assert_int_equal(scene.trial->result->findings.items[0].basis, BASIS_OBSERVED);
    const struct incident *incident = only_incident(&scene, "leaf1: 1 uplink is down");
    assert_contains(incident->next_step, "Polling");
    assert_contains(incident->command, " 33 query");
    const char *report = trial_report(scene.trial, report_text);
    assert_contains(report, "leaf1: 3 of 4 left, 600 of 800 Gb/s (75%)");
    assert_contains(report, "host[1-3] share these uplinks");

    scene.model->nodes.items[model_find(scene.model, "spine1")].ports[1].physical =
        PHYSICAL_DISABLED;
    diff(&scene);
    assert_contains(only_incident(&scene, "leaf1: 1 uplink is disabled")->next_step,
                    "turned the port off");
    assert_contains(trial_report(scene.trial, report_text), "Down/Disabled at spine1 port 1");
}

static void a_loss_without_states_is_inferred(void **state)
{
    struct scene scene = set_scene(state);
    model_unlink(scene.model, scene.leaf1, 33);
    for (enum layout layout = 0; layout < LAYOUT_IBLINKINFO; layout++) {
        assert_string_equal(diff_as(&scene, layout), "link-lost leaf1/33 spine1/1\n");
        assert_int_equal(scene.trial->result->findings.items[0].basis, BASIS_INFERRED);
        assert_contains(trial_report(scene.trial, report_text), "down or not answering");
        assert_contains(scene.trial->assessment.incidents.items[0]->next_step,
                        "iblinkinfo tells them apart");
    }
}

static void a_dead_leaf_hides_its_hosts(void **state)
{
    struct scene scene = set_scene(state);
    model_power_off(scene.model, scene.leaf1);
    diff(&scene);
    assert_int_equal(trial_count(scene.trial, CLASS_LINK_LOST), 4);
    assert_int_equal(trial_count(scene.trial, CLASS_NODE_MISSING), 1);
    assert_int_equal(trial_count(scene.trial, CLASS_LINK_UNOBSERVED), 3);
    assert_int_equal(trial_count(scene.trial, CLASS_NODE_UNOBSERVED), 3);
    only_incident(&scene, "leaf1 is off or cut off: 4 links down, 3 hosts behind it");
}

static void a_dead_spine_costs_every_leaf_uplinks(void **state)
{
    struct scene scene = set_scene(state);
    model_power_off(scene.model, scene.spine2);
    diff(&scene);
    only_incident(&scene, "spine2 is off: 6 links down");
    assert_contains(trial_report(scene.trial, report_text),
                    "leaf[1-3]: 2 of 4 left, 400 of 800 Gb/s (50%) each");
}

static void a_scanner_that_sees_little_is_cut_off(void **state)
{
    struct scene scene = set_scene(state);
    for (unsigned port = 1; port <= 6; port++)
        model_unlink(scene.model, model_find(scene.model, "spine1"), port);
    diff(&scene);
    only_incident(&scene, "The scanning host ufm01 mlx5_0 is cut off from most of the fabric: it "
                          "sees 1 of 5 switches");
}

static void a_host_is_off_only_if_all_its_adapters_are(void **state)
{
    struct scene scene = set_scene(state);
    uint32_t second = model_add(scene.model, KIND_ADAPTER, 1, "host1 mlx5_1");
    model_link(scene.model, second, 1, scene.leaf2, 9);
    take_before(&scene, LAYOUT_IBNETDISCOVER);
    model_power_off(scene.model, scene.host1);
    assert_string_equal(diff(&scene), "link-lost host1 leaf1/1\nnode-missing host1\n");
    only_incident(&scene, "leaf1: 1 host cable is down (host1)");
    model_power_off(scene.model, second);
    diff(&scene);
    only_incident(&scene, "host1 is off: both of its links are down");
}

static void an_adapter_with_one_port_left_is_not_missing(void **state)
{
    struct scene scene = set_scene(state);
    uint32_t dual = model_add(scene.model, KIND_ADAPTER, 2, "dual");
    model_link(scene.model, dual, 1, scene.leaf1, 9);
    model_link(scene.model, dual, 2, scene.leaf2, 9);
    take_before(&scene, LAYOUT_IBNETDISCOVER);
    model_unlink(scene.model, dual, 1);
    for (enum layout layout = 0; layout < LAYOUT_COUNT; layout++)
        assert_string_equal(diff_as(&scene, layout), "link-lost dual/1 leaf1/9\n");

    take_before(&scene, LAYOUT_IBNETDISCOVER);
    model_link(scene.model, dual, 1, scene.leaf2, 9);
    assert_string_equal(diff_as(&scene, LAYOUT_IBNETDISCOVER),
                        "link-moved dual leaf2/9 -> dual leaf2/9\n");
}

static void xdr_planes_stay_apart(void **state)
{
    struct scene scene = set_scene(state);
    uint32_t planes = model_add(scene.model, KIND_ADAPTER, 2, "xdr");
    model_link(scene.model, planes, 1, scene.leaf1, 9);
    model_link(scene.model, planes, 2, scene.leaf2, 9);
    const char *second =
        arena_format(&scene.trial->arena, "%" PRIx64, model_port_guid(scene.model, planes, 2));
    const char *first =
        arena_format(&scene.trial->arena, "%" PRIx64, model_port_guid(scene.model, planes, 1));
    scene.model->nodes.items[planes].lid = 0;
    scene.before =
        trial_replace(scene.trial, trial_print(scene.trial, LAYOUT_PORTS), second, first);
    model_unlink(scene.model, planes, 2);
    assert_string_equal(diff_as(&scene, LAYOUT_PORTS), "link-lost leaf2/9 xdr/2\n");
}

static void link_moved_follows_the_adapter(void **state)
{
    struct scene scene = set_scene(state);
    model_link(scene.model, scene.host1, 1, scene.leaf1, 2);
    model_link(scene.model, scene.host2, 1, scene.leaf1, 1);
    assert_string_equal(
        diff(&scene),
        "link-moved host1 leaf1/1 -> host1 leaf1/2\nlink-moved host2 leaf1/2 -> host2 leaf1/1\n");
    only_incident(&scene, "host[1-2]: 2 cables are swapped");

    model_power_off(scene.model, scene.host2);
    assert_string_equal(diff(&scene), "link-moved host1 leaf1/1 -> host1 leaf1/2\nlink-unobserved "
                                      "host2 leaf1/2\nnode-unobserved host2\n");
    only_incident(&scene, "host[1-2]: 1 cable was moved to another port");
}

static void rotated_uplinks_pair_one_to_one(void **state)
{
    struct scene scene = set_scene(state);
    uint32_t spine1 = model_find(scene.model, "spine1");
    model_link(scene.model, scene.leaf1, 33, spine1, 2);
    model_link(scene.model, scene.leaf1, 34, scene.spine2, 1);
    model_link(scene.model, scene.leaf1, 35, scene.spine2, 2);
    model_link(scene.model, scene.leaf1, 36, spine1, 1);
    diff(&scene);
    assert_int_equal(trial_count(scene.trial, CLASS_LINK_MOVED), 4);
    assert_int_equal(scene.trial->result->findings.count, 4);
}

static void link_and_node_added(void **state)
{
    struct scene scene = set_scene(state);
    model_link(scene.model, model_add(scene.model, KIND_ADAPTER, 1, "new1"), 1, scene.leaf1, 9);
    assert_string_equal(diff(&scene), "link-added leaf1/9 new1\nnode-added new1\n");
    assert_int_equal(scene.trial->assessment.verdict, VERDICT_CLEAN);
    scene.trial->options.fail_on = SEVERITY_INFO;
    diff(&scene);
    assert_int_equal(scene.trial->assessment.verdict, VERDICT_FAULTS);
}

static void link_degraded_and_improved(void **state)
{
    struct scene scene = set_scene(state);
    model_set_rate(scene.model, scene.leaf1, 1, (struct rate){2, SPEED_HDR});
    model_set_rate(scene.model, scene.leaf2, 1, (struct rate){4, SPEED_EDR});
    model_set_rate(scene.model, scene.leaf2, 2, (struct rate){4, SPEED_NDR});
    model_set_rate(scene.model, scene.leaf2, 3, (struct rate){2, SPEED_NDR});
    assert_string_equal(
        diff(&scene),
        "link-degraded host1 leaf1/1\nlink-degraded host4 leaf2/1\nlink-improved host5 leaf2/2\n");
    scene.trial->options.fail_on = SEVERITY_CRITICAL;
    scene.trial->options.checks = CHECK_WIDTH;
    assert_string_equal(diff(&scene), "link-degraded host1 leaf1/1\nlink-degraded host6 leaf2/3\n");
    assert_int_equal(scene.trial->assessment.verdict, VERDICT_CLEAN);
}

static void port_not_active_unless_it_stands(void **state)
{
    struct scene scene = set_scene(state);
    model_set_logical(scene.model, scene.leaf1, 33, LOGICAL_INITIALIZE);
    assert_string_equal(diff(&scene), "port-not-active leaf1/33 spine1/1\n");
    assert_string_equal(
        only_incident(&scene,
                      "The subnet manager has left ports unconfigured: 1 link is not Active")
            ->command,
        "sminfo");
    take_before(&scene, LAYOUT_CACHE);
    assert_string_equal(diff(&scene), "");
    assert_int_equal(scene.trial->assessment.standing_count, 1);
}

static void node_replaced_with_what_is_behind_it(void **state)
{
    struct scene scene = set_scene(state);
    scene.model->nodes.items[scene.leaf1].guid += 0x10;
    scene.model->nodes.items[scene.leaf1].lid = 900;
    scene.model->nodes.items[scene.host1].guid += 0x10;
    model_unlink(scene.model, scene.leaf1, 36);
    assert_string_equal(diff(&scene), "link-lost leaf1/36 spine2/2\nnode-replaced host1 -> "
                                      "host1\nnode-replaced leaf1 -> leaf1\n");
    assert_int_equal(trial_count(scene.trial, CLASS_LID_CHANGED), 0);
    assert_string_equal(scene.trial->assessment.incidents.items[0]->title,
                        "leaf1 was exchanged, and 1 uplink is down");
    assert_string_equal(scene.trial->assessment.incidents.items[1]->title,
                        "host1: 1 adapter was exchanged");
}

static void a_node_of_another_kind_replaces_nothing(void **state)
{
    struct scene scene = set_scene(state);
    model_link(scene.model, model_add(scene.model, KIND_SWITCH, 8, "small"), 1, scene.leaf1, 1);
    assert_string_equal(
        diff(&scene),
        "link-moved host1 leaf1/1 -> leaf1/1 small/1\nnode-added small\nnode-unobserved host1\n");
}

static void node_renamed_ignores_blanks(void **state)
{
    struct scene scene = set_scene(state);
    snprintf(scene.model->nodes.items[scene.host1].name, 64, " host1   mlx5_0 ");
    snprintf(scene.model->nodes.items[scene.host2].name, 64, "other mlx5_0");
    assert_string_equal(diff(&scene), "node-renamed host2\n");
}

static void lids_change_or_become_unassigned(void **state)
{
    struct scene scene = set_scene(state);
    scene.model->nodes.items[scene.host1].lid = 900;
    scene.model->nodes.items[scene.host2].lid = 65535;
    scene.model->nodes.items[scene.leaf2].lid = 0;
    assert_string_equal(diff(&scene), "lid-unassigned host2\nlid-unassigned leaf2\n");
    assert_int_equal(trial_count(scene.trial, CLASS_LID_CHANGED), 1);
    assert_contains(trial_report(scene.trial, report_text),
                    "\ninfo      1 LID moved, which is harmless\n\n");
}

static void aggregation_node_lost_is_no_cable(void **state)
{
    struct scene scene = set_scene(state);
    uint32_t sharp =
        model_add(scene.model, KIND_ADAPTER, 1, "Mellanox Technologies Aggregation Node");
    model_link(scene.model, sharp, 1, scene.leaf1, 65);
    take_before(&scene, LAYOUT_IBNETDISCOVER);
    model_power_off(scene.model, sharp);
    for (enum layout layout = 0; layout < LAYOUT_COUNT; layout++)
        assert_string_equal(diff_as(&scene, layout), "aggregation-node-lost Mellanox\n");
    only_incident(&scene, "1 SHARP aggregation node vanished from a switch that is still there");
    trial_diff(scene.trial, scene.before,
               trial_replace(scene.trial, trial_print(scene.trial, LAYOUT_IBDIAGNET_IBLINKINFO),
                             " 65[", "N/A["));
    assert_string_equal(trial_findings(scene.trial), "aggregation-node-lost Mellanox\n");
}

static void other_subnets_have_no_findings(void **state)
{
    struct scene scene = set_scene(state);
    ARRAY_EACH (struct model_node, node, scene.model->nodes)
        node->guid += 0x10;
    assert_string_equal(diff(&scene), "");
    assert_int_equal(scene.trial->assessment.verdict, VERDICT_INCONCLUSIVE);
    assert_contains(scene.trial->assessment.summary, "no GUID in common");
}

static void required_evidence_decides_only_without_faults(void **state)
{
    struct scene scene = set_scene(state);
    scene.trial->options.required = EVIDENCE_STATE;
    diff(&scene);
    assert_int_equal(scene.trial->assessment.verdict, VERDICT_CLEAN);
    diff_as(&scene, LAYOUT_PORTS);
    assert_int_equal(scene.trial->assessment.verdict, VERDICT_INCONCLUSIVE);
    model_unlink(scene.model, scene.leaf1, 33);
    diff_as(&scene, LAYOUT_PORTS);
    assert_int_equal(scene.trial->assessment.verdict, VERDICT_FAULTS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TRIAL_TEST(link_lost),
        TRIAL_TEST(a_loss_without_states_is_inferred),
        TRIAL_TEST(a_dead_leaf_hides_its_hosts),
        TRIAL_TEST(a_dead_spine_costs_every_leaf_uplinks),
        TRIAL_TEST(a_scanner_that_sees_little_is_cut_off),
        TRIAL_TEST(a_host_is_off_only_if_all_its_adapters_are),
        TRIAL_TEST(an_adapter_with_one_port_left_is_not_missing),
        TRIAL_TEST(xdr_planes_stay_apart),
        TRIAL_TEST(link_moved_follows_the_adapter),
        TRIAL_TEST(rotated_uplinks_pair_one_to_one),
        TRIAL_TEST(link_and_node_added),
        TRIAL_TEST(link_degraded_and_improved),
        TRIAL_TEST(port_not_active_unless_it_stands),
        TRIAL_TEST(node_replaced_with_what_is_behind_it),
        TRIAL_TEST(a_node_of_another_kind_replaces_nothing),
        TRIAL_TEST(node_renamed_ignores_blanks),
        TRIAL_TEST(lids_change_or_become_unassigned),
        TRIAL_TEST(aggregation_node_lost_is_no_cable),
        TRIAL_TEST(other_subnets_have_no_findings),
        TRIAL_TEST(required_evidence_decides_only_without_faults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
