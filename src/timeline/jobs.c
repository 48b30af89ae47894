/* The jobs that were running through an interruption. */
#include "src/base/hostlist.h"
#include "src/site/names.h"
#include "src/timeline/timeline.h"

void workload_index_jobs(struct workload *workload)
{
    for (uint32_t i = 0; i < workload->jobs.count; i++)
        hostlist_add_needles(&workload->jobs_by_host, workload->jobs.items[i].nodes, i);
}

void workload_find_jobs(const struct workload *workload, struct arena *arena,
                        const text_array *hosts, int64_t from, int64_t to, text_array *jobs)
{
    index_array found = {0};
    index_array candidates = {0};
    ARRAY_EACH (const char *const, host, *hosts) {
        struct span name = span_of(*host);
        candidates.count = 0;
        needles_find_whole(&workload->jobs_by_host, span_take_field(&name, '.'), &candidates);
        ARRAY_EACH (const uint32_t, index, candidates) {
            const struct job *job = &workload->jobs.items[*index];
            if (job->start <= to && job->end >= from &&
                hostlist_contains(job->nodes, span_of(*host)))
                *ARRAY_PUSH(found) = *index;
        }
    }
    indexes_sort(&found);
    ARRAY_EACH (const uint32_t, index, found) {
        const struct job *job = &workload->jobs.items[*index];
        *ARRAY_PUSH(*jobs) =
            *job->state ? arena_format(arena, "%s (%s)", job->id, job->state) : job->id;
    }
    free(candidates.items);
    free(found.items);
}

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
    struct link_down_walk walk = link_downs_of(interruption);
    for (const struct link_down *link_down; (link_down = link_down_next(timeline, &walk));) {
        add_hosts_at(timeline, arena, link_down->ends[0], &hosts);
        add_hosts_at(timeline, arena, link_down->ends[1], &hosts);
    }
    names_sort(&hosts);
    workload_find_jobs(timeline->workload, arena, &hosts, interruption->start,
                       MAX(interruption->start, interruption->end), jobs);
    free(hosts.items);
}
