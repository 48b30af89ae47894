/* Writes what snapshots were built from, for parsers/pack_model.c to read back. */
#ifndef IBTRIAGE_STORE_PACK_WRITER_H
#define IBTRIAGE_STORE_PACK_WRITER_H

#include <stdio.h>

#include "src/case/snapshot.h"

/* Call it after the analysis, which settles the events' times. */
void model_write(FILE *out, const struct snapshot *snapshots, unsigned count);

#endif
