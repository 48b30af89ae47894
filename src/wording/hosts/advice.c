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
    return span_starts_with(span_of(device), "ib")
               ? arena_format(arena,
                              "\"$(basename \"$(readlink /sys/class/infiniband/%s/device)\")\"",
                              device)
               : device;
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

/* mlxlink tells why a link is down or slow, from either end. */
static const char *ask_link(struct result *result, const struct finding *finding)
{
    const struct node *node = finding->port_count ? result_node(result, finding->witness) : NULL;
    const char *device = device_of(result, finding);
    if (!node_is_switch(node))
        return device && span_starts_with(span_of(device), "mlx4")
                   ? "dmesg -T | grep mlx4"
                   : arena_format(&result->arena, "mlxlink -d %s -m -c",
                                  tool_device_argument(&result->arena, device));
    return mlxlink_command(result, &result->arena, finding->witness);
}

static struct advice advise_on_log(struct result *result, const struct finding *finding)
{
    const struct log_facts *facts = finding->facts.log;
    const struct message *message = host_entry_message(facts->telling);
    if (facts->trouble == LOGGED_MESSAGE)
        return (struct advice){message->step ? message->step
                                             : "Look the message up with the vendor.",
                               message->command};
    if ((facts->is_over || facts->trouble == LOGGED_FALLS) && finding->severity == SEVERITY_INFO)
        return (struct advice){0};
    const char *link = ask_link(result, finding);
    switch (facts->trouble) {
    case LOGGED_ADAPTER_FAULT:
        return (struct advice){
            "The adapter or its slot is at fault, and not the cable. Drain the host and power it "
            "off and on. If it fails again, update its firmware, and then replace it.",
            arena_format(&result->arena, "flint -d %s query",
                         tool_device_argument(&result->arena, device_of(result, finding)))};
    case LOGGED_MODULE_ERROR:
        if (!strcasestr(facts->telling->reading->value.text, "temperature"))
            return (struct advice){"The module at the host's end was rejected or has failed: check "
                                   "that the adapter supports it, then try another.",
                                   link};
        /* fall through */
    case LOGGED_HEAT:
        return (struct advice){
            "Check the host's fans and airflow, and replace a module that stays too hot.", link};
    case LOGGED_SLOW_SLOT:
        return (struct advice){
            "This matters if the PCIe link is slower than the port. Move the adapter to a faster "
            "slot; if the slot should be faster, seat the adapter and its riser again.",
            facts->port_megabits ? "lspci -vv -d 15b3: | grep -E 'Mellanox|LnkCap|LnkSta'"
                                 : "ibstat"};
    case LOGGED_FALLS:
        return (struct advice){"A link that keeps going down stalls jobs each time: clean and "
                               "reseat both ends, then try another cable.",
                               link};
    default:
        if (facts->is_shown_down)
            return (struct advice){ADVICE_FOR_DOWN_PORT, link};
        return (struct advice){"Check the cable at the host's end, and the port's state now.",
                               "ibstat"};
    }
}

static const char *advise_on_state(const struct port_end *end)
{
    switch (end->physical) {
    case PHYSICAL_DISABLED:
        return "Disabled means that the port was switched off, or that its module was rejected; it "
               "was not just unplugged. Find out why before you enable it.";
    case PHYSICAL_SLEEP:
        return ADVICE_FOR_SLEEP;
    case PHYSICAL_TRAINING:
    case PHYSICAL_ERROR_RECOVERY:
        return ADVICE_FOR_TRAINING;
    default:
        return "The port hears nothing. " ADVICE_FOR_DOWN_PORT;
    }
}

struct advice advice_for_own_port(struct result *result, const struct finding *finding)
{
    if (finding->seen_by == SEEN_IN_HOST_LOG)
        return advise_on_log(result, finding);
    if (finding->seen_by != SEEN_AT_ONE_END)
        return (struct advice){"Rising errors mean a poor signal: clean and reseat the cable, and "
                               "replace it if they go on rising.",
                               ask_link(result, finding)};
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
                               ask_link(result, finding)};
    bool is_of_switch =
        finding->port_count && node_is_switch(result_node(result, finding->witness));
    return (struct advice){advise_on_state(&facts->end),
                           facts->end.physical == PHYSICAL_DISABLED && !is_of_switch
                               ? "dmesg -T | grep mlx"
                               : ask_link(result, finding)};
}
