/* ibnetdiscover in all its forms: the topology file and its dialects, -p, and the cache. */
#include "tests/support/trial.h"

#define SWITCH_RECORD                                                                              \
    "switchguid=0x2c90300bb0100(2c90300bb0100)\nSwitch 149 \"S-0002c90300bb0100\" # \"sw\" base "  \
    "port 0 lid 2 lmc 0\n"
#define ADAPTER_RECORD "caguid=0x2c90300aa0010\nCa 1 \"H-0002c90300aa0010\" # \"host\"\n"

static const char real_links[] = "admin leaf01/1 4x HDR\n"
                                 "leaf01/2 rack/1 4x EDR\n"
                                 "leaf01/3 router01 4x SDR\n"
                                 "leaf01/5 leaf01/6 4x HDR\n"
                                 "rack/2 store01/1 4x QDR\n"
                                 "rack/3 store01/2 1x QDR\n";

static void reads_the_real_tool(void **state)
{
    static const char *const files[] = {"formats/ibnetdiscover.txt",
                                        "formats/ibnetdiscover-gfm.txt",
                                        "formats/ibnetdiscover-s.txt"};
    struct trial *trial = *state;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const struct fabric *fabric = trial_fabric(trial, trial_fixture(trial, files[i]));
        assert_string_equal(trial_links(trial, fabric), real_links);
        assert_false(fabric_is_partial(fabric));
        assert_int_equal(fabric->counts.routers, 1);
        assert_int_equal(fabric->counts.adapters, 2);
        assert_string_equal(fabric_node(fabric, fabric->start_node)->name, "admin mlx5_0");
        assert_string_equal(fabric_node(fabric, trial_port(trial, "rack/1")->node)->name,
                            "rack #2 - leaf: x=1");
        assert_int_equal(trial_port(trial, "leaf01/4")->presence, PORT_NO_PEER);
        assert_int_equal(trial->inputs[0].capture.sources.items[0].unread_count, 0);
        assert_string_equal(time_rfc3339(&trial->arena, trial->result->snapshots[BEFORE]->time.utc),
                            "2026-03-06T16:00:00Z");
    }
}

static void every_layout_of_the_real_tools_agrees(void **state)
{
    static const char *const files[] = {"ibnetdiscover.txt",   "ibnetdiscover-p.txt",
                                        "ibnetdiscover.cache", "iblinkinfo.txt",
                                        "iblinkinfo-l.txt",    "iblinkinfo-p.txt"};
    struct trial *trial = *state;
    for (size_t i = 0; i < COUNT_OF(files) * COUNT_OF(files); i++) {
        const struct assessment *assessment = trial_diff(
            trial,
            trial_fixture(trial,
                          arena_format(&trial->arena, "formats/%s", files[i / COUNT_OF(files)])),
            trial_fixture(trial,
                          arena_format(&trial->arena, "formats/%s", files[i % COUNT_OF(files)])));
        assert_string_equal(trial_findings(trial), "");
        assert_int_equal(assessment->main->findings.count, 0);
        assert_int_equal(assessment->verdict, VERDICT_CLEAN);
        assert_int_equal(result_fabric(assessment->main, AFTER)->counts.links, 6);
    }
}

static void reads_every_dialect_of_a_port_line(void **state)
{
    static const struct {
        const char *from_switch, *from_adapter, *link, *switch_label, *adapter_label;
    } cases[] = {
        {"[24](1/12/2) \"H-0002c90300aa0010\"[1](0002c90300aa0011)",
         "[1](0002c90300aa0011) \"S-0002c90300bb0100\"[24]", "sw/24", "1/12/2", NULL},
        {"[65](65) \"H-0002c90300aa0010\"[1](2c90300aa0011)",
         "[1](B59D0F0/0/0/1)(2c90300aa0011) \"S-0002c90300bb0100\"[65]", "sw/65", "65",
         "B59D0F0/0/0/1"},
        {"[149](sw9p2) \"H-0002c90300aa0010\"[1](1)(2c90300aa0011)",
         "[1](1)(2c90300aa0011) \"S-0002c90300bb0100\"[149](sw9p2)", "sw/149", "sw9p2", "1"},
        {"[81][ext 9]\t\"H-0002c90300aa0010\"[1][ext 1] (2c90300aa0011) ",
         "[1](2c90300aa0011) \t\"S-0002c90300bb0100\"[81][ext 9]", "sw/81", NULL, NULL},
    };
    struct trial *trial = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text =
            arena_format(&trial->arena,
                         SWITCH_RECORD "%s # \"host\" lid 7 4xFDR_10 s=0 w=2 v=4\n" ADAPTER_RECORD
                                       "%s # lid 7 lmc 2 \"sw\" lid 2 4xFDR10\n",
                         cases[i].from_switch, cases[i].from_adapter);
        const struct fabric *fabric = trial_fabric(trial, span_of(text));
        assert_string_equal(trial_links(trial, fabric),
                            arena_format(&trial->arena, "host %s 4x FDR10\n", cases[i].link));
        assert_false(fabric_is_partial(fabric));
        assert_true(trial_port(trial, "host")->guid == 0x2c90300aa0011);
        assert_int_equal(trial_port(trial, "host")->lmc, 2);
        const char *labels[] = {trial_port(trial, cases[i].link)->label, cases[i].switch_label,
                                trial_port(trial, "host")->label, cases[i].adapter_label};
        for (size_t j = 0; j < COUNT_OF(labels); j += 2)
            assert_string_equal(labels[j] ? labels[j] : "none",
                                labels[j + 1] ? labels[j + 1] : "none");
    }
}

static void chips_of_a_chassis_stay_apart(void **state)
{
    const struct fabric *fabric = trial_fabric(
        *state, span_of("sysimgguid=0xf000\nswitchguid=0xf000(000000000000a100)\nSwitch 8 "
                        "\"S-000000000000a100\" # \"a\" base port 0 lid 1 lmc 0\n"
                        "[1](1) \"S-000000000000b100\"[1] # \"b\" lid 2 4xHDR\n"
                        "sysimgguid=0xf000\nswitchguid=0xf000(000000000000b100)\nSwitch 8 "
                        "\"S-000000000000b100\" # \"b\" base port 0 lid 2 lmc 0\n"
                        "[1](1) \"S-000000000000a100\"[1] # \"a\" lid 1 4xHDR\n"));
    assert_int_equal(fabric->counts.switches, 2);
    assert_int_equal(fabric->counts.links, 1);
}

static void a_switch_is_known_by_its_port_0_guid(void **state)
{
    struct trial *trial = *state;
    struct span dump = trial_replace(trial, trial_fixture(trial, "formats/ibnetdiscover.txt"),
                                     "(2c90300bb0200)", "(2c90300bb0299)");
    struct span ports = trial_replace(trial, trial_fixture(trial, "formats/ibnetdiscover-p.txt"),
                                      "bb0200", "bb0299");
    assert_int_equal(trial_diff(trial, dump, ports)->main->findings.count, 0);
    assert_true(trial_port(trial, "rack/1")->guid == 0x2c90300bb0299);
}

static void reads_a_dump_from_2006(void **state)
{
    struct trial *trial = *state;
    struct span old =
        span_of("switchguid=0x2c90300bb0100\nSwitch 8 \"S-0002c90300bb0100\" # \"sw\" base port 0 "
                "lid 2 lmc 0\n[3] \"H-0002c90300aa0010\"[1] # \"host\" lid 7\n" ADAPTER_RECORD
                "[1] \"S-0002c90300bb0100\"[3] # lid 7 lmc 0\n");
    struct span new = span_of(
        SWITCH_RECORD
        "[3] \"H-0002c90300aa0010\"[1](2c90300aa0011) # \"host\" lid 7 4xSDR\n" ADAPTER_RECORD
        "[1](2c90300aa0011) \"S-0002c90300bb0100\"[3] # lid 7 lmc 0 \"sw\" lid 2 4xSDR\n");
    assert_string_equal(trial_links(trial, trial_fabric(trial, old)), "host sw/3 up\n");
    assert_int_equal(trial_diff(trial, old, new)->verdict, VERDICT_CLEAN);
}

static void descriptions_may_look_like_syntax(void **state)
{
    static const char *const names[] = {"a\" lid 9 1xSDR \"b", "x=1 s=0 # [2]", "a' - 'b",
                                        "==( 1X )==> 3[ ]:", "Switch: 0x1 a:"};
    struct trial *trial = *state;
    model_fat_tree(&trial->model, 1, 2, 2, 1);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        snprintf(trial->model.nodes.items[model_find(&trial->model, "ufm01")].name, 64, "ufm01 %s",
                 names[i]);
        snprintf(trial->model.nodes.items[model_find(&trial->model, "leaf1")].name, 64, "leaf1 %s",
                 names[i]);
        for (enum layout layout = 0; layout < LAYOUT_COUNT; layout++) {
            const struct assessment *assessment =
                trial_diff(trial, trial_print(trial, LAYOUT_CACHE), trial_print(trial, layout));
            assert_string_equal(trial_findings(trial), "");
            assert_int_equal(assessment->verdict, VERDICT_CLEAN);
        }
    }
}

static void an_unknown_block_lends_no_ports_to_its_neighbour(void **state)
{
    struct trial *trial = *state;
    const struct fabric *fabric = trial_fabric(
        trial,
        trial_replace(
            trial, trial_fixture(trial, "formats/ibnetdiscover.txt"),
            "\nvendid=0x2c9\ndevid=0xc839",
            "VCa 1 \"V-0002c90300ee0010\" # \"vm\"\n[1](2c90300ee0011) \"S-0002c90300bb0100\"[7] # "
            "lid 9 lmc 0 \"x\" lid 2 4xHDR\nvendid=0x2c9\ndevid=0xc839"));
    assert_string_equal(trial_links(trial, fabric), real_links);
    assert_int_equal(trial->inputs[0].capture.sources.items[0].unread_count, 2);
}

static void an_uncabled_port_has_no_rate(void **state)
{
    struct trial *trial = *state;
    model_fat_tree(&trial->model, 1, 1, 1, 1);
    assert_contains(trial_print(trial, LAYOUT_PORTS).start, "4x QDR   ");
    assert_int_equal(trial_fabric(trial, trial_print(trial, LAYOUT_PORTS))->counts.links, 3);
    assert_int_equal(trial_port(trial, "leaf1/2")->presence, PORT_NO_PEER);
    assert_int_equal(trial_port(trial, "leaf1/2")->rate.width, 0);
}

static void the_cache_yields_states_and_every_speed(void **state)
{
    struct trial *trial = *state;
    model_fat_tree(&trial->model, 1, 1, 1, 1);
    uint32_t leaf = model_find(&trial->model, "leaf1");
    trial->model.nodes.items[leaf].ports[5].physical = PHYSICAL_DISABLED;
    for (enum speed speed = SPEED_SDR; speed <= SPEED_XDR; speed++) {
        model_set_rate(&trial->model, leaf, 33, (struct rate){2, (uint8_t)speed});
        trial_fabric(trial, trial_print(trial, LAYOUT_CACHE));
        assert_int_equal(trial_port(trial, "leaf1/33")->rate.speed,
                         speed >= SPEED_QDR && speed <= SPEED_FDR10 ? SPEED_QDR_OR_FDR10 : speed);
        assert_int_equal(trial_port(trial, "leaf1/33")->rate.width, 2);
    }
    assert_int_equal(trial_port(trial, "leaf1/5")->physical, PHYSICAL_DISABLED);
    assert_int_equal(trial_port(trial, "leaf1/5")->origin.line, 0);
    assert_null(strstr(trial_report(trial, report_json), "SECRET"));
}

static void a_cache_of_another_version_is_refused(void **state)
{
    struct trial *trial = *state;
    assert_null(
        trial_show(trial, trial_replace(trial, trial_fixture(trial, "formats/ibnetdiscover.cache"),
                                        "\xe7\x8f\x01", "\xe7\x8f\x02")));
    assert_contains(trial->inputs[0].capture.limits.items[0].cause, "version 2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TRIAL_TEST(reads_the_real_tool),
        TRIAL_TEST(every_layout_of_the_real_tools_agrees),
        TRIAL_TEST(reads_every_dialect_of_a_port_line),
        TRIAL_TEST(chips_of_a_chassis_stay_apart),
        TRIAL_TEST(a_switch_is_known_by_its_port_0_guid),
        TRIAL_TEST(reads_a_dump_from_2006),
        TRIAL_TEST(descriptions_may_look_like_syntax),
        TRIAL_TEST(an_unknown_block_lends_no_ports_to_its_neighbour),
        TRIAL_TEST(an_uncabled_port_has_no_rate),
        TRIAL_TEST(the_cache_yields_states_and_every_speed),
        TRIAL_TEST(a_cache_of_another_version_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
