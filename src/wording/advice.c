#include "src/wording/advice.h"

#include "src/analysis/finding.h"
#include "src/analysis/incidents/loss_states.h"
#include "src/site/names.h"
#include "src/wording/rack.h"
#include "src/wording/signal/signal.h"

static bool is_asleep(const struct result *result, const struct finding *finding)
{
    unsigned seen = states_of_ends(result, finding);
    return !finding->was_disabled && seen >> PHYSICAL_SLEEP & 1 && !(seen >> PHYSICAL_DISABLED & 1);
}

struct loss_states advice_loss_states(const struct result *result, const struct incident *incident)
{
    struct loss_states states = {0};
    POINTER_EACH (const struct finding, finding, incident->findings) {
        if (finding->class != CLASS_LINK_LOST)
            continue;
        if (finding->basis == BASIS_INFERRED && !finding->was_disabled)
            states.inferred++;
        else if (loss_is_disabled(result, finding))
            states.disabled++;
        else if (loss_is_training(result, finding))
            states.training++;
        else
            states.polling++;
    }
    return states;
}

static void add_sentence(struct strbuf *text, bool applies, const char *sentence)
{
    if (applies) {
        strbuf_separate(text, " ");
        strbuf_add(text, sentence);
    }
}

const char *advice_for_cables(struct result *result, const struct incident *incident)
{
    struct loss_states states = advice_loss_states(result, incident);
    bool lost_lanes = false;
    bool lost_speed = false;
    bool lost_plane = false;
    bool has_crossed_planes = false;
    unsigned asleep = 0;
    POINTER_EACH (const struct finding, finding, incident->findings) {
        lost_plane |= finding->class == CLASS_LINK_LOST && finding->spares_planes;
        asleep += finding->class == CLASS_LINK_LOST && finding->basis != BASIS_INFERRED &&
                  is_asleep(result, finding);
        if (finding->class == CLASS_PLANE_MISSING) {
            has_crossed_planes |= finding->facts.planes.are_crossed;
            lost_plane |= !finding->facts.planes.are_crossed;
        }
        for (unsigned i = 0; finding->class == CLASS_LINK_DEGRADED && i < 2; i++) {
            const struct port *now = result_port_on(result, finding->ports[i], AFTER);
            struct rate was = result_port(result, finding->ports[i])->rate;
            lost_lanes |= now && now->rate.width && now->rate.width < was.width;
            lost_speed |= now && !speeds_agree(was.speed, now->rate.speed);
        }
    }
    struct strbuf text = {0};
    add_sentence(&text, lost_plane, ADVICE_FOR_PLANE);
    add_sentence(&text, has_crossed_planes,
                 "Crossed planes mean fibres in the wrong order: check the polarity of the cable "
                 "and of any patch panel, or try another cable.");
    add_sentence(&text, states.polling && !lost_plane,
                 "Polling means that the port hears nothing: check that the peer is on, reseat "
                 "both ends, then try another cable.");
    add_sentence(&text, asleep, ADVICE_FOR_SLEEP);
    add_sentence(&text, states.disabled > asleep,
                 "Disabled means that someone, or UFM, turned the port off: find out why before "
                 "you enable it.");
    add_sentence(&text, states.training, ADVICE_FOR_TRAINING);
    add_sentence(&text, states.inferred,
                 "In these sources, a pulled cable and a peer that does not answer look the same: "
                 "iblinkinfo tells them apart.");
    add_sentence(
        &text, lost_lanes,
        "A narrow link has lost lanes: reseat it, and replace the cable if it stays narrow.");
    add_sentence(&text, lost_speed,
                 "For a slow link, check the cable's rating and the speeds enabled at both ends, "
                 "then reseat it.");
    add_sentence(&text, incident->tally[CLASS_LINK_SLOW],
                 "Unless the slow link is meant to be so, check its cable's rating and reseat it.");
    add_sentence(&text, incident->tally[CLASS_ERRORS_RISING],
                 "Rising errors mean a poor signal: clean and reseat the cable, clear the "
                 "counters, and replace it if they rise again.");
    add_sentence(
        &text, incident->tally[CLASS_LINK_FLAPPED],
        "A link that keeps going down stalls jobs each time: reseat and clean it, or replace "
        "the cable; disable the port until then.");
    return strbuf_finish(&text, &result->arena);
}

static uint64_t present_guid(const struct result *result, struct port_ref port)
{
    const struct node *twin = port.side == BEFORE ? match_twin_node(&result->match, BEFORE,
                                                                    result_port(result, port)->node)
                                                  : NULL;
    return twin ? twin->guid : result_node(result, port)->guid;
}

void advice_ask(struct result *result, struct incident *incident, struct port_ref about,
                const char *format, ...)
{
    const struct port *now = result_port_on(result, about, AFTER);
    va_list arguments;
    va_start(arguments, format);
    incident->command = arena_vformat(&result->arena, format, arguments);
    va_end(arguments);
    incident->command_about =
        node_title(&result->arena, now ? fabric_node(result_fabric(result, AFTER), now->node)
                                       : result_node(result, about));
}

void advice_ask_switch(struct result *result, struct incident *incident, struct port_ref port)
{
    advice_ask(result, incident, port, "iblinkinfo --port-guid " GUID_FORMAT,
               present_guid(result, port));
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

void advice_ask_cables(struct result *result, struct incident *incident)
{
    struct port_ref chosen = {0, NONE};
    unsigned cables = 0;
    POINTER_EACH (const struct finding, finding, incident->findings) {
        if (!(finding_is_link(finding) || finding_is_link_fault(finding)) ||
            finding->severity != incident->severity || finding->is_repeat ||
            class_has(finding->class, TRAIT_SPARES_CABLE))
            continue;
        cables++;
        /* Only a switch that is still there can be asked, and the incident's own is the best. */
        for (unsigned i = 0; i < finding->port_count; i++) {
            struct port_ref end = finding->ports[i];
            bool is_subject = incident->subject.port != NONE &&
                              port_ref_key(result_box(result, end)) ==
                                  port_ref_key(result_box(result, incident->subject));
            if (node_is_switch(result_node(result, end)) && result_port_on(result, end, AFTER) &&
                (chosen.port == NONE || is_subject))
                chosen = faulty_plane(result, finding, end);
        }
    }
    uint8_t number = chosen.port == NONE ? 0 : result_port_number(result, chosen);
    if (chosen.port == NONE)
        incident->command = "ibstat";
    else if (incident->tally[CLASS_PLANE_MISSING] &&
             !result_site(result, chosen.side)->connector_of)
        incident->command =
            "iblinkinfo"; /* UFM does not give the GUID of a chip whose plane is down */
    else if (incident->things[CLASS_NODE_MISSING] > 1 || cables > 1 || !number)
        advice_ask_switch(result, incident, chosen);
    else
        advice_ask(result, incident, chosen, "ibportstate -G " GUID_FORMAT " %u query",
                   present_guid(result, chosen), number);
}

const char *advice_task(const struct result *result, const struct finding *finding)
{
    const struct incident *incident = &result->incidents.items[finding->incident];
    struct port_ref ends[2];
    if (finding->waiver || finding->severity < SEVERITY_WARNING || finding->is_repeat)
        return NULL;
    if (finding_guesses_cable(finding))
        return incident->suspect ? NULL : "Check against the plan, then plug in.";
    if (cause_has(incident->cause, CAUSE_SPARES_CABLES) ||
        !finding_cable_ends(result, finding, ends) ||
        class_has(finding->class, TRAIT_SPARES_CABLE) ||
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
