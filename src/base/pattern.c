#include "src/base/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdio.h>
#include <unistd.h>

/* Backtracking is bounded, so that no line and no user's pattern can stall a run. */
enum { MATCH_LIMIT = 200000 };

struct pattern {
    pcre2_code *code;
    pcre2_match_data *match;
    pcre2_match_context *context;
    const char *subject;
    int groups;
    bool is_machine_code;
};

struct pattern *pattern_compile(const char *source, struct arena *arena, const char **error)
{
    int cause;
    PCRE2_SIZE offset;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)source, PCRE2_ZERO_TERMINATED, PCRE2_NEVER_UTF,
                                     &cause, &offset, NULL);
    if (!code) {
        char message[160];
        pcre2_get_error_message(cause, (PCRE2_UCHAR *)message, sizeof message);
        *error =
            arena_format(arena, "%s, at character %zu of the pattern", message, (size_t)offset);
        return NULL;
    }
    struct pattern *pattern = allocate(1, sizeof *pattern);
    pattern->code = code;
    /* Without JIT, matching is only slower. */
    pattern->is_machine_code =
        pcre2_jit_compile(code, PCRE2_JIT_COMPLETE) == 0 && !strstr(source, "(*NO_JIT)");
    pattern->match = must_have(pcre2_match_data_create_from_pattern(code, NULL));
    pattern->context = must_have(pcre2_match_context_create(NULL));
    pcre2_set_match_limit(pattern->context, MATCH_LIMIT);
    return pattern;
}

struct pattern *pattern_compile_name(const char *source, struct arena *arena, const char **error)
{
    PCRE2_UCHAR *converted = NULL;
    PCRE2_SIZE length = 0;
    bool is_glob = strpbrk(source, "*?") && !strpbrk(source, "^$\\(|+{") && !strstr(source, ".*") &&
                   !strstr(source, ".?");
    if (!is_glob ||
        pcre2_pattern_convert((PCRE2_SPTR)source, PCRE2_ZERO_TERMINATED,
                              PCRE2_CONVERT_GLOB_NO_WILD_SEPARATOR, &converted, &length, NULL) != 0)
        return pattern_compile(source, arena, error);
    struct pattern *pattern = pattern_compile((const char *)converted, arena, error);
    pcre2_converted_pattern_free(converted);
    return pattern;
}

void pattern_destroy(struct pattern *pattern)
{
    if (!pattern)
        return;
    pcre2_match_context_free(pattern->context);
    pcre2_match_data_free(pattern->match);
    pcre2_code_free(pattern->code);
    free(pattern);
}

bool pattern_match(struct pattern *pattern, struct span subject)
{
    pattern->subject = subject.start ? subject.start : "";
    pattern->groups = (pattern->is_machine_code ? pcre2_jit_match : pcre2_match)(
        pattern->code, (PCRE2_SPTR)pattern->subject, span_length(subject), 0, 0, pattern->match,
        pattern->context);
    return pattern->groups > 0;
}

struct span pattern_group(const struct pattern *pattern, unsigned group)
{
    const PCRE2_SIZE *bounds = pcre2_get_ovector_pointer(pattern->match) + 2 * (size_t)group;
    if ((int)group >= pattern->groups || bounds[0] == PCRE2_UNSET)
        return span_of("");
    return (struct span){pattern->subject + bounds[0], pattern->subject + bounds[1]};
}

struct span pattern_named_group(const struct pattern *pattern, const char *name)
{
    int group = pcre2_substring_number_from_name(pattern->code, (PCRE2_SPTR)name);
    return group < 0 ? span_of("") : pattern_group(pattern, (unsigned)group);
}

static _Thread_local struct {
    ARRAY(struct pattern *) patterns;
    struct index_map by_address;
} cache;

struct pattern *pattern_find(const char *source, struct span subject)
{
    uint32_t index = index_map_claim(&cache.by_address, (uintptr_t)source, cache.patterns.count);
    if (index == cache.patterns.count) {
        struct arena arena = {0};
        const char *error;
        struct pattern *pattern = pattern_compile(source, &arena, &error);
        if (!pattern) {
            fprintf(stderr,
                    "ibtriage: this PCRE2 refuses a built-in pattern, which is a bug: %s: %s\n",
                    error, source);
            _exit(2);
        }
        *ARRAY_PUSH(cache.patterns) = pattern;
    }
    return pattern_match(cache.patterns.items[index], subject) ? cache.patterns.items[index] : NULL;
}

void patterns_release(void)
{
    POINTER_EACH (struct pattern, pattern, cache.patterns)
        pattern_destroy(pattern);
    free(cache.patterns.items);
    index_map_release(&cache.by_address);
}
