/* Debug drawing: what the agents see, hear and plan, as a list of shapes for any renderer. Joining
 * each shape's points with lines, in skulk_shape_color(), is enough to be useful. */
#ifndef SKULK_DRAW_H
#define SKULK_DRAW_H

#include "skulk/skulk.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The watched agent is the one given to skulk_world_watch(). */
typedef enum skulk_layer {
    SKULK_LAYER_THINGS = 1 << 0,  /* what a player sees: items, shots, smoke, light, goals */
    SKULK_LAYER_SIGHT = 1 << 1,   /* sight shapes, lines to whoever is seen */
    SKULK_LAYER_SOUND = 1 << 2,   /* each recent sound, and hearing ranges */
    SKULK_LAYER_PATHS = 1 << 3,   /* the paths being walked */
    SKULK_LAYER_ROUTES = 1 << 4,  /* patrol routes and groups */
    SKULK_LAYER_TACTICS = 1 << 5, /* interests, last known positions, roles, combat vectors */
    SKULK_LAYER_POSTS = 1 << 6,   /* cover, held posts, the watched agent's candidates */
    SKULK_LAYER_SEARCH = 1 << 7,  /* search maps, claims and canvasses */
    SKULK_LAYER_EXPOSURE =
        1 << 8, /* what the watched agent's faction sees; or the player's enemies */
    SKULK_LAYER_TARGET_VIEW = 1 << 9, /* what their target can see */
    SKULK_LAYER_SPEECH = 1 << 10,     /* barks */
    SKULK_LAYER_ALL = 0x7fffffff      /* with any that a later release adds */
} skulk_layer;

typedef enum skulk_shape_kind {
    SKULK_SHAPE_LINE,    /* an open line through the points */
    SKULK_SHAPE_OUTLINE, /* a closed line through the points */
    SKULK_SHAPE_FAN,     /* filled triangles that all share the first point */
    SKULK_SHAPE_PATCH,   /* a fan that is one piece of a larger area, and so has no rim */
    SKULK_SHAPE_BOX,     /* filled, between two corners: a run of cells */
    SKULK_SHAPE_RING,    /* about the one point, with `radius` */
    SKULK_SHAPE_MARKER   /* a small sign at the one point; the renderer picks it by style */
} skulk_shape_kind;

/* What a shape means. Notes say what `amount` (0 to 1) holds. Later releases may add more. */
typedef enum skulk_style {
    SKULK_STYLE_SIGHT,      /* where a standing body would be seen; the owner's awareness */
    SKULK_STYLE_SIGHT_LOW,  /* the part of that where a crouching body would be seen too */
    SKULK_STYLE_SIGHT_LINE, /* to a hostile agent in sight; awareness of it */
    SKULK_STYLE_SOUND,      /* its full radius; its age, as a share of the time it is shown */
    SKULK_STYLE_PATH,
    SKULK_STYLE_ROUTE,
    SKULK_STYLE_GROUP,
    SKULK_STYLE_GOAL, /* a group that the level's script has marked */
    SKULK_STYLE_ITEM,
    SKULK_STYLE_THROWN, /* its height, as a share of the top of its arc */
    SKULK_STYLE_EMITTER,
    SKULK_STYLE_POINT,
    SKULK_STYLE_INTEREST,
    SKULK_STYLE_LAST_KNOWN, /* a marker with the enemy's name; its age, as a share of a minute */
    SKULK_STYLE_POST,       /* a marker on one that is held */
    SKULK_STYLE_CANDIDATE,  /* a marker; its share of the best score, or 0 and the veto's name */
    SKULK_STYLE_COVER,      /* a short line from a cover post toward its cover; 1 if that is high */
    SKULK_STYLE_ROLE,       /* a marker at the holder, with the role's name */
    SKULK_STYLE_COMBAT_VECTOR, /* a line from the target, with words to name it */
    SKULK_STYLE_EXPOSED,       /* boxes; 1 where a crouching body is seen too, otherwise 0.5 */
    SKULK_STYLE_TARGET_VIEW,   /* the same */
    SKULK_STYLE_SEARCH, /* boxes not yet searched; 0 at the origin, 1 at the edge of the spread */
    SKULK_STYLE_CLAIM,  /* a line from a searcher, and a ring round the area that it has claimed */
    SKULK_STYLE_WEAPON, /* a marker with its kind, on the ground; 0 if it is empty */
    SKULK_STYLE_LINE_OF_FIRE, /* a line from a raised weapon; how well settled the aim is */
    SKULK_STYLE_SHOT,         /* a line; its age, as a share of the time it is shown */
    SKULK_STYLE_HIT,          /* a ring where a shot or blow hurt somebody; its age, likewise */
    SKULK_STYLE_CLOUD,        /* a fan from its middle, with its kind; its thickness */
    SKULK_STYLE_DARK,         /* the outline of a group to be filled, or boxes; the darkness */
    SKULK_STYLE_LAMP,         /* the same, for what lights up the dark; that light */
    SKULK_STYLE_BEAM,         /* a flashlight's fan */
    SKULK_STYLE_SPEECH,  /* a marker at the speaker, with the words; the share that has been said */
    SKULK_STYLE_HEARING, /* a ring within which the player is heard: 1 at once, 0 if it goes on */
    SKULK_STYLE_CANVASS, /* a ring round a canvass, and a box for each cell that is unseen */
    SKULK_STYLE_MOVE, /* a line along a canvass move's gaze, with its name and score; 1 for the best
                       */
    SKULK_STYLE_RAY,  /* a line from a leader to a candidate post */
    SKULK_STYLE_AFFLICTION, /* a ring round the victim, with its kind; the share that is left */
    SKULK_STYLE_GRAPPLE,    /* a ring round the two */
    SKULK_STYLE_SKETCH,     /* whatever a script or an extension has drawn */
    SKULK_STYLE_LINK,       /* a line along one of the level's, with its kind; 1 if it is one-way */
    SKULK_STYLE_AUTO_LINK,  /* the same, for one that was made from the geometry */
    SKULK_STYLE_BODY,  /* a ring round one that is unconscious, carried or hidden, with that word */
    SKULK_STYLE_LOCK,  /* a marker with what it needs; 1 if it bars the watched agent or player */
    SKULK_STYLE_LOUD,  /* boxes where footsteps carry farther; 1 for four times as far */
    SKULK_STYLE_QUIET, /* the same, where they carry less far; 1 for silence */
    SKULK_STYLE_SLOW,  /* the same, where walkers are slowed; the share of speed that they lose */
    SKULK_STYLE_CRAWLSPACE,  /* the same, where only a crouching body fits */
    SKULK_STYLE_BULB,        /* a marker on a lamp; 1 if it shines, otherwise 0 */
    SKULK_STYLE_BROKEN_BULB, /* the same, if it is broken */
    SKULK_STYLE_OBSTACLE     /* the outline of one of the game's */
} skulk_style;

typedef struct skulk_shape {
    size_t size; /* set by the caller */
    skulk_shape_kind kind;
    skulk_style style;
    skulk_agent owner; /* may be nobody */
    int count;         /* of points */
    const skulk_point *points;
    double radius, amount;
    const char *label; /* may be NULL */
    double figure;     /* a number to write after that, in the styles that have one */
    int color;         /* 0xRRGGBB, if the scripts chose one; otherwise 0 */
    /* The z of each point. skulk_draw_shape() takes NULL for the lowest floor. */
    const double *heights;
} skulk_shape;

/* Lists the shapes of some layers that may touch a box. Its corners may be infinite, not NaN. */
SKULK_API skulk_status skulk_world_draw(skulk_world *world, unsigned layers, skulk_point min,
                                        skulk_point max);

/* One of that list. False past the last. The list, its points and its labels last until the world
 * is next drawn or changed. */
SKULK_API bool skulk_world_shape(const skulk_world *world, int index, skulk_shape *shape);

/* The colour that the scripts chose, or else one that suits its style, as 0xRRGGBB. */
SKULK_API int skulk_shape_color(const skulk_shape *shape);

#ifdef __cplusplus
}
#endif

#endif
