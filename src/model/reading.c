#include "src/model/reading.h"

#include "src/base/infiniband.h"
#include "src/model/choice_names.h"

/* The largest value is the extended counter's, where the short one is full. */
#define COUNTER(name, width, others)                                                               \
    {                                                                                              \
        name, NULL, SCOPE_PORT, VALUE_COUNT, MERGE_LARGEST, .bits = (width), .aliases = (others)   \
    }

/* Its own row, and that of what it gained between ibdiagnet's two samples. */
#define SAMPLED_COUNTER(kind, name, width, others)                                                 \
    [kind] = COUNTER(name, width, others),                                                         \
    [READING_FIRST_DELTA + (kind)] = COUNTER(name "-delta", 0, NULL)

/* Packs store the names of choices. They stand in the order of reading.h. */
static const char *const manager_states[] = {"inactive", "discovering", "standby", "master", NULL};
static const char *const link_layers[] = {"unknown", "InfiniBand", "Ethernet", NULL};
static const char *const tool_levels[] = {"warning", "error", "power-supply", "fan", "heat",
                                          "pcie",    NULL};
static const char *const commands[] = {"ibnetdiscover", "iblinkinfo", "ibdiagnet", "ibqueryerrors",
                                       "ibportstate",   "sminfo",     "ibstat",    "mlxlink",
                                       "mlxconfig",     "dmesg",      NULL};
_Static_assert(COUNT_OF(commands) == COMMAND_COUNT + 1, "each command has its name");

/* As ibdiagnet's --skip names them, and the words in the names of each one's warnings. */
static const char *const checks[] = {"dup_guids",         "dup_node_desc", "lids", "sm",
                                     "nodes_info",        "links",         "pkey", "pm",
                                     "speed_width_check", "temp_sensing",  NULL};
static const char *const words_of_checks[] = {
    "GUID", "DESC DESCRIPTION", "LID", "SM", "FW", "LOGICAL", "PKEY", "PM", "SPEED WIDTH", "TEMP"};
_Static_assert(COUNT_OF(checks) == COUNT_OF(words_of_checks) + 1, "each check has its words");

static const struct reading_info kinds[READING_KIND_COUNT] = {
    SAMPLED_COUNTER(COUNTER_SYMBOL_ERRORS, "SymbolErrorCounter", 16,
                    "symbol_error_counter SymbolErrors symbol_error"),
    SAMPLED_COUNTER(COUNTER_ERROR_RECOVERIES, "LinkErrorRecoveryCounter", 8,
                    "link_error_recovery_counter link_error_recovery LinkRecovers"),
    SAMPLED_COUNTER(COUNTER_RECEIVE_ERRORS, "PortRcvErrors", 16,
                    "port_rcv_errors port_errors_received RcvErrors"),
    SAMPLED_COUNTER(COUNTER_INTEGRITY_ERRORS, "LocalLinkIntegrityErrors", 4,
                    "local_link_integrity_errors LinkIntegrityErrors"),
    SAMPLED_COUNTER(COUNTER_LINK_DOWNED, "LinkDownedCounter", 8,
                    "link_down_counter link_downed_counter LinkDowned link_downed"),
    SAMPLED_COUNTER(COUNTER_DISCARDS, "PortXmitDiscards", 16,
                    "port_xmit_discard port_xmit_discards port_discards_transmitted XmtDiscards"),
    SAMPLED_COUNTER(COUNTER_OVERRUNS, "ExcessiveBufferOverrunErrors", 4,
                    "excessive_buffer_errors excessive_buffer_overrun_errors ExcBufOverrunErrors"),
    [COUNTER_TRANSMIT_WAIT] = COUNTER("PortXmitWait", 32, "port_xmit_wait port_transmit_wait"),
    [READING_COUNTED] = {"counters-read", NULL, SCOPE_PORT, VALUE_COUNTERS, .merge = MERGE_UNION},
    [READING_ALL_COUNTED] = {"nodes-checked", NULL, SCOPE_FABRIC, .type = VALUE_COUNT},
    [READING_ZERO_UNLISTED] = {"zero-unless-listed", NULL, SCOPE_FABRIC, .type = VALUE_COUNTERS},
    [READING_QUERY_FAILED] = {"query-failed", NULL, SCOPE_NODE, .type = VALUE_NONE},
    [READING_PHY] = {"phy", NULL, SCOPE_PORT, VALUE_PHY, .merge = MERGE_KEEP_ALL},
    [READING_CABLE_SERIAL] = {"cable-serial", "cable S/N", SCOPE_PORT, VALUE_TEXT,
                              .privacy = PRIVACY_NAME},
    [READING_CABLE_PART] = {"cable-part", "cable P/N", SCOPE_PORT, VALUE_TEXT,
                            .privacy = PRIVACY_NAME},
    [READING_OWN_STATE] = {"own-state", "host sees", SCOPE_PORT, VALUE_CHOICE, MERGE_LAST,
                           .choices = names_of_physical_states},
    [READING_OWN_LOGICAL] = {"own-logical-state", NULL, SCOPE_PORT, VALUE_CHOICE, MERGE_LAST,
                             .choices = names_of_logical_states},
    [READING_OWN_WIDTH] = {"own-width", NULL, SCOPE_PORT, VALUE_COUNT, .merge = MERGE_LAST},
    [READING_OWN_SPEED] = {"own-speed", NULL, SCOPE_PORT, VALUE_CHOICE, MERGE_LAST,
                           .choices = names_of_speeds},
    [READING_OWN_MEGABITS] = {"own-megabits", NULL, SCOPE_PORT, VALUE_COUNT, .merge = MERGE_LAST},
    [READING_EFFECTIVE_MEGABITS] = {"effective-megabits", "effective", SCOPE_PORT, VALUE_COUNT,
                                    MERGE_LAST, .unit = "Mb/s"},
    [READING_COULD_BE_WIDTH] = {"could-be-width", NULL, SCOPE_PORT, VALUE_COUNT,
                                .merge = MERGE_LAST},
    [READING_COULD_BE_SPEED] = {"could-be-speed", NULL, SCOPE_PORT, VALUE_CHOICE, MERGE_LAST,
                                .choices = names_of_speeds},
    [READING_OWN_LID] = {"own-lid", NULL, SCOPE_PORT, VALUE_COUNT, .merge = MERGE_LAST},
    [READING_MANAGER_LID] = {"manager-lid", "SM LID", SCOPE_PORT, VALUE_COUNT, .merge = MERGE_LAST},
    [READING_LINK_LAYER] = {"link-layer", NULL, SCOPE_PORT, VALUE_CHOICE, MERGE_LAST,
                            .choices = link_layers},
    [READING_PORT_EXISTS] = {"port-exists", NULL, SCOPE_PORT, .type = VALUE_NONE},
    [READING_ZERO_GUID] = {"zero-guid", NULL, SCOPE_PORT, .type = VALUE_NONE},
    [READING_PEER_NAME] = {"peer-name", NULL, SCOPE_PORT, VALUE_TEXT, .privacy = PRIVACY_NAME},
    [READING_ACK_TIMEOUTS] = {"ack-timeouts", "timeouts", SCOPE_PORT, VALUE_COUNT, MERGE_LARGEST,
                              .unit = "somewhere on its paths"},
    [READING_DEVICE_ID] = {"device-id", NULL, SCOPE_NODE, .type = VALUE_COUNT},
    [READING_PLANES_UP] = {"planes-up", NULL, SCOPE_PORT, VALUE_COUNT, .merge = MERGE_LAST},
    [READING_PCI_ADDRESS] = {"pci-address", "PCI", SCOPE_NODE, VALUE_TEXT,
                             .privacy = PRIVACY_LABEL},
    [READING_FAILED_COMMAND] = {"failed-command", NULL, SCOPE_FABRIC, VALUE_CHOICE, MERGE_KEEP_ALL,
                                .choices = commands},
    [READING_HOST_MESSAGE] = {"host-message", NULL, SCOPE_HOST_LOG, VALUE_MESSAGE,
                              .privacy = PRIVACY_FREE_TEXT},
    [READING_PCIE_LIMIT] = {"pcie-limit", NULL, SCOPE_HOST_LOG, .type = VALUE_COUNT},
    [READING_TIMEOUT_TO_LID] = {"timeout-to-lid", NULL, SCOPE_HOST_LOG, .type = VALUE_COUNT},
    [READING_TIMEOUT_TO_HOST] = {"timeout-to-host", NULL, SCOPE_HOST_LOG, VALUE_TEXT,
                                 .privacy = PRIVACY_NAME},
    [READING_HOST_ADDRESS] = {"host-address", NULL, SCOPE_HOST_LOG, VALUE_TEXT,
                              .privacy = PRIVACY_NAME},
    [READING_UNANSWERED] = {"unanswered", NULL, SCOPE_HOST_LOG, .type = VALUE_NONE},
    [READING_MANAGER] = {"manager", "SM", SCOPE_ADDRESS, VALUE_CHOICE, .unit = "subnet manager",
                         .choices = manager_states},
    [READING_ALL_MANAGERS] = {"all-managers", NULL, SCOPE_FABRIC, .type = VALUE_NONE},
    [READING_NO_MANAGER] = {"no-manager", NULL, SCOPE_FABRIC, .type = VALUE_NONE},
    [READING_TOOL_WARNING] = {"tool-warning", NULL, SCOPE_PORT, VALUE_MESSAGE, MERGE_KEEP_ALL,
                              PRIVACY_TOOL_MESSAGE, .choices = tool_levels},
    [READING_TOOL_RAN] = {"tool-ran", NULL, SCOPE_FABRIC, .type = VALUE_NONE},
    [READING_SKIPPED_CHECK] = {"skipped-check", NULL, SCOPE_FABRIC, VALUE_CHOICE, MERGE_KEEP_ALL,
                               .choices = checks},
    [READING_BOARD] = {"psid", "PSID", SCOPE_NODE, VALUE_TEXT, .privacy = PRIVACY_NAME},
    [READING_FIRMWARE] = {"firmware", "firmware", SCOPE_NODE, VALUE_TEXT,
                          .privacy = PRIVACY_VERSION},
    [READING_UPTIME] = {"uptime", "uptime", SCOPE_SYSTEM, .type = VALUE_SECONDS},
    [READING_LISTED] = {"listed-name", NULL, SCOPE_NODE, VALUE_TEXT, .privacy = PRIVACY_NAME},
    [READING_REMARK] = {"remark", "says", SCOPE_SYSTEM, VALUE_TEXT, MERGE_KEEP_ALL,
                        .privacy = PRIVACY_FREE_TEXT},
    [READING_KNOWN_FAULT] = {"known-fault", NULL, SCOPE_NODE, VALUE_TEXT, MERGE_KEEP_ALL,
                             .privacy = PRIVACY_FAULT_MARK},
    [READING_TABLE] = {"table", NULL, SCOPE_TABLES, .type = VALUE_TABLE},
    [READING_PLANNED_TABLE] = {"planned-table", NULL, SCOPE_TABLES, .type = VALUE_TABLE},
    [READING_TABLE_FAILED] = {"table-failed", NULL, SCOPE_TABLES, .type = VALUE_NONE},
    [READING_ROUTED_LID] = {"routed-lid", NULL, SCOPE_TABLES, .type = VALUE_NONE},
};

const struct reading_info *reading_info(enum reading_kind kind)
{
    return &kinds[kind];
}

enum reading_kind reading_kind_from_name(struct span name)
{
    enum reading_kind kind = 0;
    while (kind < READING_KIND_COUNT && !span_equals(name, kinds[kind].name))
        kind++;
    return kind;
}

bool reading_has_text(enum reading_kind kind)
{
    return kinds[kind].type == VALUE_TEXT || kinds[kind].type == VALUE_MESSAGE;
}

const char *reading_choice_name(enum reading_kind kind, uint64_t number)
{
    const char *const *choice = kinds[kind].choices;
    if (kind == READING_HOST_MESSAGE)
        return message_at(number) ? message_at(number)->name : NULL;
    for (; *choice && number; number--)
        choice++;
    return *choice;
}

bool reading_choice_from_name(enum reading_kind kind, struct span name, uint64_t *number)
{
    for (*number = 0; reading_choice_name(kind, *number); ++*number) {
        if (span_equals(name, reading_choice_name(kind, *number)))
            return true;
    }
    return false;
}

/* Blanks part the words of `list`. */
static bool has_word(const char *list, struct span word)
{
    for (struct span rest = span_of(list); !span_is_empty(rest);) {
        if (spans_equal(span_take_word(&rest), word))
            return true;
    }
    return false;
}

static struct span without_extended_ending(struct span name)
{
    name.end -= span_ends_with(name, "Ext") ? strlen("Ext") : 0;
    name.end -= span_ends_with(name, "_extended") ? strlen("_extended") : 0;
    return name;
}

enum reading_kind counter_from_name(struct span name)
{
    name = without_extended_ending(span_trim(name));
    enum reading_kind counter = 0;
    while (counter < COUNTER_COUNT && !span_equals_nocase(name, kinds[counter].name) &&
           !has_word(kinds[counter].aliases, name))
        counter++;
    return counter;
}

uint8_t counter_bits_from_name(struct span name)
{
    name = span_trim(name);
    return without_extended_ending(name).end == name.end ? 0 : EXTENDED_COUNTER_BITS;
}

bool counter_is_at_ceiling(enum reading_kind counter, struct reading_value value)
{
    unsigned bits = MIN(MAX(value.bits, kinds[counter].bits), (unsigned)EXTENDED_COUNTER_BITS);
    return value.number == UINT64_MAX >> (EXTENDED_COUNTER_BITS - bits);
}

bool check_gives_warning(uint64_t check, struct span warning)
{
    while (check < COUNT_OF(words_of_checks) && !span_is_empty(warning)) {
        if (has_word(words_of_checks[check], span_take_field(&warning, '_')))
            return true;
    }
    return false;
}
