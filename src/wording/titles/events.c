/* The titles of incidents that events show. */
#include "src/analysis/finding.h"
#include "src/analysis/incidents/onset.h"
#include "src/base/memory.h"
#include "src/model/ufm_types.h"
#include "src/site/names.h"
#include "src/wording/alarms.h"
#include "src/wording/hosts/hosts.h"
#include "src/wording/phrases.h"
#include "src/wording/titles/story.h"

enum { ALARMS_IN_TITLE = 2 };

/* The node of a finding's first port, whether or not a capture has it. */
static const char *node_of(const struct story *story, const struct finding *finding)
{
    if (finding->port_count)
        return phrase_box(story->result, story->arena, finding->ports[0]);
    return finding->absent_count ? finding->absent[0].node : finding->facts.events.last->name;
}

static const char *phrase_no_return(uint32_t count)
{
    return phrase_agree(count, "no event shows that it came back",
                        "no event shows that they came back");
}

void tell_switch_stayed_down(struct story *story)
{
    struct incident *incident = story->incident;
    text_array names = {0};
    POINTER_EACH (const struct finding, finding, incident->findings) {
        if (finding->subject.kind == SUBJECT_NODE && class_has(finding->class, TRAIT_ABSENCE))
            *ARRAY_PUSH(names) = node_of(story, finding);
    }
    names_sort(&names);
    strbuf_format(&story->title, "%s went down and %s",
                  names.count ? names_as_ranges(story->arena, &names, TITLE_NAMES_WIDTH)
                              : "A switch",
                  incident->severity == SEVERITY_INFO ? "was replaced"
                                                      : phrase_no_return(MAX(names.count, 1U)));
    if (incident->hosts.count) {
        end_cause(story);
        strbuf_format(&story->title, "%s behind %s",
                      counted(story->arena, incident->hosts.count, "host"),
                      phrase_agree(names.count, "it", "them"));
    }
    if (incident->severity == SEVERITY_UNKNOWN) {
        incident->next_step = "No scan confirms this or rules it out. Make a new, whole scan.";
        incident->command = ASK_FOR_WHOLE_SCAN;
    }
    free(names.items);
}

void tell_links_stayed_down(struct story *story)
{
    struct incident *incident = story->incident;
    uint32_t count = incident->things[CLASS_LINK_UNOBSERVED];
    strbuf_format(&story->title, "%s went down and %s", counted(story->arena, count, "link"),
                  phrase_no_return(count));
    if (incident->hosts.count)
        strbuf_format(&story->title, " (%s)", host_range(story));
    incident->next_step = "No scan confirms this or rules it out. Make a new, whole scan.";
    incident->command = ASK_FOR_WHOLE_SCAN;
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
                arena_format(story->arena, "%s%s%s", advice[i].text, incident->next_step ? " " : "",
                             incident->next_step ? incident->next_step : "");
    }
}

static void list_alarms(struct story *story)
{
    uint32_t count = story->incident->findings.count;
    const char *told = NULL;
    for (uint32_t i = 0; i < MIN(count, (uint32_t)ALARMS_IN_TITLE); i++) {
        const struct finding *finding = finding_at(story, i);
        const char *node = node_of(story, finding);
        strbuf_separate(&story->title, "; ");
        if (node && (!told || strcmp(node, told) != 0))
            strbuf_format(&story->title, "%s: ", node);
        strbuf_add(&story->title, phrase_alarm(story->result, story->arena, finding));
        told = node;
    }
    if (count > ALARMS_IN_TITLE)
        strbuf_format(&story->title, "; and %s",
                      counted(story->arena, count - ALARMS_IN_TITLE, "more alarm"));
}

void tell_hardware(struct story *story)
{
    list_alarms(story);
    add_advice(story);
}

void tell_other_alarm(struct story *story)
{
    list_alarms(story);
    const struct finding *first = finding_at(story, 0);
    if (first->absent_count && guid_is_stand_in(first->absent[0].place.guid))
        story->incident->next_step = "No scan from that time has this LID. Find the switch in a "
                                     "new scan, and read that port's error counters.";
    else if (story->incident->severity > SEVERITY_INFO)
        story->incident->next_step = "Look these events up in the log, or in UFM's list of alarms, "
                                     "and check whether they are still active.";
}

void add_alarms(struct story *story)
{
    const struct finding *cause = onset_likely_cause(story->incident);
    const struct finding *alarm = cause;
    for (uint32_t i = 0; !alarm && i < story->incident->findings.count; i++)
        alarm = finding_is_alarm_of_other(finding_at(story, i)) ? finding_at(story, i) : NULL;
    if (alarm && alarm->seen_by)
        add_word_of_host(story, alarm);
    if (!alarm || alarm->seen_by)
        return;
    story->cause_length = story->cause_length ? story->cause_length : story->title.length;
    strbuf_format(&story->title, cause ? ". Likely cause: %s" : "; also, %s",
                  phrase_alarm(story->result, story->arena, alarm));
    add_advice(story);
}
