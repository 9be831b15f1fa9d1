/* Every colour in the viewer. The accents stay apart under the common kinds of colour blindness,
 * and nothing is told by colour alone: each also has its own shape, pattern or word. */
#ifndef SKULK_VIEWER_PALETTE_H
#define SKULK_VIEWER_PALETTE_H

#include "viewer/paint.h"

#define HEX_COLOUR(hex)                                                                            \
    { (hex) >> 16, (hex) >> 8 & 0xff, (hex)&0xff, 0xff }

/* Panels */
static const colour INK_VOID = HEX_COLOUR(0x0f1216);
static const colour INK_PANEL = HEX_COLOUR(0x181c23);
static const colour INK_RAISED = HEX_COLOUR(0x272e39);
static const colour INK_RULE = HEX_COLOUR(0x363f4d);
static const colour INK_FAULT_PANEL = HEX_COLOUR(0x2b1b1a);
static const colour INK_PAPER = HEX_COLOUR(0xf4f0e4);

/* Text */
static const colour INK_TEXT = HEX_COLOUR(0xe6eaf0);
static const colour INK_SOFT = HEX_COLOUR(0xa9b3c2);
static const colour INK_FAINT = HEX_COLOUR(0x808b9c);

/* Accents */
static const colour INK_BLUE = HEX_COLOUR(0x5cb8f0);
static const colour INK_ORANGE = HEX_COLOUR(0xeba43a);
static const colour INK_YELLOW = HEX_COLOUR(0xf2e268);
static const colour INK_RED = HEX_COLOUR(0xff7052);
static const colour INK_GREEN = HEX_COLOUR(0x45cfa2);
static const colour INK_PINK = HEX_COLOUR(0xdb93c4);
static const colour INK_CALM = HEX_COLOUR(0xa3cbf5);
static const colour INK_VIOLET = HEX_COLOUR(0xc3b0ff);
static const colour INK_LIME = HEX_COLOUR(0xb4e66e);
static const colour INK_MAGENTA = HEX_COLOUR(0xe055d8);
static const colour INK_INDIGO = HEX_COLOUR(0x5560f0);

static const colour INK_CRIMSON = HEX_COLOUR(0xf0444e);
static const colour INK_BLOOD = HEX_COLOUR(0xc2202a);

/* The old run, and where a new one departs from it */
static const colour INK_GHOST = HEX_COLOUR(0xd9c8ff);

/* Light */
static const colour INK_LIGHT = HEX_COLOUR(0xfff3c4);
static const colour INK_NIGHT = HEX_COLOUR(0x030409);

/* Terrain */
static const colour INK_FLOOR = HEX_COLOUR(0x1f252e);
static const colour INK_GRID = HEX_COLOUR(0x252c36);
static const colour INK_WALL = HEX_COLOUR(0x3c4656);
static const colour INK_WALL_EDGE = HEX_COLOUR(0x7c8aa0);
static const colour INK_LOW = HEX_COLOUR(0x564c3e);
static const colour INK_LOW_EDGE = HEX_COLOUR(0x9a886b);
static const colour INK_WINDOW = HEX_COLOUR(0x27465a);
static const colour INK_GLASS = HEX_COLOUR(0x8fd0ee);
static const colour INK_DOOR = HEX_COLOUR(0xc98b4f);
static const colour INK_GRASS = HEX_COLOUR(0x213a34);
static const colour INK_BLADE = HEX_COLOUR(0x4c8f73);

/* The colour that a script chose, if it did. */
static inline colour chosen_ink(int hex, colour otherwise) {
    return hex ? (colour){(Uint8)(hex >> 16), (Uint8)(hex >> 8), (Uint8)hex, 0xff} : otherwise;
}

/* Pale while calm, yellow from the first suspicion, red when sure. */
static inline colour awareness_ink(double awareness) {
    float level = (float)awareness;
    return level < 0.25F ? colour_mixed(INK_CALM, INK_YELLOW, level / 0.25F)
                         : colour_mixed(INK_YELLOW, INK_RED, (level - 0.25F) / 0.75F);
}

static inline colour health_ink(double share) {
    return share < 0.35 ? INK_RED : INK_GREEN;
}

/* Darker and colder for a poor score, brighter and warmer for a good one. */
static inline colour score_ink(float score) {
    return score < 0.5F ? colour_mixed(INK_INDIGO, INK_GREEN, 2 * score)
                        : colour_mixed(INK_GREEN, INK_YELLOW, 2 * score - 1);
}

#endif
