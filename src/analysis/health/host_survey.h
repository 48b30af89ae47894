/* Each host's cables and leaves, beside those of its family. */
#ifndef IBTRIAGE_ANALYSIS_HEALTH_HOST_SURVEY_H
#define IBTRIAGE_ANALYSIS_HEALTH_HOST_SURVEY_H

#include "src/analysis/health/symmetry.h"

enum { HOST_PEERS_MIN = 3, HOST_PEERS_PERCENT = 75 };

struct surveyed_host {
    uint32_t adapter, family, cables;
    uint32_t first_leaf, leaf_count; /* in the survey's leaves, each once */
    uint32_t absent_cables;          /* that an absent leaf explains */
};

struct host_survey {
    struct health *health;
    ARRAY(struct surveyed_host) hosts; /* by THING_HOST */
    index_array leaves;
    struct tally cables, models; /* by family */
};

static inline const uint32_t *leaves_of_host(const struct host_survey *survey,
                                             const struct surveyed_host *host)
{
    return survey->leaves.items + host->first_leaf;
}

/* Whether its adapters are of the model that most of its family has. */
bool has_usual_model(const struct host_survey *survey, const struct surveyed_host *host);
/* Also sets `absent_cables` of the hosts behind them. */
void check_absent_leaves(struct host_survey *survey);

#endif
