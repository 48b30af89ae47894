/* The functions that word each class of finding. details.c has their table. */
#ifndef IBTRIAGE_WORDING_DETAIL_WRITERS_H
#define IBTRIAGE_WORDING_DETAIL_WRITERS_H

#include "src/analysis/result.h"
#include "src/base/arena.h"

/* A finding that is being worded. */
struct detail {
    const struct result *result;
    const struct finding *finding;
    const union finding_facts *facts;
    struct arena *arena;
    const struct port *witness;
    const struct port *twin; /* the witness as the other capture has it, or NULL */
};

typedef const char *detail_writer(const struct detail *detail);

/* What changed between two captures. details.c words the rest. */
detail_writer detail_link_lost, detail_link_unobserved, detail_link_moved, detail_link_added,
    detail_rate_changed, detail_node_missing, detail_node_unobserved, detail_node_replaced,
    detail_node_added, detail_node_renamed, detail_lid_changed, detail_aggregation_node_lost,
    detail_link_downs, detail_reboot_suspected, detail_uptime, detail_counters,
    detail_high_counters, detail_firmware_changed, detail_manager_moved, detail_cable_serial;

/* For a finding of any class that only events show. */
detail_writer detail_events;

#endif
