#include "src/store/graphml_reader.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <pthread.h>

enum { VALUE_LENGTH_MAX = 1 << 20, KEYS_MAX = 1000, FIELDS_OF_ATTRIBUTE = 5 };

/* The section's line is that of the element that is being read. */
struct reader {
    xmlParserCtxt *parser;
    struct section *section;
    void (*visit)(struct section *section, const struct graphml_element *element);

    struct index_map key_by_id; /* other programs rename the ids, and keep the names */
    enum baseline_key open_key; /* KEY_COUNT outside the data that is wanted */
    struct graphml_element element;
    struct strbuf values[KEY_COUNT];

    bool is_stopped;
    const char *error;
};

static void note_line(struct reader *reader)
{
    if (!reader->is_stopped)
        reader->section->line.number = (uint32_t)xmlSAX2GetLineNumber(reader->parser);
}

static void stop(struct reader *reader, const char *error)
{
    note_line(reader);
    reader->error = reader->is_stopped ? reader->error : error;
    reader->is_stopped = true;
}

static struct span attribute(const xmlChar **fields, int count, const char *name)
{
    for (; count > 0; count--, fields += FIELDS_OF_ATTRIBUTE) {
        if (strcmp((const char *)fields[0], name) == 0)
            return (struct span){(const char *)fields[3], (const char *)fields[4]};
    }
    return span_of("");
}

static void begin_record(struct reader *reader, enum graphml_scope scope, struct span first_id,
                         struct span second_id)
{
    if (reader->element.scope != GRAPHML_GRAPH)
        stop(reader, "a node or an edge stands inside another");
    note_line(reader);
    reader->element =
        (struct graphml_element){scope, .ids = {hash_span(first_id), hash_span(second_id)}};
}

static void end_record(struct reader *reader)
{
    for (size_t key = 0; key < KEY_COUNT; key++)
        reader->element.values[key] = span_trim(strbuf_span(&reader->values[key]));
    if (!reader->is_stopped)
        reader->visit(reader->section, &reader->element);
    reader->is_stopped |= !section_within_quotas(reader->section);
    reader->element.scope = GRAPHML_GRAPH;
    for (size_t key = 0; key < KEY_COUNT; key++)
        strbuf_truncate(&reader->values[key], 0);
}

static void start_element(void *context, const xmlChar *local_name, const xmlChar *prefix,
                          const xmlChar *uri, int namespace_count, const xmlChar **namespaces,
                          int count, int defaulted_count, const xmlChar **fields)
{
    (void)prefix, (void)uri, (void)namespace_count, (void)namespaces, (void)defaulted_count;
    struct reader *reader = context;
    const char *name = (const char *)local_name;
    if (strcmp(name, "data") == 0) {
        uint32_t key =
            index_map_get(&reader->key_by_id, hash_span(attribute(fields, count, "key")));
        reader->open_key = MIN(key, (uint32_t)KEY_COUNT);
        if (reader->element.scope == GRAPHML_GRAPH)
            note_line(reader);
        if (key == NONE)
            stop(reader, "data under a key that is not declared");
    } else if (strcmp(name, "edge") == 0) {
        begin_record(reader, GRAPHML_EDGE, attribute(fields, count, "source"),
                     attribute(fields, count, "target"));
    } else if (strcmp(name, "node") == 0) {
        begin_record(reader, GRAPHML_NODE, attribute(fields, count, "id"), span_of(""));
    } else if (strcmp(name, "key") == 0 && reader->key_by_id.count < KEYS_MAX) {
        index_map_set(&reader->key_by_id, hash_span(attribute(fields, count, "id")),
                      baseline_key_from_name(attribute(fields, count, "attr.name")));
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
    if (is_data ? reader->element.scope == GRAPHML_GRAPH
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
        stop(reader, count ? arena_text(&reader->section->capture->arena, message.start,
                                        span_length(message))
                           : "the file ends early");
        reader->section->line.number = (uint32_t)error->line;
    }
}

const char *graphml_read(struct section *section, struct stream *stream,
                         void (*visit)(struct section *section,
                                       const struct graphml_element *element))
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
    struct reader reader = {.section = section, .visit = visit, .open_key = KEY_COUNT};
    reader.parser = must_have(xmlCreatePushParserCtxt(&handlers, &reader, NULL, 0, NULL));
    /* UTF-16 has been decoded already, whatever the declaration says. */
    xmlCtxtUseOptions(reader.parser, XML_PARSE_NONET | XML_PARSE_IGNORE_ENC);
    feed(&reader, stream);

    xmlFreeDoc(reader.parser->myDoc);
    xmlFreeParserCtxt(reader.parser);
    index_map_release(&reader.key_by_id);
    for (size_t key = 0; key < KEY_COUNT; key++)
        strbuf_release(&reader.values[key]);
    return reader.error;
}
