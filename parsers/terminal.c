/* What stands around a command's output in a terminal log: prompts, banners and messages. */
#include "parsers/tokens.h"

enum { ATTRIBUTE_NODE_INFO = 0x11, ATTRIBUTE_PORT_INFO = 0x15, PROMPT_LENGTH_MAX = 160 };

/* "DR path slid 0; dlid 0; 0,1,1,31". The leading 0 is no hop. */
static bool take_route(struct span *text, struct timeout *timeout)
{
    struct span source_lid;
    if (!span_take_until(text, ';', &source_lid) || !take_through(text, ";") ||
        !span_take(text, "0"))
        return false;
    while (span_take(text, ",")) {
        if (timeout->hop_count == ROUTE_HOPS_MAX ||
            !take_port_number(text, &timeout->hops[timeout->hop_count++]))
            return false;
    }
    return true;
}

static enum terminal_line classify_failure(struct span line, struct timeout *timeout)
{
    *timeout = (struct timeout){0};
    struct span route = line;
    if (!take_through(&route, "DR path")) /* a query by LID is another command's, not the scan's */
        return span_find(line, "(Lid ") ? TERMINAL_NOISE : TERMINAL_TIMEOUT;
    timeout->has_route = take_route(&route, timeout);
    uint64_t attribute = ATTRIBUTE_NODE_INFO;
    if (span_take(&route, "Attr") && span_take_hex(&route, &attribute) &&
        attribute == ATTRIBUTE_PORT_INFO)
        timeout->asked_for_port =
            span_take(&route, ":") && take_port_number(&route, &timeout->port);
    /* Older devices refuse vendor attributes, which costs the scan nothing. */
    return attribute <= ATTRIBUTE_PORT_INFO ? TERMINAL_TIMEOUT : TERMINAL_NOISE;
}

static bool names_scanner(struct span line)
{
    return span_find(line, "ibnetdiscover") || span_find(line, "iblinkinfo");
}

/* "[root@host dir]# ", "user@host:~$ ", "sw [standalone: master] > ", "PS C:\> " */
bool terminal_is_prompt(struct span line)
{
    line.end = line.start + MIN(span_length(line), (size_t)PROMPT_LENGTH_MAX);
    bool has_place = false;
    for (const char *at = line.start; at < line.end && *at != '"'; at++) {
        has_place |= *at == '@' || *at == ':' || *at == ']' || *at == '~';
        bool is_sign = *at == '#' || *at == '$' || *at == '%' ||
                       (*at == '>' && at > line.start && at[-1] != '=' && at[-1] != '-');
        if (is_sign && (at + 1 == line.end || at[1] == ' '))
            return has_place || (at > line.start && !span_find((struct span){line.start, at}, " "));
    }
    return false;
}

struct span terminal_prompt_host(struct span prompt)
{
    struct span remote = prompt;
    if (take_through(&remote, " ssh ") && !span_take(&remote, "-"))
        prompt = remote;
    struct span word = span_take_word(&prompt);
    if (span_peek(word) == '(') /* a Python environment */
        word = span_take_word(&prompt);
    if (span_starts_with(word, "bash-") || span_starts_with(word, "-bash-") ||
        span_starts_with(word, "sh-"))
        return span_of("");
    take_through(&word, "@");
    struct span host = {word.start, word.start};
    while (host.end < word.end && !strchr(":]#$>", *host.end))
        host.end++;
    return host;
}

enum terminal_line terminal_classify(struct span line, struct timeout *timeout)
{
    if (span_find(line, "bad status") ? span_find(line, "DR path")
                                      : span_find(line, "_do_madrpc failed"))
        return classify_failure(line, timeout);
    if (span_starts_with(line, "DR path") || span_starts_with(line, "ibwarn:") ||
        span_starts_with(line, "=~=~") || span_starts_with(line, "Script started") ||
        span_starts_with(line, "Script done") || span_starts_with(line, "Last login:") ||
        span_starts_with(line, "```") || span_equals(line, "{") ||
        (span_starts_with(line, "-----") && span_ends_with(line, "-----") && !names_scanner(line)))
        return TERMINAL_NOISE;
    /* Collection scripts echo the command, or a heading that names it. */
    if (terminal_is_prompt(line) || (strchr("#$+=-*", span_peek(line)) && names_scanner(line)))
        return TERMINAL_PROMPT;
    return span_peek(line) == '#' || span_starts_with(line, "$ ") || span_starts_with(line, "+ ib")
               ? TERMINAL_NOISE
               : TERMINAL_OTHER;
}

const struct format format_messages = {.traits.name = "scan-messages"};
