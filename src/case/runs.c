#include "src/case/runs.h"

#include "parsers/format.h"
#include "src/base/paths.h"
#include "src/case/run_affinity.h"
#include "src/fabric/build.h"

/* Runs are compared with each other, so their number is bounded. Real captures have a few. */
enum { RUNS_MAX = 1000 };

typedef ARRAY(scan_group) group_array;

/* Moves each group into the likeliest earlier one that it can share a run with. */
static void merge_groups(group_array *groups, bool must_agree)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < groups->count; i++) {
        scan_group group = groups->items[i];
        scan_group *best = NULL;
        size_t best_affinity = 0;
        for (uint32_t j = 0; j < MIN(kept, (uint32_t)RUNS_MAX); j++) {
            size_t candidate = affinity_of_groups(&groups->items[j], &group, must_agree);
            if (candidate > best_affinity) {
                best_affinity = candidate;
                best = &groups->items[j];
            }
        }
        if (!best) {
            groups->items[kept++] = group;
            continue;
        }
        ARRAY_EACH (const struct taken_scan *, member, group)
            *ARRAY_PUSH(*best) = *member;
        free(group.items);
    }
    groups->count = kept;
}

/* Whole and dated scans first: they start the runs that the others then join. */
static int compare_taken(const void *left, const void *right)
{
    const struct scan *a = ((const struct taken_scan *)left)->scan;
    const struct scan *b = ((const struct taken_scan *)right)->scan;
    if (!a->partial != !b->partial)
        return a->partial ? 1 : -1;
    if (!a->time.basis != !b->time.basis)
        return a->time.basis ? -1 : 1;
    return a->format_name != b->format_name ? strcmp(a->format_name, b->format_name)
                                            : scans_compare_places(a, b);
}

static void add_topology(struct run *run, struct scan *scan)
{
    run->is_whole |= !scan->partial;
    run->has_rates |= scan_has_rates(scan);
    *ARRAY_PUSH(run->scans) = scan;
}

static struct run make_run(const scan_group *group)
{
    struct run run = {.files_modified = group->items[0]->modified};
    POINTER_EACH (const struct taken_scan, member, *group) {
        struct timestamp time = member->scan->time;
        if (!time.basis && member->modified)
            time = (struct timestamp){.utc = member->modified, .basis = TIME_FROM_FILE};
        if (time.basis > run.time.basis)
            run.time = time;
        add_topology(&run, member->scan);
    }
    return run;
}

struct subnet_match {
    uint32_t runs;
    size_t best;
    bool is_named;
};

/* Of the subnets that match an output without GUIDs alike, keeps those that fit what it says, if
 * any do. Returns how many are left. A scan that found only its own adapter is no subnet. */
static unsigned narrow_by_contents(const run_array *runs, size_t *scores, size_t best,
                                   const struct taken_scan *extra)
{
    uint32_t count = MIN(runs->count, (uint32_t)RUNS_MAX);
    SCOPED(index_map) rivals = {0};
    SCOPED(index_map) fitting = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (scores[i] == best && run_scan(&runs->items[i])->nodes.count > 1)
            index_map_add(&rivals, runs->items[i].subnet);
    }
    for (uint32_t i = 0; rivals.count > 1 && i < count; i++) {
        if (scores[i] == best && scan_fits_contents(extra->scan, run_scan(&runs->items[i])))
            index_map_add(&fitting, runs->items[i].subnet);
    }
    for (uint32_t i = 0; fitting.count && i < count; i++)
        scores[i] = index_map_has(&fitting, runs->items[i].subnet) ? scores[i] : 0;
    return fitting.count ? fitting.count : rivals.count;
}

/* storage/perfquery.txt beside compute/ibnetdiscover.txt is of a subnet that has no scan. A folder
 * that is named for the kind of output says nothing of a subnet. */
static bool lies_beside_all_scans(const group_array *groups, const struct taken_scan *extra)
{
    struct span folder = {extra->path, extra->path + path_folder_length(extra->path)};
    static const char kinds_of_output[] = "count|err|perf|pm|port|link|cable|log|stat|out";
    for (uint32_t i = 0; i < MIN(groups->count, (uint32_t)RUNS_MAX); i++) {
        const char *path = groups->items[i].items[0]->path;
        size_t shared = MIN(path_folder_length(path), span_length(folder));
        if (strncmp(path, extra->path, shared) == 0)
            return false;
        struct span own = folder;
        while (own.start < own.end && *own.start == path[own.start - extra->path])
            own.start++;
        if (pattern_find(kinds_of_output, own))
            return false;
    }
    return true;
}

/* A scan without a topology joins the runs that match it best in time and path. That is decided
 * for each subnet whose GUIDs it names; if it names none, for all subnets together. Fails if it
 * has errors that could be of several subnets. */
static bool attach(run_array *runs, const group_array *groups, const struct taken_scan *extra)
{
    uint32_t count = MIN(groups->count, (uint32_t)RUNS_MAX);
    AUTO_FREE struct subnet_match *subnets = allocate(count, sizeof *subnets);
    AUTO_FREE size_t *scores = allocate(count, sizeof *scores);
    size_t best = 1;
    bool names_any = false;
    /* A host may stand in every subnet. */
    bool names_host_ports =
        extra->scan->format->is_port_view && !extra->scan->format->names_ports_by_lid;
    for (uint32_t i = 0; i < count; i++) {
        struct subnet_match *subnet = &subnets[runs->items[i].subnet];
        subnet->runs++;
        subnet->is_named = subnet->is_named || names_host_ports ||
                           scan_names_node_of(extra->scan, run_scan(&runs->items[i]));
        names_any |= subnet->is_named;
    }
    for (uint32_t i = 0; i < count; i++) {
        struct subnet_match *subnet = &subnets[runs->items[i].subnet];
        scores[i] = affinity_of_extra(&groups->items[i], extra, subnet->runs == 1);
        subnet->best = MAX(subnet->best, scores[i]);
        best = MAX(best, scores[i]);
    }
    bool is_ambiguous = !names_any && extra->scan->format->names_ports_by_lid && count &&
                        (narrow_by_contents(runs, scores, best, extra) > 1 ||
                         lies_beside_all_scans(groups, extra)) &&
                        scan_has_errors_by_lid(extra->scan);
    for (uint32_t i = 0; !is_ambiguous && i < count; i++) {
        const struct subnet_match *subnet = &subnets[runs->items[i].subnet];
        if (names_any ? subnet->is_named && scores[i] && scores[i] == subnet->best
                      : scores[i] == best)
            *ARRAY_PUSH(runs->items[i].scans) = extra->scan;
    }
    return !is_ambiguous;
}

int runs_compare_age(const struct run *a, const struct run *b)
{
    if (a->time.basis && b->time.basis && a->time.utc != b->time.utc)
        return COMPARE(a->time.utc, b->time.utc);
    /* In one terminal log, what stands later ran later. */
    return run_scan(a)->source == run_scan(b)->source
               ? scans_compare_places(run_scan(a), run_scan(b))
               : 0;
}

bool runs_are_dated_alike(const struct run *a, const struct run *b)
{
    return a->time.basis && b->time.basis &&
           (a->time.basis > TIME_FROM_FILE) == (b->time.basis > TIME_FROM_FILE);
}

static int compare_runs(const void *left, const void *right)
{
    const struct run *a = left;
    const struct run *b = right;
    if (a->subnet != b->subnet)
        return COMPARE(a->subnet, b->subnet);
    if (a->time.utc != b->time.utc)
        return COMPARE(a->time.utc, b->time.utc);
    return scans_compare_places(run_scan(a), run_scan(b));
}

static void number_subnets(run_array *runs)
{
    unsigned subnets = 0;
    for (uint32_t i = 0; i < runs->count; i++) {
        struct run *run = &runs->items[i];
        uint32_t same = 0;
        while (same < MIN(i, (uint32_t)RUNS_MAX) &&
               !scans_share_subnet(run_scan(&runs->items[same]), run_scan(run)))
            same++;
        run->subnet = same < MIN(i, (uint32_t)RUNS_MAX) ? runs->items[same].subnet : subnets++;
    }
}

static void take_runs_of_pack(run_array *runs, const struct observations *observations)
{
    struct scan *const *scans = observations->scans.items;
    ARRAY_EACH (const struct packed_run, packed, observations->pack.runs) {
        struct run run = {.time = packed->time,
                          .files_modified = packed->files_modified,
                          .subnet = packed->subnet - 1,
                          .packed_in = packed->capture};
        ARRAY_EACH (const uint32_t, index, packed->scans) {
            if (scans[*index]->format->has_topology && scans[*index]->nodes.count)
                add_topology(&run, scans[*index]);
        }
        run.lacks_scan = !run.scans.count;
        ARRAY_EACH (const uint32_t, index, packed->scans) {
            if (run.lacks_scan || !scans[*index]->format->has_topology)
                *ARRAY_PUSH(run.scans) = scans[*index];
        }
        if (run.scans.count)
            *ARRAY_PUSH(*runs) = run;
    }
}

static bool is_evidence_alone(const struct scan *scan)
{
    ARRAY_EACH (const struct reading, reading, scan->readings) {
        if (reading_info(reading->kind)->scope >= SCOPE_ADDRESS ||
            reading->kind == READING_ALL_COUNTED || reading->kind == READING_NO_MANAGER)
            return true;
    }
    return scan->format->is_port_view;
}

/* Without a topology nothing tells runs apart, so all that there is makes one. */
static void add_run_without_scan(run_array *runs, const struct taken_scan *taken, uint32_t count,
                                 const struct observations *observations)
{
    AUTO_FREE scan_group group = {0};
    bool has_evidence = false;
    for (uint32_t i = 0; i < count; i++) {
        has_evidence =
            has_evidence || observations->events.count || is_evidence_alone(taken[i].scan);
        *ARRAY_PUSH(group) = &taken[i];
    }
    if (has_evidence) {
        struct run *run = ARRAY_PUSH(*runs);
        *run = make_run(&group);
        run->is_whole = run->has_rates = false;
        run->lacks_scan = true;
    }
}

/* `taken` is still in the order of reading. */
static void find_outputs_among_scans(struct taken_scan *taken, uint32_t count)
{
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        bool has_scan = false;
        bool follows_scan = false;
        bool take_turns = false;
        for (; end < count && taken[end].scan->source == taken[first].scan->source; end++) {
            const struct format_traits *format = taken[end].scan->format;
            take_turns |= follows_scan && format->has_topology;
            follows_scan |= has_scan && format->names_ports_by_lid;
            has_scan |= format->has_topology;
        }
        for (uint32_t i = first; i < end; i++)
            taken[i].is_among_scans = take_turns;
    }
}

void runs_group(run_array *runs, const struct observations *observations, struct capture *capture)
{
    if (observations->pack.captures) {
        take_runs_of_pack(runs, observations);
        return;
    }
    AUTO_FREE ARRAY(struct taken_scan) taken = {0};
    POINTER_EACH (struct scan, scan, observations->scans) {
        const struct source *source = &capture->sources.items[scan->source];
        if (!source->is_unusable)
            *ARRAY_PUSH(taken) = (struct taken_scan){
                .scan = scan, .path = source->path, .modified = source->modified};
    }
    find_outputs_among_scans(taken.items, taken.count);
    ARRAY_SORT(taken, compare_taken);
    AUTO_FREE group_array groups = {0};
    ARRAY_EACH (struct taken_scan, one, taken) {
        if (one->scan->format->has_topology) {
            scan_group *group = ARRAY_PUSH(groups);
            *ARRAY_PUSH(*group) = one;
        }
    }
    for (uint32_t i = 0; groups.count > 1 && i < taken.count; i++)
        taken_scan_fingerprint(&taken.items[i]);
    /* Scans that agree pair up first, so that equal file times cannot mix before and after. */
    merge_groups(&groups, true);
    merge_groups(&groups, false);

    ARRAY_EACH (const scan_group, group, groups)
        *ARRAY_PUSH(*runs) = make_run(group);
    number_subnets(runs);
    ARRAY_EACH (const struct taken_scan, one, taken) {
        if (!one->scan->format->has_topology && !attach(runs, &groups, one))
            capture_limit(
                capture,
                "%s:%u: these counters are not used, as nothing tells which subnet they are "
                "of; put them in a folder with that subnet's scan",
                one->path, one->scan->first_line);
    }
    if (!runs->count)
        add_run_without_scan(runs, taken.items, taken.count, observations);
    ARRAY_SORT(*runs, compare_runs);
    ARRAY_EACH (scan_group, group, groups)
        free(group->items);
}

bool run_overrules(const struct run *run, const struct scan *scan)
{
    for (uint32_t i = 0; scan->format->yields_to_db_csv && i < run->scans.count; i++) {
        if (strcmp(run->scans.items[i]->format->name, format_db_csv.traits.name) == 0)
            return true;
    }
    return false;
}

index_array run_sources(const struct run *run)
{
    index_array sources = {0};
    SCOPED(index_map) seen = {0};
    POINTER_EACH (struct scan, scan, run->scans) {
        if (index_map_add(&seen, scan->source))
            *ARRAY_PUSH(sources) = scan->source;
    }
    return sources;
}
