#include "src/case/case.h"

#include "src/case/pastes.h"

scan_array case_port_views(const struct case_file *case_file, unsigned side)
{
    scan_array views = {0};
    struct index_map taken = {0};
    ARRAY_EACH (const struct subnet, subnet, case_file->subnets) {
        const struct snapshot *snapshot = subnet_snapshot(subnet, side);
        for (uint32_t i = 0; snapshot && i < snapshot->run->scans.count; i++) {
            struct scan *scan = snapshot->run->scans.items[i];
            if (scan->format->is_port_view && !run_overrules(snapshot->run, scan) &&
                index_map_claim(&taken, (uintptr_t)scan, views.count) == views.count)
                *ARRAY_PUSH(views) = scan;
        }
    }
    index_map_release(&taken);
    return views;
}

fabric_array case_scanned_fabrics(const struct case_file *case_file)
{
    fabric_array scanned = {0};
    ARRAY_EACH (const struct subnet, subnet, case_file->subnets) {
        for (unsigned i = subnet->snapshot_count; i-- > 0;) {
            if (subnet->snapshots[i].fabric.has_scan)
                *ARRAY_PUSH(scanned) = &subnet->snapshots[i].fabric;
        }
    }
    return scanned;
}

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

static void learn_subjects(struct subjects *subjects, const struct case_file *case_file,
                           unsigned side)
{
    scan_array scans = {0};
    fabric_array scanned = {0};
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
    subjects->real = case_file->sides[side].input->observations.real_names;
    subjects_learn(subjects, case_capture(case_file, side), &scans, scanned.items, scanned.count);
    free(scans.items);
    free(scanned.items);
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
        learn_subjects(&subjects[side], case_file, side);
    for (unsigned side = 0; side < case_file->side_count; side++)
        case_add_pasted_ports(case_file, side, &subjects[side], naming);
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
        for (unsigned i = 0; i < subnet->snapshot_count; i++)
            *ARRAY_PUSH(timeline->places.graphs) = (struct dated_graph){
                .site = &subnet->snapshots[i].site,
                .time = subnet->snapshots[i].time.utc,
                .subnet = subnet->number,
                .capture = &subnet->snapshots[i].input->capture,
                .path = input_path_of_run(subnet->snapshots[i].input, subnet->snapshots[i].run)};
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

bool case_uses_source(const struct case_file *case_file, unsigned side, uint32_t source)
{
    ARRAY_EACH (const struct subnet, subnet, case_file->subnets) {
        const struct snapshot *snapshot = subnet_snapshot(subnet, side);
        if (snapshot && snapshot_uses_source(snapshot, source))
            return true;
    }
    return false;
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
