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
    return bit_window_read(window, at.x >> 6, at.y) >> (at.x & 63) & 1;
}
