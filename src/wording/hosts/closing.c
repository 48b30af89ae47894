/* The one command that would help most where there is no scan. */
#include "src/fabric/readings.h"
#include "src/wording/hosts/hosts.h"

struct situation {
    unsigned failed; /* a bit for each failed_command */
    const struct node *active, *ethernet, *infiniband;
    uint8_t active_number;
    bool has_counters;
};

static struct situation survey(const struct fabric *fabric)
{
    struct situation found = {.has_counters = fabric->has_counters};
    ARRAY_EACH (const struct placed_reading, reading, fabric->readings) {
        if (reading->kind == READING_FAILED_COMMAND)
            found.failed |= 1U << reading->value.number;
        found.failed |= reading->kind == READING_NO_MANAGER ? 1U << COMMAND_SMINFO : 0;
    }
    ARRAY_EACH (const struct port, port, fabric->ports) {
        const struct node *node = fabric_node(fabric, port->node);
        if (node->kind)
            *(node->is_ethernet ? &found.ethernet : &found.infiniband) = node;
        if (port->logical == LOGICAL_ACTIVE && !node_is_switch(node) && node->device) {
            found.active = node;
            found.active_number = MAX(port->number, 1);
        }
    }
    return found;
}

static bool is_usable(const struct situation *situation, const char *command)
{
    for (enum failed_command failed = 0; command && failed < COMMAND_COUNT; failed++) {
        if (situation->failed >> failed & 1 &&
            strstr(command, reading_choice_name(READING_FAILED_COMMAND, failed)))
            return false;
    }
    return command;
}

static const char *where_to_run(const struct incident *incident)
{
    const struct result *result = incident->result;
    const struct finding *worst = incident->findings.items[0];
    if (incident->cause == CAUSE_VIRTUAL_FUNCTIONS)
        return "the host that owns the adapter";
    if (!worst->seen_by ||
        (worst->port_count && node_is_switch(result_node(result, worst->ports[0]))))
        return "a host in the fabric";
    struct span host = worst->port_count ? node_host(result_node(result, worst->ports[0]))
                                         : result_absent_host(result, worst->absent);
    return span_is_empty(host) ? "that host" : host.start;
}

/* An idle port is worth a command only where no port works. */
static struct advice follow_incidents(struct assessment *assessment,
                                      const struct situation *situation)
{
    struct advice advice = {0};
    POINTER_EACH (struct incident, incident, assessment->incidents) {
        bool matters = incident->severity > SEVERITY_INFO ||
                       (incident->cause != CAUSE_IDLE_PORTS || !situation->active);
        incident->command = is_usable(situation, incident->command) ? incident->command : NULL;
        incident->further_commands.count *= !(situation->failed >> COMMAND_MLXLINK & 1);
        if (advice.command || !incident->command || !matters)
            continue;
        advice.step =
            arena_format(&assessment->arena, "Run this as root on %s, and send what it prints.",
                         where_to_run(incident));
        advice.command = incident->command;
    }
    return advice;
}

static struct advice choose(struct assessment *assessment, const struct situation *situation)
{
    struct arena *arena = &assessment->arena;
    const char *through =
        situation->active
            ? arena_format(arena, " -C %s -P %u", device_argument(situation->active->device),
                           situation->active_number)
            : NULL;
    bool is_ethernet = situation->ethernet && !situation->infiniband;
    const struct advice choices[] = {
        {"InfiniBand's tools do not work on Ethernet (RoCE) ports. If a port should be InfiniBand, "
         "check its link type.",
         is_ethernet ? arena_format(arena, "mlxconfig -d %s query | grep LINK_TYPE",
                                    tool_device_argument(arena, situation->ethernet->device))
                     : NULL},
        follow_incidents(assessment, situation),
        {"A scan shows where these ports lead, and a second reading of the counters shows whether "
         "they rise. Run this as root on a host in the fabric, now and in an hour.",
         situation->has_counters && !is_ethernet
             ? "{ ibnetdiscover; iblinkinfo; ibqueryerrors; } > \"fabric-$(date +%H%M).txt\" 2>&1"
             : NULL},
        {"To judge the fabric, run this as root on a host in it, and send both files.",
         is_ethernet ? NULL : ASK_FOR_WHOLE_SCAN},
        {"Scan as root, and name a port that is Active: the tools take the first one that they "
         "find.",
         through ? arena_format(arena, "iblinkinfo%s > iblinkinfo.txt 2>&1", through) : NULL},
        {"A scan needs root, and a port that is InfiniBand and up. This shows the host's ports.",
         situation->infiniband || is_ethernet ? NULL : "ibstat"},
        {"This gathers all that the host knows of its ports, with commands that only read.",
         "ibtriage-collect --host"},
    };
    size_t best = 0;
    while (best + 1 < COUNT_OF(choices) && !is_usable(situation, choices[best].command))
        best++;
    return choices[best];
}

void word_closing(struct assessment *assessment)
{
    const struct result *result = assessment->main;
    if (result_has_scan(result, AFTER))
        return;
    struct situation situation = survey(result_fabric(result, AFTER));
    struct advice advice = choose(assessment, &situation);
    assessment->closing_step = advice.step;
    assessment->closing_command = advice.command;
}
