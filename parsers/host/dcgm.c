/* dcgm-exporter's metrics. Only those that show trouble are kept:
 *
 *     DCGM_FI_DEV_XID_ERRORS{gpu="0",Hostname="gpu017"} 79
 */
#include "parsers/format.h"

static bool recognizes_line(struct span line)
{
    return span_starts_with(line, "DCGM_FI_");
}

static struct span label_value(struct span labels, const char *key)
{
    struct span value = {span_find(labels, key), labels.end};
    if (!value.start)
        return span_of("");
    value.start += strlen(key);
    return span_take_field(&value, '"');
}

static bool counts_trouble(struct span metric)
{
    return span_equals(metric, "PCIE_REPLAY_COUNTER") || span_equals(metric, "ECC_DBE_VOL_TOTAL") ||
           span_equals(metric, "ROW_REMAP_FAILURE") ||
           (span_starts_with(metric, "NVLINK_") && span_find(metric, "ERROR"));
}

static enum line_verdict read_line(struct section *section, struct span line)
{
    struct span metric;
    if (!recognizes_line(line))
        return LINE_FOREIGN;
    span_take(&line, "DCGM_FI_DEV_");
    struct span value = {span_find_last(line, '}'), line.end};
    uint64_t number;
    if (!span_take_until(&line, '{', &metric) || !value.start || !span_take(&value, "}"))
        return LINE_BROKEN;
    section->has_output = true;
    bool is_xid = span_equals(metric, "XID_ERRORS"); /* the last Xid's number, and not a count */
    struct span written = value;
    if (!span_take_decimal(&value, UINT64_MAX, &number) || !number ||
        !(is_xid || counts_trouble(metric)))
        return LINE_READ;
    struct arena *arena = &section->capture->arena;
    struct span host = label_value(line, "Hostname=\"");
    const char *gpu = section_text(section, label_value(line, "gpu=\""));
    const char *amount = section_text(section, span_take_word(&written));
    const char *text = is_xid ? arena_format(arena, "GPU %s last had Xid %s", gpu, amount)
                              : arena_format(arena, "GPU %s has %s at %s", gpu,
                                             section_text(section, metric), amount);
    section_add_reading(section,
                        (struct reading){.name = span_is_empty(host) ? section->prompt_host
                                                                     : section_text(section, host),
                                         .kind = READING_REMARK,
                                         .value.text = text});
    return LINE_READ;
}

const struct format format_dcgm = {.traits.name = "dcgm-exporter",
                                   .recognizes_line = recognizes_line,
                                   .read_line = read_line,
                                   .read_other_line = section_ignore_line};
