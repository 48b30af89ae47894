#include "src/wording/advice.h"

#include "src/analysis/incidents/incidents.h"
#include "src/site/names.h"
#include "src/wording/rack.h"
#include "src/wording/signal/signal.h"

static bool is_asleep(const struct result *result, const struct finding *finding)
{
    unsigned seen = states_of_ends(result, finding);
    return !finding->was_disabled && seen >> PHYSICAL_SLEEP & 1 && !(seen >> PHYSICAL_DISABLED & 1);
}

/* What is wrong with an incident's links. A lost one counts by the end that says most. */
struct symptoms {
    bool polling, asleep, disabled, training, inferred;
    bool lost_plane, crossed_planes, lost_lanes, lost_speed;
};

static struct symptoms symptoms_of(const struct story *story)
{
    struct symptoms found = {0};
    POINTER_EACH (const struct finding, finding, story->own) {
        found.lost_plane |= finding_lost_planes(story->result, finding) != 0;
        found.crossed_planes |=
            finding->class == CLASS_PLANE_MISSING && finding->facts.planes.are_crossed;
        for (unsigned i = 0; finding->class == CLASS_LINK_DEGRADED && i < finding->port_count;
             i++) {
            const struct port *now = result_port_on(story->result, finding->ports[i], AFTER);
            struct rate was = result_port(story->result, finding->ports[i])->rate;
            found.lost_lanes |= now && now->rate.width && now->rate.width < was.width;
            found.lost_speed |= now && !speeds_agree(was.speed, now->rate.speed);
        }
        if (finding->class != CLASS_LINK_LOST)
            continue;
        if (finding->basis == BASIS_INFERRED && !finding->was_disabled)
            found.inferred = true;
        else if (is_asleep(story->result, finding))
            found.asleep = true;
        else if (loss_is_disabled(story->result, finding))
            found.disabled = true;
        else if (loss_is_training(story->result, finding))
            found.training = true;
        else
            found.polling = true;
    }
    return found;
}

const char *advice_caveat(const struct story *story)
{
    return symptoms_of(story).inferred ? " In these sources, a node that does not answer looks the "
                                         "same as one that is off: iblinkinfo tells them apart."
                                       : "";
}

const char *advice_for_cables(const struct story *story)
{
    const uint32_t *tally = story->incident->tally;
    struct symptoms found = symptoms_of(story);
    const struct {
        bool applies;
        const char *text;
    } steps[] = {
        {found.lost_plane, ADVICE_FOR_PLANE},
        {found.crossed_planes,
         "Crossed planes mean fibres in the wrong order: check the polarity of "
         "the cable and of any patch panel, or try another cable."},
        {found.polling && !found.lost_plane,
         "Polling means that the port hears nothing: check that the "
         "peer is on, reseat both ends, then try another cable."},
        {found.asleep, ADVICE_FOR_SLEEP},
        {found.disabled, ADVICE_FOR_DISABLED},
        {found.training, ADVICE_FOR_TRAINING},
        {found.inferred, "In these sources, a pulled cable and a peer that does not "
                         "answer look the same: iblinkinfo tells them apart."},
        {found.lost_lanes,
         "A narrow link has lost lanes: reseat it, and replace the cable if it stays narrow."},
        {found.lost_speed,
         "For a slow link, check the cable's rating and the speeds enabled at both "
         "ends, then reseat it."},
        {tally[CLASS_LINK_SLOW],
         "Unless the slow link is meant to be so, check its cable's rating and reseat it."},
        {tally[CLASS_ERRORS_RISING],
         "Rising errors mean a poor signal: clean and reseat the cable, "
         "clear the counters, and replace it if they rise again."},
        {tally[CLASS_LINK_FLAPPED],
         "A link that keeps going down stalls jobs each time: reseat and clean it, or replace the "
         "cable; disable the port until then."}};
    const char *text = "";
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        text = phrase_joined(story->arena, text, " ", steps[i].applies ? steps[i].text : NULL);
    return text;
}

static uint64_t present_guid(const struct result *result, struct port_ref port)
{
    uint32_t node = result_port(result, port)->node;
    const struct node *twin =
        port.side == BEFORE ? match_twin_node(&result->match, BEFORE, node) : NULL;
    return twin ? twin->guid : result_node(result, port)->guid;
}

static void ask(struct story *story, struct port_ref about, const char *command, uint64_t guid)
{
    const struct result *result = story->result;
    const struct port *now = result_port_on(result, about, AFTER);
    story->incident->command = arena_format(story->arena, "%s " GUID_FORMAT, command, guid);
    story->incident->command_about =
        node_title(story->arena, now ? fabric_node(result_fabric(result, AFTER), now->node)
                                     : result_node(result, about));
}

void advice_ask_port(struct story *story, struct port_ref port, const char *command)
{
    ask(story, port, command, result_port(story->result, port)->guid);
}

void advice_ask_switch(struct story *story, struct port_ref port)
{
    ask(story, port, "iblinkinfo --port-guid", present_guid(story->result, port));
}

/* A cable that lacks a plane is named by one that works, but a query must ask the missing one. */
static struct port_ref faulty_plane(const struct result *result, const struct finding *finding,
                                    struct port_ref end)
{
    uint32_t planes[PLANES_MAX];
    unsigned count = finding->class == CLASS_PLANE_MISSING
                         ? site_planes_of_connector(result_site(result, end.side), end.port, planes)
                         : 0;
    for (unsigned i = 0; i < count; i++) {
        struct port_ref plane = {end.side, planes[i]};
        if (finding->facts.planes.missing >> result_node(result, plane)->plane & 1)
            return plane;
    }
    return end;
}

void advice_ask_cables(struct story *story)
{
    const struct result *result = story->result;
    struct incident *incident = story->incident;
    struct port_ref chosen = {0, NONE};
    unsigned cables = 0;
    POINTER_EACH (const struct finding, finding, incident->findings) {
        if (!(finding_is_link(finding) || finding_is_link_fault(finding)) ||
            finding->severity != incident->severity || finding->is_repeat ||
            finding->class == CLASS_PORT_NOT_ACTIVE)
            continue;
        cables++;
        /* Only a switch that is still there can be asked, and the incident's own is the best. */
        for (unsigned i = 0; i < finding->port_count; i++) {
            struct port_ref end = finding->ports[i];
            if (node_is_switch(result_node(result, end)) && result_port_on(result, end, AFTER) &&
                (chosen.port == NONE || is_on_subject(story, end)))
                chosen = faulty_plane(result, finding, end);
        }
    }
    uint8_t number = chosen.port == NONE ? 0 : result_port_number(result, chosen);
    if (chosen.port == NONE) {
        incident->command = "ibstat";
    } else if (incident->tally[CLASS_PLANE_MISSING] &&
               !result_site(result, chosen.side)->connector_of) {
        /* UFM does not give the GUID of a chip whose plane is down. */
        incident->command = "iblinkinfo";
    } else if (incident->things[CLASS_NODE_MISSING] > 1 || cables > 1 || !number) {
        advice_ask_switch(story, chosen);
    } else {
        ask(story, chosen, "ibportstate -G", present_guid(result, chosen));
        incident->command = arena_format(story->arena, "%s %u query", incident->command, number);
    }
}

const char *advice_task(const struct result *result, const struct finding *finding)
{
    const struct incident *incident = &result->incidents.items[finding->incident];
    struct port_ref ends[2];
    if (finding->waiver || finding->severity < SEVERITY_WARNING || finding->is_repeat)
        return NULL;
    if (finding_guesses_cable(finding))
        return incident->suspect ? NULL : "Check against the plan, then plug in.";
    if (cause_spares_cables(incident->cause) || !finding_cable_ends(result, finding, ends) ||
        finding->class == CLASS_PORT_NOT_ACTIVE ||
        site_is_internal(result_site(result, finding->witness.side), finding->witness.port))
        return NULL;
    if (suspect_tells(finding->suspect))
        return suspect_test(result, finding->suspect);
    if (finding->class == CLASS_LINK_MOVED)
        return "Move back, unless the move was planned.";
    if (finding->is_guess || class_has(finding->class, TRAIT_MISPLACED))
        return "Check against the plan.";
    if (is_asleep(result, finding))
        return "Ask why it was put to sleep.";
    if (loss_is_disabled(result, finding) || finding->class == CLASS_PORT_DISABLED)
        return "Ask why it was disabled.";
    if (incident->extent.kind == EXTENT_HOST)
        return "Check the host first, as several of its links have this fault.";
    return class_has(finding->class, TRAIT_OF_RATE)
               ? "Check the cable's rating and reseat it; replace it if it stays slow."
               : "Reseat, then replace.";
}
