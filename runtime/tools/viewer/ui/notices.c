#include "tools/viewer/ui/notices.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

static const double SECONDS_SHOWN = 4, FADE_SECONDS = 0.4;

void notices_post(notices *board, notice_topic topic, const char *format, ...) {
    notice *posted = &board->latest[topic];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(posted->text, sizeof posted->text, format, arguments);
    va_end(arguments);
    posted->seconds_left = SECONDS_SHOWN;
}

void notices_withdraw(notices *board, notice_topic topic) {
    board->latest[topic].seconds_left = 0;
}

void notices_age(notices *board, double seconds) {
    for (notice_topic topic = 0; topic < NOTICE_TOPICS; topic++)
        board->latest[topic].seconds_left -= seconds;
}

float notices_presence(double seconds_left) {
    return (float)fmin(fmax(seconds_left / FADE_SECONDS, 0), 1);
}
