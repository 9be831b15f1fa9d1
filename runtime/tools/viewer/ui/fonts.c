#include "tools/viewer/ui/fonts.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SHEET_SIDE = 2048, SLOT_BITS = 13, SLOTS = 1 << SLOT_BITS };

static const struct {
    const char *pattern;
    float size;
} FACES[FONT_COUNT] = {
    [FONT_SMALL] = {"sans-serif", 11},      [FONT_HEADING] = {"sans-serif:bold", 10},
    [FONT_BODY] = {"sans-serif", 13},       [FONT_STRONG] = {"sans-serif:bold", 13},
    [FONT_CODE] = {"monospace", 13},        [FONT_CODE_STRONG] = {"monospace:bold", 13},
    [FONT_TITLE] = {"sans-serif:bold", 16}, [FONT_BANNER] = {"sans-serif:bold", 30},
};

typedef struct slot {
    Uint32 key; /* 0 while free */
    glyph shape;
} slot;

struct fonts {
    float scale;
    FcConfig *catalogue;
    TTF_Font *faces[FONT_COUNT];
    SDL_Surface *sheet;
    SDL_Texture *texture; /* the renderer's copy of the sheet */
    SDL_Rect shelf;       /* the used part of the row of glyphs being filled */
    slot slots[SLOTS];
    int used;
};

float font_size(font face) {
    return FACES[face].size;
}

/* Opens the installed font that is most like `face` among those that have `character`. */
static TTF_Font *open_face(const fonts *set, font face, Uint32 character) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)FACES[face].pattern);
    FcCharSet *characters = FcCharSetCreate();
    FcCharSetAddChar(characters, character);
    FcPatternAddCharSet(wanted, FC_CHARSET, characters);
    FcPatternAddBool(wanted, FC_OUTLINE, FcTrue);
    FcConfigSubstitute(set->catalogue, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);

    FcResult result;
    FcPattern *match = FcFontMatch(set->catalogue, wanted, &result);
    FcChar8 *file = NULL;
    int index = 0;
    TTF_Font *opened = NULL;
    if (match && FcPatternGetString(match, FC_FILE, 0, &file) == FcResultMatch) {
        FcPatternGetInteger(match, FC_INDEX, 0, &index);
        int pixels = (int)lrintf(FACES[face].size * set->scale);
        opened = TTF_OpenFontIndex((const char *)file, pixels, index);
    } else {
        SDL_SetError("no font is installed; install one, such as DejaVu Sans");
    }
    if (match) FcPatternDestroy(match);
    FcCharSetDestroy(characters);
    FcPatternDestroy(wanted);
    return opened;
}

static bool load(fonts *set, SDL_Renderer *renderer) {
    set->catalogue = FcInitLoadConfigAndFonts();
    for (font face = 0; face < FONT_COUNT; face++) {
        set->faces[face] = open_face(set, face, 'a');
        if (!set->faces[face]) return false;
    }
    Uint32 format = SDL_PIXELFORMAT_ARGB8888;
    set->sheet = SDL_CreateRGBSurfaceWithFormat(0, SHEET_SIDE, SHEET_SIDE, 32, format);
    if (!set->sheet || !renderer) return set->sheet != NULL;
    set->texture =
        SDL_CreateTexture(renderer, format, SDL_TEXTUREACCESS_STATIC, SHEET_SIDE, SHEET_SIDE);
    return set->texture && SDL_SetTextureBlendMode(set->texture, SDL_BLENDMODE_BLEND) == 0;
}

fonts *fonts_open(float scale, SDL_Renderer *renderer) {
    if (TTF_Init() != 0) return NULL;
    fonts *set = calloc(1, sizeof *set);
    if (!set) {
        TTF_Quit();
        SDL_OutOfMemory();
        return NULL;
    }
    set->scale = scale;
    if (load(set, renderer)) return set;
    fonts_close(set);
    return NULL;
}

void fonts_close(fonts *set) {
    if (!set) return;
    for (font face = 0; face < FONT_COUNT; face++)
        if (set->faces[face]) TTF_CloseFont(set->faces[face]);
    if (set->texture) SDL_DestroyTexture(set->texture);
    if (set->catalogue) FcConfigDestroy(set->catalogue);
    SDL_FreeSurface(set->sheet);
    free(set);
    TTF_Quit();
}

static void forget_glyphs(fonts *set) {
    memset(set->slots, 0, sizeof set->slots);
    set->used = 0;
    set->shelf = (SDL_Rect){0};
}

/* Finds room on the sheet, starting it afresh when it is full. */
static SDL_Rect make_room(fonts *set, int width, int height) {
    SDL_Rect *shelf = &set->shelf;
    if (shelf->w + width > SHEET_SIDE) *shelf = (SDL_Rect){.y = shelf->y + shelf->h};
    if (shelf->y + height > SHEET_SIDE) forget_glyphs(set);
    SDL_Rect room = {shelf->w, shelf->y, width, height};
    shelf->w += width;
    shelf->h = SDL_max(shelf->h, height);
    return room;
}

static glyph draw_on_sheet(fonts *set, TTF_Font *from, Uint32 character) {
    glyph shape = {0};
    int left = 0, top = 0;
    TTF_GlyphMetrics32(from, character, &left, NULL, NULL, &top, &shape.advance);
    SDL_Surface *image = TTF_RenderGlyph32_Blended(from, character, (color){255, 255, 255, 255});
    if (image && image->w <= SHEET_SIDE && image->h <= SHEET_SIDE) {
        shape.offset = (SDL_Point){SDL_min(left, 0), -SDL_max(top, TTF_FontAscent(from))};
        shape.source = make_room(set, image->w, image->h);
        SDL_Rect room = shape.source;
        SDL_SetSurfaceBlendMode(image, SDL_BLENDMODE_NONE);
        SDL_BlitSurface(image, NULL, set->sheet, &room);
        if (set->texture) SDL_UpdateTexture(set->texture, &room, image->pixels, image->pitch);
    }
    SDL_FreeSurface(image);
    return shape;
}

static glyph make_glyph(fonts *set, font face, Uint32 character) {
    TTF_Font *own = set->faces[face];
    TTF_Font *other =
        TTF_GlyphIsProvided32(own, character) ? NULL : open_face(set, face, character);
    glyph shape = draw_on_sheet(set, other ? other : own, character);
    if (other) TTF_CloseFont(other);
    return shape;
}

static slot *slot_for(fonts *set, Uint32 key) {
    Uint32 index = key * 2654435769U >> (32 - SLOT_BITS);
    while (set->slots[index].key && set->slots[index].key != key)
        index = (index + 1) % SLOTS;
    return &set->slots[index];
}

const glyph *fonts_glyph(fonts *set, font face, Uint32 character) {
    Uint32 key = character * FONT_COUNT + face + 1;
    slot *found = slot_for(set, key);
    if (found->key) return &found->shape;
    if (set->used >= SLOTS / 2) forget_glyphs(set);
    glyph shape = make_glyph(set, face, character);
    found = slot_for(set, key);
    *found = (slot){key, shape};
    set->used++;
    return &found->shape;
}

void paint_glyph(painter *out, const glyph *shape, SDL_Point pen_at, color ink) {
    if (out->muted || shape->source.w == 0) return;
    const fonts *set = out->fonts;
    SDL_Rect place = {pen_at.x + shape->offset.x, pen_at.y + shape->offset.y, shape->source.w,
                      shape->source.h};
    if (out->renderer) {
        SDL_SetTextureColorMod(set->texture, ink.r, ink.g, ink.b);
        SDL_SetTextureAlphaMod(set->texture, ink.a);
        SDL_RenderCopy(out->renderer, set->texture, &shape->source, &place);
    } else {
        SDL_SetSurfaceColorMod(set->sheet, ink.r, ink.g, ink.b);
        SDL_SetSurfaceAlphaMod(set->sheet, ink.a);
        SDL_BlitSurface(set->sheet, &shape->source, out->surface, &place);
    }
}
