#include "src/analysis/verdict.h"

#include "src/analysis/policy/waivers.h"
#include "src/wording/phrases.h"

enum { TITLES_IN_SUMMARY = 3 };

static bool is_seen_or_waived(const struct result *result, uint32_t side)
{
    const struct fabric *fabric = result_fabric(result, side);
    return fabric_is_fully_seen(fabric) ||
           (!fabric->gap && waivers_cover_blind_ports(result, side));
}

/* Why the absence of faults proves too little, or NULL. */
static const char *find_doubt(struct result *result)
{
    if (result->snapshot_count == 2 && !result->match.shared_nodes)
        return "The captures have no GUID in common: they are of different subnets, or were "
               "scanned through different adapters";
    ARRAY_EACH (const struct finding, finding, result->findings) {
        if (finding->severity == SEVERITY_UNKNOWN && !finding->waiver) {
            const struct incident *incident = &result->incidents.items[finding->incident];
            return incident->severity == SEVERITY_UNKNOWN ? incident->title
                                                          : "Parts of the fabric cannot be seen";
        }
    }
    for (uint32_t side = 0; side < result->snapshot_count; side++) {
        const char *name = result_capture(result, side)->name;
        if (!is_seen_or_waived(result, side))
            return arena_format(&result->arena, "%s does not show the whole fabric", name);
        if (result_capture(result, side)->has_unread_part)
            return arena_format(&result->arena, "Part of %s could not be read", name);
    }
    if (result->unchecked_part)
        return result->unchecked_part;
    unsigned lacking = result->options.required & result->missing_evidence;
    return lacking ? arena_format(&result->arena, "Required evidence is missing: %s",
                                  phrase_flags(&result->arena, evidence_kind_names, lacking))
                   : NULL;
}

/* A title's cause is what stands before its details. */
static void add_cause(struct strbuf *text, const struct incident *incident)
{
    const char *details = incident->cause <= CAUSE_HOST_OFF ? strstr(incident->title, ": ") : NULL;
    strbuf_add_span(text,
                    details ? (struct span){incident->title, details} : span_of(incident->title));
}

static void add_faults(struct strbuf *text, const struct result *result, uint32_t count)
{
    if (count == 1) {
        strbuf_format(text, "%s.", result->incidents.items[0].title);
        return;
    }
    strbuf_format(text, "%u incidents. ", count);
    for (uint32_t i = 0; i < MIN(count, (uint32_t)TITLES_IN_SUMMARY); i++) {
        strbuf_add(text, i ? "; " : "");
        add_cause(text, &result->incidents.items[i]);
    }
    if (count > TITLES_IN_SUMMARY)
        strbuf_format(text, "; and %u more", count - TITLES_IN_SUMMARY);
    strbuf_add(text, ".");
}

static const char *phrase_no_fault(const struct result *result)
{
    ARRAY_EACH (const struct finding, finding, result->findings) {
        bool is_lowered = finding->severity < class_info(finding->class)->severity &&
                          result->options.policy->sets_severity[finding->class];
        if (finding->waiver || is_lowered)
            return "Nothing is wrong that the policy does not allow.";
    }
    if (result->options.checks != CHECK_ALL && !result->findings.count)
        return "Nothing changed in what was compared.";
    if (result->options.plan)
        return "The cabling is as planned, and no fault was found.";
    if (result->snapshot_count == 1)
        return "No fault was found.";
    return result->findings.count ? "Nothing broke." : "Nothing changed.";
}

void verdict_reach(struct result *result)
{
    bool has_fault = false;
    ARRAY_EACH (const struct finding, finding, result->findings)
        has_fault |= finding_fails(result, finding);
    uint32_t faults = 0;
    uint32_t waived = 0;
    ARRAY_EACH (const struct incident, incident, result->incidents) {
        faults += incident->severity >= SEVERITY_WARNING && !incident->is_waived;
        waived += incident->is_waived;
    }
    result->doubt = find_doubt(result);
    if (has_fault)
        result->verdict = VERDICT_FAULTS;
    else
        result->verdict = result->doubt ? VERDICT_INCONCLUSIVE : VERDICT_CLEAN;

    struct strbuf text = {0};
    if (faults && !has_fault)
        strbuf_format(&text, "Nothing is %s. ", severity_name(result->options.fail_on));
    if (faults)
        add_faults(&text, result, faults);
    if (result->verdict == VERDICT_INCONCLUSIVE)
        strbuf_format(&text, "%s%s.", faults ? " " : "", result->doubt);
    else if (!faults)
        strbuf_add(&text, phrase_no_fault(result));
    if (waived)
        strbuf_format(&text, " %s %s waived.", counted(&result->arena, waived, "incident"),
                      phrase_agree(waived, "is", "are"));
    ARRAY_EACH (const struct incident, incident, result->incidents) {
        if (incident->severity == SEVERITY_INFO && !incident->is_waived &&
            (!faults || incident->cause == CAUSE_LID_CHURN))
            strbuf_format(&text, " %s.", incident->title);
    }
    result->summary = strbuf_finish(&text, &result->arena);
}
