/* The titles of incidents that events show. */
#include "src/analysis/incidents/incidents.h"
#include "src/model/event.h"
#include "src/wording/details.h"
#include "src/wording/hosts/hosts.h"

enum { ALARMS_IN_TITLE = 2 };

/* The node of a finding's first port, whether or not a capture has it; or NULL. */
static const char *node_of(const struct story *story, const struct finding *finding)
{
    if (finding->port_count)
        return box_name(story, finding->ports[0]);
    if (finding->absent_count)
        return finding->absent[0].node;
    return finding->is_from_events ? finding->facts.events.last->name
                                   : "a node that the scan lacks";
}

static void ask_for_scan(struct story *story)
{
    set_next_step(story, "No scan confirms this or rules it out. Make a new, whole scan.");
    story->incident->command = ASK_FOR_WHOLE_SCAN;
}

void tell_switch_stayed_down(struct story *story)
{
    struct incident *incident = story->incident;
    text_array names = {0};
    POINTER_EACH (const struct finding, finding, incident->findings) {
        if (finding->subject.kind == SUBJECT_NODE && class_has(finding->class, TRAIT_ABSENCE))
            *ARRAY_PUSH(names) = node_of(story, finding);
    }
    const char *range = phrase_ranges(story->arena, &names, TITLE_NAMES_WIDTH);
    story->count = MAX(names.count, 1U);
    title_add(story, "%s went down and ", names.count ? range : "A switch");
    title_add(story, incident->severity == SEVERITY_INFO
                         ? "was replaced"
                         : "no event shows that {it|they} came back");
    if (incident->hosts.count)
        title_add_detail(story, ": %s behind {it|them}",
                         counted(story->arena, incident->hosts.count, "host"));
    if (incident->severity == SEVERITY_UNKNOWN)
        ask_for_scan(story);
}

void tell_links_stayed_down(struct story *story)
{
    story->count = story->incident->things[CLASS_LINK_UNOBSERVED];
    title_add(story, "# link{s} went down and no event shows that {it|they} came back");
    if (story->incident->hosts.count)
        title_add(story, " (%s)", host_range(story));
    ask_for_scan(story);
}

static void add_advice(struct story *story)
{
    static const struct {
        enum event_meaning meaning;
        unsigned sensors;
        const char *text;
    } advice[] = {
        {MEANS_PART_FAILED, 1 << SENSOR_POWER | 1 << SENSOR_FAN,
         "Check that the failed part is seated and has power; if so, replace it."},
        {MEANS_TEMPERATURE, 1 << SENSOR_HEAT,
         "Check the fans, the airflow and the room's cooling; replace a cable that stays too hot."},
        {MEANING_COUNT, 1 << SENSOR_PCIE,
         "Seat the adapter and its riser again, and check the slot's speed in the BIOS."},
        {MEANS_POWER, 0, "Check the power feed, and read the switch's own log."},
        {MEANS_CHIP_FAILED, 0, "Read the switch's own log, and ask its vendor about the chip."},
    };
    struct incident *incident = story->incident;
    for (size_t i = COUNT_OF(advice); i-- > 0;) {
        bool applies = false;
        POINTER_EACH (const struct finding, finding, incident->findings) {
            applies |= finding->is_from_events &&
                       event_meaning(finding->facts.events.last) == advice[i].meaning;
            applies |= finding->class == CLASS_HARDWARE_ALARM && !finding->is_from_events &&
                       !finding->seen_by &&
                       advice[i].sensors >> finding->facts.readings.now->value.number & 1;
        }
        if (applies)
            incident->next_step =
                phrase_joined(story->arena, advice[i].text, " ", incident->next_step);
    }
}

static void list_alarms(struct story *story)
{
    uint32_t count = story->incident->findings.count;
    const char *told = NULL;
    uint32_t named = MIN(count, (uint32_t)ALARMS_IN_TITLE);
    for (uint32_t i = 0; i < named; i++) {
        const struct finding *finding = story->incident->findings.items[i];
        const char *node = node_of(story, finding);
        strbuf_separate(&story->title, "; ");
        if (node && (!told || strcmp(node, told) != 0))
            title_add(story, "%s: ", node);
        strbuf_add(&story->title, phrase_alarm(story->result, story->arena, finding));
        told = node;
    }
    add_if_any(&story->title, count - named, "; and # more alarm{s}");
}

void tell_hardware(struct story *story)
{
    list_alarms(story);
    add_advice(story);
}

void tell_other_alarm(struct story *story)
{
    list_alarms(story);
    if (story->first->absent_count && guid_is_stand_in(story->first->absent[0].place.guid))
        set_next_step(story, "No scan from that time has this LID. Find the switch in a new scan, "
                             "and read that port's error counters.");
}

void add_alarms(struct story *story)
{
    const struct finding *cause = onset_likely_cause(story->incident);
    const struct finding *alarm = cause;
    POINTER_EACH (const struct finding, finding, story->incident->findings)
        alarm = !alarm && finding_is_alarm_of_other(finding) ? finding : alarm;
    if (alarm && alarm->seen_by) {
        add_word_of_host(story, alarm);
    } else if (alarm) {
        title_add_detail(story, cause ? ". Likely cause: %s" : "; also, %s",
                         phrase_alarm(story->result, story->arena, alarm));
        add_advice(story);
    }
}

/* The nodes that the findings begin with; the chips of an XDR switch count once. */
static uint32_t count_nodes(const struct story *story)
{
    SCOPED(index_map) nodes = {0};
    POINTER_EACH (const struct finding, finding, story->incident->findings)
        index_map_add(&nodes, port_ref_key(result_box(story->result, finding->ports[0])));
    return nodes.count;
}

/* How often the first finding of the class happened; 0 without one. */
static uint32_t amount_of(const struct story *story, enum finding_class class)
{
    POINTER_EACH (const struct finding, finding, story->incident->findings) {
        if (finding->class == class)
            return finding->amount;
    }
    return 0;
}

/* Events that name a whole XDR box are placed on its first chip, so that one stands for the box. */
static bool is_of_one_chip(const struct story *story)
{
    const struct result *result = story->result;
    struct port_ref chip = story->incident->subject;
    bool is_alone = result_node(result, result_box(result, chip)) != result_node(result, chip);
    POINTER_EACH (const struct finding, finding, story->incident->findings)
        is_alone =
            is_alone && result_node_key(result, finding->ports[0]) == result_node_key(result, chip);
    return is_alone;
}

void tell_rebooted(struct story *story)
{
    const struct incident *incident = story->incident;
    const struct node *node = result_node(story->result, incident->subject);
    if (incident->extent.kind == EXTENT_HOSTS)
        strbuf_add_count(&story->title, count_nodes(story), "host");
    else if (incident->extent.kind == EXTENT_CHASSIS)
        title_add(story, "%s of %s", counted(story->arena, count_nodes(story), "chip"),
                  extent_name(story));
    else if (is_of_one_chip(story))
        title_add(story, "Chip %s", node_title(story->arena, node));
    else if (span_is_empty(node_host(node)))
        title_add(story, "%s", subject_title(story));
    else
        strbuf_add_span(&story->title, node_host(node));
    if (incident->tally[CLASS_SWITCH_FLAPPED]) {
        add_if_any(&story->title, amount_of(story, CLASS_SWITCH_FLAPPED),
                   " went down {once|# times}");
        set_next_step(story, "Look in the switch's own log for power loss, heat or a crash, and "
                             "check both of its power feeds.");
    } else if (incident->tally[CLASS_SWITCH_REBOOTED]) {
        title_add(story, " rebooted");
        set_next_step(story, "If that was not planned, look in the switch's own log for power "
                             "loss, heat or a crash.");
    } else {
        title_add(story, " may have rebooted");
        story->incident->next_step =
            node_is_switch(node)
                ? "Read its uptime: 'show version' on a managed switch, or ibdiagnet2.db_csv."
                : "If that was not planned, run 'last reboot' on the host to see whether it "
                  "rebooted.";
    }
}

void tell_outage(struct story *story)
{
    const struct extent *extent = &story->incident->extent;
    strbuf_add_count(&story->title, extent->faulty, "switch");
    if (extent->name)
        title_add(story, " in rack %s", extent->name);
    else if (extent->shared_name)
        title_add(story, " whose names share %s", extent->shared_name);
    story->count = MAX(amount_of(story, CLASS_OUTAGE), 1U);
    title_add(story, " went down together{ # times} and came back");
    set_next_step(story, "Find out whether this was planned. If not, check the power feeds that "
                         "these switches share, and read the log of one of them for the reason.");
}

void tell_upgrade(struct story *story)
{
    story->count = count_nodes(story);
    if (story->count == 1)
        title_add(story, "%s was upgraded", box_name(story, story->first->ports[0]));
    else
        title_add(story, "# switches were upgraded");
    if (story->incident->findings.count > story->incident->tally[CLASS_FIRMWARE_CHANGED])
        title_add(story, " and restarted");
}
