/* collect.txt, which ibtriage-collect writes. It gives the files beside it their time zone, which
 * ibnetdiscover and the logs do not print. */
#include "parsers/format.h"

static void learn_zone(struct section *section, struct span line)
{
    struct arena *arena = &section->capture->arena;
    struct timestamp time;
    if (!span_take(&line, "time:") || !timestamp_take_iso(&line, &time) ||
        time.basis != TIME_WITH_ZONE)
        return;
    section->observations->collection = (struct collection){
        capture_folder_of(arena, section_path(section)),
        zone_load(arena, zone_offset_text(arena, time.offset)), section->source};
    section->has_output = true;
}

static void read_stream(struct section *section, struct stream *stream)
{
    SCOPED(line_reader) lines;
    line_reader_init(&lines, stream, section->capture->options.quotas.most[QUOTA_LINE]);
    while (line_reader_next(&lines, &section->line)) {
        struct span line = section->line.text;
        learn_zone(section, line);
        if (span_starts_with(line, "missing:") || span_starts_with(line, "failed with"))
            capture_note(section->capture, "%s:%u: %.*s", section_path(section),
                         section->line.number, SPAN_ARGUMENTS(line));
    }
}

static bool recognizes_head(struct span head)
{
    return span_starts_with(head, "ibtriage-collect: version ");
}

const struct format format_collect_notes = {
    .traits.name = "ibtriage-collect",
    .recognizes_head = recognizes_head,
    .read_stream = read_stream,
};
