/* The parts of a self-contained page, which loads nothing from outside. Each is written with
 * markup(), which escapes every text. */
#ifndef IBTRIAGE_REPORT_HTML_HTML_H
#define IBTRIAGE_REPORT_HTML_HTML_H

#include "src/report/escalation.h"

/* Writes the page around `body`, with a link to each h2, and releases the body. `command_line` may
 * be NULL. */
void document_write(FILE *out, const char *title, struct strbuf *body, const char *command_line,
                    bool has_script);

/* A word in the colour of its meaning, and the text that follows it. */
void add_badge(struct strbuf *html, const char *word, const char *text);
void add_verdict(struct strbuf *html, enum verdict verdict, const char *summary);
/* A link to "#section-N" that chooses incident N, or with 0 all. It shows only where the script
 * runs. */
void add_choice(struct strbuf *html, const char *text, const char *section, uint32_t incident);

/* The headings end in NULL. TABLE_END follows the rows. */
void begin_table(struct strbuf *html, const char *class, const char *const *headings);
#define BEGIN_TABLE(html, ...) begin_table(html, "", (const char *const[]){__VA_ARGS__, NULL})
#define TABLE_END "</tbody></table></div>"

/* How a finding is drawn. Each has a shape of its own, as well as a colour. */
enum look { LOOK_HEALTHY, LOOK_UNOBSERVED, LOOK_MOVED, LOOK_DEGRADED, LOOK_LOST, LOOK_COUNT };

const char *look_class(enum look look);
void add_symbol(struct strbuf *svg, enum look look, int x, int y);
void add_box(struct strbuf *svg, const char *class, int x, int y, int width, int height);
void add_label(struct strbuf *svg, const char *class, int x, int y, const char *text);
/* "</svg></span>" ends it. */
void begin_picture(struct strbuf *html, const char *class, int width, int height,
                   const char *description);

/* Of a picture that takes the width of the screen, while its words keep their size. */
struct axis {
    int64_t first, last;
};

double axis_percent(struct axis axis, int64_t time);
/* With dated ticks, whose lines run from `top` down to `bottom`. "</svg></div>" ends it. */
void begin_time_picture(struct strbuf *html, struct axis axis, int top, int bottom,
                        const char *description);
/* An upright line, from which x counts until "</svg>". */
void begin_marker(struct strbuf *svg, const char *class, double percent, int top, int bottom);

/* The id of a finding's quoted lines: its incident's number, and its own. */
#define PROOF_ID "proof-%u-%u"

typedef ARRAY(const struct incident *) shown_incidents;

/* Those that the page has room for. */
shown_incidents choose_incidents(struct view *view);

/* The sections. Each adds nothing where it has nothing to show. */
void add_incidents(struct strbuf *html, struct view *view, shown_incidents incidents);
/* Charts of the two ends of the incident's suspect cable. */
void add_lanes(struct strbuf *html, struct view *view, const struct incident *incident);
/* The map and the panels of each subnet that has a scan in each capture, and hidden ones for each
 * incident. */
void add_scenes(struct strbuf *html, struct view *view, shown_incidents incidents);
void add_timeline(struct strbuf *html, struct view *view);
void add_findings(struct strbuf *html, struct view *view, const listed_findings *listed);

#endif
