/* The field's terms, for a reader who is not of the field. */
#ifndef IBTRIAGE_WORDING_GLOSSARY_H
#define IBTRIAGE_WORDING_GLOSSARY_H

#include "src/base/arena.h"
#include "src/base/span.h"

/* A sentence for each term that the text uses; may be empty. */
const char *glossary_for(struct arena *arena, struct span text);

#endif
