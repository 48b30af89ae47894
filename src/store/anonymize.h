/* Replaces everything that identifies a site in what was read, before any analysis sees it. Free
 * text is withheld whole, as nobody can tell what it names. */
#ifndef IBTRIAGE_STORE_ANONYMIZE_H
#define IBTRIAGE_STORE_ANONYMIZE_H

#include "src/case/input.h"
#include "src/store/pseudonyms.h"

/* The pseudonyms must outlive the input. */
void input_anonymize(struct input *input, struct pseudonyms *pseudonyms);

#endif
