/* From the operands of a request to snapshots, with the messages for when that fails. */
#ifndef IBTRIAGE_CLI_LOADING_H
#define IBTRIAGE_CLI_LOADING_H

#include "src/cli/user_files.h"
#include "src/store/pseudonyms.h"

struct loaded {
    struct input inputs[2];
    unsigned input_count;
    struct snapshot snapshots[2];
    unsigned snapshot_count;
    struct user_files files;
    struct pseudonyms pseudonyms;
};

/* Builds the snapshots, whose inputs and runs are set, under the user's names. */
void load_fabrics(struct snapshot *snapshots, unsigned count, const struct user_files *files);
/* Reads captures, two at a time. The request's event files are added to the last. */
void load_inputs(struct input *inputs, const struct request *request, char *const *paths,
                 unsigned count);
/* Complains that `lack` ("no events were") found, with what was, and returns STATUS_TROUBLE. */
int explain_lack(const struct capture *capture, const char *lack, const char *remedy);

/* Reads one or two captures, side by side, and builds `snapshot_count` snapshots: two from one
 * capture are its oldest and newest run. Complains when it fails. Release `loaded` either way. */
bool load_snapshots(struct loaded *loaded, struct request *request, char *const *paths,
                    unsigned path_count, unsigned snapshot_count);
void loaded_release(struct loaded *loaded);

#endif
