/* The lines in which OpenSM gives an error a code: "ERR 3113: MAD completed in error ...". */
#ifndef IBTRIAGE_PARSERS_OPENSM_OPENSM_ERRORS_H
#define IBTRIAGE_PARSERS_OPENSM_OPENSM_ERRORS_H

#include "parsers/section.h"

/* Zero it. */
struct opensm_errors {
    const char *route; /* that the line before the error named */
    uint32_t route_line, count;
    struct index_map last_of_code; /* to the events */
};

/* For each line. If it is an error that needs an event of its own, gives `event` its code and what
 * it names, takes the transaction's id off `text`, and returns true. */
bool opensm_errors_read(struct opensm_errors *errors, struct section *section, struct span *text,
                        struct event *event);
void opensm_errors_release(struct opensm_errors *errors);

#endif
