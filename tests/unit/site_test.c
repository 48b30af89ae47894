/* The things of a site and their members, and what a finding can be about. */
#include "src/fabric/edit.h"
#include "src/site/host_way.h"
#include "src/site/names.h"
#include "tests/support/trial.h"

static const struct site *site_of(struct trial *trial)
{
    trial_fabric(trial, trial_print(trial, LAYOUT_IBNETDISCOVER));
    return result_site(trial->result, AFTER);
}

static uint32_t port_named(struct trial *trial, const char *name)
{
    return (uint32_t)(trial_port(trial, name) - result_fabric(trial->result, AFTER)->ports.items);
}

/* The members of the thing that holds the port, or its node. "" for no thing. */
static const char *members(struct trial *trial, const struct site *site, enum thing_kind kind,
                           const char *name)
{
    bool has_ports = kind <= THING_MODULE;
    uint32_t thing =
        site_thing(site, kind, has_ports ? port_named(trial, name) : trial_port(trial, name)->node);
    text_array names = {0};
    if (thing == NONE)
        return "";
    THING_EACH_MEMBER (site, kind, thing, member) {
        const struct node *node =
            has_ports ? fabric_owner(site->fabric, *member) : fabric_node(site->fabric, *member);
        const char *text = node_short_name(&trial->arena, node);
        *ARRAY_PUSH(names) = has_ports ? arena_format(&trial->arena, "%s p%u", text,
                                                      fabric_port(site->fabric, *member)->number)
                                       : text;
    }
    names_sort(&names);
    struct strbuf list = {0};
    ARRAY_EACH (const char *, text, names) {
        strbuf_separate(&list, ", ");
        strbuf_add(&list, *text);
    }
    free(names.items);
    return strbuf_finish(&list, &trial->arena);
}

static void cables_modules_and_tiers(void **state)
{
    struct trial *trial = *state;
    model_fat_tree(&trial->model, 2, 3, 4, 2);
    const struct site *site = site_of(trial);
    assert_int_equal(site->things[THING_CABLE].count, 25);
    assert_string_equal(members(trial, site, THING_CABLE, "leaf1/34"), "leaf1 p34, spine1 p2");
    assert_string_equal(members(trial, site, THING_CABLE, "leaf1/9"), "");
    assert_string_equal(members(trial, site, THING_MODULE, "leaf1/34"), "leaf1 p33, leaf1 p34");
    assert_string_equal(members(trial, site, THING_MODULE, "leaf1/65"), "");
    assert_int_equal(site_cage_number(site, port_named(trial, "leaf1/34")), 17);
    assert_string_equal(members(trial, site, THING_CHASSIS, "leaf1/1"), "leaf1");
    assert_string_equal(members(trial, site, THING_TIER, "leaf1/1"), "leaf1, leaf2, leaf3");
    assert_string_equal(members(trial, site, THING_TIER, "spine1/1"), "spine1, spine2");
    assert_true(site_is_uplink(site, port_named(trial, "leaf1/34")));
    assert_false(site_is_uplink(site, port_named(trial, "spine1/2")));
}

static void hosts_and_rails(void **state)
{
    struct trial *trial = *state;
    struct model *model = &trial->model;
    model_fat_tree(model, 2, 4, 0, 1);
    for (unsigned i = 0; i < 12; i++)
        model_link(
            model, model_find(model, arena_format(&trial->arena, "leaf%u", i / 3 + 1)), i % 3 + 1,
            model_add(model, KIND_ADAPTER, 1, "gpu%u mlx5_%u", i / 6 * 3 + i % 3 + 1, i / 3 % 2),
            1);
    model_link(model, model_find(model, "leaf1"), 9,
               model_add(model, KIND_ADAPTER, 1, "MT4129 ConnectX7 Mellanox Technologies"), 1);
    const struct site *site = site_of(trial);
    assert_string_equal(members(trial, site, THING_HOST, "gpu2"), "gpu2 mlx5_0, gpu2 mlx5_1");
    assert_string_equal(members(trial, site, THING_HOST, "MT4129"), "");
    assert_int_equal(site_cables_of_host(site, site_find_host(site, span_of("gpu2"))), 2);
    assert_string_equal(members(trial, site, THING_RAIL, "leaf2/1"), "leaf2, leaf4");
    assert_string_equal(site_name(site, THING_RAIL,
                                  site_thing(site, THING_RAIL, trial_port(trial, "leaf2/1")->node)),
                        "mlx5_1");
    assert_string_equal(members(trial, site, THING_RAIL, "spine1/1"), "");
}

static void a_director_has_cards_and_inner_links(void **state)
{
    struct trial *trial = *state;
    struct model *model = &trial->model;
    uint32_t host = model_add(model, KIND_ADAPTER, 1, "host1 mlx5_0");
    uint32_t spine = model_add(model, KIND_SWITCH, 40, "MF0;core:MCS8500/S01/U1");
    for (unsigned i = 0; i < 4; i++)
        model_link(
            model, spine, i + 1,
            model_add(model, KIND_SWITCH, 40, "MF0;core:MCS8500/L0%u/U%u", i / 2 + 1, i % 2 + 1),
            21);
    model_link(model, host, 1, spine + 1, 1);
    model_link(model, spine + 1, 2, spine + 3, 2);
    const struct site *site = site_of(trial);
    assert_string_equal(members(trial, site, THING_CARD, "core/L02/U1/1"),
                        "core/L02/U1, core/L02/U2");
    assert_int_equal(site->things[THING_CARD].count, 3);
    assert_int_equal(site->things[THING_CHASSIS].count, 1);
    assert_string_equal(site_name(site, THING_CHASSIS, 0), "core");
    assert_string_equal(members(trial, site, THING_CABLE, "core/S01/U1/1"), "");
    assert_string_equal(members(trial, site, THING_CABLE, "core/L01/U1/2"),
                        "core/L01/U1 p2, core/L02/U1 p2");
}

static void an_xdr_cable_and_module_span_the_chips(void **state)
{
    struct trial *trial = *state;
    model_xdr_tree(&trial->model, 1, 2, 2);
    const struct site *site = site_of(trial);
    assert_string_equal(members(trial, site, THING_CHASSIS, "leaf1/U3/1"),
                        "leaf1/U1, leaf1/U2, leaf1/U3, leaf1/U4");
    assert_string_equal(members(trial, site, THING_CABLE, "leaf1/U3/2"),
                        "host2 mlx5_0 p1, host2 mlx5_0 p2, host2 mlx5_0 p3, host2 mlx5_0 p4, "
                        "leaf1/U1 p2, leaf1/U2 p2, leaf1/U3 p2, leaf1/U4 p2");
    assert_int_equal(site_plane(site, port_named(trial, "leaf1/U3/2")), 3);
    assert_int_equal(site_size(site, THING_MODULE,
                               site_thing(site, THING_MODULE, port_named(trial, "leaf1/U3/2"))),
                     2 * MODEL_PLANES);
    assert_string_equal(members(trial, site, THING_CABLE, "leaf1/U3/147"), "");
    assert_string_equal(members(trial, site, THING_CABLE, "leaf1/U3/149"), "");
    assert_int_equal(site->things[THING_CABLE].count, 8);
    assert_int_equal(site->things[THING_TIER].count, 2);
}

static void racks_are_the_rules_alone(void **state)
{
    struct trial *trial = *state;
    struct naming_rules rules = {0};
    struct site racked;
    model_fat_tree(&trial->model, 1, 2, 2, 1);
    assert_int_equal(site_of(trial)->things[THING_RACK].count, 0);
    const char *source = "leaf2|host[34]";
    struct pattern *pattern = pattern_compile(source, &trial->arena, &trial->error);
    naming_list_add(&rules.racks, (struct naming_rule){pattern, "A12"}, source);
    site_build(&racked, &trial->case_file.subnets.items[0].snapshots[0].fabric, &rules);
    assert_string_equal(members(trial, &racked, THING_RACK, "host3"),
                        "host3 mlx5_0, host4 mlx5_0, leaf2");
    assert_string_equal(site_name(&racked, THING_RACK, 0), "A12");
    assert_string_equal(members(trial, &racked, THING_RACK, "host1"), "");
    site_release(&racked);
    naming_rules_release(&rules);
}

static void an_error_of_the_whole_fabric_has_no_port(void **state)
{
    struct trial *trial = *state;
    trial_show(
        trial,
        span_of("START_NODES\nNodeGUID,NodeDesc,NumPorts,NodeType,PortGUID\n"
                "0xb0,\"sw\",8,2,0xb0\n0xa0,\"host\",1,1,0xa1\nEND_NODES\n"
                "START_LINKS\nNodeGuid1,PortNum1,NodeGuid2,PortNum2\n0xa0,1,0xb0,3\nEND_LINKS\n"
                "START_ERRORS_SM_CHECK\nScope,NodeGUID,PortNumber,EventName,Summary\n"
                "CLUSTER,0x0,0,PKEY_MISMATCH,\"partitions differ\"\nEND_ERRORS_SM_CHECK\n"
                "START_INDEX_TABLE\nName\nEND_INDEX_TABLE\n"));
    assert_string_equal(trial_findings(trial), "ibdiagnet-warning\n");
    assert_int_equal(trial->result->findings.items[0].subject.kind, SUBJECT_FABRIC);
    assert_contains(trial_report(trial, report_json), "\"ports\": []");
    assert_contains(trial_report(trial, report_markdown), "the whole subnet");
    assert_contains(trial_report(trial, report_html), "partitions differ");
    assert_contains(trial_report(trial, report_junit), "partitions differ");
    assert_contains(trial_report(trial, report_csv), "partitions differ");
}

/* A ring with random chords, and more leaves than one search takes. Only every third switch has a
 * host, so that many links are on no shortest path. */
static void the_way_of_many_hosts_is_their_shortest_paths(void **state)
{
    enum { HOSTS = 70, SWITCHES = 3 * HOSTS };
    struct trial *trial = *state;
    uint64_t seed = 1;
    for (uint32_t i = 0; i < SWITCHES; i++)
        model_add(&trial->model, KIND_SWITCH, 36, "switch%u", i);
    for (uint32_t i = 0; i < SWITCHES; i++) {
        uint32_t far = random_below(&seed, SWITCHES);
        model_link(&trial->model, i, 1, (i + 1) % SWITCHES, 2);
        if (trial->model.nodes.items[far].ports[4].peer_node == NONE)
            model_link(&trial->model, i, 3, far, 4);
        if (i % 3 == 0)
            model_link(&trial->model, i, 5,
                       model_add(&trial->model, KIND_ADAPTER, 1, "host%u mlx5_0", i / 3), 1);
    }
    const struct fabric *fabric = site_of(trial)->fabric;
    uint32_t hosts[HOSTS];
    uint32_t *hops[HOSTS];
    for (uint32_t i = 0; i < HOSTS; i++) {
        hosts[i] = trial_port(trial, arena_format(&trial->arena, "switch%u/5", 3 * i))->peer_node;
        hops[i] = hops_from_nodes(fabric, &hosts[i], 1);
    }
    struct host_set set;
    struct host_way way;
    uint32_t aside = 0;
    assert_true(host_set_read(&set, &trial->arena, "host[0-69]"));
    host_way_find(&way, fabric, &set);
    ARRAY_EACH (const struct port, port, fabric->ports) {
        bool is_on_path = false;
        for (uint32_t pair = 0; port->peer != NONE && pair < HOSTS * HOSTS; pair++) {
            const uint32_t *from = hops[pair / HOSTS];
            is_on_path |= from[port->node] + 1 + hops[pair % HOSTS][port->peer_node] ==
                          from[hosts[pair % HOSTS]];
        }
        assert_int_equal(way.has_port[port - fabric->ports.items], is_on_path);
        aside += port->peer != NONE && !is_on_path;
    }
    assert_true(aside > 0);
    for (uint32_t i = 0; i < HOSTS; i++)
        free(hops[i]);
    host_way_release(&way);
    host_set_release(&set);
}

static uint64_t inverted_guid(const void *context, uint64_t pseudonym)
{
    (void)context;
    return ~pseudonym;
}

/* Ids name the first of several nodes, so a policy's ids fit only in the real order. */
static void an_edit_keeps_the_order_of_the_real_guids(void **state)
{
    struct trial *trial = *state;
    model_fat_tree(&trial->model, 2, 3, 4, 2);
    struct fabric base = *site_of(trial)->fabric;
    struct fabric edited;
    struct fabric_edit edit;
    base.real_names = &(struct real_names){.guid = inverted_guid};
    fabric_edit_begin(&edit, &base);
    fabric_edit_finish(&edit, &edited);
    assert_int_equal(edited.counts.links, base.counts.links);
    for (uint32_t i = 1; i < edited.nodes.count; i++)
        assert_true(~edited.nodes.items[i - 1].guid < ~edited.nodes.items[i].guid);
    fabric_edit_release(&edit);
    fabric_release(&edited);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TRIAL_TEST(cables_modules_and_tiers),
        TRIAL_TEST(hosts_and_rails),
        TRIAL_TEST(a_director_has_cards_and_inner_links),
        TRIAL_TEST(an_xdr_cable_and_module_span_the_chips),
        TRIAL_TEST(racks_are_the_rules_alone),
        TRIAL_TEST(an_error_of_the_whole_fabric_has_no_port),
        TRIAL_TEST(the_way_of_many_hosts_is_their_shortest_paths),
        TRIAL_TEST(an_edit_keeps_the_order_of_the_real_guids),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
