/* The parts of a self-contained page, which loads nothing from outside. libxml2 builds it, and
 * escapes every text and attribute. */
#ifndef IBTRIAGE_REPORT_HTML_HTML_H
#define IBTRIAGE_REPORT_HTML_HTML_H

#include "src/report/escalation.h"

/* The cells are the element's text, and then each attribute's name and value. A class, a text or a
 * value that is NULL is left out. */
xmlNode *add_element(xmlNode *parent, const char *name, const char *class, const char *const *cells,
                     size_t count);
#define ADD(parent, name, class, ...) add_element(parent, name, class, CELLS(__VA_ARGS__))
void set_attributes(xmlNode *node, const char *const *pairs, size_t count);
#define SET(node, ...) set_attributes(node, CELLS(__VA_ARGS__))
/* A value made of numbers and ibtriage's own words. It lasts until its block ends. */
enum { VALUE_MAX = 96 };
#define VALUE(...) format_value((char[VALUE_MAX]){0}, __VA_ARGS__)
const char *format_value(char value[VALUE_MAX], const char *format, ...) PRINTF_LIKE(2, 3);
/* `text` may be NULL. */
void add_words(xmlNode *parent, const char *text);
/* A paragraph in quiet type. */
void add_aside(xmlNode *parent, const char *format, ...) PRINTF_LIKE(2, 3);
/* Turns a finished element into its markup, which takes a tenth of the memory. */
void seal(xmlNode *node);

/* Returns the page's content, with the title as its heading. */
xmlNode *document_begin(const char *title);
/* Adds who made the page, writes it, and frees it. `command_line` may be NULL. */
void document_write(FILE *out, xmlNode *page, const char *command_line, bool has_script);
/* A heading, and a link to it at the top of the page. */
void add_section(xmlNode *page, const char *id, const char *heading);

/* A word in the colour of its meaning, and the text that follows it. */
void add_badge(xmlNode *parent, const char *word, const char *text);
/* A term and its text, in a `dl`. Returns the element of the text. */
xmlNode *add_term(xmlNode *list, const char *label, const char *class, const char *text);
/* A link to "#section-N" that chooses incident N, or with 0 all. It shows only where the script
 * runs. */
void add_choice(xmlNode *parent, const char *text, const char *section, uint32_t incident);

/* The headings end in NULL. Returns the table's body. */
xmlNode *add_table(xmlNode *parent, const char *class, const char *const *headings);
#define ADD_TABLE(parent, ...) add_table(parent, NULL, (const char *const[]){__VA_ARGS__, NULL})
/* More cells may follow. */
xmlNode *add_row(xmlNode *table, const char *const *cells, size_t count);

/* How a finding is drawn. Each has a shape of its own, as well as a colour. */
enum look { LOOK_HEALTHY, LOOK_UNOBSERVED, LOOK_MOVED, LOOK_DEGRADED, LOOK_LOST, LOOK_COUNT };

const char *look_class(enum look look);
void add_symbol(xmlNode *svg, enum look look, int x, int y);
xmlNode *add_box(xmlNode *svg, const char *class, int x, int y, int width, int height);
void add_label(xmlNode *svg, const char *class, int x, int y, const char *text);
/* It gets its size once it is drawn. */
xmlNode *add_picture(xmlNode *parent, const char *class);
void finish_picture(xmlNode *svg, int width, int height, const char *description);

/* Of a picture that takes the width of the screen, while its words keep their size. */
struct axis {
    int64_t first, last;
};

double axis_percent(struct axis axis, int64_t time);
/* With dated ticks, whose lines run from `top` down to `bottom`. */
xmlNode *add_time_picture(xmlNode *parent, struct axis axis, int top, int bottom,
                          const char *description);
/* In the element that these return, x counts from `percent`. A marker has an upright line there. */
xmlNode *add_anchor(xmlNode *svg, double percent);
xmlNode *add_marker(xmlNode *svg, const char *class, double percent, int top, int bottom);

/* The id of a finding's quoted lines: its incident's number, and its own. */
#define PROOF_ID "proof-%u-%u"

typedef ARRAY(const struct incident *) shown_incidents;

/* Those that the page has room for. */
shown_incidents choose_incidents(struct view *view);

/* The sections. Each adds nothing where it has nothing to show. */
void add_incidents(xmlNode *parent, struct view *view, shown_incidents incidents);
/* Charts of the two ends of the incident's suspect cable. */
void add_lanes(xmlNode *parent, struct view *view, const struct incident *incident);
/* The map and the panels of each subnet that has a scan in each capture, and hidden ones for each
 * incident. */
void add_scenes(xmlNode *parent, struct view *view, shown_incidents incidents);
void add_timeline(xmlNode *parent, struct view *view);
void add_findings(xmlNode *parent, struct view *view, const listed_findings *listed);

#endif
