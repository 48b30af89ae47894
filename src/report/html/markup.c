#include "src/report/html/markup.h"

#include <libxml/HTMLtree.h>
#include <libxml/parserInternals.h>

static const xmlChar *xml(const char *text)
{
    return (const xmlChar *)text;
}

void add_words(xmlNode *parent, const char *text)
{
    xmlAddChild(parent, must_have(xmlNewText(xml(text))));
}

xmlNode *element(xmlNode *parent, const char *name, const char *class, const char *text)
{
    xmlNode *node = must_have(xmlNewChild(parent, NULL, xml(name), NULL));
    if (class)
        xmlNewProp(node, xml("class"), xml(class));
    if (text)
        add_words(node, text);
    return node;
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

void set(xmlNode *node, const char *name, const char *format, ...)
{
    struct arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    xmlNewProp(node, xml(name), xml(arena_vformat(&arena, format, arguments)));
    va_end(arguments);
    arena_release(&arena);
}

xmlNode *add_table(xmlNode *parent, const char *const *headings)
{
    xmlNode *table = element(element(parent, "div", "wide", NULL), "table", NULL, NULL);
    xmlNode *row = element(element(table, "thead", NULL, NULL), "tr", NULL, NULL);
    for (; *headings; headings++)
        element(row, "th", NULL, *headings);
    return element(table, "tbody", NULL, NULL);
}

void add_text_table(xmlNode *parent, const char *class, struct table table)
{
    xmlNode *body = add_table(parent, table.columns);
    xmlNode *row = NULL;
    set(body, "class", "%s", class);
    for (size_t i = 0, width = table_width(&table); i < table.cells.count; i++) {
        row = i % width ? row : element(body, "tr", NULL, NULL);
        element(row, "td", NULL, *table.cells.items[i] ? table.cells.items[i] : NULL);
    }
    table_release(&table);
}

xmlNode *add_picture(xmlNode *parent, int width, int height, const char *description)
{
    xmlNode *picture = element(element(parent, "span", "picture", NULL), "svg", NULL, NULL);
    /* On a narrow screen it scrolls, since its words would get too small. */
    set(picture, "style", "--legible:%dpx", width * 9 / 10);
    set(picture, "viewBox", "0 0 %d %d", width, height);
    set(picture, "width", "%d", width);
    set(picture, "role", "img");
    set(picture, "aria-label", "%s", description);
    return picture;
}

xmlNode *add_box(xmlNode *parent, const char *class, int x, int y, int width, int height)
{
    xmlNode *box = element(parent, "path", class, NULL);
    set(box, "d", "M%d %dh%dv%dh%dz", x, y, width, height, -width);
    return box;
}

void add_label(xmlNode *parent, const char *class, int x, int y, const char *text)
{
    xmlNode *label = element(parent, "text", class, text);
    set(label, "x", "%d", x);
    set(label, "y", "%d", y);
}

const char *look_class(enum look look)
{
    static const char *const classes[LOOK_COUNT] = {"healthy", "unobserved", "moved", "degraded",
                                                    "lost"};
    return classes[look];
}

void add_symbol(xmlNode *parent, enum look look, int x, int y)
{
    static const char *const shapes[LOOK_COUNT] = {NULL, "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
                                                   "m0-6l6 6l-6 6l-6-6z", "m-6-5h12l-6 11z",
                                                   "m-5-5l10 10m0-10l-10 10"};
    if (shapes[look])
        set(element(parent, "path", look == LOOK_LOST ? "symbol cross" : "symbol", NULL), "d",
            "M%d %d%s", x, y, shapes[look]);
}

xmlNode *add_part(xmlNode *picture, enum look look, bool is_chosen)
{
    xmlNode *part = element(picture, "g", NULL, NULL);
    set(part, "class", "part %s%s", look_class(look), is_chosen ? " chosen" : "");
    return part;
}

void add_legend(xmlNode *parent, const char *unmarked)
{
    static const char *const words[LOOK_COUNT] = {NULL, "not seen",
                                                  "misplaced, exchanged or misrouted",
                                                  "degraded, suspect or short of a plane", "lost"};
    xmlNode *legend = element(parent, "p", "legend", NULL);
    for (enum look look = 0; look < LOOK_COUNT; look++) {
        xmlNode *key = element(legend, "span", NULL, NULL);
        xmlNode *sample = element(key, "svg", look_class(look), NULL);
        set(element(sample, "path", "cable many", NULL), "d", "M0 8h44");
        add_symbol(sample, look, 22, 8);
        add_words(key, look ? words[look] : unmarked);
    }
}

void add_choice(xmlNode *parent, const char *text, const char *section, uint32_t incident)
{
    set(element(parent, "a", incident ? "choose scripted" : "unchoose scripted", text), "href",
        "#%s%s%.0u", section, incident ? "-" : "", incident);
}

void add_term(xmlNode *list, const char *label, const char *class, const char *text)
{
    element(list, "dt", NULL, label);
    element(list, "dd", class, text);
}
