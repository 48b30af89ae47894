/* What the analysis found in a whole case: a result for each subnet, and one verdict. */
#ifndef IBTRIAGE_ANALYSIS_ASSESSMENT_H
#define IBTRIAGE_ANALYSIS_ASSESSMENT_H

#include "src/analysis/result.h"
#include "src/base/memory.h"
#include "src/case/case.h"

/* Why the absence of a fault would prove too little. */
enum doubt_kind {
    DOUBT_NONE,
    DOUBT_NO_COMMON_GUID,
    DOUBT_UNKNOWN_FINDING,
    DOUBT_PARTIAL_SCAN,
    DOUBT_UNREAD_PART,
    DOUBT_PLAN_UNPLACED,
    DOUBT_BASELINE_LACKS_LIDS,
    DOUBT_TOO_MANY_SUBNETS,
    DOUBT_REQUIRED_EVIDENCE,
};

struct doubt {
    enum doubt_kind kind;
    const struct result *result;     /* NULL where it is of the whole case */
    const struct incident *incident; /* of the unknown finding */
    uint32_t side;                   /* of the result */
};

struct assessment {
    const struct case_file *case_file;
    struct analysis_options options;
    ARRAY(struct result) results;
    const struct result *main;          /* that of the main subnet */
    ARRAY(struct incident *) incidents; /* of all subnets, the worst first */
    uint32_t *waiver_matches;           /* for each of the policy's waivers */
    uint32_t finding_count, standing_count;
    unsigned missing_evidence; /* enum evidence_kind */
    struct doubt doubt;
    enum verdict verdict;

    /* src/wording/ fills in the rest, and nothing is decided by it. */
    struct arena arena;
    const char *summary;
    const char *doubt_text, *order_warning; /* may be NULL */
    text_array notes;
};

void assessment_release(struct assessment *assessment);
/* The interruptions that lie between the captures. The caller frees the items. */
index_array assessment_interruptions(const struct assessment *assessment);

#endif
