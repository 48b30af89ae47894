#include "src/store/pseudonyms.h"

#include <openssl/hmac.h>

#include "src/base/infiniband.h"

/* Words of products and tools, on which the analysis rests and which identify nobody. */
static const char common_word[] =
    "^(?:MF0|U\\d|[LS]\\d\\d|RT|HCA-\\d\\d?|mlx[45]|hfi1|M(?:QM|SB|CS)\\d{4}|SX\\d{4}|Q3[24]00|"
    "MT\\d{4,5}|ConnectX-?\\d?|BlueField-?\\d?|Quantum-?\\d?|SwitchIB|SwitchX|"
    "Mellanox|NVIDIA|Nvidia|Technologies|Aggregation|Node|Infiniband|InfiniHost|HCA|Voltaire|"
    "localhost|none|"
    "before|after|ibdiagnet2|ibnetdiscover|iblinkinfo|event|events|opensm|log|txt|csv|json|tar|gz|"
    "tgz|xz|zip|db|net|dump|ext|lst|pm|sm|cables|nodes|info|subnet|smdb|ibqueryerrors|perfquery|"
    "ibstat|sminfo)$";

/* `purpose` keeps the digests of different kinds of thing apart. */
static uint64_t keyed_digest(const struct pseudonyms *pseudonyms, char purpose, struct span bytes)
{
    SCOPED(strbuf) message = {0};
    unsigned char digest[EVP_MAX_MD_SIZE];
    uint64_t value = 0;
    strbuf_add_char(&message, purpose);
    strbuf_add_span(&message, bytes);
    must_have(HMAC(EVP_sha256(), pseudonyms->key, sizeof pseudonyms->key,
                   (const unsigned char *)message.bytes, message.length, digest, NULL));
    for (size_t i = 0; i < sizeof value; i++)
        value = value << 8 | digest[i];
    return value;
}

static void pair_guids(void *context, uint64_t shown, uint64_t real)
{
    struct pseudonyms *pseudonyms = context;
    if (index_map_add(&pseudonyms->guid_by_replacement, shown))
        *ARRAY_PUSH(pseudonyms->real_guids) = real;
}

static void pair_texts(struct pseudonyms *pseudonyms, struct span shown, struct span real)
{
    if (pseudonyms->real_names.context &&
        index_map_add(&pseudonyms->text_by_replacement, hash_span(shown)))
        *ARRAY_PUSH(pseudonyms->real_texts) =
            arena_text(&pseudonyms->arena, real.start, span_length(real));
}

uint64_t pseudonym_of_guid(struct pseudonyms *pseudonyms, uint64_t guid)
{
    if (!guid)
        return 0;
    uint32_t index = index_map_claim(&pseudonyms->guid_by_original, guid, pseudonyms->table.count);
    if (index == pseudonyms->table.count) {
        const char *original = guid_digits(&pseudonyms->arena, guid);
        /* A first byte of 02 marks an address as locally made, so it is no vendor's. */
        uint64_t replacement =
            UINT64_C(2) << 56 | keyed_digest(pseudonyms, 'g', span_of(original)) >> 8;
        if (pseudonyms->real_names.context)
            pair_guids(pseudonyms, replacement, guid);
        *ARRAY_PUSH(pseudonyms->table) =
            (struct pseudonym){guid_digits(&pseudonyms->arena, replacement), original, replacement};
    }
    return pseudonyms->table.items[index].guid;
}

static const char *pseudonym_of_word(struct pseudonyms *pseudonyms, struct span word)
{
    uint32_t index =
        index_map_claim(&pseudonyms->word_by_original, hash_span(word), pseudonyms->table.count);
    if (index < pseudonyms->table.count)
        return pseudonyms->table.items[index].replacement;
    SCOPED(strbuf) letters = {0};
    for (const char *at = word.start; at < word.end; at++) {
        if (!is_digit(*at))
            strbuf_add_char(&letters, *at);
    }
    char family[5] = "";
    uint64_t digest = keyed_digest(pseudonyms, 'f', strbuf_span(&letters));
    for (size_t i = 0; i + 1 < sizeof family; i++, digest /= 20)
        family[i] = "bcdfghjklmnpqrstvwxz"[digest % 20];
    const char *replacement = arena_format(&pseudonyms->arena, "%s%09" PRIu64, family,
                                           keyed_digest(pseudonyms, 'w', word) % 1000000000);
    *ARRAY_PUSH(pseudonyms->table) = (struct pseudonym){
        replacement, arena_text(&pseudonyms->arena, word.start, span_length(word)), 0};
    pair_texts(pseudonyms, span_of(replacement), word);
    return replacement;
}

static bool is_in_word(char c)
{
    return is_letter(c) || is_digit(c) || c == '-' || (uint8_t)c >= 0x80;
}

const char *pseudonym_of_text(struct pseudonyms *pseudonyms, const char *text)
{
    if (!text)
        return NULL;
    struct strbuf replaced = {0};
    for (const char *at = text; *at;) {
        struct span word = {at, at};
        uint64_t number;
        while (is_in_word(*word.end))
            word.end++;
        bool is_device_number =
            at - text >= 5 && (strncmp(at - 5, "mlx", 3) == 0 || strncmp(at - 5, "hfi", 3) == 0) &&
            at[-1] == '_' && span_to_decimal(word, 99, &number);
        word.end += span_is_empty(word);
        if (!is_in_word(*at) || span_equals(word, "-") || is_device_number ||
            pattern_find(common_word, word))
            strbuf_add_span(&replaced, word);
        else
            strbuf_add(&replaced, pseudonym_of_word(pseudonyms, word));
        at = word.end;
    }
    pair_texts(pseudonyms, strbuf_span(&replaced), span_of(text));
    return strbuf_finish(&replaced, &pseudonyms->arena);
}

const char *pseudonym_fingerprint(struct pseudonyms *pseudonyms, const char *text)
{
    return arena_format(&pseudonyms->arena, "%08" PRIx32,
                        (uint32_t)keyed_digest(pseudonyms, 't', span_of(text)));
}

static uint64_t find_real_guid(const void *context, uint64_t pseudonym)
{
    const struct pseudonyms *pseudonyms = context;
    uint32_t index = index_map_get(&pseudonyms->guid_by_replacement, pseudonym);
    return index == NONE ? pseudonym : pseudonyms->real_guids.items[index];
}

static const char *find_real_text(const void *context, struct span pseudonym)
{
    const struct pseudonyms *pseudonyms = context;
    uint32_t index = index_map_get(&pseudonyms->text_by_replacement, hash_span(pseudonym));
    return index == NONE ? NULL : pseudonyms->real_texts.items[index];
}

static const char *hide_text(void *context, const char *text)
{
    return pseudonym_of_text(context, text);
}

const struct real_names *pseudonyms_keep_real_names(struct pseudonyms *pseudonyms)
{
    pseudonyms->real_names =
        (struct real_names){pseudonyms, find_real_guid, find_real_text, pair_guids, hide_text};
    return &pseudonyms->real_names;
}

void pseudonyms_release(struct pseudonyms *pseudonyms)
{
    free(pseudonyms->table.items);
    free(pseudonyms->real_guids.items);
    free(pseudonyms->real_texts.items);
    index_map_release(&pseudonyms->guid_by_replacement);
    index_map_release(&pseudonyms->text_by_replacement);
    index_map_release(&pseudonyms->guid_by_original);
    index_map_release(&pseudonyms->word_by_original);
    arena_release(&pseudonyms->arena);
}
