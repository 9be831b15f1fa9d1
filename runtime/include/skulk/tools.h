/* Looking inside a world, for the viewer and the skulk program. Not installed, and may change.
 * Nothing here changes the simulation. */
#ifndef SKULK_TOOLS_H
#define SKULK_TOOLS_H

#include "skulk/skulk.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct skulk_point {
    double x, y;
} skulk_point;

/* ---- The level ---- */

typedef enum skulk_cell_kind {
    SKULK_FLOOR,
    SKULK_WALL,
    SKULK_LOW,
    SKULK_WINDOW,
    SKULK_GRASS,
    SKULK_CELL_KINDS
} skulk_cell_kind;

typedef struct skulk_map {
    int width, height; /* in cells */
    double cell_size;
    const uint8_t *cells;       /* row by row, each a map character */
    skulk_cell_kind kinds[256]; /* what each character is most like */
    int spawns;                 /* how many the level lists, dormant ones included */
} skulk_map;

SKULK_API void skulk_world_map(const skulk_world *world, skulk_map *map);

/* Whether a standing eye at one point sees a standing eye at the other, at any range. */
SKULK_API bool skulk_world_can_see(const skulk_world *world, skulk_point from, skulk_point to);

typedef struct skulk_path {
    const skulk_point *points; /* last until the next path is asked for */
    int count;                 /* 0 when there is no path */
    double length;
    const char *reason;  /* why there is none... */
    skulk_point nearest; /* ...and the reachable point nearest to the goal */
} skulk_path;

/* Unsmoothed, the path is optimal, and lists every cell. A radius of 0 fits any one-cell gap. */
SKULK_API skulk_status skulk_world_find_path(skulk_world *world, skulk_point from, skulk_point to,
                                             double radius, bool smooth, skulk_path *path);

/* ---- Checks ---- */

/* Loads and validates the scripts of `def` with no level, in a world of one empty cell. */
SKULK_API skulk_status skulk_world_create_empty(const skulk_world_def *def, skulk_world **world,
                                                skulk_error *error);

/* Finishes the checks that are otherwise spread over ticks (unsaveable data, state hidden in
 * modules), so that skulk_world_report() is complete. */
SKULK_API skulk_status skulk_world_audit(skulk_world *world);

/* How often each kind of glitch has happened. False past the last kind. */
SKULK_API bool skulk_world_glitches(const skulk_world *world, int index, const char **kind,
                                    int *count);

typedef struct skulk_usage {
    size_t bytes, peak_bytes; /* all that the world has asked its allocator for */
    size_t lua_bytes;         /* the part of that which Lua objects occupy */
} skulk_usage;

/* With `collect`, runs a full garbage collection first. */
SKULK_API skulk_status skulk_world_usage(skulk_world *world, bool collect, skulk_usage *usage);

/* ---- Why an agent does what it does ---- */

/* Collects reasons for this agent from its next think on. Nobody stops collecting. */
SKULK_API void skulk_world_watch(skulk_world *world, skulk_agent agent);

typedef struct skulk_skill_status {
    const char *skill;
    const char *reason; /* why it is not running; "" if the agent is not watched or never asked */
    bool running;
} skulk_skill_status;

/* An agent's skills, highest priority first. False past the last. */
SKULK_API bool skulk_agent_skill(const skulk_world *world, skulk_agent agent, int index,
                                 skulk_skill_status *status);

/* What an agent carries. False past the last kind of item. */
SKULK_API bool skulk_agent_item(const skulk_world *world, skulk_agent agent, int index,
                                const char **kind, int *count);

typedef struct skulk_kit {
    const char *weapon; /* NULL if it is unarmed */
    int rounds, magazine, spare;
    double reloading; /* the share of a reload that is still to do; 0 if there is none */
    bool aiming, flashlight;
    const char *in_hand; /* the item that it would throw; may be NULL */
} skulk_kit;

/* What an agent has in its hands. False for an agent that has gone. */
SKULK_API bool skulk_agent_kit(const skulk_world *world, skulk_agent agent, skulk_kit *kit);

enum { SKULK_MOST_CORNERS = 24 };

/* An archetype's `look`. */
typedef struct skulk_look {
    int colour;                              /* 0xRRGGBB; 0 if it has none */
    int corners;                             /* 0 if it has no outline */
    skulk_point outline[SKULK_MOST_CORNERS]; /* in radii, with x ahead */
} skulk_look;

/* False for an agent that has gone. */
SKULK_API bool skulk_agent_look(const skulk_world *world, skulk_agent agent, skulk_look *look);

typedef struct skulk_duty {
    const char *role; /* NULL if it holds none */
    bool posted;      /* whether it holds a post... */
    skulk_point post; /* ...and where that is */
} skulk_duty;

/* The role and the post that an agent holds. False for an agent that has gone. */
SKULK_API bool skulk_agent_duty(const skulk_world *world, skulk_agent agent, skulk_duty *duty);

/* Whether inputs.lua lists a button. An input that names any other is refused whole. */
SKULK_API bool skulk_world_has_button(const skulk_world *world, const char *button);

/* The greatest awareness that any living agent has of this one, from 0 to 1. */
SKULK_API double skulk_agent_noticed(const skulk_world *world, skulk_agent agent);

/* What the level's script has told the player to do, or NULL. */
SKULK_API const char *skulk_world_objective(const skulk_world *world);

/* ---- Debug shapes ---- */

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
    SKULK_LAYER_ALL = (1 << 11) - 1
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

/* What a shape means; the renderer picks the colour. Notes say what `amount` (0 to 1) holds. */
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
    SKULK_STYLE_DARK,         /* the outline of a group, to be filled; its darkness */
    SKULK_STYLE_BEAM,         /* a flashlight's fan */
    SKULK_STYLE_SPEECH,  /* a marker at the speaker, with the words; the share that has been said */
    SKULK_STYLE_HEARING, /* a ring within which the player is heard: 1 at once, 0 if it goes on */
    SKULK_STYLE_CANVASS, /* a ring round a canvass, and a box for each cell that is unseen */
    SKULK_STYLE_MOVE, /* a line along a canvass move's gaze, with its name and score; 1 for the best
                       */
    SKULK_STYLE_RAY,  /* a line from a leader to a candidate post */
    SKULK_STYLE_AFFLICTION, /* a ring round the victim, with its kind; the share that is left */
    SKULK_STYLE_GRAPPLE,    /* a ring round the two */
    SKULK_STYLES
} skulk_style;

typedef struct skulk_shape {
    skulk_shape_kind kind;
    skulk_style style;
    skulk_agent owner; /* may be nobody */
    int first, count;  /* its run of the drawing's points */
    double radius, amount;
    const char *label; /* may be NULL */
    double figure;     /* a number to write after that, in the styles that have one */
    int colour;        /* 0xRRGGBB, if the scripts chose one; otherwise 0 */
} skulk_shape;

typedef struct skulk_drawing {
    const skulk_shape *shapes;
    int count;
    const skulk_point *points;
} skulk_drawing;

/* The shapes of some layers that may touch a box. They last until the next call. */
SKULK_API skulk_status skulk_world_draw(skulk_world *world, unsigned layers, skulk_point min,
                                        skulk_point max, skulk_drawing *drawing);

#ifdef __cplusplus
}
#endif

#endif
