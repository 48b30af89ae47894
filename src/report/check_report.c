#include "src/report/check_report.h"

#include "src/report/writers/page.h"
#include "src/report/writers/writers.h"
#include "src/wording/grammar.h"

enum { DIFFERENCES_SHOWN = 20 };

static const char *const outcome_names[] = {"passed", "updated", "failed", "error"};

/* The case's error or its differences, each line behind `margin`. */
static const char *describe(struct arena *arena, const struct checked_case *checked,
                            const char *margin, bool is_verbose)
{
    struct strbuf text = {0};
    for (struct span rest = span_of(checked->error ? checked->error : ""); !span_is_empty(rest);) {
        struct span line = span_take_field(&rest, '\n');
        strbuf_format(&text, "%s%.*s\n", margin, SPAN_ARGUMENTS(line));
    }
    /* One lost link must not drown in moved LIDs. */
    uint32_t churn = 0;
    ARRAY_EACH (const struct difference, difference, checked->differences) {
        if (!is_verbose && strstr(difference->line.text, class_info(CLASS_LID_CHANGED)->name) &&
            ++churn > DIFFERENCES_SHOWN)
            continue;
        strbuf_format(&text, "%s%c %s\n", margin, difference->is_new ? '+' : '-',
                      phrase_joined(arena, difference->line.text, "  # ", difference->hint));
    }
    if (churn > DIFFERENCES_SHOWN)
        strbuf_format(&text, "%sand %u more for moved LIDs; --verbose lists them\n", margin,
                      churn - DIFFERENCES_SHOWN);
    return strbuf_finish(&text, arena);
}

static const char *summarise(struct arena *arena, const struct check_report *report)
{
    struct strbuf text = {0};
    strbuf_add_count(&text, report->cases.count, "case");
    for (unsigned outcome = 0, said = 0; outcome < CASE_OUTCOMES; outcome++) {
        if (report->counts[outcome])
            strbuf_format(&text, "%s%u %s", said++ ? ", " : ": ", report->counts[outcome],
                          outcome == CASE_ERROR ? "could not run" : outcome_names[outcome]);
    }
    return strbuf_finish(&text, arena);
}

void check_text(FILE *out, const struct check_report *report, const struct report_options *options)
{
    static const enum style styles[] = {STYLE_GOOD, STYLE_WARNING, STYLE_BAD, STYLE_DOUBT};
    SCOPED(arena) arena = {0};
    ARRAY_EACH (const struct checked_case, checked, report->cases) {
        page_paragraph(&(struct page){out, options->color}, (struct margin){0, 9},
                       styles[checked->outcome], outcome_names[checked->outcome], STYLE_PLAIN,
                       checked->name);
        fputs(describe(&arena, checked, "  ", options->verbose), out);
    }
    fprintf(out, "\n%s.\n", summarise(&arena, report));
    if (report->counts[CASE_FAILED])
        fputs("A + was found and not expected, and a - the reverse. If that is intended, run again "
              "with --update.\n",
              out);
}

void check_tap(FILE *out, const struct check_report *report, const struct report_options *options)
{
    SCOPED(arena) arena = {0};
    fprintf(out, "TAP version 13\n1..%u\n", report->cases.count);
    for (uint32_t i = 0; i < report->cases.count; i++) {
        const struct checked_case *checked = &report->cases.items[i];
        fprintf(out, "%sok %u - ", checked->outcome >= CASE_FAILED ? "not " : "", i + 1);
        /* In a name, "# TODO" would excuse the failure. */
        for (const char *at = checked->name; *at; at++)
            fprintf(out, *at == '#' || *at == '\\' ? "\\%c" : "%c", *at);
        fprintf(out, "\n%s", describe(&arena, checked, "# ", options->verbose));
    }
}

void check_junit(FILE *out, const struct check_report *report, const struct report_options *options)
{
    static const enum test_outcome outcomes[] = {TEST_PASSED, TEST_PASSED, TEST_FAILED, TEST_ERROR};
    SCOPED(arena) arena = {0};
    AUTO_FREE test_cases cases = {0};
    ARRAY_EACH (const struct checked_case, checked, report->cases)
        *ARRAY_PUSH(cases) = (struct test_case){
            checked->name, outcomes[checked->outcome],
            checked->error ? "The case could not run" : "The findings are not the expected ones",
            describe(&arena, checked, "", options->verbose)};
    junit_write(out, "ibtriage.check", "ibtriage.check", &cases, summarise(&arena, report));
}

void check_json(FILE *out, const struct check_report *report, const struct report_options *options)
{
    (void)options;
    struct json_writer json = json_begin(out, "check");
    json_begin_array(&json, "cases");
    ARRAY_EACH (const struct checked_case, checked, report->cases) {
        json_t *lists[] = {json_array(), json_array()};
        ARRAY_EACH (const struct difference, difference, checked->differences)
            json_append(lists[difference->is_new], "s", difference->line.text);
        json_element(&json, json_pack("{ss ss ss? so so}", "name", checked->name, "outcome",
                                      outcome_names[checked->outcome], "error", checked->error,
                                      "missing", lists[0], "unexpected", lists[1]));
    }
    json_end(&json);
}

void check_report_release(struct check_report *report)
{
    ARRAY_EACH (struct checked_case, checked, report->cases)
        free(checked->differences.items);
    free(report->cases.items);
    arena_release(&report->arena);
}

void expectations_write(FILE *out, const struct expectations *expectations)
{
    fprintf(out, "# What ibtriage check expects of this case. --update rewrites it.\nversion %d\n",
            (int)expectations->version);
    ARRAY_EACH (const struct expected_line, line, expectations->lines)
        fprintf(out, "%s\n", line->text);
}
