#include "src/fabric/readings.h"
#include "src/wording/hosts/hosts.h"

enum { PORTS_IN_TITLE = 2 };

static bool has_peer_name(const struct finding *finding)
{
    return finding->seen_by == SEEN_AT_ONE_END && finding->facts.end->end.peer_name;
}

static const char *name_port(const struct story *story, const struct finding *finding)
{
    const char *port = phrase_own_port(story->result, story->arena, finding);
    return has_peer_name(finding)
               ? arena_format(story->arena, "%s to %s", port,
                              name_shortened(story->arena, finding->facts.end->end.peer_name))
               : port;
}

/* "gpu017 mlx5_3 port 1", or "5 ports of gpu[017-021]". The story then counts them. */
static void name_ports(struct story *story)
{
    story->count = story->incident->findings.count;
    if (story->count == 1)
        title_add(story, "%s", name_port(story, story->first));
    else
        title_add(story, "# ports%s", phrase_prefixed(story->arena, " of ", host_range(story)));
}

static void add_step(struct story *story, struct advice advice)
{
    struct incident *incident = story->incident;
    if (advice.step && !(incident->next_step && strstr(incident->next_step, advice.step)))
        incident->next_step = phrase_joined(story->arena, incident->next_step, " ", advice.step);
    incident->command = incident->command ? incident->command : advice.command;
}

static void tell_alike_hosts(struct story *story)
{
    story->count = story->incident->extent.members;
    title_add(story, "# host{s} have the same fault");
    title_add_detail(story, ": for example, %s %s", name_port(story, story->first),
                     phrase_predicate(story->arena, story->first));
    if (story->incident->severity > SEVERITY_INFO)
        story->incident->next_step =
            "Look first for what these hosts share, such as a switch, a rack or a recent change.";
    add_step(story, advice_for_own_port(story->result, story->first));
}

void tell_own_ports(struct story *story)
{
    uint32_t told = 0;
    if (story->incident->extent.members) {
        tell_alike_hosts(story);
        return;
    }
    POINTER_EACH (const struct finding, finding, story->incident->findings) {
        if (finding->explains != NONE)
            continue;
        if (told == 1)
            story->cause_length = story->title.length;
        if (told++ < PORTS_IN_TITLE)
            title_add(story, "%s%s %s", story->title.length ? "; " : "", name_port(story, finding),
                      phrase_predicate(story->arena, finding));
        if (finding->severity == story->incident->severity)
            add_step(story, advice_for_own_port(story->result, finding));
    }
    if (told > PORTS_IN_TITLE)
        title_add(story, "; and %u more", told - PORTS_IN_TITLE);
}

static const char *ask_manager(const struct story *story, const struct finding *finding)
{
    const struct node *node = result_node(story->result, finding->ports[0]);
    const char *device = node_is_switch(node) ? "DEVICE" : device_argument(node->device);
    return strcmp(device, "DEVICE") == 0
               ? "sminfo"
               : arena_format(story->arena, "sminfo -C %s -P %u", device,
                              MAX(result_port_number(story->result, finding->ports[0]), 1));
}

void tell_unconfigured(struct story *story)
{
    const struct fabric *fabric = result_fabric(story->result, AFTER);
    const struct placed_reading *master = reading_master(fabric, NULL);
    name_ports(story);
    title_add(story, " {has|have} a link, but no subnet manager has configured {it|them}");
    const char *leave =
        inflect(story->arena, story->count, "The cable{s} {is|are} up, so leave {it|them} alone.");
    if (master)
        set_next_step(story,
                      "%s A master subnet manager answers at " GUID_FORMAT
                      ", so start no other. Look in its "
                      "log for {this port|these ports}, and check that both are in one subnet.",
                      leave, fabric_port(fabric, master->port)->guid);
    else if (lid_is_valid(story->first->facts.end->end.manager_lid) || has_peer_name(story->first))
        set_next_step(story,
                      "%s Check that the subnet manager is running, and look in its log for {this "
                      "port|these ports}.",
                      leave);
    else
        set_next_step(story,
                      "%s Start a subnet manager (opensm, UFM or a switch's own) on the subnet of "
                      "{this port|these ports}, or find why it stopped.",
                      leave);
    story->incident->command = ask_manager(story, story->first);
}

void tell_virtual_functions(struct story *story)
{
    name_ports(story);
    title_add(story, " {is a|are} virtual function{s} that the subnet manager has not configured");
    story->incident->next_step =
        "No cable is at fault. On the host that owns the adapter, give each virtual function a "
        "node GUID and a port GUID, and set its link state to auto or enable. Then check that the "
        "subnet manager has virtualization enabled.";
    story->incident->command = "ip link show";
}

void tell_idle_ports(struct story *story)
{
    struct advice advice = advice_for_own_port(story->result, story->first);
    name_ports(story);
    title_add(story, " %s, and may be unused",
              phrase_agree(story->count, phrase_predicate(story->arena, story->first), "are down"));
    set_next_step(story, "If {it has no cable|they have no cables}, all is well. %s", advice.step);
    story->incident->command = advice.command;
}

void tell_unanswered(struct story *story)
{
    story->count = story->incident->hosts.count;
    title_add(story, "%s did not answer, so {its|their} ports are not known", host_range(story));
    set_next_step(story, "Check that {the host is|these hosts are} on and {has|have} the command, "
                         "and ask {it|them} again.");
}

void add_word_of_host(struct story *story, const struct finding *finding)
{
    struct incident *incident = story->incident;
    bool is_logged = finding->seen_by == SEEN_IN_HOST_LOG;
    /* One host's trouble does not explain the loss of others. */
    bool is_cause = incident->hosts.count <= 1;
    struct advice advice = advice_for_own_port(story->result, finding);
    const char *lead = is_logged ? ". Likely cause:" : ". According to its own output,";
    title_add_detail(story, "%s %s %s", is_cause ? lead : "; also,",
                     is_cause && is_logged ? "the host"
                                           : phrase_own_port(story->result, story->arena, finding),
                     phrase_predicate(story->arena, finding));
    if (!is_cause) {
        add_step(story, (struct advice){advice.step, NULL});
    } else if (advice.step) {
        incident->next_step = advice.step;
        incident->command = advice.command;
    }
}
