/* The game's answers, each under a digest of its question. */
#ifndef SKULK_WORLD_ANSWER_BOOK_H
#define SKULK_WORLD_ANSWER_BOOK_H

#include "base/bytes.h"
#include "base/number_map.h"

typedef struct game_answer {
    uint64_t question;
    bytes data;   /* one entry of plain data; empty for nil */
    int tick;     /* at which it was recorded */
    bool guessed; /* there was no game to ask, and the recording had no fresh answer */
} game_answer;

typedef struct answer_entry {
    game_answer answer; /* but its data is at `offset` */
    size_t offset;
    uint32_t next; /* with the same key in the index */
} answer_entry;

typedef struct answer_book {
    ARRAY(answer_entry) entries; /* in the order in which they were first asked */
    number_map index;
    writer data;
} answer_book;

void answer_book_init(answer_book *book, memory *owner);
void answer_book_clear(answer_book *book);

/* Replaces any earlier answer to that question. Its data must not be this book's. */
void answer_book_set(answer_book *book, game_answer latest);

/* The data that these give lasts until the book next changes. */
bool answer_book_find(const answer_book *book, uint64_t question, game_answer *found);
game_answer answer_book_at(const answer_book *book, int index);

#endif
