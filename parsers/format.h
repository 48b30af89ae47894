/* The interface of an input format. A new format is one file, and a line in FORMATS. */
#ifndef IBTRIAGE_PARSERS_FORMAT_H
#define IBTRIAGE_PARSERS_FORMAT_H

#include "parsers/section.h"

enum line_verdict {
    LINE_READ,
    LINE_PASSED_OVER, /* in its place, but of no use: a pack leaves it out */
    LINE_FOREIGN,     /* not of this format: perhaps another command's output begins */
    LINE_BROKEN,      /* of this format, but damaged or cut */
    LINE_MASKED,      /* of this format, but the sender blanked a GUID */
};

struct format {
    struct format_traits traits;
    const char *ibdiagnet_name; /* where ibdiagnet writes a dialect of it */
    bool holds_keys;            /* some of its columns are management keys */
    bool is_bare_rows;          /* nothing shows where the output for another subnet begins */
    bool is_log;                /* foreign lines are normal in it */

    size_t state_size; /* of the zeroed section->state */

    /* A format of lines is offered each line that no open section reads. */
    bool (*recognizes_line)(struct span line);
    /* In its place: the line starts with `first_words` or holds `phrase`, and matches the pattern
     * `opening` if there is one. */
    const char *first_words, *phrase, *opening;
    enum line_verdict (*read_line)(struct section *section, struct span line);

    /* Optional, for a log: it takes the lines of no other format. */
    void (*read_other_line)(struct section *section, struct span line);

    /* Any other format is offered a source's first bytes, and reads the whole of it. */
    bool (*recognizes_head)(struct span head);
    const char *path_pattern; /* in its place, where only the path tells what a file holds */
    void (*read_stream)(struct section *section, struct stream *stream);

    /* Optional. Completes the scan, and frees what the state holds. */
    void (*finish)(struct section *section);
};

static inline bool section_is_log(const struct section *section)
{
    return section->format && section->format->is_log;
}

bool format_recognizes(const struct format *format, struct span line);
/* The first format that recognizes it, or NULL. */
const struct format *format_for_line(struct span line);
/* The last that format_for_line asks: the table of messages. */
const struct format *format_for_message(struct span line);
/* Of those that read a stream. Its first bytes count before its path. */
const struct format *format_for_source(struct span head, const char *path);

/* Every format in turn, then NULL. */
const struct format *format_at(size_t index);

/* In the order in which they are asked. */
#define FORMATS(X)                                                                                 \
    X(format_ibnetdiscover)                                                                        \
    X(format_ibnetdiscover_ports)                                                                  \
    X(format_ibnetdiscover_cache)                                                                  \
    X(format_iblinkinfo_line)                                                                      \
    X(format_iblinkinfo)                                                                           \
    X(format_db_csv)                                                                               \
    X(format_net_dump)                                                                             \
    X(format_net_dump_ext)                                                                         \
    X(format_subnet_list)                                                                          \
    X(format_ibdiagnet_pm)                                                                         \
    X(format_ibdiagnet_cables)                                                                     \
    X(format_ibdiagnet_nodes_info)                                                                 \
    X(format_ibdiagnet_sm)                                                                         \
    X(format_dump_fts)                                                                             \
    X(format_opensm_lfts)                                                                          \
    X(format_opensm_fdbs)                                                                          \
    X(format_ibdiagnet_fdbs)                                                                       \
    X(format_ibqueryerrors)                                                                        \
    X(format_perfquery)                                                                            \
    X(format_ibcheckerrors)                                                                        \
    X(format_switch_ports)                                                                         \
    X(format_ibstat)                                                                               \
    X(format_sminfo)                                                                               \
    X(format_node_list)                                                                            \
    X(format_show_version)                                                                         \
    X(format_dcgm)                                                                                 \
    X(format_nvsm)                                                                                 \
    X(format_pack_model)                                                                           \
    X(format_baseline)                                                                             \
    X(format_collect_notes)                                                                        \
    X(format_ufm_log)                                                                              \
    X(format_ufm_json)                                                                             \
    X(format_ufm_csv)                                                                              \
    X(format_ufm_console)                                                                          \
    X(format_opensm_log)                                                                           \
    X(format_ibstatus)                                                                             \
    X(format_ibv_devinfo)                                                                          \
    X(format_rdma_link)                                                                            \
    X(format_ibdev2netdev)                                                                         \
    X(format_ibportstate)                                                                          \
    X(format_sysfs)                                                                                \
    X(format_sysfs_file)                                                                           \
    X(format_node_exporter)                                                                        \
    X(format_mlxlink)                                                                              \
    X(format_amber)                                                                                \
    X(format_telemetry_csv)                                                                        \
    X(format_telemetry_prometheus)                                                                 \
    X(format_iblinkinfo_rows)                                                                      \
    X(format_ibdiagnet_log)                                                                        \
    X(format_command_errors)                                                                       \
    X(format_ufm_json_in_text)                                                                     \
    X(format_kernel_log)                                                                           \
    X(format_job_log)                                                                              \
    X(format_tool_log)

#define DECLARE_FORMAT(name) extern const struct format name;
FORMATS(DECLARE_FORMAT)

/* Not in the table: it holds the timeout messages of a standard error that was saved alone. */
extern const struct format format_messages;

/* False only for a line that begins no format, and is no prompt, frame or message of a scan. */
bool line_has_clue(struct span line);
/* Marks the rows of the table of messages whose phrases the line holds. Fails if there is none. */
bool line_find_messages(struct span line, bool *messages);

/* What stands around a command's output in a terminal log: prompts, banners and messages. */
enum terminal_line {
    TERMINAL_OTHER,
    TERMINAL_NOISE,   /* banners, comments, progress lines and harmless warnings */
    TERMINAL_PROMPT,  /* one command's output has ended */
    TERMINAL_TIMEOUT, /* the scan missed something */
};

bool terminal_is_prompt(struct span line);
/* "gpu017" from "[root@gpu017 ~]#", and "leaf03" from "leaf03 [standalone: master] #". */
struct span terminal_prompt_host(struct span prompt);
/* Fills `timeout` for TERMINAL_TIMEOUT, except for its line. */
enum terminal_line terminal_classify(struct span line, struct timeout *timeout);

#endif
