/* Messages for standard error. Only the main thread makes them. */
#ifndef IBTRIAGE_CLI_COMPLAINTS_H
#define IBTRIAGE_CLI_COMPLAINTS_H

#include "src/capture/capture.h"

/* The same exit status as that of an inconclusive verdict. */
enum { STATUS_TROUBLE = 2 };

/* Prints "ibtriage: " and the message on standard error, and returns STATUS_TROUBLE. */
int complain(const char *format, ...) PRINTF_LIKE(1, 2);
/* Until it is called with NULL, complaints go to `transcript` instead. */
void complaints_divert(struct strbuf *transcript);
/* For a warning or a note. It is never diverted, since a transcript means that a command failed. */
void tell_user(const char *format, ...) PRINTF_LIKE(1, 2);
/* Says what was not found, as in "no events were", lists what was, and returns STATUS_TROUBLE. */
int complain_of_lack(const struct capture *capture, const char *lack, const char *remedy);
int complain_of_lack_of_scan(const struct capture *capture);

#endif
