#include "src/wording/history.h"

#include "src/wording/grammar.h"
#include "src/wording/phrases.h"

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

const char *history_capture_counts(const struct history *history, struct arena *arena,
                                   const struct history_capture *capture)
{
    bool has_planes = history->has_planes;
    uint32_t unseen = has_planes ? capture->unseen_cables : capture->unseen_links;
    return inflect(
        arena, has_planes ? capture->cables : capture->links, "%s# %s{s}%s%s",
        name_subnet(history, arena, capture->subnet), history_unit(history),
        unseen ? arena_format(arena, ", %u not %sseen", unseen, has_planes ? "fully " : "") : "",
        capture->is_partial ? " (partial)" : "");
}
