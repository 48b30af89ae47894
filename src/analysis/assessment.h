/* What the analysis found in a whole case: a result for each subnet, and one verdict. */
#ifndef IBTRIAGE_ANALYSIS_ASSESSMENT_H
#define IBTRIAGE_ANALYSIS_ASSESSMENT_H

#include "src/analysis/result.h"
#include "src/base/memory.h"
#include "src/case/case.h"

/* Adapters whose descriptions name no host can only be counted. */
struct host_count {
    uint32_t hosts, adapters;
};

struct host_group {
    text_array names; /* sorted */
    uint32_t adapters;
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
    limit_array limits; /* the one that hides the most goes first */
    enum verdict verdict;
    struct arena arena;

    /* src/wording/ fills in the rest, and nothing is decided by it. */
    const char *summary; /* the headline: at most three lines of a page */
    const char *summary_without_titles;
    const char *order_warning; /* may be NULL */
    text_array notes;
    fact_array ports;                           /* what hosts show of their own ports */
    const char *closing_step, *closing_command; /* NULL where there is a scan */
};

/* Those that the policy allows too, in no order. The caller frees the items. */
text_array impact_hosts(const struct impact *impact, enum host_loss loss);

void assessment_release(struct assessment *assessment);
/* The interruptions that lie between the captures. The caller frees the items. */
index_array assessment_interruptions(const struct assessment *assessment);

/* The case must have its graphs and its timeline, and must outlive the assessment, which the
 * caller releases. */
void analyse(struct assessment *assessment, const struct case_file *case_file,
             const struct analysis_options *options);

/* Fills in the limits and the missing evidence, once the incidents are ranked. */
void limits_gather(struct assessment *assessment);

/* Faults if a finding fails; else inconclusive if a limit could hide one; else clean. */
static inline enum verdict verdict_of(bool has_failing_finding, const limit_array *limits)
{
    return has_failing_finding ? VERDICT_FAULTS
           : limits->count     ? VERDICT_INCONCLUSIVE
                               : VERDICT_CLEAN;
}

/* These names are in JSON. */
const char *limit_kind_name(enum limit_kind kind);

#endif
