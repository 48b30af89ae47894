/* The table of commands. */
#ifndef IBTRIAGE_CLI_COMMANDS_H
#define IBTRIAGE_CLI_COMMANDS_H

#include "src/cli/request.h"
#include "src/report/explanation.h"

/* Every command in turn, then NULL. */
const struct command *command_at(size_t index);

int command_check(struct request *request);
int command_diff(struct request *request);
int command_events(struct request *request);
int command_explain(struct request *request);
int command_export(struct request *request);
int command_history(struct request *request);
int command_pack(struct request *request);
int command_path(struct request *request);
int command_query(struct request *request);
int command_show(struct request *request);

/* Makes one capture of all operands: a ticket's files are one body of evidence. */
void request_join_operands(struct request *request);

/* explain, when it is asked for Markdown. */
int command_return_sheet(struct request *request);
/* explain, when its first operand is job:ID. Complains when it fails. */
bool explain_job(struct request *request, struct explanation_report *explanation);

/* show, when it is asked for a list in place of a judgement. */
bool request_wants_listing(const struct request *request);
int command_listing(struct request *request);

#endif
