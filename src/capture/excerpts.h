/* Fetches the text of cited lines after the analysis: keeping every line in case it is cited would
 * cost as much memory as the capture has bytes. */
#ifndef IBTRIAGE_CAPTURE_EXCERPTS_H
#define IBTRIAGE_CAPTURE_EXCERPTS_H

#include "src/base/index_map.h"
#include "src/base/pattern.h"
#include "src/capture/capture.h"

/* A zeroed set is empty. */
struct excerpts {
    struct arena arena;
    text_array lines;
    struct index_map by_place, last_line_by_path, has_key_columns;
};

void excerpts_want(struct excerpts *excerpts, const struct capture *capture, struct origin origin);
/* Reads the copies of the sources, if the capture has them. Otherwise it reads `path` and what the
 * user added to it again, and finds nothing in a pipe. */
void excerpts_fetch(struct excerpts *excerpts, const struct capture *capture, const char *path);
/* With its management keys blanked; NULL for a line that was not fetched. */
const char *excerpts_get(const struct excerpts *excerpts, const struct capture *capture,
                         struct origin origin);
void excerpts_release(struct excerpts *excerpts);

#endif
