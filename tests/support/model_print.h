/* Prints what a scan of a model would find. */
#ifndef IBTRIAGE_TESTS_SUPPORT_MODEL_PRINT_H
#define IBTRIAGE_TESTS_SUPPORT_MODEL_PRINT_H

#include "tests/support/model.h"

enum layout {
    LAYOUT_IBNETDISCOVER,
    LAYOUT_PORTS,
    LAYOUT_IBDIAGNET_IBNETDISCOVER,
    /* These show port states. */
    LAYOUT_IBLINKINFO,
    LAYOUT_IBLINKINFO_LINE,
    LAYOUT_IBDIAGNET_IBLINKINFO,
    LAYOUT_CACHE,
    LAYOUT_COUNT,
};

/* The bytes live in `arena`, and end in a NUL that the span leaves out. */
struct span model_print(const struct model *model, enum layout layout, struct arena *arena);

#endif
