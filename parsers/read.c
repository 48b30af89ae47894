#include "parsers/read.h"

#include "parsers/format.h"
#include "parsers/text_source.h"
#include "parsers/ufm/ufm.h"
#include "src/capture/capture.h"

struct destination {
    struct observations *observations;
    struct capture *capture;
    const char *pack_folder; /* of the model that was read, or NULL */
    struct ufm_pages pages[UFM_RESOURCE_COUNT];
    uint64_t own_members; /* a whole pack, with its manifest, counts as one */
};

/* Returns why the source is of no use, for when no section was. NULL for a value of sysfs: like a
 * field of any other format, it is passed over in silence. */
static const char *parse(struct ufm_pages *pages, struct section *section, struct stream *stream)
{
    struct span head = stream_head(stream);
    const struct format *format = format_for_source(head, section_path(section));
    if (format) {
        section_open(section, format);
        understood_read_stream(section, stream);
        ufm_pages_offer(pages, section);
        section_close(section);
        return format->path_pattern ? NULL : "a known format with nothing readable in it";
    }
    if (span_is_empty(head))
        return "empty";
    return head_is_binary(head) ? "binary data of no known format"
                                : understood_read_text(section, stream);
}

static bool is_copy_in_pack(const char *pack_folder, const char *path)
{
    struct span rest = span_of(path);
    if (!pack_folder || !span_starts_with(rest, pack_folder))
        return false;
    rest.start += strlen(pack_folder);
    return span_starts_with(rest, "sources/") || span_starts_with(rest, "report.");
}

static void add_source(const struct destination *destination, const struct member *member)
{
    const struct collection *collection = &destination->observations->collection;
    struct source *source = ARRAY_PUSH(destination->capture->sources);
    source->path = member->path;
    source->modified = member->modified;
    if (destination->capture->options.copies)
        source->copy.part = spool_begin(destination->capture->options.copies);
    /* The user's word goes before the collector's. */
    source->zone = zone_for_source(destination->capture->options.zones, member->path);
    if (!source->zone && collection->folder &&
        span_starts_with(span_of(member->path), collection->folder)) {
        source->zone = collection->zone;
        source->zone_source = collection->source + 1;
    }
}

/* A pack or a baseline must not stand in for a fresh scan, not even for one that failed. */
static void set_stored_fabrics_aside(const struct destination *destination)
{
    struct capture *capture = destination->capture;
    struct observations *observations = destination->observations;
    if (destination->own_members < 2)
        return;
    POINTER_EACH (struct scan, scan, observations->scans) {
        struct source *source = &capture->sources.items[scan->source];
        source->is_unusable |= scan->format->is_baseline;
        if (scan->format->is_baseline && !source->packed_in)
            capture_note(capture, "%s: a baseline beside other files is not used; name it alone",
                         source->path);
    }
    if (!observations->pack.captures)
        return;
    observations->pack.captures = 0;
    ARRAY_EACH (struct source, source, capture->sources)
        source->is_unusable |= source->packed_in != 0;
    capture_limit(capture, "%s: a pack beside other files is not used; name it alone",
                  destination->pack_folder);
}

static void read_member(void *context, const struct member *member)
{
    struct destination *destination = context;
    struct capture *capture = destination->capture;
    struct observations *observations = destination->observations;
    /* A pack's model comes first, and holds all that its copies of the sources do. */
    if (is_copy_in_pack(destination->pack_folder, member->path)) {
        capture_skip(capture, member->path, "part of a pack, which is read from its model");
        return;
    }
    destination->own_members += !span_ends_with(span_of(member->path), "MANIFEST");
    struct section section = {capture, observations, .source = capture->sources.count};
    add_source(destination, member);

    bool is_hashed = capture->options.wants_sha256;
    SCOPED(stream) hashed = {0};
    struct stream decoded;
    if (is_hashed)
        digest_open(&hashed, member->stream);
    const char *uselessness = parse(destination->pages, &section,
                                    stream_decode(&decoded, is_hashed ? &hashed : member->stream));
    if (decoded.trouble)
        capture_limit(capture, "%s: %s", member->path, decoded.failure);
    stream_release(&decoded);
    section_within_quotas(&section);
    if (observations->pack.captures && !destination->pack_folder)
        destination->pack_folder = capture_folder_of(&capture->arena, member->path);

    struct source *source = &capture->sources.items[section.source];
    if (source->copy.part.spool)
        (section.was_useful ? spool_end : spool_discard)(&source->copy.part);
    if (section.was_useful) {
        source->path = arena_text(&capture->arena, member->path, strlen(member->path));
        if (is_hashed)
            digest_finish(&hashed, source->sha256);
    } else {
        uint32_t logs = observations->event_logs.count;
        if (logs && observations->event_logs.items[logs - 1].source == section.source)
            observations->events.count =
                observations->event_logs.items[--observations->event_logs.count].first;
        capture->sources.count--;
        if (uselessness)
            capture_skip(capture, member->path, uselessness);
    }
}

/* Whatever goes wrong with an export, the capture stays usable, though it cannot be clean. */
static void read_event_file(struct destination *destination, const char *path)
{
    struct capture *capture = destination->capture;
    struct observations *observations = destination->observations;
    uint32_t scans = observations->scans.count;
    uint32_t events = observations->events.count;
    uint64_t limits = capture->limit_count;

    unsigned packed_captures = observations->pack.captures;
    destination->pack_folder = NULL; /* the export is no part of a pack */
    observations->pack.captures = 0;
    observations->collection.folder = NULL;
    walk(&(struct member_visitor){capture, read_member, destination}, path, false);
    while (observations->scans.count > scans)
        scan_destroy(observations->scans.items[--observations->scans.count]);
    const char *refusal = capture->refusal;
    capture->refusal = NULL;
    observations->pack.captures = packed_captures;
    if (refusal)
        capture_limit(capture, "--events %s: %s", path, refusal);
    else if (observations->events.count == events && capture->limit_count == limits)
        capture_limit(capture, "--events %s: no events of UFM or OpenSM were found in it", path);
}

void observations_read_path(struct observations *observations, struct capture *capture,
                            const char *path)
{
    struct destination destination = {.observations = observations, .capture = capture};
    const text_array *event_files = capture->options.event_files;
    struct member_visitor visitor = {capture, read_member, &destination};
    walk(&visitor, path, true);
    for (char *const *more = capture->options.more_paths; more && *more && !capture->refusal;
         more++) {
        observations->collection.folder = NULL;
        walk(&visitor, *more, false);
    }
    set_stored_fabrics_aside(&destination);
    for (uint32_t i = 0; event_files && i < event_files->count && !capture->refusal; i++)
        read_event_file(&destination, event_files->items[i]);
    ufm_pages_release(destination.pages);
}

void observations_read_memory(struct observations *observations, struct capture *capture,
                              const char *name, struct span bytes)
{
    struct destination destination = {.observations = observations, .capture = capture};
    struct stream stream;
    stream_init_memory(&stream, &bytes);
    unpack(&(struct member_visitor){capture, read_member, &destination},
           &(struct member){name, TIME_UNKNOWN, &stream}, -1, true);
    ufm_pages_release(destination.pages);
    set_stored_fabrics_aside(&destination);
}
