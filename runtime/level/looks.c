#include "level/looks.h"

#include "level/cells.h"

/* None is the colour of a standard door, of glass or of grass. */
const int LOOK_COLORS[] = {0xe0606e, 0x5f8ff0, 0xd9c252, 0xb07ae6, 0x3fc4b4,
                           0xe884c4, 0x9ccc5a, 0xc9ccd4, 0xf07a3c, 0x8a7cf5};

/* It goes by the character, so that it seldom changes as others come and go. No colour is dealt
 * twice until all have been. */
static int deal_color(int symbol, unsigned *dealt) {
    if (*dealt == (1U << LOOK_COLOR_COUNT) - 1) *dealt = 0;
    int index = symbol % LOOK_COLOR_COUNT;
    while (*dealt >> index & 1)
        index = (index + 1) % LOOK_COLOR_COUNT;
    *dealt |= 1U << index;
    return LOOK_COLORS[index];
}

/* A floor of letters would be hard to read anything else on. */
static skulk_pattern usual_pattern(int symbol, skulk_cell_kind kind) {
    if (kind != SKULK_FLOOR) return SKULK_PATTERN_LETTER;
    return (skulk_pattern)(SKULK_PATTERN_DOTS + symbol % (SKULK_PATTERNS - SKULK_PATTERN_DOTS));
}

void looks_choose(const grid *map, skulk_map *out) {
    unsigned dealt = 0;
    for (int symbol = ' '; symbol <= '~'; symbol++) {
        const terrain *ground = &map->legend[symbol];
        if (!ground->known || out->kinds[symbol] == SKULK_AIR) continue;
        /* The many characters of a mesh are only heights, and an open door is its shut one. */
        bool is_own = !cells_is_standard(symbol) && !out->sculpted && !ground->shuts_to;
        if (!is_own && !ground->look.color && !ground->look.pattern) continue;
        out->looks[symbol] =
            (skulk_cell_look){ground->look.color ? ground->look.color : deal_color(symbol, &dealt),
                              ground->look.pattern ? (skulk_pattern)ground->look.pattern
                                                   : usual_pattern(symbol, out->kinds[symbol])};
        out->has_looks = true;
    }
    for (int symbol = 0; out->has_looks && symbol < COUNT_OF(out->looks); symbol++)
        if (map->legend[symbol].shuts_to && !out->looks[symbol].color)
            out->looks[symbol] = (skulk_cell_look){out->looks[map->legend[symbol].shuts_to].color,
                                                   SKULK_PATTERN_PLAIN};
}
