/* Text for a terminal or a ticket: labelled paragraphs, wrapped to 100 columns. */
#ifndef IBTRIAGE_REPORT_WRITERS_PAGE_H
#define IBTRIAGE_REPORT_WRITERS_PAGE_H

#include <stdio.h>

#include "src/analysis/classes.h"

enum { PAGE_WIDTH = 100 };

enum style {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_DIM,
    STYLE_GOOD,
    STYLE_DOUBT,
    STYLE_WARNING,
    STYLE_BAD
};

struct page {
    FILE *out;
    bool color;
};

/* The label starts in column `indent`, and the text in column `hang`. */
struct margin {
    unsigned indent, hang;
};

void page_paragraph(const struct page *page, struct margin margin, enum style label_style,
                    const char *label, enum style style, const char *text);
/* For text that must stay on one line, such as a command to paste. */
void page_line(const struct page *page, struct margin margin, const char *label, const char *text);
void page_styled_line(const struct page *page, struct margin margin, enum style label_style,
                      const char *label, const char *text);
void page_blank(const struct page *page);

enum style style_of_severity(enum severity severity);

#endif
