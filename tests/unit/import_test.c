/* The importer as a game uses it: with its files in a pack, and an allocator that may refuse. */
#define _GNU_SOURCE /* NOLINT: for RTLD_NEXT */
#include "packed_world.h"

#include "base/array.h"
#include "level/reading.h"
#include "skulk/import.h"

#include <dlfcn.h>

/* Stands in front of expat's, to count the calls that began and never returned. */
static int parses, unfinished_parses;

int XML_Parse(void *parser, const char *text, int size, int last);

int XML_Parse(void *parser, const char *text, int size, int last) {
    int (*real)(void *, const char *, int, int);
    *(void **)&real = dlsym(RTLD_NEXT, "XML_Parse");
    parses++;
    unfinished_parses++;
    int status = real(parser, text, size, last);
    unfinished_parses--;
    return status;
}

typedef struct trial {
    level_reading reading; /* first, so that the callbacks can find the rest */
    const char *text;
    int allocations; /* left before one is refused */
    size_t held;
    memory memory;
    arena pool;
    problem problem;
} trial;

static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
    trial *t = user;
    if (new_size > 0 && t->allocations-- == 0) return NULL;
    t->held += new_size - old_size;
    if (new_size > 0) return realloc(block, new_size);
    free(block);
    return NULL;
}

static bool exists(level_reading *self, const char *path) {
    (void)self, (void)path;
    return false;
}

static const char *read_text(level_reading *self, const char *path, size_t *size) {
    (void)path;
    const char *text = ((trial *)self)->text;
    *size = strlen(text);
    return text;
}

/* Whether the import failed with these words. Either way it must leave nothing behind. */
static bool fails_with(const char *text, int allocations, const char *words) {
    trial t = {.text = text, .allocations = allocations};
    t.memory.allocator = (skulk_allocator){resize, &t};
    t.pool.memory = &t.memory;
    t.reading = (level_reading){&t.pool, &t.problem, "a.tmx", .exists = exists, .read = read_text};
    const value *tree = skulk_standard_importer()->import(&t.reading);
    memory_release(&t.memory);
    assert_int_equal(t.held, 0);
    assert_int_equal(unfinished_parses, 0);
    return !tree && strstr(t.problem.message, words);
}

static void a_refusal_lets_expat_return(void **state) {
    (void)state;
    parses = 0;
    assert_true(fails_with("<map width='5000' height='1'><layer/></map>", -1, "limit is 4096"));
    assert_true(fails_with("<map><object><polygon points='1'/></object></map>", -1, "be pairs"));
    assert_int_equal(parses, 2);
}

static void a_refused_allocation_leaves_nothing_in_either_parser(void **state) {
    (void)state;
    static const char *const MAPS[] = {
        "<map width='2' height='1' tilewidth='8' tileheight='8'><layer name='wall'>"
        "<data encoding='csv'>1,0</data></layer></map>",
        "{ \"width\": 2, \"height\": 1, \"tilewidth\": 8, \"tileheight\": 8, \"layers\": ["
        "{ \"type\": \"tilelayer\", \"name\": \"w\\u0061ll\", \"data\": [1, 0] }] }"};
    for (int i = 0; i < COUNT_OF(MAPS); i++) {
        int allowed = 0;
        while (fails_with(MAPS[i], allowed, "not enough memory"))
            allowed++;
        assert_true(allowed > 5);
        assert_false(fails_with(MAPS[i], allowed, ""));
    }
}

static void a_project_is_found_in_a_pack(void **state) {
    pack *p = *state;
    pack_put(p, "game/maps/a.tmx",
             "<map width='2' height='1' tilewidth='8' tileheight='8'><objectgroup>"
             "<object name='guard' type='hunter' x='4' y='4'/></objectgroup></map>");
    pack_put(p, "game/a.tiled-project",
             "{ \"folders\": [\"maps\"], \"propertyTypes\": [{ \"name\": \"hunter\", \"type\": "
             "\"class\", \"useAs\": [\"object\"], \"members\": [{ \"name\": \"facing\", "
             "\"value\": 90 }] }] }");
    p->def.level = "game/maps/a.tmx";
    p->def.importer = skulk_standard_importer();
    skulk_world *world = pack_world(p);
    assert_float_equal(state_of(world, guard_of(world)).facing, 90, 1e-3);
    skulk_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refusal_lets_expat_return),
        cmocka_unit_test(a_refused_allocation_leaves_nothing_in_either_parser),
        WITH_PACK(a_project_is_found_in_a_pack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
