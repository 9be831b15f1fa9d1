/* How the viewer draws an agent, and the buttons that play one. */
#ifndef SKULK_TOOLS_FIGURES_H
#define SKULK_TOOLS_FIGURES_H

#include "skulk/tools/map.h"

enum { SKULK_MOST_CORNERS = 24 };

/* An archetype's `look`. */
typedef struct skulk_look {
    int color;                               /* 0xRRGGBB; 0 if it has none */
    int corners;                             /* 0 if it has no outline */
    skulk_point outline[SKULK_MOST_CORNERS]; /* in radii, with x ahead */
} skulk_look;

/* False for an agent that has gone. */
SKULK_API bool skulk_agent_look(const skulk_world *world, skulk_agent agent, skulk_look *look);

typedef struct skulk_footing {
    int storey;            /* on a link, that of the nearer end */
    skulk_storeys storeys; /* on a link, those of both ends */
    const char *link;      /* the kind that it is on, or in the queue for; or NULL */
    bool queueing;
    double progress; /* along it, from 0 to 1 */
    skulk_place to;  /* its far end */
} skulk_footing;

/* What an agent stands on. False for an agent that has gone. */
SKULK_API bool skulk_agent_footing(const skulk_world *world, skulk_agent agent,
                                   skulk_footing *footing);

/* The kind of link that agent:use_link(`arm`) would start it across, and the far end; or NULL. */
SKULK_API const char *skulk_agent_link_in_reach(skulk_world *world, skulk_agent agent, double arm,
                                                skulk_place *to);

/* A key or a gamepad button, as inputs.lua names it. */
typedef struct skulk_control {
    const char *name; /* NULL for none */
    const char *file;
    int line; /* 0 if it is not known */
} skulk_control;

/* An entry of inputs.lua. Its strings last until the scripts change. */
typedef struct skulk_button {
    const char *name, *doc; /* `doc` may be NULL */
    skulk_control key, pad, toggle_key, toggle_pad;
    bool held, aimed, repeats, hint;
    bool bare; /* it is written as just its kind */
} skulk_button;

/* Fills in the first `most`, in the order in which they are written, with a later script folder's
 * last. Returns how many that is. */
SKULK_API int skulk_world_buttons(const skulk_world *world, skulk_button *buttons, int most);

/* Adds a warning about the scripts to the reports, unless it is there. It stays until they change.
 */
SKULK_API skulk_status skulk_world_warn(skulk_world *world, const char *message);

/* Whether inputs.lua lists a button. An input that names any other is refused whole. */
SKULK_API bool skulk_world_has_button(const skulk_world *world, const char *button);

#endif
