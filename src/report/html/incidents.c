/* The incidents: first a line for each, then each in full. */
#include "src/analysis/finding.h"
#include "src/report/html/sections.h"

enum { INCIDENTS_OPEN = 3, INCIDENTS_SHOWN = 300 };

shown_incidents choose_incidents(const struct view *view)
{
    shown_incidents shown = {0};
    bool has_class[CLASS_COUNT] = {false};
    POINTER_EACH (struct incident, incident, view->assessment->incidents) {
        /* No kind of fault is cut, however many others rank above it. */
        bool is_first_of_kind = false;
        for (enum finding_class class = 0; class < CLASS_COUNT; class ++) {
            is_first_of_kind |= incident->tally[class] && !has_class[class];
            has_class[class] |= incident->tally[class] > 0;
        }
        if (view->verbose || shown.count < INCIDENTS_SHOWN || is_first_of_kind)
            *ARRAY_PUSH(shown) = incident;
    }
    return shown;
}

static xmlNode *add_choice(xmlNode *parent, const struct incident *incident, const char *text)
{
    xmlNode *button = add_button(parent, "choose", text);
    set(button, "data-incident", "%u", incident->rank);
    set(button, "aria-pressed", "false");
    return button;
}

void add_incident_list(xmlNode *content, struct view *view, const shown_incidents *incidents)
{
    if (!incidents->count)
        return;
    xmlNode *list = element(content, "ol", "overview", NULL);
    POINTER_EACH (const struct incident, incident, *incidents) {
        xmlNode *line = element(list, "li", NULL, NULL);
        add_badge(line, view_level(incident));
        set(element(line, "a", NULL, incident->title), "href", "#incident-%u", incident->rank + 1);
        if (has_map(incident->result))
            set(add_choice(line, incident, "Map"), "aria-label", "Show on the map: %s",
                incident->title);
    }
    uint32_t rest = view->assessment->incidents.count - incidents->count;
    if (rest)
        element(content, "p", "quiet",
                arena_format(&view->arena,
                             "This page leaves out %s of the same kinds; --verbose shows all.",
                             counted(&view->arena, rest, "more incident")));
}

static void add_incident(xmlNode *parent, struct view *view, const struct incident *incident)
{
    static const char *const headings[] = {"Finding", "Where", "What", "Evidence", NULL};
    struct incident_view shown = view_incident(view, incident);
    xmlNode *details = element(parent, "details", "incident", NULL);
    set(details, "id", "incident-%u", incident->rank + 1);
    if (incident->rank < INCIDENTS_OPEN && incident->severity > SEVERITY_INFO &&
        !incident->is_waived)
        set(details, "open", "open");
    xmlNode *summary = element(details, "summary", NULL, NULL);
    add_badge(summary, view_level(incident));
    add_words(summary, incident->title);
    xmlNode *table = shown.entries.count ? add_table(details, headings) : NULL;
    ARRAY_EACH (const struct entry, entry, shown.entries) {
        xmlNode *row = element(table, "tr", NULL, NULL);
        element(row, "td", NULL, entry->tag);
        element(element(row, "td", NULL, entry->subject), "div", "code quiet", entry->guids);
        element(row, "td", NULL, entry->detail);
        element(row, "td", "code quiet", entry->evidence);
    }
    xmlNode *facts = element(details, "dl", NULL, NULL);
    ARRAY_EACH (const struct fact, fact, shown.facts)
        add_fact(facts, fact->label, NULL, fact->text);
    if (incident->next_step)
        add_fact(facts, "next", "next", incident->next_step);
    if (incident->command)
        add_fact(facts, "run", "code", view_command(view, incident));
    add_lanes(details, view, incident);
    if (has_map(incident->result) && !incident->result->options.history)
        add_choice(details, incident, "Show on the map");
    incident_view_release(&shown);
}

/* A switch's port that the findings name with its label; else one whose `port` is NONE. */
static struct port_ref find_labelled_port(const struct incident *incident)
{
    const struct result *result = incident->result;
    POINTER_EACH (const struct finding, finding, incident->findings) {
        for (unsigned i = 0; i < finding->port_count; i++) {
            struct port_ref ref = finding->ports[i];
            if (!node_is_switch(result_node(result, ref)))
                ref.port = result_port(result, ref)->peer;
            if (ref.port != NONE && node_is_switch(result_node(result, ref)) &&
                result_port_label(result, ref) && result_port_number(result, ref))
                return ref;
        }
    }
    return (struct port_ref){AFTER, NONE};
}

static void explain_labels(xmlNode *content, struct view *view, const shown_incidents *incidents)
{
    POINTER_EACH (const struct incident, incident, *incidents) {
        struct port_ref ref = find_labelled_port(incident);
        if (ref.port == NONE)
            continue;
        const char *label = result_port_label(incident->result, ref);
        unsigned number = result_port_number(incident->result, ref);
        const char *slash = strchr(label, '/');
        element(
            content, "p", "quiet labels",
            arena_format(&view->arena,
                         "In \"port %u (%s)\", %u is the number that the InfiniBand tools use. "
                         "%s is the port's label on the switch's front panel%s. An adapter's "
                         "label that starts like B92D0F0 gives its PCI bus, device and function.",
                         number, label, number, label,
                         slash && slash != strrchr(label, '/')
                             ? ": the chip, the cage, and the port within that cage"
                             : ""));
        return;
    }
}

void add_incidents(xmlNode *content, struct view *view, const shown_incidents *incidents)
{
    if (incidents->count)
        element(content, "h2", NULL, "Incidents");
    explain_labels(content, view, incidents);
    POINTER_EACH (const struct incident, incident, *incidents)
        add_incident(content, view, incident);
}
