#include "import/link_things.h"

#include "import/storey_marks.h"

static bool is_link(const thing *t) {
    return t->meaning.kind == MEANS_LINK;
}

static bool is_line(const thing *t) {
    return t->shape.kind == SHAPE_LINE && t->shape.count > 1;
}

static bool has_far_end(const thing *t) {
    return is_line(t) || properties_find(t->properties, "to");
}

bool links_are_drawn(const plan *p) {
    ARRAY_EACH (const thing, t, &p->things)
        if ((is_link(t) || t->link) && has_far_end(t)) return true;
    return false;
}

void links_choose(plan *p) {
    ARRAY_EACH (thing, t, &p->things) {
        int signs = t->is_typed_as_link + has_far_end(t) + plan_has_storeys(p);
        if (!t->link || t->is_part || signs < 2) continue;
        t->meaning = (meaning){MEANS_LINK, t->link, .word = t->link};
        t->facts = 0;
        t->route.count = 0;
    }
}

/* ---- Ends ---- */

typedef struct link_end {
    vec2 at;
    int storey;
} link_end;

typedef struct joiner {
    plan *plan;
    name_map by_reference; /* "#ID", or a name */
    int *targets;          /* for each thing, the one that its `to` means; or -1 */
    link_end *near_ends;
} joiner;

static void skip(const joiner *all, thing *t, const char *why) {
    job_warn(all->plan->job, t->shape.source, "the %s \"%s\" was skipped: %s",
             t->meaning.which ? t->meaning.which : "link", *t->name ? t->name : t->type, why);
    t->meaning.kind = MEANS_IGNORE;
}

/* The first with a floor at a point, going up or down from a storey; or -1. */
static int floor_beyond(const plan *p, link_end from, int step) {
    for (from.storey += step; from.storey >= 0 && from.storey < p->storeys.count;
         from.storey += step)
        if (plan_symbol_at(p, from.storey, from.at) != OPEN_AIR_SYMBOL) return from.storey;
    return -1;
}

/* It leads the way that its kind usually does, if there is a floor that way. */
static int likely_storey(const plan *p, const thing *t, link_end end) {
    const value *usual = value_get(p->words.leads, t->meaning.which);
    int step = tree_says(p->words.leads, t->meaning.which, "up") ? 1 : -1;
    bool stays = (!usual || tree_says(p->words.leads, t->meaning.which, "level")) && is_line(t);
    if (stays && plan_symbol_at(p, end.storey, end.at) != OPEN_AIR_SYMBOL) return end.storey;
    int found = floor_beyond(p, end, step);
    if (found < 0) found = floor_beyond(p, end, -step);
    return found < 0 ? end.storey : found;
}

static link_end far_end_of(const joiner *all, int index) {
    plan *p = all->plan;
    const thing *t = &p->things.items[index];
    if (all->targets[index] >= 0) return all->near_ends[all->targets[index]];
    link_end end = all->near_ends[index];
    if (is_line(t)) end.at = t->shape.points[t->shape.count - 1];
    property *given = plan_has_storeys(p) ? properties_find(t->properties, "to_storey") : NULL;
    int named = given ? storey_named_by(p, given->given) : -1;
    if (named >= 0) given->used = true;
    end.storey = named >= 0 ? named : likely_storey(p, t, end);
    return end;
}

static bool check_end(const joiner *all, thing *t, const char *verb, link_end end) {
    const plan *p = all->plan;
    const char *fault = plan_obstacle_word(plan_symbol_at(p, end.storey, end.at));
    if (!fault) return true;
    double scale = p->words.cells_per_tile;
    const char *storey = plan_has_storeys(p) ? job_format(p->job, " of storey %g",
                                                          p->storeys.items[end.storey].number)
                                             : "";
    skip(all, t,
         job_format(p->job, "it %s %s, at tile (%g, %g)%s. Move that end onto a floor.", verb,
                    fault, floor(end.at.x / scale), floor(end.at.y / scale), storey));
    return false;
}

static void place_link(const joiner *all, int index) {
    plan *p = all->plan;
    thing *t = &p->things.items[index];
    if (!t->meaning.which) {
        skip(all, t, "it has no kind. Give it one of links.lua, as its class or its \"kind\".");
        return;
    }
    link_end from = all->near_ends[index], to = far_end_of(all, index);
    if (from.storey == to.storey && vec2_distance(from.at, to.at) * plan_cell_size(p) < 0.01) {
        skip(all, t,
             "no floor is above or below it. Give it a far end, as a line or a property \"to\".");
        return;
    }
    if (!check_end(all, t, "begins", from) || !check_end(all, t, "ends", to)) return;
    vec2 *points = JOB_NEW(p->job, vec2, 2);
    double *heights = JOB_NEW(p->job, double, 2);
    points[0] = from.at, heights[0] = p->storeys.items[from.storey].z;
    points[1] = to.at, heights[1] = p->storeys.items[to.storey].z;
    t->shape = (shape){SHAPE_LINE, points, 2, t->shape.source};
    t->heights = plan_has_storeys(p) ? heights : NULL;
}

static void find_targets(joiner *all) {
    plan *p = all->plan;
    job *j = p->job;
    for (int i = p->things.count - 1; i >= 0; i--) {
        const thing *t = &p->things.items[i];
        all->near_ends[i] = (link_end){shape_anchor(t->shape), t->storey};
        if (*t->name) name_map_set(&j->memory, &all->by_reference, job_format(j, "%s", t->name), i);
        if (*t->id) name_map_set(&j->memory, &all->by_reference, job_format(j, "#%s", t->id), i);
    }
    for (int i = 0; i < p->things.count; i++) {
        thing *t = &p->things.items[i];
        const value *to = is_link(t) ? properties_take(t->properties, "to") : NULL;
        all->targets[i] =
            to ? name_map_get(&all->by_reference, job_format(j, "%s", tree_text(to))) : -1;
        if (to && all->targets[i] < 0) skip(all, t, "what it leads to is not in this level");
    }
}

/* A link's target is only its far end, unless that leads on to somewhere else. Of two that refer
 * to each other the higher is kept, since a drop goes only one way. */
static void absorb_targets(const joiner *all) {
    thing *things = all->plan->things.items;
    for (int i = 0; i < all->plan->things.count; i++) {
        int target = all->targets[i];
        if (target < 0 || target == i || !is_link(&things[i])) continue;
        thing *end = &things[target];
        bool is_mutual = all->targets[target] == i && is_link(end);
        if (is_mutual ? end->storey > things[i].storey : !is_link(end) || has_far_end(end))
            continue;
        end->meaning.kind = MEANS_IGNORE;
        end->is_part = true;
    }
}

void links_place(plan *p) {
    bool any = false;
    ARRAY_EACH (const thing, t, &p->things)
        any |= is_link(t);
    if (!any) return;
    joiner all = {p, .targets = JOB_NEW(p->job, int, p->things.count),
                  .near_ends = JOB_NEW(p->job, link_end, p->things.count)};
    find_targets(&all);
    absorb_targets(&all);
    for (int i = 0; i < p->things.count; i++)
        if (is_link(&p->things.items[i])) place_link(&all, i);
}
