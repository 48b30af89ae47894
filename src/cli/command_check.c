/* ibtriage check: each case of a tree, held against its expected findings. */
#include <unistd.h>

#include "src/cli/case_tree.h"
#include "src/cli/commands.h"
#include "src/cli/loading.h"
#include "src/cli/output.h"
#include "src/cli/reporting.h"
#include "src/report/check_report.h"
#include "src/wording/details.h"
#include "src/wording/phrases.h"

static void (*const writers[])(FILE *, const struct check_report *,
                               const struct report_options *) = {check_text, check_tap, check_junit,
                                                                 check_json};

/* These complain when they fail. */
static bool read_expectations(const struct request *request, const char *path, struct arena *arena,
                              struct expectations *expected)
{
    if (access(path, F_OK) != 0)
        return request->wants_update || !complain("%s is not there; --update writes it", path);
    const char *error = expectations_read(expected, arena, path);
    return !error || !complain("%s", error);
}

static bool write_expectations(const char *path, struct arena *arena,
                               const struct assessment *assessment)
{
    struct output output;
    if (!output_open(&output, path))
        return false;
    struct expectations outcome = {0};
    expectations_of_assessment(&outcome, arena, assessment);
    expectations_write(output.stream, &outcome);
    expectations_release(&outcome);
    return output_close(&output);
}

static const char *hint_at(struct arena *arena, const struct assessment *assessment,
                           const struct expected_line *line)
{
    if (!line->finding)
        return arena_format(arena, "%s", assessment->summary);
    return arena_format(arena, "%s: %s",
                        line->finding->port_count
                            ? phrase_port(line->result, arena, line->finding->ports[0])
                            : "the whole subnet",
                        finding_detail(line->result, arena, line->finding));
}

static enum case_outcome judge_case(const struct request *request, const char *path,
                                    const struct expectations *expected,
                                    const struct assessment *assessment, struct arena *arena,
                                    difference_array *differences)
{
    struct expectations outcome = {0};
    expectations_of_assessment(&outcome, arena, assessment);
    *differences = expectations_compare(expected, &outcome);
    ARRAY_EACH (struct difference, difference, *differences)
        difference->hint =
            difference->is_new ? hint_at(arena, assessment, &difference->line) : NULL;
    expectations_release(&outcome);
    if (request->wants_update && (differences->count || expected->version != EXPECTATIONS_VERSION))
        return write_expectations(path, arena, assessment) ? CASE_UPDATED : CASE_ERROR;
    return differences->count ? CASE_FAILED : CASE_PASSED;
}

static enum case_outcome run_case(const struct request *request, const struct found_case *found,
                                  struct arena *arena, difference_array *differences)
{
    if (found->error) {
        complain("%s: %s", found->directory, found->error);
        return CASE_ERROR;
    }
    const char *path = arena_format(arena, "%s/" EXPECTATIONS_FILE, found->directory);
    unsigned count = found->parts[PART_AFTER] ? 2 : 1;
    char *paths[] = {found->parts[count == 2 ? PART_BEFORE : PART_CAPTURE],
                     found->parts[PART_AFTER]};
    struct request own = *request;
    own.arena = (struct arena){0};
    own.policy_path = found->parts[PART_POLICY] ? found->parts[PART_POLICY] : request->policy_path;
    own.plan_path = count == 1 ? found->parts[PART_PLAN] : NULL;

    struct expectations expected = {0};
    struct loaded loaded = {0};
    enum case_outcome outcome = CASE_ERROR;
    if (read_expectations(request, path, arena, &expected) &&
        load_case(&loaded, &own, paths, count, count)) {
        struct assessment assessment;
        assess(&assessment, &loaded, &own);
        outcome = judge_case(request, path, &expected, &assessment, arena, differences);
        assessment_release(&assessment);
    }
    loaded_release(&loaded);
    expectations_release(&expected);
    arena_release(&own.arena);
    return outcome;
}

static void add_case(struct check_report *report, const struct request *request,
                     const struct found_case *found)
{
    struct checked_case checked = {.name = found->name};
    struct strbuf complaints = {0};
    struct arena scratch = {0};
    complaints_divert(&complaints);
    checked.outcome = run_case(request, found, &scratch, &checked.differences);
    complaints_divert(NULL);
    checked.error = complaints.length ? strbuf_finish(&complaints, &report->arena) : NULL;
    /* Only what differs outlives the case. */
    ARRAY_EACH (struct difference, difference, checked.differences) {
        difference->line = (struct expected_line){
            .text = arena_format(&report->arena, "%s", difference->line.text)};
        if (difference->hint)
            difference->hint = arena_format(&report->arena, "%s", difference->hint);
    }
    arena_release(&scratch);
    *ARRAY_PUSH(report->cases) = checked;
    report->counts[checked.outcome]++;
}

static int write_check(struct request *request, const struct check_report *report)
{
    if (!output_begin(request))
        return STATUS_TROUBLE;
    writers[request->format](request->output.stream, report, &request->report);
    if (report->counts[CASE_FAILED])
        return VERDICT_FAULTS;
    return report->counts[CASE_ERROR]
               ? complain("%s could not run",
                          counted(&request->arena, report->counts[CASE_ERROR], "case"))
               : EXIT_SUCCESS;
}

int command_check(struct request *request)
{
    struct check_report report = {0};
    case_array cases = case_tree_find(&report.arena, request->operands[0]);
    ARRAY_EACH (const struct found_case, found, cases)
        add_case(&report, request, found);
    int status = cases.count
                     ? write_check(request, &report)
                     : complain("%s: it holds no case, which is a directory with the "
                                "captures 'before' and 'after', or with one named 'capture'",
                                request->operands[0]);
    free(cases.items);
    check_report_release(&report);
    return status;
}
