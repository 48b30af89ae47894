/* Writes the model of a pack: every run of every subnet in a case's captures. */
#ifndef IBTRIAGE_STORE_PACK_WRITER_H
#define IBTRIAGE_STORE_PACK_WRITER_H

#include "src/case/case.h"
#include <stdio.h>

/* The case's timeline must be built, as that settles the events' times. */
void pack_write_model(FILE *out, const struct case_file *case_file);

/* Whether the side has a capture of its own in the pack, and does not share the next side's. */
bool pack_holds_side(const struct case_file *case_file, unsigned side);
/* Whether the source is part of that capture. */
bool pack_holds_source(const struct case_file *case_file, unsigned side, uint32_t source);

#endif
