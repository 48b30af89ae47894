/* Blanks management keys in place, so that lengths and line numbers stay. */
#ifndef IBTRIAGE_CAPTURE_SECRETS_H
#define IBTRIAGE_CAPTURE_SECRETS_H

#include "src/base/pattern.h"
#include "src/base/span.h"

/* What follows "User " in an event about a login. */
#define OF_A_LOGIN "(?=[^\"\\n]{0,200}\\b(?:(?:dis)?connected|logged|log ?(?:in|out)|authenticat))"

/* Zeroes the number after any word like M_Key, sm_key or --mkey, the value given to a password or a
 * token, and what an event says of a user's login. Returns how many keys were not zero. */
unsigned secrets_blank_text(char *text, size_t length);
/* The same for whole columns of ibdiagnet2.db_csv that have such a name. The text may come in
 * pieces of whole lines: `key_columns` starts at 0, and carries over from one to the next. */
unsigned secrets_blank_columns(char *text, size_t length, uint64_t *key_columns);

#endif
