#include "src/store/graphml_reader.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <pthread.h>

#include "src/base/index_map.h"
#include "src/base/strbuf.h"

enum { VALUE_LENGTH_MAX = 1 << 20, KEYS_MAX = 1000, FIELDS_OF_ATTRIBUTE = 5 };

struct reader {
    xmlParserCtxt *parser;
    struct arena *arena;
    bool (*visit)(void *context, const struct graphml_element *element);
    void *context;

    struct index_map key_by_id; /* other programs rename the ids, and keep the names */
    enum graphml_scope scope;
    enum baseline_key open_key; /* KEY_COUNT outside the data that is wanted */
    uint32_t line;
    struct strbuf ids[2], values[KEY_COUNT];

    bool is_stopped;
    const char *error;
    uint32_t error_line;
};

struct attributes {
    const xmlChar **fields;
    int count;
};

static uint32_t current_line(const struct reader *reader)
{
    return (uint32_t)xmlSAX2GetLineNumber(reader->parser);
}

static void stop(struct reader *reader, const char *error)
{
    if (reader->is_stopped)
        return;
    reader->is_stopped = true;
    reader->error = error;
    reader->error_line = current_line(reader);
}

static struct span attribute(struct attributes attributes, const char *name)
{
    for (int i = 0; i < attributes.count; i++) {
        const xmlChar **fields = attributes.fields + i * FIELDS_OF_ATTRIBUTE;
        if (strcmp((const char *)fields[0], name) == 0)
            return (struct span){(const char *)fields[3], (const char *)fields[4]};
    }
    return span_of("");
}

static void begin_record(struct reader *reader, enum graphml_scope scope, struct span first_id,
                         struct span second_id)
{
    if (reader->scope != GRAPHML_GRAPH)
        stop(reader, "a node or an edge stands inside another");
    reader->scope = scope;
    reader->line = current_line(reader);
    strbuf_add_span(&reader->ids[0], first_id);
    strbuf_add_span(&reader->ids[1], second_id);
}

static void end_record(struct reader *reader)
{
    struct graphml_element element = {.scope = reader->scope, .line = reader->line};
    for (size_t i = 0; i < COUNT_OF(element.ids); i++)
        element.ids[i] = strbuf_span(&reader->ids[i]);
    for (size_t key = 0; key < KEY_COUNT; key++)
        element.values[key] = span_trim(strbuf_span(&reader->values[key]));
    if (!reader->is_stopped && !reader->visit(reader->context, &element))
        stop(reader, NULL);

    reader->scope = GRAPHML_GRAPH;
    for (size_t i = 0; i < COUNT_OF(element.ids); i++)
        strbuf_truncate(&reader->ids[i], 0);
    for (size_t key = 0; key < KEY_COUNT; key++)
        strbuf_truncate(&reader->values[key], 0);
}

static void start_element(void *context, const xmlChar *local_name, const xmlChar *prefix,
                          const xmlChar *uri, int namespace_count, const xmlChar **namespaces,
                          int attribute_count, int defaulted_count, const xmlChar **fields)
{
    (void)prefix, (void)uri, (void)namespace_count, (void)namespaces, (void)defaulted_count;
    struct reader *reader = context;
    struct attributes attributes = {fields, attribute_count};
    const char *name = (const char *)local_name;
    if (strcmp(name, "data") == 0) {
        uint32_t key = index_map_get(&reader->key_by_id, hash_span(attribute(attributes, "key")));
        reader->open_key = MIN(key, (uint32_t)KEY_COUNT);
        reader->line = reader->scope == GRAPHML_GRAPH ? current_line(reader) : reader->line;
        if (key == NONE)
            stop(reader, "data under a key that is not declared");
    } else if (strcmp(name, "edge") == 0) {
        begin_record(reader, GRAPHML_EDGE, attribute(attributes, "source"),
                     attribute(attributes, "target"));
    } else if (strcmp(name, "node") == 0) {
        begin_record(reader, GRAPHML_NODE, attribute(attributes, "id"), span_of(""));
    } else if (strcmp(name, "key") == 0 && reader->key_by_id.count < KEYS_MAX) {
        index_map_set(&reader->key_by_id, hash_span(attribute(attributes, "id")),
                      baseline_key_from_name(attribute(attributes, "attr.name")));
    }
}

static void end_element(void *context, const xmlChar *local_name, const xmlChar *prefix,
                        const xmlChar *uri)
{
    (void)prefix, (void)uri;
    struct reader *reader = context;
    const char *name = (const char *)local_name;
    bool is_data = strcmp(name, "data") == 0;
    if (is_data)
        reader->open_key = KEY_COUNT;
    if (is_data ? reader->scope == GRAPHML_GRAPH
                : strcmp(name, "node") == 0 || strcmp(name, "edge") == 0)
        end_record(reader);
}

static void add_characters(void *context, const xmlChar *bytes, int length)
{
    struct reader *reader = context;
    if (reader->open_key == KEY_COUNT)
        return;
    struct strbuf *value = &reader->values[reader->open_key];
    if (value->length > VALUE_LENGTH_MAX)
        stop(reader, "a value is far too long");
    else
        strbuf_add_span(value, (struct span){(const char *)bytes, (const char *)bytes + length});
}

/* Entities can name files, and can expand without bound. */
static void refuse_doctype(void *context, const xmlChar *name, const xmlChar *external_id,
                           const xmlChar *system_id)
{
    (void)name, (void)external_id, (void)system_id;
    struct reader *reader = context;
    stop(reader, "a baseline has no DOCTYPE");
    xmlStopParser(reader->parser);
}

static void ignore_message(void *context, const char *format, ...)
{
    (void)context, (void)format;
}

static void feed(struct reader *reader, struct stream *stream)
{
    char bytes[16 * 1024];
    for (size_t count = 1; count && !reader->is_stopped;) {
        count = stream_read(stream, bytes, sizeof bytes);
        xmlParseChunk(reader->parser, bytes, (int)count, count == 0);
        const xmlError *error = xmlCtxtGetLastError(reader->parser);
        if (reader->is_stopped || !error || error->level < XML_ERR_FATAL)
            continue;
        struct span message = span_of(error->message ? error->message : "not XML");
        message = span_take_field(&message, '\n');
        stop(reader, count ? arena_text(reader->arena, message.start, span_length(message))
                           : "the file ends early");
        reader->error_line = (uint32_t)error->line;
    }
}

const char *graphml_read(struct stream *stream, struct arena *arena, uint32_t *line,
                         bool (*visit)(void *context, const struct graphml_element *element),
                         void *context)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, xmlInitParser);
    xmlSetGenericErrorFunc(NULL, ignore_message); /* for this thread; they would go to stderr */

    xmlSAXHandler handlers = {.initialized = XML_SAX2_MAGIC,
                              .startElementNs = start_element,
                              .endElementNs = end_element,
                              .characters = add_characters,
                              .cdataBlock = add_characters,
                              .internalSubset = refuse_doctype};
    struct reader reader = {
        .arena = arena, .visit = visit, .context = context, .open_key = KEY_COUNT};
    reader.parser = must_have(xmlCreatePushParserCtxt(&handlers, &reader, NULL, 0, NULL));
    /* UTF-16 has been decoded already, whatever the declaration says. */
    xmlCtxtUseOptions(reader.parser, XML_PARSE_NONET | XML_PARSE_IGNORE_ENC);
    feed(&reader, stream);

    xmlFreeDoc(reader.parser->myDoc);
    xmlFreeParserCtxt(reader.parser);
    index_map_release(&reader.key_by_id);
    for (size_t i = 0; i < COUNT_OF(reader.ids); i++)
        strbuf_release(&reader.ids[i]);
    for (size_t key = 0; key < KEY_COUNT; key++)
        strbuf_release(&reader.values[key]);
    *line = reader.error_line;
    return reader.error;
}
