/* What a case of ibtriage check expects: a verdict and finding ids. The file is a stored format. */
#ifndef IBTRIAGE_ANALYSIS_EXPECTATIONS_H
#define IBTRIAGE_ANALYSIS_EXPECTATIONS_H

#include "src/analysis/assessment.h"
#include "src/analysis/result.h"
#include "src/base/arena.h"
#include "src/base/memory.h"

/* Both versions have the same syntax, and are read alike. */
enum { EXPECTATIONS_VERSION = 2 };

struct expected_line {
    const char *text; /* "verdict faults", "finding ID" or "waived ID" */
    /* What it was made from; NULL for the verdict, and for a line of a file. */
    const struct result *result;
    const struct finding *finding;
};
typedef ARRAY(struct expected_line) expected_line_array;

/* A zeroed set is empty. */
struct expectations {
    unsigned version;
    expected_line_array lines; /* sorted */
};

/* The texts of these two live in `arena`. The second returns NULL, or a message. */
void expectations_of_assessment(struct expectations *found, struct arena *arena,
                                const struct assessment *assessment);
const char *expectations_read(struct expectations *expected, struct arena *arena, const char *path);
void expectations_release(struct expectations *expectations);

struct difference {
    bool is_new; /* found and not expected; else the reverse */
    struct expected_line line;
    const char *hint; /* for the caller to fill in */
};
typedef ARRAY(struct difference) difference_array;

/* The caller frees the items. */
difference_array expectations_compare(const struct expectations *expected,
                                      const struct expectations *found);

#endif
