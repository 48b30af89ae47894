/* Runs the analysis on captures in memory. What a trial returns lives until the next one. */
#ifndef IBTRIAGE_TESTS_SUPPORT_TRIAL_H
#define IBTRIAGE_TESTS_SUPPORT_TRIAL_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "src/analysis/assessment.h"
#include "src/report/report.h"
#include "tests/support/model_print.h"

struct trial {
    struct arena arena; /* lives until the test ends */
    struct analysis_options options;
    struct input inputs[2];
    unsigned input_count;
    struct case_file case_file;
    struct assessment assessment;
    const struct result *result; /* of the main subnet */
    struct model model;          /* the test's own, released with the trial */
    const char *error;           /* why there is no result */
};

#define TRIAL_TEST(test) cmocka_unit_test_setup_teardown(test, trial_setup, trial_teardown)

int trial_setup(void **state);
int trial_teardown(void **state);

/* These yield NULL where an input is unusable, or no run can be chosen. */
const struct assessment *trial_diff(struct trial *trial, struct span before, struct span after);
const struct assessment *trial_diff_within(struct trial *trial, struct span capture);
const struct assessment *trial_show(struct trial *trial, struct span capture);
/* Fails the test unless the capture is usable. */
const struct fabric *trial_fabric(struct trial *trial, struct span capture);

/* The findings, sorted, one to a line: "link-lost leaf1/33 spine1/1". Moved LIDs are left out. */
const char *trial_findings(struct trial *trial);
uint32_t trial_count(const struct trial *trial, enum finding_class class);
/* The fabric's links, sorted, one to a line: "leaf1/33 spine1/1 4x HDR". */
const char *trial_links(struct trial *trial, const struct fabric *fabric);
const char *trial_report(struct trial *trial, void (*write)(FILE *, const struct assessment *,
                                                            const struct report_options *));
/* The port of the last snapshot that "leaf1/33" names. */
const struct port *trial_port(struct trial *trial, const char *name);

struct span trial_print(struct trial *trial, enum layout layout);
/* A file under fixtures/. */
struct span trial_fixture(struct trial *trial, const char *path);
/* Fails the test unless `old` stands in the text. Every occurrence is replaced. */
struct span trial_replace(struct trial *trial, struct span text, const char *old, const char *new);
struct span trial_join(struct trial *trial, struct span first, const char *between,
                       struct span second);

struct test_member {
    const char *path;
    struct span bytes;
    int64_t modified; /* in seconds */
};

struct span trial_tar(struct trial *trial, const struct test_member *members, size_t count);

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, const char *file, int line);

#endif
