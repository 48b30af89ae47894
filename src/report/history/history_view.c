#include "src/report/history/history_view.h"

#include "src/base/strbuf.h"
#include "src/wording/phrases.h"

const struct condition_info *condition_info(enum condition condition)
{
    static const struct condition_info infos[CONDITION_COUNT] = {
        [LINK_UNSEEN] = {"unseen", '?', "not seen"},
        [LINK_UP] = {"up", '=', "up"},
        [LINK_IMPAIRED] = {"impaired", '~', "slower, or not configured"},
        [LINK_DOWN] = {"down", 'X', "down"},
        [LINK_RECABLED] = {"recabled", '>', "a port holds another cable"}};
    return &infos[condition];
}

const char *standing_name(enum standing standing)
{
    static const char *const names[] = {"broken",   "recabled", "recurring",
                                        "repaired", "changed",  "steady"};
    return names[standing];
}

const char *transition_name(enum transition transition)
{
    static const char *const names[] = {NULL,       "broke",   "changed", "repaired",
                                        "recabled", "came up", "improved"};
    return names[transition];
}

const char *history_link_title(struct arena *arena, const struct tracked_link *link)
{
    const struct tracked_end *ends = link->ends;
    return arena_format(arena, "%s <-> %s",
                        phrase_named_port(arena, ends[0].name, ends[0].number, ends[0].label),
                        phrase_named_port(arena, ends[1].name, ends[1].number, ends[1].label));
}

const char *history_link_guids(struct arena *arena, const struct tracked_link *link)
{
    return arena_format(arena, GUID_FORMAT " <-> " GUID_FORMAT, link->ends[0].guid,
                        link->ends[1].guid);
}

const char *history_link_story(struct arena *arena, const struct tracked_link *link)
{
    if (link->breaks > 1)
        return arena_format(arena, "broke %u times: the fault keeps coming back", link->breaks);
    if (link->breaks)
        return "broke once";
    return link->standing == STILL_BROKEN ? "faulty from the start" : "never broke";
}

const char *history_phase_state(struct arena *arena, const struct phase *phase)
{
    if (phase->new_peer)
        return phase->new_peer;
    const char *state = phrase_port_state(arena, &(struct port){.rate = phase->rate,
                                                                .presence = phase->presence,
                                                                .logical = phase->logical,
                                                                .physical = phase->physical});
    return phase->lacks_lid ? arena_format(arena, "%s, no LID", state) : state;
}

const char *history_capture_time(struct arena *arena, const struct history_capture *capture)
{
    return capture->time.basis ? time_to_minute(arena, capture->time.utc) : "time unknown";
}

const char *history_phase_transition(const struct history *history, struct arena *arena,
                                     const struct phase *phase)
{
    if (!phase->transition)
        return "";
    const struct history_capture *before = &history->captures.items[phase->known_before];
    return arena_format(arena, "%s after %s", transition_name(phase->transition),
                        before->time.basis ? history_capture_time(arena, before) : before->name);
}

const char *history_phase_evidence(const struct history *history, struct arena *arena,
                                   const struct phase *phase)
{
    if (!phase->source)
        return "";
    return arena_format(arena, "%s: %s%s%.0u", history->captures.items[phase->capture].name,
                        phase->source, phase->line ? ":" : "", phase->line);
}

const char *history_capture_counts(struct arena *arena, const struct history_capture *capture)
{
    struct strbuf text = {0};
    strbuf_add_count(&text, capture->links, "link");
    if (capture->unseen_links)
        strbuf_format(&text, ", %u not seen", capture->unseen_links);
    strbuf_add(&text, capture->is_partial ? " (partial)" : "");
    return strbuf_finish(&text, arena);
}

uint32_t history_phase_end(const struct history *history, const struct phase *phase)
{
    return phase->next == NONE ? history->captures.count
                               : history->phases.items[phase->next].capture;
}
