/* A result as test cases: one for each incident, and a few for the checks that passed. */
#include "src/report/text.h"
#include "src/wording/summary.h"

#define CONCLUSIVE "the captures can tell"

static const char *quote_incident(struct view *view, const struct incident *incident)
{
    AUTO_FREE char *bytes = NULL;
    size_t size = 0;
    FILE *memory = must_have(open_memstream(&bytes, &size));
    text_incident(&(struct page){memory, false}, view, incident);
    const char *whole = must_have(fclose(memory) == 0 ? bytes : NULL);
    return arena_text(&view->arena, whole, size);
}

static struct test_case case_of_incident(struct view *view, const struct incident *incident)
{
    struct test_case test = {incident->id, TEST_PASSED, incident->title,
                             quote_incident(view, incident)};
    if (incident_fails(incident)) {
        test.outcome = TEST_FAILED;
    } else if (incident->is_waived) {
        test.outcome = TEST_SKIPPED;
        test.message =
            view_format(view, "%s. Waived: %s", incident->title, view_waiver(view, incident));
    } else if (incident->severity == SEVERITY_UNKNOWN) {
        test.outcome = TEST_ERROR;
    }
    return test;
}

/* Without a passing case, a CI server takes a clean run for one that tested nothing. */
static void add_passed_checks(test_cases *cases, const struct assessment *assessment)
{
    static const char *const names[] = {[SHAPE_LINK] = "no link fails",
                                        [SHAPE_NODE] = "no node fails",
                                        [SHAPE_PORTS] = "no port or address fails"};
    bool has_failed[COUNT_OF(names)] = {false};
    ARRAY_EACH (const struct result, result, assessment->results) {
        ARRAY_EACH (const struct finding, finding, result->findings)
            has_failed[class_info(finding->class)->shape] |= finding_fails(result, finding);
    }
    /* A plan's findings are about links, though they name one port. */
    has_failed[SHAPE_LINK] |= assessment->options.plan && has_failed[SHAPE_PORTS];
    for (size_t subject = 0; subject < COUNT_OF(names); subject++) {
        if (!has_failed[subject])
            *ARRAY_PUSH(*cases) = (struct test_case){.name = names[subject]};
    }
}

static const char *describe_run(struct view *view)
{
    const struct assessment *assessment = view->assessment;
    struct strbuf text = {0};
    strbuf_format(&text, "%s: %s\n", verdict_name(assessment->verdict), assessment->summary);
    for (uint32_t side = 0; side < assessment->case_file->side_count; side++)
        strbuf_format(&text, "%s: %s, %s, %s\n", case_side_name(assessment->case_file, side),
                      case_capture(assessment->case_file, side)->name, view_time(view, side),
                      view_counts(view, side));
    impact_rows impact = view_impact(view);
    ARRAY_EACH (const struct impact_row, row, impact)
        strbuf_format(&text, "%s: %s\n", row->label, row->sentence);
    const char *remarks[] = {assessment->order_warning, view_standing(view),
                             view_missing_evidence(view)};
    for (size_t i = 0; i < COUNT_OF(remarks); i++) {
        if (remarks[i])
            strbuf_format(&text, "note: %s\n", remarks[i]);
    }
    ARRAY_EACH (const char *const, note, assessment->notes)
        strbuf_format(&text, "note: %s\n", *note);
    return strbuf_finish(&text, &view->arena);
}

void report_junit(FILE *out, const struct assessment *assessment,
                  const struct report_options *options)
{
    SCOPED(view) view = {assessment, .verbose = options->verbose, .shows_ids = true};
    const char *group = assessment->case_file->side_count == 2 ? "ibtriage.diff" : "ibtriage.show";
    const char *run = describe_run(&view);
    AUTO_FREE test_cases cases = {0};
    if (assessment->verdict == VERDICT_INCONCLUSIVE) {
        *ARRAY_PUSH(cases) = (struct test_case){
            CONCLUSIVE, TEST_ERROR,
            limit_headline(assessment, &view.arena, assessment->limits.items), run};
    } else if (!assessment->limits.count) {
        *ARRAY_PUSH(cases) = (struct test_case){.name = CONCLUSIVE};
        add_passed_checks(&cases, assessment);
    }
    POINTER_EACH (struct incident, incident, assessment->incidents)
        *ARRAY_PUSH(cases) = case_of_incident(&view, incident);
    junit_write(out, options->title ? options->title : group, group, &cases, run);
}

void report_junit_trouble(FILE *out, const char *command, const char *message)
{
    SCOPED(arena) arena = {0};
    const char *group = arena_format(&arena, "ibtriage.%s", command);
    struct test_case test = {CONCLUSIVE, TEST_ERROR,
                             arena_text(&arena, message, strcspn(message, "\n")), message};
    junit_write(out, group, group, &(test_cases){&test, 1, 1}, NULL);
}
