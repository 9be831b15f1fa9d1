#include "import/properties.h"

#include <math.h>
#include <strings.h>

enum { DEEPEST_MEMBER = 8 };

void properties_add(job *j, table *to, const char *key, const value *given) {
    if (!given || (given->type == VALUE_STRING && given->size == 0)) return;
    char dotted[NAME_LONGEST + 1] = {0};
    for (size_t size = 0; *key && size < NAME_LONGEST; size++) {
        bool doubled = key[0] == '_' && key[1] == '_';
        dotted[size] = doubled ? '.' : *key;
        key += doubled ? 2 : 1;
    }
    job_spend(j, given, to->self->count);
    if (!tree_find(to->self, dotted)) table_add_copy(j, to, names_intern(&j->names, dotted), given);
}

static void pass_over(job *j, const value *given, const char *why) {
    job_warn(j, given, "the property \"%s\" was ignored: %s", given->name ? given->name : "", why);
}

static void pass_over_unknown(job *j, const value *given, const suggestion *hint) {
    problem why;
    problem_set(&why, NULL, 0, "there is no \"%s\".", hint->typed);
    suggestion_append(hint, &why);
    pass_over(j, given, why.message);
}

bool property_number(job *j, const value *given, double min, double max, double *out) {
    if (!given) return false;
    if (tree_as_number(given, out) && *out >= min && *out <= max) return true;
    pass_over(j, given, job_format(j, "it must be a number from %g to %g", min, max));
    return false;
}

const value *property_items(job *j, const value *given) {
    if (!given) return NULL;
    table items = table_new(j, given, given->name);
    VALUE_EACH (item, given)
        table_add_copy(j, &items, given->name, item);
    if (value_is_numeric(given)) table_add_copy(j, &items, given->name, given);
    for (const char *text = tree_text(given); *text; text += *text == ',') {
        text += strspn(text, " \t\r\n");
        size_t size = strcspn(text, ","), trimmed = size;
        while (trimmed > 0 && strchr(" \t\r\n", text[trimmed - 1]))
            trimmed--;
        table_add_text(j, &items, given->name, arena_copy(&j->pool, text, trimmed));
        text += size;
    }
    return items.self;
}

/* ---- Dotted names ---- */

/* What follows "prefix." in a name, or NULL. */
static const char *member_of(const char *dotted, const char *prefix) {
    size_t size = strlen(prefix);
    return strncasecmp(dotted, prefix, size) == 0 && dotted[size] == '.' ? dotted + size + 1 : NULL;
}

static name first_part(job *j, const char *dotted) {
    return job_format(j, "%.*s", (int)strcspn(dotted, "."), dotted);
}

static void set_member(job *j, table into, const char *dotted, const value *given) {
    for (int depth = 0; depth < DEEPEST_MEMBER; depth++) {
        name key = first_part(j, dotted);
        value *found = NULL;
        job_spend(j, given, into.self->count);
        for (value *entry = into.self->first; entry; entry = entry->next) {
            into.last = entry;
            if (entry->name == key) found = entry;
        }
        dotted += strlen(key);
        if (!*dotted && !found) {
            table_add_copy(j, &into, key, given);
            return;
        }
        if (!found) found = table_add(&into, table_new(j, given, key).self);
        if (!*dotted++ || !value_is_map(found)) break;
        into = (table){found, NULL};
    }
    pass_over(j, given, "its name clashes with another, or has too many dots");
}

/* The skill, behavior, bot or selector whose param a property sets, and the rest of its name. */
static const value *module_of(job *j, const value *given, const char **id, const char **rest) {
    static const char *const FOLDERS[][2] = {
        {"skills", ""}, {"behaviors", ""}, {"bots", "bots/"}, {"selectors", "selectors/"}};
    const char *dotted = member_of(given->name, "params");
    if (!dotted) dotted = given->name;
    if (!strchr(dotted, '.')) return NULL;
    name first = first_part(j, dotted);
    *rest = dotted + strlen(first) + 1;
    for (int i = 0; i < COUNT_OF(FOLDERS); i++) {
        size_t prefix = strlen(FOLDERS[i][1]);
        if (strncasecmp(first, FOLDERS[i][1], prefix) != 0) continue;
        const value *module = tree_find(value_get(j->from->modules, FOLDERS[i][0]), first + prefix);
        if (!module) continue;
        *id = job_format(j, "%s%s", FOLDERS[i][1], module->name);
        return module;
    }
    return NULL;
}

static double limit(const value *declared, const char *key, double fallback) {
    const value *found = value_get(declared, key);
    return value_is_numeric(found) ? value_number(found) : fallback;
}

/* The value as the type that the param has; or NULL, with a warning. */
static const value *fit_param(job *j, const value *declared, const value *given, bool is_member) {
    const value *standard = value_get(declared, "default");
    if (!standard) standard = declared;
    table spare = table_new(j, given, NULL);
    double number;
    bool truth;
    if (is_member) {
        if (standard->type == VALUE_TABLE) return given;
    } else if (value_is_numeric(standard)) {
        bool fits = property_number(j, given, limit(declared, "min", -INFINITY),
                                    limit(declared, "max", INFINITY), &number);
        return fits ? table_add_number(j, &spare, NULL, number) : NULL;
    } else if (standard->type == VALUE_BOOL && tree_as_truth(given, &truth)) {
        return table_add_truth(j, &spare, NULL, truth);
    } else if (standard->type == given->type) {
        return given;
    }
    pass_over(j, given, job_format(j, "that param is %s", value_type_name(standard->type)));
    return NULL;
}

static void set_param(job *j, table params, const value *given) {
    const char *id, *rest;
    const value *module = module_of(j, given, &id, &rest);
    if (!module) return;
    suggestion hint = {.typed = first_part(j, rest)};
    const value *declared = tree_find(value_get(module, "params"), hint.typed);
    if (!declared) {
        VALUE_EACH (entry, value_get(module, "params"))
            if (entry->name) suggestion_offer(&hint, entry->name);
        pass_over_unknown(j, given, &hint);
        return;
    }
    rest += strlen(hint.typed);
    const value *fitted = fit_param(j, declared, given, *rest != '\0');
    if (fitted) set_member(j, params, job_format(j, "%s.%s%s", id, declared->name, rest), fitted);
}

static void copy_members(job *j, const value *properties, const property_rule *rule, table *out) {
    table members = table_new(j, out->self, rule->key);
    VALUE_EACH (given, properties) {
        const char *rest = member_of(given->name, rule->key);
        if (rule->kind == PROPERTY_PARAMS)
            set_param(j, members, given);
        else if (rest)
            set_member(j, members, rest, given);
    }
    if (members.self->count > 0) table_add(out, members.self);
}

/* ---- Single fields ---- */

static void copy_choice(job *j, const value *given, const property_rule *rule, table *out) {
    suggestion hint = {.typed = tree_text(given)};
    bool truth;
    if (rule->or_none &&
        (strcasecmp(hint.typed, "none") == 0 || (tree_as_truth(given, &truth) && !truth))) {
        table_add_truth(j, out, rule->key, false);
        return;
    }
    const char *chosen = NULL;
    for (const char *const *word = rule->words; word && *word; word++) {
        if (strcasecmp(*word, hint.typed) == 0) chosen = *word;
        suggestion_offer(&hint, *word);
    }
    VALUE_EACH (entry, rule->module ? value_get(j->from->modules, rule->module) : NULL) {
        if (!entry->name) continue;
        if (strcasecmp(entry->name, hint.typed) == 0) chosen = entry->name;
        suggestion_offer(&hint, entry->name);
    }
    if (chosen)
        table_add_text(j, out, rule->key, chosen);
    else
        pass_over_unknown(j, given, &hint);
}

static void copy_name(job *j, const value *given, const char *key, table *out) {
    const char *text =
        value_is_numeric(given) ? job_format(j, "%g", value_number(given)) : tree_text(given);
    if (*text && strlen(text) <= NAME_LONGEST)
        table_add_text(j, out, key, text);
    else
        pass_over(j, given, job_format(j, "it must be text of 1 to %d bytes", NAME_LONGEST));
}

static void copy_names(job *j, const value *given, const char *key, table *out) {
    table list = table_new(j, given, key);
    VALUE_EACH (item, property_items(j, given))
        copy_name(j, item, NULL, &list);
    if (list.self->count > 0) table_add(out, list.self);
}

static void copy_field(job *j, const value *given, const property_rule *rule, table *out) {
    double number;
    bool truth;
    switch (rule->kind) {
    case PROPERTY_NUMBER:
    case PROPERTY_WHOLE:
        if (property_number(j, given, rule->min, rule->max, &number))
            table_add_number(j, out, rule->key,
                             rule->kind == PROPERTY_WHOLE ? round(number) : number);
        break;
    case PROPERTY_TRUTH:
        if (!tree_as_truth(given, &truth))
            pass_over(j, given, "it must be true or false");
        else if (truth)
            table_add_truth(j, out, rule->key, true);
        break;
    case PROPERTY_NAME: copy_name(j, given, rule->key, out); break;
    case PROPERTY_NAMES: copy_names(j, given, rule->key, out); break;
    case PROPERTY_CHOICE: copy_choice(j, given, rule, out); break;
    default: break;
    }
}

void properties_copy(job *j, const value *properties, const property_rule *rules, table *out) {
    for (const property_rule *rule = rules; rule->key; rule++) {
        const value *given = tree_find(properties, rule->key);
        if (rule->kind == PROPERTY_MEMBERS || rule->kind == PROPERTY_PARAMS)
            copy_members(j, properties, rule, out);
        else if (given)
            copy_field(j, given, rule, out);
    }
}

static bool speaks_of(job *j, const property_rule *rule, const value *given) {
    const char *id, *rest;
    if (rule->kind == PROPERTY_PARAMS) return module_of(j, given, &id, &rest) != NULL;
    if (rule->kind == PROPERTY_MEMBERS) return member_of(given->name, rule->key) != NULL;
    return strcasecmp(given->name, rule->key) == 0;
}

void properties_report_rest(job *j, const value *properties, const property_rule *rules) {
    VALUE_EACH (given, properties) {
        const property_rule *rule = rules;
        while (rule->key && !speaks_of(j, rule, given))
            rule++;
        if (!rule->key) job_tally(j, (skulk_finding){"property", given->name, NULL, 1});
    }
}
