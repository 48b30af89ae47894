/* Reads a policy file. Its syntax is a stored format: only ever add to it. */
#include "parsers/tokens.h"
#include "parsers/user/statement.h"
#include "src/analysis/policy/policy.h"
#include "src/base/hostlist.h"
#include "src/base/printable.h"

struct reader {
    struct policy *policy;
    struct user_file *file;
    struct statement statement;
    int64_t today;
    unsigned version;
};

/* Each of these helpers rejects the line when it fails. Only the first rejection is kept. */

static bool expect(struct reader *reader, bool holds, const char *example)
{
    if (!holds)
        user_file_reject(reader->file, "expected a line such as: %s", example);
    return holds;
}

static enum finding_class find_class(struct reader *reader, const char *name)
{
    enum finding_class class = class_from_name(span_of(name));
    if (class == CLASS_COUNT)
        user_file_reject(reader->file, "'%s' is no finding class; ibtriage-findings(7) lists them",
                         name);
    return class;
}

static void read_guid(struct reader *reader, const char *value, struct waiver *waiver)
{
    struct span text = span_of(value);
    bool is_valid = span_take_hex(&text, &waiver->guid) && waiver->guid;
    if (is_valid && (span_take(&text, "/") || span_take(&text, ":")))
        is_valid = take_port_number(&text, &waiver->port) && waiver->port;
    if (!is_valid || !span_is_empty(text))
        user_file_reject(reader->file, "'%s' is not a GUID, or GUID/PORT", value);
}

static void read_expiry(struct reader *reader, struct waiver *waiver)
{
    struct span text = span_of(waiver->until);
    struct timestamp day = {0};
    if (span_length(text) != strlen("YYYY-MM-DD") || !timestamp_take_iso(&text, &day))
        user_file_reject(reader->file, "'%s' is not a date such as 2027-01-31", waiver->until);
    waiver->is_expired = reader->today >= day.utc + DAY;
}

/* To a pattern, [01-20] is one of the digits 0, 1 and 2, and node[1-4] is part of node12. */
static bool is_like_hostlist(const char *name)
{
    return pattern_find("\\[[\\d,-]*(?:\\d\\d-\\d\\d|\\d-\\d\\d\\]|\\d,\\d)|"
                        "^\\^?[\\w-]+\\[(?!0-9)\\d-\\d\\]$",
                        span_of(name));
}

/* `source` may be NULL. A name may also be a shell's pattern. */
static struct pattern *compile(struct reader *reader, const char *source, bool is_name)
{
    if (!source)
        return NULL;
    const char *error = NULL;
    struct pattern *pattern =
        (is_name ? pattern_compile_name : pattern_compile)(source, reader->file->arena, &error);
    if (error)
        user_file_reject(reader->file, "'%s' is not a valid pattern: %s%s", source, error,
                         is_name && is_like_hostlist(source) ? "; for a hostlist, write hosts="
                                                             : "");
    return pattern;
}

static void read_waiver(struct reader *reader)
{
    struct statement *statement = &reader->statement;
    struct waiver *waiver = ARRAY_PUSH(reader->policy->waivers);
    const char *class = statement_take(statement, "class");
    const char *guid = statement_take(statement, "guid");
    const char *name = statement_take(statement, "name");
    const char *reason = statement_take(statement, "reason");
    waiver->line = reader->file->line.number;
    waiver->id = statement_take(statement, "id");
    waiver->until = statement_take(statement, "until");
    waiver->class = class ? find_class(reader, class) : CLASS_COUNT;
    waiver->hosts = statement_take(statement, "hosts");
    waiver->name = compile(reader, name, true);
    waiver->name_needle = name ? pattern_needle(name) : span_of("");
    waiver->name_is_like_hostlist = name && is_like_hostlist(name);
    if (waiver->hosts && !hostlist_is_valid(waiver->hosts))
        user_file_reject(reader->file, "'%s' is not a hostlist such as gpu[001-004,007]",
                         waiver->hosts);
    waiver->reason = printable_name(reader->file->arena, span_of(reason ? reason : ""));
    if (guid)
        read_guid(reader, guid, waiver);
    if (waiver->until)
        read_expiry(reader, waiver);
    statement_finish(statement, reader->file);
    if (!waiver->id && !class && !guid && !name && !waiver->hosts)
        user_file_reject(reader->file,
                         "a waiver needs one of id=, class=, guid=, name= and hosts=");
    if (!*waiver->reason)
        user_file_reject(reader->file, "a waiver needs a reason, as in reason=\"ticket 4711\"");
}

static void read_severity(struct reader *reader)
{
    const char *name = statement_take(&reader->statement, NULL);
    const char *level = statement_take(&reader->statement, NULL);
    enum severity severity = SEVERITY_UNKNOWN;
    if (!expect(reader, level != NULL, "severity link-added warning"))
        return;
    enum finding_class class = find_class(reader, name);
    if (!severity_from_name(span_of(level), &severity) || severity == SEVERITY_UNKNOWN)
        user_file_reject(reader->file, "'%s' is not info, warning or critical", level);
    if (class == CLASS_COUNT)
        return;
    if (class_info(class)->severity == SEVERITY_UNKNOWN)
        user_file_reject(reader->file,
                         "%s means that the captures cannot tell; it can only be waived", name);
    reader->policy->sets_severity[class] = true;
    reader->policy->severities[class] = severity;
}

static void read_rate(struct reader *reader)
{
    static const char *const kinds[] = {
        [LINK_ANY] = "any", [LINK_HOST] = "host", [LINK_SWITCH] = "switch"};
    struct expected_rate *expected = ARRAY_PUSH(reader->policy->rates);
    const char *kind = statement_take(&reader->statement, NULL);
    while (kind && expected->kind < LINK_SWITCH && strcmp(kind, kinds[expected->kind]) != 0)
        expected->kind++;
    bool is_valid = kind && strcmp(kind, kinds[expected->kind]) == 0;
    for (const char *word; (word = statement_take(&reader->statement, NULL));)
        is_valid = is_valid && rate_from_text(span_of(word), &expected->rate);
    expected->name = compile(reader, statement_take(&reader->statement, "name"), true);
    expect(reader, is_valid && (expected->rate.width || expected->rate.speed),
           "rate host 4x HDR (for host, switch or any links)");
}

static void read_flaps(struct reader *reader)
{
    const char *word = statement_take(&reader->statement, NULL);
    uint64_t link_downs = 0;
    expect(reader, word && span_to_decimal(span_of(word), UINT32_MAX, &link_downs) && link_downs,
           "flaps 3");
    reader->policy->flap_threshold = (uint32_t)link_downs;
}

static void read_amount(struct reader *reader, const char *key, double *amount)
{
    const char *value = statement_take(&reader->statement, key);
    char *end = NULL;
    if (value)
        *amount = strtod(value, &end);
    if (value && (*end || !is_digit(*value)))
        user_file_reject(reader->file, "%s: '%s' is not a number", key, value);
}

static void read_allowance(struct reader *reader)
{
    const char *name = statement_take(&reader->statement, NULL);
    if (!expect(reader, name && reader->statement.count > 2,
                "allowance SymbolErrorCounter flat=10 hourly=10"))
        return;
    size_t counter = counter_from_name(span_of(name));
    if (counter >= JUDGED_COUNTERS) {
        user_file_reject(reader->file, "'%s' is no error counter; see ibtriage-findings(7)", name);
        return;
    }
    read_amount(reader, "flat", &reader->policy->allowances[counter].flat);
    read_amount(reader, "hourly", &reader->policy->allowances[counter].hourly);
}

static void read_ber(struct reader *reader)
{
    static const char *const keys[PHY_BER_COUNT] = {
        [PHY_RAW_BER] = "raw", [PHY_EFFECTIVE_BER] = "effective", [PHY_SYMBOL_BER] = "symbol"};
    expect(reader, reader->statement.count > 1, "ber symbol=1e-15 raw=1e-6");
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        double limit = -1;
        read_amount(reader, keys[i], &limit);
        if (limit >= 0 && (limit < 1e-30 || limit >= 1))
            user_file_reject(reader->file, "%s: a limit lies between 1e-30 and 1, as 1e-15 does",
                             keys[i]);
        reader->policy->ber_limits[i] = limit < 0 ? reader->policy->ber_limits[i] : limit;
    }
}

static void read_host(struct reader *reader)
{
    const char *pattern = statement_take(&reader->statement, NULL);
    if (expect(reader, pattern != NULL, "host '^(\\w+)-ib\\d'"))
        naming_list_add(&reader->policy->site.hosts,
                        (struct naming_rule){compile(reader, pattern, false), NULL}, pattern);
}

static void read_rack(struct reader *reader)
{
    const char *pattern = statement_take(&reader->statement, NULL);
    const char *name = statement_take(&reader->statement, NULL);
    if (expect(reader, pattern != NULL, "rack '^(r\\d+)-', or: rack '^gpu00[1-8]' A12"))
        naming_list_add(&reader->policy->site.racks,
                        (struct naming_rule){compile(reader, pattern, false), name}, pattern);
}

static void read_line(struct user_file *file, void *context)
{
    static const struct {
        const char *word;
        void (*read)(struct reader *reader);
    } directives[] = {{"waive", read_waiver},        {"severity", read_severity},
                      {"rate", read_rate},           {"flaps", read_flaps},
                      {"allowance", read_allowance}, {"host", read_host},
                      {"rack", read_rack},           {"ber", read_ber}};
    struct reader *reader = context;
    reader->file = file;
    if (!statement_split(&reader->statement, file) ||
        statement_is_version(&reader->statement, file, POLICY_VERSION, &reader->version))
        return;
    const char *word = statement_take(&reader->statement, NULL);
    for (size_t i = 0; word && i < COUNT_OF(directives); i++) {
        if (strcmp(word, directives[i].word) == 0) {
            directives[i].read(reader);
            statement_finish(&reader->statement, file);
            return;
        }
    }
    user_file_reject(file, "a line starts with waive, severity, rate, flaps, allowance, ber, host "
                           "or rack; see ibtriage-policy(5)");
}

const char *policy_read(struct policy *policy, struct arena *arena, const char *path, int64_t today)
{
    struct reader reader = {.policy = policy, .today = today};
    *policy = *policy_usual();
    policy->path = printable_copy(arena, span_of(path));
    const char *error = user_file_read(arena, path, POLICY_LINES_MAX, read_line, &reader);
    return error || reader.version
               ? error
               : arena_format(arena, "%s:1: expected 'version %d'", policy->path, POLICY_VERSION);
}
