#include "src/report/history/history_view.h"

const struct condition_info *condition_info(enum condition condition)
{
    static const struct condition_info infos[CONDITION_COUNT] = {
        [LINK_UNSEEN] = {"unseen", '?', "not seen"},
        [LINK_UP] = {"up", '=', "up"},
        [LINK_IMPAIRED] = {"impaired", '~', "slower, or not configured"},
        [LINK_DOWN] = {"down", 'X', "down"},
        [LINK_RECABLED] = {"recabled", '>', "a port holds another cable"}};
    return &infos[condition];
}

const char *standing_name(enum standing standing)
{
    static const char *const names[] = {"broken",   "recabled", "exchanged", "recurring",
                                        "repaired", "changed",  "steady"};
    return names[standing];
}
