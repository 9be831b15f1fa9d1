#include "viewer/screenshot.h"

#include <SDL_image.h>
#include <math.h>
#include <stdio.h>

#include "viewer/window.h"

static bool draw_into_file(scene *view, painter out, const char *file) {
    out.renderer = NULL;
    out.surface = SDL_CreateRGBSurfaceWithFormat(0, (int)lrintf(out.width * out.scale),
                                                 (int)lrintf(out.height * out.scale), 32,
                                                 SDL_PIXELFORMAT_RGB888);
    if (!out.surface) return false;
    scene_draw(view, &out);
    SDL_Surface *opaque = SDL_ConvertSurfaceFormat(out.surface, SDL_PIXELFORMAT_RGB24, 0);
    bool written = opaque && IMG_SavePNG(opaque, file) == 0;
    SDL_FreeSurface(opaque);
    SDL_FreeSurface(out.surface);
    return written;
}

bool screenshot_write(scene *view, const painter *like, const char *file, skulk_error *error) {
    painter own = {.scale = display_scale(1), .width = WINDOW_WIDTH, .height = WINDOW_HEIGHT};
    if (!like) own.fonts = fonts_open(own.scale, NULL);
    bool written = (like || own.fonts) && draw_into_file(view, like ? *like : own, file);
    if (!written)
        snprintf(error->message, sizeof error->message, "%s: cannot write the screenshot: %s", file,
                 SDL_GetError());
    fonts_close(own.fonts);
    return written;
}
