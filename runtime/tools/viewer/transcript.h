/* The latest lines of the console: what was typed, the answers, and what scripts have printed. */
#ifndef SKULK_VIEWER_TRANSCRIPT_H
#define SKULK_VIEWER_TRANSCRIPT_H

enum { TRANSCRIPT_LINES = 100 };

typedef enum voice { VOICE_TYPED, VOICE_ANSWER, VOICE_PRINTED } voice;

typedef struct transcript_line {
    voice from;
    char text[200];
} transcript_line;

typedef struct transcript {
    transcript_line lines[TRANSCRIPT_LINES]; /* a ring */
    int count, next;
} transcript;

/* The text may have many lines, and a long one goes on in the next. */
void transcript_add(transcript *log, voice from, const char *text);

/* The oldest is at 0. */
const transcript_line *transcript_at(const transcript *log, int index);

#endif
