#include "parsers/format.h"

static const struct format *const formats[] = {
    &format_ibnetdiscover,
    &format_ibnetdiscover_ports,
    &format_ibnetdiscover_cache,
    &format_iblinkinfo_line,
    &format_iblinkinfo,
    &format_db_csv,
    &format_net_dump,
    &format_net_dump_ext,
    &format_subnet_list,
    &format_ibdiagnet_pm,
    &format_ibdiagnet_cables,
    &format_ibdiagnet_nodes_info,
    &format_ibdiagnet_sm,
    &format_dump_fts,
    &format_opensm_lfts,
    &format_opensm_fdbs,
    &format_ibdiagnet_fdbs,
    &format_ibqueryerrors,
    &format_perfquery,
    &format_ibcheckerrors,
    &format_switch_ports,
    &format_ibstat,
    &format_sminfo,
    &format_node_list,
    &format_show_version,
    &format_dcgm,
    &format_nvsm,
    &format_pack_model,
    &format_baseline,
    &format_collect_notes,
    &format_ufm_log,
    &format_ufm_json,
    &format_ufm_csv,
    &format_ufm_console,
    &format_opensm_log,
    &format_ibstatus,
    &format_ibv_devinfo,
    &format_rdma_link,
    &format_ibdev2netdev,
    &format_ibportstate,
    &format_sysfs,
    &format_sysfs_file,
    &format_node_exporter,
    &format_mlxlink,
    &format_amber,
    &format_telemetry_csv,
    &format_telemetry_prometheus,
    &format_iblinkinfo_rows,
    &format_ibdiagnet_log,
    &format_command_errors,
    &format_ufm_json_in_text,
    &format_kernel_log,
    &format_job_log,
    &format_tool_log,
};

const struct format *format_at(size_t index)
{
    return index < COUNT_OF(formats) ? formats[index] : NULL;
}

static bool recognizes_line(const struct format *format, struct span line)
{
    if (format->opening)
        return span_find(line, format->phrase) && pattern_find(format->opening, line);
    return format->recognizes_line && format->recognizes_line(line);
}

const struct format *format_for_line(struct span line)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (recognizes_line(formats[i], line))
            return formats[i];
    }
    return format_for_message(line);
}

const struct format *format_for_path(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (formats[i]->path_pattern && pattern_find(formats[i]->path_pattern, span_of(path)))
            return formats[i];
    }
    return NULL;
}

const struct format *format_for_head(struct span head)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (formats[i]->recognizes_head && formats[i]->recognizes_head(head))
            return formats[i];
    }
    return NULL;
}
