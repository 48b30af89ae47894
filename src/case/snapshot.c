#include "src/case/snapshot.h"

#include "src/base/parallel.h"
#include "src/fabric/build.h"
#include "src/fabric/labels.h"
#include "src/fabric/neighbour_guids.h"
#include "src/fabric/readings.h"

enum { NODES_WORTH_A_THREAD = 1000 };

struct building {
    struct snapshot *snapshot;
    const struct observations *other;
    struct naming naming;
};

/* The map is keyed by node GUID, which -p and iblinkinfo lack; the port GUID is usually equal. */
static void apply_name_map(struct fabric *fabric, const struct name_map *names)
{
    ARRAY_EACH (struct node, node, fabric->nodes) {
        node->mapped_name = name_map_get(names, node->node_guid);
        if (!node->mapped_name)
            node->mapped_name = name_map_get(names, node->guid);
    }
}

static void find_used_sources(struct snapshot *snapshot)
{
    const struct capture *capture = &snapshot->input->capture;
    snapshot->uses_source = allocate(capture->sources.count, sizeof(bool));
    ARRAY_EACH (struct scan *const, scan, snapshot->run->scans) {
        const struct source *source = &capture->sources.items[(*scan)->source];
        snapshot->uses_source[(*scan)->source] = true;
        if (source->zone_source)
            snapshot->uses_source[source->zone_source - 1] = true;
    }
    /* Events belong to no run: they tell what happened between runs. */
    ARRAY_EACH (const struct event_log, log, snapshot->input->observations.event_logs)
        snapshot->uses_source[log->source] = !capture->sources.items[log->source].is_unusable;
}

static void build(void *argument)
{
    const struct building *building = argument;
    struct snapshot *snapshot = building->snapshot;
    fabric_build(&snapshot->fabric, &snapshot->run->scans, building->other);
    if (building->naming.map && building->naming.map->names.count)
        apply_name_map(&snapshot->fabric, building->naming.map);
    site_build(&snapshot->site, &snapshot->fabric, building->naming.rules);
    find_used_sources(snapshot);

    const struct capture *capture = &snapshot->input->capture;
    if (!snapshot->time.basis)
        snapshot->time = snapshot->run->time;
    ARRAY_EACH (struct scan *const, scan, snapshot->run->scans) {
        /* A switch's uptime is often fetched hours after the scan, and counts from then. */
        const struct source *source = &capture->sources.items[(*scan)->source];
        bool is_apart = !(*scan)->time.basis && source->modified && snapshot->run->files_modified;
        readings_merge(&snapshot->fabric, *scan, source->path,
                       snapshot->time.utc + (is_apart && snapshot->time.basis
                                                 ? source->modified - snapshot->run->files_modified
                                                 : 0));
    }
}

void snapshots_build(struct snapshot *snapshots, unsigned count, struct naming naming)
{
    struct building buildings[2] = {{0}};
    for (unsigned side = 0; side < count; side++) {
        struct snapshot *snapshot = &snapshots[side];
        const struct observations *other = &snapshots[count - 1 - side].input->observations;
        buildings[side] = (struct building){snapshot, other, naming};
        neighbour_guids_resolve(&snapshot->run->scans, &snapshot->input->observations, other);
        labels_resolve(&snapshot->run->scans, other, &snapshot->input->capture.arena);
    }
    /* Patterns and pseudonyms serve one thread at a time. */
    bool has_rules = snapshots[0].input->observations.real_names ||
                     (naming.rules && (naming.rules->hosts.count || naming.rules->racks.count));
    if (count == 2 && !has_rules &&
        snapshots[0].input->observations.node_count >= NODES_WORTH_A_THREAD) {
        run_both(build, &buildings[0], &buildings[1]);
        return;
    }
    for (unsigned side = 0; side < count; side++)
        build(&buildings[side]);
}

void snapshot_release(struct snapshot *snapshot)
{
    site_release(&snapshot->site);
    fabric_release(&snapshot->fabric);
    free(snapshot->uses_source);
}

bool snapshot_is_partial(const struct snapshot *snapshot)
{
    return !fabric_is_fully_seen(&snapshot->fabric) || snapshot->input->capture.has_unread_part;
}

bool snapshot_is_baseline(const struct snapshot *snapshot)
{
    return snapshot->run->scans.items[0]->format->is_baseline;
}

bool snapshot_is_timeless(const struct snapshot *snapshot)
{
    return !snapshot->time.basis && snapshot_is_baseline(snapshot);
}

bool snapshot_uses_source(const struct snapshot *snapshot, uint32_t source)
{
    return snapshot->uses_source[source];
}
