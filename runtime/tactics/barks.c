#include "tactics/barks.h"

#include "tactics/barks_rules.h"
#include "world/rules.h"
#include "world/spatial.h"

#include <stdio.h>
#include <string.h>

enum { LISTEN_EVERY = 6 }; /* ticks between a speaker's checks that it has not run into another */

typedef enum phase { WAITING, SPEAKING, OVER } phase;

/* One bark, from being asked for until its kind may be said there again. It keeps what it needs of
 * its kind, so that a reload cannot cut it off. */
typedef struct utterance {
    phase phase;
    agent_id speaker;
    name kind, words;
    place at;
    name subject; /* may be NULL */
    int priority;
    double earshot;
    int starts, ends; /* while it waits: when it next tries, and the last tick at which it may */
    int cools;
} utterance;

/* Which lines of one kind, in one voice, have been said since all last were. */
typedef struct deck {
    name kind, voice;
    uint64_t used;
    int last;
} deck;

/* Words that have been said, and that nobody is to say again yet. */
typedef struct spent_line {
    name words;
    int cools;
} spent_line;

typedef struct own_voice {
    agent_id agent;
    name voice;
} own_voice;

struct barks {
    world *world;
    const bark_rules *rules;
    ARRAY(utterance) utterances; /* oldest first */
    ARRAY(deck) decks;
    ARRAY(spent_line) spent; /* oldest first */
    ARRAY(own_voice) voices;
    writer words; /* scratch, for the host's event */
    neighbour_list near;
};

barks *barks_create(world *w) {
    barks *all = NEW(w->memory, barks);
    all->world = w;
    all->words.memory = w->memory;
    return all;
}

static const char BLANK[] = "{}";

/* A line with the subject in its first blank. False if that is too long. */
static bool fill_in(const value *line, name subject, char words[NAME_LONGEST + 1]) {
    const char *text = line_text(line)->text, *blank = subject ? strstr(text, BLANK) : NULL;
    int size = blank ? snprintf(words, NAME_LONGEST + 1, "%.*s%s%s", (int)(blank - text), text,
                                subject, blank + strlen(BLANK))
                     : snprintf(words, NAME_LONGEST + 1, "%s", text);
    return size <= NAME_LONGEST;
}

static bool check_fit(const value *lines, name subject, problem *out) {
    char words[NAME_LONGEST + 1];
    VALUE_EACH (line, lines)
        if (!fill_in(line, subject, words))
            return problem_set(out, NULL, 0, "with this subject, \"%.40s\" would pass %d bytes",
                               line_text(line)->text, NAME_LONGEST);
    return true;
}

bool barks_check(const barks *all, name kind, name subject, problem *out) {
    if (!value_find(all->rules->list, "bark", kind, NULL, out)) return false;
    const bark_def *def = bark_rules_find(all->rules, kind);
    if (!subject) subject = def->subject;
    if (!subject) return true;
    VALUE_EACH (lines, def->voices)
        if (!check_fit(lines, subject, out)) return false;
    return check_fit(def->lines, subject, out);
}

bool barks_check_voice(const barks *all, const char *voice, problem *out) {
    return bark_rules_check_voice(all->rules, voice, NULL, out);
}

/* ---- Choosing the words ---- */

void barks_set_voice(barks *all, agent_id id, name voice) {
    for (int i = all->voices.count - 1; i >= 0; i--)
        if (all->voices.items[i].agent == id) array_remove(&all->voices, i);
    if (voice) array_push(all->world->memory, &all->voices, (own_voice){id, voice});
}

/* In the agent's own voice, or its archetype's, or else the common one, for which `voice` is NULL.
 * NULL if it has nothing to say. */
static const value *lines_for(const barks *all, agent_id id, const bark_def *def, name *voice) {
    const voice_def *usual = &all->rules->archetypes[world_agent(all->world, id)->archetype_index];
    *voice = usual->voice && value_get(def->voices, usual->voice) ? usual->voice : NULL;
    ARRAY_EACH (const own_voice, own, &all->voices)
        if (own->agent == id && value_get(def->voices, own->voice)) *voice = own->voice;
    if (!*voice && usual->mute) return NULL;
    const value *lines = *voice ? value_get(def->voices, *voice) : def->lines;
    return value_count(lines) > 0 ? lines : NULL;
}

static deck *deck_for(barks *all, name kind, name voice) {
    ARRAY_EACH (deck, each, &all->decks)
        if (each->kind == kind && each->voice == voice) return each;
    array_push(all->world->memory, &all->decks, (deck){kind, voice, .last = -1});
    return &all->decks.items[all->decks.count - 1];
}

/* The place of some words among those that are spent; or -1. */
static int spent_index(const barks *all, const char *words) {
    name known = names_find(all->world->names, words);
    for (int i = 0; known && i < all->spent.count; i++)
        if (all->spent.items[i].words == known) return i;
    return -1;
}

static uint64_t line_bit(int index) {
    return (uint64_t)1 << index;
}

/* A bit for each line that is spoken to an ally, if there is none to hear it. */
static uint64_t unheard_lines(barks *all, const value *lines, const utterance *u) {
    world *w = all->world;
    uint64_t to_ally = 0;
    int index = 0;
    for (const value *line = lines->first; line; line = line->next, index++)
        if (line_is_to_ally(line)) to_ally |= line_bit(index);
    if (!to_ally) return 0;
    world_near_of(w, world_allies(w, u->speaker), u->at, u->earshot, &all->near);
    ARRAY_EACH (const neighbour, each, &all->near) {
        agent_id other = w->agents.items[each->slot].id;
        if (world_alive(w, other) && world_are_comrades(w, u->speaker, other)) return 0;
    }
    return to_ally;
}

/* A bit for each line that may be said now. With none, a bark that is needed takes the stalest. */
static uint64_t fresh_lines(barks *all, const bark_def *def, const value *lines,
                            const utterance *u) {
    uint64_t fresh = 0, stalest = 0, unheard = unheard_lines(all, lines, u);
    int index = 0, oldest = all->spent.count;
    for (const value *line = lines->first; line; line = line->next, index++) {
        char words[NAME_LONGEST + 1];
        if (unheard & line_bit(index) || !fill_in(line, u->subject, words)) continue;
        int spent = def->line_cooldown > 0 ? spent_index(all, words) : -1;
        if (spent < 0) fresh |= line_bit(index);
        if (spent < 0 || spent >= oldest) continue;
        oldest = spent;
        stalest = line_bit(index);
    }
    return fresh || !def->needed ? fresh : stalest;
}

/* One of the `fresh` lines that has not been used. A new deck does not open with the one that
 * closed the last, if there is another. */
static const value *deal(deck *from, const value *lines, uint64_t fresh, random_stream random) {
    if (!(fresh & ~from->used)) from->used = 0;
    const value *chosen = NULL;
    int index = 0, chosen_index = 0, seen = 0;
    for (const value *line = lines->first; line; line = line->next, index++) {
        uint64_t choices = fresh & ~from->used;
        if (!(choices & line_bit(index))) continue;
        if (index == from->last && choices != line_bit(index)) continue;
        if (random_below(&random, ++seen) > 0) continue;
        chosen = line;
        chosen_index = index;
    }
    from->used |= line_bit(chosen_index);
    from->last = chosen_index;
    return chosen;
}

static void spend(barks *all, name words, double seconds) {
    int earlier = spent_index(all, words);
    if (earlier >= 0) array_remove(&all->spent, earlier);
    array_push(all->world->memory, &all->spent,
               (spent_line){words, world_tick_in(all->world, seconds)});
}

/* ---- Taking turns ---- */

static bool in_earshot(const utterance *a, const utterance *b) {
    double reach = max_of(a->earshot, b->earshot);
    return a->speaker == b->speaker || place_distance_squared(a->at, b->at) <= reach * reach;
}

static bool talks_over(const utterance *a, const utterance *b) {
    return a != b && a->phase == SPEAKING && in_earshot(a, b);
}

static double share_said(const world *w, const utterance *u) {
    if (u->phase != SPEAKING) return 0;
    return clamp((double)(w->tick - u->starts) / max_int(u->ends - u->starts, 1), 0, 1);
}

static void finish(barks *all, utterance *u) {
    world *w = all->world;
    if (world_has(w, u->speaker))
        world_post(w, (event){world_name(w, "bark_ended"), u->kind, u->speaker, .at = u->at,
                              .amount = share_said(w, u)});
    u->phase = OVER;
}

/* The tick at which all who are speaking nearby, and may not be cut short, will have done. */
static int next_turn(const barks *all, const utterance *u) {
    int turn = all->world->tick;
    ARRAY_EACH (const utterance, other, &all->utterances)
        if (talks_over(other, u) && other->priority >= u->priority)
            turn = max_int(turn, other->ends);
    return turn;
}

static bool is_repeat(const barks *all, const utterance *u) {
    ARRAY_EACH (const utterance, other, &all->utterances) {
        bool counts = other->phase != OVER || other->cools > all->world->tick;
        if (other != u && other->kind == u->kind && counts && in_earshot(other, u)) return true;
    }
    return false;
}

static void announce(barks *all, const utterance *u) {
    world *w = all->world;
    all->words.size = 0;
    write_string(&all->words, NULL, u->words);
    event_list_add(&w->log,
                   (event){world_name(w, "bark"), u->kind, u->speaker, .at = u->at,
                           .amount = (u->ends - u->starts) * TICK_SECONDS,
                           .data_size = (int)all->words.size},
                   all->words.bytes);
}

/* False if it has no words, as may happen to one that waited through a reload. */
static bool begin(barks *all, utterance *u) {
    world *w = all->world;
    const bark_def *def = bark_rules_find(all->rules, u->kind);
    name voice = NULL;
    const value *lines = def ? lines_for(all, u->speaker, def, &voice) : NULL;
    uint64_t fresh = lines ? fresh_lines(all, def, lines, u) : 0;
    if (!fresh) return false;
    ARRAY_EACH (utterance, other, &all->utterances)
        if (talks_over(other, u)) finish(all, other);

    /* Not the agent's stream, so that editing lines never changes what anybody decides. */
    random_stream random = random_seeded(~w->seed, (uint64_t)w->tick << 32 | u->speaker);
    char words[NAME_LONGEST + 1];
    fill_in(deal(deck_for(all, u->kind, voice), lines, fresh, random), u->subject, words);
    u->phase = SPEAKING;
    u->words = world_name(w, words);
    if (def->line_cooldown > 0) spend(all, u->words, def->line_cooldown);
    u->starts = w->tick;
    u->ends = world_tick_in(w, (double)strlen(words) / def->pace + def->pause + TICK_SECONDS);
    u->cools = world_tick_in(w, def->cooldown);
    announce(all, u);
    if (def->sound) world_sound(all->world, (sound){def->sound, u->at, 1, .maker = u->speaker});
    return true;
}

static utterance *waiting_of(const barks *all, agent_id id) {
    ARRAY_EACH (utterance, each, &all->utterances)
        if (each->speaker == id && each->phase == WAITING) return each;
    return NULL;
}

const char *barks_say(barks *all, agent_id id, name kind, name subject) {
    world *w = all->world;
    const bark_def *def = bark_rules_find(all->rules, kind);
    name voice = NULL;
    if (!world_alive(w, id)) return "it is dead";
    const value *lines = def ? lines_for(all, id, def, &voice) : NULL;
    if (!lines) return "it has no such lines";
    if (!subject) subject = def->subject;

    utterance asked = {WAITING, id, kind, .subject = subject, .at = world_body(w, id)->position};
    asked.priority = def->priority;
    asked.earshot = def->earshot;
    asked.starts = next_turn(all, &asked);
    asked.ends = world_tick_in(w, def->patience);
    if (is_repeat(all, &asked)) return "that has just been said";
    if (asked.starts > asked.ends) return "somebody is speaking";
    if (!fresh_lines(all, def, lines, &asked))
        return unheard_lines(all, lines, &asked) ? "no ally would hear"
                                                 : "it has said all its lines";

    /* What it was about to say is out of date, unless that matters more. */
    utterance *earlier = waiting_of(all, id);
    if (earlier && earlier->priority > asked.priority) return "it has something more urgent to say";
    if (earlier) finish(all, earlier);
    if (asked.starts == w->tick) begin(all, &asked);
    array_push(w->memory, &all->utterances, asked);
    return NULL;
}

/* ---- Each tick ---- */

static void follow_speaker(barks *all, utterance *u) {
    const world *w = all->world;
    bool alive = world_alive(w, u->speaker);
    if (alive) u->at = world_body(w, u->speaker)->position;
    if (!alive || (u->phase == SPEAKING && w->tick >= u->ends)) finish(all, u);
}

/* Of two who have walked into earshot, the less urgent stops; or else the one who asked later. */
static void give_way(barks *all, utterance *u) {
    ARRAY_EACH (utterance, other, &all->utterances) {
        if (u->phase != SPEAKING || !talks_over(other, u)) continue;
        bool yields = other->priority == u->priority ? other < u : other->priority > u->priority;
        finish(all, yields ? u : other);
    }
}

static utterance *most_urgent_due(const barks *all) {
    utterance *best = NULL;
    ARRAY_EACH (utterance, each, &all->utterances) {
        if (each->phase != WAITING || each->starts > all->world->tick) continue;
        if (!best || each->priority > best->priority) best = each;
    }
    return best;
}

static void take_turn(barks *all, utterance *u) {
    u->starts = next_turn(all, u);
    bool stale = u->starts > u->ends || is_repeat(all, u);
    if (stale || (u->starts == all->world->tick && !begin(all, u))) finish(all, u);
}

static void step(void *self) {
    barks *all = self;
    const world *w = all->world;
    ARRAY_EACH (utterance, each, &all->utterances)
        if (each->phase != OVER) follow_speaker(all, each);
    ARRAY_EACH (utterance, each, &all->utterances)
        if (each->phase == SPEAKING && world_turn_of(w, slot_of(each->speaker), LISTEN_EVERY))
            give_way(all, each);
    for (utterance *due; (due = most_urgent_due(all));)
        take_turn(all, due);

    int kept = 0;
    ARRAY_EACH (const utterance, each, &all->utterances)
        if (each->phase != OVER || each->cools > w->tick) all->utterances.items[kept++] = *each;
    all->utterances.count = kept;
    for (int i = all->spent.count - 1; i >= 0; i--)
        if (all->spent.items[i].cools <= w->tick) array_remove(&all->spent, i);
}

static void agent_removed(void *self, agent_id id) {
    barks *all = self;
    barks_set_voice(all, id, NULL);
    ARRAY_EACH (utterance, each, &all->utterances)
        if (each->speaker == id && each->phase != OVER) finish(all, each);
}

/* ---- Tools, rules and saving ---- */

static void describe(void *self, agent_id id, writer *out) {
    const barks *all = self;
    ARRAY_EACH (const utterance, each, &all->utterances) {
        if (each->speaker != id) continue;
        if (each->phase == SPEAKING) write_string(out, "saying", each->words);
        if (each->phase == WAITING) write_string(out, "waiting_to_say", each->kind);
    }
}

static void draw(void *self, canvas *out) {
    const barks *all = self;
    const world *w = all->world;
    if (!(out->layers & SKULK_LAYER_SPEECH)) return;
    ARRAY_EACH (const utterance, each, &all->utterances) {
        if (each->phase != SPEAKING || !world_alive(w, each->speaker)) continue;
        skulk_shape shape = marker(SKULK_STYLE_SPEECH, each->speaker, each->words);
        shape.amount = share_said(w, each);
        canvas_mark(out, shape, world_body(w, each->speaker)->position);
    }
}

static const void *compile(void *self, const definitions *scripts) {
    (void)self;
    return bark_rules_compile(scripts);
}

static void adopt(void *self, const void *rules) {
    ((barks *)self)->rules = rules;
}

static const char *const PHASE_WORDS[] = {"waiting", "speaking", "over", NULL};

static const field UTTERANCE_FIELDS[] = {
    FIELD(utterance, phase, FIELD_ENUM, .words = PHASE_WORDS),
    FIELD(utterance, speaker, FIELD_AGENT, .required = true),
    FIELD(utterance, kind, FIELD_NAME, .required = true),
    FIELD(utterance, words, FIELD_NAME),
    FIELD(utterance, at, FIELD_PLACE),
    FIELD(utterance, subject, FIELD_NAME),
    FIELD(utterance, priority, FIELD_INT),
    FIELD(utterance, earshot, FIELD_NUMBER),
    TICK_FIELD(utterance, starts),
    TICK_FIELD(utterance, ends),
    TICK_FIELD(utterance, cools),
    END_OF_FIELDS,
};

static const field DECK_FIELDS[] = {
    FIELD(deck, kind, FIELD_NAME, .required = true),
    FIELD(deck, voice, FIELD_NAME),
    FIELD(deck, used, FIELD_BITS),
    FIELD(deck, last, FIELD_INT),
    END_OF_FIELDS,
};

static const field SPENT_FIELDS[] = {
    FIELD(spent_line, words, FIELD_NAME, .required = true),
    TICK_FIELD(spent_line, cools),
    END_OF_FIELDS,
};

static const field VOICE_FIELDS[] = {
    FIELD(own_voice, agent, FIELD_AGENT, .required = true),
    FIELD(own_voice, voice, FIELD_NAME, .required = true),
    END_OF_FIELDS,
};

static const field BARKS_FIELDS[] = {
    ARRAY_FIELD(barks, utterances, UTTERANCE_FIELDS),
    ARRAY_FIELD(barks, decks, DECK_FIELDS),
    ARRAY_FIELD(barks, spent, SPENT_FIELDS),
    ARRAY_FIELD(barks, voices, VOICE_FIELDS),
    END_OF_FIELDS,
};

static void save(void *self, writer *out) {
    record_write_fields(out, BARKS_FIELDS, self);
}

static bool load(void *self, const reader *in, const value *saved) {
    return record_read(in, saved, BARKS_FIELDS, self);
}

static const char *const ARCHETYPE_KEYS[] = {"voice", NULL};
static const char *const EVENTS[] = {"bark_ended", NULL};

const system_type BARKS_SYSTEM = {
    .name = "barks",
    .step = step,
    .save = save,
    .load = load,
    .describe = describe,
    .draw = draw,
    .compile = compile,
    .adopt = adopt,
    .archetype_keys = ARCHETYPE_KEYS,
    .agent_removed = agent_removed,
    .events = EVENTS,
};
