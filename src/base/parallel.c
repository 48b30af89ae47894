#include "src/base/parallel.h"

#include <pthread.h>
#include <stdbool.h>

struct job {
    void (*work)(void *);
    void *argument;
};

static void *run_job(void *argument)
{
    const struct job *job = argument;
    job->work(job->argument);
    return NULL;
}

void run_both(void (*work)(void *), void *first, void *second)
{
    struct job job = {work, second};
    pthread_t thread;
    bool has_thread = pthread_create(&thread, NULL, run_job, &job) == 0;
    work(first);
    if (has_thread)
        pthread_join(thread, NULL);
    else
        work(second);
}
