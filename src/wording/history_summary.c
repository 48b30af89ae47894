/* The first sentence of a history, and its notes. */
#include "src/wording/history.h"
#include "src/wording/phrases.h"

struct tally {
    uint32_t all, changed, always_faulty, internal;
    uint32_t standings[STANDING_COUNT];
};

static struct tally count_cables(const struct history *history)
{
    struct tally tally = {0};
    ARRAY_EACH (const struct tracked_link, cable, history->cables) {
        tally.standings[cable->standing]++;
        if (history->has_planes && cable->is_internal) {
            tally.internal += cable->standing != STEADY;
            continue;
        }
        tally.all++;
        tally.changed += cable->first_transition != NONE;
        tally.always_faulty += cable->first_transition == NONE && cable->standing != STEADY;
    }
    return tally;
}

const char *history_summary(const struct history *history, struct arena *arena)
{
    static const char *const standings[STEADY][2] = {
        [STILL_BROKEN] = {"is still broken", "are still broken"},
        [STILL_RECABLED] = {"was recabled", "were recabled"},
        [EXCHANGED] = {"leads to an exchanged adapter or switch",
                       "lead to an exchanged adapter or switch"},
        [RECURRING] = {"is up but keeps breaking", "are up but keep breaking"},
        [REPAIRED] = {"was repaired", "were repaired"},
        [CHANGED] = {"changed without breaking", "changed without breaking"}};
    static const char *const doubts[] = {
        [HISTORY_DOUBT_CAPTURE_LEFT_OUT] = "Not every capture could be used",
        [HISTORY_DOUBT_ORDER] = "The order of some captures cannot be told",
        [HISTORY_DOUBT_SUBNET_MISSING] = "The last capture does not show every subnet",
        [HISTORY_DOUBT_LINKS_UNSEEN] = "The last capture does not show every link"};
    struct tally tally = count_cables(history);
    struct strbuf text = {0};
    strbuf_format(&text, "%u of %s%s changed in %s", tally.changed,
                  counted(arena, tally.all, history_unit(history)),
                  history->hosts ? " that these hosts depend on" : "",
                  counted(arena, history->round_count, "capture"));
    if (history->subnet_count > 1)
        strbuf_format(&text, " of %u subnets", history->subnet_count);
    if (tally.always_faulty)
        strbuf_format(&text, ", and %u had a fault throughout", tally.always_faulty);
    if (tally.internal)
        strbuf_format(&text, ", and %s inside a switch changed or had a fault",
                      counted(arena, tally.internal, "link"));
    for (unsigned standing = 0, said = 0; standing < STEADY; standing++) {
        uint32_t count = tally.standings[standing];
        if (count)
            strbuf_format(&text, "%s%u %s", said++ ? ", " : ": ", count,
                          standings[standing][count > 1]);
    }
    strbuf_add(&text, ".");
    if (history->left_out)
        strbuf_format(&text, " %s that changed elsewhere %s left out.",
                      counted(arena, history->left_out, history_unit(history)),
                      phrase_agree(history->left_out, "is", "are"));
    if (history->doubt == HISTORY_DOUBT_UNKNOWN_HOSTS)
        strbuf_format(&text, " No capture has %s.", history_unknown_hosts(history, arena));
    else if (history->verdict == VERDICT_INCONCLUSIVE)
        strbuf_format(&text, " %s.", doubts[history->doubt]);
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
