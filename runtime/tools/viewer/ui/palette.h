/* Every colour in the viewer. The accents stay apart under the common kinds of colour blindness,
 * and nothing is told by colour alone: each also has its own shape, pattern or word. */
#ifndef SKULK_VIEWER_UI_PALETTE_H
#define SKULK_VIEWER_UI_PALETTE_H

#include "tools/viewer/ui/paint.h"

#define HEX_COLOR(hex)                                                                             \
    { (hex) >> 16, (hex) >> 8 & 0xff, (hex)&0xff, 0xff }

/* Panels */
static const color INK_VOID = HEX_COLOR(0x0f1216);
static const color INK_PANEL = HEX_COLOR(0x181c23);
static const color INK_RAISED = HEX_COLOR(0x272e39);
static const color INK_RULE = HEX_COLOR(0x363f4d);
static const color INK_FAULT_PANEL = HEX_COLOR(0x2b1b1a);
static const color INK_PAPER = HEX_COLOR(0xf4f0e4);

/* Text */
static const color INK_TEXT = HEX_COLOR(0xe6eaf0);
static const color INK_SOFT = HEX_COLOR(0xa9b3c2);
static const color INK_FAINT = HEX_COLOR(0x808b9c);

/* Accents */
static const color INK_BLUE = HEX_COLOR(0x5cb8f0);
static const color INK_ORANGE = HEX_COLOR(0xeba43a);
static const color INK_YELLOW = HEX_COLOR(0xf2e268);
static const color INK_RED = HEX_COLOR(0xff7052);
static const color INK_GREEN = HEX_COLOR(0x45cfa2);
static const color INK_PINK = HEX_COLOR(0xdb93c4);
static const color INK_CALM = HEX_COLOR(0xa3cbf5);
static const color INK_VIOLET = HEX_COLOR(0xc3b0ff);
static const color INK_LIME = HEX_COLOR(0xb4e66e);
static const color INK_MAGENTA = HEX_COLOR(0xe055d8);
static const color INK_INDIGO = HEX_COLOR(0x5560f0);

static const color INK_CRIMSON = HEX_COLOR(0xf0444e);
static const color INK_BLOOD = HEX_COLOR(0xc2202a);

/* The old run, and where a new one departs from it */
static const color INK_GHOST = HEX_COLOR(0xd9c8ff);

/* Light */
static const color INK_LIGHT = HEX_COLOR(0xfff3c4);
static const color INK_NIGHT = HEX_COLOR(0x030409);

/* Terrain */
static const color INK_FLOOR = HEX_COLOR(0x1f252e);
static const color INK_GRID = HEX_COLOR(0x252c36);
static const color INK_WALL = HEX_COLOR(0x3c4656);
static const color INK_WALL_EDGE = HEX_COLOR(0x7c8aa0);
static const color INK_LOW = HEX_COLOR(0x564c3e);
static const color INK_LOW_EDGE = HEX_COLOR(0x9a886b);
static const color INK_WINDOW = HEX_COLOR(0x27465a);
static const color INK_GLASS = HEX_COLOR(0x8fd0ee);
static const color INK_DOOR = HEX_COLOR(0xc98b4f);
static const color INK_GRASS = HEX_COLOR(0x213a34);
static const color INK_BLADE = HEX_COLOR(0x4c8f73);

/* The colour that a script chose, if it did. */
static inline color chosen_ink(int hex, color otherwise) {
    return hex ? (color){(Uint8)(hex >> 16), (Uint8)(hex >> 8), (Uint8)hex, 0xff} : otherwise;
}

/* Pale while calm, yellow from the first suspicion, red when sure. */
static inline color awareness_ink(double awareness) {
    float level = (float)awareness;
    return level < 0.25F ? color_mixed(INK_CALM, INK_YELLOW, level / 0.25F)
                         : color_mixed(INK_YELLOW, INK_RED, (level - 0.25F) / 0.75F);
}

static inline color health_ink(double share) {
    return share < 0.35 ? INK_RED : INK_GREEN;
}

/* Darker and colder for a poor score, brighter and warmer for a good one. */
static inline color score_ink(float score) {
    return score < 0.5F ? color_mixed(INK_INDIGO, INK_GREEN, 2 * score)
                        : color_mixed(INK_GREEN, INK_YELLOW, 2 * score - 1);
}

#endif
