#include "src/analysis/expectations.h"

#include "parsers/user/statement.h"
#include "src/analysis/finding.h"

/* The verdict goes first. */
static int compare_lines(const void *left, const void *right)
{
    const char *a = ((const struct expected_line *)left)->text;
    const char *b = ((const struct expected_line *)right)->text;
    return (*a == 'v') != (*b == 'v') ? (*b == 'v') - (*a == 'v') : strcmp(a, b);
}

void expectations_of_assessment(struct expectations *found, struct arena *arena,
                                const struct assessment *assessment)
{
    found->version = EXPECTATIONS_VERSION;
    *ARRAY_PUSH(found->lines) = (struct expected_line){
        arena_format(arena, "verdict %s", verdict_name(assessment->verdict)), NULL, NULL};
    ARRAY_EACH (const struct result, result, assessment->results) {
        ARRAY_EACH (const struct finding, finding, result->findings) {
            *ARRAY_PUSH(found->lines) = (struct expected_line){
                arena_format(arena, "%s %s", finding->waiver ? "waived" : "finding",
                             finding_id(result, arena, finding)),
                result, finding};
        }
    }
    ARRAY_SORT(found->lines, compare_lines);
}

struct reader {
    struct expectations *expected;
    unsigned verdicts;
};

static bool is_verdict(const char *name)
{
    for (enum verdict verdict = VERDICT_CLEAN; verdict <= VERDICT_INCONCLUSIVE; verdict++) {
        if (strcmp(name, verdict_name(verdict)) == 0)
            return true;
    }
    return false;
}

static void read_line(struct user_file *file, void *context)
{
    struct reader *reader = context;
    struct statement statement;
    if (!statement_split(&statement, file) ||
        statement_is_version(&statement, file, EXPECTATIONS_VERSION, &reader->expected->version))
        return;
    const char *word = statement_take(&statement, NULL);
    const char *value = statement_take(&statement, NULL);
    bool states_verdict = value && strcmp(word, "verdict") == 0;
    if (states_verdict ? is_verdict(value) && !reader->verdicts++
                       : value && (strcmp(word, "finding") == 0 || strcmp(word, "waived") == 0))
        ARRAY_PUSH(reader->expected->lines)->text = arena_format(file->arena, "%s %s", word, value);
    else
        user_file_reject(file, "expected 'finding ID', 'waived ID', or once 'verdict' with clean, "
                               "faults or inconclusive");
    statement_finish(&statement, file);
}

const char *expectations_read(struct expectations *expected, struct arena *arena, const char *path)
{
    struct reader reader = {.expected = expected};
    const char *error = user_file_read(arena, path, USER_LINES_MAX, read_line, &reader);
    ARRAY_SORT(expected->lines, compare_lines);
    return error || reader.verdicts ? error : arena_format(arena, "%s: it states no verdict", path);
}

void expectations_release(struct expectations *expectations)
{
    free(expectations->lines.items);
}

difference_array expectations_compare(const struct expectations *expected,
                                      const struct expectations *found)
{
    difference_array differences = {0};
    const expected_line_array *old = &expected->lines;
    const expected_line_array *now = &found->lines;
    for (uint32_t i = 0, j = 0; i < old->count || j < now->count;) {
        int order = i == old->count ? 1 : -1;
        if (i < old->count && j < now->count)
            order = compare_lines(&old->items[i], &now->items[j]);
        if (order < 0)
            *ARRAY_PUSH(differences) = (struct difference){false, old->items[i], NULL};
        else if (order > 0)
            *ARRAY_PUSH(differences) = (struct difference){true, now->items[j], NULL};
        i += order <= 0;
        j += order >= 0;
    }
    return differences;
}
