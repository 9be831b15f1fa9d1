/* A whole world with storeys, under random commands and random damage. */
#include "tower.h"

#include "base/array.h"
#include "base/bytes.h"
#include "base/hash.h"
#include "base/maths.h"
#include "base/random.h"
#include "base/value.h"
#include "skulk/tools.h"

static skulk_world *busy_tower(pack *p) {
    pack_tower(p);
    skulk_world *world = pack_world(p);
    assert_ok(skulk_world_populate(world, "hunter", 4));
    assert_ok(skulk_world_populate(world, "stalker", 1));
    assert_ok(skulk_world_populate(world, "runner", 2));
    assert_ok(skulk_agent_set_bot(world, skulk_world_player(world), "wander"));
    assert_ok(skulk_world_set_param(world, (skulk_agent){0}, "damage", "0"));
    return world;
}

static int count_events(const skulk_world *world, const char *kind) {
    int count = 0;
    skulk_event each = {.size = sizeof each};
    for (int i = 0; skulk_world_event(world, i, &each); i++)
        count += strcmp(each.kind, kind) == 0;
    return count;
}

static void assert_no_errors(const skulk_world *world) {
    skulk_report report = {.size = sizeof report};
    for (int i = 0; skulk_world_report(world, i, &report); i++)
        if (report.severity == SKULK_ERROR) fail_msg("%s", report.message);
}

static skulk_place random_place(random_stream *random) {
    skulk_place at = {.x = random_between(random, 0, TOWER_WIDTH)};
    at.y = random_between(random, 0, TOWER_DEPTH);
    at.z = random_between(random, -1, 8);
    return at;
}

/* Some of these are refused. */
static void meddle(skulk_world *world, random_stream *random) {
    skulk_agent who = skulk_world_next_agent(world, (skulk_agent){0});
    for (int i = random_below(random, 8); i > 0; i--)
        who = skulk_world_next_agent(world, who);
    skulk_place at = random_place(random);
    int storey = random_below(random, TOWER_STOREYS);
    char symbol = "...#=_Rr+b"[random_below(random, 10)];
    switch (random_below(random, 9)) {
    case 0: skulk_world_populate(world, "hunter", 1); break;
    case 1: skulk_agent_damage(world, who, 1000 * storey, (skulk_agent){0}); break;
    case 2:
    case 3: skulk_agent_teleport_3d(world, who, at, NAN); break;
    case 4: skulk_world_noise_3d(world, (skulk_agent){0}, "brick", at); break;
    case 5:
        if (who.id != skulk_world_player(world).id) skulk_agent_remove(world, who);
        break;
    default: skulk_world_set_cell_3d(world, (int)at.x, (int)at.y, storey, symbol);
    }
}

/* A seek starts from a save, with none of the caches that the first run had. */
static void seeking_gives_the_run_as_it_was(void **state) {
    enum { TICKS = 1200 };
    pack *p = *state;
    p->def.history_limit = SKULK_USUAL_HISTORY;
    int crossings = 0;
    for (p->def.seed = 1; p->def.seed <= 3; p->def.seed++) {
        skulk_world *world = busy_tower(p);
        random_stream random = random_seeded(51, p->def.seed);
        uint64_t hashes[TICKS + 1];
        for (int tick = 1; tick <= TICKS; tick++) {
            while (random_below(&random, 20) == 0)
                meddle(world, &random);
            run(world, 1);
            crossings += count_events(world, "crossed");
            if (tick % 120 == 119) hashes[tick] = hash_of(world);
        }
        assert_no_errors(world);
        for (int tick = 119; tick <= TICKS; tick += 120) {
            assert_ok(skulk_world_seek(world, 1));
            assert_ok(skulk_world_seek(world, tick));
            assert_int_equal(hash_of(world), hashes[tick]);
        }
        skulk_world_destroy(world);
    }
    assert_true(crossings >= 6);
}

/* Hearing takes short cuts for all but the watched agent. */
static void watching_changes_nothing_that_is_heard(void **state) {
    skulk_world *worlds[] = {busy_tower(*state), busy_tower(*state)};
    random_stream random = random_seeded(53, 0);
    skulk_agent watched = {0};
    int noticed = 0;
    for (int tick = 0; tick < 600; tick++) {
        const char *kind = (const char *[]){"scuff", "footstep", "generator"}[tick % 3];
        skulk_place at = random_place(&random);
        watched = skulk_world_next_agent(worlds[0], watched);
        skulk_world_watch(worlds[0], watched);
        for (int i = 0; i < COUNT_OF(worlds); i++) {
            assert_ok(skulk_world_noise_3d(worlds[i], (skulk_agent){0}, kind, at));
            run(worlds[i], 1);
        }
        assert_int_equal(count_events(worlds[0], "interest"), count_events(worlds[1], "interest"));
        noticed += count_events(worlds[0], "interest");
    }
    assert_int_equal(hash_of(worlds[0]), hash_of(worlds[1]));
    assert_true(noticed > 50);
    skulk_world_destroy(worlds[0]);
    skulk_world_destroy(worlds[1]);
}

/* ---- Saves that are wrong, but have the right checksum ---- */

enum { HEADER_SIZE = 9, CHECKSUM_SIZE = 8 };

typedef struct vandal {
    const pack *pack;
    memory *memory;
    random_stream random;
    const uint8_t *header;
    value *root;
    int refused, restored;
} vandal;

static void try_restoring(vandal *v) {
    writer out = {.memory = v->memory};
    write_raw(&out, v->header, HEADER_SIZE);
    value_write(&out, NULL, v->root);
    write_fixed(&out, hash_bytes(HASH_START, out.bytes, out.size), CHECKSUM_SIZE);
    skulk_world *copy;
    skulk_status status = skulk_world_restore(&v->pack->def, out.bytes, out.size, &copy, NULL);
    memory_free(v->memory, out.bytes);
    ++*(status == SKULK_OK ? &v->restored : &v->refused);
    if (status != SKULK_OK) assert_int_equal(status, SKULK_BAD_FILE);
    if (status != SKULK_OK) return;
    run(copy, 12);
    assert_ok(skulk_world_draw(copy, SKULK_LAYER_ALL, (skulk_point){0, 0}, (skulk_point){20, 20}));
    skulk_world_destroy(copy);
}

static void spoil(vandal *v, value *part) {
    static const double NUMBERS[] = {0, -1, 3, 15, 100, -1e6, 1e9, 1e300, NAN};
    double number = NUMBERS[random_below(&v->random, COUNT_OF(NUMBERS))];
    value whole = *part;
    char text[2 * TOWER_WIDTH * TOWER_DEPTH + 1] = "";
    if (part->type == VALUE_TABLE) {
        part->first = NULL, part->count = 0;
    } else if (part->type == VALUE_STRING) {
        part->size = number > 0 && part->size < sizeof text ? part->size : 1;
        for (size_t i = 0; i < part->size; i++)
            text[i] = (char)(1 + random_below(&v->random, 255));
        part->text = text;
    } else if (part->type == VALUE_BOOL) {
        part->truth = !part->truth;
    } else if (fabs(number) < 1e10) {
        part->type = VALUE_INTEGER, part->integer = (int64_t)number;
    } else {
        part->type = VALUE_NUMBER, part->number = number;
    }
    try_restoring(v);
    *part = whole;
}

static bool is_about_height(const value *part) {
    static const char *const KEYS[] = {"storeys", "journeys",   "links",
                                       "altered", "auto_links", "link"};
    for (int i = 0; part->name && i < COUNT_OF(KEYS); i++)
        if (strcmp(part->name, KEYS[i]) == 0) return true;
    return false;
}

static void spoil_each(vandal *v, value *table, bool wanted) {
    for (value *part = table->first; part; part = part->next) {
        bool chosen = wanted || is_about_height(part);
        if (chosen && random_below(&v->random, 3) == 0) spoil(v, part);
        if (part->type == VALUE_TABLE) spoil_each(v, part, chosen);
    }
}

static void a_damaged_save_is_refused_or_runs(void **state) {
    pack *p = *state;
    skulk_world *world = busy_tower(p);
    assert_ok(skulk_world_set_cell_3d(world, 2, 2, 2, '#'));
    assert_non_null(await_event(world, "crossing", 1200).kind);
    run(world, 5);
    const void *save;
    size_t size;
    assert_ok(skulk_world_save(world, &save, &size));

    memory scratch = {0};
    arena pool = {.memory = &scratch};
    vandal v = {p, &scratch, random_seeded(52, 0), .header = save};
    v.root = value_decode(&pool, v.header + HEADER_SIZE, size - HEADER_SIZE - CHECKSUM_SIZE);
    try_restoring(&v);
    assert_int_equal(v.restored, 1);
    spoil_each(&v, v.root, false);
    assert_true(v.refused > 10 && v.restored > 10);
    memory_release(&scratch);
    skulk_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {WITH_PACK(seeking_gives_the_run_as_it_was),
                                       WITH_PACK(watching_changes_nothing_that_is_heard),
                                       WITH_PACK(a_damaged_save_is_refused_or_runs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
