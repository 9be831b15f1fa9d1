#include "import/ldtk_tags.h"

void tags_add(const vocabulary *words, properties *to, const value *word) {
    value truth = {VALUE_BOOL, word->line, word->file, .truth = true};
    properties_add(words, to, tree_text(word), &truth, RANK_CLASS);
}

/* Solid is a property and not a name, since with Opaque it may tell windows from walls. */
static meaning meaning_of_tag(const vocabulary *words, const char *word) {
    meaning m = meaning_of(words, word);
    bool is_claim = vocabulary_has(words, SOLID, word) || vocabulary_has(words, WALKABLE, word);
    bool is_name = m.mapped || (m.kind && strcmp(m.word, meaning_word(m.kind)) == 0);
    return m.vague || (is_claim && !is_name) ? (meaning){0} : m;
}

meaning tags_meaning(const vocabulary *words, properties list, meaning known) {
    property *chosen = NULL;
    PROPERTY_EACH (each, list) {
        if (each->rank != RANK_CLASS) continue;
        meaning said = meaning_of_tag(words, each->given->name);
        if (!said.kind || (said.kind > MEANS_IGNORE && !meaning_is_whole(said))) continue;

        /* Wall and Low together are a low wall. */
        bool refines = chosen && known.kind == MEANS_WALL && facts_of_meaning(said);
        meaning settled = refines ? said : meaning_either(known, said);
        if (settled.word != known.word) chosen = each;
        known = settled;
    }
    if (chosen) chosen->used = true;
    return known;
}

static name key_of(job *j, const value *tileset, double id) {
    job_spend(j, tileset, 50);
    return job_format(j, "%lld %lld", (long long)tree_number(j, value_get(tileset, "uid"), 0),
                      (long long)id);
}

static properties *tags_of(tile_tags *all, const value *tileset, const value *id) {
    job *j = all->plan->job;
    job_spend(j, id, 1000);
    name key = key_of(j, tileset, tree_number(j, id, 0));
    if (name_map_get(&all->by_key, key) < 0) {
        name_map_set(&j->memory, &all->by_key, key, all->tiles.count);
        array_push(&j->memory, &all->tiles, (tagged_tile){0});
    }
    return &all->tiles.items[name_map_get(&all->by_key, key)].tags;
}

void tile_tags_read(tile_tags *all, const value *tileset) {
    plan *p = all->plan;
    name key = key_of(p->job, tileset, 0);
    if (!tileset || name_map_get(&all->tilesets, key) >= 0) return;
    name_map_set(&p->job->memory, &all->tilesets, key, 0);
    int first = all->tiles.count;
    VALUE_EACH (entry, value_get(tileset, "enumTags")) {
        const value *word = value_get(entry, "enumValueId");
        VALUE_EACH (id, word ? value_get(entry, "tileIds") : NULL)
            tags_add(&p->words, tags_of(all, tileset, id), word);
    }
    VALUE_EACH (note, value_get(tileset, "customData"))
        properties_add(&p->words, tags_of(all, tileset, value_get(note, "tileId")), "customData",
                       note, RANK_CLASS);
    for (int i = first; i < all->tiles.count; i++) {
        tagged_tile *t = &all->tiles.items[i];
        t->meaning = tags_meaning(&p->words, t->tags, (meaning){0});
        t->claims = plan_read_claims(p, t->tags, t->meaning);
    }
}

tagged_tile *tile_tags_find(tile_tags *all, const value *tileset, double id) {
    if (!tileset || all->tiles.count == 0 || !(id >= 0 && id <= UINT32_MAX)) return NULL;
    int index = name_map_get(&all->by_key, key_of(all->plan->job, tileset, id));
    return index < 0 ? NULL : &all->tiles.items[index];
}
