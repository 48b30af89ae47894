/* A line on a terminal's standard error that shows a long read advancing. */
#ifndef IBTRIAGE_CLI_PROGRESS_H
#define IBTRIAGE_CLI_PROGRESS_H

#include <pthread.h>

#include "src/capture/capture.h"

struct progress {
    pthread_mutex_t lock;
    uint64_t bytes[2];
    int64_t next_due;
    bool is_shown;
    struct progress_reader {
        struct progress *progress;
        unsigned index;
    } readers[2];
};

void progress_begin(struct progress *progress);
/* Makes `options` report for reader 0 or 1. Does nothing unless standard error is a terminal. */
void progress_attach(struct progress *progress, unsigned index, struct read_options *options);
/* Erases the line. */
void progress_end(struct progress *progress);

#endif
