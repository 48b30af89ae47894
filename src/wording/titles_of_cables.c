/* The titles of incidents about cables. */

#include "src/wording/advice.h"
#include "src/wording/phrases.h"
#include "src/wording/story.h"

/* One thing that can be wrong with a cable, in words. */
struct cable_fault {
    enum finding_class class;
    const char *one, *many;
    bool is_of_planes; /* the cable still has others; their numbers follow the words */
};

/* The planes that the finding's cable has lost while it keeps others, as bits. */
static unsigned lost_planes(const struct result *result, const struct finding *finding)
{
    if (finding->class == CLASS_PLANE_MISSING)
        return finding->facts.planes.are_crossed ? 0 : finding->facts.planes.missing;
    return finding->class == CLASS_LINK_LOST && finding->spares_planes
               ? 1U << site_plane(result_site(result, BEFORE), finding->witness.port)
               : 0;
}

enum cable_kind { CABLE_TO_HOST, CABLE_UPLINK, CABLE_TO_SWITCH, CABLE_INTERNAL, CABLE_KINDS };

static enum cable_kind kind_of_cable(const struct story *story, const struct finding *finding)
{
    const struct result *result = story->result;
    bool is_second = port_ref_key(result_box(result, finding->ports[1])) ==
                     port_ref_key(result_box(result, story->incident->subject));
    struct port_ref own = finding->ports[is_second];
    if (site_is_internal(result_site(result, finding->witness.side), finding->witness.port))
        return CABLE_INTERNAL;
    if (result_node(result, finding->ports[1])->kind == KIND_ADAPTER)
        return CABLE_TO_HOST;
    return site_is_uplink(result_site(result, own.side), own.port) ? CABLE_UPLINK : CABLE_TO_SWITCH;
}

/* "2 host cables and 1 uplink are down". Fails if no cable has the fault. */
static bool add_cable_counts(struct story *story, const struct cable_fault *fault,
                             const char *separator)
{
    static const char *const nouns[CABLE_KINDS] = {"host cable", "uplink", "switch link",
                                                   "internal link"};
    uint32_t counts[CABLE_KINDS] = {0};
    uint32_t total = 0;
    size_t kinds = 0;
    unsigned planes = 0;
    for (uint32_t i = 0; i < story->incident->findings.count; i++) {
        const struct finding *finding = finding_at(story, i);
        if (finding->class != fault->class ||
            !lost_planes(story->result, finding) == fault->is_of_planes)
            continue;
        planes |= lost_planes(story->result, finding);
        total += !finding->is_repeat;
        kinds += !finding->is_repeat && !counts[kind_of_cable(story, finding)]++;
    }
    if (!total)
        return false;
    strbuf_add(&story->title, separator);
    for (size_t i = 0, said = 0; i < CABLE_KINDS; i++) {
        if (counts[i]) {
            strbuf_add_list_separator(&story->title, said++, kinds);
            strbuf_add_count(&story->title, counts[i], nouns[i]);
        }
    }
    strbuf_format(&story->title, " %s%s", phrase_agree(total, fault->one, fault->many),
                  planes ? phrase_planes(story->arena, planes) : "");
    return true;
}

static void add_cable_faults(struct story *story, const char *separator)
{
    bool are_disabled = all_losses_are_disabled(story);
    const struct cable_fault faults[] = {
        {CLASS_LINK_LOST, are_disabled ? "is disabled" : "is down",
         are_disabled ? "are disabled" : "are down", false},
        {CLASS_LINK_LOST, "has lost ", "have lost ", true},
        {CLASS_PLANE_MISSING, "lacks ", "lack ", true},
        {CLASS_PLANE_MISSING, "has crossed planes", "have crossed planes", false},
        {CLASS_LINK_DEGRADED, "is degraded", "are degraded", false},
        {CLASS_LINK_FLAPPED, "is flapping", "are flapping", false},
        {CLASS_ERRORS_RISING, "has rising errors", "have rising errors", false},
        {CLASS_LINK_SLOW, "is slow", "are slow", false},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        separator = add_cable_counts(story, &faults[i], separator) ? ", " : separator;
}

void tell_internal(struct story *story)
{
    const struct result *result = story->result;
    struct port_ref chip = story->incident->subject;
    const char *name = site_name(result_site(result, chip.side), THING_CHASSIS,
                                 result_thing(result, THING_CHASSIS, chip));
    strbuf_add(&story->title, name ? name : subject_title(story));
    add_cable_faults(story, ": ");
    story->incident->next_step =
        "These links run inside the chassis, so no cable is at fault. Read the switch's own log, "
        "and ask its vendor which card or unit to reseat or replace.";
    story->incident->command = advice_command_for_cables(story->result, story->incident);
}

void tell_cables(struct story *story)
{
    struct incident *incident = story->incident;
    strbuf_add(&story->title, subject_title(story));
    if (incident->tally[CLASS_SWITCH_FLAPPED])
        strbuf_add(&story->title, " keeps going down");
    else if (incident->tally[CLASS_SWITCH_REBOOTED])
        strbuf_add(&story->title, " rebooted");
    add_cable_faults(story, ": ");
    if (incident->findings.count == incident->tally[CLASS_NODE_MISSING])
        strbuf_add(&story->title, " is gone");
    if (incident->hosts.count && !incident->hosts_are_indirect && !incident->uplinks.count)
        strbuf_format(&story->title, " (%s)", host_range(story));
    incident->next_step = advice_for_cables(story->result, incident);
    incident->command = advice_command_for_cables(story->result, incident);
}

void tell_exchanged(struct story *story)
{
    struct incident *incident = story->incident;
    uint32_t count = incident->things[CLASS_NODE_REPLACED];
    bool is_switch = node_is_switch(result_node(story->result, incident->subject));
    if (is_switch || !incident->hosts.count)
        strbuf_format(&story->title, "%s was exchanged", subject_title(story));
    else
        strbuf_format(&story->title, "%s: %s %s exchanged", host_range(story),
                      counted(story->arena, count, "adapter"), phrase_agree(count, "was", "were"));
    add_cable_faults(story, ", and ");
    if (incident->tally[CLASS_LINK_MOVED])
        strbuf_format(&story->title, "; %s moved",
                      counted(story->arena, incident->things[CLASS_LINK_MOVED], "cable"));
    const char *cables = advice_for_cables(story->result, incident);
    incident->next_step = arena_format(story->arena,
                                       "%s%sConfirm that the exchange was planned, and update what "
                                       "is keyed by GUID: partitions, name maps and cabling plans.",
                                       cables, *cables ? " " : "");
    incident->command =
        is_switch ? advice_command_for_switch(story->result, incident->subject)
                  : arena_format(story->arena, "smpquery -G nodeinfo " GUID_FORMAT,
                                 result_port(story->result, finding_at(story, 0)->now[0])->guid);
}

/* Whether the new links use the same ports as the old ones. */
static bool is_swap(const struct story *story)
{
    for (uint32_t i = 0; i < story->incident->findings.count; i++) {
        const struct finding *finding = finding_at(story, i);
        for (unsigned end = 0; end < finding->now_count; end++) {
            const struct port *was = result_port_on(story->result, finding->now[end], BEFORE);
            if (!was || was->peer == NONE)
                return false;
        }
    }
    return story->incident->tally[CLASS_LINK_MOVED] == story->incident->findings.count;
}

void tell_recabled(struct story *story)
{
    struct incident *incident = story->incident;
    const struct finding *first = finding_at(story, 0);
    uint32_t count = incident->things[CLASS_LINK_MOVED];
    if (incident->hosts.count)
        strbuf_add(&story->title, host_range(story));
    else
        strbuf_format(&story->title, "%s to %s", subject_title(story),
                      phrase_box(story->result, story->arena, first->ports[1]));
    strbuf_format(&story->title, ": %s %s", counted(story->arena, count, "cable"),
                  is_swap(story) ? phrase_agree(count, "has crossed planes", "are swapped")
                                 : phrase_agree(count, "was moved to another port",
                                                "were moved to other ports"));
    incident->next_step = "If this was not planned, put each cable back into its old port: routing "
                          "and job placement depend on the cabling plan.";
    incident->command = advice_command_for_cables(story->result, incident);
}

bool tell_planned_planes(struct story *story)
{
    unsigned planes = 0;
    for (uint32_t i = 0; i < story->incident->findings.count; i++) {
        const struct finding *finding = finding_at(story, i);
        unsigned plane = result_node(story->result, finding->ports[0])->plane;
        if (finding->class != CLASS_LINK_MISSING || !finding->spares_planes || !plane)
            return false;
        planes |= 1U << plane;
    }
    uint32_t count = count_things(story);
    strbuf_format(&story->title, "%s %s %s", counted(story->arena, count, "planned cable"),
                  phrase_agree(count, "lacks", "lack"), phrase_planes(story->arena, planes));
    story->incident->next_step = ADVICE_FOR_PLANE;
    story->incident->command =
        advice_command_for_switch(story->result, finding_at(story, 0)->ports[0]);
    return true;
}
