/* XDR: four chips are one switch, and four planes one cable. */
#include "src/site/names.h"
#include "tests/support/trial.h"

/* Three leaves with four hosts each, under two spines. Returns the first chip of leaf2. */
static uint32_t set_scene(struct trial *trial)
{
    model_release(&trial->model);
    model_xdr_tree(&trial->model, 2, 3, 4);
    return model_find(&trial->model, "leaf2");
}

static const char *only_title(const struct assessment *assessment)
{
    assert_non_null(assessment);
    assert_true(assessment->incidents.count <= 1);
    return assessment->incidents.count ? assessment->incidents.items[0]->title : "";
}

static void link_plane(struct model *model, uint32_t chip, unsigned port, uint32_t far,
                       unsigned far_port)
{
    model_link(model, chip, port, far, far_port);
    model_set_rate(model, chip, port, (struct rate){1, SPEED_XDR});
}

static void pull_host_cable(struct model *model, uint32_t leaf)
{
    model_unplug_xdr(model, leaf, 2);
}

static void pull_uplink(struct model *model, uint32_t leaf)
{
    model_unplug_xdr(model, leaf, MODEL_XDR_UPLINK);
}

static void lose_plane(struct model *model, uint32_t leaf)
{
    model_unlink(model, leaf + 2, 2);
}

static void lose_planes_of_uplink(struct model *model, uint32_t leaf)
{
    model_unlink(model, leaf, MODEL_XDR_UPLINK);
    model_unlink(model, leaf + 1, MODEL_XDR_UPLINK);
}

static void stall_planes(struct model *model, uint32_t leaf)
{
    for (unsigned i = 0; i < MODEL_PLANES; i++)
        model_set_logical(model, leaf + i, 2, LOGICAL_INITIALIZE);
    lose_plane(model, leaf);
}

static void lose_chip(struct model *model, uint32_t leaf)
{
    model_power_off(model, leaf + 2);
}

static void lose_box(struct model *model, uint32_t leaf)
{
    for (unsigned i = 0; i < MODEL_PLANES; i++)
        model_power_off(model, leaf + i);
}

static void lose_inner_link(struct model *model, uint32_t leaf)
{
    model_unlink(model, leaf, MODEL_XDR_INNER);
}

static void lose_router(struct model *model, uint32_t leaf)
{
    model_unlink(model, leaf, MODEL_XDR_ROUTER);
}

static void swap_cables(struct model *model, uint32_t leaf)
{
    model_plug_xdr(model, leaf, 1, model_find(model, "host9"), 0);
    model_plug_xdr(model, model_find(model, "leaf3"), 1, model_find(model, "host5"), 0);
}

static void cross_planes(struct model *model, uint32_t leaf)
{
    link_plane(model, leaf, 2, model_find(model, "host6"), 2);
    link_plane(model, leaf + 1, 2, model_find(model, "host6"), 1);
}

static void swap_one_plane(struct model *model, uint32_t leaf)
{
    link_plane(model, leaf + 2, 1, model_find(model, "host6"), 3);
    link_plane(model, leaf + 2, 2, model_find(model, "host5"), 3);
}

static void swap_two_planes(struct model *model, uint32_t leaf)
{
    swap_one_plane(model, leaf);
    link_plane(model, leaf + 3, 1, model_find(model, "host6"), 4);
    link_plane(model, leaf + 3, 2, model_find(model, "host5"), 4);
}

static void exchange_box(struct model *model, uint32_t leaf)
{
    for (unsigned i = 0; i < 2 * MODEL_PLANES; i++) {
        model->nodes.items[leaf + i].guid += UINT64_C(1) << 36;
        model->nodes.items[leaf + i].system_guid += UINT64_C(1) << 36;
    }
}

static void add_spine(struct model *model, uint32_t leaf)
{
    model_plug_xdr(model, leaf, 100, model_add_xdr_switch(model, "spine9"), 1);
}

static void add_ndr_host(struct model *model, uint32_t leaf)
{
    model_link(model, leaf, 20, model_add(model, KIND_ADAPTER, 1, "store1 mlx5_0"), 1);
    model_set_rate(model, leaf, 20, (struct rate){4, SPEED_NDR});
}

static const struct {
    void (*damage)(struct model *model, uint32_t leaf);
    const char *of_diff, *of_show;
} faults[] = {
    {pull_host_cable, "leaf2: 1 host cable is down (host6)", ""},
    {pull_uplink, "leaf2: 1 uplink is down", "1 uplink seems to be missing: leaf2 to spine1"},
    {lose_plane, "leaf2: 1 host cable has lost plane 3 (host6)",
     "leaf2: 1 host cable lacks plane 3 (host6)"},
    {stall_planes, "leaf2: 1 host cable has lost plane 3 (host6)",
     "leaf2: 1 host cable lacks plane 3 (host6)"},
    {lose_planes_of_uplink, "leaf2: 1 uplink has lost planes 1 and 2",
     "leaf2: 1 uplink lacks planes 1 and 2"},
    {lose_chip, "Chip leaf2/U3 is off: 4 cables have lost plane 3",
     "leaf2 has no chip for plane 3: 8 cables lack that plane"},
    {lose_box, "leaf2 is off or cut off: 4 cables down, 4 hosts behind it", ""},
    {lose_inner_link, "leaf2: 1 internal link is down", ""},
    {lose_router, "leaf2: 1 internal link is down", ""},
    {swap_cables, "host[5,9]: 2 cables are swapped", ""},
    {cross_planes, "host6: 1 cable has crossed planes",
     "leaf2: 1 host cable has crossed planes (host6)"},
    {swap_one_plane, "host[5-6]: 2 cables are swapped",
     "leaf2: 2 host cables have crossed planes (host[5-6])"},
    {swap_two_planes, "host[5-6]: 2 cables are swapped",
     "leaf2: 2 host cables have crossed planes (host[5-6])"},
    {exchange_box, "leaf2 was exchanged", ""},
    {add_spine, "1 node and 1 link are new", ""},
    {add_ndr_host, "1 node and 1 link are new (store1)", ""},
};

static void each_fault_is_one_incident_in_every_format(void **state)
{
    struct trial *trial = *state;
    for (enum layout layout = 0; layout < LAYOUT_COUNT; layout++) {
        /* How this one labels an adapter's planes is not known. */
        for (size_t i = 0; layout != LAYOUT_IBDIAGNET_IBLINKINFO && i < COUNT_OF(faults); i++) {
            uint32_t leaf = set_scene(trial);
            struct span before = trial_print(trial, layout);
            faults[i].damage(&trial->model, leaf);
            struct span after = trial_print(trial, layout);
            assert_string_equal(only_title(trial_diff(trial, before, after)), faults[i].of_diff);
            assert_string_equal(only_title(trial_show(trial, after)), faults[i].of_show);
        }
    }
}

static const char *report_of(struct trial *trial, void (*damage)(struct model *, uint32_t))
{
    uint32_t leaf = set_scene(trial);
    struct span before = trial_print(trial, LAYOUT_IBLINKINFO);
    damage(&trial->model, leaf);
    assert_non_null(trial_diff(trial, before, trial_print(trial, LAYOUT_IBLINKINFO)));
    return trial_report(trial, report_markdown);
}

static void reports_count_switches_and_cables(void **state)
{
    struct trial *trial = *state;
    const char *report = report_of(trial, pull_uplink);
    assert_contains(report, "5 switches (20 chips), 12 adapters, 24 cables (136 links)");
    assert_contains(report, "leaf2: 3 of 4 left, 2400 of 3200 Gb/s (75%)");
    assert_int_equal(trial_count(trial, CLASS_LINK_LOST), MODEL_PLANES);
    report = report_of(trial, lose_planes_of_uplink);
    assert_contains(report, "leaf2: all 4 up, 1 of them without all planes\n");
    assert_contains(report, "Found: was 1x XDR, now Down/Polling (planes 1 and 2)");
    assert_contains(report_of(trial, lose_box), "4 nodes and 4 links are out of sight");
    report = report_of(trial, lose_chip);
    assert_contains(report, "** 4 links are out of sight");
    assert_contains(report, "** host\\[5-8\\] share these uplinks");
    assert_null(strstr(report_of(trial, lose_inner_link), "Reseat"));
    assert_null(strstr(report_of(trial, exchange_box), "/RT"));
}

static void the_map_shows_only_a_whole_box_as_lost(void **state)
{
    struct trial *trial = *state;
    report_of(trial, lose_box);
    assert_contains(trial_report(trial, report_html), "\"part lost\"");
    report_of(trial, lose_chip);
    assert_null(strstr(trial_report(trial, report_html), "\"part lost\""));
}

static void the_command_asks_the_plane_that_is_down(void **state)
{
    struct trial *trial = *state;
    uint32_t leaf = set_scene(trial);
    stall_planes(&trial->model, leaf);
    assert_string_equal(
        trial_show(trial, trial_print(trial, LAYOUT_IBLINKINFO))->incidents.items[0]->command,
        arena_format(&trial->arena, "ibportstate -G " GUID_FORMAT " 2 query",
                     trial->model.nodes.items[leaf + 2].guid));
}

static void a_missing_plane_stands_in_both_captures(void **state)
{
    struct trial *trial = *state;
    lose_plane(&trial->model, set_scene(trial));
    struct span capture = trial_print(trial, LAYOUT_IBLINKINFO);
    assert_int_equal(trial_diff(trial, capture, capture)->verdict, VERDICT_CLEAN);
    assert_int_equal(trial->assessment.standing_count, 1);
}

static void an_adapter_of_two_ports_has_two_planes(void **state)
{
    struct trial *trial = *state;
    for (unsigned first = 0; first < MODEL_PLANES; first += 2) {
        uint32_t chip = set_scene(trial) + first;
        uint32_t adapter = model_add_xdr_adapter(&trial->model, "host99 mlx5_0");
        trial->model.nodes.items[adapter].port_count = 2;
        link_plane(&trial->model, chip, 20, adapter, 1);
        link_plane(&trial->model, chip + 1, 20, adapter, 2);
        assert_string_equal(only_title(trial_show(trial, trial_print(trial, LAYOUT_IBNETDISCOVER))),
                            "");
        model_unlink(&trial->model, chip, 20);
        assert_string_equal(only_title(trial_show(trial, trial_print(trial, LAYOUT_IBNETDISCOVER))),
                            first ? "leaf2: 1 host cable lacks plane 3 (host99)"
                                  : "leaf2: 1 host cable lacks plane 1 (host99)");
    }
}

static void one_plane_alone_is_a_partial_scan(void **state)
{
    struct trial *trial = *state;
    uint32_t leaf = set_scene(trial);
    for (unsigned plane = 2; plane <= MODEL_PLANES; plane++)
        model_unlink(&trial->model, 0, plane);
    for (uint32_t node = 0; node < leaf + MODEL_PLANES; node++) {
        if (trial->model.nodes.items[node].kind == KIND_SWITCH)
            model_unlink(&trial->model, node, MODEL_XDR_INNER);
    }
    uint32_t last = model_find(&trial->model, "leaf3");
    for (unsigned i = 0; i < MODEL_PLANES; i++)
        model_unlink(&trial->model, last + i, MODEL_XDR_INNER);
    assert_int_equal(trial_show(trial, trial_print(trial, LAYOUT_IBLINKINFO))->verdict,
                     VERDICT_INCONCLUSIVE);
}

/* Without a suffix, the chip's number goes too. */
static void rename_chips(struct model *model, const char *prefix, bool keeps_name,
                         const char *suffix)
{
    for (uint32_t index = 0; index < model->nodes.count; index++) {
        struct model_node *node = &model->nodes.items[index];
        struct span system;
        struct span chip;
        char name[sizeof node->name];
        if (node->kind != KIND_SWITCH || !name_split_switch(node->name, &system, &chip))
            continue;
        snprintf(name, sizeof name, "%s%.*s%s%.2s", prefix,
                 keeps_name ? (int)span_length(system) : 0, system.start, suffix,
                 *suffix ? chip.start : "");
        memcpy(node->name, name, sizeof name);
    }
}

static void boxes_are_found_under_other_names(void **state)
{
    static const struct {
        const char *prefix;
        bool keeps_name;
        const char *suffix, *title;
    } names[] = {
        {"r7-", true, "/", "r7-leaf2: 1 host"},
        {"", true, ":QM3400/", "leaf2: 1 host"},
        {"MF0;nvos", false, ":Q3400_RA/", "nvos 0x0002c903"},
        {"Quantum-3 Mellanox Technologies", false, "", "switch 0x0002c903"},
    };
    static const enum layout layouts[] = {LAYOUT_IBNETDISCOVER, LAYOUT_PORTS, LAYOUT_IBLINKINFO};
    struct trial *trial = *state;
    for (size_t i = 0; i < COUNT_OF(names) * COUNT_OF(layouts); i++) {
        uint32_t leaf = set_scene(trial);
        size_t name = i / COUNT_OF(layouts);
        enum layout layout = layouts[i % COUNT_OF(layouts)];
        rename_chips(&trial->model, names[name].prefix, names[name].keeps_name, names[name].suffix);
        assert_int_equal(trial_show(trial, trial_print(trial, layout))->verdict, VERDICT_CLEAN);
        assert_contains(trial_report(trial, report_markdown),
                        "5 switches (20 chips), 12 adapters, 24 cables");
        lose_plane(&trial->model, leaf);
        const char *title = only_title(trial_show(trial, trial_print(trial, layout)));
        assert_contains(title, names[name].title);
        assert_contains(title, ": 1 host cable lacks plane 3 (host6)");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TRIAL_TEST(each_fault_is_one_incident_in_every_format),
        TRIAL_TEST(reports_count_switches_and_cables),
        TRIAL_TEST(the_map_shows_only_a_whole_box_as_lost),
        TRIAL_TEST(the_command_asks_the_plane_that_is_down),
        TRIAL_TEST(a_missing_plane_stands_in_both_captures),
        TRIAL_TEST(an_adapter_of_two_ports_has_two_planes),
        TRIAL_TEST(one_plane_alone_is_a_partial_scan),
        TRIAL_TEST(boxes_are_found_under_other_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
