#include "src/wording/titles/titles.h"

#include "src/analysis/finding.h"
#include "src/analysis/incidents/onset.h"
#include "src/site/names.h"
#include "src/wording/advice.h"
#include "src/wording/hosts/hosts.h"
#include "src/wording/phrases.h"
#include "src/wording/routes.h"
#include "src/wording/signal/signal.h"
#include "src/wording/titles/count_titles.h"
#include "src/wording/titles/counters.h"
#include "src/wording/titles/story.h"

static void tell_subnet_manager(struct story *story)
{
    struct incident *incident = story->incident;
    const struct fabric *fabric = result_fabric(story->result, AFTER);
    uint32_t links = incident->tally[CLASS_PORT_NOT_ACTIVE];
    uint32_t lids = incident->tally[CLASS_LID_UNASSIGNED];
    bool is_everywhere =
        links * 10 >= fabric->counts.links * 9 || lids * 10 >= fabric->scanned_count * 9;
    bool is_down = incident->tally[CLASS_MANAGER_DOWN];
    if (is_down && incident->severity == SEVERITY_UNKNOWN)
        strbuf_add(&story->title, "A subnet manager stopped, and may have been the master");
    else if (is_down)
        strbuf_add(
            &story->title,
            links || lids
                ? "The subnet manager is down"
                : "The subnet manager is down, so no change to the fabric will be configured");
    else if (!links && !lids)
        strbuf_add(&story->title,
                   "No subnet manager is master, so no change to the fabric will be configured");
    else
        strbuf_add(&story->title, is_everywhere ? "No subnet manager has configured the fabric"
                                                : "The subnet manager has left ports unconfigured");
    if (links || lids)
        end_cause(story);
    if (links)
        strbuf_format(&story->title, "%s %s not Active%s",
                      counted(story->arena, incident->things[CLASS_PORT_NOT_ACTIVE], "link"),
                      phrase_agree(incident->things[CLASS_PORT_NOT_ACTIVE], "is", "are"),
                      lids ? ", " : "");
    if (lids)
        strbuf_format(&story->title, "%s %s no LID", counted(story->arena, lids, "port"),
                      phrase_agree(lids, "has", "have"));
    incident->next_step =
        is_everywhere || is_down || incident->tally[CLASS_MANAGER_MISSING]
            ? "The cables are up, so leave them alone. Start the subnet manager (opensm, UFM or a "
              "switch's own), or find in its log why it stopped."
            : "The cables are up, so leave them alone. Check that the subnet manager is running, "
              "and look in its log for these GUIDs; it may have marked them unhealthy.";
    incident->command = "sminfo";
}

static void tell_aggregation(struct story *story)
{
    const struct finding *first = finding_at(story, 0);
    uint32_t count = story->incident->findings.count;
    struct port_ref its_switch = {BEFORE, result_port(story->result, first->ports[0])->peer};
    strbuf_format(&story->title, "%s vanished from %s that %s still there",
                  counted(story->arena, count, "SHARP aggregation node"),
                  phrase_agree(count, "a switch", "switches"), phrase_agree(count, "is", "are"));
    story->incident->next_step =
        "No cable and no host is involved. If jobs use SHARP, check that sharp_am is running and "
        "that the subnet manager has SHARP enabled.";
    advice_ask_switch(story->result, story->incident, its_switch);
}

static void add_unobserved_counts(struct story *story)
{
    const uint32_t *tally = story->incident->things;
    if (tally[CLASS_NODE_UNOBSERVED])
        strbuf_format(&story->title, "%s%s",
                      counted(story->arena, tally[CLASS_NODE_UNOBSERVED], "node"),
                      tally[CLASS_LINK_UNOBSERVED] ? " and " : "");
    if (tally[CLASS_LINK_UNOBSERVED])
        strbuf_add_count(&story->title, tally[CLASS_LINK_UNOBSERVED], "link");
}

static void tell_silent(struct story *story)
{
    strbuf_format(&story->title, "%s has a link but does not answer: ", subject_title(story));
    add_unobserved_counts(story);
    strbuf_add(&story->title, " cannot be confirmed");
    story->incident->next_step =
        "This is a silent peer, not a pulled cable. Scan again; if it stays silent, its firmware "
        "or driver has hung and it needs a restart.";
    story->incident->command = ASK_FOR_WHOLE_SCAN;
}

static void tell_gap(struct story *story)
{
    bool is_before = story->incident->subject.side == BEFORE;
    strbuf_format(&story->title, "%s cannot confirm or rule out ",
                  !story->result->is_diff ? "The scan"
                  : is_before             ? "The first capture"
                                          : "The second capture");
    add_unobserved_counts(story);
    story->incident->next_step =
        is_before ? "Look for a whole scan from that time."
                  : "Make a whole scan, and save it to files: a paste is easily cut.";
    story->incident->command = is_before ? NULL : ASK_FOR_WHOLE_SCAN;
}

static void tell_subnet_unobserved(struct story *story)
{
    const struct fabric *fabric = result_fabric(story->result, AFTER);
    const struct node *sample = fabric_node(fabric, 0);
    ARRAY_EACH (const struct node, node, fabric->nodes)
        sample = node_is_switch(node) && !node_is_switch(sample) ? node : sample;
    const struct subnet *joined = story->incident->other_subnet;
    if (joined) {
        strbuf_format(&story->title, "Subnet %u, which holds %s, is now cabled to subnet %u",
                      story->result->subnet->number, node_title(story->arena, sample),
                      joined->number);
        story->incident->next_step = "Unless the two were meant to be joined, find the new link "
                                     "between their switches, and disable it.";
        add_fact(story, "option",
                 "--before-run chooses that subnet's run, to see what else changed");
        return;
    }
    strbuf_format(&story->title, "The second capture has no scan of subnet %u, which holds %s",
                  story->result->subnet->number, node_title(story->arena, sample));
    if (fabric->nodes.count > 1)
        strbuf_format(&story->title, " and %s",
                      counted(story->arena, fabric->nodes.count - 1, "other node"));
    story->incident->next_step = "Scan that subnet too, through an adapter that is cabled to it.";
    add_fact(story, "option", "--after-run chooses one subnet's run, to compare it alone");
    story->incident->command = ASK_FOR_WHOLE_SCAN;
}

static void tell_conflict(struct story *story)
{
    strbuf_format(&story->title, "The sources contradict each other in %s",
                  counted(story->arena, story->incident->findings.count, "place"));
    if (story->incident->severity == SEVERITY_UNKNOWN) {
        story->incident->next_step =
            "The fabric may have changed between two commands, as it does when a link flaps. Make "
            "a new scan, with a current infiniband-diags.";
        story->incident->command = ASK_FOR_WHOLE_SCAN;
    }
}

static void tell_added(struct story *story)
{
    const uint32_t *tally = story->incident->things;
    if (tally[CLASS_NODE_ADDED])
        strbuf_format(&story->title, "%s%s", counted(story->arena, tally[CLASS_NODE_ADDED], "node"),
                      tally[CLASS_LINK_ADDED] ? " and " : "");
    if (tally[CLASS_LINK_ADDED])
        strbuf_add_count(&story->title, tally[CLASS_LINK_ADDED], "link");
    strbuf_format(&story->title, " %s new", phrase_agree(count_things(story), "is", "are"));
    if (story->incident->hosts.count)
        strbuf_format(&story->title, " (%s)", host_range(story));
}

static void tell_count(struct story *story, const char *noun, const char *one, const char *many)
{
    uint32_t count = count_things(story);
    strbuf_format(&story->title, "%s %s", counted(story->arena, count, noun),
                  phrase_agree(count, one, many));
}

static void tell_bit_errors(struct story *story)
{
    const struct finding *first = finding_at(story, 0);
    const struct plain_story *plain = plain_story(CAUSE_SIGNAL);
    bool has_only_risen = finding_has_signal(first) && first->facts.signal->ground == GROUND_BEFORE;
    if (count_things(story) == 1 && first->port_count)
        strbuf_format(&story->title, "%s %s",
                      phrase_connector(story->result, story->arena, first->ports[0]),
                      has_only_risen ? "has a rising bit error rate" : plain->one);
    else
        tell_count(story, plain->noun, plain->one, plain->many);
    story->incident->next_step =
        story->incident->severity > SEVERITY_INFO ? plain->next_step : NULL;
}

static void tell_worsening(struct story *story)
{
    const struct plain_story *plain = plain_story(CAUSE_WORSENING);
    bool is_one = count_things(story) == 1;
    if (is_one)
        strbuf_format(&story->title, "%s %s",
                      phrase_connector(story->result, story->arena, finding_at(story, 0)->ports[0]),
                      plain->one);
    else
        tell_count(story, plain->noun, plain->one, plain->many);
    story->incident->next_step = arena_format(
        story->arena, "%s%s", is_one ? "" : "The port that will fail first is listed first. ",
        plain->next_step);
}

static void tell_tool(struct story *story)
{
    uint32_t errors = 0;
    POINTER_EACH (const struct finding, finding, story->incident->findings)
        errors += finding->facts.readings.now->value.number == TOOL_ERROR;
    uint32_t warnings = story->incident->findings.count - errors;
    strbuf_format(&story->title, "ibdiagnet reports %s%s%s",
                  errors ? counted(story->arena, errors, "error") : "",
                  errors && warnings ? " and " : "",
                  warnings ? counted(story->arena, warnings, "warning") : "");
}

static void tell_lid_churn(struct story *story)
{
    const struct interruption *cause = onset_manager_change(story->result);
    tell_count(story, "LID", "moved", "moved");
    if (cause)
        strbuf_format(&story->title, " after the subnet manager %s at %s",
                      cause->cause == INTERRUPTION_FAILOVER ? "failed over" : "restarted",
                      time_to_minute(story->arena, MAX(cause->start, cause->end)));
    if (story->incident->severity == SEVERITY_INFO)
        strbuf_add(&story->title, ", which is harmless");
}

static story_writer *const writers[CAUSE_COUNT] = {
    [CAUSE_CUT_OFF] = tell_cut_off,
    [CAUSE_SPLIT] = tell_split,
    [CAUSE_SUBNETS_JOINED] = tell_subnet_unobserved,
    [CAUSE_SWITCH_ABSENT] = tell_switch_absent,
    [CAUSE_TIERS] = tell_tiers,
    [CAUSE_CROSSED] = tell_crossed,
    [CAUSE_FEW_UPLINKS] = tell_missing_cables,
    [CAUSE_FEW_ADAPTERS] = tell_missing_cables,
    [CAUSE_SWITCH_STAYED_DOWN] = tell_switch_stayed_down,
    [CAUSE_LINKS_STAYED_DOWN] = tell_links_stayed_down,
    [CAUSE_HARDWARE] = tell_hardware,
    [CAUSE_OTHER_ALARM] = tell_other_alarm,
    [CAUSE_SWITCH_OFF] = tell_switch_off,
    [CAUSE_SUBNET_MANAGER] = tell_subnet_manager,
    [CAUSE_HOST_OFF] = tell_host_off,
    [CAUSE_EXCHANGED] = tell_exchanged,
    [CAUSE_CHIP_ABSENT] = tell_chip_absent,
    [CAUSE_INTERNAL] = tell_internal,
    [CAUSE_SUBNET_UNOBSERVED] = tell_subnet_unobserved,
    [CAUSE_CABLES] = tell_cables,
    [CAUSE_SUSPECT] = tell_suspect,
    [CAUSE_OWN_PORTS] = tell_own_ports,
    [CAUSE_UNCONFIGURED] = tell_unconfigured,
    [CAUSE_VIRTUAL_FUNCTIONS] = tell_virtual_functions,
    [CAUSE_IDLE_PORTS] = tell_idle_ports,
    [CAUSE_UNANSWERED] = tell_unanswered,
    [CAUSE_TIMEOUTS] = tell_timeouts,
    [CAUSE_SIGNAL] = tell_bit_errors,
    [CAUSE_WORSENING] = tell_worsening,
    [CAUSE_ROUTES] = tell_broken_routes,
    [CAUSE_CREDIT_LOOP] = tell_credit_loop,
    [CAUSE_IDLE_LINKS] = tell_idle_links,
    [CAUSE_TOOL] = tell_tool,
    [CAUSE_RECABLED] = tell_recabled,
    [CAUSE_AGGREGATION] = tell_aggregation,
    [CAUSE_SILENT] = tell_silent,
    [CAUSE_GAP] = tell_gap,
    [CAUSE_CONFLICT] = tell_conflict,
    [CAUSE_OUTAGE] = tell_outage,
    [CAUSE_REBOOTED] = tell_rebooted,
    [CAUSE_UPGRADE] = tell_upgrade,
    [CAUSE_DROPS] = tell_drops,
    [CAUSE_ERRORS_HIGH] = tell_errors_high,
    [CAUSE_ADDED] = tell_added,
    [CAUSE_LID_CHURN] = tell_lid_churn,
};

void word_incident(struct result *result, struct incident *incident)
{
    struct story story = {result, &result->arena, incident, {0}, 0};
    const struct plain_story *plain = plain_story(incident->cause);
    if (writers[incident->cause]) {
        writers[incident->cause](&story);
    } else if (!tell_planned_planes(&story)) {
        tell_count(&story, plain->noun, plain->one, plain->many);
        incident->next_step = incident->severity > SEVERITY_INFO ? plain->next_step : NULL;
        incident->command = incident->next_step ? plain->command : NULL;
        if (incident->cause == CAUSE_PLAN_UNCONFIRMED)
            add_fact(&story, "option",
                     "--node-name-map names nodes that have only a factory description");
    }
    if (incident->extent.is_parted && incident->onset.time)
        strbuf_format(&story.title, " (since %s)",
                      time_to_minute(story.arena, incident->onset.time));
    add_suspects(&story);
    offer_commands(&story);
    add_alarms(&story);
    add_stale_routes(&story);
    size_t cause_length = story.cause_length ? story.cause_length : story.title.length;
    size_t own_length = story.title.length;
    if (result->case_file->subnets.count > 1 && !cause_has(incident->cause, CAUSE_NAMES_SUBNET))
        strbuf_format(&story.title, " (subnet %u)", result->subnet->number);
    if (incident->waived_count && !incident->is_waived)
        strbuf_add(&story.title, " (in part waived)");
    incident->title = strbuf_finish(&story.title, &result->arena);
    incident->short_title = arena_format(&result->arena, "%.*s%s", (int)cause_length,
                                         incident->title, incident->title + own_length);
    if (incident->is_waived || (incident->next_step && !*incident->next_step))
        incident->next_step = NULL;
    if (incident->is_waived) {
        incident->command = NULL;
        incident->further_commands.count = 0;
    }
}
