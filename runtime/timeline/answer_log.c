#include "timeline/answer_log.h"

#include <string.h>

/* An answer that is still being asked for is logged again this often. So one that is older than
 * this says nothing of how the game stood. */
enum { FRESH_TICKS = 2 * SKULK_TICKS_PER_SECOND };

enum { DIGEST_SIZE = 8 };

/* Whatever follows a flaw is passed over. */
static void read_into(answer_book *book, bytes command, int tick) {
    bytes list, digest;
    uint64_t size;
    if (*command.start != (TAG_STRING | TAG_NAMED) ||
        !bytes_take(&command, 1 + sizeof "answers", &list) || !bytes_take_varint(&command, &size) ||
        !bytes_take(&command, size, &list))
        return;
    while (bytes_take(&list, DIGEST_SIZE, &digest) && bytes_take_varint(&list, &size)) {
        game_answer each = {bytes_number(digest.start, DIGEST_SIZE), .tick = tick,
                            .guessed = size & 1};
        if (!bytes_take(&list, size / 2, &each.data)) return;
        answer_book_set(book, each);
    }
}

static void gather(answer_log *log) {
    if (log->gathered) return;
    log->gathered = true;
    answer_book_clear(&log->old_run);
    for (int i = 0; i <= history_stretch_at(log->history, *log->now); i++) {
        bytes rest = history_commands(log->history, i, &log->room);
        for (logged_command each; command_log_next(&rest, &each) && each.tick <= *log->now;)
            if (command_is(each.text, "answers")) read_into(&log->old_run, each.text, each.tick);
    }
}

static bool recall(void *self, uint64_t question, game_answer *found) {
    answer_log *log = self;
    if (log->source == ANSWERS_LIVE) return false;
    if (log->source == ANSWERS_AS_LOGGED) {
        answer_book_find(&log->logged, question, found);
        return true;
    }
    gather(log);
    if (!answer_book_find(&log->old_run, question, found) || *log->now - found->tick >= FRESH_TICKS)
        found->guessed = true;
    return true;
}

void answer_log_init(answer_log *log, const history *h, const int *now, questions *asking) {
    *log = (answer_log){h, now, .room.memory = h->memory, .command.memory = h->memory};
    answer_book_init(&log->logged, h->memory);
    answer_book_init(&log->old_run, h->memory);
    asking->recall = recall;
    asking->history = log;
}

void answer_log_follow(answer_log *log, bytes command) {
    read_into(&log->logged, command, *log->now);
}

void answer_log_overhear(answer_log *log, bytes command) {
    gather(log);
    read_into(&log->old_run, command, *log->now);
}

static bool is_news(const answer_log *log, game_answer latest) {
    game_answer known;
    return !answer_book_find(&log->logged, latest.question, &known) ||
           latest.tick - known.tick >= FRESH_TICKS || known.guessed != latest.guessed ||
           known.data.size != latest.data.size ||
           (known.data.size > 0 &&
            memcmp(known.data.start, latest.data.start, known.data.size) != 0);
}

bytes answer_log_news(answer_log *log, const answer_book *fresh) {
    writer *list = &log->room;
    list->size = log->command.size = 0;
    for (int i = 0; i < fresh->entries.count; i++) {
        game_answer each = answer_book_at(fresh, i);
        each.tick = *log->now;
        if (!is_news(log, each)) continue;
        answer_book_set(&log->logged, each);
        if (log->source == ANSWERS_LIVE) log->gathered = false;
        write_fixed(list, each.question, DIGEST_SIZE);
        write_varint(list, 2 * each.data.size + each.guessed);
        write_raw(list, each.data.start, each.data.size);
    }
    if (list->size > 0) write_bytes(&log->command, "answers", list->bytes, list->size);
    return bytes_of(&log->command);
}
