/* The times that syslog, dmesg, journalctl, job launchers and ibdiagnet write. */
#ifndef IBTRIAGE_PARSERS_LOG_TIME_H
#define IBTRIAGE_PARSERS_LOG_TIME_H

#include "src/base/pattern.h"
#include "src/base/timestamp.h"
#include "src/model/reading.h"

struct log_time {
    int64_t time;
    int32_t offset;
    enum log_clock clock;
};

/* The time in `prefix`. One in brackets goes first, since any other may be a CI server's. */
struct log_time log_time_find(struct span prefix);
/* "2025-01-02 03:04:05 KST +0900" */
bool ibdiagnet_read_time(struct span text, struct timestamp *time);

#endif
