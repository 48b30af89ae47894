/* The titles of incidents in which a whole thing is off: a rail, a rack, a chassis, many hosts. */
#include "src/site/names.h"
#include "src/wording/advice.h"
#include "src/wording/phrases.h"
#include "src/wording/titles/story.h"

/* "15 switches", or "14 of 15 switches". */
static const char *count_members(const struct story *story, const char *nouns)
{
    const struct extent *extent = &story->incident->extent;
    return extent->faulty == extent->members
               ? arena_format(story->arena, "%u %s", extent->faulty, nouns)
               : arena_format(story->arena, "%u of %u %s", extent->faulty, extent->members, nouns);
}

/* A part without a digit, such as "a", would read as a word of the sentence. */
static const char *shared_name(const struct story *story)
{
    const char *part = story->incident->extent.shared_name;
    return !part || strpbrk(part, "0123456789") ? part : arena_format(story->arena, "\"%s\"", part);
}

/* Each of these writes what is off, up to the verb, and returns the next step. */

static const char *name_rail(struct story *story)
{
    const struct extent *extent = &story->incident->extent;
    strbuf_format(&story->title, "%s of ", count_members(story, "leaves"));
    if (extent->name)
        strbuf_format(&story->title, "rail %s", extent->name);
    else if (extent->shared_name)
        strbuf_format(&story->title, "one rail (the names share %s)", shared_name(story));
    else
        strbuf_add(&story->title, "one rail");
    strbuf_add(&story->title, " are");
    return "Find out what was done to the whole rail, such as an upgrade or a change of settings, "
           "and "
           "check any power feed that its leaves share.";
}

static const char *name_rack(struct story *story)
{
    const char *rack = story->incident->extent.name;
    strbuf_format(&story->title, "%s in rack %s are", count_members(story, "switches"), rack);
    return arena_format(story->arena,
                        "Check the power feeds, breakers and cooling of rack %s, then the console "
                        "of one of these switches.",
                        rack);
}

static const char *name_leaf_group(struct story *story)
{
    const char *shared = shared_name(story);
    strbuf_format(&story->title, "%s of one group of hosts", count_members(story, "leaves"));
    if (shared)
        strbuf_format(&story->title, " (the names share %s)", shared);
    strbuf_add(&story->title, " are");
    return "These leaves are probably in one rack or row. Check their power feeds and breakers, "
           "then the console of one of them.";
}

static const char *name_shared(struct story *story)
{
    const char *shared = shared_name(story);
    strbuf_format(&story->title, "%s whose names share %s are", count_members(story, "switches"),
                  shared);
    return arena_format(story->arena,
                        "If %s is a rack, check its power feeds, breakers and cooling; then check "
                        "the console of one of these switches.",
                        shared);
}

static const char *name_moment(struct story *story)
{
    strbuf_format(&story->title, "%s went down together and are", count_members(story, "switches"));
    return "Look for a power feed that these switches share, and find out what was done at that "
           "time.";
}

static const char *chassis_name(const struct story *story)
{
    return story->incident->extent.name ? story->incident->extent.name : subject_title(story);
}

static const char *name_chassis(struct story *story)
{
    const struct extent *extent = &story->incident->extent;
    if (extent->faulty == extent->members) {
        strbuf_format(&story->title, "The whole chassis %s is", chassis_name(story));
        return "Check the power supplies and feeds of the chassis, then the console of its "
               "management module.";
    }
    strbuf_format(&story->title, "%s of chassis %s %s", count_members(story, "chips"),
                  chassis_name(story), phrase_agree(extent->faulty, "is", "are"));
    return "Read the log and the temperatures of the chassis, and ask its vendor which card to "
           "restart or replace.";
}

static const char *name_cards(struct story *story)
{
    text_array cards = {0};
    POINTER_EACH (const struct finding, finding, story->incident->findings) {
        uint32_t card = finding->class == CLASS_NODE_MISSING
                            ? result_thing(story->result, THING_CARD, finding->ports[0])
                            : NONE;
        if (card != NONE)
            *ARRAY_PUSH(cards) = site_name(result_site(story->result, BEFORE), THING_CARD, card);
    }
    names_sort(&cards);
    strbuf_format(&story->title, "%s %s of %s %s", phrase_agree(cards.count, "Card", "Cards"),
                  names_as_ranges(story->arena, &cards, TITLE_NAMES_WIDTH), chassis_name(story),
                  phrase_agree(cards.count, "is", "are"));
    free(cards.items);
    return "Read the log of the chassis and 'show module' on it. Check that each card that is off "
           "is seated and has power; if so, ask the vendor to replace it.";
}

const char *name_switches_off(struct story *story)
{
    static const char *(*const writers[EXTENT_KIND_COUNT])(struct story *) = {
        [EXTENT_RAIL] = name_rail,
        [EXTENT_RACK] = name_rack,
        [EXTENT_LEAF_GROUP] = name_leaf_group,
        [EXTENT_SHARED_NAME] = name_shared,
        [EXTENT_MOMENT] = name_moment,
        [EXTENT_CHASSIS] = name_chassis,
        [EXTENT_CARD] = name_cards};
    return arena_format(
        story->arena, "%s It is unlikely that so many cables failed together, so leave them alone.",
        writers[story->incident->extent.kind](story));
}

const char *name_hosts_off(struct story *story)
{
    const struct extent *extent = &story->incident->extent;
    if (extent->faulty)
        strbuf_format(&story->title, "%s%s", counted(story->arena, extent->faulty, "host"),
                      extent->unnamed ? " and " : "");
    if (extent->unnamed)
        strbuf_add_count(&story->title, extent->unnamed, "unnamed adapter");
    if (extent->name)
        strbuf_format(&story->title, " in rack %s", extent->name);
    strbuf_add(&story->title, " are");
    return "Find out whether these hosts were shut down on purpose. If not, check the power that "
           "they "
           "share, and the console of one of them. Suspect a cable only where its host is running.";
}
