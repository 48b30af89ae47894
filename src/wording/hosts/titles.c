#include "src/fabric/readings.h"
#include "src/wording/hosts/hosts.h"
#include "src/wording/phrases.h"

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

/* "gpu017 mlx5_3 port 1", or "5 ports of gpu[017-021]". Returns how many they are. */
static uint32_t name_ports(struct story *story, const char *noun)
{
    uint32_t count = story->incident->findings.count;
    if (count == 1)
        strbuf_add(&story->title, name_port(story, finding_at(story, 0)));
    else
        strbuf_add_count(&story->title, count, noun);
    if (count > 1 && story->incident->hosts.count)
        strbuf_format(&story->title, " of %s", host_range(story));
    return count;
}

static void add_step(struct story *story, struct advice advice)
{
    struct incident *incident = story->incident;
    if (advice.step && !(incident->next_step && strstr(incident->next_step, advice.step)))
        incident->next_step =
            arena_format(story->arena, "%s%s%s", incident->next_step ? incident->next_step : "",
                         incident->next_step ? " " : "", advice.step);
    incident->command = incident->command ? incident->command : advice.command;
}

static void tell_alike_hosts(struct story *story)
{
    const struct finding *first = finding_at(story, 0);
    strbuf_format(&story->title, "%s have the same fault",
                  counted(story->arena, story->incident->extent.members, "host"));
    end_cause(story);
    strbuf_format(&story->title, "for example, %s %s", name_port(story, first),
                  phrase_predicate(story->arena, first));
    if (story->incident->severity > SEVERITY_INFO)
        story->incident->next_step =
            "Look first for what these hosts share, such as a switch, a rack or a recent change.";
    add_step(story, advice_for_own_port(story->result, first));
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
            strbuf_format(&story->title, "%s%s %s", story->title.length ? "; " : "",
                          name_port(story, finding), phrase_predicate(story->arena, finding));
        if (finding->severity == story->incident->severity)
            add_step(story, advice_for_own_port(story->result, finding));
    }
    if (told > PORTS_IN_TITLE)
        strbuf_format(&story->title, "; and %u more", told - PORTS_IN_TITLE);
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
    const struct finding *first = finding_at(story, 0);
    uint32_t count = name_ports(story, "port");
    strbuf_format(&story->title, " %s a link, but no subnet manager has configured %s",
                  phrase_agree(count, "has", "have"), phrase_agree(count, "it", "them"));
    const char *leave = phrase_agree(count, "The cable is up, so leave it alone.",
                                     "The cables are up, so leave them alone.");
    const char *ports = phrase_agree(count, "this port", "these ports");
    bool has_manager = lid_is_valid(first->facts.end->end.manager_lid) || has_peer_name(first);
    story->incident->next_step = arena_format(
        story->arena,
        has_manager ? "%s Check that the subnet manager is running, and look in its log for %s."
                    : "%s Start a subnet manager (opensm, UFM or a switch's own) on the subnet of "
                      "%s, or find why it stopped.",
        leave, ports);
    const struct fabric *fabric = result_fabric(story->result, AFTER);
    const struct placed_reading *master = reading_master(fabric, NULL);
    if (master)
        story->incident->next_step = arena_format(
            story->arena,
            "%s A master subnet manager answers at " GUID_FORMAT
            ", so start no other. Look in its log for %s, and check that both are in one subnet.",
            leave, fabric_port(fabric, master->port)->guid, ports);
    story->incident->command = ask_manager(story, first);
}

void tell_virtual_functions(struct story *story)
{
    uint32_t count = name_ports(story, "port");
    strbuf_format(&story->title, " %s that the subnet manager has not configured",
                  phrase_agree(count, "is a virtual function", "are virtual functions"));
    story->incident->next_step =
        "No cable is at fault. On the host that owns the adapter, give each virtual function a "
        "node GUID and a port GUID, and set its link state to auto or enable. Then check that the "
        "subnet manager has virtualization enabled.";
    story->incident->command = "ip link show";
}

void tell_idle_ports(struct story *story)
{
    const struct finding *first = finding_at(story, 0);
    struct advice advice = advice_for_own_port(story->result, first);
    uint32_t count = name_ports(story, "port");
    if (count == 1)
        strbuf_format(&story->title, " %s", phrase_predicate(story->arena, first));
    else
        strbuf_add(&story->title, " are down");
    strbuf_add(&story->title, ", and may be unused");
    story->incident->next_step =
        arena_format(story->arena, "If %s, all is well. %s",
                     phrase_agree(count, "it has no cable", "they have no cables"), advice.step);
    story->incident->command = advice.command;
}

void tell_unanswered(struct story *story)
{
    uint32_t count = story->incident->hosts.count;
    strbuf_format(&story->title, "%s did not answer, so %s ports are not known", host_range(story),
                  phrase_agree(count, "its", "their"));
    story->incident->next_step =
        phrase_agree(count, "Check that the host is on and has the command, and ask it again.",
                     "Check that these hosts are on and have the command, and ask them again.");
}

void add_word_of_host(struct story *story, const struct finding *finding)
{
    struct incident *incident = story->incident;
    bool is_logged = finding->seen_by == SEEN_IN_HOST_LOG;
    /* One host's trouble does not explain the loss of others. */
    bool is_cause = incident->hosts.count <= 1;
    struct advice advice = advice_for_own_port(story->result, finding);
    const char *lead = is_logged ? ". Likely cause:" : ". According to its own output,";
    story->cause_length = story->cause_length ? story->cause_length : story->title.length;
    strbuf_format(&story->title, "%s %s %s", is_cause ? lead : "; also,",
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
