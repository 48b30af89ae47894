#include "parsers/host/port_view.h"

struct reading reading_of_device(const struct section *section, const char *device, uint8_t number,
                                 enum reading_kind kind)
{
    return (struct reading){.name = section->prompt_host,
                            .device = device,
                            .number = number,
                            .kind = (uint8_t)kind,
                            .line = section->line.number};
}

static void note(struct port_view *view, const struct section *section, enum reading_kind kind,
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

void port_view_note(struct port_view *view, const struct section *section, enum reading_kind kind,
                    uint64_t value)
{
    if (value || reading_info(kind)->type != VALUE_CHOICE)
        note(view, section, kind, (struct reading_value){.number = value});
}

void port_view_note_text(struct port_view *view, const struct section *section,
                         enum reading_kind kind, const char *text)
{
    if (text && *text)
        note(view, section, kind, (struct reading_value){.text = text});
}

void port_view_note_link_layer(struct port_view *view, const struct section *section,
                               struct span name)
{
    name = span_trim(name);
    if (span_equals_nocase(name, "Ethernet"))
        port_view_note(view, section, READING_LINK_LAYER, LINK_LAYER_ETHERNET);
    else if (span_equals_nocase(name, "InfiniBand") || span_equals(name, "IB"))
        port_view_note(view, section, READING_LINK_LAYER, LINK_LAYER_INFINIBAND);
}

void port_view_flush(struct port_view *view, struct section *section)
{
    for (unsigned i = 0; i < view->fact_count; i++) {
        view->facts[i].guid = view->guid;
        section_add_reading(section, view->facts[i]);
    }
    *view = (struct port_view){0};
}
