/* Runs two independent pieces of work side by side. */
#ifndef IBTRIAGE_BASE_PARALLEL_H
#define IBTRIAGE_BASE_PARALLEL_H

/* Calls `work` with each argument, on two threads where the system grants a second. */
void run_both(void (*work)(void *), void *first, void *second);

#endif
