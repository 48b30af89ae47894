/* Building a page with libxml2, which escapes every text and attribute. */
#ifndef IBTRIAGE_REPORT_HTML_MARKUP_H
#define IBTRIAGE_REPORT_HTML_MARKUP_H

#include <libxml/tree.h>

#include "src/report/view.h"
#include "src/report/writers/table.h"

/* `class` and `text` may be NULL. */
xmlNode *element(xmlNode *parent, const char *name, const char *class, const char *text);
void add_words(xmlNode *parent, const char *text);
/* Turns a finished element into its markup, which takes a tenth of the memory. */
void seal(xmlNode *node);
void set(xmlNode *node, const char *name, const char *format, ...) PRINTF_LIKE(3, 4);

/* A table with these headings, which end in NULL; returns its body. */
xmlNode *add_table(xmlNode *parent, const char *const *headings);
/* The whole of a table of texts, which it releases. */
void add_text_table(xmlNode *parent, const char *class, struct table table);

/* A term and its text, in a `dl`. */
void add_term(xmlNode *list, const char *label, const char *class, const char *text);
/* A link to "#section-N" that chooses incident N, or with 0 all. It shows only where the script
 * runs. */
void add_choice(xmlNode *parent, const char *text, const char *section, uint32_t incident);

xmlNode *add_picture(xmlNode *parent, int width, int height, const char *description);
xmlNode *add_box(xmlNode *parent, const char *class, int x, int y, int width, int height);
void add_label(xmlNode *parent, const char *class, int x, int y, const char *text);

/* How a finding is drawn. Each has a shape of its own, as well as a colour. */
enum look { LOOK_HEALTHY, LOOK_UNOBSERVED, LOOK_MOVED, LOOK_DEGRADED, LOOK_LOST, LOOK_COUNT };

const char *look_class(enum look look);
void add_symbol(xmlNode *parent, enum look look, int x, int y);
/* A group of shapes with one look. `is_chosen` if it is of the incident that the picture shows. */
xmlNode *add_part(xmlNode *picture, enum look look, bool is_chosen);
/* `unmarked` says what a plain line stands for. */
void add_legend(xmlNode *parent, const char *unmarked);

#endif
