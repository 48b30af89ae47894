#include "src/capture/spool.h"

#include <errno.h>
#include <unistd.h>

#include "src/base/strbuf.h"

static void note_failure(struct spool *spool, bool has_failed)
{
    if (has_failed && !spool->error)
        spool->error = errno ? errno : EIO;
}

const char *spool_directory(void)
{
    const char *directory = getenv("TMPDIR");
    return directory && *directory ? directory : "/tmp";
}

bool spool_open(struct spool *spool)
{
    SCOPED(strbuf) path = {0};
    strbuf_format(&path, "%s/ibtriage.XXXXXX", spool_directory());
    int descriptor = mkstemp(path.bytes);
    *spool = (struct spool){0};
    note_failure(spool, descriptor < 0 || unlink(path.bytes) != 0);
    if (descriptor >= 0)
        spool->file = must_have(fdopen(descriptor, "w+"));
    return !spool->error;
}

void spool_close(struct spool *spool)
{
    if (spool->file)
        fclose(spool->file);
}

struct spool_part spool_begin(struct spool *spool)
{
    return (struct spool_part){spool, ftello(spool->file), 0};
}

void spool_end(struct spool_part *part)
{
    struct spool *spool = part->spool;
    note_failure(spool, fflush(spool->file) != 0 || ferror(spool->file));
    part->size = spool->error ? 0 : ftello(spool->file) - part->offset;
}

void spool_discard(struct spool_part *part)
{
    note_failure(part->spool, fseeko(part->spool->file, part->offset, SEEK_SET) != 0);
    *part = (struct spool_part){0};
}

static size_t fill(struct stream *stream, char *bytes, size_t size)
{
    struct spool_part *rest = stream->context;
    if (!rest->size)
        return 0;
    ssize_t count =
        pread(fileno(rest->spool->file), bytes, MIN(size, (size_t)rest->size), rest->offset);
    note_failure(rest->spool, count <= 0);
    count = MAX(count, 0);
    rest->offset += count;
    rest->size -= count;
    return (size_t)count;
}

void stream_init_spool(struct stream *stream, struct spool_part *rest)
{
    *stream = (struct stream){fill, .context = rest};
}
