/* Copies of the sources for a pack, with only what was understood. */
#include "parsers/understood.h"
#include "src/capture/encoding.h"
#include "src/capture/walk.h"
#include "src/report/bundle.h"
#include "src/store/pack_writer.h"

struct copying {
    struct bundle *bundle;
    const char *directory;
    const struct read_options *options;
    struct index_map wanted;
};

static void read_all(struct stream *stream, struct strbuf *bytes)
{
    char block[16 * 1024];
    for (size_t count; (count = stream_read(stream, block, sizeof block)) > 0;)
        strbuf_add_span(bytes, (struct span){block, block + count});
}

static void copy_member(void *context, const struct member *member)
{
    struct copying *copying = context;
    if (index_map_get(&copying->wanted, hash_text(member->path)) == NONE)
        return;
    struct strbuf bytes = {0};
    struct strbuf path = {0};
    struct stream storage;
    struct stream *decoded = decoded_open(&storage, member->stream); /* keys would hide in UTF-16 */
    read_all(decoded, &bytes);
    decoded_close(decoded, member->stream);
    struct strbuf copy = {0};
    unsigned blanked = understood_copy(&copy, member->path, strbuf_span(&bytes), copying->options);
    /* What was compressed is plain now. */
    size_t length =
        strlen(member->path) - (span_ends_with(span_of(member->path), ".gz") ? strlen(".gz") : 0);
    strbuf_format(&path, "%s/%.*s", copying->directory, (int)length, member->path);
    bundle_add(copying->bundle, strbuf_text(&path), strbuf_span(&copy), member->modified, blanked);
    strbuf_release(&path);
    strbuf_release(&copy);
    strbuf_release(&bytes);
}

void bundle_add_sources(struct bundle *bundle, const struct case_file *case_file, unsigned side,
                        const char *path, const char *directory)
{
    const struct capture *capture = case_capture(case_file, side);
    const text_array *event_files = capture->options.event_files;
    struct copying copying = {bundle, directory, &capture->options, {0}};
    for (uint32_t i = 0; i < capture->sources.count; i++) {
        if (pack_holds_source(case_file, side, i))
            index_map_claim(&copying.wanted, hash_text(capture->sources.items[i].path), i);
    }
    struct capture again;
    struct member_visitor visitor = {&again, copy_member, &copying};
    capture_init(&again, path, &(struct read_options){.limits = capture->options.limits});
    if (!walk_is_pipe(path))
        walk_capture(&visitor, path);
    else
        strbuf_format(&bundle->remarks,
                      "# %s came through a pipe, and is here only as its model.\n", directory);
    for (uint32_t i = 0; event_files && i < event_files->count; i++) {
        if (!walk_is_pipe(event_files->items[i]))
            walk_addition(&visitor, event_files->items[i]);
    }
    capture_release(&again);
    index_map_release(&copying.wanted);
}
