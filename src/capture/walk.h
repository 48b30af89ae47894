/* Finds the files of a capture on disk. */
#ifndef IBTRIAGE_CAPTURE_WALK_H
#define IBTRIAGE_CAPTURE_WALK_H

#include "src/capture/unpack.h"

/* Visits every member of `path`: an archive, a directory, one file, or "-" for standard input.
 * Directories are walked in the order of their names. */
void walk_capture(const struct member_visitor *visitor, const char *path);
/* The same for a path that the user adds to a capture; its members are labelled with `path`. */
void walk_addition(const struct member_visitor *visitor, const char *path);

/* False for standard input and pipes, which the first walk has used up. */
bool walk_can_repeat(const char *path);

#endif
