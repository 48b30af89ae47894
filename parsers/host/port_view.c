#include "parsers/host/host.h"

/* sosreport, sysinfo-snapshot and ibtriage-collect name their folders after the host. */
static const char collected[] =
    ".*(?:^|[/!])(?:sosreport|sysinfo-snapshot-v[\\d.]+|ibtriage(?=-[^/]*-\\d{8}T))-([\\w.-]+?)"
    "(?:(?:-\\d{6,})?-\\d{4}-\\d\\d-\\d\\d-\\w+|[.-]\\d{8}[-T\\d]*Z?)?(?:\\.t[\\w.]+)?(?:[/!]|$)";
static const char rate_words[] = "^(\\d+(?:\\.\\d+)?)(?: Gb/sec \\((\\d+)X ?(\\w*)\\))?";
static const char of_infiniband[] = "^ib(?:\\d|[opsP]\\d)";
static const char of_ethernet[] = "^(?:eth\\d|en[opsP]\\d|enx|em\\d|p\\d+p\\d|roce[opsP]\\d)";

const char *section_host(struct section *section)
{
    const char *places[] = {section_path(section), section->capture->name};
    for (size_t i = 0; !section->path_host && i < COUNT_OF(places); i++) {
        struct pattern *found = pattern_find(collected, span_of(places[i]));
        section->path_host = found ? section_text(section, pattern_group(found, 1)) : NULL;
    }
    section->path_host = section->path_host ? section->path_host : "";
    const char *host = section->prompt_host ? section->prompt_host : section->path_host;
    return *host && !span_starts_with(span_of(host), "localhost") ? host : NULL;
}

void section_add_remark(struct section *section, const char *host, const char *format, ...)
{
    struct reading remark = {.name = host, .kind = READING_REMARK};
    va_list arguments;
    va_start(arguments, format);
    remark.value.text = arena_vformat(&section->capture->arena, format, arguments);
    va_end(arguments);
    section_add_reading(section, remark);
}

unsigned interface_link_layer(struct span name)
{
    if (pattern_find(of_infiniband, name))
        return LINK_LAYER_INFINIBAND;
    return pattern_find(of_ethernet, name) ? LINK_LAYER_ETHERNET : LINK_LAYER_UNKNOWN;
}

bool guid_from_groups(struct span text, uint64_t *guid)
{
    unsigned groups = 0;
    uint64_t value = *guid = 0;
    for (uint64_t group; !span_is_empty(text); groups++) {
        if (!span_to_hex(span_take_field(&text, ':'), &group) || group > UINT16_MAX)
            return false;
        value = value << 16 | group;
    }
    *guid = groups == 4 || groups == 8 ? value : 0;
    return groups == 4 || groups == 8;
}

enum reading_kind port_key_kind(enum port_source source, struct span key)
{
    enum { KEY_SIZE = 36 };
    static const struct {
        enum reading_kind kind;
        char keys[PORT_SOURCE_COUNT][KEY_SIZE]; /* padded with zeros, which spares strlen */
    } facts[] = {
        {READING_OWN_LOGICAL, {"state", "state", "State", "state"}},
        {READING_OWN_STATE, {"phys_state", "phys state", "Physical state", "phys_state"}},
        {READING_OWN_LID, {"lid", "base lid", "Base lid", "port_lid"}},
        {READING_MANAGER_LID, {"sm_lid", "sm lid", "SM lid", "sm_lid"}},
        {READING_LINK_LAYER, {"link_layer", "link_layer", "Link layer", "link_layer"}},
        {READING_OWN_MEGABITS, {"rate", "rate", "Rate"}},
        {READING_PORT_EXISTS, {"gids/0", "default gid", "Port GUID"}},
        {READING_FIRMWARE, {"fw_ver", "", "Firmware version"}},
        {READING_DEVICE_ID, {"hca_type", "", "CA type"}},
        {READING_BOARD, {[IN_SYSFS] = "board_id"}},
        {READING_EFFECTIVE_MEGABITS, {[IN_IBSTAT] = "Effective speed"}},
        {READING_PCI_ADDRESS, {[IN_SYSFS] = "device/uevent"}},
        {READING_ACK_TIMEOUTS, {[IN_SYSFS] = "hw_counters/local_ack_timeout_err"}},
    };
    size_t length = span_length(key);
    for (size_t i = 0; length && length < KEY_SIZE && i < COUNT_OF(facts); i++) {
        const char *known = facts[i].keys[source];
        if (*known == *key.start && !known[length] && memcmp(known, key.start, length) == 0)
            return facts[i].kind;
    }
    return READING_KIND_COUNT;
}

void port_view_open(struct port_view *view, struct section *section, const char *device,
                    uint8_t number)
{
    port_view_flush(view);
    view->section = section;
    view->subject =
        (struct reading){.name = section_host(section), .device = device, .number = number};
}

static void note(struct port_view *view, enum reading_kind kind, struct reading_value value)
{
    unsigned slot = 0;
    while (slot < view->fact_count && view->facts[slot].kind != kind)
        slot++;
    if (!view->subject.device || slot == PORT_VIEW_FACTS_MAX)
        return;
    view->facts[slot] = (struct port_fact){value, view->section->line.number, kind};
    view->fact_count = MAX(view->fact_count, slot + 1);
}

void port_view_note(struct port_view *view, enum reading_kind kind, uint64_t value)
{
    view->subject.kind = (uint8_t)kind;
    if (kind < COUNTER_COUNT)
        section_add_counter(view->section, view->subject, value);
    else if (value || reading_info(kind)->type != VALUE_CHOICE)
        note(view, kind, (struct reading_value){.number = value});
}

/* "200 Gb/sec (4X HDR)", or just "200". */
static void read_rate(struct port_view *view, struct span text)
{
    struct pattern *found = pattern_find(rate_words, text);
    double gigabits;
    uint64_t width;
    if (!found || !span_to_real(pattern_group(found, 1), &gigabits) || gigabits > UINT16_MAX)
        return;
    struct span speed = pattern_group(found, 3);
    port_view_note(view, READING_OWN_MEGABITS, (uint64_t)(gigabits * 1000));
    if (!span_to_decimal(pattern_group(found, 2), LANES_MAX, &width))
        return;
    port_view_note(view, READING_OWN_WIDTH, width);
    port_view_note(view, READING_OWN_SPEED,
                   span_is_empty(speed) ? SPEED_SDR : speed_from_name(speed));
}

/* The value of a choice; 0 for any other text. A state is a name, or its number in PortInfo, as in
 * "4: ACTIVE". */
static uint64_t read_choice(enum reading_kind kind, struct span text)
{
    uint64_t code;
    if (kind == READING_LINK_LAYER && span_equals_nocase(text, "Ethernet"))
        return LINK_LAYER_ETHERNET;
    if (kind == READING_LINK_LAYER)
        return span_equals_nocase(text, "InfiniBand") || span_equals(text, "IB")
                   ? LINK_LAYER_INFINIBAND
                   : 0;
    if (span_take_decimal(&text, UINT8_MAX, &code))
        return reading_choice_name(kind, code) ? code : 0;
    return kind == READING_OWN_STATE ? (unsigned)physical_state_from_name(text)
                                     : logical_state_from_name(text);
}

bool port_view_read(struct port_view *view, enum reading_kind kind, struct span text)
{
    /* A number that the file ends in may be cut, and would pass for a smaller one. */
    bool may_be_cut = view->subject.device && view->section->line.is_unterminated &&
                      text.end == view->section->line.text.end;
    uint64_t number;
    switch (kind) {
    case READING_OWN_LOGICAL:
    case READING_OWN_STATE:
    case READING_LINK_LAYER:
        port_view_note(view, kind, read_choice(kind, text));
        return true;
    case READING_OWN_MEGABITS:
        if (!may_be_cut || span_ends_with(text, ")"))
            read_rate(view, text);
        return true;
    case READING_OWN_LID:
    case READING_MANAGER_LID:
    case READING_EFFECTIVE_MEGABITS:
        /* People add remarks behind it. */
        if (!take_number(&text, UINT16_MAX, &number) ||
            !(span_is_empty(text) || is_blank(*text.start)))
            return false;
        if (!may_be_cut)
            port_view_note(view, kind, kind == READING_EFFECTIVE_MEGABITS ? number * 1000 : number);
        return true;
    case READING_DEVICE_ID:
        span_take(&text, "MT");
        if (span_to_decimal(text, UINT16_MAX, &number) && number)
            port_view_note(view, kind, number);
        return true;
    case READING_FIRMWARE:
    case READING_BOARD:
    case READING_PCI_ADDRESS:
        if (view->subject.device && !span_is_empty(text))
            note(view, kind, (struct reading_value){.text = section_text(view->section, text)});
        return true;
    default:
        return false;
    }
}

/* The commands list a host's devices by name, so the port itself came shortly before. */
static bool port_was_up(const struct scan *scan, uint64_t guid)
{
    enum { READINGS_SEARCHED = 32 * PORT_VIEW_FACTS_MAX };
    for (uint32_t back = 1; guid && back <= MIN(scan->readings.count, (uint32_t)READINGS_SEARCHED);
         back++) {
        const struct reading *reading = &scan->readings.items[scan->readings.count - back];
        if (reading->guid == guid && reading->kind == READING_OWN_LOGICAL)
            return reading->value.number != LOGICAL_DOWN;
    }
    return false;
}

/* That such a port shows its plane's state is unconfirmed, so it makes no finding. */
static void note_plane(const struct port_view *view)
{
    struct section *section = view->section;
    bool is_ethernet = false;
    uint32_t line = 0;
    for (const struct port_fact *fact = view->facts; fact < view->facts + view->fact_count;
         fact++) {
        is_ethernet |=
            fact->kind == READING_LINK_LAYER && fact->value.number == LINK_LAYER_ETHERNET;
        if (fact->kind == READING_OWN_LOGICAL && fact->value.number == LOGICAL_DOWN)
            line = fact->line;
    }
    if (!line || is_ethernet || !port_was_up(section->scan, view->subject.guid))
        return;
    capture_limit(section->capture,
                  "%s:%u: plane %u of an XDR port seems to be down; only a scan can confirm that",
                  section_path(section), line, view->subject.number);
}

void port_view_flush(struct port_view *view)
{
    struct reading reading = view->subject;
    /* An XDR adapter is also a device "smi0", whose ports are the planes of its one port. */
    bool is_plane =
        reading.device && !strncmp(reading.device, "smi", 3) && is_digit(reading.device[3]);
    if (is_plane)
        note_plane(view);
    for (unsigned i = 0; !is_plane && i < view->fact_count; i++) {
        reading.value = view->facts[i].value;
        reading.line = view->facts[i].line;
        reading.kind = (uint8_t)view->facts[i].kind;
        section_add_reading(view->section, reading);
    }
    view->subject = (struct reading){0};
    view->fact_count = 0;
}

void port_view_finish(struct section *section)
{
    port_view_flush(section->state);
}
