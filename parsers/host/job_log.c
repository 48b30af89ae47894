/* What NCCL, UCX and Open MPI say when retries run out, and of their own ports. Each line names the
 * host that noticed. */
#include "parsers/format.h"
#include "parsers/host/port_view.h"
#include "parsers/log_time.h"
#include "parsers/tokens.h"

#define HOST "([\\w.-]+)"
#define DEVICE "([\\w.-]+):\\d+"

/* Each starts with the groups of the host and of the message. */
static const char nccl[] = HOST ":\\d+:\\d+ \\[\\d+\\] (?:\\S+ )?NCCL (?:WARN|INFO) NET/IB ?: (.*)";
static const char ucx[] = "\\[" HOST ":\\d+ *:[\\d:]+\\] +\\S+:\\d+ +(?:UCX +\\w+ +)?(.*)";
static const char open_mpi[] = "\\] from " HOST " to: (\\S+) error polling .*RETRY EXCEEDED ERROR";
static const char open_mpi_row[] = "^(Local host|Local device|Peer host): +(\\S+)$";

static const char nccl_timeout[] =
    "^Got completion (?:from peer (\\S+?)(?:<\\d+>)? )?with "
    "(?:error 12,|status=12 |status=IBV_WC_RETRY_EXC_ERR)(?:.* hca ([\\w.-]+))?";
static const char nccl_address[] = "^Using .*; OOB [^:]+:(\\S+?)(?:<\\d+>)?$";
static const char ucx_timeout[] = "^(?|Transport retry count exceeded on " DEVICE "(/RoCE)?|"
                                  "Error on " DEVICE " .*Transport retry count exceeded)";
static const char ucx_peer[] = " QP .*\\b(?:rlid |dlid=)(\\d+)";
static const char async_event[] =
    "^(?|(?:" DEVICE " )?(?:Got )?(?:non-fatal )?async (?:error |fatal )?event(?: on .*?)? ?: "
    "([a-z ]+)|IB Async event on ([\\w.-]+): ([a-z ]+?)(?: on port.*)?$)";

struct state {
    struct index_map awaits_lid; /* a UCX process, to its reading */
    struct reading of_help;      /* Open MPI's block of help, as far as it was read */
    bool has_open_mpi_line;      /* which the block only repeats */
};

static struct reading reading_at(struct section *section, const struct pattern *line)
{
    struct span prefix = {section->line.text.start, pattern_group(line, 0).start};
    struct log_time time = log_time_find(section_patterns(section), prefix);
    return (struct reading){.name = section_text(section, pattern_group(line, 1)),
                            .time = time.time,
                            .clock = (uint8_t)(time.clock == LOG_SINCE_BOOT ? 0 : time.clock)};
}

static void add(struct section *section, struct reading reading, struct span device,
                enum reading_kind kind, struct span text)
{
    reading.kind = (uint8_t)kind;
    reading.device = span_is_empty(device) ? NULL : section_text(section, device);
    reading.value.text = reading_has_text(kind) ? section_text(section, text) : NULL;
    section_add_reading(section, reading);
}

static void add_message(struct section *section, struct reading reading, struct span device,
                        enum host_message message, struct span text)
{
    reading.value.number = message;
    add(section, reading, device, READING_HOST_MESSAGE, text);
}

static void read_async_event(struct section *section, struct reading reading, struct span text)
{
    struct pattern *found = section_match(section, async_event, text);
    if (!found)
        return;
    struct span device = pattern_group(found, 1);
    struct span event = span_trim(pattern_group(found, 2));
    if (span_equals(event, "port error"))
        add_message(section, reading, device, HOST_LINK_DOWN, event);
    else if (span_equals(event, "port active"))
        add_message(section, reading, device, HOST_LINK_UP, event);
    else if (span_equals(event, "local catastrophic error"))
        add_message(section, reading, device, HOST_ADAPTER_FAULT, event);
}

static void read_nccl(struct section *section, struct reading reading, struct span text)
{
    struct pattern *found = section_match(section, nccl_timeout, text);
    /* It prints GIDs only for RoCE. */
    if (found && span_find(text, " localGid "))
        add_message(section, reading, pattern_group(found, 2), HOST_IS_ETHERNET, span_of(""));
    else if (found)
        add(section, reading, pattern_group(found, 2), READING_TIMEOUT_TO_HOST,
            pattern_group(found, 1));
    else if ((found = section_match(section, nccl_address, text)))
        add(section, reading, span_of(""), READING_HOST_ADDRESS, pattern_group(found, 1));
    else
        read_async_event(section, reading, text);
    if (span_starts_with(text, "Using ") && span_find(text, "/RoCE") && !span_find(text, "/IB"))
        add_message(section, reading, span_of(""), HOST_IS_ETHERNET, span_of(""));
}

static void read_ucx(struct section *section, struct reading reading, struct span process,
                     struct span text)
{
    struct state *state = section->state;
    uint32_t waiting = index_map_get(&state->awaits_lid, hash_span(process));
    struct pattern *found = section_match(section, ucx_timeout, text);
    if (found && !span_is_empty(pattern_group(found, 2))) {
        add_message(section, reading, pattern_group(found, 1), HOST_IS_ETHERNET, span_of(""));
    } else if (found) {
        index_map_set(&state->awaits_lid, hash_span(process), section->scan->readings.count);
        add(section, reading, pattern_group(found, 1), READING_TIMEOUT_TO_LID, span_of(""));
    } else if (waiting != NONE && (found = section_match(section, ucx_peer, text))) {
        uint64_t *lid = &section->scan->readings.items[waiting].value.number;
        if (!*lid)
            span_to_decimal(pattern_group(found, 1), LID_LAST_UNICAST, lid);
    } else {
        read_async_event(section, reading, text);
    }
}

static void read_help(struct section *section, const struct pattern *row)
{
    struct state *state = section->state;
    struct span value = pattern_group(row, 2);
    if (span_equals(pattern_group(row, 1), "Local host")) {
        state->of_help.name = section_text(section, value);
    } else if (span_equals(pattern_group(row, 1), "Local device")) {
        state->of_help.device = section_text(section, value);
    } else if (state->of_help.name) {
        if (!state->has_open_mpi_line)
            add(section, state->of_help,
                span_of(state->of_help.device ? state->of_help.device : ""),
                READING_TIMEOUT_TO_HOST, value);
        state->of_help = (struct reading){0};
    }
}

static bool recognizes_line(struct span line)
{
    static const char *const phrases[] = {"NET/IB", "Transport retry count exceeded",
                                          "IB Async event on", "RETRY EXCEEDED ERROR",
                                          "The InfiniBand retry count between"};
    for (size_t i = 0; i < COUNT_OF(phrases); i++) {
        if (span_find(line, phrases[i]))
            return true;
    }
    return false;
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct state *state = section->state;
    uint32_t known = section->scan->readings.count;
    struct pattern *found;
    if (span_find(line, "NET/IB") && (found = section_match(section, nccl, line))) {
        read_nccl(section, reading_at(section, found), pattern_group(found, 2));
    } else if ((found = section_match(section, ucx, line))) {
        struct span text = pattern_group(found, 2);
        struct span process = pattern_group(found, 0);
        read_ucx(section, reading_at(section, found), span_take_field(&process, ']'), text);
        if (span_find(text, " QP "))
            return LINE_READ;
    } else if ((found = section_match(section, open_mpi, line))) {
        /* An address is cut at its first dot. */
        struct span peer = pattern_group(found, 2);
        uint64_t octet;
        state->has_open_mpi_line = true;
        add(section, reading_at(section, found), span_of(""), READING_TIMEOUT_TO_HOST,
            span_to_decimal(peer, UINT8_MAX, &octet) ? span_of("") : peer);
    } else if (span_find(line, "The InfiniBand retry count between")) {
        state->of_help.line = section->line.number;
        return LINE_READ;
    } else if (state->of_help.line && (found = section_match(section, open_mpi_row, line))) {
        read_help(section, found);
        return LINE_READ;
    } else if (!recognizes_line(line)) {
        return LINE_FOREIGN;
    }
    return section->scan->readings.count > known ? LINE_READ : LINE_PASSED_OVER;
}

static void finish(struct section *section)
{
    index_map_release(&((struct state *)section->state)->awaits_lid);
}

const struct format format_job_log = {
    .traits = {.name = "job-log", .is_port_view = true},
    .state_size = sizeof(struct state),
    .recognizes_line = recognizes_line,
    .read_line = read_line,
    .read_other_line = section_ignore_line,
    .finish = finish,
};
