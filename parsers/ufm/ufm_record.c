#include "parsers/ufm/ufm.h"
#include "src/capture/secrets.h"

#define GUID "(?:0x)?([0-9a-fA-F]{12,16})"

static const char port_pair[] = GUID "_(\\d+)(?: *TO Dest: *|:)" GUID "_(\\d+)";
static const char one_port[] = GUID "_(\\d+)\\b";
static const char any_guid[] = "\\b(?:0x)?([0-9a-fA-F]{16}|(?<=0x)[0-9a-fA-F]{12,15})\\b";
static const char gid[] = "guid " GUID;
static const char lid_and_port[] = "\\blid (\\d+)(?:, port #(\\d+))?";
/* The name and the label in an object's path, or in the text about an unhealthy port. */
static const char object_path[] =
    "(?:Switch|Computer): *(.+?)(?: / (?:NA / )?(?!NA\\b)([^ ]+))?(?: / NA)*$";
static const char module_path[] = "Switch: *(.+?) / ([A-Za-z_]+) (\\d+)(?: / NA)*$";
static const char module_in_text[] = "[Mm]odule ([A-Za-z_]+) (\\d+) ";
static const char healthy_status[] = "(?i)status is (?:ok|active|good|normal|ready)\\b";
static const char unhealthy_port[] = "Peer Port (.+):([^ :]+) is considered";
/* One end of a link's description, since 2023 and before. A host's name can be followed by its
 * system GUID, and before 2023 that is the only GUID given. */
static const char link_end[] =
    "\\((?:Switch:(.*?)(?::[^:() ]*)?|Computer:(.*?)(?: \\([0-9a-f]{16}\\))?)\\) ?" GUID ":(\\d+)";
static const char old_link_end[] = GUID " \\((?:Switch: (.*?)|Computer: (.*?))\\) : (\\d+)";

static struct pattern *match(const char *pattern, struct span text)
{
    return span_is_empty(text) ? NULL : pattern_find(pattern, text);
}

static void set_end(struct event *event, int end, struct span guid, struct span number)
{
    span_take_hex(&guid, &event->guid[end]);
    take_port_number(&number, &event->number[end]);
}

/* Learns the names in a link's description, and its ends too where nothing else gave them. */
static void read_link(struct section *section, struct event *event, const struct ufm_record *record)
{
    struct pattern *found = match(port_pair, record->path);
    found = found ? found : match(port_pair, record->object);
    for (int end = 0; found && end < 2; end++)
        set_end(event, end, pattern_group(found, 1 + 2 * end), pattern_group(found, 2 + 2 * end));
    const struct index_map *named = &section->observations->name_by_guid;
    if (index_map_has(named, event->guid[0]) && index_map_has(named, event->guid[1]))
        return;
    struct span text = record->description;
    bool has_ends = event->guid[0];
    for (int end = 0; end < 2; end++) {
        bool is_old = !(found = match(link_end, text));
        if (is_old && !(found = match(old_link_end, text)))
            return;
        struct span digits = pattern_group(found, is_old ? 1 : 3);
        bool is_switch = span_is_empty(pattern_group(found, 2 + is_old));
        struct span name = pattern_group(found, (is_switch ? 1 : 2) + is_old);
        /* The old form has a host's system GUID. The path has its port's, unless both are hosts. */
        uint64_t guid = event->guid[end];
        if ((is_switch || !is_old) && span_to_hex(digits, &guid) && !has_ends)
            set_end(event, event->guid[0] != 0, digits, pattern_group(found, 4));
        observations_learn_name(section->observations, guid, section_text(section, name),
                                is_switch);
        text.start = pattern_group(found, 0).end;
    }
}

/* From that group of a match, if there is one, and from the next, which has the part's number. */
static void set_part(struct event *event, const struct pattern *found, unsigned group)
{
    static const char *const names[PART_OTHER] = {
        [PART_POWER_SUPPLY] = "PS", [PART_FAN] = "FAN", [PART_MANAGEMENT] = "MGMT"};
    if (!found)
        return;
    event->part = PART_POWER_SUPPLY;
    while (event->part < PART_OTHER &&
           !span_equals_nocase(pattern_group(found, group), names[event->part]))
        event->part++;
    event->part_number = port_number_in(pattern_group(found, group + 1));
}

static void read_name_and_label(struct section *section, struct event *event,
                                const struct ufm_record *record)
{
    struct pattern *found = event->type == 702 ? match(unhealthy_port, record->description) : NULL;
    struct pattern *module = found ? NULL : match(module_path, record->path);
    if (!found && !(found = module) && !(found = match(object_path, record->path)))
        return;
    event->name = section_text(section, pattern_group(found, 1));
    set_part(event, module, 2);
    if (!module && !span_is_empty(pattern_group(found, 2)))
        event->label = section_text(section, pattern_group(found, 2));
}

static void read_object(struct section *section, struct event *event,
                        const struct ufm_record *record)
{
    read_name_and_label(section, event, record);
    bool is_gid = event->type == 64 || event->type == 65;
    struct pattern *found = is_gid ? match(gid, record->description) : NULL;
    if (!found)
        found = match(one_port, record->object);
    if (!found && event->type == 336)
        found = match(one_port, record->description);
    if (found) {
        set_end(event, 0, pattern_group(found, 1), pattern_group(found, 2));
        return;
    }
    /* The text about an unhealthy port can name another node than the path does. */
    bool path_has_name = event->name && span_find(record->path, event->name);
    if (path_has_name || !event->name)
        found = match(any_guid, record->object);
    if (!found && (event->kind != EVENT_OTHER || event->severity == EVENT_CRITICAL) && !event->name)
        found = match(any_guid, record->description);
    if (found) {
        set_end(event, 0, pattern_group(found, 1), span_of(""));
        event->guid_is_of_system =
            span_find(record->path, "Computer:") || event->type == 331 || event->type == 332;
        if (event->name && !event->guid_is_of_system)
            observations_learn_name(section->observations, event->guid[0], event->name, true);
    } else if ((event->type == 141 || event->type == 144) &&
               (found = match(lid_and_port, record->description))) {
        struct span lid = pattern_group(found, 1);
        take_lid(&lid, &event->lid);
        set_end(event, 0, span_of(""), pattern_group(found, 2));
    }
}

static enum event_kind kind_of(const struct ufm_type *type, struct span description)
{
    if (!type)
        return EVENT_OTHER;
    /* Older policies have 510 and 512 the other way round. */
    if (type->number == 510 || type->number == 512)
        return span_find(description, "ailover") ? EVENT_SM_FAILOVER : EVENT_SM_UP;
    if (type->number == 336 && !span_find(description, "isable"))
        return EVENT_SYMPTOM;
    if (type->number == 352 && !span_find(description, type->phrase))
        return EVENT_OTHER;
    return type->kind;
}

void ufm_record_add(struct section *section, struct event event, const struct ufm_record *record)
{
    const struct ufm_type *type = event.type ? ufm_type_by_number(event.type)
                                             : ufm_type_by_words(record->name, record->description);
    enum event_severity severity = EVENT_INFO;
    event_severity_from_name(record->severity, &severity);
    event.severity = (uint8_t)severity;
    event.type = type && !event.type ? type->number : event.type;
    event.kind = (uint8_t)kind_of(type, record->description);
    event.text =
        section_text(section, span_trim(span_is_empty(record->description) ? record->name
                                                                           : record->description));
    /* Who logged in to UFM is no evidence. */
    if ((*event.text | 0x20) == 'u' && match("(?i)^user " OF_A_LOGIN, record->description))
        event.text = "User logged in or out";
    if (event.kind == EVENT_LINK_DOWN || event.kind == EVENT_LINK_UP)
        read_link(section, &event, record);
    if (!event.guid[0])
        read_object(section, &event, record);
    if (type && type->meaning >= MEANS_PART_FAILED && type->meaning <= MEANS_POWER) {
        set_part(&event, match(module_in_text, record->description), 1);
        if (match(healthy_status, record->description))
            event.meaning = MEANS_PART_IS_BACK;
    }
    if ((event.type == 338 || event.type == 395) && span_find(record->description, "upgrade"))
        event.meaning = MEANS_UPGRADE;
    /* An alarm is a standing condition, and its time may be of the first or of the last event. */
    if (event.is_alarm && event.kind != EVENT_OTHER)
        event.kind = EVENT_SYMPTOM;
    section_add_event(section, &event);
}
