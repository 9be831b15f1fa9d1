#include "tools/viewer/ui/text.h"

#include <math.h>
#include <string.h>

enum { REPLACEMENT = 0xfffd, ELLIPSIS = 0x2026 };

/* Reads one character and moves past it. */
static Uint32 decode(const char **text) {
    static const Uint32 least[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0x80) return bytes[0];
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8) return REPLACEMENT;
    int extra = 1 + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    Uint32 character = bytes[0] & (0x3fU >> extra);
    for (int i = 1; i <= extra; i++) {
        if ((bytes[i] & 0xc0) != 0x80) return REPLACEMENT;
        character = character << 6 | (bytes[i] & 0x3fU);
    }
    bool surrogate = character >= 0xd800 && character < 0xe000;
    if (character < least[extra] || character > 0x10ffff || surrogate) return REPLACEMENT;
    *text += extra;
    return character;
}

static const glyph *next_glyph(painter *out, font face, const char **text) {
    Uint32 character = decode(text);
    return fonts_glyph(out->fonts, face, character < ' ' ? ' ' : character);
}

/* The longest start of a text that fits a width. Widths are in pixels here. */
typedef struct fit {
    const char *end;
    int width;
} fit;

static fit fitting(painter *out, font face, const char *text, float room) {
    fit result = {text, 0};
    while (*text) {
        int width = result.width + next_glyph(out, face, &text)->advance;
        if ((float)width > room + 0.5F) break;
        result = (fit){text, width};
    }
    return result;
}

float text_width(painter *out, font face, const char *text) {
    return (float)fitting(out, face, text, INFINITY).width / out->scale;
}

float text_line_height(font face) {
    return roundf(font_size(face) * 1.4F);
}

/* Where the pen starts so that capitals are centred on `middle`. */
static SDL_Point pen_start(const painter *out, font face, float x, float middle) {
    float baseline = middle + font_size(face) * 0.36F;
    return (SDL_Point){(int)lrintf(x * out->scale), (int)lrintf(baseline * out->scale)};
}

static SDL_Point write_run(painter *out, SDL_Point at, lettering style, const char *text,
                           const char *end) {
    while (text < end) {
        const glyph *shape = next_glyph(out, style.face, &text);
        paint_glyph(out, shape, at, style.ink);
        at.x += shape->advance;
    }
    return at;
}

/* `lean` is the share of the spare room that goes on the left. */
static float write_line(painter *out, rect area, float lean, lettering style, const char *text) {
    float room = area.w * out->scale;
    fit shown = fitting(out, style.face, text, room);
    bool cut = *shown.end != '\0';
    if (cut) {
        int dots = fonts_glyph(out->fonts, style.face, ELLIPSIS)->advance;
        shown = fitting(out, style.face, text, room - (float)dots);
        if (shown.end == text) return 0;
        shown.width += dots;
    }
    float width = (float)shown.width / out->scale;
    SDL_Point at =
        pen_start(out, style.face, area.x + (area.w - width) * lean, rect_centre(area).y);
    at = write_run(out, at, style, text, shown.end);
    if (cut) paint_glyph(out, fonts_glyph(out->fonts, style.face, ELLIPSIS), at, style.ink);
    return width;
}

float text_left(painter *out, rect area, lettering style, const char *text) {
    return write_line(out, area, 0, style, text);
}

float text_right(painter *out, rect area, lettering style, const char *text) {
    return write_line(out, area, 1, style, text);
}

float text_centred(painter *out, rect area, lettering style, const char *text) {
    return write_line(out, area, 0.5F, style, text);
}

/* Where the first line of a paragraph ends. */
static const char *line_end(painter *out, font face, const char *text, float width) {
    const char *end = fitting(out, face, text, width * out->scale).end;
    const char *newline = memchr(text, '\n', (size_t)(end - text));
    if (newline) return newline;
    if (*end == '\0' || *end == '\n') return end;
    for (const char *space = end; space > text; space--)
        if (*space == ' ') return space;
    if (end == text) decode(&end);
    return end;
}

float text_wrapped(painter *out, point corner, float width, lettering style, const char *text) {
    float height = 0, step = text_line_height(style.face);
    while (*text) {
        const char *end = line_end(out, style.face, text, width);
        float middle = corner.y + height + step / 2;
        if (middle > -step && middle < out->height + step)
            write_run(out, pen_start(out, style.face, corner.x, middle), style, text, end);
        height += step;
        text = *end == ' ' || *end == '\n' ? end + 1 : end;
    }
    return height;
}
