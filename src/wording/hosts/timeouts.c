/* The incident of jobs whose retries ran out. */
#include "src/base/majority.h"
#include "src/wording/hosts/hosts.h"
#include "src/wording/phrases.h"

struct pattern_of_timeouts {
    uint32_t noticers, peers;
    uint32_t naming_it;                 /* how many hosts name the commonest peer */
    const struct timeout_facts *sample; /* of that peer */
};

static struct pattern_of_timeouts find_pattern(const struct story *story)
{
    struct index_map noticers = {0};
    struct index_map pairs = {0};
    struct index_map samples = {0};
    struct tally named = {0};
    for (uint32_t i = 0; i < story->incident->findings.count; i++) {
        const struct timeout_facts *facts = finding_at(story, i)->facts.timeout;
        const char *peer = phrase_timeout_peer(story->result, story->arena, facts);
        index_map_claim(&noticers, facts->first->host_key, i);
        if (peer &&
            index_map_claim(&pairs, hash_mix(facts->first->host_key, hash_text(peer)), i) == i)
            tally_add(&named, 0, index_map_claim(&samples, hash_text(peer), i));
    }
    struct majority commonest = tally_majority(&named, 0);
    struct pattern_of_timeouts pattern = {
        noticers.count, samples.count, commonest.votes,
        finding_at(story, (uint32_t)commonest.value)->facts.timeout};
    index_map_release(&noticers);
    index_map_release(&pairs);
    index_map_release(&samples);
    tally_release(&named);
    return pattern;
}

/* Returns whether a known fault lies between some pair. */
static bool add_fault_between(struct story *story)
{
    const struct result *result = story->result;
    bool has_known_path = false;
    POINTER_EACH (const struct finding, timeout, story->incident->findings) {
        has_known_path |= timeout->facts.timeout->has_known_path;
        if (timeout->facts.timeout->between == NONE)
            continue;
        const struct finding *fault = &result->findings.items[timeout->facts.timeout->between];
        *ARRAY_PUSH(story->incident->facts) = (struct fact){
            "between",
            arena_format(story->arena, "a known fault lies on a shortest path from %s: %s at %s",
                         phrase_own_port(result, story->arena, timeout),
                         class_info(fault->class)->name,
                         phrase_port(result, story->arena, fault->ports[0]))};
        return true;
    }
    if (has_known_path)
        *ARRAY_PUSH(story->incident->facts) =
            (struct fact){"between", "no known fault lies on the shortest paths between them"};
    return false;
}

void tell_timeouts(struct story *story)
{
    struct incident *incident = story->incident;
    struct pattern_of_timeouts pattern = find_pattern(story);
    const char *peer = phrase_timeout_peer(story->result, story->arena, pattern.sample);
    bool points_at_peer = pattern.naming_it > 1 && pattern.naming_it * 2 > pattern.noticers;
    bool points_at_itself = pattern.noticers == 1 && pattern.peers > 2;
    const char *one = incident->hosts.count ? host_range(story) : "a host that is not named";
    strbuf_format(&story->title, "Retries ran out on %s",
                  pattern.noticers == 1 ? one : counted(story->arena, pattern.noticers, "host"));
    if (points_at_peer && pattern.naming_it == pattern.noticers)
        strbuf_format(&story->title, ", which all name %s", peer);
    else if (points_at_peer)
        strbuf_format(&story->title, ", of which %u name %s", pattern.naming_it, peer);
    else if (pattern.peers)
        strbuf_format(&story->title, ", towards %s",
                      pattern.peers == 1 ? peer : counted(story->arena, pattern.peers, "peer"));
    if (add_fault_between(story))
        incident->next_step = "Repair the known fault first, and see whether the errors stop.";
    else if (points_at_peer)
        incident->next_step =
            arena_format(story->arena,
                         "Start at %s: a crash of its process looks the same as a fault of its "
                         "link. Read its job log and its kernel log.",
                         peer);
    else if (points_at_itself)
        incident->next_step =
            "If one host reports errors towards many peers, suspect its own link. Read its "
            "kernel log and its port's counters.";
    else
        incident->next_step =
            "The error names the host that noticed the problem. The cause may be a crash of the "
            "peer, or any link between the two; read both hosts' logs.";
}
