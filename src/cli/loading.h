/* From the operands of a request to a case, with the messages for when that fails. */
#ifndef IBTRIAGE_CLI_LOADING_H
#define IBTRIAGE_CLI_LOADING_H

#include "src/cli/user_files.h"

/* As a `side_count`: as many as the capture was packed with, or 1 for what is no pack. */
enum { SIDES_AS_PACKED = 0 };

struct loaded {
    struct input inputs[2];
    unsigned input_count;
    struct case_file case_file;
    struct user_files files;
};

/* Reads captures, two at a time. The request's event files are added to the last. */
void load_inputs(struct input *inputs, const struct request *request, char *const *paths,
                 unsigned count);
/* The same for one operand, with its further parts. */
void load_operand(struct input *input, const struct request *request, unsigned operand);
/* Says what was not found, as in "no events were", lists what was, and returns STATUS_TROUBLE. */
int complain_of_lack(const struct capture *capture, const char *lack, const char *remedy);
int complain_of_lack_of_scan(const struct capture *capture);

/* Reads one or two captures, side by side, and builds a case of `side_count` sides: two from one
 * capture are its oldest and newest run. Complains when it fails. Release `loaded` either way. */
bool load_case(struct loaded *loaded, struct request *request, char *const *paths,
               unsigned path_count, unsigned side_count);
/* For a further capture of a case that is loaded: it has no event files, and shares the names of
 * `first`. It has one side. */
bool load_companion(struct loaded *companion, const struct loaded *first, struct request *request,
                    char *path);
void loaded_release(struct loaded *loaded);

#endif
