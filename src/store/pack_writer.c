#include "src/store/pack_writer.h"

#include "src/store/pack_records.h"

/* Returns the open object of a new line. */
static struct strbuf *begin_line(struct pack_writer *out, const char *type)
{
    strbuf_truncate(&out->line, 0);
    strbuf_add(&out->line, "[\"");
    strbuf_add(&out->line, type);
    strbuf_add(&out->line, "\",{");
    return &out->line;
}

static void end_line(struct pack_writer *out)
{
    strbuf_add(&out->line, "}]\n");
    fwrite(out->line.bytes, 1, out->line.length, out->out);
}

static void put(struct pack_writer *out, const struct record_type *type, const void *record)
{
    record_print(begin_line(out, type->name), type, record);
    end_line(out);
}

/* With one member that the table of fields does not have. */
static void put_with(struct pack_writer *out, const struct record_type *type, const void *record,
                     const char *name, json_t *value)
{
    member_print(begin_line(out, type->name), name, value);
    record_print(&out->line, type, record);
    end_line(out);
}

static void write_scan(struct pack_writer *out, const struct scan *scan)
{
    record_print(begin_line(out, scan_record.name), &format_record, scan->format);
    record_print(&out->line, &scan_record, scan);
    end_line(out);
    ARRAY_EACH (const struct scan_node, node, scan->nodes)
        put(out, &node_record, node);
    ARRAY_EACH (const struct row, original, scan->rows) {
        struct row row = *original;
        row.peer_name = row.peer.node == NONE ? row.peer_name : NULL;
        put(out, &row_record, &row);
    }
    ARRAY_EACH (const struct timeout, timeout, scan->timeouts) {
        json_t *hops = json_array();
        for (unsigned hop = 0; hop < timeout->hop_count; hop++)
            json_array_append_new(hops, json_integer(timeout->hops[hop]));
        put_with(out, &timeout_record, timeout, "hops", hops);
    }
    ARRAY_EACH (const struct reading, reading, scan->readings) {
        reading_print(begin_line(out, reading_record.name), reading);
        end_line(out);
    }
}

static void put_source(struct pack_writer *out, const struct source *source)
{
    struct strbuf *object = begin_line(out, source_record.name);
    json_t *formats = json_array();
    POINTER_EACH (const char, format, source->formats)
        json_array_append_new(formats, json_string(format));
    member_print(object, "formats", formats);
    member_print(object, "sha256", json_string(source->sha256));
    for (uint32_t i = 0; i < MIN(source->unread_count, (uint32_t)UNREAD_LINES_KEPT); i++) {
        strbuf_add(object, i ? "},{" : ",\"unread\":[{");
        record_print(object, &unread_record, &source->unread[i]);
    }
    strbuf_add(object, source->unread_count ? "}]" : "");
    record_print(object, &source_record, source);
    end_line(out);
}

/* For each source, a list of what was read from it, in the order read. NONE ends a list. */
struct by_source {
    uint32_t *first, *next;
};

struct source_contents {
    struct by_source scans, logs;
};

static struct by_source begin_lists(const struct input *input, uint32_t count)
{
    return (struct by_source){allocate_indexes(input->capture.sources.count),
                              allocate_indexes(count)};
}

static void prepend(struct by_source *lists, uint32_t source, uint32_t index)
{
    lists->next[index] = lists->first[source];
    lists->first[source] = index;
}

static struct source_contents list_contents(const struct input *input)
{
    const struct observations *observations = &input->observations;
    struct source_contents contents = {begin_lists(input, observations->scans.count),
                                       begin_lists(input, observations->event_logs.count)};
    for (uint32_t i = observations->scans.count; i-- > 0;)
        prepend(&contents.scans, observations->scans.items[i]->source, i);
    for (uint32_t i = observations->event_logs.count; i-- > 0;)
        prepend(&contents.logs, observations->event_logs.items[i].source, i);
    return contents;
}

static void release_contents(struct source_contents *contents)
{
    free(contents->scans.first);
    free(contents->scans.next);
    free(contents->logs.first);
    free(contents->logs.next);
}

/* `numbers` gets the place of each scan among those of its capture. */
static void write_source(struct pack_writer *out, const struct input *input,
                         const struct source_contents *contents, uint32_t index,
                         struct index_map *numbers)
{
    const struct observations *observations = &input->observations;
    const struct source *source = &input->capture.sources.items[index];
    put_source(out, source);
    for (uint32_t i = contents->scans.first[index]; i != NONE; i = contents->scans.next[i]) {
        index_map_claim(numbers, (uintptr_t)observations->scans.items[i], numbers->count);
        write_scan(out, observations->scans.items[i]);
    }
    for (uint32_t i = contents->logs.first[index]; i != NONE; i = contents->logs.next[i]) {
        const struct event_log *log = &observations->event_logs.items[i];
        put(out, &log_record, log);
        for (uint32_t event = log->first; event < log->first + log->count; event++)
            put(out, &event_record, &observations->events.items[event]);
    }
}

static void write_run(struct pack_writer *out, const struct run *run,
                      const struct index_map *numbers)
{
    json_t *scans = json_array();
    POINTER_EACH (struct scan, scan, run->scans)
        json_array_append_new(scans, json_integer(index_map_get(numbers, (uintptr_t)scan)));
    put_with(out, &run_record,
             &(struct packed_run){.subnet = run->subnet + 1,
                                  .time = run->time,
                                  .files_modified = run->files_modified},
             "scans", scans);
}

/* Whether the next side is read from the same file. */
static bool shares_input(const struct case_file *case_file, unsigned side)
{
    return side + 1 < case_file->side_count &&
           case_file->sides[side].input == case_file->sides[side + 1].input;
}

bool pack_holds_side(const struct case_file *case_file, unsigned side)
{
    return !shares_input(case_file, side) ||
           case_file->sides[side].packed_in != case_file->sides[side + 1].packed_in;
}

bool pack_holds_source(const struct case_file *case_file, unsigned side, uint32_t index)
{
    const struct source *source = &case_capture(case_file, side)->sources.items[index];
    if (source->is_unusable || source->packed_in == case_file->sides[side].packed_in)
        return !source->is_unusable;
    /* Of a pack that is packed again, the events count whichever capture has them. */
    return !shares_input(case_file, side) && case_uses_source(case_file, side, index) &&
           !(side && shares_input(case_file, side - 1) &&
             source->packed_in == case_file->sides[side - 1].packed_in);
}

/* One capture of an input. Without a case, it holds its own sources and no others. */
struct packed_capture {
    const struct input *input;
    unsigned packed_in;
    const struct case_file *case_file;
    unsigned side;
    bool has_messages; /* those of the input */
};

/* `run_numbers` gets the number that each run has in the pack, and may be NULL. */
static void write_capture(struct pack_writer *writer, struct packed_capture capture,
                          struct index_map *run_numbers)
{
    const struct input *input = capture.input;
    struct index_map scan_numbers = {0};
    json_t *limits = json_array();
    json_t *notes = json_array();
    for (uint32_t i = 0; capture.has_messages && i < input->capture.limits.count; i++)
        json_array_append_new(limits, json_string(input->capture.limits.items[i].cause));
    for (uint32_t i = 0; capture.has_messages && i < input->capture.notes.count; i++)
        json_array_append_new(notes, json_string(input->capture.notes.items[i]));
    member_print(begin_line(writer, "capture"), "has_unread_part",
                 json_boolean(json_array_size(limits)));
    member_print(&writer->line, "problems", limits);
    member_print(&writer->line, "notes", notes);
    end_line(writer);
    writer->capture_count++;
    struct source_contents contents = list_contents(input);
    for (uint32_t index = 0; index < input->capture.sources.count; index++) {
        const struct source *source = &input->capture.sources.items[index];
        if (capture.case_file ? pack_holds_source(capture.case_file, capture.side, index)
                              : !source->is_unusable && source->packed_in == capture.packed_in)
            write_source(writer, input, &contents, index, &scan_numbers);
    }
    release_contents(&contents);
    ARRAY_EACH (const struct event_name, named, input->observations.event_names)
        put(writer, &name_record, named);
    ARRAY_EACH (const struct run, run, input->runs) {
        if (run->packed_in != capture.packed_in)
            continue;
        writer->run_count++;
        if (run_numbers)
            index_map_claim(run_numbers, (uintptr_t)run, writer->run_count);
        write_run(writer, run, &scan_numbers);
    }
    index_map_release(&scan_numbers);
}

void pack_write_input(struct pack_writer *writer, const struct input *input)
{
    unsigned last = input->observations.pack.captures;
    for (unsigned capture = MIN(last, 1U); capture <= last; capture++)
        write_capture(
            writer, (struct packed_capture){input, capture, .has_messages = capture == last}, NULL);
}

/* A pack of several captures that is packed again keeps those that no side has taken. */
static void write_other_captures(struct pack_writer *writer, const struct case_file *case_file,
                                 unsigned side)
{
    const struct input *input = case_file->sides[side].input;
    unsigned count = shares_input(case_file, side) ? 0 : input->observations.pack.captures;
    for (unsigned capture = 1; count > 1 && capture <= count; capture++) {
        bool is_taken = false;
        for (unsigned i = 0; i < case_file->side_count; i++)
            is_taken |=
                case_file->sides[i].input == input && case_file->sides[i].packed_in == capture;
        if (!is_taken)
            write_capture(writer, (struct packed_capture){input, .packed_in = capture}, NULL);
    }
}

void pack_write_model(FILE *out, const struct case_file *case_file,
                      const struct pack_middle *middle)
{
    struct pack_writer writer = {.out = out};
    struct index_map run_numbers = {0};
    fprintf(out, "[\"" PACK_MODEL_MAGIC "\",%d]\n", PACK_MODEL_VERSION);
    for (unsigned side = 0; side < case_file->side_count; side++) {
        for (unsigned other = 0; side == AFTER && writer.capture_count && other <= side; other++)
            write_other_captures(&writer, case_file, other);
        if (side == AFTER && middle)
            middle->write(&writer, middle->context);
        if (pack_holds_side(case_file, side))
            write_capture(&writer,
                          (struct packed_capture){case_file->sides[side].input,
                                                  case_file->sides[side].packed_in, case_file, side,
                                                  !shares_input(case_file, side)},
                          &run_numbers);
    }
    for (const struct case_side *side = case_file->sides;
         side < case_file->sides + case_file->side_count; side++) {
        unsigned run = side->run ? index_map_get(&run_numbers,
                                                 (uintptr_t)&side->input->runs.items[side->run - 1])
                                 : 0;
        put(&writer, &side_record, &(struct packed_side){run, side->time});
    }
    fputs("[\"end\"]\n", out);
    strbuf_release(&writer.line);
    index_map_release(&run_numbers);
}
