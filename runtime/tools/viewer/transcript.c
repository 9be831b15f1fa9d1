#include "tools/viewer/transcript.h"

#include <stdio.h>
#include <string.h>

/* Of a longer text, so that no character is cut in two. */
static size_t longest_piece(const char *text, size_t most) {
    size_t length = most;
    while (length > most - 3 && (text[length] & 0xc0) == 0x80)
        length--;
    return length;
}

void transcript_add(transcript *log, voice from, const char *text) {
    while (*text) {
        transcript_line *line = &log->lines[log->next];
        size_t length = strcspn(text, "\n");
        if (length >= sizeof line->text) length = longest_piece(text, sizeof line->text - 1);
        line->from = from;
        snprintf(line->text, sizeof line->text, "%.*s", (int)length, text);
        log->next = (log->next + 1) % TRANSCRIPT_LINES;
        log->count += log->count < TRANSCRIPT_LINES;
        text += length + (text[length] == '\n');
    }
}

const transcript_line *transcript_at(const transcript *log, int index) {
    return &log->lines[(log->next - log->count + index + TRANSCRIPT_LINES) % TRANSCRIPT_LINES];
}
