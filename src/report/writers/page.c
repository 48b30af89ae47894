#include "src/report/writers/page.h"

#include "src/base/printable.h"

const struct margin main_margin = {0, 10};

static void write_styled(const struct page *page, enum style style, struct span text)
{
    static const char *const codes[] = {NULL, "1", "2", "1;32", "1;35", "1;33", "1;31"};
    if (page->color && codes[style] && !span_is_empty(text))
        fprintf(page->out, "\033[%sm%.*s\033[0m", codes[style], SPAN_ARGUMENTS(text));
    else
        fwrite(text.start, 1, span_length(text), page->out);
}

/* Returns the column at which the text starts. */
static size_t write_label(const struct page *page, struct margin margin, enum style style,
                          const char *label)
{
    size_t column = margin.indent + printable_width(span_of(label));
    size_t start = MAX(margin.hang, column + (*label ? 1 : 0));
    fprintf(page->out, "%*s", (int)margin.indent, "");
    write_styled(page, style, span_of(label));
    fprintf(page->out, "%*s", (int)(start - column), "");
    return start;
}

/* Takes what fits into `room` columns. A double blank parts two fields, and is the better place to
 * break; a word that is too long overflows, so that it can still be copied whole. */
static struct span take_fitting(struct span *text, size_t room)
{
    const char *blank = NULL;
    const char *gap = NULL;
    const char *at = text->start;
    for (size_t width = 0; at < text->end && (width <= room || !blank); at++) {
        if (*at == ' ') {
            blank = at;
            gap = at > text->start && at[-1] == ' ' ? at : gap;
        }
        width += ((uint8_t)*at & 0xc0) != 0x80;
    }
    struct span line = *text;
    if (blank && printable_width((struct span){text->start, at}) > room)
        line.end = gap ? gap : blank;
    text->start = line.end;
    span_skip_blanks(text);
    while (line.end > line.start && line.end[-1] == ' ')
        line.end--;
    return line;
}

void page_paragraph(const struct page *page, struct margin margin, enum style label_style,
                    const char *label, enum style style, const char *text)
{
    struct span rest = span_of(text);
    size_t column = write_label(page, margin, label_style, label);
    for (;;) {
        write_styled(page, style,
                     take_fitting(&rest, column < PAGE_WIDTH ? PAGE_WIDTH - column : 0));
        fputc('\n', page->out);
        if (span_is_empty(rest))
            return;
        column = write_label(page, (struct margin){0, margin.hang}, STYLE_PLAIN, "");
    }
}

void page_write(const struct page *page, struct margin margin, const char *label,
                const char *format, ...)
{
    SCOPED(arena) arena = {0};
    va_list arguments;
    va_start(arguments, format);
    page_paragraph(page, margin, STYLE_PLAIN, label, STYLE_PLAIN,
                   arena_vformat(&arena, format, arguments));
    va_end(arguments);
}

void page_aside(const struct page *page, struct margin margin, const char *text)
{
    page_paragraph(page, margin, STYLE_PLAIN, "", STYLE_DIM, text);
}

void page_note(const struct page *page, const char *label, const char *text)
{
    if (text)
        page_paragraph(page, main_margin, STYLE_DOUBT, label, STYLE_PLAIN, text);
}

void page_line(const struct page *page, struct margin margin, enum style label_style,
               const char *label, const char *text)
{
    write_label(page, margin, label_style, label);
    fprintf(page->out, "%s\n", text);
}

void page_blank(const struct page *page)
{
    fputc('\n', page->out);
}

enum style style_of_severity(enum severity severity)
{
    static const enum style styles[] = {STYLE_PLAIN, STYLE_DOUBT, STYLE_WARNING, STYLE_BAD};
    return styles[severity];
}
