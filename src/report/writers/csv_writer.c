#include <csv.h>

#include "src/report/writers/writers.h"

const char *number_cell(struct arena *arena, uint64_t number)
{
    return arena_format(arena, "%" PRIu64, number);
}

const char *nonzero_cell(struct arena *arena, uint64_t number)
{
    return number ? number_cell(arena, number) : NULL;
}

const char *guid_cell(struct arena *arena, uint64_t guid)
{
    return guid ? guid_digits(arena, guid) : NULL;
}

const char *csv_label(struct arena *arena, const char *label)
{
    return label ? arena_format(arena, "(%s)", label) : NULL;
}

void csv_write_row(FILE *out, const char *const *cells, size_t count)
{
    SCOPED(arena) arena = {0};
    struct strbuf row = {0}; /* csv_fwrite would make a stdio call for every byte */
    SCOPED(strbuf) text = {0};
    for (size_t i = 0; i < count; i++) {
        struct span cell = span_trim(span_of(cells[i] ? cells[i] : ""));
        strbuf_truncate(&text, 0);
        /* Quotes alone do not stop a spreadsheet from running a formula. */
        bool is_number = span_length(cell) > 1 && span_peek(cell) == '-' &&
                         strspn(cell.start + 1, "0123456789.") == span_length(cell) - 1;
        if (span_peek(cell) && strchr("=+-@", span_peek(cell)) && !is_number)
            strbuf_add_char(&text, '\'');
        strbuf_add_span(&text, cell);
        size_t size = 2 * text.length + sizeof "\"\"";
        char *quoted = arena_allocate(&arena, size);
        strbuf_add(&row, i ? "," : "");
        csv_write(quoted, size, strbuf_text(&text), text.length);
        strbuf_add(&row, quoted);
    }
    fprintf(out, "%s\r\n", strbuf_finish(&row, &arena));
}
