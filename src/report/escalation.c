#include "src/report/escalation.h"

#include "src/analysis/finding.h"
#include "src/report/plan_work.h"
#include "src/wording/advice.h"
#include "src/wording/details.h"
#include "src/wording/phrases.h"
#include "src/wording/signal/signal.h"

enum { FINDINGS_OF_INCIDENT_MAX = 200, FINDINGS_MAX = 1500 };

/* " (plane 3)" where the finding at `index` and its repeats name only some planes of a cable. */
static const char *phrase_faulty_planes(struct view *view, const struct incident *incident,
                                        const struct finding *finding)
{
    unsigned planes = 0;
    if (!finding->spares_planes)
        return "";
    POINTER_EACH (const struct finding, other, incident->findings) {
        if (planes && !other->is_repeat)
            break;
        if (planes || other == finding)
            planes |= 1U << site_plane(result_site(incident->result, other->witness.side),
                                       other->witness.port);
    }
    return arena_format(&view->arena, " (%s)", phrase_planes(&view->arena, planes));
}

static struct work_item describe_work(struct view *view, const struct result *result,
                                      const struct finding *finding, const char *planes)
{
    struct arena *arena = &view->arena;
    const struct suspect *suspect = suspect_task(finding->suspect) ? finding->suspect : NULL;
    const char *part =
        suspect && suspect->part != SUSPECT_SETTING ? phrase_suspect(result, arena, suspect) : NULL;
    struct work_item item = {
        .task = arena_format(arena, "%s%s%s: %s%s", advice_task(result, finding), part ? " " : "",
                             part ? part : "", finding_detail(result, arena, finding), planes),
        .cable = phrase_cable(result, arena, finding->ports[0])};
    for (int end = 0; end < 2; end++) {
        struct port_ref ref = finding_is_link(finding) || !suspect
                                  ? finding->ports[end]
                                  : (struct port_ref){AFTER, suspect->ends[end]};
        if (ref.port == NONE)
            continue;
        const char *rack = result_rack(result, ref);
        item.ends[end] = arena_format(arena, "%s%s%s", phrase_connector(result, arena, ref),
                                      rack ? " in rack " : "", rack ? rack : "");
        item.guids[end] = guid_text(arena, result_port(result, ref)->guid);
    }
    return item;
}

bool work_has_cables(const work_list *work)
{
    ARRAY_EACH (const struct work_item, item, *work) {
        if (item->cable)
            return true;
    }
    return false;
}

work_list escalation_work(struct view *view, uint32_t most, uint32_t *left_out)
{
    work_list work = {0};
    bool has_plan = view->assessment->options.plan;
    *left_out = 0;
    POINTER_EACH (struct incident, incident, view->assessment->incidents) {
        const struct result *result = incident->result;
        POINTER_EACH (const struct finding, finding, incident->findings) {
            bool is_off_plan = class_has(finding->class, TRAIT_OF_PLAN) &&
                               finding->severity >= SEVERITY_WARNING && !finding->waiver &&
                               !finding->is_repeat;
            if (!is_off_plan && !advice_task(result, finding))
                continue;
            if (work.count >= most && !view->verbose && !has_plan) {
                ++*left_out;
                continue;
            }
            struct work_item item =
                is_off_plan ? (struct work_item){0}
                            : describe_work(view, result, finding,
                                            phrase_faulty_planes(view, incident, finding));
            item.rank = work.count;
            if (!planned_link_of(result, finding) ||
                plan_work_describe(&item, &view->arena, result, finding))
                *ARRAY_PUSH(work) = item;
        }
    }
    if (has_plan)
        plan_work_sort(&work);
    return work;
}

text_array escalation_limits(struct view *view)
{
    static const char *const lacks[] = {
        "The sources show no port states, so a pulled cable and a silent peer look alike. Collect "
        "the output of iblinkinfo.",
        "Error counters are missing for some or all ports, so a link that is up may still be "
        "losing data. Collect ibdiagnet2.db_csv, or the output of ibqueryerrors, twice.",
        "No events cover this time, so a link that went down and came back would not show. Collect "
        "UFM's event.log, or opensm.log.",
    };
    const struct assessment *assessment = view->assessment;
    text_array limits = {0};
    if (assessment->order_warning)
        *ARRAY_PUSH(limits) = assessment->order_warning;
    for (unsigned i = 0; i < COUNT_OF(lacks); i++) {
        if (assessment->missing_evidence >> i & 1 && !assessment->closing_command)
            *ARRAY_PUSH(limits) = lacks[i];
    }
    if (view_standing(view))
        *ARRAY_PUSH(limits) = arena_format(&view->arena, "%s.", view_standing(view));
    ARRAY_EACH (const char *const, note, assessment->notes)
        *ARRAY_PUSH(limits) = *note;
    if (assessment->closing_command)
        *ARRAY_PUSH(limits) = "There is no scan, so nothing is known of the rest of the fabric.";
    else
        *ARRAY_PUSH(limits) = "A capture shows the fabric at one moment, and a link that is up "
                              "does not prove that routing or the hosts' software works.";
    return limits;
}

const char *escalation_title(struct view *view, const struct report_options *options)
{
    const char *title = options->title ? options->title : "InfiniBand fabric report";
    return options->case_name ? arena_format(&view->arena, "%s, case %s", title, options->case_name)
                              : title;
}

listed_findings escalation_findings(const struct assessment *assessment, bool is_verbose)
{
    listed_findings listed = {0};
    POINTER_EACH (const struct incident, incident, assessment->incidents) {
        for (uint32_t i = 0;
             i < incident->findings.count &&
             (is_verbose || (i < FINDINGS_OF_INCIDENT_MAX && listed.count < FINDINGS_MAX));
             i++)
            *ARRAY_PUSH(listed) = (struct listed_finding){incident, incident->findings.items[i]};
    }
    return listed;
}
