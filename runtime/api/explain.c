/* What an agent holds, perceives and weighs, as rows for a person to read. */
#include "api/api.h"
#include "script/params.h"
#include "world/space.h"

#include <string.h>

enum { MOST_ROWS = 1500, MOST_SIGHTINGS = 8 };

static const double NO_METER = -1;

static const char *kept(skulk_world *handle, const char *text) {
    return arena_copy(&handle->row_texts, text, strlen(text));
}

static skulk_row *add_row(skulk_world *handle, int depth, const char *key, const char *format, ...)
    PRINTF_LIKE(4);

static skulk_row *add_row(skulk_world *handle, int depth, const char *key, const char *format,
                          ...) {
    problem text;
    va_list arguments;
    va_start(arguments, format);
    problem_vset(&text, NULL, 0, format, arguments);
    va_end(arguments);
    skulk_row row = {.key = kept(handle, key),
                     .text = kept(handle, text.message),
                     .share = NO_METER,
                     .depth = depth};
    array_push(&handle->memory, &handle->rows, row);
    return &handle->rows.items[handle->rows.count - 1];
}

static void add_heading(skulk_world *handle, const char *words) {
    skulk_row row = {.key = kept(handle, words), .share = NO_METER};
    array_push(&handle->memory, &handle->rows, row);
}

/* To call after a section. */
static void say_if_empty(skulk_world *handle, const char *words) {
    if (!handle->rows.items[handle->rows.count - 1].text) add_row(handle, 0, "", "%s", words);
}

static const char *name_of(const world *w, agent_id id) {
    return world_has(w, id) ? world_agent(w, id)->name : "(removed)";
}

/* ---- Data ---- */

/* The level's script has the first of these seats. */
static const char *const MONITOR_KEYS[] = {"monitor1", "monitor2", "monitor3", "monitor4"};

static void show_plainly(const world *w, const value *v, problem *text) {
    switch (v->type) {
    case VALUE_BOOL: problem_append(text, "%s", v->truth ? "true" : "false"); break;
    case VALUE_INTEGER: problem_append(text, "%lld", (long long)v->integer); break;
    case VALUE_NUMBER:
        problem_append(text, "%.*f", v->number == floor(v->number) ? 0 : 2, v->number);
        break;
    case VALUE_STRING: problem_append(text, "\"%.200s\"", v->text); break;
    case VALUE_AGENT: problem_append(text, "%s", name_of(w, (agent_id)v->integer)); break;
    case VALUE_TABLE: problem_append(text, "%s", v->count ? "" : "{}"); break;
    default: problem_append(text, "(shown above)"); break;
    }
}

static void add_entries(skulk_world *handle, const value *table, int depth) {
    const world *w = handle->sim->world;
    int position = 0;
    VALUE_EACH (entry, table) {
        if (handle->rows.count >= MOST_ROWS) return;
        problem key = {""}, text = {""};
        if (entry->key) show_plainly(w, entry->key, &key);
        if (!entry->key && !entry->name) problem_append(&key, "%d", ++position);
        const value *x = value_get(entry, "x"), *y = value_get(entry, "y");
        bool is_place = value_count(entry) == 2 && value_is_numeric(x) && value_is_numeric(y);
        if (is_place)
            problem_append(&text, "%.1f, %.1f", value_number(x), value_number(y));
        else
            show_plainly(w, entry, &text);
        add_row(handle, depth, entry->name ? entry->name : key.message, "%s", text.message);
        if (!is_place) add_entries(handle, entry, depth + 1);
    }
}

static void add_table(skulk_world *handle, const char *kind, const char *owner,
                      const value *table) {
    problem heading;
    problem_set(&heading, NULL, 0, "%s%s", kind, owner);
    add_heading(handle, heading.message);
    add_entries(handle, table, 0);
    say_if_empty(handle, "empty");
}

static void add_timers(skulk_world *handle, const value *timers) {
    add_heading(handle, "timers");
    VALUE_EACH (each, timers) {
        double left = value_number(value_get(each, "left"));
        add_row(handle, 0, each->name, left > 0 ? "%.1f s left" : "started %.1f s ago",
                left > 0 ? left : value_number(value_get(each, "since")));
    }
    say_if_empty(handle, "none");
}

static void explain_data(skulk_world *handle, agent_id id, const value *description) {
    static const char *const SEAT_KEYS[] = {"skill", "behavior1", "behavior2", "behavior3"};
    const value *data = value_get(value_get(description, "scripts"), "data");
    const brains *minds = handle->sim->brains;
    const node *module;
    for (int i = 0; i < COUNT_OF(SEAT_KEYS) && (module = brains_frame(minds, id, 2 * i)); i++)
        add_table(handle, "self of ", module->name, value_get(data, SEAT_KEYS[i]));
    add_table(handle, "memory", "", value_get(data, "memory"));
    add_timers(handle, value_get(value_get(description, "brains"), "timers"));
    for (int i = 0; i < COUNT_OF(MONITOR_KEYS); i++)
        if ((module = brains_monitor(minds, id, i)))
            add_table(handle, "self of ", module->name, value_get(data, MONITOR_KEYS[i]));
    ARRAY_EACH (const added_system, each, &handle->sim->added)
        add_table(handle, "state of ", each->type->name, value_get(description, each->type->name));
}

/* ---- Senses ---- */

static double seconds_since(const world *w, int tick) {
    return (w->tick - tick) * TICK_SECONDS;
}

/* The nearest living enemy after `before`, in order of distance and then of slot. */
static agent_id next_enemy(const world *w, agent_id id, agent_id before) {
    place here = world_body(w, id)->position;
    double beyond = before ? place_distance(here, world_body(w, before)->position) : -1,
           least = INFINITY;
    agent_id found = NOBODY;
    EACH_SLOT (slot, w) {
        double distance = place_distance(here, w->bodies.items[slot].position);
        if (!w->bodies.items[slot].alive || distance >= least || distance < beyond ||
            (distance == beyond && slot <= slot_of(before)) ||
            !world_minds(w, world_agent(w, id), &w->agents.items[slot]))
            continue;
        found = w->agents.items[slot].id;
        least = distance;
    }
    return found;
}

static void explain_suspicion(skulk_world *handle, agent_id id, agent_id other) {
    const appraisal *latest = senses_appraisal(handle->sim->senses, id, other);
    if (!latest || isnan(latest->factor)) return;
    add_row(handle, 1, "suspicion", "%g%s%s", latest->factor, *latest->reason ? ": " : "",
            latest->reason)
        ->failed = latest->factor == 0;
}

/* Of somebody whom it could see, or could but for the dark. */
static void explain_light(skulk_world *handle, agent_id id, agent_id other, const char *unseen) {
    const sim *s = handle->sim;
    double light = lights_on_body(s->lights, other), slower = senses_dimness(s->senses, id, other);
    if (light == 1 || (unseen && strcmp(unseen, TOO_DARK) != 0)) return;
    problem text;
    problem_set(&text, NULL, 0, "%.0f%%: seen within %.1f m", 100 * light,
                senses_range_toward(s->senses, id, world_body(s->world, other)->position));
    if (!unseen && slower != 1) problem_append(&text, ", noticed in %.1f times as long", slower);
    add_row(handle, 1, "light", "%s", text.message)->failed = unseen != NULL;
}

static void explain_ground(skulk_world *handle, agent_id id) {
    const world *w = handle->sim->world;
    const body *b = world_body(w, id);
    const grid *map = world_grid_at(w, b->position);
    if (!map->has_surfaces) return;
    surface under = space_underfoot(w, b);
    add_heading(handle, "the ground");
    if (under.noise != 1)
        add_row(handle, 0, "noise", "its steps carry %g times as far", under.noise);
    if (under.pace != 1)
        add_row(handle, 0, "pace", "it goes at %g%% of its speed", 100 * under.pace);
    if (map->has_crawlspaces && b->def->crawl_speed == 0)
        add_row(handle, 0, "crawlspaces", "barred: its crawl_speed is 0")->failed = true;
    else if (b->kind == BODY_MOBILE && surface_is_low(map, place_xy(b->position), b->def->radius))
        add_row(handle, 0, "crawlspace", "it must crouch, at up to %g m/s", b->def->crawl_speed);
    say_if_empty(handle, "plain floor");
}

static void explain_moods(skulk_world *handle, agent_id id) {
    const senses *s = handle->sim->senses;
    name mood = senses_mood(s, id);
    add_heading(handle, "moods");
    if (mood) add_row(handle, 0, mood, "its own");
    for (int i = 0; (mood = senses_stacked_mood(s, id, i)); i++)
        add_row(handle, 0, mood, "added");
    say_if_empty(handle, "none");
}

static void explain_sight(skulk_world *handle, agent_id id) {
    sim *s = handle->sim;
    const world *w = s->world;
    add_heading(handle, "sight of the nearest enemies");
    agent_id other = NOBODY;
    for (int i = 0; i < MOST_SIGHTINGS && (other = next_enemy(w, id, other)); i++) {
        const contact *known = senses_contact(s->senses, id, other);
        const char *failed = senses_why_unseen(s->senses, id, other);
        double distance =
            place_distance(world_body(w, id)->position, world_body(w, other)->position);
        const char *seen = known && known->spotted ? "spotted" : "in view";
        skulk_row *row =
            add_row(handle, 0, name_of(w, other), "%.1f m: %s", distance, failed ? failed : seen);
        row->failed = failed != NULL;
        explain_light(handle, id, other, failed);
        double noise = space_underfoot(w, world_body(w, other)).noise;
        if (noise != 1) add_row(handle, 1, "floor", "steps carry %g times as far", noise);
        explain_suspicion(handle, id, other);
        if (known && known->awareness > 0)
            add_row(handle, 1, "awareness", "%.0f%%", floor(100 * known->awareness))->share =
                known->awareness;
    }
    say_if_empty(handle, "it has no enemies");
}

static void explain_hearing(skulk_world *handle, agent_id id) {
    const world *w = handle->sim->world;
    int count;
    const echo *echoes = senses_echoes(handle->sim->senses, id, &count);
    add_heading(handle, "sounds within its range");
    for (const echo *each = echoes; each < echoes + count; each++) {
        problem loudness = {0};
        if (!isnan(each->level)) problem_set(&loudness, NULL, 0, ", loudness %.2f", each->level);
        add_row(handle, 0, each->kind, "%.1f s ago%s: %s", seconds_since(w, each->tick),
                loudness.message, each->verdict)
            ->failed = !each->heeded;
    }
    say_if_empty(handle, "none lately");
    const interest *current = senses_interest(handle->sim->senses, id);
    add_heading(handle, "interest");
    if (current)
        add_row(handle, 0, current->kind, "at %.1f, %.1f; %.1f s ago; priority %d", current->at.x,
                current->at.y, seconds_since(w, current->tick), current->priority);
    say_if_empty(handle, "none");
}

static void explain_knowledge(skulk_world *handle, agent_id id) {
    const world *w = handle->sim->world;
    int cursor = 0;
    add_heading(handle, "beliefs and facts");
    for (const fact *each; (each = knowledge_next(handle->sim->knowledge, id, &cursor));) {
        agent_id source = knowledge_source(handle->sim->knowledge, id, each);
        add_row(handle, 0, each->key ? each->key : name_of(w, each->about),
                "at %.1f, %.1f; %.1f s ago; %s%s", each->at.x, each->at.y,
                seconds_since(w, each->tick), source == id ? "its own" : "from ",
                source == id ? "" : name_of(w, source));
    }
    say_if_empty(handle, "none");
}

static void explain_locks(skulk_world *handle, const value *described) {
    if (value_count(described) > 0) add_heading(handle, "locks");
    VALUE_EACH (each, described) {
        const value *called = value_get(each, "name"), *reason = value_get(each, "reason");
        bool barred = value_get(each, "barred")->truth;
        problem key;
        problem_set(&key, NULL, 0, "%s %s", value_get(each, "kind")->text,
                    called ? called->text : "");
        add_row(handle, 0, key.message, "%s: %s", barred ? "barred" : "it may pass",
                (barred && reason ? reason : value_get(each, "needs"))->text)
            ->failed = barred;
    }
}

/* ---- Now: one row for each of these, with no text where there is nothing to say ---- */

static void sum_up_doing(skulk_world *handle, agent_id id) {
    problem text = {""};
    const node *each, *before = NULL;
    for (int depth = 0; (each = brains_frame(handle->sim->brains, id, depth)); depth++) {
        if (!before || each->name != before->name)
            problem_append(&text, "%s%s", before ? " › " : "", each->name);
        before = each;
    }
    add_row(handle, 0, "Doing", "%s", text.message);
}

/* Whoever it is most aware of, or else the nearest of those that it looks out for. */
static void sum_up_sight(skulk_world *handle, agent_id id) {
    sim *s = handle->sim;
    const world *w = s->world;
    int count;
    const contact *all = senses_contacts(s->senses, id, &count), *chief = NULL;
    for (const contact *each = all; each < all + count; each++)
        if (world_alive(w, each->who) && each->awareness > (chief ? chief->awareness : 0))
            chief = each;
    agent_id other = chief ? chief->who : next_enemy(w, id, NOBODY);
    if (other == NOBODY || !world_alive(w, id)) {
        add_row(handle, 0, "Sees", "%s", "");
        return;
    }
    const char *failed = senses_why_unseen(s->senses, id, other);
    const appraisal *latest = senses_appraisal(s->senses, id, other);
    const char *reason = latest ? latest->reason : "";
    double distance = place_distance(world_body(w, id)->position, world_body(w, other)->position);
    skulk_row *row = failed ? add_row(handle, 0, "Sees", "not %s: %s", name_of(w, other), failed)
                            : add_row(handle, 0, "Sees", "%s, %.1f m%s%s", name_of(w, other),
                                      distance, *reason ? ": " : "", reason);
    row->failed = failed != NULL;
    if (chief) row->share = chief->awareness;
}

static void sum_up_hearing(skulk_world *handle, agent_id id) {
    const world *w = handle->sim->world;
    int count;
    const echo *latest = senses_echoes(handle->sim->senses, id, &count);
    if (count == 0)
        add_row(handle, 0, "Hears", "%s", "");
    else
        add_row(handle, 0, "Hears", "%s, %.1f s ago: %s", latest->kind,
                seconds_since(w, latest->tick), latest->verdict)
            ->failed = !latest->heeded;
    const interest *current = senses_interest(handle->sim->senses, id);
    if (!current)
        add_row(handle, 0, "Interest", "%s", "");
    else
        add_row(handle, 0, "Interest", "%s, %.1f m away, %.1f s ago", current->kind,
                place_distance(world_body(w, id)->position, current->at),
                seconds_since(w, current->tick));
}

static void sum_up_target(skulk_world *handle, agent_id id) {
    const world *w = handle->sim->world;
    const fact *belief = knowledge_target(handle->sim->knowledge, id);
    if (!belief) {
        add_row(handle, 0, "Target", "%s", "");
        return;
    }
    agent_id source = knowledge_source(handle->sim->knowledge, id, belief);
    bool own = source == id;
    add_row(handle, 0, "Target", "%s, placed %.1f s ago%s%s", name_of(w, belief->about),
            seconds_since(w, belief->tick), own ? "" : " by ", own ? "" : name_of(w, source));
}

static void sum_up_moods(skulk_world *handle, agent_id id) {
    const senses *s = handle->sim->senses;
    name mood = senses_mood(s, id);
    problem text = {""};
    if (mood) problem_append(&text, "%s", mood);
    for (int i = 0; (mood = senses_stacked_mood(s, id, i)); i++)
        problem_append(&text, "%s%s", *text.message ? ", " : "", mood);
    add_row(handle, 0, "Mood", "%s", text.message);
}

/* ---- Posts ---- */

static double number_in(const value *table, const char *key) {
    return value_is_numeric(value_get(table, key)) ? value_number(value_get(table, key)) : 0;
}

static void add_candidate(skulk_world *handle, const value *each) {
    problem spot;
    problem_set(&spot, NULL, 0, "%.1f, %.1f", number_in(each, "x"), number_in(each, "y"));
    const value *veto = value_get(each, "veto");
    if (veto)
        add_row(handle, 0, spot.message, "vetoed by %s", veto->text)->failed = true;
    else
        add_row(handle, 0, spot.message, "%.3f", number_in(each, "score"))->share =
            number_in(each, "score");
    VALUE_EACH (criterion_score, value_get(each, "criteria")) {
        skulk_row *row = add_row(handle, 1, criterion_score->name, "%.2f", criterion_score->number);
        row->share = criterion_score->number;
        row->failed = veto && !criterion_score->next && criterion_score->number == 0;
    }
}

static void explain_choice(skulk_world *handle, const value *choice, bool held) {
    const value *ranked[MOST_CANDIDATES];
    problem heading;
    problem_set(&heading, NULL, 0, "%s, %.1f s ago%s", choice->name,
                seconds_since(handle->sim->world, (int)number_in(choice, "tick")),
                held ? ": it holds one" : "");
    add_heading(handle, heading.message);
    int count = 0;
    VALUE_EACH (each, value_get(choice, "candidates")) {
        int spot = count++;
        for (; spot > 0 && number_in(ranked[spot - 1], "score") < number_in(each, "score"); spot--)
            ranked[spot] = ranked[spot - 1];
        ranked[spot] = each;
    }
    for (int i = 0; i < count; i++)
        add_candidate(handle, ranked[i]);
    say_if_empty(handle, "there were no candidates");
}

static bool offers(const value *choice, const skulk_tactics *tactics) {
    VALUE_EACH (each, value_get(choice, "candidates"))
        if (tactics->posted && number_in(each, "score") > 0 &&
            number_in(each, "x") == tactics->post.x && number_in(each, "y") == tactics->post.y)
            return true;
    return false;
}

/* Those that offered the post which it holds come first. */
static void explain_posts(skulk_world *handle, skulk_agent who, const value *choices) {
    skulk_tactics tactics = {.size = sizeof tactics};
    skulk_agent_get_tactics(handle, who, &tactics);
    for (int held = 1; held >= 0; held--)
        VALUE_EACH (each, choices)
            if (offers(each, &tactics) == held) explain_choice(handle, each, held);
    if (handle->rows.count > 0) return;
    add_heading(handle, "candidates");
    say_if_empty(handle, "it has not looked for a post lately");
}

/* ---- An agent ---- */

static void clear_rows(skulk_world *handle) {
    handle->rows.count = 0;
    arena_clear(&handle->row_texts);
    arena_clear(&handle->scratch);
}

static void explain_agent(skulk_world *handle, skulk_agent who, skulk_topic topic) {
    if (topic == SKULK_TOPIC_NOW) {
        sum_up_doing(handle, who.id);
        sum_up_sight(handle, who.id);
        sum_up_hearing(handle, who.id);
        sum_up_target(handle, who.id);
        sum_up_moods(handle, who.id);
        return;
    }
    handle->bytes.size = 0;
    sim_describe(handle->sim, who.id, &handle->bytes);
    const value *description =
        value_decode(&handle->scratch, handle->bytes.bytes, handle->bytes.size);
    if (topic == SKULK_TOPIC_DATA) explain_data(handle, who.id, description);
    if (topic == SKULK_TOPIC_POSTS)
        explain_posts(handle, who, value_get(description, POST_CHOICE_SYSTEM.name));
    if (topic == SKULK_TOPIC_SENSES) {
        explain_sight(handle, who.id);
        explain_hearing(handle, who.id);
        explain_knowledge(handle, who.id);
        explain_moods(handle, who.id);
        explain_ground(handle, who.id);
        explain_locks(handle, value_get(description, "access"));
    }
}

skulk_status skulk_agent_explain(skulk_world *handle, skulk_agent who, skulk_topic topic,
                                 int *count) {
    if (!count) return api_refuse(handle, NOWHERE_TO_COUNT);
    *count = 0;
    if (!api_check_agent(handle, who)) return api_misused(handle);
    if ((unsigned)topic > SKULK_TOPIC_POSTS)
        return api_refuse(handle, "the topic must be one of skulk_topic");
    API_ENTER(handle);
    clear_rows(handle);
    explain_agent(handle, who, topic);
    *count = handle->rows.count;
    return api_leave(handle, SKULK_OK);
}

/* ---- The level ---- */

/* The rest are listed by skulk_agent_param(), with their ranges. */
static void add_other_params(skulk_world *handle, const value *params) {
    value *others = value_new_table(&handle->scratch, NULL);
    VALUE_EACH (each, params) {
        if (value_is_numeric(each) || each->type == VALUE_BOOL) continue;
        value *copy = ARENA_NEW(&handle->scratch, value, 1);
        *copy = *each;
        copy->next = NULL;
        value_append(others, copy);
    }
    if (others->count > 0) add_table(handle, "params with no slider", "", others);
}

static void explain_level(skulk_world *handle) {
    sim *s = handle->sim;
    writer *out = &handle->bytes;
    out->size = 0;
    write_table(out, NULL);
    SCRIPTS_SYSTEM.describe(s->scripts, NOBODY, out);
    BRAINS_SYSTEM.describe(s->brains, NOBODY, out);
    name script = brains_level_script(s->brains);
    if (script) params_write(s->scripts, script, out);
    write_end(out);
    const value *description = value_decode(&handle->scratch, out->bytes, out->size);
    const value *data = value_get(description, "data");

    const char *task = skulk_world_objective(handle), *outcome = skulk_world_outcome(handle);
    add_heading(handle, "mission");
    add_row(handle, 0, "objective", "%s", task ? task : "none");
    add_row(handle, 0, "outcome", "%s", outcome ? outcome : "not yet decided");
    if (script) add_table(handle, "self", "", value_get(data, MONITOR_KEYS[0]));
    add_table(handle, "memory", "", value_get(data, "memory"));
    add_timers(handle, value_get(description, "timers"));
    add_other_params(handle, value_get(description, "params"));
}

skulk_status skulk_world_explain(skulk_world *handle, int *count) {
    if (!count) return api_refuse(handle, NOWHERE_TO_COUNT);
    *count = 0;
    API_ENTER(handle);
    clear_rows(handle);
    explain_level(handle);
    *count = handle->rows.count;
    return api_leave(handle, SKULK_OK);
}

bool skulk_world_row(const skulk_world *handle, int index, skulk_row *out) {
    return api_check_index(handle, "index", index) && api_check_struct(handle, &SIZED_ROW, out) &&
           index < handle->rows.count && sized_write(&SIZED_ROW, out, &handle->rows.items[index]);
}
