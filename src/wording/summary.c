#include "src/wording/summary.h"

#include "src/wording/incident_facts.h"
#include "src/wording/notes.h"
#include "src/wording/phrases.h"
#include "src/wording/titles.h"

enum { TITLES_IN_SUMMARY = 3 };

static const char *phrase_doubt(struct assessment *assessment)
{
    const struct doubt *doubt = &assessment->doubt;
    struct arena *arena = &assessment->arena;
    switch (doubt->kind) {
    case DOUBT_NONE:
        break;
    case DOUBT_NO_COMMON_GUID:
        return "The captures have no GUID in common: they are of different subnets, or were "
               "scanned through different adapters";
    case DOUBT_UNKNOWN_FINDING:
        return doubt->incident->severity == SEVERITY_UNKNOWN ? doubt->incident->title
                                                             : "Parts of the fabric cannot be seen";
    case DOUBT_PARTIAL_SCAN:
        return arena_format(arena, "%s does not show the whole fabric",
                            result_capture(doubt->result, doubt->side)->name);
    case DOUBT_UNREAD_PART:
        return arena_format(arena, "Part of %s could not be read",
                            result_capture(doubt->result, doubt->side)->name);
    case DOUBT_PLAN_UNPLACED:
        return phrase_unchecked_links(doubt->result, arena, &doubt->result->plan.unplaced);
    case DOUBT_BASELINE_LACKS_LIDS:
        return "The baseline has no LIDs to compare; export --volatile keeps them";
    case DOUBT_TOO_MANY_SUBNETS:
        return arena_format(arena, "Only the first %d subnets were judged", SUBNETS_MAX);
    case DOUBT_REQUIRED_EVIDENCE:
        return arena_format(
            arena, "Required evidence is missing: %s",
            phrase_flags(arena, evidence_kind_names,
                         assessment->options.required & assessment->missing_evidence));
    }
    return NULL;
}

static void add_faults(struct strbuf *text, const struct assessment *assessment, uint32_t count)
{
    if (count == 1) {
        strbuf_format(text, "%s.", assessment->incidents.items[0]->title);
        return;
    }
    strbuf_format(text, "%u incidents. ", count);
    for (uint32_t i = 0; i < MIN(count, (uint32_t)TITLES_IN_SUMMARY); i++)
        strbuf_format(text, "%s%s", i ? "; " : "", assessment->incidents.items[i]->short_title);
    if (count > TITLES_IN_SUMMARY)
        strbuf_format(text, "; and %u more", count - TITLES_IN_SUMMARY);
    strbuf_add(text, ".");
}

static bool is_excused_by_policy(const struct result *result)
{
    ARRAY_EACH (const struct finding, finding, result->findings) {
        if (finding->waiver || (finding->severity < class_info(finding->class)->severity &&
                                result->options.policy->sets_severity[finding->class]))
            return true;
    }
    return false;
}

static const char *phrase_no_fault(const struct assessment *assessment)
{
    bool is_all_compared = true;
    bool has_stuck_counter = false;
    ARRAY_EACH (const struct result, result, assessment->results) {
        if (is_excused_by_policy(result))
            return "Nothing is wrong that the policy does not allow.";
        is_all_compared &= result->snapshot_count == 2;
        ARRAY_EACH (const struct counter_growth, growth, result->idle_counters)
            has_stuck_counter |= growth->is_stuck;
    }
    if (assessment->options.checks != CHECK_ALL && !assessment->finding_count)
        return "Nothing changed in what was compared.";
    if (assessment->options.plan)
        return "The cabling is as planned, and no fault was found.";
    if (has_stuck_counter)
        return "No fault was found, but a counter at its ceiling cannot show new errors.";
    if (!is_all_compared)
        return "No fault was found.";
    return assessment->finding_count ? "Nothing broke." : "Nothing changed.";
}

static const char *summarise(struct assessment *assessment)
{
    uint32_t faults = 0;
    uint32_t waived = 0;
    ARRAY_EACH (struct incident *const, incident, assessment->incidents) {
        faults += (*incident)->severity >= SEVERITY_WARNING && !(*incident)->is_waived;
        waived += (*incident)->is_waived;
    }
    struct strbuf text = {0};
    if (faults && assessment->verdict != VERDICT_FAULTS)
        strbuf_format(&text, "Nothing is %s. ", severity_name(assessment->options.fail_on));
    if (faults)
        add_faults(&text, assessment, faults);
    if (assessment->verdict == VERDICT_INCONCLUSIVE)
        strbuf_format(&text, "%s%s.", faults ? " " : "", assessment->doubt_text);
    else if (!faults)
        strbuf_add(&text, phrase_no_fault(assessment));
    if (waived)
        strbuf_format(&text, " %s %s waived.", counted(&assessment->arena, waived, "incident"),
                      phrase_agree(waived, "is", "are"));
    ARRAY_EACH (struct incident *const, incident, assessment->incidents) {
        if ((*incident)->severity == SEVERITY_INFO && !(*incident)->is_waived &&
            (!faults || cause_has((*incident)->cause, CAUSE_IS_CHURN)))
            strbuf_format(&text, " %s.", (*incident)->title);
    }
    return strbuf_finish(&text, &assessment->arena);
}

void word_assessment(struct assessment *assessment)
{
    ARRAY_EACH (struct result, result, assessment->results) {
        ARRAY_EACH (struct incident, incident, result->incidents) {
            word_incident_facts(result, incident);
            word_incident(result, incident);
        }
    }
    word_notes(assessment);
    assessment->doubt_text = phrase_doubt(assessment);
    assessment->summary = summarise(assessment);
}
