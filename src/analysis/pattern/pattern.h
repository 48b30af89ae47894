/* A fabric is built from repeated parts, so what like parts agree on is expected of each. What
 * differs is a guess, and states its vote. An XDR box counts as one switch. */
#ifndef IBTRIAGE_ANALYSIS_PATTERN_PATTERN_H
#define IBTRIAGE_ANALYSIS_PATTERN_PATTERN_H

#include "src/analysis/health/health.h"
#include "src/base/majority.h"

/* It needs a whole scan. */
void check_pattern(struct health *health);

/* Whether a guess about AFTER is of a switch, host or cable that BEFORE does not have. */
bool guess_is_of_new_part(const struct result *result, const struct finding *finding);
/* Whether what a guess about BEFORE missed was plugged in. A new name can end a guess too. */
bool guess_is_made_good(const struct result *result, const struct finding *finding);

/* The rest is for this folder. */

/* What the cable at a switch's port leads to, on any of its planes; or NONE. */
uint32_t far_end_of_cable(const struct site *site, uint32_t port);
/* Also reports the cables that stay within a tier. Fails for a mesh, a torus and the like. */
bool check_tiers(struct health *health);
void check_rails(struct health *health);

enum direction { FROM_HOSTS, UPWARD, DOWNWARD };

/* The cables to one switch. */
struct bundle {
    uint32_t far, cables;
    uint32_t votes; /* in a group's model: the members that have so many, or more */
};

typedef ARRAY(struct bundle) bundle_array;

struct voter {
    uint32_t node; /* a switch, or a host's first adapter */
    bundle_array bundles;
    struct group *group;
    uint32_t cables;    /* those within its tier too */
    uint32_t load;      /* its cables in the other direction */
    uint32_t twins;     /* they are cabled exactly as it is, and it is one */
    uint32_t explained; /* of the cables that it lacks, those that have a finding */
    uint64_t kind;      /* its tier, its model, and the family of its hosts */
    uint64_t cabling;   /* equal for twins */
    bool has_named_hosts, is_unsure;
};

/* Hosts or switches with nearly the same neighbours, which vote on what each should have. */
struct group {
    ARRAY(struct voter *) members;
    const struct voter *typical;
    bundle_array model;            /* the surest goes first */
    uint32_t cables;               /* that a member should have; 0 where too few vote */
    const struct voter *candidate; /* the last that may join it, and its cables in common */
    uint32_t shared;
};

/* A zeroed vote has no voters. */
struct vote {
    struct health *health;
    enum direction direction;
    ARRAY(struct voter) voters;
    ARRAY(struct group) groups;
    struct index_map voter_of;  /* by switch */
    struct tally cables, loads; /* by kind */
    struct tally twins;
};

void vote_take(struct vote *vote, struct health *health, enum direction direction);
void vote_release(struct vote *vote);
/* Whether it may be meant to have fewer cables than `usual`, as a storage leaf or login host is. */
bool voter_is_thin_by_design(const struct vote *vote, const struct voter *voter, uint32_t usual);
/* It also counts the members' cables to them as explained. */
void find_absent_switches(const struct vote *vote);

#endif
