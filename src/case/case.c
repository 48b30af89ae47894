#include "src/case/case.h"

#include "src/fabric/pasted_ports.h"
#include "src/site/names.h"

const struct subnet *case_find_in_other_subnet(const struct case_file *case_file,
                                               const struct subnet *own, uint64_t guid)
{
    ARRAY_EACH (const struct subnet, subnet, case_file->subnets) {
        const struct snapshot *last = subnet_snapshot(subnet, case_file->side_count - 1);
        if (subnet != own && last &&
            index_map_get(&last->fabric.by_port_guid, guid) < last->fabric.scanned_count)
            return subnet;
    }
    return NULL;
}

static void find_used_sources(struct case_side *side, const scan_array *scans)
{
    const struct source *sources = side->input->capture.sources.items;
    side->uses_source = allocate(side->input->capture.sources.count, sizeof(bool));
    POINTER_EACH (struct scan, scan, *scans) {
        side->uses_source[scan->source] = true;
        if (sources[scan->source].zone_source)
            side->uses_source[sources[scan->source].zone_source - 1] = true;
    }
    /* Events belong to no run: they tell what happened between runs. */
    ARRAY_EACH (const struct event_log, log, side->input->observations.event_logs)
        side->uses_source[log->source] = !sources[log->source].is_unusable;
}

/* Finds the sources that a side uses, and the subjects that they name. */
static void learn_side(struct subjects *subjects, struct case_file *case_file, unsigned side)
{
    AUTO_FREE scan_array scans = {0};
    AUTO_FREE fabric_array scanned = {0};
    /* A name means what this side's scans say, and only then what the other's do. */
    for (unsigned turn = 0; turn < case_file->side_count; turn++) {
        ARRAY_EACH (const struct subnet, subnet, case_file->subnets) {
            const struct snapshot *snapshot = subnet_snapshot(subnet, side ^ turn);
            if (snapshot && snapshot->fabric.has_scan)
                *ARRAY_PUSH(scanned) = &snapshot->fabric;
            for (uint32_t i = 0; snapshot && !turn && i < snapshot->run->scans.count; i++)
                *ARRAY_PUSH(scans) = snapshot->run->scans.items[i];
        }
    }
    find_used_sources(&case_file->sides[side], &scans);
    subjects->capture = &case_file->sides[side].input->capture;
    subjects->real = case_file->sides[side].input->observations.real_names;
    subjects_learn(subjects, &scans, &scanned);
}

/* What a node has in common with a subnet, from the most to the least. */
enum tie { TIE_GUID, TIE_HOST, TIE_NONE };

struct home {
    const struct case_file *case_file;
    const struct subnet *subnet;
    unsigned side;
    enum tie tie;
};

static bool is_at_home(const void *context, const struct node *node)
{
    const struct home *home = context;
    ARRAY_EACH (const struct subnet, subnet, home->case_file->subnets) {
        const struct snapshot *snapshot = subnet_snapshot(subnet, home->side);
        if (snapshot && fabric_find_node(&snapshot->fabric, node->guid) != NONE)
            return false;
    }
    for (unsigned i = 0; home->tie != TIE_NONE && i < home->subnet->snapshot_count; i++) {
        const struct snapshot *snapshot = &home->subnet->snapshots[i];
        if (home->tie == TIE_GUID ? fabric_find_node(&snapshot->fabric, node->guid) != NONE
                                  : site_find_host(&snapshot->site, name_host(node->name)) != NONE)
            return true;
    }
    return home->tie == TIE_NONE;
}

static void add_to_snapshot(struct snapshot *snapshot, const struct home *home,
                            const struct subjects *subjects, struct naming naming)
{
    AUTO_FREE scan_array scans = {0};
    POINTER_EACH (struct scan, scan, snapshot->run->scans) {
        if ((scan->format->is_port_view || snapshot->run->lacks_scan) &&
            !run_overrules(snapshot->run, scan))
            *ARRAY_PUSH(scans) = scan;
    }
    struct fabric_edit edit = {0};
    if (scans.count || snapshot->run->lacks_scan)
        pasted_ports_add(
            &edit, &(struct paste_search){&snapshot->fabric, subjects, scans, is_at_home, home});
    if (edit.base)
        snapshot_apply_edit(snapshot, &edit, naming);
}

/* Gives each port that no scan has to one of the subnets. The main one is asked first. */
static void add_pasted_ports(struct case_file *case_file, unsigned side,
                             const struct subjects *subjects, struct naming naming)
{
    bool has_choice =
        case_file->subnets.count > 1 && !case_main_snapshot(case_file, side)->run->lacks_scan;
    for (enum tie tie = has_choice ? TIE_GUID : TIE_NONE; tie <= TIE_NONE; tie++) {
        for (int is_main = 1; is_main >= 0; is_main--) {
            ARRAY_EACH (struct subnet, subnet, case_file->subnets) {
                struct home home = {case_file, subnet, side, tie};
                for (unsigned i = 0; subnet->is_main == is_main && i < subnet->snapshot_count;
                     i++) {
                    if (subnet->snapshots[i].side == side)
                        add_to_snapshot(&subnet->snapshots[i], &home, subjects, naming);
                }
            }
        }
    }
}

void case_build_graphs(struct case_file *case_file, struct naming naming)
{
    case_build_scans(case_file, naming);
    if (case_file->subnets.count)
        case_take_readings(case_file, naming);
}

void case_build_scans(struct case_file *case_file, struct naming naming)
{
    ARRAY_EACH (struct subnet, subnet, case_file->subnets)
        snapshots_build_graphs(subnet->snapshots, subnet->snapshot_count, naming);
}

void case_take_readings(struct case_file *case_file, struct naming naming)
{
    struct subjects subjects[2] = {{0}};
    for (unsigned side = 0; side < case_file->side_count; side++)
        learn_side(&subjects[side], case_file, side);
    for (unsigned side = 0; side < case_file->side_count; side++)
        add_pasted_ports(case_file, side, &subjects[side], naming);
    ARRAY_EACH (struct subnet, subnet, case_file->subnets)
        snapshots_take_readings(subnet->snapshots, subnet->snapshot_count, subjects);
    subjects_release(&subjects[BEFORE]);
    subjects_release(&subjects[AFTER]);
    host_log_build(&case_file->host_log, case_file);
}

void timeline_add_input(struct timeline *timeline, struct input *input)
{
    struct event_input *added = ARRAY_PUSH(timeline->inputs);
    if (!input)
        return;
    added->capture = &input->capture;
    added->observations = &input->observations;
    ARRAY_EACH (const struct run, run, input->runs)
        *ARRAY_PUSH(added->scan_times) = run->time;
}

void case_finish_timeline(struct case_file *case_file, const struct workload *workload)
{
    struct timeline *timeline = &case_file->timeline;
    ARRAY_EACH (const struct subnet, subnet, case_file->subnets) {
        for (unsigned i = 0; i < subnet->snapshot_count; i++) {
            const struct snapshot *snapshot = &subnet->snapshots[i];
            *ARRAY_PUSH(timeline->places.graphs) =
                (struct dated_graph){.site = &snapshot->site,
                                     .time = snapshot->time.utc,
                                     .subnet = subnet->number,
                                     .capture = &snapshot->input->capture,
                                     .path = input_path_of_run(snapshot->input, snapshot->run)};
        }
    }
    timeline->workload = workload;
    timeline_build(timeline);
}

void case_build_timeline(struct case_file *case_file, const struct workload *workload)
{
    for (unsigned side = 0; side < case_file->side_count; side++) {
        struct input *input = case_file->sides[side].input;
        bool is_added_later =
            side + 1 < case_file->side_count && input == case_file->sides[side + 1].input;
        timeline_add_input(&case_file->timeline, is_added_later ? NULL : input);
    }
    case_finish_timeline(case_file, workload);
}

void case_release(struct case_file *case_file)
{
    timeline_release(&case_file->timeline);
    host_log_release(&case_file->host_log);
    ARRAY_EACH (struct subnet, subnet, case_file->subnets) {
        while (subnet->snapshot_count)
            snapshot_release(&subnet->snapshots[--subnet->snapshot_count]);
    }
    free(case_file->subnets.items);
    free(case_file->sides[BEFORE].uses_source);
    free(case_file->sides[AFTER].uses_source);
    *case_file = (struct case_file){0};
}

const struct subnet *case_main_subnet(const struct case_file *case_file)
{
    const struct subnet *subnet = case_file->subnets.items;
    while (!subnet->is_main)
        subnet++;
    return subnet;
}

const struct snapshot *subnet_snapshot(const struct subnet *subnet, unsigned side)
{
    for (unsigned i = 0; i < subnet->snapshot_count; i++) {
        if (subnet->snapshots[i].side == side)
            return &subnet->snapshots[i];
    }
    return NULL;
}

const struct snapshot *case_main_snapshot(const struct case_file *case_file, unsigned side)
{
    return &case_main_subnet(case_file)->snapshots[side];
}

bool case_uses_run(const struct case_file *case_file, unsigned side, const struct run *run)
{
    ARRAY_EACH (const struct subnet, subnet, case_file->subnets) {
        const struct snapshot *snapshot = subnet_snapshot(subnet, side);
        if (snapshot && snapshot->run == run)
            return true;
    }
    return false;
}

const char *case_side_name(const struct case_file *case_file, unsigned side)
{
    if (case_file->side_count == 1)
        return "capture";
    return side == BEFORE ? "before" : "after";
}
