#include "grid/bit_window.h"

enum { SPARE_WORDS = 2 };

void bit_window_reset(bit_window *window, cell min, cell max) {
    window->first_word = min.x / 64;
    window->words_across = max.x / 64 - min.x / 64 + 1;
    window->top = min.y;
    window->rows = max.y - min.y + 1;
    window->words.count = 0;
    array_extend(window->memory, &window->words, window->rows * window->words_across + SPARE_WORDS);
    window->words.count -= SPARE_WORDS;
}

bool bit_window_has(const bit_window *window, cell at) {
    int word = at.x >> 6;
    if (word < window->first_word || word >= window->first_word + window->words_across)
        return false;
    if (at.y < window->top || at.y >= window->top + window->rows) return false;
    return *bit_window_word(window, word, at.y) >> (at.x & 63) & 1;
}

void bit_window_merge(bit_window *into, const bit_window *from) {
    int top = max_int(into->top, from->top);
    int bottom = min_int(into->top + into->rows, from->top + from->rows);
    int left = max_int(into->first_word, from->first_word);
    int right =
        min_int(into->first_word + into->words_across, from->first_word + from->words_across);
    if (top >= bottom) return;
    ptrdiff_t into_step = into->words_across, from_step = from->words_across;
    for (int word = left; word < right; word++) {
        uint64_t *sum = bit_window_word(into, word, top);
        const uint64_t *added = bit_window_word(from, word, top);
        for (int row = 0; row < bottom - top; row++)
            sum[row * into_step] |= added[row * from_step];
    }
}
