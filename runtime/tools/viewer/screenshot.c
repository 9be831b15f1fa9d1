#include "tools/viewer/screenshot.h"

#include <SDL_image.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "tools/os/sys.h"
#include "tools/viewer/ui/window.h"

static bool draw_as_png(scene *view, painter out, FILE *png) {
    out.renderer = NULL;
    out.surface = SDL_CreateRGBSurfaceWithFormat(0, (int)lrintf(out.width * out.scale),
                                                 (int)lrintf(out.height * out.scale), 32,
                                                 SDL_PIXELFORMAT_RGB888);
    if (!out.surface) return false;
    scene_draw(view, &out);
    SDL_Surface *opaque = SDL_ConvertSurfaceFormat(out.surface, SDL_PIXELFORMAT_RGB24, 0);
    bool written = opaque && IMG_SavePNG_RW(opaque, SDL_RWFromFP(png, SDL_FALSE), 1) == 0;
    SDL_FreeSurface(opaque);
    SDL_FreeSurface(out.surface);
    return written;
}

bool screenshot_write(scene *view, const painter *like, const char *file, bool replacing,
                      skulk_error *error) {
    painter own = {.scale = display_scale(1), .width = WINDOW_WIDTH, .height = WINDOW_HEIGHT};
    if (!like) own.fonts = fonts_open(own.scale, NULL);
    sys_gathering png;
    bool begun = sys_gathering_begin(&png);
    bool drawn = begun && (like || own.fonts) && draw_as_png(view, like ? *like : own, png.file);
    if (begun && !sys_gathering_end(&png)) drawn = false;
    if (!drawn)
        snprintf(error->message, sizeof error->message, "%s: cannot draw the screenshot: %s", file,
                 SDL_GetError());
    skulk_target target = {file, "a PNG picture", .signature = replacing ? "\x89PNG" : NULL};
    bool written = drawn && skulk_output_write(target, png.text, png.size, error);
    free(png.text);
    fonts_close(own.fonts);
    return written;
}
