/* Watches for the glitches of choosing: flip_flop and oblivious. It only reports. */
#include "brain/mind.h"

/* More than `entries` skill entries within `seconds` is a flip-flop. */
static const struct {
    int entries;
    double seconds;
} TOO_OFTEN[] = {{6, 3}, {REMEMBERED_ENTRIES, 15}};

static const double OBLIVIOUS_SECONDS = 2;

void mind_glitches_entered(thinker t) {
    mind *m = t.mind;
    m->entered = now(t.all);
    m->hurt = 0;
    for (int i = 0; i < COUNT_OF(TOO_OFTEN); i++) {
        int earlier = m->entry_count - TOO_OFTEN[i].entries;
        if (earlier < 0 || m->entered - m->entries[earlier] > ticks_from(TOO_OFTEN[i].seconds))
            continue;
        world_glitch(t.all->links.world, GLITCH_FLIP_FLOP, t.id);
        m->entry_count = 0; /* the same entries are not reported twice */
        return;
    }
    if (m->entry_count == REMEMBERED_ENTRIES)
        array_close_gap(m->entries, &m->entry_count, 0, sizeof m->entries[0]);
    m->entries[m->entry_count++] = m->entered;
}

void mind_glitches_think(thinker t) {
    mind *m = t.mind;
    if (m->depth == 0 || !m->frames[0].node->calm) return;
    int hit = world_agent(t.all->links.world, t.id)->hit.tick;
    if (!m->hurt && hit >= m->entered) m->hurt = hit;
    if (!m->hurt || now(t.all) - m->hurt < ticks_from(OBLIVIOUS_SECONDS)) return;
    world_glitch(t.all->links.world, GLITCH_OBLIVIOUS, t.id);
    m->hurt = NEVER; /* once for each stay in the skill */
}
