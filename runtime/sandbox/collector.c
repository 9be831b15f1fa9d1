/* When garbage is collected. Left to itself, Lua collects as it allocates, so a tick that does much
 * pays twice. Within a tick it is held off, and then given the average of the last few ticks' work.
 *
 * Collection is incremental, because the generational mode stops for whole major collections and
 * is unsound in some 5.4 releases. */
#include "sandbox/internal.h"

/* One cycle follows hard on another, at so slow a pace that the heap grows by about a quarter
 * meanwhile. Each step pays for a kilobyte. */
enum { PAUSE = 100, PACE = 4, STEP_BITS = 10 };

/* A tick pays this share of what is owed. One that runs up more than the limit collects as it goes.
 */
enum { TICKS_TO_PAY = 16, MOST_OWED = 1 << 20 };

void sandbox_start_collector(sandbox *box) {
    lua_gc(box->L, LUA_GCINC, PAUSE, PACE, STEP_BITS);
    lua_gc(box->L, LUA_GCRESTART);
}

void sandbox_collect(sandbox *box) {
    lua_gc(box->L, LUA_GCCOLLECT);
    box->garbage = (garbage_account){.live = box->pool.used};
}

void sandbox_hold_collector(sandbox *box) {
    if (box->limits.instructions <= 0) return; /* there would be no hook to check the garbage */
    lua_gc(box->L, LUA_GCSTOP);
    box->garbage.held = true;
    box->garbage.held_at = box->pool.used;
}

static size_t growth_while_held(const sandbox *box) {
    return box->pool.used > box->garbage.held_at ? box->pool.used - box->garbage.held_at : 0;
}

static void let_go(sandbox *box) {
    lua_gc(box->L, LUA_GCRESTART);
    box->garbage.held = false;
}

void sandbox_check_garbage(sandbox *box) {
    if (box->garbage.held && growth_while_held(box) > MOST_OWED) let_go(box);
}

void sandbox_release_collector(sandbox *box) {
    garbage_account *account = &box->garbage;
    if (!account->held) return;
    account->collecting |= box->pool.used > account->live / 100 * PAUSE;
    if (account->collecting) account->owed += growth_while_held(box);
    for (size_t steps = (account->owed / TICKS_TO_PAY) >> STEP_BITS; steps > 0; steps--) {
        account->owed -= 1 << STEP_BITS;
        if (!lua_gc(box->L, LUA_GCSTEP, 0)) continue;
        *account = (garbage_account){.live = box->pool.used};
        break;
    }
    let_go(box);
}
