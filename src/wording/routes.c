#include "src/wording/routes.h"

#include "src/site/names.h"
#include "src/wording/phrases.h"

#define MAKE_IT_SWEEP                                                                              \
    "Check that the subnet manager is running, and make it sweep: send OpenSM a SIGHUP."

const char *phrase_fate(enum route_fate fate)
{
    static const char *const words[] = {
        [ROUTE_UNKNOWN] = "the capture does not show what this switch does with it",
        [ROUTE_NO_ENTRY] = "the table has no entry",
        [ROUTE_DEAD_PORT] = "the table sends packets into a port without a link",
        [ROUTE_INACTIVE_PORT] = "the table sends packets into a link that is not Active",
        [ROUTE_WRONG_NODE] = "the table sends packets to the wrong node",
        [ROUTE_LOOP] = "the tables send packets round in a loop"};
    return words[fate];
}

const char *detail_route_broken(const struct detail *detail)
{
    const struct route_break *broken = detail->facts->route;
    const struct fabric *fabric = result_fabric(detail->result, AFTER);
    return arena_format(
        detail->arena, "%s: %s, such as %s to %s (LID %u)", phrase_fate(broken->step.fate),
        counted(detail->arena, broken->pairs, "route"),
        node_short_name(detail->arena, fabric_owner(fabric, broken->source)),
        node_short_name(detail->arena, fabric_owner(fabric, broken->destination)), broken->lid);
}

/* Names the hosts that others cannot reach, or those that cannot reach others, whichever are fewer.
 */
static void add_sufferers(struct story *story)
{
    const struct fabric *fabric = result_fabric(story->result, AFTER);
    text_array sides[2] = {{0}, {0}};
    struct index_map seen = {0};
    const struct node *only = NULL;
    uint32_t destinations = 0;
    POINTER_EACH (const struct finding, finding, story->incident->findings) {
        if (finding->class != CLASS_ROUTE_BROKEN)
            continue;
        ARRAY_EACH (const uint32_t, port, finding->facts.route->destinations) {
            if (index_map_claim(&seen, *port, destinations) != destinations)
                continue;
            only = fabric_owner(fabric, *port);
            *ARRAY_PUSH(sides[0]) = only->host ? only->host : node_title(story->arena, only);
            destinations++;
        }
        ARRAY_EACH (const uint32_t, leaf, finding->facts.route->leaves) {
            uint32_t known = seen.count;
            if (index_map_claim(&seen, hash_mix(1, *leaf), known) == known)
                names_add_hosts_behind(&sides[1], story->arena, fabric, fabric_node(fabric, *leaf));
        }
    }
    names_sort(&sides[0]);
    names_sort(&sides[1]);
    bool are_senders = sides[1].count && sides[1].count < sides[0].count;
    const char *names = only && destinations == 1
                            ? node_title(story->arena, only)
                            : names_as_ranges(story->arena, &sides[are_senders], TITLE_NAMES_WIDTH);
    strbuf_format(&story->title, "%s %s %s %s", names,
                  story->result->snapshots[AFTER]->tables.are_old ? "may not" : "cannot",
                  are_senders ? "reach" : "be reached from",
                  sides[!are_senders].count
                      ? counted(story->arena, sides[!are_senders].count, "host")
                      : "some hosts");
    free(sides[0].items);
    free(sides[1].items);
    index_map_release(&seen);
}

void tell_broken_routes(struct story *story)
{
    struct incident *incident = story->incident;
    const struct finding *first = finding_at(story, 0);
    const struct snapshot *snapshot = story->result->snapshots[AFTER];
    add_sufferers(story);
    end_cause(story);
    strbuf_format(&story->title, "packets are lost at %s",
                  phrase_port(story->result, story->arena, first->ports[0]));
    if (incident->findings.count > 1)
        strbuf_format(&story->title, " and %s",
                      counted(story->arena, incident->findings.count - 1, "other place"));
    incident->next_step = first->facts.route->step.fate == ROUTE_NO_ENTRY ? MAKE_IT_SWEEP
                              " If entries are still missing, its routing engine does not suit "
                              "this cabling: up/down gives no path between hosts on spines."
                                                                          : MAKE_IT_SWEEP
                              " Then dump the tables again.";
    incident->command = arena_format(
        story->arena, "ibtracert %u %u",
        fabric_port(&snapshot->fabric, first->facts.route->source)->lid, first->facts.route->lid);
}

void tell_credit_loop(struct story *story)
{
    strbuf_format(&story->title,
                  "The routes have a credit loop of %u ports, so heavy traffic can deadlock",
                  finding_at(story, 0)->port_count);
    story->incident->next_step =
        "Look in the subnet manager's log for a fallback to minhop, and restore a routing engine "
        "that is free of loops, such as updn or ftree. LASH, DFSSSP and torus-2QoS avoid loops by "
        "virtual lanes; with those, this is no fault.";
}

void tell_idle_links(struct story *story)
{
    uint32_t count = count_things(story);
    strbuf_format(&story->title, "%s between switches %s up and %s no route",
                  counted(story->arena, count, "link"), phrase_agree(count, "is", "are"),
                  phrase_agree(count, "carries", "carry"));
    if (story->incident->severity < SEVERITY_WARNING)
        return;
    strbuf_add(&story->title, ", so others carry more");
    story->incident->next_step =
        "The tables probably date from when these links were down. " MAKE_IT_SWEEP
        " With adaptive routing, the links may be busy all the same.";
    story->incident->command = "sminfo";
}

void add_stale_routes(struct story *story)
{
    struct incident *incident = story->incident;
    if (!incident->tally[CLASS_ROUTE_BROKEN] || incident->cause == CAUSE_ROUTES)
        return;
    story->cause_length = story->cause_length ? story->cause_length : story->title.length;
    strbuf_format(&story->title, ". The subnet manager %s routed around it: ",
                  story->result->snapshots[AFTER]->tables.are_old ? "may not have" : "has not");
    add_sufferers(story);
    incident->next_step =
        arena_format(story->arena, MAKE_IT_SWEEP "%s%s", incident->next_step ? " " : "",
                     incident->next_step ? incident->next_step : "");
}

const char *phrase_table_trouble(const struct snapshot *snapshot, struct arena *arena)
{
    const struct tables *tables = &snapshot->tables;
    const struct capture *capture = &snapshot->input->capture;
    if (tables->fit == TABLES_OF_OTHER_LIDS)
        return arena_format(arena,
                            "%s: these forwarding tables were made with other LIDs than the scan "
                            "has, so they were not used.",
                            capture_place(capture, arena, tables->origin));
    if (!snapshot->routes.unknown_pairs)
        return NULL;
    const char *lack = "";
    for (uint32_t node = 0; tables->missing && !*lack && node < snapshot->fabric.nodes.count;
         node++) {
        if (node_is_switch(fabric_node(&snapshot->fabric, node)) && !tables->of_node[node].table)
            lack = arena_format(arena, " No table was read of %s%s.",
                                node_short_name(arena, fabric_node(&snapshot->fabric, node)),
                                tables->missing > 1 ? " and others" : "");
    }
    return arena_format(arena,
                        "%s: the forwarding tables or the scan are cut short or incomplete, so the "
                        "route is unknown for %" PRIu64 " of %" PRIu64 " pairs of adapters.%s",
                        capture->sources.items[tables->origin.source].path,
                        snapshot->routes.unknown_pairs, snapshot->routes.pairs, lack);
}

void note_tables(const struct noter *noter, uint32_t side)
{
    const struct snapshot *snapshot = noter->result->snapshots[side];
    const struct tables *tables = &snapshot->tables;
    const char *trouble = phrase_table_trouble(snapshot, noter->arena);
    if (trouble)
        add_note(noter, "%s", trouble);
    if (tables->fit != TABLES_FIT || side != AFTER)
        return;
    const char *origin =
        tables->are_old ? ", which OpenSM wrote well before the scan; dump_fts reads the switches"
                        : ", which shows what OpenSM planned and was not read from the switches";
    add_note(noter, "The routes of %s of adapters were followed in %s%s. " TABLE_LIMITS,
             counted(noter->arena, snapshot->routes.pairs - snapshot->routes.unknown_pairs, "pair"),
             snapshot->input->capture.sources.items[tables->origin.source].path,
             tables->are_planned ? origin : "");
}
