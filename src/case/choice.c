/* Chooses the runs of a case, and pairs its subnets. */
#include <assert.h>

#include "src/base/paths.h"
#include "src/case/case.h"
#include "src/case/run_affinity.h"
#include "src/fabric/build.h"

enum { RUNS_LISTED = 20 };

typedef ARRAY(struct candidate) candidate_array;

struct choice {
    struct case_file *case_file;
    struct arena *arena;
    const struct run *named[2];
    candidate_array candidates[2];
    const char *error; /* the first */
};

static void refuse(struct choice *choice, unsigned side, const char *complaint)
{
    const struct input *input = choice->case_file->sides[side].input;
    struct strbuf text = {0};
    if (choice->error)
        return;
    strbuf_format(&text, "%s: %s", input->capture.name, complaint);
    for (uint32_t i = 0; i < MIN(input->runs.count, (uint32_t)RUNS_LISTED); i++)
        strbuf_format(&text, "\n  %s",
                      input_describe_run(input, choice->arena, &input->runs.items[i]));
    if (input->runs.count > RUNS_LISTED)
        strbuf_format(&text, "\n  and %u more", input->runs.count - RUNS_LISTED);
    choice->error = strbuf_finish(&text, choice->arena);
}

static bool is_within_one_capture(const struct case_file *case_file)
{
    const struct case_side *sides = case_file->sides;
    return case_file->side_count == 2 && sides[BEFORE].input == sides[AFTER].input &&
           sides[BEFORE].packed_in == sides[AFTER].packed_in;
}

static void refuse_tie(struct choice *choice, unsigned side)
{
    const char *options = side == BEFORE ? "--before-run" : "--after-run";
    if (choice->case_file->side_count == 1)
        options = "--run";
    else if (is_within_one_capture(choice->case_file))
        options = "--before-run and --after-run";
    refuse(choice, side,
           arena_format(choice->arena,
                        "the order of its runs cannot be told; choose with %s:", options));
}

/* A pack that stands for both sides gives its first capture to BEFORE, and else its last. Where the
 * user names no run, the choices that it was packed with hold. */
static void take_named_run(struct choice *choice, unsigned index)
{
    struct case_side *sides = choice->case_file->sides;
    struct case_side *side = &sides[index];
    const struct pack_contents *pack = &side->input->observations.pack;
    const run_array *runs = &side->input->runs;
    bool is_both = choice->case_file->side_count == 2 && sides[BEFORE].input == sides[AFTER].input;
    bool is_first = is_both && index == BEFORE;
    side->packed_in = runs->items[is_first ? 0 : runs->count - 1].packed_in;
    if (!side->run && pack->side_count >= (is_both ? 2 : 1)) {
        const struct packed_side *packed = &pack->sides[is_first ? 0 : pack->side_count - 1];
        side->run = packed->run;
        side->time = side->time.basis ? side->time : packed->time;
    }
    if (side->run > runs->count) {
        refuse(choice, index,
               arena_format(choice->arena, "there is no run %u. It holds:", side->run));
    } else if (side->run) {
        choice->named[index] = &runs->items[side->run - 1];
        side->packed_in = choice->named[index]->packed_in;
    }
}

static uint32_t size_of(const struct run *run)
{
    return run_scan(run)->nodes.count;
}

static int compare_sizes(const void *left, const void *right)
{
    const struct run *a = ((const struct candidate *)left)->run;
    const struct run *b = ((const struct candidate *)right)->run;
    return size_of(a) != size_of(b) ? COMPARE(size_of(b), size_of(a))
                                    : COMPARE(a->subnet, b->subnet);
}

/* The newest run of each subnet, the largest first; or the named run alone. */
static const candidate_array *list_candidates(struct choice *choice, unsigned index)
{
    const struct case_side *side = &choice->case_file->sides[index];
    candidate_array *candidates = &choice->candidates[index];
    if (choice->named[index]) {
        ARRAY_PUSH(*candidates)->run = choice->named[index];
        return candidates;
    }
    SCOPED(index_map) listed = {0};
    ARRAY_EACH (const struct run, run, side->input->runs) {
        if (run->packed_in != side->packed_in || !index_map_add(&listed, run->subnet))
            continue;
        if (candidates->count == SUBNETS_MAX) {
            capture_limit(&side->input->capture, "only its first %d subnets are judged",
                          SUBNETS_MAX);
            break;
        }
        *ARRAY_PUSH(*candidates) = runs_pick(&side->input->runs, run, NEWEST, NULL);
    }
    ARRAY_SORT(*candidates, compare_sizes);
    return candidates;
}

/* A newer run that was passed over may show what the chosen one does not. */
static void limit_if_outdated(struct input *input, const struct run *chosen)
{
    ARRAY_EACH (const struct run, run, input->runs) {
        if (!runs_share_subnet(run, chosen) || runs_compare_age(run, chosen) <= 0 ||
            (run->is_whole &&
             scan_hash_links(run_scan(run), false) == scan_hash_links(run_scan(chosen), false)))
            continue;
        capture_limit(&input->capture, "%s: it is newer, but is not used, as it %s",
                      input_path_of_run(input, run),
                      run->is_whole ? "gives no rates" : "is partial");
        return;
    }
}

/* One of the two may be NULL. The first subnet that is added is the main one. */
static void add_subnet(struct choice *choice, struct candidate *first, struct candidate *second)
{
    struct case_file *case_file = choice->case_file;
    struct subnet *subnet = ARRAY_PUSH(case_file->subnets);
    struct candidate *candidates[] = {first, second};
    subnet->is_main = case_file->subnets.count == 1;
    for (unsigned side = 0; side < 2; side++) {
        if (!candidates[side])
            continue;
        const struct run *run = candidates[side]->run;
        assert(run);
        candidates[side]->is_taken = true;
        if (!choice->named[side] && side + 1 == case_file->side_count)
            limit_if_outdated(case_file->sides[side].input, run);
        if (candidates[side]->is_tied)
            refuse_tie(choice, side);
        subnet->snapshots[subnet->snapshot_count++] =
            (struct snapshot){.input = case_file->sides[side].input,
                              .run = run,
                              .side = side,
                              .time = case_file->sides[side].time};
        if (side + 1 == case_file->side_count || is_within_one_capture(case_file))
            subnet->number = run->subnet + 1;
    }
}

/* sosreport scans from every port, used or not, into one folder. A person who saves a scan in a
 * folder of its own expects a subnet there. */
static bool is_alone_in_folder(const struct input *input, const struct run *run)
{
    ARRAY_EACH (const struct run, other, input->runs) {
        if (other != run &&
            paths_share_folder(input_path_of_run(input, run), input_path_of_run(input, other)))
            return false;
    }
    return true;
}

/* A scan from a port without a cable finds only its own adapter, and that is no subnet. */
static void add_unpaired(struct choice *choice, unsigned side, struct candidate *candidate)
{
    struct input *input = choice->case_file->sides[side].input;
    if (candidate->is_taken)
        return;
    if (size_of(candidate->run) > 1)
        add_subnet(choice, side == 0 ? candidate : NULL, side == 0 ? NULL : candidate);
    else if (side + 1 == choice->case_file->side_count && is_alone_in_folder(input, candidate->run))
        capture_limit(&input->capture,
                      "%s: this scan found only its own adapter, so its subnet is not seen",
                      input_path_of_run(input, candidate->run));
}

static void choose_alone(struct choice *choice)
{
    const candidate_array *candidates = list_candidates(choice, 0);
    add_subnet(choice, candidates->items, NULL);
    ARRAY_EACH (struct candidate, candidate, *candidates)
        add_unpaired(choice, 0, candidate);
}

/* Adds the two free subnets that share the most nodes. Fails if none share any. */
static bool add_closest_pair(struct choice *choice)
{
    struct candidate *pair[2] = {NULL, NULL};
    double most_shared = 0;
    ARRAY_EACH (struct candidate, before, choice->candidates[BEFORE]) {
        ARRAY_EACH (struct candidate, after, choice->candidates[AFTER]) {
            if (before->is_taken || after->is_taken)
                continue;
            double shared = scans_overlap(run_scan(before->run), run_scan(after->run)) *
                            MIN(size_of(before->run), size_of(after->run));
            if (shared > most_shared) {
                most_shared = shared;
                pair[BEFORE] = before;
                pair[AFTER] = after;
            }
        }
    }
    if (pair[BEFORE])
        add_subnet(choice, pair[BEFORE], pair[AFTER]);
    return pair[BEFORE] != NULL;
}

/* BEFORE's run of the same subnet, if the two can be put in order; else NULL. */
static const struct run *find_earlier_run(const candidate_array *before, const struct run *after)
{
    ARRAY_EACH (const struct candidate, candidate, *before) {
        if (scans_share_subnet(run_scan(candidate->run), run_scan(after)))
            return runs_are_dated_alike(candidate->run, after) ? candidate->run : NULL;
    }
    return NULL;
}

/* Beside a new scan of one subnet, AFTER may have only an old file of another. */
static void leave_out_old_scans(struct choice *choice)
{
    const candidate_array *candidates = choice->candidates;
    struct case_side *side = &choice->case_file->sides[AFTER];
    bool has_new_scan = false;
    for (int pass = 0; pass < 2 && candidates[AFTER].count > 1 && !side->time.basis; pass++) {
        ARRAY_EACH (struct candidate, after, candidates[AFTER]) {
            const struct run *before = find_earlier_run(&candidates[BEFORE], after->run);
            has_new_scan |= before && after->run->time.utc > before->time.utc + RUN_WINDOW;
            if (!pass || !has_new_scan || !before || after->run->time.utc > before->time.utc)
                continue;
            after->is_taken = true;
            capture_note(&side->input->capture,
                         "%s: it is not used, as it is no newer than BEFORE's scan of its subnet",
                         input_path_of_run(side->input, after->run));
        }
    }
}

static void choose_across(struct choice *choice)
{
    const candidate_array *before = list_candidates(choice, BEFORE);
    const candidate_array *after = list_candidates(choice, AFTER);
    leave_out_old_scans(choice);
    /* Where no nodes are shared, or one capture has no scan, the largest subnets are compared. */
    if (!add_closest_pair(choice))
        add_subnet(choice, before->items, after->items);
    if (choice->named[BEFORE] || choice->named[AFTER] ||
        !input_has_scan(choice->case_file->sides[AFTER].input))
        return;
    while (add_closest_pair(choice))
        continue;
    for (unsigned side = BEFORE; side <= AFTER; side++) {
        ARRAY_EACH (struct candidate, candidate, choice->candidates[side])
            add_unpaired(choice, side, candidate);
    }
}

/* Adds the oldest and the newest run of a subnet. Fails if it has only one. */
static bool add_oldest_and_newest(struct choice *choice, const struct run *like)
{
    const run_array *runs = &choice->case_file->sides->input->runs;
    const struct run *const *named = choice->named;
    struct candidate after = named[AFTER] ? (struct candidate){.run = named[AFTER]}
                                          : runs_pick(runs, like, NEWEST, named[BEFORE]);
    struct candidate before = named[BEFORE] ? (struct candidate){.run = named[BEFORE]}
                                            : runs_pick(runs, like, OLDEST, after.run);
    if (!before.run || !after.run)
        return false;
    /* A partial run is taken last, but may be the newer of the two. */
    int order = named[BEFORE] || named[AFTER] ? -1 : runs_compare_age(before.run, after.run);
    before.is_tied |= order == 0;
    add_subnet(choice, order > 0 ? &after : &before, order > 0 ? &before : &after);
    return true;
}

/* A subnet with one run is AFTER's only if that run is nearer to AFTER in time. */
static unsigned side_of_single_run(const struct subnet *main_subnet, const struct run *run)
{
    int64_t to_before = llabs(run->time.utc - main_subnet->snapshots[BEFORE].run->time.utc);
    int64_t to_after = llabs(run->time.utc - main_subnet->snapshots[AFTER].run->time.utc);
    return run->time.basis && to_after < to_before ? AFTER : BEFORE;
}

/* Whether the subnet of `other` was scanned along with `last`, and at `other` again without it. */
static bool was_scanned_again(const struct input *input, const struct run *last,
                              const struct run *other)
{
    int64_t lag = other->time.utc - last->time.utc;
    /* A scan that is repeated at once is no new round. */
    const struct run *previous =
        last > input->runs.items && last[-1].subnet == last->subnet ? last - 1 : last;
    if (lag <= MAX(RUN_WINDOW, (last->time.utc - previous->time.utc) / 2) ||
        !runs_are_dated_alike(other, last))
        return false;
    ARRAY_EACH (const struct run, run, input->runs) {
        if (runs_share_subnet(run, other) && runs_are_dated_alike(run, last) &&
            llabs(run->time.utc - last->time.utc) < lag / 2)
            return true;
    }
    return false;
}

/* Its runs are still compared, but they do not show how it is now. */
static void limit_abandoned_subnets(const struct case_file *case_file)
{
    struct input *input = case_file->sides[AFTER].input;
    ARRAY_EACH (const struct subnet, subnet, case_file->subnets) {
        const struct run *last = subnet->snapshots[subnet->snapshot_count - 1].run;
        ARRAY_EACH (const struct subnet, other, case_file->subnets) {
            if (subnet->snapshot_count < 2 ||
                !was_scanned_again(input, last, other->snapshots[other->snapshot_count - 1].run))
                continue;
            capture_limit(&input->capture,
                          "%s: it is the last whole scan of subnet %u, and subnet %u has been "
                          "scanned again since",
                          input_path_of_run(input, last), subnet->number, other->number);
            break;
        }
    }
}

static void choose_within(struct choice *choice)
{
    const struct case_file *case_file = choice->case_file;
    const candidate_array *candidates =
        list_candidates(choice, choice->named[BEFORE] ? BEFORE : AFTER);
    ARRAY_EACH (struct candidate, candidate, *candidates)
        candidate->is_taken = add_oldest_and_newest(choice, candidate->run);
    if (!case_file->subnets.count) {
        refuse(choice, BEFORE,
               "it holds only one run of the subnet, so name a second capture to compare it with:");
        return;
    }
    ARRAY_EACH (struct candidate, single, *candidates)
        add_unpaired(choice, side_of_single_run(case_file->subnets.items, single->run), single);
    limit_abandoned_subnets(case_file);
}

static int compare_numbers(const void *left, const void *right)
{
    return COMPARE(((const struct subnet *)left)->number, ((const struct subnet *)right)->number);
}

/* A subnet that only BEFORE has takes the number that AFTER has for it, if that holds a scan of it
 * that was not used; and else one after AFTER's. */
static void number_remaining_subnets(struct case_file *case_file)
{
    const struct case_side *last = &case_file->sides[case_file->side_count - 1];
    unsigned highest = 0;
    ARRAY_EACH (const struct run, run, last->input->runs)
        highest = run->packed_in == last->packed_in ? MAX(highest, run->subnet + 1) : highest;
    ARRAY_EACH (struct subnet, subnet, case_file->subnets) {
        for (uint32_t i = 0; !subnet->number && i < last->input->runs.count; i++) {
            const struct run *run = &last->input->runs.items[i];
            bool is_free = run->packed_in == last->packed_in;
            ARRAY_EACH (const struct subnet, other, case_file->subnets)
                is_free &= other->number != run->subnet + 1;
            if (is_free && scans_share_subnet(run_scan(run), run_scan(subnet->snapshots->run)))
                subnet->number = run->subnet + 1;
        }
        subnet->number = subnet->number ? subnet->number : ++highest;
    }
    ARRAY_SORT(case_file->subnets, compare_numbers);
}

const char *case_choose_runs(struct case_file *case_file, struct arena *arena)
{
    struct choice choice = {.case_file = case_file, .arena = arena};
    for (unsigned side = 0; side < case_file->side_count; side++)
        take_named_run(&choice, side);
    if (case_file->side_count == 1)
        choose_alone(&choice);
    else if (is_within_one_capture(case_file))
        choose_within(&choice);
    else
        choose_across(&choice);
    number_remaining_subnets(case_file);
    free(choice.candidates[BEFORE].items);
    free(choice.candidates[AFTER].items);
    return choice.error;
}
