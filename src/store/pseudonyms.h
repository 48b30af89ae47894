/* Stable pseudonyms under a key: HMAC-SHA-256 of each GUID and of each word. */
#ifndef IBTRIAGE_STORE_PSEUDONYMS_H
#define IBTRIAGE_STORE_PSEUDONYMS_H

#include "src/case/input.h"

enum { PSEUDONYM_KEY_SIZE = 32 };

struct pseudonym {
    const char *replacement, *original;
    uint64_t guid; /* the replacement, where that is one */
};

/* Zero it, and set the key. */
struct pseudonyms {
    uint8_t key[PSEUDONYM_KEY_SIZE];
    struct arena arena;
    ARRAY(struct pseudonym) table; /* in the order of first use */
    struct index_map guid_by_original, word_by_original;

    /* The way back, which is kept only once it has been asked for. */
    struct real_names real_names;
    ARRAY(uint64_t) real_guids;
    text_array real_texts;
    struct index_map guid_by_replacement, text_by_replacement;
};

/* 0 stays 0. */
uint64_t pseudonym_of_guid(struct pseudonyms *pseudonyms, uint64_t guid);
/* Replaces each word but InfiniBand's own. Words that differ only in their digits get pseudonyms
 * that do, so that hosts and their families stay what they were. NULL stays NULL. */
const char *pseudonym_of_text(struct pseudonyms *pseudonyms, const char *text);
/* Eight hex digits that are equal for equal texts. It is not in the table. */
const char *pseudonym_fingerprint(struct pseudonyms *pseudonyms, const char *text);
/* Call it before the first pseudonym is made. */
const struct real_names *pseudonyms_keep_real_names(struct pseudonyms *pseudonyms);

/* Replaces or withholds all that identifies a site. The pseudonyms must outlive the input. */
void input_anonymize(struct input *input, struct pseudonyms *pseudonyms);

void pseudonyms_release(struct pseudonyms *pseudonyms);

#endif
