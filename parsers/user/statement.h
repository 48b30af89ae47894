/* One line of a file that people write for ibtriage: words and key=value pairs, then perhaps a
 * comment. Quotes keep blanks, and nothing is special inside them, so patterns stay as typed. */
#ifndef IBTRIAGE_PARSERS_USER_STATEMENT_H
#define IBTRIAGE_PARSERS_USER_STATEMENT_H

#include "src/capture/user_file.h"

enum { STATEMENT_TOKENS_MAX = 16 };

struct statement {
    struct token {
        const char *key; /* NULL for a word */
        const char *value;
        bool is_taken;
    } tokens[STATEMENT_TOKENS_MAX];
    unsigned count;
};

/* Splits the file's current line. Fails on a comment, and on a line that it rejects. */
bool statement_split(struct statement *statement, struct user_file *file);
/* The value of `key`, or without a key the next word; NULL if there is none. */
const char *statement_take(struct statement *statement, const char *key);
/* Rejects the line if a token has not been taken. */
void statement_finish(const struct statement *statement, struct user_file *file);

/* The first statement must be "version N", with N up to `newest`. `*stated` is 0 until then. True
 * for that statement, be it valid or rejected. */
bool statement_is_version(struct statement *statement, struct user_file *file, unsigned newest,
                          unsigned *stated);

#endif
