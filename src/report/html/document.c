#include "config.h"

#include <libxml/HTMLtree.h>
#include <libxml/parserInternals.h>

#include "report-assets.h"
#include "src/report/html/html.h"

#define POLICY                                                                                     \
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"

void add_words(xmlNode *parent, const char *text)
{
    if (text && *text)
        xmlAddChild(parent, must_have(xmlNewText((const xmlChar *)text)));
}

void set_attributes(xmlNode *node, const char *const *pairs, size_t count)
{
    for (size_t i = 0; i + 1 < count; i += 2) {
        if (pairs[i + 1])
            xmlNewProp(node, (const xmlChar *)pairs[i], (const xmlChar *)pairs[i + 1]);
    }
}

xmlNode *add_element(xmlNode *parent, const char *name, const char *class, const char *const *cells,
                     size_t count)
{
    xmlNode *node = must_have(xmlNewChild(parent, NULL, (const xmlChar *)name, NULL));
    SET(node, "class", class);
    set_attributes(node, cells + 1, count - 1);
    add_words(node, cells[0]);
    return node;
}

const char *format_value(char value[VALUE_MAX], const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, VALUE_MAX, format, arguments);
    va_end(arguments);
    return value;
}

void add_aside(xmlNode *parent, const char *format, ...)
{
    SCOPED(arena) arena = {0};
    va_list arguments;
    va_start(arguments, format);
    ADD(parent, "p", "quiet", arena_vformat(&arena, format, arguments));
    va_end(arguments);
}

void seal(xmlNode *node)
{
    xmlOutputBuffer *buffer = must_have(xmlAllocOutputBuffer(NULL));
    htmlNodeDumpFormatOutput(buffer, node->doc, node, "UTF-8", 0);
    xmlNode *markup = must_have(xmlNewDocText(node->doc, xmlOutputBufferGetContent(buffer)));
    markup->name = xmlStringTextNoenc;
    xmlFreeNode(xmlReplaceNode(node, markup));
    xmlOutputBufferClose(buffer);
}

xmlNode *document_begin(const char *title)
{
    xmlDoc *document = must_have(htmlNewDocNoDtD(NULL, NULL));
    document->dict = xmlDictCreate(); /* so that the names of elements are stored once */
    xmlNode *html = ADD((xmlNode *)document, "html", NULL, NULL, "lang", "en");
    xmlNode *head = ADD(html, "head", NULL, NULL);
    ADD(head, "meta", NULL, NULL, "charset", "utf-8");
    ADD(head, "meta", NULL, NULL, "http-equiv", "Content-Security-Policy", "content", POLICY);
    ADD(head, "meta", NULL, NULL, "name", "viewport", "content",
        "width=device-width, initial-scale=1");
    /* Without an icon, the browser would ask for one. */
    ADD(head, "link", NULL, NULL, "rel", "icon", "href", "data:,");
    ADD(head, "title", NULL, title);
    ADD(head, "style", NULL, (const char *)report_css);
    xmlNode *page = ADD(ADD(html, "body", NULL, NULL), "main", NULL, NULL);
    ADD(page, "h1", NULL, title);
    page->_private = ADD(page, "nav", NULL, NULL); /* for add_section */
    return page;
}

void document_write(FILE *out, xmlNode *page, const char *command_line, bool has_script)
{
    add_aside(page, command_line ? "Made by " PACKAGE_STRING ": %s" : "Made by " PACKAGE_STRING,
              command_line);
    if (has_script)
        ADD(page->parent, "script", NULL, (const char *)report_js);
    xmlOutputBuffer *buffer = xml_buffer_for(out);
    fputs("<!DOCTYPE html>\n", out);
    htmlNodeDumpFormatOutput(buffer, page->doc, xmlDocGetRootElement(page->doc), "UTF-8", 0);
    xmlOutputBufferClose(buffer);
    fputc('\n', out);
    xmlFreeDoc(page->doc);
}

void add_section(xmlNode *page, const char *id, const char *heading)
{
    ADD(page, "h2", NULL, heading, "id", id);
    ADD(page->_private, "a", NULL, heading, "href", VALUE("#%s", id));
}

void add_badge(xmlNode *parent, const char *word, const char *text)
{
    ADD(parent, "span", "badge", word, "data-level", word);
    add_words(parent, " ");
    add_words(parent, text);
}

xmlNode *add_term(xmlNode *list, const char *label, const char *class, const char *text)
{
    ADD(list, "dt", NULL, label);
    return ADD(list, "dd", class, text);
}

void add_choice(xmlNode *parent, const char *text, const char *section, uint32_t incident)
{
    ADD(parent, "a", incident ? "choose scripted" : "unchoose scripted", text, "href",
        VALUE(incident ? "#%s-%u" : "#%s", section, incident));
}

xmlNode *add_table(xmlNode *parent, const char *class, const char *const *headings)
{
    xmlNode *table = ADD(ADD(parent, "div", "wide", NULL), "table", NULL, NULL);
    xmlNode *row = ADD(ADD(table, "thead", NULL, NULL), "tr", NULL, NULL);
    for (; *headings; headings++)
        ADD(row, "th", NULL, *headings);
    return ADD(table, "tbody", class, NULL);
}

xmlNode *add_row(xmlNode *table, const char *const *cells, size_t count)
{
    xmlNode *row = ADD(table, "tr", NULL, NULL);
    for (size_t i = 0; i < count; i++)
        ADD(row, "td", NULL, cells[i]);
    return row;
}
