/* The incidents. Each is one line until it is opened, and the worst is open. */
#include "src/report/html/html.h"

enum { INCIDENTS_SHOWN = 300 };

shown_incidents choose_incidents(struct view *view)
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
            *ARENA_PUSH(&view->arena, shown) = incident;
    }
    return shown;
}

static void add_entries(xmlNode *parent, struct view *view, const struct incident_view *shown,
                        uint32_t number)
{
    xmlNode *table = ADD_TABLE(parent, "Finding", "Where", "What", "Evidence");
    ARRAY_EACH (const struct entry, entry, shown->entries) {
        xmlNode *row = add_row(table, CELLS(entry->tag, entry->subject));
        ADD(row->last, "div", "code quiet", entry->guids);
        ADD(row, "td", NULL, entry->detail);
        xmlNode *cell = ADD(row, "td", "code quiet", NULL);
        if (index_map_has(&view->quoted, (uintptr_t)entry->finding))
            cell = ADD(cell, "a", NULL, NULL, "href",
                       VALUE("#" PROOF_ID, number,
                             (unsigned)(entry->finding - view->result->findings.items)));
        add_words(cell, entry->evidence);
        seal(row);
    }
}

static void add_incident(xmlNode *parent, struct view *view, const struct incident *incident)
{
    struct incident_view shown = view_incident(view, incident);
    bool has_map = result_has_both_scans(incident->result);
    xmlNode *details =
        ADD(parent, "details", "incident", NULL, "id", VALUE("incident-%u", incident->rank + 1),
            "open", !incident->rank && incident->next_step ? "" : NULL);
    xmlNode *summary = ADD(details, "summary", NULL, NULL);
    add_badge(summary, view_level(incident), incident->title);
    if (!incident->result->options.history)
        add_choice(summary, has_map ? "Map" : "Findings", has_map ? "map" : "findings",
                   incident->rank + 1);
    if (incident->next_step) {
        xmlNode *advice = ADD(details, "dl", NULL, NULL);
        add_term(advice, "next", "next", incident->next_step);
        if (incident->caution)
            add_term(advice, "caution", NULL, incident->caution);
    }
    if (shown.entries.count)
        add_entries(details, view, &shown, incident->rank + 1);
    xmlNode *list = ADD(details, "dl", NULL, NULL);
    ARRAY_EACH (const struct fact, fact, shown.facts) {
        xmlNode *text = add_term(list, fact->label, NULL, fact->text);
        if (fact->text == shown.hosts && shown.folded_hosts) {
            xmlNode *fold = ADD(text, "details", NULL, NULL);
            ADD(fold, "summary", "quiet", "Their names");
            ADD(fold, "span", "code hostlist", shown.folded_hosts);
        }
    }
    for (uint32_t i = 0; i < shown.commands.count; i++)
        add_term(list, i ? "" : "run", "code", shown.commands.items[i]);
    add_lanes(details, view, incident);
}

void add_incidents(xmlNode *parent, struct view *view, shown_incidents incidents)
{
    uint32_t rest = view->assessment->incidents.count - incidents.count;
    if (incidents.count)
        add_section(parent, "incidents", "Incidents");
    POINTER_EACH (const struct incident, incident, incidents)
        add_incident(parent, view, incident);
    if (rest)
        add_aside(parent, "This page leaves out %s of the same kinds. The CSV report has all.",
                  counted(&view->arena, rest, "more incident"));
}
