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
    struct index_map files, directories; /* by the hash of the path */
    bool has_failed;
};

struct bundle_member {
    const char *path; /* may be a customer's: it is made harmless, and unique */
    struct spool_part part;
    int64_t modified;
    unsigned keys_blanked;
};
typedef ARRAY(struct bundle_member) bundle_members;

void bundle_open(struct bundle *bundle, FILE *out, int64_t time);
void bundle_add(struct bundle *bundle, const struct bundle_member *member);
/* Lists the copies of the sources that the pack holds of a side, under sources/`directory`. The
 * list outlives the case. */
void bundle_list_sources(bundle_members *members, struct arena *arena,
                         const struct case_file *case_file, unsigned side, const char *directory);
/* Fails if the archive could not be made. */
bool bundle_close(struct bundle *bundle);

#endif
