#include "src/capture/archive_reader.h"

#include <archive.h>
#include <errno.h>
#include <unistd.h>

static la_ssize_t feed(struct archive *handle, void *context, const void **block)
{
    struct archive_reader *reader = context;
    ssize_t count = reader->input
                        ? (ssize_t)stream_read(reader->input, reader->block, sizeof reader->block)
                        : read(reader->descriptor, reader->block, sizeof reader->block);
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

static size_t fail(const struct archive_reader *reader, struct stream *stream, int status)
{
    enum trouble trouble = reader->has_run_out ? TROUBLE_CUT : TROUBLE_CORRUPT;
    /* An entry that is refused for its format, before any of it is read, has an unknown method. */
    if (status == ARCHIVE_FAILED && !reader->entry.position &&
        archive_errno(reader->handle) == EILSEQ)
        trouble = TROUBLE_UNSUPPORTED;
    return stream_fail(stream, trouble, archive_error_string(reader->handle));
}

static size_t fill(struct stream *stream, char *bytes, size_t size)
{
    struct archive_reader *reader = stream->context;
    struct entry_progress *entry = &reader->entry;
    while (span_is_empty(entry->rest) && !entry->has_ended) {
        const void *block = NULL;
        size_t length = 0;
        entry->offset = entry->position;
        int status = archive_read_data_block(reader->handle, &block, &length, &entry->offset);
        if (status < ARCHIVE_OK)
            return fail(reader, stream, status);
        entry->has_ended = status == ARCHIVE_EOF;
        if (length && !entry->has_ended)
            entry->rest = (struct span){block, (const char *)block + length};
    }
    if (entry->position < entry->offset && !entry->skips_holes) {
        size = (size_t)MIN((uint64_t)size, (uint64_t)(entry->offset - entry->position));
        memset(bytes, 0, size);
    } else {
        size = stream_fill_from(&entry->rest, bytes, size);
    }
    entry->position += (int64_t)size;
    return size;
}

void archive_reader_begin_entry(struct archive_reader *reader, struct stream *content)
{
    reader->entry = (struct entry_progress){0};
    *content = (struct stream){fill, .context = reader};
}

static struct archive_reader *create(struct stream *input)
{
    struct archive_reader *reader = allocate(1, sizeof *reader);
    reader->handle = must_have(archive_read_new());
    reader->input = input;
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

bool archive_reader_expand(struct stream *expanded, struct stream *input)
{
    struct archive_reader *reader = create(input);
    struct archive_entry *entry;
    support_built_in_filters(reader->handle);
    *expanded = (struct stream){fill, archive_reader_close, .context = reader};
    int status = archive_read_open(reader->handle, reader, NULL, feed, NULL);
    if (status >= ARCHIVE_WARN)
        status = archive_read_next_header(reader->handle, &entry);
    if (status < ARCHIVE_WARN)
        fail(reader, expanded, status);
    reader->entry.has_ended = status == ARCHIVE_EOF;
    return expanded->trouble || archive_filter_count(reader->handle) > 1;
}

struct archive_reader *archive_reader_open(struct stream *input, int descriptor, int *status)
{
    struct archive_reader *reader = create(input);
    /* Not format_all: its mtree reader opens the files that an entry names. */
    archive_read_support_format_tar(reader->handle);
    archive_read_support_format_zip(reader->handle);
    archive_read_support_format_cpio(reader->handle);
    archive_read_support_format_7zip(reader->handle);
    archive_read_support_format_rar(reader->handle);
    archive_read_support_format_rar5(reader->handle);
    /* 7z needs to seek, and zip is more reliable when it can. */
    if (descriptor >= 0 && lseek(descriptor, 0, SEEK_SET) == 0) {
        reader->input = NULL;
        reader->descriptor = descriptor;
        archive_read_set_seek_callback(reader->handle, seek_in_file);
    }
    *status = archive_read_open(reader->handle, reader, NULL, feed, NULL);
    return reader;
}

void archive_reader_close(void *reader)
{
    archive_read_free(((struct archive_reader *)reader)->handle);
    free(reader);
}
