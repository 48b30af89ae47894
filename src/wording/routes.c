#include "src/wording/routes.h"

#include "src/site/names.h"
#include "src/wording/phrases.h"
#include "src/wording/titles/story.h"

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

/* Names the hosts that others cannot reach or that cannot reach others, whichever are fewer. */
static const char *phrase_sufferers(const struct story *story)
{
    const struct fabric *fabric = result_fabric(story->result, AFTER);
    struct arena *arena = story->arena;
    text_array targets = {0};
    text_array senders = {0};
    SCOPED(index_map) seen = {0};
    const struct node *last = NULL;
    POINTER_EACH (const struct finding, finding, story->incident->findings) {
        if (finding->class != CLASS_ROUTE_BROKEN)
            continue;
        ARRAY_EACH (const uint32_t, port, finding->facts.route->destinations) {
            if (!index_map_add(&seen, *port))
                continue;
            last = fabric_owner(fabric, *port);
            *ARRAY_PUSH(targets) = last->host ? last->host : node_title(arena, last);
        }
        ARRAY_EACH (const uint32_t, leaf, finding->facts.route->leaves) {
            if (index_map_add(&seen, hash_mix(1, *leaf)))
                names_add_hosts_behind(&senders, arena, fabric, fabric_node(fabric, *leaf));
        }
    }
    const char *only = targets.count == 1 ? node_title(arena, last) : NULL;
    const char *to = phrase_ranges(arena, &targets, TITLE_NAMES_WIDTH);
    const char *from = phrase_ranges(arena, &senders, TITLE_NAMES_WIDTH);
    const char *cannot = story->result->snapshots[AFTER]->tables.are_old ? "may not" : "cannot";
    if (senders.count && senders.count < targets.count)
        return inflect(arena, targets.count, "%s %s reach # hosts", from, cannot);
    return arena_format(arena, "%s %s be reached from %s", only ? only : to, cannot,
                        senders.count ? counted(arena, senders.count, "host") : "some hosts");
}

void tell_broken_routes(struct story *story)
{
    const struct route_break *route = story->first->facts.route;
    uint32_t lid = fabric_port(result_fabric(story->result, AFTER), route->source)->lid;
    title_add(story, "%s", phrase_sufferers(story));
    title_add_detail(story, ": packets are lost at %s",
                     phrase_port(story->result, story->arena, story->first->ports[0]));
    add_if_any(&story->title, story->own.count - 1, " and # other place{s}");
    set_next_step(story, MAKE_IT_SWEEP " %s",
                  route->step.fate == ROUTE_NO_ENTRY
                      ? "If entries are still missing, its routing engine does not suit this "
                        "cabling: up/down gives no path between hosts on spines."
                      : "Then dump the tables again.");
    story->incident->command = arena_format(story->arena, "ibtracert %u %u", lid, route->lid);
}

void tell_credit_loop(struct story *story)
{
    title_add(story, "The routes have a credit loop of %u ports, so heavy traffic can deadlock",
              story->first->port_count);
    story->incident->next_step =
        "Look in the subnet manager's log for a fallback to minhop, and restore a routing engine "
        "that is free of loops, such as updn or ftree. LASH, DFSSSP and torus-2QoS avoid loops by "
        "virtual lanes; with those, this is no fault.";
}

void tell_idle_links(struct story *story)
{
    if (story->incident->severity < SEVERITY_WARNING)
        return;
    title_add(story, ", so others carry more");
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
    title_add_detail(story, ". The subnet manager %s routed around it: %s",
                     story->result->snapshots[AFTER]->tables.are_old ? "may not have" : "has not",
                     phrase_sufferers(story));
    incident->next_step = phrase_joined(story->arena, MAKE_IT_SWEEP, " ", incident->next_step);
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
    for (uint32_t i = 0; tables->missing && !*lack && i < snapshot->fabric.nodes.count; i++) {
        const struct node *node = fabric_node(&snapshot->fabric, i);
        if (node_is_switch(node) && !tables->of_node[i].table)
            lack = inflect(arena, tables->missing, " No table was read of %s{ and others}.",
                           node_short_name(arena, node));
    }
    return arena_format(arena,
                        "%s: the forwarding tables or the scan are cut short or incomplete, so the "
                        "route is unknown for %" PRIu64 " of %" PRIu64 " pairs of adapters.%s",
                        capture->sources.items[tables->origin.source].path,
                        snapshot->routes.unknown_pairs, snapshot->routes.pairs, lack);
}
