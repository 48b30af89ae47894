#include "parsers/mail_damage.h"

#include "parsers/format.h"

enum { NARROWEST_WRAP = 40 };

static const char escape[] = "=3D|=09|=C2=A0|=20$";
static const char escape_in_scan[] = "=3D=3D[(>]|\\] =3D|guid=3D0x";
static const char encoding_header[] = "(?i)^Content-Transfer-Encoding: *(?:base64|quoted)";
static const char end_of_row[] = "(?:[)\"\\d]|DR)$";

static bool is_encoded(const struct section *section, bool is_in_scan)
{
    struct span line = section->line.text;
    bool is_in_output = section->format && !section->format->read_other_line;
    return (is_in_scan && span_ends_with(line, "=") && !span_ends_with(line, "==")) ||
           (span_find(line, "=") && pattern_find(is_in_output ? escape : escape_in_scan, line));
}

/* Whether it ends the row before it, on which its first word had no room. */
static bool is_tail(const struct mail_damage *damage, const struct section *section)
{
    struct span rest = section->line.text;
    return damage->last_width >= NARROWEST_WRAP &&
           damage->last_width + 1 + span_length(span_take_word(&rest)) >= damage->widest &&
           pattern_find(end_of_row, section->line.text);
}

/* Returns whether the line is a scan's row after all. Out of line, as most lines are understood. */
static __attribute__((noinline)) bool look_for_damage(struct mail_damage *damage,
                                                      const struct section *section,
                                                      enum line_use use, bool is_row)
{
    const struct line *line = &section->line;
    if ((use == USE_FOREIGN || use == USE_DAMAGED) && !damage->encoded_line &&
        is_encoded(section, is_row))
        damage->encoded_line = line->number;
    if (use == USE_FOREIGN && is_tail(damage, section)) {
        damage->wrapped_line = damage->wraps ? damage->wrapped_line : line->number - 1;
        damage->wraps += damage->last_was_damaged ? 2 : 1;
    } else if (use == USE_FOREIGN) {
        damage->has_encoding_header |=
            span_peek(line->text) == 'C' && pattern_find(encoding_header, line->text);
        /* Where iblinkinfo -l is wrapped early, no format knows its rows. */
        is_row = span_starts_with(line->text, "0x") && span_find(line->text, " \"");
    }
    return is_row;
}

void mail_damage_watch(struct mail_damage *damage, const struct section *section, enum line_use use)
{
    const struct line *line = &section->line;
    bool is_in_scan = section->format && section->format->traits.has_topology;
    bool is_row = is_in_scan && (use == USE_UNDERSTOOD || use == USE_DAMAGED);
    if (use != USE_UNDERSTOOD)
        is_row = look_for_damage(damage, section, use, is_row);
    damage->last_width = is_row ? line->indent + span_length(line->text) : 0;
    damage->last_was_damaged = use != USE_UNDERSTOOD;
    damage->widest = MAX(damage->widest, damage->last_width);
}

const char *mail_damage_report(const struct mail_damage *damage, struct section *section,
                               uint32_t first_scan)
{
    if (!damage->encoded_line && damage->wraps < 2)
        return damage->has_encoding_header
                   ? "a mail whose text is encoded; save its attachments, and give those"
                   : NULL;
    const char *cause = damage->encoded_line ? "mail has encoded it as quoted-printable"
                                             : "its long lines were wrapped";
    capture_limit(section->capture, "%s:%u: %s; ask for the file as an attachment",
                  section_path(section),
                  damage->encoded_line ? damage->encoded_line : damage->wrapped_line, cause);
    for (uint32_t i = first_scan; i < section->observations->scans.count; i++) {
        struct scan *scan = section->observations->scans.items[i];
        scan->partial = scan->format->has_topology ? cause : scan->partial;
        ARRAY_EACH (struct scan_node, node, scan->nodes)
            node->is_incomplete = true;
    }
    return cause;
}
