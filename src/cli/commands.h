/* The tables of commands and of options, and what commands share. */
#ifndef IBTRIAGE_CLI_COMMANDS_H
#define IBTRIAGE_CLI_COMMANDS_H

#include "src/analysis/history/history.h"
#include "src/cli/request.h"

/* NULL where there is none. */
const struct command *command_named(const char *name);
/* Reads what follows the command's name into `request`, whose command is set. Complains and fails
 * on a usage error. */
bool options_parse(struct request *request, int argc, char **argv);

/* --help: that of the program where `command` is NULL. */
void help_write(FILE *out, const struct command *command);
void help_write_item(FILE *out, unsigned hang, const char *label, const char *text);
void options_write_help(FILE *out, const struct command *command);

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

/* Whether show is asked for a list in place of a judgement. */
bool request_wants_listing(const struct request *request);

/* What explain_find finds. The items live in `arena`. */
index_array ports_named(struct arena *arena, const struct fabric *fabric, const char *what);

/* Writes the request's assessment, having fetched the source lines that the format quotes. */
void write_report(FILE *out, const struct request *request, const struct report_format *format);
/* Learns the runs of the operands, one at a time, and on request their events. An operand that has
 * only events joins the event files. Complains and fails for a pipe, which cannot be read again. */
bool history_load(struct history *history, struct request *request, bool wants_events);

#endif
