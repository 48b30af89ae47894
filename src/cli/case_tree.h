/* Finds the cases of ibtriage check: directories whose entries have certain names. */
#ifndef IBTRIAGE_CLI_CASE_TREE_H
#define IBTRIAGE_CLI_CASE_TREE_H

#include "src/base/arena.h"

#define EXPECTATIONS_FILE "expected.ids"

/* The first three also hold for the cases below the directory that has them. */
enum case_part { PART_BEFORE, PART_POLICY, PART_PLAN, PART_AFTER, PART_CAPTURE, PART_COUNT };

struct found_case {
    const char *directory, *name; /* the name is printable, and relative to the root */
    char *parts[PART_COUNT];      /* paths; NULL for what the case lacks */
    const char *error;            /* why it cannot run, or NULL */
};

typedef ARRAY(struct found_case) case_array;

/* In the order of their names. The texts live in `arena`; the caller frees the items. */
case_array case_tree_find(struct arena *arena, const char *root);

#endif
