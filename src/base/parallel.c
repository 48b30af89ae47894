#include "src/base/parallel.h"

#include "src/base/pattern.h"

#include <pthread.h>
#include <sched.h>
#include <stdbool.h>

struct job {
    void (*work)(void *);
    void *argument;
    cpu_set_t allowed;
};

static void *run_job(void *argument)
{
    const struct job *job = argument;
    if (CPU_COUNT(&job->allowed))
        sched_setaffinity(0, sizeof job->allowed, &job->allowed);
    job->work(job->argument);
    patterns_release();
    return NULL;
}

/* Linux often starts a thread on its creator's processor, and takes 10 ms to move it. */
static void start_elsewhere(pthread_attr_t *attributes, cpu_set_t *allowed)
{
    int own = sched_getcpu();
    if (own < 0 || sched_getaffinity(0, sizeof *allowed, allowed) != 0 || CPU_COUNT(allowed) < 2)
        return;
    cpu_set_t others = *allowed;
    CPU_CLR(own, &others);
    pthread_attr_setaffinity_np(attributes, sizeof others, &others);
}

void run_both(void (*work)(void *), void *first, void *second)
{
    struct job job = {.work = work, .argument = second};
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    start_elsewhere(&attributes, &job.allowed);
    bool has_thread = pthread_create(&thread, &attributes, run_job, &job) == 0;
    pthread_attr_destroy(&attributes);
    work(first);
    if (has_thread)
        pthread_join(thread, NULL);
    else
        work(second);
}
