/* Events that decide the verdict: alarms, the subnet manager, and what one capture has lost. */
#include "src/model/event.h"
#include "tests/support/trial.h"

enum { FRIDAY = 1772812800, MONDAY = 1773038400, LAST_TYPE = 2000 };

struct scene {
    struct trial *trial;
    struct span before;
    struct strbuf log;
    unsigned id;
    uint32_t leaf;
};

static struct scene set_scene(struct trial *trial)
{
    model_fat_tree(&trial->model, 2, 3, 4, 2);
    return (struct scene){
        trial, trial_print(trial, LAYOUT_IBLINKINFO), {0}, 1, model_find(&trial->model, "leaf3")};
}

/* `minute` counts from the first capture. */
static void say(struct scene *scene, int minute, unsigned type, const char *severity,
                const char *rest)
{
    strbuf_format(&scene->log, "%s.000 [%u] [%u] %s [Hardware] %s\n",
                  time_to_second(&scene->trial->arena, FRIDAY * SECOND + minute * MINUTE),
                  scene->id++, type, severity, rest);
}

static void say_of(struct scene *scene, int minute, unsigned type, const char *part,
                   const char *text)
{
    const struct model_node *leaf = &scene->trial->model.nodes.items[scene->leaf];
    say(scene, minute, type, "CRITICAL",
        arena_format(&scene->trial->arena,
                     "Module [default / Switch: leaf3 / %s] [dev_id: %016" PRIx64 "]: %s", part,
                     leaf->guid, text));
}

static void links_of(struct scene *scene, int minute, uint32_t index, unsigned type,
                     unsigned last_port)
{
    const struct model *model = &scene->trial->model;
    const struct model_node *node = &model->nodes.items[index];
    for (unsigned number = 1; number <= MIN(node->port_count, last_port); number++) {
        const struct model_port *port = &node->ports[number];
        if (port->peer_node != NONE)
            say(scene, minute, type, "INFO",
                arena_format(&scene->trial->arena,
                             "Link [Source %016" PRIx64 "_%u  TO Dest: %016" PRIx64 "_%u]: Link",
                             model_port_guid(model, index, number), number,
                             model_port_guid(model, port->peer_node, port->peer_port),
                             port->peer_port));
    }
}

static void opensm_says(struct scene *scene, const char *clock, const char *text)
{
    strbuf_format(&scene->log, "Mar 07 %s 000000 [0A0B0C00] 0x80 -> %s\n", clock, text);
}

static struct span capture(struct scene *scene)
{
    struct test_member members[] = {
        {"scan", trial_print(scene->trial, LAYOUT_IBLINKINFO), MONDAY},
        {"log", span_of(strbuf_finish(&scene->log, &scene->trial->arena)), MONDAY}};
    return trial_tar(scene->trial, members, COUNT_OF(members));
}

/* Both use up the log. */
static enum verdict diff(struct scene *scene)
{
    struct test_member before = {"scan", scene->before, FRIDAY};
    return trial_diff(scene->trial, trial_tar(scene->trial, &before, 1), capture(scene))->verdict;
}

static enum verdict show(struct scene *scene)
{
    return trial_show(scene->trial, capture(scene))->verdict;
}

static const char *only_title(const struct scene *scene)
{
    assert_int_equal(scene->trial->assessment.incidents.count, 1);
    return scene->trial->assessment.incidents.items[0]->title;
}

static void each_type_has_its_outcome(void **state)
{
    static const struct {
        unsigned type;
        enum verdict verdict;
        const char *findings;
    } cases[] = {
        {915, VERDICT_FAULTS, "ber-high leaf3/33\n"},
        {916, VERDICT_CLEAN, "ber-high leaf3/33\n"},
        {110, VERDICT_FAULTS, "errors-rising leaf3/33 spine1/5\n"},
        {116, VERDICT_FAULTS, "drops-rising leaf3/33 spine1/5\n"},
        {112, VERDICT_FAULTS, "link-flapped leaf3/33 spine1/5\n"},
        {919, VERDICT_FAULTS, "hardware-alarm leaf3/33\n"},
        {1411, VERDICT_FAULTS, "hardware-alarm leaf3/33\n"},
        {1311, VERDICT_FAULTS, "guid-duplicate leaf3/33\n"},
        {702, VERDICT_FAULTS, "other-alarm leaf3/33\n"},
        {1999, VERDICT_INCONCLUSIVE, "other-alarm leaf3/33\n"},
        {122, VERDICT_CLEAN, ""},
    };
    struct scene scene = set_scene(*state);
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        for (int minute = 100; minute < 500; minute += 100)
            say_of(&scene, minute, cases[i / 2].type, "33", "text");
        assert_int_equal((i % 2 ? show : diff)(&scene), cases[i / 2].verdict);
        assert_string_equal(trial_findings(scene.trial), cases[i / 2].findings);
        if (*cases[i / 2].findings)
            assert_int_equal(scene.trial->result->findings.items[0].amount, 4);
    }
}

static void every_known_type_has_a_meaning(void **state)
{
    (void)state;
    unsigned known = 0;
    for (unsigned number = 0; number < LAST_TYPE; number++) {
        const struct ufm_type *type = ufm_type_by_number(number);
        known += type != NULL;
        assert_true(!type ||
                    (type->meaning != MEANS_AS_ITS_TYPE && type->meaning != MEANS_UNKNOWN));
    }
    assert_int_equal(known, 113);
}

static void a_power_supply_is_one_part_and_can_be_cleared(void **state)
{
    struct scene scene = set_scene(*state);
    say_of(&scene, 10, 394, "PS 1 / NA", "Module PS 1 on leaf3(192.0.2.1) status is fatal");
    say_of(&scene, 20, 394, "FAN 2 / NA", "Module FAN 2 on leaf3(192.0.2.1) status is fatal");
    say_of(&scene, 30, 393, "FAN 2 / NA", "Module FAN 2 was added to switch leaf3");
    assert_int_equal(diff(&scene), VERDICT_FAULTS);
    assert_string_equal(only_title(&scene), "leaf3: power supply PS 1 has failed");

    say_of(&scene, -10, 394, "PS 1 / NA", "Module PS 1 on leaf3(192.0.2.1) status is fatal");
    assert_int_equal(diff(&scene), VERDICT_CLEAN);
    say_of(&scene, -9000, 394, "PS 1 / NA", "Module PS 1 on leaf3(192.0.2.1) status is fatal");
    assert_int_equal(show(&scene), VERDICT_CLEAN);
    assert_contains(scene.trial->assessment.notes.items[0], "--since");
    scene.trial->options.since = SECOND;
    say_of(&scene, -9000, 394, "PS 1 / NA", "Module PS 1 on leaf3(192.0.2.1) status is fatal");
    assert_int_equal(show(&scene), VERDICT_FAULTS);
}

static void an_alarm_just_before_a_loss_is_its_likely_cause(void **state)
{
    struct scene scene = set_scene(*state);
    say_of(&scene, 599, 394, "PS 2 / NA", "Module PS 2 on leaf3(192.0.2.1) status is fatal");
    links_of(&scene, 600, scene.leaf, 329, PORT_NUMBER_MAX);
    const char *log = arena_format(&scene.trial->arena, "%s", strbuf_text(&scene.log));
    model_power_off(&scene.trial->model, scene.leaf);
    assert_int_equal(diff(&scene), VERDICT_FAULTS);
    assert_contains(only_title(&scene), "Likely cause: power supply PS 2 has failed");

    strbuf_add(&scene.log, log);
    assert_int_equal(show(&scene), VERDICT_FAULTS);
    assert_contains(only_title(&scene), "leaf3 is off");
    assert_int_equal(trial_count(scene.trial, CLASS_LINK_LOST), 4);
    assert_int_equal(trial_count(scene.trial, CLASS_NODE_MISSING), 1);
    assert_contains(trial_report(scene.trial, report_json), "node-missing:");
}

static void a_link_that_the_scan_shows_is_not_lost(void **state)
{
    struct scene scene = set_scene(*state);
    links_of(&scene, 600, scene.leaf, 329, 1);
    assert_int_equal(show(&scene), VERDICT_CLEAN);
    links_of(&scene, 6000, scene.leaf, 329, 1);
    assert_int_equal(show(&scene), VERDICT_INCONCLUSIVE);
}

static void a_switch_that_keeps_going_down_is_at_fault(void **state)
{
    struct scene scene = set_scene(*state);
    for (int minute = 100; minute <= 500; minute += 100) {
        links_of(&scene, minute, scene.leaf, 329, PORT_NUMBER_MAX);
        links_of(&scene, minute + 4, scene.leaf, 328, PORT_NUMBER_MAX);
    }
    assert_int_equal(diff(&scene), VERDICT_FAULTS);
    assert_string_equal(only_title(&scene), "leaf3 went down 5 times");
}

static void a_spine_whose_leaves_died_did_not_go_down(void **state)
{
    struct scene scene = set_scene(*state);
    const struct model *model = &scene.trial->model;
    for (int leaf = 1; leaf <= 3; leaf++)
        links_of(&scene, 100, model_find(model, arena_format(&scene.trial->arena, "leaf%d", leaf)),
                 329, PORT_NUMBER_MAX);
    diff(&scene);
    assert_string_equal(trial_findings(scene.trial),
                        "outage leaf1 leaf2 leaf3\nreboot-suspected leaf1\nreboot-suspected "
                        "leaf2\nreboot-suspected leaf3\n");
}

static void restart(struct scene *scene, int minute, const char *name)
{
    uint32_t node = model_find(&scene->trial->model, name);
    links_of(scene, minute, node, 329, PORT_NUMBER_MAX);
    links_of(scene, minute + 5, node, 328, PORT_NUMBER_MAX);
}

static void switches_that_fall_together_are_one_outage(void **state)
{
    struct scene scene = set_scene(*state);
    restart(&scene, 100, "leaf1");
    restart(&scene, 101, "leaf2");
    assert_int_equal(diff(&scene), VERDICT_FAULTS);
    assert_string_equal(only_title(&scene), "2 switches went down together and came back");

    for (int minute = 100; minute <= 300; minute += 100) {
        restart(&scene, minute, "leaf1");
        restart(&scene, minute, "leaf2");
    }
    assert_int_equal(show(&scene), VERDICT_FAULTS);
    assert_string_equal(only_title(&scene), "2 switches went down together 3 times and came back");

    restart(&scene, 100, "leaf1");
    restart(&scene, 300, "leaf2");
    assert_int_equal(diff(&scene), VERDICT_CLEAN);
    assert_int_equal(scene.trial->assessment.incidents.count, 2);
}

static void a_switch_that_also_falls_alone_keeps_its_incident(void **state)
{
    struct scene scene = set_scene(*state);
    restart(&scene, 100, "leaf1");
    for (int minute = 100; minute <= 300; minute += 100)
        restart(&scene, minute, "leaf2");
    diff(&scene);
    assert_int_equal(scene.trial->assessment.incidents.count, 2);
    assert_contains(trial_report(scene.trial, report_text), "leaf2 went down 3 times");
}

static void upgrade(struct scene *scene, int minute, const char *name)
{
    scene->leaf = model_find(&scene->trial->model, name);
    say(scene, minute, 385, "INFO",
        arena_format(&scene->trial->arena,
                     "Switch [default / Switch: %s / NA] [dev_id: %016" PRIx64 "]: Upgrade", name,
                     scene->trial->model.nodes.items[scene->leaf].guid));
    restart(scene, minute + 10, name);
}

static void an_upgrade_explains_only_its_own_restarts(void **state)
{
    struct scene scene = set_scene(*state);
    upgrade(&scene, 100, "leaf1");
    upgrade(&scene, 100, "leaf2");
    upgrade(&scene, 200, "leaf3");
    assert_int_equal(diff(&scene), VERDICT_CLEAN);
    assert_string_equal(only_title(&scene),
                        "3 switches were upgraded and restarted, which is harmless");

    upgrade(&scene, 100, "leaf1");
    upgrade(&scene, 200, "leaf2");
    restart(&scene, 900, "leaf1");
    restart(&scene, 900, "leaf2");
    assert_int_equal(diff(&scene), VERDICT_FAULTS);
    assert_contains(trial_findings(scene.trial), "outage leaf1 leaf2\n");
}

static void hosts_that_reboot_are_one_incident(void **state)
{
    struct scene scene = set_scene(*state);
    struct model *model = &scene.trial->model;
    for (unsigned host = 1; host <= 2; host++) {
        model_link(model, model_add(model, KIND_ADAPTER, 1, "host%u mlx5_1", host), 1, scene.leaf,
                   20 + host);
    }
    scene.before = trial_print(scene.trial, LAYOUT_IBLINKINFO);
    restart(&scene, 100, "host1 mlx5_0");
    restart(&scene, 100, "host1 mlx5_1");
    restart(&scene, 400, "host2 mlx5_0");
    restart(&scene, 400, "host2 mlx5_1");
    assert_int_equal(diff(&scene), VERDICT_CLEAN);
    assert_string_equal(only_title(&scene), "2 hosts may have rebooted");
}

static void only_a_master_that_stays_away_is_down(void **state)
{
    static const struct {
        const char *lines[3];
        enum verdict verdict;
    } cases[] = {
        {{"Entering MASTER state", "SUBNET UP", "Exiting SM"}, VERDICT_FAULTS},
        {{"SUBNET UP", "Exiting SM", "Entering MASTER state"}, VERDICT_CLEAN},
        {{"SUBNET UP", "SM port is down", "SM port is up"}, VERDICT_CLEAN},
        {{"Entering DISCOVERING state", "Entering STANDBY state", "Exiting SM"}, VERDICT_CLEAN},
        {{"SUBNET UP", "Entering STANDBY state", "Exiting SM"}, VERDICT_CLEAN},
        {{"a line", "another", "Exiting SM"}, VERDICT_INCONCLUSIVE},
    };
    struct scene scene = set_scene(*state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int line = 0; line < 3; line++)
            opensm_says(&scene, arena_format(&scene.trial->arena, "1%d:00:00", line),
                        cases[i].lines[line]);
        assert_int_equal(diff(&scene), cases[i].verdict);
    }
    say(&scene, 100, 530, "CRITICAL", "Grid [Grid]: SM is down (opensm).");
    assert_int_equal(show(&scene), VERDICT_FAULTS);
    assert_string_equal(trial_findings(scene.trial), "manager-down\n");
    strbuf_add(&scene.log, "/usr/sbin/sminfo: iberror: failed: query\n");
    assert_int_equal(diff(&scene), VERDICT_FAULTS);
    strbuf_add(&scene.log, "sminfo: iberror: failed: Failed to open '(null)' port '0'\n");
    assert_int_equal(diff(&scene), VERDICT_CLEAN);
}

static void show_names_the_master(void **state)
{
    struct scene scene = set_scene(*state);
    strbuf_format(&scene.log,
                  "sminfo: sm lid 1 sm guid 0x%" PRIx64
                  ", activity count 4 priority 0 state 3 SMINFO_MASTER\n",
                  model_port_guid(&scene.trial->model, 0, 1));
    show(&scene);
    assert_contains(trial_report(scene.trial, report_text), "master SM ufm01");
}

static void a_link_that_retrains_between_sweeps_flaps(void **state)
{
    struct scene scene = set_scene(*state);
    for (int hour = 10; hour < 13; hour++)
        opensm_says(&scene, arena_format(&scene.trial->arena, "%d:00:00", hour),
                    arena_format(&scene.trial->arena,
                                 "Switch 0x%" PRIx64
                                 " leaf3 port 33 changed state from ACTIVE to INIT",
                                 scene.trial->model.nodes.items[scene.leaf].guid));
    assert_int_equal(diff(&scene), VERDICT_FAULTS);
    assert_string_equal(trial_findings(scene.trial), "link-flapped leaf3/33 spine1/5\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TRIAL_TEST(each_type_has_its_outcome),
        TRIAL_TEST(every_known_type_has_a_meaning),
        TRIAL_TEST(a_power_supply_is_one_part_and_can_be_cleared),
        TRIAL_TEST(an_alarm_just_before_a_loss_is_its_likely_cause),
        TRIAL_TEST(a_link_that_the_scan_shows_is_not_lost),
        TRIAL_TEST(a_switch_that_keeps_going_down_is_at_fault),
        TRIAL_TEST(a_spine_whose_leaves_died_did_not_go_down),
        TRIAL_TEST(switches_that_fall_together_are_one_outage),
        TRIAL_TEST(a_switch_that_also_falls_alone_keeps_its_incident),
        TRIAL_TEST(an_upgrade_explains_only_its_own_restarts),
        TRIAL_TEST(hosts_that_reboot_are_one_incident),
        TRIAL_TEST(only_a_master_that_stays_away_is_down),
        TRIAL_TEST(show_names_the_master),
        TRIAL_TEST(a_link_that_retrains_between_sweeps_flaps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
