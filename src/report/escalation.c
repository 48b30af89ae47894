#include "src/report/escalation.h"

#include "src/analysis/finding.h"
#include "src/wording/phrases.h"

enum { WORK_ITEMS_MAX = 200, FINDINGS_OF_INCIDENT_MAX = 200, FINDINGS_MAX = 1500 };

static const char *task_for(struct view *view, const struct finding *finding)
{
    const struct incident *incident = &view->result->incidents.items[finding->incident];
    /* The cables of a dead switch or host are not the problem. */
    if (incident->cause <= CAUSE_HOST_OFF || finding->waiver ||
        finding->severity < SEVERITY_WARNING || class_info(finding->class)->subject != SUBJECT_LINK)
        return NULL;
    const char *detail = finding_detail(view->result, &view->arena, finding);
    if (finding->class == CLASS_LINK_MOVED)
        return arena_format(&view->arena, "Put back, unless planned: %s", detail);
    if (finding->is_guess || finding->class == CLASS_LINK_UNPLANNED)
        return arena_format(&view->arena, "Check against the plan: %s", detail);
    return arena_format(&view->arena, "%s: %s",
                        finding->was_disabled || strstr(detail, "Disabled")
                            ? "Ask why it was disabled"
                            : "Reseat, then replace",
                        detail);
}

work_list escalation_work(struct view *view)
{
    const struct result *result = view->result;
    work_list work = {0};
    ARRAY_EACH (const struct incident, incident, result->incidents) {
        ARRAY_EACH (const uint32_t, index, incident->findings) {
            const struct finding *finding = &result->findings.items[*index];
            struct work_item item = {.task = task_for(view, finding)};
            if (!item.task || (work.count == WORK_ITEMS_MAX && !view->verbose))
                continue;
            for (int end = 0; end < 2; end++) {
                const char *rack = result_node(result, finding->ports[end])->rack;
                item.ends[end] = arena_format(
                    &view->arena, "%s%s%s", phrase_port(result, &view->arena, finding->ports[end]),
                    rack ? " in rack " : "", rack ? rack : "");
                item.guids[end] = arena_format(&view->arena, GUID_FORMAT,
                                               result_port(result, finding->ports[end])->guid);
            }
            item.cable = result_cable(result, &view->arena, finding->ports[0]);
            item.cable = item.cable ? item.cable : "not known";
            *ARRAY_PUSH(work) = item;
        }
    }
    return work;
}

text_array escalation_limits(struct view *view)
{
    static const char *const lacks[] = {
        "The sources show no port states, so a pulled cable and a silent peer look alike. Collect "
        "the output of iblinkinfo.",
        "The sources hold no error counters to compare, so a link that is up may still be losing "
        "data. Collect ibdiagnet2.db_csv, or the output of ibqueryerrors, twice.",
        "No events cover this time, so a link that fell and came back would not show. Collect "
        "UFM's event.log, or opensm.log.",
    };
    const struct result *result = view->result;
    text_array limits = {0};
    if (result->order_warning)
        *ARRAY_PUSH(limits) = result->order_warning;
    for (unsigned i = 0; i < COUNT_OF(lacks); i++) {
        if (result->missing_evidence >> i & 1)
            *ARRAY_PUSH(limits) = lacks[i];
    }
    if (view_standing(view))
        *ARRAY_PUSH(limits) = arena_format(&view->arena, "%s.", view_standing(view));
    ARRAY_EACH (const char *const, note, result->notes)
        *ARRAY_PUSH(limits) = *note;
    *ARRAY_PUSH(limits) = "A capture shows the fabric at one moment, and a link that is up says "
                          "nothing of routing or of the hosts' software.";
    return limits;
}

const char *escalation_title(struct view *view, const struct report_options *options)
{
    const char *title = options->title ? options->title : "InfiniBand fabric report";
    return options->case_name ? arena_format(&view->arena, "%s, case %s", title, options->case_name)
                              : title;
}

index_array escalation_findings(const struct view *view)
{
    index_array listed = {0};
    ARRAY_EACH (const struct incident, incident, view->result->incidents) {
        for (uint32_t i = 0;
             i < incident->findings.count &&
             (view->verbose || (i < FINDINGS_OF_INCIDENT_MAX && listed.count < FINDINGS_MAX));
             i++)
            *ARRAY_PUSH(listed) = incident->findings.items[i];
    }
    return listed;
}
