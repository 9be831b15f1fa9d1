/* Editing a level. */
#ifndef SKULK_TOOLS_EDITING_H
#define SKULK_TOOLS_EDITING_H

#include "skulk/skulk.h"

/* A row of the library's table of level entities. Only those that some code singles out have names
 * here: more follow them. */
typedef enum skulk_piece_kind {
    SKULK_PIECE_NONE,
    SKULK_PIECE_GROUP,
    SKULK_PIECE_WAYPOINT,
    SKULK_PIECE_SPAWN, /* this and the rest each lie at one place */
    SKULK_PIECE_POST,
    SKULK_PIECE_ITEM,
    SKULK_PIECE_POINT,
    SKULK_PIECE_EMITTER,
    SKULK_PIECE_LINK,
    SKULK_MOST_PIECE_KINDS = 32,

    /* These have fields, but lie nowhere. */
    SKULK_PIECE_LEVEL,
    SKULK_PIECE_STOREY,
    SKULK_PIECE_CHARACTER /* of the level's own legend, which is the index */
} skulk_piece_kind;

typedef struct skulk_piece_type {
    const char *word; /* "post"; NULL for none, and past the last kind */
    const char *hint; /* how to add one */
    bool turns;
    bool joins; /* it has two ends */
} skulk_piece_type;

SKULK_API skulk_piece_type skulk_piece_describe(skulk_piece_kind kind);

typedef struct skulk_piece_id {
    skulk_piece_kind kind;
    int index; /* among its kind; for a waypoint, that of its path */
    int stop;  /* a waypoint's place in its path, from 0 */
} skulk_piece_id;

typedef struct skulk_piece {
    skulk_piece_id id;
    const char *title; /* its name or its kind; may be NULL */
    skulk_point at;
    double facing;              /* NaN if the level gives none */
    const skulk_point *corners; /* a group's, or the two ends of a link */
    int corner_count;
    bool is_polygon;
    double radius;          /* 0 unless its kind has one */
    int storey, far_storey; /* the second differs only for the far end of a link */
    bool dormant, linked;   /* these and the rest are a spawn's */
    skulk_point link;       /* the waypoint that it makes for first */
    skulk_agent agent;
} skulk_piece;

typedef enum skulk_edit_action {
    SKULK_EDIT_PAINT,  /* `symbol`, along a line `from`, through any `corners`, to `at` */
    SKULK_EDIT_SETTLE, /* brings all else up to date with what has been painted */
    SKULK_EDIT_ADD,    /* a link or a rectangle `from` `at`, or a polygon with `corners`; a waypoint
                          after `piece`, or on a new path; a storey of open air, on top; a character
                          like the standard `symbol`. `text` is one of skulk_world_choice(). */
    SKULK_EDIT_MOVE,   /* to `at`; or one `corner`, from 1, while a rectangle keeps `from` */
    SKULK_EDIT_TURN,
    SKULK_EDIT_LINK,       /* a spawn to the waypoint `other`, or to none */
    SKULK_EDIT_SET,        /* `text` is "path = value"; an empty value takes the key out */
    SKULK_EDIT_ADD_ENTRY,  /* to a table: "path = key = value", or "path = value" for a list */
    SKULK_EDIT_ADD_CORNER, /* to a polygon, `at` a place after `corner` */
    SKULK_EDIT_DELETE,     /* the piece, or one `corner` of a polygon */
    SKULK_EDIT_FILL,       /* `symbol`, over the box `from` `at`, or round it if `hollow` */
    SKULK_EDIT_RESIZE,     /* by `growth` */
    SKULK_EDIT_UNDO,
    SKULK_EDIT_REDO,
    SKULK_EDIT_SAVE
} skulk_edit_action;

typedef enum skulk_side {
    SKULK_LEFT,
    SKULK_TOP,
    SKULK_RIGHT,
    SKULK_BOTTOM,
    SKULK_SIDES
} skulk_side;

typedef struct skulk_edit {
    skulk_edit_action action;
    bool continues; /* the gesture of the edit before, and is undone with it */
    skulk_piece_id piece, other;
    skulk_piece_kind adds;
    skulk_point from, at;
    int storey, from_storey; /* the second is where a new link begins, or a group was */
    int corner;
    const skulk_point *corners;
    int corner_count;
    int growth[SKULK_SIDES]; /* the cells to add; a negative number cuts them off */
    double facing;
    char symbol;
    bool hollow;
    const char *text;
} skulk_edit;

/* All of it lasts until the next edit or reload. */
typedef struct skulk_draft {
    const char *path; /* the level that it was read from, or that a save will write */
    const char *text;
    bool unsaved, can_undo, can_redo;
    int revision; /* changes whenever the text does */
    const skulk_piece *pieces;
    int count;
    skulk_piece_id newest;  /* what the latest edit added or renamed; otherwise none */
    const char *remark;     /* what else it did, which the designer should know; or NULL */
    const char *characters; /* those of the level's own legend */
    skulk_point origin;
} skulk_draft;

/* Makes a world that has no history the picture of a draft of its level. Each edit then lays the
 * level out afresh, and a reload takes up changes to the file unless there are unsaved edits. */
SKULK_API skulk_status skulk_draft_open(skulk_world *world);
SKULK_API bool skulk_draft_get(const skulk_world *world, skulk_draft *draft);

/* One that would leave a broken level is refused. The text is changed in place, so comments stay.
 * Where that cannot be, for an imported level or a part that code builds, the draft becomes a new
 * file; and so it does if somebody else has written the file meanwhile. */
SKULK_API skulk_status skulk_draft_edit(skulk_world *world, const skulk_edit *edit);

/* What may be typed into a field. It is never run as Lua. */
typedef enum skulk_form {
    SKULK_FORM_DATA, /* a number, true, false or a table in braces; anything else is text */
    SKULK_FORM_TEXT,
    SKULK_FORM_NUMBER,
    SKULK_FORM_COLOR, /* 0xRRGGBB or #RRGGBB */
    SKULK_FORM_SWITCH,
    SKULK_FORM_NAMES, /* a list of text, with commas between */
    SKULK_FORM_TABLE, /* entries such as `key = value`, with commas between */
    SKULK_FORM_RECORD /* a heading, for the fields that follow it */
} skulk_form;

enum { SKULK_LONGEST_PATH = 150 };

/* A key that a piece has or could have, or an entry of a table within it. */
typedef struct skulk_draft_field {
    const char *label;
    const char *path; /* for an edit, such as data.loot[2] */
    int depth;
    skulk_form form;
    const char *text;  /* its value, as that would be typed; NULL for none, and for a table */
    const char *usual; /* what leaving it out comes to; may be NULL */
    bool removable;    /* it has a value, and need not */
    bool is_table;     /* its entries follow... */
    int unlisted;      /* ...unless they are too many, too deep or too oddly named */
    const char *const *choices;
    int choice_count;
} skulk_draft_field;

/* They last until the next call on the world. There are none for a piece that does not exist. */
SKULK_API skulk_status skulk_draft_fields(skulk_world *world, skulk_piece_id piece,
                                          const skulk_draft_field **fields, int *count);

/* What a new piece can be, such as the archetypes of a spawn. NULL past the last. */
SKULK_API const char *skulk_world_choice(const skulk_world *world, skulk_piece_kind kind,
                                         int index);

/* Adds to every drawing the cells that are exposed to a standing eye at a place, as far as `range`.
 * A range of 0 ends that. */
SKULK_API void skulk_world_probe(skulk_world *world, skulk_place at, double range);

#endif
