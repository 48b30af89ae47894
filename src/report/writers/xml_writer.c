#include "src/report/writers/xml_writer.h"

#include "src/base/memory.h"

/* It never fails, as libxml2 would then print a message of its own. */
static int write_bytes(void *out, const char *bytes, int length)
{
    fwrite(bytes, 1, (size_t)length, out);
    return length;
}

xmlOutputBuffer *xml_buffer_for(FILE *out)
{
    return must_have(xmlOutputBufferCreateIO(write_bytes, NULL, out, NULL));
}

xmlTextWriter *xml_begin(FILE *out, bool indents)
{
    xmlTextWriter *writer = must_have(xmlNewTextWriter(xml_buffer_for(out)));
    xmlTextWriterSetIndent(writer, indents);
    xmlTextWriterStartDocument(writer, NULL, "UTF-8", NULL);
    return writer;
}

void xml_end(xmlTextWriter *writer)
{
    xmlTextWriterEndDocument(writer);
    xmlFreeTextWriter(writer);
}

void xml_open(xmlTextWriter *writer, const char *name)
{
    xmlTextWriterStartElement(writer, (const xmlChar *)name);
}

void xml_attribute(xmlTextWriter *writer, const char *name, const char *value)
{
    xmlTextWriterWriteAttribute(writer, (const xmlChar *)name, (const xmlChar *)value);
}

void xml_text(xmlTextWriter *writer, const char *text)
{
    xmlTextWriterWriteString(writer, (const xmlChar *)text);
}

void xml_close(xmlTextWriter *writer)
{
    xmlTextWriterEndElement(writer);
}
