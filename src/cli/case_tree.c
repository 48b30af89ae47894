#include "src/cli/case_tree.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

#include "src/base/index_map.h"
#include "src/base/printable.h"

struct search {
    struct arena *arena;
    size_t root_length;
    case_array cases;
    struct index_map visited;
};

/* PART_COUNT for any other entry. A directory such as after-upgrade may be a case itself. */
static enum case_part part_of(const char *entry, bool of_directory)
{
    static const struct {
        const char *stem;
        enum case_part part;
    } stems[] = {{"before", PART_BEFORE},   {"baseline", PART_BEFORE}, {"after", PART_AFTER},
                 {"capture", PART_CAPTURE}, {"policy", PART_POLICY},   {"plan", PART_PLAN}};
    for (size_t i = 0; i < COUNT_OF(stems); i++) {
        if (span_equals((struct span){entry, entry + strcspn(entry, of_directory ? "." : ".-_")},
                        stems[i].stem))
            return stems[i].part;
    }
    if (span_ends_with(span_of(entry), ".policy"))
        return PART_POLICY;
    return span_ends_with(span_of(entry), ".topo") ? PART_PLAN : PART_COUNT;
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && !span_ends_with(span_of(entry->d_name), "~");
}

static int compare_entries(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool is_directory(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* Fails for a directory that a link has led to before, perhaps in a circle. */
static bool enter(struct search *search, const char *directory)
{
    struct stat status;
    uint32_t count = search->visited.count;
    return stat(directory, &status) != 0 ||
           index_map_claim(&search->visited, hash_mix(status.st_dev, status.st_ino), count) ==
               count;
}

/* Sorts the entries into the case's parts and other directories. True if they make a case. */
static bool read_entries(struct search *search, struct found_case *found, text_array *others)
{
    struct dirent **entries = NULL;
    int count = scandir(found->directory, &entries, is_visible, compare_entries);
    if (count < 0)
        found->error = arena_format(search->arena, "cannot be read: %s", strerror(errno));
    bool is_case = count < 0;
    bool is_own[PART_COUNT] = {false};
    for (int i = 0; i < count; i++) {
        char *path = arena_format(search->arena, "%s/%s", found->directory, entries[i]->d_name);
        bool of_directory = is_directory(path);
        enum case_part part = part_of(entries[i]->d_name, of_directory);
        is_case |= strcmp(entries[i]->d_name, EXPECTATIONS_FILE) == 0;
        if (part == PART_COUNT && of_directory) {
            *ARRAY_PUSH(*others) = path;
        } else if (part != PART_COUNT) {
            if (is_own[part])
                found->error = arena_format(search->arena, "both %s and %s are there; keep one",
                                            found->parts[part], path);
            found->parts[part] = path;
            is_own[part] = true;
        }
        free(entries[i]);
    }
    free(entries);
    if (is_own[PART_PLAN] && is_own[PART_AFTER])
        found->error = "a plan needs a 'capture', and cannot be used with an 'after'";
    return is_case || is_own[PART_AFTER] || is_own[PART_CAPTURE];
}

static const char *find_lack(const struct found_case *found)
{
    if (!found->parts[PART_AFTER] == !found->parts[PART_CAPTURE])
        return "a case holds either 'after' or 'capture', with any ending";
    return found->parts[PART_AFTER] && !found->parts[PART_BEFORE]
               ? "'after' needs a 'before' or a 'baseline', beside it or in a directory above"
               : NULL;
}

static void add_case(struct search *search, struct found_case found)
{
    found.error = found.error ? found.error : find_lack(&found);
    *ARRAY_PUSH(search->cases) = found;
}

static void search_directory(struct search *search, struct found_case found)
{
    if (!enter(search, found.directory))
        return;
    const char *inside = found.directory + search->root_length;
    text_array others = {0};
    const char *inherited = found.parts[PART_BEFORE];
    uint32_t known = search->cases.count;
    found.name = printable_copy(search->arena, span_of(*inside ? inside + 1 : found.directory));
    found.parts[PART_AFTER] = found.parts[PART_CAPTURE] = NULL;
    if (read_entries(search, &found, &others))
        add_case(search, found);
    ARRAY_EACH (const char *const, path, others) {
        struct found_case inner = found;
        inner.directory = *path;
        search_directory(search, inner);
    }
    /* A 'before' that no case uses has lost its 'after' to a wrong name. */
    if (search->cases.count == known && found.parts[PART_BEFORE] != inherited)
        add_case(search, found);
    free(others.items);
}

case_array case_tree_find(struct arena *arena, const char *root)
{
    size_t length = strlen(root);
    while (length > 1 && root[length - 1] == '/')
        length--;
    struct search search = {.arena = arena, .root_length = length};
    search_directory(&search, (struct found_case){.directory = arena_text(arena, root, length)});
    index_map_release(&search.visited);
    return search.cases;
}
