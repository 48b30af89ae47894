#include "parsers/user/name_map.h"

#include "src/base/printable.h"
#include "src/capture/user_file.h"

enum { GUID_DIGITS = 16 };

static void add_name(struct name_map *map, struct arena *arena, uint64_t guid, struct span name)
{
    if (guid && !span_is_empty(name) &&
        index_map_claim(&map->by_guid, guid, map->names.count) == map->names.count)
        *ARRAY_PUSH(map->names) = printable_name(arena, name);
}

static void read_entry(struct user_file *file, void *context)
{
    struct span line = file->line.text;
    if (span_peek(line) == '#')
        return;
    struct span word = span_take_word(&line);
    if (span_find(word, "#"))
        line.start = line.end;
    word = span_take_field(&word, '#');

    /* rdma-core takes digits alone as decimal. People also leave the 0x off a whole GUID. */
    uint64_t decimal = 0;
    uint64_t hex = 0;
    bool is_decimal = span_peek(word) != '0' && span_to_decimal(word, UINT64_MAX, &decimal);
    bool is_hex = (!is_decimal || span_length(word) == GUID_DIGITS) && span_to_hex(word, &hex);
    if (!is_decimal && !is_hex) {
        user_file_reject(file, "expected a GUID and a name, as in: 0x0002c90300bb0100 \"leaf01\"");
        return;
    }
    span_take(&line, "\"");
    struct span name = span_take_field(&line, '"');
    name = span_take_field(&name, '#');
    add_name(context, file->arena, decimal, name);
    add_name(context, file->arena, hex, name);
}

const char *name_map_read(struct name_map *map, struct arena *arena, const char *path)
{
    return user_file_read(arena, path, USER_LINES_MAX, read_entry, map);
}

const char *name_map_get(const struct name_map *map, uint64_t guid)
{
    uint32_t index = index_map_get(&map->by_guid, guid);
    return index == NONE ? NULL : map->names.items[index];
}

void name_map_release(struct name_map *map)
{
    free(map->names.items);
    index_map_release(&map->by_guid);
}
