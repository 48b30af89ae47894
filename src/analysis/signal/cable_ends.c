/* Finds both ends of each faulty cable, and puts them before the rules of blame. */
#include "src/analysis/signal/blame.h"
#include "src/fabric/readings.h"

struct survey {
    struct result *result;
    const struct fabric *fabric;
    struct index_map has_errors;
    uint32_t assumed[2]; /* two ports that are taken for the ends of one cable; or NONE */
};

/* The port in the last capture, or NONE. */
static uint32_t port_now(const struct result *result, struct port_ref ref)
{
    return ref.port == NONE ? NONE : result_port_index_on(result, ref, AFTER);
}

uint32_t far_end_of(const struct result *result, uint32_t port)
{
    uint32_t peer = fabric_port(result_fabric(result, AFTER), port)->peer;
    const struct port *was = match_twin_port(&result->match, AFTER, port);
    if (peer != NONE || !was)
        return peer;
    peer = port_now(result, (struct port_ref){BEFORE, was->peer});
    return peer != NONE && fabric_port(result_fabric(result, AFTER), peer)->peer == NONE ? peer
                                                                                         : NONE;
}

/* A scan does not show where a dead link led, and a paste has no scan. But whoever asks mlxlink
 * about just two such ports has most likely asked the ends of one cable. */
static void assume_cable(struct survey *survey)
{
    const struct fabric *fabric = survey->fabric;
    uint32_t ports[2] = {NONE, NONE};
    struct port_phy ends[2];
    unsigned count = 0;
    ARRAY_EACH (const struct placed_reading, reading, fabric->readings) {
        struct port_phy end;
        if (reading->kind != READING_PHY || reading->next != NONE ||
            far_end_of(survey->result, reading->port) != NONE ||
            !port_phy_read(fabric, reading->port, &end) || !end.phy.is_of_query ||
            end.phy.is_ethernet)
            continue;
        if (count == 2)
            return;
        ends[count] = end;
        ports[count++] = reading->port;
    }
    if (count < 2 || ends[0].is_down != ends[1].is_down)
        return;
    const struct node *a = fabric_owner(fabric, ports[0]);
    const struct node *b = fabric_owner(fabric, ports[1]);
    if (a != b && (node_is_switch(a) || node_is_switch(b) || a->is_unplaced || b->is_unplaced))
        memcpy(survey->assumed, ports, sizeof ports);
}

static void read_ends(const struct survey *survey, struct cable_end ends[2])
{
    const struct result *result = survey->result;
    for (unsigned i = 0; i < 2; i++) {
        ends[i].is_read = port_phy_read(survey->fabric, ends[i].port, &ends[i].reading);
        ends[i].is_disabled =
            ends[i].port != NONE &&
            fabric_port(survey->fabric, ends[i].port)->physical == PHYSICAL_DISABLED;
    }
    for (unsigned i = 0; i < 2; i++) {
        struct port_phy was;
        const struct port_phy *own = &ends[i].reading;
        port_phy_read(result_fabric(result, BEFORE),
                      ends[i].is_read ? result->match.port_twin[AFTER][ends[i].port] : NONE, &was);
        ends[i].ber = judge_ber(result->options.policy, own, &was);
        ends[i].rx = judge_light(PHY_RX_POWER, own, &ends[!i].reading, &was);
        ends[i].tx = judge_light(PHY_TX_POWER, own, &ends[!i].reading, &was);
        ends[i].module = judge_module(own);
    }
}

static void blame_cable(const struct survey *survey, struct finding *finding)
{
    struct result *result = survey->result;
    uint32_t near = port_now(result, finding->ports[0]);
    near = near == NONE && finding_is_link(finding) ? port_now(result, finding->ports[1]) : near;
    if (near == NONE || fabric_is_switch_itself(survey->fabric, near))
        return;
    struct cable_end ends[2] = {{.port = near}, {.port = far_end_of(result, near)}};
    bool is_assumed = near == survey->assumed[0] || near == survey->assumed[1];
    ends[1].port = is_assumed ? survey->assumed[near == survey->assumed[0]] : ends[1].port;
    /* All findings of a cable must come to one suspect, whichever end they name. */
    ends[0].port = MIN(near, ends[1].port);
    ends[1].port = MAX(near, ends[1].port);
    read_ends(survey, ends);
    struct suspect suspect =
        blame(&(struct blame_case){result, survey->fabric, finding, &survey->has_errors}, ends);
    suspect.is_assumed = is_assumed;
    finding->suspect = arena_copy(&result->arena, &suspect, sizeof suspect);
}

static bool is_worth_blame(const struct survey *survey, const struct finding *finding)
{
    if (!finding->port_count ||
        (!finding_is_link_fault(finding) && !class_has(finding->class, TRAIT_PHYSICAL)))
        return false;
    /* Without readings, only a port that the scan shows turned off has a suspect. */
    bool can_tell = survey->fabric->has_phy;
    for (unsigned i = 0; !can_tell && i < MIN(finding->port_count, 2U); i++) {
        const struct port *now = result_port_on(survey->result, finding->ports[i], AFTER);
        can_tell = now && now->physical == PHYSICAL_DISABLED;
    }
    return can_tell;
}

void blame_cables(struct result *result)
{
    struct survey survey = {result, result_fabric(result, AFTER), {0}, {NONE, NONE}};
    if (survey.fabric->has_phy)
        assume_cable(&survey);
    ARRAY_EACH (const struct finding, finding, result->findings) {
        if (finding->class == CLASS_BER_HIGH && finding->severity >= SEVERITY_WARNING &&
            finding->port_count)
            index_map_claim(&survey.has_errors, port_now(result, finding->ports[0]), 0);
    }
    ARRAY_EACH (struct finding, finding, result->findings) {
        if (is_worth_blame(&survey, finding))
            blame_cable(&survey, finding);
    }
    index_map_release(&survey.has_errors);
}
