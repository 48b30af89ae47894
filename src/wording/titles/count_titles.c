#include "src/wording/titles/count_titles.h"

static const struct plain_story stories[CAUSE_COUNT] = {
    [CAUSE_PLAN_MISSING] =
        {"planned link", "is missing", "are missing",
         "Check that each cable is fitted, and that the node at its far end is on.",
         "iblinkinfo --down"},
    [CAUSE_PLAN_MISWIRED] = {"planned link", "is miswired", "are miswired",
                             "Move each cable to its planned port, or correct the plan.", NULL},
    [CAUSE_UNPLANNED] = {"link", "is not in the plan", "are not in the plan",
                         "Add each such link to the plan, or remove its cable.", NULL},
    [CAUSE_PLAN_UNCONFIRMED] =
        {"planned link", "cannot be confirmed", "cannot be confirmed",
         "Check that the plan spells names and ports as the capture does, and that the scan is "
         "whole.",
         NULL},
    [CAUSE_DUPLICATES] = {"clash", "of GUIDs, LIDs or master subnet managers",
                          "of GUIDs, LIDs or master subnet managers",
                          "Traffic reaches the wrong port while two ports share one address. Keep "
                          "one master subnet manager, and restart it with its LID cache cleared. "
                          "For a duplicate GUID, write a new GUID to the adapter's flash.",
                          "sminfo"},
    [CAUSE_SIGNAL] = {"port", "has a high bit error rate", "have a high bit error rate",
                      "Clean and reseat the cable, then replace it if the rate stays high.", NULL},
    [CAUSE_LIGHT] = {"port", "has too little light", "have too little light",
                     "Clean both ends of the fibre, and read the light again.", NULL},
    [CAUSE_MUCH_LIGHT] = {"port", "has too much light", "have too much light",
                          "Check that both modules are of one type and made for a fibre this "
                          "short. If so, replace the one that sends this light.",
                          NULL},
    [CAUSE_WORSENING] =
        {"port", "is getting steadily worse", "are getting steadily worse",
         "Clean and reseat its cable, and replace it if the trend goes on. For heat, "
         "check the airflow.",
         NULL},
    [CAUSE_MODULES] = {"port", "reports a fault of its module", "report faults of their modules",
                       "Swap the module with a spare if the fault returns.", NULL},
    [CAUSE_DISABLED] = {"port", "is disabled", "are disabled",
                        "Disabled means that someone, or UFM, turned the port off: find out why "
                        "before you enable it.",
                        "iblinkinfo --down"},
    [CAUSE_RAILS] =
        {"adapter", "seems to be on another rail than its peers",
         "seem to be on another rail than their peers",
         "Check the cabling plan. A host that numbers its adapters differently looks the same.",
         NULL},
    [CAUSE_BOUNCED] = {"link", "went down and came back", "went down and came back", NULL, NULL},
    [CAUSE_RESTARTED] = {"adapter", "restarted", "restarted", NULL, NULL},
    [CAUSE_MANAGER_MOVED] = {"master subnet manager", "moved", "moved", NULL, NULL},
    [CAUSE_INVENTORY] = {"change", "to firmware or cables", "to firmware or cables", NULL, NULL},
    [CAUSE_FIRMWARE] = {"node", "runs other firmware than most of its model",
                        "run other firmware than most of their model", NULL, NULL},
    [CAUSE_REPAIRED] = {"fault", "was repaired", "were repaired", NULL, NULL},
    [CAUSE_IMPROVED] = {"link", "is faster than before", "are faster than before", NULL, NULL},
    [CAUSE_RENAMED] = {"node", "has a new description", "have new descriptions", NULL, NULL},
};

const struct plain_story *plain_story(enum cause cause)
{
    return &stories[cause];
}
