#include "world/link_kinds.h"

#include <string.h>

static const field PATTERN_FIELDS[] = {
    FIELD(link_pattern, lowest, FIELD_NUMBER, .required = true, .min = -100, .max = 100),
    FIELD(link_pattern, highest, FIELD_NUMBER, .required = true, .min = -100, .max = 100),
    FIELD(link_pattern, over, FIELD_NUMBER, .min = 0, .max = 100),
    FIELD(link_pattern, across, FIELD_NUMBER, .min = 0, .max = 10),
    FIELD(link_pattern, gaps, FIELD_BOOL),
    END_OF_FIELDS,
};

static const field KIND_FIELDS[] = {
    FIELD(link_kind, behavior, FIELD_NAME),
    FIELD(link_kind, cost, FIELD_NUMBER, .min = 0, .max = 1e4),
    FIELD(link_kind, per_metre, FIELD_NUMBER, .min = 1, .max = 100, .fallback = 1),
    FIELD(link_kind, leisure_speed, FIELD_NUMBER, .min = 0, .max = 1000),
    FIELD(link_kind, leisure_cost, FIELD_NUMBER, .min = 0, .max = 1e4),
    FIELD(link_kind, one_way, FIELD_BOOL),
    FIELD(link_kind, who, FIELD_TABLE),
    FIELD(link_kind, max_radius, FIELD_NUMBER, .min = 0, .max = 100, .fallback = 100),
    FIELD(link_kind, capacity, FIELD_INT, .min = 0, .max = MOST_AGENTS),
    FIELD(link_kind, patience, FIELD_NUMBER, .min = 0.1, .max = 1e6, .fallback = 10),
    FIELD(link_kind, walked, FIELD_BOOL),
    FIELD(link_kind, steep, FIELD_BOOL),
    FIELD(link_kind, hop, FIELD_NUMBER, .min = 0, .max = 100),
    FIELD(link_kind, lane, FIELD_NUMBER, .min = 0, .max = 100),
    FIELD(link_kind, crouch, FIELD_BOOL),
    FIELD(link_kind, hands, FIELD_BOOL),
    FIELD(link_kind, generate, FIELD_VALUE),
    END_OF_FIELDS,
};

static bool check_users(const definitions *scripts, const value *who) {
    if (!expect_list(&scripts->in, who)) return false;
    const value *known =
        value_merge(scripts->pool, scripts->archetypes, value_get(scripts->modules, "factions"));
    name called = NULL;
    VALUE_EACH (entry, who)
        if (!field_read(&scripts->in, entry, NAME_ITEMS, (void *)&called) ||
            !value_find(known, "faction or archetype", called, entry, scripts->in.problem))
            return false;
    return true;
}

static bool check_behavior(const definitions *scripts, const value *entry, name behavior) {
    const value *where = value_get(entry, "behavior");
    const value *module = definitions_find(scripts, "behaviors", "behavior", behavior, where);
    return module && (!value_get(module, "states") ||
                      value_fail(where, scripts->in.problem,
                                 "\"%s\" has states, so it cannot cross a link", behavior));
}

static bool read_kind(const definitions *scripts, const value *entry, link_kind *out) {
    out->name = names_intern(scripts->in.names, entry->name);
    if (!record_read(&scripts->in, entry, KIND_FIELDS, out)) return false;
    if (value_is(out->generate, VALUE_BOOL) && !out->generate->truth) out->generate = NULL;
    return (!out->who || check_users(scripts, out->who)) &&
           (!out->behavior || check_behavior(scripts, entry, out->behavior)) &&
           (!out->generate ||
            record_read(&scripts->in, out->generate, PATTERN_FIELDS, &out->pattern));
}

bool link_kinds_read(const definitions *scripts, link_kinds *out) {
    out->list = value_get(scripts->modules, "links");
    if (!expect_map(&scripts->in, out->list)) return false;
    if (value_count(out->list) > MOST_LINK_KINDS)
        return value_fail(out->list, scripts->in.problem, "there can be at most %d kinds of link",
                          MOST_LINK_KINDS);
    VALUE_EACH (entry, out->list)
        if (!read_kind(scripts, entry, &out->kinds[out->count++])) return false;
    return true;
}

bool link_kinds_choose(const reader *in, const link_kinds *all, const value *choice,
                       link_set *set) {
    if (value_is(choice, VALUE_BOOL)) *set = choice->truth ? ~LOCKED_LINKS : 0;
    if (!choice || choice->type == VALUE_BOOL) return true;
    if (!value_is_map(choice))
        return value_fail(choice, in->problem,
                          "\"%s\" must be true, false, or a table such as { vault = false }",
                          choice->name);
    VALUE_EACH (entry, choice) {
        bool wanted;
        if (!value_find(all->list, "kind of link", entry->name, entry, in->problem) ||
            !field_read(in, entry, &(field){.kind = FIELD_BOOL}, &wanted))
            return false;
        link_set bit = (link_set)1 << value_index(all->list, entry->name);
        *set = wanted ? *set | bit : *set & ~bit;
    }
    return true;
}

static bool is_for(const link_kind *kind, const value *archetype) {
    const char *faction = value_get(archetype, "faction")->text;
    if (value_number(value_get(value_get(archetype, "body"), "radius")) > kind->max_radius)
        return false;
    VALUE_EACH (entry, kind->who)
        if (strcmp(entry->text, archetype->name) == 0 || strcmp(entry->text, faction) == 0)
            return true;
    return !kind->who;
}

bool link_kinds_allowed(const definitions *scripts, const link_kinds *all, const value *archetype,
                        link_set *out) {
    *out = 0;
    for (int i = 0; i < all->count; i++)
        *out |= (link_set)is_for(&all->kinds[i], archetype) << i;
    return link_kinds_choose(&scripts->in, all, value_get(archetype, "links"), out);
}
