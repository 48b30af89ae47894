/* The frame of a self-contained page, which loads nothing from outside. */
#ifndef IBTRIAGE_REPORT_HTML_DOCUMENT_H
#define IBTRIAGE_REPORT_HTML_DOCUMENT_H

#include <stdio.h>

#include "src/report/html/markup.h"

/* Returns the page's content, with the title as its heading. */
xmlNode *document_begin(const char *title);
/* Adds who made the page, writes it, and frees it. `command_line` and `script` may be NULL. */
void document_write(FILE *out, xmlNode *content, const char *command_line, const char *script);

const char *document_report_script(void);

/* A heading, and a link to it at the top of the page. */
void add_section(xmlNode *content, const char *id, const char *heading);
void add_badge(xmlNode *parent, const char *word);
void add_verdict(xmlNode *content, enum verdict verdict, const char *summary);

#endif
