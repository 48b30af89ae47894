#include "src/analysis/pattern/vote.h"

enum { MEMBERS_MIN = 3, VOTES_MIN = 2 };

static int compare_bundles(const void *left, const void *right)
{
    const struct bundle *a = left;
    const struct bundle *b = right;
    return a->far != b->far ? COMPARE(a->far, b->far) : COMPARE(b->cables, a->cables);
}

/* Whether a log leaves open where the port's cable led. */
static bool is_unsure(const struct fabric *fabric, uint32_t port)
{
    const struct node *far = fabric_neighbour(fabric, port);
    return far && (fabric_owner(fabric, port)->is_restored
                       ? fabric_port(fabric, port)->is_assumed
                       : far->is_restored &&
                             fabric_port(fabric, fabric_port(fabric, port)->peer)->is_assumed);
}

/* Takes the cables that were pushed one by one since `voter.first`. */
static void add_voter(struct vote *vote, struct voter voter, uint32_t family, uint16_t model)
{
    const struct node *node = fabric_node(vote->health->fabric, voter.node);
    ARRAY_RESERVE(vote->bundles, 1); /* The first voter may have no cable. */
    struct bundle *bundles = vote->bundles.items + voter.first;
    uint32_t count = vote->bundles.count - voter.first;
    if (count > 1)
        qsort(bundles, count, sizeof *bundles, compare_bundles);
    for (uint32_t i = 0; i < count; i++) {
        if (voter.bundles && bundles[voter.bundles - 1].far == bundles[i].far)
            bundles[voter.bundles - 1].cables++;
        else
            bundles[voter.bundles++] = bundles[i];
    }
    vote->bundles.count = voter.first + voter.bundles;
    voter.cables += count;
    voter.kind = hash_mix(family, (uint64_t)model << 8 | node->tier);
    voter.has_named_hosts = family;
    if (!voter.cables || voter.is_unsure)
        return;
    vote->voter_of[voter.node] = vote->voters.count;
    tally_add(&vote->cables, voter.kind, voter.cables);
    tally_add(&vote->loads, voter.kind, voter.load);
    *ARRAY_PUSH(vote->voters) = voter;
}

static void add_host(struct vote *vote, uint32_t host)
{
    const struct site *site = vote->health->site;
    struct voter voter = {*site_members(site, THING_HOST, host), .first = vote->bundles.count};
    uint16_t model = 0;
    THING_EACH_MEMBER (site, THING_HOST, host, adapter) {
        model = MAX(model, fabric_node(site->fabric, *adapter)->device_id);
        NODE_EACH_PORT (site->fabric, fabric_node(site->fabric, *adapter), port) {
            voter.is_unsure |= is_unsure(site->fabric, port);
            uint32_t far = site_connector(site, port) == port ? far_end_of_cable(site, port) : NONE;
            if (far != NONE && node_is_switch(fabric_node(site->fabric, far)))
                *ARRAY_PUSH(vote->bundles) = (struct bundle){far, 1, 0};
        }
    }
    add_voter(vote, voter, fabric_node(site->fabric, voter.node)->family, model);
}

/* An uplink that ends in its own tier is misplaced, and not missing. */
static void add_switch(struct vote *vote, uint32_t box)
{
    const struct site *site = vote->health->site;
    const struct node *node = fabric_node(site->fabric, box);
    struct voter voter = {box, .first = vote->bundles.count};
    uint32_t family = 0;
    uint32_t lead = 0;
    NODE_EACH_PORT (site->fabric, node, port) {
        uint32_t end = far_end_of_cable(site, port);
        const struct node *far = end == NONE ? NULL : fabric_node(site->fabric, end);
        if (far && far->kind == KIND_ADAPTER && node->tier == 1) {
            family = lead ? family : far->family;
            lead = far->family == family ? lead + 1 : lead - 1;
            voter.load++;
        }
        if (!node_is_switch(far))
            continue;
        voter.is_unsure |= is_unsure(site->fabric, port);
        if (far->tier == node->tier)
            voter.cables++;
        else if ((far->tier > node->tier) == (vote->direction == UPWARD))
            *ARRAY_PUSH(vote->bundles) = (struct bundle){end, 1, 0};
        else
            voter.load++;
    }
    add_voter(vote, voter, family, node->device_id);
}

uint32_t voter_cables_to(const struct vote *vote, const struct voter *voter, uint32_t far)
{
    VOTER_EACH_BUNDLE (vote, voter, bundle) {
        if (bundle->far == far)
            return bundle->cables;
    }
    return 0;
}

static int compare_typical(const void *left, const void *right, void *context)
{
    const struct voter *a = &((const struct vote *)context)->voters.items[*(const uint32_t *)left];
    const struct voter *b = &((const struct vote *)context)->voters.items[*(const uint32_t *)right];
    if (a->twins != b->twins)
        return COMPARE(b->twins, a->twins);
    return a->cables != b->cables ? COMPARE(b->cables, a->cables) : COMPARE(a, b);
}

/* The groups whose first members are cabled to one switch, as a chain. */
struct founder {
    uint32_t group, cables, next;
};

struct sorting {
    struct vote *vote;
    ARRAY(struct founder) founders;
    uint32_t *last_founder; /* by node */
    uint32_t *shared;       /* by group */
};

/* The group whose first member has most of the voter's cables too. A voter with half of its cables,
 * or fewer, must be of its kind. */
static uint32_t find_group(struct sorting *sorting, const struct voter *voter)
{
    const struct vote *vote = sorting->vote;
    uint32_t best = NONE;
    uint32_t most = voter->cables / 2;
    for (int pass = 0; sorting->founders.items && pass < 2; pass++) {
        VOTER_EACH_BUNDLE (vote, voter, bundle) {
            for (uint32_t at = sorting->last_founder[bundle->far]; at != NONE;
                 at = sorting->founders.items[at].next) {
                const struct founder *founder = &sorting->founders.items[at];
                const struct voter *first =
                    vote_member(vote, &vote->groups.items[founder->group], 0);
                uint32_t shared = sorting->shared[founder->group];
                sorting->shared[founder->group] =
                    pass ? 0 : shared + MIN(bundle->cables, founder->cables);
                if (pass &&
                    (shared > most || (shared == most && best != NONE && founder->group < best)) &&
                    (shared * 2 > first->cables || first->kind == voter->kind)) {
                    best = founder->group;
                    most = shared;
                }
            }
        }
    }
    return best;
}

static uint32_t found_group(struct sorting *sorting, const struct voter *voter)
{
    struct vote *vote = sorting->vote;
    VOTER_EACH_BUNDLE (vote, voter, bundle) {
        *ARRAY_PUSH(sorting->founders) = (struct founder){vote->groups.count, bundle->cables,
                                                          sorting->last_founder[bundle->far]};
        sorting->last_founder[bundle->far] = sorting->founders.count - 1;
    }
    (void)ARRAY_PUSH(vote->groups);
    return vote->groups.count - 1;
}

static uint64_t signature_of(const struct vote *vote, const struct voter *voter)
{
    uint64_t signature = 0;
    VOTER_EACH_BUNDLE (vote, voter, bundle)
        signature = hash_mix(signature, (uint64_t)bundle->far << 32 | bundle->cables);
    return signature;
}

static void form_groups(struct vote *vote)
{
    struct sorting sorting = {vote,
                              {0},
                              allocate_indexes(vote->health->fabric->nodes.count),
                              allocate(vote->voters.count, sizeof(uint32_t))};
    struct tally twins = {0};
    uint32_t *order = allocate_indexes(vote->voters.count);
    ARRAY_EACH (const struct voter, voter, vote->voters)
        tally_add(&twins, 0, signature_of(vote, voter));
    for (uint32_t i = 0; i < vote->voters.count; i++)
        vote->voters.items[order[i] = i].twins =
            tally_votes(&twins, 0, signature_of(vote, &vote->voters.items[i]));
    qsort_r(order, vote->voters.count, sizeof *order, compare_typical, vote);
    for (uint32_t i = 0; i < vote->voters.count; i++) {
        struct voter *voter = &vote->voters.items[order[i]];
        voter->group = find_group(&sorting, voter);
        voter->group = voter->group == NONE ? found_group(&sorting, voter) : voter->group;
        *ARRAY_PUSH(vote->groups.items[voter->group].members) = order[i];
    }
    tally_release(&twins);
    free(order);
    free(sorting.founders.items);
    free(sorting.last_founder);
    free(sorting.shared);
}

/* Of values in falling order, one for each member that has any: what that share of the members has.
 */
static struct bundle reached_by(const struct bundle *values, uint32_t count, uint32_t members,
                                unsigned share)
{
    uint32_t votes = MAX((members + share - 1) / share, (uint32_t)VOTES_MIN);
    if (votes > count)
        return (struct bundle){0};
    while (votes < count && values[votes].cables == values[votes - 1].cables)
        votes++;
    return (struct bundle){values->far, values[votes - 1].cables, votes};
}

/* The model has what half of the members have. Where most lack a cable, a quarter is enough, if
 * that makes the bundle as thick as the others. */
static void vote_on_model(const struct vote *vote, struct group *group)
{
    uint32_t members = group->members.count;
    bundle_array all = {0};
    bundle_array totals = {0};
    bundle_array hopeful = {0};
    struct tally thickness = {0};
    for (uint32_t i = 0; i < members; i++) {
        *ARRAY_PUSH(totals) = (struct bundle){.cables = vote_member(vote, group, i)->cables};
        VOTER_EACH_BUNDLE (vote, vote_member(vote, group, i), bundle)
            *ARRAY_PUSH(all) = *bundle;
    }
    ARRAY_SORT(all, compare_bundles);
    ARRAY_SORT(totals, compare_bundles);
    for (uint32_t first = 0, end = 0; first < all.count; first = end) {
        while (end < all.count && all.items[end].far == all.items[first].far)
            end++;
        struct bundle usual = reached_by(all.items + first, end - first, members, 2);
        if (!usual.cables)
            continue;
        *ARRAY_PUSH(group->model) = usual;
        *ARRAY_PUSH(hopeful) = reached_by(all.items + first, end - first, members, 4);
        tally_add(&thickness, 0, usual.cables);
    }
    for (uint32_t i = 0; i < hopeful.count; i++) {
        if (hopeful.items[i].cables == tally_majority(&thickness, 0).value)
            group->model.items[i] = hopeful.items[i];
        group->cables += group->model.items[i].cables;
    }
    /* Where each member leaves out another switch, none lacks a cable. */
    group->cables = MIN(group->cables, reached_by(totals.items, members, members, 10).cables);
    free(all.items);
    free(totals.items);
    free(hopeful.items);
    tally_release(&thickness);
}

void vote_take(struct vote *vote, struct health *health, enum direction direction)
{
    const struct site *site = health->site;
    *vote =
        (struct vote){health, direction, .voter_of = allocate_indexes(health->fabric->nodes.count)};
    bool has_choice = false;
    for (uint32_t host = 0; direction == FROM_HOSTS && host < site->things[THING_HOST].count;
         host++)
        has_choice |=
            site_size(site, THING_HOST, host) > 1 ||
            fabric_node(site->fabric, *site_members(site, THING_HOST, host))->port_count > 1;
    for (uint32_t host = 0; has_choice && host < site->things[THING_HOST].count; host++)
        add_host(vote, host);
    ARRAY_EACH (const uint32_t, node, site->switches) {
        if (direction != FROM_HOSTS && fabric_node(site->fabric, *node)->tier &&
            site_box(site, *node) == *node)
            add_switch(vote, *node);
    }
    form_groups(vote);
    ARRAY_EACH (struct group, group, vote->groups) {
        if (group->members.count >= MEMBERS_MIN)
            vote_on_model(vote, group);
    }
}

void vote_release(struct vote *vote)
{
    ARRAY_EACH (struct group, group, vote->groups) {
        free(group->members.items);
        free(group->model.items);
    }
    free(vote->groups.items);
    free(vote->voters.items);
    free(vote->bundles.items);
    free(vote->voter_of);
    tally_release(&vote->cables);
    tally_release(&vote->loads);
}

/* Cables do not fail one to each switch. */
static bool is_evenly_thinner(const struct vote *vote, const struct voter *voter, uint32_t alike)
{
    const struct group *group = &vote->groups.items[voter->group];
    bool is_even = voter->bundles == group->model.count && voter->bundles > 1 &&
                   (voter->bundles > 2 || alike > 1);
    for (uint32_t i = 0; is_even && i < voter->bundles; i++) {
        uint32_t cables = vote->bundles.items[voter->first + i].cables;
        is_even = cables == vote->bundles.items[voter->first].cables &&
                  cables < group->model.items[i].cables;
    }
    return is_even;
}

bool voter_is_thin_by_design(const struct vote *vote, const struct voter *voter, uint32_t usual)
{
    uint32_t alike = tally_votes(&vote->cables, voter->kind, voter->cables);
    bool is_half = voter->cables * 2 <= usual;
    if (is_evenly_thinner(vote, voter, alike))
        return true;
    if (voter->cables * 4 > usual * 3 || !voter->bundles)
        return false;
    /* Of another kind than those that have all. */
    if (!tally_votes(&vote->cables, voter->kind, usual))
        return is_half || vote->direction != FROM_HOSTS;
    if (vote->direction == FROM_HOSTS)
        return is_half && (alike * 3 > tally_majority(&vote->cables, voter->kind).members ||
                           (voter->cables <= 2 && vote->groups.items[voter->group].cables < usual));
    /* It carries as much less, or cannot be told from a storage leaf. */
    return (uint64_t)voter->load * usual <=
               voter->cables * tally_majority(&vote->loads, voter->kind).value ||
           (is_half && alike > 1 && !voter->has_named_hosts);
}
