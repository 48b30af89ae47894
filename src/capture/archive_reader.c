#include "src/capture/archive_reader.h"

#include <archive.h>
#include <errno.h>
#include <unistd.h>

static la_ssize_t feed(struct archive *handle, void *context, const void **block)
{
    (void)handle;
    struct archive_reader *reader = context;
    size_t count = stream_read(reader->input, reader->block, sizeof reader->block);
    *block = reader->block;
    reader->has_run_out = !count;
    return (la_ssize_t)count;
}

static la_ssize_t feed_from_file(struct archive *handle, void *context, const void **block)
{
    struct archive_reader *reader = context;
    ssize_t count = read(reader->descriptor, reader->block, sizeof reader->block);
    if (count < 0)
        archive_set_error(handle, errno, "%s", strerror(errno));
    *block = reader->block;
    reader->has_run_out = count <= 0;
    return count;
}

static la_int64_t seek_in_file(struct archive *handle, void *context, la_int64_t offset, int whence)
{
    (void)handle;
    const struct archive_reader *reader = context;
    off_t position = lseek(reader->descriptor, offset, whence);
    return position < 0 ? ARCHIVE_FATAL : position;
}

static ssize_t fail(struct archive_reader *reader, struct stream *stream, int status)
{
    /* An entry that is refused for its format, before any of it is read, has an unknown method. */
    if (status == ARCHIVE_FAILED && !reader->entry.position &&
        archive_errno(reader->handle) == EILSEQ)
        reader->entry.trouble = TROUBLE_UNSUPPORTED;
    else
        reader->entry.trouble = reader->has_run_out ? TROUBLE_CUT : TROUBLE_CORRUPT;
    stream->ended = true;
    return stream_fail(stream, archive_error_string(reader->handle));
}

static ssize_t fill(struct stream *stream, char *bytes, size_t size)
{
    struct archive_reader *reader = stream->context;
    struct entry_progress *entry = &reader->entry;
    while (!entry->left && !entry->has_ended) {
        const void *block = NULL;
        la_int64_t offset = entry->position;
        int status = archive_read_data_block(reader->handle, &block, &entry->left, &offset);
        if (status < ARCHIVE_OK)
            return fail(reader, stream, status);
        entry->bytes = block;
        entry->offset = offset;
        entry->has_ended = status == ARCHIVE_EOF;
    }
    if (entry->position < entry->offset && !entry->skips_holes) {
        size = (size_t)MIN((uint64_t)size, (uint64_t)(entry->offset - entry->position));
        memset(bytes, 0, size);
    } else if (entry->has_ended) {
        return 0;
    } else {
        size = MIN(size, entry->left);
        memcpy(bytes, entry->bytes, size);
        entry->bytes += size;
        entry->left -= size;
    }
    entry->position += (int64_t)size;
    return (ssize_t)size;
}

void archive_reader_begin_entry(struct archive_reader *reader, struct stream *content)
{
    reader->entry = (struct entry_progress){0};
    stream_init(content, fill, reader);
}

static struct archive_reader *create(struct stream *input, int descriptor)
{
    struct archive_reader *reader = allocate(1, sizeof *reader);
    reader->handle = must_have(archive_read_new());
    reader->input = input;
    reader->descriptor = descriptor;
    archive_read_support_format_empty(reader->handle);
    archive_read_support_format_raw(reader->handle);
    return reader;
}

/* For a filter that is not built in, libarchive warns, and would then run a program. */
static void support_built_in_filters(struct archive *handle)
{
    static int (*const filters[])(struct archive *) = {
        archive_read_support_filter_bzip2, archive_read_support_filter_compress,
        archive_read_support_filter_lz4,   archive_read_support_filter_lzip,
        archive_read_support_filter_lzma,  archive_read_support_filter_rpm,
        archive_read_support_filter_xz,    archive_read_support_filter_zstd};
    struct archive *trial = must_have(archive_read_new());
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        if (filters[i](trial) == ARCHIVE_OK)
            filters[i](handle);
    }
    archive_read_free(trial);
}

struct archive_reader *archive_reader_expand(struct stream *input, struct stream *expanded)
{
    struct archive_reader *reader = create(input, -1);
    struct archive_entry *entry;
    support_built_in_filters(reader->handle);
    archive_reader_begin_entry(reader, expanded);
    int status = archive_read_open(reader->handle, reader, NULL, feed, NULL);
    if (status >= ARCHIVE_WARN)
        status = archive_read_next_header(reader->handle, &entry);
    if (status < ARCHIVE_WARN)
        fail(reader, expanded, status);
    reader->entry.has_ended = status == ARCHIVE_EOF;
    return reader;
}

bool archive_reader_is_compressed(const struct archive_reader *reader)
{
    return reader->entry.trouble || archive_filter_count(reader->handle) > 1;
}

struct archive_reader *archive_reader_open(struct stream *input, int descriptor, int *status)
{
    struct archive_reader *reader = create(input, descriptor);
    /* Not format_all: its mtree reader opens the files that an entry names. */
    archive_read_support_format_tar(reader->handle);
    archive_read_support_format_zip(reader->handle);
    archive_read_support_format_cpio(reader->handle);
    archive_read_support_format_7zip(reader->handle);
    archive_read_support_format_rar(reader->handle);
    archive_read_support_format_rar5(reader->handle);
    /* 7z needs to seek, and zip is more reliable when it can. */
    bool can_seek = descriptor >= 0 && lseek(descriptor, 0, SEEK_SET) == 0;
    if (can_seek)
        archive_read_set_seek_callback(reader->handle, seek_in_file);
    *status =
        archive_read_open(reader->handle, reader, NULL, can_seek ? feed_from_file : feed, NULL);
    return reader;
}

void archive_reader_close(struct archive_reader *reader)
{
    archive_read_free(reader->handle);
    free(reader);
}
