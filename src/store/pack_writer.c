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

/* `type` may be NULL; else the record's fields go last. */
static void end_line(struct pack_writer *out, const struct record_type *type, const void *record)
{
    if (type)
        record_print(&out->line, type, record);
    strbuf_add(&out->line, "}]\n");
    fwrite(out->line.bytes, 1, out->line.length, out->out);
}

static void put(struct pack_writer *out, const struct record_type *type, const void *record)
{
    begin_line(out, type->name);
    end_line(out, type, record);
}

static void write_scan(struct pack_writer *out, const struct scan *scan)
{
    record_print(begin_line(out, scan_record.name), &format_record, scan->format);
    end_line(out, &scan_record, scan);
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
        member_print(begin_line(out, timeout_record.name), "hops", hops);
        end_line(out, &timeout_record, timeout);
    }
    ARRAY_EACH (const struct reading, reading, scan->readings) {
        reading_print(begin_line(out, reading_record.name), reading);
        end_line(out, NULL, NULL);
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
    end_line(out, &source_record, source);
}

static void write_log(struct pack_writer *out, const struct observations *observations,
                      const struct event_log *log)
{
    put(out, &log_record, log);
    for (uint32_t event = log->first; event < log->first + log->count; event++)
        put(out, &event_record, &observations->events.items[event]);
}

static void write_run(struct pack_writer *out, const struct run *run,
                      const struct index_map *scan_numbers)
{
    json_t *scans = json_array();
    POINTER_EACH (struct scan, scan, run->scans)
        json_array_append_new(scans, json_integer(index_map_get(scan_numbers, (uintptr_t)scan)));
    member_print(begin_line(out, run_record.name), "scans", scans);
    end_line(out, &run_record,
             &(struct packed_run){.subnet = run->subnet + 1, run->time, run->files_modified});
    out->run_count++;
    for (unsigned i = 0; i < out->case_file->side_count; i++) {
        const struct case_side *side = &out->case_file->sides[i];
        if (side->run && run == &side->input->runs.items[side->run - 1])
            out->named_runs[i] = out->run_count;
    }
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

/* `messages` may be NULL. */
static void begin_capture(struct pack_writer *out, const struct capture *messages)
{
    json_t *limits = json_array();
    json_t *notes = json_array();
    for (uint32_t i = 0; messages && i < messages->limits.count; i++)
        json_array_append_new(limits, json_string(messages->limits.items[i].cause));
    for (uint32_t i = 0; messages && i < messages->notes.count; i++)
        json_array_append_new(notes, json_string(messages->notes.items[i]));
    member_print(begin_line(out, "capture"), "has_unread_part",
                 json_boolean(json_array_size(limits)));
    member_print(&out->line, "problems", limits);
    member_print(&out->line, "notes", notes);
    end_line(out, NULL, NULL);
    out->capture_count++;
}

/* One capture of an input. Where `side` is NONE, it holds its own sources and no others. */
static void write_capture(struct pack_writer *out, const struct input *input, unsigned packed_in,
                          uint32_t side, bool has_messages)
{
    const struct observations *observations = &input->observations;
    const struct event_log *logs = observations->event_logs.items;
    struct scan *const *scans = observations->scans.items;
    uint32_t scan_count = observations->scans.count;
    /* For each source, a list of its scans and then of its logs, which are numbered on. */
    AUTO_FREE uint32_t *first = allocate_indexes(input->capture.sources.count);
    AUTO_FREE uint32_t *next = allocate_indexes(scan_count + observations->event_logs.count);
    for (uint32_t i = scan_count + observations->event_logs.count; i-- > 0;) {
        uint32_t source = i < scan_count ? scans[i]->source : logs[i - scan_count].source;
        next[i] = first[source];
        first[source] = i;
    }
    SCOPED(index_map) scan_numbers = {0};
    begin_capture(out, has_messages ? &input->capture : NULL);
    for (uint32_t index = 0; index < input->capture.sources.count; index++) {
        const struct source *source = &input->capture.sources.items[index];
        if (side == NONE ? source->is_unusable || source->packed_in != packed_in
                         : !pack_holds_source(out->case_file, side, index))
            continue;
        put_source(out, source);
        uint32_t i = first[index];
        for (; i < scan_count; i = next[i]) {
            index_map_add(&scan_numbers, (uintptr_t)scans[i]);
            write_scan(out, scans[i]);
        }
        for (; i != NONE; i = next[i])
            write_log(out, observations, &logs[i - scan_count]);
    }
    ARRAY_EACH (const struct event_name, named, observations->event_names)
        put(out, &name_record, named);
    ARRAY_EACH (const struct run, run, input->runs) {
        if (run->packed_in == packed_in)
            write_run(out, run, &scan_numbers);
    }
}

void pack_write_input(struct pack_writer *writer, const struct input *input)
{
    unsigned last = input->observations.pack.captures;
    for (unsigned capture = MIN(last, 1U); capture <= last; capture++)
        write_capture(writer, input, capture, NONE, capture == last);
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
            write_capture(writer, input, capture, NONE, false);
    }
}

void pack_write_model(FILE *out, const struct case_file *case_file,
                      const struct pack_middle *middle)
{
    struct pack_writer writer = {.out = out, .case_file = case_file};
    const struct case_side *sides = case_file->sides;
    fprintf(out, "[\"" PACK_MODEL_MAGIC "\",%d]\n", PACK_MODEL_VERSION);
    for (unsigned side = 0; side < case_file->side_count; side++) {
        for (unsigned other = 0; side == AFTER && writer.capture_count && other <= side; other++)
            write_other_captures(&writer, case_file, other);
        if (side == AFTER && middle)
            middle->write(&writer, middle->context);
        if (pack_holds_side(case_file, side))
            write_capture(&writer, sides[side].input, sides[side].packed_in, side,
                          !shares_input(case_file, side));
    }
    for (unsigned side = 0; side < case_file->side_count; side++)
        put(&writer, &side_record,
            &(struct packed_side){writer.named_runs[side], sides[side].time});
    fputs("[\"end\"]\n", out);
    strbuf_release(&writer.line);
}
