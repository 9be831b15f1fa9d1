/* The overlay is how a player decides where to hide, so it must agree with the rays of sight. */
#include "api/api.h"
#include "world/space.h"

#include <cmocka.h>

static bool in_triangle(skulk_point a, skulk_point b, skulk_point c, place at) {
    const skulk_point corners[] = {a, b, c, a};
    int left = 0, right = 0;
    for (int i = 0; i < 3; i++) {
        vec2 from = {corners[i].x, corners[i].y}, to = {corners[i + 1].x, corners[i + 1].y};
        double lean = vec2_cross(vec2_sub(to, from), vec2_sub(place_xy(at), from));
        left += lean < 0;
        right += lean > 0;
    }
    return left == 3 || right == 3;
}

static bool is_drawn(const skulk_drawing *drawing, skulk_agent owner, skulk_style style, place at) {
    for (const skulk_shape *shape = drawing->shapes; shape < drawing->shapes + drawing->count;
         shape++) {
        const skulk_point *points = shape->points;
        for (int i = 2; shape->style == style && shape->owner.id == owner.id && i < shape->count;
             i++)
            if (in_triangle(points[0], points[i - 1], points[i], at)) return true;
    }
    return false;
}

static skulk_world *draw_sight_in(const char *path, const char *text, skulk_drawing *drawing) {
    const char *folders[] = {"scripts"};
    const skulk_extension *bindings[] = {skulk_stock_bindings()};
    skulk_world_def def = skulk_default_world_def();
    def.level = path;
    def.level_text = text;
    def.script_folders = folders;
    def.extensions = bindings;
    def.script_folder_count = def.extension_count = 1;
    skulk_world *handle;
    assert_int_equal(skulk_world_create(&def, &handle, NULL), SKULK_OK);
    skulk_world_draw_frame(
        handle, &(skulk_frame){SKULK_LAYER_SIGHT, .max = {60, 40}, .reach = INFINITY}, drawing);
    return handle;
}

/* The garage's guard looks into the mail room, whose south wall is at y = 35. */
static void the_far_wall_of_a_dark_room_is_not_lined_with_sight(void **state) {
    (void)state;
    skulk_drawing drawing;
    skulk_world *handle = draw_sight_in("levels/building.lua", NULL, &drawing);
    int patches = 0;
    for (const skulk_shape *each = drawing.shapes; each < drawing.shapes + drawing.count; each++) {
        if (each->kind != SKULK_SHAPE_PATCH) continue;
        skulk_point start = each->points[0];
        assert_false(start.y > 34.99 && start.x < 34);
        patches++;
    }
    assert_true(patches > 0);
    skulk_world_destroy(handle);
}

/* Two guards look at each other over low cover, with a pillar and some grass to one side. */
static const char YARD[] = "local rows = {}\n"
                           "for y = 1, 30 do rows[y] = ('.'):rep(40) end\n"
                           "for y = 12, 18 do rows[y] = ('.'):rep(14) .. '=' .. ('.'):rep(25) end\n"
                           "rows[10] = ('.'):rep(18) .. '#..\"\"' .. ('.'):rep(17)\n"
                           "return { map = table.concat(rows, '\\n'), spawns = {\n"
                           "  { archetype = 'hunter', x = 10.5, y = 15.5, facing = 0 },\n"
                           "  { archetype = 'hunter', x = 26.5, y = 14.5, facing = 190 } } }";

static void the_overlay_shows_where_crouching_hides(void **state) {
    (void)state;
    skulk_drawing drawing;
    skulk_world *handle = draw_sight_in("yard", YARD, &drawing);

    const world *w = handle->sim->world;
    random_stream stream = random_seeded(1, 0);
    int in_view = 0, seen_past_cover = 0, wrong = 0;
    EACH_SLOT (slot, w) {
        const body *b = &w->bodies.items[slot];
        skulk_agent owner = {w->agents.items[slot].id};
        for (int i = 0; i < 1500; i++) {
            vec2 direction = vec2_from_angle(b->gaze + random_between(&stream, -40, 40));
            place at = place_along(b->position, direction, random_between(&stream, 1.5, 20));
            if (!is_drawn(&drawing, owner, SKULK_STYLE_SIGHT, at)) continue;
            double low = b->def->crouched_chest;
            bool seen = space_clear(w, (space_line){b->position, at, body_eye(b), low}, RAY_SIGHT);
            in_view++;
            seen_past_cover +=
                seen && !space_clear(w, (space_line){b->position, at, low, low}, RAY_SIGHT);
            wrong += seen != is_drawn(&drawing, owner, SKULK_STYLE_SIGHT_LOW, at);
        }
    }
    /* It is drawn from a finite number of rays, so it may differ at the edges. */
    assert_in_range(seen_past_cover, in_view / 60, in_view);
    assert_in_range(wrong, 0, in_view / 100);
    skulk_world_destroy(handle);
}

/* One guard stands behind the railing of a gallery, and another looks up at it from the yard. */
static const char GALLERY[] =
    "local yard, gallery = {}, {}\n"
    "for y = 1, 30 do\n"
    "  yard[y] = ('.'):rep(18) .. (y % 8 == 0 and '#' or '.') .. ('.'):rep(21)\n"
    "  gallery[y] = ('.'):rep(6) .. (y > 12 and '=' or '.') .. ('_'):rep(33)\n"
    "end\n"
    "return { storeys = { { map = table.concat(yard, '\\n') },\n"
    "  { z = 3, map = table.concat(gallery, '\\n') } }, spawns = {\n"
    "  { archetype = 'hunter', x = 5.5, y = 13.5, z = 3, facing = 0 },\n"
    "  { archetype = 'hunter', x = 15.5, y = 10.5, facing = 180 } } }";

static bool is_drawn_on(const skulk_world *handle, const skulk_drawing *all, int storey,
                        skulk_agent owner, place at) {
    for (int i = 0; i < all->count; i++)
        if (is_drawn(&(skulk_drawing){&all->shapes[i], 1}, owner, SKULK_STYLE_SIGHT, at) &&
            skulk_shape_storeys(handle, &all->shapes[i], 0, 0).lowest == storey)
            return true;
    return false;
}

static void each_storey_shows_where_a_body_on_it_would_be_seen(void **state) {
    (void)state;
    skulk_drawing drawing;
    skulk_world *handle = draw_sight_in("gallery", GALLERY, &drawing);
    const world *w = handle->sim->world;
    random_stream stream = random_seeded(1, 0);
    EACH_SLOT (slot, w) {
        const body *b = &w->bodies.items[slot];
        skulk_agent owner = {w->agents.items[slot].id};
        int seen_elsewhere = 0, wrong = 0;
        for (int i = 0; i < 4000; i++) {
            const grid *map = world_storey(w, i % 2);
            place at = point_place(
                map, (vec2){random_between(&stream, 0, 30), random_between(&stream, 0, 30)});
            const terrain *ground = grid_terrain(map, cell_under(map, at));
            if (ground->blocks_movement && !ground->open_air) continue;
            bool seen = !ground->open_air &&
                        senses_sight_covers(handle->sim->senses, owner.id, b->position,
                                            vec2_from_angle(b->gaze), at) &&
                        space_clear(w, (space_line){b->position, at, body_eye(b), b->def->chest},
                                    RAY_SIGHT);
            seen_elsewhere += seen && at.z != b->position.z;
            wrong += seen != is_drawn_on(handle, &drawing, map->storey, owner, at);
        }
        assert_in_range(seen_elsewhere, 25, 2000);
        assert_in_range(wrong, 0, seen_elsewhere / 4);
    }
    skulk_world_destroy(handle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_overlay_shows_where_crouching_hides),
        cmocka_unit_test(each_storey_shows_where_a_body_on_it_would_be_seen),
        cmocka_unit_test(the_far_wall_of_a_dark_room_is_not_lined_with_sight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
