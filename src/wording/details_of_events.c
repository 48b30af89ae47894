/* The details of findings that only events show. */
#include "src/analysis/causes.h"
#include "src/analysis/classes.h"
#include "src/analysis/result.h"
#include "src/model/event.h"
#include "src/model/ufm_types.h"
#include "src/wording/detail_writers.h"
#include "src/wording/phrases.h"

enum { QUOTE_WIDTH = 160 };

/* "at TIME", or "5 times from TIME to TIME". */
static const char *phrase_times(const struct detail *detail)
{
    const struct event *first = detail->facts->events.first;
    struct arena *arena = detail->arena;
    const char *start = time_to_second(arena, first->time);
    const char *caveat = phrase_time_caveat(detail->result, first);
    if (detail->finding->amount < 2)
        return arena_format(arena, "at %s UTC%s", start, caveat);
    return arena_format(arena, "%u times from %s to %s UTC%s", detail->finding->amount, start,
                        time_to_second(arena, detail->facts->events.last->time), caveat);
}

static const char *phrase_scan(const struct detail *detail)
{
    const struct finding *finding = detail->finding;
    if (!result_has_scan(detail->result, AFTER))
        return "there is no scan to confirm it";
    if (finding->severity == SEVERITY_INFO && !finding->port_count)
        return "its cables lead to another node now";
    for (unsigned i = 0; i < finding->port_count; i++) {
        const struct port *port = result_port(detail->result, finding->ports[i]);
        if (port_is_unlinked(port))
            return arena_format(detail->arena, "now %s", phrase_port_state(detail->arena, port));
    }
    if (finding->subject.kind == SUBJECT_NODE &&
        cause_has(detail->result->incidents.items[finding->incident].cause, CAUSE_IS_OF_CHIP))
        return "this is one of its chips, which the scan does not have";
    bool is_shown = finding->port_count &&
                    (finding->subject.kind == SUBJECT_NODE || detail->witness->peer != NONE);
    return is_shown ? "the scan has it, but may be older than the event"
                    : "the scan does not have it";
}

/* Cut between two characters. */
static const char *quote(struct arena *arena, const char *text)
{
    int length = (int)strnlen(text, QUOTE_WIDTH);
    while (((uint8_t)text[length] & 0xc0) == 0x80)
        length--;
    return arena_format(arena, "\"%.*s%s\"", length, text, text[length] ? "..." : "");
}

const char *detail_events(const struct detail *detail)
{
    const struct finding *finding = detail->finding;
    const struct event *event = detail->facts->events.last;
    struct arena *arena = detail->arena;
    if (class_has(finding->class, TRAIT_ABSENCE))
        return arena_format(arena, "went down %s; %s", phrase_times(detail), phrase_scan(detail));
    if (class_info(finding->class)->cause == CAUSE_REBOOTED)
        return arena_format(arena, "went down %s", phrase_times(detail));
    if (class_info(finding->class)->cause == CAUSE_OUTAGE)
        return arena_format(arena, "went down together %s, and came back", phrase_times(detail));
    struct strbuf text = {0};
    strbuf_format(&text, "%s says %s", event->from_opensm ? "OpenSM" : "UFM",
                  quote(arena, event->text));
    if (finding->subject.kind == SUBJECT_FABRIC && event->name)
        strbuf_format(&text, " about %s%s%s", event->name, event->label ? " " : "",
                      event->label ? event->label : "");
    if (event_meaning(event) == MEANS_UNKNOWN)
        strbuf_format(&text, " (%s%.0u)", event->type ? "unknown type " : "no known type",
                      event->type);
    strbuf_format(&text, ", %s", phrase_times(detail));
    return strbuf_finish(&text, arena);
}
