/* The incidents. Each is one line until it is opened, and the worst is open. */
#include "src/analysis/finding.h"
#include "src/report/html/sections.h"

enum { INCIDENTS_SHOWN = 300 };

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

static void add_entries(xmlNode *parent, struct view *view, const struct incident *incident,
                        const struct incident_view *shown)
{
    static const char *const headings[] = {"Finding", "Where", "What", "Evidence", NULL};
    xmlNode *table = shown->entries.count ? add_table(parent, headings) : NULL;
    ARRAY_EACH (const struct entry, entry, shown->entries) {
        xmlNode *row = element(table, "tr", NULL, NULL);
        element(row, "td", NULL, entry->tag);
        element(element(row, "td", NULL, entry->subject), "div", "code quiet", entry->guids);
        element(row, "td", NULL, entry->detail);
        xmlNode *cell = element(row, "td", "code quiet", NULL);
        if (index_map_get(&view->quoted, (uintptr_t)entry->finding) == NONE)
            add_words(cell, entry->evidence);
        else
            set(element(cell, "a", NULL, entry->evidence), "href", "#" PROOF_ID, incident->rank + 1,
                entry->finding - incident->result->findings.items);
        seal(row);
    }
}

static void add_incident(xmlNode *parent, struct view *view, const struct incident *incident)
{
    struct incident_view shown = view_incident(view, incident);
    xmlNode *details = element(parent, "details", "incident", NULL);
    set(details, "id", "incident-%u", incident->rank + 1);
    if (!incident->rank && incident->next_step)
        set(details, "open", "open");
    xmlNode *summary = element(details, "summary", NULL, NULL);
    add_badge(summary, view_level(incident));
    add_words(summary, incident->title);
    if (!incident->result->options.history)
        add_choice(summary, has_map(incident->result) ? "Map" : "Findings",
                   has_map(incident->result) ? "map" : "findings", incident->rank + 1);
    xmlNode *advice = incident->next_step ? element(details, "dl", NULL, NULL) : NULL;
    if (advice)
        add_term(advice, "next", "next", incident->next_step);
    if (advice && incident->caution)
        add_term(advice, "caution", NULL, incident->caution);
    add_entries(details, view, incident, &shown);
    xmlNode *facts = element(details, "dl", NULL, NULL);
    ARRAY_EACH (const struct fact, fact, shown.facts) {
        add_term(facts, fact->label, NULL, fact->text);
        if (fact->text != shown.hosts || !shown.folded_hosts)
            continue;
        xmlNode *fold = element(facts->last, "details", NULL, NULL);
        element(fold, "summary", "quiet", "Their names");
        element(fold, "span", "code hostlist", shown.folded_hosts);
    }
    text_array commands = view_commands(view, incident);
    for (uint32_t i = 0; i < commands.count; i++)
        add_term(facts, i ? "" : "run", "code", commands.items[i]);
    free(commands.items);
    add_lanes(details, view, incident);
    incident_view_release(&shown);
}

void add_incidents(xmlNode *content, struct view *view, const shown_incidents *incidents)
{
    if (incidents->count)
        add_section(content, "incidents", "Incidents");
    POINTER_EACH (const struct incident, incident, *incidents)
        add_incident(content, view, incident);
    uint32_t rest = view->assessment->incidents.count - incidents->count;
    if (rest)
        element(content, "p", "quiet",
                arena_format(&view->arena,
                             "This page leaves out %s of the same kinds. The CSV report has all.",
                             counted(&view->arena, rest, "more incident")));
}
