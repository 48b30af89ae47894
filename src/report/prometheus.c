/* Metrics for node_exporter's textfile collector. No label holds a customer's text. */
#include "src/report/history/history_view.h"

static void begin_gauge(FILE *out, const char *name, const char *help)
{
    fprintf(out, "# HELP ibtriage_%s %s\n# TYPE ibtriage_%s gauge\n", name, help, name);
}

static void write_verdict(FILE *out, enum verdict verdict)
{
    begin_gauge(out, "verdict", "0 for clean, 1 for faults, 2 for inconclusive.");
    fprintf(out, "ibtriage_verdict %d\n", (int)verdict);
}

static void write_assessment(FILE *out, const struct assessment *assessment)
{
    const struct case_file *case_file = assessment->case_file;
    uint32_t counts[CAUSE_COUNT][SEVERITY_CRITICAL + 1] = {{0}};
    POINTER_EACH (struct incident, incident, assessment->incidents)
        counts[incident->cause][incident->severity] += !incident->is_waived;
    begin_gauge(out, "incidents", "Incidents that are not waived.");
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++) {
        for (enum severity severity = 0; severity <= SEVERITY_CRITICAL; severity++) {
            if (counts[cause][severity])
                fprintf(out, "ibtriage_incidents{severity=\"%s\",cause=\"%s\"} %u\n",
                        severity_name(severity), cause_info(cause)->name, counts[cause][severity]);
        }
    }
    begin_gauge(out, "hosts", "Hosts that have no link left, or less bandwidth.");
    for (enum host_loss loss = 0; loss < HOST_LOSS_COUNT; loss++) {
        const struct host_group *hosts = &assessment->impact.failing[loss];
        fprintf(out, "ibtriage_hosts{state=\"%s\"} %u\n",
                loss == HOST_CUT_OFF ? "cut_off" : "reduced", hosts->names.count + hosts->adapters);
    }
    begin_gauge(out, "capture_timestamp_seconds", "When the last capture was taken; 0 if unknown.");
    fprintf(out, "ibtriage_capture_timestamp_seconds %" PRId64 "\n",
            case_main_snapshot(case_file, case_file->side_count - 1)->time.utc / SECOND);
}

void report_prometheus(FILE *out, const struct assessment *assessment,
                       const struct report_options *options)
{
    (void)options;
    write_verdict(out, assessment->verdict);
    write_assessment(out, assessment);
}

void report_prometheus_trouble(FILE *out, const char *command, const char *message)
{
    (void)command;
    (void)message;
    write_verdict(out, VERDICT_INCONCLUSIVE);
}

void history_as_prometheus(FILE *out, const struct history *history,
                           const struct report_options *options)
{
    (void)options;
    write_verdict(out, history->verdict);
    write_assessment(out, history->last);
    begin_gauge(out, "faults", "Findings that fail, by what the last capture says of them.");
    for (enum fault_age age = 0; age < FAULT_AGE_COUNT; age++)
        fprintf(out, "ibtriage_faults{state=\"%s\"} %u\n", fault_age_names[age],
                history->ages[age]);
}
