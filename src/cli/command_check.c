/* ibtriage check: each case of a tree, held against its expected findings. A case is a directory
 * whose entries have certain names. */
#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/base/printable.h"
#include "src/cli/commands.h"
#include "src/report/check_report.h"
#include "src/wording/details.h"
#include "src/wording/phrases.h"

#define EXPECTATIONS_FILE "expected.ids"

static void (*const writers[])(FILE *, const struct check_report *,
                               const struct report_options *) = {check_text, check_tap, check_junit,
                                                                 check_json};

/* The first three also hold for the cases below the directory that has them. */
enum case_part { PART_BEFORE, PART_POLICY, PART_PLAN, PART_AFTER, PART_CAPTURE, PART_COUNT };

struct found_case {
    const char *directory;
    const char *parts[PART_COUNT]; /* paths; NULL for what the case lacks */
    const char *error;             /* why it cannot run, or NULL */
};

struct search {
    struct request *request;
    struct check_report report;
    size_t root_length;
    struct index_map visited;
};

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

/* Of the request's assessment. Only what differs is kept, in `arena`. */
static enum case_outcome judge_case(struct request *request, const char *path,
                                    const struct expectations *expected, struct arena *arena,
                                    difference_array *differences)
{
    struct assessment *assessment = &request->assessment;
    SCOPED(expectations) found = {0};
    expectations_of_assessment(&found, &assessment->arena, assessment);
    *differences = expectations_compare(expected, &found);
    ARRAY_EACH (struct difference, difference, *differences) {
        struct expected_line *line = &difference->line;
        difference->hint = difference->is_new ? hint_at(arena, assessment, line) : NULL;
        *line = (struct expected_line){.text = arena_format(arena, "%s", line->text)};
    }
    enum case_outcome outcome = differences->count ? CASE_FAILED : CASE_PASSED;
    if (request->wants_update &&
        (differences->count || expected->version != EXPECTATIONS_VERSION)) {
        struct output output;
        if (output_open(&output, path))
            expectations_write(output.stream, &found);
        outcome = output.stream && output_close(&output) ? CASE_UPDATED : CASE_ERROR;
    }
    return outcome;
}

/* These two complain when they fail. */
static bool read_expectations(const struct request *request, const char *path, struct arena *arena,
                              struct expectations *expected)
{
    if (access(path, F_OK) != 0)
        return request->wants_update || !complain("%s is not there; --update writes it", path);
    const char *error = expectations_read(expected, arena, path);
    return !error || !complain("%s", error);
}

static bool can_run(const struct found_case *found)
{
    const char *error = found->error;
    if (!error && !found->parts[PART_AFTER] == !found->parts[PART_CAPTURE])
        error = "a case holds either 'after' or 'capture', with any ending";
    if (!error && found->parts[PART_AFTER] && !found->parts[PART_BEFORE])
        error = "'after' needs a 'before' or a 'baseline', beside it or in a directory above";
    return !error || !complain("%s: %s", found->directory, error);
}

static void run_case(struct search *search, const struct found_case *found)
{
    struct request *request = search->request;
    struct check_report *report = &search->report;
    const char *inside = found->directory + search->root_length;
    const char *name =
        printable_copy(&report->arena, span_of(*inside ? inside + 1 : found->directory));
    struct checked_case checked = {.name = name, .outcome = CASE_ERROR};
    unsigned count = found->parts[PART_AFTER] ? 2 : 1;
    struct operand operands[] = {{.path = found->parts[count == 2 ? PART_BEFORE : PART_CAPTURE]},
                                 {.path = found->parts[PART_AFTER]}};
    request->policy_path = found->parts[PART_POLICY];
    request->plan_path = count == 1 ? found->parts[PART_PLAN] : NULL;

    SCOPED(arena) scratch = {0};
    struct strbuf complaints = {0};
    SCOPED(expectations) expected = {0};
    const char *path = arena_format(&scratch, "%s/" EXPECTATIONS_FILE, found->directory);
    complaints_divert(&complaints);
    if (can_run(found) && read_expectations(request, path, &scratch, &expected) &&
        load_and_assess(request, operands, count, count))
        checked.outcome =
            judge_case(request, path, &expected, &report->arena, &checked.differences);
    complaints_divert(NULL);
    checked.error = complaints.length ? strbuf_finish(&complaints, &report->arena) : NULL;
    *ARRAY_PUSH(report->cases) = checked;
    report->counts[checked.outcome]++;
    request_unload(request);
}

/* PART_COUNT for any other entry. A directory such as after-upgrade may be a case itself. */
static enum case_part part_of(const char *entry, bool of_directory)
{
    static const struct {
        const char *stem;
        enum case_part part;
    } stems[] = {{"before", PART_BEFORE},   {"baseline", PART_BEFORE}, {"after", PART_AFTER},
                 {"capture", PART_CAPTURE}, {"policy", PART_POLICY},   {"plan", PART_PLAN}};
    for (size_t i = 0; i < COUNT_OF(stems); i++) {
        if (span_equals((struct span){entry, entry + strcspn(entry, of_directory ? "." : ".-_")},
                        stems[i].stem))
            return stems[i].part;
    }
    if (span_ends_with(span_of(entry), ".policy"))
        return PART_POLICY;
    return span_ends_with(span_of(entry), ".topo") ? PART_PLAN : PART_COUNT;
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && !span_ends_with(span_of(entry->d_name), "~");
}

/* Sorts the entries into the case's parts and other directories. True if they make a case. */
static bool read_entries(struct arena *arena, struct found_case *found, text_array *others)
{
    AUTO_FREE struct dirent **entries = NULL;
    int count = scandir(found->directory, &entries, is_visible, alphasort);
    if (count < 0)
        found->error = arena_format(arena, "cannot be read: %s", strerror(errno));
    bool is_case = count < 0;
    bool is_own[PART_COUNT] = {false};
    for (int i = 0; i < count; i++) {
        char *path = arena_format(arena, "%s/%s", found->directory, entries[i]->d_name);
        struct stat status;
        bool is_directory = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
        enum case_part part = part_of(entries[i]->d_name, is_directory);
        is_case |= strcmp(entries[i]->d_name, EXPECTATIONS_FILE) == 0;
        if (part == PART_COUNT && is_directory) {
            *ARRAY_PUSH(*others) = path;
        } else if (part != PART_COUNT) {
            if (is_own[part])
                found->error = arena_format(arena, "both %s and %s are there; keep one",
                                            found->parts[part], path);
            found->parts[part] = path;
            is_own[part] = true;
        }
        free(entries[i]);
    }
    if (is_own[PART_PLAN] && is_own[PART_AFTER])
        found->error = "a plan needs a 'capture', and cannot be used with an 'after'";
    return is_case || is_own[PART_AFTER] || is_own[PART_CAPTURE];
}

/* Runs its cases, in the order of their names. `found` has what the directory above gives them. */
static void search_directory(struct search *search, const char *directory, struct found_case found)
{
    struct stat status;
    /* A link may have led here before, perhaps in a circle. */
    if (stat(directory, &status) == 0 &&
        !index_map_add(&search->visited, hash_mix(status.st_dev, status.st_ino)))
        return;
    AUTO_FREE text_array others = {0};
    const char *inherited = found.parts[PART_BEFORE];
    uint32_t known = search->report.cases.count;
    found.directory = directory;
    found.parts[PART_AFTER] = found.parts[PART_CAPTURE] = NULL;
    if (read_entries(&search->report.arena, &found, &others))
        run_case(search, &found);
    POINTER_EACH (const char, inner, others)
        search_directory(search, inner, found);
    /* A 'before' that no case uses has lost its 'after' to a wrong name. */
    if (search->report.cases.count == known && found.parts[PART_BEFORE] != inherited)
        run_case(search, &found);
}

static int write_check(struct request *request, const struct check_report *report)
{
    uint32_t errors = report->counts[CASE_ERROR];
    if (!report->cases.count)
        return complain("%s: it holds no case, which is a directory with the captures 'before' and "
                        "'after', or with one named 'capture'",
                        request->arguments[0]);
    if (!output_begin(request))
        return STATUS_TROUBLE;
    writers[request->format](request->output.stream, report, &request->report);
    if (report->counts[CASE_FAILED])
        return VERDICT_FAULTS;
    return errors ? complain("%s could not run", counted(&request->arena, errors, "case"))
                  : EXIT_SUCCESS;
}

int command_check(struct request *request)
{
    const char *root = request->arguments[0];
    struct search search = {request, .root_length = strlen(root)};
    while (search.root_length > 1 && root[search.root_length - 1] == '/')
        search.root_length--;
    search_directory(&search, arena_text(&request->arena, root, search.root_length),
                     (struct found_case){.parts[PART_POLICY] = request->policy_path});
    int status = write_check(request, &search.report);
    index_map_release(&search.visited);
    check_report_release(&search.report);
    return status;
}
