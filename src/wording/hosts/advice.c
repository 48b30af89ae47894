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

struct advice advice_for_own_port(struct result *result, const struct finding *finding)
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
