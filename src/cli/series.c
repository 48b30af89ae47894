#include "src/cli/series.h"

#include "src/cli/loading.h"

#include <dirent.h>

/* Fewer fit into memory together, and may be the parts of one capture. */
enum { SERIES_MIN = 8 };

typedef ARRAY(char *) path_array;
typedef ARRAY(path_array) capture_array;

/* 0 for a name without a digit. */
static uint64_t hash_digits(const char *name)
{
    uint64_t hash = 0;
    for (; *name; name++)
        hash = is_digit(*name) ? hash_mix(hash, (uint8_t)*name) : hash;
    return hash;
}

/* A link such as "latest" would repeat a capture. */
static int is_wanted(const struct dirent *entry)
{
    return *entry->d_name != '.' && (entry->d_type != DT_LNK || hash_digits(entry->d_name));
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

/* The list of each capture's parts ends in NULL. */
static capture_array group_entries(struct arena *arena, const char *directory)
{
    struct dirent **entries = NULL;
    struct index_map by_digits = {0};
    capture_array captures = {0};
    int count = scandir(directory, &entries, is_wanted, versionsort);
    for (int i = 0; i < count; i++) {
        uint64_t key = hash_digits(entries[i]->d_name);
        uint32_t index = key ? index_map_claim(&by_digits, key, captures.count) : captures.count;
        path_array *parts = index < captures.count ? &captures.items[index] : ARRAY_PUSH(captures);
        *ARRAY_PUSH(*parts) = arena_format(arena, "%s/%s", directory, entries[i]->d_name);
        free(entries[i]);
    }
    ARRAY_EACH (path_array, parts, captures)
        *ARRAY_PUSH(*parts) = NULL;
    free((void *)entries);
    index_map_release(&by_digits);
    return captures;
}

/* The folders of many hosts are numbered too, but few of them have a scan. */
static bool is_series(struct request *request, const capture_array *captures)
{
    unsigned scans = 0;
    for (uint32_t i = 1; captures->count >= SERIES_MIN && i <= 3 && scans < 2; i++)
        scans += reads_as(request, &captures->items[captures->count * i / 4], input_has_scan);
    return scans == 2;
}

void split_series_of_captures(struct request *request)
{
    path_array operands = {0};
    ARRAY(char **) more = {0};
    for (unsigned i = 0; i < request->operand_count; i++) {
        capture_array captures = group_entries(&request->arena, request->operands[i]);
        bool is_split = is_series(request, &captures);
        if (!is_split) {
            *ARRAY_PUSH(operands) = request->operands[i];
            *ARRAY_PUSH(more) = NULL;
        }
        ARRAY_EACH (const path_array, parts, captures) {
            /* A README among them is no capture that was left out. */
            if (is_split && (hash_digits(strrchr(parts->items[0], '/')) ||
                             reads_as(request, parts, input_is_usable))) {
                *ARRAY_PUSH(operands) = parts->items[0];
                *ARRAY_PUSH(more) = arena_copy(&request->arena, (void *)(parts->items + 1),
                                               (parts->count - 1) * sizeof(char *));
            }
            free((void *)parts->items);
        }
        free(captures.items);
    }
    request->operands =
        arena_copy(&request->arena, (void *)operands.items, operands.count * sizeof(char *));
    request->parts = arena_copy(&request->arena, (void *)more.items, more.count * sizeof(char **));
    request->operand_count = operands.count;
    free((void *)operands.items);
    free((void *)more.items);
}
