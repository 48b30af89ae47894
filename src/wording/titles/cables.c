/* The titles of incidents about cables. */

#include "src/analysis/finding.h"
#include "src/wording/advice.h"
#include "src/wording/phrases.h"
#include "src/wording/titles/story.h"

enum { FAULTS_IN_TITLE = 3 };

/* One thing that can be wrong with a cable, in words. */
struct cable_fault {
    enum finding_class class;
    const char *one, *many;
    bool is_of_planes; /* the cable still has others; their numbers follow the words */
};

enum cable_kind { CABLE_TO_HOST, CABLE_UPLINK, CABLE_TO_SWITCH, CABLE_INTERNAL, CABLE_KINDS };

static enum cable_kind kind_of_cable(const struct story *story, const struct finding *finding)
{
    const struct result *result = story->result;
    struct port_ref far = finding_end(result, finding, 1);
    struct port_ref own = port_ref_key(result_box(result, far)) ==
                                  port_ref_key(result_box(result, story->incident->subject))
                              ? far
                              : finding->ports[0];
    if (site_is_internal(result_site(result, finding->witness.side), finding->witness.port))
        return CABLE_INTERNAL;
    if (result_node(result, far)->kind == KIND_ADAPTER ||
        result_node(result, finding->ports[0])->kind == KIND_ADAPTER)
        return CABLE_TO_HOST;
    return site_is_uplink(result_site(result, own.side), own.port) ? CABLE_UPLINK : CABLE_TO_SWITCH;
}

static const struct cable_fault faults[] = {
    {CLASS_LINK_LOST, "is down", "are down", false},
    {CLASS_LINK_LOST, "has lost ", "have lost ", true},
    {CLASS_PLANE_MISSING, "lacks ", "lack ", true},
    {CLASS_PLANE_MISSING, "has crossed planes", "have crossed planes", false},
    {CLASS_LINK_DEGRADED, "is degraded", "are degraded", false},
    {CLASS_LINK_FLAPPED, "keeps going down", "keep going down", false},
    {CLASS_ERRORS_RISING, "has rising errors", "have rising errors", false},
    {CLASS_LINK_SLOW, "is slow", "are slow", false},
    /* These only go with another fault of their cable. */
    {CLASS_MODULE_FAULT, "has a faulty module", "have faulty modules", false},
    {CLASS_LIGHT_LOW, "has too little light", "have too little light", false},
    {CLASS_BER_HIGH, "has bit errors", "have bit errors", false},
    {CLASS_DROPS_RISING, "drops packets", "drop packets", false},
    {CLASS_HARDWARE_ALARM, "has an alarm", "have alarms", false},
    {CLASS_OTHER_ALARM, "is reported in events", "are reported in events", false},
};

static const char *phrase_fault(const struct story *story, const struct cable_fault *fault,
                                uint32_t cables, unsigned planes)
{
    if (fault->class == CLASS_LINK_LOST && !fault->is_of_planes && story->incident->is_disabled)
        return phrase_agree(cables, "is disabled", "are disabled");
    POINTER_EACH (const struct finding, finding, story->incident->findings) {
        if (fault->class == CLASS_LINK_FLAPPED && finding->class == fault->class && cables == 1)
            return arena_format(
                story->arena, "went down %s",
                finding->amount == 1 ? "once" : counted(story->arena, finding->amount, "time"));
    }
    return arena_format(story->arena, "%s%s", phrase_agree(cables, fault->one, fault->many),
                        planes ? phrase_planes(story->arena, planes) : "");
}

static bool has_fault(const struct story *story, const struct finding *finding,
                      const struct cable_fault *fault)
{
    return finding->class == fault->class && finding->explains == NONE &&
           !finding_lost_planes(story->result, finding) != fault->is_of_planes;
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
    POINTER_EACH (const struct finding, finding, story->incident->findings) {
        if (!has_fault(story, finding, fault))
            continue;
        planes |= finding_lost_planes(story->result, finding);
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
    strbuf_format(&story->title, " %s", phrase_fault(story, fault, total, planes));
    return true;
}

static void add_cable_faults(struct story *story, const char *separator)
{
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        if (class_info(faults[i].class)->cause == CAUSE_CABLES &&
            add_cable_counts(story, &faults[i], separator))
            separator = ", ";
    }
}

static unsigned list_faults(const struct story *story, uint32_t cables,
                            const char *phrases[COUNT_OF(faults)])
{
    unsigned count = 0;
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        bool applies = false;
        unsigned planes = 0;
        POINTER_EACH (const struct finding, finding, story->incident->findings) {
            if (has_fault(story, finding, &faults[i])) {
                applies = true;
                planes |= finding_lost_planes(story->result, finding);
            }
        }
        if (applies)
            phrases[count++] = phrase_fault(story, &faults[i], cables, planes);
    }
    return count;
}

unsigned count_kinds_of_fault(const struct story *story)
{
    const char *phrases[COUNT_OF(faults)];
    return list_faults(story, 1, phrases);
}

void add_fault_list(struct story *story, uint32_t cables, const char *last)
{
    const char *phrases[COUNT_OF(faults)];
    unsigned count = list_faults(story, cables, phrases);
    count = MIN(count, (unsigned)FAULTS_IN_TITLE);
    for (unsigned i = 0; i < count; i++) {
        const char *separator = i + 1 == count ? last : ", ";
        strbuf_format(&story->title, "%s%s", i ? separator : " ", phrases[i]);
    }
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
    advice_ask_cables(story->result, story->incident);
}

void tell_cables(struct story *story)
{
    struct incident *incident = story->incident;
    incident->next_step = advice_for_cables(story->result, incident);
    advice_ask_cables(story->result, incident);
    if (tell_few_cables(story))
        return;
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
    incident->next_step =
        arena_format(story->arena,
                     "%s%sConfirm that the exchange was planned, and update everything that has "
                     "the old GUID: partitions, name maps and cabling plans.",
                     cables, *cables ? " " : "");
    struct port_ref now =
        finding_at(story, 0)->now ? finding_at(story, 0)->now[0] : incident->subject;
    if (is_switch)
        advice_ask_switch(story->result, incident, incident->subject);
    else
        advice_ask(story->result, incident, now, "smpquery -G nodeinfo " GUID_FORMAT,
                   result_port(story->result, now)->guid);
}
