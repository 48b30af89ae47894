/* Jobs whose retries ran out. */
#include "src/base/majority.h"
#include "src/wording/hosts/hosts.h"

/* Whom a timeout names: "node20 mlx5_0 (LID 25)". NULL where it names nobody. */
static const char *phrase_timeout_peer(const struct result *result, struct arena *arena,
                                       const struct timeout_facts *facts)
{
    if (facts->knowledge != PEER_FOUND)
        return facts->lid ? arena_format(arena, "LID %u", facts->lid) : facts->first->peer;
    const struct node *node = result_node(result, (struct port_ref){facts->peer_side, facts->peer});
    if (!facts->lid)
        return node->host ? node->host : facts->first->peer;
    return arena_format(arena, "%s (LID %u)", node_short_name(arena, node), facts->lid);
}

const char *detail_of_timeout(const struct detail *detail)
{
    const struct timeout_facts *facts = detail->facts->timeout;
    struct arena *arena = detail->arena;
    const char *peer = phrase_timeout_peer(detail->result, arena, facts);
    uint32_t count = MAX(detail->finding->amount, 1U);
    const char *remark =
        facts->knowledge == PEER_NOT_IN_SCAN ? ", which the scan does not have" : "";
    if (facts->knowledge == PEER_LID_MAY_HAVE_MOVED)
        remark = ", which cannot be identified without a scan of that time and subnet";
    return inflect(arena, count, "retries ran out towards %s%s{, # times}%s",
                   peer ? peer : "a peer that is not named", remark,
                   phrase_prefixed(arena, count > 1 ? ", first " : ", ",
                                   phrase_entry_time(arena, facts->first)));
}

/* Returns whether a known fault lies between some pair. */
static bool add_fault_between(struct story *story)
{
    const struct result *result = story->result;
    bool has_known_path = false;
    POINTER_EACH (const struct finding, timeout, story->own) {
        has_known_path |= timeout->facts.timeout->has_known_path;
        if (timeout->facts.timeout->between == NONE)
            continue;
        const struct finding *fault = &result->findings.items[timeout->facts.timeout->between];
        add_fact(story, "between", "a known fault lies on a shortest path from %s: %s at %s",
                 phrase_own_port(result, story->arena, timeout), class_info(fault->class)->name,
                 phrase_port(result, story->arena, fault->ports[0]));
        return true;
    }
    if (has_known_path)
        add_fact(story, "between", "no known fault lies on the shortest paths between them");
    return false;
}

void tell_timeouts(struct story *story)
{
    SCOPED(index_map) noticers = {0};
    SCOPED(index_map) pairs = {0};
    SCOPED(index_map) peers = {0}; /* each to the first finding that names it */
    SCOPED(tally) named = {0};
    for (uint32_t i = 0; i < story->own.count; i++) {
        const struct timeout_facts *facts = story->own.items[i]->facts.timeout;
        const char *name = phrase_timeout_peer(story->result, story->arena, facts);
        index_map_add(&noticers, facts->first->host_key);
        if (name && index_map_add(&pairs, hash_mix(facts->first->host_key, hash_text(name))))
            tally_add(&named, 0, index_map_claim(&peers, hash_text(name), i));
    }
    struct majority commonest = tally_majority(&named, 0);
    const char *peer = phrase_timeout_peer(story->result, story->arena,
                                           story->own.items[commonest.value]->facts.timeout);
    bool points_at_peer = commonest.votes > 1 && commonest.votes * 2 > noticers.count;
    const char *one = story->incident->hosts.count ? host_range(story) : "a host that is not named";
    title_add(story, "Retries ran out on %s",
              noticers.count == 1 ? one : counted(story->arena, noticers.count, "host"));
    if (points_at_peer && commonest.votes == noticers.count)
        title_add(story, ", which all name %s", peer);
    else if (points_at_peer)
        title_add(story, ", of which %u name %s", commonest.votes, peer);
    else if (peers.count)
        title_add(story, ", towards %s",
                  peers.count == 1 ? peer : counted(story->arena, peers.count, "peer"));
    if (add_fault_between(story))
        set_next_step(story, "Repair the known fault first, and see whether the errors stop.");
    else if (points_at_peer)
        set_next_step(story,
                      "Start at %s: a crash of its process looks the same as a fault of its "
                      "link. Read its job log and its kernel log.",
                      peer);
    else if (noticers.count == 1 && peers.count > 2)
        set_next_step(story, "If one host reports errors towards many peers, suspect its own link. "
                             "Read its kernel log and its port's counters.");
    else
        set_next_step(story,
                      "The error names the host that noticed the problem. The cause may be a "
                      "crash of the peer, or any link between the two; read both hosts' logs.");
}
