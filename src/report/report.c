#include "src/report/report.h"

static const struct report_format formats[] = {
    {"text", "txt", .write = report_text},
    {"json", "json", .needs_sha256 = true, .write = report_json},
    {"markdown", "md", .needs_sha256 = true, .write = report_markdown},
    {"csv", "csv", .write = report_csv},
    {"html", "html", .needs_sha256 = true, .quotes_sources = true, .write = report_html},
    {"junit", "xml", .write = report_junit, .write_trouble = report_junit_trouble},
    {"prometheus", "prom", .is_never_packed = true, .write = report_prometheus,
     .write_trouble = report_prometheus_trouble},
};

const struct report_format *report_format_at(size_t index)
{
    return index < COUNT_OF(formats) ? &formats[index] : NULL;
}
