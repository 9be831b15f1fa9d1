/* What each agent perceives: who it sees and how aware of them it is, and what has caught its
 * attention. Scripts learn of the world through this and through messages.
 *
 * Events: "spotted" and "lost_sight" (`other` is the enemy), "noticed" (it is no enemy), "interest"
 * (`detail` is its kind, and `other` its cause), and "hurt". */
#ifndef SKULK_SENSES_SENSES_H
#define SKULK_SENSES_SENSES_H

#include "combat/clouds.h"
#include "senses/answers.h"
#include "senses/lights.h"
#include "senses/sounds.h"
#include "world/spatial.h"

typedef struct senses senses;

extern const system_type SENSES_SYSTEM;

/* How the running skill sharpens or dulls the senses. */
typedef struct attention {
    double sight, hearing;   /* scale the ranges */
    double notice;           /* scales the time that awareness takes to fill */
    double loud, noticeable; /* replace the archetype's levels, unless NaN */
    bool combat;             /* looks for heads, and needs only its reaction time */
    bool bold;               /* it goes into the harmless clouds that it would otherwise shun */
    struct ignorance {       /* what is no disturbance to it: */
        bool allies;         /* an ally's noise */
        bool spotted;        /* the sight of an enemy whom it has spotted already */
    } ignores;
} attention;
extern const field ATTENTION_FIELDS[];

/* Somebody that an agent has seen. Only those whom it minds raise awareness. */
typedef struct contact {
    agent_id who;
    int seen;          /* the latest tick at which it was in view */
    int in_view_since; /* 0 while it is not */
    bool detected;     /* awareness has been full, and has not drained since */
    bool spotted;      /* detected, in view, and reacted to */
    double awareness;
    place at;
    vec2 velocity; /* as last seen */
} contact;

/* The one disturbance that an agent is attending to. */
typedef struct interest {
    int id; /* the same for all who noticed it; 0 for none */
    int priority;
    int tick;     /* when it was last noticed */
    bool lasting; /* it stays there to be noticed again, as a body does */
    name kind;
    place at;
    agent_id cause; /* who was heard, glimpsed, felt or found dead; may be nobody */
} interest;

senses *senses_create(world *w, sounds *noises, const clouds *smoke, const lights *lamps,
                      const answers *given);

/* `focus` must last until it is replaced; NULL is the archetype's own senses. */
void senses_attend(senses *s, agent_id id, const attention *focus);

/* Whether the running skill has it looking as it would in a fight. */
bool senses_in_combat(const senses *s, agent_id id);

bool senses_is_bold(const senses *s, agent_id id);

/* One of its archetype's `moods`, which scales its senses under every skill; NULL for none. False
 * if the archetype has no such mood. */
bool senses_set_mood(senses *s, agent_id id, name mood);
name senses_mood(const senses *s, agent_id id);

/* Adds another on top of that, or takes it off. Their effects multiply. */
bool senses_stack_mood(senses *s, agent_id id, name mood, bool on);
bool senses_has_mood(const senses *s, agent_id id, name mood);
name senses_stacked_mood(const senses *s, agent_id id, int index); /* NULL past the last */

/* How many times faster than usual an agent becomes aware of another: 1 for an enemy and 0 for
 * anybody else, unless its monitors have a `notice`. A reason, which is optional, lasts until the
 * next call to a script. */
double senses_notice_factor(const senses *s, agent_id id, agent_id other, const char **reason);

/* To call before a script is told whom an agent sees, apart from its enemies. Following everybody
 * in a crowd is dear, so an agent follows only a few until it is first asked. It then looks round
 * at once, and misses nobody from then on. */
void senses_mind_company(senses *s, agent_id id);

const contact *senses_contacts(const senses *s, agent_id id, int *count);

/* NULL if there is none. */
const contact *senses_contact(const senses *s, agent_id id, agent_id other);

/* The living hostile that it is most aware of, the nearest among equals; NULL if there is none. */
const contact *senses_threat(const senses *s, agent_id id);

/* Whoever, within `range`, is most aware of an agent; NOBODY if none is at all. */
agent_id senses_watcher(senses *s, agent_id id, double range);

/* One agent has looked, and has another spotted. */
typedef struct sighting {
    agent_id by;
    const contact *of;
} sighting;

/* For the systems that step after this one, in the same tick. */
const sighting *senses_sightings(const senses *s, int *count);

/* Whether its archetype can see at all, whatever its skill. */
bool senses_has_eyes(const senses *s, agent_id id);

/* For maps of what is seen. How far an agent's sight goes at most... */
double senses_sight_range(const senses *s, agent_id id);

/* ...and whether, standing at `eye` and looking along the unit vector `gaze`, it would see a body
 * at `at` if no cell were in the way: the shape of its sight, the light there, and smoke. */
bool senses_sight_covers(const senses *s, agent_id id, place eye, vec2 gaze, place at);

/* Whether it is looking at something `height` above a place, however dark it is there... */
bool senses_faces(const senses *s, agent_id id, place at, double height);

/* ...and whether there is light enough to see it. */
bool senses_sees_thing(const senses *s, agent_id id, place at, double height);

/* How many times as long it takes to notice another, for the light that that one stands in. */
double senses_dimness(const senses *s, agent_id id, agent_id other);

/* Within this distance only walls hide anyone from it. */
double senses_close_range(const senses *s, agent_id id);

/* That test. A wall here is also anything solid that it could not see over, standing. */
bool senses_sees_close(const senses *s, agent_id id, place eye, place at);

/* NULL if there is none. */
const interest *senses_interest(const senses *s, agent_id id);

typedef ARRAY(skulk_ray) ray_list;

/* Replaces `rays` with those that the next tick will cast, if nothing changes before then. */
void senses_next_rays(senses *s, memory *owner, ray_list *rays);

/* ---- Why, for tools ---- */

#define TOO_DARK "too dark"

/* How far it can see in the light that there is at a place. */
double senses_range_toward(const senses *s, agent_id id, place at);

/* The first test of sight that another agent fails just now; NULL if it passes them all. */
const char *senses_why_unseen(senses *s, agent_id id, agent_id other);

/* What the game and the scripts said of somebody, when the watched agent last looked. Tools go by
 * this because they cannot ask again: the game has moved on, and a script may leave a trace. */
typedef struct appraisal {
    agent_id who;
    skulk_answer ray;
    double factor; /* as senses_notice_factor() gave it; NaN if that was not asked */
    char reason[NAME_LONGEST + 1];
} appraisal;

/* NULL unless the agent is watched, and had the other in its field of view. */
const appraisal *senses_appraisal(const senses *s, agent_id id, agent_id other);

/* A sound that has reached the watched agent. */
typedef struct echo {
    name kind;
    int tick;
    double level; /* NaN if it did not listen */
    const char *verdict;
    bool heeded;
} echo;

/* The latest few, the newest first. None unless the agent is watched. */
const echo *senses_echoes(const senses *s, agent_id id, int *count);

/* ---- Interests ---- */

/* Offers a disturbance, which takes over if its priority is at least that of the present one.
 * With an id of 0 it is a new one. Returns whether it did take over. */
bool senses_notice(senses *s, agent_id id, interest noticed);

/* This agent stops attending to its interest. */
void senses_dismiss_interest(senses *s, agent_id id);

/* It has been checked: this agent and all its allies stop attending to it, for good. */
void senses_retire_interest(senses *s, agent_id id);

#endif
