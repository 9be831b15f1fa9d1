/* Reads weapons.lua, and what archetypes say about shooting. */
#include "combat/armory.h"

#include <stdio.h>

static const field KIND_FIELDS[] = {
    FIELD(weapon_def, damage, FIELD_CURVE, .required = true, .min = 0, .max = 1e9),
    FIELD(weapon_def, damage_kind, FIELD_NAME),
    FIELD(weapon_def, range, FIELD_NUMBER, .required = true, .min = 0.1, .max = 1000),
    FIELD(weapon_def, pellets, FIELD_INT, .min = 1, .max = 64, .fallback = 1),
    FIELD(weapon_def, magazine, FIELD_INT, .required = true, .min = 1, .max = MOST_ROUNDS),
    FIELD(weapon_def, spare, FIELD_INT, .min = 0, .max = MOST_ROUNDS),
    FIELD(weapon_def, interval, FIELD_NUMBER, .required = true, .min = 0, .max = 600),
    FIELD(weapon_def, reload_time, FIELD_NUMBER, .min = 0, .max = 600),
    FIELD(weapon_def, raise_time, FIELD_NUMBER, .min = 0, .max = 600),
    FIELD(weapon_def, spread, FIELD_NUMBER, .min = 0, .max = 45),
    FIELD(weapon_def, hasty_spread, FIELD_NUMBER, .min = 0, .max = 45),
    FIELD(weapon_def, moving_spread, FIELD_NUMBER, .min = 0, .max = 45),
    FIELD(weapon_def, settle_time, FIELD_NUMBER, .min = 0, .max = 600),
    FIELD(weapon_def, kick, FIELD_NUMBER, .min = 0, .max = 1),
    FIELD(weapon_def, sound, FIELD_NAME),
    FIELD(weapon_def, carry, FIELD_NUMBER, .min = 0, .max = 100, .fallback = 1),
    FIELD(weapon_def, data, FIELD_TABLE),
    END_OF_FIELDS,
};

static const field SHOOTING_FIELDS[] = {
    FIELD(shooting_def, accuracy, FIELD_NUMBER, .required = true, .min = 0.01, .max = 1000),
    FIELD(shooting_def, arc, FIELD_NUMBER, .required = true, .min = 0.1, .max = 180),
    FIELD(shooting_def, ally_margin, FIELD_NUMBER, .required = true, .min = 0, .max = 10),
    FIELD(shooting_def, ally_lead, FIELD_NUMBER, .required = true, .min = 0, .max = 2),
    FIELD(shooting_def, vulnerability, FIELD_NUMBER, .required = true, .min = 0, .max = 1000),
    FIELD(shooting_def, cover_reach, FIELD_NUMBER, .required = true, .min = 0, .max = 1000),
    FIELD(shooting_def, near_miss, FIELD_NUMBER, .required = true, .min = 0, .max = 100),
    END_OF_FIELDS,
};

bool weapon_choice_check(const value *list, const value *choice, problem *out) {
    if (!choice || (choice->type == VALUE_BOOL && !choice->truth)) return true;
    if (choice->type != VALUE_STRING)
        return value_fail(choice, out, "\"weapon\" must be a key of weapons.lua, or false");
    return value_find(list, "weapon", choice->text, choice, out) != NULL;
}

static bool check_kind(const definitions *scripts, const value *kind) {
    /* A level's `items` names both. */
    if (value_get(value_get(scripts->modules, "items"), kind->name))
        return value_fail(kind, scripts->in.problem,
                          "\"%s\" is in items.lua too. Give one of them another name.", kind->name);
    const value *noise = value_get(kind, "sound");
    return !noise || definitions_find(scripts, "sounds", "sound", noise->text, noise);
}

/* An archetype's `weapons` lies over weapons.lua, for whatever is in its hands. */
static const weapon_def *read_own_kinds(const definitions *scripts, const weapon_rules *rules,
                                        const value *archetype) {
    const value *own = value_get(archetype, "weapons");
    if (!own && !scripts->note) return rules->kinds;
    if (!expect_map(&scripts->in, own)) return NULL;
    VALUE_EACH (change, own)
        if (!definitions_find(scripts, "weapons", "weapon", change->name, change)) return NULL;
    weapon_def *kinds = ARENA_NEW(scripts->pool, weapon_def, value_count(rules->list));
    weapon_def *next = kinds;
    VALUE_EACH (kind, rules->list) {
        const value *whole = value_merge(scripts->pool, kind, value_get(own, kind->name));
        if (!record_read(&scripts->in, whole, KIND_FIELDS, next) || !check_kind(scripts, whole))
            return NULL;
        char section[2 * NAME_LONGEST];
        snprintf(section, sizeof section, "weapons.%s", kind->name);
        if (!strchr(kind->name, '.'))
            definitions_note(scripts, archetype, section, KIND_FIELDS, next);
        next++;
    }
    return kinds;
}

const weapon_rules *weapon_rules_compile(const definitions *scripts) {
    weapon_rules *rules = ARENA_NEW(scripts->pool, weapon_rules, 1);
    rules->list = value_get(scripts->modules, "weapons");
    rules->kinds =
        definitions_read_each(scripts, rules->list, NULL, KIND_FIELDS, sizeof(weapon_def));
    if (!rules->kinds) return NULL;
    VALUE_EACH (kind, rules->list)
        if (!check_kind(scripts, kind)) return NULL;

    rules->archetypes = definitions_read_each(scripts, scripts->archetypes, "shooting",
                                              SHOOTING_FIELDS, sizeof(shooting_def));
    if (!rules->archetypes) return NULL;
    const shooting_def *next = rules->archetypes;
    const weapon_def **kinds = rules->kinds_for =
        ARENA_NEW(scripts->pool, const weapon_def *, value_count(scripts->archetypes));
    VALUE_EACH (archetype, scripts->archetypes) {
        *kinds = read_own_kinds(scripts, rules, archetype);
        if (!*kinds++ ||
            !weapon_choice_check(rules->list, value_get(archetype, "weapon"), scripts->in.problem))
            return NULL;
        rules->widest_miss = max_of(rules->widest_miss, next++->near_miss);
    }
    return rules;
}
