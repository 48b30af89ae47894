#include "src/capture/unpack.h"

#include <archive.h>
#include <archive_entry.h>
#include <unistd.h>

#include "src/base/printable.h"
#include "src/base/timestamp.h"
#include "src/capture/encoding.h"
#include "src/capture/gunzip.h"

enum { BLOCK_SIZE = 64 * 1024, PATH_LABEL_MAX = 1024 };

/* One level of nesting. */
struct layer {
    const struct member_visitor *visitor;
    struct member member;
    int descriptor;
    unsigned depth;
    bool is_outermost;
    bool *failure_is_told; /* shared with the layers around it: one cut gets one message */
};

struct opened_archive {
    const struct layer *layer;
    char block[BLOCK_SIZE];
};

struct metered {
    struct capture *capture;
    const struct member *member;
};

static void unpack_layer(const struct layer *layer);

static void tell_failure(const struct layer *layer, const char *path, const char *cause)
{
    struct capture *capture = layer->visitor->capture;
    if (!*layer->failure_is_told)
        capture_problem(capture, "%s: cut short or damaged (%s); what came before was read", path,
                        cause ? cause : "invalid data");
    *layer->failure_is_told = true;
    /* System dumps routinely hold truncated inner archives, so only the outermost counts. */
    capture->has_unread_part |= layer->is_outermost;
}

/* Every expanded byte passes through here, whether it is parsed or skipped. */
static ssize_t fill_metered(struct stream *stream, char *bytes, size_t size)
{
    const struct metered *metered = stream->context;
    size_t count = stream_read(metered->member->stream, bytes, size);
    return capture_spend(metered->capture, count, metered->member->path) ? (ssize_t)count : 0;
}

static void visit_plain(const struct layer *layer)
{
    struct metered metered = {layer->visitor->capture, &layer->member};
    struct stream stream;
    stream_init(&stream, fill_metered, &metered);
    struct member member = {layer->member.path, layer->member.modified, &stream};
    layer->visitor->visit(layer->visitor->context, &member);

    stream_release(&stream);
}

/* Checksums stand at the end, so all of a stream is read once something in it has been used. */
static void drain_metered(const struct layer *layer)
{
    struct metered metered = {layer->visitor->capture, &layer->member};
    struct stream stream;
    stream_init(&stream, fill_metered, &metered);
    stream_drain(&stream);
}

static void distrust_sources(const struct layer *layer, uint32_t first, const char *cause)
{
    struct capture *capture = layer->visitor->capture;
    capture_problem(capture, "%s: corrupt (%s), so what it holds is not used; ask for it again",
                    layer->member.path, cause);
    capture->has_unread_part = *layer->failure_is_told = true;
    for (uint32_t source = first; source < capture->sources.count; source++)
        capture->sources.items[source].is_unusable = true;
}

static void unpack_gzip(const struct layer *layer)
{
    struct capture *capture = layer->visitor->capture;
    uint32_t sources_before = capture->sources.count;
    int64_t modified = gunzip_modified(stream_head(layer->member.stream));
    struct stream expanded;
    gunzip_open(&expanded, layer->member.stream);
    struct layer inner = *layer;
    inner.member.stream = &expanded;
    inner.descriptor = -1;
    inner.depth++;
    if (modified)
        inner.member.modified = modified * SECOND;
    unpack_layer(&inner);
    if (capture->sources.count > sources_before) {
        drain_metered(&inner);
        if (gunzip_is_corrupt(&expanded))
            distrust_sources(layer, sources_before, expanded.failure);
    }
    if (expanded.failure)
        tell_failure(layer, layer->member.path, expanded.failure);
    gunzip_close(&expanded);
}

static la_ssize_t feed_archive(struct archive *handle, void *context, const void **block)
{
    (void)handle;
    struct opened_archive *archive = context;
    *block = archive->block;
    return (la_ssize_t)stream_read(archive->layer->member.stream, archive->block, BLOCK_SIZE);
}

static ssize_t fill_from_entry(struct stream *stream, char *bytes, size_t size)
{
    struct archive *handle = stream->context;
    la_ssize_t count = archive_read_data(handle, bytes, size);
    return count < 0 ? stream_fail(stream, archive_error_string(handle)) : count;
}

static void label_entry(const struct layer *layer, struct archive_entry *entry, struct strbuf *path)
{
    const char *name = archive_entry_pathname_utf8(entry);
    name = name ? name : archive_entry_pathname(entry);
    struct span label = span_of(name ? name : "(unnamed)");
    while (span_starts_with(label, "./"))
        label.start += 2;
    if (span_length(label) > PATH_LABEL_MAX)
        label.start = label.end - PATH_LABEL_MAX;
    if (!layer->is_outermost)
        strbuf_format(path, "%s!", layer->member.path);
    printable_add(path, label);
}

static int64_t entry_modified(const struct layer *layer, struct archive_entry *entry)
{
    /* Archivers write 1970, or zip's 1980, for "no time". */
    const int64_t earliest = 400000000;
    const int64_t latest = INT64_C(250000000000);
    int64_t seconds = archive_entry_mtime(entry);
    return seconds > earliest && seconds < latest ? seconds * SECOND : layer->member.modified;
}

static void unpack_entry(const struct layer *layer, struct archive *handle,
                         struct archive_entry *entry, const char *path)
{
    struct capture *capture = layer->visitor->capture;
    uint32_t sources_before = capture->sources.count;
    bool is_bare = archive_format(handle) == ARCHIVE_FORMAT_RAW;
    bool failure_is_told = false;
    struct stream stream;
    stream_init(&stream, fill_from_entry, handle);
    struct layer inner = {
        .visitor = layer->visitor,
        .member = {is_bare ? layer->member.path : path, entry_modified(layer, entry), &stream},
        .descriptor = -1,
        .depth = layer->depth + 1,
        .is_outermost = is_bare && layer->is_outermost,
        .failure_is_told = &failure_is_told,
    };
    if (is_bare && archive_filter_count(handle) <= 1) {
        visit_plain(&inner); /* libarchive found nothing to open */
    } else {
        unpack_layer(&inner);
        if (!is_bare)
            drain_metered(&inner);
    }
    if (stream.failure) {
        if (capture->sources.count > sources_before && strstr(stream.failure, "CRC"))
            distrust_sources(&inner, sources_before, stream.failure);
        *layer->failure_is_told |= failure_is_told;
        tell_failure(layer, inner.member.path, stream.failure);
    }
    stream_release(&stream);
}

static void consider_entry(const struct layer *layer, struct archive *handle,
                           struct archive_entry *entry)
{
    struct capture *capture = layer->visitor->capture;
    struct strbuf label = {0};
    label_entry(layer, entry, &label);
    const char *path = strbuf_text(&label);
    uint64_t size = (uint64_t)MAX(archive_entry_size(entry), 0);
    if (!capture_within(capture, LIMIT_MEMBERS, ++capture->members, path) ||
        !capture_within(capture, LIMIT_BYTES, size, path) ||
        archive_entry_filetype(entry) == AE_IFDIR) {
        /* nothing to read */
    } else if (archive_entry_is_encrypted(entry)) {
        capture_problem(capture, "%s: encrypted; unpack it with its password first", path);
        capture->has_unread_part = true;
    } else if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry)) {
        capture_skip(capture, path, "a link or special file");
    } else {
        unpack_entry(layer, handle, entry, path);
    }
    strbuf_release(&label);
}

static struct archive *create_reader(void)
{
    struct archive *handle = must_have(archive_read_new());
    archive_read_support_filter_all(handle);
    /* Not format_all: its mtree reader opens the files that an entry names. */
    archive_read_support_format_tar(handle);
    archive_read_support_format_zip(handle);
    archive_read_support_format_cpio(handle);
    archive_read_support_format_7zip(handle);
    archive_read_support_format_rar(handle);
    archive_read_support_format_rar5(handle);
    archive_read_support_format_empty(handle);
    archive_read_support_format_raw(handle);

    return handle;
}

static void unpack_archive(const struct layer *layer)
{
    struct capture *capture = layer->visitor->capture;
    struct opened_archive *archive = allocate(1, sizeof *archive);
    struct archive *handle = create_reader();
    archive->layer = layer;
    /* 7z needs to seek, and zip is more reliable when it can. */
    int status = layer->descriptor >= 0 && lseek(layer->descriptor, 0, SEEK_SET) == 0
                     ? archive_read_open_fd(handle, layer->descriptor, BLOCK_SIZE)
                     : archive_read_open(handle, archive, NULL, feed_archive, NULL);
    while (status >= ARCHIVE_WARN && status != ARCHIVE_EOF && !capture->refusal) {
        struct archive_entry *entry;
        status = archive_read_next_header(handle, &entry);
        if (status == ARCHIVE_OK || status == ARCHIVE_WARN)
            consider_entry(layer, handle, entry);
        else if (status == ARCHIVE_RETRY)
            status = ARCHIVE_FATAL;
    }
    if (status < ARCHIVE_WARN && archive_read_has_encrypted_entries(handle) > 0) {
        capture_problem(capture, "%s: encrypted; unpack it with its password first",
                        layer->member.path);
        capture->has_unread_part = true;
    } else if (status < ARCHIVE_WARN) {
        tell_failure(layer, layer->member.path, archive_error_string(handle));
    }
    archive_read_free(handle);
    free(archive);
}

/* libarchive would take these for an empty tar, and the member would go unmentioned. */
static bool is_all_zeros(struct span head)
{
    return !span_is_empty(head) && !*head.start &&
           memcmp(head.start, head.start + 1, span_length(head) - 1) == 0;
}

static bool may_be_archive(struct span head)
{
    /* A zip of stored text files is text but for its headers. */
    return span_starts_with(head, "PK\3\4") || span_starts_with(head, "0707") ||
           (encoding_of(head) == ENCODING_BINARY && !is_all_zeros(head));
}

static void unpack_layer(const struct layer *layer)
{
    if (!capture_within(layer->visitor->capture, LIMIT_DEPTH, layer->depth, layer->member.path))
        return;
    struct span head = stream_head(layer->member.stream);
    if (gunzip_recognises(head))
        unpack_gzip(layer);
    else if (may_be_archive(head))
        unpack_archive(layer);
    else
        visit_plain(layer);
}

void unpack(const struct member_visitor *visitor, const struct member *member, int descriptor,
            bool is_whole_capture)
{
    bool failure_is_told = false;
    struct layer layer = {visitor, *member, descriptor, 0, is_whole_capture, &failure_is_told};
    unpack_layer(&layer);
}
