#include "src/report/report.h"

static const struct report_format formats[] = {
    {"text", false, false, report_text},        {"json", true, false, report_json},
    {"markdown", true, false, report_markdown}, {"csv", false, false, report_csv},
    {"html", true, true, report_html},
};

const struct report_format *report_format_at(size_t index)
{
    return index < COUNT_OF(formats) ? &formats[index] : NULL;
}
