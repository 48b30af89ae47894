#include "src/wording/history.h"

#include "src/wording/grammar.h"
#include "src/wording/phrases.h"
#include "src/wording/summary.h"

enum { DAYS_FORESEEN = 3650 };

const char *transition_name(enum transition transition)
{
    static const char *const names[] = {NULL,       "broke",   "changed",  "repaired",
                                        "recabled", "came up", "improved", "exchanged"};
    return names[transition];
}

static const char *name_owner(const struct tracked_link *link, const struct known_end *end)
{
    return link->joins_planes && end->box_name ? end->box_name : end->name;
}

/* The ports of an XDR adapter are the planes of one connector, so they are not named. */
static const char *name_end(struct arena *arena, const struct tracked_link *link,
                            const struct known_end *end)
{
    if (link->joins_planes && !node_is_switch(&end->node))
        return name_owner(link, end);
    return phrase_named_port(arena, name_owner(link, end), end->port.number, end->face);
}

static const char *name_subnet(const struct history *history, struct arena *arena, uint8_t subnet)
{
    return history->subnet_count > 1
               ? arena_format(arena, "subnet %u: ", history->subnets[subnet].number)
               : "";
}

const char *history_link_title(const struct history *history, struct arena *arena,
                               const struct tracked_link *link)
{
    return arena_format(arena, "%s%s <-> %s%s", name_subnet(history, arena, link->subnet),
                        name_end(arena, link, &link->ends[0]),
                        name_end(arena, link, &link->ends[1]),
                        link->is_internal ? " (inside the switch, not a cable)" : "");
}

const char *history_link_guids(struct arena *arena, const struct tracked_link *link)
{
    return arena_format(arena, GUID_FORMAT " <-> " GUID_FORMAT, link->ends[0].port.guid,
                        link->ends[1].port.guid);
}

const char *history_link_story(struct arena *arena, const struct tracked_link *link)
{
    if (!link->breaks)
        return "never broke";
    return inflect(arena, link->breaks, "broke {once|# times: the fault keeps coming back}");
}

const char *history_phase_state(struct arena *arena, const struct tracked_link *link,
                                const struct phase *phase)
{
    struct strbuf text = {0};
    if (phase->planes)
        strbuf_format(&text, "%s: ", phrase_planes(arena, phase->planes));
    else if (link->joins_planes)
        strbuf_add(&text, "all planes: ");
    if (phase->new_peer)
        strbuf_format(&text, "%s goes to %s, " GUID_FORMAT,
                      name_owner(link, &link->ends[phase->end]),
                      name_end(arena, link, phase->new_peer), phase->new_peer->port.guid);
    else
        strbuf_add(&text, phrase_port_state(arena, &(struct port){.rate = phase->rate,
                                                                  .presence = phase->presence,
                                                                  .logical = phase->logical,
                                                                  .physical = phase->physical}));
    strbuf_add(&text, phase->lacks_lid ? ", no LID" : "");
    if (phase->new_guid)
        strbuf_format(&text, ", %s is now " GUID_FORMAT " (replaced " GUID_FORMAT ")",
                      link->ends[phase->end].name, phase->new_guid, phase->old_guid);
    return strbuf_finish(&text, arena);
}

const char *history_capture_time(struct arena *arena, const struct history_capture *capture)
{
    return capture->time.basis    ? time_to_minute(arena, capture->time.utc)
           : capture->is_baseline ? "the baseline"
                                  : "time unknown";
}

const char *history_capture_name(struct arena *arena, const struct history_capture *capture)
{
    return capture->shows_run ? arena_format(arena, "%s, run %u", capture->name, capture->run + 1)
                              : capture->name;
}

const char *history_phase_transition(const struct history *history, struct arena *arena,
                                     const struct phase *phase)
{
    if (!phase->transition)
        return "";
    const struct history_capture *before = &history->captures.items[phase->known_before];
    return arena_format(arena, "%s after %s", transition_name(phase->transition),
                        before->time.basis ? history_capture_time(arena, before)
                                           : history_capture_name(arena, before));
}

const char *history_phase_evidence(const struct history *history, struct arena *arena,
                                   const struct phase *phase)
{
    const struct cited_line *cited = &phase->cited;
    if (!cited->source)
        return "";
    return arena_format(arena, "%s: %s%s%.0u",
                        history_capture_name(arena, &history->captures.items[cited->capture]),
                        cited->source, cited->line ? ":" : "", cited->line);
}

const char *history_unit(const struct history *history)
{
    return history->has_planes ? "cable" : "link";
}

static uint32_t count_units(const struct history *history, const struct history_capture *capture)
{
    return history->has_planes ? capture->cables : capture->links;
}

const char *history_capture_counts(const struct history *history, struct arena *arena,
                                   const struct history_capture *capture)
{
    uint32_t unseen = history->has_planes ? capture->unseen_cables : capture->unseen_links;
    const char *words = history->has_planes ? ", # not fully seen" : ", # not seen";
    return arena_format(arena, "%s%s%s%s", name_subnet(history, arena, capture->subnet),
                        counted(arena, count_units(history, capture), history_unit(history)),
                        unseen ? fill_in(arena, words, unseen, "") : "",
                        capture->is_partial ? " (partial)" : "");
}

struct cable_tally {
    uint32_t all, changed, internal;
    uint32_t standings[STANDING_COUNT];
};

static struct cable_tally count_cables(const struct history *history)
{
    struct cable_tally tally = {0};
    ARRAY_EACH (const struct tracked_link, cable, history->cables) {
        tally.standings[cable->standing]++;
        if (history->has_planes && cable->is_internal)
            tally.internal += cable->standing != STEADY;
        else
            tally.changed += cable->standing != STEADY;
    }
    for (unsigned i = 0; i < history->subnets_learnt; i++) {
        uint32_t most = 0;
        ARRAY_EACH (const uint32_t, index, history->subnets[i].captures)
            most = MAX(most, count_units(history, &history->captures.items[*index]));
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
    struct cable_tally tally = count_cables(history);
    struct strbuf text = {0};
    const struct assessment *last = history->last;
    bool has_more = last->incidents.count > 1 && incident_fails(last->incidents.items[1]);
    if (last->verdict == VERDICT_FAULTS && history->verdict == VERDICT_FAULTS)
        strbuf_format(&text, "%s%s. ", last->incidents.items[0]->title,
                      has_more ? "; and more" : "");
    add_if_any(&text, history->earlier_faults,
               "# fault{s} from earlier captures still {counts|count}. ");
    if (history->hosts)
        strbuf_format(&text, "%s that these hosts depend on",
                      counted(arena, tally.changed, history_unit(history)));
    else
        strbuf_format(&text, "%u of %s", tally.changed,
                      counted(arena, tally.all, history_unit(history)));
    strbuf_format(&text, " changed in %s", counted(arena, history->round_count, "capture"));
    add_if_any(&text, history->subnet_count, "{ of # subnets}");
    add_if_any(&text, tally.internal, ", and # link{s} inside a switch changed");
    for (unsigned standing = 0, said = 0; standing < STEADY; standing++) {
        if (tally.standings[standing])
            strbuf_add(&text, said++ ? ", " : ": ");
        add_if_any(&text, tally.standings[standing], standings[standing]);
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
    add_if_any(&text, history->left_out, " # fault{s} elsewhere {is|are} left out.");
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
    default:
        return "Some captures have the same time, and keep the order given.";
    }
}

const char *phrase_quantity(struct arena *arena, const struct series *series)
{
    if (series->quantity >= QUANTITY_ERRORS)
        return series->quantity == QUANTITY_ERRORS ? "errors an hour" : "falls an hour";
    if (series->quantity < PHY_RX_POWER)
        return phy_measure_info(series->quantity)->words;
    return arena_format(arena, "%s light of lane %u",
                        series->quantity == PHY_RX_POWER ? "Rx" : "Tx", series->lane);
}

const char *phrase_series_value(struct arena *arena, const struct series *series, float value)
{
    if (quantity_is_logarithmic(series->quantity))
        return arena_format(arena, series->quantity < PHY_BER_COUNT ? "%.2g" : "%.3g",
                            pow(10, value));
    return arena_format(arena, series->quantity == PHY_TEMPERATURE ? "%.0f C" : "%.1f dBm", value);
}

const char *phrase_trend(struct arena *arena, const struct trend *trend)
{
    const struct series *series = trend->series;
    struct point first = series->points[trend->first];
    struct point last = series->points[series->count - 1];
    struct strbuf text = {0};
    strbuf_format(&text, "%s went from %s to %s since %.10s", phrase_quantity(arena, series),
                  phrase_series_value(arena, series, first.value),
                  phrase_series_value(arena, series, last.value),
                  time_to_minute(arena, first.minute * MINUTE));
    if (trend->days_left <= 0)
        strbuf_format(&text, ", past its limit of %s",
                      phrase_series_value(arena, series, series->limit));
    else if (trend->days_left < DAYS_FORESEEN)
        strbuf_format(
            &text, "; at this pace it reaches its limit of %s on %.10s",
            phrase_series_value(arena, series, series->limit),
            time_to_minute(arena, last.minute * MINUTE + (int64_t)(trend->days_left * (float)DAY)));
    return strbuf_finish(&text, arena);
}
