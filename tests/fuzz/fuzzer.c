/* A libFuzzer target that its own file name selects: fuzz-capture reads anything as a capture, and
 * fuzz-FORMAT hands the input straight to that parser. For fuzz-policy and fuzz-plan it is that
 * file, beside a small fabric. What was read is analysed and reported. */
#include <sys/mman.h>
#include <unistd.h>

#include "parsers/format.h"
#include "parsers/text_source.h"
#include "src/analysis/assessment.h"
#include "src/analysis/policy/policy.h"
#include "src/report/export/graph.h"
#include "src/report/history/history_view.h"
#include "src/report/report.h"
#include "src/store/pack_writer.h"
#include "src/wording/summary.h"

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Formats of one name take turns. */
static ARRAY(const struct format *) named_formats;
static const struct format *chosen_format;
static bool reads_policy, reads_plan;
static FILE *nowhere;
static struct spool copies;

static const char small_fabric[] =
    "SW 2 2 0x0002c90300bb0100 4x EDR - SW 3 1 0x0002c90300bb0200 ( 'leaf01' - 'leaf02' )\n"
    "SW 2 1 0x0002c90300bb0100 4x HDR - CA 1 1 0x0002c90300aa0011 ( 'leaf01' - 'admin mlx5_0' )\n"
    "SW 3 1 0x0002c90300bb0200 4x EDR - SW 2 2 0x0002c90300bb0100 ( 'leaf02' - 'leaf01' )\n"
    "CA 1 1 0x0002c90300aa0011 4x HDR - SW 2 1 0x0002c90300bb0100 ( 'admin mlx5_0' - 'leaf01' )\n";

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    if (*argc == 2 && strcmp((*argv)[1], "--list") == 0) {
        puts("capture\npolicy\nplan");
        for (size_t i = 0; format_at(i); i++)
            puts(format_at(i)->traits.name);
        exit(0);
    }
    struct arena arena = {0};
    for (size_t i = 0; format_at(i); i++) {
        if (span_ends_with(span_of((*argv)[0]),
                           arena_format(&arena, "fuzz-%s", format_at(i)->traits.name)))
            *ARRAY_PUSH(named_formats) = format_at(i);
    }
    arena_release(&arena);
    reads_policy = span_ends_with(span_of((*argv)[0]), "fuzz-policy");
    reads_plan = span_ends_with(span_of((*argv)[0]), "fuzz-plan");
    nowhere = must_have(fopen("/dev/null", "we"));
    if (!spool_open(&copies))
        abort();
    return 0;
}

static void read_with_format(struct input *input, struct span bytes, bool adds_topology,
                             const struct read_options *options)
{
    *input = (struct input){0};
    capture_init(&input->capture, "input", options);
    static const char *const of_sysfs[] = {"mlx5_0/ports/1/rate", "mlx5_0/ports/1/state",
                                           "mlx5_0/ports/1/gids/0", "mlx5_0/hca_type"};
    ARRAY_PUSH(input->capture.sources)->path =
        chosen_format->path_pattern ? of_sysfs[span_length(bytes) % COUNT_OF(of_sysfs)] : "input";
    struct section section = {.capture = &input->capture, .observations = &input->observations};
    struct stream stream;
    stream_init_memory(&stream, &bytes);
    section_open(&section, chosen_format);
    if (chosen_format->read_stream)
        understood_read_stream(&section, &stream);
    else
        understood_read_text(&section, &stream);
    section_close(&section);
    stream_release(&stream);
    if (!chosen_format->traits.has_topology && adds_topology) {
        struct span topology = span_of(small_fabric);
        stream_init_memory(&stream, &topology);
        text_source_read(&section, &stream, NULL, NULL);
    }
    if (!input->capture.sources.items[0].formats.count)
        *ARRAY_PUSH(input->capture.sources.items[0].formats) = chosen_format->traits.name;
    input_finish_reading(input);
}

static void export(const struct assessment *assessment)
{
    struct graph *graph = graph_create(assessment, true);
    export_graphml(nowhere, graph);
    export_json(nowhere, graph);
    export_csv(nowhere, graph);
    export_dot(nowhere, graph);
    if (!export_ibnetdiscover_obstacle(graph))
        export_ibnetdiscover(nowhere, graph);
    graph_destroy(graph);
}

/* Each input is taken twice, so that the later steps have links to put back. */
static void tell_history(struct input *inputs, const struct case_file *learnt,
                         const struct analysis_options *options)
{
    struct history history = {0};
    struct case_file case_file = {0};
    struct assessment assessment = {0};
    for (unsigned operand = 0; operand < 4; operand++)
        history_learn(&history, case_main_snapshot(learnt, operand % 2), operand);
    for (bool goes_on = history_order_captures(&history); goes_on;) {
        const uint32_t *sides = history.steps.items[history.step].captures;
        struct input *own[] = {&inputs[history.captures.items[sides[BEFORE]].operand % 2],
                               &inputs[history.captures.items[sides[AFTER]].operand % 2]};
        goes_on = history_build_case(&history, &case_file, own, (struct naming){0});
        if (goes_on) {
            history_judge(&history, &assessment, &case_file, options);
            word_assessment(&assessment);
            history_keep_faults(&history, &assessment);
        }
        if (goes_on && ++history.step == history.steps.count) {
            history_finish(&history, &assessment);
            history_as_text(nowhere, &history, &(struct report_options){0});
            history_as_json(nowhere, &history, &(struct report_options){0});
            history_as_html(nowhere, &history, &(struct report_options){0});
            goes_on = false;
        }
        assessment_release(&assessment);
        assessment = (struct assessment){0};
        case_release(&case_file);
    }
    history_release(&history);
}

/* All outputs of each input would take most of the time, so `choice` picks one. */
static void write_output(struct input *inputs, struct assessment *assessment, unsigned choice)
{
    const struct case_file *case_file = assessment->case_file;
    unsigned formats = 0;
    while (report_format_at(formats))
        formats++;
    choice %= formats + 2;
    if (choice < formats)
        report_format_at(choice)->write(
            nowhere, assessment, &(struct report_options){.verbose = case_file->side_count == 1});
    else if (choice == formats)
        pack_write_model(nowhere, case_file, NULL);
    else if (case_file->side_count == 1)
        export(assessment);
    else
        tell_history(inputs, case_file, &assessment->options);
}

static void analyse_and_report(struct input *inputs, unsigned side_count,
                               struct analysis_options options, unsigned choice)
{
    struct arena arena = {0};
    struct case_file case_file = {.sides = {{.input = &inputs[0]}, {.input = &inputs[1]}},
                                  .side_count = side_count};
    if (!case_choose_runs(&case_file, &arena)) {
        case_build_graphs(&case_file, (struct naming){.rules = &options.policy->site});
        case_build_timeline(&case_file, NULL);
        struct assessment assessment;
        analyse(&assessment, &case_file, &options);
        word_assessment(&assessment);
        write_output(inputs, &assessment, choice);
        assessment_release(&assessment);
    }
    case_release(&case_file);
    arena_release(&arena);
}

static void try_captures(const struct span halves[2], struct analysis_options analysis,
                         unsigned choice)
{
    unsigned side_count = analysis.plan || choice % 2 ? 1 : 2;
    struct read_options options = {.quotas = quotas_usual(),
                                   .copies = choice / 2 % 4 ? NULL : &copies};
    options.quotas.most[QUOTA_BYTES] = 1 << 20;
    options.quotas.most[QUOTA_READINGS] = 1 << 14;
    rewind(copies.file);

    /* What is no topology is analysed beside one, and half of the time alone. */
    bool adds_topology = span_length(halves[0]) % 2;
    bool is_usable = true;
    struct input inputs[2];
    for (unsigned side = 0; side < side_count; side++) {
        if (chosen_format)
            read_with_format(&inputs[side], halves[side], adds_topology, &options);
        else
            input_read_memory(&inputs[side], "input", halves[side], &options);
        is_usable &= input_is_usable(&inputs[side]);
    }
    if (is_usable)
        analyse_and_report(inputs, side_count, analysis, choice / 8);
    for (unsigned side = 0; side < side_count; side++)
        input_release(&inputs[side]);
}

static void try_user_file(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    struct policy policy = *policy_usual();
    struct cabling_plan plan = {0};
    struct analysis_options analysis = analysis_options_usual();
    analysis.policy = &policy;
    analysis.plan = reads_plan ? &plan : NULL;
    int file = memfd_create("input", 0);
    const char *path = arena_format(&arena, "/proc/self/fd/%d", file);
    struct span whole = span_of(small_fabric);
    struct span one_row = {whole.start, strchr(small_fabric, '\n') + 1};
    if (write(file, data, size) == (ssize_t)size &&
        !(reads_plan ? cabling_plan_read(&plan, &arena, path)
                     : policy_read(&policy, &arena, path, DAY)))
        try_captures((struct span[]){whole, one_row}, analysis, (unsigned)size);
    close(file);
    policy_release(&policy);
    cabling_plan_release(&plan);
    arena_release(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* Seeds hold a file twice, so that a mutation of either half is a change to diff. */
    const char *start = (const char *)data;
    const char *middle = span_find((struct span){start, start + size}, "@AFTER@");
    struct span halves[] = {{start, middle ? middle : start + size},
                            {middle ? middle + strlen("@AFTER@") : start, start + size}};
    if (named_formats.count)
        chosen_format = named_formats.items[size % named_formats.count];
    if (reads_policy || reads_plan)
        try_user_file(data, size);
    else
        try_captures(halves, analysis_options_usual(),
                     (unsigned)hash_span((struct span){start, start + size}));
    return 0;
}
