#include "tools/report/comparison.h"

#include "tools/cli/json.h"
#include "tools/cli/program.h"
#include "tools/report/statistics.h"

#include <math.h>

typedef struct changes {
    pairing won, detected, detected_after, seconds, glitches;
    int pairs, identical;
} changes;

static const sample NO_SAMPLE = {NAN, 0, NAN, NAN, NAN, NAN, NAN};

static void add_pair(changes *found, const sample *before, const sample *after) {
    pairing_add(&found->won, before->won, after->won);
    pairing_add(&found->detected, before->detected, after->detected);
    pairing_add(&found->detected_after, before->detected_after, after->detected_after);
    pairing_add(&found->seconds, before->seconds, after->seconds);
    pairing_add(&found->glitches, before->glitches, after->glitches);
    if (before->seed != after->seed) return;
    found->pairs++;
    found->identical += before->hash == after->hash;
}

/* Walks along both, which are in order of seed. */
static changes pair_up(const group *before, const group *after) {
    changes found = {0};
    for (int i = 0, j = 0; i < before->count || j < after->count;) {
        const sample *was = i < before->count ? &before->samples[i] : &NO_SAMPLE;
        const sample *is = j < after->count ? &after->samples[j] : &NO_SAMPLE;
        if (was->seed != is->seed) {
            if (was == &NO_SAMPLE || is->seed < was->seed)
                was = &NO_SAMPLE;
            else
                is = &NO_SAMPLE;
        }
        add_pair(&found, was, is);
        i += was != &NO_SAMPLE;
        j += is != &NO_SAMPLE;
    }
    return found;
}

static json_t *comparison_json(const collection *all, int before, int after) {
    changes found = pair_up(&all->groups[before], &all->groups[after]);
    return json_pack(
        "{si si si si so so so so so}", "before", before, "after", after, "pairs", found.pairs,
        "identical", found.identical, "win_rate", estimate_json(pairing_share_change(&found.won)),
        "detection_rate", estimate_json(pairing_share_change(&found.detected)),
        "mean_seconds_if_detected", estimate_json(pairing_mean_change(&found.detected_after)),
        "mean_seconds", estimate_json(pairing_mean_change(&found.seconds)), "glitches_per_run",
        estimate_json(pairing_mean_change(&found.glitches)));
}

/* Whatever differs may be the very change that is asked about, so nothing has to be the same. But
 * each of these counts for more than all that come after it. */
static int likeness(const group *a, const group *b) {
    static const char *const KEYS[] = {"level", "bot", "difficulty", "varied", "populate", "set"};
    int score = 0;
    for (int i = 0; i < LENGTH(KEYS); i++) {
        bool is_setting = json_object_get(group_settings(a), KEYS[i]) != NULL;
        score = 2 * score +
                json_equal(json_object_get(is_setting ? group_settings(a) : a->identity, KEYS[i]),
                           json_object_get(is_setting ? group_settings(b) : b->identity, KEYS[i]));
    }
    return score;
}

/* The most alike in the other set; or -1 if two are equally so. */
static int nearest(const collection *all, int index) {
    const group *own = &all->groups[index];
    int best = -1, best_score = -1;
    for (int i = 0; i < all->count; i++) {
        if (group_is(&all->groups[i], "baseline") == group_is(own, "baseline")) continue;
        int score = likeness(own, &all->groups[i]);
        if (score >= best_score) best = score > best_score ? i : -1;
        if (score > best_score) best_score = score;
    }
    return best;
}

/* A baseline that has a closer like of its own is not borrowed for a group that has none. */
static bool are_likes(const collection *all, int before, int after) {
    const group *was = &all->groups[before];
    for (const group *rival = all->groups; rival < all->groups + all->count; rival++)
        if (!group_is(rival, "baseline") &&
            likeness(was, rival) > likeness(was, &all->groups[after]))
            return false;
    return true;
}

json_t *comparisons_json(const collection *all) {
    json_t *list = json_array();
    for (int after = 0; after < all->count; after++) {
        int before = group_is(&all->groups[after], "baseline") ? -1 : nearest(all, after);
        if (before >= 0 && are_likes(all, before, after))
            json_array_append_new(list, comparison_json(all, before, after));
    }
    return list;
}
