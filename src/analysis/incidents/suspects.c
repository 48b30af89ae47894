/* The findings that point at one part go into one incident. */
#include "src/analysis/incidents/grouping.h"

/* A fault of a link stays with its switch's others. Bit errors that point nowhere stay together. */
bool finding_goes_by_suspect(const struct finding *finding)
{
    const struct suspect *suspect = finding->suspect;
    if (!suspect || !suspect_has_readings(suspect) || finding_is_link_fault(finding) ||
        finding->severity < SEVERITY_WARNING)
        return false;
    bool is_of_light = suspect->reading.ground && suspect->reading.measure == PHY_RX_POWER;
    return suspect->rule < BLAME_ONE_END || suspect->is_assumed || is_of_light;
}

/* Equal for all cables that have this suspect. */
static uint64_t suspect_key(const struct result *result, const struct suspect *suspect)
{
    struct port_ref end = {AFTER, suspect->ends[0]};
    uint32_t module = result_thing(result, THING_MODULE, end);
    if (suspect->rule == BLAME_NEIGHBOURS)
        return hash_mix(THING_CHASSIS, result_port(result, end)->node);
    bool is_of_whole_module =
        suspect->rule == BLAME_SHARED_MODULE || suspect->rule == BLAME_MODULE_FAULT;
    if (is_of_whole_module && module != NONE)
        return hash_mix(THING_MODULE, module);
    return hash_mix(THING_CABLE,
                    site_connector(result_site(result, end.side), MIN(end.port, suspect->ends[1])));
}

/* Equal for a leaf, or for a host, and its ports. */
static uint64_t owner_key(const struct result *result, struct port_ref ref)
{
    const struct node *node = result_node(result, ref);
    return node->host ? hash_text(node->host) : port_ref_key(result_box(result, ref));
}

void group_by_suspect(struct grouping *grouping)
{
    const struct result *result = grouping->result;
    SCOPED(index_map) by_dead_end = {0};
    POINTER_EACH (struct finding, item, grouping->open) {
        const struct suspect *suspect = item->suspect;
        if (!finding_goes_by_suspect(item))
            continue;
        struct port_ref end = {AFTER, suspect->ends[0]};
        item->incident =
            incident_of_thing(grouping, CAUSE_SUSPECT, suspect_key(result, suspect),
                              result_first_port(result, result_as_before(result, end)));
        result->incidents.items[item->incident].is_set = true;
        for (unsigned i = 0; i < 2; i++) {
            end.port = suspect->ends[i];
            if (end.port != NONE && port_is_unlinked(result_port(result, end)))
                index_map_claim(&by_dead_end, owner_key(result, end), item->incident);
        }
    }
    /* That is the cable which a guess from symmetry misses. */
    POINTER_EACH (struct finding, guess, grouping->open) {
        if (finding_guesses_cable(guess))
            guess->incident = index_map_get(&by_dead_end, owner_key(result, guess->ports[0]));
    }
}
