/* The interface of an input format. A new format is one file, a line here and a row in formats.c.
 */
#ifndef IBTRIAGE_PARSERS_FORMAT_H
#define IBTRIAGE_PARSERS_FORMAT_H

#include "parsers/section.h"
#include "parsers/terminal.h"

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

    size_t state_size; /* of the zeroed section->state */

    /* A format of lines is offered each line that no open section reads. */
    bool (*recognizes_line)(struct span line);
    /* In its place, a format may give a pattern, which is tried on lines that hold `phrase`. */
    const char *phrase, *opening;
    enum line_verdict (*read_line)(struct section *section, struct span line);

    /* Optional, for a log in which foreign lines are normal: it takes those of no other format.
     */
    void (*read_other_line)(struct section *section, struct span line);

    /* Any other format is offered a source's first bytes, and reads the whole of it. */
    bool (*recognizes_head)(struct span head);
    const char *path_pattern; /* in its place, where only the path tells what a file holds */
    void (*read_stream)(struct section *section, struct stream *stream);

    /* Optional. Completes the scan, and frees what the state holds. */
    void (*finish)(struct section *section);
};

/* The first format that recognizes it, or NULL. */
const struct format *format_for_line(struct span line);
/* The last that format_for_line asks: the table of messages. */
const struct format *format_for_message(struct span line);
const struct format *format_for_path(const char *path);
const struct format *format_for_head(struct span head);

/* Every format in turn, then NULL. */
const struct format *format_at(size_t index);

extern const struct format format_amber;
extern const struct format format_baseline;
extern const struct format format_collect_notes;
extern const struct format format_command_errors;
extern const struct format format_db_csv;
extern const struct format format_dcgm;
extern const struct format format_dump_fts;
extern const struct format format_ibcheckerrors;
extern const struct format format_ibdev2netdev;
extern const struct format format_ibdiagnet_cables;
extern const struct format format_ibdiagnet_fdbs;
extern const struct format format_ibdiagnet_log;
extern const struct format format_ibdiagnet_nodes_info;
extern const struct format format_ibdiagnet_pm;
extern const struct format format_ibdiagnet_sm;
extern const struct format format_iblinkinfo;
extern const struct format format_iblinkinfo_line;
extern const struct format format_iblinkinfo_rows;
extern const struct format format_ibnetdiscover;
extern const struct format format_ibnetdiscover_cache;
extern const struct format format_ibnetdiscover_ports;
extern const struct format format_ibportstate;
extern const struct format format_ibqueryerrors;
extern const struct format format_ibstat;
extern const struct format format_ibstatus;
extern const struct format format_ibv_devinfo;
extern const struct format format_job_log;
extern const struct format format_kernel_log;
extern const struct format format_mlxlink;
extern const struct format format_net_dump;
extern const struct format format_net_dump_ext;
extern const struct format format_node_exporter;
extern const struct format format_node_list;
extern const struct format format_nvsm;
extern const struct format format_opensm_fdbs;
extern const struct format format_opensm_lfts;
extern const struct format format_opensm_log;
extern const struct format format_pack_model;
extern const struct format format_perfquery;
extern const struct format format_rdma_link;
extern const struct format format_show_version;
extern const struct format format_sminfo;
extern const struct format format_subnet_list;
extern const struct format format_switch_ports;
extern const struct format format_sysfs;
extern const struct format format_sysfs_file;
extern const struct format format_telemetry_csv;
extern const struct format format_telemetry_prometheus;
extern const struct format format_tool_log;
extern const struct format format_ufm_console;
extern const struct format format_ufm_csv;
extern const struct format format_ufm_json;
extern const struct format format_ufm_json_in_text;
extern const struct format format_ufm_log;

/* Not in the table: it holds the timeout messages of a standard error that was saved alone. */
extern const struct format format_messages;

#endif
