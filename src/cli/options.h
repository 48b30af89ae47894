/* The one table of options. The parser and --help both read it. */
#ifndef IBTRIAGE_CLI_OPTIONS_H
#define IBTRIAGE_CLI_OPTIONS_H

#include "src/cli/request.h"

struct option_info {
    const char *name;
    char letter;
    const char *argument; /* NULL for a switch; in brackets where it is optional */
    unsigned commands;    /* enum command_bit */
    const char *help;
    /* Returns NULL, or what a valid value looks like. */
    const char *(*apply)(struct request *request, const struct option_info *option,
                         const char *value);
    size_t detail; /* for `apply`: a side, a limit, or the offset of a field in the request */
};

enum { OPTIONS_MAX = 100 };

/* Every option in turn, then NULL. */
const struct option_info *option_at(size_t index);

/* Reads the arguments that follow the command's name into `request`, whose command is set.
 * Complains and fails on a usage error. */
bool options_parse(struct request *request, int argc, char **argv);

#endif
