/* Blanks management keys in place, so that lengths and line numbers stay. */
#ifndef IBTRIAGE_CAPTURE_SECRETS_H
#define IBTRIAGE_CAPTURE_SECRETS_H

#include "src/base/span.h"

/* Zeroes the number after any word like M_Key, sm_key or --mkey, and the value given to a password
 * or a token. Returns how many were not zero. */
unsigned secrets_blank_text(char *text, size_t length);
/* The same for whole columns of ibdiagnet2.db_csv that have such a name. The text may come in
 * pieces of whole lines: `key_columns` starts at 0, and carries over from one to the next. */
unsigned secrets_blank_columns(char *text, size_t length, uint64_t *key_columns);

#endif
