#include "tactics/barks_rules.h"

#include <string.h>

static const field KIND_FIELDS[] = {
    FIELD(bark_def, lines, FIELD_TABLE),
    FIELD(bark_def, voices, FIELD_TABLE),
    FIELD(bark_def, priority, FIELD_INT),
    FIELD(bark_def, cooldown, FIELD_NUMBER, .min = 0, .max = 86400),
    FIELD(bark_def, line_cooldown, FIELD_NUMBER, .min = 0, .max = 86400),
    FIELD(bark_def, needed, FIELD_BOOL),
    FIELD(bark_def, patience, FIELD_NUMBER, .min = 0, .max = 60),
    FIELD(bark_def, earshot, FIELD_NUMBER, .min = 0, .max = 1000, .fallback = 25),
    FIELD(bark_def, pace, FIELD_NUMBER, .min = 1, .max = 1000, .fallback = 20),
    FIELD(bark_def, pause, FIELD_NUMBER, .min = 0, .max = 60, .fallback = 0.6),
    FIELD(bark_def, subject, FIELD_NAME),
    FIELD(bark_def, sound, FIELD_NAME),
    END_OF_FIELDS,
};

static bool check_lines(const reader *in, const value *lines) {
    if (!expect_list(in, lines)) return false;
    if (value_count(lines) > MOST_LINES)
        return value_fail(lines, in->problem, "a list can have at most %d lines", MOST_LINES);
    name words = NULL;
    VALUE_EACH (line, lines) {
        bool marked = line->count == 2 && value_is(value_get(line, "to_ally"), VALUE_BOOL);
        if (line->type == VALUE_TABLE && !(marked && line_text(line)))
            return value_fail(
                line, in->problem,
                "a line must be text, or a table such as { \"Cover me!\", to_ally = true }");
        if (!field_read(in, line_text(line), NAME_ITEMS, (void *)&words)) return false;
    }
    return true;
}

static bool check_kind(const definitions *scripts, const value *entry, const bark_def *def) {
    const reader *in = &scripts->in;
    if (!def->lines && !def->voices)
        return value_fail(entry, in->problem, "\"%s\" needs \"lines\" or \"voices\"", entry->name);
    if (!check_lines(in, def->lines) || !expect_map(in, def->voices)) return false;
    VALUE_EACH (lines, def->voices)
        if (!check_lines(in, lines)) return false;
    return !def->sound ||
           definitions_find(scripts, "sounds", "sound", def->sound, value_get(entry, "sound"));
}

static bool read_voice(const reader *in, const bark_rules *rules, const value *v, voice_def *out) {
    *out = (voice_def){.mute = value_is(v, VALUE_BOOL) && !v->truth};
    if (!v || out->mute) return true;
    return field_read(in, v, NAME_ITEMS, (void *)&out->voice) &&
           bark_rules_check_voice(rules, out->voice, v, in->problem);
}

const bark_rules *bark_rules_compile(const definitions *scripts) {
    bark_rules *rules = ARENA_NEW(scripts->pool, bark_rules, 1);
    rules->list = value_get(scripts->modules, "barks");
    rules->kinds = definitions_read_each(scripts, rules->list, NULL, KIND_FIELDS, sizeof(bark_def));
    if (!rules->kinds) return NULL;
    const bark_def *def = rules->kinds;
    VALUE_EACH (entry, rules->list)
        if (!check_kind(scripts, entry, def++)) return NULL;

    voice_def *next = ARENA_NEW(scripts->pool, voice_def, value_count(scripts->archetypes));
    rules->archetypes = next;
    VALUE_EACH (archetype, scripts->archetypes)
        if (!read_voice(&scripts->in, rules, value_get(archetype, "voice"), next++)) return NULL;
    return rules;
}

const bark_def *bark_rules_find(const bark_rules *rules, name kind) {
    int index = value_index(rules->list, kind);
    return index < 0 ? NULL : &rules->kinds[index];
}

bool bark_rules_check_voice(const bark_rules *rules, const char *voice, const value *asker,
                            problem *out) {
    int kinds = value_count(rules->list);
    for (int i = 0; i < kinds; i++)
        if (value_get(rules->kinds[i].voices, voice)) return true;

    suggestion hint = {.typed = voice};
    for (int i = 0; i < kinds; i++)
        VALUE_EACH (lines, rules->kinds[i].voices)
            suggestion_offer(&hint, lines->name);
    value_fail(asker, out, "no bark has lines in the voice \"%s\".", voice);
    return suggestion_append(&hint, out);
}
