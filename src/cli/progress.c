#include "src/cli/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { FIRST_DELAY_MS = 700, INTERVAL_MS = 200, LINE_WIDTH = 40 };

static int64_t now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void advance(void *context, uint64_t bytes)
{
    const struct progress_reader *reader = context;
    struct progress *progress = reader->progress;
    pthread_mutex_lock(&progress->lock);
    progress->bytes[reader->index] = bytes;
    if (now_ms() >= progress->next_due) {
        fprintf(stderr, "\ribtriage: reading, %" PRIu64 " MB so far",
                (progress->bytes[0] + progress->bytes[1]) / 1000000);
        progress->next_due = now_ms() + INTERVAL_MS;
        progress->is_shown = true;
    }
    pthread_mutex_unlock(&progress->lock);
}

void progress_begin(struct progress *progress)
{
    *progress = (struct progress){.next_due = now_ms() + FIRST_DELAY_MS};
    pthread_mutex_init(&progress->lock, NULL);
}

void progress_attach(struct progress *progress, unsigned index, struct read_options *options)
{
    if (!isatty(STDERR_FILENO))
        return;
    progress->readers[index] = (struct progress_reader){progress, index};
    options->on_progress = advance;
    options->progress_context = &progress->readers[index];
}

void progress_end(struct progress *progress)
{
    if (progress->is_shown)
        fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
    pthread_mutex_destroy(&progress->lock);
}
