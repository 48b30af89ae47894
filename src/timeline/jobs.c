/* The jobs that were running through an interruption. */
#include "src/base/hostlist.h"
#include "src/site/names.h"
#include "src/timeline/timeline.h"

/* An adapter's host; or the hosts of a switch that is down, or whose uplink is. */
static void add_hosts_at(const struct timeline *timeline, struct arena *arena, struct place place,
                         text_array *hosts)
{
    const struct site *site;
    const struct node *node = place_find_node(&timeline->places, place, &site);
    names_add(hosts, arena, place_host(&timeline->places, place));
    uint32_t port = node_is_switch(node) ? place_find_port(site->fabric, place) : NONE;
    if (port != NONE && (!place.number || site_is_uplink(site, port)))
        names_add_hosts_behind(hosts, arena, site->fabric, node);
}

void interruption_jobs(const struct timeline *timeline, struct arena *arena,
                       const struct interruption *interruption, text_array *jobs)
{
    if (!timeline->workload || !timeline->workload->jobs.count ||
        interruption->cause > INTERRUPTION_HOST)
        return;
    text_array hosts = {0};
    add_hosts_at(timeline, arena, interruption->subject, &hosts);
    for (uint32_t index = interruption->link_down, left = interruption->link_down_count; left;
         index++) {
        const struct link_down *link_down = &timeline->link_downs.items[index];
        if (&timeline->interruptions.items[link_down->interruption] != interruption)
            continue;
        left--;
        add_hosts_at(timeline, arena, link_down->ends[0], &hosts);
        add_hosts_at(timeline, arena, link_down->ends[1], &hosts);
    }
    names_sort(&hosts);
    ARRAY_EACH (const struct job, job, timeline->workload->jobs) {
        if (job->start > MAX(interruption->start, interruption->end))
            break;
        bool is_affected = false;
        for (uint32_t i = 0; i < hosts.count && job->end >= interruption->start && !is_affected;
             i++)
            is_affected = hostlist_contains(job->nodes, span_of(hosts.items[i]));
        if (is_affected)
            *ARRAY_PUSH(*jobs) =
                *job->state ? arena_format(arena, "%s (%s)", job->id, job->state) : job->id;
    }
    free(hosts.items);
}
