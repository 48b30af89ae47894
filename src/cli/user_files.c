#include "src/cli/user_files.h"

#include <time.h>

#include "src/analysis/plan/plan_fit.h"
#include "src/analysis/policy/policy_file.h"

static void warn_of_hostlists(const struct policy *policy)
{
    ARRAY_EACH (const struct waiver, waiver, policy->waivers) {
        if (waiver->name_is_like_hostlist)
            tell_user(
                "%s:%u: warning: name= is a pattern and not a hostlist, so it may waive other "
                "hosts; for a hostlist, write hosts=",
                policy->path, waiver->line);
    }
}

bool user_files_read(struct request *request, struct user_files *files)
{
    *files = (struct user_files){.policy = *policy_usual()};
    request->analysis.policy = &files->policy;
    request->analysis.plan = request->plan_path ? &files->plan : NULL;
    const char *error = request->name_map_path
                            ? name_map_read(&files->names, &request->arena, request->name_map_path)
                            : NULL;
    if (!error && request->policy_path)
        error = policy_read(&files->policy, &request->arena, request->policy_path,
                            request->today.basis ? request->today.utc : time(NULL) * SECOND);
    if (!error)
        warn_of_hostlists(&files->policy);
    if (!error && request->plan_path)
        error = cabling_plan_read(&files->plan, &request->arena, request->plan_path);
    if (!error && request->jobs_path && !request->workload.jobs.count) {
        error = sacct_read(&request->workload.jobs, &request->arena, request->jobs_path,
                           zone_for_source(&request->zones, request->jobs_path));
        workload_index_jobs(&request->workload);
    }
    return !error || !complain("%s", error);
}

bool user_files_fit_plan(struct user_files *files, struct case_file *case_file)
{
    return !files->plan.links.count || plan_fit(&files->plan, case_file) ||
           !complain(
               "%s: its Port column fits either end equally well; call it Switch Port or Host Port",
               files->plan.path);
}

void user_files_release(struct user_files *files)
{
    name_map_release(&files->names);
    policy_release(&files->policy);
    cabling_plan_release(&files->plan);
}

struct naming user_files_naming(const struct user_files *files)
{
    return (struct naming){&files->names, &files->policy.site};
}
