/* A compiled PCRE2 pattern with its last match. Patterns work on bytes. */
#ifndef IBTRIAGE_BASE_PATTERN_H
#define IBTRIAGE_BASE_PATTERN_H

#include "src/base/arena.h"
#include "src/base/index_map.h"

struct pattern;

/* NULL for an invalid pattern; `*error` is then a message in `arena`. */
struct pattern *pattern_compile(const char *source, struct arena *arena, const char **error);
/* The same for a name as people type it. With * or ? and nothing that only a regular expression
 * has, it is a shell's pattern, and must match the whole name. */
struct pattern *pattern_compile_name(const char *source, struct arena *arena, const char **error);
void pattern_destroy(struct pattern *pattern);

/* A piece of a valid pattern's source that every match holds; empty where none is sure. */
struct span pattern_needle(const char *source);

bool pattern_match(struct pattern *pattern, struct span subject);
/* Of the last match; empty for a group that took no part. */
struct span pattern_group(const struct pattern *pattern, unsigned group);

struct span pattern_named_group(const struct pattern *pattern, const char *name);

/* For the program's own patterns, which each thread compiles on first use. Returns the pattern if
 * it matches; else NULL. `source` must be a constant: its address is the key. */
struct pattern *pattern_find(const char *source, struct span subject);
/* Those of the calling thread. */
void patterns_release(void);

#endif
