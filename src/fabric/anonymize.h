/* Replaces everything that identifies a site in what was read, before any analysis sees it. Free
 * text is withheld whole, as nobody can tell what it names. */
#ifndef IBTRIAGE_FABRIC_ANONYMIZE_H
#define IBTRIAGE_FABRIC_ANONYMIZE_H

#include "src/fabric/input.h"
#include "src/fabric/pseudonyms.h"

/* The pseudonyms must outlive the input. */
void input_anonymize(struct input *input, struct pseudonyms *pseudonyms);

#endif
