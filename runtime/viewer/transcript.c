#include "viewer/transcript.h"

#include <stdio.h>
#include <string.h>

void transcript_add(transcript *log, voice from, const char *text) {
    while (*text) {
        transcript_line *line = &log->lines[log->next];
        size_t length = strcspn(text, "\n");
        line->from = from;
        snprintf(line->text, sizeof line->text, "%.*s", (int)length, text);
        log->next = (log->next + 1) % TRANSCRIPT_LINES;
        log->count += log->count < TRANSCRIPT_LINES;
        text += length + (text[length] != '\0');
    }
}

const transcript_line *transcript_at(const transcript *log, int index) {
    return &log->lines[(log->next - log->count + index + TRANSCRIPT_LINES) % TRANSCRIPT_LINES];
}
