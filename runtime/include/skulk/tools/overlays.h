/* The tables of overlays and styles, and drawing only as much of a world as shows. */
#ifndef SKULK_TOOLS_OVERLAYS_H
#define SKULK_TOOLS_OVERLAYS_H

#include "skulk/draw.h"
#include "skulk/tools/map.h"

/* ---- Overlays ---- */

/* The viewer draws these itself. */
enum { SKULK_LAYER_LABELS = 1 << 29, SKULK_LAYER_METERS = 1 << 30, SKULK_MOST_OVERLAYS = 31 };

typedef enum skulk_overlay_trait {
    SKULK_OVERLAY_BASIC = 1 << 0,   /* --show does not hide it */
    SKULK_OVERLAY_OFF = 1 << 1,     /* at first, since it would bury the rest */
    SKULK_OVERLAY_EDITOR = 1 << 2,  /* the editor shows it */
    SKULK_OVERLAY_HONEST = 1 << 3,  /* so does the player's view */
    SKULK_OVERLAY_BUSY = 1 << 4,    /* it is the first to go in a crowd */
    SKULK_OVERLAY_VITAL = 1 << 5,   /* it stays in any crowd */
    SKULK_OVERLAY_FAR = 1 << 6,     /* it can be read from afar */
    SKULK_OVERLAY_UNOWNED = 1 << 7, /* none of its shapes is one agent's */
    SKULK_OVERLAY_VIEWERS = 1 << 8  /* the library has no shapes for it */
} skulk_overlay_trait;

/* A layer that can be shown and hidden. */
typedef struct skulk_overlay {
    const char *name, *title; /* on the command line, and on its button */
    const char *key;          /* a character, where a US keyboard has it; or a name, such as "F2" */
    const char *help;         /* neighbours with the same words share a line of the help page */
    unsigned layer, traits;
} skulk_overlay;

/* NULL past the last. */
SKULK_API const skulk_overlay *skulk_overlay_at(int index);

/* Those that have all of some traits. With none, that is every one. */
SKULK_API unsigned skulk_layers_with(unsigned traits);

/* The colours that shapes share with the rest of the viewer. */
enum {
    SKULK_INK_SOFT = 0xa9b3c2,
    SKULK_INK_FAINT = 0x808b9c,
    SKULK_INK_TEXT = 0xe6eaf0,
    SKULK_INK_PAPER = 0xf4f0e4,
    SKULK_INK_BLUE = 0x5cb8f0,
    SKULK_INK_ORANGE = 0xeba43a,
    SKULK_INK_YELLOW = 0xf2e268,
    SKULK_INK_RED = 0xff7052,
    SKULK_INK_GREEN = 0x45cfa2,
    SKULK_INK_PINK = 0xdb93c4,
    SKULK_INK_CALM = 0xa3cbf5,
    SKULK_INK_SIGHT = 0x1fc8e3,
    SKULK_INK_VIOLET = 0xc3b0ff,
    SKULK_INK_LIME = 0xb4e66e,
    SKULK_INK_MAGENTA = 0xe055d8,
    SKULK_INK_INDIGO = 0x5560f0,
    SKULK_INK_CRIMSON = 0xf0444e,
    SKULK_INK_LIGHT = 0xfff3c4,
    SKULK_INK_NIGHT = 0x030409,
    SKULK_INK_WALL_EDGE = 0x7c8aa0,
    SKULK_INK_LOW_EDGE = 0x9a886b
};

typedef struct skulk_manner {
    int color;
    float opacity, width, dash; /* of its line; the last two are in points */
    float fill;                 /* the opacity of its inside */
} skulk_manner;

/* From the bottom up. The walls stand on the ground, and the agents on what is above it. */
typedef enum skulk_depth {
    SKULK_DEPTH_BY_KIND, /* areas lie on the ground, and the rest above it */
    SKULK_DEPTH_SHADE,
    SKULK_DEPTH_GROUND,
    SKULK_DEPTH_ABOVE,
    SKULK_DEPTH_AIR
} skulk_depth;

/* An area can be filled in every other stripe. Two with opposite stripes are solid where they
 * overlap. */
typedef enum skulk_stripes { SKULK_SOLID, SKULK_EVEN_STRIPES, SKULK_ODD_STRIPES } skulk_stripes;

/* An entry of the legend. */
typedef struct skulk_sample {
    skulk_shape_kind kind;
    double amount;
    const char *meaning;
} skulk_sample;

/* How the shapes of one style look. */
typedef struct skulk_styling {
    skulk_style style;
    skulk_manner manner; /* at an amount of 0 */
    skulk_sample legend[3];
    const char *heading; /* starts a section of the legend */
    void (*adjust)(const skulk_shape *shape, float amount, skulk_manner *how); /* may be NULL */
    skulk_manner growth; /* what an amount of 1 adds to that, and any colour that it turns to */
    skulk_depth depth;
    skulk_style like;      /* borrows that style's sign, arrow or stripes; or 0 */
    skulk_stripes stripes; /* of a fan or a patch */
    bool hushed; /* in a fight it fades and loses its label, unless it is the selected agent's */
    bool named;  /* its label is written beside it */
    bool kept_clear;    /* no words are written over it */
    bool on_a_body;     /* so it is hidden whenever the body is */
    bool marked_across; /* a line that says so when it goes from one storey to another */
} skulk_styling;

/* In the order of the legend. NULL past the last, and for a style that does not exist. */
SKULK_API const skulk_styling *skulk_styling_at(int index);
SKULK_API const skulk_styling *skulk_styling_of(skulk_style style);

SKULK_API skulk_manner skulk_styling_apply(const skulk_styling *styling, const skulk_shape *shape);

/* ---- Drawing a large world ---- */

/* Enough of an agent to draw it from afar. */
typedef struct skulk_speck {
    skulk_agent agent;
    const char *faction;
    skulk_place at;
    skulk_point velocity;
    skulk_storeys storeys; /* as in skulk_footing */
    double radius;
    int color; /* as in skulk_look */
    bool alive;
} skulk_speck;

/* The agents that stand in a box, in the order of skulk_world_next_agent(). They last until the
 * next call. */
SKULK_API skulk_status skulk_world_specks(skulk_world *world, skulk_point min, skulk_point max,
                                          const skulk_speck **specks, int *count);

/* How many that would be, counting no further than `most`, which is at least 1. */
SKULK_API int skulk_world_count_agents(const skulk_world *world, skulk_point min, skulk_point max,
                                       int most);

typedef struct skulk_frame {
    unsigned layers;
    skulk_point min, max;
    double reach;     /* agents farther than this from the box are not asked for their shapes... */
    skulk_agent only; /* ...nor are any others, if this is somebody */
    double grain;     /* the metres in a pixel; finer detail may be left out */
} skulk_frame;

typedef struct skulk_drawing {
    const skulk_shape *shapes;
    int count;
} skulk_drawing;

/* As skulk_world_draw(), which has an infinite reach and no grain. Gives the list in place. */
SKULK_API skulk_status skulk_world_draw_frame(skulk_world *world, const skulk_frame *frame,
                                              skulk_drawing *drawing);

/* The storeys of a shape of the latest drawing, from one of its points to another. They differ only
 * for a line that climbs or descends. */
SKULK_API skulk_storeys skulk_shape_storeys(const skulk_world *world, const skulk_shape *shape,
                                            int first, int last);

#endif
