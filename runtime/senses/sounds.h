/* Sounds as logical events: those that bodies and the level make by themselves, and what listeners
 * are to hear. */
#ifndef SKULK_SENSES_SOUNDS_H
#define SKULK_SENSES_SOUNDS_H

#include "world/world.h"

typedef struct sounds sounds;

extern const system_type SOUNDS_SYSTEM;

/* An entry of sounds.lua. */
typedef struct sound_def {
    double radius;
    double volume; /* its loudness at the source, which falls to nothing at the edge of its range */
    int priority;
    bool alerts_allies; /* otherwise only those hostile to its maker take notice */
} sound_def;

sounds *sounds_create(world *w);

/* Fails, with a problem at `asker`, for a kind that sounds.lua lacks. */
bool sounds_check(const sounds *s, const char *kind, const value *asker, problem *out);

/* NULL for a kind that a reload has taken away. */
const sound_def *sounds_def(const sounds *s, name kind);

/* What one of the sounds that an agent's body makes by itself would be just now. Its `carry` may be
 * 0. False past the last. */
bool sounds_of_body(const sounds *s, agent_id id, int index, sound *made);

/* The sounds to be heard in this tick, once this system has stepped. */
const sound *sounds_current(const sounds *s, int *count);

#endif
