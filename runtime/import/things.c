#include "import/things.h"

#include "base/letters.h"
#include "import/coats.h"
#include "import/field_names.h"

/* The properties that may say which archetype or item a thing is. */
static const char *const WHICH_KEYS[] = {"archetype", "kind", "type", "item"};

static meaning meaning_of_thing(const vocabulary *words, const thing *t, meaning of_layer) {
    if (meaning_silences(of_layer)) return of_layer;
    meaning m = t->meaning.kind ? t->meaning : meaning_of_typed(words, t->type, t->name);
    for (int i = 0; i < COUNT_OF(WHICH_KEYS); i++) {
        property *found = properties_find(t->properties, WHICH_KEYS[i]);
        meaning said = meaning_of(words, found ? tree_text(found->given) : "");
        meaning_kind expected = m.kind ? m.kind : of_layer.kind;
        bool is_archetype = i == 0 && said.kind == MEANS_SPAWN;
        if (!found || !said.which || (said.kind != expected && !is_archetype)) continue;
        m = meaning_either(m, said);
        found->used = m.which && strcmp(m.which, said.which) == 0;
    }
    if (of_layer.vague) of_layer.which = NULL;
    return of_layer.kind > MEANS_IGNORE && (!m.which || m.vague) ? meaning_either(m, of_layer) : m;
}

facts facts_of_tile_in(heritage layer, claims said, meaning own) {
    if (layer.meaning.mapped && !own.mapped) return layer.facts | facts_settled(said, own, 0);
    return facts_settled(said, own, layer.facts);
}

/* Another meaning of its type, or one that the mapping file gives, outranks any of this. */
static void suggest_link(const vocabulary *words, thing *t, heritage layer) {
    meaning typed = meaning_as_link(words, t->type), named = meaning_as_link(words, t->name);
    if (meaning_silences(layer.meaning) || meaning_of(words, t->type).kind ||
        (!typed.kind && meaning_of(words, t->name).kind))
        return;
    property *kind = typed.which ? NULL : properties_find(t->properties, "kind");
    meaning said = meaning_as_link(words, kind ? tree_text(kind->given) : "");
    if (kind && said.which && typed.kind) kind->used = true;
    t->link = meaning_either(meaning_either(typed, said), named).which;
    if (!t->link) t->link = layer.link;
    t->is_typed_as_link = typed.kind;
}

void thing_interpret(plan *p, thing *t, heritage layer) {
    suggest_link(&p->words, t, layer);
    meaning m = t->meaning = meaning_of_thing(&p->words, t, layer.meaning);
    t->facts = facts_settled(plan_read_claims(p, t->properties, m), m, layer.facts);
    if (layer.meaning.vague && m.kind == layer.meaning.kind && !m.which && !*t->name && !*t->type)
        t->guess = layer.meaning.which;

    if (m.kind < MEANS_IGNORE) t->coat = coat_of(p, t->type, t->name, t->properties, layer.coat);
    t->is_floor = m.kind == MEANS_FLOOR || (!m.kind && layer.is_floor);

    bool drawn = t->shape.kind >= SHAPE_POLYGON;
    if (!t->route.count && (m.kind == MEANS_PATH || (m.kind == MEANS_SPAWN && drawn)))
        t->route = shape_outline(p->job, t->shape);
}

static bool lacks_which(const thing *t) {
    meaning_kind kind = t->meaning.kind;
    return (kind == MEANS_SPAWN || kind == MEANS_ITEM || kind == MEANS_LINK) && !t->meaning.which;
}

bool thing_is_recognised(const thing *t) {
    return t->facts || t->guess || (t->meaning.kind > MEANS_IGNORE && !lacks_which(t));
}

static const double LONGEST_WAIT = 1e6, WIDEST_ANGLE = 1e6, HIGHEST_TOWER = 100;

/* The level has a section for each kind. */
typedef skulk_piece_kind section;
enum { SECTIONS = SKULK_MOST_PIECE_KINDS };
static const section GROUPS = SKULK_PIECE_GROUP, PATHS = SKULK_PIECE_WAYPOINT,
                     SPAWNS = SKULK_PIECE_SPAWN;

/* What has been settled about one thing. */
typedef struct record {
    bool kept;
    name name, path;
    int waypoints;
} record;

typedef struct scribe {
    plan *plan;
    job *job;
    table sections[SECTIONS];
    record *records;
    name_map wanted[SECTIONS]; /* how many things ask for each name */
    name_map given[SECTIONS];  /* which thing has it */
    name_map by_reference;
    field_names field_names;
} scribe;

static const char *label(const thing *t) {
    return *t->name ? t->name : t->type;
}

static int index_of(const scribe *s, const thing *t) {
    return (int)(t - s->plan->things.items);
}

/* ---- Positions ---- */

static double rounded(double x) {
    return round(x * 1000) / 1000;
}

static vec2 in_metres(const plan *p, vec2 at) {
    double side = plan_cell_size(p);
    return (vec2){rounded((at.x - p->area.left) * side), rounded((at.y - p->area.top) * side)};
}

/* The far edges belong to the cells beyond, so what is on one comes in by a millimetre. */
static vec2 onto_map(const plan *p, vec2 at) {
    vec2 size = in_metres(p, (vec2){p->area.right, p->area.bottom}), metres = in_metres(p, at);
    return (vec2){clamp(metres.x, 0, rounded(size.x - 0.001)),
                  clamp(metres.y, 0, rounded(size.y - 0.001))};
}

static bool touches_map(const plan *p, box bounds) {
    return box_overlaps(bounds,
                        (box){{p->area.left, p->area.top}, {p->area.right, p->area.bottom}});
}

static void add_position(job *j, table *entry, vec2 at) {
    table_add_number(j, entry, "x", at.x);
    table_add_number(j, entry, "y", at.y);
}

static table add_pair(job *j, table *list, vec2 at) {
    table pair = table_new(j, list->self, NULL);
    table_add(list, pair.self);
    table_add_number(j, &pair, NULL, at.x);
    table_add_number(j, &pair, NULL, at.y);
    return pair;
}

/* A class must give its members some default, so a `facing` of 0 there says nothing. */
static void add_facing(job *j, const thing *t, table *entry) {
    property *given = properties_find(t->properties, "facing");
    bool is_default = given && given->rank == RANK_CLASS;
    bool turned = t->rotation != 0 && t->shape.kind < SHAPE_POLYGON;
    double facing;
    if (!(is_default && turned) &&
        properties_number(j, t->properties, "facing", -WIDEST_ANGLE, WIDEST_ANGLE, &facing)) {
        if (!is_default || facing != 0) table_add_number(j, entry, "facing", facing);
    } else if (turned) {
        table_add_number(j, entry, "facing", rounded(angle_wrap(t->rotation)));
    }
}

/* ---- Names ---- */

/* Leaves room for a suffix, and cuts no character in two. */
static name shortened(job *j, const char *text) {
    size_t size = length_up_to(text, NAME_LONGEST - 40);
    while (size > 0 && ((unsigned char)text[size] & 0xc0) == 0x80)
        size--;
    return job_format(j, "%.*s", (int)size, text);
}

/* NULL if it can do without. */
static name wanted_name(const scribe *s, const thing *t) {
    section where = meaning_piece(t->meaning.kind);
    const char *text = t->name;
    if (where == GROUPS || where == PATHS) {
        /* Scripts look for "exit", however the designer has capitalised it. */
        meaning m = *text ? meaning_of(&s->plan->words, text) : t->meaning;
        if (!*text || (m.kind == MEANS_GROUP && caseless_order(m.word, text) == 0)) text = m.word;
    } else if (where == SPAWNS && !*text &&
               tree_is_true(properties_take(t->properties, "dormant"))) {
        text = t->meaning.which;
    }
    return *text ? shortened(s->job, text) : NULL;
}

static bool is_free(const scribe *s, section where, name candidate) {
    return name_map_get(&s->given[where], candidate) < 0 &&
           name_map_get(&s->wanted[where], candidate) < 0;
}

/* The id stays the same when other things come and go. */
static name with_suffix(scribe *s, section where, name wanted, const thing *t) {
    name chosen = *t->id ? job_format(s->job, "%s_%.8s", wanted, t->id) : NULL;
    for (int n = 1; !chosen || !is_free(s, where, chosen); n++)
        chosen = job_format(s->job, "%s_%d_%d", wanted, index_of(s, t), n);
    return chosen;
}

/* Of groups and paths, the first keeps a shared name, since something may refer to it. */
static name claim(scribe *s, section where, name wanted, const thing *t) {
    bool shared = where == SPAWNS ? name_map_get(&s->wanted[where], wanted) > 1
                                  : name_map_get(&s->given[where], wanted) >= 0;
    name chosen = shared ? with_suffix(s, where, wanted, t) : wanted;
    name_map_set(&s->job->memory, &s->given[where], chosen, index_of(s, t));
    return chosen;
}

/* ---- Entries ---- */

/* Steps along a list that has a number, or a gap, for each waypoint. */
static bool next_number(job *j, const value **item, double min, double max, double *out) {
    const value *given = *item;
    if (!given) return false;
    *item = given->next;
    return !(given->type == VALUE_STRING && !given->size) &&
           property_number(j, given, min, max, out);
}

static void write_route(scribe *s, const thing *t, record *r) {
    job *j = s->job;
    name own = r->name ? r->name : t->meaning.which;
    r->path = t->meaning.kind == MEANS_PATH
                  ? r->name
                  : claim(s, PATHS, job_format(j, "%s_route", shortened(j, own)), t);
    name_map_set(&j->memory, &s->by_reference, job_format(j, "#%s", t->id), index_of(s, t));
    table path = table_new(j, t->shape.source, r->path);
    table_add(&s->sections[PATHS], path.self);

    const value *waits = value_first(property_items(j, properties_take(t->properties, "waits")));
    const value *facings =
        value_first(property_items(j, properties_take(t->properties, "facings")));
    double usual_wait, number;
    if (!properties_number(j, t->properties, "wait", 0, LONGEST_WAIT, &usual_wait)) usual_wait = 0;
    box bounds = shape_bounds(t->route);
    r->waypoints = vec2_distance(bounds.min, bounds.max) > 0 ? t->route.count : 1;
    for (const vec2 *at = t->route.points; at < t->route.points + r->waypoints; at++) {
        if (!touches_map(s->plan, (box){*at, *at}))
            job_warn(j, t->shape.source,
                     "a waypoint of \"%s\" is off the map, and was moved onto it", r->path);
        table stop = add_pair(j, &path, onto_map(s->plan, *at));
        if (t->heights) table_add_number(j, &stop, "z", t->heights[at - t->route.points]);
        if (!next_number(j, &waits, 0, LONGEST_WAIT, &number)) number = usual_wait;
        if (number > 0) table_add_number(j, &stop, "wait", number);
        if (next_number(j, &facings, -WIDEST_ANGLE, WIDEST_ANGLE, &number))
            table_add_number(j, &stop, "facing", number);
    }
    bool loops;
    property *loop = properties_find(t->properties, "loop");
    if (loop && tree_as_truth(loop->given, &loops))
        loop->used = true;
    else
        loops = t->route.kind == SHAPE_POLYGON;
    if (loops && r->waypoints > 1) table_add_truth(j, &path, "loop", true);
}

/* The record of the thing whose route a spawn walks, or NULL. */
static const record *find_route(scribe *s, const thing *t) {
    if (t->route.count) return &s->records[index_of(s, t)];
    const value *given = properties_take(t->properties, "path");
    if (!given) return NULL;
    name asked = shortened(s->job, tree_text(given));
    int index = name_map_get(&s->by_reference, asked);
    if (index < 0) index = name_map_get(&s->given[PATHS], asked);
    if (index >= 0) return &s->records[index];

    suggestion hint = {.typed = asked};
    job_spend(s->job, given, 1000 * (int64_t)value_count(s->sections[PATHS].self));
    VALUE_EACH (path, s->sections[PATHS].self) {
        if (caseless_order(path->name, asked) == 0)
            return &s->records[name_map_get(&s->given[PATHS], path->name)];
        suggestion_offer(&hint, path->name);
    }
    problem advice = {0};
    suggestion_append(&hint, &advice);
    job_warn(s->job, given, "the property \"path\" was ignored: there is no path \"%s\".%s", asked,
             advice.message);
    return NULL;
}

static void add_patrol(scribe *s, const thing *t, table *entry) {
    const record *walked = find_route(s, t);
    if (!walked) return;
    table_add_text(s->job, entry, "path", walked->path);
    double first;
    if (properties_number(s->job, t->properties, "waypoint", 0, walked->waypoints, &first) &&
        first >= 1)
        table_add_number(s->job, entry, "waypoint", floor(first));
}

static void add_area(scribe *s, const thing *t, table *entry) {
    job *j = s->job;
    shape outline = shape_outline(j, t->shape);
    box bounds = shape_bounds(outline);
    const vec2 *corner = outline.points;
    bool upright = t->shape.kind == SHAPE_RECTANGLE &&
                   (corner[0].x == corner[1].x || corner[0].y == corner[1].y);
    if (!upright && outline.count >= 3) {
        table polygon = table_new(j, entry->self, "polygon");
        table_add(entry, polygon.self);
        for (int i = 0; i < outline.count; i++)
            add_pair(j, &polygon, in_metres(s->plan, corner[i]));
        return;
    }
    bounds = (box){in_metres(s->plan, bounds.min), in_metres(s->plan, bounds.max)};
    if (vec2_distance(bounds.min, bounds.max) == 0) {
        double radius;
        if (!properties_number(j, t->properties, "radius", 0, 1e5, &radius))
            radius = s->plan->words.tile_size / 2;
        bounds = box_around(bounds.min, radius);
    }
    add_position(j, entry, (vec2){rounded(bounds.min.x), rounded(bounds.min.y)});
    table_add_number(j, entry, "w", rounded(bounds.max.x - bounds.min.x));
    table_add_number(j, entry, "h", rounded(bounds.max.y - bounds.min.y));
}

/* Whether a key comes from a thing's shape, name or meaning, and not from a plain property. */
static bool is_settled(const thing *t, const entity_kind *kind, const char *key) {
    static const char *const KEYS[] = {"x", "y", "facing", "name", "path", "waypoint"};
    int count = t->meaning.kind == MEANS_SPAWN ? COUNT_OF(KEYS) : COUNT_OF(KEYS) - 2;
    for (int i = 0; i < count; i++)
        if (strcmp(key, KEYS[i]) == 0) return true;
    return t->meaning.which && strcmp(key, kind->choices->key) == 0;
}

/* Flat maps use `z` for the order of drawing. There it only raises a spawn, as onto a tower. */
static void add_flat_height(job *j, const thing *t, table *entry) {
    double z;
    if (t->meaning.kind == MEANS_SPAWN &&
        properties_number(j, t->properties, "z", 0, HIGHEST_TOWER, &z))
        table_add_number(j, entry, "z", z);
}

/* False, with a warning, if it lacks one that it must have. */
static bool add_properties(scribe *s, const thing *t, const entity_kind *kind, table *entry) {
    const char *lacking = NULL;
    if (s->plan->has_no_dots) field_names_restore(&s->field_names, t->properties, kind);
    for (const field *each = kind->list.fields; each->key; each++) {
        if (is_settled(t, kind, each->key) || (!t->heights && strcmp(each->key, "z") == 0))
            continue;
        properties_copy(s->job, t->properties, each, entity_choice_for(kind, each->key), entry);
        if (each->required && !value_get(entry->self, each->key)) lacking = each->key;
    }
    if (lacking)
        job_warn(s->job, entry->self, "this %s was skipped. Give it a property \"%s\".", kind->word,
                 lacking);
    return !lacking;
}

static void write_link(scribe *s, const thing *t, const record *r) {
    job *j = s->job;
    table entry = table_new(j, t->shape.source, NULL);
    table_add(&s->sections[meaning_piece(MEANS_LINK)], entry.self);
    table_add_text(j, &entry, "kind", t->meaning.which);
    for (int is_far = 0; is_far <= 1; is_far++) {
        int index = is_far * (t->shape.count - 1);
        table end = table_new(j, t->shape.source, is_far ? "to" : "from");
        table_add(&entry, end.self);
        add_position(j, &end, onto_map(s->plan, t->shape.points[index]));
        if (t->heights) table_add_number(j, &end, "z", t->heights[index]);
    }
    if (r->name) table_add_text(j, &entry, "name", r->name);
    add_properties(s, t, &ENTITY_KINDS[SKULK_PIECE_LINK], &entry);
}

static void write_entry(scribe *s, const thing *t, record *r) {
    job *j = s->job;
    section where = meaning_piece(t->meaning.kind);
    const entity_kind *kind = &ENTITY_KINDS[where];
    table entry = table_new(j, t->shape.source, where == GROUPS ? r->name : NULL);
    if (t->meaning.which) table_add_text(j, &entry, kind->choices->key, t->meaning.which);
    if (r->name && where != GROUPS && entity_field(kind, "name"))
        table_add_text(j, &entry, "name", r->name);
    if (where == GROUPS)
        add_area(s, t, &entry);
    else
        add_position(j, &entry, onto_map(s->plan, shape_anchor(t->shape)));
    if (entity_field(kind, "facing")) add_facing(j, t, &entry);
    if (where == SPAWNS) add_patrol(s, t, &entry);
    r->kept = add_properties(s, t, kind, &entry);
    if (!t->heights)
        add_flat_height(j, t, &entry);
    else if (entity_field(kind, "z") && !value_get(entry.self, "z"))
        table_add_number(j, &entry, "z", t->heights[0]);

    if (t->meaning.kind == MEANS_DARK && !value_get(entry.self, "light"))
        table_add_number(j, &entry, "light", 0);
    if (t->meaning.kind == MEANS_LAMP && !value_get(entry.self, "lamp"))
        table_add_truth(j, &entry, "lamp", true);
    if (r->kept) table_add(&s->sections[where], entry.self);
}

/* ---- The passes ---- */

static bool belongs(const scribe *s, const thing *t) {
    if (t->meaning.kind <= MEANS_IGNORE) return false;
    if (lacks_which(t)) {
        if (t->meaning.kind == MEANS_SPAWN)
            job_warn(s->job, t->shape.source,
                     "the spawn \"%s\" was skipped. Name it after an archetype, or give it a "
                     "property \"archetype\".",
                     label(t));
        return false;
    }
    section where = meaning_piece(t->meaning.kind);
    vec2 at = shape_anchor(t->shape);
    if (touches_map(s->plan, where <= PATHS ? shape_bounds(t->shape) : (box){at, at})) return true;
    job_warn(s->job, t->shape.source, "the %s \"%s\" is off the map, and was skipped", t->what,
             label(t));
    return false;
}

/* The one nameless object in a layer called "start" is the player, if nothing else is. */
static void settle_guess(plan *p) {
    thing *only = NULL;
    ARRAY_EACH (thing, t, &p->things) {
        if (t->guess && only) return;
        if (t->guess) only = t;
    }
    if (!only) return;
    ARRAY_EACH (const thing, t, &p->things)
        if (t->meaning.which && strcmp(t->meaning.which, only->guess) == 0) return;
    only->meaning.which = only->guess;
}

static void choose_and_name(scribe *s) {
    ARRAY_EACH (const thing, t, &s->plan->things) {
        record *r = &s->records[index_of(s, t)];
        r->kept = belongs(s, t);
        r->name = r->kept ? wanted_name(s, t) : NULL;
        if (!r->name) continue;
        name_map *wanted = &s->wanted[meaning_piece(t->meaning.kind)];
        name_map_set(&s->job->memory, wanted, r->name,
                     max_int(name_map_get(wanted, r->name), 0) + 1);
    }
    ARRAY_EACH (const thing, t, &s->plan->things) {
        record *r = &s->records[index_of(s, t)];
        section where = meaning_piece(t->meaning.kind);
        if (r->name && where <= SPAWNS) r->name = claim(s, where, r->name, t);
    }
}

static void report(const scribe *s, const thing *t, const record *r) {
    const char *taken = plan_terrain_word(s->plan, t->facts);
    if (!taken && t->coat) taken = COAT_WORD;
    if (!taken && t->is_floor && plan_has_storeys(s->plan)) taken = meaning_word(MEANS_FLOOR);
    if (r->kept) taken = t->meaning.which ? t->meaning.which : meaning_word(t->meaning.kind);
    if (t->is_part) return;
    job_tally(s->job, (skulk_finding){t->what, *t->type ? t->type : t->name, taken, 1});
    properties_report(s->job, t->properties);
}

/* The scripts have loaded, so no archetype extends itself. */
static bool is_playable(const value *archetypes, const char *which) {
    const value *archetype = value_get(archetypes, which), *said = value_get(archetype, "playable");
    if (said || !archetype) return tree_is_true(said);
    return is_playable(archetypes, tree_text_at(archetype, "extends"));
}

static void check_players(const scribe *s) {
    const value *archetypes = value_get(s->job->from->modules, "archetypes"), *last = NULL;
    int count = 0;
    VALUE_EACH (spawn, s->sections[SPAWNS].self) {
        if (!is_playable(archetypes, tree_text_at(spawn, "archetype"))) continue;
        count++;
        last = spawn;
    }
    if (count > s->plan->words.most_players)
        job_warn(s->job, last,
                 "this is one of %d players. Give the others another name or type, or allow them "
                 "in a mapping file: return { most_players = %d }",
                 count, count);
}

void things_write(plan *p, table *level) {
    job *j = p->job;
    scribe s = {p, j, .records = JOB_NEW(j, record, p->things.count), .field_names.job = j};
    EACH_ENTITY_KIND (kind)
        s.sections[kind - ENTITY_KINDS] = table_new(j, p->source, kind->key);
    settle_guess(p);
    choose_and_name(&s);

    /* Routes come first, since a spawn may refer to one further on. */
    ARRAY_EACH (const thing, t, &p->things) {
        record *r = &s.records[index_of(&s, t)];
        bool walks = t->meaning.kind == MEANS_PATH || t->meaning.kind == MEANS_SPAWN;
        if (r->kept && walks && t->route.count) write_route(&s, t, r);
    }
    ARRAY_EACH (const thing, t, &p->things) {
        record *r = &s.records[index_of(&s, t)];
        if (r->kept && t->meaning.kind == MEANS_LINK)
            write_link(&s, t, r);
        else if (r->kept && t->meaning.kind != MEANS_PATH)
            write_entry(&s, t, r);
        report(&s, t, r);
    }
    check_players(&s);
    for (int i = 0; i < SECTIONS; i++)
        if (value_count(s.sections[i].self) > 0) table_add(level, s.sections[i].self);
}
