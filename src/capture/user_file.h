/* A text file that the user names in an option, decoded and sanitized like a capture's. */
#ifndef IBTRIAGE_CAPTURE_USER_FILE_H
#define IBTRIAGE_CAPTURE_USER_FILE_H

#include "src/base/arena.h"
#include "src/capture/lines.h"

struct user_file {
    const char *path; /* printable */
    struct line line;
    struct arena *arena;
    const char *error;      /* set by user_file_reject; it ends the reading */
    uint32_t open_row_line; /* where a row of CSV began that a quoted cell has not let end; or 0 */
};

/* A line of a policy may be a compiled pattern, and so costs more. */
enum { USER_LINES_MAX = 2000000, POLICY_LINES_MAX = 50000 };

/* Calls `read_line` for each line that is not empty. Returns NULL, or a message in `arena` that
 * names the file, the line and the cause. */
const char *user_file_read(struct arena *arena, const char *path, uint32_t lines_max,
                           void (*read_line)(struct user_file *file, void *context), void *context);
void user_file_reject(struct user_file *file, const char *format, ...) PRINTF_LIKE(2, 3);
void user_file_reject_open_row(struct user_file *file);

#endif
