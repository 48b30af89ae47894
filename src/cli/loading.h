/* From the operands of a request to its case. What can fail complains when it does. */
#ifndef IBTRIAGE_CLI_LOADING_H
#define IBTRIAGE_CLI_LOADING_H

#include "src/cli/request.h"

/* As a `side_count`: as many as the capture was packed with, or 1 for what is no pack. */
enum { SIDES_AS_PACKED = 0 };

/* Reads captures, two at a time, in place of what `inputs` held and of the request's case. The
 * request's event files are added to the last. */
void load_inputs(struct request *request, struct input *inputs, const struct operand *operands,
                 unsigned count);
/* Reads the user's files and one or two captures, and builds the request's case of `side_count`
 * sides: two from one capture are its oldest and newest run. */
bool load_case(struct request *request, const struct operand *operands, unsigned count,
               unsigned side_count);
/* The same, and then makes and words the request's assessment. The case cannot be packed. */
bool load_and_assess(struct request *request, const struct operand *operands, unsigned count,
                     unsigned side_count);
/* Builds a case of one side, from a usable input. Without `run`, the choice may be a guess. */
void build_case_alone(struct case_file *case_file, struct request *request, struct input *input,
                      unsigned run);
/* Fits the plan, if there is one, to the request's case. */
bool fit_plan(struct request *request);

/* Of a directory that gains a capture each night, makes each capture an operand, so that one is
 * read at a time. Entries whose names have the same date, or else the same digits, are the parts of
 * one. */
void split_series_of_captures(struct request *request);

#endif
