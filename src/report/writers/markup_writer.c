#include <libxml/entities.h>
#include <libxml/parser.h>

#include "src/report/writers/writers.h"

/* Without printf, as the JSON of a large log has millions of numbers. */
static void add_digits(struct strbuf *out, uint64_t number, bool shows_zero)
{
    char digits[20];
    char *first = digits + sizeof digits;
    for (; number || shows_zero; number /= 10, shows_zero = false)
        *--first = (char)('0' + number % 10);
    strbuf_add_span(out, (struct span){first, digits + sizeof digits});
}

const char *format_number(struct strbuf *out, const char *conversion, va_list *arguments)
{
    const char *letter = conversion + strspn(conversion, "%.0123456789l");
    int precision = conversion[1] == '.' ? conversion[2] - '0' : 1;
    if (*letter == 'f')
        strbuf_format(out, "%.*f", precision, va_arg(*arguments, double));
    else if (*letter == 'd')
        strbuf_format(out, "%d", va_arg(*arguments, int));
    else if (*letter == 'u' && letter[-1] == 'l')
        add_digits(out, va_arg(*arguments, uint64_t), precision);
    else if (*letter == 'u')
        add_digits(out, va_arg(*arguments, unsigned), precision);
    else
        abort();
    return letter + 1;
}

static void add_escaped(struct strbuf *out, const char *text)
{
    xmlChar *escaped = must_have(xmlEncodeSpecialChars(NULL, (const xmlChar *)(text ? text : "")));
    strbuf_add(out, (const char *)escaped);
    xmlFree(escaped);
}

void markup(struct strbuf *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    for (bool is_in_tag = false; *format;) {
        if (*format != '%' || format[1] == '%') {
            is_in_tag = *format == '<' || (is_in_tag && *format != '>');
            strbuf_add_char(out, (char)(is_in_tag && *format == '\'' ? '"' : *format));
            format += *format == '%' ? 2 : 1;
        } else if (format[1] == 's') {
            add_escaped(out, va_arg(arguments, const char *));
            format += 2;
        } else {
            format = format_number(out, format, &arguments);
        }
    }
    va_end(arguments);
}
