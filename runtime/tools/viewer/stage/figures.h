/* How an agent looks: its body, its awareness meter and its label. */
#ifndef SKULK_VIEWER_STAGE_FIGURES_H
#define SKULK_VIEWER_STAGE_FIGURES_H

#include "skulk/tools.h"
#include "tools/viewer/stage/labels.h"

enum { MOST_FACTIONS = 16 };

/* Gives each faction a colour and an outline of its own, in the order that they are met. */
typedef struct factions {
    char names[MOST_FACTIONS][64];
    int count;
} factions;

int factions_rank(factions *known, const char *name);

typedef struct figure {
    skulk_agent agent;
    skulk_agent_state state;
    skulk_equipment equipment;
    skulk_look look;
    const char *role; /* to be shown; may be NULL */
    skulk_footing footing;
    bool above, below; /* the storey that is shown */
    int faction;       /* its rank; 0 is the player's */
    point at;
    float radius;
} figure;

/* As much of a figure as shows in a crowd. */
typedef struct dot {
    skulk_agent agent;
    int faction, color;
    point at;
    float radius;
    bool alive;
    bool elsewhere; /* it is not on the storey that is shown */
    bool covered;   /* it is above that, or under a floor */
    skulk_place place;
} dot;

enum { LEAST_RADIUS = 4 };

/* In points. Bodies that would be too small to see are enlarged, to at most LEAST_RADIUS. */
float figure_radius(double metres, double zoom);

/* The share that is left. */
double figure_health(const figure *body);

/* For one who is not alive. */
static inline const char *figure_fate(const figure *body) {
    return body->state.unconscious ? "out cold" : "dead";
}

/* With its weapon, a bar if it is hurt, and a dial while it reloads. */
void figure_draw(painter *out, const figure *body);

/* For one who is above the storey that is shown, or under a floor. */
void figure_draw_outline(painter *out, const figure *body);

/* An arrowhead beside one who is on another storey, which says whether up or down. */
void figure_draw_storey(painter *out, const figure *body);

/* For crowds seen from afar. */
void figure_draw_dot(painter *out, const dot *body);

/* A dial that fills around a question mark, and then turns into an exclamation. */
void draw_awareness(painter *out, point at, double awareness);

/* That dial, over its head. Draws nothing for an agent that suspects nothing. */
void figure_draw_meter(painter *out, const figure *body);

/* Keeps labels off its body, and off its meter if that is shown. */
void figure_take_room(const figure *body, bool metered, label_layout *layout);
void figure_draw_brackets(painter *out, const figure *body, color ink);

/* How much a label says. Each adds to the one before. */
typedef enum telling { TELL_ROLE, TELL_NAME, TELL_SKILL, TELL_STATE } telling;

/* Draws nothing if other labels leave no room. */
void figure_draw_label(painter *out, const figure *body, telling told, label_layout *layout);

#endif
