/* A letter to the customer: what broke, whom it affects, what to do and what to send. It names no
 * line of a file and no option. */
#include "src/report/view.h"
#include "src/report/writers/page.h"
#include "src/site/names.h"
#include "src/wording/glossary.h"
#include "src/wording/phrases.h"
#include "src/wording/signal/signal.h"
#include "src/wording/summary.h"
#include "src/wording/titles/story.h"

enum { INCIDENTS_TOLD = 6, ENTRIES_TOLD = 4, HOSTLIST_WIDTH = 300 };

struct letter {
    struct page page;
    struct view view;
    struct strbuf said; /* for the glossary */
    bool has_asked;     /* for a whole scan */
};

static void say(struct letter *letter, unsigned indent, const char *label, const char *text)
{
    unsigned hang = indent + (*label ? (unsigned)strlen(label) + 1 : 0);
    page_write(&letter->page, (struct margin){indent, hang}, label, "%s", text);
    strbuf_format(&letter->said, " %s", text);
}

static void say_after(struct letter *letter, unsigned indent, const char *lead, const char *text,
                      const char *ending)
{
    if (text)
        say(letter, indent, "", arena_format(&letter->view.arena, "%s%s%s", lead, text, ending));
}

static void show_command(struct letter *letter, const char *command)
{
    fprintf(letter->page.out, "     %s\n", command);
}

static bool is_worth_telling(const struct incident *incident)
{
    return !incident->is_waived &&
           (incident->severity > SEVERITY_INFO || incident->next_step || incident_fails(incident));
}

static void tell_places(struct letter *letter, const struct incident *incident,
                        struct incident_view shown)
{
    uint32_t told = 0;
    ARRAY_EACH (const struct entry, entry, shown.entries) {
        const struct finding *finding = entry->finding;
        /* The words of a conflict are the lines that disagree. */
        if (finding->waiver || finding->class == CLASS_SOURCE_CONFLICT ||
            (finding->severity == SEVERITY_INFO && incident->severity > SEVERITY_INFO) ||
            told++ >= ENTRIES_TOLD)
            continue;
        bool needs_guid = finding->port_count && *entry->guids &&
                          name_is_factory(result_node(incident->result, finding->ports[0])->name);
        say(letter, 3, "-",
            arena_format(&letter->view.arena, needs_guid ? "%s: %s (GUID %s)" : "%s: %s",
                         entry->subject, entry->detail, entry->guids));
    }
    if (told > ENTRIES_TOLD || shown.omitted)
        say(letter, 3, "-", "and more");
}

static void tell_incident(struct letter *letter, const struct incident *incident, uint32_t number)
{
    struct arena *arena = &letter->view.arena;
    struct incident_view shown = view_incident(&letter->view, incident);
    page_blank(&letter->page);
    say(letter, 0, arena_format(arena, "%u.", number), arena_format(arena, "%s.", incident->title));
    tell_places(letter, incident, shown);
    if (incident->onset.time)
        say_after(letter, 3, "It began at ", time_to_minute(arena, incident->onset.time), ".");
    say_after(letter, 3, "We suspect ", phrase_suspect(incident->result, arena, incident->suspect),
              ".");
    say_after(letter, 3, "Serial numbers: ", incident->serials, ".");
    say_after(letter, 3, "What to do: ", incident->next_step, "");
    say_after(letter, 3, "Take care: ", incident->caution, "");
    if (shown.commands.count)
        say(letter, 3, "", "Please run as root, and send us the output:");
    POINTER_EACH (const char, command, shown.commands)
        show_command(letter, command);
    letter->has_asked |= incident->command && strcmp(incident->command, ASK_FOR_WHOLE_SCAN) == 0;
}

static void tell_opening(struct letter *letter)
{
    const struct assessment *assessment = letter->view.assessment;
    const struct case_file *case_file = assessment->case_file;
    struct strbuf text = {0};
    uint32_t problems = 0;
    POINTER_EACH (const struct incident, incident, assessment->incidents)
        problems += incident_fails(incident);
    strbuf_add(&text, case_file->side_count == 2 ? "We compared the two captures that you sent"
                                                 : "We read the capture that you sent");
    for (uint32_t side = 0, dated = 0; side < case_file->side_count; side++) {
        struct timestamp time = case_main_snapshot(case_file, side)->time;
        if (time.basis > TIME_FROM_FILE)
            strbuf_format(&text, "%s%s", dated++ ? " and " : ", of ",
                          time_to_minute(&letter->view.arena, time.utc));
    }
    if (assessment->verdict == VERDICT_CLEAN)
        strbuf_format(&text, ". %s", assessment->summary);
    else if (assessment->verdict == VERDICT_INCONCLUSIVE)
        strbuf_format(
            &text, ". We cannot tell yet whether the fabric is healthy. %s.",
            limit_for_customer(assessment, &letter->view.arena, assessment->limits.items));
    else
        strbuf_format(&text, ", and found %s.", counted(&letter->view.arena, problems, "problem"));
    say(letter, 0, "", strbuf_finish(&text, &letter->view.arena));
}

static void tell_what_was_checked(struct letter *letter)
{
    static const char *const names[] = {"port states", "error counters", "event logs",
                                        "link speeds", NULL};
    const struct assessment *assessment = letter->view.assessment;
    struct arena *arena = &letter->view.arena;
    unsigned missing = assessment->missing_evidence;
    unsigned checked = ~missing & (EVIDENCE_SPEEDS * 2 - 1);
    say(letter, 0, "",
        arena_format(arena, "We checked %s: the cabling%s%s.",
                     view_counts(&letter->view, assessment->case_file->side_count - 1),
                     checked ? ", " : "", phrase_flags(arena, names, checked)));
    if (missing)
        say_after(letter, 0, "We could not check: ", phrase_flags(arena, names, missing),
                  ". If the trouble goes on, please send those too.");
}

static void ask_for_more(struct letter *letter)
{
    const struct assessment *assessment = letter->view.assessment;
    bool lacks_scan = false;
    ARRAY_EACH (const struct limit, limit, assessment->limits)
        lacks_scan |= limit->kind != LIMIT_UNKNOWN_FINDING && limit->kind != LIMIT_PLAN_UNPLACED;
    if (!assessment->closing_command && (!lacks_scan || letter->has_asked))
        return;
    page_blank(&letter->page);
    say(letter, 0, "",
        assessment->closing_command ? assessment->closing_step
                                    : "To be sure, we need a whole scan. Please run this as root "
                                      "on a host in the fabric, and send us both files:");
    show_command(letter,
                 assessment->closing_command ? assessment->closing_command : ASK_FOR_WHOLE_SCAN);
}

void report_reply(FILE *out, const struct assessment *assessment,
                  const struct report_options *options)
{
    struct letter letter = {.page.out = out, .view.assessment = assessment};
    struct arena *arena = &letter.view.arena;
    uint32_t told = 0;
    tell_opening(&letter);
    impact_rows impact = view_impact(&letter.view);
    ARRAY_EACH (const struct impact_row, row, impact) {
        bool is_listed = row->hostlist && strlen(row->hostlist) <= HOSTLIST_WIDTH;
        say_after(&letter, 0, "", is_listed ? row->sentence : row->text, ".");
    }
    if (assessment->verdict == VERDICT_CLEAN)
        tell_what_was_checked(&letter);
    say_after(&letter, 0, "", view_standing(&letter.view), ".");
    POINTER_EACH (const struct incident, incident, assessment->incidents) {
        if (is_worth_telling(incident) && (told++ < INCIDENTS_TOLD || options->verbose))
            tell_incident(&letter, incident, told);
    }
    if (told > INCIDENTS_TOLD && !options->verbose) {
        page_blank(&letter.page);
        say_after(&letter, 0, "We found ", counted(arena, told - INCIDENTS_TOLD, "lesser problem"),
                  " as well, and can send you the list.");
    }
    ask_for_more(&letter);
    const char *terms = glossary_for(arena, strbuf_span(&letter.said));
    if (*terms) {
        page_blank(&letter.page);
        say_after(&letter, 0, "Terms: ", terms, "");
    }
    strbuf_release(&letter.said);
    arena_release(arena);
}
