/* The words for each cause of an incident, and the titles that no other file groups. */
#include "src/analysis/incidents/incidents.h"
#include "src/site/names.h"
#include "src/wording/advice.h"
#include "src/wording/hosts/hosts.h"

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
        title_add(story, "A subnet manager stopped, and may have been the master");
    else if (!links && !lids)
        title_add(story, "%s, so no change to the fabric will be configured",
                  is_down ? "The subnet manager is down" : "No subnet manager is master");
    else if (is_down)
        title_add(story, "The subnet manager is down");
    else
        title_add(story, is_everywhere ? "No subnet manager has configured the fabric"
                                       : "The subnet manager has left ports unconfigured");
    if (links || lids)
        title_add_detail(story, ": ");
    add_if_any(&story->title, incident->things[CLASS_PORT_NOT_ACTIVE],
               "# link{s} {is|are} not Active");
    add_if_any(&story->title, lids,
               links ? ", # port{s} {has|have} no LID" : "# port{s} {has|have} no LID");
    set_next_step(story, "The cables are up, so leave them alone. %s",
                  is_everywhere || is_down || incident->tally[CLASS_MANAGER_MISSING]
                      ? "Start the subnet manager (opensm, UFM or a switch's own), or find in its "
                        "log why it stopped."
                      : "Check that the subnet manager is running, and look in its log for these "
                        "GUIDs; it may have marked them unhealthy.");
    incident->command = "sminfo";
}

static void tell_aggregation(struct story *story)
{
    uint32_t its_switch = result_port(story->result, story->first->ports[0])->peer;
    story->count = story->own.count;
    title_add(story, "# SHARP aggregation node{s} vanished from {a switch that is|switches that "
                     "are} still there");
    set_next_step(story, "No cable and no host is involved. If jobs use SHARP, check that sharp_am "
                         "is running and that the subnet manager has SHARP enabled.");
    advice_ask_switch(story, (struct port_ref){BEFORE, its_switch});
}

static const char *count_unobserved(const struct story *story)
{
    return phrase_two_counts(story->arena, story->incident->things[CLASS_NODE_UNOBSERVED], "node",
                             story->incident->things[CLASS_LINK_UNOBSERVED], "link");
}

static void tell_silent(struct story *story)
{
    title_add(story, "%s has a link but does not answer: %s cannot be confirmed",
              subject_title(story), count_unobserved(story));
    set_next_step(story, "This is a silent peer, not a pulled cable. Scan again; if it stays "
                         "silent, its firmware or driver has hung and it needs a restart.");
    story->incident->command = ASK_FOR_WHOLE_SCAN;
}

static void tell_gap(struct story *story)
{
    bool is_before = story->incident->subject.side == BEFORE;
    const char *capture = is_before ? "first capture" : "second capture";
    title_add(story, "The %s cannot confirm or rule out %s",
              story->result->is_diff ? capture : "scan", count_unobserved(story));
    set_next_step(story, is_before
                             ? "Look for a whole scan from that time."
                             : "Make a whole scan, and save it to files: a paste is easily cut.");
    story->incident->command = is_before ? NULL : ASK_FOR_WHOLE_SCAN;
}

static void tell_subnet(struct story *story)
{
    const struct fabric *fabric = result_fabric(story->result, AFTER);
    const struct subnet *joined = story->incident->other_subnet;
    const struct node *sample = fabric_node(fabric, 0);
    ARRAY_EACH (const struct node, node, fabric->nodes)
        sample = node_is_switch(node) && !node_is_switch(sample) ? node : sample;
    title_add(story, "%s %u, which holds %s",
              joined ? "Subnet" : "The second capture has no scan of subnet",
              story->result->subnet->number, node_title(story->arena, sample));
    if (joined) {
        title_add(story, ", is now cabled to subnet %u", joined->number);
        set_next_step(story, "Unless the two were meant to be joined, find the new link between "
                             "their switches, and disable it.");
        add_fact(story, "option",
                 "--before-run chooses that subnet's run, to see what else changed");
        return;
    }
    add_if_any(&story->title, fabric->nodes.count - 1, " and # other node{s}");
    set_next_step(story, "Scan that subnet too, through an adapter that is cabled to it.");
    add_fact(story, "option", "--after-run chooses one subnet's run, to compare it alone");
    story->incident->command = ASK_FOR_WHOLE_SCAN;
}

static void tell_conflict(struct story *story)
{
    story->count = story->own.count;
    title_add(story, "The sources contradict each other in # place{s}");
    if (story->incident->severity != SEVERITY_UNKNOWN)
        return;
    set_next_step(story, "The fabric may have changed between two commands, as it does when a link "
                         "flaps. Make a new scan, with a current infiniband-diags.");
    story->incident->command = ASK_FOR_WHOLE_SCAN;
}

static void tell_added(struct story *story)
{
    const uint32_t *things = story->incident->things;
    title_add(story, "%s {is|are} new",
              phrase_two_counts(story->arena, things[CLASS_NODE_ADDED], "node",
                                things[CLASS_LINK_ADDED], "link"));
    if (story->incident->hosts.count)
        title_add(story, " (%s)", host_range(story));
}

static const char *name_or_count_ports(const struct story *story)
{
    return story->count == 1 && story->first->port_count
               ? connector_name(story, story->first->ports[0])
               : counted(story->arena, story->count, "port");
}

static void tell_bit_errors(struct story *story)
{
    bool has_only_risen = story->count == 1 && finding_has_signal(story->first) &&
                          story->first->facts.signal->ground == GROUND_BEFORE;
    title_add(story, "%s {has|have} a %s bit error rate", name_or_count_ports(story),
              has_only_risen ? "rising" : "high");
}

static void tell_worsening(struct story *story)
{
    title_add(story, "%s {is|are} getting steadily worse", name_or_count_ports(story));
    set_next_step(story,
                  "{The port that will fail first is listed first. }Clean and reseat its "
                  "cable, and replace it if the trend goes on. For heat, check the airflow.");
}

/* Begins with "leaf03 port 7 and 2 other ports", and asks for that port's counters. Returns its
 * name. */
static const char *name_counted_ports(struct story *story, struct port_ref port)
{
    const char *name = phrase_port(story->result, story->arena, port);
    story->count = story->own.count;
    title_add(story, "%s", name);
    add_if_any(&story->title, story->count - 1, " and # other port{s}");
    if (!result_node(story->result, port)->is_pasted)
        advice_ask_port(story, port, "ibqueryerrors --details --port-guid");
    return name;
}

static void tell_drops(struct story *story)
{
    struct port_ref port = story->first->witness;
    if (!story->first->is_from_events)
        port = (struct port_ref){AFTER, story->first->facts.growth.items[0].port};
    set_next_step(story,
                  "Start at %s. Discards mean that the far end takes packets too slowly, or that "
                  "the MTUs differ: check the load and the PCIe link of the host there. Overruns "
                  "mean that flow control fails: compare the firmware and settings of both ends.",
                  name_counted_ports(story, port));
    title_add(story, " {is|are} dropping packets");
}

static void tell_errors_high(struct story *story)
{
    set_next_step(story,
                  "The errors may be old. Clear the counters of %s and capture again in an hour; "
                  "if they rise, clean and reseat the cable.",
                  name_counted_ports(story, story->first->witness));
    title_add(story, " {has|have} high error counters");
}

static void tell_tool(struct story *story)
{
    uint32_t errors = 0;
    POINTER_EACH (const struct finding, finding, story->own)
        errors += finding->facts.readings.now->value.number == TOOL_ERROR;
    uint32_t warnings = story->own.count - errors;
    title_add(story, "ibdiagnet reports %s",
              phrase_two_counts(story->arena, errors, "error", warnings, "warning"));
}

static void tell_lid_churn(struct story *story)
{
    const struct interruption *cause = onset_manager_change(story->result);
    if (cause)
        title_add(story, " after the subnet manager %s at %s",
                  cause->cause == INTERRUPTION_FAILOVER ? "failed over" : "restarted",
                  time_to_minute(story->arena, MAX(cause->start, cause->end)));
}

static const struct cause_words {
    const char *title;          /* inflected by the story's count */
    const char *step, *command; /* unless the incident is harmless */
    story_writer *write;        /* goes on from those, any of which may be NULL */
    const char *option;         /* a hint about the command line */
    bool spares_cables;         /* so the work list has no task for it */
} causes[CAUSE_COUNT] = {
    [CAUSE_CUT_OFF] = {.write = tell_cut_off, .spares_cables = true},
    [CAUSE_SPLIT] = {.write = tell_split},
    [CAUSE_SWITCH_OFF] = {.write = tell_switch_off, .spares_cables = true},
    [CAUSE_CHIP_ABSENT] = {.write = tell_chip_absent, .spares_cables = true},
    [CAUSE_SWITCH_STAYED_DOWN] = {.write = tell_switch_stayed_down, .spares_cables = true},
    [CAUSE_SUBNET_MANAGER] = {.write = tell_subnet_manager, .spares_cables = true},
    [CAUSE_ROUTES] = {.write = tell_broken_routes, .spares_cables = true},
    [CAUSE_HOST_OFF] = {.write = tell_host_off, .spares_cables = true},
    [CAUSE_EXCHANGED] = {.write = tell_exchanged},
    [CAUSE_INTERNAL] = {.write = tell_internal, .spares_cables = true},
    [CAUSE_CABLES] = {.write = tell_cables},
    [CAUSE_SUSPECT] = {.write = tell_suspect},
    [CAUSE_OWN_PORTS] = {.write = tell_own_ports},
    [CAUSE_UNCONFIGURED] = {.write = tell_unconfigured, .spares_cables = true},
    [CAUSE_VIRTUAL_FUNCTIONS] = {.write = tell_virtual_functions, .spares_cables = true},
    [CAUSE_LINKS_STAYED_DOWN] = {.write = tell_links_stayed_down},
    [CAUSE_RECABLED] = {.write = tell_recabled},
    [CAUSE_PLAN_MISSING] =
        {.step = "Check that each cable is fitted, and that the node at its far end is on.",
         .command = "iblinkinfo --down",
         .write = tell_plan_missing},
    [CAUSE_PLAN_MISWIRED] = {"# planned link{s} {is|are} miswired",
                             .step = "Move each cable to its planned port, or correct the plan."},
    [CAUSE_UNPLANNED] = {"# link{s} {is|are} not in the plan",
                         .step = "Add each such link to the plan, or remove its cable."},
    [CAUSE_PLAN_UNCONFIRMED] =
        {"# planned link{s} cannot be confirmed",
         "Check that the plan spells names and ports as the capture does, and that the scan is "
         "whole.",
         .option = "--node-name-map names nodes that have only a factory description"},
    [CAUSE_DUPLICATES] = {"# clash{es} of GUIDs, LIDs or master subnet managers",
                          "Traffic reaches the wrong port while two ports share one address. Keep "
                          "one master subnet manager, and restart it with its LID cache cleared. "
                          "For a duplicate GUID, write a new GUID to the adapter's flash.",
                          .command = "sminfo"},
    [CAUSE_CREDIT_LOOP] = {.write = tell_credit_loop, .spares_cables = true},
    [CAUSE_IDLE_LINKS] = {"# link{s} between switches {is|are} up and {carries|carry} no route",
                          .write = tell_idle_links, .spares_cables = true},
    [CAUSE_HARDWARE] = {.write = tell_hardware},
    [CAUSE_MODULES] = {"# port{s} {reports a fault of its module|report faults of their modules}",
                       .step = "Swap the module with a spare if the fault returns."},
    [CAUSE_LIGHT] = {"# port{s} {has|have} too little light",
                     .step = "Clean both ends of the fibre, and read the light again."},
    [CAUSE_MUCH_LIGHT] = {"# port{s} {has|have} too much light",
                          .step = "Check that both modules are of one type and made for a fibre "
                                  "this short. If so, replace the one that sends this light."},
    [CAUSE_SIGNAL] = {.step = "Clean and reseat the cable, then replace it if the rate stays high.",
                      .write = tell_bit_errors},
    [CAUSE_WORSENING] = {.write = tell_worsening},
    [CAUSE_DROPS] = {.write = tell_drops, .spares_cables = true},
    [CAUSE_OTHER_ALARM] = {.step = "Look these events up in the log, or in UFM's list of alarms, "
                                   "and check whether they are still active.",
                           .write = tell_other_alarm},
    [CAUSE_DISABLED] = {"# port{s} {is|are} disabled", ADVICE_FOR_DISABLED,
                        .command = "iblinkinfo --down"},
    [CAUSE_SWITCH_ABSENT] = {.command = "iblinkinfo --down", .write = tell_switch_absent},
    [CAUSE_TIERS] = {.step = "Check these ports against the cabling plan. In a tree each cable "
                             "joins two tiers, and one swap of two cable ends makes two cables "
                             "that do not.",
                     .write = tell_tiers},
    [CAUSE_CROSSED] = {.step = "Check the cabling plan. To put a pair back, exchange the two cable "
                               "ends that its findings name.",
                       .write = tell_crossed},
    [CAUSE_FEW_UPLINKS] = {.step = "Check the cabling plan; if the cables should be there, look "
                                   "for ports in Polling.",
                           .command = "iblinkinfo --down",
                           .write = tell_missing_cables},
    [CAUSE_FEW_ADAPTERS] =
        {.step = "Run ibstat on the host: it shows whether an adapter is missing, or has no link.",
         .command = "ibstat",
         .write = tell_missing_cables},
    [CAUSE_RAILS] = {"# adapter{s} {seems|seem} to be on another rail than {its|their} peers",
                     .step = "Check the cabling plan. A host that numbers its adapters differently "
                             "looks the same."},
    [CAUSE_AGGREGATION] = {.write = tell_aggregation},
    [CAUSE_SUBNETS_JOINED] = {.write = tell_subnet},
    [CAUSE_SUBNET_UNOBSERVED] = {.write = tell_subnet},
    [CAUSE_SILENT] = {.write = tell_silent},
    [CAUSE_GAP] = {.write = tell_gap},
    [CAUSE_UNANSWERED] = {.write = tell_unanswered},
    [CAUSE_CONFLICT] = {.write = tell_conflict},
    [CAUSE_OUTAGE] = {.write = tell_outage},
    [CAUSE_REBOOTED] = {.write = tell_rebooted},
    [CAUSE_UPGRADE] = {.write = tell_upgrade},
    [CAUSE_TIMEOUTS] = {.write = tell_timeouts},
    [CAUSE_IDLE_PORTS] = {.write = tell_idle_ports},
    [CAUSE_ERRORS_HIGH] = {.write = tell_errors_high},
    [CAUSE_BOUNCED] = {.title = "# link{s} went down and came back"},
    [CAUSE_RESTARTED] = {.title = "# adapter{s} restarted"},
    [CAUSE_MANAGER_MOVED] = {.title = "# master subnet manager{s} moved"},
    [CAUSE_INVENTORY] = {.title = "# change{s} to firmware or cables"},
    [CAUSE_FIRMWARE] =
        {.title = "# {node runs|nodes run} other firmware than most of {its|their} model"},
    [CAUSE_REPAIRED] = {.title = "# fault{s} {was|were} repaired"},
    [CAUSE_ADDED] = {.write = tell_added},
    [CAUSE_IMPROVED] = {.title = "# link{s} {is|are} faster than before"},
    [CAUSE_RENAMED] = {.title = "# node{s} {has a new description|have new descriptions}"},
    [CAUSE_TOOL] = {.write = tell_tool},
    [CAUSE_LID_CHURN] = {"# LID{s} moved", .write = tell_lid_churn},
};

bool cause_spares_cables(enum cause cause)
{
    return causes[cause].spares_cables;
}

static void tell_cause(struct story *story, const struct cause_words *words)
{
    struct incident *incident = story->incident;
    if (words->title)
        strbuf_add(&story->title, fill_in(story->arena, words->title, story->count, ""));
    if (incident->severity > SEVERITY_INFO) {
        incident->next_step = words->step;
        incident->command = words->command;
    }
    if (words->write)
        words->write(story);
    if (words->option)
        add_fact(story, "option", "%s", words->option);
    if (incident->severity == SEVERITY_INFO && cause_has(incident->cause, CAUSE_IS_CHURN))
        title_add(story, ", which is harmless");
    if (incident->extent.is_parted && incident->onset.time)
        title_add(story, " (since %s)", time_to_minute(story->arena, incident->onset.time));
}

void word_incident(struct result *result, struct incident *incident)
{
    struct story story = {result, &result->arena, .incident = incident};
    for (unsigned i = 0; i < CLASS_COUNT; i++)
        story.count += incident->things[i];
    POINTER_EACH (struct finding, finding, incident->findings) {
        if (finding->explains == NONE ||
            result->findings.items[finding->explains].incident != finding->incident)
            *ARRAY_PUSH(story.own) = finding;
        else
            story.count -= !finding->is_repeat;
    }
    story.first = story.own.items[0];
    add_incident_facts(&story);
    tell_cause(&story, &causes[incident->cause]);
    add_suspects(&story);
    offer_commands(&story);
    add_alarms(&story);
    add_stale_routes(&story);
    free(story.own.items);
    size_t cause_length = story.cause_length ? story.cause_length : story.title.length;
    size_t own_length = story.title.length;
    if (result->case_file->subnets.count > 1 && causes[incident->cause].write != tell_subnet)
        title_add(&story, " (subnet %u)", result->subnet->number);
    if (incident->waived_count && !incident->is_waived)
        title_add(&story, " (in part waived)");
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
