/* Moods scale an agent's senses under every skill. It has one of its own, and any number on top. */
#include "senses/internal.h"

static const mood_def EVEN_TEMPER = {1, 1, 1};

/* NULL for one that its archetype lacks. */
static const mood_def *mood_named(const perceiver *p, name mood) {
    int index = mood ? value_index(p->def->moods, mood) : -1;
    return index < 0 ? NULL : &p->def->mood_defs[index];
}

/* There are few, and agents point at them. */
static const mood_def *kept_blend(senses *s, mood_def blend) {
    for (int i = 0; i < s->blends.count; i++) {
        const mood_def *each = s->blends.items[i];
        if (each->sight == blend.sight && each->hearing == blend.hearing &&
            each->notice == blend.notice)
            return each;
    }
    mood_def *added = ARENA_NEW(&s->world->keep, mood_def, 1);
    *added = blend;
    array_push(s->world->memory, &s->blends, added);
    return added;
}

void moods_bind(senses *s, agent_id id) {
    perceiver *p = &s->slots.items[slot_of(id)];
    if (!mood_named(p, p->mood)) p->mood = NULL;
    p->temper = p->mood ? mood_named(p, p->mood) : &EVEN_TEMPER;
    ARRAY_EACH (const added_mood, each, &s->added_moods) {
        const mood_def *more =
            each->agent == id && each->mood != p->mood ? mood_named(p, each->mood) : NULL;
        if (more)
            p->temper = kept_blend(s, (mood_def){p->temper->sight * more->sight,
                                                 p->temper->hearing * more->hearing,
                                                 p->temper->notice * more->notice});
    }
}

void moods_forget(senses *s, agent_id id) {
    for (int i = s->added_moods.count - 1; i >= 0; i--)
        if (s->added_moods.items[i].agent == id) array_remove(&s->added_moods, i);
}

bool senses_set_mood(senses *s, agent_id id, name mood) {
    perceiver *p = &s->slots.items[slot_of(id)];
    if (mood && !mood_named(p, mood)) return false;
    if (mood == p->mood) return true;
    p->mood = mood;
    moods_bind(s, id);
    return true;
}

name senses_mood(const senses *s, agent_id id) {
    return s->slots.items[slot_of(id)].mood;
}

static int index_of(const senses *s, agent_id id, name mood) {
    for (int i = 0; i < s->added_moods.count; i++)
        if (s->added_moods.items[i].agent == id && s->added_moods.items[i].mood == mood) return i;
    return -1;
}

bool senses_stack_mood(senses *s, agent_id id, name mood, bool on) {
    int index = index_of(s, id, mood);
    if (on && !mood_named(&s->slots.items[slot_of(id)], mood)) return false;
    if (on == (index >= 0)) return true;
    if (on)
        array_push(s->world->memory, &s->added_moods, (added_mood){id, mood});
    else
        array_remove(&s->added_moods, index);
    moods_bind(s, id);
    return true;
}

bool senses_has_mood(const senses *s, agent_id id, name mood) {
    return senses_mood(s, id) == mood || index_of(s, id, mood) >= 0;
}

name senses_stacked_mood(const senses *s, agent_id id, int index) {
    ARRAY_EACH (const added_mood, each, &s->added_moods)
        if (each->agent == id && each->mood != senses_mood(s, id) && index-- == 0)
            return each->mood;
    return NULL;
}
