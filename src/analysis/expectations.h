/* What a case of ibtriage check expects: a verdict and finding ids. The file is a stored format. */
#ifndef IBTRIAGE_ANALYSIS_EXPECTATIONS_H
#define IBTRIAGE_ANALYSIS_EXPECTATIONS_H

#include <stdio.h>

#include "src/analysis/result.h"

enum { EXPECTATIONS_VERSION = 1 };

/* A zeroed set is empty. */
struct expectations {
    text_array lines; /* sorted: "verdict faults", "finding ID" and "waived ID" */
    text_array hints; /* of a result: for each line, what it means in today's wording */
};

/* The texts of these two live in `arena`. The second returns NULL, or a message. */
void expectations_of_result(struct expectations *found, struct arena *arena,
                            const struct result *result);
const char *expectations_read(struct expectations *expected, struct arena *arena, const char *path);
void expectations_release(struct expectations *expectations);

struct difference {
    bool is_new; /* found and not expected; else the reverse */
    const char *line;
    const char *hint; /* may be NULL */
};

typedef ARRAY(struct difference) difference_array;

/* The caller frees the items. */
difference_array expectations_compare(const struct expectations *expected,
                                      const struct expectations *found);

#endif
