#include "tools/viewer/ui/text_box.h"

#include <math.h>
#include <string.h>

#include "tools/viewer/ui/keys.h"
#include "tools/viewer/ui/palette.h"

static size_t before(const text_box *box, size_t at) {
    while (at > 0 && (box->text[--at] & 0xc0) == 0x80) {
    }
    return at;
}

static size_t after(const text_box *box, size_t at) {
    while (box->text[at] && (box->text[++at] & 0xc0) == 0x80) {
    }
    return at;
}

static size_t selection_start(const text_box *box) {
    return SDL_min(box->caret, box->anchor);
}

static size_t selection_end(const text_box *box) {
    return SDL_max(box->caret, box->anchor);
}

static bool replace_selection(text_box *box, const char *text) {
    size_t start = selection_start(box), size = strlen(text);
    const char *rest = box->text + selection_end(box);
    if (start + size + strlen(rest) >= sizeof box->text) return false;
    memmove(box->text + start + size, rest, strlen(rest) + 1);
    memcpy(box->text + start, text, size); // NOLINT(bugprone-not-null-terminated-result)
    box->caret = box->anchor = start + size;
    box->first = SDL_min(box->first, start);
    return true;
}

bool text_box_set(text_box *box, const char *text) {
    *box = (text_box){0};
    bool fits = replace_selection(box, text);
    box->anchor = 0;
    return fits;
}

/* ---- Keys ---- */

static void copy(const text_box *box) {
    char selected[TEXT_BOX_SIZE];
    SDL_strlcpy(selected, box->text + selection_start(box),
                selection_end(box) - selection_start(box) + 1);
    if (*selected) SDL_SetClipboardText(selected);
}

/* A line that was copied whole brings its ending with it. */
static bool paste(text_box *box) {
    char *text = SDL_GetClipboardText();
    for (size_t size = strlen(text); size > 0 && strchr("\r\n", text[size - 1]); size--)
        text[size - 1] = '\0';
    bool fits = replace_selection(box, text);
    SDL_free(text);
    return fits;
}

/* On a keyboard for another alphabet, it goes by the key's place. */
static bool is_shortcut(SDL_Keysym key, char letter) {
    return key.mod & KMOD_CTRL &&
           (key.sym < 0x80 ? key.sym == letter
                           : (int)key.scancode == SDL_SCANCODE_A + letter - 'a');
}

static void move_caret(text_box *box, SDL_Keysym key) {
    bool extends = key.mod & KMOD_SHIFT, collapses = !extends && box->caret != box->anchor;
    switch (key.sym) {
    case SDLK_LEFT: box->caret = collapses ? selection_start(box) : before(box, box->caret); break;
    case SDLK_RIGHT: box->caret = collapses ? selection_end(box) : after(box, box->caret); break;
    case SDLK_HOME: box->caret = 0; break;
    case SDLK_END: box->caret = strlen(box->text); break;
    default: return;
    }
    if (!extends) box->anchor = box->caret;
}

bool text_box_type(text_box *box, const SDL_Event *event) {
    if (event->type == SDL_TEXTINPUT) return replace_selection(box, event->text.text);
    SDL_Keysym key = event->key.keysym;
    bool erases = key.sym == SDLK_BACKSPACE || key.sym == SDLK_DELETE;
    if (keys_action(key, true) == ACTION_PASTE) return paste(box);
    if (is_shortcut(key, 'a')) box->anchor = 0, box->caret = strlen(box->text);
    if (is_shortcut(key, 'c') || is_shortcut(key, 'x')) copy(box);
    if (erases && box->caret == box->anchor)
        box->anchor = (key.sym == SDLK_DELETE ? after : before)(box, box->caret);
    if (erases || is_shortcut(key, 'x')) replace_selection(box, "");
    move_caret(box, key);
    return true;
}

/* ---- Drawing ---- */

static float span_width(const text_box *box, painter *out, size_t from, size_t to) {
    char span[TEXT_BOX_SIZE];
    SDL_strlcpy(span, box->text + from, to > from ? to - from + 1 : 1);
    return text_width(out, FONT_CODE, span);
}

static void follow_click(text_box *box, painter *out, float left) {
    size_t at = box->first;
    for (; box->text[at]; at = after(box, at)) {
        float width = span_width(box, out, at, after(box, at));
        if (left + width / 2 > box->click_x) break;
        left += width;
    }
    box->caret = box->anchor = at;
    box->clicked = false;
}

/* It scrolls no further than keeps the caret in view, with room for an ellipsis after it. */
static void follow_caret(text_box *box, painter *out, float width) {
    size_t least = box->caret;
    width -= text_width(out, FONT_CODE, "MM");
    while (least > 0 && (width -= span_width(box, out, before(box, least), least)) >= 0)
        least = before(box, least);
    box->first = least == 0 ? 0 : SDL_clamp(box->first, least, box->caret);
}

void text_box_draw(text_box *box, painter *out, rect area) {
    if (out->muted) return;
    if (box->clicked) follow_click(box, out, area.x);
    follow_caret(box, out, area.w);
    float height = text_line_height(FONT_CODE), top = roundf(area.y + (area.h - height) / 2);
    float start = span_width(box, out, box->first, selection_start(box));
    float end = fminf(span_width(box, out, box->first, selection_end(box)), area.w);
    if (end > start)
        paint_box(out, (rect){area.x + start, top, end - start, height},
                  color_faded(INK_BLUE, 0.4F));
    text_left(out, area, (lettering){FONT_CODE, INK_TEXT}, box->text + box->first);
    paint_box(out, (rect){area.x + span_width(box, out, box->first, box->caret), top, 1, height},
              INK_TEXT);
}
