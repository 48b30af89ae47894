/* The table of commands. */
#ifndef IBTRIAGE_CLI_COMMANDS_H
#define IBTRIAGE_CLI_COMMANDS_H

#include "src/cli/request.h"

/* Every command in turn, then NULL. */
const struct command *command_at(size_t index);

int command_check(struct request *request);
int command_diff(struct request *request);
int command_events(struct request *request);
int command_explain(struct request *request);
int command_export(struct request *request);
int command_history(struct request *request);
int command_pack(struct request *request);
int command_show(struct request *request);

/* show, when it is asked for a list in place of a judgement. */
bool request_wants_listing(const struct request *request);
int command_listing(struct request *request);

#endif
