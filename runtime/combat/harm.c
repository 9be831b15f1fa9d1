#include "combat/harm.h"

#include "world/callbacks.h"
#include "world/rules.h"

/* For so long, a body can be seen to be falling. */
static const double FALL_SECONDS = 0.6;

/* A harm as its victim's rule is told of it. */
typedef struct felt_harm {
    name kind, detail;
    agent_id by;
    place at;
    double amount, distance, bearing;
} felt_harm;

static const field FELT_FIELDS[] = {
    FIELD(felt_harm, kind, FIELD_NAME),      FIELD(felt_harm, detail, FIELD_NAME),
    FIELD(felt_harm, by, FIELD_AGENT),       POSITION_FIELDS(felt_harm),
    FIELD(felt_harm, amount, FIELD_NUMBER),  FIELD(felt_harm, distance, FIELD_NUMBER),
    FIELD(felt_harm, bearing, FIELD_NUMBER), END_OF_FIELDS,
};

harm harm_from(const world *w, agent_id victim, agent_id by, name kind, double amount) {
    return (harm){kind, NULL, amount, by, world_body(w, world_has(w, by) ? by : victim)->position};
}

/* Changes the amount as the rule says. False if it refuses. One that faults says nothing. */
static bool judge(world *w, agent_id victim, harm *dealt) {
    int rule = world_archetype(w, victim)->hooks.harm;
    if (!rule) return true;
    const body *b = world_body(w, victim);
    vec2 offset = place_sub(dealt->at, b->position);
    double distance = place_distance(dealt->at, b->position);
    felt_harm felt = {dealt->kind,
                      dealt->detail,
                      dealt->by,
                      dealt->at,
                      dealt->amount,
                      distance,
                      vec2_length(offset) > 0 ? fabs(angle_between(b->facing, vec2_angle(offset)))
                                              : NAN};
    reply answer = w->scripts->call(
        w->scripts->self, &(callback){rule, victim, .seat = SEAT_RULE, .want = WANT_AMOUNT,
                                      .record = &felt, .fields = FELT_FIELDS});
    if (answer.fault) return true;
    if (!isnan(answer.number)) dealt->amount = answer.number;
    return answer.yes;
}

static void wound(world *w, agent_id id, const harm *dealt) {
    agent *victim = world_agent(w, id);
    body *b = world_body(w, id);
    double amount = dealt->amount * (victim->invulnerable ? 0 : w->damage_scale);
    victim->health = max_of(victim->health - amount, 0);
    victim->hit = (blow){max_int(w->tick, 1), dealt->by, dealt->at};
    world_log(w, (event){world_name(w, "hit"), dealt->kind, id, dealt->by, .at = b->position,
                         .amount = amount});
    if (victim->health > 0) return;
    b->alive = false;
    b->velocity = (vec2){0, 0};
    world_show(w, (spectacle){world_name(w, "death"), b->position, id, .for_friends = true},
               FALL_SECONDS);
    world_post(w, (event){world_name(w, "died"), .agent = id, .other = dealt->by, .at = b->position,
                          .amount = amount});
}

bool harm_is_allowed(world *w, agent_id victim, harm dealt) {
    return judge(w, victim, &dealt);
}

bool harm_deal(world *w, agent_id victim, harm dealt) {
    if (!world_alive(w, victim) || !judge(w, victim, &dealt)) return false;
    if (world_body(w, victim)->hosted)
        world_log(w, (event){world_name(w, "damage_proposed"), dealt.kind, victim, dealt.by,
                             .at = dealt.at, .amount = dealt.amount});
    else
        wound(w, victim, &dealt);
    return true;
}

void harm_impose(world *w, agent_id victim, harm dealt) {
    if (world_alive(w, victim) && world_body(w, victim)->hosted)
        wound(w, victim, &dealt);
    else
        harm_deal(w, victim, dealt);
}

double harm_heal(world *w, agent_id id, double amount) {
    double *health = &world_agent(w, id)->health, before = *health;
    double full = world_body(w, id)->def->health;
    if (world_alive(w, id) && before < full) *health = min_of(before + amount, full);
    return *health - before;
}
