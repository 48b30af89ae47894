#include "src/cli/request.h"

#include <errno.h>
#include <fcntl.h>
#include <openssl/evp.h>
#include <openssl/rand.h>
#include <time.h>
#include <unistd.h>

#include "src/analysis/policy/policy.h"

enum { KEY_FILE_SIZE_MIN = 16, KEY_FILE_SIZE_MAX = 4096 };

bool request_set_hosts(struct request *request, const char *list)
{
    host_set_release(&request->hosts);
    request->analysis.hosts = request->filter.hosts = &request->hosts;
    return host_set_read(&request->hosts, &request->arena, list);
}

/* `key` is random, and is written to the file if that is not there. */
static bool read_key_file(const char *path, uint8_t *key)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (descriptor >= 0) {
        for (size_t i = 0; i < PSEUDONYM_KEY_SIZE; i++)
            dprintf(descriptor, i + 1 < PSEUDONYM_KEY_SIZE ? "%02x" : "%02x\n", key[i]);
        close(descriptor);
    }
    FILE *file = fopen(path, "rbe");
    if (!file)
        return !complain("%s: cannot be read or created: %s", path, strerror(errno));
    char bytes[KEY_FILE_SIZE_MAX];
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    while (size && (bytes[size - 1] == '\n' || bytes[size - 1] == '\r'))
        size--;
    if (size < KEY_FILE_SIZE_MIN)
        return !complain("%s: a key needs at least %d bytes, or names could be guessed", path,
                         KEY_FILE_SIZE_MIN);
    return EVP_Digest(bytes, size, key, NULL, EVP_sha256(), NULL);
}

static bool choose_key(struct request *request)
{
    if (!request->anonymize)
        return !request->key_path || !complain("--key-file needs --anonymize");
    if (request->name_map_path || request->jobs_path || request->plan_path ||
        request->analysis.hosts)
        return !complain("--anonymize cannot go with --node-name-map, --jobs, --hosts or --plan, "
                         "which bring real names back");
    if (RAND_bytes(request->pseudonyms.key, PSEUDONYM_KEY_SIZE) != 1)
        return !complain("the system gives no random bytes for a key");
    return !request->key_path || read_key_file(request->key_path, request->pseudonyms.key);
}

bool request_read_files(struct request *request)
{
    struct user_files *files = &request->files;
    const char *error = NULL;
    if (files->are_read)
        return true;
    if (!choose_key(request))
        return false;
    *files = (struct user_files){.policy = *policy_usual(), .are_read = true};
    request->analysis.policy = &files->policy;
    request->analysis.plan = request->plan_path ? &files->plan : NULL;
    if (request->name_map_path)
        error = name_map_read(&files->names, &files->arena, request->name_map_path);
    if (!error && request->policy_path)
        error = policy_read(&files->policy, &files->arena, request->policy_path,
                            request->today.basis ? request->today.utc : time(NULL) * SECOND);
    ARRAY_EACH (const struct waiver, waiver, files->policy.waivers) {
        if (!error && waiver->name_is_like_hostlist)
            tell_user("%s:%u: warning: name= is a pattern and not a hostlist, so it may waive "
                      "other hosts; for a hostlist, write hosts=",
                      files->policy.path, waiver->line);
    }
    if (!error && request->plan_path)
        error = cabling_plan_read(&files->plan, &files->arena, request->plan_path);
    if (!error && request->jobs_path) {
        error = sacct_read(&request->workload.jobs, &request->arena, request->jobs_path,
                           zone_for_source(&request->zones, request->jobs_path));
        workload_index_jobs(&request->workload);
    }
    return !error || !complain("%s", error);
}

struct naming request_naming(const struct request *request)
{
    return (struct naming){&request->files.names, &request->files.policy.site};
}

void request_release_case(struct request *request)
{
    assessment_release(&request->assessment);
    request->assessment = (struct assessment){0};
    case_release(&request->case_file);
}

void request_unload(struct request *request)
{
    request_release_case(request);
    input_release(&request->inputs[0]);
    input_release(&request->inputs[1]);
    name_map_release(&request->files.names);
    policy_release(&request->files.policy);
    cabling_plan_release(&request->files.plan);
    arena_release(&request->files.arena);
    request->files = (struct user_files){0};
}

void request_release(struct request *request)
{
    request_unload(request);
    free(request->operands.items);
    free(request->zones.items);
    free(request->event_files.items);
    free(request->workload.marks.items);
    free(request->workload.jobs.items);
    free(request->workload.stays.items);
    free(request->filter.types.items);
    host_set_release(&request->hosts);
    pattern_destroy(request->filter.node);
    pseudonyms_release(&request->pseudonyms);
    arena_release(&request->arena);
}
