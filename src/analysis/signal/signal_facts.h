/* What the readings of a link's two ends show, and the part that they point at. */
#ifndef IBTRIAGE_ANALYSIS_SIGNAL_SIGNAL_FACTS_H
#define IBTRIAGE_ANALYSIS_SIGNAL_SIGNAL_FACTS_H

#include "src/model/phy.h"

/* What a reading is held against. */
enum signal_ground {
    GROUND_NONE, /* it is in order */
    GROUND_LIMIT,
    GROUND_OTHER_LANES,
    GROUND_FAR_END,
    GROUND_BEFORE,
    GROUND_OWN_WORD, /* an opcode or a flag */
};

struct signal_facts {
    enum signal_ground ground;
    enum phy_measure measure;
    float value, reference;
    float was;           /* in BEFORE, where it is much worse now; else NAN */
    uint8_t lanes, lane; /* all that are bad, as bits, and the worst, from 0 */
    bool says_little;    /* too few bits have passed, or the link has come back since */
};

/* What a port or its module says of itself. */
static inline struct signal_facts own_word(const struct phy *phy, enum phy_measure measure)
{
    return (struct signal_facts){GROUND_OWN_WORD, measure, phy_value(phy, measure), .was = NAN};
}

/* Such a cable's ends do not come off. */
static inline bool medium_is_one_piece(enum medium medium)
{
    return medium == MEDIUM_COPPER || medium == MEDIUM_ACTIVE_CABLE;
}

enum suspect_part {
    SUSPECT_NONE,
    SUSPECT_MODULE,
    SUSPECT_FIBRE,
    SUSPECT_CABLE,
    SUSPECT_ADAPTER,
    SUSPECT_SWITCH,
    SUSPECT_SETTING,
};

/* In the order in which they are tried. Each has a row in blame.c, and one in the wording's. */
enum blame_rule {
    BLAME_MODULE_FAULT,
    BLAME_TURNED_OFF,
    BLAME_UNPLUGGED,
    BLAME_WEAK_LASER,
    BLAME_FIBRE_BOTH_WAYS,
    BLAME_FIBRE_ONE_WAY,
    BLAME_ELECTRICAL,
    BLAME_UNSUITABLE_CABLE,
    BLAME_SETTINGS_DIFFER,
    BLAME_INTERNAL_ERROR,
    BLAME_MODULE_AT_LAST_FALL,
    BLAME_REBOOT,
    BLAME_PERSON,
    BLAME_NEIGHBOURS,
    BLAME_SHARED_MODULE,
    BLAME_PEER,
    BLAME_GOOD_LIGHT,
    BLAME_ONE_END,
    BLAME_RULE_COUNT, /* no rule applies */
};

#endif
