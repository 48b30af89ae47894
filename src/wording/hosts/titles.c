/* The titles of what hosts show of their own ports, and the advice for it. */
#include "src/fabric/readings.h"
#include "src/wording/advice.h"
#include "src/wording/hosts/hosts.h"
#include "src/wording/signal/signal.h"

const char *device_argument(const char *device)
{
    bool is_known = device && (span_starts_with(span_of(device), "mlx") ||
                               span_starts_with(span_of(device), "ib") || is_digit(*device));
    return is_known && !device[strspn(device, "abcdefghijklmnopqrstuvwxyz0123456789_:.")]
               ? device
               : "DEVICE";
}

/* NVIDIA's tools refuse a device that udev has renamed, but take its PCI address. */
const char *tool_device_argument(struct arena *arena, const char *device)
{
    device = device_argument(device);
    if (!span_starts_with(span_of(device), "ib"))
        return device;
    return arena_format(arena, "\"$(basename \"$(readlink /sys/class/infiniband/%s/device)\")\"",
                        device);
}

#define ADVICE_FOR_DOWN_PORT                                                                       \
    "Check that the cable is in at both ends, and that the far port is on and enabled; then try "  \
    "another cable."

static const char *device_of(const struct result *result, const struct finding *finding)
{
    if (finding->port_count)
        return result_node(result, finding->ports[0])->device;
    const char *blank = strrchr(finding->absent->node, ' ');
    return blank ? blank + 1 : finding->absent->node;
}

static bool is_of_switch(const struct result *result, const struct finding *finding)
{
    return finding->port_count && node_is_switch(result_node(result, finding->witness));
}

/* mlxlink tells why a link is down or slow, from either end. */
static const char *ask_link(struct result *result, const struct finding *finding)
{
    const char *device = device_of(result, finding);
    if (is_of_switch(result, finding))
        return mlxlink_command(result, &result->arena, finding->witness);
    if (device && span_starts_with(span_of(device), "mlx4"))
        return "dmesg -T | grep mlx4";
    return arena_format(&result->arena, "mlxlink -d %s -m -c",
                        tool_device_argument(&result->arena, device));
}

/* $ is the device. Without a command, the link is asked. */
static const struct advice for_troubles[] = {
    [LOGGED_ADAPTER_FAULT] =
        {"The adapter or its slot is at fault, and not the cable. Drain the host and power it off "
         "and on. If it fails again, update its firmware, and then replace it.",
         "flint -d $ query"},
    [LOGGED_MODULE_ERROR] = {.step = "The module at the host's end was rejected or has failed: "
                                     "check that the adapter supports it, then try another."},
    [LOGGED_HEAT] =
        {.step = "Check the host's fans and airflow, and replace a module that stays too hot."},
    [LOGGED_SLOW_SLOT] =
        {"This matters if the PCIe link is slower than the port. Move the adapter to a faster "
         "slot; if the slot should be faster, seat the adapter and its riser again.",
         "lspci -vv -d 15b3: | grep -E 'Mellanox|LnkCap|LnkSta'"},
    [LOGGED_FALLS] = {.step = "A link that keeps going down stalls jobs each time: clean and "
                              "reseat both ends, then try another cable."},
    [LOGGED_MESSAGE] = {.step = "Look the message up with the vendor."}};

static struct advice advise_on_log(struct result *result, const struct finding *finding)
{
    const struct log_facts *facts = finding->facts.log;
    const struct message *message = host_entry_message(facts->telling);
    bool is_hot = facts->trouble == LOGGED_MODULE_ERROR &&
                  strcasestr(facts->telling->reading->value.text, "temperature");
    struct advice advice = for_troubles[is_hot ? LOGGED_HEAT : facts->trouble];
    if (facts->trouble == LOGGED_MESSAGE)
        return (struct advice){message->step ? message->step : advice.step, message->command};
    if ((facts->is_over || facts->trouble == LOGGED_FALLS) && finding->severity == SEVERITY_INFO)
        return (struct advice){0};
    if (facts->trouble == LOGGED_SLOW_SLOT && !facts->port_megabits)
        return (struct advice){advice.step, "ibstat"};
    if (!advice.step && !facts->is_shown_down)
        return (struct advice){"Check the cable at the host's end, and the port's state now.",
                               "ibstat"};
    const char *device = tool_device_argument(&result->arena, device_of(result, finding));
    return (struct advice){advice.step ? advice.step : ADVICE_FOR_DOWN_PORT,
                           advice.command ? fill_in(&result->arena, advice.command, 0, device)
                                          : ask_link(result, finding)};
}

static const char *advise_on_state(const struct port_end *end)
{
    if (end->physical == PHYSICAL_DISABLED)
        return "Disabled means that the port was switched off, or that its module was rejected; it "
               "was not just unplugged. Find out why before you enable it.";
    if (end->physical == PHYSICAL_TRAINING || end->physical == PHYSICAL_ERROR_RECOVERY)
        return ADVICE_FOR_TRAINING;
    return end->physical == PHYSICAL_SLEEP ? ADVICE_FOR_SLEEP
                                           : "The port hears nothing. " ADVICE_FOR_DOWN_PORT;
}

static struct advice advice_for_own_port(struct result *result, const struct finding *finding)
{
    if (finding->seen_by == SEEN_IN_HOST_LOG)
        return advise_on_log(result, finding);
    const char *link = ask_link(result, finding);
    if (finding->seen_by != SEEN_AT_ONE_END)
        return (struct advice){"Rising errors mean a poor signal: clean and reseat the cable, and "
                               "replace it if they go on rising.",
                               link};
    const struct end_facts *facts = finding->facts.end;
    if (facts->reason == END_DISPUTED)
        return (struct advice){
            "The link may be going down and coming back. Look at the port again.", "ibstat"};
    if (facts->reason == DOWN_MAY_BE_ETHERNET)
        return (struct advice){"Only InfiniBand ports are judged, so find out which this is.",
                               "ibstat"};
    if (facts->reason >= SLOWER_THAN_BEFORE)
        return (struct advice){"Unless the port is meant to be slower, check its cable's rating, "
                               "and reseat both ends.",
                               link};
    bool is_logged = facts->end.physical == PHYSICAL_DISABLED && !is_of_switch(result, finding);
    return (struct advice){advise_on_state(&facts->end), is_logged ? "dmesg -T | grep mlx" : link};
}

static bool has_peer_name(const struct finding *finding)
{
    return finding->seen_by == SEEN_AT_ONE_END && finding->facts.end->end.peer_name;
}

static const char *name_port(const struct story *story, const struct finding *finding)
{
    const char *port = phrase_own_port(story->result, story->arena, finding);
    if (!has_peer_name(finding))
        return port;
    return arena_format(story->arena, "%s to %s", port,
                        name_shortened(story->arena, finding->facts.end->end.peer_name));
}

static const char *phrase_fault(const struct story *story, const struct finding *finding)
{
    return phrase_joined(story->arena, name_port(story, finding), " ",
                         phrase_predicate(story->arena, finding));
}

/* "gpu017 mlx5_3 port 1", or "5 ports of gpu[017-021]". The story then counts them. */
static void name_ports(struct story *story)
{
    story->count = story->own.count;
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
    title_add_detail(story, ": for example, %s", phrase_fault(story, story->first));
    if (story->incident->severity > SEVERITY_INFO)
        story->incident->next_step =
            "Look first for what these hosts share, such as a switch, a rack or a recent change.";
    add_step(story, advice_for_own_port(story->result, story->first));
}

void tell_own_ports(struct story *story)
{
    if (story->incident->extent.members) {
        tell_alike_hosts(story);
        return;
    }
    title_add(story, "%s", phrase_fault(story, story->first));
    if (story->own.count > 1)
        title_add_detail(story, "; %s", phrase_fault(story, story->own.items[1]));
    if (story->own.count > 2)
        title_add(story, "; and %u more", story->own.count - 2);
    POINTER_EACH (const struct finding, finding, story->own) {
        if (finding->severity == story->incident->severity)
            add_step(story, advice_for_own_port(story->result, finding));
    }
}

void tell_unconfigured(struct story *story)
{
    const struct fabric *fabric = result_fabric(story->result, AFTER);
    const struct placed_reading *master = reading_master(fabric, NULL);
    const struct finding *first = story->first;
    name_ports(story);
    title_add(story, " {has|have} a link, but no subnet manager has configured {it|them}");
    const char *step = "Start a subnet manager (opensm, UFM or a switch's own) on the subnet of "
                       "{this port|these ports}, or find why it stopped.";
    if (master)
        step = "A master subnet manager answers at $, so start no other. Look in its log for {this "
               "port|these ports}, and check that both are in one subnet.";
    else if (lid_is_valid(first->facts.end->end.manager_lid) || has_peer_name(first))
        step = "Check that the subnet manager is running, and look in its log for {this port|these "
               "ports}.";
    const char *guid =
        master ? guid_digits(story->arena, fabric_port(fabric, master->port)->guid) : "";
    set_next_step(story, "The cable{s} {is|are} up, so leave {it|them} alone. %s",
                  fill_in(story->arena, step, story->count, guid));
    const struct node *node = result_node(story->result, first->ports[0]);
    story->incident->command = "sminfo";
    if (!node_is_switch(node) && strcmp(device_argument(node->device), "DEVICE") != 0)
        story->incident->command =
            arena_format(story->arena, "sminfo -C %s -P %u", node->device,
                         MAX(result_port_number(story->result, first->ports[0]), 1));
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
