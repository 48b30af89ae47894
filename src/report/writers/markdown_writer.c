#include "src/report/writers/writers.h"

/* The mark in the text that would start a list, a quote or a heading; or NULL. */
static const char *find_block_mark(const char *text)
{
    const char *at = text + strspn(text, "0123456789");
    if (at == text)
        return *at && strchr("-+>=", *at) ? at : NULL;
    return (*at == '.' || *at == ')') && (at[1] == ' ' || !at[1]) ? at : NULL;
}

/* No markup, no table cell, no link and no mention. */
void markdown_write(FILE *out, const char *before, const char *text, const char *after)
{
    fputs(before, out);
    text += strspn(text, " "); /* an indent would start a block of code */
    const char *block_mark = find_block_mark(text);
    for (const char *at = text; *at; at++) {
        bool is_inner_underscore = *at == '_' && at > text &&
                                   (is_letter(at[-1]) || is_digit(at[-1])) &&
                                   (is_letter(at[1]) || is_digit(at[1]));
        bool starts_link = (*at == ':' && at[1] == '/') ||
                           (*at == '.' && at - text >= 3 && strncmp(at - 3, "www", 3) == 0);
        if (*at == '<' || *at == '&')
            fputs(*at == '<' ? "&lt;" : "&amp;", out);
        else if ((strchr("\\`*_[]|#~@$!", *at) && !is_inner_underscore) || starts_link ||
                 at == block_mark)
            fprintf(out, "\\%c", *at);
        else
            fputc(*at, out);
    }
    fputs(after, out);
}

void markdown_write_item(FILE *out, const char *label, const char *text)
{
    fprintf(out, *label ? "- **%s:** " : "- ", label);
    markdown_write(out, "", text, "\n");
}

void markdown_write_row(FILE *out, const char *const *cells, size_t count)
{
    for (size_t i = 0; i < count; i++)
        markdown_write(out, "| ", cells[i] ? cells[i] : "", " ");
    fputs("|\n", out);
}

void markdown_begin_table(FILE *out, const char *const *headings, size_t count)
{
    markdown_write_row(out, headings, count);
    for (size_t i = 0; i < count; i++)
        fputs("|---", out);
    fputs("|\n", out);
}
