/* The SHA-256 of a stream, computed while it is read. */
#include "src/capture/capture.h"

#include <openssl/evp.h>
#include <stdio.h>

static size_t fill(struct stream *stream, char *bytes, size_t size)
{
    size_t count = stream_read(stream->input, bytes, size);
    EVP_DigestUpdate(stream->context, bytes, count);
    return count;
}

static void release(void *state)
{
    EVP_MD_CTX_free(state);
}

void digest_open(struct stream *passed, struct stream *input)
{
    EVP_MD_CTX *state = must_have(EVP_MD_CTX_new());
    must_have(EVP_DigestInit_ex(state, EVP_sha256(), NULL) ? state : NULL);
    *passed = (struct stream){fill, release, state, .input = input};
}

void digest_finish(struct stream *passed, char sha256[SHA256_TEXT_SIZE])
{
    unsigned char sum[EVP_MAX_MD_SIZE];
    stream_drain(passed);
    EVP_DigestFinal_ex(passed->context, sum, NULL);
    for (size_t i = 0; i < SHA256_TEXT_SIZE / 2; i++)
        snprintf(sha256 + 2 * i, 3, "%02x", sum[i]);
}
