#include "src/case/runs.h"

#include "parsers/format.h"
#include "src/fabric/richness.h"

/* Runs are compared with each other, so their number is bounded. Real captures have a few. */
enum { OVERLAP_SAMPLES = 256, RUNS_MAX = 1000, WITNESSES_MAX = 16 };

struct taken_scan {
    struct scan *scan;
    const char *path;
    int64_t modified;
    uint64_t shape;  /* equal for equal cabling and LIDs, whatever the format */
    uint64_t detail; /* equal for equal scans of one format */
};

struct group {
    ARRAY(const struct taken_scan *) members;
};

typedef ARRAY(struct group) group_array;

static void take_fingerprints(struct taken_scan *taken)
{
    const struct scan *scan = taken->scan;
    ARRAY_EACH (const struct row, row, scan->rows) {
        uint64_t local = scan_end_guid(scan, &row->local);
        uint64_t peer = row->peer.node == NONE ? 0 : scan_end_guid(scan, &row->peer);
        const struct scan_node *node = &scan->nodes.items[row->local.node];
        uint16_t lid = row->local.lid ? row->local.lid : node->lid;
        uint64_t ports = hash_mix(hash_text(row->local.label) + row->local.number,
                                  hash_text(row->peer.label) + row->peer.number);
        uint64_t facts = (uint64_t)row->rate.width << 24 | (uint64_t)row->rate.speed << 16 |
                         (uint64_t)row->logical << 8 | row->physical;
        uint64_t shape = hash_mix(hash_mix(local, peer), lid);
        taken->shape += peer ? shape : 0;
        taken->detail += hash_mix(hash_mix(hash_mix(shape, ports), facts), hash_text(node->name));
    }
}

double scans_overlap(const struct scan *a, const struct scan *b)
{
    const struct scan *smaller = a->nodes.count <= b->nodes.count ? a : b;
    const struct scan *larger = smaller == a ? b : a;
    uint32_t step = smaller->nodes.count / OVERLAP_SAMPLES + 1;
    double samples = 0;
    double shared = 0;
    for (uint32_t i = 0; i < smaller->nodes.count; i += step) {
        const struct scan_node *node = &smaller->nodes.items[i];
        uint64_t port_guid = node->port_guid ? node->port_guid : node->node_guid;
        /* An adapter with two ports can stand in two subnets, so port GUIDs decide. */
        bool by_node = (!node->port_guid || !larger->by_port_guid.count) &&
                       index_map_get(&larger->by_node_guid, node->node_guid) != NONE;
        shared += by_node || index_map_get(&larger->by_port_guid, port_guid) != NONE;
        samples++;
    }
    return samples > 0 ? shared / samples : 0;
}

static bool within_window(int64_t a, int64_t b)
{
    return llabs(a - b) <= RUN_WINDOW;
}

/* Files' own times are weak: copying resets them. Headers without a zone are local time. */
static bool taken_together(const struct taken_scan *a, const struct taken_scan *b)
{
    if (a->scan->time.basis < b->scan->time.basis) {
        const struct taken_scan *better_dated = b;
        b = a;
        a = better_dated;
    }
    struct timestamp x = a->scan->time;
    struct timestamp y = b->scan->time;
    bool files_agree = !a->modified || !b->modified || within_window(a->modified, b->modified);
    if (!y.basis)
        return files_agree || (x.basis && within_window(x.utc, b->modified));
    if (x.basis == y.basis)
        return within_window(x.utc, y.utc);
    return within_window(x.utc, y.utc) || within_window(x.utc + x.offset, y.utc) ||
           (files_agree && a->shape == b->shape);
}

static bool are_both_dated(const struct taken_scan *a, const struct taken_scan *b)
{
    return a->scan->time.basis && a->scan->time.basis == b->scan->time.basis;
}

static bool are_rivals(const struct taken_scan *a, const struct taken_scan *b)
{
    return a->scan->format_name == b->scan->format_name && !a->scan->gap && !b->scan->gap &&
           a->detail != b->detail && scan_has_rates(a->scan) == scan_has_rates(b->scan);
}

static size_t directory_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

static bool share_directory(const char *a, const char *b)
{
    return directory_length(a) == directory_length(b) && strncmp(a, b, directory_length(a)) == 0;
}

/* How much of their directories two paths share. */
static size_t nearness(const char *a, const char *b)
{
    size_t shared = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++)
        shared = a[i] == '/' || a[i] == '!' ? i + 1 : shared;
    return 2 * shared + share_directory(a, b);
}

/* 0 if the groups cannot be one run; otherwise higher for a likelier match. */
static size_t affinity(const struct group *a, const struct group *b, bool must_agree)
{
    const struct taken_scan *first_a = a->members.items[0];
    const struct taken_scan *first_b = b->members.items[0];
    if (must_agree && first_a->shape != first_b->shape)
        return 0;
    size_t best = 0;
    for (uint32_t i = 0; i < MIN(a->members.count, (uint32_t)WITNESSES_MAX); i++) {
        for (uint32_t j = 0; j < MIN(b->members.count, (uint32_t)WITNESSES_MAX); j++) {
            const struct taken_scan *x = a->members.items[i];
            const struct taken_scan *y = b->members.items[j];
            bool together = taken_together(x, y);
            if (are_rivals(x, y) || (!together && are_both_dated(x, y)))
                return 0;
            if (together)
                best = MAX(best, 1 + nearness(x->path, y->path));
        }
    }
    /* Two partial scans need not overlap to be of one subnet: think of iblinkinfo -S. */
    bool are_pieces = first_a->scan->gap && first_b->scan->gap &&
                      first_a->scan->format == first_b->scan->format &&
                      share_directory(first_a->path, first_b->path);
    /* The overlap comes last, as it costs the most. */
    return best && (are_pieces || scans_overlap(first_a->scan, first_b->scan) >= 0.25) ? best : 0;
}

/* Moves each group into the likeliest earlier one that it can share a run with. */
static void merge_groups(group_array *groups, bool must_agree)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < groups->count; i++) {
        struct group group = groups->items[i];
        struct group *best = NULL;
        size_t best_affinity = 0;
        for (uint32_t j = 0; j < MIN(kept, (uint32_t)RUNS_MAX); j++) {
            size_t candidate = affinity(&groups->items[j], &group, must_agree);
            if (candidate > best_affinity) {
                best_affinity = candidate;
                best = &groups->items[j];
            }
        }
        if (!best) {
            groups->items[kept++] = group;
            continue;
        }
        ARRAY_EACH (const struct taken_scan *, member, group.members)
            *ARRAY_PUSH(best->members) = *member;
        free(group.members.items);
    }
    groups->count = kept;
}

/* Whole and dated scans first: they found the runs that the others then join. */
static int compare_taken(const void *left, const void *right)
{
    const struct scan *a = ((const struct taken_scan *)left)->scan;
    const struct scan *b = ((const struct taken_scan *)right)->scan;
    if (!a->gap != !b->gap)
        return a->gap ? 1 : -1;
    if (!a->time.basis != !b->time.basis)
        return a->time.basis ? -1 : 1;
    if (a->format_name != b->format_name)
        return strcmp(a->format_name, b->format_name);
    return a->source != b->source ? COMPARE(a->source, b->source)
                                  : COMPARE(a->first_line, b->first_line);
}

static struct run make_run(const struct group *group)
{
    struct run run = {.files_modified = group->members.items[0]->modified};
    ARRAY_EACH (const struct taken_scan *const, member, group->members) {
        struct timestamp time = (*member)->scan->time;
        if (!time.basis && (*member)->modified)
            time = (struct timestamp){.utc = (*member)->modified, .basis = TIME_FROM_FILE};
        if (time.basis > run.time.basis)
            run.time = time;
        run.is_whole |= !(*member)->scan->gap;
        run.has_rates |= scan_has_rates((*member)->scan);
        *ARRAY_PUSH(run.scans) = (*member)->scan;
    }
    return run;
}

static size_t shared_ending(const char *a, const char *b)
{
    size_t length = 0;
    for (size_t i = strlen(a), j = strlen(b); i && j && a[--i] == b[--j];)
        length++;
    return length;
}

/* 0 if a scan without a topology is not of the group's time; otherwise higher for a likelier match.
 */
static size_t belonging(const struct group *group, const struct taken_scan *extra, bool is_only_run)
{

    /* What is fetched from hosts and switches comes later, and has no date of its own. */
    size_t best = is_only_run && !extra->scan->time.basis &&
                  extra->scan->format != &format_messages.traits &&
                  !extra->scan->format->names_ports_by_lid;
    for (uint32_t i = 0; i < MIN(group->members.count, (uint32_t)WITNESSES_MAX); i++) {
        const struct taken_scan *member = group->members.items[i];
        bool together = taken_together(member, extra);
        if (!together && are_both_dated(member, extra))
            return 0;
        /* sosreport ends the names of one port's files alike, and a LID holds in one subnet. */
        size_t likeness =
            extra->scan->format->names_ports_by_lid ? shared_ending(member->path, extra->path) : 0;
        if (together)
            best =
                MAX(best, 1 + 64 * nearness(member->path, extra->path) + MIN(likeness, (size_t)63));
    }
    return best;
}

static bool names_node_of(const struct scan *extra, const struct scan *topology)
{
    for (uint32_t i = 0; i < extra->readings.count;
         i += extra->readings.count / OVERLAP_SAMPLES + 1) {
        uint64_t guid = extra->readings.items[i].guid;
        if (index_map_get(&topology->by_port_guid, guid) != NONE ||
            index_map_get(&topology->by_node_guid, guid) != NONE)
            return true;
    }
    return false;
}

struct subnet_match {
    uint32_t runs;
    size_t best;
    bool is_named;
};

/* Such a scan joins the runs that were taken with it, nearest by: in each subnet whose GUIDs it
 * names, or without any in whichever lies nearest. */
static void attach(run_array *runs, const group_array *groups, const struct taken_scan *extra)
{
    uint32_t count = MIN(groups->count, (uint32_t)RUNS_MAX);
    struct subnet_match *subnets = allocate(count, sizeof *subnets);
    size_t *scores = allocate(count, sizeof *scores);
    size_t best = 1;
    bool names_any = false;
    /* A host may stand in every subnet. */
    bool names_host_ports =
        extra->scan->format->is_port_view && !extra->scan->format->names_ports_by_lid;
    for (uint32_t i = 0; i < count; i++) {
        struct subnet_match *subnet = &subnets[runs->items[i].subnet];
        subnet->runs++;
        subnet->is_named = subnet->is_named || names_host_ports ||
                           names_node_of(extra->scan, runs->items[i].scans.items[0]);
        names_any |= subnet->is_named;
    }
    for (uint32_t i = 0; i < count; i++) {
        struct subnet_match *subnet = &subnets[runs->items[i].subnet];
        scores[i] = belonging(&groups->items[i], extra, subnet->runs == 1);
        subnet->best = MAX(subnet->best, scores[i]);
        best = MAX(best, scores[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        const struct subnet_match *subnet = &subnets[runs->items[i].subnet];
        if (names_any ? subnet->is_named && scores[i] && scores[i] == subnet->best
                      : scores[i] == best)
            *ARRAY_PUSH(runs->items[i].scans) = extra->scan;
    }
    free(scores);
    free(subnets);
}

int runs_compare_age(const struct run *a, const struct run *b)
{
    if (a->time.basis && b->time.basis && a->time.utc != b->time.utc)
        return COMPARE(a->time.utc, b->time.utc);
    /* In one terminal log, what stands later ran later. */
    const struct scan *x = a->scans.items[0];
    const struct scan *y = b->scans.items[0];
    return x->source == y->source ? COMPARE(x->first_line, y->first_line) : 0;
}

static int compare_runs(const void *left, const void *right)
{
    const struct run *a = left;
    const struct run *b = right;
    if (a->subnet != b->subnet)
        return COMPARE(a->subnet, b->subnet);
    if (a->time.utc != b->time.utc)
        return COMPARE(a->time.utc, b->time.utc);
    const struct scan *x = a->scans.items[0];
    const struct scan *y = b->scans.items[0];
    return x->source != y->source ? COMPARE(x->source, y->source)
                                  : COMPARE(x->first_line, y->first_line);
}

static void number_subnets(run_array *runs)
{
    unsigned subnets = 0;
    for (uint32_t i = 0; i < runs->count; i++) {
        struct run *run = &runs->items[i];
        uint32_t same = 0;
        while (same < MIN(i, (uint32_t)RUNS_MAX) &&
               scans_overlap(runs->items[same].scans.items[0], run->scans.items[0]) < 0.25)
            same++;
        run->subnet = same < MIN(i, (uint32_t)RUNS_MAX) ? runs->items[same].subnet : subnets++;
    }
}

static void take_runs_of_pack(run_array *runs, const struct observations *observations)
{
    ARRAY_EACH (const struct packed_run, packed, observations->pack.runs) {
        struct run run = {.time = packed->time,
                          .files_modified = packed->files_modified,
                          .subnet = packed->subnet - 1,
                          .packed_in = packed->capture};
        for (int has_topology = 1; has_topology >= 0; has_topology--) {
            ARRAY_EACH (const uint32_t, index, packed->scans) {
                struct scan *scan = observations->scans.items[*index];
                if (scan->format->has_topology != has_topology ||
                    (has_topology ? !scan->nodes.count : !run.scans.count))
                    continue;
                run.is_whole |= has_topology && !scan->gap;
                run.has_rates |= scan_has_rates(scan);
                *ARRAY_PUSH(run.scans) = scan;
            }
        }
        run.is_loose = !run.scans.count;
        for (uint32_t i = 0; run.is_loose && i < packed->scans.count; i++)
            *ARRAY_PUSH(run.scans) = observations->scans.items[packed->scans.items[i]];
        if (run.scans.count)
            *ARRAY_PUSH(*runs) = run;
    }
}

static bool is_evidence_alone(const struct scan *scan, const struct observations *observations)
{
    bool is_evidence = scan->format->is_port_view || observations->events.count;
    for (uint32_t i = 0; !is_evidence && i < scan->readings.count; i++) {
        enum reading_kind kind = scan->readings.items[i].kind;
        is_evidence = reading_info(kind)->scope >= SCOPE_ADDRESS || kind == READING_ALL_COUNTED ||
                      kind == READING_NO_MANAGER;
    }
    return is_evidence;
}

/* Without a topology nothing tells runs apart, so all that there is makes one. */
static void add_loose_run(run_array *runs, const struct taken_scan *taken, uint32_t count,
                          const struct observations *observations)
{
    struct group group = {0};
    bool has_evidence = false;
    for (uint32_t i = 0; i < count; i++) {
        has_evidence = has_evidence || is_evidence_alone(taken[i].scan, observations);
        *ARRAY_PUSH(group.members) = &taken[i];
    }
    if (has_evidence) {
        struct run *run = ARRAY_PUSH(*runs);
        *run = make_run(&group);
        run->is_whole = run->has_rates = false;
        run->is_loose = true;
    }
    free(group.members.items);
}

void runs_group(run_array *runs, const struct observations *observations,
                const struct capture *capture)
{
    if (observations->pack.captures) {
        take_runs_of_pack(runs, observations);
        return;
    }
    ARRAY(struct taken_scan) taken = {0};
    ARRAY_EACH (struct scan *const, scan, observations->scans) {
        const struct source *source = &capture->sources.items[(*scan)->source];
        if (!source->is_unusable)
            *ARRAY_PUSH(taken) = (struct taken_scan){
                .scan = *scan, .path = source->path, .modified = source->modified};
    }
    ARRAY_SORT(taken, compare_taken);
    group_array groups = {0};
    ARRAY_EACH (struct taken_scan, one, taken) {
        if (one->scan->format->has_topology) {
            struct group *group = ARRAY_PUSH(groups);
            *ARRAY_PUSH(group->members) = one;
        }
    }
    for (uint32_t i = 0; groups.count > 1 && i < taken.count; i++)
        take_fingerprints(&taken.items[i]);
    /* Scans that agree pair up first, so that equal file times cannot mix before and after. */
    merge_groups(&groups, true);
    merge_groups(&groups, false);

    ARRAY_EACH (const struct group, group, groups)
        *ARRAY_PUSH(*runs) = make_run(group);
    number_subnets(runs);
    ARRAY_EACH (const struct taken_scan, one, taken) {
        if (!one->scan->format->has_topology)
            attach(runs, &groups, one);
    }
    if (!runs->count)
        add_loose_run(runs, taken.items, taken.count, observations);
    ARRAY_SORT(*runs, compare_runs);
    ARRAY_EACH (struct group, group, groups)
        free(group->members.items);
    free(groups.items);
    free(taken.items);
}

void runs_release(run_array *runs)
{
    ARRAY_EACH (struct run, run, *runs)
        free(run->scans.items);
    free(runs->items);
    *runs = (run_array){0};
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
    struct index_map seen = {0};
    ARRAY_EACH (struct scan *const, scan, run->scans) {
        if (index_map_claim(&seen, (*scan)->source, sources.count) == sources.count)
            *ARRAY_PUSH(sources) = (*scan)->source;
    }
    index_map_release(&seen);
    return sources;
}
