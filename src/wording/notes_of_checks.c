/* Notes on what the checks and the policy saw, and made no finding of. */

#include "src/fabric/port_totals.h"
#include "src/wording/grammar.h"
#include "src/wording/notes.h"
#include "src/wording/phrases.h"

enum { COUNTERS_NOTED = 3 };

const char *phrase_unchecked_links(const struct result *result, struct arena *arena,
                                   const struct planned_links *links)
{
    return inflect(arena, links->count,
                   "# planned link{s} cannot be checked, as %s; {it|the first} is %s to %s (%s:%u)",
                   links == &result->plan.out_of_sight
                       ? "a node is out of sight"
                       : "neither end matches exactly one port of the capture",
                   phrase_planned_end(arena, &links->first->ends[0]),
                   phrase_planned_end(arena, &links->first->ends[1]), result->options.plan->path,
                   links->first->line);
}

static void note_plan(const struct noter *noter)
{
    const struct result *result = noter->result;
    const struct plan_outcome *plan = &result->plan;
    if (noter->assessment->options.plan && !result->options.plan)
        add_note(noter,
                 "the plan names nothing in this subnet, so it was judged without the plan.");
    if (!result->options.plan)
        return;
    if (result->is_diff)
        add_note(noter, "Against the plan: %u repaired, %u still open, %u newly broken.",
                 plan->repaired, plan->still_open, plan->differing[AFTER] - plan->still_open);
    if (result->options.plan->named_switches && result == noter->assessment->main)
        add_note(noter,
                 "The cabling gave the plan's names to %s with a factory description. ibtriage "
                 "query --plan FILE names CAPTURE prints a node name map.",
                 counted(noter->arena, result->options.plan->named_switches, "switch"));
    if (plan->out_of_sight.count)
        add_note(noter, "%s.", phrase_unchecked_links(result, noter->arena, &plan->out_of_sight));
    if (plan->unplaced.count)
        add_note(noter, "%s.", phrase_unchecked_links(result, noter->arena, &plan->unplaced));
    if (plan->with_other_guid.count)
        add_note(noter, "On %s, first at %s:%u, a node has the planned name but another GUID.",
                 counted(noter->arena, plan->with_other_guid.count, "link"),
                 result->options.plan->path, plan->with_other_guid.first->line);
}

static const char *phrase_idle_counter(struct arena *arena, const struct counter_growth *growth)
{
    if (growth->is_reset)
        return arena_format(arena, "was reset (%" PRIu64 ", now %" PRIu64 ")", growth->was,
                            growth->now);
    if (growth->is_stuck && !growth->is_at_ceiling)
        return arena_format(arena,
                            "was at its ceiling, %" PRIu64 ", so it is not known whether %" PRIu64
                            " is a rise",
                            growth->was, growth->now);
    if (growth->is_stuck)
        return arena_format(arena,
                            "is stuck at its ceiling, %" PRIu64
                            ", and cannot show new errors: clear it with perfquery -R",
                            growth->now);
    return arena_format(arena, "is %" PRIu64 " and has %s: old errors, and not a fault",
                        growth->now, growth->amount ? "hardly moved" : "not moved");
}

static void note_idle_counters(const struct noter *noter, bool are_stuck)
{
    const struct result *result = noter->result;
    uint32_t count = 0;
    ARRAY_EACH (const struct counter_growth, growth, result->idle_counters) {
        if (growth->is_stuck == are_stuck && count++ < COUNTERS_NOTED)
            add_note(noter, "%s: %s %s.",
                     phrase_port(result, noter->arena, (struct port_ref){AFTER, growth->port}),
                     reading_info(growth->counter)->name,
                     phrase_idle_counter(noter->arena, growth));
    }
    if (count > COUNTERS_NOTED)
        add_note(noter, "%s %s; ibtriage show --errors lists the counters.",
                 inflect(noter->arena, count - COUNTERS_NOTED, "# more counter{s} {is|are}"),
                 are_stuck ? "at the ceiling" : "large or reset, and not rising");
}

static void note_worst_ports(const struct noter *noter)
{
    const struct fabric *fabric = result_fabric(noter->result, AFTER);
    port_total_array totals = port_totals(fabric, PHYSICAL_COUNTERS);
    struct strbuf text = {0};
    for (uint32_t i = 0; i < MIN(totals.count, (uint32_t)COUNTERS_NOTED); i++) {
        strbuf_separate(&text, ", ");
        strbuf_format(&text, "%" PRIu64 " at %s", totals.items[i].total,
                      phrase_port(noter->result, noter->arena,
                                  (struct port_ref){AFTER, totals.items[i].port}));
    }
    if (totals.count)
        add_note(noter,
                 "%s counted physical errors%s %s. They may be old; ibtriage show --errors ranks "
                 "all ports.",
                 inflect(noter->arena, totals.count, "# port{s} {has|have}"),
                 totals.count > COUNTERS_NOTED ? "; the highest counts are" : ":",
                 strbuf_text(&text));
    strbuf_release(&text);
    free(totals.items);
}

void note_checks(const struct noter *noter)
{
    const struct result *result = noter->result;
    note_plan(noter);
    note_idle_counters(noter, true);
    note_idle_counters(noter, false);
    if (result->case_file->side_count == 1)
        note_worst_ports(noter);
    if (result->unchecked_before)
        add_note(
            noter, "%s",
            inflect(noter->arena, result->unchecked_before,
                    "The second capture has # warning{s} from checks that ibdiagnet skipped in the "
                    "first, so {it|they} may be old; ibtriage show lists {it|them}."));
    const struct fabric_counts *counts = &result_fabric(result, AFTER)->counts;
    if (counts->links_below_enabled > 3 && counts->links_below_enabled * 2 > counts->links)
        add_note(noter,
                 "%u of %u links run below the rate that their ports have enabled. With so many, "
                 "the likely cause is the cables' rating or a setting; if that is meant, state the "
                 "rate in the policy.",
                 counts->links_below_enabled, counts->links);
}

void note_idle_waivers(const struct noter *noter)
{
    const struct policy *policy = noter->assessment->options.policy;
    for (uint32_t i = 0; i < policy->waivers.count; i++) {
        const struct waiver *waiver = &policy->waivers.items[i];
        uint32_t matches = noter->assessment->waiver_matches[i];
        if (waiver->is_expired)
            add_note(noter, "%s:%u: the waiver \"%s\" expired after %s, and %s.", policy->path,
                     waiver->line, waiver->reason, waiver->until,
                     matches ? arena_format(noter->arena, "no longer covers %s",
                                            counted(noter->arena, matches, "finding"))
                             : "matches nothing");
        else if (!matches)
            add_note(noter, "%s:%u: the waiver \"%s\" is unused: it matches nothing.", policy->path,
                     waiver->line, waiver->reason);
    }
}
