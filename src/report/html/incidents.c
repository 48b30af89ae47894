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

static void add_entries(struct strbuf *html, struct view *view, const struct incident_view *shown,
                        uint32_t number)
{
    BEGIN_TABLE(html, "Finding", "Where", "What", "Evidence");
    ARRAY_EACH (const struct entry, entry, shown->entries) {
        markup(html, "<tr><td>%s</td><td>%s<div class='code quiet'>%s</div></td><td>%s</td>",
               entry->tag, entry->subject, entry->guids, entry->detail);
        if (index_map_get(&view->quoted, (uintptr_t)entry->finding) == NONE)
            markup(html, "<td class='code quiet'>%s</td></tr>", entry->evidence);
        else
            markup(html, "<td class='code quiet'><a href='#" PROOF_ID "'>%s</a></td></tr>", number,
                   (unsigned)(entry->finding - view->result->findings.items), entry->evidence);
    }
    markup(html, TABLE_END);
}

static void add_incident(struct strbuf *html, struct view *view, const struct incident *incident)
{
    struct incident_view shown = view_incident(view, incident);
    bool has_map = result_has_both_scans(incident->result);
    markup(html, "<details class='incident' id='incident-%u'%s><summary>", incident->rank + 1,
           !incident->rank && incident->next_step ? " open" : "");
    add_badge(html, view_level(incident), incident->title);
    if (!incident->result->options.history)
        add_choice(html, has_map ? "Map" : "Findings", has_map ? "map" : "findings",
                   incident->rank + 1);
    markup(html, "</summary>");
    if (incident->next_step) {
        markup(html, "<dl><dt>next</dt><dd class='next'>%s</dd>", incident->next_step);
        markup(html, incident->caution ? "<dt>caution</dt><dd>%s</dd></dl>" : "</dl>",
               incident->caution);
    }
    if (shown.entries.count)
        add_entries(html, view, &shown, incident->rank + 1);
    markup(html, "<dl>");
    ARRAY_EACH (const struct fact, fact, shown.facts) {
        markup(html, "<dt>%s</dt><dd>%s", fact->label, fact->text);
        if (fact->text == shown.hosts && shown.folded_hosts)
            markup(html,
                   "<details><summary class='quiet'>Their names</summary>"
                   "<span class='code hostlist'>%s</span></details>",
                   shown.folded_hosts);
        markup(html, "</dd>");
    }
    for (uint32_t i = 0; i < shown.commands.count; i++)
        markup(html, "<dt>%s</dt><dd class='code'>%s</dd>", i ? "" : "run",
               shown.commands.items[i]);
    markup(html, "</dl>");
    add_lanes(html, view, incident);
    markup(html, "</details>");
}

void add_incidents(struct strbuf *html, struct view *view, shown_incidents incidents)
{
    uint32_t rest = view->assessment->incidents.count - incidents.count;
    if (incidents.count)
        markup(html, "<h2 id='incidents'>Incidents</h2>");
    POINTER_EACH (const struct incident, incident, incidents)
        add_incident(html, view, incident);
    if (rest)
        markup(html,
               "<p class='quiet'>This page leaves out %s of the same kinds. The CSV report has "
               "all.</p>",
               counted(&view->arena, rest, "more incident"));
}
