/* What the analysis found in a whole case: a result for each subnet, and one verdict. */
#ifndef IBTRIAGE_ANALYSIS_ASSESSMENT_H
#define IBTRIAGE_ANALYSIS_ASSESSMENT_H

#include "src/analysis/result.h"
#include "src/base/memory.h"
#include "src/case/case.h"

/* Why the absence of a fault would prove too little. */
enum doubt_kind {
    DOUBT_NONE,
    DOUBT_UNKNOWN_HOSTS,
    DOUBT_NO_SCAN,
    DOUBT_NO_COMMON_GUID,
    DOUBT_PLANES_FOLDED,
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

/* Adapters whose descriptions name no host can only be counted. */
struct host_count {
    uint32_t hosts, adapters;
};

struct host_group {
    text_array names; /* sorted */
    uint32_t adapters;
};

enum host_loss {
    HOST_CUT_OFF, /* no subnet sees any of its links */
    HOST_REDUCED, /* it has lost some of its own links, or rate on them */
    HOST_LOSS_COUNT
};

/* What all incidents together do to the hosts of all subnets. */
struct impact {
    struct host_group failing[HOST_LOSS_COUNT];
    struct host_group allowed[HOST_LOSS_COUNT]; /* the policy allows all that these have lost */
    uint32_t guessed;          /* of the reduced ones, those that only symmetry suggests */
    struct host_count sharing; /* below a switch that has lost some of its uplink bandwidth */
    bool is_sharing_proven;    /* for some of them, by more than symmetry */
    struct host_count unseen;  /* AFTER shows none of their links, and proves nothing of some */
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
    const char *unknown_hosts; /* those of --hosts that no capture has; or NULL */
    struct impact impact;
    struct doubt doubt;
    enum verdict verdict;
    struct arena arena;

    /* src/wording/ fills in the rest, and nothing is decided by it. */
    const char *summary; /* the headline: at most three lines of a page */
    const char *summary_without_titles;
    const char *doubt_text, *order_warning; /* may be NULL */
    text_array notes;
    fact_array ports;                           /* what hosts show of their own ports */
    const char *closing_step, *closing_command; /* NULL where there is a scan */
};

/* Those that the policy allows too, in no order. The caller frees the items. */
text_array impact_hosts(const struct impact *impact, enum host_loss loss);

void assessment_release(struct assessment *assessment);
/* The interruptions that lie between the captures. The caller frees the items. */
index_array assessment_interruptions(const struct assessment *assessment);

#endif
