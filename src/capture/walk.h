/* Finds the files of a capture, opens compression and archives to any depth, and hands over each
 * plain member as a stream. Nothing is written to disk. */
#ifndef IBTRIAGE_CAPTURE_WALK_H
#define IBTRIAGE_CAPTURE_WALK_H

#include "src/capture/capture.h"

struct member {
    const char *path; /* printable; nested archives are joined by '!' */
    int64_t modified;
    struct stream *stream;
};

struct member_visitor {
    struct capture *capture;
    void (*visit)(void *context, const struct member *member);
    void *context;
};

/* Visits every member of `path`: an archive, a directory, one file, or "-" for standard input.
 * Directories are walked in the order of their names. Where the path is not the whole capture, but
 * one that the user adds to it, the members' paths start with it. */
void walk(const struct member_visitor *visitor, const char *path, bool is_whole_capture);
/* The same for what is open already. `descriptor` is the seekable file behind it, or -1. */
void unpack(const struct member_visitor *visitor, const struct member *member, int descriptor,
            bool is_whole_capture);

/* True for standard input too: one walk uses these up. */
bool walk_is_pipe(const char *path);

#endif
