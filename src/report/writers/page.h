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

/* That of the verdict, and of all that is not part of something else. */
extern const struct margin main_margin;

void page_paragraph(const struct page *page, struct margin margin, enum style label_style,
                    const char *label, enum style style, const char *text);
/* A paragraph without any style. */
void page_write(const struct page *page, struct margin margin, const char *label,
                const char *format, ...) PRINTF_LIKE(4, 5);
/* A dim one without a label, such as evidence. */
void page_aside(const struct page *page, struct margin margin, const char *text);
/* What the reader should bear in mind. Does nothing if `text` is NULL. */
void page_note(const struct page *page, const char *label, const char *text);
/* For text that must stay on one line, such as a command to paste. */
void page_line(const struct page *page, struct margin margin, enum style label_style,
               const char *label, const char *text);
void page_blank(const struct page *page);

enum style style_of_severity(enum severity severity);

#endif
