/* Who is in which search, and for how long. */
#include "tactics/reach.h"
#include "tactics/search_party.h"
#include "world/footing.h"
#include "world/shading.h"
#include "world/space.h"

searches *searches_create(world *w, senses *perception, knowledge *known, exposure *seen) {
    searches *all = NEW(w->memory, searches);
    *all = (searches){w,
                      perception,
                      known,
                      seen,
                      .flood = flood_create(w->memory),
                      .view = fov_create(w->memory)};
    return all;
}

/* ---- Joining and leaving ---- */

static void spread(const world *w, search *hunt) {
    search_map_spread(&hunt->map, (w->tick - hunt->since) * TICK_SECONDS * hunt->terms.spread);
}

static int64_t lay_out(searches *all, search *hunt) {
    hunt->map.range = hunt->map.near_range = hunt->terms.range;
    if (world_storey_count(all->world) > 1)
        hunt->map.range = max_of(hunt->terms.range, hunt->terms.other_floors);
    return search_map_lay_out(&hunt->map, all->world, all->flood);
}

static bool is_for(const search *hunt, name faction, search_news news) {
    return hunt->faction == faction && hunt->news.tick == news.tick &&
           place_distance_squared(hunt->news.at, news.at) == 0;
}

/* The search for this news that can be walked to from a node; -1 if there is none. */
static int find_search(const searches *all, name faction, search_news news, ways over,
                       foothold from) {
    for (int i = 0; i < all->searches.count; i++) {
        const search *each = &all->searches.items[i];
        if (is_for(each, faction, news) && each->map.over.net == over.net &&
            each->map.over.kinds == over.kinds && each->map.lead_count > 0 &&
            ways_connect(over, from, search_map_lead(&each->map, 0)->node))
            return i;
    }
    return -1;
}

static int start_search(searches *all, search started) {
    world *w = all->world;
    int index = all->searches.count;
    array_push(w->memory, &all->searches, started);
    search *hunt = &all->searches.items[index];
    w->work += lay_out(all, hunt);
    spread(w, hunt);
    return index;
}

/* Releases a search that has lost its last member. The last search takes its place. */
static void lose_member(searches *all, int index) {
    search *hunt = &all->searches.items[index];
    if (--hunt->members > 0) return;
    search_map_free(&hunt->map, all->world->memory);
    *hunt = all->searches.items[--all->searches.count];
    ARRAY_EACH (searcher, each, &all->searchers)
        if (each->search == all->searches.count) each->search = index;
}

static void move_to_search(searches *all, agent_id id, int index) {
    searcher joined = {id, index, .active = true};
    all->searches.items[index].members++;
    if (all->numbers.items[slot_of(id)]) {
        searcher *member = searcher_for(all, id);
        int former = member->search;
        *member = joined;
        lose_member(all, former);
    } else {
        array_push(all->world->memory, &all->searchers, joined);
        all->numbers.items[slot_of(id)] = all->searchers.count;
    }
}

join_result searches_join(searches *all, agent_id id, search_news news, search_terms terms) {
    world *w = all->world;
    name faction = world_agent(w, id)->faction;
    ways over;
    foothold here, origin;
    if (!reach_footing(w, id, &over, &here)) return JOIN_FAILED;
    /* Whoever is sought may have keys that the searcher lacks. */
    bulk size = bulk_unbarred(world_archetype(w, id));
    if (w->locks.link_locks == 0) size.links = over.kinds;
    int index = find_search(all, faction, news, world_ways(w, size), here);
    if (index < 0) {
        if (!ways_nearest(over, news.at, &here, &origin, &w->work)) return JOIN_FAILED;
        search_map map = {ways_place(over, origin), .body_radius = size.radius,
                          .links = size.links};
        index = start_search(
            all, (search){faction, news, min_int(news.tick, w->tick), w->tick, terms, .map = map});
    }
    move_to_search(all, id, index);
    return reach_connects(w, id, news.at) ? JOINED : JOINED_NEARBY;
}

/* Gives up an agent's claim, as when a skill ends. It stays on as a lookout, and its map is kept
 * for a while in case it comes back. Takes constant time. */
static void searches_leave(searches *all, agent_id id) {
    if (!searches_has(all, id)) return;
    searcher *member = searcher_for(all, id);
    *member = (searcher){id, member->search, .active = false};
}

void searches_quit(searches *all, agent_id id) {
    searcher *member = searcher_for(all, id);
    if (!member) return;
    lose_member(all, member->search);
    *member = all->searchers.items[--all->searchers.count];
    all->numbers.items[slot_of(member->id)] = all->numbers.items[slot_of(id)];
    all->numbers.items[slot_of(id)] = 0;
}

bool searches_has(const searches *all, agent_id id) {
    const searcher *member = searcher_for(all, id);
    return member && member->active;
}

bool searches_marked(const searches *all, agent_id id, place at) {
    const search_map *map = &search_of(all, searcher_for(all, id))->map;
    foothold node;
    return ways_node_at(map->over, at, &node) && search_map_marks(map, node);
}

double searches_progress(const searches *all, agent_id id) {
    const search_map *map = &search_of(all, searcher_for(all, id))->map;
    return map->lead_count ? (double)(map->reached - map->left) / map->lead_count : 1;
}

static bool has_heard(const searches *all, agent_id id, const search *hunt) {
    int cursor = 0;
    for (const fact *each; (each = knowledge_next(all->knowledge, id, &cursor));)
        if (is_for(hunt, world_agent(all->world, id)->faction, (search_news){each->at, each->tick}))
            return true;
    return false;
}

/* Those nearby who have the same news help with their eyes, whatever else they are doing. */
static void enlist_lookouts(searches *all, int index) {
    const world *w = all->world;
    const search *hunt = &all->searches.items[index];
    world_near(all->world, hunt->map.origin, hunt->map.range, &all->near);
    ARRAY_EACH (const neighbour, each, &all->near) {
        agent_id id = w->agents.items[each->slot].id;
        if (!world_alive(w, id) || searcher_for(all, id) || !has_heard(all, id, hunt)) continue;
        move_to_search(all, id, index);
        searches_leave(all, id);
    }
}

/* Releases the searches that everybody has left for too long. Goes backward, since the last
 * searcher takes the place of one that quits. */
static void disband(searches *all) {
    const world *w = all->world;
    for (int i = all->searchers.count - 1; i >= 0; i--) {
        const searcher *member = &all->searchers.items[i];
        const search *hunt = search_of(all, member);
        bool abandoned = !member->active && w->tick - hunt->manned > ticks_from(hunt->terms.keep);
        if (abandoned || !world_alive(w, member->id)) searches_quit(all, member->id);
    }
}

static void step(void *self) {
    searches *all = self;
    const world *w = all->world;
    disband(all);
    for (int i = 0; i < all->searches.count; i++) {
        search *hunt = &all->searches.items[i];
        if (hunt->outdated) lay_out(all, hunt);
        hunt->outdated = false;
        spread(w, hunt);
        if (world_turn_of(w, i, SKULK_TICKS_PER_SECOND)) enlist_lookouts(all, i);
    }
    ARRAY_EACH (searcher, member, &all->searchers) {
        search *hunt = search_of(all, member);
        double glance = member->active ? hunt->terms.glance : hunt->terms.stare;
        if (member->active) hunt->manned = w->tick;
        if (world_turn_of(w, slot_of(member->id), period_from(glance / (LOOKS_IN_A_GLANCE - 1))))
            searcher_look(all, member);
    }
}

static void cell_changed(void *self, cell at) {
    ARRAY_EACH (search, hunt, &((searches *)self)->searches)
        hunt->outdated |= search_map_covers(&hunt->map, at);
}

static void level_changed(void *self, bool regridded) {
    searches *all = self;
    for (int i = 0; (regridded || all->world->storeys) && i < all->searches.count; i++)
        lay_out(all, &all->searches.items[i]);
}

/* The links may be others now. */
static void adopt(void *self, const void *rules) {
    (void)rules;
    level_changed(self, false);
}

static void agent_added(void *self, agent_id id, const spawn *from) {
    (void)from;
    searches *all = self;
    array_extend(all->world->memory, &all->numbers, slot_of(id) + 1);
}

/* What it saw from the old place is no part of a glance from the new. */
static void agent_moved(void *self, agent_id id) {
    searcher *member = searcher_for(self, id);
    if (member) member->look_count = 0;
}

static void agent_removed(void *self, agent_id id) {
    searches_quit(self, id);
}

/* ---- Drawing ---- */

static void draw_map(const world *w, const search_map *map, canvas *out) {
    if (!box_overlaps(out->view, box_near(map->origin, map->range + space_grain(w)))) return;
    for (int i = 0; i < map->reached; i++) {
        const lead *each = search_map_lead(map, i);
        if (!search_map_marks(map, each->node)) continue;
        cell middle = nav_middle(map->over.net->layers[each->node.storey], each->node.node);
        shade_cell(out, world_storey(w, each->node.storey), middle, SKULK_STYLE_SEARCH,
                   each->distance / max_of(search_map_lead(map, map->reached - 1)->distance, 1));
    }
}

static void draw_claim(const searcher *member, place from, canvas *out) {
    skulk_shape shape = {
        .kind = SKULK_SHAPE_LINE, .style = SKULK_STYLE_CLAIM, .owner = {member->id}};
    if (box_overlaps(out->view, box_near(from, place_distance(from, member->claim)))) {
        canvas_begin(out, shape);
        canvas_point(out, from);
        canvas_point(out, member->claim);
    }
    shape.kind = SKULK_SHAPE_RING;
    shape.radius = member->spacing / 2; /* so that the rings of two claims never overlap */
    canvas_mark(out, shape, member->claim);
}

static void draw(void *self, canvas *out) {
    const searches *all = self;
    if (!(out->layers & SKULK_LAYER_SEARCH)) return;
    ARRAY_EACH (const search, hunt, &all->searches)
        draw_map(all->world, &hunt->map, out);
    ARRAY_EACH (const searcher, each, &all->searchers)
        if (each->claiming) draw_claim(each, world_body(all->world, each->id)->position, out);
}

static void describe(void *self, agent_id id, writer *out) {
    const searches *all = self;
    if (!searches_has(all, id)) return;
    write_integer(out, "cells_left", search_of(all, searcher_for(all, id))->map.left);
    write_integer(out, "members", search_of(all, searcher_for(all, id))->members);
}

/* ---- Saving ---- */

const field SEARCH_TERMS_FIELDS[] = {
    FIELD(search_terms, range, FIELD_NUMBER, .required = true, .min = 0.1, .max = 100),
    FIELD(search_terms, other_floors, FIELD_NUMBER, .min = 0, .max = 100),
    FIELD(search_terms, spread, FIELD_NUMBER, .required = true, .min = 0.01, .max = 1e6),
    FIELD(search_terms, glance, FIELD_NUMBER, .required = true, .min = 0, .max = 60),
    FIELD(search_terms, stare, FIELD_NUMBER, .required = true, .min = 0, .max = 60),
    FIELD(search_terms, keep, FIELD_NUMBER, .min = 0, .max = 3600),
    END_OF_FIELDS,
};

const field CLAIM_TERMS_FIELDS[] = {
    FIELD(claim_terms, from_origin, FIELD_NUMBER, .min = -100, .max = 100, .fallback = 1),
    FIELD(claim_terms, from_self, FIELD_NUMBER, .min = -100, .max = 100, .fallback = 1),
    FIELD(claim_terms, turning, FIELD_NUMBER, .min = 0, .max = 1000),
    FIELD(claim_terms, crowding, FIELD_NUMBER, .min = 0, .max = 100),
    FIELD(claim_terms, room, FIELD_NUMBER, .min = 0, .max = 100),
    FIELD(claim_terms, spacing, FIELD_NUMBER, .min = 0, .max = 100),
    END_OF_FIELDS,
};

static const field NEWS_FIELDS[] = {
    FIELD(search_news, at, FIELD_PLACE),
    TICK_FIELD(search_news, tick),
    END_OF_FIELDS,
};

static const field MAP_FIELDS[] = {
    FIELD(search_map, origin, FIELD_PLACE),
    FIELD(search_map, body_radius, FIELD_NUMBER, .min = 0, .max = 4),
    FIELD(search_map, links, FIELD_BITS),
    FIELD(search_map, front, FIELD_NUMBER, .min = 0, .max = 100),
    FIELD(search_map, searched, FIELD_BYTES),
    END_OF_FIELDS,
};

static const field SEARCH_FIELDS[] = {
    FIELD(search, faction, FIELD_NAME, .required = true),
    FIELD(search, news, FIELD_RECORD, .fields = NEWS_FIELDS),
    TICK_FIELD(search, since),
    TICK_FIELD(search, manned),
    FIELD(search, terms, FIELD_RECORD, .fields = SEARCH_TERMS_FIELDS),
    FIELD(search, map, FIELD_RECORD, .fields = MAP_FIELDS),
    END_OF_FIELDS,
};

static const field VIEWPOINT_FIELDS[] = {
    FIELD(viewpoint, at, FIELD_PLACE),
    FIELD(viewpoint, gaze, FIELD_VEC2),
    FIELD(viewpoint, height, FIELD_NUMBER),
    END_OF_FIELDS,
};

static const field SEARCHER_FIELDS[] = {
    FIELD(searcher, id, FIELD_AGENT),
    FIELD(searcher, search, FIELD_INT, .min = 0, .max = MOST_AGENTS),
    FIELD(searcher, active, FIELD_BOOL),
    FIELD(searcher, claiming, FIELD_BOOL),
    FIELD(searcher, claim, FIELD_PLACE),
    FIELD(searcher, spacing, FIELD_NUMBER, .min = 0, .max = 100),
    LIST_FIELD(searcher, looks, look_count, VIEWPOINT_FIELDS),
    END_OF_FIELDS,
};

static const field SAVED_FIELDS[] = {
    ARRAY_FIELD(searches, searches, SEARCH_FIELDS),
    ARRAY_FIELD(searches, searchers, SEARCHER_FIELDS),
    END_OF_FIELDS,
};

static void save(void *self, writer *out) {
    record_write_fields(out, SAVED_FIELDS, self);
}

static bool enrol(searches *all, int index) {
    const searcher *member = &all->searchers.items[index];
    if (!world_has(all->world, member->id) || searcher_for(all, member->id) ||
        member->search >= all->searches.count)
        return false;
    all->numbers.items[slot_of(member->id)] = index + 1;
    search_of(all, member)->members++;
    return true;
}

static bool load(void *self, const reader *in, const value *saved) {
    searches *all = self;
    array_extend(in->memory, &all->numbers, all->world->agents.count);
    if (!record_read(in, saved, SAVED_FIELDS, all)) return false;
    for (int i = 0; i < all->searchers.count; i++)
        if (!enrol(all, i))
            return value_fail(saved, in->problem,
                              "a searcher has no agent or no search of its own");
    ARRAY_EACH (search, hunt, &all->searches) {
        if (hunt->members == 0 || !space_contains(all->world, hunt->map.origin))
            return value_fail(saved, in->problem, "a search has no searchers, or is off the map");
        lay_out(all, hunt);
    }
    return true;
}

static void skill_ended(void *self, agent_id id) {
    searches_leave(self, id);
}

const system_type SEARCH_SYSTEM = {
    .name = "search",
    .step = step,
    .save = save,
    .load = load,
    .describe = describe,
    .draw = draw,
    .adopt = adopt,
    .agent_added = agent_added,
    .agent_moved = agent_moved,
    .agent_removed = agent_removed,
    .skill_ended = skill_ended,
    .cell_changed = cell_changed,
    .level_changed = level_changed,
};
