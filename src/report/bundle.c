#include "src/report/bundle.h"

#include <archive.h>
#include <archive_entry.h>

#include "src/capture/digest.h"
#include "src/store/pack_records.h"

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

void bundle_add(struct bundle *bundle, const char *path, struct span bytes, int64_t modified,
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
