#include "src/wording/titles.h"

#include "src/analysis/incidents/onset.h"
#include "src/site/names.h"
#include "src/site/tiers.h"
#include "src/wording/advice.h"
#include "src/wording/count_titles.h"
#include "src/wording/phrases.h"

enum { TITLE_NAMES_WIDTH = 40 };

#define ASK_FOR_WHOLE_SCAN                                                                         \
    "ibnetdiscover > ibnetdiscover.txt 2>&1; iblinkinfo > iblinkinfo.txt 2>&1"

/* An incident being worded. */
struct story {
    struct result *result;
    struct arena *arena;
    struct incident *incident;
    struct strbuf title;
};

static const struct finding *finding_at(const struct story *story, uint32_t index)
{
    return &story->result->findings.items[story->incident->findings.items[index]];
}

static const char *subject_title(const struct story *story)
{
    return node_title(story->arena, result_node(story->result, story->incident->subject));
}

static const char *host_range(const struct story *story)
{
    return names_as_ranges(story->arena, &story->incident->hosts, TITLE_NAMES_WIDTH);
}

static const char *switch_range(const struct story *story, enum finding_class class,
                                uint32_t *count)
{
    text_array names = {0};
    for (uint32_t i = 0; i < story->incident->findings.count; i++) {
        const struct node *node = result_node(story->result, finding_at(story, i)->ports[0]);
        if (finding_at(story, i)->class == class && node_is_switch(node))
            *ARRAY_PUSH(names) = node_title(story->arena, node);
    }
    *count = names.count;
    names_sort(&names);
    const char *range = names_as_ranges(story->arena, &names, TITLE_NAMES_WIDTH);
    free(names.items);
    return range;
}

static bool all_losses_are_disabled(const struct story *story)
{
    uint32_t lost = story->incident->tally[CLASS_LINK_LOST];
    return lost && advice_loss_states(story->result, story->incident).disabled == lost;
}

static const char *inference_caveat(const struct story *story)
{
    return advice_loss_states(story->result, story->incident).inferred
               ? " These sources print a silent node just like a dead one: ask for iblinkinfo, "
                 "which tells them apart."
               : "";
}

static void tell_cut_off(struct story *story)
{
    const struct fabric *before = result_fabric(story->result, BEFORE);
    const struct fabric *after = result_fabric(story->result, AFTER);
    strbuf_format(
        &story->title, "The scanning host%s%s is cut off from most of the fabric: it sees %u of %s",
        after->start_node == NONE ? "" : " ",
        after->start_node == NONE ? ""
                                  : node_title(story->arena, fabric_node(after, after->start_node)),
        after->counts.switches, counted(story->arena, before->counts.switches, "switch"));
    story->incident->next_step = arena_format(
        story->arena,
        "The switches out of sight may be off, but are far more likely cut off. Ask for a scan "
        "from a host on another switch, and check the near end of the links above.%s",
        inference_caveat(story));
    story->incident->command = ASK_FOR_WHOLE_SCAN;
}

static void tell_switch_off(struct story *story)
{
    struct incident *incident = story->incident;
    uint32_t count;
    const char *names = switch_range(story, CLASS_NODE_MISSING, &count);
    bool is_disabled = all_losses_are_disabled(story);
    bool hides_others = incident->hosts.count && !incident->hosts_are_indirect;
    const char *fate = hides_others || count > 1 ? "off or cut off" : "off";
    strbuf_format(&story->title, "%s %s %s: %s %s", names, phrase_agree(count, "is", "are"),
                  is_disabled ? "cut off" : fate,
                  counted(story->arena, incident->tally[CLASS_LINK_LOST], "link"),
                  is_disabled ? "disabled" : "down");
    if (hides_others)
        strbuf_format(&story->title, ", %s behind %s",
                      counted(story->arena, incident->hosts.count, "host"),
                      phrase_agree(count, "it", "them"));
    incident->next_step =
        is_disabled
            ? advice_for_cables(story->result, incident)
            : arena_format(story->arena,
                           "Check the power and the console of %s. So many cables do not fail "
                           "together; if it is running, check that its ports are enabled.%s",
                           names, inference_caveat(story));
    incident->command = advice_command_for_cables(story->result, incident);
}

static void tell_host_off(struct story *story)
{
    struct incident *incident = story->incident;
    const char *host = incident->hosts.count ? host_range(story) : subject_title(story);
    bool is_disabled = all_losses_are_disabled(story);
    uint32_t links = incident->tally[CLASS_LINK_LOST];
    strbuf_format(&story->title, "%s is %s: %s of its links are %s", host,
                  is_disabled ? "cut off" : "off",
                  links == 2 ? "both" : arena_format(story->arena, "all %u", links),
                  is_disabled ? "disabled" : "down");
    incident->next_step =
        is_disabled
            ? advice_for_cables(story->result, incident)
            : arena_format(story->arena,
                           "Check that the host has power and has booted. If it is running, ibstat "
                           "on it shows whether its adapters and driver are up.%s",
                           inference_caveat(story));
    incident->command = advice_command_for_cables(story->result, incident);
}

/* "2 host cables and 1 uplink are down" */
static void add_cable_counts(struct story *story, enum finding_class class, const char *state,
                             const char *separator)
{
    static const char *const nouns[] = {"host cable", "uplink", "switch link"};
    const struct result *result = story->result;
    uint32_t counts[COUNT_OF(nouns)] = {0};
    for (uint32_t i = 0; i < story->incident->findings.count; i++) {
        const struct finding *finding = finding_at(story, i);
        if (finding->class != class)
            continue;
        struct port_ref own = finding->ports[result_node(result, finding->ports[1]) ==
                                             result_node(result, story->incident->subject)];
        if (result_node(result, finding->ports[1])->kind == KIND_ADAPTER)
            counts[0]++;
        else
            counts[tiers_is_uplink(result_fabric(result, own.side), own.port) ? 1 : 2]++;
    }
    size_t kinds = (size_t)(counts[0] > 0) + (counts[1] > 0) + (counts[2] > 0);
    if (!kinds)
        return;
    strbuf_add(&story->title, separator);
    for (size_t i = 0, said = 0; i < COUNT_OF(nouns); i++) {
        if (counts[i]) {
            strbuf_add_list_separator(&story->title, said++, kinds);
            strbuf_add_count(&story->title, counts[i], nouns[i]);
        }
    }
    strbuf_format(&story->title, " %s %s", phrase_agree(story->incident->tally[class], "is", "are"),
                  state);
}

static void add_cable_faults(struct story *story, const char *separator)
{
    const struct {
        enum finding_class class;
        const char *state;
    } faults[] = {{CLASS_LINK_LOST, all_losses_are_disabled(story) ? "disabled" : "down"},
                  {CLASS_LINK_DEGRADED, "degraded"},
                  {CLASS_LINK_FLAPPED, "flapping"},
                  {CLASS_ERRORS_RISING, "gathering errors"},
                  {CLASS_LINK_SLOW, "slow"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        add_cable_counts(story, faults[i].class, faults[i].state, separator);
        separator = story->incident->tally[faults[i].class] ? ", " : separator;
    }
}

static void tell_cables(struct story *story)
{
    struct incident *incident = story->incident;
    strbuf_add(&story->title, subject_title(story));
    strbuf_add(&story->title, incident->tally[CLASS_SWITCH_REBOOTED] ? " rebooted" : "");
    add_cable_faults(story, ": ");
    if (incident->findings.count == incident->tally[CLASS_NODE_MISSING])
        strbuf_add(&story->title, " is gone");
    if (incident->hosts.count && !incident->hosts_are_indirect && !incident->uplinks.count)
        strbuf_format(&story->title, " (%s)", host_range(story));
    incident->next_step = advice_for_cables(story->result, incident);
    incident->command = advice_command_for_cables(story->result, incident);
}

static void tell_exchanged(struct story *story)
{
    struct incident *incident = story->incident;
    uint32_t count = incident->tally[CLASS_NODE_REPLACED];
    bool is_switch = node_is_switch(result_node(story->result, incident->subject));
    if (is_switch || !incident->hosts.count)
        strbuf_format(&story->title, "%s was exchanged", subject_title(story));
    else
        strbuf_format(&story->title, "%s: %s %s exchanged", host_range(story),
                      counted(story->arena, count, "adapter"), phrase_agree(count, "was", "were"));
    add_cable_faults(story, ", and ");
    if (incident->tally[CLASS_LINK_MOVED])
        strbuf_format(&story->title, "; %s moved",
                      counted(story->arena, incident->tally[CLASS_LINK_MOVED], "cable"));
    const char *cables = advice_for_cables(story->result, incident);
    incident->next_step = arena_format(story->arena,
                                       "%s%sConfirm that the exchange was planned, and update what "
                                       "is keyed by GUID: partitions, name maps and cabling plans.",
                                       cables, *cables ? " " : "");
    incident->command =
        is_switch ? advice_command_for_switch(story->result, incident->subject)
                  : arena_format(story->arena, "smpquery -G nodeinfo " GUID_FORMAT,
                                 result_port(story->result, finding_at(story, 0)->now[0])->guid);
}

/* Whether the new links use the same ports as the old ones. */
static bool is_swap(const struct story *story)
{
    for (uint32_t i = 0; i < story->incident->findings.count; i++) {
        const struct finding *finding = finding_at(story, i);
        for (unsigned end = 0; end < finding->now_count; end++) {
            const struct port *was = result_port_on(story->result, finding->now[end], BEFORE);
            if (!was || was->peer == NONE)
                return false;
        }
    }
    return story->incident->tally[CLASS_LINK_MOVED] == story->incident->findings.count;
}

static void tell_recabled(struct story *story)
{
    struct incident *incident = story->incident;
    const struct finding *first = finding_at(story, 0);
    uint32_t count = incident->tally[CLASS_LINK_MOVED];
    if (incident->hosts.count)
        strbuf_add(&story->title, host_range(story));
    else
        strbuf_format(&story->title, "%s to %s", subject_title(story),
                      node_title(story->arena, result_node(story->result, first->ports[1])));
    strbuf_format(&story->title, ": %s %s", counted(story->arena, count, "cable"),
                  is_swap(story) ? "are swapped"
                                 : phrase_agree(count, "was moved to another port",
                                                "were moved to other ports"));
    incident->next_step = "If this was not planned, put each cable back into its old port: routing "
                          "and job placement depend on the cabling plan.";
    incident->command = advice_command_for_cables(story->result, incident);
}

static void tell_subnet_manager(struct story *story)
{
    struct incident *incident = story->incident;
    const struct fabric *fabric = result_fabric(story->result, story->result->snapshot_count - 1);
    uint32_t links = incident->tally[CLASS_PORT_NOT_ACTIVE];
    uint32_t lids = incident->tally[CLASS_LID_UNASSIGNED];
    bool is_everywhere =
        links * 10 >= fabric->counts.links * 9 || lids * 10 >= fabric->nodes.count * 9;
    if (!links && !lids)
        strbuf_add(&story->title,
                   "No subnet manager is master, so no change to the fabric will be configured");
    else
        strbuf_add(&story->title, is_everywhere
                                      ? "No subnet manager has configured the fabric: "
                                      : "The subnet manager has left ports unconfigured: ");
    if (links)
        strbuf_format(&story->title, "%s %s not Active%s", counted(story->arena, links, "link"),
                      phrase_agree(links, "is", "are"), lids ? ", " : "");
    if (lids)
        strbuf_format(&story->title, "%s %s no LID", counted(story->arena, lids, "port"),
                      phrase_agree(lids, "has", "have"));
    incident->next_step =
        is_everywhere || incident->tally[CLASS_MANAGER_MISSING]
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
    story->incident->command = advice_command_for_switch(story->result, its_switch);
}

static void add_unobserved_counts(struct story *story)
{
    const uint32_t *tally = story->incident->tally;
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
    strbuf_format(&story->title, "%s cannot confirm or rule out ", is_before ? "BEFORE" : "AFTER");
    add_unobserved_counts(story);
    story->incident->next_step = is_before ? "Ask whether a whole scan from that time exists."
                                           : "Ask for a whole scan, saved to files and not pasted.";
    story->incident->command = is_before ? NULL : ASK_FOR_WHOLE_SCAN;
}

static void tell_conflict(struct story *story)
{
    strbuf_format(&story->title, "The sources contradict each other in %s",
                  counted(story->arena, story->incident->findings.count, "place"));
    if (story->incident->severity == SEVERITY_UNKNOWN) {
        story->incident->next_step =
            "The fabric may have changed between two commands, as it does when a link flaps. Ask "
            "for a new scan, made with a current infiniband-diags.";
        story->incident->command = ASK_FOR_WHOLE_SCAN;
    }
}

static void tell_added(struct story *story)
{
    const uint32_t *tally = story->incident->tally;
    if (tally[CLASS_NODE_ADDED])
        strbuf_format(&story->title, "%s%s", counted(story->arena, tally[CLASS_NODE_ADDED], "node"),
                      tally[CLASS_LINK_ADDED] ? " and " : "");
    if (tally[CLASS_LINK_ADDED])
        strbuf_add_count(&story->title, tally[CLASS_LINK_ADDED], "link");
    strbuf_format(&story->title, " %s new",
                  phrase_agree(story->incident->findings.count, "is", "are"));
    if (story->incident->hosts.count)
        strbuf_format(&story->title, " (%s)", host_range(story));
}

static void tell_count(struct story *story, const char *noun, const char *one, const char *many)
{
    uint32_t count = story->incident->findings.count;
    strbuf_format(&story->title, "%s %s", counted(story->arena, count, noun),
                  phrase_agree(count, one, many));
}

static void tell_lid_churn(struct story *story)
{
    const struct interruption *cause = chronicle_manager_change(story->result);
    tell_count(story, "LID", "moved", "moved");
    if (cause)
        strbuf_format(&story->title, " after the subnet manager %s at %s",
                      cause->cause == INTERRUPTION_FAILOVER ? "failed over" : "restarted",
                      time_to_minute(story->arena, MAX(cause->start, cause->end)));
    if (story->incident->severity == SEVERITY_INFO)
        strbuf_add(&story->title, ", which is harmless");
}

static void tell_rebooted(struct story *story)
{
    struct span host = node_host(result_node(story->result, story->incident->subject));
    strbuf_add_span(&story->title, span_is_empty(host) ? span_of(subject_title(story)) : host);
    bool is_proven = story->incident->tally[CLASS_SWITCH_REBOOTED];
    strbuf_add(&story->title, is_proven ? " rebooted" : " may have rebooted");
    story->incident->next_step =
        is_proven ? "If that was not planned, look in the switch's own log for power loss, heat or "
                    "a crash."
                  : "Ask for its uptime: 'show version' on a managed switch, or ibdiagnet2.db_csv.";
}

static const struct {
    const char *name;
    void (*tell)(struct story *story);
} causes[CAUSE_COUNT] = {
    [CAUSE_CUT_OFF] = {"scanner-cut-off", tell_cut_off},
    [CAUSE_SWITCH_OFF] = {"switch-off", tell_switch_off},
    [CAUSE_SUBNET_MANAGER] = {"subnet-manager", tell_subnet_manager},
    [CAUSE_HOST_OFF] = {"host-off", tell_host_off},
    [CAUSE_EXCHANGED] = {"exchanged", tell_exchanged},
    [CAUSE_CABLES] = {"cables", tell_cables},
    [CAUSE_RECABLED] = {"recabled", tell_recabled},
    [CAUSE_AGGREGATION] = {"aggregation", tell_aggregation},
    [CAUSE_SILENT] = {"silent-peer", tell_silent},
    [CAUSE_GAP] = {"gap", tell_gap},
    [CAUSE_CONFLICT] = {"conflict", tell_conflict},
    [CAUSE_REBOOTED] = {"rebooted", tell_rebooted},
    [CAUSE_ADDED] = {"added", tell_added},
    [CAUSE_LID_CHURN] = {"lid-churn", tell_lid_churn},
};

const char *cause_name(enum cause cause)
{
    return causes[cause].name ? causes[cause].name : plain_story(cause)->name;
}

void narrate_incident(struct result *result, struct incident *incident)
{
    struct story story = {result, &result->arena, incident, {0}};
    const struct plain_story *plain = plain_story(incident->cause);
    if (causes[incident->cause].tell) {
        causes[incident->cause].tell(&story);
    } else {
        tell_count(&story, plain->noun, plain->one, plain->many);
        incident->next_step = incident->severity > SEVERITY_INFO ? plain->next_step : NULL;
        incident->command = incident->next_step ? plain->command : NULL;
    }
    if (incident->waived_count && !incident->is_waived)
        strbuf_format(&story.title, " (in part waived)");
    incident->title = strbuf_finish(&story.title, &result->arena);
    if (incident->is_waived || (incident->next_step && !*incident->next_step))
        incident->next_step = NULL;
    if (incident->is_waived)
        incident->command = NULL;
}
