/* Events that are a finding by themselves. Repeats fold into one, with a count and times. */
#include "src/analysis/events/events.h"
#include "src/fabric/subjects.h"
#include "src/model/event.h"

enum { EVENTS_CITED = 4 };

enum rule_trait {
    NOT_NEAR_LINK_DOWN = 1, /* a link that goes down causes such events */
    MUST_REPEAT = 2,        /* fewer than the policy's flaps are only info */
    UNTIL_RETRAINED = 4,    /* and only for one capture, since a diff compares the rates itself */
    BY_TYPE = 8,            /* each type of event has a finding of its own */
};

/* A meaning without a row is harmless, or is judged as an interruption. */
static const struct rule {
    enum finding_class class;
    enum severity severity;
    const char *qualifier; /* in the id; NULL in a meaning without a row */
    unsigned traits;
} rules[MEANING_COUNT] = {
    [MEANS_BIT_ERRORS] = {CLASS_BER_HIGH, SEVERITY_WARNING, "", 0},
    [MEANS_SOME_BIT_ERRORS] = {CLASS_BER_HIGH, SEVERITY_INFO, "", 0},
    [MEANS_ERRORS] = {CLASS_ERRORS_RISING, SEVERITY_WARNING, "", NOT_NEAR_LINK_DOWN},
    [MEANS_DROPS] = {CLASS_DROPS_RISING, SEVERITY_WARNING, "", NOT_NEAR_LINK_DOWN | MUST_REPEAT},
    [MEANS_LINK_DOWNED] = {CLASS_LINK_FLAPPED, SEVERITY_WARNING, "",
                           NOT_NEAR_LINK_DOWN | MUST_REPEAT},
    [MEANS_FLAPPING] = {CLASS_LINK_FLAPPED, SEVERITY_WARNING, "", 0},
    [MEANS_SLOW] = {CLASS_LINK_SLOW, SEVERITY_WARNING, "", UNTIL_RETRAINED},
    [MEANS_DUPLICATE_GUID] = {CLASS_GUID_DUPLICATE, SEVERITY_CRITICAL, "", 0},
    [MEANS_PART_FAILED] = {CLASS_HARDWARE_ALARM, SEVERITY_WARNING, "module", 0},
    [MEANS_PART_REMOVED] = {CLASS_HARDWARE_ALARM, SEVERITY_INFO, "module", 0},
    [MEANS_PART_IS_BACK] = {CLASS_HARDWARE_ALARM, SEVERITY_INFO, "module", 0},
    [MEANS_TEMPERATURE] = {CLASS_HARDWARE_ALARM, SEVERITY_WARNING, "temperature", 0},
    [MEANS_POWER] = {CLASS_HARDWARE_ALARM, SEVERITY_WARNING, "power", 0},
    [MEANS_CHIP_FAILED] = {CLASS_HARDWARE_ALARM, SEVERITY_WARNING, "chip", 0},
    [MEANS_UNHEALTHY_PORT] = {CLASS_OTHER_ALARM, SEVERITY_WARNING, "",
                              BY_TYPE | NOT_NEAR_LINK_DOWN},
    [MEANS_FAULT] = {CLASS_OTHER_ALARM, SEVERITY_WARNING, "", BY_TYPE},
    [MEANS_NOTICE] = {CLASS_OTHER_ALARM, SEVERITY_INFO, "", BY_TYPE},
    [MEANS_UNKNOWN] = {CLASS_OTHER_ALARM, SEVERITY_UNKNOWN, "", BY_TYPE},
};

struct alarms {
    struct result *result;
    struct index_map told;   /* a class at a port or a node, to a finding that is there already */
    struct index_map by_key; /* to `found` */
    finding_array found;     /* one without a count was cleared */
};

static uint64_t told_key(const struct result *result, enum finding_class class, struct port_ref ref)
{
    class = class == CLASS_LINK_BOUNCED ? CLASS_LINK_FLAPPED : class;
    return hash_mix(result_port_key(result, ref), class);
}

static void index_findings(struct alarms *alarms)
{
    const struct result *result = alarms->result;
    for (uint32_t index = 0; index < result->findings.count; index++) {
        const struct finding *finding = &result->findings.items[index];
        /* Moved LIDs can be as many as nodes are, and no alarm tells of them. */
        for (unsigned i = 0; finding->class != CLASS_LID_CHANGED && i < finding->port_count; i++) {
            struct port_ref node = result_first_port(result, finding->ports[i]);
            index_map_claim(&alarms->told, told_key(result, finding->class, finding->ports[i]),
                            index);
            index_map_claim(&alarms->told, told_key(result, finding->class, node), index);
        }
    }
}

static bool is_excused(const struct result *result, const struct rule *rule, uint32_t index,
                       struct place place)
{
    const struct timeline *timeline = result->timeline;
    uint32_t interruption = timeline->interruption_of[index];
    if (rule->traits & NOT_NEAR_LINK_DOWN)
        return (interruption != NONE &&
                timeline->interruptions.items[interruption].link_down_count) ||
               place_booted_around(&timeline->places, place, timeline_event(timeline, index)->time);
    uint32_t last = index_map_get(&timeline->last_link_down_at, place_key(place));
    return rule->traits & UNTIL_RETRAINED &&
           (result->is_diff || (last != NONE && timeline->link_downs.items[last].start >
                                                    timeline_event(timeline, index)->time));
}

/* What tells apart the findings of one class at one place; may be empty. */
static const char *qualify(struct arena *arena, const struct rule *rule, enum finding_class class,
                           const struct event *event)
{
    static const char *const parts[] = {[PART_POWER_SUPPLY] = "ps",
                                        [PART_FAN] = "fan",
                                        [PART_MANAGEMENT] = "mgmt",
                                        [PART_OTHER] = "module"};
    const char *qualifier = rule->qualifier;
    if (event->part && class == CLASS_HARDWARE_ALARM)
        qualifier = arena_format(arena, "%s-%u", parts[event->part], event->part_number);
    else if (rule->traits & BY_TYPE || class != rule->class)
        qualifier = arena_format(arena, "%u", event->type);
    return qualifier;
}

/* The event's finding, new or not. A class about links needs a link, and so may give way. */
static struct finding *finding_for(struct alarms *alarms, const struct rule *rule,
                                   const struct event *event, struct place place)
{
    struct result *result = alarms->result;
    /* UFM's events keep the id of the whole fabric, which stored waivers name. */
    if (!place.guid && event->from_opensm && lid_is_valid(event->lid))
        place =
            (struct place){.guid = stand_in_guid_of_lid(event->lid), .number = event->number[0]};
    struct port_ref ref = find_place(result, place);
    bool needs_link = class_info(rule->class)->shape == SHAPE_LINK;
    bool has_link = needs_link && ref.port != NONE && result_port(result, ref)->peer != NONE;
    enum finding_class class = needs_link && !has_link ? CLASS_OTHER_ALARM : rule->class;
    SCOPED(arena) scratch = {0};
    const char *qualifier = qualify(&scratch, rule, class, event);
    uint64_t key = place.guid ? place_key(place) : hash_text(event->name);
    if (has_link)
        key = port_ref_key(
            (struct port_ref){ref.side, MIN(ref.port, result_port(result, ref)->peer)});
    uint32_t index = index_map_claim(
        &alarms->by_key, hash_mix(hash_mix(key, class), hash_text(qualifier)), alarms->found.count);
    if (index == alarms->found.count) {
        struct finding finding = finding_of_event(result, class, event, &place, 1);
        if (has_link) {
            finding.ports = finding_of_link(result, class, ref).ports;
            finding.port_count = finding.id_port_count = 2;
            finding.witness = ref;
        }
        if (!place.guid && event->name)
            finding_qualify_by_name(
                result, &finding, arena_format(&scratch, "%s%s", qualifier, *qualifier ? "-" : ""),
                span_of(event->name));
        else if (*qualifier)
            finding.qualifier = arena_format(&result->arena, "%s", qualifier);
        findings_add(&alarms->found, finding);
    }
    return &alarms->found.items[index];
}

static void count_event(struct result *result, struct finding *finding, const struct rule *rule,
                        const struct event *event)
{
    if (!finding->amount++) {
        finding->severity = SEVERITY_INFO;
        finding->facts.events.first = event;
        finding->evidence_count = 0;
    }
    enum severity severity =
        rule->traits & MUST_REPEAT && finding->amount < result->options.policy->flap_threshold
            ? SEVERITY_INFO
            : rule->severity;
    /* The log may be of a fabric that was not scanned. */
    if (finding->absent_count && !event->subnet)
        severity = MIN(severity, SEVERITY_UNKNOWN);
    finding->severity = MAX(finding->severity, severity);
    finding->facts.events.last = event;
    if (finding->evidence_count < EVENTS_CITED)
        finding_cite_event(result, finding, event);
}

static void judge_event(struct alarms *alarms, uint32_t index)
{
    struct result *result = alarms->result;
    const struct event *event = timeline_event(result->timeline, index);
    enum event_meaning meaning = event_meaning(event);
    const struct rule *rule = &rules[meaning];
    /* An alarm stands until someone clears it, however old it is. */
    if (!rule->qualifier ||
        !(result_spans(result, event->time) || (event->is_alarm && !result->is_diff)))
        return;
    struct place ends[2];
    places_of_event(&result->timeline->places, event, ends);
    if (!is_own_event(result, event, ends[0]) || is_excused(result, rule, index, ends[0]))
        return;
    struct port_ref ref = find_place(result, ends[0]);
    uint32_t told =
        ref.port == NONE ? NONE : index_map_get(&alarms->told, told_key(result, rule->class, ref));
    if (told != NONE &&
        (result->findings.items[told].severity >= rule->severity || meaning == MEANS_LINK_DOWNED))
        return;
    struct finding *finding = finding_for(alarms, rule, event, ends[0]);
    if (meaning == MEANS_PART_IS_BACK)
        finding->amount = 0;
    else
        count_event(result, finding, rule, event);
}

void find_alarms(struct result *result)
{
    struct alarms alarms = {.result = result};
    index_findings(&alarms);
    for (uint32_t index = 0; index < result->timeline->events.count; index++)
        judge_event(&alarms, index);
    ARRAY_EACH (struct finding, finding, alarms.found) {
        if (finding->class == CLASS_LINK_FLAPPED && finding->severity == SEVERITY_INFO)
            finding->class = CLASS_LINK_BOUNCED;
        findings_add(finding->amount ? &result->findings : &result->cleared, *finding);
    }
    free(alarms.found.items);
    index_map_release(&alarms.by_key);
    index_map_release(&alarms.told);
}
