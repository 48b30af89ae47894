/* A name for each value of the model's enumerations. Each list ends in NULL. Packs store these
 * names, so add to them and never change one. */
#ifndef IBTRIAGE_MODEL_CHOICE_NAMES_H
#define IBTRIAGE_MODEL_CHOICE_NAMES_H

extern const char *const names_of_event_kinds[];
extern const char *const names_of_event_meanings[];
extern const char *const names_of_event_severities[];
extern const char *const names_of_fec_modes[];
extern const char *const names_of_log_clocks[];
extern const char *const names_of_logical_states[];
extern const char *const names_of_media[];
extern const char *const names_of_node_kinds[];
extern const char *const names_of_part_kinds[];
extern const char *const names_of_physical_states[];
extern const char *const names_of_presences[];
extern const char *const names_of_speeds[];
extern const char *const names_of_time_bases[];

#endif
