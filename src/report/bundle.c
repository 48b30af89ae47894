#include "src/report/bundle.h"

#include <archive.h>
#include <archive_entry.h>

#include "parsers/pack_model.h"
#include "src/capture/digest.h"
#include "src/capture/encoding.h"
#include "src/capture/secrets.h"
#include "src/capture/walk.h"

#define TOP_DIRECTORY "ibtriage-pack/"

void bundle_open(struct bundle *bundle, FILE *out, int64_t time)
{
    *bundle = (struct bundle){.archive = must_have(archive_write_new()), .time = time};
    archive_write_add_filter_gzip(bundle->archive);
    archive_write_set_format_gnutar(bundle->archive);
    archive_write_set_filter_option(bundle->archive, "gzip", "timestamp", NULL);
    archive_write_set_bytes_in_last_block(bundle->archive, 1);
    bundle->has_failed = archive_write_open_FILE(bundle->archive, out) != ARCHIVE_OK;
    strbuf_format(&bundle->remarks,
                  "# An ibtriage pack, format version %d. Check it with: sha256sum -c MANIFEST\n",
                  PACK_MODEL_VERSION);
}

static void write_member(struct bundle *bundle, const char *path, struct span bytes,
                         int64_t modified)
{
    struct strbuf full = {0};
    struct archive_entry *entry = must_have(archive_entry_new());
    strbuf_format(&full, TOP_DIRECTORY "%s", path);
    archive_entry_set_pathname(entry, strbuf_text(&full));
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, (la_int64_t)span_length(bytes));
    archive_entry_set_mtime(entry, (modified ? modified : bundle->time) / SECOND, 0);
    bundle->has_failed |= archive_write_header(bundle->archive, entry) < ARCHIVE_WARN ||
                          archive_write_data(bundle->archive, bytes.start, span_length(bytes)) < 0;
    archive_entry_free(entry);
    strbuf_release(&full);
}

/* No part may be empty or start with a dot, so none can lead out of the pack. */
static void make_harmless(struct bundle *bundle, const char *path, struct strbuf *safe)
{
    enum { PART_LENGTH_MAX = 200 };
    size_t part_length = 0;
    for (const char *at = path; *at; at++) {
        bool is_plain = is_letter(*at) || is_digit(*at) || (part_length && strchr("-.+", *at));
        bool parts = *at == '/' && part_length && at[1];
        if (parts || part_length < PART_LENGTH_MAX)
            strbuf_add_char(safe, (char)(is_plain || parts ? *at : '_'));
        part_length = parts ? 0 : part_length + 1;
    }
    uint32_t count = bundle->paths.count;
    if (index_map_claim(&bundle->paths, hash_text(strbuf_text(safe)), count) != count) {
        strbuf_format(safe, "~%u", count);
        index_map_claim(&bundle->paths, hash_text(strbuf_text(safe)), count);
    }
}

static void add(struct bundle *bundle, const char *path, struct span bytes, int64_t modified,
                unsigned blanked)
{
    struct strbuf safe = {0};
    struct span rest = bytes;
    struct stream plain;
    struct stream hashed;
    char sha256[SHA256_TEXT_SIZE];
    make_harmless(bundle, path, &safe);
    stream_init_memory(&plain, &rest);
    digest_open(&hashed, &plain);
    digest_finish(&hashed, sha256);
    digest_close(&hashed);
    strbuf_format(&bundle->sums, "%s  %s\n", sha256, strbuf_text(&safe));
    if (blanked)
        strbuf_format(&bundle->remarks, "# Management keys blanked: %u in %s\n", blanked,
                      strbuf_text(&safe));
    write_member(bundle, strbuf_text(&safe), bytes, modified);
    strbuf_release(&safe);
}

void bundle_add(struct bundle *bundle, const char *path, struct span bytes, int64_t modified)
{
    add(bundle, path, bytes, modified, 0);
}

struct copying {
    struct bundle *bundle;
    const char *directory;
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
    unsigned blanked = 0;
    if (format_ibnetdiscover_cache.bids_on_head(strbuf_span(&bytes)))
        blanked = cache_blank_keys(bytes.bytes, bytes.length);
    else if (bytes.length)
        blanked = secrets_blank_columns(bytes.bytes, bytes.length) +
                  secrets_blank_text(bytes.bytes, bytes.length);
    /* What was compressed is plain now. */
    size_t length =
        strlen(member->path) - (span_ends_with(span_of(member->path), ".gz") ? strlen(".gz") : 0);
    strbuf_format(&path, "%s/%.*s", copying->directory, (int)length, member->path);
    add(copying->bundle, strbuf_text(&path), strbuf_span(&bytes), member->modified, blanked);
    strbuf_release(&path);
    strbuf_release(&bytes);
}

void bundle_add_sources(struct bundle *bundle, const struct snapshot *snapshot, const char *path,
                        const char *directory)
{
    const struct capture *capture = &snapshot->input->capture;
    const text_array *event_files = capture->options.event_files;
    struct copying copying = {bundle, directory, {0}};
    for (uint32_t i = 0; i < capture->sources.count; i++) {
        if (snapshot_uses_source(snapshot, i))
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

bool bundle_close(struct bundle *bundle)
{
    strbuf_add_span(&bundle->remarks, strbuf_span(&bundle->sums));
    write_member(bundle, "MANIFEST", strbuf_span(&bundle->remarks), TIME_UNKNOWN);
    bundle->has_failed |= archive_write_close(bundle->archive) != ARCHIVE_OK;
    archive_write_free(bundle->archive);
    strbuf_release(&bundle->remarks);
    strbuf_release(&bundle->sums);
    index_map_release(&bundle->paths);
    return !bundle->has_failed;
}
