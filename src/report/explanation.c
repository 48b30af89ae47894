#include "src/report/explanation.h"

#include "src/base/printable.h"
#include "src/report/json.h"
#include "src/report/view.h"
#include "src/wording/phrases.h"

static const char *keep(struct explanation_report *report, const char *text)
{
    return arena_text(&report->arena, text, strlen(text));
}

static struct explained *add_item(struct explanation_report *report, struct view *view)
{
    struct explained *item = ARRAY_PUSH(report->items);
    item->capture = keep(report, result_capture(view->result, AFTER)->name);
    item->time = keep(report, view_time(view, 0));
    return item;
}

/* Completes the last `count` items with the lines that they rest on. */
static void add_sources(struct explanation_report *report, struct view *view, origin_array *origins,
                        uint32_t count, const char *path)
{
    const struct capture *capture = result_capture(view->result, AFTER);
    SCOPED(excerpts) excerpts = {0};
    for (uint32_t i = 0; i < count; i++) {
        ARRAY_EACH (const struct origin, origin, origins[i])
            excerpts_want(&excerpts, capture, *origin);
    }
    excerpts_fetch(&excerpts, capture, path);
    for (uint32_t i = 0; i < count; i++) {
        struct explained *item = &report->items.items[report->items.count - count + i];
        ARRAY_EACH (struct fact, fact, item->facts)
            fact->text = keep(report, fact->text);
        ARRAY_EACH (const struct origin, origin, origins[i]) {
            const char *line = excerpts_get(&excerpts, capture, *origin);
            const char *place = capture_place(capture, &view->arena, *origin);
            *ARRAY_PUSH(item->facts) = (struct fact){
                "source", arena_format(&report->arena, line ? "%s  %s" : "%s", place, line)};
        }
        free(origins[i].items);
    }
    report->found_count += count;
}

void explanation_add(struct explanation_report *report, const struct assessment *assessment,
                     struct result *result, const index_array *ports, const char *path)
{
    SCOPED(view) view = {.assessment = assessment, .result = result};
    origin_array *origins = arena_allocate(&view.arena, ports->count * sizeof *origins);
    for (uint32_t i = 0; i < ports->count; i++) {
        struct explained *item = add_item(report, &view);
        item->subject = keep(
            report, phrase_port(result, &view.arena, (struct port_ref){AFTER, ports->items[i]}));
        if (assessment->case_file->subnets.count > 1)
            *ARRAY_PUSH(item->facts) =
                (struct fact){"subnet", view_format(&view, "%u", result->subnet->number)};
        explain_port(result, ports->items[i], &item->facts, &origins[i]);
    }
    add_sources(report, &view, origins, ports->count, path);
}

void explanation_add_portless(struct explanation_report *report, struct assessment *assessment,
                              const char *what, const char *path)
{
    struct result *result =
        &assessment->results.items[assessment->main - assessment->results.items];
    SCOPED(view) view = {.assessment = assessment, .result = result};
    struct explained *item = add_item(report, &view);
    origin_array origins = {0};
    explain_logged(result, what, &item->facts, &origins);
    if (origins.count) {
        item->subject = printable_name(&report->arena, span_of(what));
        add_sources(report, &view, &origins, 1, path);
    }
}

void explanation_text(const struct page *page, const struct explanation_report *report)
{
    SCOPED(arena) arena = {0};
    ARRAY_EACH (const struct explained, item, report->items) {
        if (item != report->items.items)
            page_blank(page);
        page_paragraph(page, (struct margin){0, 0}, STYLE_PLAIN, "", STYLE_BOLD,
                       arena_format(&arena, "%s in %s, %s", item->subject ? item->subject : "Not",
                                    item->capture, item->time));
        ARRAY_EACH (const struct fact, fact, item->facts)
            page_write(page, (struct margin){2, 13}, fact->label, "%s", fact->text);
    }
}

void explanation_json(FILE *out, const struct explanation_report *report)
{
    struct json_writer json = json_begin(out, "explanation");
    json_begin_array(&json, "explanations");
    ARRAY_EACH (const struct explained, item, report->items)
        json_element(&json, json_pack("{ss ss? so}", "capture", item->capture, "subject",
                                      item->subject, "facts", json_of_facts(&item->facts)));
    json_end(&json);
}

void explanation_release(struct explanation_report *report)
{
    ARRAY_EACH (struct explained, item, report->items)
        free(item->facts.items);
    free(report->items.items);
    arena_release(&report->arena);
}
