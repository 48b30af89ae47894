/* What a diff needs to know of each class of fault, to tell new from standing and repaired. */
#ifndef IBTRIAGE_ANALYSIS_HEALTH_FAULT_RULES_H
#define IBTRIAGE_ANALYSIS_HEALTH_FAULT_RULES_H

#include "src/analysis/result.h"
#include "src/fabric/aspects.h"

/* The kinds of change that can explain a fault, as bits. */
enum { BY_ITSELF = 1, BY_RATE = 2, BY_LINK = 4, BY_ANY = 8 };

/* How a diff treats each class that one snapshot can show. */
struct fault_rule {
    unsigned checks;       /* of --diffcheck, that it needs; 0 for all of them */
    unsigned explained_by; /* a finding of the diff at the same place, which then says it all */
    /* Optional. One format may show a fault that the other has no words for. */
    bool (*stood_unseen)(const struct result *result, const struct finding *finding);
    enum aspect aspect; /* that shows it repaired; none where a change tells of that */
    /* Optional. Whether AFTER has what was missing; a guess can also vanish as its peers change. */
    bool (*is_made_good)(const struct result *result, const struct finding *finding);
    /* Optional. What tells apart a baseline's marks of this class on one port. */
    const char *(*kind_in_mark)(const struct finding *finding);
    bool may_be_skipped;        /* by the tool that reports it */
    bool needs_readings_before; /* or it is no news */
    bool is_of_cabling;         /* a guess of check_pattern, which only a cable can repair */
};

const struct fault_rule *fault_rule(enum finding_class class);

#endif
