/* What barks.lua and the archetypes say about speech. */
#ifndef SKULK_TACTICS_BARKS_RULES_H
#define SKULK_TACTICS_BARKS_RULES_H

#include "world/system.h"

enum { MOST_LINES = 64 }; /* of one kind, in one voice */

/* An entry of barks.lua. */
typedef struct bark_def {
    const value *lines, *voices; /* a list of text, and a map of such lists; either may be NULL */
    int priority;
    double cooldown, patience, earshot;
    double pace, pause;
    double line_cooldown;
    bool needed;
    name sound, subject; /* either may be NULL */
} bark_def;

/* A line is text, or { text, to_ally = true }. */
static inline const value *line_text(const value *line) {
    return line->type == VALUE_TABLE ? value_item_from(line->first) : line;
}

static inline bool line_is_to_ally(const value *line) {
    const value *mark = value_get(line, "to_ally");
    return mark && mark->truth;
}

typedef struct voice_def {
    name voice; /* may be NULL */
    bool mute;
} voice_def;

typedef struct bark_rules {
    const value *list;
    const bark_def *kinds;
    const voice_def *archetypes;
} bark_rules;

/* NULL on a problem. */
const bark_rules *bark_rules_compile(const definitions *scripts);

/* NULL for a kind that a reload has taken away. */
const bark_def *bark_rules_find(const bark_rules *rules, name kind);

/* Fails, with a problem at `asker`, unless some kind has lines in this voice. */
bool bark_rules_check_voice(const bark_rules *rules, const char *voice, const value *asker,
                            problem *out);

#endif
