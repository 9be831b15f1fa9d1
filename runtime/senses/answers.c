#include "senses/answers.h"

#include "world/agents.h"

typedef struct answered {
    agent_id looker, target;
    bool clear;
} answered;

struct answers {
    world *world;
    ARRAY(answered) list; /* in order of looker, and then of target */
};

answers *answers_create(world *w) {
    answers *all = NEW(w->memory, answers);
    all->world = w;
    return all;
}

static bool comes_before(const answered *a, const answered *b) {
    return a->looker != b->looker ? a->looker < b->looker : a->target < b->target;
}

/* Where a pair is, or would go. */
static int place_for(const answers *all, const answered *wanted) {
    int low = 0, high = all->list.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (comes_before(&all->list.items[middle], wanted))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

skulk_answer answers_find(const answers *all, agent_id looker, agent_id target) {
    answered wanted = {looker, target, false};
    int index = place_for(all, &wanted);
    if (index == all->list.count || comes_before(&wanted, &all->list.items[index]))
        return SKULK_UNANSWERED;
    return all->list.items[index].clear ? SKULK_CLEAR : SKULK_BLOCKED;
}

static void give(answers *all, answered latest) {
    int index = place_for(all, &latest);
    if (answers_find(all, latest.looker, latest.target))
        all->list.items[index] = latest;
    else
        array_insert(all->world->memory, &all->list, index, latest);
}

static agent_id agent_named(const world *w, const value *text) {
    return value_is(text, VALUE_STRING) ? agents_find(w, text->text) : NOBODY;
}

/* `rays` has a looker, a target and true or false for each. Those who are gone are passed over,
 * since a branch plays the command again. */
static bool rays_command(void *self, const reader *in, const value *arguments) {
    answers *all = self;
    const value *list = value_get(arguments, "rays");
    if (!value_is_list(list) || list->count % 3 != 0)
        return value_fail(arguments, in->problem, "give a looker, a target and an answer for each");
    for (const value *each = list->first; each; each = each->next->next->next) {
        const value *verdict = each->next->next;
        answered one = {agent_named(all->world, each), agent_named(all->world, each->next),
                        verdict->type == VALUE_BOOL && verdict->truth};
        if (one.looker && one.target) give(all, one);
    }
    return true;
}

static void step(void *self) {
    ((answers *)self)->list.count = 0;
}

static const field ANSWERED_FIELDS[] = {
    FIELD(answered, looker, FIELD_AGENT),
    FIELD(answered, target, FIELD_AGENT),
    FIELD(answered, clear, FIELD_BOOL),
    END_OF_FIELDS,
};

static const field SAVED_FIELDS[] = {ARRAY_FIELD(answers, list, ANSWERED_FIELDS), END_OF_FIELDS};

static void save(void *self, writer *out) {
    record_write_fields(out, SAVED_FIELDS, self);
}

static bool load(void *self, const reader *in, const value *saved) {
    return record_read(in, saved, SAVED_FIELDS, self);
}

static const command_type COMMANDS[] = {{"answer", rays_command}, {NULL, NULL}};

const system_type ANSWERS_SYSTEM = {
    .name = "answers", .step = step, .save = save, .load = load, .commands = COMMANDS};
