#include "src/cli/anonymizing.h"

#include <errno.h>
#include <fcntl.h>
#include <openssl/evp.h>
#include <openssl/rand.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/cli/output.h"

enum { KEY_FILE_SIZE_MIN = 16, KEY_FILE_SIZE_MAX = 4096 };

static void create_key_file(const char *path, const uint8_t *random)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    for (size_t i = 0; descriptor >= 0 && i < PSEUDONYM_KEY_SIZE; i++)
        dprintf(descriptor, i + 1 < PSEUDONYM_KEY_SIZE ? "%02x" : "%02x\n", random[i]);
    if (descriptor >= 0)
        close(descriptor);
}

bool anonymizing_load_key(struct request *request)
{
    struct pseudonyms *pseudonyms = &request->pseudonyms;
    if (request->name_map_path || request->jobs_path || request->plan_path ||
        request->analysis.hosts)
        return !complain("--anonymize cannot go with --node-name-map, --jobs, --hosts or --plan, "
                         "which bring real names back");
    if (RAND_bytes(pseudonyms->key, sizeof pseudonyms->key) != 1)
        return !complain("the system gives no random bytes for a key");
    if (!request->key_path)
        return true;
    create_key_file(request->key_path, pseudonyms->key);
    FILE *file = fopen(request->key_path, "rbe");
    if (!file)
        return !complain("%s: cannot be read or created: %s", request->key_path, strerror(errno));
    char bytes[KEY_FILE_SIZE_MAX];
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    while (size && (bytes[size - 1] == '\n' || bytes[size - 1] == '\r'))
        size--;
    if (size < KEY_FILE_SIZE_MIN)
        return !complain("%s: a key needs at least %d bytes, or names could be guessed",
                         request->key_path, KEY_FILE_SIZE_MIN);
    return EVP_Digest(bytes, size, pseudonyms->key, NULL, EVP_sha256(), NULL);
}

bool anonymizing_write_table(struct request *request)
{
    struct stat status;
    if (!request->pseudonyms.table.count || !request->output_path ||
        stat(request->output_path, &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    struct request for_table = *request;
    struct output output;
    for_table.output_path = arena_format(&request->arena, "%s.map", request->output_path);
    if (!output_spares_inputs(&for_table) || !output_open_private(&output, for_table.output_path))
        return false;
    fputs("# pseudonym\toriginal. Keep this file: do not send it.\n", output.stream);
    ARRAY_EACH (const struct pseudonym, entry, request->pseudonyms.table)
        fprintf(output.stream, "%s\t%s\n", entry->replacement, entry->original);
    return output_close(&output);
}
