/* The links of many captures over time. Each capture is shown to it twice: once in any order to
 * learn its time and subnet, and once in the order of time to be matched with all that is known. */
#ifndef IBTRIAGE_ANALYSIS_HISTORY_HISTORY_H
#define IBTRIAGE_ANALYSIS_HISTORY_HISTORY_H

#include "src/analysis/result.h"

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

/* A node and those that replaced it are one known node. */
struct known_node {
    struct node node; /* only what matching reads */
    const char *name;
    const char *box_name; /* of the XDR switch that it is a chip of; else NULL */
    uint64_t hardware;    /* its GUID when it was first seen, or last exchanged */
    uint8_t subnet;
};

struct known_port {
    struct port port; /* its peer is the last that it had, even if the link is down now */
    uint32_t alias;   /* equal for ports that may be one, which formats name differently */
    uint32_t first_sighting, last_sighting;
    bool is_in_way; /* of the history's hosts, in some capture */
};

/* What a capture shows of a port or a link. */
struct link_state {
    struct rate rate;
    uint8_t presence, logical, physical;
    bool lacks_lid; /* the one sign of a missing subnet manager that every format has */
};

struct cited_line {
    const char *source; /* NULL for what is not seen */
    uint32_t capture, line;
};

/* A port's state from the cited capture up to that of its next sighting. */
struct sighting {
    struct cited_line cited;
    uint64_t hardware;
    uint32_t next, peer;
    struct link_state state;
};

/* It holds from its capture up to that of the link's next phase. */
struct phase {
    uint32_t capture, next;
    uint32_t known_before; /* the last earlier capture that saw the link; or NONE */
    uint32_t port, peer;   /* the known port that shows it, and what that leads to */
    struct cited_line cited;
    uint64_t old_guid, new_guid; /* 0, unless the port's node was exchanged */
    struct link_state state;
    uint8_t condition, transition;
    uint8_t planes; /* a bit for each plane that it is about; 0 for all of the cable */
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

/* One link, or the planes of an XDR cable together. */
struct tracked_link {
    uint32_t ends[2]; /* known ports */
    uint32_t cable;   /* equal for the planes of one cable */
    uint32_t first_phase, last_phase;
    uint32_t breaks, first_transition; /* the second is a capture */
    uint8_t subnet, plane, standing;
    bool is_internal, joins_planes;
};

typedef ARRAY(struct tracked_link) tracked_link_array;

/* One run of one subnet. */
struct history_capture {
    const char *name;
    struct timestamp time;
    int64_t place;         /* its time; without one, that of the capture that was named before it */
    unsigned operand, run; /* where to find it again */
    unsigned packed_in;
    uint32_t round;    /* equal for the subnets that were captured together */
    uint32_t position; /* among the captures of its subnet */
    uint32_t links, cables, unseen_links, unseen_cables;
    uint8_t subnet;
    bool is_partial;
    bool shows_run; /* its operand has several rounds, so the name is not enough */
};

struct history_subnet {
    index_array captures;      /* those that were followed */
    uint32_t size;             /* the nodes of its largest capture */
    bool has_chips, has_boxes; /* how its captures show an XDR switch */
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

/* Why the absence of a fault would prove too little. */
enum history_doubt {
    HISTORY_DOUBT_NONE,
    HISTORY_DOUBT_UNKNOWN_HOSTS,
    HISTORY_DOUBT_CAPTURE_LEFT_OUT,
    HISTORY_DOUBT_ORDER,
    HISTORY_DOUBT_SUBNET_MISSING,
    HISTORY_DOUBT_LINKS_UNSEEN
};

/* An interruption, a mark, or a fault in a job's way, in words. It does not change the verdict. */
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
    struct history_subnet subnets[SUBNETS_MAX];
    unsigned subnets_learnt;
    ARRAY(struct known_node) nodes;
    ARRAY(struct known_port) ports;
    ARRAY(struct sighting) sightings;
    ARRAY(struct phase) phases;
    ARRAY(struct history_note) notes;
    struct index_map link_by_ends, subnet_by_guid, text_by_hash;
    text_array texts;
    const char *first_name; /* of the capture that the others must be related to */
    uint32_t round_count;
    bool lacks_captures, has_ties, has_planes;

    const struct workload *workload; /* may be NULL */
    happening_array happenings;
    struct index_map happening_at;
    ARRAY(struct logged_time) logged;

    const struct host_set *hosts; /* that it is about; may be NULL */
    bool *has_host;               /* for each of them */
    uint32_t left_out;            /* links elsewhere that changed */

    /* Once finished, both are in order, and those that changed go first. `cables` joins the planes
     * of each XDR cable, and also has the links inside boxes. */
    tracked_link_array links, cables;
    uint32_t changed_links, changed_cables;
    unsigned subnet_count;
    enum history_doubt doubt;
    enum verdict verdict;
};

/* Fails for a run that is no subnet, or one too many. */
bool history_learn(struct history *history, const struct snapshot *snapshot, unsigned operand);
/* Notes what could not be read of a capture. */
void history_learn_problems(struct history *history, const struct input *input);
/* Leaves out the captures that are unrelated to the first. Fails if no subnet has two. */
bool history_order_captures(struct history *history);
void history_follow(struct history *history, uint32_t capture, const struct snapshot *snapshot);
void history_finish(struct history *history);
/* Those of its hosts that no capture has, as a hostlist; or NULL. */
const char *history_unknown_hosts(const struct history *history, struct arena *arena);
void history_release(struct history *history);

static inline const struct port *history_port(const struct history *history, uint32_t port)
{
    return &history->ports.items[port].port;
}

static inline const struct known_node *history_owner(const struct history *history, uint32_t port)
{
    return &history->nodes.items[history_port(history, port)->node];
}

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
