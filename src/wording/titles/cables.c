/* The titles of incidents about cables. */

#include "src/wording/advice.h"
#include "src/wording/phrases.h"

enum { FAULTS_IN_TITLE = 3 };

/* What can be wrong with a cable. */
static const struct cable_fault {
    enum finding_class class;
    const char *words;
    bool is_of_planes; /* the cable still has others; their numbers follow the words */
} faults[] = {
    {CLASS_LINK_LOST, "{is|are} down", false},
    {CLASS_LINK_LOST, "{has|have} lost ", true},
    {CLASS_PLANE_MISSING, "{lacks|lack} ", true},
    {CLASS_PLANE_MISSING, "{has|have} crossed planes", false},
    {CLASS_LINK_DEGRADED, "{is|are} degraded", false},
    {CLASS_LINK_FLAPPED, "{keeps|keep} going down", false},
    {CLASS_ERRORS_RISING, "{has|have} rising errors", false},
    {CLASS_LINK_SLOW, "{is|are} slow", false},
    /* These only go with another fault of their cable. */
    {CLASS_MODULE_FAULT, "{has a faulty module|have faulty modules}", false},
    {CLASS_LIGHT_LOW, "{has|have} too little light", false},
    {CLASS_BER_HIGH, "{has|have} bit errors", false},
    {CLASS_DROPS_RISING, "{drops|drop} packets", false},
    {CLASS_HARDWARE_ALARM, "{has an alarm|have alarms}", false},
    {CLASS_OTHER_ALARM, "{is|are} reported in events", false},
};

enum cable_kind { CABLE_TO_HOST, CABLE_UPLINK, CABLE_TO_SWITCH, CABLE_INTERNAL, CABLE_KINDS };

static enum cable_kind kind_of_cable(const struct story *story, const struct finding *finding)
{
    const struct result *result = story->result;
    struct port_ref far = finding_end(result, finding, 1);
    struct port_ref own = is_on_subject(story, far) ? far : finding->ports[0];
    if (site_is_internal(result_site(result, finding->witness.side), finding->witness.port))
        return CABLE_INTERNAL;
    if (result_node(result, far)->kind == KIND_ADAPTER ||
        result_node(result, finding->ports[0])->kind == KIND_ADAPTER)
        return CABLE_TO_HOST;
    return site_is_uplink(result_site(result, own.side), own.port) ? CABLE_UPLINK : CABLE_TO_SWITCH;
}

static bool has_fault(const struct story *story, const struct finding *finding,
                      const struct cable_fault *fault)
{
    bool is_of_planes = finding_lost_planes(story->result, finding);
    return finding->class == fault->class && is_of_planes == fault->is_of_planes;
}

/* "are down", for so many cables; NULL if none has the fault. */
static const char *phrase_fault(const struct story *story, const struct cable_fault *fault,
                                uint32_t cables)
{
    const struct finding *first = NULL;
    unsigned planes = 0;
    POINTER_EACH (const struct finding, finding, story->own) {
        if (has_fault(story, finding, fault)) {
            first = first ? first : finding;
            planes |= finding_lost_planes(story->result, finding);
        }
    }
    if (!first)
        return NULL;
    if (fault->class == CLASS_LINK_LOST && !planes && story->incident->is_disabled)
        return inflect(story->arena, cables, "{is|are} disabled");
    if (fault->class == CLASS_LINK_FLAPPED && cables == 1)
        return inflect(story->arena, first->amount, "went down {once|# times}");
    return arena_format(story->arena, "%s%s", fill_in(story->arena, fault->words, cables, ""),
                        planes ? phrase_planes(story->arena, planes) : "");
}

/* "2 host cables and 1 uplink are down", for each fault. */
static void add_cable_counts(struct story *story, const char *separator)
{
    static const char *const nouns[CABLE_KINDS] = {"host cable", "uplink", "switch link",
                                                   "internal link"};
    for (const struct cable_fault *fault = faults; fault < faults + COUNT_OF(faults); fault++) {
        if (class_info(fault->class)->cause != CAUSE_CABLES)
            continue;
        uint32_t counts[CABLE_KINDS] = {0};
        POINTER_EACH (const struct finding, finding, story->own) {
            if (has_fault(story, finding, fault) && !finding->is_repeat)
                counts[kind_of_cable(story, finding)]++;
        }
        const char *kinds[CABLE_KINDS];
        size_t kind_count = 0;
        uint32_t total = 0;
        for (size_t i = 0; i < CABLE_KINDS; total += counts[i++]) {
            if (counts[i])
                kinds[kind_count++] = counted(story->arena, counts[i], nouns[i]);
        }
        if (!total)
            continue;
        title_add(story, "%s%s %s", separator,
                  phrase_series(story->arena, kinds, kind_count, " and "),
                  phrase_fault(story, fault, total));
        separator = ", ";
    }
}

/* Returns how many of the first few faults it found. */
static unsigned list_faults(const struct story *story, uint32_t cables,
                            const char *phrases[FAULTS_IN_TITLE])
{
    unsigned count = 0;
    for (size_t i = 0; i < COUNT_OF(faults) && count < FAULTS_IN_TITLE; i++) {
        phrases[count] = phrase_fault(story, &faults[i], cables);
        count += phrases[count] != NULL;
    }
    return count;
}

/* " is degraded and has rising errors", for so many cables. `last` goes before the last fault. */
static void add_faults(struct story *story, uint32_t cables, const char *last)
{
    const char *phrases[FAULTS_IN_TITLE];
    unsigned count = list_faults(story, cables, phrases);
    if (count)
        title_add(story, " %s", phrase_series(story->arena, phrases, count, last));
}

static const char *phrase_cage(const struct story *story, struct port_ref port)
{
    if (port.port == NONE)
        return NULL;
    return arena_format(story->arena, "%s cage %u", box_name(story, port),
                        site_cage_number(result_site(story->result, port.side), port.port));
}

/* Names the host, module or moment that the cables share, and returns the next step. NULL, with
 * nothing written, where they share none. */
static const char *tell_shared(struct story *story, const struct extent *extent)
{
    const char *all = phrase_all(story, extent->faulty);
    if (extent->kind == EXTENT_MOMENT) {
        title_add(story, "%u cables on several switches went down together", extent->faulty);
        return "Look for what these cables share, such as a trunk, a patch panel or a power feed "
               "at their far ends, and ask who worked there at that time.";
    }
    if (extent->kind == EXTENT_MODULE) {
        const char *cage = phrase_cage(story, extent->ends[0]);
        const char *far = phrase_cage(story, extent->ends[1]);
        title_add(story, "%s: %s links of one module", cage, all);
        add_faults(story, extent->faulty, " or ");
        return arena_format(story->arena,
                            "These links share one plug. Clean and reseat the module in %s. If "
                            "that does not help, replace %s.",
                            phrase_joined(story->arena, cage, ", and the one in ", far),
                            far ? "one at a time" : "it");
    }
    if (extent->kind != EXTENT_HOST)
        return NULL;
    if (extent->faulty < extent->members)
        title_add(story, "%s: %u of its %u links", extent_name(story), extent->faulty,
                  extent->members);
    else
        title_add(story, "%s: %s of its links", extent_name(story), all);
    add_faults(story, extent->faulty, " or ");
    if (story->incident->tally[CLASS_LINK_LOST])
        return "Several cables of one host rarely fail together, so start at the host: ibstat and "
               "dmesg show whether its adapters are there. If they are, check any plug that these "
               "links share.";
    return "Several cables of one host rarely fail together, so start at the host: check the "
           "speeds enabled on its adapters, their firmware and their temperature, then restart it. "
           "Try other cables last.";
}

/* The switch is the better title for a link with only one fault. */
static bool is_about_one_cable(const struct story *story)
{
    const char *phrases[FAULTS_IN_TITLE];
    bool has_link_fault = false;
    POINTER_EACH (const struct finding, finding, story->own)
        has_link_fault |= finding_is_link_fault(finding);
    return story->incident->extent.kind == EXTENT_CABLE &&
           (!has_link_fault || list_faults(story, 1, phrases) > 1);
}

static void tell_switch(struct story *story)
{
    const struct incident *incident = story->incident;
    title_add(story, "%s", subject_title(story));
    if (incident->tally[CLASS_SWITCH_FLAPPED])
        title_add(story, " keeps going down");
    else if (incident->tally[CLASS_SWITCH_REBOOTED])
        title_add(story, " rebooted");
    add_cable_counts(story, ": ");
    if (story->own.count == incident->tally[CLASS_NODE_MISSING])
        title_add(story, " is gone");
    if (incident->hosts.count && !incident->hosts_are_indirect && !incident->uplinks.count)
        title_add(story, " (%s)", host_range(story));
}

void tell_cables(struct story *story)
{
    struct incident *incident = story->incident;
    const char *step = tell_shared(story, &incident->extent);
    incident->next_step = step && !incident->is_disabled ? step : advice_for_cables(story);
    advice_ask_cables(story);
    if (step)
        return;
    if (is_about_one_cable(story)) {
        title_add(story, "%s: the cable", connector_name(story, incident->extent.ends[0]));
        add_faults(story, 1, " and ");
        if (!incident->tally[CLASS_LINK_LOST] && !incident->tally[CLASS_PLANE_MISSING])
            set_next_step(story, "These are signs of one bad cable. Clean and reseat both ends; if "
                                 "any sign returns, replace the cable.");
    } else {
        tell_switch(story);
    }
}

void tell_internal(struct story *story)
{
    struct port_ref chip = story->incident->subject;
    const char *name = site_name(result_site(story->result, chip.side), THING_CHASSIS,
                                 result_thing(story->result, THING_CHASSIS, chip));
    title_add(story, "%s", name ? name : subject_title(story));
    add_cable_counts(story, ": ");
    story->incident->next_step =
        "These links run inside the chassis, so no cable is at fault. Read the switch's own log, "
        "and ask its vendor which card or unit to reseat or replace.";
    advice_ask_cables(story);
}

void tell_exchanged(struct story *story)
{
    struct incident *incident = story->incident;
    bool is_switch = node_is_switch(result_node(story->result, incident->subject));
    story->count = incident->things[CLASS_NODE_REPLACED];
    if (is_switch || !incident->hosts.count)
        title_add(story, "%s was exchanged", subject_title(story));
    else
        title_add(story, "%s: # adapter{s} {was|were} exchanged", host_range(story));
    add_cable_counts(story, ", and ");
    add_if_any(&story->title, incident->things[CLASS_LINK_MOVED], "; # cable{s} moved");
    incident->next_step =
        phrase_joined(story->arena, advice_for_cables(story), " ",
                      "Confirm that the exchange was planned, and update everything that has "
                      "the old GUID: partitions, name maps and cabling plans.");
    if (is_switch)
        advice_ask_switch(story, incident->subject);
    else
        advice_ask_port(story, story->first->now ? story->first->now[0] : incident->subject,
                        "smpquery -G nodeinfo");
}

/* Whether the new links use the same ports as the old ones. */
static bool is_swap(const struct story *story)
{
    POINTER_EACH (const struct finding, finding, story->own) {
        for (unsigned end = 0; end < finding->now_count; end++) {
            const struct port *was = result_port_on(story->result, finding->now[end], BEFORE);
            if (!was || was->peer == NONE)
                return false;
        }
    }
    return story->incident->tally[CLASS_LINK_MOVED] == story->own.count;
}

void tell_recabled(struct story *story)
{
    story->count = story->incident->things[CLASS_LINK_MOVED];
    if (story->incident->hosts.count)
        title_add(story, "%s", host_range(story));
    else
        title_add(story, "%s to %s", subject_title(story), box_name(story, story->first->ports[1]));
    if (is_swap(story))
        title_add(story, ": # {cable has crossed planes|cables are swapped}");
    else
        title_add(story, ": # {cable was moved to another port|cables were moved to other ports}");
    set_next_step(story, "If this was not planned, put each cable back into its old port: routing "
                         "and job placement depend on the cabling plan.");
    advice_ask_cables(story);
}

void tell_plan_missing(struct story *story)
{
    unsigned planes = 0;
    POINTER_EACH (const struct finding, finding, story->own) {
        unsigned plane = result_node(story->result, finding->ports[0])->plane;
        if (finding->class != CLASS_LINK_MISSING || !finding->spares_planes || !plane) {
            title_add(story, "# planned link{s} {is|are} missing");
            return;
        }
        planes |= 1U << plane;
    }
    title_add(story, "# planned cable{s} {lacks|lack} %s", phrase_planes(story->arena, planes));
    story->incident->next_step = ADVICE_FOR_PLANE;
    advice_ask_switch(story, story->first->ports[0]);
}
