/* A directory that gains a capture each night. */
#include <dirent.h>

#include "src/cli/loading.h"

/* Fewer that are only numbered may be the parts of one capture. */
enum { NUMBERED_MIN = 8 };

typedef ARRAY(char *) path_array;

struct listing {
    ARRAY(path_array) captures; /* the list of each one's parts ends in NULL */
    index_array numbered;
    uint32_t dated;
};

/* 0 for a text without a digit. */
static uint64_t hash_digits(struct span text)
{
    uint64_t hash = 0;
    for (; text.start < text.end; text.start++)
        hash = is_digit(*text.start) ? hash_mix(hash, (uint8_t)*text.start) : hash;
    return hash;
}

/* A link such as "latest" would repeat a capture. */
static int is_wanted(const struct dirent *entry)
{
    return *entry->d_name != '.' &&
           (entry->d_type != DT_LNK || hash_digits(span_of(entry->d_name)));
}

static bool reads_as(struct request *request, const path_array *parts,
                     bool (*test)(const struct input *))
{
    struct input input;
    struct read_options options = request->reading;
    options.more_paths = parts->items + 1;
    input_read_path(&input, parts->items[0], &options);
    bool holds = test(&input);
    input_release(&input);
    return holds;
}

static struct listing group_entries(struct arena *arena, const char *directory)
{
    AUTO_FREE struct dirent **entries = NULL;
    SCOPED(index_map) by_digits = {0};
    struct listing found = {.dated = 0};
    int count = scandir(directory, &entries, is_wanted, versionsort);
    for (int i = 0; i < count; i++) {
        struct span name = span_of(entries[i]->d_name);
        struct pattern *date = pattern_find("(?<!\\d)20\\d\\d([-_.]?)[01]\\d\\1[0-3]\\d", name);
        uint64_t key = hash_digits(date ? pattern_group(date, 0) : name);
        uint32_t index =
            key ? index_map_claim(&by_digits, key, found.captures.count) : found.captures.count;
        if (key && index == found.captures.count) {
            *ARRAY_PUSH(found.numbered) = index;
            found.dated += date != NULL;
        }
        path_array *parts = index < found.captures.count ? &found.captures.items[index]
                                                         : ARRAY_PUSH(found.captures);
        *ARRAY_PUSH(*parts) = arena_format(arena, "%s/%s", directory, name.start);
        free(entries[i]);
    }
    ARRAY_EACH (path_array, parts, found.captures)
        *ARRAY_PUSH(*parts) = NULL;
    return found;
}

/* Rotated logs are dated too, and the folders of hosts are numbered, but those have no scans. */
static bool is_series(struct request *request, const struct listing *found)
{
    uint32_t count = found->numbered.count;
    unsigned lacking = found->dated > 1 ? 1 : 2;
    for (uint32_t i = 1; (found->dated > 1 || count >= NUMBERED_MIN) && i <= 3 && lacking; i++)
        lacking -= reads_as(request, &found->captures.items[found->numbered.items[count * i / 4]],
                            input_has_scan);
    return !lacking;
}

void split_series_of_captures(struct request *request)
{
    operand_array operands = {0};
    ARRAY_EACH (const struct operand, operand, request->operands) {
        struct listing found = group_entries(&request->arena, operand->path);
        bool is_split = is_series(request, &found);
        if (!is_split)
            *ARRAY_PUSH(operands) = *operand;
        ARRAY_EACH (const path_array, parts, found.captures) {
            char **paths =
                arena_copy(&request->arena, (void *)parts->items, parts->count * sizeof *paths);
            /* A README among them is no capture that was left out. */
            if (is_split && (hash_digits(span_of(strrchr(paths[0], '/'))) ||
                             reads_as(request, parts, input_is_usable)))
                *ARRAY_PUSH(operands) = (struct operand){paths[0], paths + 1};
            free((void *)parts->items);
        }
        free(found.captures.items);
        free(found.numbered.items);
    }
    free(request->operands.items);
    request->operands = operands;
}
