/* Which skill runs: the first that can, with the reason why each one above it cannot. */
#include "brain/mind.h"

#include <stdio.h>
#include <string.h>

static uint64_t bit(int skill) {
    return (uint64_t)1 << skill;
}

/* Whether a skill asks to be considered only after certain events, and none has come. */
static bool is_waiting(const mind *m, int skill) {
    return m->temperament->skills[skill]->wake_on.count > 0 && m->depth > 0 &&
           !(m->woken & bit(skill));
}

static bool is_watched(thinker t) {
    return t.id == t.all->links.world->watched;
}

static excuse *excuse_for(const brains *all, const node *skill) {
    ARRAY_EACH (excuse, each, &all->excuses)
        if (each->skill == skill->name) return each;
    return NULL;
}

/* Always false: the skill is not going to run. */
static bool because(thinker t, int skill, const char *reason) {
    if (!is_watched(t)) return false;
    const node *module = t.mind->temperament->skills[skill];
    if (!excuse_for(t.all, module))
        array_push(t.all->links.world->memory, &t.all->excuses, (excuse){.skill = module->name});
    excuse *own = excuse_for(t.all, module);
    own->outdated = false;
    snprintf(own->text, LONGEST_REASON, "%.*s", LONGEST_REASON - 1, reason);
    return false;
}

/* A longer wait that the skill has already is left to stand. */
static void hold_back(thinker t, const node *skill, double seconds, bool fault) {
    cooldown wait = {skill->name, world_tick_in(t.all->links.world, seconds), fault};
    ARRAY_EACH (cooldown, each, &t.mind->cooldowns) {
        if (each->skill != skill->name) continue;
        if (!fault) wait.until = max_int(wait.until, each->until);
        *each = wait;
        return;
    }
    array_push(t.all->links.world->memory, &t.mind->cooldowns, wait);
}

static void cool_down(thinker t, const node *skill, bool fault) {
    const archetype_rules *own = world_archetype(t.all->links.world, t.id);
    double seconds = isnan(skill->cooldown) ? own->cooldown : skill->cooldown;
    hold_back(t, skill, fault ? max_of(own->fault_pause, TICK_SECONDS) : seconds, fault);
}

bool brains_cool_down(brains *all, agent_id id, double seconds) {
    thinker t = thinker_in(all, slot_of(id));
    const node *skill = t.mind->depth > 0 ? t.mind->frames[0].node : all->leaving;
    if (skill) hold_back(t, skill, seconds, false);
    return skill != NULL;
}

static const cooldown *cooling(thinker t, const node *skill) {
    mind *m = t.mind;
    for (int i = m->cooldowns.count - 1; i >= 0; i--) {
        if (m->cooldowns.items[i].until <= now(t.all))
            array_remove(&m->cooldowns, i);
        else if (m->cooldowns.items[i].skill == skill->name)
            return &m->cooldowns.items[i];
    }
    return NULL;
}

static bool says_yes(thinker t, int index) {
    const node *skill = t.mind->temperament->skills[index];
    if (!skill->can_run) return true;
    reply answer = call_script(t.all, &(callback){skill->can_run, t.id, skill->name, skill->name,
                                                  SEAT_QUESTION, .want = WANT_VERDICT});
    if (answer.fault) cool_down(t, skill, true);
    if (answer.yes) return true;
    t.mind->woken &= ~bit(index);
    return because(t, index, answer.text ? answer.text : "can_run said no");
}

/* NULL if nothing is. */
static const char *what_is_lacking(thinker t, precondition needs) {
    const brain_links *links = &t.all->links;
    switch (needs) {
    case NEEDS_NOTHING: break;
    case NEEDS_INTEREST: return senses_interest(links->senses, t.id) ? NULL : "nothing noticed";
    case NEEDS_NEWS: return knowledge_any(links->knowledge, t.id) ? NULL : "has had no news";
    case NEEDS_ENEMY:
        return knowledge_has_enemy(links->knowledge, t.id) ? NULL : "knows of no enemy";
    }
    return NULL;
}

static bool is_able(thinker t, int index) {
    const mind *m = t.mind;
    const node *skill = m->temperament->skills[index];
    bool last = index == m->temperament->skill_count - 1;
    const cooldown *pause = cooling(t, skill);
    if (pause && pause->fault) return because(t, index, "paused after a fault");
    if (!last) {
        if (pause) return because(t, index, "cooling down");
        /* Its last reason still stands. */
        if (is_waiting(m, index)) return false;
        const char *lacking = what_is_lacking(t, skill->needs);
        if (lacking) return because(t, index, lacking);
        return says_yes(t, index);
    }
    return true;
}

static timer confirm_timer(const node *skill) {
    return (timer){skill->name, OWNED_BY_AGENT, .rule = TIMER_CONFIRM};
}

static bool is_confirmed(thinker t, int index, bool able) {
    const node *skill = t.mind->temperament->skills[index];
    if (!duration_given(skill->confirm) || index == t.mind->temperament->skill_count - 1)
        return able;
    int held = timers_held(t, confirm_timer(skill), able);
    return able && (held >= ticks_of(t, skill, skill->confirm) ||
                    because(t, index, "it can run, but has not been able to for long enough"));
}

static bool is_committed(thinker t) {
    const frame *running = &t.mind->frames[0];
    return t.mind->depth > 0 && running->entered &&
           now(t.all) < running->entered + ticks_of(t, running->node, running->node->commit);
}

static bool may_enter(thinker t, int index) {
    const node *skill = t.mind->temperament->skills[index];
    if (!is_confirmed(t, index, is_able(t, index))) return false;
    if (skill->wake_on.count == 0 && is_committed(t))
        return because(t, index, "the running skill has only just started, and is committed");
    problem reason;
    if (!skill->role ||
        roles_ask(t.all->links.roles, t.id, skill->role, is_watched(t) ? &reason : NULL))
        return true;
    t.mind->woken |= bit(index);
    return because(t, index, reason.message);
}

/* Gives back what the skill was lent, whatever became of it. */
static void tidy_up(thinker t, const node *skill, ending end) {
    if (end == GOES_ON) return;
    const brain_links *links = &t.all->links;
    ARRAY_EACH (const system_entry, each, links->systems)
        if (each->type->skill_ended) each->type->skill_ended(each->self, t.id);
    senses_attend(links->senses, t.id, NULL);
    if (end != ENDED_DONE && skill) cool_down(t, skill, end == ENDED_FAULT);
    t.mind->stirred = true;
    t.mind->forced = false;
}

void choice_stop(thinker t, const char *why) {
    const node *skill = t.mind->depth > 0 ? t.mind->frames[0].node : NULL;
    tidy_up(t, skill, skill ? machine_stop(t, why) : ENDED_DONE);
}

/* More than `entries` skill entries within `seconds` is a flip-flop. */
static const struct {
    int entries;
    double seconds;
} TOO_OFTEN[] = {{6, 3}, {REMEMBERED_ENTRIES, 15}};

static void watch_for_flip_flops(thinker t) {
    mind *m = t.mind;
    for (int i = 0; i < COUNT_OF(TOO_OFTEN); i++) {
        int earlier = m->entry_count - TOO_OFTEN[i].entries;
        if (earlier < 0 || now(t.all) - m->entries[earlier] > ticks_from(TOO_OFTEN[i].seconds))
            continue;
        world_glitch(t.all->links.world, GLITCH_FLIP_FLOP, t.id);
        m->entry_count = 0; /* the same entries are not reported twice */
        return;
    }
    if (m->entry_count == REMEMBERED_ENTRIES)
        array_close_gap(m->entries, &m->entry_count, 0, sizeof m->entries[0]);
    m->entries[m->entry_count++] = now(t.all);
}

static void enter(thinker t, int index) {
    const brain_links *links = &t.all->links;
    const node *skill = t.mind->temperament->skills[index];
    t.mind->skill = index;
    /* Those below it will not be asked for a while, so they must be confirmed afresh. */
    for (int i = index; t.mind->timers.count > 0 && i < t.mind->temperament->skill_count; i++)
        timers_held(t, confirm_timer(t.mind->temperament->skills[i]), false);
    for (int i = index; is_watched(t) && i < t.mind->temperament->skill_count; i++)
        because(t, i, ""); /* what was said of it, or of those below it, holds no longer */
    t.mind->woken &= ~bit(index);
    if (skill->role && !t.mind->forced) roles_take(links->roles, t.id, skill->role);
    senses_attend(links->senses, t.id, &skill->senses);
    world_log(links->world, (event){world_name(links->world, "skill"), skill->name, t.id,
                                    .at = world_body(links->world, t.id)->position});
    watch_for_flip_flops(t);
    tidy_up(t, skill, machine_start(t, skill));
}

/* One pass down the list, so a skill that ends as it starts cannot be tried twice. Returns whether
 * any was entered. */
static bool choose(thinker t) {
    mind *m = t.mind;
    bool entered = false;
    for (int i = is_watched(t) ? t.all->excuses.count - 1 : -1; i >= 0; i--)
        if (t.all->excuses.items[i].outdated) array_remove(&t.all->excuses, i);
    if (m->forced || !machine_interruptible(m)) {
        for (int i = 0; i < m->skill; i++)
            if (!is_waiting(m, i))
                because(t, i,
                        m->forced ? "the running skill was forced"
                                  : "the running state refuses interruption");
        return false;
    }
    for (int i = 0; i < (m->depth > 0 ? m->skill : m->temperament->skill_count); i++) {
        if (!may_enter(t, i)) continue;
        if (m->depth > 0) choice_stop(t, "interrupted");
        enter(t, i);
        entered = true;
    }
    m->stirred = false;
    return entered;
}

bool choice_force(thinker t, name skill, problem *out) {
    const temperament *own = t.mind->temperament;
    suggestion hint = {.typed = skill};
    for (int i = 0; i < own->skill_count; i++) {
        suggestion_offer(&hint, own->skills[i]->name);
        if (own->skills[i]->name != skill) continue;
        const char *lacking =
            t.mind->finished ? "is dead" : what_is_lacking(t, own->skills[i]->needs);
        if (lacking)
            return problem_set(out, NULL, 0, "\"%s\" cannot be forced: %s", skill, lacking);
        choice_stop(t, "interrupted");
        t.mind->born = t.mind->forced = true;
        enter(t, i);
        return true;
    }
    problem_set(out, NULL, 0, "this agent has no skill \"%s\".", skill);
    return suggestion_append(&hint, out);
}

static void check_running(thinker t) {
    const node *skill = t.mind->frames[0].node;
    if (skill->role && !t.mind->forced && !roles_keep(t.all->links.roles, t.id, skill->role))
        choice_stop(t, "stopped");
    else
        tidy_up(t, skill, machine_check(t));
}

void choice_retune(thinker t) {
    if (t.mind->depth == 0 || !world_body(t.all->links.world, t.id)->alive) return;
    check_running(t);
    const node *skill = t.mind->frames[0].node;
    if (machine_lingers(t.mind))
        t.mind->reads.count = 0; /* it starts over if it goes on at all */
    else if (t.mind->depth > 0)
        tidy_up(t, skill, machine_retune(t));
}

void choice_think(thinker t) {
    mind *m = t.mind;
    bool thinking = m->due, entered = false;
    if (m->depth > 0) check_running(t);
    if (thinking || m->stirred) entered = choose(t);
    if (m->depth > 0 && !entered && !machine_lingers(m)) {
        const node *skill = m->frames[0].node;
        tidy_up(t, skill, machine_update(t, thinking));
        if (m->depth == 0) choose(t);
    }
    m->stirred = false;
}

void choice_hear(thinker t, const event *news, stake heard) {
    mind *m = t.mind;
    m->stirred |= heard != STAKE_NONE;
    for (int i = 0; i < m->temperament->skill_count; i++) {
        if (!transitions_find(m->temperament->skills[i]->wake_on, news->kind)) continue;
        m->woken |= bit(i);
        m->stirred = true;
    }
    if (!machine_listens_for(m, news->kind)) return;
    m->stirred = true;
    check_running(t); /* so that a handler can rely on `keep_running`, as an update can */
    if (m->depth == 0 || machine_lingers(m)) return;
    const node *skill = m->frames[0].node;
    tidy_up(t, skill, machine_hear(t, news));
}

void brains_watch(brains *all, agent_id id) {
    if (id != all->links.world->watched) all->excuses.count = 0;
    all->links.world->watched = id;
}

void brains_outdate_reasons(brains *all) {
    ARRAY_EACH (excuse, each, &all->excuses)
        each->outdated = true;
}

int brains_think_period(const brains *all, agent_id id) {
    return world_archetype(all->links.world, id)->think_period;
}

bool brains_skill_status(const brains *all, agent_id id, int index, skulk_skill_status *status) {
    const mind *m = &all->minds.items[slot_of(id)];
    if (index < 0 || index >= m->temperament->skill_count) return false;
    const node *skill = m->temperament->skills[index];
    *status = (skulk_skill_status){
        .skill = skill->name, .reason = "", .running = m->depth > 0 && index == m->skill};
    if (status->running || id != all->links.world->watched || m->finished) return true;
    const excuse *given = excuse_for(all, skill);
    if (m->depth > 0 && index > m->skill)
        status->reason = "a higher skill is running";
    else if (given && *given->text)
        *status = (skulk_skill_status){
            .skill = skill->name, .reason = given->text, .outdated = given->outdated};
    else if (is_waiting(m, index))
        status->reason = "waiting for an event";
    return true;
}
