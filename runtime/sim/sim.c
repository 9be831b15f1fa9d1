#include "sim/sim.h"

#include "base/hash.h"
#include "movement/access.h"
#include "movement/body_glitches.h"
#include "movement/motion.h"
#include "movement/surfaces.h"
#include "senses/spectacles.h"
#include "tactics/hazards.h"
#include "world/agents.h"
#include "world/footing.h"
#include "world/lamps.h"
#include "world/map.h"
#include "world/questions.h"
#include "world/relations.h"
#include "world/space.h"

#include <string.h>

/* Lists and heaps take a while to reach their working size after agents are added. Until then the
 * headroom is made good at every tick; what little grows later comes out of it. */
enum { HEADROOM = 1024 * 1024, SETTLING_TICKS = 45 * SKULK_TICKS_PER_SECOND };

static void add_system(sim *s, const system_type *type, void *self) {
    array_push(s->world->memory, &s->systems, (system_entry){type, self});
}

static double lowest_floor(const void *w, double x, double y) {
    return space_lowest(w, (vec2){x, y}).z;
}

reader sim_reader(sim *s, problem *out) {
    return (reader){s->world->memory, &s->names, out, lowest_floor, s->world};
}

static void create_world_systems(sim *s) {
    world *w = s->world;
    w->scripts = &s->scripts->callbacks;
    w->questions = s->questions;
    s->scripts->systems = &s->systems;
    s->variants = variants_create(s);
    s->sketches = sketches_create(w);
    s->inputs = inputs_create(w);
    s->sounds = sounds_create(w);
    s->afflictions = afflictions_create(w);
    s->clouds = clouds_create(w, s->afflictions);
    s->lights = lights_create(w);
    s->items = items_create(w, s->clouds, s->afflictions);
    s->weapons = weapons_create(w, s->items);
    s->barks = barks_create(w);
    s->steering = steering_create(w);
    s->bodies = bodies_create(w);
    s->grapples = grapples_create(w);
    s->doors = doors_create(w, s->steering, &s->systems);
    s->mission = mission_create(w, s->items);
    s->listing = listing_create(w);
    s->answers = answers_create(w);
    s->senses = senses_create(w, s->sounds, s->clouds, s->lights, s->answers);
}

static void create_tactics(sim *s) {
    world *w = s->world;
    callbacks *calls = &s->scripts->callbacks;
    s->knowledge = knowledge_create(w, s->senses);
    s->exposure = exposure_create(w, s->senses, s->knowledge);
    s->searches = searches_create(w, s->senses, s->knowledge, s->exposure);
    s->canvasses = canvasses_create(w);
    s->vectors = combat_vectors_create(w, s->knowledge, s->weapons);
    s->roles = roles_create(w, s->senses, calls);
    s->battlefield = (battlefield){w,          s->knowledge, s->exposure, s->vectors,
                                   s->weapons, s->lights,    s->steering, NULL};
    s->posts = s->battlefield.posts = posts_create(&s->battlefield);
    s->reach = reach_create(w);
    s->courtesy = courtesy_create(&s->battlefield, s->steering, s->reach, s->inputs);
    s->costed_paths = costed_paths_create(&s->battlefield);
    s->post_choice = post_choice_create(&s->battlefield, s->reach, s->costed_paths, calls);
    s->brains =
        brains_create((brain_links){w, calls, s->senses, s->knowledge, s->roles, &s->systems});
    s->referee =
        referee_create((referee_links){w, s->brains, s->senses, s->knowledge, s->steering,
                                       s->weapons, s->clouds, s->afflictions, s->grapples});
}

/* This is the order of the tick, and also of loading and of adopting new rules. */
static void order_systems(sim *s) {
    world *w = s->world;
    add_system(s, &MAP_SYSTEM, w);
    add_system(s, &VARIANTS_SYSTEM, s->variants);
    add_system(s, &AGENTS_SYSTEM, w);
    add_system(s, &RELATIONS_SYSTEM, w);
    add_system(s, &SCRIPTS_SYSTEM, s->scripts);
    add_system(s, &INPUTS_SYSTEM, s->inputs);
    add_system(s, &SOUNDS_SYSTEM, s->sounds);
    add_system(s, &AFFLICTIONS_SYSTEM, s->afflictions);
    add_system(s, &CLOUDS_SYSTEM, s->clouds);
    add_system(s, &LAMPS_SYSTEM, lamps_create(w));
    add_system(s, &LIGHTS_SYSTEM, s->lights);
    add_system(s, &SENSES_SYSTEM, s->senses);
    add_system(s, &SPECTACLES_SYSTEM, s->senses);
    add_system(s, &ANSWERS_SYSTEM, s->answers);
    add_system(s, &KNOWLEDGE_SYSTEM, s->knowledge);
    add_system(s, &EXPOSURE_SYSTEM, s->exposure);
    add_system(s, &SEARCH_SYSTEM, s->searches);
    add_system(s, &CANVASS_SYSTEM, s->canvasses);
    add_system(s, &COMBAT_VECTOR_SYSTEM, s->vectors);
    add_system(s, &ROLES_SYSTEM, s->roles);
    add_system(s, &ACCESS_SYSTEM, s->steering);
    add_system(s, &REACH_SYSTEM, s->reach);
    add_system(s, &POSTS_SYSTEM, s->posts);
    add_system(s, &POST_CHOICE_SYSTEM, s->post_choice);
    ARRAY_EACH (const added_system, each, &s->added)
        add_system(s, each->type, each->create(each->context, w));
    add_system(s, &BRAINS_SYSTEM, s->brains);
    add_system(s, &STEERING_SYSTEM, s->steering);
    add_system(s, &CROSSINGS_SYSTEM, s->steering);
    add_system(s, &COURTESY_SYSTEM, s->courtesy);
    add_system(s, &HAZARDS_SYSTEM,
               hazards_create(&s->battlefield, s->senses, s->clouds, s->items, s->costed_paths));
    add_system(s, &GRAPPLES_SYSTEM, s->grapples);
    add_system(s, &SURFACES_SYSTEM, w);
    add_system(s, &DOORS_SYSTEM, s->doors);
    add_system(s, &MOTION_SYSTEM, motion_create(w, s->steering));
    add_system(s, &BODIES_SYSTEM, s->bodies);
    add_system(s, &ITEMS_SYSTEM, s->items);
    add_system(s, &WEAPONS_SYSTEM, s->weapons);
    add_system(s, &BARKS_SYSTEM, s->barks);
    add_system(s, &BODY_GLITCHES_SYSTEM, body_glitches_create(w, s->steering));
    add_system(s, &REFEREE_SYSTEM, s->referee);
    add_system(s, &SKETCHES_SYSTEM, s->sketches);
    add_system(s, &MISSION_SYSTEM, s->mission);
    add_system(s, &LISTING_SYSTEM, s->listing);
}

static void create_systems(sim *s) {
    s->events_aside.data.memory = s->world->memory;
    create_world_systems(s);
    create_tactics(s);
    order_systems(s);
}

static void warn_of_guess(void *self, const char *question) {
    sim *s = self;
    problem text;
    problem_set(
        &text, NULL, 0,
        "at tick %d the game was asked \"%s\", and the recording has no answer for that moment. "
        "An older answer or nil stands in, so from there this is not what the game would do.",
        s->world->tick, question);
    reports_add(&s->scripts->reports, REPORT_SCRIPT_WARNING,
                hash_bytes(HASH_START, question, strlen(question)), &text, "");
}

sim *sim_create(memory *owner, script_limits limits, const char *difficulty) {
    memory_keep_headroom(owner, HEADROOM);
    sim *s = NEW(owner, sim);
    s->memory = s->names.text.memory = s->scratch.memory = owner;
    s->difficulty = names_intern(&s->names, difficulty);
    s->questions = NEW(owner, questions);
    questions_init(s->questions, owner);
    s->questions->warn_of_guess = warn_of_guess;
    s->questions->owner = s;
    questions_open(s->questions); /* for laying out the level */
    s->world = world_create(memory_part(owner), &s->names);
    s->scripts = scripts_create(owner, s->world, limits, s);
    create_systems(s);
    return s;
}

void sim_clear(sim *s) {
    memory *state = memory_part(s->memory);
    memory_release(state);
    *s = (sim){s->memory,
               s->names,
               s->difficulty,
               s->scripts,
               s->rules,
               .scratch = s->scratch,
               .added = s->added,
               .added_tests = s->added_tests,
               .questions = s->questions};
    s->world = world_create(state, &s->names);
    scripts_move_to(s->scripts, s->world);
    create_systems(s);
    for (int i = 0; s->rules && i < s->systems.count; i++)
        if (s->systems.items[i].type->adopt)
            s->systems.items[i].type->adopt(s->systems.items[i].self, s->rules[i]);
    if (s->rules) variants_begin(s->variants);
}

bool sim_add_system(sim *s, added_system added) {
    ARRAY_EACH (const system_entry, each, &s->systems) {
        if (strcmp(each->type->name, added.type->name) == 0) return false;
        for (const char *const *key = each->type->archetype_keys; key && *key; key++)
            if (strcmp(*key, added.type->name) == 0) return false;
    }
    array_push(s->memory, &s->added, added);
    sim_clear(s);
    return true;
}

void sim_set_events_aside(sim *s) {
    if (!s->log_is_old) return;
    event_list spare = s->events_aside;
    event_list_clear(&spare);
    s->events_aside = s->world->log;
    s->world->log = spare;
    s->log_is_old = false;
}

void sim_step(sim *s) {
    if (s->log_is_old) event_list_clear(&s->world->log);
    s->log_is_old = true;
    s->world->tick++;
    s->world->work = 0;
    if (s->ticks_settling++ < SETTLING_TICKS) memory_keep_headroom(s->memory, HEADROOM);
    sandbox_hold_collector(s->scripts->box);
    questions_open(s->questions);
    ARRAY_EACH (const system_entry, each, &s->systems)
        if (each->type->step) each->type->step(each->self);
    s->questions->open = false;
    sandbox_release_collector(s->scripts->box);
}

void sim_describe(sim *s, agent_id id, writer *out) {
    write_table(out, NULL);
    ARRAY_EACH (const system_entry, each, &s->systems) {
        if (!each->type->describe) continue;
        write_table(out, each->type->name);
        each->type->describe(each->self, id, out);
        write_end(out);
    }
    write_end(out);
}

void sim_draw(sim *s, canvas *out) {
    out->shapes.count = out->points.count = out->heights.count = 0;
    out->player = agents_first_playable(s->world);
    ARRAY_EACH (const system_entry, each, &s->systems)
        if (each->type->draw) each->type->draw(each->self, out);
    canvas_finish(out);
}

bool sim_accepts(sim *s, const spawn *from, problem *out) {
    reader in = sim_reader(s, out);
    ARRAY_EACH (const system_entry, each, &s->systems)
        if (each->type->accepts && !each->type->accepts(each->self, &in, from)) return false;
    return true;
}

agent_id sim_spawn(sim *s, const spawn *from, problem *out) {
    world *w = s->world;
    if (!sim_accepts(s, from, out)) return NOBODY;
    variants_admit(s->variants, agents_next_slot(w), from);
    agent_id id = s->newest = agents_add(w, from);
    s->ticks_settling = 0;
    ARRAY_EACH (const system_entry, each, &s->systems)
        if (each->type->agent_added) each->type->agent_added(each->self, id, from);
    access_review(s->steering, id); /* now that it has all that its rule may ask about */
    world_log(w, (event){world_name(w, "spawned"), from->archetype, id,
                         .at = world_body(w, id)->position});
    return id;
}

void sim_remove(sim *s, agent_id id) {
    brains_dismiss(s->brains, id);
    ARRAY_EACH (const system_entry, each, &s->systems)
        if (each->type->agent_removed) each->type->agent_removed(each->self, id);
    agents_remove(s->world, id);
    variants_release(s->variants, slot_of(id));
}

void sim_teleport(sim *s, agent_id id, place to, double facing) {
    body *b = world_body(s->world, id);
    bool walks = b->def->kind == BODY_MOBILE && s->world->storeys;
    b->position = walks ? space_floor(s->world, to) : space_put(s->world, b->position, to);
    s->world->indexed = false;
    b->velocity = (vec2){0, 0};
    if (!isnan(facing)) b->facing = b->gaze = angle_wrap(facing);
    s->world->intents.items[slot_of(id)] =
        (intent){.facing = b->facing, .gaze = b->gaze, .crouch = b->crouching};
    ARRAY_EACH (const system_entry, each, &s->systems)
        if (each->type->agent_moved) each->type->agent_moved(each->self, id);
}

bool sim_set_cell(sim *s, int storey, cell at, const char *symbol, problem *out) {
    if (storey < 0 || storey >= world_storey_count(s->world))
        return problem_set(out, NULL, 0, "there is no storey %d: they run from 0 to %d", storey,
                           world_storey_count(s->world) - 1);
    grid *map = world_storey(s->world, storey);
    if (!grid_contains(map, at))
        return problem_set(out, NULL, 0,
                           "cell (%d, %d) is off the map, whose cells run from (0, 0) to (%d, %d)",
                           at.x, at.y, map->width - 1, map->height - 1);
    if (strlen(symbol) != 1 || !map->legend[(uint8_t)symbol[0]].known)
        return problem_set(out, NULL, 0,
                           "\"%.20s\" is not a map character. Use one of . # = o \" + / _ or of "
                           "the level's legend.",
                           symbol);
    map_set_cell(s->world, storey, at, (uint8_t)symbol[0]);
    ARRAY_EACH (const system_entry, each, &s->systems)
        if (each->type->cell_changed) each->type->cell_changed(each->self, at);
    return true;
}
