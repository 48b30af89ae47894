/* Finds the ports that an event speaks of, with the help of the fabrics where there are any. */
#ifndef IBTRIAGE_TIMELINE_PLACES_H
#define IBTRIAGE_TIMELINE_PLACES_H

#include "src/case/snapshot.h"

enum found_by { FOUND_BY_GUID, FOUND_BY_NAME, FOUND_BY_LID };

struct place {
    uint64_t guid;   /* 0 where nothing was found */
    uint8_t number;  /* 0 for a whole switch, and where it is unknown */
    bool is_adapter; /* UFM's numbers for those are unreliable, so the GUID alone counts */
    uint8_t found_by;
};

struct places {
    const struct snapshot *snapshots;
    unsigned snapshot_count;
    ARRAY(const struct observations *) observations;
    /* Built on first use, for each snapshot. */
    bool is_indexed;
    struct index_map by_name[2], by_lid[2], adapters_of_host[2];
    struct arena arena;
};

void places_init(struct places *places, const struct snapshot *snapshots, unsigned count);
void places_release(struct places *places);

/* Fills both ends; the second has no GUID unless the event is about a link. */
void places_of_event(struct places *places, const struct event *event, struct place ends[2]);
/* Sets the missing far end of a link, if a fabric knows it. */
void places_complete_link(const struct places *places, struct place ends[2]);

uint64_t place_key(struct place place);
struct place place_of_port(const struct fabric *fabric, uint32_t port);
/* The port in `fabric`, or NONE. */
uint32_t place_find_port(const struct fabric *fabric, struct place place);
/* From the first fabric that has it; else NULL. */
const struct node *place_find_node(const struct places *places, struct place place,
                                   const struct fabric **fabric);

bool place_is_switch(const struct places *places, struct place place);
/* The node's name, or else its GUID. */
const char *place_node_name(const struct places *places, struct arena *arena, struct place place);
/* "leaf03 port 39 (1/20/1)" */
const char *place_name(const struct places *places, struct arena *arena, struct place place);
/* Empty for a switch, and where it is unknown. */
struct span place_host(const struct places *places, struct place place);
/* How many adapters the fabrics give the host; 0 without one. */
uint32_t places_count_adapters(struct places *places, struct span host);

#endif
