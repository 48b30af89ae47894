#include "config.h"

#include "report-assets.h"
#include "src/base/pattern.h"
#include "src/report/html/html.h"

#define POLICY                                                                                     \
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"

void document_write(FILE *out, const char *title, struct strbuf *body, const char *command_line,
                    bool has_script)
{
    struct strbuf head = {0};
    /* Without an icon, the browser would ask for one. */
    markup(&head,
           "<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'>"
           "<meta http-equiv='Content-Security-Policy' content='%s'>"
           "<meta name='viewport' content='width=device-width, initial-scale=1'>"
           "<link rel='icon' href='data:,'><title>%s</title>",
           POLICY, title);
    strbuf_format(&head, "<style>%s</style>", (const char *)report_css);
    markup(&head, "</head><body><main><h1>%s</h1><nav>", title);
    struct span rest = strbuf_span(body);
    for (struct pattern *heading; (heading = pattern_find("<h2 id=\"(\\w+)\">([^<]*)", rest));) {
        strbuf_format(&head, "<a href=\"#%.*s\">%.*s</a>",
                      SPAN_ARGUMENTS(pattern_group(heading, 1)),
                      SPAN_ARGUMENTS(pattern_group(heading, 2)));
        rest.start = pattern_group(heading, 2).end;
    }
    markup(body, "<p class='quiet'>Made by " PACKAGE_STRING "%s%s</p></main>",
           command_line ? ": " : "", command_line);
    if (has_script)
        strbuf_format(body, "<script>%s</script>", (const char *)report_js);
    fprintf(out, "%s</nav>%s</body></html>\n", strbuf_text(&head), strbuf_text(body));
    strbuf_release(&head);
    strbuf_release(body);
}

void add_badge(struct strbuf *html, const char *word, const char *text)
{
    markup(html, "<span class='badge' data-level='%s'>%s</span> %s", word, word, text);
}

void add_verdict(struct strbuf *html, enum verdict verdict, const char *summary)
{
    markup(html, "<p class='verdict'>");
    add_badge(html, verdict_name(verdict), summary);
    markup(html, "</p>");
}

void add_choice(struct strbuf *html, const char *text, const char *section, uint32_t incident)
{
    markup(html, "<a class='%s scripted' href='#%s%s%.0u'>%s</a>", incident ? "choose" : "unchoose",
           section, incident ? "-" : "", incident, text);
}

void begin_table(struct strbuf *html, const char *class, const char *const *headings)
{
    markup(html, "<div class='wide'><table><thead><tr>");
    for (; *headings; headings++)
        markup(html, "<th>%s</th>", *headings);
    markup(html, *class ? "</tr></thead><tbody class='%s'>" : "</tr></thead><tbody>", class);
}
