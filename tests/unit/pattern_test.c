/* Tiers, and the guesses from symmetry: what they find, and where they must be silent. */
#include "tests/support/model_shapes.h"
#include "tests/support/trial.h"

static const struct pod_shape two_tiers = {.pods = 4, .rails = 4, .hosts = 4, .spines = 4};
static const struct pod_shape three_tiers = {4, 4, 4, .spines = 4, .cores = 4};

static struct model *rebuild(struct trial *trial, struct pod_shape shape)
{
    model_release(&trial->model);
    model_rail_pods(&trial->model, shape);
    return &trial->model;
}

static struct span scan(struct trial *trial)
{
    return trial_print(trial, LAYOUT_IBNETDISCOVER);
}

static const char *show(struct trial *trial)
{
    trial_show(trial, scan(trial));
    return trial_findings(trial);
}

static const char *report(struct trial *trial)
{
    return trial_report(trial, report_json);
}

static void power_off(struct trial *trial, const char *name)
{
    model_power_off(&trial->model, model_find(&trial->model, name));
}

static void unlink_ports(struct trial *trial, const char *name, unsigned first, unsigned last)
{
    for (unsigned port = first; port <= last; port++)
        model_unlink(&trial->model, model_find(&trial->model, name), port);
}

static void join(struct trial *trial, const char *a, const char *b)
{
    model_join(&trial->model, model_find(&trial->model, a), 41, model_find(&trial->model, b));
}

static unsigned tier_of(struct trial *trial, const char *port)
{
    return fabric_node(result_fabric(trial->result, AFTER), trial_port(trial, port)->node)->tier;
}

static void switches_without_hosts_keep_their_tier(void **state)
{
    struct trial *trial = *state;
    rebuild(trial, two_tiers);
    unlink_ports(trial, "pod2-leaf1", 1, 4);
    show(trial);
    assert_int_equal(tier_of(trial, "pod2-leaf1/33"), 1);
    rebuild(trial, three_tiers);
    for (unsigned leaf = 1; leaf <= 4; leaf++)
        unlink_ports(trial, arena_format(&trial->arena, "pod2-leaf%u", leaf), 1, 4);
    assert_string_equal(show(trial), "");
    assert_int_equal(tier_of(trial, "pod2-leaf1/33"), 1);
    assert_int_equal(tier_of(trial, "spine5/1"), 2);
    assert_int_equal(tier_of(trial, "spine1/1"), 2);
    assert_int_equal(tier_of(trial, "core1/1"), 3);
}

static void a_director_has_line_cards_below_its_spines(void **state)
{
    struct trial *trial = *state;
    struct model *model = &trial->model;
    for (unsigned i = 1; i <= 4; i++)
        model_add(model, KIND_SWITCH, 40, "MF0;big:MCS8500/%c0%u/U1", i <= 2 ? 'L' : 'S', i);
    for (unsigned i = 0; i < 8; i++)
        model_join(model, i % 2, 21, 2 + i / 4);
    for (unsigned i = 1; i <= 4; i++) {
        uint32_t leaf = model_add(model, KIND_SWITCH, 40, "leaf%u", i);
        model_join(model, leaf, 21, 0);
        model_join(model, leaf, 21, 1);
        for (unsigned host = 1; i < 4 && host <= 4; host++)
            model_join(model, leaf, 1, model_add(model, KIND_ADAPTER, 1, "n%u%u mlx5_0", i, host));
    }
    model_join(model, 0, 1, model_add(model, KIND_ADAPTER, 1, "ufm01 mlx5_0"));
    assert_string_equal(show(trial), "");
    const struct site *site = result_site(trial->result, AFTER);
    unsigned in_tier[4] = {0};
    unsigned uplinks = 0;
    ARRAY_EACH (const struct node, node, site->fabric->nodes) {
        in_tier[MIN(node->tier, 3)]++;
        NODE_EACH_PORT (site->fabric, node, port)
            uplinks += node->tier == 2 && site_is_uplink(site, port);
    }
    assert_memory_equal(in_tier + 1, ((unsigned[]){4, 2, 2}), 3 * sizeof *in_tier);
    assert_int_equal(uplinks, 8);
}

static void each_missing_uplink_has_both_ends(void **state)
{
    struct trial *trial = *state;
    rebuild(trial, two_tiers);
    for (unsigned left = 7; left > 0; left--) {
        unlink_ports(trial, "pod2-leaf3", 33 + left, 40);
        assert_contains(show(trial), left == 7 ? "uplinks-fewer pod2-leaf3/40 spine4/14\n"
                                               : "pod2-leaf3/40 spine4");
        assert_int_equal(trial_count(trial, CLASS_UPLINKS_FEWER), 8 - left);
        assert_int_equal(trial->result->findings.count, 8 - left);
        assert_contains(report(trial), "15 of 16 like leaves have 2");
    }
}

static void missing_cables_above_the_leaves_are_found(void **state)
{
    struct trial *trial = *state;
    rebuild(trial, three_tiers);
    unlink_ports(trial, "spine6", 33, 33);
    assert_contains(show(trial), "uplinks-fewer core1/6 spine6/33\n");
    assert_int_equal(trial->result->findings.count, 1);
}

static void more_damage_is_never_cleaner(void **state)
{
    struct trial *trial = *state;
    for (unsigned port = 33; port <= 34; port++) {
        model_release(&trial->model);
        model_fat_tree(&trial->model, 2, 8, 6, 4);
        for (unsigned leaf = 1; leaf <= 6; leaf++) {
            unsigned lost = port == 33 ? 33 : 33 + leaf;
            unlink_ports(trial, arena_format(&trial->arena, "leaf%u", leaf), lost, lost);
            show(trial);
            assert_int_equal(trial_count(trial, CLASS_UPLINKS_FEWER), leaf);
        }
    }
}

static void crossed_cables_are_a_pair(void **state)
{
    struct trial *trial = *state;
    struct model *model = rebuild(trial, two_tiers);
    model_link(model, model_find(model, "pod1-leaf1"), 33, model_find(model, "spine2"), 3);
    model_link(model, model_find(model, "pod1-leaf2"), 35, model_find(model, "spine1"), 1);
    assert_string_equal(
        show(trial), "link-crossed pod1-leaf1/33 spine2/3\nlink-crossed pod1-leaf2/35 spine1/1\n");
    assert_int_equal(trial->result->incidents.count, 1);
    assert_contains(report(trial), "belongs in spine1 port 1 (1/1), by 15 of 16");
}

static void uneven_designs_are_no_fault(void **state)
{
    struct trial *trial = *state;
    /* Two leaves with one cable to each spine, where the others have two. */
    rebuild(trial, two_tiers);
    for (unsigned port = 34; port <= 40; port += 2) {
        unlink_ports(trial, "pod4-leaf3", port, port);
        unlink_ports(trial, "pod4-leaf4", port, port);
    }
    assert_string_equal(show(trial), "");
    /* Each leaf leaves out another spine. */
    rebuild(trial, two_tiers);
    for (unsigned leaf = 0; leaf < 16; leaf++)
        unlink_ports(trial, arena_format(&trial->arena, "pod%u-leaf%u", leaf / 4 + 1, leaf % 4 + 1),
                     33 + leaf % 4 * 2, 34 + leaf % 4 * 2);
    assert_string_equal(show(trial), "");
}

static void an_absent_spine_is_one_finding(void **state)
{
    struct trial *trial = *state;
    rebuild(trial, three_tiers);
    power_off(trial, "spine6");
    assert_contains(show(trial), "switch-absent pod2-leaf1 pod2-leaf2 pod2-leaf3 pod2-leaf4\n");
    assert_int_equal(trial->result->findings.count, 1);
    assert_contains(report(trial), "perhaps spine6");
}

static void a_link_far_below_its_models_is_slow(void **state)
{
    struct trial *trial = *state;
    struct model *model = &trial->model;
    model_fat_tree(model, 1, 2, 1, 1);
    model_set_rate(model, model_find(model, "leaf1"), 1, (struct rate){4, SPEED_NDR});
    model_set_rate(model, model_find(model, "leaf2"), 1, (struct rate){4, SPEED_HDR});
    assert_string_equal(show(trial), "");
    model_set_rate(model, model_find(model, "leaf2"), 1, (struct rate){4, SPEED_SDR});
    assert_string_equal(show(trial), "link-slow host2 leaf2/1\n");
    assert_contains(report(trial), "the models at both ends can do");
}

static void other_kinds_of_leaf_and_host_are_no_fault(void **state)
{
    struct trial *trial = *state;
    model_fat_tree(&trial->model, 2, 6, 8, 4);
    unlink_ports(trial, "leaf6", 3, 8);
    unlink_ports(trial, "leaf6", 35, 40);
    assert_string_equal(show(trial), "");

    struct model *model = rebuild(trial, two_tiers);
    uint32_t leaf = model_add(model, KIND_SWITCH, 64, "service");
    join(trial, "service", "spine2");
    join(trial, "service", "spine3");
    model_join(model, leaf, 1, model_add(model, KIND_ADAPTER, 1, "gpu901 mlx5_0"));
    for (unsigned host = 1; host <= 4; host++)
        model_join(model, leaf, 1, model_add(model, KIND_ADAPTER, 1, "store%u mlx5_0", host));
    uint32_t login = model_add(model, KIND_ADAPTER, 1, "gpu902 mlx5_0");
    model->nodes.items[login].device_id = 0x101b;
    model_join(model, model_find(model, "pod1-leaf1"), 1, login);
    assert_string_equal(show(trial), "");
}

static void any_lack_of_adapters_is_found(void **state)
{
    struct trial *trial = *state;
    rebuild(trial, (struct pod_shape){.pods = 2, .rails = 8, .hosts = 4, .spines = 2});
    for (unsigned left = 7; left > 0; left--) {
        power_off(trial, arena_format(&trial->arena, "gpu202 mlx5_%u", left));
        assert_contains(show(trial),
                        arena_format(&trial->arena, "adapters-fewer gpu202 pod2-leaf%u", left + 1));
        assert_int_equal(trial->result->findings.count, 8 - left);
    }
}

static void an_absent_leaf_is_named_and_its_hosts_are_not_blamed(void **state)
{
    struct trial *trial = *state;
    const struct pod_shape shapes[] = {two_tiers, three_tiers, {2, 4, 4, .spines = 2}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        rebuild(trial, shapes[i]);
        struct span before = scan(trial);
        power_off(trial, "pod2-leaf3");
        assert_string_equal(show(trial), "switch-absent gpu201 gpu202 gpu203 gpu204\n");
        assert_contains(report(trial), "of rail mlx5_2 seems to be absent, perhaps pod2-leaf3");
        assert_contains(report(trial), shapes[i].cores ? "ports 5 and 6 are free on spine[5-8]"
                                                       : "ports 13 and 14 are free on spine[1-");
        trial_diff(trial, before, scan(trial));
        assert_int_equal(trial_count(trial, CLASS_SWITCH_ABSENT), 0);
        trial_diff(trial, scan(trial), before);
        assert_int_equal(trial_count(trial, CLASS_FAULT_REPAIRED), 1);
    }
    rebuild(trial, two_tiers);
    power_off(trial, "pod4-leaf4");
    power_off(trial, "gpu402 mlx5_0");
    assert_string_equal(
        show(trial),
        "adapters-fewer gpu402 pod4-leaf1\nswitch-absent gpu401 gpu402 gpu403 gpu404\n");
    assert_null(strstr(report(trial), "perhaps"));
    rebuild(trial, two_tiers);
    for (unsigned leaf = 2; leaf <= 4; leaf++)
        power_off(trial, arena_format(&trial->arena, "pod2-leaf%u", leaf));
    show(trial);
    assert_contains(report(trial), "3 leaf switches of rails mlx5_[1-3] seem to be absent");
}

static void no_leaf_is_absent_from_a_pod_that_is_half_built(void **state)
{
    struct trial *trial = *state;
    struct model *model = rebuild(trial, two_tiers);
    model_add_pod(model, (struct pod_shape){.rails = 4, .hosts = 2, .spines = 4}, 5);
    assert_string_equal(show(trial), "");
    model_add_pod(model, (struct pod_shape){.rails = 2, .hosts = 4, .spines = 4}, 6);
    assert_null(strstr(show(trial), "switch-absent"));

    rebuild(trial, two_tiers);
    unlink_ports(trial, "pod2-leaf3", 1, 3);
    assert_string_equal(show(trial),
                        "adapters-fewer gpu201\nadapters-fewer gpu202\nadapters-fewer gpu203\n");
    unlink_ports(trial, "pod2-leaf3", 4, 4);
    assert_null(strstr(show(trial), "switch-absent"));
}

static void a_partial_scan_has_no_guesses(void **state)
{
    struct trial *trial = *state;
    rebuild(trial, two_tiers);
    power_off(trial, "pod2-leaf3");
    join(trial, "pod1-leaf1", "pod1-leaf2");
    struct span text = scan(trial);
    text.end -= span_length(text) / 20;
    trial_show(trial, text);
    assert_string_equal(trial_findings(trial), "");
}

static void cables_within_a_tier(void **state)
{
    struct trial *trial = *state;
    struct model *model = rebuild(trial, two_tiers);
    struct span before = scan(trial);
    model_link(model, model_find(model, "pod1-leaf1"), 33, model_find(model, "pod1-leaf2"), 35);
    model_link(model, model_find(model, "spine1"), 1, model_find(model, "spine2"), 3);
    assert_string_equal(show(trial), "tier-mismatch pod1-leaf1/33 pod1-leaf2/35\n"
                                     "tier-mismatch spine1/1 spine2/3\n");
    assert_contains(report(trial), "pod1-leaf1 to pod1-leaf2");
    trial_diff(trial, before, scan(trial));
    assert_int_equal(trial_count(trial, CLASS_TIER_MISMATCH), 0);

    /* A leaf's cable on a core does not make that a spine among spines. */
    rebuild(trial, three_tiers);
    model_link(model, model_find(model, "pod1-leaf1"), 33, model_find(model, "core1"), 6);
    model_link(model, model_find(model, "spine1"), 1, model_find(model, "spine6"), 33);
    assert_string_equal(show(trial), "tier-mismatch spine1/1 spine6/33\n");
}

static void an_xdr_cable_is_one_guess(void **state)
{
    struct trial *trial = *state;
    struct model *model = &trial->model;
    model_xdr_tree(model, 2, 4, 3);
    model_plug_xdr(model, model_find(model, "leaf1"), 100, model_find(model, "leaf2"), 100);
    for (unsigned i = 1; i < 4; i++)
        model_unplug_xdr(model, model_find(model, "leaf3"), MODEL_XDR_UPLINK + i);
    show(trial);
    assert_int_equal(trial_count(trial, CLASS_UPLINKS_FEWER), 3);
    assert_int_equal(trial_count(trial, CLASS_TIER_MISMATCH), 1);
}

static void other_topologies_are_no_fault(void **state)
{
    struct trial *trial = *state;
    static const unsigned sizes[][2] = {{2, 1}, {7, 1}, {3, 3}, {5, 4}};
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
        model_release(&trial->model);
        model_grid(&trial->model, sizes[i / 2][0], sizes[i / 2][1], 3, i % 2);
        assert_string_equal(show(trial), "");
        unlink_ports(trial, "sw2", 33, 35);
        assert_string_equal(show(trial), "");
    }
    /* A dragonfly of trees: the spines of each group are cabled to those of the others. */
    rebuild(trial, (struct pod_shape){2, 8, 4, .spines = 2, .cores = 1});
    power_off(trial, "core1");
    join(trial, "spine1", "spine3");
    assert_string_equal(show(trial), "");
    join(trial, "spine2", "spine4");
    assert_string_equal(show(trial), "");
}

static void swap_rails_of_a_host(struct trial *trial)
{
    struct model *model = rebuild(trial, (struct pod_shape){2, 2, 6, .spines = 2});
    model_link(model, model_find(model, "gpu101 mlx5_0"), 1, model_find(model, "pod1-leaf2"), 1);
    model_link(model, model_find(model, "gpu101 mlx5_1"), 1, model_find(model, "pod1-leaf1"), 1);
}

static void an_hca_number_is_no_rail(void **state)
{
    struct trial *trial = *state;
    swap_rails_of_a_host(trial);
    assert_contains(show(trial), "rail-mismatch");
    trial_show(trial, trial_replace(trial, scan(trial), "mlx5_", "HCA-"));
    assert_string_equal(trial_findings(trial), "");
}

static void the_same_pci_address_clears_a_rail(void **state)
{
    struct trial *trial = *state;
    swap_rails_of_a_host(trial);
    struct span text = scan(trial);
    const struct model_node *leaf =
        &trial->model.nodes.items[model_find(&trial->model, "pod1-leaf1")];
    for (unsigned port = 1; port <= 6; port++) {
        const char *guid =
            arena_format(&trial->arena, "(%" PRIx64 ")",
                         model_port_guid(&trial->model, leaf->ports[port].peer_node, 1));
        text = trial_replace(trial, text, arena_format(&trial->arena, "\n[1]%s", guid),
                             arena_format(&trial->arena, "\n[1](B16D0F0/0/0/1)%s", guid));
    }
    trial_show(trial, text);
    assert_string_equal(trial_findings(trial), "rail-mismatch gpu101 pod1-leaf2/1\n");
}

static void a_rename_repairs_nothing(void **state)
{
    struct trial *trial = *state;
    swap_rails_of_a_host(trial);
    power_off(trial, "gpu203 mlx5_1");
    unlink_ports(trial, "pod2-leaf1", 33, 33);
    struct span before = scan(trial);
    static const char *const renames[][2] = {
        {"mlx5_", "HCA-"}, {"gpu101", "login"}, {"gpu203", "login"}, {"gpu2", "cpu2"}};
    for (size_t i = 0; i < COUNT_OF(renames); i++) {
        trial_diff(trial, before, trial_replace(trial, before, renames[i][0], renames[i][1]));
        assert_int_not_equal(trial_count(trial, CLASS_NODE_RENAMED), 0);
        assert_int_equal(trial_count(trial, CLASS_FAULT_REPAIRED), 0);
    }
    struct model *model = &trial->model;
    model_join(model, model_find(model, "pod2-leaf2"), 1, model_find(model, "gpu203 mlx5_1"));
    model_join(model, model_find(model, "pod2-leaf1"), 33, model_find(model, "spine1"));
    trial_diff(trial, before, scan(trial));
    assert_int_equal(trial_count(trial, CLASS_FAULT_REPAIRED), 2);
}

static void a_diff_names_the_faults_of_a_new_pod(void **state)
{
    struct trial *trial = *state;
    struct model *model = rebuild(trial, two_tiers);
    struct span before = scan(trial);
    model_add_pod(model, two_tiers, 5);
    unlink_ports(trial, "pod5-leaf1", 34, 40);
    power_off(trial, "gpu502 mlx5_3");
    model_set_rate(model, model_find(model, "pod5-leaf2"), 33, (struct rate){1, SPEED_HDR});
    for (int has_loss = 0; has_loss <= 1; has_loss++) {
        assert_int_equal(trial_diff(trial, before, scan(trial))->verdict, VERDICT_FAULTS);
        assert_contains(trial_findings(trial), "link-slow pod5-leaf2/33");
        assert_contains(trial_findings(trial), "adapters-fewer gpu502 pod5-leaf4");
        assert_contains(trial_findings(trial), "uplinks-fewer pod5-leaf1/34 spine1");
        assert_int_equal(trial_count(trial, CLASS_UPLINKS_FEWER), 7);
        ARRAY_EACH (const struct finding, finding, trial->result->findings)
            assert_true(!finding->is_guess || finding->severity == SEVERITY_INFO);
        unlink_ports(trial, "pod1-leaf1", 33, 33);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TRIAL_TEST(switches_without_hosts_keep_their_tier),
        TRIAL_TEST(a_director_has_line_cards_below_its_spines),
        TRIAL_TEST(each_missing_uplink_has_both_ends),
        TRIAL_TEST(missing_cables_above_the_leaves_are_found),
        TRIAL_TEST(more_damage_is_never_cleaner),
        TRIAL_TEST(crossed_cables_are_a_pair),
        TRIAL_TEST(uneven_designs_are_no_fault),
        TRIAL_TEST(an_absent_spine_is_one_finding),
        TRIAL_TEST(a_link_far_below_its_models_is_slow),
        TRIAL_TEST(other_kinds_of_leaf_and_host_are_no_fault),
        TRIAL_TEST(any_lack_of_adapters_is_found),
        TRIAL_TEST(an_absent_leaf_is_named_and_its_hosts_are_not_blamed),
        TRIAL_TEST(no_leaf_is_absent_from_a_pod_that_is_half_built),
        TRIAL_TEST(a_partial_scan_has_no_guesses),
        TRIAL_TEST(cables_within_a_tier),
        TRIAL_TEST(an_xdr_cable_is_one_guess),
        TRIAL_TEST(other_topologies_are_no_fault),
        TRIAL_TEST(an_hca_number_is_no_rail),
        TRIAL_TEST(the_same_pci_address_clears_a_rail),
        TRIAL_TEST(a_rename_repairs_nothing),
        TRIAL_TEST(a_diff_names_the_faults_of_a_new_pod),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
