/* The part that an incident's readings point at, why, and the test that would confirm it. */
#include "src/analysis/signal/signal.h"
#include "src/model/phy.h"
#include "src/wording/phrases.h"
#include "src/wording/rack.h"
#include "src/wording/signal/signal.h"
#include "src/wording/titles/story.h"

enum { SUSPECTS_SHOWN = 3 };

#define SWAP_MODULE                                                                                \
    "Swap the module with a spare, and read the port again: the fault should move with the old "   \
    "part."

static const struct {
    const char *title; /* after the port's name */
    const char *test;
} words[BLAME_RULE_COUNT] = {
    [BLAME_MODULE_FAULT] = {"reports a fault", SWAP_MODULE},
    [BLAME_TURNED_OFF] = {"the port was turned off",
                          "No part is at fault. Find out who turned the port off, and why: a "
                          "person, a script or UFM. Then enable it, and the link should come up."},
    [BLAME_UNPLUGGED] = {"is not plugged in here",
                         "Look at the cage. Plug the cable in, or push it in fully, and the port "
                         "should show its serial number."},
    [BLAME_WEAK_LASER] = {"sends too little light", SWAP_MODULE},
    [BLAME_FIBRE_BOTH_WAYS] = {"loses light in both directions",
                               "Look for a tight bend, a crushed spot or an open connector, and "
                               "clean both ends. If the light stays low, replace the fibre."},
    [BLAME_FIBRE_ONE_WAY] =
        {"loses light in one direction",
         "This is most often dirt: clean the fibre's connectors and both modules, and read the "
         "light again. If it stays low, replace the fibre."},
    [BLAME_ELECTRICAL] = {"gives its module no good signal",
                          "Reseat the module, and read it twice, since these flags stay set until "
                          "they are read. If they return, move the module to a free cage: if the "
                          "fault stays with the old cage, that cage or the chip is bad."},
    [BLAME_UNSUITABLE_CABLE] = {"does not suit the port",
                                "Check the cable's part number against the list of cables that "
                                "this firmware supports at this speed."},
    [BLAME_SETTINGS_DIFFER] =
        {"the two ends may be set differently",
         "Compare the speeds and the FEC that mlxlink shows as enabled at both ends."},
    [BLAME_INTERNAL_ERROR] = {"reports an internal error",
                              "Move the cable to a free port. If it works there, update the "
                              "firmware and restart the node."},
    [BLAME_MODULE_AT_LAST_FALL] = {"took the link down", SWAP_MODULE},
    [BLAME_REBOOT] =
        {"its node restarted",
         "This looks like a reboot, and not a bad link. Check the node's uptime and its log."},
    [BLAME_PERSON] = {"a person or a program took the link down",
                      "Ask who worked on this port, before you change a part."},
    [BLAME_NEIGHBOURS] = {"has bit errors on several links whose light is good",
                          "Look at what these links share: the switch's temperature, power and "
                          "firmware. Move one cable to another switch; its errors should stop."},
    [BLAME_SHARED_MODULE] = {"has bit errors on all its ports", SWAP_MODULE},
    [BLAME_PEER] = {"its readings point to the other end",
                    "Read the other end with mlxlink before you change a part."},
    [BLAME_GOOD_LIGHT] =
        {"has bit errors although the light is good",
         "A module is loose or bad, and the readings do not say which. Reseat both, clear the "
         "counters and watch. If errors return, swap one module at a time."},
    [BLAME_ONE_END] = {"its signal is poor",
                       "A bad signal at one end can be caused by either module or by the fibre. "
                       "Read both ends with mlxlink before you change a part."},
};

static struct port_ref end_of(const struct suspect *suspect, unsigned end)
{
    return (struct port_ref){AFTER, suspect->ends[end]};
}

static struct port_phy reading_at(const struct result *result, const struct suspect *suspect)
{
    struct port_phy end;
    port_phy_read(result_fabric(result, AFTER), suspect->ends[0], &end);
    return end;
}

bool suspect_has_serial(const struct suspect *suspect, const struct phy *phy)
{
    return phy->serial && (suspect->part == SUSPECT_MODULE ||
                           (suspect->part == SUSPECT_CABLE && medium_is_one_piece(phy->medium)));
}

static enum code_kind code_of(const struct suspect *suspect, const struct phy *phy)
{
    enum phy_measure measure = suspect->reading.measure;
    if (measure == PHY_TEMPERATURE)
        return CODE_MODULE_HEAT;
    return measure == PHY_STATUS || measure == PHY_DOWN_REASON ? phy_code_of(phy, measure).kind
                                                               : CODE_SAYS_LITTLE;
}

const char *suspect_test(const struct result *result, const struct suspect *suspect)
{
    if (suspect->rule == BLAME_RULE_COUNT)
        return NULL;
    struct port_phy end = reading_at(result, suspect);
    enum code_kind code = code_of(suspect, &end.phy);
    if (code == CODE_MODULE_HEAT)
        return "Compare the module's temperature with that of the modules beside it. If they are "
               "hot too, check the fans and the airflow; if only this one is hot, swap it with a "
               "spare.";
    if (code == CODE_MODULE_POWER)
        return "Check that this cage supports the module's power class. If it does, swap the "
               "module with a spare.";
    if (suspect->part == SUSPECT_CABLE && medium_is_one_piece(end.phy.medium) &&
        suspect->rule != BLAME_UNSUITABLE_CABLE)
        return "Swap the cable with a spare, and read both ends again: the fault should move with "
               "the old part.";
    return words[suspect->rule].test;
}

const char *phrase_suspect(const struct result *result, struct arena *arena,
                           const struct suspect *suspect)
{
    if (!suspect || !suspect->part)
        return NULL;
    struct strbuf text = {0};
    struct port_phy end = reading_at(result, suspect);
    const char *near = phrase_connector(result, arena, end_of(suspect, 0));
    strbuf_format(&text, "the %s", suspect_part_name(suspect->part));
    if (suspect->is_between_ends && suspect->ends[1] != NONE)
        strbuf_format(&text, " between %s and %s", near,
                      phrase_connector(result, arena, end_of(suspect, 1)));
    else if (suspect->rule == BLAME_NEIGHBOURS)
        strbuf_format(&text, " %s", phrase_box(result, arena, end_of(suspect, 0)));
    else
        strbuf_format(&text, " %s %s", suspect->part == SUSPECT_MODULE ? "in" : "at", near);
    if (suspect->lanes && suspect->rule != BLAME_NEIGHBOURS)
        strbuf_format(&text, ", %s", phrase_lanes(arena, suspect->lanes));
    if (suspect_has_serial(suspect, &end.phy))
        strbuf_format(&text, ", %s", phrase_serial(result, arena, end_of(suspect, 0)));
    return strbuf_finish(&text, arena);
}

void tell_suspect(struct story *story)
{
    const struct suspect *suspect = story->incident->suspect;
    struct port_ref end = end_of(suspect, 0);
    struct port_phy reading = reading_at(story->result, suspect);
    title_add(story, "%s: ",
              suspect->rule == BLAME_NEIGHBOURS ? box_name(story, end)
                                                : connector_name(story, end));
    if (suspect->rule == BLAME_RULE_COUNT) {
        title_add(story, "the link is down, and neither end says why");
        set_next_step(story, "Check that the cable is in at both ends, then try another.");
    } else if (suspect->part && suspect->part != SUSPECT_SETTING) {
        bool is_hot = code_of(suspect, &reading.phy) == CODE_MODULE_HEAT;
        title_add(story, "suspect the %s, which %s", suspect_part_name(suspect->part),
                  is_hot ? "is too hot" : words[suspect->rule].title);
    } else {
        title_add(story, "%s", words[suspect->rule].title);
    }
}

static void add_suspect(struct story *story, const struct suspect *suspect)
{
    const struct result *result = story->result;
    struct port_phy end = reading_at(result, suspect);
    const char *part = phrase_suspect(result, story->arena, suspect);
    bool is_told = false; /* by a finding of the incident */
    POINTER_EACH (const struct finding, finding, story->incident->findings)
        is_told |= finding_has_signal(finding) && finding->witness.port == suspect->ends[0] &&
                   finding->facts.signal->measure == suspect->reading.measure &&
                   finding->facts.signal->ground == suspect->reading.ground;
    if (part)
        add_fact(story, "suspect", "%s", part);
    if (suspect->reading.ground && !is_told)
        add_fact(story, "reading", "%s: %s (%s)", connector_name(story, end_of(suspect, 0)),
                 phrase_signal(story->arena, &suspect->reading, &end.phy),
                 capture_place(result_capture(result, AFTER), story->arena,
                               end.origins[suspect->reading.measure]));
    if (suspect->is_assumed)
        add_fact(story, "assumed",
                 "%s is the other end, as mlxlink was run on just these two ports",
                 connector_name(story, end_of(suspect, 1)));
}

void add_suspects(struct story *story)
{
    struct incident *incident = story->incident;
    SCOPED(index_map) told = {0};
    bool has_unexplained = false;
    bool has_unplaced = false;
    if (!incident->suspect || !suspect_has_readings(incident->suspect))
        return;
    POINTER_EACH (const struct finding, finding, incident->findings) {
        const struct suspect *suspect = finding->suspect;
        bool tells = suspect && suspect->rule < BLAME_ONE_END && suspect_has_readings(suspect);
        has_unplaced |=
            finding->port_count && result_node(story->result, finding->ports[0])->is_unplaced;
        has_unexplained |=
            !tells && finding_is_link_fault(finding) && finding->severity >= SEVERITY_WARNING;
        if (!tells && suspect != incident->suspect)
            continue;
        uint64_t key = incident->cause == CAUSE_SUSPECT ? 0 : suspect->ends[0];
        if (index_map_add(&told, key) && told.count <= SUSPECTS_SHOWN)
            add_suspect(story, incident->cause == CAUSE_SUSPECT ? incident->suspect : suspect);
    }
    if (told.count > SUSPECTS_SHOWN)
        add_fact(story, "", "and %u more; the work list names each", told.count - SUSPECTS_SHOWN);
    if (has_unplaced)
        add_fact(story, "port",
                 "not placed: no command line, file name or serial number ties this output to a "
                 "known port");
    const char *test = suspect_test(story->result, incident->suspect);
    bool has_others = (has_unexplained || told.count > 1) && incident->next_step;
    if (test && has_others && incident->suspect->rule < BLAME_ONE_END)
        set_next_step(story, "For the first suspect: %s For the rest: %s", test,
                      incident->next_step);
    else if (test && !has_others)
        incident->next_step = test;
}
