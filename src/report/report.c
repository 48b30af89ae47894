#include "src/report/report.h"

static const struct report_format formats[] = {
    {"txt", .write = report_text},
    {"json", .needs_sha256 = true, .write = report_json},
    {"md", .needs_sha256 = true, .write = report_markdown},
    {"csv", .write = report_csv},
    {"html", .needs_sha256 = true, .quotes_sources = true, .write = report_html},
    {"xml", .write = report_junit, .write_trouble = report_junit_trouble},
    {.write = report_prometheus, .write_trouble = report_prometheus_trouble},
    {.write = report_reply},
};

const struct report_format *report_format_at(size_t index)
{
    return index < COUNT_OF(formats) ? &formats[index] : NULL;
}
