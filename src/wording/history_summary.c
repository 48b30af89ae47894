/* The first sentence of a history, and its notes. */
#include "src/wording/grammar.h"
#include "src/wording/history.h"
#include "src/wording/limits.h"

struct tally {
    uint32_t all, changed, internal;
    uint32_t standings[STANDING_COUNT];
};

static struct tally count_cables(const struct history *history)
{
    struct tally tally = {0};
    ARRAY_EACH (const struct tracked_link, cable, history->cables) {
        tally.standings[cable->standing]++;
        if (history->has_planes && cable->is_internal)
            tally.internal += cable->standing != STEADY;
        else
            tally.changed += cable->standing != STEADY;
    }
    for (unsigned i = 0; i < history->subnets_learnt; i++) {
        uint32_t most = 0;
        ARRAY_EACH (const uint32_t, index, history->subnets[i].captures) {
            const struct history_capture *capture = &history->captures.items[*index];
            most = MAX(most, history->has_planes ? capture->cables : capture->links);
        }
        tally.all += most;
    }
    tally.all = MAX(tally.all, tally.changed);
    return tally;
}

const char *history_summary(const struct history *history, struct arena *arena)
{
    static const char *const standings[STEADY] = {
        [STILL_BROKEN] = "# {is|are} still broken",
        [STILL_RECABLED] = "# {was|were} recabled",
        [EXCHANGED] = "# {leads|lead} to an exchanged adapter or switch",
        [RECURRING] = "# {is|are} up but {keeps|keep} breaking",
        [REPAIRED] = "# {was|were} repaired",
        [CHANGED] = "# changed without breaking"};
    struct tally tally = count_cables(history);
    struct strbuf text = {0};
    const struct assessment *last = history->last;
    if (last->verdict == VERDICT_FAULTS && history->verdict == VERDICT_FAULTS)
        strbuf_format(&text, "%s%s. ", last->incidents.items[0]->title,
                      last->incidents.count > 1 && incident_fails(last->incidents.items[1])
                          ? "; and more"
                          : "");
    if (history->earlier_faults)
        strbuf_add(&text, inflect(arena, history->earlier_faults,
                                  "# fault{s} from earlier captures still {counts|count}. "));
    if (history->hosts)
        strbuf_format(&text, "%s that these hosts depend on",
                      counted(arena, tally.changed, history_unit(history)));
    else
        strbuf_format(&text, "%u of %s", tally.changed,
                      counted(arena, tally.all, history_unit(history)));
    strbuf_format(&text, " changed in %s", counted(arena, history->round_count, "capture"));
    if (history->subnet_count > 1)
        strbuf_format(&text, " of %u subnets", history->subnet_count);
    if (tally.internal)
        strbuf_add(&text,
                   inflect(arena, tally.internal, ", and # link{s} inside a switch changed"));
    for (unsigned standing = 0, said = 0; standing < STEADY; standing++) {
        if (tally.standings[standing])
            strbuf_format(&text, "%s%s", said++ ? ", " : ": ",
                          inflect_text(arena, tally.standings[standing], standings[standing]));
    }
    strbuf_add(&text, ".");
    const uint32_t *ages = history->ages;
    if (ages[FAULT_STILL_OPEN] || ages[FAULT_REPAIRED])
        strbuf_format(&text, " Findings in the last capture: %u new, %u still open, %u repaired.",
                      ages[FAULT_NEW], ages[FAULT_STILL_OPEN], ages[FAULT_REPAIRED]);
    for (uint32_t i = 0; i < history->off_plan.count; i++)
        strbuf_format(&text, "%s%u%s",
                      i ? ", " : " Links off the plan, by capture: ", history->off_plan.items[i],
                      i + 1 < history->off_plan.count ? "" : ".");
    if (history->left_out)
        strbuf_add(&text,
                   inflect(arena, history->left_out, " # fault{s} elsewhere {is|are} left out."));
    if (history_unknown_hosts(history, arena))
        strbuf_format(&text, " No capture has %s.", history_unknown_hosts(history, arena));
    else if (history->verdict == VERDICT_INCONCLUSIVE)
        strbuf_format(&text, " %s.", limit_headline(last, arena, history->limits.items));
    return strbuf_finish(&text, arena);
}

const char *history_note_text(const struct history *history, struct arena *arena,
                              const struct history_note *note)
{
    switch (note->kind) {
    case HISTORY_NOTE_PROBLEM:
        return arena_format(arena, "%s: %s", note->capture, note->cause);
    case HISTORY_NOTE_UNUSABLE:
        return arena_format(arena, "%s is left out: %s.", note->capture,
                            note->cause ? note->cause : "no topology was found");
    case HISTORY_NOTE_UNRELATED:
        return arena_format(arena, "%s: run %u has no GUID in common with %s, and is left out.",
                            note->capture, note->number, history->first_name);
    case HISTORY_NOTE_TOO_MANY_SUBNETS:
        return arena_format(arena,
                            "%s: run %u is left out, because a history holds at most %d subnets.",
                            note->capture, note->number, SUBNETS_MAX);
    case HISTORY_NOTE_NO_TIME:
        return arena_format(arena,
                            "%s%s%.0u has no time, so it keeps its place on the command line.",
                            note->capture, note->number ? ", run " : "", note->number);
    case HISTORY_NOTE_SUBNET_MISSING:
        return arena_format(
            arena, "Subnet %u is not in the last capture, %s, so its present state is unknown.",
            note->number, note->capture);
    case HISTORY_NOTE_SAME_TIME:
        break;
    }
    return "Some captures have the same time, and keep the order given.";
}
