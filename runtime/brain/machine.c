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

static reply call(run *r, const callback *what) {
    reply answer = call_script(r->t.all, what);
    r->faulted |= answer.fault;
    return answer;
}

static void fault(run *r, const problem *cause) {
    const callbacks *scripts = r->t.all->links.scripts;
    scripts->report(scripts->self, &(callback){.agent = r->t.id, .skill = r->skill->name}, cause);
    r->faulted = true;
}

/* Calls a frame's `enter`, `update` or handler, any of which may return a word, or sleep. */
static verdict ask(run *r, int depth, const callback *what, const char *key) {
    const words *word = &r->t.all->word;
    frame *f = &r->t.mind->frames[depth];
    reply answer = call(r, what);
    if (answer.sleep_until) f->wake = answer.sleep_until;
    if (!answer.text) return NO_VERDICT;

    name said = names_find(r->t.all->links.world->names, answer.text);
    if (said == word->success || said == word->failure || said == word->done ||
        said == word->failed || node_state(f->node->module, said))
        return (verdict){depth, said, NULL};
    problem cause;
    node_no_such_state(f->node, answer.text, value_get(f->node->source, key), &cause);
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
}

/* Gives a module its `self`, with the args of the state that runs it. */
static void take_seat(run *r, int depth, const node *module) {
    const callbacks *scripts = r->t.all->links.scripts;
    const value *args = depth > 0 ? r->t.mind->frames[depth - 1].node->args : NULL;
    if (!args || args->type != VALUE_FUNCTION) {
        scripts->open_seat(scripts->self, r->t.id, depth / 2, args);
        return;
    }
    callback what = callback_at(r, depth - 1, (int)args->integer, WANT_ARGS);
    what.known_args = module->known_args;
    call(r, &what);
}

static void start_timeout(run *r, int depth) {
    frame *f = &r->t.mind->frames[depth];
    const value *timeout = f->node->timeout;
    reply answer = {.yes = true};
    if (timeout->type == VALUE_FUNCTION) {
        callback what = callback_at(r, depth, (int)timeout->integer, WANT_NUMBER);
        answer = call(r, &what);
    } else {
        answer.number = value_number(timeout);
    }
    if (answer.yes)
        f->deadline = world_tick_in(r->t.all->links.world, max_of(answer.number, TICK_SECONDS));
}

/* Enters a node, and then whatever runs inside it, until one of them has something to say. */
static verdict descend(run *r, const node *next) {
    mind *m = r->t.mind;
    for (; next && !r->faulted; next = repertoire_child(r->t.all->rules, m->temperament, next)) {
        int depth = m->depth;
        r->t.all->links.world->work += WORK_TO_ENTER;
        if (next->kind != NODE_STATE) take_seat(r, depth, next);
        if (r->faulted) break;
        m->frames[m->depth++] = (frame){next->name, next, .updated = now(r->t.all)};
        if (next->enter) {
            callback what = callback_at(r, depth, next->enter, WANT_WORD);
            verdict said = ask(r, depth, &what, "enter");
            if (said.word) return said;
        }
        if (next->timeout && !r->faulted) start_timeout(r, depth);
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
    unwind(r, 0, "fault");
    return ENDED_FAULT;
}

static run begin_run(thinker t) {
    return (run){.t = t, .skill = t.mind->frames[0].node};
}

ending machine_start(thinker t, const node *skill) {
    run r = {.t = t, .skill = skill};
    return settle(&r, descend(&r, skill));
}

static verdict update_frame(run *r, int depth, bool thinking) {
    frame *f = &r->t.mind->frames[depth];
    const node *n = f->node;
    int tick = now(r->t.all);
    if (f->deadline && tick >= f->deadline) return (verdict){depth, n->on_timeout, "timeout"};
    if (!frame_due(f, tick, thinking)) return NO_VERDICT;

    double seconds = frame_advance(f, tick);
    for (int i = 0; i < n->when.count && !r->faulted; i++) {
        callback what = callback_at(r, depth, n->when.items[i].function, WANT_VERDICT);
        if (call(r, &what).yes) return (verdict){depth, n->when.items[i].go, "interrupted"};
    }
    if (!n->update || r->faulted) return NO_VERDICT;
    callback what = callback_at(r, depth, n->update, WANT_WORD);
    what.number = &seconds;
    return ask(r, depth, &what, "update");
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
        said = ask(r, depth, &what, "on");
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

ending machine_check(thinker t) {
    run r = begin_run(t);
    if (!r.skill->keep_running) return GOES_ON;
    callback what = callback_at(&r, 0, r.skill->keep_running, WANT_VERDICT);
    if (call(&r, &what).yes) return GOES_ON;
    return r.faulted ? settle(&r, NO_VERDICT) : machine_stop(t, "stopped");
}

bool machine_interruptible(const mind *m) {
    for (int depth = 0; depth < m->depth; depth++)
        if (!m->frames[depth].node->interruptible) return false;
    return true;
}

bool machine_listens_for(const mind *m, name kind) {
    for (int depth = 0; depth < m->depth; depth++)
        if (transitions_find(m->frames[depth].node->on, kind)) return true;
    return false;
}
