/* Plurals, lists and optional words, so that a sentence can be one format string. */
#ifndef IBTRIAGE_WORDING_GRAMMAR_H
#define IBTRIAGE_WORDING_GRAMMAR_H

#include "src/base/strbuf.h"

/* Fills in one of the program's own texts. In "# link{s} of $ {is|are} down", # is the count, $ is
 * the thing, {s} is for the plural alone, and {is|are} has both forms. */
const char *fill_in(struct arena *arena, const char *text, uint64_t count, const char *thing);
/* The same for a format, which has conversions in place of $, and none inside braces. */
const char *inflect(struct arena *arena, uint64_t count, const char *format, ...) PRINTF_LIKE(3, 4);
const char *vinflect(struct arena *arena, uint64_t count, const char *format, va_list arguments)
    PRINTF_LIKE(3, 0);

/* Adds the inflected words, unless the count is 0. */
void add_if_any(struct strbuf *text, uint64_t count, const char *words);

/* For these two, a text that is NULL or empty is left out, and so is what would go before it. */
const char *phrase_prefixed(struct arena *arena, const char *prefix, const char *text);
const char *phrase_joined(struct arena *arena, const char *first, const char *separator,
                          const char *second);

/* "2 nodes and 1 link". A count of 0 is left out. */
const char *phrase_two_counts(struct arena *arena, uint32_t first, const char *first_noun,
                              uint32_t second, const char *second_noun);
/* "a, b and c", where `last` is " and ". */
const char *phrase_series(struct arena *arena, const char *const *items, size_t count,
                          const char *last);
/* "a, b and 3 more": the first `most`, and the number of the rest after `last`. */
const char *phrase_first_few(struct arena *arena, const text_array *items, uint32_t most,
                             const char *separator, const char *last);
/* "at TIME", or "5 times from TIME to TIME". */
const char *phrase_times(struct arena *arena, uint64_t count, int64_t first, int64_t last);
/* names_as_ranges, from names in any order. It frees the items, and leaves their number. */
const char *phrase_ranges(struct arena *arena, text_array *names, size_t width);

#endif
