#include "src/report/bundle.h"

#include <archive.h>
#include <archive_entry.h>

#include "src/capture/capture.h"
#include "src/store/pack_records.h"
#include "src/store/pack_writer.h"

#define TOP_DIRECTORY "ibtriage-pack/"

void bundle_open(struct bundle *bundle, FILE *out, int64_t time)
{
    *bundle = (struct bundle){.archive = must_have(archive_write_new()), .time = time};
    archive_write_add_filter_gzip(bundle->archive);
    archive_write_set_format_gnutar(bundle->archive);
    archive_write_set_filter_option(bundle->archive, "gzip", "timestamp", NULL);
    /* The default level takes 2.4 times as long, for a file that is 15% smaller. */
    archive_write_set_filter_option(bundle->archive, "gzip", "compression-level", "2");
    archive_write_set_bytes_in_last_block(bundle->archive, 1);
    bundle->has_failed = archive_write_open_FILE(bundle->archive, out) != ARCHIVE_OK;
    strbuf_format(&bundle->remarks,
                  "# An ibtriage pack, format version %d. Check it with: sha256sum -c MANIFEST\n",
                  PACK_MODEL_VERSION);
}

static void write_member(struct bundle *bundle, const char *path, struct stream *bytes, off_t size,
                         int64_t modified)
{
    SCOPED(strbuf) full = {0};
    struct archive_entry *entry = must_have(archive_entry_new());
    strbuf_format(&full, TOP_DIRECTORY "%s", path);
    archive_entry_set_pathname(entry, strbuf_text(&full));
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, size);
    archive_entry_set_mtime(entry, (modified ? modified : bundle->time) / SECOND, 0);
    bundle->has_failed |= archive_write_header(bundle->archive, entry) < ARCHIVE_WARN;
    char block[16 * 1024];
    for (size_t count; (count = stream_read(bytes, block, sizeof block)) > 0;)
        bundle->has_failed |= archive_write_data(bundle->archive, block, count) < 0;
    archive_entry_free(entry);
}

static void claim_directory(struct bundle *bundle, struct strbuf *path)
{
    if (index_map_has(&bundle->files, hash_span(strbuf_span(path))))
        strbuf_add_char(path, '~');
    index_map_add(&bundle->directories, hash_span(strbuf_span(path)));
}

static void claim_file(struct bundle *bundle, struct strbuf *path)
{
    uint64_t key = hash_span(strbuf_span(path));
    if (index_map_has(&bundle->files, key) || index_map_has(&bundle->directories, key))
        strbuf_format(path, "~%u", bundle->files.count);
    index_map_add(&bundle->files, hash_span(strbuf_span(path)));
}

/* No part may be empty or start with a dot, so none can lead out of the pack. A name that is taken
 * gets a "~", which no other name has. */
static void make_harmless(struct bundle *bundle, const char *path, struct strbuf *safe)
{
    enum { PART_LENGTH_MAX = 200 };
    size_t part_length = 0;
    for (const char *at = path; *at; at++) {
        bool is_plain = is_letter(*at) || is_digit(*at) || (part_length && strchr("-.+", *at));
        bool ends_part = *at == '/' && part_length && at[1];
        if (ends_part)
            claim_directory(bundle, safe);
        if (ends_part || part_length < PART_LENGTH_MAX)
            strbuf_add_char(safe, (char)(is_plain || ends_part ? *at : '_'));
        part_length = ends_part ? 0 : part_length + 1;
    }
    claim_file(bundle, safe);
}

void bundle_add(struct bundle *bundle, const struct bundle_member *member)
{
    SCOPED(strbuf) safe = {0};
    struct spool_part rest = member->part;
    struct stream plain;
    SCOPED(stream) hashed;
    char sha256[SHA256_TEXT_SIZE];
    make_harmless(bundle, member->path, &safe);
    stream_init_spool(&plain, &rest);
    digest_open(&hashed, &plain);
    write_member(bundle, strbuf_text(&safe), &hashed, member->part.size, member->modified);
    digest_finish(&hashed, sha256);
    strbuf_format(&bundle->sums, "%s  %s\n", sha256, strbuf_text(&safe));
    if (member->keys_blanked)
        strbuf_format(&bundle->remarks, "# Management keys blanked: %u in %s\n",
                      member->keys_blanked, strbuf_text(&safe));
}

void bundle_list_sources(bundle_members *members, struct arena *arena,
                         const struct case_file *case_file, unsigned side, const char *directory)
{
    const struct capture *capture = case_capture(case_file, side);
    for (uint32_t i = 0; i < capture->sources.count; i++) {
        const struct source *source = &capture->sources.items[i];
        struct span path = span_of(source->path);
        if (!source->copy.part.spool || !pack_holds_source(case_file, side, i))
            continue;
        /* What was compressed is plain now. */
        path.end -= span_ends_with(path, ".gz") ? strlen(".gz") : 0;
        *ARRAY_PUSH(*members) = (struct bundle_member){
            arena_format(arena, "sources/%s/%.*s", directory, SPAN_ARGUMENTS(path)),
            source->copy.part, source->modified, source->copy.keys_blanked};
    }
}

bool bundle_close(struct bundle *bundle)
{
    strbuf_add_span(&bundle->remarks, strbuf_span(&bundle->sums));
    struct span rest = strbuf_span(&bundle->remarks);
    struct stream manifest;
    stream_init_memory(&manifest, &rest);
    write_member(bundle, "MANIFEST", &manifest, (off_t)span_length(rest), TIME_UNKNOWN);
    bundle->has_failed |= archive_write_close(bundle->archive) != ARCHIVE_OK;
    archive_write_free(bundle->archive);
    strbuf_release(&bundle->remarks);
    strbuf_release(&bundle->sums);
    index_map_release(&bundle->files);
    index_map_release(&bundle->directories);
    return !bundle->has_failed;
}
