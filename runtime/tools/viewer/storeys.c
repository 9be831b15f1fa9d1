#include "tools/viewer/storeys.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/viewer/scene.h"

void storeys_name(const skulk_world *world, int storey, char *text, size_t size) {
    skulk_map map;
    if (skulk_world_storey(world, storey, &map) && map.name)
        snprintf(text, size, "%s", map.name);
    else
        snprintf(text, size, "storey %d", storey + 1);
}

/* A name comes before a number, since a storey may be named "1". */
int viewer_find_storey(const skulk_world *world, const char *wanted) {
    skulk_map map;
    int numbered = -1;
    for (int storey = 0; skulk_world_storey(world, storey, &map); storey++) {
        char number[16];
        snprintf(number, sizeof number, "%d", storey + 1);
        if (map.name && strcmp(map.name, wanted) == 0) return storey;
        if (strcmp(number, wanted) == 0) numbered = storey;
    }
    return numbered;
}

/* ---- Measuring ---- */

void storeys_free(storey_view *all) {
    for (int i = 0; i < SKULK_MOST_STOREYS; i++) {
        free(all->surveys[i]);
        all->surveys[i] = NULL;
    }
}

static bool is_as_measured(const storey_view *all, const skulk_map *map) {
    return all->count == map->storeys && all->width == map->width && all->height == map->height;
}

bool storeys_map(const scene *view, int storey, skulk_map *map) {
    if (!skulk_world_storey(view->test->world, storey, map)) return false;
    if (is_as_measured(&view->storeys, map)) map->survey = view->storeys.surveys[storey];
    return true;
}

static bool has_any(const skulk_map *map, skulk_cell_kind kind) {
    for (size_t i = 0; i < (size_t)map->width * (size_t)map->height; i++)
        if (map->kinds[map->cells[i]] == kind) return true;
    return false;
}

void storeys_measure(scene *view) {
    storey_view *all = &view->storeys;
    skulk_map map;
    storeys_free(all);
    for (int i = 0; skulk_world_storey(view->test->world, i, &map); i++) {
        all->count = map.storeys;
        all->width = map.width;
        all->height = map.height;
        all->reliefs[i] = terrain_relief(&map);
        all->roof[i] = i > 0 && map.sculpted && !has_any(&map, SKULK_FLOOR);
        if (i == 0) all->has_gaps = map.storeys > 1 && has_any(&map, SKULK_AIR);
        size_t cells = (size_t)map.width * (size_t)map.height;
        if (!map.sculpted || cells == 0) continue;
        all->surveys[i] = malloc(cells);
        skulk_world_survey(view->test->world, i, all->surveys[i]);
    }
}

/* ---- Choosing ---- */

void storeys_show(scene *view, int storey) {
    storey_view *all = &view->storeys;
    skulk_map map;
    skulk_world_map(view->test->world, &map);
    /* A seek or an undo can bring another level. */
    if (!is_as_measured(all, &map)) storeys_measure(view);
    all->shown = SDL_max(SDL_min(storey, all->count - 1), 0);
    while (all->roof[all->shown])
        all->shown--;
}

static int storey_above(const storey_view *all) {
    int storey = all->shown + 1;
    while (storey < all->count && all->roof[storey])
        storey++;
    return storey;
}

void storeys_show_agent(scene *view, skulk_agent agent) {
    skulk_footing footing;
    if (skulk_agent_footing(view->test->world, agent, &footing)) storeys_show(view, footing.storey);
}

static bool has_changed(const scene *view, last_seen *last, skulk_agent agent) {
    skulk_footing footing;
    last_seen before = *last;
    bool exists = skulk_agent_footing(view->test->world, agent, &footing);
    *last = exists ? (last_seen){agent, footing.storey} : (last_seen){{0}, 0};
    return exists && (before.agent.id != agent.id || before.storey != footing.storey);
}

void storeys_follow(scene *view) {
    storey_view *all = &view->storeys;
    const skulk_world *world = view->test->world;
    storeys_show(view, all->shown);
    if (scene_editing(view)) return;
    skulk_agent player = skulk_world_player(world);
    bool selected_moved = has_changed(view, &all->selected, view->honest ? player : view->selected);
    bool player_moved = has_changed(view, &all->player, player);
    bool at_the_keys = scene_driven(view).id && !view->test->replaying;
    if (selected_moved)
        storeys_show(view, all->selected.storey);
    else if (player_moved && (at_the_keys || !all->selected.agent.id))
        storeys_show(view, all->player.storey);
    if (all->asked) storeys_show(view, viewer_find_storey(world, all->asked));
    all->asked = NULL;
}

bool storeys_act(scene *view, gesture asked) {
    switch (asked.does) {
    case ACTION_STOREY_UP: storeys_show(view, storey_above(&view->storeys)); return true;
    case ACTION_STOREY_DOWN: storeys_show(view, view->storeys.shown - 1); return true;
    case ACTION_SHOW_STOREY: storeys_show(view, (int)asked.value); return true;
    default: return false;
    }
}

/* ---- Under the pointer ---- */

int storeys_seen_at(const scene *view, skulk_point at) {
    skulk_map map;
    double z;
    for (int storey = view->storeys.shown; storey >= 0; storey--)
        if (storeys_map(view, storey, &map) && terrain_floor(&map, at, &z)) return storey;
    return view->storeys.shown;
}

skulk_place storeys_place(const scene *view, skulk_point at) {
    skulk_map map;
    skulk_place found = {at.x, at.y, NAN};
    if (storeys_map(view, storeys_seen_at(view, at), &map) && map.has_height)
        terrain_floor(&map, at, &found.z);
    return found;
}
