#include "src/capture/walk.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/base/printable.h"

static void tell_unreadable(struct capture *capture, const char *label, const char *cause)
{
    capture_limit(capture, "%s: cannot be read: %s", label, cause);
}

static void read_descriptor(const struct member_visitor *visitor, int descriptor, const char *label,
                            bool is_whole_capture)
{
    struct stat status;
    bool is_file = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    bool can_rewind = is_file && lseek(descriptor, 0, SEEK_CUR) == 0;
    SCOPED(stream) stream;
    stream_init_file(&stream, &descriptor);
    struct member member = {label, is_file ? status.st_mtime * SECOND : TIME_UNKNOWN, &stream};
    unpack(visitor, &member, can_rewind ? descriptor : -1, is_whole_capture);
    if (stream.failure)
        tell_unreadable(visitor->capture, label, stream.failure);
}

static int compare_names(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static void visit_entry(const struct member_visitor *visitor, const FTSENT *entry,
                        const char *label)
{
    struct capture *capture = visitor->capture;
    int info = entry->fts_info;
    if (!capture_within(capture, QUOTA_MEMBERS, ++capture->members, label) || info == FTS_D)
        return;
    /* Without O_NONBLOCK, a file that has just become a FIFO would hang the open. */
    int descriptor =
        info == FTS_F ? open(entry->fts_path, O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC) : -1;
    if (descriptor >= 0) {
        read_descriptor(visitor, descriptor, label, false);
        close(descriptor);
    } else if (info == FTS_F || info == FTS_DNR || info == FTS_ERR || info == FTS_NS) {
        tell_unreadable(capture, label, strerror(info == FTS_F ? errno : entry->fts_errno));
    } else {
        capture_skip(capture, label, "a link or special file");
    }
}

/* Links are not followed: in an unpacked system dump they point at the reader's own machine. */
static void walk_directory(const struct member_visitor *visitor, const char *path,
                           size_t label_start)
{
    char *roots[] = {must_have(strdup(path)), NULL};
    FTS *tree = fts_open(roots, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, compare_names);
    if (!tree)
        capture_refuse(visitor->capture, "cannot be read: %s", strerror(errno));
    SCOPED(strbuf) label = {0};
    for (const FTSENT *entry; tree && !visitor->capture->refusal && (entry = fts_read(tree));) {
        if (entry->fts_info == FTS_DP)
            continue;
        const char *inside = entry->fts_path + MIN(label_start, strlen(entry->fts_path));
        inside += label_start && *inside == '/';
        strbuf_truncate(&label, 0);
        printable_add(&label, span_of(*inside ? inside : "."));
        visit_entry(visitor, entry, strbuf_text(&label));
    }
    if (tree)
        fts_close(tree);
    free(roots[0]);
}

void walk(const struct member_visitor *visitor, const char *path, bool is_whole_capture)
{
    struct capture *capture = visitor->capture;
    if (strcmp(path, "-") == 0) {
        read_descriptor(visitor, STDIN_FILENO, "standard input", is_whole_capture);
        return;
    }
    const char *label =
        printable_copy(&capture->arena, span_of(is_whole_capture ? basename(path) : path));
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0)
        capture_refuse(capture, "cannot be read: %s", strerror(errno));
    else if (S_ISDIR(status.st_mode))
        walk_directory(visitor, path, is_whole_capture ? strlen(path) : 0);
    else
        read_descriptor(visitor, descriptor, label, is_whole_capture);
    if (descriptor >= 0)
        close(descriptor);
}

bool walk_is_pipe(const char *path)
{
    struct stat status;
    return strcmp(path, "-") == 0 ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}
