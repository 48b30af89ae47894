/* --help, made from the tables of commands and options. */
#ifndef IBTRIAGE_CLI_HELP_H
#define IBTRIAGE_CLI_HELP_H

#include "src/cli/request.h"

void help_program(FILE *out);
void help_command(FILE *out, const struct command *command);

#endif
