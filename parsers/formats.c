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
    &format_ibqueryerrors,
    &format_perfquery,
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
};

const struct format *format_at(size_t index)
{
    return index < COUNT_OF(formats) ? formats[index] : NULL;
}

const struct format *format_for_line(struct span line)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (formats[i]->recognizes_line && formats[i]->recognizes_line(line))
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
