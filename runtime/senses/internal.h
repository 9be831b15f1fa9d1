/* What the files of the senses share. */
#ifndef SKULK_SENSES_INTERNAL_H
#define SKULK_SENSES_INTERNAL_H

#include "base/curve.h"
#include "grid/flood.h"
#include "senses/senses.h"
#include "senses/sight_sieve.h"
#include "world/rules.h"

enum { REMEMBERED_ECHOES = 6 };

#define FARTHEST_SIGHT 1e5

/* An archetype's `senses`. scripts/defaults.lua explains each field. */
typedef struct sight_def {
    curve angle, notice_time; /* by distance */
    curve dimness;            /* scales notice_time, by the light on the body; may be empty */
    double range;             /* NaN as written: that of the last point of `angle` */
    sight_sieve sieve;
    double reaction, forget_time, remember, glimpse, close;
    double every, glance_every;
    int look_period, glance_period; /* those in ticks; the second is a multiple of the first */
    double dark, beam_range, beam_angle, witness_range, witness_close;
    int priority, body_priority, beam_priority;
} sight_def;

typedef struct hearing_def {
    double factor, loud, noticeable, lasting, gap, muffle;
    bool by_path, ask_game;
} hearing_def;

typedef struct pain_def {
    double delay;
    int priority;
} pain_def;

typedef struct interest_def {
    double span, moved, trail_length, trail_lull;
} interest_def;

typedef struct mood_def {
    double sight, hearing, notice;
} mood_def;

typedef struct senses_def {
    sight_def sight;
    hearing_def hearing;
    pain_def pain;
    interest_def interest;
    const value *moods;
    const mood_def *mood_defs; /* in the order of `moods` */
} senses_def;

/* The disturbance that an agent is causing. Its steps and glimpses of it, close together in place
 * and time, are one disturbance; so is its body. */
typedef struct trail {
    int id, tick;
    place start;
    bool dead;
} trail;

typedef struct perceiver {
    const senses_def *def;
    const attention *focus;
    name mood;
    const mood_def *temper;   /* what its moods come to */
    int hearing_since, heard; /* the ticks at which a noticeable sound began and last came */
    int felt;                 /* the tick of the latest blow it knows of */
    int pain_due;             /* when that will register; 0 if it has */
    interest interest;
    trail trail;
    bool minds_company;      /* see senses_mind_company() */
    ARRAY(int) dismissed;    /* lasting disturbances */
    ARRAY(contact) contacts; /* in order of `who` */
} perceiver;

typedef struct added_mood {
    agent_id agent;
    name mood;
} added_mood;

/* How loud one sound is to one listener. */
typedef struct audition {
    int slot;
    foothold node;
    bool by_path; /* it may be louder yet by the walk to that node */
    double level;
} audition;

/* A lasting disturbance that a faction has checked. */
typedef struct retired {
    int id;
    name faction;
} retired;

struct senses {
    world *world;
    sounds *sounds;
    const clouds *clouds;
    const lights *lights;
    const answers *answers;
    const senses_def *archetypes;
    double farthest_beam, farthest_happening; /* the greatest among them */
    ARRAY(perceiver) slots;
    ARRAY(retired) retired;
    ARRAY(added_mood) added_moods;
    ARRAY(const mood_def *) blends; /* what those have come to */
    int disturbances; /* ids given out so far; the level's emitters have the negative ones */

    ARRAY(sighting) sightings; /* in this tick */
    agent_id appraiser;
    ARRAY(appraisal) appraisals;
    agent_id echoes_for;
    int echo_count;
    echo echoes[REMEMBERED_ECHOES];
    neighbour_list near;
    flood *flood;
    ARRAY(audition) auditions;
    itinerary way;
};

/* Where its contact with somebody is, or would go. */
static inline int contact_place(const perceiver *p, agent_id who) {
    int low = 0, high = p->contacts.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (p->contacts.items[middle].who < who)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static inline contact *find_contact(const perceiver *p, agent_id who) {
    int index = contact_place(p, who);
    bool found = index < p->contacts.count && p->contacts.items[index].who == who;
    return found ? &p->contacts.items[index] : NULL;
}

static inline double sight_scale(const perceiver *p) {
    return p->focus->sight * p->temper->sight;
}

static inline double hearing_factor(const perceiver *p) {
    return p->def->hearing.factor * p->focus->hearing * p->temper->hearing;
}

static inline double sight_range(const perceiver *p) {
    return p->def->sight.range * sight_scale(p);
}

/* Half the angle of view at a distance, in degrees. */
static inline double sight_half_angle(const perceiver *p, double distance) {
    return curve_at(&p->def->sight.angle, distance / sight_scale(p)) / 2;
}

/* How far off it could see a body at `at`, by the light there. The rest is as for
 * senses_sight_covers(). */
double sight_range_at(const senses *s, agent_id id, place eye, vec2 gaze, place at);

/* Works out an agent's temper afresh, and drops a mood of its own that its archetype lacks. */
void moods_bind(senses *s, agent_id id);
void moods_forget(senses *s, agent_id id);

void sight_look(senses *s, int slot);
void sight_forget(senses *s, int slot, agent_id removed);
void sight_draw(const senses *s, int slot, canvas *out);

/* Lets the enemies of an agent whose flashlight is on notice it. */
void beams_show(senses *s, agent_id holder);

/* `keenest` is the greatest hearing factor of any agent. */
void hearing_spread(senses *s, const sound *made, double keenest);

/* Rings at which a listener would hear another's body, as that is moving now. */
void hearing_draw(const senses *s, agent_id listener, agent_id source, canvas *out);

/* The id of the disturbance that an agent is causing where it stands. */
int interests_trail(senses *s, agent_id source);

/* Whether this agent has nothing more to learn from a lasting disturbance. */
bool interests_known(const senses *s, agent_id id, int disturbance);

#endif
