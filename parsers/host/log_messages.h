/* Finds the row of src/model/messages.c that a line fits. */
#ifndef IBTRIAGE_PARSERS_HOST_LOG_MESSAGES_H
#define IBTRIAGE_PARSERS_HOST_LOG_MESSAGES_H

#include "src/base/pattern.h"
#include "src/model/messages.h"

struct message_match {
    const struct message *row; /* NULL where none fits */
    unsigned index;
    struct pattern *found;
};

struct message_match message_in_line(struct span line);

#endif
