/* Picks the run that stands for a subnet. */
#include "src/case/runs.h"
#include "src/fabric/build.h"

/* Runs with rates go before those without, and then whole runs before partial ones. */
static int standing(const struct run *run)
{
    return 2 * run->has_rates + run->is_whole;
}

/* What a run tells besides its links and their rates. */
static unsigned depth(const struct run *run)
{
    bool shows_state = false;
    bool has_readings = false;
    POINTER_EACH (struct scan, scan, run->scans) {
        shows_state |= scan->format->shows_state;
        /* A list of links names its subnet manager, and nothing else. */
        has_readings |= scan->readings.count > 1;
    }
    return 2U * has_readings + shows_state;
}

static struct candidate pick_by_age(const run_array *runs, const struct run *like, enum age age,
                                    const struct run *except)
{
    struct candidate best = {0};
    ARRAY_EACH (const struct run, run, *runs) {
        if (!runs_share_subnet(run, like) || run == except)
            continue;
        int order = best.run ? standing(run) - standing(best.run) : 1;
        order = order ? order : runs_compare_age(run, best.run) * age;
        if (order >= 0)
            best.is_tied = order == 0;
        if (order > 0)
            best.run = run;
    }
    return best;
}

/* Copying resets a file's time. So a run that has no other date, and only repeats the links of a
 * richer run that has one, gives way to it. */
struct candidate runs_pick(const run_array *runs, const struct run *like, enum age age,
                           const struct run *except)
{
    struct candidate best = pick_by_age(runs, like, age, except);
    if (!best.run || age != NEWEST || best.run->time.basis > TIME_FROM_FILE)
        return best;
    struct candidate next = pick_by_age(runs, like, age, best.run);
    bool gives_way =
        next.run && next.run != except && next.run->time.basis > TIME_FROM_FILE &&
        standing(next.run) == standing(best.run) && depth(next.run) > depth(best.run) &&
        scan_hash_links(run_scan(next.run), true) == scan_hash_links(run_scan(best.run), true);
    return gives_way ? next : best;
}
