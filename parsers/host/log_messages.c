/* The messages of kernels, jobs and tools. The table knows their words; this file finds the host,
 * the device and the time in whatever stands around them. */
#include "parsers/format.h"
#include "parsers/host/host.h"
#include "parsers/tokens.h"

enum { QUOTE_MAX = 240, LINES_OF_DUMP = 30 };

static const char kernel_head[] = "[\\d\\]CZ] ([\\w.-]++) kernel: ";
/* NCCL's and UCX's. The groups are the host and the process. */
static const char job_head[] = "(?:\\[[\\d .:-]{8,30}\\] )?(?|([\\w.-]+):(\\d+):\\d+ \\[\\d+\\]|"
                               "\\[?([\\w.-]+):(\\d+) *:[\\w:]+\\](?= +\\w+\\.\\w+:\\d))";
static const char driver_head[] = "(" PCI_ADDRESS ")(?: ([\\w.-]+))?:";
static const char device_name[] = "\\b(?|hca ([\\w.-]+)|(mlx[45]_\\d+)\\b)";
static const char named_device[] = "\\.\\d [\\w.-]++:|: Port: |renamed from";
static const char renamed[] = "renamed from (\\S+)";
static const char open_mpi_row[] =
    "^(?:Local host: +(\\S+)|Local device: +(\\S+)|Peer host: +(\\S+))$";

struct state {
    struct reading last;         /* old kernels name the device only on a dump's first line */
    struct index_map awaits_lid; /* a UCX process, to its reading */
    struct reading of_help;      /* Open MPI's block of help, as far as it was read */
    bool has_open_mpi_line;      /* which the block only repeats */
};

struct message_match message_in_line(struct span line)
{
    bool may_fit[MESSAGES_MAX] = {0};
    bool has_any = line_find_messages(line, may_fit);
    for (unsigned i = 0; has_any && i < MESSAGES_MAX; i++) {
        struct pattern *found = may_fit[i] ? pattern_find(message_at(i)->pattern, line) : NULL;
        if (found)
            return (struct message_match){message_at(i), i, found};
    }
    return (struct message_match){0};
}

static const struct format *format_of(struct message_match match)
{
    if (!match.row)
        return NULL;
    if (match.row->writer == BY_KERNEL)
        return &format_kernel_log;
    return match.row->writer == BY_JOB ? &format_job_log : &format_tool_log;
}

static const char *text_or_null(struct section *section, struct span text)
{
    return span_is_empty(text) ? NULL : section_text(section, text);
}

static const char *find_device(struct section *section, struct message_match match,
                               struct span line)
{
    const struct reading *last = &((struct state *)section->state)->last;
    struct span device = pattern_named_group(match.found, "device");
    bool is_of_kernel = match.row->writer == BY_KERNEL;
    if (match.row->writer == BY_MANAGER)
        return "OpenSM";
    struct pattern *found = is_of_kernel ? pattern_find(driver_head, line) : NULL;
    if (!found && span_is_empty(device))
        found = pattern_find(device_name, line);
    if (found || !span_is_empty(device) || !is_of_kernel)
        return text_or_null(section, found ? pattern_group(found, 1) : device);
    return section->line.number - last->line <= LINES_OF_DUMP ? last->device : NULL;
}

/* A job's log is mostly read on another host than the one that wrote it. */
static struct reading find_subject(struct section *section, struct message_match match,
                                   struct span line, const struct pattern *head)
{
    struct reading reading = {.name = section_host(section),
                              .device = find_device(section, match, line),
                              .line = section->line.number,
                              .kind = READING_HOST_MESSAGE};
    struct span host = head ? pattern_group(head, 1) : pattern_named_group(match.found, "host");
    if (!span_is_empty(host) && !span_starts_with(host, "localhost"))
        reading.name = section_text(section, host);
    else if (match.row->writer == BY_MANAGER ||
             (match.row->writer == BY_JOB && !section->has_fixed_host))
        reading.name = NULL;
    line.end = head ? host.start : pattern_group(match.found, 0).start;
    struct log_time time = log_time_find(line);
    if (match.row->writer == BY_KERNEL || time.clock != LOG_SINCE_BOOT) {
        reading.time = time.time;
        reading.clock = (uint8_t)time.clock;
    }
    return reading;
}

/* The name after a driver's address is an RDMA device's or an interface's. */
static void learn_name(struct section *section, struct reading subject, struct span line)
{
    struct pattern *head = pattern_find(driver_head, line);
    struct span name = pattern_group(head, 2);
    struct span text = span_trim((struct span){pattern_group(head, 0).end, line.end});
    struct pattern *found = pattern_find(renamed, text);
    unsigned layer = interface_link_layer(found ? pattern_group(found, 1) : name);
    if (layer) {
        const char *row = layer == LINK_LAYER_ETHERNET ? "is-ethernet" : "is-infiniband";
        subject.value.number = message_from_name(span_of(row));
        subject.value.text = "";
        section_add_reading(section, subject);
    }
    if (span_is_empty(name) && span_find(text, ": Port: "))
        name = span_take_field(&text, ':');
    if (span_starts_with(name, "mlx"))
        section_add_reading(section, (struct reading){.name = subject.name,
                                                      .device = section_text(section, name),
                                                      .kind = READING_PCI_ADDRESS,
                                                      .value.text = subject.device});
}

static void add_reading(struct section *section, struct message_match match, struct reading reading,
                        uint64_t process)
{
    struct state *state = section->state;
    struct span text = pattern_named_group(match.found, "text");
    uint32_t waiting = index_map_get(&state->awaits_lid, process);
    double number = 0;
    span_to_real(pattern_named_group(match.found, "number"), &number);
    switch (match.row->effect) {
    case HOST_HARMLESS:
        return;
    case HOST_PEER_LID:
        if (waiting != NONE && !section->scan->readings.items[waiting].value.number &&
            number <= LID_LAST_UNICAST)
            section->scan->readings.items[waiting].value.number = (uint64_t)number;
        return;
    case HOST_PCIE_LIMIT:
        reading.kind = READING_PCIE_LIMIT;
        reading.value.number = (uint64_t)(number * 1000);
        break;
    case HOST_TIMEOUT_TO_LID:
        reading.kind = READING_TIMEOUT_TO_LID;
        index_map_set(&state->awaits_lid, process, section->scan->readings.count);
        break;
    case HOST_ADDRESS:
        reading.kind = READING_HOST_ADDRESS;
        reading.device = NULL;
        reading.value.text = section_text(section, pattern_named_group(match.found, "peer"));
        break;
    case HOST_TIMEOUT_TO_HOST:
        state->has_open_mpi_line |= !span_is_empty(pattern_named_group(match.found, "host"));
        reading.kind = READING_TIMEOUT_TO_HOST;
        reading.value.text = section_text(section, pattern_named_group(match.found, "peer"));
        break;
    default:
        text = span_is_empty(text) ? pattern_group(match.found, 0) : text;
        text.end = text.start + MIN(span_length(text), (size_t)QUOTE_MAX);
        reading.value = (struct reading_value){.number = match.index,
                                               .text = section_text(section, span_trim(text))};
    }
    section_add_reading(section, reading);
}

static enum line_verdict read_help(struct section *section, struct span line)
{
    struct state *state = section->state;
    struct reading *help = &state->of_help;
    struct pattern *row = help->line ? pattern_find(open_mpi_row, line) : NULL;
    if (!row)
        return LINE_FOREIGN;
    help->name = help->name ? help->name : text_or_null(section, pattern_group(row, 1));
    help->device = help->device ? help->device : text_or_null(section, pattern_group(row, 2));
    help->value.text = text_or_null(section, pattern_group(row, 3));
    if (help->value.text && help->name && !state->has_open_mpi_line)
        section_add_reading(section, *help);
    if (help->value.text)
        *help = (struct reading){0};
    return LINE_READ;
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct state *state = section->state;
    if (section->format == &format_tool_log && format_for_line(line) != section->format)
        return LINE_FOREIGN;
    struct message_match match = message_in_line(line);
    if (format_of(match) != section->format)
        return read_help(section, line);
    if (span_find(pattern_group(match.found, 0), "InfiniBand retry count")) {
        state->of_help =
            (struct reading){.kind = READING_TIMEOUT_TO_HOST, .line = section->line.number};
        return LINE_READ;
    }
    uint32_t known = section->scan->readings.count;
    bool is_of_job = match.row->writer == BY_JOB;
    bool has_name = match.row->writer == BY_KERNEL && pattern_find(named_device, line) &&
                    pattern_find(driver_head, line);
    if (match.row->effect == HOST_HARMLESS && !has_name) {
        state->last = (struct reading){.device = find_device(section, match, line),
                                       .line = section->line.number};
        return LINE_PASSED_OVER;
    }
    struct pattern *head = pattern_find(is_of_job ? job_head : kernel_head, line);
    state->last = find_subject(section, match, line, head);
    if (has_name)
        learn_name(section, state->last, line);
    add_reading(
        section, match, state->last,
        hash_mix(hash_text(state->last.name), head ? hash_span(pattern_group(head, 2)) : 0));
    /* The application writes into the same lines, and NCCL names the folder that it was built in.
     */
    if (is_of_job) {
        section_keep(section, head ? pattern_group(head, 0) : span_of(""));
        section_keep(section, span_of(head ? " " : ""));
        section_keep(section, pattern_group(match.found, 0));
    }
    return section->scan->readings.count > known || match.row->effect == HOST_PEER_LID
               ? LINE_READ
               : LINE_PASSED_OVER;
}

const struct format *format_for_message(struct span line)
{
    return format_of(message_in_line(line));
}

static void finish(struct section *section)
{
    index_map_release(&((struct state *)section->state)->awaits_lid);
}

#define LOG_FORMAT(format_name)                                                                    \
    {                                                                                              \
        .traits = {.name = (format_name), .is_port_view = true},                                   \
        .state_size = sizeof(struct state), .read_line = read_line, .is_log = true,                \
        .finish = finish                                                                           \
    }

const struct format format_kernel_log = LOG_FORMAT("kernel-log");
const struct format format_job_log = LOG_FORMAT("job-log");
const struct format format_tool_log = LOG_FORMAT("tool-log");
