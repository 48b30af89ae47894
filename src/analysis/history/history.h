/* Many captures over time. Each is compared, as in a diff, with the last known state: the capture
 * before it, with the links put back that were lost or out of sight there. */
#ifndef IBTRIAGE_ANALYSIS_HISTORY_HISTORY_H
#define IBTRIAGE_ANALYSIS_HISTORY_HISTORY_H

#include "src/analysis/assessment.h"
#include "src/analysis/history/trends.h"

enum condition { LINK_UNSEEN, LINK_UP, LINK_IMPAIRED, LINK_DOWN, LINK_RECABLED, CONDITION_COUNT };

enum transition {
    TRANSITION_NONE,
    TRANSITION_BROKE,
    TRANSITION_CHANGED,
    TRANSITION_REPAIRED,
    TRANSITION_RECABLED,
    TRANSITION_CAME_UP,
    TRANSITION_IMPROVED,
    TRANSITION_EXCHANGED
};

/* A copy of a port and its node, which outlives their capture. */
struct known_end {
    struct node node;
    struct port port;
    const char *name;
    const char *box_name; /* of the XDR switch that it is on; else NULL */
    const char *face;     /* its label on a switch's front panel; may be NULL */
};

struct cited_line {
    const char *source; /* NULL for what is not seen */
    uint32_t capture, line;
};

/* It holds from its capture up to that of the link's next phase. */
struct phase {
    uint32_t capture, next;
    uint32_t known_before; /* the last earlier capture that saw the link; or NONE */
    struct cited_line cited;
    const struct known_end *new_peer; /* where a recabled end leads now */
    uint64_t old_guid, new_guid;      /* 0, unless that end's node was exchanged */
    struct rate rate;
    uint8_t presence, logical, physical;
    uint8_t end; /* of the link, that shows it */
    uint8_t condition, transition;
    uint8_t planes; /* a bit for each plane that it is about; 0 for all of the cable */
    bool lacks_lid;
};

/* From the most pressing to the least. */
enum standing {
    STILL_BROKEN,
    STILL_RECABLED,
    EXCHANGED,
    RECURRING,
    REPAIRED,
    CHANGED,
    STEADY,
    STANDING_COUNT
};

/* A link that has ever differed from what was known of it, or all planes of an XDR cable. */
struct tracked_link {
    struct known_end ends[2];
    struct rate best;
    struct cited_line last_up;
    text_array hosts; /* that depend on it; only where there are jobs to name */
    uint64_t first_guids[2];
    uint32_t cable;       /* the first of the links that are planes of one cable */
    struct port_ref near; /* its first end in the present step; only a new link's is of AFTER */
    uint32_t first_phase, last_phase;
    uint32_t joined_phase;               /* how far its cable has taken its phases over */
    uint32_t known_phase, known_capture; /* the last that saw the link; or NONE */
    uint32_t fault;                      /* the last one that impaired it; or NONE */
    uint32_t breaks, first_transition;   /* the second is a capture */
    uint32_t cable_breaks, last_break;   /* these four are kept by the cable's first link */
    uint32_t falls;
    int64_t last_fall;
    uint8_t subnet, plane, standing;
    bool is_internal, joins_planes;
};

typedef ARRAY(struct tracked_link) tracked_link_array;

/* A finding, from the step that first has it until one shows that it is gone. */
struct known_fault {
    enum finding_class class;
    enum severity severity;
    const struct known_end *place;     /* NULL where it has no port */
    uint64_t new_guid;                 /* of a node that was replaced */
    const char *host;                  /* at its last port; may be NULL */
    int64_t event_time;                /* TIME_UNKNOWN unless events alone show it */
    uint32_t capture, last_step;       /* where it began, and where it was last found */
    uint32_t first_step, closing_step; /* the second is set only once it is gone */
    const char *id;
    uint8_t quantity; /* of a trend */
    bool is_open, fails;
    bool is_reported; /* the present step has it among its findings */
    /* Until the step is over. */
    const struct finding *finding;
    const struct incident *incident;
    /* src/report/ keeps these, as the step's captures do not stay in memory. */
    const char *text, *title, *json, *incident_json;
};

/* What the last capture says of a fault, so that an alert can fire once. */
enum fault_age { FAULT_NEW, FAULT_STILL_OPEN, FAULT_REPAIRED, FAULT_AGE_COUNT };
extern const char *const fault_age_names[FAULT_AGE_COUNT];

/* One run of one subnet. */
struct history_capture {
    const char *name;
    struct timestamp time;
    int64_t place;         /* its time; without one, that of the capture that was named before it */
    unsigned operand, run; /* where to find it again */
    unsigned packed_in;
    uint32_t round;    /* equal for the subnets that were captured together */
    uint32_t position; /* among the captures of its subnet */
    uint32_t previous; /* of its subnet; or NONE */
    uint32_t step;     /* in which it is AFTER; or NONE */
    uint32_t links, cables, unseen_links, unseen_cables;
    uint8_t subnet;
    bool is_partial, is_baseline;
    bool shows_run; /* its operand has several rounds, so the name is not enough */
};

/* Two rounds that are compared, each given by one of its captures. */
struct history_step {
    uint32_t captures[2];
};

struct history_subnet {
    index_array captures;      /* in order */
    uint32_t size;             /* the nodes of its largest capture */
    bool has_chips, has_boxes; /* how its captures show an XDR switch */
    bool was_whole;            /* in some capture so far */
    unsigned number;           /* from 1 */
};

enum history_note_kind {
    HISTORY_NOTE_PROBLEM,
    HISTORY_NOTE_UNUSABLE,
    HISTORY_NOTE_UNRELATED,
    HISTORY_NOTE_TOO_MANY_SUBNETS,
    HISTORY_NOTE_NO_TIME,
    HISTORY_NOTE_SAME_TIME,
    HISTORY_NOTE_SUBNET_MISSING
};

struct history_note {
    enum history_note_kind kind;
    const char *capture;
    const char *cause; /* as the reader gave it; may be NULL */
    unsigned number;   /* of a run or a subnet */
};

/* An interruption, a mark, or a fault in a job's way, in words. */
struct happening {
    int64_t start, end; /* the second is INT64_MAX while it lasts */
    uint64_t subject;   /* equal for all interruptions of one link */
    uint32_t distance;  /* the links to the nearest of the hosts */
    const char *label, *text, *evidence;
    const char *link; /* may be NULL */
    const char *jobs; /* one on each line, until history_happenings words them; may be NULL */
    bool is_mark;
};

typedef ARRAY(struct happening) happening_array;

struct logged_time {
    int64_t from, until;
};

/* A zeroed history is empty. */
struct history {
    struct arena arena;
    ARRAY(struct history_capture) captures;
    ARRAY(struct history_step) steps;
    uint32_t step; /* the present one */
    struct history_subnet subnets[SUBNETS_MAX];
    unsigned subnets_learnt, subnet_count;
    ARRAY(struct phase) phases;
    ARRAY(struct known_fault) faults;
    ARRAY(struct history_note) notes;
    struct index_map fault_by_id, subnet_by_guid, text_by_hash, series_by_key;
    text_array texts;
    const char *first_name; /* of the capture that the others must be related to */
    uint32_t round_count;
    index_array off_plan; /* by round, the links that differ from the plan */
    ARRAY(struct series) series;
    bool lacks_captures, has_ties, has_planes;

    const struct workload *workload; /* may be NULL */
    happening_array happenings;
    struct index_map happening_at;
    ARRAY(struct logged_time) logged;

    const struct host_set *hosts; /* that it is about; may be NULL */
    bool *has_host;               /* for each of them */
    uint32_t left_out;            /* the most faults elsewhere that a step has had */
    text_array harmed_hosts;      /* in any step; once finished, only those that are restored */

    /* Once finished, both are in order, and those that changed go first. `cables` joins the planes
     * of each XDR cable, and also has the links inside boxes. */
    tracked_link_array links, cables;
    uint32_t changed_links, changed_cables;
    const struct assessment *last;      /* of the last step */
    uint32_t earlier_faults;            /* that fail, and that the last step does not report */
    limit_array limits;                 /* the last step's, and then the history's own */
    uint32_t ages[FAULT_AGE_COUNT + 1]; /* how many faults have each */
    enum verdict verdict;
};

/* First, each capture is shown to it in any order. */

/* Fails for a run that is no subnet, or one too many. */
bool history_learn(struct history *history, const struct snapshot *snapshot, unsigned operand);
/* Notes what could not be read of a capture. */
void history_learn_problems(struct history *history, const struct input *input);
/* Leaves out the captures that are unrelated to the first, and plans the steps. Fails if no subnet
 * has two captures. */
bool history_order_captures(struct history *history);

/* Then each step is taken in turn. */

/* Builds the zeroed case of the present step, from the inputs of its two captures. Fails if one no
 * longer has its runs. */
bool history_build_case(struct history *history, struct case_file *case_file,
                        struct input *inputs[2], struct naming naming);
/* Analyses it, and records what that changes. */
void history_judge(struct history *history, struct assessment *assessment,
                   const struct case_file *case_file, const struct analysis_options *options);
/* For the analysis: adds a finding for each link that keeps breaking. */
void history_find_recurring(struct history *history, struct result *result);
/* Likewise: takes the step's readings, and in the last steps reports each port that worsens. */
void history_find_trends(struct history *history, struct result *result);
/* `last` must stay until the history is reported. */
void history_finish(struct history *history, const struct assessment *last);

/* Those of its hosts that no capture has, as a hostlist; or NULL. */
const char *history_unknown_hosts(const struct history *history, struct arena *arena);
void history_release(struct history *history);
/* A copy that lives as long as the history, shared by all who ask for it. NULL stays NULL. */
const char *history_text(struct history *history, const char *text);

/* Whether it still fails, though the last step does not report it. */
static inline bool fault_is_earlier(const struct known_fault *fault)
{
    return fault->is_open && fault->fails && !fault->is_reported;
}

/* FAULT_AGE_COUNT for one that does not fail, or was repaired earlier. */
enum fault_age history_fault_age(const struct history *history, const struct known_fault *fault);

/* Where a phase begins, and where the next does, among the captures of the link's subnet. */
uint32_t history_phase_start(const struct history *history, const struct phase *phase);
uint32_t history_phase_end(const struct history *history, const struct phase *phase);
/* The captures of the link's subnet. */
const index_array *history_captures_of(const struct history *history,
                                       const struct tracked_link *link);

#define LINK_EACH_PHASE(history, link, phase)                                                      \
    for (const struct phase *phase = &(history)->phases.items[(link)->first_phase]; phase;         \
         phase = phase->next == NONE ? NULL : &(history)->phases.items[phase->next])

#endif
