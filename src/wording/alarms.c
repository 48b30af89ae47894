/* Findings and ports that only events show, in words. */
#include "src/model/event.h"
#include "src/wording/detail_writers.h"
#include "src/wording/details.h"

enum { QUOTE_WIDTH = 160 };

static const char *phrase_part(struct arena *arena, const struct event *event)
{
    static const char *const names[] = {[PART_POWER_SUPPLY] = "power supply PS",
                                        [PART_FAN] = "fan",
                                        [PART_MANAGEMENT] = "management module",
                                        [PART_OTHER] = "module"};
    return event->part ? arena_format(arena, "%s %u", names[event->part], event->part_number)
                       : "a module";
}

/* $ is the part where it comes first, and else the place. */
static const char *const alarms[MEANING_COUNT] = {
    [MEANS_PART_FAILED] = "$ has failed",
    [MEANS_PART_REMOVED] = "$ is off or removed",
    [MEANS_TEMPERATURE] = "the temperature is out of range$",
    [MEANS_POWER] = "the voltage or current is too high$",
    [MEANS_CHIP_FAILED] = "a switch chip has failed",
    [MEANS_BIT_ERRORS] = "the bit error rate is high$",
    [MEANS_SOME_BIT_ERRORS] = "the bit error rate is high$",
    [MEANS_ERRORS] = "errors are rising$",
    [MEANS_DROPS] = "packets are being dropped$"};

const char *phrase_alarm(const struct result *result, struct arena *arena,
                         const struct finding *finding)
{
    if (!finding->is_from_events)
        return finding->facts.readings.now->value.text;
    const struct event *event = finding->facts.events.last;
    bool is_of_port = finding->port_count && finding->subject.kind != SUBJECT_NODE;
    unsigned number = is_of_port ? result_port_number(result, finding->witness)
                      : finding->absent_count && !finding->absent[0].place.is_adapter
                          ? finding->absent[0].place.number
                          : 0;
    const char *at = number ? arena_format(arena, " at port %u", number) : "";
    const char *words = alarms[event_meaning(event)];
    if (event->part && finding->class == CLASS_HARDWARE_ALARM)
        at = arena_format(arena, " at %s", phrase_part(arena, event));
    if (words)
        return fill_in(arena, words, 0, *words == '$' ? phrase_part(arena, event) : at);
    const struct ufm_type *type = ufm_type_by_number(event->type);
    return type ? arena_format(arena, "UFM reports \"%s\"%s", type->name, at)
                : arena_format(arena, "%s reports a fault%s", event->from_opensm ? "OpenSM" : "UFM",
                               at);
}

const char *phrase_absent_port(struct arena *arena, const struct absent_port *port)
{
    return phrase_named_port(arena, port->node, port->place.is_adapter ? 0 : port->place.number,
                             NULL);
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
        detail->result->incidents.items[finding->incident].cause == CAUSE_CHIP_ABSENT)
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

const char *detail_of_events(const struct detail *detail)
{
    const struct finding *finding = detail->finding;
    const struct event *first = detail->facts->events.first;
    const struct event *event = detail->facts->events.last;
    struct arena *arena = detail->arena;
    const char *when = arena_format(arena, "%s UTC%s",
                                    phrase_times(arena, finding->amount, first->time, event->time),
                                    phrase_time_caveat(detail->result, first));
    if (class_has(finding->class, TRAIT_ABSENCE))
        return arena_format(arena, "went down %s; %s", when, phrase_scan(detail));
    if (class_info(finding->class)->cause == CAUSE_REBOOTED)
        return arena_format(arena, "went down %s", when);
    if (class_info(finding->class)->cause == CAUSE_OUTAGE)
        return arena_format(arena, "went down together %s, and came back", when);
    struct strbuf text = {0};
    strbuf_format(&text, "%s says %s", event->from_opensm ? "OpenSM" : "UFM",
                  quote(arena, event->text));
    if (finding->subject.kind == SUBJECT_FABRIC && event->name)
        strbuf_format(&text, " about %s", phrase_joined(arena, event->name, " ", event->label));
    if (event_meaning(event) == MEANS_UNKNOWN)
        strbuf_format(&text, " (%s%.0u)", event->type ? "unknown type " : "no known type",
                      event->type);
    strbuf_format(&text, ", %s", when);
    return strbuf_finish(&text, arena);
}
