#include "src/case/input.h"

#include "parsers/format.h"
#include "parsers/read.h"

/* A run is made of scans, so events that have none beside them get an empty one. */
static void add_scan_for_events(struct observations *observations)
{
    struct scan *scan = allocate(1, sizeof *scan);
    *scan = (struct scan){.format = &format_messages.traits,
                          .format_name = format_messages.traits.name,
                          .source = observations->events.items[0].origin.source};
    *ARRAY_PUSH(observations->scans) = scan;
}

void input_finish_reading(struct input *input)
{
    if (input->capture.refusal)
        return;
    if (input->observations.events.count && !input->observations.scans.count)
        add_scan_for_events(&input->observations);
    runs_group(&input->runs, &input->observations, &input->capture);
}

void input_read_path(struct input *input, const char *path, const struct read_options *options)
{
    *input = (struct input){0};
    capture_init(&input->capture, path, options);
    observations_read_path(&input->observations, &input->capture, path);
    input_finish_reading(input);
}

void input_read_memory(struct input *input, const char *name, struct span bytes,
                       const struct read_options *options)
{
    *input = (struct input){0};
    capture_init(&input->capture, name, options);
    observations_read_memory(&input->observations, &input->capture, input->capture.name, bytes);
    input_finish_reading(input);
}

bool input_is_usable(const struct input *input)
{
    return input->runs.count > 0;
}

bool input_has_scan(const struct input *input)
{
    return input_is_usable(input) && !input->runs.items[0].lacks_scan;
}

void input_release(struct input *input)
{
    ARRAY_EACH (struct run, run, input->runs)
        free(run->scans.items);
    free(input->runs.items);
    observations_release(&input->observations);
    capture_release(&input->capture);
    *input = (struct input){0};
}

const char *input_describe_run(const struct input *input, struct arena *arena,
                               const struct run *run)
{
    const struct scan *first = run->scans.items[0];
    struct strbuf text = {0};
    strbuf_format(&text, "run %u: %s, ", (unsigned)(run - input->runs.items) + 1,
                  run->time.basis ? time_to_minute(arena, run->time.utc) : "time unknown");
    bool has_subnets = false;
    ARRAY_EACH (const struct run, other, input->runs)
        has_subnets |= other->subnet > 0;
    if (has_subnets)
        strbuf_format(&text, "subnet %u, ", run->subnet + 1);
    strbuf_add_count(&text, first->nodes.count, "node");
    strbuf_format(&text, "%s, %s", run->is_whole ? "" : ", partial", input_path_of_run(input, run));
    if (first->first_line > 8) /* past any header: one of several outputs in a log */
        strbuf_format(&text, ":%u", first->first_line);
    AUTO_FREE index_array sources = run_sources(run);
    if (sources.count > 1)
        strbuf_format(&text, " and %u more", sources.count - 1);
    return strbuf_finish(&text, arena);
}

const char *input_path_of_run(const struct input *input, const struct run *run)
{
    return input->capture.sources.items[run->scans.items[0]->source].path;
}
