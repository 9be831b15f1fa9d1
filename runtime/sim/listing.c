#include "sim/listing.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

listing *listing_create(world *w) {
    listing *all = NEW(w->memory, listing);
    all->world = w;
    return all;
}

static bool may_change(const char *key) {
    static const char *const KEYS[] = {"x", "y", "facing", "path", "waypoint", "params"};
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        if (strcmp(key, KEYS[i]) == 0) return true;
    return false;
}

/* A sum, so that neither the order of the keys nor 2 for 2.0 makes a difference. */
static uint64_t digest_of(const value *v, writer *scratch) {
    scratch->size = 0;
    if (value_is_numeric(v))
        write_number(scratch, v->name, value_number(v));
    else if (v->type == VALUE_TABLE)
        write_table(scratch, v->name);
    else
        value_write(scratch, v->name, v);
    uint64_t own = hash_bytes(HASH_START, scratch->bytes, scratch->size), sum = own, weight = 1;
    VALUE_EACH (entry, v)
        sum += (own | 1) * digest_of(entry, scratch) * (entry->name ? 1 : (weight += 2));
    return sum;
}

listed listing_entry(const value *entry, writer *scratch) {
    listed made = {
        .at = {value_number(value_get(entry, "x")), value_number(value_get(entry, "y")), 0}};
    VALUE_EACH (part, entry)
        if (!may_change(part->name)) made.digest += digest_of(part, scratch);
    return made;
}

/* ---- Matching ---- */

typedef struct claimant {
    uint64_t digest;
    double x, y; /* in whole millimetres, which a shift of the origin does not blur */
    int index;
} claimant;

static int by_identity(const claimant *a, const claimant *b) {
    if (a->digest != b->digest) return a->digest < b->digest ? -1 : 1;
    if (a->x != b->x) return a->x < b->x ? -1 : 1;
    return (a->y > b->y) - (a->y < b->y);
}

static int by_identity_then_index(const void *left, const void *right) {
    const claimant *a = left, *b = right;
    return by_identity(a, b) ? by_identity(a, b) : a->index - b->index;
}

/* Those that have no partner yet, in order. A partner of -1 is none. */
static const claimant *line_up(arena *pool, const listed_list *list, const int *partners,
                               double precision, int *count) {
    claimant *line = ARENA_NEW(pool, claimant, list->count);
    *count = 0;
    for (int i = 0; i < list->count; i++) {
        const listed *each = &list->items[i];
        if (partners[i] < 0)
            line[(*count)++] = (claimant){each->digest, round(each->at.x * precision),
                                          round(each->at.y * precision), i};
    }
    qsort(line, (size_t)*count, sizeof *line, by_identity_then_index);
    return line;
}

static int *no_partners(arena *pool, int count) {
    return memset(ARENA_NEW(pool, int, count), 0xff, sizeof(int) * (size_t)count);
}

const int *listing_match(arena *pool, const listed_list *old, const listed_list *next,
                         bool may_move) {
    int *of_old = no_partners(pool, old->count), *of_next = no_partners(pool, next->count);
    for (int pass = 0; pass <= (int)may_move; pass++) {
        int old_count, next_count, precision = pass == 0 ? 1000 : 0;
        const claimant *a = line_up(pool, old, of_old, precision, &old_count);
        const claimant *b = line_up(pool, next, of_next, precision, &next_count);
        for (int i = 0, j = 0; i < old_count && j < next_count;) {
            int order = by_identity(&a[i], &b[j]);
            if (order == 0) {
                of_old[a[i].index] = b[j].index;
                of_next[b[j].index] = a[i].index;
            }
            i += order <= 0;
            j += order >= 0;
        }
    }
    return of_next;
}

static bool says(const value *entry, const char *key, name text) {
    const value *found = value_get(entry, key);
    return value_is(found, VALUE_STRING) && strcmp(found->text, text) == 0;
}

int listing_find_dormant(const listing *all, name called, int first) {
    for (int i = first; i < all->spawns.count; i++) {
        const value *entry = all->spawns.items[i].dormant;
        if (says(entry, "name", called) || says(entry, "squad", called)) return i;
    }
    return -1;
}

/* ---- The system ---- */

static const field LISTED_FIELDS[] = {
    FIELD(listed, digest, FIELD_BITS),
    FIELD(listed, at, FIELD_PLACE),
    FIELD(listed, name, FIELD_NAME),
    FIELD(listed, dormant, FIELD_TABLE),
    END_OF_FIELDS,
};

static const field LISTING_FIELDS[] = {
    ARRAY_FIELD(listing, spawns, LISTED_FIELDS),
    ARRAY_FIELD(listing, items, LISTED_FIELDS),
    FIELD(listing, origin, FIELD_VEC2),
    END_OF_FIELDS,
};

static void save(void *self, writer *out) {
    record_write_fields(out, LISTING_FIELDS, self);
}

static bool load(void *self, const reader *in, const value *saved) {
    listing *all = self;
    if (!record_read(in, saved, LISTING_FIELDS, all)) return false;
    ARRAY_EACH (listed, each, &all->spawns)
        each->dormant = value_copy(&all->world->keep, each->dormant);
    ARRAY_EACH (listed, each, &all->items)
        each->dormant = NULL;
    return true;
}

const system_type LISTING_SYSTEM = {.name = "listing", .save = save, .load = load};
