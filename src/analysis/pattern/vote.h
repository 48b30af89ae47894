/* Hosts or switches with nearly the same neighbours are a group, and vote on what each should have.
 */
#ifndef IBTRIAGE_ANALYSIS_PATTERN_VOTE_H
#define IBTRIAGE_ANALYSIS_PATTERN_VOTE_H

#include "src/analysis/pattern/pattern.h"

enum direction { FROM_HOSTS, UPWARD, DOWNWARD };

/* The cables to one switch. */
struct bundle {
    uint32_t far, cables;
    uint32_t votes; /* in a group's model: the members that have so many, or more */
};

typedef ARRAY(struct bundle) bundle_array;

struct voter {
    uint32_t node;           /* a switch, or a host's first adapter */
    uint32_t first, bundles; /* in the vote's, by their far ends */
    uint32_t cables;         /* those within its tier too */
    uint32_t load;           /* its cables in the other direction */
    uint32_t group, twins;   /* the second are cabled exactly as it is, and it is one */
    uint32_t explained;      /* of the cables that it lacks, those that have a finding */
    uint64_t kind;           /* its tier, its model, and the family of its hosts */
    bool has_named_hosts, is_unsure;
};

struct group {
    index_array members; /* the most typical goes first */
    bundle_array model;
    uint32_t cables; /* that a member should have; 0 where too few vote */
};

struct vote {
    struct health *health;
    enum direction direction;
    ARRAY(struct voter) voters;
    bundle_array bundles;
    ARRAY(struct group) groups;
    uint32_t *voter_of;         /* by node */
    struct tally cables, loads; /* by kind */
};

void vote_take(struct vote *vote, struct health *health, enum direction direction);
void vote_release(struct vote *vote);

#define VOTER_EACH_BUNDLE(vote, voter, item)                                                       \
    for (const struct bundle *item = (vote)->bundles.items + (voter)->first;                       \
         item < (vote)->bundles.items + (voter)->first + (voter)->bundles; item++)

uint32_t voter_cables_to(const struct vote *vote, const struct voter *voter, uint32_t far);
/* Whether it may be meant to have fewer cables than `usual`, as a storage leaf or a login host is.
 */
bool voter_is_thin_by_design(const struct vote *vote, const struct voter *voter, uint32_t usual);

static inline struct voter *vote_member(const struct vote *vote, const struct group *group,
                                        uint32_t index)
{
    return &vote->voters.items[group->members.items[index]];
}

/* absent_switches.c. It also counts the members' cables to them as explained. */
void find_absent_switches(struct vote *vote);

#endif
