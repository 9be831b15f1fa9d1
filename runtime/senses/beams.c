/* A flashlight gives its holder away: enemies notice the lamp, or the patch that it lights, from
 * much farther than they could see a body. */
#include "senses/internal.h"
#include "world/space.h"

static bool glimpses(const senses *s, int slot, place at, double height) {
    const perceiver *p = &s->slots.items[slot];
    const body *b = &s->world->bodies.items[slot];
    vec2 offset = place_sub(at, b->position);
    double range = p->def->sight.beam_range * min_of(sight_scale(p), 1);
    return place_distance(at, b->position) <= range &&
           fabs(angle_between(b->gaze, vec2_angle(offset))) <= p->def->sight.beam_angle / 2 &&
           !clouds_hide(s->clouds, b->position, at) &&
           space_clear(s->world, (space_line){b->position, at, body_eye(b), height}, RAY_SIGHT);
}

/* One that has the holder in view has nothing to learn from the beam. */
static bool would_care(const senses *s, int slot, agent_id holder) {
    const world *w = s->world;
    perceiver *p = &s->slots.items[slot];
    if (!w->bodies.items[slot].alive || sight_range(p) <= 0 ||
        senses_notice_factor(s, w->agents.items[slot].id, holder, NULL) == 0)
        return false;
    const contact *known = find_contact(p, holder);
    return !known || !known->in_view_since;
}

void beams_show(senses *s, agent_id holder) {
    world *w = s->world;
    const body *b = world_body(w, holder);
    if (b->concealed) return;
    place torch = b->position, patch = lights_beam_end(s->lights, holder);
    patch = place_lerp(torch, patch, clouds_reach(s->clouds, torch, patch));
    world_near_of(w, world_minders(w, holder), torch,
                  s->farthest_beam + place_distance(torch, patch), &s->near);
    ARRAY_EACH (const neighbour, each, &s->near) {
        if (!would_care(s, each->slot, holder)) continue;
        bool sees_lamp = glimpses(s, each->slot, torch, body_eye(b));
        if (!sees_lamp && !glimpses(s, each->slot, patch, body_eye(b))) continue;
        int priority = s->slots.items[each->slot].def->sight.beam_priority;
        senses_notice(s, w->agents.items[each->slot].id,
                      (interest){interests_trail(s, holder), priority,
                                 .kind = world_name(w, "light"), .at = sees_lamp ? torch : patch,
                                 .cause = holder});
    }
}
