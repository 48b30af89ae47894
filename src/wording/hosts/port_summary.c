/* What hosts' own views show, whether or not anything is wrong, and what to ask for next. */
#include "src/fabric/readings.h"
#include "src/wording/hosts/hosts.h"

enum { GROUPS_SHOWN = 8, NAMES_WIDTH = 56 };

/* Ports in one state. */
struct group {
    const char *state;
    uint32_t first, count;
    text_array hosts, devices;
    bool is_ethernet;
};

typedef ARRAY(struct group) group_array;

static bool is_listed(const struct fabric *fabric, uint32_t port)
{
    const struct node *node = fabric_owner(fabric, port);
    return node->is_pasted && (fabric_port(fabric, port)->presence ||
                               (node->kind == KIND_ADAPTER && node->device &&
                                !reading_of_port(fabric, port, READING_TOOL_WARNING)));
}

static group_array group_ports(const struct fabric *fabric, struct arena *arena)
{
    group_array groups = {0};
    SCOPED(index_map) by_state = {0};
    for (uint32_t port = fabric_first_pasted_port(fabric); port < fabric->ports.count; port++) {
        const struct node *node = fabric_owner(fabric, port);
        if (!is_listed(fabric, port))
            continue;
        struct port_end end = port_end_of(fabric, port);
        const char *state =
            node->is_ethernet ? "Ethernet, which is not judged" : phrase_end_state(arena, &end);
        uint32_t index = index_map_claim(&by_state, hash_text(state), groups.count);
        if (index >= groups.count)
            *ARRAY_PUSH(groups) = (struct group){state, port, .is_ethernet = node->is_ethernet};
        struct group *group = &groups.items[index];
        group->count++;
        if (node->host)
            *ARRAY_PUSH(group->hosts) = node->host;
        *ARRAY_PUSH(group->devices) =
            node->host && node->device ? node->device : node_short_name(arena, node);
    }
    return groups;
}

static int compare_groups(const void *left, const void *right)
{
    const struct group *a = left;
    const struct group *b = right;
    if (a->is_ethernet != b->is_ethernet)
        return a->is_ethernet - b->is_ethernet;
    return a->count != b->count ? COMPARE(b->count, a->count) : strcmp(a->state, b->state);
}

static const char *phrase_group(const struct result *result, struct arena *arena,
                                struct group *group)
{
    const char *hosts = phrase_ranges(arena, &group->hosts, NAMES_WIDTH);
    const char *devices = phrase_ranges(arena, &group->devices, NAMES_WIDTH);
    if (group->count > 1)
        return arena_format(arena, "%s (%u ports): %s", phrase_joined(arena, hosts, " ", devices),
                            group->count, group->state);
    struct port_end end = port_end_of(result_fabric(result, AFTER), group->first);
    struct strbuf text = {0};
    strbuf_format(&text, "%s: %s",
                  phrase_port(result, arena, (struct port_ref){AFTER, group->first}), group->state);
    if (port_end_is_up(&end) && lid_is_valid(end.lid))
        strbuf_format(&text, ", LID %u", end.lid);
    if (port_end_is_up(&end) && lid_is_valid(end.manager_lid))
        strbuf_format(&text, ", subnet manager at LID %u", end.manager_lid);
    return strbuf_finish(&text, arena);
}

static void add_row(struct assessment *assessment, const char *label, const char *text)
{
    *ARRAY_PUSH(assessment->ports) = (struct fact){label, text};
}

static void list_ports(struct assessment *assessment, const struct result *result)
{
    struct arena *arena = &assessment->arena;
    AUTO_FREE group_array groups = group_ports(result_fabric(result, AFTER), arena);
    const char *label = result_has_scan(result, AFTER) ? "unscanned" : "ports";
    uint32_t left_out = 0;
    ARRAY_SORT(groups, compare_groups);
    for (uint32_t i = 0; i < groups.count; i++) {
        struct group *group = &groups.items[i];
        if (i < GROUPS_SHOWN || group->is_ethernet)
            add_row(assessment, i ? "" : label, phrase_group(result, arena, group));
        else
            left_out += group->count;
        free(group->hosts.items);
        free(group->devices.items);
    }
    if (left_out)
        add_row(assessment, "", inflect(arena, left_out, "and # more port{s}"));
}

static void list_log(struct assessment *assessment)
{
    const struct host_log *log = &assessment->case_file->host_log;
    struct arena *arena = &assessment->arena;
    const struct host_entry *load = NULL;
    uint32_t loaded = 0;
    uint32_t ethernet = 0;
    for (uint32_t i = 0; i < log->entries.count; i++) {
        const struct host_entry *entry = &log->entries.items[i];
        ethernet += entry->link_layer == LINK_LAYER_ETHERNET &&
                    (!i || !host_entries_share_device(entry - 1, entry));
        if (!host_entry_says(entry, HOST_DRIVER_LOADED))
            continue;
        loaded += !load || !host_entries_share_device(load, entry);
        load = entry;
    }
    if (load)
        add_row(assessment, "kernel",
                inflect(arena, loaded,
                        "the driver began to load for # adapter{s}%s. Plug events and power "
                        "warnings are normal during a boot",
                        phrase_prefixed(arena, " ", phrase_entry_time(arena, load))));
    if (ethernet)
        add_row(assessment, "Ethernet",
                inflect(arena, ethernet,
                        "the logs mention # Ethernet port{s}, which {is|are} not judged"));
}

/* COMMAND_COUNT for a reading that shows none. */
static uint64_t failed_command_of(const struct placed_reading *reading)
{
    if (reading->kind == READING_NO_MANAGER)
        return COMMAND_SMINFO;
    return reading->kind == READING_FAILED_COMMAND ? reading->value.number : COMMAND_COUNT;
}

static void list_tools(struct assessment *assessment, const struct result *result)
{
    const struct fabric *fabric = result_fabric(result, AFTER);
    struct arena *arena = &assessment->arena;
    const struct placed_reading *checked = reading_of_guid(fabric, 0, READING_ALL_COUNTED);
    unsigned told = 0;
    uint32_t counted_ports = 0;
    bool are_zero = true;
    for (uint32_t port = 0; fabric->has_counters && port < fabric->ports.count; port++) {
        struct counter_value value;
        bool is_counted = false;
        for (enum reading_kind counter = 0; counter < COUNTER_TRANSMIT_WAIT; counter++) {
            is_counted |= reading_counter(fabric, port, counter, &value);
            are_zero &= !value.count;
        }
        counted_ports += is_counted;
    }
    const char *text = inflect(arena, counted_ports, "were read at # port{s}%s",
                               are_zero ? ", and all error counters are zero" : "");
    if (checked)
        text = inflect(arena, checked->value.number, "ibqueryerrors checked # node{s}");
    if (checked || counted_ports)
        add_row(assessment, "counters", text);
    ARRAY_EACH (const struct placed_reading, reading, fabric->readings) {
        uint64_t command = failed_command_of(reading);
        if (command == COMMAND_COUNT || told >> command & 1)
            continue;
        add_row(assessment, told ? "" : "failed",
                arena_format(arena, "%s (%s)", reading_choice_name(READING_FAILED_COMMAND, command),
                             capture_place(result_capture(result, AFTER), arena, reading->origin)));
        told |= 1U << command;
    }
}

const char *phrase_no_scan(const struct result *result, struct arena *arena, uint32_t side)
{
    const struct fabric *fabric = result_fabric(result, side);
    const char *name = result_capture(result, side)->name;
    uint32_t active = 0;
    uint32_t ethernet = 0;
    uint32_t all = 0;
    for (uint32_t port = 0; port < fabric->ports.count; port++) {
        all += is_listed(fabric, port);
        active += fabric_port(fabric, port)->logical == LOGICAL_ACTIVE;
        ethernet += fabric_owner(fabric, port)->is_ethernet;
    }
    if (ethernet && ethernet == all)
        return inflect(arena, all,
                       "%s shows no InfiniBand port: {its only port is|all its ports are} Ethernet",
                       name);
    if (!active || active + ethernet < all || result->is_diff)
        return arena_format(arena, "%s has no scan, so it does not show the fabric", name);
    const char *which = active == 2 ? "Both" : inflect(arena, active, "{The only|All #}");
    return inflect(
        arena, active,
        "%s %sport{s} {is|are} Active, but without a scan the state of the fabric is unknown",
        which, ethernet ? "InfiniBand " : "");
}

struct situation {
    unsigned failed; /* a bit for each failed_command */
    const struct node *active, *ethernet, *infiniband;
    uint8_t active_number;
};

static struct situation survey(const struct fabric *fabric)
{
    struct situation found = {0};
    ARRAY_EACH (const struct placed_reading, reading, fabric->readings)
        found.failed |= 1U << failed_command_of(reading);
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

static const char *where_to_run(const struct incident *incident, struct arena *arena)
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
    return span_is_empty(host) ? "that host" : arena_text(arena, host.start, span_length(host));
}

/* An idle port is worth a command only where no port works. */
static struct advice follow_incidents(struct assessment *assessment,
                                      const struct situation *situation)
{
    struct advice advice = {0};
    POINTER_EACH (struct incident, incident, assessment->incidents) {
        bool matters = incident->severity > SEVERITY_INFO || incident->cause != CAUSE_IDLE_PORTS ||
                       !situation->active;
        incident->command = is_usable(situation, incident->command) ? incident->command : NULL;
        if (situation->failed >> COMMAND_MLXLINK & 1)
            incident->further_commands.count = 0;
        if (advice.command || !incident->command || !matters)
            continue;
        advice.step =
            arena_format(&assessment->arena, "Run this as root on %s, and send what it prints.",
                         where_to_run(incident, &assessment->arena));
        advice.command = incident->command;
    }
    return advice;
}

/* The one command that would help most where there is no scan. */
static void choose_closing(struct assessment *assessment, const struct fabric *fabric)
{
    struct arena *arena = &assessment->arena;
    const struct situation found = survey(fabric);
    bool is_ethernet = found.ethernet && !found.infiniband;
    const struct advice choices[] = {
        {"InfiniBand's tools do not work on Ethernet (RoCE) ports. If a port should be InfiniBand, "
         "check its link type.",
         is_ethernet ? arena_format(arena, "mlxconfig -d %s query | grep LINK_TYPE",
                                    tool_device_argument(arena, found.ethernet->device))
                     : NULL},
        follow_incidents(assessment, &found),
        {"A scan shows where these ports lead, and a second reading of the counters shows whether "
         "they rise. Run this as root on a host in the fabric, now and in an hour.",
         fabric->has_counters && !is_ethernet
             ? "{ ibnetdiscover; iblinkinfo; ibqueryerrors; } > \"fabric-$(date +%H%M).txt\" 2>&1"
             : NULL},
        {"To judge the fabric, run this as root on a host in it, and send both files.",
         is_ethernet ? NULL : ASK_FOR_WHOLE_SCAN},
        {"Scan as root, and name a port that is Active: the tools take the first one that they "
         "find.",
         found.active ? arena_format(arena, "iblinkinfo -C %s -P %u > iblinkinfo.txt 2>&1",
                                     device_argument(found.active->device), found.active_number)
                      : NULL},
        {"A scan needs root, and a port that is InfiniBand and up. This shows the host's ports.",
         found.infiniband || is_ethernet ? NULL : "ibstat"},
        {"This gathers all that the host knows of its ports, with commands that only read.",
         "ibtriage-collect --host"},
    };
    size_t best = 0;
    while (best + 1 < COUNT_OF(choices) && !is_usable(&found, choices[best].command))
        best++;
    assessment->closing_step = choices[best].step;
    assessment->closing_command = choices[best].command;
}

void word_ports(struct assessment *assessment)
{
    ARRAY_EACH (const struct result, result, assessment->results) {
        list_ports(assessment, result);
        if (result_has_scan(result, AFTER))
            continue;
        list_log(assessment);
        list_tools(assessment, result);
        if (result == assessment->main)
            choose_closing(assessment, result_fabric(result, AFTER));
    }
}
