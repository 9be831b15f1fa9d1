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
    END_OF_FIELDS,
};

static const field ARCHETYPE_FIELDS[] = {
    FIELD(archetype_rules, faction, FIELD_NAME, .required = true),
    FIELD(archetype_rules, playable, FIELD_BOOL),
    FIELD(archetype_rules, body, FIELD_RECORD, .fields = BODY_FIELDS),
    FIELD(archetype_rules, look, FIELD_RECORD, .fields = LOOK_FIELDS),
    FIELD_AS("rules", archetype_rules, hooks, FIELD_RECORD, .fields = HOOK_FIELDS),
    END_OF_FIELDS,
};

static bool read_relations(const reader *in, world_rules *rules, const value *faction, int index) {
    static const field FORMAT = {.kind = FIELD_ENUM, .words = RELATION_WORDS};
    if (!expect_map(in, faction)) return false;
    rules->relations[index][index] = RELATION_ALLY;
    VALUE_EACH (entry, faction) {
        relation regard = RELATION_NEUTRAL;
        if (!value_find(rules->faction_list, "faction", entry->name, entry, in->problem) ||
            !field_read(in, entry, &FORMAT, &regard))
            return false;
        rules->relations[index][value_index(rules->faction_list, entry->name)] = (uint8_t)regard;
    }
    return true;
}

static void gather_sets(world_rules *rules, int count) {
    for (int own = 0; own < count; own++) {
        for (int other = 0; other < count; other++) {
            faction_set is_hostile = rules->relations[own][other] == RELATION_HOSTILE;
            rules->allies[own] |= (faction_set)(rules->relations[own][other] == RELATION_ALLY)
                                  << other;
            rules->enemies[own] |= is_hostile << other;
            rules->hunted_by[other] |= is_hostile << own;
        }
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
    gather_sets(rules, index);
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
            !definitions_find(scripts, "factions", "faction", next->faction,
                              value_get(archetype, "faction")) ||
            !link_kinds_allowed(scripts, &rules->links, archetype, &next->links))
            return NULL;
        rules->guards_doors |= next->hooks.may_open != 0;
        next++->name = names_intern(in->names, archetype->name);
    }
    return rules;
}
