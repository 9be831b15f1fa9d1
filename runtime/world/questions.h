/* Questions to the game. A question is a name and some plain data. Within one step or command, the
 * same question gets the same answer.
 *
 * None of this is state. A history logs the answers, and stands in for the game later. */
#ifndef SKULK_WORLD_QUESTIONS_H
#define SKULK_WORLD_QUESTIONS_H

#include "base/place.h"
#include "base/value.h"
#include "world/answer_book.h"

enum { LARGEST_ANSWER = 64 << 10 };

typedef struct questions {
    /* Writes the answer, or nothing for nil. NULL if there is no game. */
    void (*ask_game)(void *game, const char *question, const value *about, writer *answer);
    void *game;

    /* It comes first, and gives false to leave the question to the game. May be NULL. */
    bool (*recall)(void *history, uint64_t question, game_answer *found);
    void *history;

    void (*warn_of_guess)(void *owner, const char *question);
    void *owner;

    bool open;         /* what is asked at other times, as for drawing, reaches nobody */
    answer_book fresh; /* of the latest step or command */
    writer question, answer;
    size_t answer_size; /* of the latest */
    arena pool;
} questions;

void questions_init(questions *all, memory *owner);

/* Before each step or command. Clear `open` after it. */
static inline void questions_open(questions *all) {
    answer_book_clear(&all->fresh);
    all->open = true;
}

/* Starts a question. Write what it is about as one unnamed entry, or write nothing. */
writer *questions_begin(questions *all, const char *question);

/* Ends it, and gives the answer, which lasts until the next question; or NULL for nil. */
const value *questions_ask(questions *all);

/* As { x, y, z }, by name. */
void question_write_place(writer *out, const char *key, place at);

#endif
