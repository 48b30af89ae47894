/* The cables that the vote misses, and those that it finds crossed. */
#include "src/analysis/pattern/pattern.h"

enum { TWINS_ASKED = 9, CLEAR_PERCENT = 75, DOWNWARD_PERCENT = 80, DOWNWARD_VOTES_MIN = 4 };

struct search {
    struct health *health;
    struct vote votes[DOWNWARD + 1];
    struct index_map told;      /* a lower and an upper node */
    struct index_map taken;     /* free ports that a guess has named */
    struct index_map last_trap; /* a switch's GUID, to an event */
};

static uint64_t pair_key(uint32_t lower, uint32_t upper)
{
    return (uint64_t)lower << 32 | upper;
}

static bool is_told(const struct search *search, uint32_t lower, uint32_t upper)
{
    return index_map_has(&search->told, pair_key(lower, upper));
}

static struct voter *voter_at(const struct vote *vote, uint32_t box)
{
    uint32_t index = index_map_get(&vote->voter_of, box);
    return index == NONE ? NULL : &vote->voters.items[index];
}

static uint32_t cables_to(const bundle_array *bundles, uint32_t far)
{
    ARRAY_EACH (const struct bundle, bundle, *bundles) {
        if (bundle->far == far)
            return bundle->cables;
    }
    return 0;
}

/* Whether most of the group's switches lead to `far` by that port. */
static bool is_usual_port(const struct site *site, const struct group *group, unsigned number,
                          uint32_t far)
{
    uint32_t asked = MIN(group->members.count, (uint32_t)TWINS_ASKED);
    uint32_t votes = 0;
    for (uint32_t i = 0; i < asked; i++) {
        const struct node *twin = fabric_node(site->fabric, group->members.items[i]->node);
        votes +=
            number < twin->port_count && far_end_of_cable(site, twin->first_port + number) == far;
    }
    return votes > 1 && votes * 2 >= asked;
}

/* The port of a switch that should lead to `far`, and leads to `instead`, which is NONE for a free
 * port. It is the one that its like use, or else the only one. Port 0 where neither tells. */
static uint32_t likely_port(struct search *search, enum direction direction, uint32_t box,
                            uint32_t far, uint32_t instead)
{
    const struct site *site = search->health->site;
    const struct node *node = fabric_node(site->fabric, box);
    const struct voter *voter = voter_at(&search->votes[direction], box);
    uint32_t found = node->first_port;
    uint32_t candidates = 0;
    for (uint32_t port = node->first_port + 1; port < node->first_port + node->port_count; port++) {
        if (far_end_of_cable(site, port) != instead ||
            (instead == NONE && !port_is_unlinked(fabric_port(site->fabric, port))))
            continue;
        if (voter && !index_map_has(&search->taken, port) &&
            is_usual_port(site, voter->group, port - node->first_port, far)) {
            index_map_add(&search->taken, port);
            return port;
        }
        found = candidates++ && instead == NONE ? node->first_port : port;
    }
    return found;
}

/* `lower` is a port of the host or switch that lacks cables. `upper` may be NONE. */
static struct finding *add_guess(struct health *health, uint32_t lower, uint32_t upper,
                                 uint32_t cables, struct majority_facts facts)
{
    const struct node *node = fabric_owner(health->fabric, lower);
    enum finding_class class = node_is_switch(node) ? CLASS_UPLINKS_FEWER : CLASS_ADAPTERS_FEWER;
    struct finding *finding = health_add_ports(health, class, lower, upper, node->origin);
    finding->is_guess = true;
    finding->amount = cables;
    finding->facts.majority = facts;
    finding->subject.kind = upper == NONE ? SUBJECT_NODE : SUBJECT_LINK;
    if (class == CLASS_ADAPTERS_FEWER)
        finding->subject = (struct subject){.kind = SUBJECT_THING, .thing_kind = THING_HOST};
    return finding;
}

/* Upstream OpenSM logs only that some link of a switch has changed, but for both ends. */
static void confirm_by_traps(const struct search *search, struct finding *finding)
{
    struct result *result = search->health->result;
    const struct event *traps[2] = {NULL, NULL};
    for (int end = 0; end < 2; end++) {
        struct port_ref port =
            finding->ports[node_is_switch(result_node(result, finding->ports[end])) ? end : 1];
        uint32_t event = index_map_get(&search->last_trap, result_port(result, port)->guid);
        traps[end] = event == NONE ? NULL : timeline_event(result->timeline, event);
    }
    if (!traps[0] || !traps[1] || llabs(traps[0]->time - traps[1]->time) > SAME_MOMENT)
        return;
    finding->facts.majority.trap = traps[0];
    finding_cite_event(result, finding, traps[0]);
    finding_cite_event(result, finding, traps[1]);
}

/* Parallel cables are told apart by their numbers, from the last one down. */
static void report_missing(struct search *search, struct voter *lower, uint32_t upper,
                           uint32_t count, struct majority_facts facts)
{
    const struct node *node = fabric_node(search->health->fabric, lower->node);
    lower->explained += count;
    index_map_add(&search->told, pair_key(lower->node, upper));
    /* A log does not give all that a dead switch had. */
    if (node->is_restored || fabric_node(search->health->fabric, upper)->is_restored)
        return;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t near = node_is_switch(node) ? likely_port(search, UPWARD, lower->node, upper, NONE)
                                             : node->first_port;
        uint32_t far = likely_port(search, DOWNWARD, upper, lower->node, NONE);
        struct finding *finding = add_guess(search->health, near, far, 1, facts);
        finding->qualifier =
            arena_format(&search->health->result->arena, "%u", facts.own + count - i);
        confirm_by_traps(search, finding);
    }
}

static struct majority_facts facts_of(const struct voter *voter, const struct bundle *usual)
{
    return (struct majority_facts){cables_to(&voter->bundles, usual->far), usual->cables,
                                   usual->votes, .members = voter->group->members.count};
}

/* A cable that leads to `instead`, where the voter's like have one to the bundle's far end. */
struct stray {
    const struct voter *voter;
    const struct bundle *usual;
    uint32_t instead;
};

static uint32_t port_of_stray(struct search *search, const struct stray *stray)
{
    const struct site *site = search->health->site;
    uint32_t node = stray->voter->node;
    if (node_is_switch(fabric_node(site->fabric, node)))
        return likely_port(search, UPWARD, node, stray->usual->far, stray->instead);
    THING_EACH_MEMBER (site, THING_HOST, site_thing(site, THING_HOST, node), adapter) {
        NODE_EACH_PORT (site->fabric, fabric_node(site->fabric, *adapter), port) {
            if (far_end_of_cable(site, port) == stray->instead)
                return port;
        }
    }
    return NONE;
}

static void report_crossed(struct search *search, const struct stray strays[2])
{
    uint32_t ports[] = {port_of_stray(search, &strays[0]), port_of_stray(search, &strays[1])};
    const struct fabric *fabric = search->health->fabric;
    for (int i = 0; i < 2; i++) {
        index_map_add(&search->told, pair_key(strays[i].voter->node, strays[i].usual->far));
        if (fabric_port(fabric, ports[0])->peer == NONE ||
            fabric_port(fabric, ports[1])->peer == NONE)
            continue;
        struct finding *finding = health_add_link(search->health, CLASS_LINK_CROSSED, ports[i]);
        finding->is_guess = true;
        finding->facts.majority = facts_of(strays[i].voter, strays[i].usual);
        finding->facts.majority.usual = fabric_port(fabric, ports[!i])->peer;
    }
}

/* Two that each have the cable that the other lacks. */
static void find_crossed(struct search *search, const struct vote *vote)
{
    AUTO_FREE ARRAY(struct stray) strays = {0};
    SCOPED(index_map) waiting = {0};
    ARRAY_EACH (struct voter, voter, vote->voters) {
        const struct group *group = voter->group;
        if (voter->twins * 4 > group->members.count)
            continue;
        ARRAY_EACH (const struct bundle, usual, group->model) {
            if (usual->votes * 5 < group->members.count * 3 ||
                cables_to(&voter->bundles, usual->far) >= usual->cables)
                continue;
            ARRAY_EACH (const struct bundle, own, voter->bundles) {
                if (own->cables > cables_to(&group->model, own->far))
                    *ARRAY_PUSH(strays) = (struct stray){voter, usual, own->far};
            }
        }
    }
    for (uint32_t index = 0; index < strays.count; index++) {
        struct stray own = strays.items[index];
        uint32_t other = index_map_get(&waiting, pair_key(own.instead, own.usual->far));
        if (is_told(search, own.voter->node, own.usual->far))
            continue;
        if (other != NONE && !is_told(search, strays.items[other].voter->node, own.instead))
            report_crossed(search, (struct stray[]){strays.items[other], own});
        else
            index_map_set(&waiting, pair_key(own.usual->far, own.instead), index);
    }
}

/* A spine's like can show a cable that the few leaves beside its leaf cannot. The lower switch must
 * not be of a thinner kind. */
static struct voter *lower_end(const struct search *search, const struct voter *upper,
                               const struct bundle *usual)
{
    const struct vote *upward = &search->votes[UPWARD];
    struct voter *lower = voter_at(upward, usual->far);
    if (!lower || usual->votes < DOWNWARD_VOTES_MIN ||
        usual->votes * 100 < upper->group->members.count * DOWNWARD_PERCENT)
        return NULL;
    uint32_t full =
        MAX(lower->group->cables, (uint32_t)tally_majority(&upward->cables, lower->kind).value);
    bool lacks_cables = lower->cables + lower->explained < full;
    return lacks_cables && !voter_is_thin_by_design(upward, lower, full) ? lower : NULL;
}

static void find_missing(struct search *search, const struct vote *vote)
{
    bool is_downward = vote->direction == DOWNWARD;
    ARRAY_EACH (struct voter, voter, vote->voters) {
        uint32_t full = voter->group->cables;
        if (voter->cables >= full || (!is_downward && voter_is_thin_by_design(vote, voter, full)))
            continue;
        uint32_t left = full - voter->cables;
        ARRAY_EACH (const struct bundle, usual, voter->group->model) {
            struct majority_facts facts = facts_of(voter, usual);
            struct voter *lower = is_downward ? lower_end(search, voter, usual) : voter;
            uint32_t upper = is_downward ? voter->node : usual->far;
            if (!lower || !left || facts.own >= facts.usual || is_told(search, lower->node, upper))
                continue;
            uint32_t count = MIN(facts.usual - facts.own, left);
            facts.is_vote_of_upper = is_downward;
            report_missing(search, lower, upper, count, facts);
            left -= count;
        }
    }
}

/* Where a whole group lacks a cable, only others of its kind show that, and not where it led. */
static void find_unplaced(struct search *search, const struct vote *vote)
{
    bool are_hosts = vote->direction == FROM_HOSTS;
    ARRAY_EACH (struct voter, voter, vote->voters) {
        struct majority usual = tally_majority(&vote->cables, voter->kind);
        uint32_t own = voter->cables + voter->explained;
        const struct node *node = fabric_node(search->health->fabric, voter->node);
        if (own >= usual.value ||
            !majority_is_clear(usual, are_hosts ? 3 : 2, are_hosts ? CLEAR_PERCENT : 66) ||
            (!are_hosts && (node->tier > 1 || !voter->load)) ||
            voter_is_thin_by_design(vote, voter, (uint32_t)usual.value))
            continue;
        struct majority_facts facts = {
            voter->cables, (uint32_t)usual.value, usual.votes, usual.members, NULL, false};
        if (are_hosts && voter->bundles.count == 1 && voter->cables > 1) /* all go to one leaf */
            report_missing(search, voter, voter->bundles.items->far, facts.usual - own, facts);
        else if (!node->is_restored)
            add_guess(search->health, node->first_port, NONE, facts.usual - own, facts);
    }
}

void check_pattern(struct health *health)
{
    struct search search = {.health = health};
    for (uint32_t index = 0; index < health->result->timeline->events.count; index++) {
        const struct event *event = timeline_event(health->result->timeline, index);
        if (event->meaning == MEANS_LINK_CHANGED && result_spans(health->result, event->time))
            index_map_set(&search.last_trap, event->guid[0], index);
    }
    enum direction last = check_tiers(health) ? DOWNWARD : FROM_HOSTS;
    for (enum direction direction = 0; direction <= last; direction++)
        vote_take(&search.votes[direction], health, direction);
    for (enum direction direction = 0; direction < DOWNWARD; direction++) {
        find_absent_switches(&search.votes[direction]);
        find_crossed(&search, &search.votes[direction]);
        find_missing(&search, &search.votes[direction]);
    }
    find_missing(&search, &search.votes[DOWNWARD]);
    find_unplaced(&search, &search.votes[FROM_HOSTS]);
    find_unplaced(&search, &search.votes[UPWARD]);
    for (enum direction direction = 0; direction <= last; direction++)
        vote_release(&search.votes[direction]);
    check_rails(health);
    index_map_release(&search.told);
    index_map_release(&search.taken);
    index_map_release(&search.last_trap);
}
