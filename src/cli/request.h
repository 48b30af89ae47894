/* What the command line asks for. */
#ifndef IBTRIAGE_CLI_REQUEST_H
#define IBTRIAGE_CLI_REQUEST_H

#include "src/analysis/result.h"
#include "src/cli/complaints.h"
#include "src/report/listing.h"
#include "src/report/report.h"
#include "src/store/pseudonyms.h"
#include "src/timeline/selection.h"

enum command_bit {
    FOR_DIFF = 1,
    FOR_SHOW = 2,
    FOR_EVENTS = 4,
    FOR_EXPLAIN = 8,
    FOR_PACK = 16,
    FOR_EXPORT = 32,
    FOR_CHECK = 64,
    FOR_HISTORY = 128,
    FOR_PATH = 256,
    FOR_QUERY = 512
};

enum color_choice { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER };

/* Standard output, or a file that is replaced only by a complete one. */
struct output {
    FILE *stream;
    const char *name;
    char *target, *temporary; /* NULL unless a file is being replaced */
    bool has_failed;          /* set by a writer that could not finish */
};

struct request {
    struct arena arena;
    const struct command *command;
    char **operands;
    char ***parts; /* NULL, or for each operand the further files of its capture, ending in NULL */
    unsigned operand_count;
    bool wants_help;

    const char *format_name, *output_path;
    unsigned format; /* its place among the command's formats */
    struct output output;
    enum color_choice color;
    struct report_options report;
    struct analysis_options analysis;
    struct read_options reading;
    struct spool *copies; /* NULL, or one for each of the two threads that read */

    bool anonymize;
    const char *key_path;
    struct pseudonyms pseudonyms;

    const char *name_map_path, *policy_path, *plan_path;
    struct timestamp today;
    bool wants_volatile_facts, wants_update;
    struct timestamp times[2];
    unsigned runs[2];

    zone_rules zones;
    text_array event_files;
    struct host_set hosts;
    const char *jobs_path;
    struct workload workload;
    struct event_filter filter;
    struct timestamp since, until;
    uint64_t guid;
    struct listing_options listing;
    char *filter_capture;
    const char *sql;
};

struct command {
    const char *name, *operands, *summary, *description, *examples;
    const char *statuses; /* NULL where the exit status is the verdict */
    const char *formats;  /* in the order of its writers; NULL where there is no choice */
    enum command_bit bit;
    unsigned fewest_operands, most_operands;
    int (*run)(struct request *request); /* returns the exit status */
};

void request_release(struct request *request);

#endif
