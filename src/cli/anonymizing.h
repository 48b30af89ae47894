/* The files of --anonymize: the key, and the table that maps pseudonyms back. Each function
 * complains when it fails. */
#ifndef IBTRIAGE_CLI_ANONYMIZING_H
#define IBTRIAGE_CLI_ANONYMIZING_H

#include "src/cli/request.h"
#include "src/store/pseudonyms.h"

/* From --key-file, which is created if it is not there; else at random. */
bool anonymizing_load_key(struct request *request);
/* Writes OUTPUT.map, for its owner's eyes only. Does nothing unless an output file is anonymised.
 */
bool anonymizing_write_table(struct request *request);

#endif
