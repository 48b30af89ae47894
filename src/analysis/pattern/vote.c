#include "src/analysis/pattern/pattern.h"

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

/* So far, the voter has a bundle for each cable. */
static void add_voter(struct vote *vote, struct voter voter, uint32_t family, uint16_t model)
{
    uint32_t kept = 0;
    voter.cables += voter.bundles.count;
    if (!voter.cables || voter.is_unsure) {
        free(voter.bundles.items);
        return;
    }
    ARRAY_SORT(voter.bundles, compare_bundles);
    ARRAY_EACH (const struct bundle, cable, voter.bundles) {
        voter.cabling = hash_mix(voter.cabling, cable->far + 1);
        if (kept && voter.bundles.items[kept - 1].far == cable->far)
            voter.bundles.items[kept - 1].cables++;
        else
            voter.bundles.items[kept++] = *cable;
    }
    voter.bundles.count = kept;
    voter.kind = hash_mix(family, (uint64_t)model << 8 |
                                      fabric_node(vote->health->fabric, voter.node)->tier);
    voter.has_named_hosts = family;
    if (vote->direction != FROM_HOSTS)
        index_map_set(&vote->voter_of, voter.node, vote->voters.count);
    tally_add(&vote->cables, voter.kind, voter.cables);
    tally_add(&vote->loads, voter.kind, voter.load);
    tally_add(&vote->twins, 0, voter.cabling);
    *ARRAY_PUSH(vote->voters) = voter;
}

static void add_host(struct vote *vote, uint32_t host)
{
    const struct site *site = vote->health->site;
    struct voter voter = {.node = *site_members(site, THING_HOST, host)};
    uint16_t model = 0;
    THING_EACH_MEMBER (site, THING_HOST, host, adapter) {
        model = MAX(model, fabric_node(site->fabric, *adapter)->device_id);
        NODE_EACH_PORT (site->fabric, fabric_node(site->fabric, *adapter), port) {
            voter.is_unsure |= is_unsure(site->fabric, port);
            uint32_t far = site_connector(site, port) == port ? far_end_of_cable(site, port) : NONE;
            if (far != NONE && node_is_switch(fabric_node(site->fabric, far)))
                *ARRAY_PUSH(voter.bundles) = (struct bundle){far, 1, 0};
        }
    }
    add_voter(vote, voter, fabric_node(site->fabric, voter.node)->family, model);
}

/* An uplink that ends in its own tier is misplaced, and not missing. */
static void add_switch(struct vote *vote, uint32_t box)
{
    const struct site *site = vote->health->site;
    const struct node *node = fabric_node(site->fabric, box);
    struct voter voter = {.node = box};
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
            *ARRAY_PUSH(voter.bundles) = (struct bundle){end, 1, 0};
        else
            voter.load++;
    }
    add_voter(vote, voter, family, node->device_id);
}

static int compare_typical(const void *left, const void *right)
{
    const struct voter *a = *(struct voter *const *)left;
    const struct voter *b = *(struct voter *const *)right;
    if (a->twins != b->twins)
        return COMPARE(b->twins, a->twins);
    return a->cables != b->cables ? COMPARE(b->cables, a->cables) : COMPARE(a, b);
}

/* For each switch, a chain of the groups whose typical members are cabled to it. */
struct founders {
    ARRAY(struct founder) chains;
    uint32_t *last; /* by node */
};

struct founder {
    struct group *group;
    uint32_t cables, next;
};

/* The group whose typical member has most of the voter's cables too, or NULL. A voter with half of
 * its cables, or fewer, must be of its kind. */
static struct group *find_group(const struct founders *founders, const struct voter *voter)
{
    struct group *best = NULL;
    uint32_t most = voter->cables / 2;
    ARRAY_EACH (const struct bundle, bundle, voter->bundles) {
        for (uint32_t at = founders->last[bundle->far]; at < founders->chains.count;
             at = founders->chains.items[at].next) {
            struct group *group = founders->chains.items[at].group;
            group->shared = (group->candidate == voter ? group->shared : 0) +
                            MIN(bundle->cables, founders->chains.items[at].cables);
            group->candidate = voter;
            if ((group->shared > most || (group->shared == most && best && group < best)) &&
                (group->shared * 2 > group->typical->cables ||
                 group->typical->kind == voter->kind)) {
                best = group;
                most = group->shared;
            }
        }
    }
    return best;
}

static void form_groups(struct vote *vote)
{
    struct founders founders = {.last = allocate_indexes(vote->health->fabric->nodes.count)};
    AUTO_FREE ARRAY(struct voter *) order = {0};
    ARRAY_EACH (struct voter, voter, vote->voters) {
        voter->twins = tally_votes(&vote->twins, 0, voter->cabling);
        *ARRAY_PUSH(order) = voter;
    }
    ARRAY_SORT(order, compare_typical);
    ARRAY_RESERVE(vote->groups, order.count); /* Voters point at their group, so none may move. */
    POINTER_EACH (struct voter, voter, order) {
        voter->group = find_group(&founders, voter);
        if (!voter->group) {
            voter->group = ARRAY_PUSH(vote->groups);
            voter->group->typical = voter;
            ARRAY_EACH (const struct bundle, bundle, voter->bundles) {
                *ARRAY_PUSH(founders.chains) =
                    (struct founder){voter->group, bundle->cables, founders.last[bundle->far]};
                founders.last[bundle->far] = founders.chains.count - 1;
            }
        }
        *ARRAY_PUSH(voter->group->members) = voter;
    }
    free(founders.chains.items);
    free(founders.last);
}

static int compare_votes(const void *left, const void *right)
{
    const struct bundle *a = left;
    const struct bundle *b = right;
    return a->votes != b->votes ? COMPARE(b->votes, a->votes) : COMPARE(a->far, b->far);
}

/* What that share of the members has, from one value for each that has any, in falling order. */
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
static void vote_on_model(struct group *group)
{
    uint32_t members = group->members.count;
    AUTO_FREE bundle_array all = {0};
    AUTO_FREE bundle_array totals = {0};
    AUTO_FREE bundle_array hopeful = {0};
    SCOPED(tally) thickness = {0};
    POINTER_EACH (const struct voter, member, group->members) {
        ARRAY_PUSH(totals)->cables = member->cables;
        ARRAY_EACH (const struct bundle, bundle, member->bundles)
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
    group->cables = MIN(group->cables, reached_by(totals.items, totals.count, members, 10).cables);
    ARRAY_SORT(group->model, compare_votes);
}

void vote_take(struct vote *vote, struct health *health, enum direction direction)
{
    const struct site *site = health->site;
    *vote = (struct vote){.health = health, .direction = direction};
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
            vote_on_model(group);
    }
}

void vote_release(struct vote *vote)
{
    ARRAY_EACH (struct group, group, vote->groups) {
        free(group->members.items);
        free(group->model.items);
    }
    ARRAY_EACH (struct voter, voter, vote->voters)
        free(voter->bundles.items);
    free(vote->groups.items);
    free(vote->voters.items);
    index_map_release(&vote->voter_of);
    tally_release(&vote->twins);
    tally_release(&vote->cables);
    tally_release(&vote->loads);
}

/* Cables do not fail one to each switch. */
static bool is_evenly_thinner(const struct voter *voter, uint32_t alike)
{
    const struct bundle *own = voter->bundles.items;
    uint32_t count = voter->bundles.count;
    bool is_even = count == voter->group->model.count && count > 1 && (count > 2 || alike > 1);
    for (uint32_t i = 0; is_even && i < count; i++)
        is_even = own[i].cables == own->cables && own->cables < voter->group->model.items[i].cables;
    return is_even;
}

bool voter_is_thin_by_design(const struct vote *vote, const struct voter *voter, uint32_t usual)
{
    uint32_t alike = tally_votes(&vote->cables, voter->kind, voter->cables);
    bool is_half = voter->cables * 2 <= usual;
    if (is_evenly_thinner(voter, alike))
        return true;
    if (voter->cables * 4 > usual * 3 || !voter->bundles.count)
        return false;
    /* Of another kind than those that have all. */
    if (!tally_votes(&vote->cables, voter->kind, usual))
        return is_half || vote->direction != FROM_HOSTS;
    if (vote->direction == FROM_HOSTS)
        return is_half && (alike * 3 > tally_majority(&vote->cables, voter->kind).members ||
                           (voter->cables <= 2 && voter->group->cables < usual));
    /* It carries as much less, or cannot be told from a storage leaf. */
    return (uint64_t)voter->load * usual <=
               voter->cables * tally_majority(&vote->loads, voter->kind).value ||
           (is_half && alike > 1 && !voter->has_named_hosts);
}
