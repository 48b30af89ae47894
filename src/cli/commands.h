/* The table of commands. */
#ifndef IBTRIAGE_CLI_COMMANDS_H
#define IBTRIAGE_CLI_COMMANDS_H

#include "src/cli/request.h"

/* Every command in turn, then NULL. */
const struct command *command_at(size_t index);

int command_diff(struct request *request);
int command_events(struct request *request);
int command_show(struct request *request);

#endif
