/* What the analysis found in one subnet. */
#ifndef IBTRIAGE_ANALYSIS_RESULT_H
#define IBTRIAGE_ANALYSIS_RESULT_H

#include "parsers/user/cabling_plan.h"
#include "src/analysis/diff/match.h"
#include "src/analysis/facts.h"
#include "src/analysis/policy/policy.h"
#include "src/case/case.h"
#include "src/site/host_way.h"
#include "src/timeline/timeline.h"

/* Numbered as the exit status. */
enum verdict { VERDICT_CLEAN, VERDICT_FAULTS, VERDICT_INCONCLUSIVE };

extern const char *const check_names[];

/* What --require selects. */
enum evidence_kind {
    EVIDENCE_STATE = 1,
    EVIDENCE_COUNTERS = 2,
    EVIDENCE_EVENTS = 4,
    EVIDENCE_SPEEDS = 8
};
extern const char *const evidence_kind_names[];

struct analysis_options {
    enum severity fail_on;
    unsigned checks;         /* enum check */
    unsigned required;       /* enum evidence_kind */
    int64_t since, until;    /* when events count, for one capture or a history; or TIME_UNKNOWN */
    struct history *history; /* that this is a step of; or NULL */
    const struct policy *policy;

    const struct cabling_plan *plan; /* may be NULL */
    const struct host_set *hosts;    /* that the question is about; may be NULL */
};

/* `side` is BEFORE or AFTER, of the result. */
struct port_ref {
    uint32_t side, port;
};

/* `side` is one of the case. */
struct citation {
    uint32_t side;
    struct origin origin;
};

enum basis { BASIS_NONE, BASIS_OBSERVED, BASIS_INFERRED };

enum subject_kind {
    SUBJECT_FABRIC,
    SUBJECT_THING,
    SUBJECT_NODE,
    SUBJECT_LINK,
    SUBJECT_PORT,
    SUBJECT_LANE
};

/* What a finding is about. Its ports say where that is; the fabric has none. */
struct subject {
    uint8_t kind;       /* enum subject_kind */
    uint8_t thing_kind; /* of the thing that its witness is part of */
    uint8_t lane;       /* from 1 */
};

/* A port that only events, or its own host, name. */
struct absent_port {
    struct place place;
    const char *node;
    const char *host; /* NULL unless a host itself names the port */
};

/* Who has seen what a finding says, where no scan of a whole link has. It decides the facts. */
enum seen_by { SEEN_BY_SCAN, SEEN_AT_ONE_END, SEEN_IN_HOST_LOG, SEEN_BY_JOB };

/* What the rules of blame make of a cable. Its ports are of the last capture. */
struct suspect {
    enum blame_rule rule;
    enum suspect_part part;
    uint32_t ends[2];            /* the one that the rule is about, and the other or NONE */
    struct signal_facts reading; /* at the first end, that points at the part */
    uint8_t lanes;
    bool is_read[2];
    bool is_between_ends;
    bool is_assumed; /* that the ends are of one cable */
};

static inline bool suspect_has_readings(const struct suspect *suspect)
{
    return suspect->is_read[0] || suspect->is_read[1];
}

/* Churn makes one for each node, so it has no padding to spare. */
struct finding {
    enum finding_class class;
    enum finding_class repaired_class; /* what a repaired fault was; its facts are of that class */
    enum severity severity;
    uint32_t incident;
    uint32_t link_down; /* in the timeline, that dates it; or NONE */
    uint32_t explains;  /* the finding that this alarm precedes, or this route dies of; or NONE */
    uint32_t amount;    /* how often it happened, where the class counts that */
    float harm;         /* ranks the findings of one class; 0 where nothing does */
    struct port_ref witness; /* the port that shows it best, on the side that does */
    uint16_t port_count, now_count, absent_count, evidence_count;
    uint16_t id_port_count; /* more than port_count for the fabric, whose id still names a port */
    struct subject subject;
    uint8_t basis;       /* enum basis */
    uint8_t seen_by;     /* enum seen_by */
    uint8_t fate;        /* enum cause: what befell its thing, in whichever incident it is */
    bool is_from_events; /* they alone show it, and its facts are `events` */
    bool is_guess;       /* from symmetry */
    bool is_of_upgrade;  /* a restart or new firmware that an upgrade explains */
    bool never_stands;   /* it has worsened, or is too bad to accept, so it counts though BEFORE has
                            it */
    bool was_disabled;   /* events say that someone turned the link off */
    bool has_other_symptom; /* of another class, which follows it as one of the same cable */
    bool is_repeat;         /* an earlier finding of its incident says the same of another plane */
    bool spares_planes;     /* its incident says this of only some planes of the cable or switch */
    uint64_t thing_guid;    /* of the switch or host that its fate befell; else 0 */
    struct port_ref *ports, *now;
    const struct absent_port *absent; /* more of its ports, which no capture has */
    struct citation *evidence;
    union finding_facts facts;
    const char *qualifier;       /* tells apart findings of one class on the same ports; or NULL */
    const char *real_qualifier;  /* the same without pseudonyms, where it has any */
    const struct waiver *waiver; /* NULL unless it is waived */
    const struct suspect *suspect; /* NULL unless the rules of blame apply to its cable */
};

typedef ARRAY(struct finding) finding_array;
typedef ARRAY(struct finding *) finding_list;

/* What one switch has left of its way into the fabric. */
struct uplink_share {
    struct port_ref owner;
    uint32_t links_before, links_after, links_unseen; /* cables, however many planes each has */
    uint32_t links_lacking_planes;
    uint64_t megabits_before, megabits_after; /* 0 where a rate is unknown */
};

/* Something more that is known of an incident, under a one-word label. */
struct fact {
    const char *label, *text;
};
typedef ARRAY(struct fact) fact_array;

/* What the events say of an incident's beginning. */
struct onset {
    int64_t time; /* TIME_UNKNOWN unless events date it */
    const struct interruption *interruption;
    const struct host_entry *logged; /* by one of its hosts, where no event dates it; or NULL */
    uint32_t event_count;
    uint32_t other_ports; /* of its switch that went down at that time; NONE where not asked */
    text_array jobs;
    bool is_missing; /* events were read and could have dated it, but none does */
};

enum extent_kind {
    EXTENT_NONE,
    EXTENT_RAIL,
    EXTENT_RACK,        /* the policy's */
    EXTENT_LEAF_GROUP,  /* the leaves of one group of hosts */
    EXTENT_SHARED_NAME, /* switches that may be a rack, by their names */
    EXTENT_MOMENT,      /* what only events join */
    EXTENT_CHASSIS,
    EXTENT_CARD,   /* one or more of a chassis */
    EXTENT_PLANES, /* some chips of XDR switches */
    EXTENT_HOSTS,  /* several that are off */
    EXTENT_HOST,
    EXTENT_MODULE,
    EXTENT_CABLE,
    EXTENT_KIND_COUNT
};

/* The largest thing that an incident's faults fill. */
struct extent {
    enum extent_kind kind;
    const char *name;        /* of the rail, rack, chassis or host; NULL where it has none */
    const char *shared_name; /* what its switches' names share, and no others'; or NULL */
    /* How many it has, and how many of those the incident is about: switches, a chassis's chips,
     * or cables. Of hosts that are off, the named hosts are faulty and other adapters unnamed. */
    uint32_t members, faulty, unnamed;
    bool may_be_unplugged; /* some of those hosts had only one cable */
    bool is_parted;        /* only its time tells it from another incident */
    /* Of a cable; or a port of a module, and of the one that it faces or NONE. */
    struct port_ref ends[2];
};

enum host_loss {
    HOST_CUT_OFF, /* no subnet sees any of its links */
    HOST_REDUCED, /* it has lost some of its own links, or rate on them */
    HOST_LOSS_COUNT
};

struct shell_command {
    const char *text;
    const char *remark; /* may be NULL */
    bool clears;        /* all others only read */
};

struct incident {
    const struct result *result;
    uint32_t rank; /* among the incidents of all subnets, from 0 */
    enum cause cause;
    enum severity severity; /* the worst that is not waived, unless the incident is */
    uint32_t waived_count;
    bool is_waived;          /* all that is not waived is harmless */
    struct port_ref subject; /* a port of the node at its centre; `port` is NONE without one */
    struct extent extent;
    uint64_t host_guid; /* a stand-in that names it in place of its subject; or 0 */
    bool is_set;        /* no one thing stands for it, so its id comes from all that it holds */
    bool is_disabled;   /* every link that it has lost was turned off */
    const struct subnet *other_subnet; /* in which AFTER has its switches; or NULL */
    finding_list findings;             /* the worst first */
    uint32_t tally[CLASS_COUNT];
    uint32_t things[CLASS_COUNT]; /* the same, with the planes of a cable or switch counted once */
    const char *id, *real_id;
    text_array hosts;                   /* sorted */
    text_array harmed[HOST_LOSS_COUNT]; /* by it, beyond what the policy allows */
    bool hosts_are_indirect;            /* they only share the uplinks that are affected */
    ARRAY(struct uplink_share) uplinks;
    struct onset onset;
    const struct suspect *suspect; /* the most telling of its findings'; or NULL */

    /* src/wording/ fills in the rest, and nothing is decided by it. */
    const char *title, *short_title;
    const char *next_step, *command; /* NULL where there is nothing to do */
    const char *command_about; /* the name of what the GUID in the command stands for; or NULL */
    ARRAY(struct shell_command) further_commands;
    const char *serials, *caution; /* for whoever pulls its cables; either may be NULL */
    fact_array facts;
};

/* Some of a plan's links. */
struct planned_links {
    uint32_t count;
    const struct planned_link *first;
};

struct plan_outcome {
    const struct planned_link *
        *link_at[2];                 /* by side and port, the link that it fulfils, or NULL */
    uint32_t matching, differing[2]; /* planned links; by side, findings against the plan */
    uint32_t repaired, still_open;
    struct planned_links with_other_guid, out_of_sight, unplaced;
};

/* Of the linked ports; in a diff, of those whose link both captures have. */
struct counter_coverage {
    uint32_t ports;
    uint32_t read; /* those with all error counters, in every capture */
};

struct result {
    struct arena arena;
    struct analysis_options options; /* without a plan that names nothing here */
    const struct case_file *case_file;
    const struct subnet *subnet;
    /* BEFORE is what was expected: an earlier capture, or else AFTER with its log played backwards.
     * Where nothing else was expected, both are the same. */
    const struct snapshot *snapshots[2];
    struct snapshot *restored; /* owned; NULL unless BEFORE was made from AFTER */
    bool is_diff;              /* BEFORE is a capture */
    struct match match;
    bool has_unlike_graphs; /* one has the chips of XDR boxes, and the other only the boxes */
    const struct timeline *timeline;
    int64_t window[2]; /* in which events count; either end may be open */

    finding_array findings;
    ARRAY(struct incident) incidents;
    finding_array standing;    /* what both captures have */
    finding_array cleared;     /* alarms whose last event says that the part is back */
    uint32_t standing_count;   /* of the faults among that */
    unsigned missing_evidence; /* enum evidence_kind */
    struct counter_coverage counter_coverage;
    uint32_t unchecked_before; /* warnings of checks that BEFORE skipped */
    struct plan_outcome plan;
    ARRAY(struct counter_growth) idle_counters; /* large, full or reset, and not rising */

    /* With --hosts. */
    struct host_way ways[2];
    struct routes own_routes; /* between those hosts, in the last capture */
    uint32_t left_out;        /* faults elsewhere */
};

struct analysis_options analysis_options_usual(void);

void result_init(struct result *result, const struct case_file *case_file,
                 const struct subnet *subnet, const struct analysis_options *options);
void result_release(struct result *result);

/* Whether this is a diff, and only BEFORE has the subnet. */
bool result_is_unobserved(const struct result *result);
/* The hours between the captures; 0 where they are not known. */
double result_hours(const struct result *result);
/* What names the subnet: its lowest switch's GUID. */
uint64_t result_subnet_guid(const struct result *result);

/* Whether the finding, or one of the incident's, makes the verdict "faults". */
bool finding_fails(const struct result *result, const struct finding *finding);
bool incident_fails(const struct incident *incident);

/* Whether an event of that time counts. */
bool result_spans(const struct result *result, int64_t time);

const char *verdict_name(enum verdict verdict);
/* "before" or "after"; "capture" where there is only one. */
const char *result_side_name(const struct result *result, uint32_t side);

/* Of the sides that are captures. */
static inline uint32_t result_first_side(const struct result *result)
{
    return result->is_diff ? BEFORE : AFTER;
}

/* The result's side that has the case's. */
static inline uint32_t result_side_of(const struct result *result, uint32_t case_side)
{
    return result->is_diff ? case_side : AFTER;
}

static inline bool result_has_expectation(const struct result *result)
{
    return result->snapshots[BEFORE] != result->snapshots[AFTER];
}

static inline const struct fabric *result_fabric(const struct result *result, uint32_t side)
{
    return &result->snapshots[side]->fabric;
}

/* Without one, it has only what hosts and single ports say. */
static inline bool result_has_scan(const struct result *result, uint32_t side)
{
    return result_fabric(result, side)->has_scan;
}

static inline bool result_has_both_scans(const struct result *result)
{
    return result_has_scan(result, BEFORE) && result_has_scan(result, AFTER);
}

static inline const struct site *result_site(const struct result *result, uint32_t side)
{
    return &result->snapshots[side]->site;
}

static inline const struct capture *result_capture(const struct result *result, uint32_t side)
{
    return &result->snapshots[side]->input->capture;
}

static inline const struct port *result_port(const struct result *result, struct port_ref ref)
{
    return fabric_port(result_fabric(result, ref.side), ref.port);
}

static inline const struct node *result_node(const struct result *result, struct port_ref ref)
{
    return fabric_owner(result_fabric(result, ref.side), ref.port);
}

/* The first port of a node, which stands for it. */
static inline struct port_ref result_node_ref(const struct result *result, uint32_t side,
                                              uint32_t node)
{
    return (struct port_ref){side, fabric_node(result_fabric(result, side), node)->first_port};
}

/* Empty where the port is no adapter's, or its host is not known. */
struct span result_absent_host(const struct result *result, const struct absent_port *port);
/* The thing that the port, or its node, is a member of; or NONE. */
uint32_t result_thing(const struct result *result, enum thing_kind kind, struct port_ref ref);
/* NULL where the policy puts the port's node in no rack. */
const char *result_rack(const struct result *result, struct port_ref ref);

/* The port as BEFORE names it, wherever BEFORE has it. */
struct port_ref result_as_before(const struct result *result, struct port_ref ref);
/* Equal for both sides' views of one port. */
uint64_t result_port_key(const struct result *result, struct port_ref ref);
/* The same for all planes of a port. */
uint64_t result_connector_key(const struct result *result, struct port_ref ref);
/* The port as `side` has it, or NULL. */
const struct port *result_port_on(const struct result *result, struct port_ref ref, uint32_t side);
/* The same as an index, or NONE. */
uint32_t result_port_index_on(const struct result *result, struct port_ref ref, uint32_t side);
/* From either capture. The number is 0, and the label NULL, where no source gives one. */
uint8_t result_port_number(const struct result *result, struct port_ref ref);
const char *result_port_label(const struct result *result, struct port_ref ref);

/* Whether the interruption is of this subnet, or may be. */
bool result_hears_interruption(const struct result *result,
                               const struct interruption *interruption);
/* The first port of the port's XDR switch, or else of its node. It is equal for both sides. */
struct port_ref result_box(const struct result *result, struct port_ref ref);
/* The first port of the port's node, as BEFORE names it wherever BEFORE has the node. */
struct port_ref result_first_port(const struct result *result, struct port_ref ref);
/* Equal for both sides' views of one node. */
uint64_t result_node_key(const struct result *result, struct port_ref ref);

static inline uint64_t port_ref_key(struct port_ref ref)
{
    return (uint64_t)ref.side << 32 | ref.port;
}

#endif
