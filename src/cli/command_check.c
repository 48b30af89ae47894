/* ibtriage check: each case of a tree, held against its expected findings. */
#include <unistd.h>

#include "src/analysis/analyse.h"
#include "src/cli/case_tree.h"
#include "src/cli/commands.h"
#include "src/cli/loading.h"
#include "src/cli/output.h"
#include "src/report/check_report.h"

static const char *const format_names[] = {"text", "tap", "junit", "json", NULL};
static void (*const writers[])(FILE *, const struct check_report *,
                               const struct report_options *) = {check_text, check_tap, check_junit,
                                                                 check_json};

/* These three complain when they fail. */

static bool analyse_case(const struct request *request, const struct found_case *found,
                         struct arena *arena, struct expectations *outcome)
{
    unsigned count = found->parts[PART_AFTER] ? 2 : 1;
    char *paths[] = {found->parts[count == 2 ? PART_BEFORE : PART_CAPTURE],
                     found->parts[PART_AFTER]};
    struct request own = *request;
    own.arena = (struct arena){0};
    own.policy_path = found->parts[PART_POLICY] ? found->parts[PART_POLICY] : request->policy_path;
    own.plan_path = count == 1 ? found->parts[PART_PLAN] : NULL;
    struct loaded loaded;
    bool is_loaded = load_snapshots(&loaded, &own, paths, count, count);
    if (is_loaded) {
        struct result result;
        analyse(&result, loaded.snapshots, count, &own.analysis);
        expectations_of_result(outcome, arena, &result);
        result_release(&result);
    }
    loaded_release(&loaded);
    arena_release(&own.arena);
    return is_loaded;
}

static bool read_expectations(const struct request *request, const char *path, struct arena *arena,
                              struct expectations *expected)
{
    if (access(path, F_OK) != 0)
        return request->wants_update || !complain("%s is not there; --update writes it", path);
    const char *error = expectations_read(expected, arena, path);
    return !error || !complain("%s", error);
}

static bool write_expectations(const char *path, const struct expectations *outcome)
{
    struct output output;
    if (!output_open(&output, path))
        return false;
    expectations_write(output.stream, outcome);
    return output_close(&output);
}

static enum case_outcome run_case(const struct request *request, const struct found_case *found,
                                  struct arena *arena, difference_array *differences)
{
    const char *path = arena_format(arena, "%s/" EXPECTATIONS_FILE, found->directory);
    struct expectations expected = {0};
    struct expectations outcome = {0};
    enum case_outcome verdict = CASE_ERROR;
    if (found->error) {
        complain("%s: %s", found->directory, found->error);
    } else if (read_expectations(request, path, arena, &expected) &&
               analyse_case(request, found, arena, &outcome)) {
        *differences = expectations_compare(&expected, &outcome);
        verdict = differences->count ? CASE_FAILED : CASE_PASSED;
    }
    if (verdict == CASE_FAILED && request->wants_update)
        verdict = write_expectations(path, &outcome) ? CASE_UPDATED : CASE_ERROR;
    expectations_release(&expected);
    expectations_release(&outcome);
    return verdict;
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
        difference->line = arena_format(&report->arena, "%s", difference->line);
        if (difference->hint)
            difference->hint = arena_format(&report->arena, "%s", difference->hint);
    }
    arena_release(&scratch);
    *ARRAY_PUSH(report->cases) = checked;
    report->counts[checked.outcome]++;
}

static int write_check(struct request *request, int format, const struct check_report *report)
{
    struct output output;
    if (!output_open(&output, request->output_path))
        return STATUS_TROUBLE;
    request->report.color = output_wants_color(&output, request->color);
    writers[format](output.stream, report, &request->report);
    if (!output_close(&output))
        return STATUS_TROUBLE;
    if (report->counts[CASE_FAILED])
        return VERDICT_FAULTS;
    return report->counts[CASE_ERROR]
               ? complain("%s could not run",
                          counted(&request->arena, report->counts[CASE_ERROR], "case"))
               : EXIT_SUCCESS;
}

int command_check(struct request *request)
{
    int format = output_choose_format(request, format_names);
    if (format < 0)
        return STATUS_TROUBLE;
    struct check_report report = {0};
    case_array cases = case_tree_find(&report.arena, request->operands[0]);
    ARRAY_EACH (const struct found_case, found, cases)
        add_case(&report, request, found);
    int status = cases.count
                     ? write_check(request, format, &report)
                     : complain("%s: it holds no case, which is a directory with the "
                                "captures 'before' and 'after', or with one named 'capture'",
                                request->operands[0]);
    free(cases.items);
    check_report_release(&report);
    return status;
}
