/* What a customer sent: its sources, what was skipped, and what went wrong while reading. */
#ifndef IBTRIAGE_CAPTURE_CAPTURE_H
#define IBTRIAGE_CAPTURE_CAPTURE_H

#include "src/base/zone.h"
#include "src/capture/limit.h"
#include "src/capture/spool.h"

enum { SHA256_TEXT_SIZE = 65, UNREAD_LINES_KEPT = 3 };

/* Bounds on what one capture may cost. They stand well above real use, and each has an option. */
enum quota {
    QUOTA_DEPTH,
    QUOTA_MEMBERS,
    QUOTA_BYTES,
    QUOTA_LINE,
    QUOTA_NODES,
    QUOTA_EVENTS,
    QUOTA_READINGS,
    QUOTA_COUNT
};

struct quotas {
    uint64_t most[QUOTA_COUNT];
};

struct quotas quotas_usual(void);

struct unread_line {
    uint32_t line;
    const char *cause;
};

/* What a pack keeps of a source. */
struct source_copy {
    struct spool_part part;
    unsigned keys_blanked;
};

/* One file or archive member in which a parser recognised something. */
struct source {
    const char *path; /* a label: never opened or created */
    text_array formats;
    int64_t modified;
    char sha256[SHA256_TEXT_SIZE]; /* empty unless asked for */
    const struct zone *zone;       /* that the user or the collector gave it, or NULL */
    uint32_t zone_source;          /* from 1: the collector's notes; else 0 */
    uint16_t packed_in;            /* which of a pack's captures it is from, from 1; else 0 */
    bool holds_keys;               /* in columns, which are blanked in what is quoted */
    bool is_unusable;              /* a checksum failed, or its pack or baseline was set aside */
    struct source_copy copy;       /* without a spool, unless asked for */
    uint32_t unread_count;
    struct unread_line unread[UNREAD_LINES_KEPT];
};

struct skipped_member {
    const char *path, *reason;
};

/* For dates such as 01/02/2026. */
enum date_order { DATE_ORDER_UNKNOWN, DATE_DAY_FIRST, DATE_MONTH_FIRST, DATE_ORDER_COUNT };

struct read_options {
    struct quotas quotas;
    enum date_order date_order;
    const zone_rules *zones;       /* may be NULL */
    const text_array *event_files; /* exports to read along with the capture; may be NULL */
    char *const *more_paths;       /* the other parts of the capture, ending in NULL; may be NULL */
    bool wants_sha256;
    struct spool *copies; /* takes a copy of each source; may be NULL */
    /* May be NULL. Called on the reading thread, every few megabytes. */
    void (*on_progress)(void *context, uint64_t expanded_bytes);
    void *progress_context;
};

struct capture {
    const char *name;
    struct read_options options;
    struct arena arena;

    ARRAY(struct source) sources;
    /* Only the first few are kept of these three, so that memory does not grow with them. */
    ARRAY(struct skipped_member) skipped;
    limit_array limits;
    text_array notes; /* what went wrong, and hides nothing */
    uint64_t skipped_count, limit_count;
    const char *refusal; /* why nothing in the capture may be used */
    uint64_t members, expanded_bytes;
};

/* `path` is only used to name the capture. */
void capture_init(struct capture *capture, const char *path, const struct read_options *options);
void capture_release(struct capture *capture);

/* `reason` must outlive the capture. */
void capture_skip(struct capture *capture, const char *path, const char *reason);
/* Says which part could not be used. The capture then cannot be clean. */
void capture_limit(struct capture *capture, const char *format, ...) PRINTF_LIKE(2, 3);
void capture_note(struct capture *capture, const char *format, ...) PRINTF_LIKE(2, 3);
/* The causes of its limits, and then its notes. The caller frees the items. */
text_array capture_messages(const struct capture *capture);
void capture_refuse(struct capture *capture, const char *format, ...) PRINTF_LIKE(2, 3);

/* Refuses the capture and fails if `amount` is past the limit. */
bool capture_within(struct capture *capture, enum quota quota, uint64_t amount, const char *path);
/* Counts bytes read or skipped. Fails once the capture is refused. */
bool capture_spend(struct capture *capture, uint64_t bytes, const char *path);

/* "path: 4 lines not understood: line 1 (damaged), ..." */
const char *source_describe_unread(const struct source *source, struct arena *arena);
/* A member's path up to its last '/' or '!', with that; empty at the top. */
const char *capture_folder_of(struct arena *arena, const char *path);
/* "path:line", or the path alone for a binary source. */
const char *capture_place(const struct capture *capture, struct arena *arena, struct origin origin);

/* Makes `passed` yield the bytes of `input`. Release it with stream_release. */
void digest_open(struct stream *passed, struct stream *input);
/* Reads what is left, and writes the digest in hex. */
void digest_finish(struct stream *passed, char sha256[SHA256_TEXT_SIZE]);

#endif
