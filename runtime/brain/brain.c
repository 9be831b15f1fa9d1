/* One tick of all the brains: tell them what happened, then let those think whose turn it is. */
#include "brain/mind.h"
#include "world/agents.h"

#include <stdio.h>

/* Beyond the budget, so that the cast of an ordinary level all start in its first tick. */
enum { WORK_FOR_BIRTHS = 100000 };

enum { LONGEST_BURST = SKULK_TICKS_PER_SECOND, TICKS_TO_ADD_A_BUDGET = 60 };

brains *brains_create(brain_links links) {
    world *w = links.world;
    brains *all = NEW(w->memory, brains);
    all->links = links;
    all->delivering.data.memory = w->memory;
    all->word =
        (words){world_name(w, "success"), world_name(w, "failure"),  world_name(w, "done"),
                world_name(w, "failed"),  world_name(w, "died"),     world_name(w, "knocked_out"),
                world_name(w, "revived"), world_name(w, "crossing"), world_name(w, "crossed")};
    return all;
}

bool brains_have_started(const brains *all, agent_id id) {
    return all->minds.items[slot_of(id)].born;
}

name brains_skill(const brains *all, agent_id id) {
    const mind *m = &all->minds.items[slot_of(id)];
    return m->depth > 0 && world_body(all->links.world, id)->alive ? m->frames[0].name : NULL;
}

name brains_state(const brains *all, agent_id id) {
    const mind *m = &all->minds.items[slot_of(id)];
    return m->depth > 1 && brains_skill(all, id) ? m->frames[1].name : NULL;
}

int64_t brains_lost_thinks(const brains *all) {
    return all->lost_thinks;
}

const node *brains_frame(const brains *all, agent_id id, int depth) {
    const mind *m = &all->minds.items[slot_of(id)];
    return depth < m->depth ? m->frames[depth].node : NULL;
}

const node *brains_monitor(const brains *all, agent_id id, int index) {
    mind *m = &all->minds.items[slot_of(id)];
    if (index < 0 || index >= MOST_MONITORS || index >= routine_count(m)) return NULL;
    return routine_in(m, index)->node;
}

const node *brains_listed_skill(const brains *all, agent_id id, int index) {
    const temperament *own = all->minds.items[slot_of(id)].temperament;
    return index >= 0 && index < own->skill_count ? own->skills[index] : NULL;
}

static bool listens(const node *to, name kind) {
    for (int i = 0; i < to->state_count; i++)
        if (transitions_find(to->states[i].on, kind)) return true;
    return transitions_find(to->on, kind) || transitions_find(to->wake_on, kind);
}

name brains_next_listener(const brains *all, agent_id id, name kind, int *from) {
    const temperament *own = all->minds.items[slot_of(id)].temperament;
    while (*from < own->skill_count + own->monitor_count) {
        int i = (*from)++;
        const node *each =
            i < own->skill_count ? own->skills[i] : own->monitors[i - own->skill_count];
        if (listens(each, kind)) return each->name;
    }
    return NULL;
}

static void finish(thinker t, const char *why) {
    choice_stop(t, why);
    for (int i = 0; i < routine_count(t.mind); i++)
        routine_stop(t.all, t.id, i, why);
    t.mind->finished = true;
}

void brains_dismiss(brains *all, agent_id id) {
    finish(thinker_in(all, slot_of(id)), "removed");
}

static int earlier(int alarm, int tick) {
    return tick && tick < alarm ? tick : alarm;
}

static void set_alarm(mind *m) {
    m->alarm = NEVER;
    for (const frame *f = m->frames; f < m->frames + m->depth; f++)
        m->alarm = earlier(earlier(m->alarm, f->wake), f->deadline);
    for (int i = 0; i < routine_count(m); i++) {
        const frame *f = routine_in(m, i);
        m->alarm = earlier(m->alarm, f->deadline ? f->deadline : f->wake);
    }
}

static void think(thinker t) {
    mind *m = t.mind;
    m->born = true;
    for (int i = 0; i < routine_count(t.mind); i++)
        if (routine_in(m, i)->node) routine_update(t.all, t.id, i, m->due);
    choice_think(t);
    m->due = false;
    set_alarm(m);
}

/* The behavior that a kind of link names runs beside the skill, for as long as the body is on it.
 */
static void mind_link(thinker t, const event *news) {
    if (LINK_ROUTINE < routine_count(t.mind)) routine_stop(t.all, t.id, LINK_ROUTINE, "done");
    const link_kind *kind = link_kind_named(&t.all->links.world->rules->links, news->detail);
    if (news->kind != t.all->word.crossing || !kind || !kind->behavior) return;
    const node *behavior = repertoire_behavior(t.all->rules, t.mind->temperament, kind->behavior);
    routine_install(t, LINK_ROUTINE, (frame){.name = behavior->name, .node = behavior});
    routine_update(t.all, t.id, LINK_ROUTINE, false);
    set_alarm(t.mind);
}

/* Its monitors begin afresh. It keeps its memory. */
static void start_again(thinker t) {
    t.mind->finished = false;
    t.mind->stirred = true;
    t.mind->woken = UINT64_MAX;
    continuity_bind(t);
}

static void tell_agent(thinker t, const event *news) {
    bool alive = world_body(t.all->links.world, t.id)->alive;
    const words *word = &t.all->word;
    if (news->kind == word->revived && alive) start_again(t);
    if (t.mind->finished || (!alive && news->kind != word->died && news->kind != word->knocked_out))
        return;
    /* So that nothing said to a newcomer is lost. */
    if (!t.mind->born && alive) think(t);

    if (news->kind == t.all->word.crossing || news->kind == t.all->word.crossed) mind_link(t, news);
    const transition *handler = transitions_find(t.mind->temperament->on, news->kind);
    if (handler)
        call_script(t.all, &(callback){handler->function, t.id, .seat = SEAT_NONE, .event = news,
                                       .event_source = &t.all->delivering});
    stake heard = handler ? STAKE_SOME : STAKE_UNKNOWN;
    for (int i = 0; i < routine_count(t.mind); i++) {
        stake own = routine_hear(t.all, t.id, i, news);
        if (own > heard) heard = own;
    }
    if (alive)
        choice_hear(t, news, heard);
    else
        finish(t, news->kind);
}

/* What scripts post while this goes on waits for the next tick. */
static void deliver_events(brains *all) {
    world *w = all->links.world;
    event_list emptied = all->delivering;
    event_list_clear(&emptied);
    all->delivering = w->pending;
    w->pending = emptied;

    /* The level starts before anything can happen in it. */
    if (!all->level.updated) routine_update(all, NOBODY, 0, false);
    ARRAY_EACH (const event, news, &all->delivering.events) {
        if (world_has(w, news->agent)) tell_agent(thinker_in(all, slot_of(news->agent)), news);
        routine_hear(all, NOBODY, 0, news);
    }
}

/* The budget is for spreading bursts. Under a load that lasts it gives way, or all would think less
 * often than their archetypes say. */
static int64_t thinking_budget(const brains *all) {
    int64_t usual = world_budget(all->links.world);
    return usual + usual * max_int(all->strain - LONGEST_BURST, 0) / TICKS_TO_ADD_A_BUDGET;
}

/* Its think costs next to nothing, so it need not stand about while others fight. */
static bool is_untroubled(thinker t) {
    const brain_links *links = &t.all->links;
    return t.mind->depth > 0 && t.mind->frames[0].node->calm &&
           !senses_interest(links->senses, t.id) && !knowledge_any(links->knowledge, t.id);
}

static void run_thinks(brains *all) {
    world *w = all->links.world;
    int64_t budget = thinking_budget(all);
    int count = w->agents.count, first = all->first_to_think < count ? all->first_to_think : 0;
    bool deferring = false;
    all->first_to_think = 0;
    if (w->work > budget) w->work = budget; /* so that somebody always gets to think */
    for (int i = 0; i < count; i++) {
        int slot = first + i < count ? first + i : first + i - count;
        prefetch(&all->minds.items[world_slot_ahead(w, slot)]);
        if (!w->bodies.items[slot].alive) continue;
        mind *m = &all->minds.items[slot];
        bool turn = world_turn_of(
            w, slot, w->rules->archetypes[w->agents.items[slot].archetype_index].think_period);
        if (!m->born && w->work <= budget + WORK_FOR_BIRTHS) think(thinker_in(all, slot));
        all->lost_thinks += m->due && turn;
        m->due |= turn;
        if (!(m->due || m->stirred || w->tick >= m->alarm)) continue;
        if (w->work <= budget || is_untroubled(thinker_in(all, slot))) {
            think(thinker_in(all, slot));
        } else if (!deferring) {
            deferring = true;
            all->first_to_think = slot;
        }
    }
    all->strain = (int)clamp(all->strain + (deferring ? 1 : -1), 0, NEVER);
}

/* Where nothing has changed it does nothing, so a save need not say whether it is due. */
static void retune(brains *all) {
    all->links.scripts->params_changed = false;
    EACH_SLOT (slot, all->links.world) {
        thinker t = thinker_in(all, slot);
        if (machine_is_in_tune(t)) continue;
        choice_retune(t);
        set_alarm(t.mind);
    }
}

static void step(void *self) {
    brains *all = self;
    world *w = all->links.world;
    if (all->links.scripts->params_changed) retune(all);
    deliver_events(all);
    run_thinks(all);
    const node *script = all->level.node;
    if (script) routine_update(all, NOBODY, 0, w->tick % period_from(1 / script->think_rate) == 0);
}

/* ---- Bots and the level's script ---- */

/* `folder`/`script`.lua; or NULL, with a problem. */
static const node *find_script(const brains *all, node_kind kind, const char *script,
                               const value *asker, problem *out) {
    const char *folder = kind == NODE_BOT ? "bots" : "levels";
    if (!value_find(value_get(all->rules->modules, folder),
                    kind == NODE_BOT ? "bot" : "level script", script, asker, out))
        return NULL;
    char id[2 * NAME_LONGEST];
    snprintf(id, sizeof id, "%s/%s", folder, script);
    return repertoire_find(all->rules, kind, names_find(all->links.world->names, id));
}

bool brains_check_level_script(const brains *all, name script, const value *asker, problem *out) {
    return !script || find_script(all, NODE_LEVEL, script, asker, out);
}

bool brains_set_level_script(brains *all, name script) {
    problem checked_already;
    const node *found =
        script ? find_script(all, NODE_LEVEL, script, NULL, &checked_already) : NULL;
    if (found == all->level.node) return false;
    if (all->level.node) routine_stop(all, NOBODY, 0, "stopped");
    if (found) all->level = (frame){.name = found->name, .node = found};
    return true;
}

name brains_level_script(const brains *all) {
    return all->level.node ? all->level.name : NULL;
}

static bool set_bot(brains *all, agent_id id, name bot, const value *asker, problem *out) {
    const node *found = bot ? find_script(all, NODE_BOT, bot, asker, out) : NULL;
    if (bot && !found) return false;
    thinker t = thinker_in(all, slot_of(id));
    if (BOT_ROUTINE < routine_count(t.mind)) routine_stop(all, id, BOT_ROUTINE, "stopped");
    if (found) routine_install(t, BOT_ROUTINE, (frame){.name = found->name, .node = found});
    return true;
}

static bool bot_command(void *self, const reader *in, const value *arguments) {
    static const field FIELDS[] = {{.key = "bot", .kind = FIELD_NAME}, END_OF_FIELDS};
    brains *all = self;
    agent_id id;
    name bot = NULL;
    return agents_read(all->links.world, in, arguments, "agent", true, &id) &&
           record_read_some(in, arguments, FIELDS, (void *)&bot) &&
           set_bot(all, id, bot, arguments, in->problem);
}

static bool force_command(void *self, const reader *in, const value *arguments) {
    static const field FIELDS[] = {{.key = "skill", .kind = FIELD_NAME, .required = true},
                                   END_OF_FIELDS};
    brains *all = self;
    agent_id id;
    name skill = NULL;
    return agents_read(all->links.world, in, arguments, "agent", true, &id) &&
           record_read_some(in, arguments, FIELDS, (void *)&skill) &&
           choice_force(thinker_in(all, slot_of(id)), skill, in->problem);
}

/* ---- The system ---- */

static bool accepts(void *self, const reader *in, const spawn *from) {
    return !from->bot ||
           find_script(self, NODE_BOT, from->bot, spawn_place(from, "bot"), in->problem);
}

static void agent_added(void *self, agent_id id, const spawn *from) {
    brains *all = self;
    array_extend(all->links.world->memory, &all->minds, slot_of(id) + 1);
    mind *m = &all->minds.items[slot_of(id)];
    array_free(all->links.world->memory, &m->cooldowns);
    array_free(all->links.world->memory, &m->reads);
    array_free(all->links.world->memory, &m->timers);
    memory_free(all->links.world->memory, m->more_routines);
    *m = (mind){.stirred = true};
    continuity_bind(thinker_in(all, slot_of(id)));
    problem accepted_already;
    set_bot(all, id, from->bot, NULL, &accepted_already);
}

static const void *compile(void *self, const definitions *scripts) {
    const repertoire *next = repertoire_compile(scripts);
    name script = ((const brains *)self)->level.name;
    if (!next || !script || repertoire_find(next, NODE_LEVEL, script)) return next;
    problem_set(scripts->in.problem, NULL, 0, "%s.lua: is gone, but the level still needs it",
                script);
    return NULL;
}

/* Nobody stands for the level. */
static void describe(void *self, agent_id id, writer *out) {
    const brains *all = self;
    timers_describe(all, id, out);
    if (id == NOBODY) return;
    const mind *m = &all->minds.items[slot_of(id)];
    write_table(out, "stack");
    for (const frame *f = m->frames; f < m->frames + m->depth; f++)
        write_string(out, NULL, f->name);
    write_end(out);
    write_table(out, "reasons");
    skulk_skill_status status;
    for (int i = 0; brains_skill_status(all, id, i, &status); i++)
        if (status.reason[0]) write_string(out, status.skill, status.reason);
    write_end(out);
}

static const command_type COMMANDS[] = {
    {"set_bot", bot_command}, {"force", force_command}, {NULL, NULL}};

static const char *const ARCHETYPE_KEYS[] = {"skills", "behaviors", "monitors", "on", NULL};

const system_type BRAINS_SYSTEM = {
    .name = "brains",
    .step = step,
    .save = continuity_save,
    .load = continuity_load,
    .describe = describe,
    .compile = compile,
    .wind_down = continuity_wind_down,
    .adopt = continuity_adopt,
    .archetype_keys = ARCHETYPE_KEYS,
    .reloads_only = true,
    .accepts = accepts,
    .agent_added = agent_added,
    .commands = COMMANDS,
};
