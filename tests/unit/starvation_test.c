/* Fails each allocation in turn. At every one the process forks: the child is refused, and sees the
 * call through to its end, while the parent goes on to the next. */
#include "tower.h"

#include "base/memory.h"

#include <sys/wait.h>
#include <unistd.h>

/* Under AddressSanitizer every Lua object is an allocation, and forking is slow. */
enum { STRIDE = RECYCLING_BYPASSED ? 397 : 1 };

typedef enum phase { CREATE, STEP, RELOAD, SEEK, RESTORE, PHASES } phase;

typedef struct miser {
    phase now;
    int requests[PHASES], failures;
    bool refused; /* in this process */
    size_t held;
} miser;

static bool is_refused(miser *m) {
    if (m->refused || m->requests[m->now]++ % STRIDE != 0) return m->refused;
    pid_t child = fork();
    int status = 1;
    m->refused = child == 0;
    if (!m->refused && (child < 0 || waitpid(child, &status, 0) < 0 || status != 0)) {
        print_error("request %d of phase %d: status %d\n", m->requests[m->now], m->now, status);
        m->failures++;
    }
    return m->refused;
}

static void *miser_resize(void *user, void *block, size_t old_size, size_t new_size) {
    miser *m = user;
    if (new_size > 0 && is_refused(m)) return NULL;
    m->held += new_size - old_size;
    if (new_size > 0) return realloc(block, new_size);
    free(block);
    return NULL;
}

static skulk_status fight(skulk_world *world) {
    skulk_status status = skulk_world_populate(world, "hunter", 8);
    if (status == SKULK_OK) status = skulk_world_populate(world, "runner", 4);
    for (int i = 0; status == SKULK_OK && i < 240; i++)
        status = skulk_world_step(world);
    return status;
}

static skulk_status reload(pack *p, skulk_world *world) {
    pack_put(p, "mine/tuning.lua", "return { hunter = { patrol = { speed = 2 } } }");
    pack_put(p, "yard.lua", "return { map = ('.'):rep(30) .. ('\\n' .. ('.'):rep(30)):rep(6) }");
    pack_put(p, "tower.lua", "return { " TOWER_STOREYS_TEXT "step = 0.4 }");
    return skulk_world_reload(world, NULL);
}

static skulk_status restore(const pack *p, skulk_world *world) {
    const void *save;
    size_t size;
    skulk_world *copy = NULL;
    skulk_status status = skulk_world_save(world, &save, &size);
    if (status == SKULK_OK) status = skulk_world_restore(&p->def, save, size, &copy, NULL);
    skulk_world_destroy(copy);
    return status;
}

static void starve(pack *p) {
    miser m = {0};
    p->def.allocator = (skulk_allocator){miser_resize, &m};
    p->def.history_limit = SKULK_USUAL_HISTORY;
    skulk_world *world;
    skulk_status status = skulk_world_create(&p->def, &world, NULL);
    while (status == SKULK_OK && !m.refused && m.now < RESTORE) {
        m.now++;
        status = m.now == STEP     ? fight(world)
                 : m.now == RELOAD ? reload(p, world)
                 : m.now == SEEK   ? skulk_world_seek(world, 130)
                                   : restore(p, world);
    }
    bool says_so = !world || m.now == RESTORE ||
                   (m.refused && skulk_world_step(world) == SKULK_NO_MEMORY &&
                    strcmp(skulk_world_error(world), "out of memory") == 0);
    skulk_world_destroy(world);
    if (m.refused) _exit((status != SKULK_NO_MEMORY) | !says_so << 1 | (m.held != 0) << 2);

    assert_ok(status);
    assert_int_equal(m.failures, 0);
    assert_int_equal(m.held, 0);
    for (phase each = CREATE; each < PHASES; each++)
        assert_true(m.requests[each] > 0);
    print_message("requests: create %d, step %d, reload %d, seek %d, restore %d\n",
                  m.requests[CREATE], m.requests[STEP], m.requests[RELOAD], m.requests[SEEK],
                  m.requests[RESTORE]);
}

static void each_refused_allocation_fails_its_call_and_leaks_nothing(void **state) {
    starve(*state);
}

static void so_it_does_on_a_level_with_storeys(void **state) {
    pack_tower(*state);
    starve(*state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_PACK(each_refused_allocation_fails_its_call_and_leaks_nothing),
        WITH_PACK(so_it_does_on_a_level_with_storeys)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
