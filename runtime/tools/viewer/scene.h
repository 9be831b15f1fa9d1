/* All that decides what a frame shows, apart from the world itself. */
#ifndef SKULK_VIEWER_SCENE_H
#define SKULK_VIEWER_SCENE_H

#include "tools/viewer/editor/editor.h"
#include "tools/viewer/following.h"
#include "tools/viewer/marker_digest.h"
#include "tools/viewer/menus.h"
#include "tools/viewer/offers.h"
#include "tools/viewer/pace.h"
#include "tools/viewer/playtest.h"
#include "tools/viewer/prompt.h"
#include "tools/viewer/stage/camera.h"
#include "tools/viewer/stage/figures.h"
#include "tools/viewer/storeys.h"
#include "tools/viewer/travel.h"
#include "tools/viewer/ui/widgets.h"

typedef enum camera_mode { CAMERA_FREE, CAMERA_FOLLOW, CAMERA_FIT } camera_mode;

/* Of the inspector. */
typedef enum inspector_page {
    PAGE_SKILLS,
    PAGE_STATES,
    PAGE_DATA,
    PAGE_SENSES,
    PAGE_POSTS,
    PAGE_PARAMS,
    PAGE_COST,
    PAGES
} inspector_page;

/* How far the inspector's page is scrolled. All zero on a page that has just been opened. */
typedef struct inspector_place {
    float scroll;
    bool by_hand; /* the user has scrolled it, so it no longer moves by itself */
    int kept;     /* the rank of the running skill that it last kept in view, from 1 */
} inspector_place;

/* What the inspector can show in place of the selected agent. */
typedef enum overview { OVERVIEW_NONE, OVERVIEW_AGENTS, OVERVIEW_LEVEL } overview;

struct scene {
    playtest *test; /* the one that is shown, which may be the editor's */
    editor edit;
    bool live; /* someone is at the keys, so show what they can press */

    bool paused;
    double speed;
    double ticks_due; /* how far real time has run past the latest tick */
    pace rate;
    travel time;
    following follow;
    marker_digest markers;
    const skulk_marker *pointed_marker; /* in the frame that is being drawn; or NULL */

    camera eye;
    extent level;
    storey_view storeys;
    double close_zoom; /* what following comes back to after the whole map was shown */
    float scale;       /* pixels a point, in the latest frame */
    camera_mode mode;
    skulk_agent followed; /* nobody stands for the player */
    bool framed;          /* the camera has been aimed at least once */
    double unseen;        /* seconds of real time since the last frame */

    unsigned layers;
    bool honest;  /* it shows only what the player could see */
    bool thinned; /* some layers were left out for a crowd, or as too small to read */
    factions factions;
    skulk_agent selected;
    const char *awaited; /* the name of an agent to select as soon as it exists, or NULL */
    pointer mouse;
    point stick;     /* the one that aims */
    bool by_gamepad; /* it was touched after the keyboard and the mouse */
    bool aiming;

    skulk_agent carried; /* by the mouse, to be put down where that lets go */
    action placing;      /* it was picked with the mouse, and waits for a click on the map */

    menu_bar menus;
    overview overview;
    skulk_agent listed; /* pointed at in the list of agents, in the frame that is being drawn */
    inspector_page page;
    inspector_place place;
    char tuned_module[160]; /* whose params are shown; empty for those that are running */
    char last_tuned[32];
    prompt typing;
    offers offered;

    bool help_open;
    double hint_seconds;
    float help_scroll, fault_scroll, console_scroll;
};

static inline bool scene_editing(const scene *view) {
    return view->edit.played != NULL;
}

static inline bool scene_follows(const scene *view) {
    return view->test->def->follows;
}

/* A still view of the whole map. */
scene scene_of(playtest *test);
void scene_close(scene *view);

/* To call when the playtest has another world; and the second, when that has another map. */
void scene_survey(scene *view);
void scene_measure(scene *view);

/* Time also stands still in the editor, under the help page, and while a place is chosen or
 * a note or a name is typed. */
bool scene_running(const scene *view);

void scene_select(scene *view, skulk_agent agent);
void scene_select_awaited(scene *view);
void scene_show_page(scene *view, inspector_page page);

/* Showing it a second time goes back to the selected agent. */
void scene_toggle_overview(scene *view, overview which);

/* NULL if nobody is selected, or that agent does not exist at this tick. */
const char *scene_selected_name(const scene *view);

/* Whether the view is the player's; and if so, where that stands. */
bool scene_vantage(const scene *view, skulk_place *at);

/* Whether the view is the player's, and the player cannot see a place. */
bool scene_hides(const scene *view, skulk_place at);

/* Where a body is drawn. Without this, motion would judder whenever frames and ticks are out of
 * step. */
skulk_point scene_between_ticks(const scene *view, skulk_point at, skulk_point velocity);

/* False if there is no such agent. Its place is where it is drawn, between two ticks. */
bool scene_agent(const scene *view, skulk_agent agent, skulk_agent_state *state);

/* Leaves the equipment alone, since most figures are never drawn. */
bool scene_figure(scene *view, skulk_agent agent, figure *body);

/* The player's figure, equipment and all. */
bool scene_player(scene *view, figure *body);

/* The agent that the keys drive, or nobody. */
skulk_agent scene_driven(const scene *view);

/* Where the mouse or the stick points the driven agent. False if neither does. Its z is that of an
 * enemy in view who is drawn there; or NaN, which leaves it to the scripts. */
bool scene_aim(scene *view, skulk_place *at);

/* The place on the floor that is drawn at a point of the window. */
skulk_place scene_floor_at(const scene *view, point at);

/* How an action's key is written, or its button if a gamepad is in use. */
const char *scene_cap(const scene *view, action wanted);

void scene_age(scene *view, double seconds);
void scene_draw(scene *view, painter *out);

#endif
