/* Errors at one end come from the other end's transmitter, the fibre or its own receiver, so most
 * rules need both ends. ibtriage-findings(7) says which of them are NVIDIA's. */
#include "src/analysis/signal/signal.h"
#include "src/model/phy.h"

enum { NEIGHBOURS_MIN = 3, SAME_CLEAR_MINUTES = 10, CLEARED_PORTS_MIN = 3 };

/* A rule looks at one end of a finding's cable in the last capture, and then at the other. */
struct trial {
    struct result *result;
    const struct fabric *fabric;
    struct index_map has_errors; /* a set of the ports whose BER is a fault */
    uint32_t assumed[2];         /* two ports that are taken for the ends of one cable; or NONE */

    const struct finding *finding;
    const struct cable_end *own, *far;
    const struct phy *phy; /* of its own end */
    struct suspect *suspect;
};

static bool point_at(const struct trial *trial, struct signal_facts facts)
{
    trial->suspect->reading = facts;
    trial->suspect->lanes = facts.lanes;
    return facts.ground;
}

static bool says(const struct trial *trial, enum phy_measure measure, enum code_kind kind)
{
    return phy_code_of(trial->phy, measure).kind == kind &&
           point_at(trial, own_word(trial->phy, measure));
}

static bool has_errors(const struct cable_end *end)
{
    return end->ber.ground && !end->ber.says_little;
}

static bool has_module_fault(const struct trial *trial)
{
    return !trial->own->module.says_little && point_at(trial, trial->own->module);
}

static bool is_turned_off(const struct trial *trial)
{
    bool is_disabled =
        fabric_port(trial->fabric, trial->own->port)->physical == PHYSICAL_DISABLED ||
        trial->phy->physical == PHYSICAL_DISABLED;
    return says(trial, PHY_STATUS, CODE_TURNED_OFF) ||
           (is_disabled && phy_code_of(trial->phy, PHY_STATUS).kind == CODE_SAYS_LITTLE) ||
           (trial->own->reading.is_down && says(trial, PHY_DOWN_REASON, CODE_TURNED_OFF));
}

static bool is_unplugged(const struct trial *trial)
{
    return says(trial, PHY_STATUS, CODE_UNPLUGGED) || trial->phy->medium == MEDIUM_UNPLUGGED;
}

static bool has_weak_laser(const struct trial *trial)
{
    return point_at(trial, trial->own->tx);
}

/* The far end sends well on the very lanes that arrive dim. */
static bool loses_light(const struct cable_end *own, const struct cable_end *far)
{
    return own->rx.ground && !(own->rx.lanes & ~lanes_in_use(&far->reading, PHY_TX_POWER));
}

static bool loses_light_one_way(const struct trial *trial)
{
    return loses_light(trial->own, trial->far) && point_at(trial, trial->own->rx);
}

static bool loses_light_both_ways(const struct trial *trial)
{
    return loses_light(trial->far, trial->own) && loses_light_one_way(trial);
}

/* A port that is down gives its module no signal. */
static bool lacks_electrical_signal(const struct trial *trial)
{
    unsigned lanes = phy_flagged_lanes(trial->phy, PHY_TX_LOSS);
    lanes &= trial->phy->width ? (1U << trial->phy->width) - 1 : lanes;
    return lanes && !trial->own->reading.is_down &&
           point_at(trial, (struct signal_facts){GROUND_OWN_WORD, PHY_TX_LOSS, .was = NAN,
                                                 .lanes = (uint8_t)lanes});
}

static bool is_about_falls(const struct trial *trial)
{
    const struct finding *finding = trial->finding;
    bool has_growth = finding->class == CLASS_ERRORS_RISING && !finding->is_from_events;
    for (uint32_t i = 0; has_growth && i < finding->facts.growth.count; i++) {
        if (finding->facts.growth.items[i].counter == COUNTER_LINK_DOWNED)
            return true;
    }
    return class_has(finding->class, TRAIT_RECURRING);
}

static bool had_module_fault(const struct trial *trial)
{
    return is_about_falls(trial) && point_at(trial, trial->own->module);
}

/* Its node cleared the counters of all ports at once, and the far end has counted for longer. */
static bool has_rebooted(const struct trial *trial)
{
    const struct fabric *fabric = trial->fabric;
    float minutes = phy_value(trial->phy, PHY_MINUTES);
    unsigned cleared = 0;
    if (!is_about_falls(trial) || has_errors(trial->own) || has_errors(trial->far) ||
        !(phy_value(&trial->far->reading.phy, PHY_MINUTES) > minutes + SAME_CLEAR_MINUTES))
        return false;
    NODE_EACH_PORT (fabric, fabric_owner(fabric, trial->own->port), port) {
        struct port_phy other;
        port_phy_read(fabric, port, &other);
        float apart = phy_value(&other.phy, PHY_MINUTES) - minutes;
        if (apart > SAME_CLEAR_MINUTES)
            return false;
        cleared += apart >= -SAME_CLEAR_MINUTES;
    }
    return cleared >= CLEARED_PORTS_MIN && point_at(trial, own_word(trial->phy, PHY_MINUTES));
}

static bool was_taken_down(const struct trial *trial)
{
    return (is_about_falls(trial) || trial->own->reading.is_down) &&
           (says(trial, PHY_DOWN_REASON, CODE_TURNED_OFF) ||
            says(trial, PHY_DOWN_REASON, CODE_UNPLUGGED));
}

static uint64_t plug_at(const struct trial *trial, uint32_t port)
{
    const struct site *site = result_site(trial->result, AFTER);
    uint32_t module = port == NONE ? NONE : site_thing(site, THING_MODULE, port);
    return module == NONE ? port : (uint64_t)1 << 32 | module;
}

static bool has_good_light(const struct cable_end *end)
{
    return !end->rx.ground && !end->tx.ground &&
           !judge_excess_light(PHY_RX_POWER, &end->reading).ground &&
           (end->reading.phy.medium == MEDIUM_COPPER || lanes_in_use(&end->reading, PHY_RX_POWER));
}

/* Links of several cages, which lead to several nodes, share only this switch. */
static bool has_bad_neighbours(const struct trial *trial)
{
    const struct fabric *fabric = trial->fabric;
    if (!has_errors(trial->own) || !has_good_light(trial->own))
        return false;
    SCOPED(index_map) plugs = {0};
    bool has_other_peer = false;
    NODE_EACH_PORT (fabric, fabric_owner(fabric, trial->own->port), port) {
        if (!index_map_has(&trial->has_errors, port))
            continue;
        index_map_add(&plugs, plug_at(trial, port));
        has_other_peer |=
            fabric_neighbour(fabric, port) != fabric_neighbour(fabric, trial->own->port);
    }
    return plugs.count >= NEIGHBOURS_MIN && has_other_peer && point_at(trial, trial->own->ber);
}

/* Where the links also share the module at their far end, either can be the bad one. */
static bool has_bad_shared_module(const struct trial *trial)
{
    const struct fabric *fabric = trial->fabric;
    bool has_other_far_plug = false;
    if (!has_errors(trial->own) || !trial->phy->serial || trial->own->rx.ground)
        return false;
    NODE_EACH_PORT (fabric, fabric_owner(fabric, trial->own->port), port) {
        struct port_phy other;
        port_phy_read(fabric, port, &other);
        if (!other.phy.serial || strcmp(other.phy.serial, trial->phy->serial) != 0 || other.is_down)
            continue;
        if (!index_map_has(&trial->has_errors, port))
            return false;
        has_other_far_plug |= plug_at(trial, fabric_port(fabric, port)->peer) !=
                              plug_at(trial, fabric_port(fabric, trial->own->port)->peer);
    }
    return has_other_far_plug && point_at(trial, trial->own->ber);
}

static bool points_at_peer(const struct trial *trial)
{
    if (trial->far->is_read)
        return false;
    if (says(trial, PHY_STATUS, CODE_PEER))
        return true;
    return (is_about_falls(trial) || trial->own->reading.is_down) &&
           (says(trial, PHY_DOWN_REASON, CODE_PEER) ||
            (phy_value(trial->phy, PHY_DOWN_BLAME) >= DOWN_BLAME_REMOTE &&
             point_at(trial, (struct signal_facts){GROUND_OWN_WORD, PHY_DOWN_BLAME,
                                                   DOWN_BLAME_REMOTE, .was = NAN})));
}

static bool has_errors_in_good_light(const struct trial *trial)
{
    return has_errors(trial->own) && has_good_light(trial->own) && has_good_light(trial->far) &&
           point_at(trial, trial->own->ber);
}

static bool is_seen_alone(const struct trial *trial)
{
    return (!trial->own->reading.is_down && point_at(trial, trial->own->rx)) ||
           (has_errors(trial->own) && point_at(trial, trial->own->ber));
}

/* SUSPECT_SWITCH stands for the node at that end. Without a function, the port's status decides. */
static const struct {
    bool (*applies)(const struct trial *trial);
    enum suspect_part part;
    bool is_between_ends;
    enum code_kind status;
} rules[BLAME_RULE_COUNT] = {
    [BLAME_MODULE_FAULT] = {has_module_fault, .part = SUSPECT_MODULE},
    [BLAME_TURNED_OFF] = {is_turned_off, .part = SUSPECT_SETTING},
    [BLAME_UNPLUGGED] = {is_unplugged, .part = SUSPECT_CABLE},
    [BLAME_WEAK_LASER] = {has_weak_laser, .part = SUSPECT_MODULE},
    [BLAME_FIBRE_BOTH_WAYS] = {loses_light_both_ways, SUSPECT_FIBRE, .is_between_ends = true},
    [BLAME_FIBRE_ONE_WAY] = {loses_light_one_way, SUSPECT_FIBRE, .is_between_ends = true},
    [BLAME_ELECTRICAL] = {lacks_electrical_signal, .part = SUSPECT_SWITCH},
    [BLAME_UNSUITABLE_CABLE] = {NULL, SUSPECT_CABLE, true, .status = CODE_CABLE_UNSUITABLE},
    [BLAME_SETTINGS_DIFFER] = {.status = CODE_SETTINGS_DIFFER, .part = SUSPECT_SETTING},
    [BLAME_INTERNAL_ERROR] = {.status = CODE_INTERNAL, .part = SUSPECT_SWITCH},
    [BLAME_MODULE_AT_LAST_FALL] = {had_module_fault, .part = SUSPECT_MODULE},
    [BLAME_REBOOT] = {has_rebooted, .part = SUSPECT_NONE},
    [BLAME_PERSON] = {was_taken_down, .part = SUSPECT_NONE},
    [BLAME_NEIGHBOURS] = {has_bad_neighbours, .part = SUSPECT_SWITCH},
    [BLAME_SHARED_MODULE] = {has_bad_shared_module, .part = SUSPECT_MODULE},
    [BLAME_PEER] = {points_at_peer, .part = SUSPECT_NONE},
    [BLAME_GOOD_LIGHT] = {has_errors_in_good_light, SUSPECT_CABLE, .is_between_ends = true},
    [BLAME_ONE_END] = {is_seen_alone, .part = SUSPECT_NONE},
};

static void name_part(struct suspect *suspect, const struct trial *trial)
{
    enum medium medium = trial->phy->medium ? trial->phy->medium : trial->far->reading.phy.medium;
    suspect->part = rules[suspect->rule].part;
    suspect->is_between_ends = rules[suspect->rule].is_between_ends;
    if (suspect->part == SUSPECT_SWITCH &&
        !node_is_switch(fabric_owner(trial->fabric, trial->own->port)))
        suspect->part = SUSPECT_ADAPTER;
    if ((suspect->part == SUSPECT_FIBRE || suspect->part == SUSPECT_MODULE) &&
        medium_is_one_piece(medium))
        suspect->part = SUSPECT_CABLE;
}

/* By the first rule that applies to either end. */
static struct suspect blame(struct trial trial, const struct cable_end ends[2])
{
    for (enum blame_rule rule = 0;; rule++) {
        for (unsigned end = 0; end < 2 && ends[end].port != NONE; end++) {
            struct suspect suspect = {.rule = rule,
                                      .ends = {ends[end].port, ends[!end].port},
                                      .is_read = {ends[end].is_read, ends[!end].is_read}};
            if (rule == BLAME_RULE_COUNT)
                return suspect;
            trial.own = &ends[end];
            trial.far = &ends[!end];
            trial.phy = &ends[end].reading.phy;
            trial.suspect = &suspect;
            if (rules[rule].applies ? rules[rule].applies(&trial)
                                    : says(&trial, PHY_STATUS, rules[rule].status)) {
                name_part(&suspect, &trial);
                return suspect;
            }
        }
    }
}

uint32_t far_end_of(const struct result *result, uint32_t port)
{
    const struct fabric *fabric = result_fabric(result, AFTER);
    const struct port *was = match_twin_port(&result->match, AFTER, port);
    if (fabric_port(fabric, port)->peer != NONE || !was || was->peer == NONE)
        return fabric_port(fabric, port)->peer;
    uint32_t peer = result->match.port_twin[BEFORE][was->peer];
    return peer != NONE && fabric_port(fabric, peer)->peer == NONE ? peer : NONE;
}

/* A scan does not show where a dead link led, and a paste has no scan. But whoever asks mlxlink
 * about just two such ports has most likely asked the ends of one cable. */
static void assume_cable(struct trial *trial)
{
    uint32_t ports[2] = {NONE, NONE};
    unsigned count = 0;
    unsigned down = 0;
    ARRAY_EACH (const struct placed_reading, reading, trial->fabric->readings) {
        struct port_phy end;
        if (reading->kind != READING_PHY || reading->next != NONE ||
            far_end_of(trial->result, reading->port) != NONE ||
            !port_phy_read(trial->fabric, reading->port, &end) || !end.phy.is_of_query ||
            end.phy.is_ethernet)
            continue;
        if (count == 2)
            return;
        down += end.is_down;
        ports[count++] = reading->port;
    }
    if (count < 2 || down == 1)
        return;
    const struct node *a = fabric_owner(trial->fabric, ports[0]);
    const struct node *b = fabric_owner(trial->fabric, ports[1]);
    if (a != b && (node_is_switch(a) || node_is_switch(b) || a->is_unplaced || b->is_unplaced))
        memcpy(trial->assumed, ports, sizeof ports);
}

static void blame_cable(struct trial *trial, struct finding *finding)
{
    struct result *result = trial->result;
    /* Without readings, only a port that the scan shows turned off has a suspect. */
    bool can_tell = trial->fabric->has_phy;
    for (unsigned i = 0; !can_tell && i < MIN(finding->port_count, 2U); i++) {
        const struct port *now = result_port_on(result, finding->ports[i], AFTER);
        can_tell = now && now->physical == PHYSICAL_DISABLED;
    }
    uint32_t near = result_port_index_on(result, finding->ports[0], AFTER);
    if (near == NONE && finding_is_link(finding))
        near = result_port_index_on(result, finding->ports[1], AFTER);
    if (!can_tell || near == NONE || fabric_is_switch_itself(trial->fabric, near))
        return;
    bool is_assumed = near == trial->assumed[0] || near == trial->assumed[1];
    uint32_t far =
        is_assumed ? trial->assumed[near == trial->assumed[0]] : far_end_of(result, near);
    /* All findings of a cable must come to one suspect, whichever end they name. */
    struct cable_end ends[] = {judge_end(result, AFTER, MIN(near, far), MAX(near, far)),
                               judge_end(result, AFTER, MAX(near, far), MIN(near, far))};
    trial->finding = finding;
    struct suspect suspect = blame(*trial, ends);
    suspect.is_assumed = is_assumed;
    finding->suspect = arena_copy(&result->arena, &suspect, sizeof suspect);
}

void blame_cables(struct result *result)
{
    struct trial trial = {result, result_fabric(result, AFTER), .assumed = {NONE, NONE}};
    if (trial.fabric->has_phy)
        assume_cable(&trial);
    ARRAY_EACH (const struct finding, finding, result->findings) {
        if (finding->class == CLASS_BER_HIGH && finding->severity >= SEVERITY_WARNING &&
            finding->port_count)
            index_map_add(&trial.has_errors,
                          result_port_index_on(result, finding->ports[0], AFTER));
    }
    ARRAY_EACH (struct finding, finding, result->findings) {
        if (finding->port_count &&
            (finding_is_link_fault(finding) || class_has(finding->class, TRAIT_PHYSICAL)))
            blame_cable(&trial, finding);
    }
    index_map_release(&trial.has_errors);
}

const char *suspect_part_name(enum suspect_part part)
{
    static const char *const names[] = {
        [SUSPECT_MODULE] = "module",   [SUSPECT_FIBRE] = "fibre",   [SUSPECT_CABLE] = "cable",
        [SUSPECT_ADAPTER] = "adapter", [SUSPECT_SWITCH] = "switch", [SUSPECT_SETTING] = "setting"};
    return names[part];
}
