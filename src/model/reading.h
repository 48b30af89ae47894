/* A fact about a port or its lanes, a node or the fabric that is no part of the topology. */
#ifndef IBTRIAGE_MODEL_READING_H
#define IBTRIAGE_MODEL_READING_H

#include "src/base/span.h"
#include "src/model/messages.h"

/* Each has a row in reading.c. Only their names are stored, so the order is free, but for the
 * counters, which go first. */
enum reading_kind {
    COUNTER_SYMBOL_ERRORS,
    COUNTER_ERROR_RECOVERIES,
    COUNTER_RECEIVE_ERRORS,
    COUNTER_INTEGRITY_ERRORS,
    COUNTER_LINK_DOWNED,
    COUNTER_DISCARDS,
    COUNTER_OVERRUNS,
    COUNTER_TRANSMIT_WAIT,
    COUNTER_COUNT,
    /* Nearly all counters are zero, and those are not stored one by one. This names the counters
     * that were read at a port. One that nothing names was not read, which is not zero. */
    READING_COUNTED = COUNTER_COUNT,
    READING_ALL_COUNTED,   /* the nodes checked by a tool that prints only those with errors */
    READING_ZERO_UNLISTED, /* the counters that this tool would have printed, were they not zero */
    READING_QUERY_FAILED,  /* a node that did not answer this tool */
    /* What a counter gained between ibdiagnet's two samples; see counter_delta_kind. */
    READING_FIRST_DELTA,
    READING_LAST_DELTA = READING_FIRST_DELTA + COUNTER_OVERRUNS,
    READING_PHY, /* light, bit errors and the like, with a value for each lane; see phy.h */
    READING_CABLE_SERIAL,
    READING_CABLE_PART,
    /* A port as its own host sees it, or as it answers when it is asked alone. */
    READING_OWN_STATE, /* the physical one */
    READING_OWN_LOGICAL,
    READING_OWN_WIDTH,
    READING_OWN_SPEED,
    READING_OWN_MEGABITS,
    READING_EFFECTIVE_MEGABITS,
    READING_COULD_BE_WIDTH,
    READING_COULD_BE_SPEED,
    READING_OWN_LID,
    READING_MANAGER_LID,
    READING_LINK_LAYER,
    READING_PORT_EXISTS, /* says only that, but may tie a device to its GUID */
    READING_ZERO_GUID,
    READING_PEER_NAME,
    READING_ACK_TIMEOUTS,
    READING_DEVICE_ID,
    READING_PLANES_UP, /* of a cable that is listed as one link: a bit for each from bit 1 on */
    READING_PCI_ADDRESS,
    READING_FAILED_COMMAND,
    /* What a host's logs say; see src/case/host_log.h. */
    READING_HOST_MESSAGE,
    READING_PCIE_LIMIT, /* in Mb/s, where the slot is slower than the adapter */
    READING_TIMEOUT_TO_LID,
    READING_TIMEOUT_TO_HOST, /* its name or its address; empty where the log gives neither */
    READING_HOST_ADDRESS,
    READING_UNANSWERED,
    READING_MANAGER,
    READING_ALL_MANAGERS, /* the source lists every subnet manager */
    READING_NO_MANAGER,   /* sminfo got no answer */
    READING_TOOL_WARNING,
    READING_TOOL_RAN,      /* ibdiagnet did, by its log */
    READING_SKIPPED_CHECK, /* a stage that ibdiagnet was told to skip */
    READING_FIRMWARE,
    READING_BOARD, /* the PSID */
    READING_UPTIME,
    READING_LISTED,        /* a node's name in a list of nodes */
    READING_REMARK,        /* what a host or a switch says of its own health */
    READING_KNOWN_FAULT,   /* a baseline's mark on a node; see fault_mark */
    READING_TABLE,         /* a switch's forwarding table, as it was read from the switch */
    READING_PLANNED_TABLE, /* as OpenSM meant it to be */
    READING_ROUTED_LID,    /* the GUID that such tables give a LID */
    READING_TABLE_FAILED,  /* the switch did not answer, and what is printed of its table is junk */
    READING_KIND_COUNT,
};

/* Numbered as in SMInfo. */
enum { MANAGER_INACTIVE, MANAGER_DISCOVERING, MANAGER_STANDBY, MANAGER_MASTER };
/* What ibdiagnet says, and then what its sensors show. */
enum { TOOL_WARNING, TOOL_ERROR, SENSOR_POWER, SENSOR_FAN, SENSOR_HEAT, SENSOR_PCIE };
enum { LINK_LAYER_UNKNOWN, LINK_LAYER_INFINIBAND, LINK_LAYER_ETHERNET };

enum failed_command {
    COMMAND_IBNETDISCOVER,
    COMMAND_IBLINKINFO,
    COMMAND_IBDIAGNET,
    COMMAND_IBQUERYERRORS,
    COMMAND_IBPORTSTATE,
    COMMAND_SMINFO,
    COMMAND_IBSTAT,
    COMMAND_MLXLINK,
    COMMAND_MLXCONFIG,
    COMMAND_DMESG,
    COMMAND_COUNT,
};

/* What the time of a log's line is. The case settles the local ones. */
enum log_clock { LOG_UNDATED, LOG_SINCE_BOOT, LOG_WITHOUT_YEAR, LOG_WITHOUT_ZONE, LOG_UTC };

/* Sets of counters, with a bit for each. */
enum {
    ALL_COUNTERS = (1 << COUNTER_COUNT) - 1,
    PHYSICAL_COUNTERS = (1 << COUNTER_LINK_DOWNED) - 1,
    LINK_COUNTERS = PHYSICAL_COUNTERS | 1 << COUNTER_LINK_DOWNED,
    DROP_COUNTERS = 1 << COUNTER_DISCARDS | 1 << COUNTER_OVERRUNS,
};

enum reading_scope {
    SCOPE_TABLES,   /* for src/routing/; no fabric holds it */
    SCOPE_HOST_LOG, /* a host or its device, at a time; no fabric holds it */
    SCOPE_FABRIC,
    SCOPE_SYSTEM, /* a node; without a GUID, the host or switch that a prompt or a path names */
    SCOPE_NODE,
    SCOPE_ADDRESS, /* an adapter's port, or a whole switch */
    SCOPE_PORT,
};

enum value_type {
    VALUE_NONE,
    VALUE_COUNT,
    VALUE_SECONDS,
    VALUE_PHY,
    VALUE_TABLE,
    VALUE_CHOICE,   /* an index into the kind's choices */
    VALUE_COUNTERS, /* a bit for each counter */
    VALUE_TEXT,
    VALUE_MESSAGE, /* a text, with a choice */
};

/* Which value counts where several sources of one run give one. */
enum merge_rule { MERGE_FIRST, MERGE_LAST, MERGE_LARGEST, MERGE_UNION, MERGE_KEEP_ALL };

/* What anonymising does to a text. Every text field has one of these classes. */
enum privacy {
    PRIVACY_UNSET,        /* a mistake, which a test finds; the text is withheld */
    PRIVACY_OWN_WORDS,    /* ibtriage wrote it: kept */
    PRIVACY_NAME,         /* each word gets a pseudonym */
    PRIVACY_LABEL,        /* kept if it is a panel label, and else a name */
    PRIVACY_VERSION,      /* the same for a version number */
    PRIVACY_FAULT_MARK,   /* and for a baseline's mark */
    PRIVACY_TOOL_MESSAGE, /* only the tool's name for the message is kept */
    PRIVACY_EVENT_TEXT,   /* only the event's type, and a fingerprint, are kept */
    PRIVACY_FREE_TEXT,    /* withheld */
};

struct reading_info {
    const char *name;  /* stored in packs, baselines and policies */
    const char *label; /* in ibtriage explain; NULL for what it does not list on its own */
    enum reading_scope scope;
    enum value_type type;
    enum merge_rule merge;
    enum privacy privacy;       /* of its text */
    const char *unit;           /* may be NULL */
    const char *const *choices; /* ends in NULL; a host's messages have their own table */
    uint8_t bits;               /* of the short counter */
    const char *aliases;        /* other tools' names for a counter, parted by blanks */
};

struct reading_value {
    union {
        uint64_t number;
        struct phy *phy;
        const struct forwarding_table *table;
    };
    const char *text;
    uint8_t bits; /* a counter's width, where the source shows that it is not the short one */
};

enum { EXTENDED_COUNTER_BITS = 64 };

/* Its subject is a GUID, of a port or of a node; else a host's device; else a LID; else a name, or
 * the source's path. */
struct reading {
    struct reading_value value;
    uint64_t guid;
    int64_t time;       /* of a log's line */
    const char *name;   /* of the device's host; without a device, of the node */
    const char *device; /* "mlx5_0", or a PCI address; may be NULL */
    uint32_t line;
    uint16_t lid;
    uint8_t number;
    uint8_t kind;
    uint8_t clock;        /* enum log_clock */
    bool is_of_node_guid; /* known to be, where most sources leave it open */
    bool is_of_switch;    /* likewise */
};

const struct reading_info *reading_info(enum reading_kind kind);
/* READING_KIND_COUNT for a name that no kind has. */
enum reading_kind reading_kind_from_name(struct span name);
bool reading_has_text(enum reading_kind kind);
/* NULL for a number that is none of the kind's choices. */
const char *reading_choice_name(enum reading_kind kind, uint64_t number);

bool reading_choice_from_name(enum reading_kind kind, struct span name, uint64_t *number);

/* By any of its names, with or without the ending of an extended counter; else COUNTER_COUNT. */
enum reading_kind counter_from_name(struct span name);
/* EXTENDED_COUNTER_BITS if the name has such an ending; else 0. */
uint8_t counter_bits_from_name(struct span name);
/* Whether the counter is full, and so can show no more growth. */
bool counter_is_at_ceiling(enum reading_kind counter, struct reading_value value);

/* Some adapters report a value just under 2^64, which no port can have counted up to. */
static inline bool counter_is_count(uint64_t value)
{
    return value <= INT64_MAX;
}

/* For every counter but PortXmitWait. */
static inline enum reading_kind counter_delta_kind(enum reading_kind counter)
{
    return READING_FIRST_DELTA + counter;
}

/* Whether the name of one of ibdiagnet's warnings is of a check that READING_SKIPPED_CHECK names.
 */
bool check_gives_warning(uint64_t check, struct span warning);

/* 255 is InfiniBand's own. No switch has a port 254. */
enum { EXIT_UNREAD = 254, EXIT_NONE = 255 };

/* A table of this many entries takes as much memory as a node. */
enum { ENTRIES_OF_A_NODE = 512 };

struct forwarding_table {
    uint32_t size;
    bool is_whole; /* it is known to end at the highest LID that the switch routes */
    uint8_t exits[];
};

#endif
