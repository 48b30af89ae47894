/* Finds the files of a capture on disk. */
#ifndef IBTRIAGE_CAPTURE_WALK_H
#define IBTRIAGE_CAPTURE_WALK_H

#include "src/capture/unpack.h"

/* Visits every member of `path`: an archive, a directory, one file, or "-" for standard input.
 * Directories are walked in the order of their names. */
void walk_capture(const struct member_visitor *visitor, const char *path);
/* The same for a path that the user adds to a capture; its members are labelled with `path`. */
void walk_addition(const struct member_visitor *visitor, const char *path);

/* True for standard input too: one walk uses these up. */
bool walk_is_pipe(const char *path);

#endif
