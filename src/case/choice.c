#include "src/case/choice.h"

enum { RUNS_LISTED = 20, SUBNETS_COMPARED = 64 };

enum age { OLDEST = -1, NEWEST = 1 };

static const char *complain(const struct input *input, struct arena *arena, const char *complaint)
{
    struct strbuf text = {0};
    strbuf_format(&text, "%s: %s", input->capture.name, complaint);
    for (uint32_t i = 0; i < MIN(input->runs.count, (uint32_t)RUNS_LISTED); i++)
        strbuf_format(&text, "\n  %s", input_describe_run(input, arena, &input->runs.items[i]));
    if (input->runs.count > RUNS_LISTED)
        strbuf_format(&text, "\n  and %u more", input->runs.count - RUNS_LISTED);
    return strbuf_finish(&text, arena);
}

static const char *take_wanted(struct choice *choice, struct arena *arena)
{
    if (choice->wanted > choice->input->runs.count)
        return complain(choice->input, arena,
                        arena_format(arena, "there is no run %u. It holds:", choice->wanted));
    choice->run = choice->wanted ? &choice->input->runs.items[choice->wanted - 1] : NULL;
    return NULL;
}

/* Whole runs go before partial ones. `*is_tied` tells of a rival whose age is the same. */
static const struct run *pick(const struct input *input, unsigned subnet, enum age age,
                              const struct run *except, bool *is_tied)
{
    const struct run *best = NULL;
    *is_tied = false;
    ARRAY_EACH (const struct run, run, input->runs) {
        if (run->subnet != subnet || run == except || (best && best->is_whole && !run->is_whole))
            continue;
        int order =
            !best || best->is_whole != run->is_whole ? 1 : runs_compare_age(run, best) * age;
        if (order >= 0)
            *is_tied = order == 0;
        if (order > 0)
            best = run;
    }
    return best;
}

static const char *settle(struct choice *choice, unsigned subnet, enum age age,
                          const struct run *except, const char *option, struct arena *arena)
{
    bool is_tied = false;
    if (!choice->run)
        choice->run = pick(choice->input, subnet, age, except, &is_tied);
    if (!choice->run)
        return complain(
            choice->input, arena,
            "it holds only one run of the subnet, so name a second capture to compare it with:");
    if (is_tied)
        return complain(
            choice->input, arena,
            arena_format(arena, "the order of its runs cannot be told; choose with %s:", option));
    return NULL;
}

static uint32_t size_of(const struct run *run)
{
    return run->scans.items[0]->nodes.count;
}

/* With `needs_two`, subnets that have a second run go first. */
static unsigned largest_subnet(const struct input *input, bool needs_two)
{
    const struct run *best = NULL;
    uint64_t best_score = 0;
    ARRAY_EACH (const struct run, run, input->runs) {
        bool has_second =
            (run > input->runs.items && run[-1].subnet == run->subnet) ||
            (run + 1 < input->runs.items + input->runs.count && run[1].subnet == run->subnet);
        uint64_t score = (uint64_t)(needs_two && has_second) << 32 | size_of(run);
        if (score > best_score) {
            best_score = score;
            best = run;
        }
    }
    return best ? best->subnet : 0;
}

const char *choose_run(struct choice *choice, struct arena *arena)
{
    const char *error = take_wanted(choice, arena);
    return error
               ? error
               : settle(choice, largest_subnet(choice->input, false), NEWEST, NULL, "--run", arena);
}

/* The run that stands for a subnet while subnets are being paired; NULL if it is not on offer. */
static const struct run *candidate(const struct choice *choice, unsigned subnet)
{
    bool is_tied;
    if (choice->run)
        return choice->run->subnet == subnet ? choice->run : NULL;
    return pick(choice->input, subnet, NEWEST, NULL, &is_tied);
}

static void pair_subnets(const struct choice choices[2], unsigned subnets[2])
{
    double most_shared = 0;
    for (int side = 0; side < 2; side++)
        subnets[side] = largest_subnet(choices[side].input, false);
    for (unsigned i = 0; i < SUBNETS_COMPARED; i++) {
        const struct run *before = candidate(&choices[0], i);
        for (unsigned j = 0; before && j < SUBNETS_COMPARED; j++) {
            const struct run *after = candidate(&choices[1], j);
            double shared = after ? scans_overlap(before->scans.items[0], after->scans.items[0]) *
                                        MIN(size_of(before), size_of(after))
                                  : 0;
            if (shared > most_shared) {
                most_shared = shared;
                subnets[0] = i;
                subnets[1] = j;
            }
        }
    }
}

const char *choose_runs_across(struct choice choices[2], struct arena *arena)
{
    const char *error = take_wanted(&choices[0], arena);
    error = error ? error : take_wanted(&choices[1], arena);
    if (error)
        return error;
    unsigned subnets[2];
    pair_subnets(choices, subnets);
    error = settle(&choices[0], subnets[0], NEWEST, NULL, "--before-run", arena);
    return error ? error : settle(&choices[1], subnets[1], NEWEST, NULL, "--after-run", arena);
}

const struct run *find_uncompared_change(const struct input *before, const struct input *after,
                                         const struct run *compared)
{
    bool is_tied;
    for (unsigned i = 0; i < SUBNETS_COMPARED; i++) {
        const struct run *new =
            i == compared->subnet ? NULL : pick(after, i, NEWEST, NULL, &is_tied);
        for (unsigned j = 0; new &&j < SUBNETS_COMPARED; j++) {
            const struct run *old =
                pick(before, j, before == after ? OLDEST : NEWEST, NULL, &is_tied);
            if (old && old->cabling != new->cabling &&scans_overlap(old->scans.items[0],
                                                                    new->scans.items[0]) > 0)
                return new;
        }
    }
    return NULL;
}

const char *choose_runs_within(struct choice choices[2], struct arena *arena)
{
    const char *options = "--before-run and --after-run";
    const char *error = take_wanted(&choices[0], arena);
    error = error ? error : take_wanted(&choices[1], arena);
    if (error)
        return error;
    if (choices[0].input->observations.pack_sides && choices[0].input->runs.count == 2) {
        for (int side = 0; side < 2; side++)
            choices[side].run =
                choices[side].run ? choices[side].run : &choices[side].input->runs.items[side];
    }
    const struct run *given = choices[0].run ? choices[0].run : choices[1].run;
    unsigned subnet = given ? given->subnet : largest_subnet(choices[0].input, true);
    error = settle(&choices[1], subnet, NEWEST, choices[0].run, options, arena);
    error = error ? error : settle(&choices[0], subnet, OLDEST, choices[1].run, options, arena);
    if (error || given)
        return error;
    /* A partial run is taken last, but may be the newer of the two. */
    int order = runs_compare_age(choices[0].run, choices[1].run);
    if (order == 0)
        return complain(
            choices[0].input, arena,
            arena_format(arena, "the order of its runs cannot be told; choose with %s:", options));
    if (order > 0) {
        const struct run *newer = choices[0].run;
        choices[0].run = choices[1].run;
        choices[1].run = newer;
    }
    return NULL;
}
