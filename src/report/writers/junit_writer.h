/* JUnit XML, in the shape that Jenkins and GitLab read. */
#ifndef IBTRIAGE_REPORT_WRITERS_JUNIT_WRITER_H
#define IBTRIAGE_REPORT_WRITERS_JUNIT_WRITER_H

#include <stdio.h>

#include "src/base/memory.h"

enum test_outcome { TEST_PASSED, TEST_FAILED, TEST_ERROR, TEST_SKIPPED, TEST_OUTCOMES };

struct test_case {
    const char *group, *name; /* together, they identify the case from run to run */
    enum test_outcome outcome;
    const char *message, *details; /* the second may be NULL */
};

typedef ARRAY(struct test_case) test_cases;

/* `output` is what the suite as a whole has to say; it may be NULL. */
void junit_write(FILE *out, const char *suite, const test_cases *cases, const char *output);

#endif
