#include <archive.h>
#include <archive_entry.h>
#include <endian.h>

#include "src/base/printable.h"
#include "src/capture/archive_reader.h"
#include "src/capture/walk.h"

enum { PATH_LABEL_MAX = 1024, GZIP_TIME_AT = 4 };

/* One level of nesting. */
struct layer {
    const struct member_visitor *visitor;
    struct member member;
    int descriptor;
    unsigned depth;
    bool is_outermost;
    bool *failure_is_told; /* shared with the layers around it: one cut gets one message */
};

static void unpack_layer(const struct layer *layer);

static void tell_cut(const struct layer *layer, const char *cause)
{
    if (!*layer->failure_is_told)
        capture_limit(layer->visitor->capture,
                      "%s: cut short or damaged (%s); what came before was read",
                      layer->member.path, cause ? cause : "invalid data");
    *layer->failure_is_told = true;
}

static void tell_unsupported(const struct layer *layer, const char *what)
{
    capture_limit(layer->visitor->capture,
                  "%s: not supported (%s); unpack it with another tool first", layer->member.path,
                  what);
}

/* Releases the layer's stream, which has yielded the sources from `first` on. There may be none
 * though it held some, as libarchive withholds the last block before wrong data. */
static void end_layer(const struct layer *layer, uint32_t first)
{
    struct capture *capture = layer->visitor->capture;
    struct stream *stream = layer->member.stream;
    if (stream->trouble == TROUBLE_CUT) {
        tell_cut(layer, stream->failure);
    } else if (stream->trouble == TROUBLE_UNSUPPORTED) {
        tell_unsupported(layer, stream->failure);
    } else if (stream->trouble == TROUBLE_CORRUPT) {
        capture_limit(capture, "%s: corrupt (%s), so what it holds is not used; ask for it again",
                      layer->member.path, stream->failure);
        *layer->failure_is_told = true;
        for (uint32_t source = first; source < capture->sources.count; source++)
            capture->sources.items[source].is_unusable = true;
    }
    stream_release(stream);
}

/* Every expanded byte passes through here, whether it is parsed or skipped. */
static size_t fill_metered(struct stream *stream, char *bytes, size_t size)
{
    const struct layer *layer = stream->context;
    size_t count = stream_read(layer->member.stream, bytes, size);
    return capture_spend(layer->visitor->capture, count, layer->member.path) ? count : 0;
}

static void visit_plain(struct layer layer)
{
    struct stream stream = {fill_metered, .context = &layer};
    layer.visitor->visit(layer.visitor->context,
                         &(struct member){layer.member.path, layer.member.modified, &stream});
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

static void unpack_entry(const struct layer *layer, struct archive_reader *reader,
                         struct archive_entry *entry, const char *path)
{
    uint32_t sources_before = layer->visitor->capture->sources.count;
    bool is_bare = archive_format(reader->handle) == ARCHIVE_FORMAT_RAW;
    bool failure_is_told = false;
    struct stream stream;
    archive_reader_begin_entry(reader, &stream);
    struct layer inner = {
        .visitor = layer->visitor,
        .member = {is_bare ? layer->member.path : path, entry_modified(layer, entry), &stream},
        .descriptor = -1,
        .depth = layer->depth + 1,
        .failure_is_told = &failure_is_told,
    };
    if (is_bare) {
        visit_plain(inner); /* libarchive found nothing to open */
    } else {
        unpack_layer(&inner);
        reader->entry.skips_holes = true;
        stream_drain(&(struct stream){fill_metered, .context = &inner});
    }
    *layer->failure_is_told |= failure_is_told && stream.trouble;
    inner.failure_is_told = layer->failure_is_told;
    end_layer(&inner, sources_before);
}

static void consider_entry(const struct layer *layer, struct archive_reader *reader,
                           struct archive_entry *entry)
{
    struct capture *capture = layer->visitor->capture;
    SCOPED(strbuf) label = {0};
    label_entry(layer, entry, &label);
    const char *path = strbuf_text(&label);
    uint64_t size = (uint64_t)MAX(archive_entry_size(entry), 0);
    if (!capture_within(capture, QUOTA_MEMBERS, ++capture->members, path) ||
        !capture_within(capture, QUOTA_BYTES, archive_entry_sparse_count(entry) ? 0 : size, path) ||
        archive_entry_filetype(entry) == AE_IFDIR) {
        /* nothing to read */
    } else if (archive_entry_is_encrypted(entry)) {
        capture_limit(capture, "%s: encrypted; unpack it with its password first", path);
    } else if (archive_entry_filetype(entry) != AE_IFREG ||
               (archive_entry_hardlink(entry) && !size)) {
        /* cpio stores the data of hard links with the last of them. */
        capture_skip(capture, path, "a link or special file");
    } else {
        unpack_entry(layer, reader, entry, path);
    }
}

static void unpack_archive(const struct layer *layer)
{
    struct capture *capture = layer->visitor->capture;
    int status;
    struct archive_reader *reader =
        archive_reader_open(layer->member.stream, layer->descriptor, &status);
    struct archive *handle = reader->handle;
    while (status >= ARCHIVE_WARN && status != ARCHIVE_EOF && !capture->refusal) {
        struct archive_entry *entry;
        status = archive_read_next_header(handle, &entry);
        if (status == ARCHIVE_OK || status == ARCHIVE_WARN)
            consider_entry(layer, reader, entry);
        else if (status == ARCHIVE_RETRY)
            status = ARCHIVE_FATAL;
    }
    if (status < ARCHIVE_WARN && archive_read_has_encrypted_entries(handle) > 0)
        capture_limit(capture, "%s: encrypted; unpack it with its password first",
                      layer->member.path);
    else if (status < ARCHIVE_WARN)
        tell_cut(layer, archive_error_string(handle));
    archive_reader_close(reader);
}

static void unpack_binary(const struct layer *layer, bool is_gzip)
{
    const struct capture *capture = layer->visitor->capture;
    uint32_t sources_before = capture->sources.count;
    struct span head = stream_head(layer->member.stream);
    struct stream expanded;
    struct layer inner = *layer;
    inner.member.stream = &expanded;
    if (is_gzip) {
        uint32_t seconds = 0;
        if (span_length(head) >= GZIP_TIME_AT + sizeof seconds)
            memcpy(&seconds, head.start + GZIP_TIME_AT, sizeof seconds);
        inner.member.modified = seconds ? le32toh(seconds) * SECOND : inner.member.modified;
        gunzip_open(&expanded, layer->member.stream);
    }
    if (is_gzip || archive_reader_expand(&expanded, layer->member.stream)) {
        inner.descriptor = -1;
        inner.depth++;
        unpack_layer(&inner);
        /* Checksums stand at the end, so all is read once something in it has been used. */
        if (capture->sources.count > sources_before)
            stream_drain(&(struct stream){fill_metered, .context = &inner});
    } else {
        unpack_archive(&inner);
    }
    end_layer(&inner, sources_before);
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
           (head_is_binary(head) && !head_is_utf16(head) && !is_all_zeros(head));
}

static void unpack_layer(const struct layer *layer)
{
    if (!capture_within(layer->visitor->capture, QUOTA_DEPTH, layer->depth, layer->member.path))
        return;
    struct span head = stream_head(layer->member.stream);
    if (span_starts_with(head, "\x1f\x8b\x08"))
        unpack_binary(layer, true);
    else if (span_starts_with(head, "7z\xbc\xaf\x27\x1c") && layer->descriptor < 0)
        tell_unsupported(layer, "7z inside another archive or a pipe");
    else if (span_starts_with(head, "\x89LZO") ||
             (span_starts_with(head, "LRZI") && may_be_archive(head)))
        tell_unsupported(layer, "lzop or lrzip compression");
    else if (may_be_archive(head))
        unpack_binary(layer, false);
    else
        visit_plain(*layer);
}

void unpack(const struct member_visitor *visitor, const struct member *member, int descriptor,
            bool is_whole_capture)
{
    bool failure_is_told = false;
    struct layer layer = {visitor, *member, descriptor, 0, is_whole_capture, &failure_is_told};
    unpack_layer(&layer);
}
