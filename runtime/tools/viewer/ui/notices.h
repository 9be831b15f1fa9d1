/* Passing messages. Each topic shows only its latest, so that a flood of one hides no other. */
#ifndef SKULK_VIEWER_UI_NOTICES_H
#define SKULK_VIEWER_UI_NOTICES_H

#include "tools/os/sys.h"

typedef enum notice_topic {
    NOTICE_RELOAD,
    NOTICE_WAITING,
    NOTICE_GLITCH,
    NOTICE_VIEWER,
    NOTICE_TOPICS
} notice_topic;

typedef struct notice {
    char text[256];
    double seconds_left; /* of real time */
} notice;

typedef struct notices {
    notice latest[NOTICE_TOPICS];
} notices;

void notices_post(notices *board, notice_topic topic, const char *format, ...)
    __attribute__((format(SYS_PRINTF, 3, 4)));
void notices_withdraw(notices *board, notice_topic topic);
void notices_age(notices *board, double seconds);

/* How much shows of something that has so long left: 1, until it fades to 0 at the end. */
float notices_presence(double seconds_left);

#endif
