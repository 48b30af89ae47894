#include "parsers/host/port_view.h"

/* sosreport, sysinfo-snapshot and ibtriage-collect name their folders after the host. */
static const char collected[] =
    ".*(?:^|[/!])(?:sosreport|sysinfo-snapshot-v[\\d.]+|ibtriage(?=-[^/]*-\\d{8}T))-([\\w.-]+?)"
    "(?:(?:-\\d{6,})?-\\d{4}-\\d\\d-\\d\\d-\\w+|[.-]\\d{8}[-T\\d]*Z?)?(?:\\.t[\\w.]+)?(?:[/!]|$)";
static const char rate_words[] = "^(\\d+(?:\\.\\d+)?)(?: Gb/sec \\((\\d+)X ?(\\w*)\\))?";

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

struct reading reading_of_device(struct section *section, const char *device, uint8_t number,
                                 enum reading_kind kind)
{
    return (struct reading){.name = section_host(section),
                            .device = device,
                            .number = number,
                            .kind = (uint8_t)kind,
                            .line = section->line.number};
}

static void note(struct port_view *view, struct section *section, enum reading_kind kind,
                 struct reading_value value)
{
    unsigned slot = 0;
    while (slot < view->fact_count && view->facts[slot].kind != kind)
        slot++;
    if (!view->device || slot == PORT_VIEW_FACTS_MAX)
        return;
    view->facts[slot] = reading_of_device(section, view->device, view->number, kind);
    view->facts[slot].value = value;
    view->fact_count = MAX(view->fact_count, slot + 1);
}

void port_view_note(struct port_view *view, struct section *section, enum reading_kind kind,
                    uint64_t value)
{
    if (value || (reading_info(kind)->type != VALUE_CHOICE && kind != READING_DEVICE_ID))
        note(view, section, kind, (struct reading_value){.number = value});
}

void port_view_note_text(struct port_view *view, struct section *section, enum reading_kind kind,
                         const char *text)
{
    if (text && *text)
        note(view, section, kind, (struct reading_value){.text = text});
}

void port_view_note_link_layer(struct port_view *view, struct section *section, struct span name)
{
    name = span_trim(name);
    if (span_equals_nocase(name, "Ethernet"))
        port_view_note(view, section, READING_LINK_LAYER, LINK_LAYER_ETHERNET);
    else if (span_equals_nocase(name, "InfiniBand") || span_equals(name, "IB"))
        port_view_note(view, section, READING_LINK_LAYER, LINK_LAYER_INFINIBAND);
}

void port_view_note_rate(struct port_view *view, struct section *section, struct span text)
{
    struct pattern *found = pattern_find(rate_words, span_trim(text));
    double gigabits;
    uint64_t width;
    if (!found || !span_to_real(pattern_group(found, 1), &gigabits) || gigabits > UINT16_MAX)
        return;
    struct span speed = pattern_group(found, 3);
    bool has_width = span_to_decimal(pattern_group(found, 2), LANES_MAX, &width);
    port_view_note(view, section, READING_OWN_MEGABITS, (uint64_t)(gigabits * 1000));
    if (!has_width)
        return;
    port_view_note(view, section, READING_OWN_WIDTH, width);
    port_view_note(view, section, READING_OWN_SPEED,
                   span_is_empty(speed) ? SPEED_SDR : speed_from_name(speed));
}

void port_view_note_code(struct port_view *view, struct section *section, enum reading_kind kind,
                         struct span text)
{
    uint64_t code;
    if (span_take_decimal(&text, UINT8_MAX, &code) && reading_choice_name(kind, code))
        port_view_note(view, section, kind, code);
}

void port_view_note_lid(struct port_view *view, struct section *section, enum reading_kind kind,
                        struct span text)
{
    uint64_t lid;
    text = span_trim(text);
    if (span_starts_with(text, "0x") ? span_to_hex(text, &lid) && lid <= UINT16_MAX
                                     : span_to_decimal(text, UINT16_MAX, &lid))
        port_view_note(view, section, kind, lid);
}

uint64_t device_id_from_type(struct span type)
{
    uint64_t id = 0;
    span_take(&type, "MT");
    return span_to_decimal(type, UINT16_MAX, &id) ? id : 0;
}

bool guid_from_groups(struct span text, uint64_t *guid)
{
    unsigned groups = 0;
    uint64_t group;
    for (*guid = 0; !span_is_empty(text); groups++) {
        if (!span_to_hex(span_take_field(&text, ':'), &group) || group > UINT16_MAX) {
            *guid = 0;
            return false;
        }
        *guid = *guid << 16 | group;
    }
    *guid = groups == 4 || groups == 8 ? *guid : 0;
    return groups == 4 || groups == 8;
}

/* An XDR adapter is also a second device, "smi0", whose ports are the planes of its one port. */
static bool is_plane(const struct port_view *view)
{
    struct span name = span_of(view->device ? view->device : "");
    return span_take(&name, "smi") && is_digit(span_peek(name));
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
static void note_plane(const struct port_view *view, struct section *section)
{
    bool is_ethernet = false;
    uint32_t line = 0;
    for (const struct reading *fact = view->facts; fact < view->facts + view->fact_count; fact++) {
        is_ethernet |=
            fact->kind == READING_LINK_LAYER && fact->value.number == LINK_LAYER_ETHERNET;
        if (fact->kind == READING_OWN_LOGICAL && fact->value.number == LOGICAL_DOWN)
            line = fact->line;
    }
    if (!line || is_ethernet || !port_was_up(section->scan, view->guid))
        return;
    capture_limit(section->capture,
                  "%s:%u: plane %u of an XDR port seems to be down; only a scan can confirm that",
                  section_path(section), line, view->number);
}

void port_view_flush(struct port_view *view, struct section *section)
{
    if (is_plane(view)) {
        note_plane(view, section);
        view->fact_count = 0;
    }
    for (unsigned i = 0; i < view->fact_count; i++) {
        view->facts[i].guid = view->guid;
        view->facts[i].is_of_node_guid = view->has_node_guid;
        section_add_reading(section, view->facts[i]);
    }
    *view = (struct port_view){0};
}
