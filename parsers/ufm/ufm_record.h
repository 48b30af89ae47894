/* What every UFM export says of an event, and how its ports are found in that. */
#ifndef IBTRIAGE_PARSERS_UFM_UFM_RECORD_H
#define IBTRIAGE_PARSERS_UFM_UFM_RECORD_H

#include "parsers/section.h"

/* Fields that the export lacks are empty. */
struct ufm_record {
    struct span name, severity;
    struct span path;   /* "default / Switch: leaf01 / 36", or "Source <G>_<n>  TO Dest: <G>_<n>" */
    struct span object; /* a dev_id or an object_name: "<G>", "<G>_<n>" or "<G>_<n>:<G>_<n>" */
    struct span description;
};

/* `event` brings the time, the id and the type, as far as they are known. */
void ufm_record_add(struct section *section, struct event event, const struct ufm_record *record);

#endif
