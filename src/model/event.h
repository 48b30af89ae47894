/* One event from UFM or OpenSM, and the log that it stands in. */
#ifndef IBTRIAGE_MODEL_EVENT_H
#define IBTRIAGE_MODEL_EVENT_H

#include "src/base/timestamp.h"
#include "src/capture/capture.h"

enum event_kind {
    EVENT_OTHER,
    EVENT_LINK_DOWN,
    EVENT_LINK_UP,
    EVENT_PORT_GONE,
    EVENT_PORT_FOUND, /* the subnet manager lost or found a port GUID */
    EVENT_SWITCH_DOWN,
    EVENT_SWITCH_UP,
    EVENT_SWITCH_REBOOTED,
    EVENT_SYMPTOM, /* of trouble at a port or node; it supports an interruption, and starts none */
    EVENT_PORT_DISABLED,
    EVENT_SM_DOWN,
    EVENT_SM_UP,
    EVENT_SM_FAILOVER,
    EVENT_UFM_DOWN,
    EVENT_UFM_UP,
    EVENT_SUPPRESSION,
    EVENT_FABRIC_INTERFACE_DOWN,
    EVENT_OUT_OF_BAND,
};

/* What an event says of the fabric's health. src/analysis/events/alarms.c judges each. */
enum event_meaning {
    MEANS_AS_ITS_TYPE,
    MEANS_NOTHING,
    MEANS_SUPPORT, /* it makes, dates or explains an interruption, and that is judged */
    MEANS_SWITCH_DOWN,
    MEANS_UPGRADE,
    MEANS_RETRAINED, /* the link went down, and is up again already */
    MEANS_MASTER_AT_WORK,
    MEANS_ROLE_UNKNOWN, /* a subnet manager stopped, and may have been a standby */
    MEANS_LINK_CHANGED, /* some link of a switch went down or came up */
    MEANS_BIT_ERRORS,
    MEANS_SOME_BIT_ERRORS,
    MEANS_ERRORS,
    MEANS_DROPS,
    MEANS_LINK_DOWNED,
    MEANS_FLAPPING,
    MEANS_SLOW,
    MEANS_DUPLICATE_GUID,
    MEANS_PART_FAILED,
    MEANS_PART_REMOVED,
    MEANS_PART_IS_BACK,
    MEANS_TEMPERATURE,
    MEANS_POWER,
    MEANS_CHIP_FAILED,
    MEANS_UNHEALTHY_PORT,
    MEANS_FAULT,
    MEANS_NOTICE,
    MEANS_UNKNOWN, /* critical, and of no known type */
    MEANING_COUNT,
};

/* Of a switch. */
enum part_kind { PART_NONE, PART_POWER_SUPPLY, PART_FAN, PART_MANAGEMENT, PART_OTHER };

/* In UFM's order. */
enum event_severity { EVENT_INFO, EVENT_WARNING, EVENT_MINOR, EVENT_CRITICAL };

struct event {
    int64_t time;     /* as printed, until the timeline has settled its zone; then UTC */
    uint64_t id;      /* UFM's running number, if has_id */
    uint64_t guid[2]; /* port GUIDs, or a switch's; 0 where there is none */
    const char *text;
    const char *name, *label; /* of the object, where the event gives them; else NULL */
    const char *message;      /* the row of messages.c that an error of OpenSM fits; else NULL */
    struct origin origin;
    int32_t offset; /* `time` plus this is the clock as printed */
    uint16_t type;  /* UFM's number; 0 where there is none */
    uint16_t lid;
    uint32_t error_code; /* of OpenSM's "ERR 3113"; else 0. See error_code_name */
    uint32_t repeats;    /* later errors with that code, for which there was no room */
    uint8_t number[2];
    uint8_t kind, severity;
    uint8_t meaning;           /* ask event_meaning */
    uint8_t part, part_number; /* enum part_kind */
    uint8_t input;             /* which of the timeline's inputs it is from */
    uint8_t subnet;            /* of its source, once the timeline knows it; else 0 */
    bool has_id, has_zone, lacks_seconds, is_alarm, from_opensm;
    /* guid[0] is UFM's GUID for a whole host, which may be any of its adapters'. */
    bool guid_is_of_system;
};

/* The events of one source, which are adjacent. */
struct event_log {
    uint32_t source, first, count;
    bool lacks_year;     /* times stand in the year 2000 until they are settled */
    bool is_whole_file;  /* a log that was copied, and not a list that was asked for */
    uint64_t announced;  /* the number of events that a paged reply says there are */
    int64_t header_skew; /* a syslog header's time less its record's */
};

/* A code that is not hexadecimal, such as OD0E or NUE01, is read in base 36, and lies above those.
 */
uint32_t error_code_from_name(struct span name);
const char *error_code_name(struct arena *arena, uint32_t code);
const char *event_severity_name(enum event_severity severity);
bool event_severity_from_name(struct span name, enum event_severity *severity);

/* One of UFM's types. An operator can change its severity, so only its number says what it is. */
struct ufm_type {
    uint16_t number;
    enum event_kind kind;
    enum event_meaning meaning;
    const char *name;
    const char *phrase; /* that its description holds, where that identifies it; or NULL */
};

/* NULL for a type that is not known. */
const struct ufm_type *ufm_type_by_number(unsigned number);
/* For exports that leave the number out. */
const struct ufm_type *ufm_type_by_words(struct span name, struct span description);

/* What its parser found, or else what its type means. Never MEANS_AS_ITS_TYPE. */
enum event_meaning event_meaning(const struct event *event);

#endif
