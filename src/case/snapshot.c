#include "src/case/snapshot.h"

#include "src/base/parallel.h"
#include "src/fabric/build.h"
#include "src/fabric/pasted_ports.h"
#include "src/fabric/readings.h"

enum { NODES_WORTH_A_THREAD = 1000 };

struct building {
    struct snapshot *snapshot;
    const struct observations *other;
    const struct subjects *subjects;
    struct naming naming;
};

static void merge_readings(struct snapshot *snapshot, const struct subjects *subjects)
{
    const struct capture *capture = &snapshot->input->capture;
    struct placing placing = {&snapshot->fabric, subjects, {0}};
    if (!snapshot->time.basis)
        snapshot->time = snapshot->run->time;
    POINTER_EACH (struct scan, scan, snapshot->run->scans) {
        if (run_overrules(snapshot->run, scan))
            continue;
        /* A switch's uptime is often fetched hours after the scan, and counts from then. */
        const struct source *source = &capture->sources.items[scan->source];
        bool is_apart = !scan->time.basis && source->modified && snapshot->run->files_modified;
        int64_t lag =
            is_apart && snapshot->time.basis ? source->modified - snapshot->run->files_modified : 0;
        readings_merge(&placing, scan, snapshot->time.utc + lag);
    }
    index_map_release(&placing.by_lid);
}

static void build_site(struct snapshot *snapshot, struct naming naming)
{
    bool has_map = naming.map && naming.map->names.count;
    /* The map has node GUIDs, which -p and iblinkinfo lack; the port GUID is usually equal. */
    for (uint32_t i = 0; has_map && i < snapshot->fabric.nodes.count; i++) {
        struct node *node = &snapshot->fabric.nodes.items[i];
        const char *name = name_map_get(naming.map, node->node_guid);
        node->mapped_name = name ? name : name_map_get(naming.map, node->guid);
    }
    site_build(&snapshot->site, &snapshot->fabric, naming.rules);
}

static void build_graph(void *argument)
{
    const struct building *building = argument;
    struct snapshot *snapshot = building->snapshot;
    if (snapshot->run->lacks_scan) {
        snapshot->fabric =
            (struct fabric){.start_node = NONE, .real_names = building->other->real_names};
        fabric_limit(&snapshot->fabric, LIMIT_NO_SCAN, "it is no scan", 0);
        return;
    }
    fabric_build(&snapshot->fabric, &snapshot->run->scans, building->other);
    build_site(snapshot, building->naming);
}

static void follow_routes(struct snapshot *snapshot)
{
    struct tables *tables = &snapshot->tables;
    tables_choose(tables, &snapshot->fabric, &snapshot->run->scans);
    int64_t written = tables->are_planned
                          ? snapshot->input->capture.sources.items[tables->origin.source].modified
                          : 0;
    tables->are_old = written && snapshot->run->files_modified - written > RUN_WINDOW;
    routes_check(&snapshot->routes, tables, NULL);
}

static void take_readings(void *argument)
{
    const struct building *building = argument;
    merge_readings(building->snapshot, &building->subjects[building->snapshot->side]);
    pasted_ports_take_states(&building->snapshot->fabric);
    if (building->snapshot->fabric.has_scan)
        follow_routes(building->snapshot);
}

/* Of two snapshots, each is the other's `other`. */
static void build_each(void (*build)(void *), struct snapshot *snapshots, unsigned count,
                       const struct subjects *subjects, struct naming naming)
{
    struct snapshot *last = &snapshots[count - 1];
    const struct observations *observations = &snapshots->input->observations;
    struct building buildings[] = {{snapshots, &last->input->observations, subjects, naming},
                                   {last, observations, subjects, naming}};
    /* Patterns and pseudonyms serve one thread at a time. */
    bool needs_one_thread =
        observations->real_names ||
        (naming.rules && (naming.rules->hosts.count || naming.rules->racks.count));
    if (count == 2 && !needs_one_thread && observations->node_count >= NODES_WORTH_A_THREAD) {
        run_both(build, &buildings[0], &buildings[1]);
        return;
    }
    build(&buildings[0]);
    if (count == 2)
        build(&buildings[1]);
}

void snapshots_build_graphs(struct snapshot *snapshots, unsigned count, struct naming naming)
{
    for (unsigned side = 0; side < count; side++) {
        struct snapshot *snapshot = &snapshots[side];
        const struct observations *other = &snapshots[count - 1 - side].input->observations;
        neighbour_guids_resolve(&snapshot->run->scans, &snapshot->input->observations, other);
        labels_resolve(&snapshot->run->scans, other, &snapshot->input->capture.arena);
    }
    build_each(build_graph, snapshots, count, NULL, naming);
}

void snapshots_take_readings(struct snapshot *snapshots, unsigned count,
                             const struct subjects *subjects)
{
    build_each(take_readings, snapshots, count, subjects, (struct naming){0});
}

void snapshot_apply_edit(struct snapshot *snapshot, struct fabric_edit *edit, struct naming naming)
{
    struct fabric edited;
    fabric_edit_finish(edit, &edited);
    fabric_edit_release(edit);
    site_release(&snapshot->site);
    fabric_release(&snapshot->fabric);
    snapshot->fabric = edited;
    build_site(snapshot, naming);
}

void snapshot_derive(struct snapshot *snapshot, const struct snapshot *base,
                     struct fabric_edit *edit, const struct naming_rules *rules)
{
    *snapshot =
        (struct snapshot){base->input, base->run, base->side, base->number, .time = base->time};
    snapshot_apply_edit(snapshot, edit, (struct naming){NULL, rules});
}

void snapshot_release(struct snapshot *snapshot)
{
    routes_release(&snapshot->routes);
    tables_release(&snapshot->tables);
    site_release(&snapshot->site);
    fabric_release(&snapshot->fabric);
}

bool snapshot_is_partial(const struct snapshot *snapshot)
{
    return !fabric_is_fully_seen(&snapshot->fabric) || snapshot->input->capture.limits.count;
}

bool snapshot_is_baseline(const struct snapshot *snapshot)
{
    return snapshot->run->scans.items[0]->format->is_baseline;
}

bool snapshot_is_timeless(const struct snapshot *snapshot)
{
    return !snapshot->time.basis && snapshot_is_baseline(snapshot);
}
