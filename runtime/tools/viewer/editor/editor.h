/* The level editor. It shows a world of its own, which never runs, and hands each new version of
 * the level to the playtest when it is left. */
#ifndef SKULK_VIEWER_EDITOR_EDITOR_H
#define SKULK_VIEWER_EDITOR_EDITOR_H

#include "tools/viewer/editor/form.h"
#include "tools/viewer/playtest.h"
#include "tools/viewer/stage/camera.h"
#include "tools/viewer/ui/keys.h"
#include "tools/viewer/ui/paint.h"

/* Each kind of piece has a tool that adds it. Those of the later kinds follow the probe. */
typedef enum tool {
    TOOL_SELECT,
    TOOL_PAINT,
    TOOL_GROUP,
    TOOL_PATH,
    TOOL_SPAWN,
    TOOL_PROBE = TOOL_PAINT + SKULK_PIECE_ITEM + 1,
    TOOL_LEVEL = ACTION_LEVEL_TOOL - ACTION_TOOL,
    MOST_TOOLS
} tool;

/* What the paint and group tools choose from. */
enum { SHAPE_STROKE, SHAPE_BOX, SHAPE_OUTLINE };
enum { SHAPE_RECTANGLE, SHAPE_POLYGON };

enum { MOST_SUBJECTS = 2, MOST_DRAWN_CORNERS = 128, LONGEST_TRAIL = 128 };

/* None for a tool that adds nothing. */
skulk_piece_kind tool_adds(tool which);

/* Its word is NULL if there is no such tool. */
skulk_piece_type tool_describe(tool which);

/* The part of a piece that the mouse has hold of. */
typedef enum hold_kind {
    HOLD_NOTHING,
    HOLD_BODY,
    HOLD_CORNER,
    HOLD_EDGE,
    HOLD_FACING,
    HOLD_RADIUS,
    HOLD_LINK
} hold_kind;

typedef struct hold {
    hold_kind kind;
    skulk_piece_id piece;
    int corner; /* from 1; for an edge, the one that it starts at */
} hold;

typedef struct editor {
    playtest preview; /* its world is NULL until the editor is first opened */
    playtest *played; /* NULL unless the editor is open */
    int handed_over;  /* the revision that the playtest has */
    bool asking;      /* whether to save before quitting */

    tool tool;
    int choices[MOST_TOOLS]; /* of shape, archetype and so on */
    char brush;
    skulk_piece_id selected;
    int selected_corner;                   /* of a polygon, from 1; or 0 */
    skulk_point drawn[MOST_DRAWN_CORNERS]; /* the corners so far of a new polygon */
    skulk_point trail[LONGEST_TRAIL];      /* where a stroke has been since it was last painted */
    int drawn_count, trail_length;
    skulk_place probe;
    bool probing;
    bool joining;          /* the first end of a new link has been put down... */
    skulk_point first_end; /* ...here */
    int first_storey;
    rect panel;
    float scroll;
    form typing;

    /* The gesture that is under way. */
    bool pressed, moved, begun; /* the last, once it has made an edit */
    hold held;
    unsigned held_sides; /* of the map */
    point pressed_at;
    skulk_point anchor;  /* where it began, or what it measures from */
    int pressed_storey;  /* the one that was shown then */
    bool changed_storey; /* and another has been since */
} editor;

typedef struct scene scene;

/* All zero if the editor has never been opened. */
skulk_draft editor_draft(const editor *edit);

/* NULL if the level has no such piece. */
const skulk_piece *editor_piece(const editor *edit, skulk_piece_id id);

/* The level to restart with. */
viewer_request editor_request(const editor *edit);

/* What a tool can choose from. NULL past the last. */
const char *editor_choice(const editor *edit, tool which, int index);
const char *editor_hint(const editor *edit);

/* The standard characters, and then the level's own. */
typedef struct brushes {
    char symbols[128];
} brushes;

brushes editor_brushes(const editor *edit);
char editor_brush(const editor *edit);

/* One of the things whose fields the side panel shows; or none. */
skulk_piece_id editor_subject(const scene *view, int index);

/* What the camera fits. The level tool has room round the map, to drag its edges into. */
extent editor_extent(const editor *edit);

void editor_toggle(scene *view);

/* Tells of a refusal, and selects whatever the edit made. True if it was carried out. */
bool editor_apply(scene *view, skulk_edit wanted);

/* True if it was the editor's to handle. */
bool editor_act(scene *view, gesture asked, bool *quit);

/* Quits at once, or asks first if there are unsaved edits. */
void editor_ask_to_quit(scene *view, bool *quit);

/* ---- mouse.c ---- */

/* False if the press is left to pan the view. */
bool editor_press(scene *view);

/* To call at each move of the mouse, so that a stroke follows the whole way. */
void editor_trace(scene *view);

/* To call once a frame, however often the mouse has moved. */
void editor_drag(scene *view);
void editor_release(scene *view);

/* The cells that the brush is over, or has been dragged across as a box. */
skulk_edit editor_box(const scene *view);

/* Makes a group of the corners that have been put down. */
void editor_close_polygon(scene *view);

/* Where something put down under the mouse would go. */
skulk_point editor_snapped(const scene *view, bool to_corners);

#endif
