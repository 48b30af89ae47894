/* Keeps a run from being called clean while a newer one, which was passed over, shows otherwise. */
#ifndef IBTRIAGE_CASE_OUTDATED_H
#define IBTRIAGE_CASE_OUTDATED_H

#include "src/case/input.h"

/* If a newer run of the subnet disagrees with `chosen`, notes that as a problem of the capture,
 * which then counts as partly read. */
void input_doubt_if_outdated(struct input *input, const struct run *chosen);
/* Whether the subnet of `other` was scanned along with `last`, and at `other` again without it. */
bool input_was_scanned_again(const struct input *input, const struct run *last,
                             const struct run *other);

#endif
