/* Streams an XML document through libxml2, which escapes every text and attribute. */
#ifndef IBTRIAGE_REPORT_WRITERS_XML_WRITER_H
#define IBTRIAGE_REPORT_WRITERS_XML_WRITER_H

#include <libxml/xmlwriter.h>
#include <stdbool.h>
#include <stdio.h>

/* Write errors are left on `out`. */
xmlOutputBuffer *xml_buffer_for(FILE *out);
/* With `indents`, each element gets its own line. */
xmlTextWriter *xml_begin(FILE *out, bool indents);
/* Closes the elements that are still open, and frees the writer. */
void xml_end(xmlTextWriter *writer);

void xml_open(xmlTextWriter *writer, const char *name);
void xml_attribute(xmlTextWriter *writer, const char *name, const char *value);
void xml_text(xmlTextWriter *writer, const char *text);
void xml_close(xmlTextWriter *writer);

#endif
