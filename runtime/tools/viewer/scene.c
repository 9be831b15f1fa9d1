#include "tools/viewer/scene.h"

#include <math.h>

#include "tools/viewer/editor/gizmos.h"
#include "tools/viewer/panels.h"
#include "tools/viewer/stage/crowd.h"
#include "tools/viewer/ui/palette.h"

static const double PLAYING_ZOOM = 26;                  /* points a metre */
static const double CAMERA_EASE = 0.11;                 /* seconds to get most of the way */
static const double NEAREST_AIM = 2, FARTHEST_AIM = 12; /* metres, by the stick's tilt */

scene scene_of(playtest *test) {
    scene view = {.test = test,
                  .speed = 1,
                  .scale = 1,
                  .ticks_due = 1,
                  .mode = test->def->look.zoom ? CAMERA_FOLLOW : CAMERA_FIT,
                  .eye = {.zoom = PLAYING_ZOOM},
                  .storeys.asked = test->def->look.storey,
                  .layers = test->def->look.layers,
                  .awaited = test->def->look.watched};
    scene_survey(&view);
    return view;
}

void scene_close(scene *view) {
    following_end(view);
    prompt_free(&view->typing);
    offers_free(&view->offered);
    storeys_free(&view->storeys);
    marker_digest_free(&view->markers);
}

void scene_measure(scene *view) {
    skulk_map map;
    storeys_measure(view);
    for (int i = 0; storeys_map(view, i, &map); i++)
        view->level = i == 0 ? terrain_extent(&map) : terrain_widen(&map, view->level);
    if (scene_editing(view)) view->level = editor_extent(&view->edit);
}

void scene_survey(scene *view) {
    marker_digest_free(&view->markers);
    if (!view->test->world) return;
    scene_measure(view);
    view->time = (travel){0};
    scene_show_page(view, view->page);
}

bool scene_running(const scene *view) {
    action typing = view->typing.purpose;
    return !view->paused && !view->help_open && !scene_editing(view) && !view->placing &&
           (!typing || typing == ACTION_CONSOLE);
}

void scene_select(scene *view, skulk_agent agent) {
    view->selected = agent;
    if (agent.id) view->overview = OVERVIEW_NONE;
    if (!view->overview) view->place = (inspector_place){0};
    view->tuned_module[0] = '\0';
    view->time.curious = true;
    if (view->test->world) skulk_world_watch(view->test->world, agent);
}

void scene_show_page(scene *view, inspector_page page) {
    view->page = page;
    view->place = (inspector_place){0};
    view->time.curious |= page == PAGE_POSTS;
    skulk_world_profile(view->test->world, page == PAGE_COST);
}

void scene_toggle_overview(scene *view, overview which) {
    view->overview = view->overview == which && !view->honest ? OVERVIEW_NONE : which;
    view->place = (inspector_place){0};
    view->honest = false;
}

const char *scene_selected_name(const scene *view) {
    skulk_agent_state state;
    return scene_agent(view, view->selected, &state) ? state.name : NULL;
}

bool scene_vantage(const scene *view, skulk_place *at) {
    skulk_agent_state player;
    if (!view->honest || scene_editing(view) ||
        !scene_agent(view, skulk_world_player(view->test->world), &player))
        return false;
    *at = (skulk_place){player.x, player.y, player.z};
    return true;
}

bool scene_hides(const scene *view, skulk_place at) {
    skulk_place player;
    return scene_vantage(view, &player) && !skulk_world_can_see_3d(view->test->world, player, at);
}

void scene_select_awaited(scene *view) {
    if (!view->awaited || !view->test->world) return;
    skulk_agent found = skulk_world_find_agent(view->test->world, view->awaited);
    if (!found.id) return;
    scene_select(view, found);
    if (view->test->def->look.zoom) view->followed = found;
    view->awaited = NULL;
}

skulk_point scene_between_ticks(const scene *view, skulk_point at, skulk_point velocity) {
    double behind = view->paused ? 0 : SDL_max(1 - view->ticks_due, 0) / SKULK_TICKS_PER_SECOND;
    return (skulk_point){at.x - velocity.x * behind, at.y - velocity.y * behind};
}

bool scene_agent(const scene *view, skulk_agent agent, skulk_agent_state *state) {
    *state = (skulk_agent_state){.size = sizeof *state};
    skulk_world *world = view->test->world;
    if (!world || !agent.id || skulk_agent_get(world, agent, state) != SKULK_OK) return false;
    skulk_point at = scene_between_ticks(view, (skulk_point){state->x, state->y},
                                         (skulk_point){state->velocity_x, state->velocity_y});
    state->x = at.x;
    state->y = at.y;
    return true;
}

bool scene_figure(scene *view, skulk_agent agent, figure *body) {
    const skulk_agent_state *state = &body->state;
    if (!scene_agent(view, agent, &body->state)) return false;
    camera eye = camera_snapped(&view->eye, view->scale);
    body->agent = agent;
    body->equipment.size = sizeof body->equipment;
    skulk_agent_footing(view->test->world, agent, &body->footing);
    body->above = body->footing.storeys.lowest > view->storeys.shown;
    body->below = body->footing.storeys.highest < view->storeys.shown;
    skulk_agent_look(view->test->world, agent, &body->look);
    body->faction = factions_rank(&view->factions, state->faction ? state->faction : "");
    body->at = camera_to_window(&eye, (skulk_point){state->x, state->y});
    body->radius = figure_radius(state->radius, eye.zoom);
    return true;
}

bool scene_player(scene *view, figure *body) {
    const skulk_world *world = view->test->world;
    return world && scene_figure(view, skulk_world_player(world), body) &&
           skulk_agent_get_equipment(world, body->agent, &body->equipment) == SKULK_OK;
}

skulk_agent scene_driven(const scene *view) {
    const playtest *test = view->test;
    if (!view->live || !test->world || test->def->bot_plays || scene_editing(view) ||
        scene_follows(view) || playtest_timeline(test).lacking)
        return (skulk_agent){0};
    return skulk_world_player(test->world);
}

skulk_place scene_floor_at(const scene *view, point at) {
    return storeys_place(view, camera_to_world(&view->eye, at));
}

static bool point_for(const scene *view, const skulk_agent_state *driven, skulk_point *at) {
    if (!view->by_gamepad) {
        *at = camera_to_world(&view->eye, view->mouse.at);
        return view->mouse.present;
    }
    double tilt = hypotf(view->stick.x, view->stick.y);
    if (tilt == 0) return false;
    double scale = (NEAREST_AIM + (FARTHEST_AIM - NEAREST_AIM) * tilt) / tilt;
    *at = (skulk_point){driven->x + view->stick.x * scale, driven->y + view->stick.y * scale};
    return true;
}

bool scene_aim(scene *view, skulk_place *at) {
    skulk_agent_state driven;
    skulk_point to;
    if (!scene_agent(view, scene_driven(view), &driven) || !point_for(view, &driven, &to))
        return false;
    *at = (skulk_place){to.x, to.y, NAN};
    if (view->storeys.count < 2) return true;
    if (view->storeys.shown != view->storeys.player.storey) *at = storeys_place(view, to);
    crowd_enemy_height(view, camera_to_window(&view->eye, to), &at->z);
    return true;
}

const char *scene_cap(const scene *view, action wanted) {
    return view->by_gamepad ? keys_pad_cap(wanted) : keys_cap(wanted);
}

void scene_age(scene *view, double seconds) {
    view->unseen += seconds;
    if (view->test->world) view->hint_seconds -= seconds;
    notices_age(&view->test->notices, seconds);
}

static void aim_camera(scene *view) {
    double share = view->framed ? 1 - exp(-view->unseen / CAMERA_EASE) : 1;
    int asked = view->test->def->look.zoom;
    if (!view->framed)
        view->close_zoom =
            asked ? asked : fmax(PLAYING_ZOOM, camera_fitting_zoom(&view->eye, view->level));

    skulk_agent_state subject;
    bool found = scene_agent(view, view->followed, &subject) ||
                 scene_agent(view, skulk_world_player(view->test->world), &subject);
    if (view->mode == CAMERA_FOLLOW && !found) view->mode = view->framed ? CAMERA_FREE : CAMERA_FIT;
    if (view->mode == CAMERA_FOLLOW)
        camera_follow(&view->eye, view->level, (skulk_point){subject.x, subject.y},
                      view->close_zoom, share);
    if (view->mode == CAMERA_FIT) camera_fit(&view->eye, view->level, share);
    view->framed = true;
    view->unseen = 0;
}

/* The player's side ranks first, so that it looks the same in every level. */
static void rank_players_faction(scene *view) {
    skulk_agent_state player;
    bool found = scene_agent(view, skulk_world_player(view->test->world), &player);
    factions_rank(&view->factions, found && player.faction ? player.faction : "");
}

static void draw_panels(scene *view, painter *out, rect *room) {
    bool playing = !scene_editing(view), all_told = playing && !view->honest;
    if (playing)
        draw_top_bar(view, out, room);
    else
        draw_editor(view, out, room);
    if (view->live && all_told) draw_layer_bar(view, out, room);
    if (playing) draw_player_bar(view, out, room);
    if (all_told) draw_timeline(view, out, room);
    draw_faults(view, out, room);
    if (all_told) draw_inspector(view, out, room);
    draw_prompt(view, out, room);
}

void scene_draw(scene *view, painter *out) {
    rect room = {0, 0, out->width, out->height};
    view->scale = out->scale;
    view->mouse.region_count = 0;
    view->listed = (skulk_agent){0};
    paint_clip(out, NULL);
    if (view->test->world && view->factions.count == 0) rank_players_faction(view);
    if (view->test->world) storeys_follow(view);

    draw_panels(view, out, &room);
    view->eye.frame = room;
    paint_clip(out, &room);
    paint_box(out, room, INK_VOID);
    if (view->test->world) {
        /* So that the camera leaves no edge of the level under the picker. */
        cut_right(&view->eye.frame, storey_picker_width(view, out));
        aim_camera(view);
        view->eye.frame = room;
        draw_stage(view, out);
        if (scene_editing(view))
            gizmos_draw(view, out);
        else
            draw_player_signs(view, out);
        draw_storey_picker(view, out);
    }
    draw_messages(view, out);
    paint_clip(out, NULL);
    if (!view->honest && !scene_editing(view)) draw_marker_tip(view, out);
    menus_draw_open(view, out);
    if (view->help_open) draw_help(view, out);
    if (view->edit.asking) draw_quit_question(view, out);
}
