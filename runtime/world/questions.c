#include "world/questions.h"

#include "base/hash.h"

void questions_init(questions *all, memory *owner) {
    *all = (questions){.question.memory = owner, .answer.memory = owner, .pool.memory = owner};
    answer_book_init(&all->fresh, owner);
}

writer *questions_begin(questions *all, const char *question) {
    all->question.size = 0;
    write_table(&all->question, question);
    return &all->question;
}

static bool consult(questions *all, game_answer *found) {
    const value *asked = value_decode(&all->pool, all->question.bytes, all->question.size);
    if (!all->open || !asked) return false;
    if (!all->recall || !all->recall(all->history, found->question, found)) {
        if (!all->ask_game) return false;
        all->answer.size = 0;
        all->ask_game(all->game, asked->name, asked->first, &all->answer);
        found->data = bytes_of(&all->answer);
    }
    if (found->guessed) all->warn_of_guess(all->owner, asked->name);
    answer_book_set(&all->fresh, *found);
    return true;
}

const value *questions_ask(questions *all) {
    write_end(&all->question);
    arena_clear(&all->pool);
    game_answer found = {.question =
                             hash_bytes(HASH_START, all->question.bytes, all->question.size)};
    bool answered = answer_book_find(&all->fresh, found.question, &found) || consult(all, &found);
    all->answer_size = answered ? found.data.size : 0;
    return value_decode(&all->pool, found.data.start, all->answer_size);
}

void question_write_place(writer *out, const char *key, place at) {
    write_table(out, key);
    write_number(out, "x", at.x);
    write_number(out, "y", at.y);
    write_number(out, "z", at.z);
    write_end(out);
}
