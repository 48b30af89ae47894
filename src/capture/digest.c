#include "src/capture/digest.h"

#include <openssl/evp.h>
#include <stdio.h>

struct digest {
    struct stream *input;
    EVP_MD_CTX *state;
};

static ssize_t fill(struct stream *stream, char *bytes, size_t size)
{
    struct digest *digest = stream->context;
    size_t count = stream_read(digest->input, bytes, size);
    EVP_DigestUpdate(digest->state, bytes, count);
    return (ssize_t)count;
}

void digest_open(struct stream *passed, struct stream *input)
{
    struct digest *digest = allocate(1, sizeof *digest);
    *digest = (struct digest){input, must_have(EVP_MD_CTX_new())};
    must_have(EVP_DigestInit_ex(digest->state, EVP_sha256(), NULL) ? digest : NULL);
    stream_init(passed, fill, digest);
}

void digest_finish(struct stream *passed, char sha256[SHA256_TEXT_SIZE])
{
    struct digest *digest = passed->context;
    unsigned char sum[EVP_MAX_MD_SIZE];
    stream_drain(passed);
    EVP_DigestFinal_ex(digest->state, sum, NULL);
    for (size_t i = 0; i < SHA256_TEXT_SIZE / 2; i++)
        snprintf(sha256 + 2 * i, 3, "%02x", sum[i]);
}

void digest_close(struct stream *passed)
{
    struct digest *digest = passed->context;
    EVP_MD_CTX_free(digest->state);
    free(digest);
    stream_release(passed);
}
