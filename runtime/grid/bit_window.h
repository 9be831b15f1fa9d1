/* A set of cells that all lie in one part of a map. Every window's words start at multiples of 64
 * columns, so two of them merge a word at a time, with no shifting. */
#ifndef SKULK_GRID_BIT_WINDOW_H
#define SKULK_GRID_BIT_WINDOW_H

#include "grid/grid.h"

/* Ready to use, and empty, once `memory` is set. */
typedef struct bit_window {
    memory *memory;
    int first_word, words_across; /* counted from the map's left edge */
    int top, rows;
    ARRAY(uint64_t) words; /* with spare ones beyond the count, for bit_window_add_run() */
} bit_window;

/* Empties the window, and moves it to cover at least `min` to `max`, which are on the map. */
void bit_window_reset(bit_window *window, cell min, cell max);

/* Takes any cell at all. */
bool bit_window_has(const bit_window *window, cell at);

static inline uint64_t *bit_window_word(const bit_window *window, int word, int y) {
    return &window->words
                .items[(y - window->top) * window->words_across + word - window->first_word];
}

/* Takes any word at all: those outside the window are empty. */
static inline uint64_t bit_window_read(const bit_window *window, int word, int y) {
    bool covered = word >= window->first_word && word < window->first_word + window->words_across &&
                   y >= window->top && y < window->top + window->rows;
    return covered ? *bit_window_word(window, word, y) : 0;
}

/* Takes a cell that the window covers. */
static inline void bit_window_remove(bit_window *window, cell at) {
    *bit_window_word(window, at.x >> 6, at.y) &= ~((uint64_t)1 << (at.x & 63));
}

/* Adds `count` cells, or none, along a row. The window must cover them, and `start` in any case.
 * Whether a short run spills into a second word cannot be guessed, so that is always written. */
static inline void bit_window_add_run(bit_window *window, cell start, int count) {
    uint64_t *word = bit_window_word(window, start.x >> 6, start.y);
    int shift = start.x & 63;
    for (; count >= 64; count -= 64 - shift, shift = 0)
        *word++ |= UINT64_MAX << shift;
    uint64_t bits = ((uint64_t)1 << count) - 1;
    word[0] |= bits << shift;
    word[1] |= bits >> 1 >> (63 - shift);
}

/* Visits a window's cells in reading order. Set the windows, and leave the rest zero. Cells that
 * it has come to may be removed. */
typedef struct bit_cursor {
    const bit_window *window;
    const bit_window *also_in; /* may be NULL */
    cell at;
    int words_read;
    uint64_t bits; /* of the latest word, those still to visit */
} bit_cursor;

static inline bool bit_cursor_next(bit_cursor *cursor) {
    const bit_window *window = cursor->window;
    while (!cursor->bits) {
        if (cursor->words_read == window->words.count) return false;
        int index = cursor->words_read++;
        cursor->bits = window->words.items[index];
        cursor->at = (cell){(window->first_word + index % window->words_across) * 64,
                            window->top + index / window->words_across};
        if (cursor->also_in)
            cursor->bits &= bit_window_read(cursor->also_in, cursor->at.x / 64, cursor->at.y);
    }
    cursor->at.x = (cursor->at.x & ~63) + lowest_bit(cursor->bits);
    cursor->bits &= cursor->bits - 1;
    return true;
}

#endif
