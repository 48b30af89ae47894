/* The titles of incidents in which switches or hosts went down and came back. */
#include "src/site/names.h"
#include "src/wording/phrases.h"
#include "src/wording/titles/story.h"

/* The nodes that the findings begin with; the chips of an XDR switch count once. */
static uint32_t count_nodes(const struct story *story)
{
    struct index_map nodes = {0};
    POINTER_EACH (const struct finding, finding, story->incident->findings)
        index_map_claim(&nodes, port_ref_key(result_box(story->result, finding->ports[0])), 0);
    uint32_t count = nodes.count;
    index_map_release(&nodes);
    return count;
}

static const struct finding *find_class(const struct story *story, enum finding_class class)
{
    POINTER_EACH (const struct finding, finding, story->incident->findings) {
        if (finding->class == class)
            return finding;
    }
    return NULL;
}

/* Events that name a whole XDR box are placed on its first chip, so that one stands for the box. */
static bool is_of_one_chip(const struct story *story)
{
    struct port_ref chip = story->incident->subject;
    bool is_alone = result_node(story->result, result_box(story->result, chip)) !=
                    result_node(story->result, chip);
    for (uint32_t i = 0; is_alone && i < story->incident->findings.count; i++)
        is_alone = result_node_key(story->result, finding_at(story, i)->ports[0]) ==
                   result_node_key(story->result, chip);
    return is_alone;
}

void tell_rebooted(struct story *story)
{
    struct incident *incident = story->incident;
    const struct node *node = result_node(story->result, incident->subject);
    if (incident->extent.kind == EXTENT_HOSTS)
        strbuf_add_count(&story->title, count_nodes(story), "host");
    else if (incident->extent.kind == EXTENT_CHASSIS)
        strbuf_format(&story->title, "%s of %s", counted(story->arena, count_nodes(story), "chip"),
                      incident->extent.name ? incident->extent.name : subject_title(story));
    else if (is_of_one_chip(story))
        strbuf_format(&story->title, "Chip %s", node_title(story->arena, node));
    else
        strbuf_add_span(&story->title, span_is_empty(node_host(node))
                                           ? span_of(subject_title(story))
                                           : node_host(node));
    const struct finding *flapped = find_class(story, CLASS_SWITCH_FLAPPED);
    if (flapped) {
        strbuf_format(&story->title, " went down %u times", flapped->amount);
        incident->next_step = "Look in the switch's own log for power loss, heat or a crash, and "
                              "check both of its power feeds.";
    } else if (incident->tally[CLASS_SWITCH_REBOOTED]) {
        strbuf_add(&story->title, " rebooted");
        incident->next_step = "If that was not planned, look in the switch's own log for power "
                              "loss, heat or a crash.";
    } else {
        strbuf_add(&story->title, " may have rebooted");
        incident->next_step =
            node_is_switch(node)
                ? "Read its uptime: 'show version' on a managed switch, or ibdiagnet2.db_csv."
                : "If that was not planned, run 'last reboot' on the host to see whether it "
                  "rebooted.";
    }
}

void tell_outage(struct story *story)
{
    const struct extent *extent = &story->incident->extent;
    const struct finding *outage = find_class(story, CLASS_OUTAGE);
    strbuf_add_count(&story->title, extent->faulty, "switch");
    if (extent->name)
        strbuf_format(&story->title, " in rack %s", extent->name);
    else if (extent->shared_name)
        strbuf_format(&story->title, " whose names share %s", extent->shared_name);
    strbuf_add(&story->title, " went down together");
    if (outage->amount > 1)
        strbuf_format(&story->title, " %u times", outage->amount);
    strbuf_add(&story->title, " and came back");
    story->incident->next_step = "Find out whether this was planned. If not, check the power feeds "
                                 "that these switches share, "
                                 "and read the log of one of them for the reason.";
}

void tell_upgrade(struct story *story)
{
    uint32_t count = count_nodes(story);
    bool has_restarts =
        story->incident->findings.count > story->incident->tally[CLASS_FIRMWARE_CHANGED];
    strbuf_format(&story->title, "%s %s upgraded%s",
                  count == 1
                      ? phrase_box(story->result, story->arena, finding_at(story, 0)->ports[0])
                      : counted(story->arena, count, "switch"),
                  phrase_agree(count, "was", "were"), has_restarts ? " and restarted" : "");
    if (story->incident->severity == SEVERITY_INFO)
        strbuf_add(&story->title, ", which is harmless");
}
