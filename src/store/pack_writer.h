/* Writes the model of a pack: every run of every subnet in a case's captures. */
#ifndef IBTRIAGE_STORE_PACK_WRITER_H
#define IBTRIAGE_STORE_PACK_WRITER_H

#include "src/case/case.h"
#include <stdio.h>

struct pack_writer {
    FILE *out;
    struct strbuf line;
    const struct case_file *case_file;
    uint32_t run_count, capture_count;
    unsigned named_runs[2]; /* the number in the pack of the run that a side names; else 0 */
};

/* A pack's first capture is BEFORE and its last is AFTER. Any others stand between them. */
struct pack_middle {
    void (*write)(struct pack_writer *writer, void *context);
    void *context;
};

/* The case's timeline must be built, as that settles the events' times. `middle` may be NULL. */
void pack_write_model(FILE *out, const struct case_file *case_file,
                      const struct pack_middle *middle);
/* For a middle: all captures of an input, whose events must be settled too. */
void pack_write_input(struct pack_writer *writer, const struct input *input);

/* Whether the side has a capture of its own in the pack, and does not share the next side's. */
bool pack_holds_side(const struct case_file *case_file, unsigned side);
/* Whether the source is part of that capture. */
bool pack_holds_source(const struct case_file *case_file, unsigned side, uint32_t source);

#endif
