#include "parsers/user/name_map.h"

#include "parsers/tokens.h"
#include "src/base/printable.h"
#include "src/capture/user_file.h"

static void read_entry(struct user_file *file, void *context)
{
    struct name_map *map = context;
    struct span line = file->line.text;
    uint64_t guid;
    if (span_peek(line) == '#')
        return;
    if (take_guid(&line, &guid) != LINE_READ || !is_blank(span_peek(line))) {
        user_file_reject(file, "expected a GUID and a name, as in: 0x0002c90300bb0100 \"leaf01\"");
        return;
    }
    span_take(&line, "\"");
    struct span name = span_take_field(&line, '"');
    name = span_take_field(&name, '#');
    if (span_is_empty(name))
        user_file_reject(file, "the GUID has no name");
    else if (index_map_claim(&map->by_guid, guid, map->names.count) == map->names.count)
        *ARRAY_PUSH(map->names) = printable_name(file->arena, name);
}

const char *name_map_read(struct name_map *map, struct arena *arena, const char *path)
{
    return user_file_read(arena, path, read_entry, map);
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
