/* A sense of smell: a system, a method and a criterion, with no change to Skulk.
 *
 *     cc -shared -fPIC smell.c $(pkg-config --cflags --libs skulk) -o smell.so
 *     skulk play level.lua --scripts . --plugin ./smell.so
 *
 * A game would list skulk_plugin() among its def's extensions instead. */
#include <skulk/extend.h>

/* What an archetype can say under its key `smell`. */
typedef struct settings {
    double lingers; /* seconds for which its own trail lasts; 0 if it leaves none */
    double nose;    /* metres from which it smells a trail */
} settings;

/* The whiffs that lie about, oldest first: the place of each, and the tick at which it fades. */
typedef struct air {
    skulk_numbers x, y, z, fades;
} air;

/* Where an agent last left one. */
typedef struct trail {
    double x, y, z;
} trail;

static const double SPACING = 0.75;

static const skulk_system SMELL;

static bool is_within(skulk_place at, skulk_place of, double reach) {
    double x = at.x - of.x, y = at.y - of.y, z = at.z - of.z;
    return x * x + y * y + z * z <= reach * reach;
}

static skulk_place place_of(skulk_world *world, skulk_agent agent) {
    skulk_agent_state now = {.size = sizeof now};
    skulk_agent_get(world, agent, &now);
    return (skulk_place){now.x, now.y, now.z};
}

static skulk_place whiff(const air *all, int index) {
    return (skulk_place){all->x.items[index], all->y.items[index], all->z.items[index]};
}

static void keep_whiffs(skulk_world *world, air *all, int count) {
    skulk_numbers_resize(world, &all->x, count);
    skulk_numbers_resize(world, &all->y, count);
    skulk_numbers_resize(world, &all->z, count);
    skulk_numbers_resize(world, &all->fades, count);
}

static void set_whiff(air *all, int index, skulk_place at, double fades) {
    all->x.items[index] = at.x;
    all->y.items[index] = at.y;
    all->z.items[index] = at.z;
    all->fades.items[index] = fades;
}

static void leave_trail(skulk_world *world, air *all, skulk_agent agent) {
    const settings *own = skulk_system_settings(world, &SMELL, agent);
    trail *last = skulk_system_agent_state(world, &SMELL, agent);
    skulk_place now = place_of(world, agent);
    if (own->lingers == 0 || is_within(now, (skulk_place){last->x, last->y, last->z}, SPACING))
        return;
    *last = (trail){now.x, now.y, now.z};
    keep_whiffs(world, all, all->x.count + 1);
    set_whiff(all, all->x.count - 1, now,
              skulk_world_tick(world) + own->lingers * SKULK_TICKS_PER_SECOND);
}

static void step(skulk_world *world) {
    air *all = skulk_system_state(world, &SMELL);
    int kept = 0;
    for (int i = 0; i < all->x.count; i++)
        if (all->fades.items[i] > skulk_world_tick(world))
            set_whiff(all, kept++, whiff(all, i), all->fades.items[i]);
    keep_whiffs(world, all, kept);
    for (skulk_agent agent = {0}; (agent = skulk_world_next_agent(world, agent)).id;)
        leave_trail(world, all, agent);
}

static void draw(skulk_world *world) {
    const air *all = skulk_system_state(world, &SMELL);
    skulk_shape ring = {sizeof ring, SKULK_SHAPE_RING, SKULK_STYLE_SKETCH,
                        .count = 1,  .radius = 0.15,   .color = 0xb4e66e};
    for (int i = 0; i < all->x.count; i++) {
        ring.points = &(skulk_point){all->x.items[i], all->y.items[i]};
        ring.heights = &all->z.items[i];
        skulk_draw_shape(world, &ring);
    }
}

/* The newest whiff that an agent's nose would find from a place; or -1. */
static int freshest(skulk_world *world, skulk_agent agent, skulk_place from) {
    const air *all = skulk_system_state(world, &SMELL);
    const settings *own = skulk_system_settings(world, &SMELL, agent);
    int i = all->x.count - 1;
    while (i >= 0 && !(is_within(whiff(all, i), from, own->nose) &&
                       skulk_world_can_see_3d(world, from, whiff(all, i))))
        i--;
    return i;
}

/* agent:sniff() */
static int agent_sniff(lua_State *L) {
    skulk_world *world = skulk_check_world(L);
    skulk_agent agent = skulk_check_agent(L, 1);
    const air *all = skulk_system_state(world, &SMELL);
    skulk_charge(L, all->x.count);
    int found = freshest(world, agent, place_of(world, agent));
    if (found < 0) return 0;
    skulk_push_place_3d(L, whiff(all, found));
    return 1;
}

/* Best where the newest whiff of all could be smelt, and poor where none could. */
static double scent(skulk_world *world, const skulk_post_query *query) {
    const air *all = skulk_system_state(world, &SMELL);
    skulk_place post = {query->post.x, query->post.y, query->post_z};
    return (2.0 + freshest(world, query->agent, post)) / (1 + all->x.count);
}

static const skulk_field AIR_FIELDS[] = {
    SKULK_FIELD(air, x, NUMBERS, 0), SKULK_FIELD(air, y, NUMBERS, 0),
    SKULK_FIELD(air, z, NUMBERS, 0), SKULK_FIELD(air, fades, NUMBERS, 0), SKULK_END_OF_FIELDS};
static const skulk_field TRAIL_FIELDS[] = {SKULK_FIELD(trail, x, NUMBER, 0),
                                           SKULK_FIELD(trail, y, NUMBER, 0),
                                           SKULK_FIELD(trail, z, NUMBER, 0), SKULK_END_OF_FIELDS};
static const skulk_field SETTINGS_FIELDS[] = {SKULK_SETTING(settings, lingers, NUMBER, 0, 0, 3600),
                                              SKULK_SETTING(settings, nose, NUMBER, 0, 0, 50),
                                              SKULK_END_OF_FIELDS};

static const skulk_system SMELL = {
    .size = sizeof SMELL,
    .name = "smell",
    .state = {sizeof(air), AIR_FIELDS},
    .agent_state = {sizeof(trail), TRAIL_FIELDS},
    .settings = {sizeof(settings), SETTINGS_FIELDS},
    .step = step,
    .draw = draw,
};

static void open_smell(lua_State *L) {
    static const luaL_Reg METHODS[] = {{"sniff", agent_sniff}, {NULL, NULL}};
    static const skulk_criterion SCENT = {sizeof SCENT, "scent", scent, NULL};
    skulk_add_system(L, &SMELL);
    skulk_add_agent_methods(L, METHODS);
    skulk_add_criterion(L, &SCENT);
}

const skulk_extension *skulk_plugin(void) {
    static const skulk_extension EXTENSION = {sizeof EXTENSION, "smell", open_smell};
    return &EXTENSION;
}
