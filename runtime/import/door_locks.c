#include "import/door_locks.h"

#include "base/letters.h"

enum { LETTERS = 26 };

typedef struct locksmith {
    plan *plan;
    table *legend;
    name needs[LETTERS]; /* of each letter that is in use, as text */
    bool named[LETTERS]; /* some door asks for it */
} locksmith;

static bool says_of_itself(const value *archetype, const char *test, const char *word) {
    if (strcmp(test, "ability") == 0) return value_get(value_get(archetype, "abilities"), word);
    return value_get(value_get(value_get(archetype, "rules"), "needs"), test);
}

/* The property may be meant for another game, and must not make the level one that is refused. */
static bool is_known(const value *modules, const char *test, const char *word) {
    if (strcmp(test, "key") == 0) return value_get(value_get(modules, "items"), word);
    if (strcmp(test, "faction") == 0) return value_get(value_get(modules, "factions"), word);
    VALUE_EACH (archetype, value_get(modules, "archetypes"))
        if (says_of_itself(archetype, test, word)) return true;
    return says_of_itself(value_get(modules, "defaults"), test, word);
}

/* Adds to `needs` what one property asks for, and gives `text` with that added too. */
static name add_need(job *j, property *each, const char *test, table *needs, name text) {
    table words = table_new(j, each->given, test);
    VALUE_EACH (item, property_items(j, each->given)) {
        const char *word = tree_text(item);
        each->used = true;
        if (*word && is_known(j->from->modules, test, word)) {
            table_add_text(j, &words, NULL, word);
            text = job_format(j, "%s %s=%s", text, test, word);
        } else {
            job_warn(j, each->given, "the property \"%s\" was ignored: there is no %s \"%s\"",
                     each->given->name, test, word);
        }
    }
    if (words.self->count > 0) table_add(needs, words.self);
    return text;
}

/* NULL if the door has no lock. */
static name read_needs(const plan *p, const thing *door, table *entry) {
    static const char PREFIX[] = "needs";
    job *j = p->job;
    table needs = table_new(j, door->shape.source, PREFIX);
    name text = "";
    PROPERTY_EACH (each, door->properties) {
        const char *key = each->given->name;
        if (caseless_order_up_to(key, PREFIX, strlen(PREFIX)) != 0) continue;
        const char *rest = key + strlen(PREFIX);
        if (*rest == (p->has_no_dots ? '_' : '.')) text = add_need(j, each, rest + 1, &needs, text);
    }
    if (*text) return table_add(entry, needs.self), text;
    property *plain = properties_find(door->properties, PREFIX);
    bool locked;
    if (!plain || !tree_as_truth(plain->given, &locked)) return NULL;
    plain->used = true;
    table_add_truth(j, entry, PREFIX, locked);
    return locked ? "nobody" : "anybody";
}

/* Its place in the alphabet, or -1. */
static int letter_of(const thing *door) {
    return door->name[0] >= 'A' && door->name[0] <= 'Z' && !door->name[1] ? door->name[0] - 'A'
                                                                          : -1;
}

static int choose_letter(const locksmith *self, const thing *door, name needs) {
    int own = letter_of(door);
    if (own >= 0 && (!self->needs[own] || strcmp(self->needs[own], needs) == 0)) return own;
    for (int i = 0; i < LETTERS; i++)
        if (!self->named[i] && (!self->needs[i] || strcmp(self->needs[i], needs) == 0)) return i;
    job_refuse(self->plan->job, door->shape.source,
               "at most %d doors can differ in their letters or in what they need.", LETTERS);
}

static void lock_door(locksmith *self, const thing *door) {
    job *j = self->plan->job;
    table entry = table_new(j, door->shape.source, NULL);
    name needs = read_needs(self->plan, door, &entry);
    if (!needs) return;
    int letter = choose_letter(self, door, needs);
    plan_mark_door(self->plan, door, (char)('A' + letter));
    if (self->needs[letter]) return;
    self->needs[letter] = needs;
    entry.self->name = job_format(j, "%c", 'A' + letter);
    table_add(self->legend, entry.self);
}

void door_locks_write(plan *p, table *legend) {
    locksmith self = {p, .legend = legend};
    ARRAY_EACH (const thing, t, &p->things)
        if (t->facts & FACT_DOOR && letter_of(t) >= 0) self.named[letter_of(t)] = true;
    ARRAY_EACH (const thing, t, &p->things)
        if (t->facts & FACT_DOOR) lock_door(&self, t);
}
