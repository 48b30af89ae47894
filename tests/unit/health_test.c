/* The checks that judge one capture, and what becomes of them in a diff. */
#include "src/wording/details.h"
#include "tests/support/trial.h"

/* Four leaves, and twelve hosts with a rail on each of two of them. */
static struct model *set_scene(struct trial *trial)
{
    struct model *model = &trial->model;
    model_fat_tree(model, 2, 4, 6, 2);
    for (unsigned i = 0; i < 24; i++) {
        struct model_node *adapter =
            &model->nodes.items[model_find(model, arena_format(&trial->arena, "host%u", i + 1))];
        snprintf(adapter->name, sizeof adapter->name, "gpu%u mlx5_%u", i / 12 * 6 + i % 6 + 1,
                 i / 6 % 2);
    }
    return model;
}

static const char *show(struct trial *trial, enum layout layout)
{
    trial_show(trial, trial_print(trial, layout));
    return trial_findings(trial);
}

static void a_healthy_fabric_is_clean_in_every_format(void **state)
{
    struct trial *trial = *state;
    set_scene(trial);
    for (enum layout layout = 0; layout < LAYOUT_COUNT; layout++) {
        assert_string_equal(show(trial, layout), "");
        assert_int_equal(trial->assessment.verdict, VERDICT_CLEAN);
    }
}

static void duplicates_are_new_standing_or_repaired(void **state)
{
    struct trial *trial = *state;
    struct model *model = set_scene(trial);
    struct span healthy = trial_print(trial, LAYOUT_IBNETDISCOVER);
    model->nodes.items[model_find(model, "gpu1")].lid =
        model->nodes.items[model_find(model, "leaf2")].lid;
    struct span faulty = trial_print(trial, LAYOUT_IBLINKINFO);
    assert_string_equal(show(trial, LAYOUT_IBLINKINFO), "lid-duplicate gpu1 leaf2\n");
    assert_int_equal(trial_diff(trial, healthy, faulty)->verdict, VERDICT_FAULTS);
    assert_int_equal(trial_diff(trial, faulty, faulty)->standing_count, 1);
    assert_int_equal(trial->assessment.verdict, VERDICT_CLEAN);
    trial_diff(trial, faulty, healthy);
    assert_string_equal(trial_findings(trial), "fault-repaired gpu1 leaf2\n");

    trial_show(trial, trial_replace(trial, healthy, "# lid 6 lmc 0", "# lid 6 lmc 1"));
    assert_string_equal(trial_findings(trial), "lid-duplicate gpu2 gpu3\n");
}

static void one_guid_on_two_adapters(void **state)
{
    struct trial *trial = *state;
    struct model *model = set_scene(trial);
    model->nodes.items[model_find(model, "gpu1")].guid =
        model->nodes.items[model_find(model, "gpu9")].guid;
    assert_contains(show(trial, LAYOUT_IBNETDISCOVER), "guid-duplicate");
    assert_contains(show(trial, LAYOUT_PORTS), "guid-duplicate");
}

static void states_and_disabled_ports(void **state)
{
    struct trial *trial = *state;
    struct model *model = set_scene(trial);
    struct span before = trial_print(trial, LAYOUT_IBLINKINFO);
    uint32_t leaf = model_find(model, "leaf1");
    model->nodes.items[leaf].ports[20].physical = PHYSICAL_DISABLED;
    assert_int_equal(
        trial_diff(trial, before, trial_print(trial, LAYOUT_IBLINKINFO))->main->findings.count, 0);
    model_set_logical(model, leaf, 1, LOGICAL_INITIALIZE);
    model->nodes.items[model_find(model, "gpu1")].lid = 0;
    assert_string_equal(
        show(trial, LAYOUT_IBLINKINFO),
        "lid-unassigned gpu1\nport-disabled leaf1/20\nport-not-active gpu1 leaf1/1\n");
}

static void slow_links_but_not_other_generations(void **state)
{
    struct trial *trial = *state;
    struct model *model = set_scene(trial);
    uint32_t leaf = model_find(model, "leaf1");
    struct span before = trial_print(trial, LAYOUT_IBNETDISCOVER);
    model_link(model, leaf, 20, model_add(model, KIND_ADAPTER, 1, "old1"), 1);
    model_set_rate(model, leaf, 20, (struct rate){4, SPEED_FDR});
    assert_string_equal(show(trial, LAYOUT_IBNETDISCOVER), "");
    model_set_rate(model, leaf, 20, (struct rate){1, SPEED_XDR});
    assert_string_equal(show(trial, LAYOUT_IBNETDISCOVER), "");
    model_set_rate(model, leaf, 20, (struct rate){1, SPEED_FDR});
    model_set_rate(model, leaf, 33, (struct rate){4, SPEED_EDR});
    assert_string_equal(show(trial, LAYOUT_IBNETDISCOVER),
                        "link-slow leaf1/20 old1\nlink-slow leaf1/33 spine1/1\n");
    trial_diff(trial, before, trial_print(trial, LAYOUT_IBNETDISCOVER));
    assert_string_equal(trial_findings(trial),
                        "link-added leaf1/20 old1\nlink-degraded leaf1/33 spine1/1\nlink-slow "
                        "leaf1/20 old1\nnode-added old1\n");
}

static void guesses_from_symmetry_say_so(void **state)
{
    struct trial *trial = *state;
    struct model *model = set_scene(trial);
    model_unlink(model, model_find(model, "leaf1"), 33);
    model_power_off(model, model_find(model, "gpu12 mlx5_1"));
    model_link(model, model_find(model, "gpu1 mlx5_0"), 1, model_find(model, "leaf2"), 1);
    model_link(model, model_find(model, "gpu1 mlx5_1"), 1, model_find(model, "leaf1"), 1);
    assert_string_equal(show(trial, LAYOUT_PORTS),
                        "adapters-fewer gpu12 leaf4\nrail-mismatch gpu1 leaf1/1\nrail-mismatch "
                        "gpu1 leaf2/1\nuplinks-fewer leaf1/33 spine1\n");
    ARRAY_EACH (const struct finding, finding, trial->result->findings)
        assert_contains(finding_detail(trial->result, &trial->arena, finding),
                        "a guess from symmetry");
}

static void firmware_is_compared_within_a_model(void **state)
{
    struct trial *trial = *state;
    struct model *model = set_scene(trial);
    struct span log = trial_print(trial, LAYOUT_IBNETDISCOVER);
    for (uint32_t node = 0; node < 4; node++)
        log = trial_join(trial, log,
                         arena_format(&trial->arena,
                                      "Node Name=x\nGUID=" GUID_FORMAT
                                      "\nFWInfo_Extended_Version=31.%u\n",
                                      model->nodes.items[node].guid, node % 3),
                         span_of(""));
    trial_show(trial, trial_replace(trial, log, "31.2", "31.1"));
    assert_string_equal(trial_findings(trial), "firmware-mixed leaf1\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TRIAL_TEST(a_healthy_fabric_is_clean_in_every_format),
        TRIAL_TEST(duplicates_are_new_standing_or_repaired),
        TRIAL_TEST(one_guid_on_two_adapters),
        TRIAL_TEST(states_and_disabled_ports),
        TRIAL_TEST(slow_links_but_not_other_generations),
        TRIAL_TEST(guesses_from_symmetry_say_so),
        TRIAL_TEST(firmware_is_compared_within_a_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
