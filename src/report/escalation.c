#include "src/report/escalation.h"

enum { FINDINGS_OF_INCIDENT_MAX = 200, FINDINGS_MAX = 1500, FINDINGS_OF_CLASS_MIN = 10 };

fact_array escalation_limits(struct view *view)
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
    fact_array limits = {0};
    view_add(view, &limits, "", assessment->order_warning);
    for (unsigned i = 0; i < COUNT_OF(lacks); i++) {
        if (assessment->missing_evidence >> i & 1 && !assessment->closing_command)
            view_add(view, &limits, "", lacks[i]);
    }
    if (view_standing(view))
        view_add(view, &limits, "", view_format(view, "%s.", view_standing(view)));
    POINTER_EACH (const char, note, assessment->notes)
        view_add(view, &limits, "", note);
    view_add(view, &limits, "",
             assessment->closing_command
                 ? "There is no scan, so nothing is known of the rest of the fabric."
                 : "A capture shows the fabric at one moment, and a link that is up does not prove "
                   "that routing or the hosts' software works.");
    return limits;
}

const char *escalation_title(struct view *view, const struct report_options *options)
{
    const char *title = options->title ? options->title : "InfiniBand fabric report";
    return options->case_name ? view_format(view, "%s, case %s", title, options->case_name) : title;
}

listed_findings escalation_findings(const struct assessment *assessment, bool is_verbose)
{
    listed_findings listed = {0};
    POINTER_EACH (const struct incident, incident, assessment->incidents) {
        uint32_t of_class[CLASS_COUNT] = {0};
        uint32_t first = listed.count;
        POINTER_EACH (const struct finding, finding, incident->findings) {
            bool has_room = of_class[finding->class]++ < FINDINGS_OF_CLASS_MIN ||
                            listed.count - first < FINDINGS_OF_INCIDENT_MAX;
            if (is_verbose || (has_room && listed.count < FINDINGS_MAX))
                *ARRAY_PUSH(listed) = (struct listed_finding){incident, finding};
        }
    }
    return listed;
}
