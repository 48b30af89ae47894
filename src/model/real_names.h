/* The way back from pseudonyms, for a policy that speaks of real names while the report has none.
 * Nothing that it gives may reach an output. */
#ifndef IBTRIAGE_MODEL_REAL_NAMES_H
#define IBTRIAGE_MODEL_REAL_NAMES_H

#include "src/base/span.h"

#include <stdint.h>

struct real_names {
    void *context;
    uint64_t (*guid)(const void *context, uint64_t pseudonym);
    const char *(*text)(const void *context, struct span pseudonym); /* NULL for no pseudonym */
    void (*pair)(void *context, uint64_t shown_guid, uint64_t real_guid);
    const char *(*hide)(void *context, const char *text);
};

/* In these, `real` is NULL where nothing is anonymised. */

static inline uint64_t real_guid(const struct real_names *real, uint64_t guid)
{
    return real ? real->guid(real->context, guid) : guid;
}

static inline const char *real_text(const struct real_names *real, const char *text)
{
    const char *found = real && text ? real->text(real->context, span_of(text)) : NULL;
    return found ? found : text;
}

static inline struct span real_span(const struct real_names *real, struct span text)
{
    const char *found = real ? real->text(real->context, text) : NULL;
    return found ? span_of(found) : text;
}

/* A text that was made from real ones, as an output may show it. */
static inline const char *shown_text(const struct real_names *real, const char *text)
{
    return real ? real->hide(real->context, text) : text;
}

#endif
