#include "src/report/html/document.h"

#include <libxml/HTMLtree.h>

#include "config.h"
#include "report-assets.h"
#include "src/report/writers/xml_writer.h"

static void add_head(xmlNode *html, const char *title)
{
    xmlNode *head = element(html, "head", NULL, NULL);
    set(element(head, "meta", NULL, NULL), "charset", "utf-8");
    xmlNode *meta = element(head, "meta", NULL, NULL);
    set(meta, "http-equiv", "Content-Security-Policy");
    set(meta, "content",
        "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:");
    meta = element(head, "meta", NULL, NULL);
    set(meta, "name", "viewport");
    set(meta, "content", "width=device-width, initial-scale=1");
    xmlNode *icon = element(head, "link", NULL, NULL); /* or the browser would ask for one */
    set(icon, "rel", "icon");
    set(icon, "href", "data:,");
    element(head, "title", NULL, title);
    element(head, "style", NULL, (const char *)report_css);
}

xmlNode *document_begin(const char *title)
{
    htmlDocPtr document = must_have(htmlNewDocNoDtD(NULL, NULL));
    document->dict = xmlDictCreate(); /* so that the names of elements are stored once */
    xmlNode *html = must_have(xmlNewDocNode(document, NULL, (const xmlChar *)"html", NULL));
    xmlDocSetRootElement(document, html);
    set(html, "lang", "en");
    add_head(html, title);
    xmlNode *content = element(element(html, "body", NULL, NULL), "main", NULL, NULL);
    element(content, "h1", NULL, title);
    content->_private = element(content, "nav", NULL, NULL);
    return content;
}

void document_write(FILE *out, xmlNode *content, const char *command_line, const char *script)
{
    xmlNode *maker = element(content, "p", "quiet", "Made by " PACKAGE_STRING);
    if (command_line) {
        add_words(maker, ": ");
        add_words(maker, command_line);
    }
    if (script)
        element(content->parent, "script", NULL, script);
    xmlDoc *document = content->doc;
    xmlOutputBuffer *buffer = xml_buffer_for(out);
    fputs("<!DOCTYPE html>\n", out);
    htmlNodeDumpFormatOutput(buffer, document, xmlDocGetRootElement(document), "UTF-8", 0);
    xmlOutputBufferClose(buffer);
    fputc('\n', out);
    xmlFreeDoc(document);
}

const char *document_report_script(void)
{
    return (const char *)report_js;
}

void add_section(xmlNode *content, const char *id, const char *heading)
{
    set(element(content, "h2", NULL, heading), "id", "%s", id);
    set(element(content->_private, "a", NULL, heading), "href", "#%s", id);
}

void add_badge(xmlNode *parent, const char *word)
{
    set(element(parent, "span", "badge", word), "data-level", "%s", word);
    add_words(parent, " ");
}

void add_verdict(xmlNode *content, enum verdict verdict, const char *summary)
{
    xmlNode *paragraph = element(content, "p", "verdict", NULL);
    add_badge(paragraph, verdict_name(verdict));
    add_words(paragraph, summary);
}
