/* What the command line asks for, and all that is loaded for it. */
#ifndef IBTRIAGE_CLI_REQUEST_H
#define IBTRIAGE_CLI_REQUEST_H

#include "src/cli/complaints.h"
#include "src/report/listing.h"
#include "src/report/report.h"
#include "src/store/pseudonyms.h"
#include "src/timeline/selection.h"
#include <limits.h>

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
    char target[PATH_MAX], temporary[PATH_MAX + sizeof ".XXXXXX"]; /* empty unless it is replaced */
    bool has_failed; /* set by a writer that could not finish */
};

/* One capture. */
struct operand {
    const char *path;
    char *const *more_paths; /* its further parts, ending in NULL; may be NULL */
};

typedef ARRAY(struct operand) operand_array;

/* The files that options name. */
struct user_files {
    struct arena arena;
    struct name_map names;
    struct policy policy;
    struct cabling_plan plan;
    bool are_read;
};

struct request {
    struct arena arena;
    const struct command *command;
    char **arguments; /* those that are no options, ending in NULL */
    operand_array operands;
    bool wants_help;

    const char *format_name, *output_path;
    unsigned format; /* its place among the command's formats */
    struct output output;
    enum color_choice color;
    struct report_options report;
    struct analysis_options analysis;
    struct read_options reading; /* with `copies`, there is one for each of two threads */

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
    struct listing_options listing;
    const char *filter_capture;

    /* Each new case takes the place of the last. */
    struct user_files files;
    struct input inputs[2];
    struct case_file case_file;
    struct assessment assessment;
};

struct command {
    const char *name, *operands, *summary, *description, *examples;
    const char *statuses; /* NULL where the exit status is the verdict */
    const char *formats;  /* in the order of its writers; NULL where there is no choice */
    enum command_bit bit;
    unsigned subject_count, most_operands; /* subjects are the operands before the captures */
    bool joins_captures;                   /* a ticket's files are one body of evidence */
    int (*run)(struct request *request);   /* returns the exit status */
};

/* Narrows the question to these hosts. Fails for what is no hostlist. */
bool request_set_hosts(struct request *request, const char *list);

/* Reads the key of --anonymize, and the files that options name, unless it has done so before.
 * Complains when it fails. */
bool request_read_files(struct request *request);
struct naming request_naming(const struct request *request);

/* The assessment and the case, and not their inputs. */
void request_release_case(struct request *request);
/* Those, the inputs and the files. */
void request_unload(struct request *request);
void request_release(struct request *request);

#endif
