/* Making findings, and naming them. A finding's address is valid until the next one is added. */
#ifndef IBTRIAGE_ANALYSIS_FINDING_H
#define IBTRIAGE_ANALYSIS_FINDING_H

#include "src/analysis/causes.h"
#include "src/analysis/result.h"

struct finding finding_of_ports(struct result *result, enum finding_class class,
                                const struct port_ref *ports, unsigned count);
/* `end` is either end of the link. The switch nearest to the hosts is named first, and ports are
 * named as BEFORE names them wherever it has them. */
struct finding finding_of_link(struct result *result, enum finding_class class,
                               struct port_ref end);
/* A switch is written as its port 0, and an adapter as its linked ports. */
struct finding finding_of_node(struct result *result, enum finding_class class, uint32_t side,
                               uint32_t node);
/* Makes it a finding about the whole fabric. Its ports then serve only to make its id. */
struct finding finding_of_fabric(struct finding finding);
/* For a fault of BEFORE that AFTER shows gone. */
struct finding finding_as_repaired(struct result *result, struct finding finding);
struct finding *findings_add(finding_array *findings, struct finding finding);

/* These add to the result's own findings. */
struct finding *finding_add(struct result *result, enum finding_class class,
                            const struct port_ref *ports, unsigned count);
struct finding *finding_add_link(struct result *result, enum finding_class class,
                                 struct port_ref end);
struct finding *finding_add_node(struct result *result, enum finding_class class, uint32_t side,
                                 uint32_t node);
/* What became of a link, with `end` cited as both sides show it. */
struct finding *finding_add_change(struct result *result, enum finding_class class,
                                   struct port_ref end);

static inline bool finding_is_link(const struct finding *finding)
{
    return class_info(finding->class)->shape == SHAPE_LINK && finding->port_count == 2;
}

/* Whether something is wrong with a link itself. A log may give only one of its ends. */
static inline bool finding_is_link_fault(const struct finding *finding)
{
    return (finding_is_link(finding) || (finding->class == CLASS_LINK_LOST && !finding->seen_by)) &&
           class_info(finding->class)->cause == CAUSE_CABLES;
}

/* Its first or second port; where it names only one, the second is that port's peer, or NONE. */
static inline struct port_ref finding_end(const struct result *result,
                                          const struct finding *finding, unsigned end)
{
    struct port_ref first = finding->ports[0];
    if (!end || finding_is_link(finding))
        return finding->ports[end];
    return (struct port_ref){first.side, result_port(result, first)->peer};
}

/* Whether its cable has lost a link or a plane. */
static inline bool finding_takes_links(const struct finding *finding)
{
    return finding->class == CLASS_LINK_LOST || finding->class == CLASS_PLANE_MISSING;
}

/* The planes that the finding's cable has lost while it keeps others, as bits. */
static inline unsigned finding_lost_planes(const struct result *result,
                                           const struct finding *finding)
{
    if (finding->class == CLASS_PLANE_MISSING)
        return finding->facts.planes.are_crossed ? 0 : finding->facts.planes.missing;
    return finding->class == CLASS_LINK_LOST && finding->spares_planes
               ? 1U << site_plane(result_site(result, BEFORE), finding->witness.port)
               : 0;
}

/* Its ports are a host's or a switch's, and then the upper switch's, where the vote tells that. */
static inline bool finding_guesses_cable(const struct finding *finding)
{
    enum finding_class class =
        finding->class == CLASS_FAULT_REPAIRED ? finding->repaired_class : finding->class;
    return class == CLASS_UPLINKS_FEWER || class == CLASS_ADAPTERS_FEWER;
}

/* A port that is only guessed gives way to its node, so that a better guess changes no id. */
static inline struct port_ref finding_sure_port(const struct result *result,
                                                const struct finding *finding, unsigned index)
{
    struct port_ref ref = finding->ports[index];
    return finding_guesses_cable(finding)
               ? (struct port_ref){ref.side, result_node(result, ref)->first_port}
               : ref;
}

static inline bool finding_is_missing_switch(const struct result *result,
                                             const struct finding *finding)
{
    return finding->class == CLASS_NODE_MISSING &&
           node_is_switch(result_node(result, finding->ports[0]));
}

/* Or a router, or any other node at the edge of the fabric. */
static inline bool finding_is_missing_adapter(const struct result *result,
                                              const struct finding *finding)
{
    return finding->class == CLASS_NODE_MISSING && finding->port_count &&
           !finding_is_missing_switch(result, finding);
}

/* Whether it is an alarm, or a line of a log, that goes with another finding. */
static inline bool finding_is_alarm_of_other(const struct finding *finding)
{
    return finding->explains != NONE && !class_has(finding->class, TRAIT_OF_ROUTES);
}

/* Whether other findings of its incident say the same. */
static inline bool finding_is_told_by_others(const struct incident *incident,
                                             const struct finding *finding)
{
    enum finding_class other = class_told_by(finding->class);
    return other != CLASS_COUNT && incident->tally[other];
}

/* Whether its facts are `signal`. */
static inline bool finding_has_signal(const struct finding *finding)
{
    return class_has(finding->class, TRAIT_OF_SIGNAL) && !finding->is_from_events &&
           !finding->seen_by;
}

/* What took the place of the link or node, in the same shape as the finding's ports. */
void finding_set_new_link(struct result *result, struct finding *finding, uint32_t kept_end);
void finding_set_new_node(struct result *result, struct finding *finding, uint32_t node);

/* The most telling evidence goes first. A place is cited once. */
void finding_cite(struct result *result, struct finding *finding, uint32_t side,
                  struct origin origin);
/* Cites the line that shows the port, and the one that shows it on the other side, if any. */
void finding_cite_port(struct result *result, struct finding *finding, struct port_ref ref);
/* Cites only the line that shows the port on its own side. */
void finding_cite_own(struct result *result, struct finding *finding, struct port_ref ref);
void finding_cite_event(struct result *result, struct finding *finding, const struct event *event);
/* Makes them its facts, and cites them. `was` may be NULL. */
void finding_set_readings(struct result *result, struct finding *finding,
                          const struct placed_reading *was, const struct placed_reading *now);

/* The finding's ports and then those of `now`, by one index. */
static inline struct port_ref finding_port(const struct finding *finding, unsigned index)
{
    return index < finding->port_count ? finding->ports[index]
                                       : finding->now[index - finding->port_count];
}

/* From the class and the ports alone, so that one fault has one id in every run and format. */
const char *finding_id(const struct result *result, struct arena *arena,
                       const struct finding *finding);
/* The id that it would have without pseudonyms. */
const char *finding_real_id(const struct result *result, struct arena *arena,
                            const struct finding *finding);

/* "fabric", "cable", "port" and so on. These names are in JSON. */
const char *subject_name(struct subject subject);

/* Sets the qualifier to `prefix` and a hash of `name`, which may be a pseudonym. */
void finding_qualify_by_name(struct result *result, struct finding *finding, const char *prefix,
                             struct span name);

#endif
