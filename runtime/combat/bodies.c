#include "combat/bodies.h"

#include "combat/harm.h"
#include "world/agents.h"
#include "world/space.h"

/* Metres: how far behind its carrier a body trails, and how near two places are to be the same. */
static const double TRAIL = 0.7, SAME_PLACE = 0.3;

/* For so long, a body can be seen to be falling, or to be going into hiding. */
static const double SHOWN_SECONDS = 0.6;

/* Only a body that is unconscious, carried or hidden has one. */
typedef struct plight {
    agent_id who, carrier;
    int wakes; /* 0 unless it is unconscious */
    bool hidden;
    place outside; /* where it comes out of hiding */
} plight;

struct bodies {
    world *world;
    ARRAY(plight) plights;
    neighbour_list near;
};

bodies *bodies_create(world *w) {
    bodies *all = NEW(w->memory, bodies);
    all->world = w;
    return all;
}

static plight *find(const bodies *all, agent_id id) {
    ARRAY_EACH (plight, each, &all->plights)
        if (each->who == id) return each;
    return NULL;
}

/* This may move the others. */
static plight *open_for(bodies *all, agent_id id) {
    if (!find(all, id)) array_push(all->world->memory, &all->plights, (plight){.who = id});
    return find(all, id);
}

static void send_word(world *w, const char *kind, agent_id id, agent_id other) {
    world_post(w, (event){world_name(w, kind), .agent = id, .other = other,
                          .at = world_body(w, id)->position});
}

/* Full hands can still let go, or open a cupboard. */
static bool is_at_hand(const world *w, agent_id id, place at, double arm) {
    const body *b = world_body(w, id);
    return b->alive && b->kind != BODY_NONE && place_distance(b->position, at) <= arm &&
           space_touches(w, b->position, at, body_hand(b));
}

static void show_on_bodies(world *w, const plight *each) {
    if (each->carrier) world_agent(w, each->carrier)->hands_full = true;
    if (!each->hidden) return;
    world_body(w, each->who)->kind = BODY_NONE;
    world_agent(w, each->who)->hands_full = true;
}

/* ---- Carrying ---- */

agent_id bodies_burden_of(const bodies *all, agent_id carrier) {
    ARRAY_EACH (const plight, each, &all->plights)
        if (each->carrier == carrier) return each->who;
    return NOBODY;
}

static bool lies_free(const bodies *all, agent_id id) {
    const plight *known = find(all, id);
    return world_has(all->world, id) && !world_alive(all->world, id) &&
           world_body(all->world, id)->kind != BODY_NONE && !(known && known->carrier);
}

agent_id bodies_within(bodies *all, agent_id id, double arm) {
    world *w = all->world;
    agent_id nearest = NOBODY;
    world_near(w, world_body(w, id)->position, arm, &all->near);
    ARRAY_EACH (const neighbour, each, &all->near) {
        place at = w->bodies.items[each->slot].position;
        if (!lies_free(all, w->agents.items[each->slot].id) || !is_at_hand(w, id, at, arm))
            continue;
        nearest = w->agents.items[each->slot].id;
        arm = place_distance(world_body(w, id)->position, at);
    }
    return nearest;
}

bool bodies_lift(bodies *all, agent_id carrier, agent_id burden, double arm) {
    world *w = all->world;
    if (!lies_free(all, burden) || world_body(w, burden)->def->kind != BODY_MOBILE ||
        !world_alive(w, carrier) ||
        !agents_can_touch_place(w, carrier, world_body(w, burden)->position, arm))
        return false;
    open_for(all, burden)->carrier = carrier;
    show_on_bodies(w, find(all, burden));
    send_word(w, "burdened", carrier, burden);
    return true;
}

static void let_go(world *w, plight *held) {
    body *b = world_body(w, held->who);
    b->position = agents_clear_place(w, b->position, b->def->radius);
    w->indexed = false;
    world_agent(w, held->carrier)->hands_full = false;
    send_word(w, "burdened", held->carrier, NOBODY);
    held->carrier = NOBODY;
}

bool bodies_put_down(bodies *all, agent_id carrier) {
    agent_id burden = bodies_burden_of(all, carrier);
    if (burden) let_go(all->world, find(all, burden));
    return burden != NOBODY;
}

/* It is drawn round a corner, and not through it. The game moves a body that is its own. */
static void trail_behind(world *w, const plight *held) {
    body *b = world_body(w, held->who);
    const body *ahead = world_body(w, held->carrier);
    double gap = place_distance(b->position, ahead->position);
    if (gap <= TRAIL || b->hosted) return;
    place next = place_lerp(ahead->position, b->position, TRAIL / gap);
    b->facing = b->gaze = vec2_angle(place_sub(ahead->position, next));
    b->position = ahead->kind == BODY_MOBILE && ahead->position.z == next.z
                      ? space_slide(w, ahead->position, next, bulk_round(b->def->radius / 2))
                      : next;
    w->indexed = false;
}

/* ---- Hiding ---- */

static plight *hidden_in(const bodies *all, place in) {
    ARRAY_EACH (plight, each, &all->plights)
        if (each->hidden &&
            place_distance(world_body(all->world, each->who)->position, in) < SAME_PLACE)
            return each;
    return NULL;
}

bool bodies_is_hidden(const bodies *all, agent_id id) {
    return find(all, id) && find(all, id)->hidden;
}

bool bodies_hide(bodies *all, agent_id id, place in, double arm) {
    world *w = all->world;
    if (!is_at_hand(w, id, in, arm) || world_body(w, id)->kind != BODY_MOBILE || hidden_in(all, in))
        return false;
    agent_id burden = bodies_burden_of(all, id);
    place outside = world_body(w, id)->position;
    bodies_put_down(all, id);
    plight *made = open_for(all, burden ? burden : id);
    made->hidden = true;
    made->outside = outside;
    world_body(w, made->who)->position = in;
    world_body(w, made->who)->velocity = (vec2){0, 0};
    w->indexed = false;
    show_on_bodies(w, made);
    world_show(w, (spectacle){world_name(w, "hiding"), in, id, .radius = space_grain(w)},
               SHOWN_SECONDS);
    return true;
}

static void show_again(world *w, plight *each) {
    world_body(w, each->who)->kind = (uint8_t)world_body(w, each->who)->def->kind;
    world_agent(w, each->who)->hands_full = each->hidden = false;
    each->outside = (place){0, 0, 0};
    w->indexed = false;
}

bool bodies_come_out(bodies *all, agent_id id) {
    if (!bodies_is_hidden(all, id)) return false;
    world_body(all->world, id)->position = find(all, id)->outside;
    show_again(all->world, find(all, id));
    return true;
}

agent_id bodies_uncover(bodies *all, agent_id by, place in, double arm) {
    const plight *found = hidden_in(all, in);
    if (!found || !is_at_hand(all->world, by, in, arm)) return NOBODY;
    bodies_come_out(all, found->who);
    send_word(all->world, "uncovered", found->who, by);
    return found->who;
}

/* ---- Knocking out ---- */

bool bodies_is_unconscious(const bodies *all, agent_id id) {
    return find(all, id) && find(all, id)->wakes;
}

bool bodies_knock_out(bodies *all, agent_id by, agent_id victim, double arm, double seconds) {
    world *w = all->world;
    if (!agents_can_touch(w, by, victim, arm) || world_agent(w, victim)->invulnerable ||
        !harm_is_allowed(w, victim, harm_from(w, victim, by, world_name(w, "knockout"), 0)))
        return false;
    body *b = world_body(w, victim);
    b->alive = false;
    b->velocity = (vec2){0, 0};
    open_for(all, victim)->wakes = max_int(world_tick_in(w, seconds), 1);
    world_show(w, (spectacle){world_name(w, "knockout"), b->position, victim, .for_friends = true},
               SHOWN_SECONDS);
    send_word(w, "knocked_out", victim, by);
    return true;
}

static void wake(bodies *all, plight *each, agent_id by) {
    if (each->carrier) let_go(all->world, each);
    bodies_come_out(all, each->who);
    each->wakes = 0;
    world_body(all->world, each->who)->alive = true;
    send_word(all->world, "revived", each->who, by);
}

bool bodies_revive(bodies *all, agent_id by, agent_id victim, double arm) {
    if (!bodies_is_unconscious(all, victim) || !lies_free(all, victim) ||
        !agents_can_touch_place(all->world, by, world_body(all->world, victim)->position, arm))
        return false;
    wake(all, find(all, victim), by);
    return true;
}

/* ---- The system ---- */

static void step(void *self) {
    bodies *all = self;
    world *w = all->world;
    for (int i = all->plights.count - 1; i >= 0; i--) {
        plight *each = &all->plights.items[i];
        if (each->wakes && w->tick >= each->wakes) wake(all, each, NOBODY);
        if (each->carrier && !world_alive(w, each->carrier)) let_go(w, each);
        if (each->carrier) trail_behind(w, each);
        show_on_bodies(w, each);
        if (!each->wakes && !each->carrier && !each->hidden) array_remove(&all->plights, i);
    }
}

static void agent_moved(void *self, agent_id id) {
    bodies *all = self;
    plight *own = find(all, id);
    bodies_put_down(all, id);
    if (own && own->carrier) let_go(all->world, own);
    if (own && own->hidden) show_again(all->world, own);
}

static void agent_removed(void *self, agent_id id) {
    bodies *all = self;
    agent_moved(all, id);
    if (find(all, id)) array_remove(&all->plights, (int)(find(all, id) - all->plights.items));
}

/* Follows the agents' own, which make every body what its archetype says. */
static void adopt(void *self, const void *rules) {
    (void)rules;
    bodies *all = self;
    ARRAY_EACH (const plight, each, &all->plights)
        show_on_bodies(all->world, each);
}

static const char *in_words(const plight *each) {
    if (each->hidden) return each->wakes ? "unconscious, hidden" : "hidden";
    return each->carrier ? "carried" : each->wakes ? "unconscious" : NULL;
}

static void draw(void *self, canvas *out) {
    const bodies *all = self;
    ARRAY_EACH (const plight, each, &all->plights)
        if (out->layers & SKULK_LAYER_THINGS && in_words(each))
            canvas_mark(out,
                        (skulk_shape){.kind = SKULK_SHAPE_RING,
                                      .style = SKULK_STYLE_BODY,
                                      .owner = {each->who},
                                      .radius = 2 * world_body(all->world, each->who)->def->radius,
                                      .label = in_words(each)},
                        world_body(all->world, each->who)->position);
}

static void describe(void *self, agent_id id, writer *out) {
    const plight *own = find(self, id);
    if (own && in_words(own)) write_string(out, "is", in_words(own));
    if (bodies_burden_of(self, id)) write_agent(out, "carries", bodies_burden_of(self, id));
}

static const field PLIGHT_FIELDS[] = {
    FIELD(plight, who, FIELD_AGENT),     FIELD(plight, carrier, FIELD_AGENT),
    TICK_FIELD(plight, wakes),           FIELD(plight, hidden, FIELD_BOOL),
    FIELD(plight, outside, FIELD_PLACE), END_OF_FIELDS,
};

static const field SAVED_FIELDS[] = {ARRAY_FIELD(bodies, plights, PLIGHT_FIELDS), END_OF_FIELDS};

static void save(void *self, writer *out) {
    record_write_fields(out, SAVED_FIELDS, self);
}

static bool load(void *self, const reader *in, const value *saved) {
    bodies *all = self;
    if (!record_read(in, saved, SAVED_FIELDS, all)) return false;
    ARRAY_EACH (const plight, each, &all->plights)
        if (!world_has(all->world, each->who) || find(all, each->who) != each ||
            (each->carrier && !world_has(all->world, each->carrier)))
            return value_fail(saved, in->problem, "a body is nobody's, or is carried by nobody");
    adopt(all, NULL);
    return true;
}

static const char *const EVENTS[] = {"knocked_out", "revived", "uncovered", "burdened", NULL};

const system_type BODIES_SYSTEM = {
    .name = "bodies",
    .step = step,
    .save = save,
    .load = load,
    .describe = describe,
    .draw = draw,
    .adopt = adopt,
    .agent_moved = agent_moved,
    .agent_removed = agent_removed,
    .events = EVENTS,
};
