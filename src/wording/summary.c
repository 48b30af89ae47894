#include "src/wording/summary.h"

#include "src/base/printable.h"
#include "src/wording/hosts/hosts.h"

/* The width is what a page has left beside the longest verdict. */
enum { TITLES_IN_SUMMARY = 3, HEADLINE_LINES = 3, HEADLINE_WIDTH = 86 };

const char *summary_clip(struct arena *arena, const char *text, size_t width)
{
    static const char ellipsis[] = " ...";
    struct span kept = span_of(text);
    if (printable_width(kept) <= width)
        return text;
    kept.end = text;
    for (size_t count = strlen(ellipsis); count < width; count++) {
        do
            kept.end++;
        while (((uint8_t)*kept.end & 0xc0) == 0x80);
    }
    const char *blank = *kept.end == ' ' ? NULL : span_find_last(kept, ' ');
    kept.end = blank ? blank : kept.end;
    return arena_format(arena, "%.*s%s", SPAN_ARGUMENTS(kept), ellipsis);
}

static bool fits_headline(const char *text)
{
    unsigned lines = 1;
    size_t column = 0;
    for (struct span rest = span_of(text); !span_is_empty(rest);) {
        size_t width = printable_width(span_take_field(&rest, ' '));
        /* A page prefers to break at a double blank, which a file's name may have. */
        if (column && (!width || column + 1 + width > HEADLINE_WIDTH)) {
            lines++;
            column = 0;
        }
        if (width > HEADLINE_WIDTH)
            return false;
        column += width + (column > 0);
    }
    return lines <= HEADLINE_LINES;
}

/* A single incident has its whole title where there is room for several. */
static const char *phrase_faults(struct assessment *assessment, uint32_t count, uint32_t titles)
{
    struct incident *const *incidents = assessment->incidents.items;
    if (count == 1 && titles)
        return titles > 1 ? incidents[0]->title : incidents[0]->short_title;
    struct strbuf text = {0};
    strbuf_add_count(&text, count, "incident");
    for (uint32_t i = 0; i < MIN(count, titles); i++)
        strbuf_format(&text, "%s%s", i ? "; " : ". ", incidents[i]->short_title);
    if (titles && count > titles)
        strbuf_format(&text, "; and %u more", count - titles);
    return strbuf_finish(&text, &assessment->arena);
}

static bool has_stuck_counter(const struct assessment *assessment)
{
    bool is_stuck = false;
    ARRAY_EACH (const struct result, result, assessment->results) {
        ARRAY_EACH (const struct counter_growth, growth, result->idle_counters)
            is_stuck |= growth->is_stuck;
    }
    return is_stuck;
}

static const char *phrase_no_fault(struct assessment *assessment)
{
    uint32_t matching = 0;
    bool is_all_compared = true;
    ARRAY_EACH (const struct result, result, assessment->results) {
        ARRAY_EACH (const struct finding, finding, result->findings) {
            if (finding->waiver || (finding->severity < class_info(finding->class)->severity &&
                                    result->options.policy->sets_severity[finding->class]))
                return "No fault was found, apart from what the policy allows.";
        }
        is_all_compared &= result->is_diff;
        matching += result->plan.matching;
    }
    if (assessment->options.hosts)
        return "No fault was found that can affect these hosts.";
    if (assessment->options.checks != CHECK_ALL && !assessment->finding_count)
        return "Nothing changed in what was compared.";
    if (assessment->options.plan)
        return inflect(&assessment->arena, matching,
                       "{The 1 link matches|All # links match} the plan, and no fault was found.");
    if (has_stuck_counter(assessment))
        return "No fault was found, but a counter at its ceiling cannot show new errors.";
    if (!is_all_compared)
        return "No fault was found.";
    return assessment->finding_count ? "Nothing broke." : "Nothing changed.";
}

static const char *phrase_what_is_left(const struct assessment *assessment)
{
    bool has_step = has_stuck_counter(assessment);
    POINTER_EACH (const struct incident, incident, assessment->incidents)
        has_step |= incident->next_step != NULL;
    if (assessment->standing_count)
        return phrase_agree(assessment->standing_count, "An older fault is still there.",
                            "Older faults are still there.");
    return has_step ? "Something is worth a check all the same." : "Nothing needs doing.";
}

static uint32_t count_faults(const struct assessment *assessment)
{
    uint32_t faults = 0;
    POINTER_EACH (struct incident, incident, assessment->incidents)
        faults += incident->severity >= SEVERITY_WARNING && !incident->is_waived;
    return faults;
}

static const char *phrase_verdict(struct assessment *assessment, uint32_t titles, const char *doubt)
{
    uint32_t faults = count_faults(assessment);
    uint32_t waived = 0;
    POINTER_EACH (struct incident, incident, assessment->incidents)
        waived += incident->is_waived;
    uint32_t left_out = 0;
    ARRAY_EACH (const struct result, result, assessment->results)
        left_out += result->left_out;
    struct strbuf text = {0};
    if (faults && assessment->verdict != VERDICT_FAULTS)
        strbuf_format(&text, "Nothing is %s. ", severity_name(assessment->options.fail_on));
    if (faults)
        strbuf_format(&text, "%s.", phrase_faults(assessment, faults, titles));
    if (assessment->verdict == VERDICT_INCONCLUSIVE)
        strbuf_format(&text, "%s%s.", faults ? " " : "", doubt);
    else if (!faults)
        strbuf_add(&text, phrase_no_fault(assessment));
    if (!faults && assessment->verdict == VERDICT_CLEAN)
        strbuf_format(&text, " %s", phrase_what_is_left(assessment));
    add_if_any(&text, waived, " # incident{s} {is|are} waived.");
    add_if_any(&text, left_out, " # fault{s} elsewhere {is|are} left out.");
    return strbuf_finish(&text, &assessment->arena);
}

/* Adds the titles of harmless incidents that fit. If there are faults, it adds only churn. */
static const char *add_harmless(struct assessment *assessment, const char *verdict)
{
    struct arena *arena = &assessment->arena;
    bool has_faults = count_faults(assessment) > 0;
    AUTO_FREE text_array titles = {0};
    POINTER_EACH (struct incident, incident, assessment->incidents) {
        if (incident->severity == SEVERITY_INFO && !incident->is_waived &&
            (!has_faults || cause_has(incident->cause, CAUSE_IS_CHURN)))
            *ARRAY_PUSH(titles) = incident->title;
    }
    const char *best = verdict;
    const char *told = verdict;
    for (uint32_t i = 0; i < titles.count && fits_headline(told); i++) {
        uint32_t rest = titles.count - i - 1;
        told = arena_format(arena, "%s %s.", told, titles.items[i]);
        const char *whole = rest ? arena_format(arena, "%s See %u more below.", told, rest) : told;
        best = fits_headline(whole) ? whole : best;
    }
    return best;
}

/* Titles are dropped, and then the doubt is cut, until the rest fits. */
static const char *summarise(struct assessment *assessment, const char *doubt)
{
    struct arena *arena = &assessment->arena;
    const char *text = phrase_verdict(assessment, TITLES_IN_SUMMARY, doubt);
    for (uint32_t titles = TITLES_IN_SUMMARY; !fits_headline(text) && titles-- > 0;)
        text = phrase_verdict(assessment, titles, doubt);
    for (size_t width = (size_t)HEADLINE_LINES * HEADLINE_WIDTH; !fits_headline(text) && width > 8;
         width -= 8)
        text = phrase_verdict(assessment, 0, summary_clip(arena, doubt, width));
    return add_harmless(assessment, text);
}

void word_assessment(struct assessment *assessment)
{
    ARRAY_EACH (struct result, result, assessment->results) {
        ARRAY_EACH (struct incident, incident, result->incidents)
            word_incident(result, incident);
    }
    word_notes(assessment);
    word_ports(assessment);
    const struct limit *limit = assessment->limits.count ? assessment->limits.items : NULL;
    const char *doubt = limit ? limit_headline(assessment, &assessment->arena, limit) : "";
    assessment->summary = summarise(assessment, doubt);
    /* That doubt is a title, and a report without titles lists them right below. */
    if (limit && limit->kind == LIMIT_UNKNOWN_FINDING)
        doubt = "The evidence leaves some questions open";
    assessment->summary_without_titles = phrase_verdict(assessment, 0, doubt);
}
