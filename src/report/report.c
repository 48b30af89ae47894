#include "src/report/report.h"

static const struct report_format formats[] = {
    {"text", false, report_text},
    {"json", true, report_json},
};

const struct report_format *report_format_at(size_t index)
{
    return index < COUNT_OF(formats) ? &formats[index] : NULL;
}
