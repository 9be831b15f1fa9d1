/* A small game that owns its bodies, damage, animations and drawing, and asks Skulk only what each
 * guard wants. Reach the green corner with the arrows; Shift crouches, and Tab shows what the
 * guards see. The purple curtains exist in the game alone, and hide you all the same. Guards vault
 * the brown counter.
 *
 *     cc game.c $(pkg-config --cflags --libs skulk sdl2) -lm -o game
 *     ./game [--demo] [RECORDING]       and afterwards:  skulk play RECORDING
 *
 * Save a file in skills/ or archetypes/ while it runs, and the guards change at once. */
#include "why.h"

#include <SDL.h>
#include <math.h>
#include <skulk/draw.h>
#include <stdio.h>
#include <string.h>

enum { COLUMNS = 24, ROWS = 14, PIXELS = 40, ACTORS = 3, ANIMATION_TICKS = 90, DEMO_TICKS = 1800 };
static const double TICK = 1.0 / SKULK_TICKS_PER_SECOND, RADIUS = 0.3, TO_RADIANS = 0.0174532925;

// clang-format off
static const char MAP[ROWS][COLUMNS + 1] = {
    "########################",
    "#.....|........#.......#",
    "#.....|........#.......#",
    "#.....|..###...#..###..#",
    "#........###......###..#",
    "#...................=..#",
    "####..####||||####..####",
    "#......................#",
    "#..##.......##.........#",
    "#..##.......##....|||..#",
    "#......................#",
    "#.........##...........#",
    "#.........##.........EE#",
    "########################",
};
// clang-format on

static const char CAST[] =
    "auto_links = true,"
    "paths = { hall = { { 8.5, 5.5, wait = 1 }, { 21.5, 5.5, wait = 1 } } }, spawns = {"
    "  { archetype = 'player', x = 2.5, y = 2.5 },"
    "  { archetype = 'hunter', x = 21.5, y = 5.5, path = 'hall',"
    "    params = { patrol = { speed = 2.4 } } },"
    "  { archetype = 'sentry', x = 16.5, y = 10.5, facing = 180 } }";

typedef struct actor {
    skulk_agent agent;
    skulk_pose pose;
    char animation[32]; /* empty if none is playing */
    int animation_ticks;
} actor;

typedef struct game {
    skulk_world *world;
    skulk_agent watched;  /* by the why panel */
    actor actors[ACTORS]; /* the player first */
    int health, flash_ticks;
    skulk_point flash[2];
    bool demo, debugging, quit;
} game;

/* ---- The game's own physics ---- */

static char tile_at(double x, double y) {
    return MAP[(int)y][(int)x];
}

static bool is_open(double x, double y) {
    return tile_at(x, y) != '#' && tile_at(x, y) != '=';
}

static bool fits(double x, double y) {
    return is_open(x - RADIUS, y - RADIUS) && is_open(x + RADIUS, y - RADIUS) &&
           is_open(x - RADIUS, y + RADIUS) && is_open(x + RADIUS, y + RADIUS);
}

static void move(skulk_pose *pose, double wanted_x, double wanted_y) {
    pose->velocity_x += (wanted_x - pose->velocity_x) * 0.25;
    pose->velocity_y += (wanted_y - pose->velocity_y) * 0.25;
    if (!fits(pose->x + pose->velocity_x * TICK, pose->y)) pose->velocity_x = 0;
    pose->x += pose->velocity_x * TICK;
    if (!fits(pose->x, pose->y + pose->velocity_y * TICK)) pose->velocity_y = 0;
    pose->y += pose->velocity_y * TICK;
}

/* On a link the physics is off. This game has no animation for one, so it takes Skulk's way across.
 * One that had would play it from `link_from` to `link_to`, for as long as it liked. */
static void follow(skulk_pose *pose, const skulk_intent *wants) {
    pose->z = wants->next.z;
    if (!wants->link) {
        move(pose, wants->velocity_x, wants->velocity_y);
        return;
    }
    pose->x = wants->next.x;
    pose->y = wants->next.y;
    pose->velocity_x = wants->velocity_x;
    pose->velocity_y = wants->velocity_y;
}

static bool crosses_curtain(skulk_point from, skulk_point to) {
    for (int i = 1; i < 100; i++)
        if (tile_at(from.x + (to.x - from.x) * i / 100, from.y + (to.y - from.y) * i / 100) == '|')
            return true;
    return false;
}

static void move_player(game *g) {
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    skulk_pose *pose = &g->actors[0].pose;
    double x = down[SDL_SCANCODE_RIGHT] - down[SDL_SCANCODE_LEFT];
    double y = down[SDL_SCANCODE_DOWN] - down[SDL_SCANCODE_UP];
    if (g->demo && skulk_world_tick(g->world) > DEMO_TICKS / 3) {
        x = pose->x < 4.8 || pose->y > 7.3;
        y = 1 - x;
    }
    pose->crouching = down[SDL_SCANCODE_LSHIFT];
    double speed = (pose->crouching ? 1.3 : 3) / fmax(hypot(x, y), 1);
    if (x != 0 || y != 0) pose->facing = atan2(y, x) / TO_RADIANS;
    move(pose, x * speed, y * speed);
}

/* ---- One tick: tell Skulk, step it, and act on what it wants ---- */

static void tell_skulk(game *g) {
    for (actor *each = g->actors; each < g->actors + ACTORS; each++) {
        skulk_agent_set_pose(g->world, each->agent, &each->pose);
        if (!*each->animation || ++each->animation_ticks < ANIMATION_TICKS) continue;
        skulk_agent_finish_animation(g->world, each->agent, each->animation);
        *each->animation = '\0';
    }
    /* Skulk's grid has the walls already, so only the curtains need an answer. */
    skulk_answer answers[ACTORS * ACTORS];
    skulk_ray ray = {.size = sizeof ray};
    int count;
    if (skulk_world_list_rays(g->world, &count) != SKULK_OK || count > ACTORS * ACTORS) return;
    for (int i = 0; skulk_world_ray(g->world, i, &ray); i++)
        answers[i] = crosses_curtain(ray.from, ray.to) ? SKULK_BLOCKED : SKULK_UNANSWERED;
    skulk_world_answer_rays(g->world, answers, count);
}

static void act_on_event(game *g, actor *who, const skulk_event *event) {
    if (strcmp(event->kind, "bark") == 0) printf("\"%s\"\n", event->text);
    if (strcmp(event->kind, "animation_stopped") == 0) *who->animation = '\0';
    if (strcmp(event->kind, "animation") == 0 && strcmp(event->text, "stretch") == 0) {
        snprintf(who->animation, sizeof who->animation, "%s", event->text);
        who->animation_ticks = 0;
    }
    if (strcmp(event->kind, "shot") == 0) {
        g->flash[0] = (skulk_point){who->pose.x, who->pose.y};
        g->flash[1] = (skulk_point){event->x, event->y};
        g->flash_ticks = 5;
    }
    /* Here any three hits kill. Skulk has only to know that it hurt, and when it was fatal. */
    if (strcmp(event->kind, "damage_proposed") == 0 && who == g->actors)
        skulk_agent_damage(g->world, who->agent, --g->health > 0 ? 1 : 1000, event->other);
}

static void obey_skulk(game *g) {
    skulk_event event = {.size = sizeof event};
    for (int i = 0; skulk_world_event(g->world, i, &event); i++)
        for (actor *each = g->actors; each < g->actors + ACTORS; each++)
            if (each->agent.id == event.agent.id) act_on_event(g, each, &event);
    for (actor *guard = g->actors + 1; guard < g->actors + ACTORS; guard++) {
        skulk_intent wants = {.size = sizeof wants};
        skulk_agent_get_intent(g->world, guard->agent, &wants);
        follow(&guard->pose, &wants);
        guard->pose.facing += remainder(wants.facing - guard->pose.facing, 360) * 0.15;
        guard->pose.crouching = wants.crouching;
    }
}

/* ---- Drawing ---- */

static void set_color(SDL_Renderer *out, int hex) {
    SDL_SetRenderDrawColor(out, (Uint8)(hex >> 16), (Uint8)(hex >> 8), (Uint8)hex, 255);
}

static void draw_box(SDL_Renderer *out, double x, double y, double reach, int color) {
    set_color(out, color);
    SDL_RenderFillRect(out, &(SDL_Rect){(int)((x - reach) * PIXELS), (int)((y - reach) * PIXELS),
                                        (int)(2 * reach * PIXELS), (int)(2 * reach * PIXELS)});
}

static void draw_line(SDL_Renderer *out, skulk_point from, skulk_point to, int color) {
    set_color(out, color);
    SDL_RenderDrawLine(out, (int)(from.x * PIXELS), (int)(from.y * PIXELS), (int)(to.x * PIXELS),
                       (int)(to.y * PIXELS));
}

static void draw_debug_shapes(SDL_Renderer *out, skulk_world *world) {
    skulk_shape shape = {.size = sizeof shape};
    skulk_world_draw(world, SKULK_LAYER_SIGHT | SKULK_LAYER_PATHS, (skulk_point){0, 0},
                     (skulk_point){COLUMNS, ROWS});
    for (int i = 0; skulk_world_shape(world, i, &shape); i++)
        for (int end = 1; end < shape.count; end++)
            draw_line(out, shape.points[end - 1], shape.points[end], skulk_shape_color(&shape));
}

static void draw_actor(SDL_Renderer *out, const actor *who, int color) {
    const skulk_pose *pose = &who->pose;
    double stretch =
        *who->animation ? sin(180.0 * TO_RADIANS * who->animation_ticks / ANIMATION_TICKS) : 0;
    double facing = pose->facing * TO_RADIANS;
    draw_box(out, pose->x, pose->y,
             RADIUS * ((pose->crouching ? 0.7 : 1) + (stretch + pose->z) / 2), color);
    draw_line(out, (skulk_point){pose->x, pose->y},
              (skulk_point){pose->x + 0.7 * cos(facing), pose->y + 0.7 * sin(facing)}, 0xffffff);
}

static void draw(SDL_Renderer *out, game *g) {
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) {
            char tile = MAP[y][x];
            draw_box(out, x + 0.5, y + 0.5, 0.5,
                     tile == '#'   ? 0x55606e
                     : tile == '=' ? 0x7a5c3f
                     : tile == '|' ? 0x5b3f7a
                     : tile == 'E' ? 0x2f7d5b
                                   : 0x1b1f26);
        }
    }
    if (g->debugging) draw_debug_shapes(out, g->world);
    for (int i = 0; i < ACTORS; i++)
        draw_actor(out, &g->actors[i], i == 0 ? 0x5cb8f0 : 0xeba43a);
    for (int i = 0; i < g->health; i++)
        draw_box(out, 0.5 + i * 0.6, 0.5, 0.2, 0xff7052);
    if (g->flash_ticks-- > 0) draw_line(out, g->flash[0], g->flash[1], 0xfff3c4);
    why_draw(out, g->world, &g->watched, PIXELS, COLUMNS * PIXELS);
    SDL_RenderPresent(out);
}

/* ---- Setting up ---- */

static void print_message(void *user, skulk_severity severity, const char *message) {
    (void)user;
    fprintf(severity == SKULK_PRINTED ? stdout : stderr, "%s\n", message);
}

/* The game's own map, as a level in which curtains and the way out are floor. */
static void write_level(char *text, size_t size) {
    SDL_strlcpy(text, "return { legend = { ['|'] = 'floor', E = 'floor' }, map = [[\n", size);
    for (int y = 0; y < ROWS; y++) {
        SDL_strlcat(text, MAP[y], size);
        SDL_strlcat(text, "\n", size);
    }
    snprintf(text + strlen(text), size - strlen(text), "]], %s }", CAST);
}

static bool open_world(game *g) {
    char stock[4096], level[2048];
    if (!skulk_stock_scripts(stock, sizeof stock)) return puts("no stock scripts"), false;
    write_level(level, sizeof level);
    skulk_world_def def = skulk_default_world_def();
    def.level = "the game's map";
    def.level_text = level;
    def.script_folders = (const char *[]){stock, "."};
    def.script_folder_count = 2;
    def.extensions = (const skulk_extension *[]){skulk_stock_bindings()};
    def.extension_count = 1;
    def.log.write = print_message;
    skulk_error error;
    if (skulk_world_create(&def, &g->world, &error) != SKULK_OK) return puts(error.message), false;

    skulk_agent agent = {0};
    for (actor *each = g->actors; each < g->actors + ACTORS; each++) {
        skulk_agent_state state = {.size = sizeof state};
        each->agent = agent = skulk_world_next_agent(g->world, agent);
        skulk_agent_get(g->world, agent, &state);
        each->pose = skulk_default_pose();
        each->pose.x = state.x;
        each->pose.y = state.y;
        each->pose.facing = state.facing;
    }
    return true;
}

static void read_keys(game *g) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        g->quit |= event.type == SDL_QUIT;
        g->debugging ^= event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_TAB;
    }
}

static void play(game *g, SDL_Renderer *out) {
    const skulk_pose *player = &g->actors[0].pose;
    Uint64 start = SDL_GetTicks64();
    for (int tick = 1; !g->quit && g->health > 0 && tile_at(player->x, player->y) != 'E'; tick++) {
        read_keys(g);
        if (tick % 30 == 0) skulk_world_reload(g->world, NULL);
        move_player(g);
        tell_skulk(g);
        g->quit |= skulk_world_step(g->world) != SKULK_OK || (g->demo && tick == DEMO_TICKS);
        obey_skulk(g);
        if (!g->demo || tick % 30 == 0) draw(out, g);
        while (!g->demo && (double)(SDL_GetTicks64() - start) < 1000 * tick * TICK)
            SDL_Delay(1);
    }
    puts(g->health <= 0 ? "Shot." : g->quit ? "Given up." : "Out!");
}

int main(int count, char **words) {
    game g = {.health = 3, .demo = count > 1 && strcmp(words[1], "--demo") == 0};
    const char *recording = count > 1 + g.demo ? words[1 + g.demo] : NULL;
    SDL_Window *window;
    SDL_Renderer *out;
    g.debugging = g.demo;
    if (!open_world(&g)) return 1;
    bool fine = !recording || skulk_world_record(g.world, recording) == SKULK_OK;
    if (fine && SDL_CreateWindowAndRenderer(COLUMNS * PIXELS + WHY_WIDTH, ROWS * PIXELS, 0, &window,
                                            &out) == 0) {
        play(&g, out);
        SDL_DestroyRenderer(out);
        SDL_DestroyWindow(window);
    } else {
        puts(fine ? SDL_GetError() : skulk_world_error(g.world));
        fine = false;
    }
    skulk_world_destroy(g.world);
    SDL_Quit();
    return !fine;
}
