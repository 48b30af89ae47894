/* The jobs that were running through an interruption. */
#include "src/base/hostlist.h"
#include "src/site/names.h"
#include "src/timeline/timeline.h"

/* A description may carry the domain, which Slurm leaves out. */
static uint64_t hash_host(const char *host)
{
    return hash_span((struct span){host, host + strcspn(host, ".")});
}

static int compare_stays(const void *left, const void *right)
{
    const struct job_stay *a = left;
    const struct job_stay *b = right;
    return a->host != b->host ? COMPARE(a->host, b->host) : COMPARE(a->start, b->start);
}

void workload_index_jobs(struct workload *workload)
{
    enum { HOSTS_LISTED_MAX = 64, STAYS_MAX = 8000000 };
    for (uint32_t i = 0; i < workload->jobs.count; i++) {
        const struct job *job = &workload->jobs.items[i];
        SCOPED(arena) arena = {0};
        AUTO_FREE text_array hosts = {0};
        bool is_listed = workload->stays.count < STAYS_MAX && hostlist_is_valid(job->nodes) &&
                         hostlist_expand(&arena, job->nodes, HOSTS_LISTED_MAX, &hosts);
        for (uint32_t host = 0; host < (is_listed ? hosts.count : 1); host++)
            *ARRAY_PUSH(workload->stays) = (struct job_stay){
                is_listed ? hash_host(hosts.items[host]) : 0, job->start, job->end, i};
    }
    ARRAY_SORT(workload->stays, compare_stays);
    ARRAY_EACH (struct job_stay, stay, workload->stays) {
        if (stay > workload->stays.items && stay[-1].host == stay->host)
            stay->latest_end = MAX(stay->latest_end, stay[-1].latest_end);
    }
}

/* Goes back from the last stay that starts in time, for as long as any may still last. */
static void find_stays(const struct workload *workload, struct job_stay last, int64_t from,
                       const char *host, index_array *found)
{
    const struct job_stay *stays = workload->stays.items;
    uint32_t low = 0;
    for (uint32_t high = workload->stays.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (compare_stays(&stays[middle], &last) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low && stays[low - 1].host == last.host && stays[low - 1].latest_end >= from; low--) {
        const struct job *job = &workload->jobs.items[stays[low - 1].job];
        if (job->end >= from && hostlist_contains(job->nodes, span_of(host)))
            *ARRAY_PUSH(*found) = stays[low - 1].job;
    }
}

void workload_find_jobs(const struct workload *workload, struct arena *arena,
                        const text_array *hosts, int64_t from, int64_t to, text_array *jobs)
{
    AUTO_FREE index_array found = {0};
    POINTER_EACH (const char, host, *hosts) {
        find_stays(workload, (struct job_stay){hash_host(host), .start = to}, from, host, &found);
        find_stays(workload, (struct job_stay){.start = to}, from, host, &found);
    }
    indexes_sort(&found);
    ARRAY_EACH (const uint32_t, index, found) {
        const struct job *job = &workload->jobs.items[*index];
        *ARRAY_PUSH(*jobs) =
            *job->state ? arena_format(arena, "%s (%s)", job->id, job->state) : job->id;
    }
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
    AUTO_FREE text_array hosts = {0};
    add_hosts_at(timeline, arena, interruption->subject, &hosts);
    struct link_down_walk walk = link_downs_of(interruption);
    for (const struct link_down *link_down; (link_down = link_down_next(timeline, &walk));) {
        add_hosts_at(timeline, arena, link_down->ends[0], &hosts);
        add_hosts_at(timeline, arena, link_down->ends[1], &hosts);
    }
    names_sort(&hosts);
    workload_find_jobs(timeline->workload, arena, &hosts, interruption->start,
                       MAX(interruption->start, interruption->end), jobs);
}
