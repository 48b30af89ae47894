/* What an analysis found. The reports render this, and decide nothing. */
#ifndef IBTRIAGE_ANALYSIS_RESULT_H
#define IBTRIAGE_ANALYSIS_RESULT_H

#include "parsers/user/cabling_plan.h"
#include "src/analysis/diff/match.h"
#include "src/analysis/policy/policy.h"
#include "src/timeline/timeline.h"

/* Numbered as the exit status. */
enum verdict { VERDICT_CLEAN, VERDICT_FAULTS, VERDICT_INCONCLUSIVE };

/* What --diffcheck selects. */
enum check {
    CHECK_PORT = 1,
    CHECK_STATE = 2,
    CHECK_LID = 4,
    CHECK_NODEDESC = 8,
    CHECK_WIDTH = 16,
    CHECK_SPEED = 32,
    CHECK_ALL = 63
};
extern const char *const check_names[];

/* What --require selects. */
enum evidence_kind { EVIDENCE_STATE = 1, EVIDENCE_COUNTERS = 2, EVIDENCE_EVENTS = 4 };
extern const char *const evidence_kind_names[];

struct analysis_options {
    enum severity fail_on;
    unsigned checks;   /* enum check */
    unsigned required; /* enum evidence_kind */
    const struct policy *policy;
    const struct workload *workload; /* may be NULL */
    const struct cabling_plan *plan; /* may be NULL */
};

/* `side` indexes the result's snapshots. */
struct port_ref {
    uint32_t side, port;
};

struct citation {
    uint32_t side;
    struct origin origin;
};

enum basis { BASIS_NONE, BASIS_OBSERVED, BASIS_INFERRED };

struct finding {
    enum finding_class class;
    enum severity severity;
    enum basis basis;
    uint32_t incident;
    uint32_t link_down; /* in the timeline, that dates it; or NONE */
    uint32_t amount;    /* how often it happened, where the class counts that */
    bool is_guess;      /* from symmetry */
    bool was_disabled;  /* events say that someone turned the link off */
    struct port_ref *ports, *now;
    struct citation *evidence;
    uint16_t port_count, now_count, evidence_count;
    const char *detail;          /* read it through finding_detail */
    const char *qualifier;       /* tells apart findings of one class on the same ports; or NULL */
    const char *planned_peer;    /* the name that a plan has for the far end; or NULL */
    const struct waiver *waiver; /* NULL unless it is waived */
};

/* What one switch has left of its way into the fabric. */
struct uplink_share {
    struct port_ref owner;
    uint32_t links_before, links_after, links_unseen;
    uint64_t megabits_before, megabits_after; /* 0 where a rate is unknown */
};

/* Something more that is known of an incident, under a one-word label. */
struct fact {
    const char *label, *text;
};

struct incident {
    enum cause cause;
    enum severity severity; /* the worst that is not waived, unless the incident is */
    uint32_t waived_count;
    bool is_waived;          /* all that is not waived is harmless */
    struct port_ref subject; /* a port of the node at its centre; `port` is NONE without one */
    index_array findings;    /* the worst first */
    uint32_t tally[CLASS_COUNT];

    const char *id, *title;
    const char *next_step, *command; /* NULL where there is nothing to do */
    text_array hosts;                /* sorted */
    bool hosts_are_indirect;         /* they only share the uplinks that are affected */
    ARRAY(struct uplink_share) uplinks;
    int64_t began; /* TIME_UNKNOWN unless events date it */
    ARRAY(struct fact) facts;
};

struct result {
    struct arena arena;
    struct analysis_options options;
    const struct snapshot *snapshots;
    unsigned snapshot_count;
    struct match match; /* zeroed with one snapshot */

    struct timeline timeline;
    int64_t window[2]; /* the time between the captures; open where one has no time */

    ARRAY(struct finding) findings;
    ARRAY(struct incident) incidents; /* the worst first */
    uint32_t standing_count;          /* faults that both captures have */
    unsigned missing_evidence;        /* enum evidence_kind */
    text_array notes;                 /* what was skipped, assumed or cut short */

    const struct planned_link **planned; /* with a plan: for each port, the link that it fulfils */
    uint32_t *waiver_matches;            /* for each of the policy's waivers */
    const char *unchecked_part;          /* what was to be checked and could not be, or NULL */
    const char *order_warning;           /* set where BEFORE is the later capture */

    enum verdict verdict;
    const char *doubt; /* why the absence of faults would prove too little, or NULL */
    const char *summary;
};

struct analysis_options analysis_options_usual(void);
void result_init(struct result *result, const struct snapshot *snapshots, unsigned count,
                 const struct analysis_options *options);
void result_release(struct result *result);
void result_note(struct result *result, const char *format, ...) PRINTF_LIKE(2, 3);

void incident_add_fact(struct incident *incident, const char *label, const char *text);

/* Whether the finding, or one of the incident's, makes the verdict "faults". */
bool finding_fails(const struct result *result, const struct finding *finding);
bool incident_fails(const struct result *result, const struct incident *incident);

/* Whether `time` lies between the captures. */
bool result_spans(const struct result *result, int64_t time);
/* The interruptions between the captures. The caller frees the items. */
index_array result_interruptions(const struct result *result);
/* " (zone assumed)" and the like, for a claim that sets `event` against the captures' times. */
const char *result_time_caveat(const struct result *result, const struct event *event);

const char *verdict_name(enum verdict verdict);
/* "before" or "after"; "capture" where there is only one. */
const char *result_side_name(const struct result *result, uint32_t side);

static inline const struct fabric *result_fabric(const struct result *result, uint32_t side)
{
    return &result->snapshots[side].fabric;
}

static inline const struct capture *result_capture(const struct result *result, uint32_t side)
{
    return &result->snapshots[side].input->capture;
}

static inline const struct port *result_port(const struct result *result, struct port_ref ref)
{
    return fabric_port(result_fabric(result, ref.side), ref.port);
}

static inline const struct node *result_node(const struct result *result, struct port_ref ref)
{
    return fabric_owner(result_fabric(result, ref.side), ref.port);
}

/* The port as BEFORE names it, wherever BEFORE has it. */
struct port_ref result_as_before(const struct result *result, struct port_ref ref);
/* Equal for both sides' views of one port. */
uint64_t result_port_key(const struct result *result, struct port_ref ref);
/* The port as `side` has it, or NULL. */
const struct port *result_port_on(const struct result *result, struct port_ref ref, uint32_t side);
/* From either capture. The number is 0, and the label NULL, where no source gives one. */
uint8_t result_port_number(const struct result *result, struct port_ref ref);
const char *result_port_label(const struct result *result, struct port_ref ref);
/* The serial and part number of the port's cable, as last known; or NULL. */
const char *result_cable(const struct result *result, struct arena *arena, struct port_ref ref);

#endif
