/* The files that options name: a name map, a policy, a plan and jobs. */
#ifndef IBTRIAGE_CLI_USER_FILES_H
#define IBTRIAGE_CLI_USER_FILES_H

#include "src/case/case.h"
#include "src/cli/request.h"

struct user_files {
    struct name_map names;
    struct policy policy;
    struct cabling_plan plan;
};

/* The request's analysis options then point into `files`. Complains when it fails. Release them
 * either way. */
bool user_files_read(struct request *request, struct user_files *files);
/* Fits the plan, if there is one, to a case whose graphs are built. Complains when it fails. */
bool user_files_fit_plan(struct user_files *files, struct case_file *case_file);
void user_files_release(struct user_files *files);

struct naming user_files_naming(const struct user_files *files);

#endif
