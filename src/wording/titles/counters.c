#include "src/wording/titles/counters.h"

#include "src/wording/advice.h"
#include "src/wording/phrases.h"

/* "leaf03 port 7 is", or "leaf03 port 7 and 2 other ports are". Returns the port's name. */
static const char *name_ports(struct story *story, struct port_ref first, const char *one,
                              const char *many)
{
    const char *name = phrase_port(story->result, story->arena, first);
    uint32_t others = story->incident->findings.count - 1;
    if (others)
        strbuf_format(&story->title, "%s and %s %s", name,
                      counted(story->arena, others, "other port"), many);
    else
        strbuf_format(&story->title, "%s %s", name, one);
    return name;
}

static void ask_counters(const struct story *story, struct port_ref port)
{
    if (!result_node(story->result, port)->is_pasted)
        advice_ask(story->result, story->incident, port,
                   "ibqueryerrors --details --port-guid " GUID_FORMAT,
                   result_port(story->result, port)->guid);
}

void tell_drops(struct story *story)
{
    const struct finding *first = finding_at(story, 0);
    struct port_ref port = first->is_from_events
                               ? first->witness
                               : (struct port_ref){AFTER, first->facts.growth.items[0].port};
    const char *name = name_ports(story, port, "is dropping packets", "are dropping packets");
    story->incident->next_step = arena_format(
        story->arena,
        "Start at %s. Discards mean that the far end takes packets too slowly, or that the MTUs "
        "differ: check the load and the PCIe link of the host there. Overruns mean that flow "
        "control fails: compare the firmware and settings of both ends.",
        name);
    ask_counters(story, port);
}

void tell_errors_high(struct story *story)
{
    struct port_ref port = finding_at(story, 0)->witness;
    const char *name =
        name_ports(story, port, "has high error counters", "have high error counters");
    story->incident->next_step =
        arena_format(story->arena,
                     "The errors may be old. Clear the counters of %s and capture again in an "
                     "hour; if they rise, clean and reseat the cable.",
                     name);
    ask_counters(story, port);
}
