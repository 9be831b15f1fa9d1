/* The game's answers in a history. They are logged as the command `answers`, just before the step
 * or the command that asked. An answer is logged only if it is news: if it differs from the latest
 * to that question in the stretch, or that is two seconds old. */
#ifndef SKULK_TIMELINE_ANSWER_LOG_H
#define SKULK_TIMELINE_ANSWER_LOG_H

#include "timeline/history.h"
#include "world/questions.h"

typedef enum answer_source {
    ANSWERS_LIVE,     /* the game, if there is one */
    ANSWERS_OLD_RUN,  /* the latest that the game gave, on this line or the one that it left */
    ANSWERS_AS_LOGGED /* the line is being followed */
} answer_source;

typedef struct answer_log {
    const history *history;
    const int *now;
    answer_source source;
    answer_book logged; /* since the stretch began */
    answer_book old_run;
    bool gathered; /* `old_run` is up to date. It is made only when it is needed. */
    writer room, command;
} answer_log;

/* From now on, questions come here first. */
void answer_log_init(answer_log *log, const history *h, const int *now, questions *asking);

/* Each takes in an `answers` command: one of the line, or one that a branch plays again. */
void answer_log_follow(answer_log *log, bytes command);
void answer_log_overhear(answer_log *log, bytes command);

/* The command for those of some answers that are news, which now count as logged. It is empty if
 * none is, and lasts until the next call. */
bytes answer_log_news(answer_log *log, const answer_book *fresh);

#endif
