/* The titles of incidents that the fabric's pattern suggests. */

#include "src/wording/guesses.h"
#include "src/site/names.h"
#include "src/wording/phrases.h"
#include "src/wording/titles/story.h"

enum { NAMED_MAX = 3 };

static void advise(struct story *story, const char *next_step, const char *command)
{
    bool is_fault = story->incident->severity > SEVERITY_INFO;
    story->incident->next_step = is_fault ? next_step : NULL;
    story->incident->command = is_fault ? command : NULL;
}

/* ", perhaps leaf3 and leaf7", if each of a few absent leaves has a likely name. */
static void add_likely_names(struct story *story)
{
    const char *names[NAMED_MAX];
    uint32_t count = story->incident->findings.count;
    for (uint32_t i = 0; i < count; i++) {
        if (count > NAMED_MAX || !(names[i] = guess_name_of_absent_switch(
                                       story->result, story->arena, finding_at(story, i))))
            return;
    }
    for (uint32_t i = 0; i < count; i++) {
        strbuf_add(&story->title, i ? "" : ", perhaps ");
        strbuf_add_list_separator(&story->title, i, count);
        strbuf_add(&story->title, names[i]);
    }
}

void tell_switch_absent(struct story *story)
{
    const char *rails = phrase_absent_rails(story->arena, finding_at(story, 0)->facts.absent);
    bool are_leaves = !node_is_switch(result_node(story->result, finding_at(story, 0)->witness));
    uint32_t leaves = 0;
    POINTER_EACH (const struct finding, finding, story->incident->findings) {
        const struct absent_switches *facts = finding->facts.absent;
        const char *own = phrase_absent_rails(story->arena, facts);
        rails = rails && own && strcmp(rails, own) == 0 ? rails : NULL;
        leaves += facts->count;
    }
    strbuf_format(&story->title, "%s%s%s %s to be absent",
                  counted(story->arena, leaves, are_leaves ? "leaf switch" : "switch"),
                  rails ? " of " : "", rails ? rails : "", phrase_agree(leaves, "seems", "seem"));
    add_likely_names(story);
    end_cause(story);
    strbuf_format(&story->title, "%s would serve %s", phrase_agree(leaves, "it", "they"),
                  are_leaves ? host_range(story)
                             : counted(story->arena, finding_at(story, 0)->port_count, "switch"));
    advise(story,
           arena_format(story->arena,
                        "Find the %s that the dead ports of these %s are cabled to, and check %s "
                        "power and cables.%s",
                        phrase_agree(leaves, "switch", "switches"),
                        are_leaves ? "hosts" : "switches", phrase_agree(leaves, "its", "their"),
                        are_leaves ? " The hosts themselves are probably fine." : ""),
           "iblinkinfo --down");
}

void tell_tiers(struct story *story)
{
    uint32_t count = story->incident->findings.count;
    unsigned tier = result_node(story->result, finding_at(story, 0)->witness)->tier;
    if (count == 1)
        strbuf_format(&story->title, "1 cable between two %s seems misplaced", phrase_tier(tier));
    else
        strbuf_format(&story->title, "%u cables seem misplaced, as each stays within one tier",
                      count);
    end_cause(story);
    for (uint32_t i = 0; i < MIN(count, (uint32_t)NAMED_MAX); i++) {
        const struct port_ref *ends = finding_at(story, i)->ports;
        strbuf_format(&story->title, "%s%s to %s", i ? ", " : "",
                      phrase_box(story->result, story->arena, ends[0]),
                      phrase_box(story->result, story->arena, ends[1]));
    }
    if (count > NAMED_MAX)
        strbuf_format(&story->title, " and %u more", count - NAMED_MAX);
    advise(story,
           "Check these ports against the cabling plan. In a tree each cable joins two tiers, and "
           "one swap of two cable ends makes two cables that do not.",
           NULL);
}

/* Each pair is two findings, of which the first names the other's end. */
void tell_crossed(struct story *story)
{
    uint32_t count = story->incident->findings.count;
    const struct finding *first = finding_at(story, 0);
    struct port_ref end = {first->witness.side, result_port(story->result, first->witness)->peer};
    struct port_ref other = {end.side, first->facts.majority.usual};
    strbuf_format(&story->title, "%u cables seem to be crossed", count);
    end_cause(story);
    strbuf_format(&story->title, "%sthose at %s and %s", count > 2 ? "for example, " : "",
                  phrase_connector(story->result, story->arena, end),
                  phrase_connector(story->result, story->arena, other));
    advise(story,
           "Check the cabling plan. To put a pair back, exchange the two cable ends that its "
           "findings name.",
           NULL);
}

static const char *name_of_end(const struct story *story, struct port_ref port)
{
    const char *host = result_node(story->result, port)->host;
    return host ? host : phrase_box(story->result, story->arena, port);
}

/* Names one or two cables. Of more, it names the switches and hosts that lack the most. */
void tell_missing_cables(struct story *story)
{
    const struct incident *incident = story->incident;
    bool are_of_hosts = incident->cause == CAUSE_FEW_ADAPTERS;
    uint32_t cables = 0;
    POINTER_EACH (const struct finding, finding, incident->findings)
        cables += finding->amount;
    strbuf_format(&story->title, "%s %s to be missing",
                  counted(story->arena, cables, are_of_hosts ? "host cable" : "uplink"),
                  phrase_agree(cables, "seems", "seem"));
    if (incident->findings.count > 2)
        end_cause(story);
    else
        strbuf_add(&story->title, ": ");
    for (uint32_t i = 0, named = 0; i < incident->findings.count && named <= NAMED_MAX; i++) {
        const struct finding *finding = finding_at(story, i);
        if (i && finding->thing_guid == finding_at(story, i - 1)->thing_guid)
            continue;
        bool is_upper = result_node(story->result, finding->ports[0])->guid != finding->thing_guid;
        strbuf_add(&story->title, named++ ? ", " : "");
        if (named > NAMED_MAX)
            strbuf_add(&story->title, "and others");
        else if (finding->port_count == 1 && finding->amount == 1)
            strbuf_add(&story->title, name_of_end(story, finding->ports[0]));
        else if ((uint32_t)finding->harm > finding->amount || finding->port_count == 1)
            strbuf_format(&story->title, "%u at %s", (unsigned)finding->harm,
                          name_of_end(story, finding->ports[is_upper]));
        else
            strbuf_format(&story->title, "%s to %s", name_of_end(story, finding->ports[0]),
                          name_of_end(story, finding->ports[1]));
    }
    advise(
        story,
        are_of_hosts
            ? "Run ibstat on the host: it shows whether an adapter is missing, or has no link."
            : "Check the cabling plan; if the cables should be there, look for ports in Polling.",
        are_of_hosts ? "ibstat" : "iblinkinfo --down");
}
