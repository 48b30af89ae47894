#include "src/cli/option_values.h"

#include "src/base/printable.h"
#include "src/wording/phrases.h"

const char *set_switch(struct request *request, const struct option_info *option, const char *value)
{
    (void)value;
    *(bool *)((char *)request + option->detail) = true;
    return NULL;
}

const char *set_text(struct request *request, const struct option_info *option, const char *value)
{
    memcpy((char *)request + option->detail, &value, sizeof value);
    return *value ? NULL : "something that is not empty";
}

const char *set_printable(struct request *request, const struct option_info *option,
                          const char *value)
{
    return set_text(request, option, printable_name(&request->arena, span_of(value)));
}

const char *set_color(struct request *request, const struct option_info *option, const char *value)
{
    static const char *const names[] = {"auto", "always", "never"};
    (void)option;
    for (unsigned i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(value ? value : "always", names[i]) == 0) {
            request->color = i;
            return NULL;
        }
    }
    return "auto, always or never";
}

const char *set_fail_on(struct request *request, const struct option_info *option,
                        const char *value)
{
    (void)option;
    return severity_from_name(span_of(value), &request->analysis.fail_on)
               ? NULL
               : "info, warning or critical";
}

static const char *read_flags(struct request *request, const char *const *names, const char *value,
                              unsigned *flags)
{
    struct span rest = span_of(value);
    do {
        struct span word = span_take_field(&rest, ',');
        unsigned i = 0;
        while (names[i] && !span_equals(word, names[i]))
            i++;
        if (!names[i])
            return arena_format(&request->arena, "some of: %s",
                                phrase_flags(&request->arena, names, UINT32_MAX));
        *flags |= 1U << i;
    } while (!span_is_empty(rest));
    return NULL;
}

const char *set_require(struct request *request, const struct option_info *option,
                        const char *value)
{
    (void)option;
    return read_flags(request, evidence_kind_names, value, &request->analysis.required);
}

const char *set_diffcheck(struct request *request, const struct option_info *option,
                          const char *value)
{
    (void)option;
    if (request->analysis.checks == CHECK_ALL)
        request->analysis.checks = 0;
    return read_flags(request, check_names, value, &request->analysis.checks);
}

const char *add_text(struct request *request, const struct option_info *option, const char *value)
{
    text_array *texts = (void *)((char *)request + option->detail);
    *ARRAY_PUSH(*texts) = value;
    return *value ? NULL : "something that is not empty";
}

static bool read_time(const struct request *request, struct span text, struct timestamp *time)
{
    if (!timestamp_take_iso(&text, time) || !span_is_empty(span_trim(text)))
        return false;
    zone_apply(zone_for_source(&request->zones, NULL), time);
    time->basis = TIME_FROM_OPTION;
    return true;
}

const char *set_time(struct request *request, const struct option_info *option, const char *value)
{
    return read_time(request, span_of(value), (void *)((char *)request + option->detail))
               ? NULL
               : "a time such as '2026-12-14 06:40' or 2026-12-14T07:40:00+01:00";
}

const char *add_mark(struct request *request, const struct option_info *option, const char *value)
{
    (void)option;
    struct span text = span_of(value);
    struct timestamp time;
    if (!read_time(request, span_take_field(&text, '='), &time) || span_is_empty(text))
        return "TIME=TEXT, as in '2026-12-14 02:30=benchmark restarted'";
    *ARRAY_PUSH(request->workload.marks) =
        (struct mark){time.utc, printable_name(&request->arena, text)};
    return NULL;
}

const char *add_zone(struct request *request, const struct option_info *option, const char *value)
{
    (void)option;
    const char *equals = strrchr(value, '=');
    struct zone_rule rule = {equals ? arena_text(&request->arena, value, (size_t)(equals - value))
                                    : NULL,
                             zone_load(&request->arena, equals ? equals + 1 : value)};
    if (rule.zone)
        *ARRAY_PUSH(request->zones) = rule;
    return rule.zone ? NULL
                     : "a zone such as Europe/Berlin, or an offset such as +05:30, with or without "
                       "SOURCE= before it";
}

const char *set_date_order(struct request *request, const struct option_info *option,
                           const char *value)
{
    (void)option;
    request->reading.date_order = strcmp(value, "dmy") == 0 ? DATE_DAY_FIRST : DATE_MONTH_FIRST;
    return strcmp(value, "dmy") == 0 || strcmp(value, "mdy") == 0 ? NULL : "dmy or mdy";
}

const char *set_guid(struct request *request, const struct option_info *option, const char *value)
{
    (void)option;
    return span_to_hex(span_of(value), &request->guid) && request->guid
               ? NULL
               : "a GUID such as 0x0002c90300bb0100";
}

const char *set_node(struct request *request, const struct option_info *option, const char *value)
{
    (void)option;
    const char *error = NULL;
    pattern_destroy(request->filter.node);
    request->filter.node = pattern_compile(value, &request->arena, &error);
    return error ? arena_format(&request->arena, "a regular expression (%s)", error) : NULL;
}

const char *set_hosts(struct request *request, const struct option_info *option, const char *value)
{
    (void)option;
    host_set_release(&request->hosts);
    request->analysis.hosts = request->filter.hosts = &request->hosts;
    return host_set_read(&request->hosts, &request->arena,
                         printable_name(&request->arena, span_of(value)))
               ? NULL
               : "a hostlist such as gpu[001-004,007],login1";
}

const char *add_types(struct request *request, const struct option_info *option, const char *value)
{
    (void)option;
    struct span rest = span_of(value);
    do {
        uint64_t type;
        if (!span_to_decimal(span_take_field(&rest, ','), UINT16_MAX, &type))
            return "UFM's type numbers, such as 328,329";
        *ARRAY_PUSH(request->filter.types) = (uint32_t)type;
    } while (!span_is_empty(rest));
    return NULL;
}

const char *set_severity(struct request *request, const struct option_info *option,
                         const char *value)
{
    (void)option;
    return event_severity_from_name(span_of(value), &request->filter.least_severity)
               ? NULL
               : "info, warning, minor or critical";
}

const char *set_run(struct request *request, const struct option_info *option, const char *value)
{
    uint64_t number;
    if (!span_to_decimal(span_of(value), UINT32_MAX, &number) || !number)
        return "the number of a run, as ibtriage show lists them";
    request->runs[option->detail] = (unsigned)number;
    return NULL;
}

const char *set_hops(struct request *request, const struct option_info *option, const char *value)
{
    (void)option;
    uint64_t hops = 0;
    bool is_valid = span_to_decimal(span_of(value), ROUTE_HOPS_MAX, &hops);
    request->listing.hops = (unsigned)hops;
    return is_valid ? NULL : "a number from 0 to 64";
}

const char *set_limit(struct request *request, const struct option_info *option, const char *value)
{
    static const char *const units[] = {"", "K", "M", "G", "T"};
    struct span text = span_of(value);
    uint64_t number;
    /* Each level of nesting takes stack. */
    uint64_t most = option->detail == QUOTA_DEPTH ? 100 : UINT64_MAX / 2;
    bool has_number = span_take_decimal(&text, most, &number) && number > 0;
    for (unsigned i = 0; has_number && i < COUNT_OF(units); i++) {
        if (span_equals_nocase(text, units[i]) && number <= most >> 10 * i) {
            request->reading.quotas.most[option->detail] = number << 10 * i;
            return NULL;
        }
    }
    return option->detail == QUOTA_DEPTH ? "a number from 1 to 100"
                                         : "a positive number, which may end in K, M, G or T";
}
