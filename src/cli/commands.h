/* The tables of commands and of options, and what commands share. */
#ifndef IBTRIAGE_CLI_COMMANDS_H
#define IBTRIAGE_CLI_COMMANDS_H

#include "src/analysis/history/history.h"
#include "src/cli/loading.h"
#include "src/cli/output.h"

struct given_option {
    struct request *request;
    const struct option_info *option;
    const char *value;
};

struct option_info {
    const char *name;
    char letter;
    const char *argument; /* NULL for a switch; in brackets where it is optional */
    unsigned commands;    /* enum command_bit */
    const char *help;
    /* Returns NULL, or what a valid value looks like. */
    const char *(*apply)(const struct given_option *given);
    size_t detail; /* for `apply`: a side, a limit, or the offset of a field in the request */
};

static inline bool option_value_is_optional(const struct option_info *option)
{
    return option->argument && *option->argument == '[';
}

/* Both are NULL where there is none. */
const struct command *command_named(const char *name);
const struct option_info *option_at(size_t index);
/* Whether it must wait for every --timezone. */
bool option_needs_zones(const struct option_info *option);
/* Reads what follows the command's name into `request`, whose command is set. Complains and fails
 * on a usage error. */
bool command_line_read(struct request *request, int argc, char **argv);

/* --help: that of the program where `command` is NULL. */
void help_write(FILE *out, const struct command *command);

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

/* Writes the request's assessment, having fetched the source lines that the format quotes. */
void write_report(FILE *out, const struct request *request, const struct report_format *format);
/* Learns the runs of the operands, one at a time, and on request their events. An operand that has
 * only events joins the event files. Complains and fails for a pipe, which cannot be read again. */
bool history_load(struct history *history, struct request *request, bool wants_events);

#endif
