/* Prints a model as ibdiagnet's db_csv. Its links must be 4x, at EDR or HDR. */
#ifndef IBTRIAGE_TESTS_SUPPORT_MODEL_DB_CSV_H
#define IBTRIAGE_TESTS_SUPPORT_MODEL_DB_CSV_H

#include "tests/support/model.h"

struct span model_print_db_csv(const struct model *model, struct arena *arena);

#endif
