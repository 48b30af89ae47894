/* The functions that word findings. details.c chooses among them. */
#ifndef IBTRIAGE_WORDING_DETAIL_WRITERS_H
#define IBTRIAGE_WORDING_DETAIL_WRITERS_H

#include "src/wording/grammar.h"
#include "src/wording/phrases.h"

#define GUESS " (a guess from symmetry)"

/* A finding that is being worded. */
struct detail {
    const struct result *result;
    const struct finding *finding;
    enum finding_class class; /* of a repaired fault, what it was */
    const union finding_facts *facts;
    struct arena *arena;
    const struct fabric *fabric; /* of the witness */
    const struct port *witness;
    const struct port *twin; /* the witness as the other capture has it, or NULL */
};

typedef const char *detail_writer(const struct detail *detail);

/* These two give NULL for a class of another family. */
detail_writer detail_of_change, detail_of_guess;
/* For a finding of any class that only events, one end, a host's log or a job show. */
detail_writer detail_of_events, detail_of_end, detail_of_log, detail_of_timeout;

/* The connector of a port of the witness's capture. */
const char *detail_connector(const struct detail *detail, uint32_t port);

#endif
