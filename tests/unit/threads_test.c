/* Worlds share nothing. `make sanitize-threads` runs this under ThreadSanitizer. */
#include "skulk/skulk.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <pthread.h>

enum { WORLDS = 8 };

typedef struct job {
    uint64_t seed, hash; /* the second stays 0 if anything fails */
} job;

static bool run(skulk_world *world, int ticks) {
    while (ticks > 0 && skulk_world_step(world) == SKULK_OK)
        ticks--;
    return ticks == 0;
}

/* A fight, with a reload, a seek and a restore. */
static void *play(void *context) {
    job *own = context;
    skulk_world_def def = skulk_default_world_def();
    def.level = "levels/showcase.lua";
    def.seed = own->seed;
    def.script_folders = (const char *[]){"scripts"};
    def.extensions = (const skulk_extension *[]){skulk_stock_bindings()};
    def.script_folder_count = def.extension_count = 1;
    def.history_limit = SKULK_USUAL_HISTORY;
    skulk_world *world = NULL, *copy = NULL;
    const void *save;
    size_t size;
    if (skulk_world_create(&def, &world, NULL) == SKULK_OK &&
        skulk_agent_set_bot(world, skulk_world_player(world), "fight") == SKULK_OK &&
        skulk_world_noise(world, skulk_world_player(world), "gunshot", 30, 20) == SKULK_OK &&
        run(world, 300) && skulk_world_reload(world, NULL) == SKULK_OK &&
        skulk_world_seek(world, 250) == SKULK_OK &&
        skulk_world_save(world, &save, &size) == SKULK_OK &&
        skulk_world_restore(&def, save, size, &copy, NULL) == SKULK_OK && run(copy, 200))
        skulk_world_hash(copy, &own->hash);
    skulk_world_destroy(copy);
    skulk_world_destroy(world);
    return NULL;
}

static void eight_worlds_on_eight_threads_give_what_they_do_one_at_a_time(void **state) {
    (void)state;
    job together[WORLDS];
    pthread_t threads[WORLDS];
    for (int i = 0; i < WORLDS; i++) {
        together[i] = (job){.seed = (uint64_t)i};
        assert_int_equal(pthread_create(&threads[i], NULL, play, &together[i]), 0);
    }
    for (int i = 0; i < WORLDS; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    for (int i = 0; i < WORLDS; i++) {
        job alone = {.seed = (uint64_t)i};
        play(&alone);
        assert_int_equal(together[i].hash, alone.hash);
        assert_int_not_equal(alone.hash, i > 0 ? together[i - 1].hash : 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_worlds_on_eight_threads_give_what_they_do_one_at_a_time)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
