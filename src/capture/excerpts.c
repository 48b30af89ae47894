#include "src/capture/excerpts.h"

#include "src/base/printable.h"
#include "src/capture/lines.h"
#include "src/capture/secrets.h"
#include "src/capture/walk.h"

enum { EXCERPT_LENGTH_MAX = 400 };

static uint64_t place_key(const char *path, uint32_t line)
{
    return hash_mix(hash_text(path), line);
}

void excerpts_want(struct excerpts *excerpts, const struct capture *capture, struct origin origin)
{
    const struct source *source = &capture->sources.items[origin.source];
    if (!origin.line || index_map_claim(&excerpts->by_place, place_key(source->path, origin.line),
                                        excerpts->lines.count) < excerpts->lines.count)
        return;
    *ARRAY_PUSH(excerpts->lines) = NULL;
    if (source->holds_keys)
        index_map_add(&excerpts->has_key_columns, hash_text(source->path));
    uint32_t last = index_map_claim(&excerpts->last_line_by_path, hash_text(source->path), 0);
    index_map_set(&excerpts->last_line_by_path, hash_text(source->path), MAX(last, origin.line));
}

static void visit(void *context, const struct member *member)
{
    struct excerpts *excerpts = context;
    uint64_t path_hash = hash_text(member->path);
    uint32_t last = index_map_get(&excerpts->last_line_by_path, path_hash);
    /* An archive can have two members of one name, and keys in binary data cannot be blanked. */
    struct span head = stream_head(member->stream);
    if (last == NONE || (head_is_binary(head) && !head_is_utf16(head)))
        return;
    bool has_key_columns = index_map_has(&excerpts->has_key_columns, path_hash);
    uint64_t key_columns = 0;
    SCOPED(strbuf) copy = {0};
    SCOPED(stream) storage;
    SCOPED(line_reader) reader;
    struct line line;
    line_reader_init(&reader, stream_decode(&storage, member->stream),
                     quotas_usual().most[QUOTA_LINE]);
    while (line_reader_next(&reader, &line) && line.number <= last) {
        uint32_t index = index_map_get(&excerpts->by_place, hash_mix(path_hash, line.number));
        /* A header says which cells of the rows below it are keys, and no header starts as a row
         * does. */
        bool is_header = has_key_columns && !span_starts_with(line.text, "0x");
        if ((index == NONE && !is_header) || span_is_empty(line.text))
            continue;
        strbuf_truncate(&copy, 0);
        strbuf_add_span(&copy, line.text);
        if (has_key_columns)
            secrets_blank_columns(copy.bytes, copy.length, &key_columns);
        if (index == NONE)
            continue;
        secrets_blank_text(copy.bytes, copy.length);
        strbuf_truncate(&copy, MIN(copy.length, (size_t)EXCERPT_LENGTH_MAX));
        excerpts->lines.items[index] = printable_name(&excerpts->arena, strbuf_span(&copy));
    }
}

static void read_again(struct excerpts *excerpts, const struct capture *capture, const char *path,
                       bool is_whole_capture)
{
    if (walk_is_pipe(path))
        return;
    SCOPED(capture) again;
    capture_init(&again, path, &(struct read_options){.quotas = capture->options.quotas});
    walk(&(struct member_visitor){&again, visit, excerpts}, path, is_whole_capture);
}

void excerpts_fetch(struct excerpts *excerpts, const struct capture *capture, const char *path)
{
    for (uint32_t i = 0; capture->options.copies && i < capture->sources.count; i++) {
        struct spool_part rest = capture->sources.items[i].copy.part;
        struct stream stream;
        stream_init_spool(&stream, &rest);
        visit(excerpts, &(struct member){capture->sources.items[i].path, .stream = &stream});
    }
    if (capture->options.copies || !excerpts->lines.count)
        return;
    read_again(excerpts, capture, path, true);
    for (char *const *more = capture->options.more_paths; more && *more; more++)
        read_again(excerpts, capture, *more, false);
    const text_array *event_files = capture->options.event_files;
    for (uint32_t i = 0; event_files && i < event_files->count; i++)
        read_again(excerpts, capture, event_files->items[i], false);
}

const char *excerpts_get(const struct excerpts *excerpts, const struct capture *capture,
                         struct origin origin)
{
    uint32_t index = index_map_get(
        &excerpts->by_place, place_key(capture->sources.items[origin.source].path, origin.line));
    return index == NONE ? NULL : excerpts->lines.items[index];
}

void excerpts_release(struct excerpts *excerpts)
{
    free(excerpts->lines.items);
    index_map_release(&excerpts->by_place);
    index_map_release(&excerpts->has_key_columns);
    index_map_release(&excerpts->last_line_by_path);
    arena_release(&excerpts->arena);
}
