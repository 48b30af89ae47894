/* Routes a model over shortest paths, and prints its tables as opensm.fdbs. */
#ifndef IBTRIAGE_TESTS_BENCH_PRINT_TABLES_H
#define IBTRIAGE_TESTS_BENCH_PRINT_TABLES_H

#include <stdio.h>

#include "tests/support/model.h"

/* Every adapter must have one port, cabled to a switch. */
void print_tables(FILE *out, const struct model *model);

#endif
