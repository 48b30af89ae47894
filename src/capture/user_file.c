#include "src/capture/user_file.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "src/base/printable.h"
#include "src/capture/capture.h"

void user_file_reject(struct user_file *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *cause =
        printable_copy(file->arena, span_of(arena_vformat(file->arena, format, arguments)));
    va_end(arguments);
    if (!file->error)
        file->error = arena_format(file->arena, "%s:%u: %s", file->path, file->line.number, cause);
}

void user_file_reject_open_row(struct user_file *file)
{
    file->line.number = file->open_row_line;
    user_file_reject(file, "a quote is not closed");
}

const char *user_file_read(struct arena *arena, const char *path, uint32_t lines_max,
                           void (*read_line)(struct user_file *file, void *context), void *context)
{
    struct user_file file = {.path = printable_copy(arena, span_of(path)), .arena = arena};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return arena_format(arena, "%s: cannot be read: %s", file.path, strerror(errno));
    SCOPED(stream) bytes;
    SCOPED(stream) storage;
    stream_init_file(&bytes, &descriptor);
    struct stream *text = stream_decode(&storage, &bytes);
    if (head_is_binary(stream_head(text)))
        file.error = arena_format(
            arena, "%s: not a text file; save it as UTF-8, or as UTF-16 with a byte-order mark",
            file.path);
    SCOPED(line_reader) lines;
    line_reader_init(&lines, text, quotas_usual().most[QUOTA_LINE]);
    while (!file.error && line_reader_next(&lines, &file.line)) {
        if (file.line.number > lines_max)
            user_file_reject(&file, "past the limit on lines (%u)", lines_max);
        else if (!span_is_empty(file.line.text))
            read_line(&file, context);
    }
    if (lines.met_long_line) {
        file.line.number = lines.newlines + 1;
        user_file_reject(&file, "the line is far too long");
    }
    if (file.open_row_line)
        user_file_reject_open_row(&file);
    const char *failure = bytes.failure ? bytes.failure : text->failure;
    if (failure)
        file.error = arena_format(arena, "%s: cannot be read: %s", file.path, failure);
    close(descriptor);
    return file.error;
}
