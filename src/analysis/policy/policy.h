/* What a team has decided about its fabric: see man/ibtriage-policy.5. */
#ifndef IBTRIAGE_ANALYSIS_POLICY_POLICY_H
#define IBTRIAGE_ANALYSIS_POLICY_POLICY_H

#include "src/analysis/classes.h"
#include "src/model/phy.h"
#include "src/site/naming_rules.h"

enum { POLICY_VERSION = 1, JUDGED_COUNTERS = COUNTER_OVERRUNS + 1 };

/* A finding must pass every selector that is set. */
struct waiver {
    const char *id;           /* of a finding or an incident */
    enum finding_class class; /* CLASS_COUNT for any */
    uint64_t guid;
    uint8_t port; /* of the node with that GUID; 0 for any */
    struct pattern *name;
    struct span name_needle;
    const char *hosts; /* a Slurm hostlist; may be NULL */

    const char *reason, *until; /* the second may be NULL */
    bool is_expired;
    bool name_is_like_hostlist;
    uint32_t line;
};

enum link_kind { LINK_ANY, LINK_HOST, LINK_SWITCH };

struct expected_rate {
    enum link_kind kind;
    struct pattern *name; /* may be NULL */
    struct rate rate;
};

/* What a healthy link's counter may gain: this much in any case, or this much an hour. */
struct allowance {
    double flat, hourly;
};

struct policy {
    const char *path; /* NULL for the usual policy, which no file has changed */
    ARRAY(struct waiver) waivers;
    bool sets_severity[CLASS_COUNT];
    enum severity severities[CLASS_COUNT];
    ARRAY(struct expected_rate) rates;
    uint32_t flap_threshold;
    struct allowance allowances[JUDGED_COUNTERS];
    double ber_limits[PHY_BER_COUNT]; /* 0 where the usual one holds */
    struct naming_rules site;
};

const struct policy *policy_usual(void);
void policy_release(struct policy *policy);

/* The severity of a finding of `class` that was found as `found`. What is unknown stays so. */
enum severity policy_severity(const struct policy *policy, enum finding_class class,
                              enum severity found);
/* By the last rule for the link at `port`, whose peer may be unknown; NULL if there is none. */
const struct rate *policy_expected_rate(const struct policy *policy, const struct fabric *fabric,
                                        uint32_t port);
/* What a policy may call a node. None is a pseudonym. */
struct policy_names {
    struct span description, in_reports;
    struct span system; /* its host or its switch, which a hostlist names */
    bool has_system;    /* a host or an XDR switch, which a pattern names too */
};

struct policy_names policy_names_of(struct arena *arena, const struct fabric *fabric,
                                    const struct node *node);
bool policy_names_match(struct pattern *pattern, struct policy_names names);

/* Waivers that ended before the day of `today` are expired. Returns NULL, or a message in `arena`
 * that names the line. Release the policy either way. */
const char *policy_read(struct policy *policy, struct arena *arena, const char *path,
                        int64_t today);

#endif
