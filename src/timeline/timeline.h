/* The events of one or more captures: each once, in order, and folded into interruptions. */
#ifndef IBTRIAGE_TIMELINE_TIMELINE_H
#define IBTRIAGE_TIMELINE_TIMELINE_H

#include "parsers/user/sacct.h"
#include "src/timeline/places.h"

/* Events that lie this close together are taken to share a cause. */
#define SAME_MOMENT (90 * SECOND)

struct mark {
    int64_t time;
    const char *text;
};

/* A job's time on one host. */
struct job_stay {
    uint64_t host;             /* a hash; 0 for a job of too many to list */
    int64_t start, latest_end; /* of this stay and those before it on the host */
    uint32_t job;
};

/* What the user knows of the workload. */
struct workload {
    ARRAY(struct mark) marks;
    job_array jobs;
    ARRAY(struct job_stay) stays; /* by host, and then by start */
};

/* Once its jobs are read. */
void workload_index_jobs(struct workload *workload);
/* Adds those that ran on any of the hosts at some time from `from` to `to`, as "4711 (FAILED)". */
void workload_find_jobs(const struct workload *workload, struct arena *arena,
                        const text_array *hosts, int64_t from, int64_t to, text_array *jobs);

/* A capture, as far as its events go. */
struct event_input {
    struct capture *capture; /* NULL where it is there already under another index */
    struct observations *observations;
    ARRAY(struct timestamp) scan_times;
};

/* What one source covers. */
struct coverage {
    const struct event_log *log;
    struct event *events; /* `log->count` of them, in the order of its lines */
    const char *path;
    uint32_t input;
    int64_t first, last; /* of its events */
    int64_t until;       /* when it was copied, where that is known and later */
    uint32_t repeats;    /* events that another source or page has too */
    const char *zone;    /* NULL where UTC was assumed */
    unsigned subnet;     /* that its events name; 0 for several or none */
    bool is_history;     /* and not a list of alarms */
    bool is_newest_first;
};

enum outcome {
    OUTCOME_CAME_BACK,
    OUTCOME_BACK_UNDATED, /* it went down again, or a scan shows it, so it must have come back */
    OUTCOME_NEVER,
};

/* One time that a link went down. */
struct link_down {
    struct place ends[2];
    int64_t start, end;
    uint32_t event; /* the one that began it */
    uint32_t interruption;
    uint32_t earlier[2]; /* the previous one at each end, or NONE */
    enum outcome outcome;
};

/* The previous one at the end of `link_down` whose place_key is `key`; or NONE. */
static inline uint32_t link_down_before(const struct link_down *link_down, uint64_t key)
{
    return link_down->earlier[place_key(link_down->ends[0]) != key];
}

enum interruption_cause {
    INTERRUPTION_LINK,
    INTERRUPTION_DISABLED,
    INTERRUPTION_SWITCH, /* if it came back, a suspected reboot */
    INTERRUPTION_HOST,
    INTERRUPTION_SUBNET_MANAGER,
    INTERRUPTION_FAILOVER,
    /* These are trouble with UFM's view, and not with the fabric. */
    INTERRUPTION_UFM,
    INTERRUPTION_STALE_VIEW,
    INTERRUPTION_SUPPRESSION,
    INTERRUPTION_OUT_OF_BAND,
    INTERRUPTION_CAUSE_COUNT,
};

/* What befell the planes of one XDR cable or switch at one moment. People are told of it once. */
struct plane_set {
    uint64_t thing;  /* a key of the cable or switch */
    unsigned planes; /* as bits; 0 where no graph has the chips */
    uint32_t count, event_count, link_down_count, still_down;
    int64_t end;
};

struct interruption {
    enum interruption_cause cause;
    enum outcome outcome;
    int64_t start, end;
    struct place subject;
    uint32_t serial;             /* the index that it had before they were sorted */
    uint32_t event, event_count; /* the first, and how many there are */
    uint32_t link_down, link_down_count, still_down; /* likewise; `link_down` is NONE without one */
    bool is_proven_reboot;                           /* by the node's uptime */
    bool is_upgrade;          /* events say that its switch was being upgraded */
    struct plane_set *planes; /* that it is one of; NULL if it came alone */
};

/* Whether it is of one link, which `link_down` then gives, and not of a node or a service. */
static inline bool interruption_is_of_link(const struct interruption *interruption)
{
    return interruption->cause <= INTERRUPTION_DISABLED && interruption->link_down != NONE;
}

/* As if no other plane had gone down with it. */
static inline struct interruption interruption_alone(struct interruption interruption)
{
    interruption.planes = NULL;
    return interruption;
}

/* With the events of its other planes. */
static inline uint32_t interruption_event_count(const struct interruption *interruption)
{
    return interruption->planes ? interruption->planes->event_count : interruption->event_count;
}

/* Whether an earlier call with this map had another plane of the same set. */
bool interruption_is_repeat(struct index_map *told, const struct interruption *interruption);

struct timeline {
    struct arena arena;
    ARRAY(struct event_input) inputs;
    struct places places;
    const struct workload *workload; /* may be NULL */

    ARRAY(struct coverage) coverage;
    ARRAY(struct event *) events;
    uint32_t *interruption_of;                /* for each event; NONE for most */
    ARRAY(struct link_down) link_downs;       /* by their start */
    struct index_map last_link_down_at;       /* by place_key */
    ARRAY(struct interruption) interruptions; /* by their start */
    text_array notes;
};

/* The caller has zeroed the timeline, and set its inputs, its workload and the graphs of its
 * places. This settles the events in place, so it is done once. Afterwards it is only read. */
void timeline_build(struct timeline *timeline);
void timeline_release(struct timeline *timeline);

void timeline_note(struct timeline *timeline, const char *format, ...) PRINTF_LIKE(2, 3);
const struct source *timeline_source(const struct timeline *timeline, uint32_t input,
                                     uint32_t source);

/* Whether what is known to be of subnet `own`, which may be 0, counts for `subnet`. */
static inline bool is_of_subnet(unsigned own, unsigned subnet)
{
    return !own || own == subnet;
}

static inline const struct event *timeline_event(const struct timeline *timeline, uint32_t index)
{
    return timeline->events.items[index];
}

/* The same for each time that one link, or several planes of one cable, went down. */
static inline uint64_t interruption_link_key(const struct timeline *timeline,
                                             const struct interruption *interruption)
{
    return interruption->planes
               ? interruption->planes->thing
               : place_key(timeline->link_downs.items[interruption->link_down].ends[0]);
}

/* The times that an interruption's links went down. Those of others can lie between them. */
struct link_down_walk {
    uint32_t index, left;
};

static inline struct link_down_walk link_downs_of(const struct interruption *interruption)
{
    return (struct link_down_walk){interruption->link_down, interruption->link_down_count};
}

/* NULL after the last. */
static inline const struct link_down *link_down_next(const struct timeline *timeline,
                                                     struct link_down_walk *walk)
{
    if (!walk->left)
        return NULL;
    const struct link_down *link_downs = timeline->link_downs.items;
    const struct link_down *found = &link_downs[walk->index];
    if (--walk->left)
        while (link_downs[++walk->index].interruption != found->interruption)
            continue;
    return found;
}

/* Adds the jobs that ran on the interruption's hosts while it lasted, as "4711 (FAILED)". */
void interruption_jobs(const struct timeline *timeline, struct arena *arena,
                       const struct interruption *interruption, text_array *jobs);

/* The switch that an alarm says is down; it has no GUID for any other event. An alarm stands until
 * someone clears it, however old it is. */
struct place place_of_switch_alarm(const struct timeline *timeline, const struct event *event);
/* The first stretch between `from` and `to` that no source of the subnet covers. Fails if there is
 * none. */
bool timeline_find_gap(const struct timeline *timeline, unsigned subnet, int64_t from, int64_t to,
                       int64_t gap[2]);

/* Whether an event from index `first` on shows a master at work after `last_word`, and none says
 * later that it stopped. */
bool timeline_shows_master_since(const struct timeline *timeline, uint32_t first, int64_t last_word,
                                 unsigned subnet);

/* The stages of timeline_build. */
void timeline_settle_times(struct timeline *timeline);
void timeline_collect_events(struct timeline *timeline);
/* Returns the link_down of each event, or NONE. The caller frees the array. */
uint32_t *timeline_find_link_downs(struct timeline *timeline);
void timeline_fold(struct timeline *timeline, const uint32_t *link_down_of);
/* Gives each link_down its interruption. The events of switches must be folded already. */
void timeline_fold_link_downs(struct timeline *timeline);
void timeline_find_outcomes(struct timeline *timeline);
void timeline_join_planes(struct timeline *timeline);

/* Adds an interruption that starts with the event at `event`, and returns its index. */
uint32_t interruption_begin(struct timeline *timeline, enum interruption_cause cause,
                            struct place subject, uint32_t event);

#endif
