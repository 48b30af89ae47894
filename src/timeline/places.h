/* Finds the ports that an event speaks of, with the help of the fabrics where there are any. */
#ifndef IBTRIAGE_TIMELINE_PLACES_H
#define IBTRIAGE_TIMELINE_PLACES_H

#include "src/model/observations.h"
#include "src/site/site.h"

enum found_by { FOUND_BY_GUID, FOUND_BY_NAME, FOUND_BY_LID };

struct place {
    uint64_t guid;   /* 0 where nothing was found */
    uint8_t number;  /* 0 for a whole switch, and where it is unknown */
    bool is_adapter; /* UFM's numbers for those are unreliable, so the GUID alone counts */
    uint8_t found_by;
};

/* One subnet at one time. */
struct dated_graph {
    const struct site *site;
    int64_t time;
    unsigned subnet;
    const struct capture *capture;
    const char *path; /* of its first scan */
    struct index_map by_name, by_lid, by_system_guid;
};

struct places {
    ARRAY(struct dated_graph) graphs; /* of each subnet, the older first; there may be none */
    ARRAY(const struct observations *) observations;
};

/* For each graph, before any event is placed. */
void dated_graph_index(struct dated_graph *graph);
void places_release(struct places *places);

/* What the event is about; of a link, its first end. */
struct place place_of_event(const struct places *places, const struct event *event);
/* Fills both ends; the second has no GUID unless the event is about a link. */
void places_of_event(const struct places *places, const struct event *event, struct place ends[2]);

uint64_t place_key(struct place place);
struct place place_of_port(const struct fabric *fabric, uint32_t port);
/* The node and the port in `fabric`, or NONE. */
uint32_t place_node_in(const struct fabric *fabric, struct place place);
uint32_t place_find_port(const struct fabric *fabric, struct place place);
/* From the first fabric that has it; else NULL. */
const struct node *place_find_node(const struct places *places, struct place place,
                                   const struct site **site);

bool place_is_switch(const struct places *places, struct place place);
/* Unlike `is_adapter`, this holds for an XDR plane too, which needs its number. */
bool place_is_on_host(const struct places *places, struct place place);
/* As a scan or the events give it; empty where neither does. */
const char *place_description(const struct places *places, struct place place);
/* The node's name, or else its GUID. */
const char *place_node_name(const struct places *places, struct arena *arena, struct place place);
/* "leaf03 port 39" */
const char *place_name(const struct places *places, struct arena *arena, struct place place);
/* Empty for a switch, and where it is unknown. */
struct span place_host(const struct places *places, struct place place);
/* Whether an uptime shows that the node booted at about this time. */
bool place_booted_around(const struct places *places, struct place place, int64_t time);
/* Whether the event's LIDs and routes are those of the graph's subnet. Every subnet uses the same
 * numbers, so the event's subnet must be known, or be the only one. */
bool places_share_subnet(const struct places *places, const struct dated_graph *graph,
                         const struct event *event);
bool places_have_several_subnets(const struct places *places);
/* 0 where no graph has it. */
unsigned places_subnet_of_guid(const struct places *places, uint64_t guid);

#endif
