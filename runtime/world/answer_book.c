#include "world/answer_book.h"

static uint32_t key_of(uint64_t question) {
    return (uint32_t)(question >> 33);
}

void answer_book_init(answer_book *book, memory *owner) {
    *book = (answer_book){.index.memory = owner, .data.memory = owner};
}

void answer_book_clear(answer_book *book) {
    book->entries.count = 0;
    book->data.size = 0;
}

static answer_entry *entry_for(const answer_book *book, uint64_t question) {
    if (book->entries.count == 0) return NULL;
    uint32_t at = number_map_get(&book->index, key_of(question));
    while (at != NUMBER_UNSET && book->entries.items[at].answer.question != question)
        at = book->entries.items[at].next;
    return at == NUMBER_UNSET ? NULL : &book->entries.items[at];
}

void answer_book_set(answer_book *book, game_answer latest) {
    if (book->entries.count == 0) number_map_reset(&book->index, 0);
    answer_entry *entry = entry_for(book, latest.question);
    if (!entry) {
        uint32_t *first = number_map_slot(&book->index, key_of(latest.question));
        array_push(book->data.memory, &book->entries, (answer_entry){.next = *first});
        *first = (uint32_t)book->entries.count - 1;
        entry = &book->entries.items[*first];
    }
    if (latest.data.size > entry->answer.data.size) {
        entry->offset = book->data.size;
        writer_claim(&book->data, latest.data.size);
    }
    if (latest.data.size > 0)
        memcpy(book->data.bytes + entry->offset, latest.data.start, latest.data.size);
    entry->answer = latest;
}

game_answer answer_book_at(const answer_book *book, int index) {
    const answer_entry *entry = &book->entries.items[index];
    game_answer found = entry->answer;
    found.data.start = found.data.size > 0 ? book->data.bytes + entry->offset : NULL;
    return found;
}

bool answer_book_find(const answer_book *book, uint64_t question, game_answer *found) {
    const answer_entry *entry = entry_for(book, question);
    if (entry) *found = answer_book_at(book, (int)(entry - book->entries.items));
    return entry != NULL;
}
