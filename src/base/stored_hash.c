#include "src/base/stored_hash.h"

/* Not hash_mix, which belongs to the hash table and is free to change. */
static uint64_t absorb(uint64_t state, uint64_t word)
{
    state = (state ^ (state >> 29)) * 0xbf58476d1ce4e5b9U + word;
    state = (state ^ (state >> 32)) * 0x9e3779b97f4a7c15U;
    return state ^ (state >> 31);
}

/* Whole words are read with their low byte first, and the rest with its high byte first. */
uint32_t stored_hash(struct span text)
{
    uint64_t state = span_length(text);
    for (; span_length(text) >= 8; text.start += 8) {
        uint64_t word = 0;
        for (unsigned i = 0; i < 8; i++)
            word |= (uint64_t)(uint8_t)text.start[i] << 8 * i;
        state = absorb(state, word);
    }
    uint64_t rest = 0;
    for (; text.start < text.end; text.start++)
        rest = rest << 8 | (uint8_t)*text.start;
    return (uint32_t)absorb(state, rest);
}
