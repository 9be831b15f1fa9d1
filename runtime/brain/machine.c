/* The running skill: a stack of nodes, and the words that move it from state to state. */
#include "brain/mind.h"

/* More hand-overs than this without a pause is a loop. */
enum { MOST_HOPS = 32, SHOWN_HOPS = 8 };

/* Of a node, so that a crowd which changes its mind all at once does so over several ticks. */
enum { WORK_TO_ENTER = 400 };

/* One stretch of running the machine, from an update or an event until it comes to rest. */
typedef struct run {
    thinker t;
    const node *skill;
    ending end;
    bool faulted;
    bool retuning; /* see machine_retune() */
    int hops;
    name visited[SHOWN_HOPS];
} run;

/* What a frame said, and what its `exit` will be told. */
typedef struct verdict {
    int depth;
    name word; /* NULL to go on */
    const char *why;
} verdict;

static const verdict NO_VERDICT = {0};

static callback callback_at(const run *r, int depth, int function, wanted_reply want) {
    return (callback){function,       r->t.id,   r->t.mind->frames[depth].node->module->name,
                      r->skill->name, depth / 2, .want = want};
}

/* What a frame read a param for. A read's purpose is one of these, plus USES for each depth. The
 * args of a state count towards the behavior that gets them. */
typedef enum use { FOR_ARGS, FOR_ENTER, FOR_TIMEOUT, FOR_SLEEP, USES } use;

static void note_reads(const run *r, callback *what, int depth, use purpose) {
    what->tentative = r->retuning;
    what->reads = &r->t.mind->reads;
    what->purpose = depth * USES + (int)purpose;
}

static void drop_reads(mind *m, int purpose) {
    for (int i = m->reads.count - 1; i >= 0; i--)
        if (m->reads.items[i].purpose == purpose) array_remove(&m->reads, i);
}

/* For a read that no callback made. With no `param`, it is of all the module's. */
static void add_read(const run *r, int depth, use purpose, name param) {
    const callbacks *scripts = r->t.all->links.scripts;
    name module = r->t.mind->frames[depth].node->module->name;
    param_read made = {param, depth * USES + (int)purpose,
                       scripts->param(scripts->self, r->t.id, module, param).digest};
    drop_reads(r->t.mind, made.purpose);
    array_push(r->t.all->links.world->memory, &r->t.mind->reads, made);
}

void machine_forget(thinker t, int depth) {
    for (int i = t.mind->reads.count - 1; i >= 0; i--)
        if (t.mind->reads.items[i].purpose >= depth * USES) array_remove(&t.mind->reads, i);
    timers_end(t.all, t.id, depth, MOST_FRAMES - 1);
}

static reply call(run *r, const callback *what) {
    reply answer = call_script(r->t.all, what);
    r->faulted |= answer.fault;
    /* A blow that was struck on the way in must not be struck again, so nothing round it starts
     * over. */
    for (int depth = 0; what->reads && answer.did_a_deed && depth * USES <= what->purpose;
         depth++) {
        drop_reads(r->t.mind, depth * USES + FOR_ARGS);
        drop_reads(r->t.mind, depth * USES + FOR_ENTER);
    }
    return answer;
}

static void fault(run *r, const problem *cause) {
    const callbacks *scripts = r->t.all->links.scripts;
    scripts->report(scripts->self, &(callback){.agent = r->t.id, .skill = r->skill->name}, cause);
    r->faulted = true;
}

/* Calls a frame's `enter`, `update` or handler, any of which may return a word, or sleep. */
static verdict ask(run *r, int depth, const callback *what) {
    const words *word = &r->t.all->word;
    frame *f = &r->t.mind->frames[depth];
    reply answer = call(r, what);
    /* Only what lasts is worth doing again: an order to move, a sleep, or setting up a behavior. */
    bool lasts = answer.moved || answer.sleep_until || value_is(f->node->args, VALUE_FUNCTION);
    if (what->reads && f->node->kind != NODE_BEHAVIOR && !lasts)
        drop_reads(r->t.mind, what->purpose);
    if (what->number && answer.moved && answer.sleep_until) add_read(r, depth, FOR_SLEEP, NULL);
    if (answer.sleep_until) f->wake = answer.sleep_until;
    if (!answer.text) return NO_VERDICT;

    name said = names_find(r->t.all->links.world->names, answer.text);
    if (said == word->success || said == word->failure || said == word->done ||
        said == word->failed || node_state(f->node->module, said))
        return (verdict){depth, said, NULL};
    problem cause;
    const callbacks *scripts = r->t.all->links.scripts;
    value where = scripts->find_word(scripts->self, what->function, answer.text);
    node_no_such_state(f->node, answer.text, &where, &cause);
    fault(r, &cause);
    return NO_VERDICT;
}

/* Leaves the frames from the innermost out to `depth`. Each is off the stack before its `exit`
 * runs, so nothing that happens there can make it run twice. */
static void unwind(run *r, int depth, const char *why) {
    mind *m = r->t.mind;
    const callbacks *scripts = r->t.all->links.scripts;
    while (m->depth > depth) {
        int top = --m->depth;
        callback what = callback_at(r, top, m->frames[top].node->exit, WANT_NOTHING);
        what.word = why;
        r->t.all->leaving = r->skill;
        if (what.function) call(r, &what);
        r->t.all->leaving = NULL;
        if (top % 2 == 0) scripts->close_seat(scripts->self, r->t.id, top / 2);
    }
    machine_forget(r->t, depth);
}

/* Gives a module its `self`, with the args of the state that runs it. */
static void take_seat(run *r, int depth, const node *module) {
    const callbacks *scripts = r->t.all->links.scripts;
    const value *args = depth > 0 ? r->t.mind->frames[depth - 1].node->args : NULL;
    if (args && args->type == VALUE_FUNCTION) {
        callback what = callback_at(r, depth - 1, (int)args->integer, WANT_ARGS);
        what.known_args = module->known_args;
        note_reads(r, &what, depth, FOR_ARGS);
        if (call(r, &what).fault) return;
    } else {
        scripts->open_seat(scripts->self, r->t.id, depth / 2, args);
    }
    scripts->bind_seat(scripts->self, r->t.id, depth / 2, module->name);
}

static void set_timeout(run *r, int depth) {
    frame *f = &r->t.mind->frames[depth];
    const node *state = f->node;
    int ticks = -1;
    if (state->timeout->type == VALUE_FUNCTION) {
        callback what = callback_at(r, depth, (int)state->timeout->integer, WANT_NUMBER);
        note_reads(r, &what, depth, FOR_TIMEOUT);
        reply answer = call(r, &what);
        if (answer.yes) ticks = ticks_from(answer.number);
    } else {
        ticks = ticks_of(r->t, state->module, state->time_limit);
        if (state->time_limit.param) add_read(r, depth, FOR_TIMEOUT, state->time_limit.param);
    }
    int began = f->entered ? f->entered : now(r->t.all);
    f->deadline = ticks < 0 ? 0 : min_int(began + max_int(ticks, 1), NEVER);
}

/* Enters a node, and then whatever runs inside it, until one of them has something to say. */
static verdict descend(run *r, const node *next) {
    mind *m = r->t.mind;
    for (; next && !r->faulted; next = repertoire_child(r->t.all->rules, m->temperament, next)) {
        int depth = m->depth;
        r->t.all->links.world->work += WORK_TO_ENTER;
        if (next->kind != NODE_STATE) take_seat(r, depth, next);
        if (r->faulted) break;
        m->frames[m->depth++] = (frame){next->name, next, .updated = now(r->t.all),
                                        .entered = next->timed ? now(r->t.all) : 0};
        if (next->enter) {
            callback what = callback_at(r, depth, next->enter, WANT_WORD);
            /* A skill with states is never started over, or it would lose its place in them. */
            if (depth > 0 || !next->states) note_reads(r, &what, depth, FOR_ENTER);
            verdict said = ask(r, depth, &what);
            if (said.word) return said;
        }
        if (next->timeout && !r->faulted) set_timeout(r, depth);
    }
    return NO_VERDICT;
}

static bool count_hop(run *r, const node *state) {
    r->visited[r->hops++ % SHOWN_HOPS] = state->name;
    if (r->hops < MOST_HOPS) return true;
    problem cause;
    value_fail(state->source, &cause, "states hand over to each other for ever within one tick: ");
    for (int i = 0; i < SHOWN_HOPS; i++)
        problem_append(&cause, "%s -> ", r->visited[(r->hops + i) % SHOWN_HOPS]);
    problem_append(&cause, "... One of them must wait for an update, an event or a timeout.");
    fault(r, &cause);
    return false;
}

/* Carries out one verdict, and gives the one that follows from it. */
static verdict follow(run *r, verdict said) {
    const words *word = &r->t.all->word;
    const node *speaker = r->t.mind->frames[said.depth].node;
    int module_depth = said.depth - said.depth % 2;
    bool is_state = speaker->kind == NODE_STATE;

    name target = said.word;
    if (said.word == word->success) target = is_state ? speaker->success : word->done;
    if (said.word == word->failure) target = is_state ? speaker->failure : word->failed;
    const char *why = said.why;
    if (!why) why = said.word == word->failure || said.word == word->failed ? "failed" : "done";

    unwind(r, said.depth + 1, "interrupted");
    unwind(r, module_depth + 1, why);
    if (r->faulted) return NO_VERDICT;
    if (target != word->done && target != word->failed) {
        const node *state = node_state(speaker->module, target);
        return count_hop(r, state) ? descend(r, state) : NO_VERDICT;
    }
    unwind(r, module_depth, target);
    if (module_depth > 0)
        return (verdict){module_depth - 1, target == word->done ? word->success : word->failure,
                         NULL};
    r->end = target == word->done ? ENDED_DONE : ENDED_FAILED;
    return NO_VERDICT;
}

static ending settle(run *r, verdict said) {
    while (said.word && !r->faulted)
        said = follow(r, said);
    if (!r->faulted) return r->end;
    unwind(r, 0, r->retuning ? "interrupted" : "fault");
    return r->retuning ? ENDED_DONE : ENDED_FAULT;
}

static run begin_run(thinker t) {
    return (run){.t = t, .skill = t.mind->frames[0].node};
}

ending machine_start(thinker t, const node *skill) {
    run r = {.t = t, .skill = skill};
    return settle(&r, descend(&r, skill));
}

static bool is_met(run *r, int depth, int index) {
    const frame *f = &r->t.mind->frames[depth];
    const transition *way = &f->node->when.items[index];
    if (now(r->t.all) < f->entered + ticks_of(r->t, f->node->module, way->after)) return false;
    callback what = callback_at(r, depth, way->function, WANT_VERDICT);
    bool yes = call(r, &what).yes;
    if (!duration_given(way->hold)) return yes;
    return timers_held(r->t, (timer){f->name, depth, .rule = TIMER_HOLD + index}, yes) >=
           ticks_of(r->t, f->node->module, way->hold);
}

static verdict update_frame(run *r, int depth, bool thinking) {
    frame *f = &r->t.mind->frames[depth];
    const node *n = f->node;
    int tick = now(r->t.all);
    if (f->deadline && tick >= f->deadline) return (verdict){depth, n->on_timeout, "timeout"};
    if (!frame_due(f, tick, thinking)) return NO_VERDICT;

    double seconds = frame_advance(f, tick);
    for (int i = 0; i < n->when.count && !r->faulted; i++)
        if (is_met(r, depth, i)) return (verdict){depth, n->when.items[i].go, "interrupted"};
    if (!n->update || r->faulted) return NO_VERDICT;
    callback what = callback_at(r, depth, n->update, WANT_WORD);
    what.number = &seconds;
    return ask(r, depth, &what);
}

ending machine_update(thinker t, bool thinking) {
    run r = begin_run(t);
    verdict said = NO_VERDICT;
    for (int depth = 0; depth < t.mind->depth && !said.word && !r.faulted; depth++)
        said = update_frame(&r, depth, thinking);
    return settle(&r, said);
}

static verdict tell_frame(run *r, int depth, const event *news) {
    frame *f = &r->t.mind->frames[depth];
    const transition *handler = transitions_find(f->node->on, news->kind);
    if (!handler) return NO_VERDICT;
    f->wake = 0;
    verdict said = {depth, handler->go, NULL};
    if (handler->function) {
        callback what = callback_at(r, depth, handler->function, WANT_WORD);
        what.event = news;
        what.event_source = &r->t.all->delivering;
        said = ask(r, depth, &what);
    }
    if (said.word && node_state(f->node->module, said.word)) said.why = "interrupted";
    return said;
}

ending machine_hear(thinker t, const event *news) {
    run r = begin_run(t);
    verdict said = NO_VERDICT;
    for (int depth = 0; depth < t.mind->depth && !said.word && !r.faulted; depth++)
        said = tell_frame(&r, depth, news);
    return settle(&r, said);
}

ending machine_stop(thinker t, const char *why) {
    run r = begin_run(t);
    unwind(&r, 0, why);
    return r.faulted ? ENDED_FAULT : ENDED_DONE;
}

/* The place of the outermost read whose param has another value now; or -1. */
static int first_stale_read(thinker t) {
    const callbacks *scripts = t.all->links.scripts;
    int stale = -1;
    for (int i = 0; i < t.mind->reads.count; i++) {
        const param_read *each = &t.mind->reads.items[i];
        if (stale >= 0 && each->purpose >= t.mind->reads.items[stale].purpose) continue;
        int asker = each->purpose / USES - (each->purpose % USES == FOR_ARGS);
        name module = t.mind->frames[asker].node->module->name;
        if (scripts->param(scripts->self, t.id, module, each->param).digest != each->digest)
            stale = i;
    }
    return stale;
}

bool machine_is_in_tune(thinker t) {
    return first_stale_read(t) < 0;
}

static bool is_interruptible_from(const mind *m, int depth) {
    for (; depth < m->depth; depth++)
        if (!m->frames[depth].node->interruptible) return false;
    return true;
}

/* A timeout keeps its start, and a sleeper wakes. Anything else is left and entered again, if it
 * can be interrupted. What held when it was first entered may hold no longer, so an error on the
 * way in is no fault: the skill just ends, and the agent chooses afresh. */
ending machine_retune(thinker t) {
    mind *m = t.mind;
    run r = begin_run(t);
    r.retuning = true;
    for (int stale; !r.faulted && (stale = first_stale_read(t)) >= 0;) {
        int purpose = m->reads.items[stale].purpose, depth = purpose / USES;
        frame *f = &m->frames[depth];
        drop_reads(m, purpose);
        if (purpose % USES == FOR_SLEEP) {
            f->wake = 0;
        } else if (purpose % USES == FOR_TIMEOUT) {
            if (f->node->timeout) set_timeout(&r, depth);
        } else if (is_interruptible_from(m, depth)) {
            const node *again = f->node;
            unwind(&r, depth, "interrupted");
            if (settle(&r, descend(&r, again)) != GOES_ON) break;
        }
    }
    return settle(&r, NO_VERDICT);
}

static timer linger_timer(const mind *m) {
    return (timer){m->frames[0].name, .rule = TIMER_LINGER};
}

bool machine_lingers(const mind *m) {
    return m->depth > 0 && timers_has(m, linger_timer(m));
}

ending machine_check(thinker t) {
    run r = begin_run(t);
    bool lingered = machine_lingers(t.mind);
    if (!r.skill->keep_running && !lingered) return GOES_ON;
    callback what = callback_at(&r, 0, r.skill->keep_running, WANT_VERDICT);
    bool goes_on = !what.function || call(&r, &what).yes;
    if (r.faulted) return settle(&r, NO_VERDICT);
    if (goes_on && !lingered) return GOES_ON;
    if (!goes_on && !duration_given(r.skill->linger)) return machine_stop(t, "stopped");
    int waited = timers_held(t, linger_timer(t.mind), !goes_on);
    if (!goes_on)
        return waited < ticks_of(t, r.skill, r.skill->linger) ? GOES_ON
                                                              : machine_stop(t, "stopped");
    /* Its state may have missed an event that it was waiting for. */
    return settle(&r, (verdict){0, r.skill->start ? r.skill->start->name : NULL, "interrupted"});
}

bool machine_interruptible(const mind *m) {
    return is_interruptible_from(m, 0);
}

bool machine_listens_for(const mind *m, name kind) {
    for (int depth = 0; depth < m->depth; depth++)
        if (transitions_find(m->frames[depth].node->on, kind)) return true;
    return false;
}
