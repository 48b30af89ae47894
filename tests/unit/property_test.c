/* Random fabrics with random faults, from fixed seeds: the diff must find just those faults. */
#include "src/analysis/finding.h"
#include "tests/support/trial.h"

enum { SEEDS = 300 };

struct world {
    struct trial *trial;
    struct model *model;
    uint64_t seed;
    unsigned spines, leaves, hosts;
    bool shows_state;
    bool is_touched[8][66]; /* by leaf and port: each fault gets cables of its own */
    text_array expected;
};

PRINTF_LIKE(2, 3) static void expect(struct world *world, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    *ARRAY_PUSH(world->expected) = arena_vformat(&world->trial->arena, format, arguments);
    va_end(arguments);
}

static uint32_t leaf_node(const struct world *world, unsigned leaf)
{
    return model_find(world->model, arena_format(&world->trial->arena, "leaf%u", leaf));
}

static uint32_t peer_of(const struct world *world, unsigned leaf, unsigned port)
{
    return world->model->nodes.items[leaf_node(world, leaf)].ports[port].peer_node;
}

/* The link at a leaf's port, as trial_findings spells it. */
static const char *link_at(const struct world *world, unsigned leaf, unsigned port)
{
    if (port < 33)
        return arena_format(&world->trial->arena, "host%u leaf%u/%u",
                            (leaf - 1) * world->hosts + port, leaf, port);
    return arena_format(&world->trial->arena, "leaf%u/%u spine%u/%u", leaf, port,
                        (port - 33) / 2 + 1, (leaf - 1) * 2 + (port - 33) % 2 + 1);
}

static void switch_off_leaf(struct world *world, unsigned leaf)
{
    expect(world, "node-missing leaf%u", leaf);
    for (unsigned port = 33; port < 33 + 2 * world->spines; port++)
        expect(world, "link-lost %s", link_at(world, leaf, port));
    for (unsigned port = 1; port <= world->hosts; port++) {
        expect(world, "link-unobserved %s", link_at(world, leaf, port));
        expect(world, "node-unobserved host%u", (leaf - 1) * world->hosts + port);
    }
    memset(world->is_touched[leaf], true, sizeof world->is_touched[leaf]);
    model_power_off(world->model, leaf_node(world, leaf));
}

static void harm_link(struct world *world, unsigned leaf, unsigned port)
{
    static const struct rate rates[] = {
        {1, SPEED_HDR}, {2, SPEED_HDR}, {4, SPEED_EDR}, {4, SPEED_SDR}, {4, SPEED_NDR}};
    uint32_t kind = random_below(&world->seed, COUNT_OF(rates) + 3);
    if (kind < COUNT_OF(rates)) {
        expect(world, "link-%s %s", rates[kind].speed == SPEED_NDR ? "improved" : "degraded",
               link_at(world, leaf, port));
        model_set_rate(world->model, leaf_node(world, leaf), port, rates[kind]);
    } else if (kind == COUNT_OF(rates)) {
        if (world->shows_state)
            expect(world, "port-not-active %s", link_at(world, leaf, port));
        model_set_logical(world->model, leaf_node(world, leaf), port, LOGICAL_ARMED);
    } else {
        expect(world, "link-lost %s", link_at(world, leaf, port));
        if (port < 33)
            expect(world, "node-missing host%u", (leaf - 1) * world->hosts + port);
        model_unlink(world->model, leaf_node(world, leaf), port);
    }
}

static void change_host(struct world *world, unsigned leaf, unsigned port)
{
    unsigned host = (leaf - 1) * world->hosts + port;
    uint32_t node = peer_of(world, leaf, port);
    unsigned spare = 16 + port;
    switch (random_below(&world->seed, 5)) {
    case 0:
        expect(world, "link-moved %s -> host%u leaf%u/%u", link_at(world, leaf, port), host, leaf,
               spare);
        model_link(world->model, node, 1, leaf_node(world, leaf), spare);
        break;
    case 1:
        expect(world, "node-replaced host%u -> host%u", host, host);
        world->model->nodes.items[node].guid += 0x10;
        break;
    case 2:
        expect(world, "node-renamed host%u", host);
        snprintf(world->model->nodes.items[node].name, 64, "host%u HCA-1", host);
        break;
    case 3:
        expect(world, "node-added new%u", host);
        expect(world, "link-added leaf%u/%u new%u", leaf, spare, host);
        model_link(world->model, model_add(world->model, KIND_ADAPTER, 1, "new%u", host), 1,
                   leaf_node(world, leaf), spare);
        break;
    default:
        if (port == world->hosts || world->is_touched[leaf][port + 1])
            break;
        world->is_touched[leaf][port + 1] = true;
        expect(world, "link-moved %s -> host%u leaf%u/%u", link_at(world, leaf, port), host, leaf,
               port + 1);
        expect(world, "link-moved %s -> host%u leaf%u/%u", link_at(world, leaf, port + 1), host + 1,
               leaf, port);
        model_link(world->model, peer_of(world, leaf, port + 1), 1, leaf_node(world, leaf), port);
        model_link(world->model, node, 1, leaf_node(world, leaf), port + 1);
    }
}

static void add_faults(struct world *world)
{
    if (random_below(&world->seed, 4) == 0)
        switch_off_leaf(world, 1 + random_below(&world->seed, world->leaves));
    for (uint32_t faults = random_below(&world->seed, 8); faults > 0; faults--) {
        unsigned leaf = 1 + random_below(&world->seed, world->leaves);
        bool on_uplink = random_below(&world->seed, 3) == 0;
        /* Only the first cable of each pair, so that every switch stays in reach. */
        unsigned port = on_uplink ? 33 + 2 * random_below(&world->seed, world->spines)
                                  : 1 + random_below(&world->seed, world->hosts);
        if (world->is_touched[leaf][port])
            continue;
        world->is_touched[leaf][port] = true;
        (on_uplink || random_below(&world->seed, 2) ? harm_link : change_host)(world, leaf, port);
    }
}

static struct world make_world(struct trial *trial, uint64_t seed)
{
    struct world world = {.trial = trial, .model = &trial->model, .seed = seed};
    world.spines = 1 + random_below(&world.seed, 4);
    world.leaves = 3 + random_below(&world.seed, 4);
    world.hosts = 2 + random_below(&world.seed, 10);
    model_release(world.model);
    model_fat_tree(world.model, world.spines, world.leaves, world.hosts, 2);
    return world;
}

static void check_findings(const struct world *world, uint64_t seed)
{
    const char *found = arena_format(&world->trial->arena, "\n%s", trial_findings(world->trial));
    ARRAY_EACH (const char *const, line, world->expected) {
        if (!strstr(found, arena_format(&world->trial->arena, "\n%s\n", *line)))
            fail_msg("seed %" PRIu64 " missed %s in:%s", seed, *line, found);
    }
    if (world->trial->result->findings.count - trial_count(world->trial, CLASS_LID_CHANGED) !=
        world->expected.count)
        fail_msg("seed %" PRIu64 " invented findings:%s", seed, found);
}

/* Ids and titles, which must not depend on LIDs or on the order of records. */
static const char *identities(struct trial *trial)
{
    struct strbuf text = {0};
    const struct result *result = trial->result;
    ARRAY_EACH (const struct incident, incident, result->incidents) {
        if (incident->cause == CAUSE_LID_CHURN)
            continue;
        strbuf_format(&text, "%s %s\n", incident->id, incident->title);
        POINTER_EACH (const struct finding, finding, incident->findings)
            strbuf_format(&text, "  %s\n", finding_id(result, &trial->arena, finding));
    }
    return strbuf_finish(&text, &trial->arena);
}

static void finds_just_the_faults_whatever_the_lids_and_order(void **state)
{
    struct trial *trial = *state;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        struct world world = make_world(trial, seed);
        enum layout layout = random_below(&world.seed, LAYOUT_COUNT);
        struct span before = trial_print(trial, random_below(&world.seed, LAYOUT_COUNT));
        world.shows_state = layout >= LAYOUT_IBLINKINFO;
        add_faults(&world);
        trial_diff(trial, before, trial_print(trial, layout));
        check_findings(&world, seed);
        assert_int_equal(trial_count(trial, CLASS_LID_CHANGED), 0);
        const char *in_order = identities(trial);

        model_shuffle_lids(world.model, &world.seed);
        world.model->record_order = seed;
        trial_diff(trial, before, trial_print(trial, layout));
        check_findings(&world, seed);
        assert_string_equal(identities(trial), in_order);
        free(world.expected.items);
    }
}

static void a_fabric_against_itself_is_clean(void **state)
{
    struct trial *trial = *state;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        struct world world = make_world(trial, seed);
        add_faults(&world);
        free(world.expected.items);
        /* AFTER may show no state that BEFORE could not. */
        enum layout layout = random_below(&world.seed, LAYOUT_COUNT);
        struct span before = trial_print(trial, layout);
        world.model->record_order = seed;
        const struct assessment *result =
            trial_diff(trial, before,
                       trial_print(trial, random_below(&world.seed, layout < LAYOUT_IBLINKINFO
                                                                        ? LAYOUT_IBLINKINFO
                                                                        : LAYOUT_COUNT)));
        assert_string_equal(trial_findings(trial), "");
        assert_int_equal(result->main->findings.count, 0);
        assert_int_equal(result->verdict, VERDICT_CLEAN);
    }
}

/* What UFM would log of the links that `was` has, and the world has lost. */
static struct span log_losses(const struct world *world, const struct model *was)
{
    struct strbuf log = {0};
    unsigned id = 0;
    for (uint32_t node = 0; node < was->nodes.count; node++) {
        const struct model_node *own = &was->nodes.items[node];
        for (unsigned port = 1; span_find(span_of(own->name), "leaf") && port <= own->port_count;
             port++) {
            const struct model_port *end = &own->ports[port];
            if (end->peer_node == NONE ||
                world->model->nodes.items[node].ports[port].peer_node != NONE)
                continue;
            strbuf_format(
                &log,
                "2026-03-08 02:10:01.000 [%u] [329] WARNING Site [lab] [Fabric_Topology] Link "
                "[Source %016" PRIx64 "_%u  TO Dest: %016" PRIx64 "_%u]: Link went down\n",
                ++id, own->guid, port, model_port_guid(was, end->peer_node, end->peer_port),
                end->peer_port);
        }
    }
    return span_of(strbuf_finish(&log, &world->trial->arena));
}

static const char *incident_ids(struct trial *trial)
{
    struct strbuf text = {0};
    ARRAY_EACH (const struct incident, incident, trial->result->incidents)
        strbuf_format(&text, "%s with %u lost\n", incident->id, incident->tally[CLASS_LINK_LOST]);
    return strbuf_finish(&text, &trial->arena);
}

/* Returns how many it pulled. */
static unsigned pull_uplinks(struct world *world)
{
    unsigned pulled = 0;
    for (unsigned faults = 1 + random_below(&world->seed, 3); faults > 0; faults--) {
        unsigned leaf = 1 + random_below(&world->seed, world->leaves);
        unsigned port = 33 + 2 * random_below(&world->seed, world->spines);
        if (world->is_touched[leaf][port])
            continue;
        world->is_touched[leaf][port] = true;
        expect(world, "uplinks-fewer %s", link_at(world, leaf, port));
        model_unlink(world->model, leaf_node(world, leaf), port);
        pulled++;
    }
    return pulled;
}

/* The README quotes the figures that these two print. */
static void a_scan_and_its_log_give_the_incidents_of_a_diff(void **state)
{
    struct trial *trial = *state;
    unsigned right = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        struct world world = make_world(trial, seed);
        struct model was = {0};
        model_fat_tree(&was, world.spines, world.leaves, world.hosts, 2);
        struct span before = trial_print(trial, LAYOUT_IBLINKINFO);
        unsigned leaf = 1 + random_below(&world.seed, world.leaves);
        if (seed % 3 == 0)
            switch_off_leaf(&world, leaf);
        else if (seed % 3 == 1)
            model_unlink(world.model, leaf_node(&world, leaf), 1);
        else
            pull_uplinks(&world);
        struct span after = trial_join(trial, trial_print(trial, LAYOUT_IBLINKINFO),
                                       "[root@ufm ~]# cat event.log\n", log_losses(&world, &was));
        trial_diff(trial, before, after);
        const char *of_diff = incident_ids(trial);
        assert_int_equal(trial_show(trial, after)->verdict, VERDICT_FAULTS);
        right += strcmp(incident_ids(trial), of_diff) == 0;
        model_release(&was);
        free(world.expected.items);
    }
    print_message("%u of %u\n", right, SEEDS);
    assert_true(right >= SEEDS * 98 / 100);
}

static uint32_t node_at(const struct world *world, struct port_ref port)
{
    const char *name = result_node(world->trial->result, port)->name;
    return model_find(world->model,
                      span_starts_with(span_of(name), "MF0;") ? name + strlen("MF0;") : name);
}

static void one_scan_names_the_missing_uplinks(void **state)
{
    struct trial *trial = *state;
    unsigned pulled = 0;
    unsigned named = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        struct world world = make_world(trial, seed);
        assert_int_equal(trial_show(trial, trial_print(trial, LAYOUT_IBLINKINFO))->verdict,
                         VERDICT_CLEAN);
        pulled += pull_uplinks(&world);
        trial_show(trial, trial_print(trial, LAYOUT_IBLINKINFO));
        /* Each guess must be of a leaf and a spine that have lost a cable. */
        ARRAY_EACH (const struct finding, finding, trial->result->findings) {
            assert_int_equal(finding->class, CLASS_UPLINKS_FEWER);
            const struct model_node *leaf =
                &world.model->nodes.items[node_at(&world, finding->ports[0])];
            uint32_t spine = node_at(&world, finding->ports[finding->port_count - 1]);
            unsigned cables = 0;
            for (unsigned port = 1; port <= leaf->port_count; port++)
                cables += leaf->ports[port].peer_node == spine;
            assert_true(cables <= 1);
            named += finding->port_count == 2;
        }
        free(world.expected.items);
    }
    print_message("%u of %u\n", named, pulled);
    assert_true(named >= pulled * 80 / 100 && named <= pulled);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TRIAL_TEST(finds_just_the_faults_whatever_the_lids_and_order),
        TRIAL_TEST(a_fabric_against_itself_is_clean),
        TRIAL_TEST(a_scan_and_its_log_give_the_incidents_of_a_diff),
        TRIAL_TEST(one_scan_names_the_missing_uplinks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
