#include "src/report/writers/table.h"

#include "src/base/printable.h"

size_t table_width(const struct table *table)
{
    size_t count = 1;
    while (table->columns[count])
        count++;
    return count;
}

void table_add(struct table *table, const char *const *cells, size_t count)
{
    for (size_t i = 0; i < count; i++)
        *ARRAY_PUSH(table->cells) = cells[i];
}

static void write_aligned(FILE *out, const char *const *cells, const size_t *widths, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *cell = cells[i] && *cells[i] ? cells[i] : "-";
        fputs(cell, out);
        for (size_t width = printable_width(span_of(cell)); i + 1 < count && width < widths[i] + 2;
             width++)
            putc_unlocked(' ', out);
    }
    fputc('\n', out);
}

static void write_text(FILE *out, const struct table *table, size_t count)
{
    AUTO_FREE size_t *widths = allocate(count, sizeof *widths);
    for (size_t i = 0; count && i < count + table->cells.count; i++) {
        const char *cell = i < count ? table->columns[i] : table->cells.items[i - count];
        widths[i % count] = MAX(widths[i % count], cell ? printable_width(span_of(cell)) : 0);
    }
    write_aligned(out, table->columns, widths, count);
    for (size_t i = 0; i < table->cells.count; i += count)
        write_aligned(out, table->cells.items + i, widths, count);
}

static void write_json(FILE *out, const struct table *table, size_t count)
{
    struct json_writer json = json_begin(out, "list");
    json_begin_array(&json, table->name);
    for (size_t first = 0; first < table->cells.count; first += count) {
        json_t *row = json_object();
        for (size_t i = first; i < first + count; i++) {
            const char *cell = table->cells.items[i];
            json_t *number = i < table->is_number.count && table->is_number.items[i]
                                 ? json_loads(cell, JSON_DECODE_ANY, NULL)
                                 : NULL;
            json_object_set_new(row, table->columns[i - first],
                                number ? number : json_pack("s?", cell));
        }
        json_element(&json, row);
    }
    json_end(&json);
}

void table_write(FILE *out, const struct table *table, enum table_format format)
{
    size_t count = table_width(table);
    if (format == TABLE_TEXT || format == TABLE_JSON) {
        (format == TABLE_TEXT ? write_text : write_json)(out, table, count);
        return;
    }
    bool is_csv = format == TABLE_CSV;
    (is_csv ? csv_write_row : markdown_begin_table)(out, table->columns, count);
    for (size_t i = 0; i < table->cells.count; i += count)
        (is_csv ? csv_write_row : markdown_write_row)(out, table->cells.items + i, count);
}

void table_release(struct table *table)
{
    free(table->cells.items);
    free(table->is_number.items);
    arena_release(&table->arena);
}
