/* Writes what snapshots were built from, for parsers/pack_model.c to read back. */
#ifndef IBTRIAGE_REPORT_MODEL_WRITER_H
#define IBTRIAGE_REPORT_MODEL_WRITER_H

#include <stdio.h>

#include "src/fabric/snapshot.h"

/* Call it after the analysis, which settles the events' times. */
void model_write(FILE *out, const struct snapshot *snapshots, unsigned count);

#endif
