/* The links of many captures over time. It keeps no fabric: each is shown to it twice, once in any
 * order to learn the links, and once in the order of time to follow them. */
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
    TRANSITION_IMPROVED
};

/* It holds from its capture up to that of the link's next phase. */
struct phase {
    uint32_t capture, next;
    uint32_t known_before; /* the last earlier capture that saw the link; or NONE */
    uint32_t line;
    const char *source;   /* NULL for a link that is not seen */
    const char *new_peer; /* what a port of a recabled link leads to */
    struct rate rate;
    uint8_t presence, logical, physical;
    uint8_t condition, transition;
    bool lacks_lid; /* the one sign of a missing subnet manager that every format has */
};

struct tracked_end {
    uint64_t guid, node_guid;
    const char *name, *label;
    uint8_t number;
    bool guid_is_assumed;
};

/* From the most pressing to the least. */
enum standing {
    STILL_BROKEN,
    STILL_RECABLED,
    RECURRING,
    REPAIRED,
    CHANGED,
    STEADY,
    STANDING_COUNT
};

struct tracked_link {
    struct tracked_end ends[2];
    uint32_t first_phase, last_phase;
    uint32_t known_phase, known_capture; /* the last that saw the link; or NONE */
    uint32_t breaks, first_transition;   /* the second is a capture */
    struct rate best;
    bool was_up, is_broken;
    bool came_up; /* it was first seen down, or with other cables in its ports */
    uint8_t standing;
};

struct history_capture {
    const char *name;
    struct timestamp time;
    int64_t place;         /* its time; without one, that of the capture that was named before it */
    unsigned operand, run; /* where to find it again */
    uint32_t links, unseen_links;
    bool is_partial;
};

/* A zeroed history is empty. */
struct history {
    struct arena arena;
    ARRAY(struct history_capture) captures;
    ARRAY(struct tracked_link) links; /* once finished: those that changed go first, in order */
    ARRAY(struct phase) phases;
    struct index_map link_by_ends, known_guids, text_by_hash;
    text_array texts, notes;
    bool lacks_captures, has_ties;

    uint32_t changed_count, counts[STANDING_COUNT];
    enum verdict verdict;
    const char *summary;
};

/* Fails, and learns nothing, for a fabric that has no GUID in common with the earlier ones. */
bool history_learn(struct history *history, const struct snapshot *snapshot, unsigned operand);
void history_order_captures(struct history *history);
void history_follow(struct history *history, uint32_t capture, const struct snapshot *snapshot);
void history_finish(struct history *history);
void history_release(struct history *history);

void history_note(struct history *history, const char *format, ...) PRINTF_LIKE(2, 3);
/* A copy that lives as long as the history, shared by all who ask for it. NULL stays NULL. */
const char *history_text(struct history *history, const char *text);

#define LINK_EACH_PHASE(history, link, phase)                                                      \
    for (const struct phase *phase = &(history)->phases.items[(link)->first_phase]; phase;         \
         phase = phase->next == NONE ? NULL : &(history)->phases.items[phase->next])

#endif
