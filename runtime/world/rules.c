#include "world/rules.h"

const char *const RELATION_WORDS[] = {"neutral", "ally", "hostile", NULL};
static const char *const BODY_WORDS[] = {"none", "fixed", "mobile", NULL};

static const field BODY_FIELDS[] = {
    FIELD(body_def, kind, FIELD_ENUM, .required = true, .words = BODY_WORDS),
    FIELD(body_def, radius, FIELD_NUMBER, .required = true, .min = 0.05, .max = WIDEST_RADIUS),
    FIELD(body_def, health, FIELD_NUMBER, .required = true, .min = 0.001, .max = 1e12),
    FIELD(body_def, acceleration, FIELD_NUMBER, .required = true, .min = 0.1, .max = 1000),
    FIELD(body_def, turn_rate, FIELD_NUMBER, .required = true, .min = 1, .max = 36000),
    FIELD(body_def, gaze_rate, FIELD_NUMBER, .required = true, .min = 1, .max = 36000),
    FIELD(body_def, gaze_limit, FIELD_NUMBER, .required = true, .min = 0, .max = 180),
    FIELD(body_def, eye, FIELD_NUMBER, .required = true, .min = 0, .max = 100),
    FIELD(body_def, chest, FIELD_NUMBER, .required = true, .min = 0, .max = 100),
    FIELD(body_def, crouched_eye, FIELD_NUMBER, .required = true, .min = 0, .max = 100),
    FIELD(body_def, crouched_chest, FIELD_NUMBER, .required = true, .min = 0, .max = 100),
    FIELD(body_def, crawl_speed, FIELD_NUMBER, .min = 0, .max = 100, .fallback = 1.3),
    END_OF_FIELDS,
};

static const field LOOK_FIELDS[] = {
    COLOR_FIELD(look_def),
    LIST_FIELD(look_def, outline, corners, VEC2_ITEMS),
    END_OF_FIELDS,
};

static const field HOOK_FIELDS[] = {
    FIELD(rule_hooks, harm, FIELD_FUNCTION),
    FIELD(rule_hooks, may_open, FIELD_FUNCTION),
    FIELD(rule_hooks, needs, FIELD_TABLE),
    END_OF_FIELDS,
};

/* These are not params. */
static const field IDENTITY_FIELDS[] = {
    FIELD(archetype_rules, playable, FIELD_BOOL),
    FIELD(archetype_rules, look, FIELD_RECORD, .fields = LOOK_FIELDS),
    END_OF_FIELDS,
};

static const field ARCHETYPE_FIELDS[] = {
    FIELD(archetype_rules, faction, FIELD_NAME, .required = true),
    FIELD(archetype_rules, abilities, FIELD_TABLE),
    FIELD(archetype_rules, think_rate, FIELD_NUMBER, .required = true, .min = 0.001,
          .max = SKULK_TICKS_PER_SECOND),
    FIELD(archetype_rules, cooldown, FIELD_NUMBER, .required = true, .min = 0, .max = 1e6),
    FIELD(archetype_rules, fault_pause, FIELD_NUMBER, .required = true, .min = 0, .max = 1e6),
    FIELD(archetype_rules, body, FIELD_RECORD, .fields = BODY_FIELDS),
    FIELD_AS("rules", archetype_rules, hooks, FIELD_RECORD, .fields = HOOK_FIELDS),
    END_OF_FIELDS,
};

static void set_bit(faction_set *set, int bit, bool on) {
    *set = (*set & ~((faction_set)1 << bit)) | (faction_set)on << bit;
}

void faction_relations_set(faction_relations *all, int faction, int toward, relation how) {
    all->between[faction][toward] = (uint8_t)how;
    set_bit(&all->allies[faction], toward, how == RELATION_ALLY);
    set_bit(&all->enemies[faction], toward, how == RELATION_HOSTILE);
    set_bit(&all->hunted_by[toward], faction, how == RELATION_HOSTILE);
}

static bool read_relations(const reader *in, world_rules *rules, const value *faction, int index) {
    static const field FORMAT = {.kind = FIELD_ENUM, .words = RELATION_WORDS};
    if (!expect_map(in, faction)) return false;
    faction_relations_set(&rules->relations, index, index, RELATION_ALLY);
    VALUE_EACH (entry, faction) {
        relation how = RELATION_NEUTRAL;
        if (!value_find(rules->faction_list, "faction", entry->name, entry, in->problem) ||
            !field_read(in, entry, &FORMAT, &how))
            return false;
        faction_relations_set(&rules->relations, index,
                              value_index(rules->faction_list, entry->name), how);
    }
    return true;
}

/* The brains report whatever is wrong with a monitor. */
static void find_noticers(const definitions *scripts, const value *archetype,
                          archetype_rules *out) {
    const value *listed = value_get(archetype, "monitors");
    VALUE_EACH (entry, value_is_list(listed) ? listed : NULL) {
        if (entry->type != VALUE_STRING || out->notice_count == MOST_NOTICERS) continue;
        const value *notice =
            value_get(value_get(value_get(scripts->modules, "behaviors"), entry->text), "notice");
        noticer *next = &out->noticers[out->notice_count];
        if (!value_is(notice, VALUE_FUNCTION)) continue;
        next->module = names_intern(scripts->in.names, entry->text);
        out->notice_count +=
            field_read(&scripts->in, notice, &(field){.kind = FIELD_FUNCTION}, &next->function);
    }
}

static bool read_factions(const reader *in, world_rules *rules) {
    if (!expect_map(in, rules->faction_list)) return false;
    if (value_count(rules->faction_list) > MOST_FACTIONS)
        return value_fail(rules->faction_list, in->problem, "there can be at most %d factions",
                          MOST_FACTIONS);
    int index = 0;
    VALUE_EACH (faction, rules->faction_list)
        if (!read_relations(in, rules, faction, index++)) return false;
    return true;
}

/* Each entry must be of one kind, or false. */
static bool check_map_of(const reader *in, const value *map, field_kind kind) {
    if (!expect_map(in, map)) return false;
    int unused;
    VALUE_EACH (entry, map)
        if ((entry->type != VALUE_BOOL || entry->truth) &&
            !field_read(in, entry, &(field){.kind = kind}, &unused))
            return false;
    return true;
}

const world_rules *world_rules_compile(const definitions *scripts) {
    const reader *in = &scripts->in;
    world_rules *rules = ARENA_NEW(scripts->pool, world_rules, 1);
    rules->archetype_list = scripts->archetypes;
    rules->faction_list = value_get(scripts->modules, "factions");
    if (!read_factions(in, rules) || !link_kinds_read(scripts, &rules->links)) return NULL;

    archetype_rules *next =
        ARENA_NEW(scripts->pool, archetype_rules, value_count(scripts->archetypes));
    rules->archetypes = next;
    VALUE_EACH (archetype, scripts->archetypes) {
        if (!record_read_some(in, archetype, ARCHETYPE_FIELDS, next) ||
            !record_read_some(in, archetype, IDENTITY_FIELDS, next) ||
            !definitions_find(scripts, "factions", "faction", next->faction,
                              value_get(archetype, "faction")) ||
            !check_map_of(in, next->abilities, FIELD_BOOL) ||
            !check_map_of(in, next->hooks.needs, FIELD_FUNCTION) ||
            !link_kinds_allowed(scripts, &rules->links, archetype, &next->links))
            return NULL;
        find_noticers(scripts, archetype, next);
        definitions_note(scripts, archetype, NULL, ARCHETYPE_FIELDS, next);
        next->think_period = period_from(1 / next->think_rate);
        rules->guards_doors |= next->hooks.may_open != 0;
        next++->name = names_intern(in->names, archetype->name);
    }
    return rules;
}
