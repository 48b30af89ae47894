#include "src/report/report.h"

static const struct report_format formats[] = {
    {"text", "txt", false, false, report_text},       {"json", "json", true, false, report_json},
    {"markdown", "md", true, false, report_markdown}, {"csv", "csv", false, false, report_csv},
    {"html", "html", true, true, report_html},
};

const struct report_format *report_format_at(size_t index)
{
    return index < COUNT_OF(formats) ? &formats[index] : NULL;
}
