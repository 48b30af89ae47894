/* Streams a document through libxml2, which escapes every text and attribute. */
#include "src/report/writers/writers.h"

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
    xmlTextWriter *xml = must_have(xmlNewTextWriter(xml_buffer_for(out)));
    xmlTextWriterSetIndent(xml, indents);
    xmlTextWriterStartDocument(xml, NULL, "UTF-8", NULL);
    return xml;
}

void xml_end(xmlTextWriter *xml)
{
    xmlTextWriterEndDocument(xml);
    xmlFreeTextWriter(xml);
}

void xml_open(xmlTextWriter *xml, const char *const *tag, size_t count)
{
    xmlTextWriterStartElement(xml, (const xmlChar *)tag[0]);
    for (size_t i = 1; i + 1 < count; i += 2) {
        if (tag[i + 1])
            xmlTextWriterWriteAttribute(xml, (const xmlChar *)tag[i], (const xmlChar *)tag[i + 1]);
    }
}

void xml_close(xmlTextWriter *xml, const char *text)
{
    if (text)
        xmlTextWriterWriteString(xml, (const xmlChar *)text);
    xmlTextWriterEndElement(xml);
}
