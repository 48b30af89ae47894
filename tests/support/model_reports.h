/* Prints a model as the reports that know no order of discovery. All its nodes must be linked. */
#ifndef IBTRIAGE_TESTS_SUPPORT_MODEL_REPORTS_H
#define IBTRIAGE_TESTS_SUPPORT_MODEL_REPORTS_H

#include "tests/support/model.h"

struct span model_print_net_dump(const struct model *model, struct arena *arena);
/* As OpenSM writes it: each link from both of its ends. */
struct span model_print_subnet_list(const struct model *model, struct arena *arena);

#endif
