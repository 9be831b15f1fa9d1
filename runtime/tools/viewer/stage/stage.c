/* The world as the camera sees it. Detail is shed as the crowd in view grows and as the camera
 * draws back, which keeps both the picture legible and the frame quick. */
#include <math.h>
#include <stdlib.h>

#include "tools/viewer/panels.h"
#include "tools/viewer/stage/captions.h"
#include "tools/viewer/stage/crowd.h"
#include "tools/viewer/stage/terrain.h"
#include "tools/viewer/ui/palette.h"

enum { MOST_FIGURES = 500, MOST_WITH_SIGHT = 100, MOST_WITH_OVERLAYS = 400, MOST_LABELLED = 96 };

/* Metres from which an agent's overlays are drawn into view: the most that brings in no crowd. */
static const double REACHES[] = {12, 40, 160, INFINITY};

/* In points a metre. Things are labelled from twice the zoom that agents are. */
static const double LABEL_ZOOM = 5, OVERLAY_ZOOM = 1;

/* How much the storeys below the shown one are dimmed; and then they and their agents together. */
static const float GROUND_VEIL = 0.35F, VEIL = 0.3F;

static const float LABEL_REACH =
    40; /* points from which an agent's meter or label reaches into view */

typedef struct census {
    figure figures[MOST_FIGURES];
    bool covered[MOST_FIGURES]; /* as in a dot */
    int count;                  /* of those in view that fit above */
    bool crowded;               /* there are more */
    bool fight;                 /* one of them is in one */
    skulk_agent hovered;
} census;

static void take_census(scene *view, census *seen) {
    seen->count = 0;
    seen->crowded = seen->fight = false;
    seen->hovered =
        view->help_open || view->honest || scene_editing(view) || view->aiming || view->by_gamepad
            ? (skulk_agent){0}
        : view->listed.id ? view->listed
                          : crowd_pointed_at(view);
    for (crowd each = crowd_in(view, rect_inset(view->eye.frame, -LABEL_REACH));
         crowd_next(&each);) {
        seen->crowded = seen->count == MOST_FIGURES;
        if (seen->crowded) return;
        figure *body = &seen->figures[seen->count];
        *body = (figure){0};
        seen->covered[seen->count] = each.current.covered;
        seen->count +=
            scene_figure(view, each.current.agent, body) &&
            skulk_agent_get_equipment(view->test->world, body->agent, &body->equipment) == SKULK_OK;
        skulk_tactics tactics = {.size = sizeof tactics};
        seen->fight |=
            skulk_agent_get_tactics(view->test->world, body->agent, &tactics) == SKULK_OK &&
            tactics.fighting;
    }
}

static unsigned layers_shown(const scene *view) {
    if (scene_editing(view)) return skulk_layers_with(SKULK_OVERLAY_EDITOR);
    return view->honest ? skulk_layers_with(SKULK_OVERLAY_HONEST) : view->layers;
}

static unsigned layers_of_shapes(const scene *view) {
    return layers_shown(view) & ~skulk_layers_with(SKULK_OVERLAY_VIEWERS);
}

static int agents_within(const scene *view, double reach, int most) {
    skulk_point min, max;
    camera_bounds(&view->eye, 0, &min, &max);
    return skulk_world_count_agents(view->test->world, (skulk_point){min.x - reach, min.y - reach},
                                    (skulk_point){max.x + reach, max.y + reach}, most);
}

/* The layers that a crowd leaves room for, and that are large enough to read. */
static unsigned layers_kept(const scene *view) {
    unsigned kept = layers_of_shapes(view);
    int nearby = agents_within(view, REACHES[0], MOST_WITH_OVERLAYS + 1);
    if (nearby > MOST_WITH_SIGHT) kept &= ~skulk_layers_with(SKULK_OVERLAY_BUSY);
    if (view->eye.zoom < OVERLAY_ZOOM) kept &= skulk_layers_with(SKULK_OVERLAY_FAR);
    if (nearby > MOST_WITH_OVERLAYS) kept &= skulk_layers_with(SKULK_OVERLAY_VITAL);
    return kept;
}

static double overlay_reach(const scene *view) {
    int choice = 0;
    while (choice + 1 < COUNT_OF(REACHES) &&
           agents_within(view, REACHES[choice + 1], MOST_WITH_SIGHT + 1) <= MOST_WITH_SIGHT)
        choice++;
    return REACHES[choice];
}

static skulk_storeys *storeys_of_shapes(const skulk_world *world, skulk_drawing drawing) {
    skulk_storeys *found = calloc((size_t)drawing.count + 1, sizeof *found);
    for (int i = 0; found && i < drawing.count; i++)
        found[i] = skulk_shape_storeys(world, &drawing.shapes[i], 0, drawing.shapes[i].count - 1);
    return found;
}

/* The caller frees its `storeys`. */
static overlay ask_for_shapes(const scene *view, const camera *eye, skulk_frame frame) {
    skulk_world *world = view->test->world;
    frame.grain = 1 / (eye->zoom * view->scale);
    overlay shown = {.eye = eye,
                     .view = view,
                     .storey = view->storeys.shown,
                     .selected = view->selected,
                     .player = skulk_world_player(world),
                     .labelled =
                         (layers_shown(view) & SKULK_LAYER_LABELS) && eye->zoom >= 2 * LABEL_ZOOM};
    if (skulk_world_draw_frame(world, &frame, &shown.drawing) != SKULK_OK) shown.drawing.count = 0;
    for (int i = 0; i < shown.drawing.count; i++)
        shown.has_candidates |= shown.drawing.shapes[i].style == SKULK_STYLE_CANDIDATE;
    if (view->storeys.count > 1) shown.storeys = storeys_of_shapes(world, shown.drawing);
    return shown;
}

static void draw_map(const scene *view, painter *out, const overlay *shown) {
    skulk_map map;
    storeys_map(view, shown->storey, &map);
    terrain_draw_ground(out, shown->eye, &map, view->storeys.reliefs[shown->storey]);
    /* Darkness would hide what is being painted. */
    bool painting = scene_editing(view) && view->edit.tool == TOOL_PAINT;
    overlay_draw(out, shown, painting ? SKULK_DEPTH_GROUND : SKULK_DEPTH_SHADE, SKULK_DEPTH_GROUND);
    terrain_draw_obstacles(out, shown->eye, &map);
    overlay_draw(out, shown, SKULK_DEPTH_ABOVE, SKULK_DEPTH_ABOVE);
}

/* The selected agent keeps the layers that a crowd has lost. */
static void draw_selection(const scene *view, painter *out, const camera *eye, unsigned layers) {
    skulk_agent_state selected;
    layers &= ~skulk_layers_with(SKULK_OVERLAY_UNOWNED);
    if (!layers || !scene_agent(view, view->selected, &selected)) return;
    skulk_point at = {selected.x, selected.y};
    overlay shown =
        ask_for_shapes(view, eye, (skulk_frame){layers, at, at, .only = view->selected});
    shown.selected_only = true;
    overlay_draw(out, &shown, SKULK_DEPTH_SHADE, SKULK_DEPTH_AIR);
    free(shown.storeys);
}

/* The living stand over the dead. */
static void draw_bodies(painter *out, const census *seen, bool below) {
    for (int alive = 0; alive <= 1; alive++) {
        for (int i = 0; i < seen->count; i++) {
            const figure *body = &seen->figures[i];
            if (body->state.alive == alive && body->below == below && !seen->covered[i])
                figure_draw(out, body);
        }
    }
}

/* Where the lowest storey has gaps, the floors above show faintly there, to say where the level
 * goes on. */
static void draw_storeys_above(const scene *view, painter *out, const camera *eye) {
    const storey_view *all = &view->storeys;
    skulk_map map;
    if (!all->has_gaps) return;
    for (int storey = all->count - 1; storey > all->shown; storey--)
        if (!all->roof[storey] && storeys_map(view, storey, &map))
            terrain_draw_trace(out, eye, &map);
}

/* Each storey covers those before it, wherever it has a floor. */
static void draw_storeys_below(const scene *view, painter *out, const census *seen, overlay shown) {
    if (view->storeys.shown == 0) return;
    for (shown.storey = 0; shown.storey < view->storeys.shown; shown.storey++) {
        if (view->storeys.roof[shown.storey]) continue;
        draw_map(view, out, &shown);
        overlay_draw(out, &shown, SKULK_DEPTH_AIR, SKULK_DEPTH_AIR);
    }
    paint_box(out, view->eye.frame, color_faded(INK_VOID, GROUND_VEIL));
    if (!seen->crowded) draw_bodies(out, seen, true);
    paint_box(out, view->eye.frame, color_faded(INK_VOID, VEIL));
}

static void draw_those_elsewhere(painter *out, const census *seen) {
    for (int i = 0; i < seen->count; i++) {
        if (seen->covered[i]) figure_draw_outline(out, &seen->figures[i]);
        figure_draw_storey(out, &seen->figures[i]);
    }
}

static void draw_crowd(scene *view, painter *out) {
    for (crowd each = crowd_in(view, view->eye.frame); crowd_next(&each);)
        figure_draw_dot(out, &each.current);
    figure body = {0};
    if (!scene_player(view, &body)) return;
    figure_draw(out, &body);
    figure_draw_storey(out, &body);
}

static const char *role_of(const overlay *shown, skulk_agent agent) {
    const skulk_drawing *drawing = &shown->drawing;
    for (const skulk_shape *each = drawing->shapes; each < drawing->shapes + drawing->count; each++)
        if (each->style == SKULK_STYLE_ROLE && each->owner.id == agent.id) return each->label;
    return NULL;
}

static void pick_out(scene *view, painter *out, const overlay *shown, skulk_agent agent,
                     label_layout *labels) {
    figure body;
    if (!scene_figure(view, agent, &body)) return;
    body.role = role_of(shown, agent);
    figure_draw_brackets(out, &body, agent.id == view->selected.id ? INK_TEXT : INK_FAINT);
    figure_draw_label(out, &body, TELL_STATE, labels);
}

/* Of those who are neither selected nor pointed at. */
static telling telling_for(const scene *view, const census *seen) {
    if (!(layers_shown(view) & SKULK_LAYER_LABELS)) return TELL_ROLE;
    if (!seen->fight) return TELL_STATE;
    return view->selected.id ? TELL_NAME : TELL_SKILL;
}

/* The post that the selected agent holds is part of its tactics, whether or not all posts show. */
static void draw_held_post(const scene *view, painter *out, overlay shown) {
    skulk_tactics tactics = {.size = sizeof tactics};
    if ((layers_shown(view) & (SKULK_LAYER_TACTICS | SKULK_LAYER_POSTS)) != SKULK_LAYER_TACTICS ||
        skulk_agent_get_tactics(view->test->world, view->selected, &tactics) != SKULK_OK ||
        !tactics.posted ||
        skulk_world_storey_at(view->test->world, tactics.post) != view->storeys.shown)
        return;
    skulk_point at = place_point(tactics.post);
    skulk_shape post = {.kind = SKULK_SHAPE_MARKER,
                        .style = SKULK_STYLE_POST,
                        .owner = view->selected,
                        .count = 1,
                        .points = &at};
    shown.drawing = (skulk_drawing){&post, 1};
    shown.storeys = NULL;
    overlay_draw(out, &shown, SKULK_DEPTH_ABOVE, SKULK_DEPTH_ABOVE);
}

/* Words are placed in order of importance, and those that find no room are left out. */
static void annotate(scene *view, painter *out, const census *seen, const overlay *shown) {
    label_layout labels = {.frame = view->eye.frame};
    bool few = seen->count <= MOST_LABELLED, metered = layers_shown(view) & SKULK_LAYER_METERS;
    for (int i = 0; few && i < seen->count; i++)
        figure_take_room(&seen->figures[i], metered, &labels);
    if (scene_editing(view)) {
        captions_draw(out, shown, &labels);
        return;
    }
    if (!view->honest) draw_ghosts(view, out, shown->eye, &labels);
    if (!view->honest) pick_out(view, out, shown, view->selected, &labels);
    if (seen->hovered.id != view->selected.id) pick_out(view, out, shown, seen->hovered, &labels);
    for (int i = 0; few && view->eye.zoom >= LABEL_ZOOM && i < seen->count; i++) {
        figure body = seen->figures[i];
        bool picked = body.agent.id == view->selected.id || body.agent.id == seen->hovered.id;
        if (picked || body.state.playable || body.above || body.below) continue;
        body.role = role_of(shown, body.agent);
        figure_draw_label(out, &body, telling_for(view, seen), &labels);
    }
    for (int i = 0; metered && !seen->crowded && i < seen->count; i++)
        figure_draw_meter(out, &seen->figures[i]);
    captions_draw(out, shown, &labels);
}

static void draw_carried(scene *view, painter *out) {
    figure body = {0};
    if (!scene_figure(view, view->carried, &body)) return;
    paint_line(out, body.at, view->mouse.at, (pen){INK_SOFT, 1, 4});
    body.at = view->mouse.at;
    figure_draw(out, &body);
}

/* Where a noise or a spawn will be. */
static void draw_chosen_place(const scene *view, painter *out) {
    action asked = view->typing.purpose;
    if (!view->placing && asked != ACTION_NOISE && asked != ACTION_SPAWN) return;
    point at = view->placing ? view->mouse.at
                             : camera_to_window(&view->eye, place_point(view->typing.place));
    paint_disc(out, at, 3, INK_BLUE);
    paint_ring(out, at, 14, (pen){INK_BLUE, 2, 4});
}

/* The selected spawn shows its sight, and the probe its view. */
static unsigned layers_for_editor(scene *view) {
    static const double PROBE_RANGE = 40; /* metres */
    const editor *edit = &view->edit;
    const skulk_piece *selected = editor_piece(edit, edit->selected);
    view->selected = selected ? selected->agent : (skulk_agent){0};
    skulk_world_probe(view->test->world, edit->probe, edit->probing ? PROBE_RANGE : 0);
    return SKULK_LAYER_SIGHT;
}

void draw_stage(scene *view, painter *out) {
    camera eye = camera_snapped(&view->eye, out->scale);
    census seen;
    take_census(view, &seen);
    unsigned kept = layers_kept(view), lost = layers_of_shapes(view) & ~kept;
    view->thinned = lost != 0;
    if (scene_editing(view)) lost = layers_for_editor(view);
    skulk_frame frame = {.layers = kept, .reach = overlay_reach(view)};
    camera_bounds(&eye, 0, &frame.min, &frame.max);
    overlay shown = ask_for_shapes(view, &eye, frame);
    shown.crowded = seen.crowded;
    shown.fight = seen.fight;

    draw_storeys_above(view, out, &eye);
    draw_storeys_below(view, out, &seen, shown);
    draw_map(view, out, &shown);
    draw_held_post(view, out, shown);
    if (seen.crowded) {
        draw_crowd(view, out);
    } else {
        draw_those_elsewhere(out, &seen);
        draw_bodies(out, &seen, false);
    }
    overlay_draw(out, &shown, SKULK_DEPTH_AIR, SKULK_DEPTH_AIR);
    annotate(view, out, &seen, &shown);
    free(shown.storeys);
    draw_selection(view, out, &eye, lost);
    draw_carried(view, out);
    draw_chosen_place(view, out);
}
