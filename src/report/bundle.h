/* A reproducible .tar.gz whose last member is a manifest that sha256sum -c accepts. */
#ifndef IBTRIAGE_REPORT_BUNDLE_H
#define IBTRIAGE_REPORT_BUNDLE_H

#include <stdio.h>

#include "src/case/case.h"
#include "src/case/snapshot.h"

struct bundle {
    struct archive *archive;
    int64_t time; /* of every member that has none of its own */
    struct strbuf remarks, sums;
    struct index_map paths;
    bool has_failed;
};

void bundle_open(struct bundle *bundle, FILE *out, int64_t time);
/* `path` may be a customer's: it is made harmless, and unique. The manifest says how many keys were
 * `blanked`. */
void bundle_add(struct bundle *bundle, const char *path, struct span bytes, int64_t modified,
                unsigned blanked);
/* Copies the sources that the pack holds of a side, by reading `path` and its event files again,
 * with only what was understood. They go under `directory`. */
void bundle_add_sources(struct bundle *bundle, const struct case_file *case_file, unsigned side,
                        const char *path, const char *directory);
/* Fails if the archive could not be made. */
bool bundle_close(struct bundle *bundle);

#endif
